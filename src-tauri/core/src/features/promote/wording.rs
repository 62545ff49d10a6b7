//! The words of a rule.

use super::Promotion;
use crate::model::{DSH_ONLY, Item, Kind, Refusal, Result};
use crate::stores::instructions::rules::NewRule;
use crate::text::agreement::{self, REASON_LABELS};
use crate::text::imports::imports;
use crate::text::statements::{Statement, of_item, statements};
use crate::text::{introduces, js};
use crate::words::Words;

/// How the paragraph starts in which a note says when its point applies.
const USE_LABELS: [&str; 4] = ["**How to apply", "How to apply:", "**如何应用", "**怎么用"];

/// The words and the heading that the person has typed, or else the usual ones.
pub fn new_rule(promotion: &Promotion, first: &Item, words: &Words) -> Result<NewRule> {
    let text = promotion.text.as_deref().map_or_else(|| proposed(first), one_line);
    if !text.contains(char::is_alphanumeric) {
        return Err(Refusal::Empty);
    }
    let typed = promotion.heading.as_deref().unwrap_or("").trim_start().trim_start_matches('#');
    let typed = js::collapse(js::trim(typed));
    let is_heading_chosen = !typed.is_empty();
    let heading = if is_heading_chosen { typed } else { words.get("rules-heading") };
    Ok(NewRule { text, heading, is_heading_chosen })
}

/// A rule is one bullet, so it has no line break and no bullet of its own.
fn one_line(text: &str) -> String {
    let line = js::collapse(js::trim(text));
    ["- ", "* ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(&line).into()
}

/// A document is not always a file of its own, but has headings and paragraphs like one.
fn points(item: &Item) -> Vec<Statement<'_>> {
    if item.kind == Kind::Document { statements(&item.text) } else { of_item(item) }
}

/// What an item comes to in one line. A note says its point first, and then why.
pub fn proposed(item: &Item) -> String {
    let statements = points(item);
    let first = statements.first().map(|statement| statement.text);
    let text = match item.kind {
        Kind::Entity => {
            let all: Vec<&str> = statements.iter().map(|statement| statement.text).collect();
            format!("{}: {}", item.title, all.join("; "))
        }
        // A first line that ends in a colon only introduces a list.
        Kind::Note | Kind::Document => {
            let point = first.filter(|first| !introduces(first));
            point.or(item.description()).unwrap_or(&item.text).split("\n**").next().unwrap_or("").into()
        }
        _ => item.text.replace(DSH_ONLY, ""),
    };
    without_imports(&one_line(&text))
}

/// Whether an item says more than the line that is proposed for it.
pub fn says_more(item: &Item) -> bool {
    (item.kind.is_file() || item.kind == Kind::Document)
        && (points(item).len() > 1 || item.text.trim().contains("\n**"))
}

pub fn make_one_point(one: &Item, other: &Item) -> bool {
    agreement::agree(&proposed(one), &proposed(other))
}

/// Whether `other` makes the point of `first` and no further one. Each project gives its own reasons for a preference.
pub fn is_copy(first: &Item, other: &Item) -> bool {
    let is_aside = |text: &str| REASON_LABELS.iter().chain(&USE_LABELS).any(|label| text.starts_with(label));
    make_one_point(first, other)
        && statements(&other.text).iter().skip(1).all(|it| is_aside(it.text) || first.text.contains(it.text))
}

/// In an instruction file, `@path` hands that file to the model. In a memory it was only a mention.
fn without_imports(line: &str) -> String {
    let mut mentions: Vec<String> = imports(line).iter().map(|path| format!("@{path}")).collect();
    mentions.retain(|mention| mention.contains(['/', '.']));
    let quoted = |word: &str| {
        let longest = mentions.iter().filter(|mention| word.contains(*mention)).max_by_key(|it| it.len());
        match longest {
            Some(mention) if !word.contains('`') => word.replacen(mention, &format!("`{mention}`"), 1),
            _ => word.into(),
        }
    };
    line.split(' ').map(quoted).collect::<Vec<_>>().join(" ")
}
