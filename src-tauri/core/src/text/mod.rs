//! Text as such: folding, likeness, merging, and the scans that new text must pass.

pub mod agreement;
pub mod blocks;
pub mod cap;
pub mod conflicts;
pub mod credential;
pub mod exact;
pub mod frontmatter;
pub mod graph;
pub mod imports;
pub mod index;
pub mod injection;
pub mod invisible;
pub mod js;
pub mod jsonc;
pub mod jsonl;
pub mod label;
pub mod likeness;
pub mod links;
pub mod lookup;
pub mod manifest;
pub mod merge;
pub mod note;
pub mod passages;
pub mod remote;
pub mod retype;
pub mod sentences;
pub mod statements;
pub mod stems;
pub mod terms;
pub mod yaml;

use unicode_normalization::UnicodeNormalization;

use crate::model::Id;

/// Scripts that are written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Most text is made of these, and normalising leaves them alone unless a mark follows.
fn is_stable(c: char) -> bool {
    c.is_ascii() || matches!(c, '\u{4e00}'..='\u{9fff}' | '。' | '、')
}

/// Text as it is compared: blind to case, width and the way accents are encoded.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(&mut folded, text);
    folded
}

/// The characters that are neither ASCII nor Chinese (U+4000 to U+9FFF), with their offsets.
///
/// A block with none is passed over whole. The test uses `&` and `|`, since branches would stop it being vectorised.
pub fn rare_chars(text: &str) -> impl Iterator<Item = (usize, char)> {
    const BLOCK: usize = 32;
    let starts_rare = |byte: u8| (byte >= 0xc0) & !matches!(byte, 0xe4..=0xe9);
    let blocks = text.as_bytes().chunks(BLOCK).enumerate();
    let blocks =
        blocks.filter(move |(_, block)| block.iter().fold(false, |any, &byte| any | starts_rare(byte)));
    let starts = blocks.flat_map(move |(nth, block)| {
        (nth * BLOCK..).zip(block).filter(move |(_, byte)| starts_rare(**byte)).map(|(at, _)| at)
    });
    starts.filter_map(|at| Some((at, text[at..].chars().next()?)))
}

/// Appends the [`fold`] of `text`. Normalising is slow, so only the stretches that need it are normalised.
pub fn fold_into(folded: &mut String, text: &str) {
    let start = folded.len();
    let mut done = 0;
    for (unstable, _) in rare_chars(text).filter(|(_, c)| !is_stable(*c)) {
        if unstable >= done {
            // The stretch takes in the character before, since an accent combines with it.
            let from = text[done..unstable].char_indices().next_back().map_or(done, |(at, _)| done + at);
            let to = text[unstable..].find(is_stable).map_or(text.len(), |length| unstable + length);
            folded.push_str(&text[done..from]);
            folded.extend(
                text[from..to].nfkc().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { c }),
            );
            done = to;
        }
    }
    folded.push_str(&text[done..]);
    folded[start..].make_ascii_lowercase();
}

/// The same for texts that differ only in case, width, spacing or the punctuation that ends a clause.
pub fn fingerprint(text: &str) -> Id {
    let folded = fold(text);
    let mut kept = String::with_capacity(folded.len());
    for word in folded.split_whitespace() {
        kept.extend(
            word.trim_end_matches(['.', ',', ';', '!']).chars().filter(|c| !matches!(c, '。' | '、' | ',')),
        );
    }
    Id::of(kept)
}

/// What a rejected text is known by when it comes back. Where there is code or a number, case and spacing count too.
pub fn rejection_id(text: &str) -> Id {
    let has_code = text.contains(|c: char| c.is_ascii_digit() || "`/_=".contains(c)) || text.contains(" -");
    if has_code { exact::id(text).and("exact") } else { fingerprint(text) }
}

/// Words, and each other character on its own. Joined, they give `text` back.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let end =
            if in_word(first) { text.find(|c| !in_word(c)).unwrap_or(text.len()) } else { first.len_utf8() };
        tokens.push(&text[..end]);
        text = &text[end..];
    }
    tokens
}

/// The [`tokens`] without spaces and punctuation.
pub fn words(text: &str) -> Vec<&str> {
    tokens(text).into_iter().filter(|token| token.starts_with(char::is_alphanumeric)).collect()
}

/// Each of a text's words once, folded.
pub fn word_set(text: &str) -> std::collections::HashSet<String> {
    words(&fold(text)).into_iter().map(String::from).collect()
}

/// The line ending that `text` uses.
pub fn line_ending(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// `text` with the line endings of `file`.
pub fn with_endings_of(file: &str, text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', line_ending(file))
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The line that a byte offset is on, from 1.
pub fn line_at(text: &str, offset: usize) -> u32 {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() as u32 + 1
}

/// Replaces ranges of `text`, which must not overlap.
pub fn splice(text: &str, mut edits: Vec<(std::ops::Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut spliced = String::with_capacity(text.len());
    let mut done = 0;
    for (range, replacement) in edits {
        spliced.push_str(&text[done..range.start.max(done)]);
        spliced.push_str(&replacement);
        done = range.end.max(done);
    }
    spliced + &text[done..]
}

/// The first hexadecimal digits of a text's SHA-1.
pub fn sha1(text: &str, digits: usize) -> String {
    sha1_smol::Sha1::from(text).digest().to_string()[..digits].into()
}

/// YAML and JSON nested deeper than this are refused.
pub const MAX_DEPTH: usize = 64;

/// A real calendar day written `YYYY-MM-DD`, and nothing else.
pub fn date(text: &str) -> Option<jiff::civil::Date> {
    if has_shape(text, "0000-00-00") { text.parse().ok() } else { None }
}

/// Whether `text` is `shape` with an ASCII digit for each `0`.
pub fn has_shape(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text
            .bytes()
            .zip(shape.bytes())
            .all(|(c, want)| if want == b'0' { c.is_ascii_digit() } else { c == want })
}

/// Whether a line ends in a colon, bold or not, and so leads up to what follows.
pub fn introduces(line: &str) -> bool {
    line.trim_end_matches('*').ends_with([':', '：'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_width_and_composition() {
        assert_eq!(fold("ＰｏｓｔＧＲＥＳ 端口：５４３３ Cafe\u{301}"), "postgres 端口:5433 café");
    }

    #[test]
    fn fingerprints_keep_what_changes_the_meaning() {
        assert_eq!(fingerprint("Use  pnpm, not npm."), fingerprint("use pnpm not npm"));
        assert_eq!(fingerprint("先测试，再实现。"), fingerprint("先测试再实现"));
        assert_ne!(fingerprint("Node 1.8"), fingerprint("Node 18"));
        assert_ne!(fingerprint("Prefers C++"), fingerprint("Prefers C"));
    }
}
