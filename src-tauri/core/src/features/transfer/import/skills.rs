//! A skill is instructions and programs from elsewhere, so it arrives among those that wait for approval.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::disk::{self, Node};
use crate::engine::Prefixes;
use crate::engine::catalog::Catalog;
use crate::engine::write::Planner;
use crate::features::forget::ForgottenTexts;
use crate::features::transfer::archive::{PackedStore, outside};
use crate::features::transfer::receive::numbered;
use crate::model::{Id, Item, Mark, MarkKind, Refusal, Result, Role, Store};
use crate::stores::skills::folder_of;
use crate::text::{links, manifest};

/// A skill's files by their names in its folder, `SKILL.md` first.
type Files = Vec<(String, Node)>;

pub struct Skill {
    pub store: Id,
    pub folder: PathBuf,
    files: Files,
    /// The store that approving puts it in. None for one that was still waiting.
    destination: Option<Id>,
}

impl Skill {
    pub fn bundle(&self) -> Vec<(&str, &Node)> {
        self.files.iter().map(|(name, node)| (&**name, node)).collect()
    }

    /// The first of its files that holds a text which the person had Memtend forget.
    pub fn forgotten_file(&self, forgotten: &ForgottenTexts) -> Option<PathBuf> {
        let (name, _) = self.files.iter().find(|(_, node)| forgotten.are_in(node.text().unwrap_or("")))?;
        Some(self.folder.join(name))
    }

    /// Call it at the end of the step that put the skill in the queue, if one did.
    pub fn address(&self, planner: &mut Planner) -> Result<()> {
        let Some(destination) = self.destination else { return Ok(()) };
        let queue = planner.catalog().survey().open_store(self.store)?;
        for path in planner.files.step.clone() {
            for item in queue.contents(&path.as_path().into(), &planner.files.node(queue, &path)?).items {
                planner.marks.set(MarkKind::Destination, item.id, Some(Mark::Store(destination)));
            }
        }
        Ok(())
    }
}

/// The skills of a packed store, by name. One inside another goes with it.
fn of(packed: &PackedStore) -> Result<Vec<(String, Files)>> {
    let suffix = format!("/{}", manifest::FILE);
    let roots = packed.files.iter().filter_map(|file| file.name.strip_suffix(&suffix));
    let mut skills: BTreeMap<&str, Files> = roots.map(|root| (root, Files::new())).collect();
    for file in &packed.files {
        let mut splits = file.name.match_indices('/').map(|(at, _)| (&file.name[..at], &file.name[at + 1..]));
        let (root, name) = match splits.find(|(root, _)| skills.contains_key(root)) {
            Some(found) => found,
            None if !file.name.contains('/') && links::is_markdown(&file.name) => {
                (&*file.name, manifest::FILE)
            }
            None => return Err(outside(&format!("{}/{}", packed.folder, file.name))),
        };
        skills.entry(root).or_default().push((name.into(), file.node.clone()));
    }
    let named = skills.into_iter().filter(|(_, files)| !files.is_empty()).map(|(root, mut files)| {
        files.sort_by_key(|(name, _)| name != manifest::FILE);
        (name_of(Path::new(root)).into(), files)
    });
    Ok(named.collect())
}

fn name_of(root: &Path) -> &str {
    let name = disk::name(root);
    if links::is_markdown(name) { links::stem(name) } else { name }
}

fn is_installed(item: &Item, files: &Files) -> bool {
    let at = |name: &str| folder_of(item).map_or(item.path.to_path_buf(), |folder| folder.join(name));
    files.iter().all(|(name, node)| node.is_at(&at(name)))
}

/// The same agent's store in the same place, or else its first global one, or else the one that it will have once installed.
fn counterpart(packed: &PackedStore, prefixes: &Prefixes, catalog: &Catalog) -> Id {
    let path = prefixes.apply(&packed.path).unwrap_or(packed.path.clone());
    let own = catalog.stores().filter(|store| store.role == Role::Skills && store.owner == packed.owner);
    let own =
        own.filter(|store| store.read_only.is_none() && (store.path == path || store.project.is_none()));
    let nearest = own.min_by_key(|store| (store.path != path, store.label != packed.label));
    nearest.map_or_else(|| Store::new(&packed.owner, Role::Skills, path.into()).id, |store| store.id)
}

/// Those of the skills that no agent here has already, each with a folder of its own in the queue.
pub fn pending(stores: &[&PackedStore], prefixes: &Prefixes, catalog: &Catalog) -> Result<Vec<Skill>> {
    let mut found = Vec::new();
    for packed in stores {
        let destination = (packed.role == Role::Skills).then(|| counterpart(packed, prefixes, catalog));
        found.extend(of(packed)?.into_iter().map(|(name, files)| (name, files, destination)));
    }
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let queue = catalog.store_for(Role::PendingSkills, None)?;
    let mut live = HashMap::<&str, Vec<&Item>>::new();
    for item in catalog.items_in(|store| store.role == Role::Skills) {
        live.entry(name_of(folder_of(item).unwrap_or(&item.path))).or_default().push(item);
    }
    let mut by_name = BTreeMap::<String, Vec<(Files, Option<Id>)>>::new();
    for (name, files, destination) in found {
        let is_live = live.get(&*name).is_some_and(|all| all.iter().any(|item| is_installed(item, &files)));
        let namesakes = by_name.entry(name).or_default();
        if !is_live && !namesakes.iter().any(|(other, _)| *other == files) {
            namesakes.push((files, destination));
        }
    }
    let (format, mut skills) = (&catalog.survey().open_store(queue.id)?.format, Vec::new());
    for (name, namesakes) in by_name {
        for ((files, destination), nth) in namesakes.into_iter().zip(1..) {
            let folder = numbered(&queue.path.join(&name), nth);
            if !format.holds(queue, &folder.join(manifest::FILE)) {
                return Err(Refusal::invalid("backup-path", &name));
            }
            skills.push(Skill { store: queue.id, folder, files, destination });
        }
    }
    Ok(skills)
}
