//! One rule of an instruction file: putting it in, rewording it, and taking it out. No other byte changes.

use crate::text::blocks::{Block, BlockKind, blocks};
use crate::text::statements::{Statement, statements};
use crate::text::{fold, js, line_ending, splice, with_endings_of, without_bom};

pub fn has(text: &str, rule: &str) -> bool {
    statements(text).iter().any(|statement| js::collapse(statement.text) == rule)
}

/// The titles of a file's headings, in order.
pub fn headings(text: &str) -> Vec<String> {
    blocks(text).iter().filter_map(Block::title).map(String::from).collect()
}

/// A line across the page, or a comment such as one that opens a part which a program rewrites.
fn opens_what_follows(block: &Block) -> bool {
    block.kind == BlockKind::Rule || block.kind == BlockKind::Comment && !block.text.contains("END")
}

/// The fence that closes a block of code which the file leaves open. It would swallow whatever is added.
fn missing_fence<'a>(block: &Block<'a>) -> Option<&'a str> {
    let mark = block.text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let fence = &block.text[..block.text.len() - block.text.trim_start_matches(mark).len()];
    let is_closed = block.text.lines().skip(1).last().is_some_and(|line| line.trim().starts_with(fence));
    (block.kind == BlockKind::Code && !is_closed).then_some(fence)
}

/// `text` with `rule` as the last bullet under `heading`, which is added at the end if the file lacks it.
pub fn with_rule(text: &str, heading: &str, rule: &str) -> String {
    let all = blocks(text);
    let is_it = |block: &Block| block.title().is_some_and(|title| fold(title) == fold(heading));
    let (last, addition) = match all.iter().position(is_it) {
        Some(at) => {
            let section = all[at + 1..].iter().take_while(|block| block.title().is_none());
            let last = section.filter(|block| !opens_what_follows(block)).last().unwrap_or(&all[at]);
            let addition = match last.text.get(..2) {
                Some(bullet @ ("- " | "* " | "+ ")) if last.kind == BlockKind::Bullet => {
                    format!("{bullet}{rule}\n")
                }
                _ => format!("\n- {rule}\n"),
            };
            (last, addition)
        }
        None => match all.last() {
            Some(last) => (last, format!("\n## {heading}\n\n- {rule}\n")),
            None => {
                let mark = &text[..text.len() - without_bom(text).len()];
                return with_endings_of(text, &format!("{mark}## {heading}\n\n- {rule}\n"));
            }
        },
    };
    let end = last.span.end;
    let mut added = String::from(if text[..end].ends_with('\n') { "" } else { "\n" });
    if let Some(fence) = missing_fence(last) {
        added.extend([fence, "\n"]);
    }
    added.push_str(&addition);
    // Text straight below a bullet would become part of it.
    if text[end..].lines().next().is_some_and(|line| !line.trim().is_empty()) {
        added.push('\n');
    }
    splice(text, vec![(end..end, with_endings_of(text, &added))])
}

pub fn reworded(text: &str, rule: &Statement, typed: &str) -> String {
    splice(text, vec![(rule.range.clone(), with_endings_of(text, typed))])
}

pub fn without(text: &str, rule: &Statement) -> String {
    let gap = line_ending(text);
    let mut span = rule.span.clone();
    // Of the blank lines on both sides of it, one is enough.
    if text[..span.start].ends_with(&gap.repeat(2)) {
        if text[span.end..].starts_with(gap) {
            span.end += gap.len();
        } else if span.end == text.len() {
            span.start -= gap.len();
        }
    }
    splice(text, vec![(span, String::new())])
}
