//! A note store's index: free Markdown in which lines point at notes. Every edit is a splice.

use std::collections::HashMap;
use std::ops::Range;

use crate::text::links::Link;
use crate::text::{is_unspaced, line_ending, links, splice, without_bom};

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

/// Whether the text before a link is no more than a bullet, a number or emphasis.
fn is_only_marks(lead: &str) -> bool {
    without_bom(lead).chars().all(|c| c.is_ascii_digit() || " \t-*+.)_".contains(c))
}

/// The text after a link, less closing emphasis and the dash or colon that introduces a hook.
fn without_separator(after_link: &str) -> &str {
    let after_emphasis = after_link.trim_start_matches(['*', '_']).trim_start();
    after_emphasis.trim_start_matches(['—', '–', '-', ':', '：']).trim_start()
}

/// The length of the lines at the start of `below` that carry on the line above.
fn wrapped_length(below: &str) -> usize {
    below.split_inclusive('\n').take_while(|line| carries_on(line)).map(str::len).sum()
}

pub fn pointers(text: &str) -> Vec<Pointer<'_>> {
    let links = links::links(text);
    let mut line = 0..0;
    let mut pointers = Vec::with_capacity(links.len());
    for (nth, link) in links.iter().enumerate() {
        let at = link.target_span.start;
        let is_first_on_line = !line.contains(&at);
        if is_first_on_line {
            let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            let line_end = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
            line = line_start..line_end;
        }
        let next_on_line = links.get(nth + 1).map(|next| next.span.start).filter(|start| *start < line.end);
        let after = text.get(link.span.end..next_on_line.unwrap_or(line.end)).unwrap_or("").trim_end();
        let hook = without_separator(after);
        let end = link.span.end + after.len();
        let owns_line =
            is_first_on_line && next_on_line.is_none() && is_only_marks(&text[line.start..link.span.start]);
        let wrapped_end = if owns_line { line.end + wrapped_length(&text[line.end..]) } else { line.end };
        pointers.push(Pointer {
            owns_line,
            wrapped: line.end..wrapped_end,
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
    let mut pointers = pointers(text);
    pointers.sort_by_key(|pointer| !pointer.owns_line);
    let mut listed = HashMap::new();
    for pointer in pointers {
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
pub fn reword(text: &str, mut pointers: Vec<Pointer>, words: &Rewording) -> Vec<(Range<usize>, String)> {
    pointers.sort_by_key(|pointer| !pointer.owns_line);
    let Some(first) = pointers.first() else { return Vec::new() };
    let mut edits = Vec::new();
    for pointer in &pointers {
        let Pointer { link, hook_span, .. } = pointer;
        if let Some(title) = words.title.as_deref()
            && title != link.label
            && link.label == first.link.label
            && text[link.span.start..].starts_with('[')
        {
            edits.push((link.span.start + 1..link.span.start + 1 + link.label.len(), label(title)));
        }
        let Some(hook) = words.hook.as_deref() else { continue };
        let old_hook = pointer.whole_hook(text);
        if !pointer.owns_line || hook == old_hook || old_hook != first.whole_hook(text) {
            continue;
        }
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
    let top = if chinese {
        "# 记忆索引\n\n> 每条记忆占一行，详细内容写在对应的笔记里。\n"
    } else {
        "# Memory Index\n\n> One line for each memory. The details go in its note.\n"
    };
    let section = |(english, translated): &(&str, &str)| {
        format!("\n## {}\n", if chinese { translated } else { english })
    };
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
        let (_, note_type) = self.0[..self.0.partition_point(|(at, _)| *at < offset)].last()?;
        note_type.map(|nth| TYPES[nth].0)
    }
}

/// [`Sections::type_at`] for a single offset. Each call reads the whole index, so keep a [`Sections`] for several.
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
    let wanted_heading = headings.iter().position(|&(_, named)| named.is_some() && named == wanted);
    let (next_heading, title) = match (wanted_heading, wanted) {
        (Some(nth), _) => (headings.get(nth + 1), String::new()),
        (None, Some(wanted)) if headings.iter().any(|(_, named)| named.is_some()) => {
            let name = if is_chinese(text) { TYPES[wanted].1 } else { TYPES[wanted].0 };
            let later_type = headings.iter().find(|(_, named)| named.is_some_and(|nth| nth > wanted));
            (later_type, format!("{ending}## {name}{ending}"))
        }
        _ => (None, String::new()),
    };
    // After the last line of the section that is not blank.
    let section_end = next_heading.map_or(text.len(), |(at, _)| *at);
    let filled = text[..section_end].trim_end().len();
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
