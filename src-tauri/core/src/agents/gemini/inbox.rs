//! The patches that Gemini's memory agent proposes. A model wrote their paths, so each sort may touch only its own files.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::RULES;
use super::diff::{self, FilePatch};
use super::memory::{self, INDEX};
use crate::disk::{self, Node};
use crate::engine::{
    Approving, Capabilities, Contents, Editing, ItemChange, Listing, Made, StoreFormat, StoreTransaction,
    Survey,
};
use crate::model::{
    Can, Details, Fields, Finding, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Role, Store,
    SuggestionDetails, TITLE_LENGTH, shortened,
};
use crate::text::{line_at, links};

pub const FOLDER: &str = ".inbox";
pub const GLOBAL: &str = "global";
const DEPTH: usize = 4;

/// The store's path is [`FOLDER`], in a project's memory.
pub struct Patches {
    pub memory: PathBuf,
    pub global_rules: PathBuf,
    pub global_store: Id,
    /// The folders of skills that a patch may change, with their stores.
    pub skills: Vec<(PathBuf, Id)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Private,
    Global,
    Skill,
}

impl Patches {
    fn folders(&self) -> [(Sort, PathBuf); 3] {
        let inbox = self.memory.join(FOLDER);
        [
            (Sort::Private, inbox.join("private")),
            (Sort::Global, inbox.join(GLOBAL)),
            (Sort::Skill, self.memory.join("skills")),
        ]
    }

    fn sort_of(&self, patch: &Path) -> Option<Sort> {
        let is_in = |(sort, folder): &(Sort, PathBuf)| match sort {
            // Deeper files are those of proposed skills.
            Sort::Skill => patch.parent() == Some(folder),
            _ => patch.starts_with(folder),
        };
        self.folders().into_iter().find(is_in).map(|(sort, _)| sort)
    }

    /// A target as its store spells it, if a patch of this sort may change it. Links are resolved first.
    fn allowed(&self, sort: Sort, target: &Path) -> Option<PathBuf> {
        if target.components().any(|part| part == Component::ParentDir)
            || target.is_symlink() && !target.exists()
        {
            return None;
        }
        let real = disk::real(target);
        let respelled = |folder: &Path| Some(folder.join(real.strip_prefix(disk::real(folder)).ok()?));
        match sort {
            Sort::Global => (real == disk::real(&self.global_rules)).then(|| self.global_rules.clone()),
            Sort::Skill => self.skills.iter().find_map(|(folder, _)| respelled(folder)),
            Sort::Private => respelled(&self.memory).filter(|path| {
                let name = disk::name(path);
                path.parent() == Some(&self.memory) && links::is_markdown(name) && !name.starts_with('.')
            }),
        }
    }

    /// The store that a file which may be changed is in.
    fn store_of(&self, survey: &Survey, path: &Path) -> Id {
        let mut found = survey.open_stores().iter().filter(|open| open.found);
        let holder = found.find(|open| open.format.holds(&open.store, path)).map(|open| open.store.id);
        holder.or(self.skills_around(path)).unwrap_or(Store::settings_id())
    }

    fn skills_around(&self, path: &Path) -> Option<Id> {
        self.skills.iter().find(|(folder, _)| path.starts_with(folder)).map(|(_, store)| *store)
    }
}

/// The words of the one line that a patch adds, if that is all that it does.
fn only_line<'a>(files: &'a [FilePatch]) -> Option<&'a str> {
    let [file] = files else { return None };
    match file.changes().collect::<Vec<_>>()[..] {
        [('+', line)] => Some(line.strip_prefix("- ").unwrap_or(line)),
        _ => None,
    }
}

/// In signs, which need no translating.
fn described(files: &[FilePatch]) -> String {
    let describe = |file: &FilePatch| {
        let lines =
            file.changes().map(|(sign, line)| format!("\n{} {line}", if sign == '+' { '+' } else { '−' }));
        format!("{}{}", disk::name(&file.target), lines.collect::<String>())
    };
    files.iter().map(describe).collect::<Vec<_>>().join("\n\n")
}

fn refusal(key: &'static str, path: &Path) -> Refusal {
    Refusal::Invalid { why: Phrase::new(key).with("path", path) }
}

impl StoreFormat for Patches {
    fn list(&self, store: &Store) -> Listing {
        let mut listing =
            Listing { folders: vec![self.memory.clone(), store.path.clone()], ..Listing::default() };
        for (_, folder) in self.folders() {
            listing.append(Listing::under(self, store, &folder, DEPTH, false));
        }
        listing
    }

    fn holds(&self, _: &Store, path: &Path) -> bool {
        disk::name(path).ends_with(".patch") && self.sort_of(path).is_some()
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        store.path.parent()
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, source: &str) -> Contents {
        use Can::*;
        let Some(sort) = self.sort_of(path) else { return Contents::default() };
        let files = match diff::parse(source) {
            Ok(files) => files,
            Err(line) => {
                let findings = vec![Finding::issue("gemini-bad-patch", path).at(line as u32)];
                return Contents { findings, ..Contents::default() };
            }
        };
        let stray = files.iter().find(|file| self.allowed(sort, &file.target).is_none());
        let can: &'static [Can] = match only_line(&files) {
            Some(_) => &[Approve, Reject, Later, Edit, Forget],
            None => &[Approve, Reject, Later, Forget],
        };
        let details = SuggestionDetails {
            target: Some(match sort {
                Sort::Private => Role::ProjectFacts,
                Sort::Global => Role::Instructions,
                Sort::Skill => Role::Skills,
            }),
            project: store.project.clone().filter(|_| sort != Sort::Global),
            reason: None,
            hits: 1,
            session: None,
            tags: Default::default(),
        };
        let text = only_line(&files).map_or_else(|| described(&files), String::from);
        let mut first_words = files
            .iter()
            .flat_map(FilePatch::changes)
            .map(|(_, line)| line.trim_start_matches(['#', '-', ' ']));
        let title = first_words.find(|words| !words.is_empty()).unwrap_or(disk::name(path));
        let identity = Id::of(disk::relative(path, &self.memory));
        let mut contents = Contents::from(Item {
            title: shortened(title, TITLE_LENGTH),
            can: can.into(),
            details: Details::Suggestion(Box::new(details)),
            ..Item::new(store.id, identity, Kind::Suggestion, path, source, text)
        });
        if let Some(stray) = stray {
            let line = line_at(source, source.find(&*stray.target.to_string_lossy()).unwrap_or(0));
            contents
                .findings
                .push(Finding::issue("gemini-stray-patch", path).at(line).with("target", &*stray.target));
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, approving: self, ..Capabilities::NONE }
    }
}

impl Editing for Patches {
    fn edit(&self, _: &mut StoreTransaction, _: &Item, _: &Fields) -> Result<Made> {
        Err(Refusal::invalid("edit-suggestion", ""))
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        transaction.remove(&item.path)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        transaction.revert_file(path, changes, operation)
    }
}

impl Approving for Patches {
    fn destination(&self, item: &Item) -> Result<Id> {
        Ok(match self.sort_of(&item.path).ok_or(Refusal::CannotHold)? {
            Sort::Private => memory::facts_store(&self.memory),
            Sort::Global => self.global_store,
            Sort::Skill => {
                let patch = disk::hint(&item.path).unwrap_or_default();
                let files = diff::parse(&patch).unwrap_or_default();
                let target = files.iter().find_map(|file| self.allowed(Sort::Skill, &file.target));
                target.and_then(|target| self.skills_around(&target)).unwrap_or(item.store)
            }
        })
    }

    /// All of a patch or none of it.
    fn approve(
        &self,
        transaction: &mut StoreTransaction,
        item: &Item,
        _: Id,
        fields: &Fields,
    ) -> Result<Made> {
        let sort = self.sort_of(&item.path).ok_or(Refusal::CannotHold)?;
        let source = transaction.text(&item.path)?;
        let mut files = diff::parse(&source).map_err(|_| Refusal::Changed)?;
        if let Some(edited) =
            fields.text.as_deref().map(str::trim).filter(|text| !text.is_empty() && *text != item.text)
        {
            let old = only_line(&files).ok_or(Refusal::NotAllowed { what: Can::Edit })?.to_owned();
            files[0].reword(&old, edited);
        }
        let mut new_pages = Vec::new();
        for file in &files {
            let path = self
                .allowed(sort, &file.target)
                .ok_or_else(|| refusal("gemini-stray-patch", &file.target))?;
            let mut there = transaction.at(self.store_of(transaction.records.survey(), &path))?;
            if there.store.hidden {
                return Err(refusal("gemini-hidden-patch", &path));
            }
            let old = there.text(&path)?;
            let is_absent = there.node(&path)? == Node::Absent;
            if file.is_new && !is_absent {
                return Err(Refusal::Exists { path });
            }
            let stale = || refusal("gemini-stale-patch", &path);
            if is_absent && !file.is_new {
                return Err(stale());
            }
            let new = file.applied_to(&old).ok_or_else(stale)?;
            there.admit(&new, &old)?;
            there.write(&path, new)?;
            if file.is_new && sort == Sort::Private && ![INDEX, RULES].contains(&disk::name(&path)) {
                new_pages.push(path);
            }
        }
        for page in new_pages {
            memory::point_at(transaction, &page)?;
        }
        transaction.remove(&item.path)?;
        Ok(Made::NOTHING)
    }
}
