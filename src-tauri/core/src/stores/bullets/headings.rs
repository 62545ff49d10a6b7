//! Changes to headings, and to the paragraphs that say what a section is. They are no facts, but the agent reads them,
//! and "Avoid" in place of "Prefer" reverses every fact below. So they are reviewed as the text of an index is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::outline::{Outline, Part, Shape};
use super::{Bullets, Conventions, is_day};
use crate::disk::Node;
use crate::engine::catalog::between;
use crate::engine::{ItemChange, References};
use crate::model::{Details, Id, Item, Kind, PartDetails, Refusal, Result, Store};
use crate::text::merge::{Identity, Piece, align};

/// One version of a file.
struct Version {
    outline: Outline,
    /// By their places among the parts.
    facts: HashMap<usize, Id>,
    /// The wording of each heading and preamble.
    wordings: HashSet<String>,
}

fn is_heading(part: &Part) -> bool {
    matches!(part.shape, Shape::Heading(_))
}

fn wording(part: &Part) -> String {
    part.body().replace("\r\n", "\n")
}

fn pieces(outline: &Outline) -> Vec<Piece<'_>> {
    let piece = |part| Piece { key: Id::of(wording(part)), text: Part::body(part).into(), line: 1 };
    outline.parts.iter().map(piece).collect()
}

/// The parts that a heading, or the preamble below one, stands over.
fn section(outline: &Outline, at: usize) -> Range<usize> {
    let heading = if is_heading(&outline.parts[at]) { at } else { at - 1 };
    at + 1..outline.below(heading).end
}

impl Version {
    /// The facts below a heading, if every one of them is among `changed`.
    fn facts_with(&self, at: usize, changed: &HashSet<Id>) -> Vec<Id> {
        let facts = section(&self.outline, at).filter_map(|below| self.facts.get(&below).copied());
        let facts = Vec::from_iter(facts);
        if facts.iter().all(|fact| changed.contains(fact)) { facts } else { Vec::new() }
    }
}

impl<C: Conventions> Bullets<C> {
    /// Whether a part is a heading or a preamble.
    fn opens_section(&self, outline: &Outline, at: usize) -> bool {
        let part = &outline.parts[at];
        let follows_heading = at > 0 && is_heading(&outline.parts[at - 1]);
        is_heading(part) || follows_heading && part.is_statement() && self.0.is_preamble(part.body())
    }

    fn version(&self, text: &str, facts: &[Item]) -> Version {
        let outline = Outline::of(text);
        let openers = (0..outline.parts.len()).filter(|&at| self.opens_section(&outline, at));
        let wordings = openers.map(|at| wording(&outline.parts[at])).collect();
        Version { outline, wordings, facts: facts.iter().map(|it| (it.slot as usize, it.id)).collect() }
    }

    /// Whether a part opens a section, unless it is a mere date or stands over nothing but the agent's bookkeeping.
    fn is_reviewed(&self, Version { outline, facts, .. }: &Version, at: usize) -> bool {
        if !self.opens_section(outline, at) || is_day(outline.parts[at].title()) {
            return false;
        }
        let is_statement = |&at: &usize| outline.parts[at].is_statement() && !self.opens_section(outline, at);
        let mut statements = section(outline, at).filter(is_statement).peekable();
        statements.peek().is_none() || statements.any(|below| facts.contains_key(&below))
    }

    /// A heading that comes or goes together with some facts is `about` them, and is decided with them.
    fn as_item(&self, store: &Store, path: &Arc<Path>, outline: &Outline, at: usize, about: Vec<Id>) -> Item {
        let part = &outline.parts[at];
        let text = wording(part);
        let details = if about.is_empty() {
            let mut headings = outline.headings_over(at);
            headings.extend(is_heading(part).then_some(at));
            Details::Entry(self.tags(&self.sections(outline, &headings)))
        } else {
            Details::Part(PartDetails { about, headings: Vec::new() })
        };
        let lines_above: usize = outline.parts[..at].iter().map(|it| it.text.matches('\n').count()).sum();
        Item {
            line: 1 + lines_above as u32 + part.blank_lines_above(),
            slot: at as u32,
            details,
            ..Item::new(store.id, Id::of("heading").and(&text), Kind::IndexText, path, &text, text.clone())
        }
    }

    /// Where a heading or preamble is now: the nearest to its slot, since many sections may have the same.
    fn place_of_heading(&self, outline: &Outline, item: &Item) -> Option<usize> {
        let is_it = |&at: &usize| self.opens_section(outline, at) && wording(&outline.parts[at]) == item.text;
        (0..outline.parts.len()).filter(is_it).min_by_key(|at| at.abs_diff(item.slot as usize))
    }

    /// Takes back a change to a heading. One that came or went with its facts goes when they do, and returns with them.
    pub(super) fn take_back_heading(
        &self,
        outline: &mut Outline,
        earlier: &Outline,
        change: &ItemChange,
    ) -> Result<()> {
        let old =
            change.before.as_ref().map(|old| self.place_of_heading(earlier, old).ok_or(Refusal::NotKept));
        let new = change.after.as_ref().map(|new| self.place_of_heading(outline, new));
        let goes_with_facts = !change.item().about().is_empty();
        match (old.transpose()?, new) {
            (Some(old), Some(new)) => {
                let new = new.ok_or(Refusal::Changed)?;
                let old = &earlier.parts[old];
                outline.parts[new] =
                    Part { shape: old.shape, text: outline.parts[new].with_body(old.body()) };
            }
            (None, Some(Some(new))) => {
                let is_empty = section(outline, new).all(|below| outline.parts[below].body().is_empty());
                if is_empty || !goes_with_facts {
                    outline.remove_heading(new);
                }
            }
            (Some(old), None)
                if !goes_with_facts && self.place_of_heading(outline, change.item()).is_none() =>
            {
                let places = align(&pieces(earlier), &pieces(outline), Identity::Line);
                let next = places[old + 1..].iter().flatten().next();
                outline.put(next.copied().unwrap_or(outline.parts.len()), &earlier.parts[old]);
            }
            _ => {}
        }
        Ok(())
    }
}

impl<C: Conventions> References for Bullets<C> {
    fn changed_parts(&self, store: &Store, path: &Arc<Path>, versions: [&Node; 2]) -> Vec<ItemChange> {
        // Neither a log nor an archive is loaded.
        if **path != store.path {
            return Vec::new();
        }
        let texts = versions.map(Node::decoded);
        let facts = [0, 1].map(|side| self.items(store, path, &texts[side]));
        let [before, after] = [0, 1].map(|side| self.version(&texts[side], &facts[side]));
        if before.wordings == after.wordings {
            return Vec::new();
        }
        let mut came_or_went = between(store, &facts[0], &facts[1]);
        came_or_went.retain(|change| change.sides().count() == 1);
        let came_or_went: HashSet<Id> = came_or_went.iter().map(|change| change.item().id).collect();
        let item =
            |version: &Version, at, about| Some(self.as_item(store, path, &version.outline, at, about));
        let is_only_in = |version: &Version, at: usize, other: &Version| {
            !other.wordings.contains(&wording(&version.outline.parts[at]))
        };

        let mut changes = Vec::new();
        let mut reworded = HashSet::new();
        let places = align(&pieces(&before.outline), &pieces(&after.outline), Identity::Line);
        for old in (0..places.len()).filter(|&old| self.is_reviewed(&before, old)) {
            let went_with = before.facts_with(old, &came_or_went);
            let is_rewording = |&new: &usize| {
                went_with.is_empty()
                    && self.opens_section(&after.outline, new)
                    && is_heading(&before.outline.parts[old]) == is_heading(&after.outline.parts[new])
                    && (is_only_in(&before, old, &after) || is_only_in(&after, new, &before))
            };
            if let Some(new) = places[old].filter(is_rewording) {
                reworded.insert(new);
                let [before, after] = [item(&before, old, Vec::new()), item(&after, new, Vec::new())];
                changes.push(ItemChange { before, after });
            } else if is_only_in(&before, old, &after) {
                changes.push(ItemChange { before: item(&before, old, went_with), after: None });
            }
        }
        for new in (0..after.outline.parts.len()).filter(|new| !reworded.contains(new)) {
            if self.is_reviewed(&after, new) && is_only_in(&after, new, &before) {
                let came_with = after.facts_with(new, &came_or_went);
                changes.push(ItemChange { before: None, after: item(&after, new, came_with) });
            }
        }
        changes
    }
}
