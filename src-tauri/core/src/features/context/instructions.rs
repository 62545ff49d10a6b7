//! The instruction files that an agent loads beside its memory.

use super::{ContextBuilder, InstructionFile, Size};
use crate::disk;
use crate::model::{Item, Role, Store};
use crate::stores::instructions::NAMES;

impl ContextBuilder<'_> {
    /// Those in `home`, then those of the project and the projects around it.
    pub fn instructions(&mut self, home: impl Fn(&Store) -> bool, loads: impl Fn(&str) -> bool) {
        let around = |store: &Store| self.folder().is_some_and(|folder| folder.starts_with(&store.path));
        let stores = self.snapshot.catalog.stores().filter(|store| store.role == Role::Instructions);
        let stores = stores.filter(|store| if store.project.is_some() { around(store) } else { home(store) });
        let is_loaded = |item: &&Item| {
            // The list keeps one of two names that are links to each other.
            let twin = |name: &str| disk::real(&item.path.with_file_name(name)) == disk::real(&item.path);
            loads(&item.title) || NAMES[..2].iter().copied().any(|name| loads(name) && twin(name))
        };
        let files = stores.flat_map(|store| self.snapshot.catalog.items(store.id)).filter(is_loaded);
        self.context.instructions = files
            .map(|item| InstructionFile {
                item: item.id,
                path: item.path.to_path_buf(),
                size: Size::of(&item.text),
            })
            .collect();
    }
}
