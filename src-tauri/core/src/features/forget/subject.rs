//! What a person means by a request to forget.

use std::collections::{HashMap, HashSet};

use super::ForgetRequest;
use super::clues::DISTINCTIVE;
use super::lineage::{Lineages, as_suggestion};
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::features::display::masked::{credentials, wording};
use crate::model::{Actor, Can, Details, Id, Item, Kind, Marks, OperationId, Refusal, Result, Target};
use crate::text::credential::Credential;

/// The lines that an item says, in its body and wherever else.
pub fn lines_of(item: &Item) -> impl Iterator<Item = &str> {
    let frontmatter = match &item.details {
        Details::Note(note) => &note.other[..],
        _ => &[],
    };
    let summary = item.suggestion().and_then(|suggestion| suggestion.tags.summary.as_deref());
    let parts = wording(item).chain(summary).chain(frontmatter.iter().map(String::as_str));
    parts.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty())
}

/// Tells which items say exactly what one of some others does.
#[derive(Default)]
pub struct Originals<'a>(HashMap<&'a str, Vec<&'a Item>>);

impl<'a> Originals<'a> {
    pub fn of(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let mut all = Self::default();
        for item in items.into_iter().filter(|item| !item.text.trim().is_empty()) {
            all.0.entry(item.text.trim()).or_default().push(item);
        }
        all
    }

    pub fn have_copy(&self, copy: &Item) -> bool {
        let says_no_more = |original: &&Item| match copy.kind {
            Kind::Index | Kind::Scratch | Kind::Instructions => false,
            // Indexes share headings and set phrases, and a pointer is about a note of its own store.
            Kind::IndexText => {
                !copy.is_pointer() && !copy.text.starts_with('#') && copy.text.len() >= DISTINCTIVE
            }
            Kind::Entity => original.title == copy.title,
            // A note with a description of its own says more than its body, which may be a mere stub.
            Kind::Note => copy.description().is_none() || copy.description() == original.description(),
            _ => true,
        };
        self.0.get(copy.text.trim()).is_some_and(|originals| originals.iter().any(says_no_more))
    }
}

#[derive(Clone, Default)]
pub struct Subject {
    /// Texts that are blanked wherever they are.
    pub texts: Vec<String>,
    /// The wordings that the person pointed at. Exact copies of these come ticked.
    pub chosen: Vec<Item>,
    /// Items that are taken out of their stores.
    pub removed: Vec<Item>,
    /// Every wording that goes from the history.
    pub wordings: Vec<Item>,
    /// By the id and version of such a wording: the item that it has since become, and that stays.
    pub successors: HashMap<(Id, Id), Item>,
    /// The lines of those wordings that their successors lack.
    pub withdrawn_lines: Vec<String>,
    /// Items that stay although they share most of their words with what goes.
    kept: Vec<Item>,
}

impl Subject {
    pub fn of_texts(texts: Vec<String>) -> Self {
        Self { texts, ..Self::default() }
    }

    pub fn of(
        request: &ForgetRequest,
        catalog: &Catalog,
        history: &History,
        marks: &Marks,
        lineages: &mut Lineages,
    ) -> Result<Self> {
        let mut subject = Self::default();
        if let Some(text) = &request.text {
            if text.trim().is_empty() {
                return Err(Refusal::Empty);
            }
            subject.texts.push(text.trim().replace("\r\n", "\n"));
        }
        if let Some(flagged) = request.credential {
            let item = shown_item(catalog, marks, flagged.item)?;
            let found = credentials(item);
            let meant = match flagged.nth {
                Some(nth) => found.get(nth..=nth).ok_or(Refusal::Changed)?,
                None => &found,
            };
            subject.texts.extend(meant.iter().flat_map(Credential::parts).map(String::from));
        }
        for &target in &request.items {
            if marks.saved(target.id).is_some_and(|saved| saved.item().kind == Kind::Relation) {
                return Err(Refusal::invalid("forget-relation", ""));
            }
            match marks.proposal(target.id) {
                Some(proposal) => {
                    subject.chosen.push(as_suggestion(&proposal.item));
                    subject.wordings.push(as_suggestion(&proposal.item));
                    subject.kept.extend(proposal.before.clone());
                }
                None => {
                    let own = Target { version: item_version(marks, target), ..target };
                    let target = forgotten_elsewhere(marks, target.id).map_or(own, Target::from);
                    subject.add_target(target, request.operation, catalog, history, lineages)?;
                }
            }
        }
        if subject.texts.is_empty() && subject.chosen.is_empty() {
            return Err(Refusal::Empty);
        }
        Ok(subject)
    }

    fn add_target(
        &mut self,
        target: Target,
        operation: Option<OperationId>,
        catalog: &Catalog,
        history: &History,
        lineages: &mut Lineages,
    ) -> Result<()> {
        let latest = match catalog.item(target.id) {
            Ok(_) => target.id,
            Err(_) => lineages.descendant(target.id, operation.unwrap_or(0))?,
        };
        let live = catalog.item(latest).ok();
        let all: Vec<Item> = live.cloned().into_iter().chain(lineages.wordings(latest)?).collect();
        let is_meant =
            |item: &&Item| item.id == target.id && target.version.is_none_or(|seen| seen == item.version);
        let meant = all.iter().find(is_meant).or_else(|| all.iter().find(|item| item.id == target.id));
        let meant = meant.ok_or_else(|| Refusal::NotFound { id: target.id.into() })?;
        let Some(live) = live else {
            self.chosen.push(meant.clone());
            self.wordings.extend(all);
            return Ok(());
        };

        // Words that the item no longer has are forgotten without it.
        let mut lines: Vec<String> = Vec::new();
        match operation {
            Some(operation) => {
                let change = lineages.change(operation, target.id)?.ok_or(Refusal::NotKept)?;
                let [before, after] = [&change.before, &change.after]
                    .map(|side| side.iter().flat_map(lines_of).collect::<HashSet<_>>());
                let is_live = change.after.as_ref().is_some_and(|after| after.version == live.version);
                let is_agents = history.operation(operation)?.actor != Actor::Person;
                // What an agent wrote, and what still stands, is the item itself.
                if !(is_live && is_agents && !after.is_subset(&before)) {
                    lines.extend(before.symmetric_difference(&after).map(|line| line.to_string()));
                }
            }
            None => {
                let from_meant = all.iter().skip_while(|item| *item != meant);
                let since_last_as_now = from_meant.take_while(|item| item.version != live.version);
                lines.extend(since_last_as_now.flat_map(lines_of).map(String::from));
            }
        }
        let standing: HashSet<&str> = lines_of(live).collect();
        lines.retain(|line| !standing.contains(&**line) && !live.text.contains(&**line));
        if lines.is_empty() {
            self.chosen.push(live.clone());
            return self.remove(live, lineages);
        }
        let withdrawn: HashSet<&str> = lines.iter().map(String::as_str).collect();
        for item in all.iter().filter(|item| lines_of(item).any(|line| withdrawn.contains(line))) {
            self.chosen.push(item.clone());
            self.wordings.push(item.clone());
            self.successors.insert((item.id, item.version), live.clone());
        }
        self.kept.push(live.clone());
        self.withdrawn_lines.extend(lines);
        Ok(())
    }

    /// Takes a live item away with all its earlier wordings.
    pub fn remove(&mut self, item: &Item, lineages: &mut Lineages) -> Result<()> {
        if !item.can(Can::Forget) {
            return Err(Refusal::NotAllowed { what: Can::Forget });
        }
        self.successors.retain(|_, successor| successor.id != item.id);
        self.kept.retain(|kept| kept.id != item.id);
        self.removed.push(item.clone());
        self.wordings.push(item.clone());
        self.wordings.extend(lineages.wordings(item.id)?);
        Ok(())
    }

    /// Leaves each wording and removed item once.
    pub fn drop_repeats(&mut self) {
        for items in [&mut self.wordings, &mut self.removed] {
            let mut seen = HashSet::new();
            items.retain(|item| seen.insert((item.id, item.version)));
        }
    }

    /// The wordings of which nothing stays.
    pub fn whole_wordings(&self) -> impl Iterator<Item = &Item> {
        self.wordings.iter().filter(|item| !self.successors.contains_key(&(item.id, item.version)))
    }

    /// Whether some words are part of what the person keeps.
    pub fn is_still_said(&self, words: &str) -> bool {
        self.kept.iter().any(|item| wording(item).any(|part| part.contains(words)))
    }
}

/// The wording that a row asks the person to forget. If another machine forgot only some words, the rest stays.
fn forgotten_elsewhere(marks: &Marks, row: Id) -> Option<&Item> {
    marks.saved(row).filter(|row| marks.asks_to_forget(row))?.before.as_ref()
}

/// An item as the Inbox or Health shows it.
fn shown_item<'a>(catalog: &'a Catalog, marks: &'a Marks, target: Target) -> Result<&'a Item> {
    let proposed = marks.proposal(target.id).map(|proposal| &proposal.item);
    let saved = marks.saved(target.id).map(|saved| saved.item());
    let mut candidates = catalog.item(target.id).into_iter().chain(proposed).chain(saved);
    let version = item_version(marks, target);
    candidates.find(|item| version.is_none_or(|seen| seen == item.version)).ok_or(Refusal::Changed)
}

/// The version of a target's item. That of a row of the Inbox covers the row's parts too.
fn item_version(marks: &Marks, target: Target) -> Option<Id> {
    let seen = target.version?;
    match marks.saved(target.id) {
        Some(row) if seen != row.item().version && seen == marks.row_version(row) => Some(row.item().version),
        _ => Some(seen),
    }
}
