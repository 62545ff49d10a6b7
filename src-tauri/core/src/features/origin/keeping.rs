//! Copying each item's origin to the history, where it stays for as long as the item does.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::State;
use super::index::Index;
use super::indexing::Basis;
use crate::disk::log;
use crate::engine::history::{Beginnings, KeptOrigin};
use crate::features::forget::ForgottenTurns;
use crate::model::{Id, Result};
use crate::session::Session;

/// The key in the history's `meta` of the [`Basis`] that the kept origins were last held to. It is absent if none is kept.
const BASIS: &str = "origins-basis";

/// What the history knows of where items came from.
#[derive(Default)]
pub struct Past {
    pub beginnings: Beginnings,
    pub by_item: HashMap<Id, KeptOrigin>,
    /// The items of `by_item`, by the hash of their text.
    pub by_text: HashMap<Id, Vec<Id>>,
}

impl Session {
    pub(super) fn past(&self) -> Result<Arc<Past>> {
        let state = self.kept::<State>();
        self.with_history(|history| {
            let revision = Id::of(format!("{:?} {:?}", history.latest()?, history.origins_revision()?));
            let mut held = state.past.lock();
            if let Some((_, past)) = held.as_ref().filter(|(read_at, _)| *read_at == revision) {
                return Ok(past.clone());
            }
            let mut past = Past { beginnings: history.beginnings()?, ..Past::default() };
            for origin in history.origins()? {
                past.by_text.entry(origin.text).or_default().push(origin.item);
                past.by_item.insert(origin.item, origin);
            }
            Ok(held.insert((revision, Arc::new(past))).1.clone())
        })
    }

    /// Drops the kept origins of what is now hidden or, with no basis, all of them.
    pub(super) fn drop_origins_left_out(&self, basis: Option<Id>) -> Result<()> {
        let catalog = self.catalog();
        let survey = catalog.survey();
        let is_hidden = |origin: &KeptOrigin| {
            survey.hidden_ids().contains(&origin.store)
                || survey.hides(&origin.path)
                || survey.hides_project(Path::new(&origin.folder))
                || survey.hides(&origin.transcript)
        };
        self.with_history(|history| {
            let held_to: Option<Id> = history.meta(BASIS)?;
            if held_to.is_none() || held_to == basis {
                return Ok(());
            }
            history.change_origins(|origins| {
                origins.retain(|origin| basis.is_some() && !is_hidden(origin));
                history.set_meta(BASIS, basis)
            })
        })
    }

    /// Runs after a transcript has shown a write, and once a day for the items that have moved or gone.
    pub(super) fn keep_origins(&self, basis: &Basis) -> Result<()> {
        let today = self.clock.now().date().to_string();
        if self.ask_index(Index::kept_on)?.is_none_or(|day| day.as_ref() == Some(&today)) {
            return Ok(());
        }
        let stores = self.try_origins()?.stores_written_to();
        self.refresh(stores.iter().copied(), &HashSet::new());
        let origins = self.try_origins()?;
        let catalog = origins.catalog.clone();
        let past = origins.past.clone();

        let is_there = |origin: &&KeptOrigin| {
            let is_out_of_reach =
                catalog.survey().open_store(origin.store).is_ok_and(|store| store.is_offline());
            is_out_of_reach || catalog.item(origin.item).is_ok()
        };
        let gone: HashSet<Id> =
            past.by_item.values().filter(|origin| !is_there(origin)).map(|origin| origin.item).collect();
        // An item that has gone may have moved to any store.
        let items = catalog.items_in(|store| !gone.is_empty() || stores.contains(&store.id));
        let found: HashMap<Id, KeptOrigin> =
            items.into_iter().filter_map(|item| Some((item.id, origins.to_keep(item)?))).collect();

        if !found.is_empty() || !gone.is_empty() {
            self.with_history(|history| {
                history.prepare()?;
                history.change_origins(|kept| {
                    // Another process has forgotten something since these were found.
                    if ForgottenTurns::load(history)? != basis.forgotten {
                        return Ok(());
                    }
                    let has_ended =
                        |item: &Id| gone.contains(item) && !past.beginnings.removed.contains(item);
                    kept.retain(|origin| !found.contains_key(&origin.item) && !has_ended(&origin.item));
                    kept.extend(found.values().cloned());
                    history.set_meta(BASIS, Some(basis.hash))
                })
            })?;
        }
        // If this fails, the same is merely done again.
        let noted = Index::open(&basis.path)
            .and_then(|index| index.map(|index| index.set_kept(origins.ledger.stamp, &today)).transpose());
        if let Err(error) = noted {
            log::error("noting that origins are kept", error);
        }
        Ok(())
    }
}
