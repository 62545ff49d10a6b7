//! One rule of an instruction file: putting it in, rewording it, and taking it out. No other byte changes.

use super::generated;
use crate::text::blocks::{Block, BlockKind, blocks};
use crate::text::statements::{Statement, statements};
use crate::text::{fold, js, line_ending, splice, with_endings_of, without_bom};

/// One line that is to become a bullet.
pub struct NewRule {
    pub text: String,
    pub heading: String,
    /// The person named the heading. Otherwise a "Rules" below "Migrations" is about something else.
    pub is_heading_chosen: bool,
}

/// The titles of the headings that a rule can go under, in order.
pub fn headings(text: &str) -> Vec<String> {
    let generated = generated::parts(text);
    let own = blocks(text).into_iter().filter(|block| !generated.touch(block));
    own.filter_map(|block| block.title()).map(String::from).collect()
}

/// The fence that closes a block of code which the file leaves open. It would swallow whatever is added.
fn missing_fence<'a>(block: &Block<'a>) -> Option<&'a str> {
    let mark = block.text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let fence = &block.text[..block.text.len() - block.text.trim_start_matches(mark).len()];
    let is_closed = block.text.lines().skip(1).last().is_some_and(|line| line.trim().starts_with(fence));
    (block.kind == BlockKind::Code && !is_closed).then_some(fence)
}

impl NewRule {
    pub fn is_in(&self, text: &str) -> bool {
        statements(text).iter().any(|statement| js::collapse(statement.text) == self.text)
    }

    /// `text` with the rule as the last bullet under its heading, which is added at the end if the file lacks it.
    pub fn added_to(&self, text: &str) -> String {
        let Self { text: rule, heading, .. } = self;
        let all = blocks(text);
        let (last, addition) = match (self.end_of_section(text, &all), all.last()) {
            (Some(last), _) => match last.text.get(..2) {
                Some(bullet @ ("- " | "* " | "+ ")) if last.kind == BlockKind::Bullet => {
                    (last, format!("{bullet}{rule}\n"))
                }
                _ => (last, format!("\n- {rule}\n")),
            },
            (None, Some(last)) => {
                // Where `#` marks each section, a `##` would make the rule part of the last one.
                let has_top_sections =
                    all.iter().filter(|block| block.kind == BlockKind::Heading(1)).count() > 1;
                let marks = if has_top_sections { "#" } else { "##" };
                (last, format!("\n{marks} {heading}\n\n- {rule}\n"))
            }
            (None, None) => {
                let mark = &text[..text.len() - without_bom(text).len()];
                return with_endings_of(text, &format!("{mark}## {heading}\n\n- {rule}\n"));
            }
        };
        inserted_after(text, last, &addition)
    }

    /// The last block under the rule's heading, short of any part that a program rewrites.
    fn end_of_section<'b, 'a>(&self, text: &str, all: &'b [Block<'a>]) -> Option<&'b Block<'a>> {
        let generated = generated::parts(text);
        let is_it = |block: &Block| {
            block.title().is_some_and(|title| fold(title) == fold(&self.heading))
                && !generated.touch(block)
                && (self.is_heading_chosen || !is_subsection(all, block))
        };
        let at = all.iter().position(is_it)?;
        let section =
            all[at + 1..].iter().take_while(|block| block.title().is_none() && !generated.touch(block));
        // A closing comment or line across the page leads in to the next section.
        let last = section.filter(|block| !matches!(block.kind, BlockKind::Rule | BlockKind::Comment)).last();
        Some(last.unwrap_or(&all[at]))
    }
}

/// Whether a heading is below one that is not the file's title.
fn is_subsection(all: &[Block], heading: &Block) -> bool {
    heading.section.is_some_and(|above| all[above].kind != BlockKind::Heading(1))
}

fn inserted_after(text: &str, block: &Block, addition: &str) -> String {
    let end = block.span.end;
    let mut added = String::from(if text[..end].ends_with('\n') { "" } else { "\n" });
    if let Some(fence) = missing_fence(block) {
        added.extend([fence, "\n"]);
    }
    added.push_str(addition);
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
