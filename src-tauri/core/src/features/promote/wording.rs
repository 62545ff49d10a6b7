//! The words of a rule.

use crate::model::{DSH_ONLY, Item, Kind};
use crate::text::imports::imports;
use crate::text::js;
use crate::text::statements::of_item;

/// A rule is one bullet, so it has no line break and no bullet of its own.
pub fn one_line(text: &str) -> String {
    let line = js::collapse(js::trim(text));
    ["- ", "* ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(&line).into()
}

pub fn heading(typed: &str) -> String {
    js::collapse(js::trim(typed.trim_start().trim_start_matches('#')))
}

/// What an item comes to in one line. A note says its point first, and then why.
pub fn proposed(item: &Item) -> String {
    let statements = of_item(item);
    let first = statements.first().map(|statement| statement.text);
    let text = match item.kind {
        Kind::Entity => {
            let all: Vec<&str> = statements.iter().map(|statement| statement.text).collect();
            format!("{}: {}", item.title, all.join("; "))
        }
        // A first line that ends in a colon only introduces a list.
        Kind::Note | Kind::Document => {
            let point = first.filter(|first| !first.trim_end_matches('*').ends_with([':', '：']));
            point.or(item.description()).unwrap_or(&item.text).split("\n**").next().unwrap_or("").into()
        }
        _ => item.text.replace(DSH_ONLY, ""),
    };
    without_imports(one_line(&text))
}

/// Whether an item says more than the line that is proposed for it.
pub fn says_more(item: &Item) -> bool {
    item.kind.is_file() && (of_item(item).len() > 1 || item.text.trim().contains("\n**"))
}

/// In an instruction file, `@path` hands that file to the model. In a memory it was only a mention.
fn without_imports(line: String) -> String {
    let mut paths = imports(&line);
    paths.retain(|path| path.contains(['/', '.']));
    if paths.is_empty() {
        return line;
    }
    let word = |word: &str| match paths
        .iter()
        .filter(|path| word.contains(&format!("@{path}")))
        .max_by_key(|path| path.len())
    {
        Some(path) if !word.contains('`') => word.replacen(&format!("@{path}"), &format!("`@{path}`"), 1),
        _ => word.into(),
    };
    line.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
