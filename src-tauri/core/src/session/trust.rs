//! Trusting the stores that lie in projects, so that agents may be handed them.

use std::collections::BTreeMap;

use super::Session;
use crate::history::History;
use crate::model::{Id, Refusal, Result, Settings};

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

impl Session {
    /// Lets agents be handed stores that lie in a project, at the real paths that they have now; or stops that.
    pub fn trust_stores(&self, stores: &[Id], trusted: bool) -> Result<()> {
        let catalog = self.catalog();
        let mut ids = Vec::new();
        for store in stores {
            let store = catalog.store(*store)?;
            if !store.is_in_project() {
                return Err(Refusal::invalid("trust", &store.path.to_string_lossy()));
            }
            ids.push(store.real_id());
        }
        self.change_settings(|settings| {
            for id in ids {
                if trusted {
                    settings.preferences.trusted.insert(id);
                } else {
                    settings.preferences.trusted.remove(&id);
                    settings.own_stores.remove(&id);
                }
            }
        })
    }
}
