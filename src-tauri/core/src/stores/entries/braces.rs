//! Double braces in a fact.
//!
//! The plugin puts facts into dsh's prompt as they are, and dsh reads `{{…}}` there as one of its own variables. An
//! unknown or malformed one fails every turn. Even a lone `{{` does, once any later fact holds `}}`.

use crate::model::{Kind, Refusal, Result, Role, shortened};

const OPENING: &str = "{{";

/// The first double braces in an entry of a track that dsh loads, as far as they close.
pub fn find(role: Role, entry: &str) -> Option<String> {
    if role.kind() != Kind::Fact {
        return None;
    }
    let rest = entry[entry.find(OPENING)?..].lines().next()?;
    let end = rest.find("}}").map_or(rest.len(), |at| at + 2);
    Some(shortened(&rest[..end], 40))
}

/// Refuses an entry that has more double braces than the one that it replaces.
pub fn refuse(role: Role, new: &str, old: &str) -> Result<()> {
    match find(role, new) {
        Some(braces) if new.matches(OPENING).count() > old.matches(OPENING).count() => {
            Err(Refusal::invalid("double-braces", &braces))
        }
        _ => Ok(()),
    }
}

/// `text` with a space between braces that stood together, which dsh leaves alone.
pub fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        if matches!(c, '{' | '}') && spaced.ends_with(c) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}
