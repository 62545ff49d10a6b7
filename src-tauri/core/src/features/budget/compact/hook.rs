//! A shorter index line for a note that claims nothing which the long one did not.

use super::importance;
use super::outline::{Entry, Outline};
use crate::stores::notes::bloat;
use crate::text::{index, is_unspaced};

/// The most bytes of a sentence that stays as the hook.
const LONGEST: usize = 140;
/// Shortening one line is worth a change only if it saves this many bytes.
const WORTH: usize = 40;

/// How much of its hook a shortened entry keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// It was only wrapped over several lines.
    All,
    FirstSentence,
    /// Any part of it might mislead, so the line only says where to look.
    Nothing,
}

pub struct Shortened {
    /// What takes the entry's place.
    pub line: String,
    pub hook: String,
    pub kept: Kept,
}

/// What an entry says besides naming its note, with its children indented as they were among themselves.
pub fn words(outline: &Outline, entry: &Entry) -> String {
    let under: Vec<&str> = outline.text[entry.pointer.line.end..entry.span.end].lines().collect();
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = under.iter().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut words = entry.pointer.hook.to_owned();
    for line in under {
        words.push('\n');
        words.push_str(line.get(shared..).unwrap_or(""));
    }
    words.trim().into()
}

/// The entry as one short line, if that makes it smaller.
pub fn shortened(outline: &Outline, entry: &Entry) -> Option<Shortened> {
    let (line, hook_span) = (&entry.pointer.line, &entry.pointer.hook_span);
    let has_more_lines = entry.span.end > line.end;
    if !has_more_lines && hook_span.len() <= LONGEST {
        return None;
    }
    let words = words(outline, entry);
    let link = &outline.text[entry.span.start..hook_span.start];
    let gap = match link.trim_end().ends_with(['—', '–', '-', ':', '：']) {
        _ if !hook_span.is_empty() => "",
        true => " ",
        false => " — ",
    };
    let unwrapped = index::one_line(&words);
    let is_only_wrapped = has_more_lines
        && entry.pointer.wrapped.end == entry.span.end
        && bloat::prose_length(&format!("{link}{gap}{unwrapped}")) <= bloat::LEAKY;
    let (hook, kept) = if is_only_wrapped {
        (unwrapped, Kept::All)
    } else if let Some(sentence) = first_sentence(&unwrapped).filter(|it| words.starts_with(it)) {
        (format!("{sentence} …"), Kept::FirstSentence)
    } else if words.contains(is_unspaced) {
        ("详见笔记".into(), Kept::Nothing)
    } else {
        ("details in the note".into(), Kept::Nothing)
    };
    let ending = &outline.text[hook_span.end..line.end];
    let line = format!("{link}{gap}{hook}{ending}");
    (has_more_lines || line.len() + WORTH <= entry.span.len()).then_some(Shortened { line, hook, kept })
}

/// The first sentence, if it stands alone and nothing after it takes any of it back.
fn first_sentence(text: &str) -> Option<&str> {
    let ends_sentence = |&(at, mark): &(usize, &str)| {
        let last_word = text[..at].rsplit(' ').next().unwrap_or("");
        let is_abbreviation =
            last_word.len() < 3 || last_word.contains('.') || matches!(last_word, "etc" | "approx");
        mark == "。"
            || !is_abbreviation
                && text[at + 1..].strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_uppercase))
    };
    let (at, mark) = text.match_indices(['.', '。']).find(ends_sentence)?;
    let (sentence, rest) = text.split_at(at + mark.len());
    let count = |mark: &str| sentence.matches(mark).count();
    let is_whole = !sentence.contains(['[', '<'])
        && ["`", "**", "\"", "~~"].iter().all(|mark| count(mark).is_multiple_of(2))
        && [("(", ")"), ("（", "）"), ("“", "”")].iter().all(|(open, close)| count(open) == count(close));
    let stands_alone = !importance::gives_verdict(sentence) && !importance::qualifies(rest);
    (sentence.len() <= LONGEST && is_whole && stands_alone).then_some(sentence)
}
