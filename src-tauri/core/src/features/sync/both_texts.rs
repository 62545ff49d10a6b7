//! Keeping both sides of a note or an instruction file, as when two machines that each have one first meet.

use std::collections::{BTreeMap, HashSet};

use crate::text::blocks::{Block, BlockKind, blocks};
use crate::text::{js, line_ending, splice, with_endings_of};

/// The blocks that only `theirs` has, by the number of the block of `ours` that they go before.
/// Sections that `ours` lacks come after all else.
fn lacking<'b, 't>(ours: &[Block], theirs: &'b [Block<'t>]) -> BTreeMap<usize, Vec<&'b Block<'t>>> {
    let known: HashSet<String> = ours.iter().map(|block| js::collapse(block.text)).collect();
    let next_heading = |from| (from..ours.len()).find(|&at| ours[at].title().is_some()).unwrap_or(ours.len());
    let mut lacking = BTreeMap::<_, Vec<_>>::new();
    let mut place = next_heading(0);
    for block in theirs.iter().filter(|block| block.kind != BlockKind::Frontmatter) {
        if block.title().is_some() {
            let same = ours.iter().position(|own| own.title() == block.title());
            place = same.map_or(usize::MAX, |at| next_heading(at + 1));
            if same.is_some() {
                continue;
            }
        }
        if !known.contains(&js::collapse(block.text)) {
            lacking.entry(place).or_default().push(block);
        }
    }
    lacking
}

/// `ours`, with each paragraph or bullet that only `theirs` has at the end of its section. The frontmatter is ours.
pub fn both_texts(ours: &str, theirs: &str) -> String {
    let ours = if ours.ends_with('\n') { ours.into() } else { format!("{ours}{}", line_ending(ours)) };
    let (own, other) = (blocks(&ours), blocks(theirs));
    let mut edits = Vec::new();
    for (place, new) in lacking(&own, &other) {
        let last = own[..place.min(own.len())].last();
        let mut previous = last.map(|block| block.kind);
        let mut added = String::new();
        for block in new {
            let is_in_list = previous == Some(BlockKind::Bullet) && block.kind == BlockKind::Bullet;
            let gap = if is_in_list || previous.is_none() { "" } else { "\n" };
            added.extend([gap, block.text, "\n"]);
            previous = Some(block.kind);
        }
        let at = match last {
            Some(last) => last.span.end,
            None => {
                added.push('\n');
                own.first().map_or(ours.len(), |first| first.span.start)
            }
        };
        edits.push((at..at, with_endings_of(&ours, &added)));
    }
    splice(&ours, edits)
}
