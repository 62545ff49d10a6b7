//! Making some passages of an index read as they do in another version of it, while the rest stay as they are.

use std::collections::{HashMap, HashSet};

use super::nesting::{indent, nested_again};
use super::repeats::match_repeats;
use super::{Passage, Share, after_marker, is_row, passages, written};
use crate::model::Id;
use crate::text::{line_ending, with_endings_of, without_bom};

/// One thing to put back, by the id that it has on each side. It has none where it is missing.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub wanted: Option<Id>,
    pub current: Option<Id>,
}

/// Tells apart the several pointers that a note may have.
type Key = (Id, u32);

fn key(share: &Share) -> Key {
    (share.id, share.nth)
}

/// A passage of the text that is being made.
struct Draft<'a> {
    /// The blank lines before it.
    space: &'a str,
    lead: &'a str,
    shares: Vec<Share<'a>>,
    tail: &'a str,
    /// Which passage of the wanted text it is.
    origin: Option<usize>,
    is_inserted: bool,
    is_reworded: bool,
}

impl Draft<'_> {
    /// Whether a share of `passage` would read the same here as it does there.
    fn fits(&self, passage: &Passage) -> bool {
        let label = |lead| after_marker(lead).unwrap_or(lead).trim();
        label(self.lead) == label(passage.lead) && self.tail.trim() == passage.tail.trim()
    }

    fn is_list_item(&self) -> bool {
        let start = if self.lead.is_empty() { self.shares[0].text } else { self.lead };
        after_marker(start).is_some() || is_row(start)
    }
}

/// The blank lines before each passage and, last, those at the end.
fn spaces<'a>(text: &'a str, passages: &[Passage]) -> Vec<&'a str> {
    let mut spaces = Vec::new();
    let mut done = text.len() - without_bom(text).len();
    for passage in passages {
        spaces.push(&text[done..passage.span.start]);
        done = passage.span.end;
    }
    spaces.push(&text[done..]);
    spaces
}

struct Restoring<'a> {
    wanted: &'a [Passage<'a>],
    wanted_spaces: Vec<&'a str>,
    drafts: Vec<Draft<'a>>,
    /// The draft that each share is in, or was in before it was taken out.
    places: HashMap<Key, usize>,
    /// The shares of the wanted text that have yet to be put in.
    missing: HashSet<Key>,
}

impl<'a> Restoring<'a> {
    /// Gives shares their wanted words where they stand, and takes out those for which that cannot be done.
    fn reword(&mut self, steps: &[Step]) {
        let mut wanted_shares = HashMap::new();
        for passage in self.wanted {
            wanted_shares.extend(passage.shares.iter().map(|share| (key(share), (passage, share))));
        }
        let mut becomes = HashMap::new();
        for step in steps {
            // What is back already must not be put in a second time.
            becomes.extend(step.wanted.map(|id| (id, step.wanted)));
        }
        for step in steps {
            if let Some(id) = step.current {
                becomes.entry(id).or_insert(step.wanted);
            }
        }
        for (place, draft) in self.drafts.iter_mut().enumerate() {
            let is_alone = draft.shares.len() == 1;
            for share in std::mem::take(&mut draft.shares) {
                self.places.insert(key(&share), place);
                let Some(successor) = becomes.get(&share.id) else {
                    draft.shares.push(share);
                    continue;
                };
                let Some(&(passage, wanted)) = successor.and_then(|id| wanted_shares.get(&(id, share.nth)))
                else {
                    continue;
                };
                let whole_line = is_alone && passage.shares.len() == 1;
                if (whole_line || draft.fits(passage)) && self.missing.remove(&key(wanted)) {
                    if whole_line {
                        draft.lead = passage.lead;
                        draft.tail = passage.tail;
                    }
                    draft.shares.push(Share { separator: share.separator, ..wanted.clone() });
                    draft.is_reworded = true;
                    self.places.insert(key(wanted), place);
                }
            }
        }
    }

    /// Puts a passage's missing shares back beside those that they shared it with, if any of these is left.
    fn rejoin(&mut self, passage: &Passage<'a>) {
        let holder = passage.shares.iter().find_map(|share| {
            let place = *self.places.get(&key(share))?;
            let draft = &self.drafts[place];
            let at = draft.shares.iter().position(|held| key(held) == key(share))?;
            draft.fits(passage).then_some((place, at))
        });
        let Some((place, mut at)) = holder else { return };
        let draft = &mut self.drafts[place];
        for share in &passage.shares {
            if self.missing.remove(&key(share)) {
                draft.shares.insert(at, share.clone());
                draft.is_reworded = true;
                at += 1;
            } else if let Some(ahead) = draft.shares[at..].iter().position(|held| key(held) == key(share)) {
                let found = at + ahead;
                if draft.shares[found].separator.is_empty() {
                    draft.shares[found].separator = share.separator;
                }
                at = found + 1;
            }
        }
    }

    /// Where that now is which was nested right under a passage of the wanted text.
    fn place_of_first_child(&self, origin: usize) -> Option<usize> {
        let depth = |passage: &Passage| indent(&written(passage.lead, passage.shares.first(), ""));
        let child = self.wanted.get(origin + 1).filter(|next| depth(next) > depth(&self.wanted[origin]))?;
        self.places.get(&key(child.shares.first()?)).copied()
    }

    /// All the drafts, with each passage that is still missing after the one that it followed.
    fn with_missing(mut self) -> Vec<Draft<'a>> {
        let mut inserted: Vec<Vec<Draft>> = (0..=self.drafts.len()).map(|_| Vec::new()).collect();
        let is_title = |shares: &[Share]| shares.first().is_some_and(|share| share.text.starts_with("# "));
        let mut gap = 0;
        for (origin, passage) in self.wanted.iter().enumerate() {
            if passage.shares.iter().any(|share| self.missing.contains(&key(share))) {
                self.rejoin(passage);
            }
            let mut shares = passage.shares.clone();
            shares.retain(|share| self.missing.contains(&key(share)));
            match passage.shares.iter().find_map(|share| self.places.get(&key(share))) {
                Some(&place) => {
                    self.drafts[place].origin = Some(origin);
                    gap = place + 1;
                }
                // A title that has been rewritten stays at the top.
                None if origin == 0 && shares.is_empty() && is_title(&passage.shares) => {
                    gap = match self.drafts.first() {
                        Some(draft) if is_title(&draft.shares) => 1,
                        _ => 0,
                    };
                }
                None => {}
            }
            if !shares.is_empty() {
                gap = gap.max(self.place_of_first_child(origin).unwrap_or(0));
                inserted[gap].push(Draft {
                    space: self.wanted_spaces[origin],
                    lead: passage.lead,
                    shares,
                    tail: passage.tail,
                    origin: Some(origin),
                    is_inserted: true,
                    is_reworded: true,
                });
            }
        }
        let mut drafts = self.drafts.into_iter();
        inserted.into_iter().flat_map(|new| new.into_iter().chain(drafts.next())).collect()
    }
}

/// Writes drafts out, with blank lines between them that suit their new neighbours.
struct Layout<'a> {
    wanted_spaces: &'a [&'a str],
    /// A text that has the line endings to use.
    model: &'a str,
}

impl Layout<'_> {
    /// `space` is what `below` had above it. That set it off from a heading or the like if `began_list`.
    fn between<'s>(&'s self, above: &Draft, below: &Draft, space: &'s str, began_list: bool) -> &'s str {
        let Some(origin) = above.origin else { return space };
        let in_one_list = above.is_list_item() && below.is_list_item();
        if below.origin == Some(origin + 1) {
            self.wanted_spaces[origin + 1]
        } else if above.is_inserted && !below.is_inserted && in_one_list && began_list {
            ""
        } else if above.is_inserted && !in_one_list && space.is_empty() {
            // Without a blank line, two paragraphs would become one.
            self.wanted_spaces[origin + 1]
        } else {
            space
        }
    }

    /// `end` is the blank lines that the current text ends with.
    fn write(&self, drafts: &[Draft], end: &str) -> String {
        let mut text = String::new();
        let mut above: Option<&Draft> = None;
        // The blank lines before the passages that have been taken out since `above`.
        let mut removed: Option<&str> = None;
        let mut follows_list = false;
        for draft in drafts {
            if draft.shares.is_empty() {
                removed.get_or_insert(draft.space);
                continue;
            }
            if above.is_some() && !text.ends_with('\n') {
                text.push_str(line_ending(self.model));
            }
            match (above, removed.take()) {
                (None, _) if draft.is_inserted => {}
                (None, removed) => text.push_str(removed.unwrap_or(draft.space)),
                (Some(above), None) if !above.is_inserted && !draft.is_inserted => text.push_str(draft.space),
                (Some(above), removed) => {
                    let space =
                        removed.filter(|space| space.len() > draft.space.len()).unwrap_or(draft.space);
                    text.push_str(&with_endings_of(
                        self.model,
                        self.between(above, draft, space, !follows_list),
                    ));
                }
            }
            let passage = written(draft.lead, &draft.shares, draft.tail);
            text.push_str(&if draft.is_reworded { with_endings_of(self.model, &passage) } else { passage });
            if !draft.is_inserted {
                follows_list = draft.is_list_item();
            }
            above = Some(draft);
        }
        let ends_as_wanted = self.wanted_spaces.last() == Some(&end);
        if above.is_none_or(|last| text.ends_with('\n') && (!last.is_inserted || ends_as_wanted)) {
            text.push_str(end);
        }
        text
    }
}

/// `current`, with what the steps name as and where it is in `wanted`. Both are versions of the file `here`.
pub fn restore(store: Id, here: &str, wanted: &str, current: &str, steps: &[Step]) -> String {
    let mut wanted_passages = passages(store, here, wanted);
    let mut current_passages = passages(store, here, current);
    match_repeats(&mut wanted_passages, &mut current_passages);
    let wanted_spaces = spaces(wanted, &wanted_passages);
    let current_spaces = spaces(current, &current_passages);
    let returning: HashSet<Id> = steps.iter().filter_map(|step| step.wanted).collect();
    let wanted_shares = wanted_passages.iter().flat_map(|passage| &passage.shares);
    let drafts = current_passages.into_iter().zip(&current_spaces).map(|(passage, space)| Draft {
        space,
        lead: passage.lead,
        shares: passage.shares,
        tail: passage.tail,
        origin: None,
        is_inserted: false,
        is_reworded: false,
    });
    let mut restoring = Restoring {
        wanted: &wanted_passages,
        wanted_spaces: wanted_spaces.clone(),
        drafts: drafts.collect(),
        places: HashMap::new(),
        missing: wanted_shares.filter(|share| returning.contains(&share.id)).map(key).collect(),
    };
    restoring.reword(steps);
    let returned: HashSet<Id> = restoring.missing.iter().map(|(id, _)| *id).collect();
    let drafts = restoring.with_missing();

    let model = if current.contains('\n') { current } else { wanted };
    let layout = Layout { wanted_spaces: &wanted_spaces, model };
    let bom = &current[..current.len() - without_bom(current).len()];
    let mut text = bom.to_owned() + &layout.write(&drafts, current_spaces[current_spaces.len() - 1]);
    if !returned.is_empty() && wanted.lines().any(|line| line.starts_with([' ', '\t'])) {
        text = nested_again(store, here, wanted, &text, &returned);
    }

    // With nothing else changed, the wanted bytes come back exactly, odd spacing and all.
    if text != current && is_all_back(wanted, current, &text) { wanted.into() } else { text }
}

/// Whether `restored` has just the lines of `wanted`, and none is elsewhere because somebody moved it. One that
/// stood between two paragraphs has no place to go back to, since they became one when it left.
fn is_all_back(wanted: &str, current: &str, restored: &str) -> bool {
    if filled_lines(restored).eq(filled_lines(wanted)) {
        return true;
    }
    let mut rest = filled_lines(wanted);
    let keeps_order =
        filled_lines(current).all(|line| rest.any(|other| other.trim_start() == line.trim_start()));
    let [mut has, mut had] = [restored, wanted].map(|text| Vec::from_iter(filled_lines(text)));
    has.sort_unstable();
    had.sort_unstable();
    keeps_order && has == had
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    without_bom(text).lines().filter(|line| !line.trim().is_empty())
}
