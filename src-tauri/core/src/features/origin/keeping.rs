//! Copying each item's origin to the history, where it stays for as long as the item does.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::index::Index;
use super::indexing::Basis;
use super::origins::{description_line, is_whole_file, named_conversation, telling_lines};
use super::writes::Source;
use super::{Manner, MessageAddress, Origin, Origins, State, agent_name, project_name};
use crate::disk::log;
use crate::engine::agent::conversations::Deed;
use crate::engine::history::{Beginnings, KeptOrigin};
use crate::features::forget::ForgottenTurns;
use crate::model::{Id, Item, Result};
use crate::session::Session;
use crate::text::{fingerprint, invisible};

/// The key in the history's `meta` of the [`Basis`] that the kept origins were last held to. It is absent if none is kept.
const BASIS: &str = "origins-basis";
/// So many of an item's lines are enough to know it again.
const KEPT_LINES: usize = 12;

/// What the history knows of where items came from.
#[derive(Default)]
pub struct Past {
    pub beginnings: Beginnings,
    pub by_item: HashMap<Id, KeptOrigin>,
    /// The items of `by_item`, by the hash of their text.
    pub by_text: HashMap<Id, Vec<Id>>,
}

impl Origins {
    pub(super) fn kept_origin(&self, item: &Item) -> Option<&KeptOrigin> {
        let Past { beginnings, by_item, by_text } = &*self.past;
        if by_item.is_empty() {
            return None;
        }
        let named = named_conversation(item);
        let edited_from = beginnings.edited_from.get(&item.id);
        // An entry's id is its text, but another note may have taken this one's name.
        let is_same_item = |kept: &&KeptOrigin| {
            let shares_a_line = || {
                telling_lines(item)
                    .into_iter()
                    .chain(description_line(item))
                    .any(|line| kept.lines.contains(&line))
            };
            !is_whole_file(item) || named.is_some() || edited_from.is_some() || shares_a_line()
        };
        let own = by_item.get(&item.id).or_else(|| by_item.get(edited_from?)).filter(is_same_item);
        let inherited = || {
            if !beginnings.brought.contains_key(&item.id) && named.is_none() {
                return None;
            }
            let former =
                by_text.get(&fingerprint(&item.text))?.iter().filter(|id| self.catalog.item(**id).is_err());
            former.map(|id| &by_item[id]).max_by_key(|kept| kept.time)
        };
        own.or_else(inherited).filter(|kept| named.is_none_or(|named| kept.conversation == named))
    }

    pub(super) fn origin_of_kept(&self, kept: &KeptOrigin) -> Origin {
        let survey = self.catalog.survey();
        let transcript = self.ledger.main_transcript(&kept.conversation);
        Origin {
            agent: agent_name(survey, &kept.agent),
            time: kept.time,
            conversation: kept.conversation.clone(),
            prompt: kept.prompt.as_deref().map(invisible::reveal),
            project: project_name(survey, &kept.folder),
            manner: Manner::of(kept.in_background, kept.after_web),
            turn: transcript.map(|transcript| MessageAddress { transcript, message: kept.message }),
        }
    }

    /// An item's origin as the history should have it now.
    fn to_keep(&self, item: &Item) -> Option<KeptOrigin> {
        let source = self.source(item)?;
        let (store, path, text) = (item.store, item.path.to_path_buf(), fingerprint(&item.text));
        let lines = description_line(item).into_iter().chain(telling_lines(item)).take(KEPT_LINES).collect();
        let record = match source {
            Source::Shown(record) => record,
            Source::Kept(kept) => {
                return Some(KeptOrigin { item: item.id, store, path, text, lines, ..kept.clone() });
            }
        };
        let conversation = self.ledger.conversation_of(record);
        let (turn, prompt) = self.ledger.turn_of(record);
        Some(KeptOrigin {
            item: item.id,
            store,
            path,
            text,
            lines,
            agent: conversation.agent.clone(),
            conversation: conversation.id.clone(),
            transcript: conversation.path.clone(),
            folder: conversation.folder.clone(),
            message: turn.message,
            time: record.time,
            prompt,
            after_web: record.after_web,
            in_background: record.deed == Deed::SavedInBackground,
        })
    }

    /// The stores that a transcript shows a write to. Finding them reads no memory.
    fn stores_written_to(&self) -> HashSet<Id> {
        let written = self.ledger.written_subjects();
        let mut stores = HashSet::new();
        if written.is_empty() {
            return stores;
        }
        for open_store in self.catalog.survey().open_stores() {
            let store = &open_store.store;
            let has_written_file = |path: &Path| {
                self.file_subjects(store.id, path).iter().any(|subject| written.contains(subject))
            };
            if self.users(store.id, &store.path).any(|talker| written.contains(&talker.subject()))
                || open_store.format.list(store).files.iter().any(|path| has_written_file(path))
            {
                stores.insert(store.id);
            }
        }
        stores
    }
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
        let mut stores = self.try_origins()?.stores_written_to();
        // What was moved, or written over MCP, is in a store that no transcript names.
        stores.extend(self.with_history(|history| history.stores_changed_from_inside())?);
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
