//! A note store's index: free Markdown in which lines point at notes. Every edit is a splice.

use std::collections::HashMap;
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
    /// The indented lines that carry its own line on. They go where it goes.
    pub wrapped: Range<usize>,
    /// The line is about this note and nothing else, so it goes when the note goes.
    pub owns_line: bool,
    /// What follows the link and the dash or colon after it.
    pub hook: &'a str,
    pub hook_span: Range<usize>,
}

impl Pointer<'_> {
    /// Its hook, with the lines that it wraps onto.
    fn whole_hook(&self, text: &str) -> String {
        let wrapped = text[self.wrapped.clone()].lines().map(str::trim);
        [self.hook].into_iter().chain(wrapped).collect::<Vec<_>>().join(" ").trim().into()
    }
}

/// Indented prose, as against a nested list, a pointer, a comment or code.
fn carries_on(line: &str) -> bool {
    let words = line.trim();
    let unnumbered = words.trim_start_matches(|c: char| c.is_ascii_digit());
    let opens =
        ["- ", "* ", "+ ", ". ", ") ", "<!--", "```", "~~~"].iter().any(|mark| unnumbered.starts_with(mark));
    line.starts_with([' ', '\t']) && !words.is_empty() && !opens && !words.contains("](")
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
        let owns_line = first && next.is_none() && only_marks(&text[line.start..link.span.start]);
        let below = text[line.end..].split_inclusive('\n').take_while(|below| owns_line && carries_on(below));
        pointers.push(Pointer {
            owns_line,
            wrapped: line.end..line.end + below.map(str::len).sum::<usize>(),
            link: link.clone(),
            line: line.clone(),
            hook,
            hook_span: end - hook.len()..end,
        });
    }
    pointers
}

/// What an index says of one note.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub title: String,
    pub hook: String,
}

/// Each note that the index points at, by its path from the store's root. A line of its own counts before a mention.
pub fn listed(text: &str) -> HashMap<String, Listed> {
    let (mut all, mut listed) = (pointers(text), HashMap::new());
    all.sort_by_key(|pointer| !pointer.owns_line);
    for pointer in all {
        if let links::Resolved::Inside(name) = links::resolve("", pointer.link.target) {
            let hook = if pointer.owns_line { pointer.whole_hook(text) } else { String::new() };
            listed.entry(name).or_insert_with(|| Listed { title: pointer.link.label.into(), hook });
        }
    }
    listed
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A title that stays inside its link.
fn label(title: &str) -> String {
    let label = one_line(title).replace('[', "(").replace(']', ")").replace("<!--", "<!-");
    let label = if label.matches('`').count() % 2 == 1 { label.replace('`', "'") } else { label };
    label.trim_end_matches('\\').into()
}

/// A hook that opens no comment over the lines below it.
pub fn clean_hook(hook: &str) -> String {
    let hook = one_line(hook);
    if hook.rfind("<!--") > hook.rfind("-->") { hook.replace("<!--", "<!-") } else { hook }
}

/// The conventional line for a note, without its ending.
pub fn line(title: &str, target: &str, hook: &str) -> String {
    let link = format!("- [{}]({target})", label(title));
    if hook.trim().is_empty() { link } else { format!("{link} — {}", clean_hook(hook)) }
}

/// New words for a note's pointers. What is left out stays.
#[derive(Clone, Debug, Default)]
pub struct Rewording {
    pub title: Option<String>,
    pub hook: Option<String>,
}

/// Changes those of one note's pointers that say the same as its first. Separators are kept.
pub fn reword(text: &str, mut own: Vec<Pointer>, words: &Rewording) -> Vec<(Range<usize>, String)> {
    let (title, hook) = (words.title.as_deref(), words.hook.as_deref());
    own.sort_by_key(|pointer| !pointer.owns_line);
    let mut edits = Vec::new();
    for pointer in &own {
        let Pointer { link, hook_span, .. } = pointer;
        if let Some(title) = title.filter(|title| *title != link.label && link.label == own[0].link.label)
            && text[link.span.start..].starts_with('[')
        {
            edits.push((link.span.start + 1..link.span.start + 1 + link.label.len(), label(title)));
        }
        let old = pointer.whole_hook(text);
        let Some(hook) =
            hook.filter(|hook| pointer.owns_line && *hook != old && old == own[0].whole_hook(text))
        else {
            continue;
        };
        edits.push((pointer.wrapped.clone(), String::new()));
        let link_end =
            hook_span.start - text[link.span.end..hook_span.start].trim_start_matches(['*', '_']).len();
        edits.push(match clean_hook(hook) {
            hook if hook.is_empty() => (link_end..hook_span.end, hook),
            hook if pointer.hook.is_empty() => (link_end..hook_span.end, format!(" — {hook}")),
            hook => (hook_span.clone(), hook),
        });
    }
    edits
}

/// A new store's index, as Engramory lays it out.
pub fn blank(chinese: bool) -> String {
    let top = match chinese {
        true => "# 记忆索引\n\n> 每条记忆占一行，详细内容写在对应的笔记里。\n",
        false => "# Memory Index\n\n> One line for each memory. The details go in its note.\n",
    };
    let section = |(english, own): &(&str, &str)| format!("\n## {}\n", if chinese { own } else { english });
    top.to_owned() + &TYPES[..4].iter().map(section).collect::<String>()
}

/// The type that a line is the heading of, by its place in [`TYPES`].
fn heading(line: &str) -> Option<usize> {
    let name = without_bom(line).strip_prefix("##")?.trim_start_matches('#').trim();
    TYPES.iter().position(|(english, chinese)| name.eq_ignore_ascii_case(english) || name == *chinese)
}

/// Each heading, with where it starts. A comment in a block of code is none.
fn headings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = links::openings(text, "#")
        .filter(|&at| text[..at].ends_with('\n') || without_bom(&text[..at]).is_empty());
    starts.map(|at| (at, text[at..].lines().next().unwrap_or("")))
}

/// Where each heading starts, with its type if it names one.
pub struct Sections(Vec<(usize, Option<usize>)>);

impl Sections {
    pub fn of(text: &str) -> Self {
        Self(headings(text).map(|(at, line)| (at, heading(line))).collect())
    }

    /// The type whose heading the given offset is under.
    pub fn type_at(&self, offset: usize) -> Option<&'static str> {
        let (_, of) = self.0[..self.0.partition_point(|(at, _)| *at < offset)].last()?;
        of.map(|nth| TYPES[nth].0)
    }
}

/// For one look. It reads the whole index, so keep the [`Sections`] for more.
pub fn type_at(text: &str, offset: usize) -> Option<&'static str> {
    Sections::of(text).type_at(offset)
}

pub fn is_chinese(text: &str) -> bool {
    let headings: Vec<&str> = headings(text).map(|(_, line)| line).collect();
    headings.iter().filter(|line| line.contains(is_unspaced)).count() * 2 > headings.len()
}

/// Adds `line` at the end of its type's section, making the section in an index that has such sections.
pub fn insert(text: &str, note_type: Option<&str>, line: &str) -> String {
    let ending = line_ending(text);
    let Sections(headings) = Sections::of(text);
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
        let fenced = "## user\n```sh\n# a comment\n```\n";
        assert_eq!(insert(fenced, Some("user"), "- c"), format!("{fenced}- c\n"));
    }
}
