//! A note store's index: free Markdown in which lines point at notes. Every edit is a splice.

use std::ops::Range;

use super::links::{self, Link};
use crate::text::{is_unspaced, line_ending, splice, without_bom};

/// Each type of note with its Chinese heading, in the order that the headings go in.
pub const TYPES: [(&str, &str); 7] = [
    ("user", "用户"),
    ("feedback", "反馈"),
    ("project", "项目"),
    ("reference", "参考"),
    ("moment", "经历"),
    ("upcoming", "约定"),
    ("self", "我自己"),
];

/// A link to a note, with the line that it is on.
#[derive(Clone, Debug)]
pub struct Pointer<'a> {
    pub link: Link<'a>,
    /// Its whole line, ending included.
    pub line: Range<usize>,
    /// The line is about this note and nothing else, so it goes when the note goes.
    pub owns_line: bool,
    /// What follows the link and the dash or colon after it.
    pub hook: &'a str,
    pub hook_span: Range<usize>,
}

pub fn pointers(text: &str) -> Vec<Pointer<'_>> {
    let all = links::links(text);
    let mut line = 0..0;
    let mut pointers = Vec::with_capacity(all.len());
    for (nth, link) in all.iter().enumerate() {
        let at = link.target_span.start;
        let first = !line.contains(&at);
        if first {
            line = text[..at].rfind('\n').map_or(0, |end| end + 1)
                ..text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
        }
        let next = all.get(nth + 1).map(|next| next.span.start).filter(|start| *start < line.end);
        let only_marks =
            |lead: &str| without_bom(lead).chars().all(|c| c.is_ascii_digit() || " \t-*+.)_".contains(c));
        let after = text.get(link.span.end..next.unwrap_or(line.end)).unwrap_or("").trim_end();
        let hook = after
            .trim_start_matches(['*', '_'])
            .trim_start()
            .trim_start_matches(['—', '–', '-', ':', '：'])
            .trim_start();
        let end = link.span.end + after.len();
        pointers.push(Pointer {
            owns_line: first && next.is_none() && only_marks(&text[line.start..link.span.start]),
            link: link.clone(),
            line: line.clone(),
            hook,
            hook_span: end - hook.len()..end,
        });
    }
    pointers
}

/// The conventional line for a note, without its ending.
pub fn line(title: &str, target: &str, hook: &str) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let link = format!("- [{}]({target})", one_line(title).replace('[', "(").replace(']', ")"));
    if hook.trim().is_empty() { link } else { format!("{link} — {}", one_line(hook)) }
}

/// The type that a line is the heading of, by its place in [`TYPES`].
fn heading(line: &str) -> Option<usize> {
    let name = without_bom(line).strip_prefix("##")?.trim_start_matches('#').trim();
    TYPES.iter().position(|(english, chinese)| name.eq_ignore_ascii_case(english) || name == *chinese)
}

/// The type whose heading the given offset is under.
pub fn type_at(text: &str, offset: usize) -> Option<&'static str> {
    text[..offset].lines().rev().find(|line| line.starts_with('#')).and_then(heading).map(|nth| TYPES[nth].0)
}

pub fn is_chinese(text: &str) -> bool {
    let headings: Vec<&str> = text.lines().filter(|line| line.starts_with('#')).collect();
    headings.iter().filter(|line| line.contains(is_unspaced)).count() * 2 > headings.len()
}

/// Adds `line` at the end of its type's section, making the section in an index that has such sections.
pub fn insert(text: &str, note_type: Option<&str>, line: &str) -> String {
    let ending = line_ending(text);
    let lines = text.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((*at - line.len(), line))
    });
    let headings: Vec<(usize, Option<usize>)> =
        lines.filter(|(_, line)| line.starts_with('#')).map(|(at, line)| (at, heading(line))).collect();
    let wanted = TYPES.iter().position(|(name, _)| Some(*name) == note_type);
    let own = headings.iter().position(|(_, of)| of.is_some() && *of == wanted);
    let (before, title) = match (own, wanted) {
        (Some(nth), _) => (headings.get(nth + 1), String::new()),
        (None, Some(wanted)) if headings.iter().any(|(_, of)| of.is_some()) => {
            let name = if is_chinese(text) { TYPES[wanted].1 } else { TYPES[wanted].0 };
            (
                headings.iter().find(|(_, of)| of.is_some_and(|of| of > wanted)),
                format!("{ending}## {name}{ending}"),
            )
        }
        _ => (None, String::new()),
    };
    // After the last line of the section that is not blank.
    let filled = text[..before.map_or(text.len(), |(at, _)| *at)].trim_end().len();
    let (at, lead) = match text[filled..].find('\n') {
        _ if filled == 0 => (0, ""),
        Some(end) => (filled + end + 1, ""),
        None => (text.len(), ending),
    };
    splice(text, vec![(at..at, format!("{lead}{title}{line}{ending}"))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hooks_are_found_after_any_separator() {
        let found =
            pointers("- [A](a.md) — x\n* **[B](b.md)** - y\n1. [C](c.md): z\nSee [D](d.md) and [E](e.md)");
        let found: Vec<_> = found.iter().map(|pointer| (pointer.hook, pointer.owns_line)).collect();
        assert_eq!(found, [("x", true), ("y", true), ("z", true), ("and", false), ("", false)]);
    }

    #[test]
    fn a_line_goes_under_its_heading_in_the_indexs_language() {
        let index = "# 索引\r\n\r\n## 用户\r\n- a\r\n\r\n## 参考\r\n- b";
        assert_eq!(insert(index, Some("user"), "- c"), index.replace("- a\r\n", "- a\r\n- c\r\n"));
        assert_eq!(
            insert(index, Some("project"), "- c"),
            index.replace("- a\r\n", "- a\r\n\r\n## 项目\r\n- c\r\n")
        );
        assert_eq!(insert("- a", Some("user"), "- c"), "- a\n- c\n");
    }
}
