//! Repairs, as plain data. Each is worked out again from fresh bytes, so one that is no longer needed does nothing.

mod files;
mod notes;

pub use files::mended_skill;
pub use notes::{bare_name, line_for};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::features::budget::compact::Compaction;
use crate::features::duplicates::merge::merge;
use crate::features::graph::changes::GraphAction;
use crate::model::{Action, Edit, Id, Mark, MarkKind, Phrase, Result, Target};
pub use crate::stores::notes::listing::repeated_lines;

/// A `file` is the hash of a path that the store lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "fix", rename_all = "snake_case")]
#[ts(optional_fields)]
pub enum Fix {
    /// Makes the edit that goes with a flaw in a note's frontmatter or labels.
    Mend {
        note: Id,
        kind: String,
        subject: String,
    },
    SetFields {
        note: Target,
        fields: Vec<(String, String)>,
    },
    /// Gives a note a name that no other has.
    Rename {
        note: Target,
    },
    BareWikilink {
        note: Id,
        link: String,
    },
    /// Drops the index lines for a note that repeat an earlier one.
    DropRepeats {
        note: Id,
    },
    AddPointer {
        note: Id,
    },
    Repoint {
        store: Id,
        target: String,
        note: Id,
    },
    RemovePointer {
        store: Id,
        target: String,
    },
    BuildIndex {
        store: Id,
    },
    /// Removes a symbolic link, and spares what it leads to.
    RemoveLink {
        store: Id,
        file: Id,
    },
    /// Writes a file's entries back in the one form that their owner reads.
    Respace {
        store: Id,
        file: Id,
    },
    /// `version` is the hash of the whole file, since a line's number means nothing in another.
    DropLine {
        store: Id,
        file: Id,
        version: Id,
        line: u32,
    },
    MendSkill {
        skill: Target,
    },
    GitIgnore {
        store: Id,
    },
    /// Edits out one of an item's [`credentials`].
    Redact {
        item: Target,
        nth: usize,
    },
    StripInvisible {
        item: Target,
    },
    /// Keeps one item, perhaps reworded or in the store `to`, and archives the others.
    Merge {
        keep: Target,
        others: Vec<Target>,
        text: Option<String>,
        /// New words for the kept item's other parts, such as its description, where they repeated the old text.
        repeats: Option<Box<Edit>>,
        to: Option<Id>,
    },
    Act {
        action: Box<Action>,
    },
    Compact {
        compaction: Compaction,
    },
    Graph {
        action: GraphAction,
    },
    Dismiss {
        finding: Id,
        dismissed: bool,
    },
}

impl Fix {
    pub fn act(action: Action) -> Self {
        Self::Act { action: Box::new(action) }
    }

    fn take(&self, planner: &mut Planner) -> Result<()> {
        match self {
            Self::Mend { note, kind, subject } => notes::mend(planner, *note, kind, subject),
            Self::SetFields { note, fields } => notes::set_fields(planner, *note, fields),
            Self::Rename { note } => notes::rename(planner, *note),
            Self::BareWikilink { note, link } => notes::bare_wikilink(planner, *note, link),
            Self::DropRepeats { note } => notes::drop_repeats(planner, *note),
            Self::AddPointer { note } => notes::add_pointer(planner, *note),
            Self::Repoint { store, target, note } => notes::repoint(planner, *store, target, Some(*note)),
            Self::RemovePointer { store, target } => notes::repoint(planner, *store, target, None),
            Self::BuildIndex { store } => notes::build_index(planner, *store),
            Self::RemoveLink { store, file } => files::remove_link(planner, *store, *file),
            Self::Respace { store, file } => files::respace(planner, *store, *file),
            Self::DropLine { store, file, version, line } => {
                files::drop_line(planner, *store, *file, *version, *line)
            }
            Self::MendSkill { skill } => files::mend_skill(planner, *skill),
            Self::GitIgnore { store } => files::git_ignore(planner, *store),
            Self::Redact { item, nth } => files::redact(planner, *item, *nth),
            Self::StripInvisible { item } => files::strip_invisible(planner, *item),
            Self::Merge { keep, others, text, repeats, to } => {
                merge(planner, *keep, others, text.as_deref(), repeats.as_deref(), *to)
            }
            Self::Act { action } => take_all(action.as_ref(), planner),
            Self::Compact { compaction } => take_all(compaction, planner),
            Self::Graph { action } => take_all(action, planner),
            Self::Dismiss { finding, dismissed } => {
                planner.marks.set(MarkKind::Dismissed, *finding, dismissed.then_some(Mark::Set));
                Ok(())
            }
        }
    }
}

fn take_all(steps: &dyn Steps, planner: &mut Planner) -> Result<()> {
    for nth in 0..steps.ids().len() {
        steps.take(planner, nth)?;
    }
    Ok(())
}

/// A fix with the finding that it is for, which is the id of its step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "HealthRepair")]
pub struct Repair {
    pub finding: Id,
    pub fix: Fix,
}

/// Repairs as one operation. Each succeeds or is refused alone.
pub struct Repairs(pub Vec<Repair>);

impl Steps for Repairs {
    fn ids(&self) -> Vec<Id> {
        self.0.iter().map(|repair| repair.finding).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        let (fix, count) = (&self.0[nth].fix, planner.tally.count + 1);
        fix.take(planner)?;
        let summary = match fix {
            Fix::Dismiss { dismissed: true, .. } => Phrase::new("operation-dismissed"),
            Fix::Dismiss { .. } => Phrase::new("operation-undismissed"),
            Fix::Merge { others, .. } if count == 1 => {
                Phrase::new("operation-merged-duplicates").with("items", others.len() + 1)
            }
            _ => Phrase::new("operation-fixed"),
        };
        (planner.tally.count, planner.tally.instead) = (count, Some(summary.with("count", count)));
        Ok(Made::NOTHING)
    }
}
