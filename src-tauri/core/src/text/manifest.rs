//! `SKILL.md`, and what makes an agent skip one.

use crate::model::Phrase;
use crate::text::frontmatter::{Field, Frontmatter};
use crate::text::{frontmatter, line_ending, without_bom, yaml};

pub const FILE: &str = "SKILL.md";
/// The frontmatter key that dsh and Claude Code obey.
pub const DISABLED: &str = "disable-model-invocation";

/// dsh skips a skill that still has one of these.
const RETIRED_KEYS: [&str; 3] = ["disableModelInvocation", "modelInvocable", "userInvocable"];

/// Lower-case letters and digits, in groups joined by single hyphens.
pub fn is_valid_name(name: &str) -> bool {
    name.split('-')
        .all(|group| !group.is_empty() && group.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()))
}

/// A key of the frontmatter itself, as against one nested under another.
pub fn field(front: &Frontmatter, key: &str) -> Option<String> {
    if front.field(key)?.indent == 0 { front.get(key) } else { None }
}

fn flawed(what: &str) -> Phrase {
    Phrase::new(format!("skill-flaw-{what}"))
}

/// A value of one word. Unless it is quoted, YAML ends it at a comment.
pub fn word(front: &Frontmatter, key: &str) -> Option<String> {
    let raw = front.field(key).filter(|field| field.indent == 0)?.raw;
    match raw.split_once(" #") {
        Some((before, _)) => Some(before.trim().trim_matches(['"', '\'']).into()),
        None => front.get(key),
    }
}

/// A value that is no YAML without quotes round it.
pub fn breaks_yaml(field: &Field) -> bool {
    let before_comment = field.raw.split(" #").next().unwrap_or(field.raw);
    let has_colon = field.needs_quotes() && before_comment.contains(": ") && !field.raw.starts_with("- ");
    field.indent == 0 && (has_colon || field.raw.starts_with(['`', '@']))
}

/// Why a strict agent could not read a name and a description from this text.
pub fn frontmatter_flaw(text: &str) -> Option<Phrase> {
    let Some(front) = frontmatter::parse(text) else { return Some(flawed("frontmatter")) };
    if !text.starts_with("---") {
        return Some(flawed("start"));
    }
    if let Err(cause) = yaml::parse(&text[..front.fence]) {
        return Some(match front.fields.iter().find(|field| breaks_yaml(field)) {
            Some(field) => flawed("quotes").with("key", field.key),
            None => flawed("yaml").with("cause", cause),
        });
    }
    let missing = ["name", "description"].into_iter().find(|key| field(&front, key).is_none());
    missing.map(|key| flawed("missing").with("key", key))
}

/// Why a strict agent would skip this text, whatever its folder is called.
pub fn load_flaw(text: &str) -> Option<Phrase> {
    if let Some(flaw) = frontmatter_flaw(text) {
        return Some(flaw);
    }
    let front = frontmatter::parse(text)?;
    let name = word(&front, "name")?;
    if !is_valid_name(&name) {
        return Some(flawed("name").with("name", name));
    }
    if let Some(key) = RETIRED_KEYS.into_iter().find(|key| word(&front, key).is_some()) {
        return Some(flawed("retired").with("key", key));
    }
    let is_unclear = |key: &&str| word(&front, key).is_some_and(|value| yes_or_no(&value).is_none());
    [DISABLED, "user-invocable"].into_iter().find(is_unclear).map(|key| flawed("switch").with("key", key))
}

/// Why this text cannot be a new skill in a folder called `folder`. Memory Evolve asks more of one than dsh does.
pub fn flaw(text: &str, folder: &str) -> Option<Phrase> {
    if let Some(flaw) = load_flaw(text) {
        return Some(flaw);
    }
    let front = frontmatter::parse(text)?;
    let is_unquoted =
        |field: &&Field| field.indent == 0 && field.needs_quotes() && !field.raw.starts_with("- ");
    if let Some(field) = front.fields.iter().find(is_unquoted) {
        return Some(flawed("quotes").with("key", field.key));
    }
    let name = field(&front, "name")?;
    (name != folder).then(|| flawed("folder").with("name", name).with("folder", folder))
}

/// Whether YAML takes the end of the description for a comment, so that the model is given only its start.
pub fn has_cut_description(text: &str) -> bool {
    let is_cut = |field: &Field| field.needs_quotes() && field.raw.contains(" #");
    frontmatter::parse(text).is_some_and(|front| front.field("description").is_some_and(is_cut))
}

fn yes_or_no(value: &str) -> Option<bool> {
    match &*value.to_ascii_lowercase() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub fn is_flagged(text: &str) -> bool {
    let value = frontmatter::parse(text).and_then(|front| word(&front, DISABLED));
    value.is_some_and(|value| yes_or_no(&value) == Some(true))
}

/// Sets or clears the flag that turns a skill off. A frontmatter that held nothing else goes with it.
pub fn with_flag(text: &str, flagged: bool) -> String {
    if is_flagged(text) == flagged {
        return text.into();
    }
    let changed = frontmatter::set(text, DISABLED, flagged.then_some("true"));
    let ending = line_ending(text);
    let empty = format!("---{ending}---{ending}{ending}");
    if without_bom(&changed).starts_with(&empty) { changed.replacen(&empty, "", 1) } else { changed }
}
