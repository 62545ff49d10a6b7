//! A skill's files, one at a time.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::{self, Node};
use crate::engine::catalog::Catalog;
use crate::features::display::diff::Run;
use crate::features::display::{diff, markdown};
use crate::model::{Can, Id, Phrase, Result};
use crate::stores::skills::{OwnFile, own_file, own_files};

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct FileQuery {
    pub skill: Id,
    /// `SKILL.md`, if left out.
    pub file: Option<Id>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillView {
    pub skill: Id,
    /// The id and name of each, `SKILL.md` first.
    pub files: Vec<(Id, String)>,
    /// The one that the rest is about.
    pub file: Id,
    pub path: PathBuf,
    /// Absent if it is not text.
    pub text: Option<String>,
    pub editable: bool,
    /// The text with its invisible characters shown.
    pub source: Vec<Run>,
    /// The instructions of `SKILL.md`, rendered.
    pub html: Option<String>,
    /// Why it is not shown as text, or that it can be run.
    pub remark: Option<Phrase>,
}

/// A file's text if it has one, and what else there is to say of it. A link is named and never followed.
pub fn contents(path: &Path) -> Option<(Option<String>, Option<Phrase>)> {
    Some(match Node::read(path, disk::NOTE_LIMIT) {
        Ok(Node::Absent | Node::Folder) => return None,
        Ok(Node::Link(target)) => (None, Some(Phrase::new("file-link").with("target", &*target))),
        Ok(node) => match node.text() {
            Some(text) => (Some(text.into()), node.is_runnable().then(|| Phrase::new("file-runnable"))),
            None => (None, Some(Phrase::new("file-binary").with("bytes", node.bytes().len()))),
        },
        Err(refusal) => (None, Some(refusal.phrase())),
    })
}

pub fn skill(catalog: &Catalog, query: FileQuery) -> Result<SkillView> {
    let item = catalog.item(query.skill)?;
    let OwnFile { id, path, .. } = own_file(item, query.file)?;
    let is_main = path == *item.path;
    let (text, remark) =
        if is_main { (Some(item.text.clone()), None) } else { contents(&path).unwrap_or_default() };
    Ok(SkillView {
        skill: item.id,
        files: own_files(item).into_iter().map(|file| (file.id, file.name)).collect(),
        file: id,
        path,
        editable: text.is_some() && item.can(Can::Edit) && catalog.store(item.store)?.read_only.is_none(),
        source: text.as_deref().map(diff::plain).unwrap_or_default(),
        html: is_main.then(|| markdown::render(catalog, item, &[])),
        text,
        remark,
    })
}
