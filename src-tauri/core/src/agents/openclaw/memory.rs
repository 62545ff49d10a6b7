//! `MEMORY.md`, `USER.md` and the daily notes, with the marks that OpenClaw's nightly run leaves in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use super::workspace::{MEMORY, USER};
use super::{cut, source};
use crate::disk;
use crate::engine::StoreTransaction;
use crate::model::{Fields, Finding, Reader, Refusal, Result, Store};
use crate::stores::bullets::{Arrival, Change, Conventions, Section, leading_date};
use crate::stores::documents::Collection;
use crate::text::{self, js, links};

/// The nightly run keeps `MEMORY.md` within this, by evicting what it once promoted.
pub const DREAMING_CAP: usize = 10_000;
pub const DAILY: &str = "memory";
const PROMOTED: &str = "Promoted From Short-Term Memory (";
const CONSOLIDATED: &str = "Consolidated Memory (";
/// The nightly run evicts nothing from under a heading that it did not write.
const KEPT: &str = "## Kept by hand\n";

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid")
}

/// The comment above a preference that no longer holds is no mere mark, so it is shown.
static MARKS_ABOVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:<!--\s*(?:openclaw-memory-[^\n]*?|observed:[0-9 -]*\|\s*status:\s*active\s*)-->\s*\n)+")
});
static MARKS_AFTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?: +(?:\[score=[0-9.]+[^\]\n]* source=[^\]\n]+\]|Source: \S+#L[0-9]+-L[0-9]+|<!-- (?:trigger|importance|project):[^>\n]*-->))+$",
    )
});
static OBSERVED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^<!--\s*observed:\s*([0-9-]{10})"));
static SUPERSEDED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^<!--\s*observed:[0-9 -]*\|\s*status:\s*superseded"));

pub struct Memory;

fn dreamt_on(section: &Section) -> Option<Date> {
    let title = section.heading.title();
    leading_date(title.strip_prefix(PROMOTED).or(title.strip_prefix(CONSOLIDATED))?)
}

impl Conventions for Memory {
    fn is_log(&self, name: &str) -> bool {
        links::is_markdown(name) && leading_date(name).is_some()
    }

    /// Of the files at the top of a workspace, OpenClaw loads and searches only those that it knows by name.
    fn archive(&self, store: &Store) -> Option<PathBuf> {
        let name = disk::name(&store.path).strip_suffix(".md")?;
        Some(store.path.with_file_name(format!("{name}-archive.md")))
    }

    fn manages(&self, marker: &str) -> bool {
        marker.starts_with("<!-- openclaw:dreaming:")
    }

    /// A mark outlasts its fact when the nightly run merges two, and keeps that line from being promoted again.
    fn is_bookkeeping(&self, statement: &str, _: &[Section]) -> bool {
        let is_mark = |line: &str| line.starts_with("<!-- openclaw-memory-") && line.ends_with("-->");
        statement.lines().map(str::trim).all(|line| line.is_empty() || is_mark(line))
    }

    fn caveat(&self, statement: &str) -> Option<&'static str> {
        SUPERSEDED.is_match(statement).then_some("[superseded]")
    }

    fn unmarked(&self, statement: &str) -> Range<usize> {
        let start = MARKS_ABOVE.find(statement).map_or(0, |marks| marks.end());
        start..MARKS_AFTER.find(&statement[start..]).map_or(statement.len(), |marks| start + marks.start())
    }

    fn date(&self, path: &Path, statement: &str, sections: &[Section]) -> Option<Date> {
        let observed = || text::date(&OBSERVED.captures(statement)?[1]);
        leading_date(disk::name(path)).or_else(observed).or_else(|| sections.iter().find_map(dreamt_on))
    }

    fn measured<'a>(&self, text: &'a str) -> &'a str {
        cut::trimmed(text)
    }

    fn dropped(&self, store: &Store, reader: &Reader, text: &str) -> Option<Range<usize>> {
        cut::shortened(disk::name(&store.path), text, reader.caps[0].hard).dropped
    }

    fn findings(&self, store: &Store, text: &str) -> Vec<Finding> {
        let used = js::length(text);
        if store.path.ends_with(MEMORY) && used > DREAMING_CAP {
            return vec![
                Finding::info("openclaw-dreaming-full", &store.path)
                    .with("used", used)
                    .with("cap", DREAMING_CAP),
            ];
        }
        Vec::new()
    }

    fn arrival(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Arrival> {
        let store = transaction.store;
        let day = match &fields.stamp.date {
            Some(day) => text::date(day).ok_or_else(|| Refusal::invalid("date", day))?,
            None => transaction.now.date(),
        };
        let usual = Arrival::last_in(store.path.clone());
        Ok(match disk::name(&store.path) {
            USER => Arrival { mark: format!("<!-- observed: {day} | status: active -->\n\n"), ..usual },
            MEMORY => Arrival { headings: KEPT, ..usual },
            _ => {
                Arrival { path: store.path.join(format!("{day}.md")), opening: format!("# {day}\n"), ..usual }
            }
        })
    }

    fn safer_heading(&self, sections: &[Section]) -> Option<&'static str> {
        sections.iter().any(|section| section.heading.title().starts_with(PROMOTED)).then_some(KEPT)
    }

    fn follow(&self, transaction: &mut StoreTransaction, change: Change, _: Option<&str>) -> Result<()> {
        match change {
            Change::Corrected { old, new, marked } => source::correct(transaction, marked, old, new),
            _ => Ok(()),
        }
    }
}

/// The pages in `memory/` that are no daily notes. OpenClaw finds them by search.
pub struct Pages;

impl Collection for Pages {
    fn holds(&self, names: &[&str]) -> bool {
        match names {
            [name] => !Memory.is_log(name),
            [folder, ..] => !["dreaming", "imports"].contains(folder),
            [] => false,
        }
    }

    fn subfolders(&self) -> &'static [&'static str] {
        &[""]
    }
}

/// The nightly run's diary and reports, and the copies of other agents' memory.
pub struct Generated;

impl Collection for Generated {
    fn holds(&self, names: &[&str]) -> bool {
        matches!(names, ["DREAMS.md" | "dreams.md"] | [DAILY, "dreaming" | "imports", _, ..])
    }

    fn subfolders(&self) -> &'static [&'static str] {
        &["memory/dreaming", "memory/imports"]
    }
}
