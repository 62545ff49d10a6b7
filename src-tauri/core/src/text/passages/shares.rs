//! Telling whether a passage points at notes or only mentions them, and which of its words are about which note.

use std::ops::Range;

use super::{Passage, Share, after_marker};
use crate::model::Id;
use crate::text::blocks::BlockKind;
use crate::text::index::{Listed, one_line};
use crate::text::links::Link;

/// What people put between the pointers of one line.
const SEPARATORS: &[char] = &['·', '•', '|', ',', ';', '/', '&', '，', '；', '、', '・'];
/// What ends a label such as "Deploys:", or begins a hook.
const DASHES: &[char] = &[':', '：', '—', '–', '-', '→'];
const EMPHASIS: &[char] = &['*', '_'];
/// Any more words before a link are a statement of their own, and no label.
const LABEL_WORDS: usize = 3;
const LABEL_BYTES: usize = 40;

/// Whether a passage that begins with `lead` and then a link is about that link's note.
fn leads_to_pointer(kind: BlockKind, lead: &str) -> bool {
    if lead.contains('\n')
        || matches!(kind, BlockKind::Heading(_) | BlockKind::Quote | BlockKind::Frontmatter)
    {
        return false;
    }
    let label = after_marker(lead).unwrap_or(lead).trim().trim_matches(EMPHASIS).trim_end();
    if !label.contains(char::is_alphabetic) {
        return true;
    }
    if kind == BlockKind::Table {
        return label.ends_with('|');
    }
    let words = label.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
    label.ends_with(DASHES) && words.count() <= LABEL_WORDS && label.len() <= LABEL_BYTES
}

/// Of the text between two links, the length of the first one's hook. None if the second link is part of that hook.
fn hook_length(kind: BlockKind, between: &str) -> Option<usize> {
    if kind == BlockKind::Table && between.contains('|') {
        return None;
    }
    if let Some(hook) = between.trim_end().strip_suffix(SEPARATORS) {
        return Some(hook.trim_end().len());
    }
    let unemphasised = between.trim_start_matches(EMPHASIS);
    let only_joins = matches!(unemphasised.trim(), "" | "and" | ", and" | "+" | "和");
    only_joins.then_some(between.len() - unemphasised.len())
}

/// The passage at `span`, whose links to notes are `links`. Its shares have no ids yet.
pub(super) fn read<'a>(
    text: &'a str,
    span: Range<usize>,
    line: u32,
    kind: BlockKind,
    links: &[(Link, String)],
) -> Passage<'a> {
    let mut end = span.start + text[span.clone()].trim_end().len();
    let share = |separator, text, note| Share { id: Id::default(), nth: 0, note, separator, text };
    // Where a link begins, with the marks that make it bold.
    let start_of = |link: &Link| text[..link.span.start].trim_end_matches(EMPHASIS).len().max(span.start);
    // A link inside another's label cannot be given a share.
    let are_apart = links.windows(2).all(|pair| pair[0].0.span.end <= start_of(&pair[1].0));

    let first = links.first().map(|(link, _)| start_of(link));
    let Some(first) = first.filter(|&at| are_apart && leads_to_pointer(kind, &text[span.start..at])) else {
        return Passage {
            lead: "",
            shares: vec![share("", &text[span.start..end], None)],
            tail: &text[end..span.end],
            mentions: links.iter().map(|(_, note)| note.clone()).collect(),
            heading_level: if let BlockKind::Heading(level) = kind { Some(level) } else { None },
            span,
            line,
        };
    };

    // A link that no separator sets off from the one before it is a part of that one's hook.
    let mut pointers = vec![(&links[0], first, first)];
    let mut mentions = Vec::new();
    for pair in links.windows(2) {
        let previous_end = pair[0].0.span.end;
        let start = start_of(&pair[1].0);
        match hook_length(kind, &text[previous_end..start]) {
            Some(length) if mentions.is_empty() => pointers.push((&pair[1], previous_end + length, start)),
            _ => mentions.push(pair[1].1.clone()),
        }
    }
    if kind == BlockKind::Table {
        // The cells after the last pointer's own are about every note of the row.
        let ((last, _), ..) = pointers[pointers.len() - 1];
        let after = last.span.end.min(end);
        let cell = text[after..end].split('|').next().unwrap_or("");
        end = after + cell.trim_end().len();
    }

    let mut shares = Vec::new();
    for (nth, &((link, note), separator, start)) in pointers.iter().enumerate() {
        let share_end = pointers.get(nth + 1).map_or(end, |(_, next_separator, _)| *next_separator);
        let after = text.get(link.span.end..share_end).unwrap_or("");
        let hook = after.trim_start_matches(EMPHASIS).trim_start().trim_start_matches(DASHES);
        let listed = Listed { title: link.label.into(), hook: one_line(hook) };
        shares.push(share(&text[separator..start], &text[start..share_end], Some((note.clone(), listed))));
    }
    Passage {
        lead: &text[span.start..first],
        shares,
        tail: &text[end..span.end],
        mentions,
        span,
        line,
        heading_level: None,
    }
}
