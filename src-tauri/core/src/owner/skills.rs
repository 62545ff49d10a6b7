//! Folders of skills: those that agents load, and those that wait for approval.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Contents, Desk, ItemChange, Keeper, Listing, is_passed_over};
use crate::disk::{self, Node};
use crate::format::{frontmatter, links, skill};
use crate::model::{Can, Details, Fields, Id, Item, Kind, OperationId, Refusal, Result, SkillDetails, Store};
use crate::text::{injection, with_endings_of};

/// Deep enough for skills in categories, and for skills inside skills.
const DEPTH: usize = 5;

pub struct Skills {
    /// A file `<name>.md` at the top is a skill too.
    loose_files: bool,
    /// The skills here wait for approval, which moves them to this store.
    installs_in: Option<Id>,
}

impl Skills {
    pub fn of_dsh() -> Self {
        Self { loose_files: true, installs_in: None }
    }

    pub fn of_claude() -> Self {
        Self { loose_files: false, installs_in: None }
    }

    pub fn pending(installs_in: Id) -> Self {
        Self { loose_files: false, installs_in: Some(installs_in) }
    }
}

pub fn folder_of(item: &Item) -> Option<&Path> {
    item.path.parent().filter(|_| item.path.ends_with(skill::FILE))
}

/// Everything that a skill holds, `SKILL.md` first. Links are not followed.
pub fn files_of(item: &Item) -> Vec<PathBuf> {
    let inside = folder_of(item)
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name());
    let others = inside.flatten().map(|entry| entry.into_path()).filter(|path| **path != *item.path);
    [item.path.to_path_buf()].into_iter().chain(others).collect()
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

/// `text` as the new `SKILL.md`, if an agent would load it or would not have loaded the old one either.
fn checked(item: &Item, text: &str, must_be_valid: bool) -> Result<String> {
    let name = folder_of(item).map_or(links::stem(disk::name(&item.path)), disk::name);
    match skill::flaw(text, name) {
        Some(why) if must_be_valid || skill::flaw(&item.text, name).is_none() => {
            Err(Refusal::Invalid { why })
        }
        _ if text == item.text => Ok(text.into()),
        _ => Ok(with_endings_of(&item.text, text)),
    }
}

impl Keeper for Skills {
    fn list(&self, store: &Store) -> Listing {
        let pending = self.installs_in.is_some();
        let mut listing = Listing::of_folder(
            self,
            store,
            if pending { 2 } else { DEPTH },
            !pending && store.project.is_none(),
        );
        // One real file counts once, under its own name where that is here.
        let root = disk::real(&store.path);
        let mut files: Vec<_> = listing.files.drain(..).map(|path| (disk::real(&path), path)).collect();
        files.sort_by_key(|(real, path)| {
            (real.strip_prefix(&root).ok() != path.strip_prefix(&store.path).ok(), path.clone())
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
            skill::FILE => depth == 2 || depth > 2 && self.installs_in.is_none(),
            name => {
                depth == 1
                    && self.loose_files
                    && links::is_markdown(name)
                    && !name.eq_ignore_ascii_case("README.md")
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
        let name = folder_of(&item).map_or(links::stem(disk::name(path)), disk::name);
        let front = frontmatter::parse(text);
        let field = |key| front.as_ref().and_then(|front| front.get(key));
        let details = SkillDetails {
            folder: path.parent().unwrap_or(path).into(),
            description: field("description"),
            pending: self.installs_in.is_some(),
            disabled: field(skill::DISABLED).is_some_and(|value| value.eq_ignore_ascii_case("true")),
            flaw: skill::flaw(text, name),
        };
        let can: &'static [Can] = match details.pending {
            true => &[Can::Approve, Can::Reject, Can::Later, Can::Edit, Can::Forget],
            false => &[Can::Edit, Can::Delete, Can::Forget],
        };
        let title = field("name").unwrap_or(name.into());
        Item { title, can: can.into(), details: Details::Skill(Box::new(details)), ..item }.into()
    }

    fn scan(&self, text: &str) -> Result<()> {
        if self.installs_in.is_some() { injection::refuse(text) } else { Ok(()) }
    }

    fn destination(&self, _: &Item) -> Result<Id> {
        self.installs_in.ok_or(Refusal::NotAllowed { what: Can::Approve })
    }

    fn edit(&self, desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
        let Some(text) = &fields.text else { return Ok(()) };
        desk.admit(text, &item.text)?;
        desk.write(&item.path, checked(item, text, false)?)
    }

    fn remove(&self, desk: &mut Desk, item: &Item) -> Result<()> {
        // Deleting a link spares its target.
        if let Some(link) = item
            .path
            .ancestors()
            .skip(1)
            .take_while(|part| *part != desk.store.path)
            .find(|part| part.is_symlink())
        {
            return desk.remove(link);
        }
        for path in files_of(item).into_iter().chain(folder_of(item).map(PathBuf::from)) {
            if is_folder(&path) {
                desk.files.set_folder(desk.store.id, &path, false)
            } else {
                desk.remove(&path)?
            }
        }
        Ok(())
    }

    /// A skill comes and goes with its folder, as far as the history holds it.
    fn revert(
        &self,
        desk: &mut Desk,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        match changes.first().map(|change| (&change.before, &change.after)) {
            Some((None, Some(added))) => self.remove(desk, added),
            Some((Some(deleted), None)) if let Some(folder) = folder_of(deleted) => {
                for path in desk.records.paths(operation)?.iter().filter(|path| path.starts_with(folder)) {
                    match desk.records.before(operation, path)? {
                        Node::Folder => desk.files.set_folder(desk.store.id, path, true),
                        Node::Absent => {}
                        node => desk.create(path, node)?,
                    }
                }
                Ok(())
            }
            _ => desk.revert_items(path, changes, operation),
        }
    }

    /// Copies, then removes, so that it works across file systems and can be undone file by file.
    fn approve(&self, desk: &mut Desk, item: &Item, to: Id, fields: &Fields) -> Result<()> {
        let text = checked(item, fields.text.as_deref().unwrap_or(&item.text), true)?;
        desk.admit(&text, "")?;
        let folder = folder_of(item).ok_or(Refusal::CannotHold)?;
        let target = desk.at(to)?.store.path.join(disk::name(folder));
        for path in files_of(item) {
            let copy = target.join(path.strip_prefix(folder).unwrap_or(&path));
            if is_folder(&path) {
                desk.files.set_folder(to, &copy, true);
                continue;
            }
            let node = match desk.files.link(desk.shelf, &path)? {
                _ if *path == *item.path => desk.node(&path)?.holding(&*text),
                Some(link) => Node::Link(link),
                None => desk.node(&path)?,
            };
            desk.admit_credentials(node.text().unwrap_or(""), "")?;
            desk.at(to)?.create(&copy, node)?;
        }
        self.remove(desk, item)
    }
}
