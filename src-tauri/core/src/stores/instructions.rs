//! `AGENTS.md` and `CLAUDE.md`. People write these, so Memtend only shows, searches and opens them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;
use crate::engine::{Agent, Contents, Discovery, Listing, StoreFormat};
use crate::model::{Id, Item, Kind, Role, Store};
use crate::text::without_bom;

pub const NAMES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"];

pub struct Instructions;

impl Agent for Instructions {
    fn id(&self) -> &'static str {
        "instructions"
    }

    fn name(&self) -> &'static str {
        "Instructions"
    }

    fn recognises(&self, _: &Path) -> bool {
        false
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let claude = discovery.home.folder_of("CLAUDE_CONFIG_DIR", ".claude");
        let global: Vec<PathBuf> = crate::agents::dsh::found_homes(discovery)
            .iter()
            .map(|home| home.folder.clone())
            .chain([claude])
            .collect();
        let projects =
            discovery.local_projects().into_iter().map(|(folder, project)| (folder, Some(project)));
        for (folder, project) in global.into_iter().map(|folder| (folder, None)).chain(projects) {
            if NAMES.iter().any(|name| discovery.clues().exists(&folder.join(name))) {
                let label = project.is_none().then(|| disk::name(&folder).into());
                discovery.keep(Store { label, ..discovery.store(Role::Instructions, folder, project) }, Self);
            }
        }
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(Self)
    }
}

impl StoreFormat for Instructions {
    fn list(&self, store: &Store) -> Listing {
        let mut listing = Listing::of_files(NAMES.map(|name| store.path.join(name)));
        // One is often a link to the other.
        let real: Vec<PathBuf> =
            listing.files.iter().filter(|file| !file.is_symlink()).map(|file| disk::real(file)).collect();
        listing.files.retain(|file| !file.is_symlink() || !real.contains(&disk::real(file)));
        listing
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        path.strip_prefix(&store.path).is_ok_and(|inside| NAMES.iter().any(|name| inside == Path::new(name)))
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        store.project_folder()
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let name = disk::relative(path, &store.path);
        let body = without_bom(text).replace("\r\n", "\n");
        let item = Item::new(store.id, Id::of(&name), Kind::Instructions, path, text, body);
        Item { title: name, ..item }.into()
    }
}
