//! Making room in an index or a track. Text only ever moves: into a note, or into the archive behind a pointer.

pub mod hook;
pub mod importance;
pub mod outline;
pub mod overflow;
pub mod passage;
pub mod record;
pub mod topic;

use std::collections::{HashMap, HashSet};

use hook::Kept;
use outline::Outline;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction};
use crate::features::duplicates::merge;
use crate::model::{Can, Fields, Id, Item, Kind, Mark, MarkKind, Phrase, Refusal, Result, Target};
use crate::stores::notes;
use crate::stores::notes::growing::{body, extended};
use crate::stores::notes::{HISTORY, INDEX, backlog, names};
use crate::text::{index, is_unspaced, links, splice, with_endings_of};

/// One way of making room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "step", rename_all = "snake_case")]
#[ts(rename = "CompactionStep")]
pub enum Remedy {
    /// Moves what the index says of a note into the note, and leaves a short hook.
    Shorten {
        item: Target,
    },
    /// Moves a passage of the index, named by its hash, into a new note for its section.
    Extract {
        passage: Id,
    },
    /// Moves the last `bytes` of the index, whose hash is `end`, into one new note.
    Overflow {
        bytes: usize,
        end: Id,
    },
    Merge {
        keep: Target,
        others: Vec<Target>,
    },
    /// Archives items. Notes go on their topic's list, to which the index keeps a pointer.
    Archive {
        items: Vec<Target>,
    },
    /// Moves a note's dated record into the archive.
    Split {
        item: Target,
    },
    /// Removes the blank lines around the index's headings.
    Tighten,
}

/// All of its steps are taken, or none: halfway through, an index can be larger than it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Compaction {
    pub store: Id,
    pub steps: Vec<Remedy>,
}

fn name_of(transaction: &StoreTransaction, item: &Item) -> String {
    notes::name_of(transaction, &item.path)
}

fn set_body(transaction: &mut StoreTransaction, note: &Item, body: String) -> Result<()> {
    transaction.edit_item(note, &Fields::text(body))?;
    Ok(())
}

fn shorten(transaction: &mut StoreTransaction, notes: &[Item]) -> Result<()> {
    let Some(path) = transaction.store.index.as_deref().filter(|_| !notes.is_empty()) else { return Ok(()) };
    let text = transaction.text(path)?;
    let (outline, mut edits) = (Outline::of(&text), Vec::new());
    let by_name: HashMap<String, &Item> =
        notes.iter().map(|note| (name_of(transaction, note), note)).collect();
    for entry in &outline.entries {
        let Some(note) = by_name.get(&entry.name) else { continue };
        let Some(short) = hook::shortened(&outline, entry) else { continue };
        edits.push((entry.span.clone(), short.line));
        let words = hook::words(&outline, entry);
        if short.kept != Kept::All && Some(&*words) != note.description() {
            let body = extended(body(transaction, note)?, [&*topic::rebased(&words, INDEX, &entry.name)]);
            set_body(transaction, note, body)?;
        }
    }
    if edits.is_empty() {
        Err(Refusal::invalid("nothing-to-move", &notes[0].title))
    } else {
        transaction.write(path, splice(&text, edits))
    }
}

fn tighten(transaction: &mut StoreTransaction) -> Result<()> {
    let path = transaction.store.index.as_deref().filter(|_| transaction.store.role.kind() == Kind::Note);
    transaction.rewrite(path.ok_or(Refusal::CannotHold)?, |text| {
        splice(text, Outline::of(text).spacing().into_iter().map(|gap| (gap, String::new())).collect())
    })
}

/// Gives each kept note what only its others say, and a link to each, with its hook, by which that stays within reach.
fn gather(transaction: &mut StoreTransaction, merges: &[(Item, Vec<Item>)]) -> Result<()> {
    let Some(path) = transaction.store.index.as_deref().filter(|_| !merges.is_empty()) else { return Ok(()) };
    let text = transaction.text(path)?;
    let (outline, is_chinese, mut edits) = (Outline::of(&text), index::is_chinese(&text), Vec::new());
    let mut entries = HashMap::<&str, Vec<_>>::new();
    outline.entries.iter().for_each(|entry| entries.entry(&entry.name).or_default().push(entry));
    for (keep, others) in merges {
        let (here, mut said, mut lines) = (name_of(transaction, keep), Vec::new(), Vec::new());
        let lead =
            if is_chinese && keep.text.contains(is_unspaced) { "合并自：" } else { "Merged from: " };
        for other in others {
            let name = name_of(transaction, other);
            said.push(Item {
                text: topic::rebased(&body(transaction, other)?, &name, &here),
                ..other.clone()
            });
            for entry in entries.remove(&*name).unwrap_or_default() {
                if topic::type_of(other, entry)
                    .is_some_and(crate::features::companion::changes::is_companions)
                {
                    return Err(Refusal::invalid("lasting", &other.title));
                }
                let line =
                    text[entry.span.clone()].trim().trim_start_matches(['-', '+', ' ']).replace("\r\n", "\n");
                lines.push(format!("{lead}{}", topic::rebased(&line, INDEX, &here)));
                edits.push((entry.span.clone(), String::new()));
            }
        }
        let gathered =
            merge::combined(&Item { text: body(transaction, keep)?, ..keep.clone() }, &Vec::from_iter(&said));
        set_body(transaction, keep, extended(gathered, lines.iter().map(String::as_str)))?;
    }
    transaction.write(path, splice(&text, edits))
}

fn split(transaction: &mut StoreTransaction, note: &Item) -> Result<()> {
    let (kept, record) = record::split(&body(transaction, note)?)
        .ok_or_else(|| Refusal::invalid("nothing-to-move", &note.title))?;
    let (here, original) = (name_of(transaction, note), transaction.text(&note.path)?);
    let name = format!("{}{}{HISTORY}", backlog::archive_folder(transaction), names::slug(&here));
    let label = if kept.chars().filter(|c| is_unspaced(*c)).count() * 4 > kept.chars().count() {
        "早先的记录"
    } else {
        "Earlier history"
    };
    transaction.rewrite(&transaction.store.path.join(&name), |old| {
        let lead = if old.is_empty() { format!("# {}: {label}\n\n", note.title) } else { "\n".into() };
        old.to_owned()
            + &with_endings_of(&original, &format!("{lead}{}\n", topic::rebased(&record, &here, &name)))
    })?;
    set_body(transaction, note, extended(kept, [&*format!("[{label}]({})", links::target(&here, &name))]))
}

impl Compaction {
    /// Its text is not new, so the credential check has nothing to say.
    fn transaction<'p>(&self, planner: &'p mut Planner) -> Result<StoreTransaction<'p>> {
        Ok(StoreTransaction { allow_credential: true, ..planner.transaction(self.store)? })
    }

    fn items(&self, planner: &mut Planner, targets: &[Target], what: Can) -> Result<Vec<Item>> {
        let item = |target: &Target| match planner.item(*target, what)? {
            item if item.store != self.store || item.kind == Kind::Index => Err(Refusal::CannotHold),
            item if planner.marks.get((MarkKind::Pinned, item.id)).is_some() => {
                Err(Refusal::invalid("pinned", &item.title))
            }
            item => Ok(item),
        };
        targets.iter().map(item).collect()
    }

    fn notes(&self, planner: &mut Planner, targets: &[Target]) -> Result<Vec<Item>> {
        let notes = self.items(planner, targets, Can::Edit)?;
        if notes.iter().all(|note| note.kind == Kind::Note) { Ok(notes) } else { Err(Refusal::CannotHold) }
    }
}

impl Steps for Compaction {
    fn ids(&self) -> Vec<Id> {
        vec![self.store]
    }

    /// Notes are rewritten before any is moved, whatever the order of the steps.
    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let mut long = Vec::new();
        let mut passages = Vec::new();
        let mut unloaded_end = None;
        let mut cold = Vec::new();
        let mut bloated = Vec::new();
        // Steps that keep the same item are taken as one, so that it is rewritten once.
        let mut merges: Vec<(Target, Vec<Target>)> = Vec::new();
        let mut merge_of = HashMap::new();
        for step in &self.steps {
            match step {
                Remedy::Shorten { item } => long.push(*item),
                Remedy::Extract { passage } => passages.push(*passage),
                Remedy::Overflow { bytes, end } => unloaded_end = Some((*bytes, *end)),
                Remedy::Merge { keep, others } => {
                    let place = *merge_of.entry(keep.id).or_insert_with(|| {
                        merges.push((*keep, Vec::new()));
                        merges.len() - 1
                    });
                    merges[place].1.extend(others);
                }
                Remedy::Archive { items } => cold.extend(items),
                Remedy::Split { item } => bloated.push(*item),
                Remedy::Tighten => {}
            }
        }
        // Passages are found by the index's text, so they go before anything else changes it.
        passage::extract(&mut self.transaction(planner)?, &passages)?;
        if let Some((bytes, end)) = unloaded_end {
            overflow::extract(&mut self.transaction(planner)?, bytes, end)?;
        }
        for note in self.notes(planner, &bloated)? {
            split(&mut self.transaction(planner)?, &note)?;
        }
        let long = self.notes(planner, &long)?;
        shorten(&mut self.transaction(planner)?, &long)?;

        let (store, mut gone) = (planner.catalog().store(self.store)?, HashSet::new());
        let has_notes = store.role.kind() == Kind::Note;
        let mut groups = Vec::new();
        for (keep, others) in &merges {
            let (mut kept, others) =
                (self.items(planner, &[*keep], Can::Edit)?, self.items(planner, others, Can::Archive)?);
            if gone.contains(&keep.id) || !others.iter().all(|other| gone.insert(other.id)) {
                return Err(Refusal::Changed);
            }
            groups.push((kept.remove(0), others));
        }
        if has_notes {
            gather(&mut self.transaction(planner)?, &groups)?;
        }
        for (keep, others) in &merges {
            merge::merge(planner, *keep, others, None, None, None)?;
        }

        cold.retain(|target: &Target| gone.insert(target.id));
        let cold = self.items(planner, &cold, Can::Archive)?;
        if has_notes && !cold.is_empty() {
            topic::fold_entries(&mut self.transaction(planner)?, &cold)?;
        }
        for item in &cold {
            planner.archive(item.into())?;
            // It went for want of room, and is welcome back.
            planner.marks.unwanted(item, false);
        }
        if self.steps.contains(&Remedy::Tighten) {
            tighten(&mut self.transaction(planner)?)?;
        }
        planner.tally.sample = cold
            .first()
            .or(long.first())
            .map(|item| crate::text::credential::mask(&item.title))
            .unwrap_or_default();
        let summary =
            Phrase::new("operation-compacted").with("store", store.name()).with("place", store.place());
        planner.tally.instead = Some(summary.with("archived", gone.len()));
        Ok(Made::NOTHING)
    }
}

/// Keeps items out of every proposal, or lets them back in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Pinning {
    pub items: Vec<Id>,
    pub pinned: bool,
}

impl Steps for Pinning {
    fn ids(&self) -> Vec<Id> {
        self.items.clone()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        let item = planner.catalog().item(self.items[nth])?;
        planner.marks.set(MarkKind::Pinned, item.id, self.pinned.then_some(Mark::Set));
        planner.did(if self.pinned { "pinned" } else { "unpinned" }, item);
        Ok(Made::NOTHING)
    }
}
