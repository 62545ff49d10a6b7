//! Strings as JavaScript sees them, which is how the dsh plugins and Claude Code do.

/// JavaScript's `\s` as a regex class. Unlike Rust's, it takes U+FEFF and leaves U+0085.
pub const SPACE: &str =
    r"[\t-\r \u{a0}\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}\u{feff}]";

pub fn is_space(c: char) -> bool {
    c == '\u{feff}' || c.is_whitespace() && c != '\u{85}'
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// Trimmed, with each run of whitespace as one space.
pub fn collapse(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// In UTF-16 code units.
pub fn length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// At most `units` of `text`, never ending inside a character.
pub fn cut(text: &str, units: usize) -> &str {
    let mut used = 0;
    let end = text.find(|c: char| {
        used += c.len_utf16();
        used > units
    });
    &text[..end.unwrap_or(text.len())]
}
