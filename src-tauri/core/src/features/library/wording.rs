//! Finding and replacing words as a person means them: whole, and whatever their case, width or spacing.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::text::{fold, is_unspaced, links, splice};

/// A word, a number, a link's target, or any other character that is not a space.
pub struct Token {
    pub range: Range<usize>,
    pub folded: String,
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.folded.starts_with(char::is_alphanumeric)
    }
}

/// The places where links name a file. Those are not words: changing one would break its link.
fn link_targets(text: &str) -> Vec<Range<usize>> {
    let mut targets = Vec::new();
    for link in links::links(text) {
        targets.push(link.target_span.start - 1..link.target_span.end);
    }
    for link in links::wikilinks(text) {
        let shown = link.alias.map_or(0, |alias| alias.len() + "]]".len());
        targets.push(link.span.start..link.span.end - shown);
    }
    targets.retain(|target| text.is_char_boundary(target.start));
    targets.sort_by_key(|target| target.start);
    targets
}

fn is_in_word(c: char) -> bool {
    (c.is_alphanumeric() || c == '_' || is_combining_mark(c)) && !is_unspaced(c)
}

/// The length of the word that `text` starts with. A number such as `3.11.2` or `8,080` is one word.
fn word_length(text: &str) -> usize {
    for (at, c) in text.char_indices() {
        let joins_digits = matches!(c, '.' | ',')
            && text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if !is_in_word(c) && !joins_digits {
            return at;
        }
    }
    text.len()
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut targets = link_targets(text).into_iter().peekable();
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let end = match targets.next_if(|target| target.start <= at) {
            Some(target) if target.end <= at => continue,
            Some(target) => target.end,
            None if is_in_word(first) => at + word_length(&text[at..]),
            None => at + first.len_utf8(),
        };
        if !text[at..end].trim().is_empty() {
            tokens.push(Token { range: at..end, folded: fold(&text[at..end]) });
        }
        at = end;
    }
    tokens
}

/// The stretch of their text that some neighbouring tokens cover. There must be at least one.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].range.start..tokens[tokens.len() - 1].range.end
}

/// Where `phrase` starts in `tokens`, each time that it does not overlap the time before.
pub fn occurrences(tokens: &[Token], phrase: &[Token]) -> Vec<usize> {
    let mut found = Vec::new();
    let mut at = 0;
    while !phrase.is_empty() && at < tokens.len() {
        if tokens[at..].starts_with(phrase) {
            found.push(at);
            at += phrase.len();
        } else {
            at += 1;
        }
    }
    found
}

pub fn holds(text: &str, words: &str) -> bool {
    !occurrences(&tokens(text), &tokens(words)).is_empty()
}

/// `text` with `right` wherever it says `wrong`.
pub fn replace(text: &str, wrong: &str, right: &str) -> String {
    let (wrong, right) = (wrong.trim(), right.trim());
    let all = tokens(text);
    let phrase = tokens(wrong);
    let mut edits = Vec::new();
    for at in occurrences(&all, &phrase) {
        let found = span(&all[at..at + phrase.len()]);
        edits.push((found.clone(), in_case_of(&text[found], wrong, right)));
    }
    splice(text, edits)
}

/// `right`, with its capitals changed as those of `found` differ from those of `wrong`.
pub fn in_case_of(found: &str, wrong: &str, right: &str) -> String {
    let is_in_capitals = |text: &str| {
        !text.contains(char::is_lowercase) && text.chars().filter(|c| c.is_uppercase()).count() > 1
    };
    let opens_with_capital = |text: &str| text.starts_with(char::is_uppercase);
    // When only the capitals are being corrected, they are the point.
    if fold(wrong) == fold(right) {
        return right.into();
    }
    if is_in_capitals(found) && !is_in_capitals(wrong) {
        return right.to_uppercase();
    }
    let (first_word, rest) = right.split_at(right.find(' ').unwrap_or(right.len()));
    if opens_with_capital(wrong) && found.starts_with(char::is_lowercase) {
        return first_word.to_lowercase() + rest;
    }
    if opens_with_capital(found) && !opens_with_capital(wrong) && !first_word.contains(char::is_uppercase) {
        let mut letters = right.chars();
        return letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    }
    right.into()
}
