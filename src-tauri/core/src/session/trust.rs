//! Trusting the stores that lie in projects, so that agents may be handed them.

use std::collections::BTreeMap;

use super::Session;
use crate::engine::Survey;
use crate::engine::history::History;
use crate::model::{Id, Refusal, Result, Settings, Store};

/// The key in the history's `meta` of the stores whose trust has yet to be written to the settings.
const INHERITED: &str = "stores_to_trust";

/// By id, with the id at its real path.
type Inherited = BTreeMap<Id, Id>;

/// The first release handed over every store that git did not track, so those that it had recorded stay trusted.
/// The list is fixed before this version records anything, or a download would become trusted by being seen.
fn inherited(history: &History) -> Result<Inherited> {
    if let Some(fixed) = history.meta(INHERITED)? {
        return Ok(fixed);
    }
    let mut stores = Inherited::new();
    for store in history.stores()?.into_iter().map(|remembered| remembered.store) {
        if store.is_in_project() {
            stores.insert(store.id, store.real_id());
        }
    }
    Ok(stores)
}

/// To be called before anything is recorded.
pub(super) fn fix_inherited(history: &History) -> Result<()> {
    // A list that cannot be read trusts nothing, and is no reason to stop a write.
    if matches!(history.meta::<Inherited>(INHERITED), Ok(None)) {
        history.set_meta(INHERITED, Some(inherited(history)?))?;
    }
    Ok(())
}

/// Adds the inherited trust to `settings`, and says whether there was any. A history that cannot be read gives none.
pub(super) fn inherit(settings: &mut Settings, history: &History) -> bool {
    let Ok(stores) = inherited(history) else { return false };
    for (id, real) in &stores {
        settings.own_stores.insert(*real);
        if settings.preferences.trusted.remove(id) {
            settings.preferences.trusted.insert(*real);
        }
    }
    !stores.is_empty()
}

/// To be called once the settings hold the inherited trust, so that the person can take it back there.
pub(super) fn clear_inherited(history: &mut History) -> Result<()> {
    history.prepare()?;
    history.set_meta(INHERITED, Some(Inherited::new()))
}

fn is_listed(settings: &Settings, id: Id) -> bool {
    settings.preferences.trusted.contains(&id) || settings.own_stores.contains(&id)
}

/// Ties the trust in a store to the folder that it is in now.
pub(crate) fn tie(settings: &mut Settings, store: &Store) {
    let id = store.real_id();
    settings.trusted_folders.remove(&id);
    settings.trusted_folders.extend(store.folder_identities().first().map(|folder| (id, *folder)));
}

/// The folder of every trusted store. Trust that was given without one is tied to the folder that is there now.
pub(super) fn folders(settings: &Settings, survey: &Survey) -> BTreeMap<Id, Id> {
    let mut folders = settings.trusted_folders.clone();
    folders.retain(|id, _| is_listed(settings, *id));
    if settings.preferences.trusted.iter().chain(&settings.own_stores).all(|id| folders.contains_key(id)) {
        return folders;
    }
    for store in survey.listed().filter(|store| store.is_in_project()) {
        if survey.aliases().can_look_at(&store.path)
            && is_listed(settings, store.real_id())
            && let Some(folder) = store.folder_identities().first()
        {
            folders.entry(store.real_id()).or_insert(*folder);
        }
    }
    folders
}

/// Gives a re-attached store the trust that it had.
pub(super) fn carry(settings: &mut Settings, old: &Store, new: &Store) {
    let (from, to) = (old.real_id(), new.real_id());
    if !is_listed(settings, from) || old.path.exists() && old.replaces_trusted(settings) {
        return;
    }
    for ids in [&mut settings.preferences.trusted, &mut settings.own_stores] {
        if ids.contains(&from) {
            ids.insert(to);
        }
    }
    tie(settings, new);
}

impl Session {
    /// Lets agents be handed stores that lie in a project, at the real paths that they have now; or stops that.
    pub fn trust_stores(&self, stores: &[Id], trusted: bool) -> Result<()> {
        let catalog = self.catalog();
        let mut chosen = Vec::new();
        for store in stores {
            let store = catalog.store(*store)?;
            if !store.is_in_project() {
                return Err(Refusal::invalid("trust", &store.path.to_string_lossy()));
            }
            chosen.push(store);
        }
        self.change_settings(|settings| {
            for store in chosen {
                let id = store.real_id();
                if trusted {
                    settings.preferences.trusted.insert(id);
                    tie(settings, store);
                } else {
                    settings.preferences.trusted.remove(&id);
                    settings.own_stores.remove(&id);
                }
            }
        })
    }
}
