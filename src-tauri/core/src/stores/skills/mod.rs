//! Folders of skills: those that agents load, and those that wait for approval.

mod files;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub use files::{OwnFile, files_of, folder_name, folder_of, own_file, own_files, remove};

use crate::disk::{self, Node};
pub use crate::engine::format::skills::{Loader, Source};
use crate::engine::{
    Approving, Capabilities, Contents, Editing, ItemChange, Listing, Made, StoreFormat, StoreTransaction,
    is_passed_over,
};
use crate::model::{
    Can, Details, Fields, Id, Item, Kind, OperationId, Phrase, Refusal, Result, SkillDetails, Store,
};
use crate::text::retype::retyped;
use crate::text::{frontmatter, injection, links};

/// Deep enough for skills in categories, and for skills inside skills.
const DEPTH: usize = 5;
/// The most bytes that Memory Evolve takes in a skill that an agent writes.
const SUGGESTED_LIMIT: u64 = 64 << 10;

pub struct Skills {
    pub loader: Box<dyn Loader>,
    /// The skills here wait for approval, which moves them to this store.
    installs_in: Option<Id>,
}

impl Skills {
    pub fn loaded_by(loader: impl Loader + 'static) -> Self {
        Self { loader: Box::new(loader), installs_in: None }
    }

    pub fn pending(installs_in: Id, loader: impl Loader + 'static) -> Self {
        Self { installs_in: Some(installs_in), ..Self::loaded_by(loader) }
    }

    /// A skill that waits is held to the rules for new ones.
    fn flaw(&self, text: &str, path: &Path) -> Option<Phrase> {
        match self.installs_in {
            Some(_) => crate::text::manifest::flaw(text, folder_name(path)),
            None => self.loader.flaw(text),
        }
    }

    /// `text` as the new `SKILL.md`, if an agent would load it or would not have loaded the old one either.
    fn checked(&self, item: &Item, text: &str, must_be_valid: bool) -> Result<String> {
        let flaw = |text| self.flaw(text, &item.path);
        match flaw(text) {
            Some(why) if must_be_valid || flaw(&item.text).is_none() => Err(Refusal::Invalid { why }),
            _ => Ok(retyped(&item.text, text)),
        }
    }
}

/// A `skill.md` is found only on a disk that is blind to case.
fn misnamed(store: &Store, path: &Path) -> Option<Phrase> {
    let name = disk::name(path);
    (name != crate::text::manifest::FILE
        && path.parent() != Some(&store.path)
        && !path.with_file_name(crate::text::manifest::FILE).exists())
    .then(|| Phrase::new("finding-name-case").with("name", name).with("wanted", crate::text::manifest::FILE))
}

impl StoreFormat for Skills {
    fn list(&self, store: &Store) -> Listing {
        let pending = self.installs_in.is_some();
        let mut listing = Listing::of_folder(
            self,
            store,
            if pending { 2 } else { DEPTH },
            !pending && store.project.is_none(),
        );
        // One real file counts once: at the top, where every agent sees it, and else under its own name.
        let root = disk::real(&store.path);
        let mut files: Vec<_> = listing.files.drain(..).map(|path| (disk::real(&path), path)).collect();
        files.sort_by_cached_key(|(real, path)| {
            let inside = path.strip_prefix(&store.path).ok();
            let is_nested = inside.is_some_and(|inside| inside.iter().count() > 2);
            (is_nested, real.strip_prefix(&root).ok() != inside, path.clone())
        });
        let mut seen = HashSet::new();
        listing.files =
            files.into_iter().filter(|(real, _)| seen.insert(real.clone())).map(|(_, path)| path).collect();
        listing
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(&store.path) else { return false };
        let depth = inside.iter().count();
        let is_skill = match disk::name(path) {
            crate::text::manifest::FILE => depth == 2 || depth > 2 && self.installs_in.is_none(),
            name if depth == 2 => {
                name.eq_ignore_ascii_case(crate::text::manifest::FILE) && self.installs_in.is_none()
            }
            name => {
                depth == 1
                    && self.installs_in.is_none()
                    && self.loader.takes_loose_files()
                    && links::is_markdown(name)
                    && !["README.md", crate::text::manifest::FILE]
                        .iter()
                        .any(|other| name.eq_ignore_ascii_case(other))
            }
        };
        is_skill && !inside.iter().any(|part| is_passed_over(&part.to_string_lossy()))
    }

    /// People link their own skills in from anywhere. A model's or a checkout's links are not followed out.
    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        if self.installs_in.is_some() { Some(&store.path) } else { store.project_folder() }
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let identity = Id::of(disk::relative(path, &store.path));
        let item = Item::new(store.id, identity, Kind::Skill, path, text, text.into());
        let name = folder_name(path);
        let front = frontmatter::parse(text);
        let field =
            |key| front.as_ref().and_then(|front| crate::text::manifest::field(front, front.meant(key)?.key));
        let own_name =
            front.as_ref().and_then(|front| crate::text::manifest::word(front, front.meant("name")?.key));
        let item = Item { title: own_name.unwrap_or(name.into()), ..item };
        let details = SkillDetails {
            folder: path.parent().unwrap_or(path).into(),
            description: field("description"),
            pending: self.installs_in.is_some(),
            disabled: self.loader.is_off(&item),
            flaw: misnamed(store, path).or_else(|| self.flaw(text, path)),
        };
        let can: &'static [Can] = match details.disabled {
            _ if details.pending => &[Can::Approve, Can::Reject, Can::Later, Can::Edit, Can::Forget],
            _ if !self.loader.can_switch(store) => &[Can::Edit, Can::Delete, Can::Forget],
            true => &[Can::Edit, Can::Enable, Can::Delete, Can::Forget],
            false => &[Can::Edit, Can::Disable, Can::Delete, Can::Forget],
        };
        Item { can: can.into(), details: Details::Skill(Box::new(details)), ..item }.into()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, approving: self, skills: Some(&*self.loader), ..Capabilities::NONE }
    }
}

impl Editing for Skills {
    fn scan(&self, text: &str) -> Result<()> {
        if self.installs_in.is_some() { injection::refuse(text) } else { Ok(()) }
    }

    /// The title is the skill's name. Without one, the frontmatter gives it.
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let text = fields.text.as_deref().filter(|text| !text.trim().is_empty()).ok_or(Refusal::Empty)?;
        let own_name = || crate::text::manifest::field(&frontmatter::parse(text)?, "name");
        let name = fields.title.clone().or_else(own_name).unwrap_or_default();
        if let Some(why) = crate::text::manifest::flaw(text, &name) {
            return Err(Refusal::Invalid { why });
        }
        let inside = Path::new(&name).join(crate::text::manifest::FILE);
        let path = transaction.store.path.join(&inside);
        if let Some(store) = self.installs_in {
            let mut there = transaction.at(store)?;
            let installed = there.store.path.join(inside);
            if !there.node(&installed)?.is_absent() {
                return Err(Refusal::Exists { path: installed });
            }
            if text.len() as u64 > SUGGESTED_LIMIT {
                return Err(Refusal::TooLarge { path, limit: SUGGESTED_LIMIT });
            }
        }
        transaction.create(&path, Node::Absent.holding(text))?;
        Ok(Made::of(&path, text))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let Some(text) = &fields.text else { return Ok(Made::NOTHING) };
        let text = self.checked(item, text, false)?;
        let made = Made::of(&item.path, &text);
        transaction.write(&item.path, text)?;
        Ok(made)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        remove(transaction, &item.path)
    }

    /// A skill comes and goes with its folder, as far as the history holds it.
    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        match changes.first().map(|change| (&change.before, &change.after)) {
            Some((None, Some(added))) => self.remove(transaction, added),
            Some((Some(deleted), None)) if let Some(folder) = folder_of(deleted) => {
                for path in
                    transaction.records.paths(operation)?.iter().filter(|path| path.starts_with(folder))
                {
                    match transaction.records.before(operation, path)? {
                        Node::Folder => transaction.files.set_folder(transaction.store.id, path, true),
                        Node::Absent => {}
                        node => transaction.create(path, node)?,
                    }
                }
                Ok(())
            }
            _ => transaction.revert_items(path, changes, operation),
        }
    }
}

impl Approving for Skills {
    fn destination(&self, _: &Item) -> Result<Id> {
        self.installs_in.ok_or(Refusal::NotAllowed { what: Can::Approve })
    }

    /// Copies, then removes, so that it works across file systems and can be undone file by file.
    fn approve(
        &self,
        transaction: &mut StoreTransaction,
        item: &Item,
        to: Id,
        fields: &Fields,
    ) -> Result<Made> {
        let text = self.checked(item, fields.text.as_deref().unwrap_or(&item.text), true)?;
        transaction.admit(&text, "")?;
        let folder = folder_of(item).ok_or(Refusal::CannotHold)?;
        let target = transaction.at(to)?.store.path.join(disk::name(folder));
        for path in files_of(item) {
            let copy = target.join(path.strip_prefix(folder).unwrap_or(&path));
            if files::is_folder(&path) {
                transaction.files.set_folder(to, &copy, true);
                continue;
            }
            let node = match transaction.files.link(transaction.open_store, &path)? {
                _ if *path == *item.path => transaction.node(&path)?.holding(&*text),
                Some(link) => Node::Link(link),
                None => transaction.node(&path)?,
            };
            transaction.admit_credentials(node.text().unwrap_or(""), "")?;
            transaction.at(to)?.create(&copy, node)?;
        }
        self.remove(transaction, item)?;
        Ok(Made::of(&target.join(disk::name(&item.path)), &text))
    }
}
