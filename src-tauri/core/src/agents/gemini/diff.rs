//! Unified diffs, as Gemini CLI's memory agent writes them.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::text::{line_ending, without_bom};

const NO_FILE: &str = "/dev/null";

/// What a patch does to one file.
pub struct FilePatch<'a> {
    pub target: PathBuf,
    pub is_new: bool,
    hunks: Vec<Hunk<'a>>,
}

struct Hunk<'a> {
    /// How many lines of the old file come before it.
    start: usize,
    /// Each with its sign: a space, `-` or `+`.
    lines: Vec<(char, Cow<'a, str>)>,
    /// The new file ends in this hunk, without a line break.
    ends_bare: bool,
}

/// The path in a `---` or `+++` line, which a time may follow.
fn path_in(header: &str) -> &str {
    let path = header.split('\t').next().unwrap_or("").trim().trim_matches('"');
    path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path)
}

/// `-3,4` as its first line and its length.
fn span(text: &str) -> Option<(usize, usize)> {
    let (start, length) = text.split_once(',').unwrap_or((text, "1"));
    Some((start.get(1..)?.parse().ok()?, length.parse().ok()?))
}

/// Reads the hunk whose `@@` line is at `at`, and moves `at` past it.
fn hunk<'a>(lines: &[&'a str], at: &mut usize) -> Option<Hunk<'a>> {
    let mut header = lines[*at].split_whitespace().skip(1);
    let (first, mut old_left) = span(header.next()?)?;
    let (_, mut new_left) = span(header.next()?)?;
    // A hunk that only adds names the line that it follows.
    let start = if old_left == 0 { first } else { first.saturating_sub(1) };
    let mut hunk = Hunk { start, lines: Vec::new(), ends_bare: false };
    *at += 1;
    while old_left > 0 || new_left > 0 || lines.get(*at).is_some_and(|line| line.starts_with('\\')) {
        let mut characters = lines.get(*at)?.chars();
        let sign = characters.next().unwrap_or(' ');
        match sign {
            '\\' => hunk.ends_bare |= hunk.lines.last()?.0 != '-',
            ' ' | '-' | '+' => {
                old_left = old_left.checked_sub(usize::from(sign != '+'))?;
                new_left = new_left.checked_sub(usize::from(sign != '-'))?;
                hunk.lines.push((sign, characters.as_str().into()));
            }
            _ => return None,
        }
        *at += 1;
    }
    Some(hunk)
}

/// The error is the number of the first line that makes no sense.
pub fn parse(text: &str) -> Result<Vec<FilePatch<'_>>, usize> {
    let lines: Vec<&str> = without_bom(text).lines().collect();
    let mut files: Vec<FilePatch> = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let number = at + 1;
        if let Some(old) = line.strip_prefix("--- ").map(path_in) {
            let new =
                lines.get(at + 1).and_then(|line| line.strip_prefix("+++ ")).map(path_in).ok_or(number)?;
            let target = PathBuf::from(new);
            // Gemini neither renames nor deletes.
            if new == NO_FILE || !target.is_absolute() || old != NO_FILE && old != new {
                return Err(number);
            }
            files.push(FilePatch { target, is_new: old == NO_FILE, hunks: Vec::new() });
            at += 2;
        } else if line.starts_with("@@ ") {
            let hunk = hunk(&lines, &mut at).ok_or(number)?;
            files.last_mut().ok_or(number)?.hunks.push(hunk);
        } else if line.starts_with(['+', '-']) {
            // The hunk above counted fewer lines than it has, and to apply it would drop the rest.
            return Err(number);
        } else {
            at += 1;
        }
    }
    if files.is_empty() || files.iter().any(|file| file.hunks.is_empty()) { Err(1) } else { Ok(files) }
}

impl FilePatch<'_> {
    /// The lines that it adds and removes, each with its sign.
    pub fn changes(&self) -> impl Iterator<Item = (char, &str)> {
        let lines = self.hunks.iter().flat_map(|hunk| &hunk.lines);
        lines.filter(|(sign, _)| *sign != ' ').map(|(sign, line)| (*sign, &**line))
    }

    /// Puts other words at the end of the lines that it adds.
    pub fn reword(&mut self, old: &str, new: &str) {
        for (sign, line) in self.hunks.iter_mut().flat_map(|hunk| &mut hunk.lines) {
            if let ('+', Some(bullet)) = (*sign, line.strip_suffix(old)) {
                *line = format!("{bullet}{}", new.replace('\n', "\n  ")).into();
            }
        }
    }

    /// None if the lines that a hunk expects are nowhere in `text`. They may have moved.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let body = without_bom(text);
        let ending = line_ending(body);
        let old: Vec<&str> = body.split_inclusive('\n').collect();
        let mut new = text[..text.len() - body.len()].to_owned();
        let mut done = 0;
        for hunk in &self.hunks {
            let expected: Vec<&str> =
                hunk.lines.iter().filter(|(sign, _)| *sign != '+').map(|(_, line)| &**line).collect();
            let fits = |&at: &usize| {
                let here =
                    old[at..at + expected.len()].iter().map(|line| line.trim_end_matches(['\r', '\n']));
                here.eq(expected.iter().copied())
            };
            let places = done..=old.len().checked_sub(expected.len())?;
            let start = places.filter(fits).min_by_key(|at| at.abs_diff(hunk.start))?;
            new.extend(old[done..start].iter().copied());
            done = start;
            for (sign, line) in &hunk.lines {
                if *sign == '+' {
                    if !without_bom(&new).is_empty() && !new.ends_with('\n') {
                        new.push_str(ending);
                    }
                    new.extend([&**line, ending]);
                    continue;
                }
                if *sign == ' ' {
                    new.push_str(old[done]);
                }
                done += 1;
            }
            if hunk.ends_bare && done == old.len() && new.ends_with(ending) {
                new.truncate(new.len() - ending.len());
            }
        }
        new.extend(old[done..].iter().copied());
        Some(new)
    }
}
