//! Where one sentence ends and the next begins, in English and in Chinese.

use std::ops::Range;

/// What ends in a dot without ending a sentence.
const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "vs", "etc", "incl", "approx", "no"];

/// Where each sentence of a statement is. With `by_line`, each line ends one, as in a fact that is no Markdown.
pub fn split(text: &str, by_line: bool) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    let mut in_code = false;
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        match c {
            '`' => in_code = !in_code,
            '(' | '（' if !in_code => depth += 1,
            ')' | '）' if !in_code => depth -= 1,
            _ => {}
        }
        let is_open = in_code || depth > 0;
        let ends = match c {
            '\n' => by_line || starts_a_bullet(&text[end..]),
            '。' | '！' | '？' | '；' => !is_open,
            '.' | '!' | '?' | ';' if !is_open => {
                let word = text[start..at].rsplit([' ', '(']).next().unwrap_or("");
                text[end..].trim_start_matches('*').starts_with(char::is_whitespace)
                    && !ABBREVIATIONS.contains(&word)
            }
            _ => false,
        };
        if ends {
            let end = text.len() - text[end..].trim_start_matches(|next| next == '*' && c != '\n').len();
            ranges.push(start..end);
            (start, in_code, depth) = (end, false, 0);
        }
    }
    ranges.push(start..text.len());
    ranges.into_iter().filter_map(|range| trimmed(text, range)).collect()
}

fn starts_a_bullet(line: &str) -> bool {
    let marker = line.split_whitespace().next().unwrap_or("");
    matches!(marker, "-" | "*" | "+")
        || marker.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Without blank space or a bullet. None if no word is left.
fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let rest = text[range.clone()].trim_start();
    let rest = rest.strip_prefix("- ").or(rest.strip_prefix("* ")).unwrap_or(rest);
    let start = range.end - rest.len();
    rest.contains(char::is_alphabetic).then(|| start..start + rest.trim_end().len())
}
