//! `SKILL.md`, and what makes an agent skip one.

use super::frontmatter::{self, Frontmatter};
use super::yaml;
use crate::model::Phrase;
use crate::text::{line_ending, without_bom};

pub const FILE: &str = "SKILL.md";
/// The frontmatter key that dsh and Claude Code obey.
pub const DISABLED: &str = "disable-model-invocation";

/// Lower-case letters and digits, in groups joined by single hyphens.
pub fn is_valid_name(name: &str) -> bool {
    name.split('-')
        .all(|group| !group.is_empty() && group.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()))
}

/// A key of the frontmatter itself, as against one nested under another.
pub fn field(front: &Frontmatter, key: &str) -> Option<String> {
    front.field(key).filter(|field| field.indent == 0).and_then(|_| front.get(key))
}

fn flawed(what: &str) -> Phrase {
    Phrase::new(format!("skill-flaw-{what}"))
}

/// Why a strict agent could not read a name and a description from this text.
pub fn frontmatter_flaw(text: &str) -> Option<Phrase> {
    let Some(front) = frontmatter::parse(text) else { return Some(flawed("frontmatter")) };
    if !text.starts_with("---") {
        return Some(flawed("start"));
    }
    let unquoted = |field: &&frontmatter::Field| {
        field.indent == 0
            && (field.needs_quotes() && !field.raw.starts_with("- ") || field.raw.starts_with(['`', '@']))
    };
    if let Some(field) = front.fields.iter().find(unquoted) {
        return Some(flawed("quotes").with("key", field.key));
    }
    if let Err(cause) = yaml::parse(&text[..front.fence]) {
        return Some(flawed("yaml").with("cause", cause));
    }
    let missing = ["name", "description"].into_iter().find(|key| field(&front, key).is_none());
    missing.map(|key| flawed("missing").with("key", key))
}

/// Why a strict agent would skip this text, kept in a folder called `folder`.
pub fn flaw(text: &str, folder: &str) -> Option<Phrase> {
    frontmatter_flaw(text).or_else(|| match field(&frontmatter::parse(text)?, "name")? {
        name if !is_valid_name(&name) => Some(flawed("name").with("name", name)),
        name if name != folder => Some(flawed("folder").with("name", name).with("folder", folder)),
        _ => None,
    })
}

pub fn is_flagged(text: &str) -> bool {
    let value = frontmatter::parse(text).and_then(|front| field(&front, DISABLED)).unwrap_or_default();
    value.split(" #").next().is_some_and(|value| value.trim().eq_ignore_ascii_case("true"))
}

/// Sets or clears the flag that turns a skill off. A frontmatter that held nothing else goes with it.
pub fn with_flag(text: &str, flagged: bool) -> String {
    if is_flagged(text) == flagged {
        return text.into();
    }
    let (changed, ending) = (frontmatter::set(text, DISABLED, flagged.then_some("true")), line_ending(text));
    let empty = format!("---{ending}---{ending}{ending}");
    if without_bom(&changed).starts_with(&empty) { changed.replacen(&empty, "", 1) } else { changed }
}
