//! Links between notes: Markdown links to `.md` files, and wikilinks. Code and comments hold none.

use std::ops::Range;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// What would end a link's target early, besides whitespace and controls.
const UNSAFE: &[char] = &['(', ')', '<', '>', '#', '?', '%'];

fn code_ranges(text: &str) -> Vec<Range<usize>> {
    if !text.contains('`') && !text.contains("~~~") {
        return Vec::new();
    }
    let is_code = |event: &Event| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
}

fn covers(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}

pub fn comments(text: &str) -> Vec<Range<usize>> {
    let mut comments: Vec<Range<usize>> = Vec::new();
    let code = if text.contains("<!--") { code_ranges(text) } else { Vec::new() };
    for (start, _) in text.match_indices("<!--") {
        if comments.last().is_none_or(|last| last.end <= start) && !covers(&code, start) {
            let Some(length) = text[start..].find("-->") else { break };
            comments.push(start..start + length + 3);
        }
    }
    comments
}

/// Where `opening` occurs outside code and comments.
pub(crate) fn openings<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = usize> + 'a {
    let (code, comments) =
        if text.contains(opening) { (code_ranges(text), comments(text)) } else { Default::default() };
    text.match_indices(opening)
        .map(|(at, _)| at)
        .filter(move |&at| !covers(&code, at) && !covers(&comments, at))
}

/// In bytes. Looking no further than this for a link's ends keeps the work linear on hostile text.
const LONGEST_LINK: usize = 1024;

/// The line from `at` on, as far as a link could reach.
fn rest_of_line(text: &str, at: usize) -> &str {
    let rest = &text[at..text.floor_char_boundary(at + LONGEST_LINK)];
    &rest[..rest.find('\n').unwrap_or(rest.len())]
}

/// A Markdown link to a `.md` file. In an index it is a pointer.
#[derive(Clone, Debug)]
pub struct Link<'a> {
    /// From `[` to `)`, as far as those can be found.
    pub span: Range<usize>,
    pub label: &'a str,
    pub target: &'a str,
    pub target_span: Range<usize>,
}

pub fn links(text: &str) -> Vec<Link<'_>> {
    openings(text, "](").filter_map(|at| link_at(text, at)).collect()
}

impl Link<'_> {
    /// Whether it is the line that gives reference-style links their target. Its span is then only that target.
    pub fn is_definition(&self) -> bool {
        self.span == self.target_span
    }
}

/// The [`links`], then the definitions such as `[kiln]: kiln.md`: all that has to change when a file moves.
pub fn with_definitions(text: &str) -> Vec<Link<'_>> {
    let mut all = links(text);
    all.extend(openings(text, "]:").filter_map(|at| definition_at(text, at)));
    all
}

/// The definition whose `]:` is at `at`. It has a line to itself, but for a title in quotes or brackets.
fn definition_at(text: &str, at: usize) -> Option<Link<'_>> {
    let link = link_at(text, at)?;
    let before = text[..link.span.start].trim_end_matches([' ', '\t']);
    let begins_line = before.ends_with('\n') || super::without_bom(before).is_empty();
    let after =
        rest_of_line(text, link.target_span.end).trim_start_matches(|c: char| !c.is_whitespace()).trim();
    let ends_line = after.is_empty() || after.starts_with(['"', '\'', '(']);
    (begins_line && ends_line).then(|| Link { span: link.target_span.clone(), ..link })
}

/// The link whose `](` is at `at`, if it leads to a `.md` file.
fn link_at(text: &str, at: usize) -> Option<Link<'_>> {
    let inside = rest_of_line(text, at + 2);
    let bare = inside.trim_start();
    let angled = bare.strip_prefix('<');
    let rest = angled.unwrap_or(bare);
    let ends_target = |c: char| {
        matches!(c, ')' | '>' | '#' | '?') || c.is_control() || c.is_whitespace() && angled.is_none()
    };
    let target = &rest[..rest.find(ends_target).unwrap_or(rest.len())];
    if !is_markdown(target) {
        return None;
    }
    let target_start = at + 2 + inside.len() - rest.len();
    let target_end = target_start + target.len();
    let label = label_before(text, at);
    let start = label.map_or(at, |label| at - label.len() - 1);
    let end = rest[target.len()..].find(')').map_or(target_end, |close| target_end + close + 1);
    Some(Link { span: start..end, label: label.unwrap_or(""), target, target_span: target_start..target_end })
}

/// What stands between the `]` at `close` and its own `[`, if that is on the same line.
fn label_before(text: &str, close: usize) -> Option<&str> {
    let before = &text[text.ceil_char_boundary(close.saturating_sub(LONGEST_LINK))..close];
    let mut depth = 1;
    for (at, c) in before.char_indices().rev() {
        match c {
            '[' if depth == 1 => return Some(&before[at + 1..]),
            '[' => depth -= 1,
            ']' => depth += 1,
            '\n' => break,
            _ => {}
        }
    }
    None
}

pub fn is_markdown(name: &str) -> bool {
    stem(name).len() < name.len()
}

/// A file name without `.md`, in whatever case.
pub fn stem(name: &str) -> &str {
    match name.split_at_checked(name.len().saturating_sub(3)) {
        Some((stem, extension)) if extension.eq_ignore_ascii_case(".md") => stem,
        _ => name,
    }
}

/// What a link's target names.
#[derive(Debug, PartialEq)]
pub enum Resolved {
    /// A path from the store's root, with `/`.
    Inside(String),
    External,
    /// A scheme that is not a web one.
    Scheme,
    Escapes,
}

/// Resolves a target written in the file `from`, itself a path from the store's root.
pub fn resolve(from: &str, target: &str) -> Resolved {
    let scheme = target.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    let web = |scheme: &str| {
        matches!(scheme, "http" | "https" | "ftp" | "ftps" | "ssh") || scheme.starts_with("git+")
    };
    match scheme {
        Some(scheme) if web(&scheme) => return Resolved::External,
        Some(_) => return Resolved::Scheme,
        None if target.to_ascii_lowercase().starts_with("mailto:") => return Resolved::External,
        None if target.starts_with(['/', '\\', '~']) || target.get(1..2) == Some(":") => {
            return Resolved::Escapes;
        }
        None => {}
    }
    let target = percent_decode_str(target).decode_utf8().unwrap_or(target.into());
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in target.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        match part {
            ".." if parts.pop().is_none() => return Resolved::Escapes,
            ".." => {}
            _ => parts.push(part),
        }
    }
    Resolved::Inside(parts.join("/"))
}

/// Whether a target written in `from` names the file `path`.
pub fn leads_to(from: &str, target: &str, path: &str) -> bool {
    use unicode_normalization::UnicodeNormalization;
    // A link is tried against each note of its store, and most are told apart by their ends.
    let file = path.rsplit('/').next().unwrap_or(path);
    if !target.ends_with(file) && target.is_ascii() && !target.contains('%') && is_markdown(target) {
        return false;
    }
    let Resolved::Inside(found) = resolve(from, target) else { return false };
    found == path || !path.is_ascii() && found.nfc().eq(path.nfc())
}

/// The target to write in the file `from` to reach the file `to`.
pub fn target(from: &str, to: &str) -> String {
    let from: Vec<&str> = from.split('/').collect();
    let to: Vec<&str> = to.split('/').collect();
    let shared = from[..from.len() - 1].iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/");
    let mut encoded = String::with_capacity(path.len());
    for c in path.chars() {
        if UNSAFE.contains(&c) || c.is_whitespace() || c.is_control() {
            encoded.extend(c.to_string().bytes().map(percent_encode_byte));
        } else {
            encoded.push(c);
        }
    }
    encoded
}

/// The target that reaches from the file `to` what `written` reaches from the file `from`, even outside the store.
pub fn rebased(from: &str, to: &str, written: &str) -> Option<String> {
    // Both files are put under made-up folders, one for each `..`, so that `resolve` never finds the target escaping.
    let above = "\0/".repeat(written.matches("..").count());
    let from = format!("{above}{from}");
    let to = format!("{above}{to}");
    let Resolved::Inside(reached) = resolve(&from, written) else { return None };
    let reached = if reached == from { &to } else { &reached };
    Some(if leads_to(&to, written, reached) { written.into() } else { target(&to, reached) })
}

#[derive(Clone, Debug)]
pub struct Wikilink<'a> {
    pub span: Range<usize>,
    /// Without `.md`.
    pub name: &'a str,
    pub part: Option<&'a str>,
    pub alias: Option<&'a str>,
}

/// Whether what stands between double brackets is a piece of a program that was written without code marks.
fn is_code(inside: &str) -> bool {
    let is_shell_test = inside.starts_with(' ')
        && (inside.trim_start().starts_with(['-', '$', '!', '"'])
            || inside.contains(" == ")
            || inside.contains(" =~ "));
    let is_character_class = inside.starts_with(':') && inside.ends_with(':');
    let is_array = inside.contains(',') && inside.chars().all(|c| c.is_ascii_digit() || " ,.-".contains(c))
        || inside.starts_with(['"', '\'']) && inside.ends_with(['"', '\'']);
    // `[[...slug]]` is a route in Next.js.
    is_shell_test || is_character_class || is_array || inside.starts_with("...")
}

pub fn wikilinks(text: &str) -> Vec<Wikilink<'_>> {
    openings(text, "[[").filter_map(|at| wikilink_at(text, at)).collect()
}

/// The wikilink whose `[[` is at `at`.
fn wikilink_at(text: &str, at: usize) -> Option<Wikilink<'_>> {
    let (inside, _) = rest_of_line(text, at + 2).split_once("]]")?;
    if inside.contains(['[', ']']) {
        return None;
    }
    let (target, alias) = split_suffix(inside, '|');
    let (name, part) = split_suffix(target, '#');
    let name = stem(name.trim());
    if name.is_empty() || is_code(inside) {
        return None;
    }
    Some(Wikilink { span: at..at + inside.len() + 4, name, part, alias })
}

/// The text before the first `separator`, and the text after it if there is one.
fn split_suffix(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before, Some(after)),
        None => (text, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pointers_are_found_outside_code_and_comments() {
        let text = "[A [1]](a.md#x) [B](<my note.MD>) [C](c.md.bak) `[D](d.md)` <!-- [E](e.md) -->\n```\n[F](f.md)\n```\n[G](g%20h.md \"T\")";
        let found: Vec<_> = links(text).iter().map(|link| (link.label, link.target)).collect();
        assert_eq!(found, [("A [1]", "a.md"), ("B", "my note.MD"), ("G", "g%20h.md")]);
    }

    #[test]
    fn targets_resolve_inside_the_store_or_not_at_all() {
        assert_eq!(resolve("archive/a.md", "../b%20c.md"), Resolved::Inside("b c.md".into()));
        assert_eq!(target("archive/a.md", "b c.md"), "../b%20c.md");
        assert_eq!(target("MEMORY.md", "周报\u{3000}一.md"), "周报%E3%80%80一.md");
        assert_eq!(resolve("MEMORY.md", "../GUIDE.md"), Resolved::Escapes);
        assert_eq!(rebased("a.md", "archive/a.md", "../GUIDE.md").unwrap(), "../../GUIDE.md");
        assert_eq!(rebased("archive/a.md", "a.md", "../../GUIDE.md").unwrap(), "../GUIDE.md");
        assert_eq!(resolve("MEMORY.md", "file:///a.md"), Resolved::Scheme);
    }

    #[test]
    fn a_shell_test_is_no_wikilink() {
        let names: Vec<_> = wikilinks("[[a.md#x|b]] [[ -f x ]] `[[c]]` [[|d]] [[ e ]]")
            .iter()
            .map(|link| link.name)
            .collect();
        assert_eq!(names, ["a", "e"]);
    }
}
