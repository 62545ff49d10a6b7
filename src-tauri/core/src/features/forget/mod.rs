//! Forget: taking an item with its earlier wordings, or a text, out of the stores and out of all that Memtend kept.
//!
//! One plan serves the preview and the deed: [`subject`] is what the person means, [`clues`] the words that give
//! it away, [`stores`] and [`past`] what changes in the agents' files and in the history, and [`leftovers`] what stays.

pub mod calls;
mod clues;
mod hashes;
mod leftovers;
mod lineage;
mod needles;
mod passages;
mod past;
mod report;
pub mod requests;
mod sources;
mod stores;
mod subject;
mod turns;

use std::collections::{BTreeSet, HashSet};

pub(crate) use clues::in_json;
use clues::{Clues, DISTINCTIVE};
pub use hashes::ForgottenTexts;
use lineage::Lineages;
use past::Past;
pub use report::{ChangedFile, ChangedLine, Choice, Effect, Forgotten, Holder, Left, Reason};
use serde::Deserialize;
use serde_json::Value;
use stores::{GoneNames, StoreChanges};
use subject::Subject;
use ts_rs::TS;
pub use turns::ForgottenTurns;

use crate::disk::log;
use crate::engine::catalog::Catalog;
use crate::engine::history::{Entry, Heading, History};
use crate::engine::write::plan::Sources;
use crate::engine::write::{Look, Writer};
use crate::model::{Clock, Id, Mark, MarkKind, OperationId, Phrase, Refusal, Result, Target, Weight};
use crate::text::fingerprint;

/// How often to plan again because an agent wrote to one of the files at that very moment.
const ATTEMPTS: usize = 5;

/// An item's credentials, which the page knows only masked.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct CredentialOf {
    pub item: Target,
    /// Only one, by its place among them.
    #[ts(optional)]
    pub nth: Option<usize>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct ForgetRequest {
    /// Items that are live, proposed, or known only to the history.
    pub items: Vec<Target>,
    /// The change in which the person saw those items. Words that it added or removed, and that an item no
    /// longer has, are forgotten without the item.
    #[ts(optional)]
    pub operation: Option<OperationId>,
    #[ts(optional)]
    pub text: Option<String>,
    #[ts(optional)]
    pub credential: Option<CredentialOf>,
    /// The choices that the person ticked.
    pub also: BTreeSet<Id>,
    /// Those that came ticked and that they unticked.
    pub keep: BTreeSet<Id>,
    /// From the preview that they confirmed.
    #[ts(optional)]
    pub shown: Option<Id>,
}

impl ForgetRequest {
    fn ticks(&self, choice: Id, by_default: bool) -> bool {
        !self.keep.contains(&choice) && (by_default || self.also.contains(&choice))
    }

    fn names_a_text(&self) -> bool {
        self.items.is_empty()
    }

    fn ticks_history(&self) -> bool {
        self.ticks(history_choice(), false)
    }
}

/// The id of the choice [`Effect::BlankHistory`].
fn history_choice() -> Id {
    Id::of("history")
}

/// What a request means, once its ticks are taken into account.
struct Meaning {
    subject: Subject,
    copies: Vec<Choice>,
    clues: Clues,
    gone: GoneNames,
}

impl Meaning {
    fn of(request: &ForgetRequest, sources: &Sources) -> Result<Self> {
        let Sources { catalog, history, marks, .. } = sources;
        let mut lineages = Lineages::new(catalog, history);
        let mut subject = Subject::of(request, catalog, history, marks, &mut lineages)?;
        let copies = stores::choose_copies(request, catalog, &mut subject, &mut lineages)?;
        Ok(Self { clues: Clues::of(&subject), gone: GoneNames::of(catalog, &subject), subject, copies })
    }

    fn store_changes(&self, request: &ForgetRequest, sources: &Sources) -> Result<StoreChanges> {
        StoreChanges::plan(sources, request, &self.subject, &self.clues, &self.gone, self.copies.clone())
    }

    fn past<'a>(
        &'a self,
        request: &ForgetRequest,
        catalog: &'a Catalog,
        stores: &'a StoreChanges,
    ) -> Past<'a> {
        Past::new(catalog, &self.subject, &self.clues, &self.gone, stores, request.ticks_history())
    }
}

fn offer_history(request: &ForgetRequest, left_a_trace: bool) -> Option<Choice> {
    let ticked = request.ticks_history();
    (left_a_trace || ticked).then(|| Choice {
        id: history_choice(),
        effect: Effect::BlankHistory,
        ticked,
        title: String::new(),
        path: None,
        lines: Vec::new(),
    })
}

impl Forgotten {
    pub fn preview(
        catalog: &Catalog,
        history: &mut History,
        clock: &Clock,
        request: &ForgetRequest,
    ) -> Result<Self> {
        let sources = Sources { catalog, marks: history.marks(), history, clock };
        let meaning = Meaning::of(request, &sources)?;
        let mut stores = meaning.store_changes(request, &sources)?;
        let past = meaning.past(request, catalog, &stores);
        let erased = sources.history.count_erasable(&past)?;
        let history_choice = offer_history(request, past.left_a_trace.get());
        stores.choices.extend(history_choice);
        let left = leftovers::find(catalog, sources.history, &meaning.subject, &meaning.clues, &stores);
        let files = report::changed_files(&stores.changes);
        Ok(Self::new(&meaning.subject, stores, files, erased, left))
    }
}

impl Writer<'_> {
    fn forget_sources(&mut self) -> Sources<'_> {
        Sources {
            catalog: &self.catalog,
            marks: self.history.marks(),
            history: self.history,
            clock: self.clock,
        }
    }

    /// Lists the stores again, and records what agents have written, so that the history has nothing to add later.
    fn look_everywhere(&mut self) -> Result<()> {
        let stores: Vec<Id> =
            self.catalog.survey().open_stores().iter().map(|open_store| open_store.store.id).collect();
        self.catalog = self.catalog.refreshed(stores.iter().copied(), &HashSet::new()).0.into();
        let has_begun = self.begun()?.is_some();
        for store in stores {
            if has_begun || self.history.has_seen(store)? {
                self.look(store, Look::ForChanges)?;
            }
        }
        Ok(())
    }

    /// The history is erased first, all but the versions that are still on the disk. The stores then change by the
    /// ordinary path, and last that record goes too. So whatever a crash leaves to do needs no copy of the words.
    pub fn forget(&mut self, request: &ForgetRequest) -> Result<Forgotten> {
        self.look_everywhere()?;
        let meaning = Meaning::of(request, &self.forget_sources())?;
        let forgotten = self.erase_and_apply(request, &meaning);
        let finished = self.history.finish_erasing();
        self.lock.signal();
        let forgotten = forgotten?;
        finished?;
        Ok(forgotten)
    }

    fn erase_and_apply(&mut self, request: &ForgetRequest, meaning: &Meaning) -> Result<Forgotten> {
        let mut shown = request.shown;
        for _ in 0..ATTEMPTS {
            let mut stores = meaning.store_changes(request, &self.forget_sources())?;
            let files = report::changed_files(&stores.changes);
            let hash = report::hash_of(&files);
            if *shown.get_or_insert(hash) != hash {
                break;
            }
            if let Some((_, cause)) =
                self.stuck.iter().find(|(store, _)| stores.changes.iter().any(|it| it.store == *store))
            {
                return Err(cause.clone());
            }
            let catalog = self.catalog.clone();
            let left = leftovers::find(&catalog, self.history, &meaning.subject, &meaning.clues, &stores);
            let past = meaning.past(request, &catalog, &stores);
            let erased = self.history.erase(&past)?;
            let history_choice = offer_history(request, past.left_a_trace.get());
            self.remember_hashes(meaning)?;
            let noticed = self.noticed.len();
            match self.apply(&stores) {
                // A mistyped text has changed nothing, so it must not stand in the way of undo.
                Ok(_) if request.names_a_text() && erased.is_empty() => {}
                Ok(outcome) if outcome.operation.is_none() => self.record_forget()?,
                Ok(_) => {}
                Err(Refusal::Changed) => {
                    self.look_everywhere()?;
                    continue;
                }
                Err(refusal) => return Err(refusal),
            }
            // What an agent wrote meanwhile was recorded with the words still beside it.
            if self.noticed.len() > noticed {
                self.history.erase(&past)?;
            }
            stores.choices.extend(history_choice);
            return Ok(Forgotten::new(&meaning.subject, stores, files, erased, left));
        }
        Err(Refusal::Changed)
    }

    /// By these the Inbox knows the words if an agent saves them again, and an import if a backup has them.
    fn remember_hashes(&mut self, meaning: &Meaning) -> Result<()> {
        // The hash of a short text could be guessed.
        for item in meaning.subject.chosen.iter().filter(|item| item.text.len() >= DISTINCTIVE) {
            self.history.set_mark((MarkKind::Removed, fingerprint(&item.text)), &Mark::Set)?;
        }
        ForgottenTurns::add(self.history, &meaning.subject, &meaning.clues, self.clock.now().timestamp())?;
        let wordings = meaning.subject.whole_wordings().map(|item| &item.text);
        ForgottenTexts::add(self.history, wordings.chain(&meaning.clues.quoted_texts).map(String::as_str))
    }

    /// A Forget that changed no store still has its row in Activity, at which undo stops.
    fn record_forget(&mut self) -> Result<()> {
        let heading = Heading {
            time: self.clock.now().timestamp(),
            actor: self.actor,
            summary: Phrase::new(History::FORGET_SUMMARY),
            sample: String::new(),
            weight: Weight::Ordinary,
            undoes: None,
        };
        let operation = self.history.next_operation()?;
        let entry = Entry { operation, heading: &heading, files: &[], items: &[], marks: &[] };
        self.history.record_done(self.catalog.survey(), &entry)
    }

    /// Completes a Forget whose process died. If that fails it is tried again next time, and holds up no write.
    pub(crate) fn finish_forgetting(&mut self) -> Result<()> {
        if let Err(cause) = self.erase_noted_texts().and_then(|()| self.history.finish_erasing()) {
            log::failure("finishing a Forget", &cause);
        }
        Ok(())
    }

    /// A history of format 1 may hold an unfinished Forget as the very texts to forget.
    fn erase_noted_texts(&mut self) -> Result<()> {
        let Some(Value::Object(noted)) = self.history.meta::<Value>(History::FORGETTING)? else {
            return Ok(());
        };
        let entries = noted.values().filter_map(Value::as_array).flatten();
        let texts = entries.filter_map(|entry| entry.as_str().or(entry["text"].as_str()));
        let texts = texts.map(str::trim).filter(|text| text.len() >= 8).map(String::from);
        let subject = Subject::of_texts(texts.collect());
        let catalog = self.catalog.clone();
        let (clues, gone) = (Clues::of(&subject), GoneNames::of(&catalog, &subject));
        self.history.erase(&Past::new(&catalog, &subject, &clues, &gone, &StoreChanges::default(), false))?;
        Ok(())
    }
}
