//! Where some words stand in a text, whatever their case and the marks between them.

use std::ops::Range;

/// The first place where they stand as whole words.
pub fn locate(text: &str, words: &str) -> Option<Range<usize>> {
    if words.is_empty() {
        return None;
    }
    let is_whole = |range: &Range<usize>| stand_alone(&text[..range.start], words, &text[range.end..]);
    let mut exactly = text.match_indices(words).map(|(at, _)| at..at + words.len());
    let mut loosely = text.char_indices().filter_map(|(at, _)| Some(at..at + length_at(&text[at..], words)?));
    let found = exactly.find(is_whole).or_else(|| loosely.find(is_whole));
    if found.is_none() && words == "not" { contraction(text) } else { found }
}

/// None if they stand there more than once.
pub fn locate_only(text: &str, words: &str) -> Option<Range<usize>> {
    let found = locate(text, words)?;
    let rest = [&text[..found.start], &text[found.end..]];
    rest.iter().all(|rest| locate(rest, words).is_none()).then_some(found)
}

/// The 3 of "3.11", "1.3", "v3" or "30" does not.
fn stand_alone(before: &str, words: &str, after: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_led = before.ends_with(is_letter)
        || words.starts_with(is_digit) && before.strip_suffix('.').is_some_and(|it| it.ends_with(is_digit));
    let goes_on =
        after.starts_with(is_letter) || after.strip_prefix('.').is_some_and(|it| it.starts_with(is_digit));
    let is_joined = words.starts_with(is_letter) && is_led || words.ends_with(is_letter) && goes_on;
    !is_joined
}

/// The first word that ends in "n't".
fn contraction(text: &str) -> Option<Range<usize>> {
    let end = ["n't", "n’t"].iter().find_map(|ending| Some(text.find(ending)? + ending.len()))?;
    let start = text[..end].trim_end_matches(|c: char| c.is_alphabetic() || c == '\'' || c == '’').len();
    Some(start..end)
}

/// How much of the start of `text` has just the letters and digits of `words`.
fn length_at(text: &str, words: &str) -> Option<usize> {
    let mut letters = text.char_indices().filter(|&(at, c)| at == 0 || c.is_alphanumeric());
    let mut length = None;
    for wanted in words.chars().filter(|c| c.is_alphanumeric()) {
        let (at, c) = letters.next().filter(|(_, c)| c.eq_ignore_ascii_case(&wanted))?;
        length = Some(at + c.len_utf8());
    }
    length
}
