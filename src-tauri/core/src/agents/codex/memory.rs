//! `memory_summary.md`, which Codex always loads, and `MEMORY.md`, which it reads when it needs to.
//!
//! A model writes both, to shapes that it is only asked to keep.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::corrections;
use super::pipeline::{Pipeline, SUMMARY};
use super::projects::folder_named;
use crate::disk::{self, lock::Lock};
use crate::engine::StoreTransaction;
use crate::engine::catalog::Catalog;
use crate::model::{Fields, Finding, Item, Reader, Result, Store};
use crate::stores::bullets::{Arrival, Change, Conventions, Section, leading_date};
use crate::text::without_bom;

/// 2,500 tokens, at four bytes each.
pub const SUMMARY_CAP: usize = 10_000;
const VERSION_LINE: &str = "v1";

/// Where a fact came from: `[Task 1][Task 3]`, `[ad-hoc note]`.
static SOURCES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:[ \t]*\[(?:Tasks? [0-9][^\]\n]*|ad-hoc note)\])+$").expect("valid"));

/// It stands in each task group that the skill was drawn from.
static SKILL_POINTER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^- Related skill: `?skills/[^/\s]+/SKILL\.md`?(?: ?\[Task [0-9]+\])*$").expect("valid")
});

pub struct Memory(pub Pipeline);

/// The bytes that Codex leaves out of a summary, which it trims first.
pub fn dropped(text: &str) -> Option<Range<usize>> {
    let start = text.len() - text.trim_start().len();
    let end = text.trim_end().len();
    if end <= start + SUMMARY_CAP {
        return None;
    }
    Some(text.floor_char_boundary(start + SUMMARY_CAP / 2)..text.ceil_char_boundary(end - SUMMARY_CAP / 2))
}

impl Conventions for Memory {
    /// Whatever lies in the folder itself is shown to the model as something to learn.
    fn archive(&self, store: &Store) -> Option<PathBuf> {
        let folder = format!("{}-archive", disk::name(&self.0.folder));
        Some(self.0.folder.with_file_name(folder).join(disk::name(&store.path)))
    }

    fn lock(&self) -> Option<Lock> {
        self.0.lock()
    }

    fn is_preamble(&self, paragraph: &str) -> bool {
        paragraph.lines().all(|line| line.starts_with("scope:") || line.starts_with("applies_to:"))
    }

    fn is_bookkeeping(&self, statement: &str, sections: &[Section]) -> bool {
        match sections.last() {
            Some(_) if SKILL_POINTER.is_match(statement) => true,
            Some(section) => matches!(section.heading.title(), "rollout_summary_files" | "keywords"),
            None => statement == VERSION_LINE,
        }
    }

    fn unmarked(&self, statement: &str) -> Range<usize> {
        0..SOURCES.find(statement).map_or(statement.len(), |sources| sources.start())
    }

    fn folder(&self, sections: &[Section]) -> Option<String> {
        let parts =
            sections.iter().rev().flat_map(|section| [&section.heading].into_iter().chain(&section.preamble));
        parts.flat_map(|part| part.body().lines()).find_map(|line| folder_named(line, self.0.user_home()))
    }

    fn date(&self, _: &Path, _: &str, sections: &[Section]) -> Option<jiff::civil::Date> {
        leading_date(sections.last()?.heading.title())
    }

    fn measured<'a>(&self, text: &'a str) -> &'a str {
        text.trim()
    }

    fn dropped(&self, _: &Store, _: &Reader, text: &str) -> Option<Range<usize>> {
        dropped(text)
    }

    fn findings(&self, store: &Store, text: &str) -> Vec<Finding> {
        let is_current = text.lines().next() == Some(VERSION_LINE) || without_bom(text).trim().is_empty();
        if store.path.ends_with(SUMMARY) && !is_current {
            return vec![Finding::info("codex-summary-version", &store.path).at(1)];
        }
        Vec::new()
    }

    fn arrival(&self, transaction: &mut StoreTransaction, _: &Fields) -> Result<Arrival> {
        let arrival = Arrival::last_in(transaction.store.path.clone());
        if arrival.path.ends_with(SUMMARY) {
            return Ok(Arrival {
                opening: format!("{VERSION_LINE}\n"),
                headings: "## General Tips\n",
                ..arrival
            });
        }
        let headings = "# Task Group: notes from the user\n\n\
            scope: What the user asked Codex to remember, for any project.\n\n## Reusable knowledge\n";
        Ok(Arrival { headings, ..arrival })
    }

    fn check_free(&self) -> Result<()> {
        self.0.check_free()
    }

    fn has_returned(&self, catalog: &Catalog, fact: &Item) -> bool {
        corrections::has_returned(catalog, self.0.notes_store(), fact)
    }

    fn follow(&self, transaction: &mut StoreTransaction, change: Change, folder: Option<&str>) -> Result<()> {
        corrections::leave_note(transaction.at(self.0.notes_store())?, change, folder)
    }
}
