//! The end of an index that no reader gets as far as, and moving it whole into one note.

use super::outline::Outline;
use super::passage::{continues, heading_of, is_chinese, keywords, new_note};
use crate::engine::StoreTransaction;
use crate::model::{Id, Refusal, Result};
use crate::stores::notes::{INDEX, names};
use crate::text::{index, line_ending, links};

const NAME: &str = "index-continued";

/// Where an index can be parted so that all that is loaded stays, and no block is torn from one that it leans on.
pub fn start(outline: &Outline, first_unloaded_line: u32) -> Option<usize> {
    let blocks = &outline.blocks;
    let is_heading = |place: usize| blocks[place].title().is_some();
    let stands_alone = |&place: &usize| {
        let above = &blocks[place - 1];
        is_heading(place) || is_heading(place - 1) || !continues(above, above, &blocks[place])
    };
    let unloaded = blocks.partition_point(|block| *block.lines.start() < first_unloaded_line);
    let first = (unloaded.max(1)..blocks.len()).find(stands_alone)?;
    // A heading goes with what is under it.
    let start = blocks[(0..first).rfind(|&place| !is_heading(place))?].span.end;
    // Moving half of a comment would hide or reveal the rest.
    links::comments(outline.text).iter().all(|comment| !comment.contains(&start)).then_some(start)
}

fn title(index: &str) -> &'static str {
    if is_chinese(index) { "本索引的其余部分" } else { "The rest of this index" }
}

/// The line that takes the place of all from `start` on, with its hook.
fn pointer(outline: &Outline, start: usize, name: &str) -> (String, String) {
    let moved = outline.blocks.iter().filter(|block| block.span.start >= start);
    let headings = Vec::from_iter(moved.filter_map(|block| block.title())).join("\n");
    let hook = keywords(if headings.is_empty() { &outline.text[start..] } else { &headings });
    let line = index::line(title(outline.text), &links::target(INDEX, &format!("{name}.md")), &hook);
    (line + line_ending(outline.text), hook)
}

/// The same at its longest, for a note whose name is not settled yet.
pub fn longest_pointer(outline: &Outline, start: usize) -> String {
    pointer(outline, start, &format!("{NAME}-999")).0
}

/// Moves the last `bytes` of the index, if they still hash to `end`.
pub fn extract(transaction: &mut StoreTransaction, bytes: usize, end: Id) -> Result<()> {
    let path = transaction.store.index.as_deref().ok_or(Refusal::CannotHold)?;
    let text = transaction.text(path)?;
    let is_unchanged = |start: &usize| text.get(*start..).is_some_and(|rest| Id::of(rest) == end);
    let start = text.len().checked_sub(bytes).filter(is_unchanged).ok_or(Refusal::Changed)?;
    let outline = Outline::of(&text);
    let name = names::free(transaction, NAME)?;
    let (line, hook) = pointer(&outline, start, &name);
    transaction.write(path, format!("{}{line}", &text[..start]))?;

    // Text from the middle of a section needs that section's heading.
    let first = outline.blocks.iter().find(|block| block.span.start >= start);
    let heading =
        heading_of(&outline, first.filter(|block| block.title().is_none()).and_then(|block| block.section));
    let moved = text[start..].replace("\r\n", "\n");
    let title = title(&text);
    let body = format!(
        "# {}\n\n{}",
        if heading.is_empty() { title } else { heading },
        moved.trim_start_matches('\n')
    );
    transaction.add(&new_note(title, name, hook, "reference", body))?;
    Ok(())
}
