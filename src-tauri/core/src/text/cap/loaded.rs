//! What is left of an index once a reader has dropped its frontmatter and block comments, and trimmed it.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use crate::text::frontmatter;

/// The parts of `text` that are loaded, in order.
pub fn parts(text: &str) -> Vec<Range<usize>> {
    let front = frontmatter::parse(text).filter(|front| front.lead.is_empty());
    let mut start = front.map_or(0, |front| front.body);
    let mut parts = Vec::new();
    for comment in block_comments(text, start) {
        parts.push(start..comment.start);
        start = comment.end;
    }
    parts.push(start..text.len());
    trimmed(text, parts)
}

/// JavaScript's `trim` also takes a byte order mark.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn trimmed(text: &str, parts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let has_words = |part: &Range<usize>| !text[part.clone()].chars().all(is_space);
    let (Some(first), Some(last)) = (parts.iter().position(has_words), parts.iter().rposition(has_words))
    else {
        return Vec::new();
    };
    let mut parts = parts[first..=last].to_vec();
    if let Some(first) = parts.first_mut() {
        first.start = first.end - text[first.clone()].trim_start_matches(is_space).len();
    }
    if let Some(last) = parts.last_mut() {
        last.end = last.start + text[last.clone()].trim_end_matches(is_space).len();
    }
    parts
}

/// The comments from `body` on that open a block of their own. One inside a list, a quote or code is loaded.
fn block_comments(text: &str, body: usize) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    if !text.contains("<!--") {
        return comments;
    }
    let mut depth = 0;
    for (event, block) in Parser::new(&text[body..]).into_offset_iter() {
        if depth == 0 && event == Event::Start(Tag::HtmlBlock) {
            comments.extend(comments_at(text, body + block.start..body + block.end));
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    comments
}

/// What goes of a block of HTML: its comments, and the line and the blank lines after them if it holds no more.
fn comments_at(text: &str, block: Range<usize>) -> Vec<Range<usize>> {
    let html = text[block.clone()].trim_start();
    let opening = block.end - html.len();
    let mut comments = Vec::new();
    let mut has_more = false;
    let mut done = opening;
    while html.starts_with("<!--")
        && let Some(start) = text[done..block.end].find("<!--").map(|at| done + at)
        && let Some(end) = text[start..block.end].find("-->").map(|at| start + at + "-->".len())
    {
        has_more |= !text[done..start].trim().is_empty();
        comments.push(start..end);
        done = end;
    }
    if comments.is_empty() || has_more || !text[done..block.end].trim().is_empty() {
        return comments;
    }
    let line_start = text[..opening].trim_end_matches(' ').len();
    let next_block = text.len() - text[block.end..].trim_start_matches(['\r', '\n']).len();
    let whole = line_start..next_block;
    vec![whole]
}
