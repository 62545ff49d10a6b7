//! Links between notes: Markdown links to `.md` files, and wikilinks. Code and comments hold none.

use std::ops::Range;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// What would end a link's target early, besides whitespace and controls.
const UNSAFE: &[char] = &['(', ')', '<', '>', '#', '?', '%'];

fn code(text: &str) -> Vec<Range<usize>> {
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
    let code = if text.contains("<!--") { code(text) } else { Vec::new() };
    for (start, _) in text.match_indices("<!--") {
        if comments.last().is_none_or(|last| last.end <= start) && !covers(&code, start) {
            let Some(length) = text[start..].find("-->") else { break };
            comments.push(start..start + length + 3);
        }
    }
    comments
}

/// Where `opening` occurs outside code and comments.
pub(super) fn openings<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = usize> + 'a {
    let (code, comments) =
        if text.contains(opening) { (code(text), comments(text)) } else { Default::default() };
    text.match_indices(opening)
        .map(|(at, _)| at)
        .filter(move |&at| !covers(&code, at) && !covers(&comments, at))
}

/// No link is longer, and looking no further keeps hostile text linear.
fn near(text: &str, at: usize) -> &str {
    let rest = &text[at..text.floor_char_boundary(at + 1024)];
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
    let link = |at: usize| {
        let inside = near(text, at + 2);
        let bare = inside.trim_start();
        let angled = bare.strip_prefix('<');
        let rest = angled.unwrap_or(bare);
        let ends = |c: char| {
            matches!(c, ')' | '>' | '#' | '?') || c.is_control() || c.is_whitespace() && angled.is_none()
        };
        let target = &rest[..rest.find(ends).unwrap_or(rest.len())];
        if !is_markdown(target) {
            return None;
        }
        let start = at + 2 + inside.len() - rest.len();
        let before = &text[text.ceil_char_boundary(at.saturating_sub(1024))..at];
        let mut depth = 1;
        let open = before.rfind(|c| {
            depth += i32::from(c == ']') - i32::from(c == '[');
            depth == 0 || c == '\n'
        });
        let label = open.filter(|_| depth == 0).map(|open| &before[open + 1..]);
        let end = rest[target.len()..].find(')').map_or(0, |close| close + 1) + start + target.len();
        let span = label.map_or(at, |label| at - label.len() - 1)..end;
        Some(Link { span, label: label.unwrap_or(""), target, target_span: start..start + target.len() })
    };
    openings(text, "](").filter_map(link).collect()
}

pub fn is_markdown(name: &str) -> bool {
    stem(name).len() < name.len()
}

/// A file name without `.md`, in whatever case.
pub fn stem(name: &str) -> &str {
    name.split_at_checked(name.len().wrapping_sub(3))
        .filter(|(_, end)| end.eq_ignore_ascii_case(".md"))
        .map_or(name, |(stem, _)| stem)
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
    matches!(resolve(from, target), Resolved::Inside(found) if found == path || !path.is_ascii() && found.nfc().eq(path.nfc()))
}

/// The target to write in the file `from` to reach the file `to`.
pub fn target(from: &str, to: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let shared = from[..from.len() - 1].iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/");
    let spell = |c: char| match UNSAFE.contains(&c) || c.is_whitespace() || c.is_control() {
        true => c.to_string().bytes().map(percent_encode_byte).collect(),
        false => c.to_string(),
    };
    path.chars().map(spell).collect()
}

/// The target that reaches from the file `to` what `written` reaches from the file `from`, even outside the store.
pub fn rebased(from: &str, to: &str, written: &str) -> Option<String> {
    let above = "\0/".repeat(written.matches("..").count());
    let (from, to) = (format!("{above}{from}"), format!("{above}{to}"));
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
    let wikilink = |at: usize| {
        let (inside, _) =
            near(text, at + 2).split_once("]]").filter(|(inside, _)| !inside.contains(['[', ']']))?;
        let (target, alias) =
            inside.split_once('|').map_or((inside, None), |(target, alias)| (target, Some(alias)));
        let (name, part) = target.split_once('#').map_or((target, None), |(name, part)| (name, Some(part)));
        let name = stem(name.trim());
        (!name.is_empty() && !is_code(inside)).then_some(Wikilink {
            span: at..at + inside.len() + 4,
            name,
            part,
            alias,
        })
    };
    openings(text, "[[").filter_map(wikilink).collect()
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
