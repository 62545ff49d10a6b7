//! What Claude Code is told at the start of a conversation: the memory that is handed to it, fitted to its limit.

use super::{Context, ContextQuery, LeftOut, Omission, Passage, Section, Size, handed};
use crate::engine::Snapshot;
use crate::model::{Kind, Phrase, Result, Role, Store, shortened};
use crate::stores::entries::queue;
use crate::text::blocks::{BlockKind, blocks};
use crate::text::js;
use crate::words::Words;

/// In UTF-16 units. Claude Code puts a longer text in a file, and shows the model only its first 2 KB.
const LIMIT: usize = 10_000;
const GAP: &str = "\n\n";

/// An index in the pieces that it can be cut between: a block with the headings above it, or a row of a table.
pub(super) fn index_passages(index: &str) -> Vec<Passage> {
    let index = index.trim();
    let mut passages = Vec::new();
    let mut done = 0;
    for block in blocks(index) {
        let pieces: Vec<&str> = match block.kind {
            BlockKind::Heading(_) => continue,
            BlockKind::Table => index[block.span.clone()].split_inclusive('\n').collect(),
            _ => vec![&index[block.span.clone()]],
        };
        let mut end = block.span.start;
        for piece in pieces {
            end += piece.len();
            let text = index[done..end].trim_end_matches(['\r', '\n']);
            passages.push(Passage {
                text: text.replace("\r\n", "\n"),
                title: piece.trim().into(),
                item: None,
            });
            done = end;
        }
    }
    if done < index.len() {
        let headings = &index[done..];
        passages.push(Passage {
            text: headings.replace("\r\n", "\n"),
            title: headings.trim().into(),
            item: None,
        });
    }
    passages
}

/// One store's share of the text.
struct Share<'a> {
    store: &'a Store,
    section: Section,
    heading: String,
    /// For each passage of the section.
    is_given: Vec<bool>,
    /// The passages that have not been tried yet, the most wanted last.
    waiting: Vec<usize>,
    used: usize,
}

impl<'a> Share<'a> {
    fn new(store: &'a Store, section: Section, has_summaries: bool, words: &Words) -> Self {
        let title = match (store.role, &store.project) {
            (Role::Notes, Some(_)) => Phrase::new("briefing-project-notes"),
            (Role::Notes, None) => Phrase::new("briefing-global-notes"),
            (Role::ProjectFacts, _) => Phrase::new("briefing-project-facts"),
            (Role::AboutYou, _) => Phrase::new("briefing-about-user"),
            _ => Phrase::new("briefing-global-facts"),
        };
        let mut heading = words.say(&title.with("source", &*store.owner).with("path", &*store.path));
        if has_summaries {
            heading = format!("{heading}\n{}", words.get("briefing-summaries"));
        }
        // An index has what matters most at its top. Of facts, the newest are likeliest to be true still.
        let mut waiting: Vec<usize> = (0..section.passages.len()).collect();
        if store.role == Role::Notes {
            waiting.reverse();
        }
        Self { store, heading, is_given: vec![false; waiting.len()], waiting, used: 0, section }
    }

    fn is_of_project(&self) -> bool {
        self.store.project.is_some() || self.store.role.is_per_project()
    }

    /// Says how many passages are left out, and where the model finds them.
    fn closing(&self, count: usize, words: &Words) -> String {
        let phrase = match queue::target_of(self.store.role) {
            Some(target) if self.store.role.kind() == Kind::Fact => {
                Phrase::new("briefing-more-facts").with("target", target)
            }
            _ => Phrase::new("briefing-more-notes").with("path", &*self.section.path),
        };
        words.say(&phrase.with("count", count).with("total", self.is_given.len()))
    }

    /// Gives the next passage, if there is room for it.
    fn take_next(&mut self, room: &mut usize) {
        let Some(next) = self.waiting.pop() else { return };
        let length = js::length(&self.section.passages[next].text) + 1;
        if length <= *room {
            *room -= length;
            self.used += length;
            self.is_given[next] = true;
        } else if self.store.role == Role::Notes {
            // Later lines would stand under the wrong heading.
            self.waiting.clear();
        }
    }

    /// The section as it is given. What it lacks is added to `left_out`.
    fn finish(self, words: &Words, left_out: &mut Vec<LeftOut>) -> Section {
        let mut lines = vec![self.heading.clone()];
        let mut missing = 0;
        for (passage, &is_given) in self.section.passages.iter().zip(&self.is_given) {
            if is_given {
                lines.push(passage.text.clone());
            } else {
                missing += 1;
                let title = Some(shortened(&passage.title, 100));
                left_out.push(LeftOut {
                    item: passage.item,
                    title,
                    ..LeftOut::of(self.store, Omission::NoRoom)
                });
            }
        }
        if missing > 0 {
            lines.push(self.closing(missing, words));
        }
        let text = lines.join("\n");
        Section { size: Size::of(&text), text, ..self.section }
    }
}

/// Fills `room`. The project's stores are served first, and stores of equal rank get equal room.
fn share_out(shares: &mut [Share], mut room: usize) {
    while let Some(next) = shares
        .iter_mut()
        .filter(|share| !share.waiting.is_empty())
        .min_by_key(|share| (!share.is_of_project(), share.used))
    {
        next.take_next(&mut room);
    }
}

/// The hook's whole text, in the language of `words`. It is empty if there is nothing to give.
pub fn briefing(snapshot: &Snapshot, query: &ContextQuery, words: &Words) -> Result<Context> {
    let mut context = handed(snapshot, query)?;
    if context.sections.is_empty() {
        return Ok(context);
    }
    let mut shares = Vec::new();
    for section in std::mem::take(&mut context.sections) {
        let is_summary = |left: &LeftOut| left.store == section.store && left.reason == Omission::Summarised;
        let has_summaries = context.left_out.iter().any(is_summary);
        shares.push(Share::new(snapshot.catalog.store(section.store)?, section, has_summaries, words));
    }
    shares.sort_by_key(|share| {
        (!share.is_of_project(), share.store.role == Role::Notes, share.store.role != Role::AboutYou)
    });

    let mut text = words.get("briefing-introduction");
    let headings: usize = shares.iter().map(|share| GAP.len() + js::length(&share.heading)).sum();
    let mut room = LIMIT.saturating_sub(js::length(&text) + headings);
    let passages = shares.iter().flat_map(|share| &share.section.passages);
    if passages.map(|passage| js::length(&passage.text) + 1).sum::<usize>() > room {
        for share in &shares {
            room = room.saturating_sub(js::length(&share.closing(share.is_given.len(), words)) + 1);
        }
    }
    share_out(&mut shares, room);

    for share in shares {
        let section = share.finish(words, &mut context.left_out);
        text.extend([GAP, &section.text]);
        context.sections.push(section);
    }
    let size = Size::of(&text);
    Ok(Context { size, total: size, text, ..context })
}
