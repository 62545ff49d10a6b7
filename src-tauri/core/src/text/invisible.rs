//! Characters that a model reads and a person does not see, or that steer a terminal.

use std::borrow::Cow;

const BLOCK: usize = 32;

fn is_invisible(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether an invisible character can start with this byte. Printable ASCII and Chinese do not.
///
/// It has no branches, so that a whole block is tested at once.
fn may_open(byte: u8) -> bool {
    (byte < b' ') & (byte != b'\n') & (byte != b'\t')
        | (byte == 0x7f)
        | (byte >= 0xc2) & (byte.wrapping_sub(0xe4) > 5)
}

/// The invisible characters of `text`, less those with a plain purpose: CRLF, and joiners inside an emoji.
pub fn find(text: &str) -> impl Iterator<Item = (usize, char)> {
    let pictorial = |c: char| matches!(c, '\u{2190}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}');
    let blocks = text.as_bytes().chunks(BLOCK).zip((0..).step_by(BLOCK));
    let suspect = blocks.filter(|(block, _)| block.iter().fold(false, |any, &byte| any | may_open(byte)));
    let starts = suspect.flat_map(|(block, start)| (start..).zip(block).filter(|(_, byte)| may_open(**byte)));
    starts.filter_map(|(at, _)| Some((at, text[at..].chars().next()?))).filter(move |&(at, c)| match c {
        '\r' => !text[at + 1..].starts_with('\n'),
        '\u{200d}' => !(text[..at].ends_with(pictorial) && text[at + c.len_utf8()..].starts_with(pictorial)),
        _ => is_invisible(c),
    })
}

/// `text` in pieces; one marked true is the name of an invisible character.
pub fn split(text: &str) -> Vec<(Cow<'_, str>, bool)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (at, c) in find(text) {
        pieces.push((text[done..at].into(), false));
        pieces.push((format!("U+{:04X}", c as u32).into(), true));
        done = at + c.len_utf8();
    }
    pieces.push((text[done..].into(), false));
    pieces.retain(|(piece, _): &(Cow<str>, bool)| !piece.is_empty());
    pieces
}

/// `text` with each invisible character spelled out, as `⟨U+200B⟩`.
pub fn reveal(text: &str) -> String {
    if find(text).next().is_none() {
        return text.into();
    }
    split(text)
        .into_iter()
        .map(|(piece, named)| if named { format!("⟨{piece}⟩").into() } else { piece })
        .collect()
}

#[test]
fn no_invisible_character_is_skipped() {
    assert!(
        (char::MIN..=char::MAX).filter(|c| is_invisible(*c)).all(|c| may_open(c.to_string().as_bytes()[0]))
    );
    assert_eq!(
        reveal(&format!("{}\u{202e}é\r\n", "a".repeat(31))),
        format!("{}⟨U+202E⟩é\r\n", "a".repeat(31))
    );
}
