//! A store together with the format that reads and changes it.

use std::path::Path;
use std::sync::Arc;

use super::{Agent, Contents, StoreFormat, misread};
use crate::disk::{self, Node, Stamp};
use crate::model::{Kind, Refusal, Result, Store};
use crate::text::cap;

/// A store with the format that knows its files.
pub struct OpenStore {
    pub store: Store,
    pub format: Box<dyn StoreFormat>,
    pub owner: &'static dyn Agent,
    /// False for a store that is only remembered.
    pub found: bool,
}

impl OpenStore {
    /// Refuses a path that a link leads out of the store.
    pub fn check_inside(&self, path: &Path) -> Result<()> {
        // A store inside a project may itself have become a link since it was found.
        let project =
            self.store.project_folder().filter(|project| self.store.path.starts_with(project) && !self.found);
        match self
            .format
            .boundary(&self.store)
            .into_iter()
            .chain(project)
            .all(|folder| disk::is_inside(path, folder))
        {
            true => Ok(()),
            false => Err(Refusal::OutsideStore { path: path.into() }),
        }
    }

    /// Refuses a change to the store's index that grows it past a cap.
    pub fn check_caps(&self, before: &str, after: &str) -> Result<()> {
        let Some(index) = &self.store.index else { return Ok(()) };
        let before = self.format.capabilities().dialect.measured(before);
        let after = self.format.capabilities().dialect.measured(after);
        self.store.readers.iter().try_for_each(|reader| cap::guard(reader, index, &before, &after))
    }

    /// The most bytes that a file may have. One that only lies beside the memory files is never parsed, so it may be large.
    pub fn limit(&self, path: &Path) -> u64 {
        let has_side_files = matches!(self.store.role.kind(), Kind::Note | Kind::Skill);
        if !has_side_files || self.format.holds(&self.store, path) {
            self.format.limit()
        } else {
            disk::TRACK_LIMIT
        }
    }

    /// Reads a file that the format listed.
    pub fn load(&self, path: &Path) -> Result<(Node, Option<Stamp>)> {
        // Resolving every path would cost more than reading the files, and only links can lead out.
        let plain = disk::platform::open_plain(path).ok();
        let mut folders = path
            .ancestors()
            .skip(1)
            .take_while(|part| part.as_os_str().len() > self.store.path.as_os_str().len());
        if self.format.boundary(&self.store).is_some() && (plain.is_none() || folders.any(Path::is_symlink)) {
            self.check_inside(path)?;
        }
        let read = match plain {
            Some(file) => {
                Node::read_open(path, file, self.limit(path), self.format.capabilities().shortcuts.recent())
            }
            None => Node::read_through(path, self.limit(path)),
        };
        match read? {
            (Node::Folder, _) => Err(Refusal::NotAFile { path: path.into() }),
            read => Ok(read),
        }
    }

    /// What a version of a file says. One that is [`misread`] is shown as best it can be, and nothing may be done to it.
    pub fn contents(&self, path: &Arc<Path>, node: &Node) -> Contents {
        if !node.is_file() || !self.format.holds(&self.store, path) {
            return Contents::default();
        }
        let mut contents = misread::read(self, path, node);
        contents.findings.iter_mut().for_each(|finding| finding.store = Some(self.store.id));
        contents
    }
}
