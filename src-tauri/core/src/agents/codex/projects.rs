//! The project that a part of Codex's memory is about. It is only a path somewhere in a model's words.

use std::path::Path;

/// A model may go on to name other folders, or to explain.
const ENDS: [&str; 10] = [";", ",", "`", " and ", " plus ", " + ", " / ", " or ", " with ", " ("];

/// A path as the project's folder, if it is one. `~` and `$HOME` lead to `user_home`.
pub fn folder_spelled(path: &str, user_home: Option<&Path>) -> Option<String> {
    let path = path.trim().trim_start_matches(r"\\?\").trim_end_matches(['/', '\\']);
    if path.contains(['*', '{', '<']) {
        return None;
    }
    if let Some(inside) = path.strip_prefix("~/").or(path.strip_prefix("$HOME/")) {
        return user_home?.join(inside).to_str().map(String::from);
    }
    let has_drive = matches!(path.get(1..3), Some(":\\" | ":/"));
    (path.starts_with('/') || has_drive).then(|| path.into())
}

/// The folder that some words begin with.
pub fn folder_in(words: &str, user_home: Option<&Path>) -> Option<String> {
    let words = words.trim().trim_start_matches('`');
    let end = ENDS.iter().filter_map(|end| words.find(end)).min();
    folder_spelled(&words[..end.unwrap_or(words.len())], user_home)
}

/// The project that one line of `MEMORY.md` or of the summary names.
pub fn folder_named(line: &str, user_home: Option<&Path>) -> Option<String> {
    let words = match line.strip_prefix("applies_to:") {
        Some(rest) => rest.split_once("cwd=")?.1,
        None => line.strip_prefix("###")?.trim_start_matches('#'),
    };
    folder_in(words, user_home)
}
