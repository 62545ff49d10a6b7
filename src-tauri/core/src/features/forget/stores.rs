//! What Forget changes in the agents' files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::ForgetRequest;
use super::clues::{Clues, blanked, excerpts_around};
use super::lineage::Lineages;
use super::report::{Choice, Effect, Holder, Reason};
use super::subject::{Originals, Subject};
use crate::disk::{self, FileChange, Node};
use crate::engine::catalog::Catalog;
use crate::engine::write::plan::{Planner, Sources, Steps, all_or_nothing, plan};
use crate::engine::{Made, OpenStore, misread};
use crate::model::{Can, Id, Item, Kind, Phrase, Refusal, Result, Role};
use crate::text::merge::Identity;
use crate::text::passages::Step;
use crate::text::{fingerprint, links, passages};

fn is_writable(open_store: &OpenStore, path: &Path) -> bool {
    open_store.store.read_only.is_none()
        && path.metadata().is_ok_and(|metadata| !metadata.permissions().readonly())
}

/// Offers the live items that say what the subject does, and adds those that are ticked to it.
pub fn choose_copies(
    request: &ForgetRequest,
    catalog: &Catalog,
    subject: &mut Subject,
    lineages: &mut Lineages,
) -> Result<Vec<Choice>> {
    let named: HashSet<Id> = subject.removed.iter().map(|item| item.id).collect();
    let successors: HashSet<Id> = subject.successors.values().map(|item| item.id).collect();
    let texts = subject.whole_wordings().filter(|item| !item.text.trim().is_empty());
    let wordings: HashSet<Id> = texts.map(|item| fingerprint(&item.text)).collect();
    let chosen = subject.chosen.clone();
    let originals = Originals::of(&chosen);
    let mut choices = Vec::new();
    if chosen.is_empty() {
        return Ok(choices);
    }
    let passages = catalog.indexes().into_iter().flat_map(|(_, index)| index.parts());
    let passages = passages.filter(|passage| !catalog.survey().hides_entry(passage));
    for item in catalog.items_in(|_| true).into_iter().chain(passages) {
        let effect = if named.contains(&item.id) || !item.can(Can::Forget) {
            continue;
        } else if successors.contains(&item.id) {
            Effect::RemoveSuccessor
        } else if originals.have_copy(item) {
            Effect::RemoveCopy
        } else if !matches!(item.kind, Kind::Entity | Kind::IndexText)
            && wordings.contains(&fingerprint(&item.text))
        {
            Effect::RemoveAlike
        } else {
            continue;
        };
        if !is_writable(catalog.survey().open_store(item.store)?, &item.path) {
            continue;
        }
        let ticked = request.ticks(item.id, effect == Effect::RemoveCopy);
        if ticked {
            subject.remove(item, lineages)?;
        }
        let path = Some(item.path.to_path_buf());
        choices.push(Choice {
            id: item.id,
            effect,
            ticked,
            title: item.title.clone(),
            path,
            lines: Vec::new(),
        });
    }
    subject.drop_repeats();
    Ok(choices)
}

/// By store: what it called the forgotten items that are no longer there. Index lines and relations go with those.
pub struct GoneNames(HashMap<Id, HashSet<String>>);

impl GoneNames {
    pub fn of(catalog: &Catalog, subject: &Subject) -> Self {
        let removed: HashSet<Id> = subject.removed.iter().map(|item| item.id).collect();
        let mut names = HashMap::<Id, HashSet<String>>::new();
        for item in &subject.wordings {
            if let Ok(open_store) = catalog.survey().open_store(item.store)
                && let Some(name) =
                    open_store.format.capabilities().references.subject(&open_store.store, item)
                && (removed.contains(&item.id) || catalog.item(item.id).is_err())
            {
                names.entry(item.store).or_default().insert(name);
            }
        }
        Self(names)
    }

    pub fn concern(&self, store: Id) -> bool {
        self.0.contains_key(&store)
    }

    /// An index without those of the notes' pointers whose hooks link on to other notes, if it has any. Deleting a
    /// note leaves such a hook as the way to the others, but it holds the words that are to be forgotten.
    fn without_linking_pointers(&self, open_store: &OpenStore, path: &Path, text: &str) -> Option<String> {
        let store = &open_store.store;
        let names = self.0.get(&store.id)?;
        if store.role.kind() != Kind::Note || store.index.as_deref() != Some(path) {
            return None;
        }
        let mut steps = Vec::new();
        for passage in passages::passages(store.id, disk::name(path), text) {
            for share in &passage.shares {
                let is_gone = share.note.as_ref().is_some_and(|(note, _)| names.contains(note));
                if is_gone && !passage.mentions.is_empty() {
                    steps.push(Step { wanted: None, current: Some(share.id) });
                }
            }
        }
        (!steps.is_empty()).then(|| passages::restore(store.id, disk::name(path), text, text, &steps))
    }

    /// A file's text without what is only about those items, if it has any such thing.
    pub fn taken_from(&self, open_store: &OpenStore, path: &Path, text: &str) -> Option<String> {
        let names = self.0.get(&open_store.store.id)?;
        let unlinked = self.without_linking_pointers(open_store, path, text);
        let rest = unlinked.as_deref().unwrap_or(text);
        let shorter = open_store.format.capabilities().references.without_subjects(
            &open_store.store,
            path,
            rest,
            &|name| names.contains(name),
        )?;
        // A format may also mend the spacing, which is no reason to change a file.
        (!shorter.split_whitespace().eq(text.split_whitespace())).then_some(shorter)
    }
}

struct Removal<'a> {
    items: &'a [Item],
    gone: &'a GoneNames,
}

fn remove(planner: &mut Planner, known: &Item) -> Result<()> {
    let item = planner.item(known.into(), Can::Forget)?;
    let mut transaction = planner.transaction(item.store)?;
    transaction.erase_item(&item)
}

impl Steps for Removal<'_> {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        // Index text goes first, since removing a note rewrites the lines that link to it.
        let (passages, others): (Vec<&Item>, Vec<&Item>) =
            self.items.iter().partition(|it| it.kind.is_part());
        passages.into_iter().try_for_each(|passage| remove(planner, passage))?;
        let notes = others.iter().filter(|item| item.kind == Kind::Note);
        for store in notes.map(|note| note.store).collect::<HashSet<_>>() {
            let mut transaction = planner.transaction(store)?;
            if let Some(index) = &transaction.store.index
                && let Some(text) = transaction.node(index)?.text()
                && let Some(shorter) = self.gone.without_linking_pointers(transaction.open_store, index, text)
            {
                transaction.write(index, shorter)?;
            }
        }
        for item in others {
            remove(planner, item)?;
        }
        Ok(Made::NOTHING)
    }
}

/// The changes that take some items out of their stores.
fn removals(sources: &Sources, items: &[Item], gone: &GoneNames) -> Result<Vec<FileChange>> {
    let preview = plan(sources, &Removal { items, gone }, 0..1, &Default::default()).preview;
    all_or_nothing(preview.outcome)?;
    // Deleting a note also unlinks it in archived notes, which nobody has ticked.
    let rewrites_a_note = |change: &FileChange| {
        let Ok(open_store) = sources.catalog.survey().open_store(change.store) else { return false };
        let text = change.before.text().unwrap_or("");
        let is_list = || {
            open_store
                .format
                .capabilities()
                .references
                .without_subjects(&open_store.store, &change.path, text, &|_| false)
                .is_some()
        };
        open_store.store.role.kind() == Kind::Note && change.after.is_file() && !is_list()
    };
    Ok(preview.changes.into_iter().filter(|change| !rewrites_a_note(change)).collect())
}

/// The items of a file with the line that each piece of it starts on. A piece such as a relation is no item.
fn pieces_of(open_store: &OpenStore, text: &str, items: Vec<Item>) -> Vec<(u32, Option<Item>)> {
    let merge_unit = open_store.format.merge_unit();
    if merge_unit.identity == Identity::Line {
        return vec![(1, items.into_iter().next())];
    }
    let mut by_slot: HashMap<u32, Item> = items.into_iter().map(|item| (item.slot, item)).collect();
    (merge_unit.split)(text)
        .iter()
        .zip(0..)
        .map(|(piece, slot)| (piece.line, by_slot.remove(&slot)))
        .collect()
}

/// Where a file links to another that is there. Blanking such a place would only lose the way to it.
fn link_targets(path: &Path, text: &str) -> Vec<Range<usize>> {
    let leads_to_file = |link: &links::Link| {
        let target = percent_encoding::percent_decode_str(link.target).decode_utf8_lossy();
        path.parent().is_some_and(|folder| folder.join(&*target).is_file())
    };
    links::links(text).into_iter().filter(leads_to_file).map(|link| link.target_span).collect()
}

/// What Forget comes to in one file.
#[derive(Default)]
struct FileOutcome {
    change: Option<FileChange>,
    choices: Vec<Choice>,
    blanked: Vec<Holder>,
    /// Why it still holds some of the words, with what it then holds.
    left: Option<(Reason, Node)>,
}

struct Search<'a> {
    request: &'a ForgetRequest,
    clues: &'a Clues,
    gone: &'a GoneNames,
    /// The items that are on offer as a whole.
    offered: HashSet<Id>,
}

impl Search<'_> {
    fn in_file(&self, open_store: &OpenStore, path: &Path, removal: Option<&FileChange>) -> FileOutcome {
        let mut outcome = FileOutcome::default();
        let (before, mut node) = match removal {
            Some(change) => (change.before.clone(), change.after.clone()),
            None => match open_store.load(path) {
                Ok((node, _)) => (node.clone(), node),
                Err(_) => return FileOutcome { left: Some((Reason::Unreadable, Node::Absent)), ..outcome },
            },
        };
        let can_change =
            || is_writable(open_store, path) && misread::hindrance(open_store, path, &before).is_none();
        if let Some(shorter) = node.text().and_then(|text| self.gone.taken_from(open_store, path, text))
            && can_change()
        {
            node = node.holding(shorter);
        }
        if self.clues.are_near_file(&node) {
            let mut reason = Reason::ReadOnly;
            if can_change() {
                reason = self.blank(open_store, path, &mut node, &mut outcome);
            }
            if self.clues.are_near_file(&node) {
                outcome.left = Some((reason, node.clone()));
            }
        }
        if node != before {
            outcome.change = Some(FileChange {
                store: open_store.store.id,
                path: path.into(),
                before,
                after: node,
                wave: 0,
            });
        }
        outcome
    }

    /// Offers each item that holds some of the words, and blanks them in those that are ticked. Says why any stay.
    fn blank(
        &self,
        open_store: &OpenStore,
        path: &Path,
        node: &mut Node,
        outcome: &mut FileOutcome,
    ) -> Reason {
        let text = node.text().unwrap_or("");
        let contents = open_store.contents(&path.into(), node);
        let (item_count, finding_count) = (contents.items.len(), contents.findings.len());
        let pieces = pieces_of(open_store, text, contents.items);
        let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let targets = link_targets(path, text);
        let mut reason = Reason::Variant;
        let mut choices = BTreeMap::<Id, (u32, Choice)>::new();
        let mut holders = BTreeMap::new();
        let mut ticked_places = Vec::new();
        for place in self.clues.traces.places_in(text) {
            let target = targets.get(targets.partition_point(|target| target.end < place.end));
            if target.is_some_and(|target| target.start <= place.start) {
                continue;
            }
            let line = line_ends.partition_point(|end| *end < place.start) as u32 + 1;
            let piece = pieces[..pieces.partition_point(|(start, _)| *start <= line)].last();
            let item = piece.and_then(|(_, item)| item.as_ref());
            let id = item.map_or_else(|| Id::of_path(path), |item| item.id);
            if self.offered.contains(&id) {
                reason = Reason::NotTicked;
                continue;
            }
            // An instruction file may be a team's, so it changes only if the person ticks it.
            let is_usual = self.request.names_a_text() && open_store.store.role != Role::Instructions;
            let ticked = self.request.ticks(id, is_usual);
            let (_, choice) = choices.entry(id).or_insert_with(|| {
                let title = item.map_or(disk::name(path), |item| &item.title).to_owned();
                let path = Some(path.to_owned());
                (line, Choice { id, effect: Effect::Blank, ticked, title, path, lines: Vec::new() })
            });
            choice.lines.extend(excerpts_around(text, &place));
            choice.lines.dedup();
            if ticked {
                holders.extend(item.map(|item| (id, Holder::from(item))));
                ticked_places.push(place);
            } else {
                reason = Reason::NotTicked;
            }
        }
        if !ticked_places.is_empty() {
            let clean = node.holding(blanked(text, ticked_places));
            let after = open_store.contents(&path.into(), &clean);
            // The words may be part of the file's own syntax, such as a key in JSON.
            let has_records = open_store.format.merge_unit().identity == Identity::Key;
            if after.items.len() != item_count || has_records && after.findings.len() > finding_count {
                return Reason::Syntax;
            }
            *node = clean;
        }
        let mut choices: Vec<(u32, Choice)> = choices.into_values().collect();
        choices.sort_by_key(|(line, _)| *line);
        outcome.choices = choices.into_iter().map(|(_, choice)| choice).collect();
        outcome.blanked = holders.into_values().collect();
        reason
    }
}

/// The exact changes to the agents' files. Carrying them out is refused if one of the files has changed since.
#[derive(Default)]
pub struct StoreChanges {
    pub changes: Vec<FileChange>,
    pub choices: Vec<Choice>,
    /// The items that stay, with the words blanked.
    pub blanked: Vec<Holder>,
    /// Memory files that go on holding some of the words: why, and what they hold.
    pub left: BTreeMap<PathBuf, (Reason, Node)>,
    removed: Vec<Item>,
}

impl StoreChanges {
    /// `copies` are the choices of [`choose_copies`].
    pub fn plan(
        sources: &Sources,
        request: &ForgetRequest,
        subject: &Subject,
        clues: &Clues,
        gone: &GoneNames,
        copies: Vec<Choice>,
    ) -> Result<Self> {
        let catalog = sources.catalog;
        let mut removals: BTreeMap<PathBuf, FileChange> =
            removals(sources, &subject.removed, gone)?.into_iter().map(|it| (it.path.clone(), it)).collect();
        let mut files: Vec<(&OpenStore, &Path)> = Vec::new();
        let mut seen = HashSet::new();
        for store in catalog.stores() {
            let open_store = catalog.survey().open_store(store.id)?;
            let paths = catalog.paths(open_store).filter(|path| seen.insert(*path));
            files.extend(paths.map(|path| (&**open_store, path)));
        }
        // Removing a link to a skill's folder leaves the files that it leads to as they are.
        let unlinked = |path: &Path| {
            path.ancestors().skip(1).any(|folder| {
                removals.get(folder).is_some_and(|change| matches!(change.before, Node::Link(_)))
            })
        };
        files.retain(|(_, path)| !unlinked(path));
        let offered = copies.iter().filter(|choice| !choice.ticked).map(|choice| choice.id).collect();
        let search = Search { request, clues, gone, offered };
        let outcomes: Vec<FileOutcome> = files
            .par_iter()
            .map(|(open_store, path)| search.in_file(open_store, path, removals.get(*path)))
            .collect();

        let mut all = Self { choices: copies, removed: subject.removed.clone(), ..Self::default() };
        for ((_, path), outcome) in files.into_iter().zip(outcomes) {
            removals.remove(path);
            all.changes.extend(outcome.change);
            all.choices.extend(outcome.choices);
            all.blanked.extend(outcome.blanked);
            all.left.extend(outcome.left.map(|left| (path.to_owned(), left)));
        }
        all.changes.extend(removals.into_values());
        Ok(all)
    }
}

impl Steps for StoreChanges {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        // The gap may be longer than the words, and a full index is no reason to keep a secret.
        planner.restoring = true;
        for change in &self.changes {
            let mut transaction = planner.transaction(change.store)?;
            if change.is_folder() {
                transaction.files.set_folder(change.store, &change.path, change.after == Node::Folder);
                continue;
            }
            let is_as_planned = match &change.before {
                Node::Link(target) => {
                    transaction.files.link(transaction.open_store, &change.path)?.as_ref() == Some(target)
                }
                before => transaction.node(&change.path)? == *before,
            };
            if !is_as_planned {
                return Err(Refusal::Changed);
            }
            transaction.set(&change.path, change.after.clone())?;
        }
        for item in &self.removed {
            planner.marks.decided(item.id);
        }
        planner.tally.instead = Some(Phrase::new(crate::engine::history::History::FORGET_SUMMARY));
        Ok(Made::NOTHING)
    }
}
