//! What Forget will do, or has done, as the person is shown it.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use super::stores::StoreChanges;
use super::subject::{Subject, lines_of};
use crate::disk::{FileChange, Node};
use crate::engine::history::Erased;
use crate::features::display::masked::wording;
use crate::model::{Id, Item, Kind};
use crate::text::credential::Masker;
use crate::text::invisible;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Forgotten {
    /// A hash of the changed lines. A request that carries it is refused if any others would change.
    pub shown: Id,
    /// The items that are removed or changed.
    pub items: Vec<Holder>,
    pub files: Vec<ChangedFile>,
    /// Lines that only the history still has, and that go from it.
    pub earlier_lines: Vec<String>,
    /// How many stored versions of files are rewritten or dropped.
    pub versions: usize,
    /// How many unsaved drafts are.
    pub drafts: usize,
    /// How many proposals that wait in the Inbox are.
    pub proposals: usize,
    /// The words are in nothing that Forget can change.
    pub found_nothing: bool,
    pub choices: Vec<Choice>,
    /// What may still hold the words afterwards.
    pub left: Vec<Left>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ForgetHolder")]
pub struct Holder {
    pub id: Id,
    pub kind: Kind,
    pub store: Id,
    pub path: PathBuf,
}

impl From<&Item> for Holder {
    fn from(item: &Item) -> Self {
        Self { id: item.id, kind: item.kind, store: item.store, path: item.path.to_path_buf() }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ForgetFile")]
pub struct ChangedFile {
    pub path: PathBuf,
    pub deleted: bool,
    /// All of them, however many.
    pub lines: Vec<ChangedLine>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ForgetLine")]
pub struct ChangedLine {
    pub added: bool,
    /// From 1: in the new file if it is added, else in the old.
    pub number: usize,
    pub text: String,
}

/// Something that changes only if it is ticked.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ForgetChoice")]
pub struct Choice {
    pub id: Id,
    pub effect: Effect,
    pub ticked: bool,
    pub title: String,
    pub path: Option<PathBuf>,
    /// The words with what stands around them, if only those would be blanked.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ForgetEffect")]
pub enum Effect {
    /// Removes an item that says exactly the same.
    RemoveCopy,
    /// Removes one that says nearly the same, or what an earlier wording did.
    RemoveAlike,
    /// Removes the item that a forgotten wording has since become.
    RemoveSuccessor,
    /// Blanks the words in an item that says more.
    Blank,
    /// Blanks them in drafts and earlier versions of other items.
    BlankHistory,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "ForgetLeft")]
pub struct Left {
    pub path: PathBuf,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ForgetReason")]
pub enum Reason {
    NotTicked,
    /// In another case, wrapped differently, or as the target of a link.
    Variant,
    /// Blanking the words would leave a file that its agent cannot read.
    Syntax,
    ReadOnly,
    Hidden,
    /// No memory file: a backup, a conflict copy, a swap file, a skill's script.
    OtherFile,
    FileName,
    /// The file is replaced under this name only, and keeps the words under its other one.
    HardLink,
    Unreadable,
    Git,
    OldHistory,
    /// Its path is the address of the remote.
    SyncRemote,
}

fn changed_file(change: &FileChange) -> ChangedFile {
    let before = change.before.text().unwrap_or("");
    let after = change.after.text().unwrap_or("");
    let diff = TextDiff::from_lines(before, after);
    let changed = diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal);
    let lines = changed.map(|line| ChangedLine {
        added: line.tag() == ChangeTag::Insert,
        number: line.old_index().or(line.new_index()).unwrap_or(0) + 1,
        text: line.value().trim_end_matches(['\r', '\n']).into(),
    });
    ChangedFile { path: change.path.clone(), deleted: change.after.is_absent(), lines: lines.collect() }
}

pub fn changed_files(changes: &[FileChange]) -> Vec<ChangedFile> {
    let is_file = |change: &&FileChange| change.before != Node::Folder && change.after != Node::Folder;
    changes.iter().filter(is_file).map(changed_file).collect()
}

/// Line numbers are left out, so that it does not matter what an agent writes elsewhere in a file.
pub fn hash_of(files: &[ChangedFile]) -> Id {
    let mut hash = Id::default();
    for file in files {
        hash = hash.join(Id::of_path(&file.path)).and([u8::from(file.deleted)]);
        // A last entry is parted from the others by the line before it, and any other by the line after it.
        let mut lines: Vec<(bool, &str)> = file.lines.iter().map(|line| (line.added, &*line.text)).collect();
        lines.sort_unstable();
        for (added, text) in lines {
            hash = hash.and([u8::from(added)]).and(text);
        }
    }
    hash
}

fn earlier_lines(subject: &Subject) -> Vec<String> {
    let mut seen: HashSet<&str> = subject.removed.iter().flat_map(lines_of).collect();
    let withdrawn = subject.withdrawn_lines.iter().map(String::as_str);
    let all = subject.whole_wordings().flat_map(lines_of).chain(withdrawn);
    all.filter(|line| seen.insert(*line)).map(String::from).collect()
}

impl Forgotten {
    /// With credentials masked and invisible characters spelled out.
    pub(super) fn new(
        subject: &Subject,
        stores: StoreChanges,
        files: Vec<ChangedFile>,
        erased: Erased,
        left: Vec<Left>,
    ) -> Self {
        let changed = stores.changes.iter().filter_map(|change| change.before.text());
        let unchanged = stores.left.values().filter_map(|(_, node)| node.text());
        let masker = Masker::of(subject.wordings.iter().flat_map(wording).chain(changed).chain(unchanged));
        let mut report = Self {
            shown: hash_of(&files),
            found_nothing: files.is_empty() && stores.choices.is_empty() && erased.is_empty(),
            items: subject.removed.iter().map(Holder::from).chain(stores.blanked).collect(),
            files,
            earlier_lines: earlier_lines(subject),
            versions: erased.versions,
            drafts: erased.drafts,
            proposals: erased.proposals,
            choices: stores.choices,
            left,
        };
        let in_files = report.files.iter_mut().flat_map(|file| &mut file.lines).map(|line| &mut line.text);
        let in_choices = report.choices.iter_mut().flat_map(|it| it.lines.iter_mut().chain([&mut it.title]));
        for text in in_files.chain(in_choices).chain(&mut report.earlier_lines) {
            *text = invisible::reveal(&masker.mask(text));
        }
        report
    }
}
