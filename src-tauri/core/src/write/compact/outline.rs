//! An index as compaction sees it: the entries that stand for one note each, and the prose between them.

use std::ops::Range;

use crate::format::index::{self, Pointer};
use crate::format::{frontmatter, lean, links};
use crate::owner::notes::{INDEX, names};
use crate::text::without_bom;

/// The most bytes of a hook that compaction leaves.
const HOOK: usize = 100;
/// Shortening a line that is not leaky is worth a change only if it saves this many bytes.
const WORTH: usize = 40;
/// Less prose than this is a word of guidance, and belongs in the index. Above the first section, twice as much does.
const PROSE_LINES: usize = 3;
const PROSE_BYTES: usize = 400;

/// A line that points at one note, with the lines indented under it.
pub struct Entry<'a> {
    pub pointer: Pointer<'a>,
    /// The note's path from the store's root.
    pub name: String,
    pub span: Range<usize>,
    pub heading: &'a str,
}

/// Lines under one heading that point at nothing.
pub struct Prose<'a> {
    pub span: Range<usize>,
    pub title: String,
    pub is_about_you: bool,
    pub text: &'a str,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub entries: Vec<Entry<'a>>,
    pub prose: Vec<Prose<'a>>,
    /// The notes that are named in the middle of a sentence, or beside another.
    pub mentioned: Vec<String>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn title_of(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ').map(str::trim)
}

/// The type of note that a heading stands for, in either language.
pub fn type_named(heading: &str) -> Option<&'static str> {
    let found = index::TYPES
        .iter()
        .find(|(english, chinese)| heading.eq_ignore_ascii_case(english) || heading == *chinese);
    found.map(|(name, _)| *name)
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self { text, entries: Vec::new(), prose: Vec::new(), mentioned: Vec::new() };
        let inside = |pointer: Pointer<'a>| match links::resolve(INDEX, pointer.link.target) {
            links::Resolved::Inside(name) => Some((pointer, name)),
            _ => None,
        };
        let mut pointers = index::pointers(text).into_iter().filter_map(inside).peekable();
        let mut comments = links::comments(text).into_iter().peekable();
        let mut end =
            frontmatter::parse(text).map_or(text.len() - without_bom(text).len(), |front| front.body);
        let (mut heading, mut in_section, mut run, mut fenced) = ("", false, end, false);
        for line in text[end..].split_inclusive('\n') {
            let start = end;
            end = start + line.len();
            fenced ^= line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
            while comments.next_if(|comment| comment.end <= start).is_some() {}
            let commented = comments.peek().is_some_and(|comment| comment.start < end);
            let mut own: Vec<_> =
                std::iter::from_fn(|| pointers.next_if(|(pointer, _)| pointer.link.span.start < end))
                    .collect();
            let title = title_of(line).filter(|_| !fenced && !commented);
            let above = outline.entries.last_mut().filter(|entry| {
                entry.span.end == start
                    && !line.trim().is_empty()
                    && indent(line) > indent(&text[entry.span.clone()])
            });
            match above {
                Some(entry) if own.is_empty() && title.is_none() && !commented && !fenced => {
                    entry.span.end = end
                }
                _ if own.is_empty() && title.is_none() && !commented => continue,
                _ => outline.close(run..start, heading, in_section),
            }
            run = end;
            if let Some(title) = title {
                (heading, in_section) = (title, line.starts_with("##"));
            }
            if let Some((pointer, name)) = own.pop_if(|(pointer, _)| pointer.owns_line && !commented) {
                outline.entries.push(Entry { pointer, name, span: start..end, heading });
            }
            outline.mentioned.extend(own.into_iter().map(|(_, name)| name));
        }
        outline.close(run..end, heading, in_section);
        outline
    }

    /// Keeps a run of lines as prose if there is enough of it.
    fn close(&mut self, run: Range<usize>, heading: &str, in_section: bool) {
        let all = &self.text[run.clone()];
        let blank: usize =
            all.split_inclusive('\n').take_while(|line| line.trim().is_empty()).map(str::len).sum();
        let (text, times) = (all[blank..].trim_end(), if in_section { 1 } else { 2 });
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        if lines >= PROSE_LINES * times || text.len() >= PROSE_BYTES * times {
            let is_named = !heading.is_empty() && type_named(heading).is_none();
            let title = if in_section && is_named { heading.into() } else { names::title_of(text) };
            let (span, is_about_you) =
                (run.start + blank..run.start + blank + text.len(), type_named(heading) == Some("user"));
            self.prose.push(Prose { span, title, is_about_you, text });
        }
    }

    /// What an entry says besides naming its note.
    pub fn words(&self, entry: &Entry) -> String {
        let under = self.text[entry.pointer.line.end..entry.span.end].lines().map(str::trim);
        [entry.pointer.hook].into_iter().chain(under).collect::<Vec<_>>().join("\n").trim().into()
    }

    pub fn is_leaky(&self, entry: &Entry) -> bool {
        lean::prose_length(self.text[entry.pointer.line.clone()].trim_end_matches(['\r', '\n'])) > lean::LEAKY
    }

    /// The entry as one line with a short hook, if that makes it smaller. `description` is the note's own.
    pub fn shortened(&self, entry: &Entry, description: Option<&str>) -> Option<String> {
        let Pointer { line, hook, hook_span, .. } = &entry.pointer;
        let short = format!(
            "{}{}{}",
            &self.text[entry.span.start..hook_span.start],
            short_hook(hook, description),
            &self.text[hook_span.end..line.end]
        );
        let least = if self.is_leaky(entry) || entry.span.end > line.end { 1 } else { WORTH };
        (short.len() + least <= entry.span.len()).then_some(short)
    }
}

/// The hook's first sentence, else the note's description, else as many of the hook's words as fit.
fn short_hook(hook: &str, description: Option<&str>) -> String {
    if hook.len() <= HOOK {
        return hook.into();
    }
    // A cut must not leave a link, a code span or a comment open.
    let is_plain =
        |text: &&str| !text.contains(['[', '<', '\n']) && text.matches('`').count().is_multiple_of(2);
    let ends = [". ", "; ", "。", "；", " — "].into_iter().filter_map(|end| hook.find(end));
    let sentence = ends.filter(|end| *end >= HOOK / 5).min().map(|end| &hook[..end]);
    if let Some(whole) =
        sentence.into_iter().chain(description).filter(is_plain).find(|text| text.len() <= HOOK)
    {
        return whole.into();
    }
    let start = &hook[..hook.floor_char_boundary(HOOK - "…".len())];
    let start = &start[..start.find(['[', '<', '`']).unwrap_or(start.len())];
    let word = start.rfind([' ', '，', '、']).filter(|end| *end > HOOK / 2).unwrap_or(start.len());
    format!("{}…", start[..word].trim_end_matches([' ', ',', ':', '(']))
}

impl Prose<'_> {
    /// How it begins, unless its title says that already.
    pub fn hook(&self) -> String {
        let first = self.text.lines().next().unwrap_or("").trim_start_matches(['-', '*', '>', ' ']);
        let is_plain = !first.contains(['[', '<', '`', '~', '|'])
            && !first.starts_with(self.title.trim_end_matches('…'));
        if is_plain { short_hook(first.trim_end(), None) } else { String::new() }
    }
}
