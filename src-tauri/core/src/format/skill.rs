//! `SKILL.md`, and what makes an agent skip one.

use super::frontmatter;
use crate::model::Phrase;

pub const FILE: &str = "SKILL.md";
/// The frontmatter key that dsh and Claude Code obey.
pub const DISABLED: &str = "disable-model-invocation";

/// Lower-case letters and digits, in groups joined by single hyphens.
pub fn is_valid_name(name: &str) -> bool {
    name.split('-')
        .all(|group| !group.is_empty() && group.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()))
}

/// Why a strict agent would skip this text, kept in a folder called `folder`.
pub fn flaw(text: &str, folder: &str) -> Option<Phrase> {
    let flaw = |what: &str| Some(Phrase::new(format!("skill-flaw-{what}")));
    let Some(front) = frontmatter::parse(text) else { return flaw("frontmatter") };
    if !text.starts_with("---") {
        return flaw("start");
    }
    let unquoted = |field: &&frontmatter::Field| {
        field.indent == 0 && (field.needs_quotes() || field.raw.starts_with(['`', '@']))
    };
    if let Some(field) = front.fields.iter().find(unquoted) {
        return flaw("quotes").map(|phrase| phrase.with("key", field.key));
    }
    match (front.get("name"), front.get("description")) {
        (None, _) => flaw("missing").map(|phrase| phrase.with("key", "name")),
        (_, None) => flaw("missing").map(|phrase| phrase.with("key", "description")),
        (Some(name), _) if !is_valid_name(&name) => flaw("name").map(|phrase| phrase.with("name", name)),
        (Some(name), _) if name != folder => {
            flaw("folder").map(|phrase| phrase.with("name", name).with("folder", folder))
        }
        _ => None,
    }
}
