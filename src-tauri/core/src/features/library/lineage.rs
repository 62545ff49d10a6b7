//! What only the history knows of an item: where it came from, what it has become, and what it used to be called.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::features::display::row::FormerTitle;
use crate::features::library::Provenance;
use crate::model::{Actor, Details, Id, Item, Kind, Operation, Result};
use crate::stores::notes::unarchived;
use crate::text::index;
use crate::{Session, disk};

/// How many changes back an item is followed to find its beginning.
const LINEAGE: usize = 200;

/// The operations that wrote an item, and that last changed it.
fn first_and_last(history: &History, item: Id) -> Result<(Option<Operation>, Option<Operation>)> {
    let lineage = history.lineage(item, LINEAGE)?;
    let (Some(&(newest, _)), Some(&(oldest, id_then))) = (lineage.first(), lineage.last()) else {
        return Ok((None, None));
    };
    let earliest = history.operation(oldest)?;
    // Approving, moving, renaming, restoring and importing all make a new item of words that someone else wrote.
    let is_author = earliest.actor != Actor::Person || earliest.summary.key == "operation-added";
    if !is_author || !history.was_added_by(oldest, id_then)? {
        return Ok((None, Some(history.operation(newest)?)));
    }
    let last = if newest == oldest { None } else { Some(history.operation(newest)?) };
    Ok((Some(earliest), last))
}

impl Session {
    pub fn provenance(&self, id: Id) -> Result<Provenance> {
        let item = self.catalog().item(id)?.clone();
        let (first, last) = self.with_history(|history| first_and_last(history, id))?;
        let (created, session) = match &item.details {
            Details::Note(note) => {
                (note.created.as_deref().and_then(crate::text::date), note.session.clone())
            }
            _ => (None, item.suggestion().and_then(|suggestion| suggestion.session.clone())),
        };
        let branch = item.tags().and_then(|tags| tags.git.clone());
        Ok(Provenance { written: created.or(item.date), session, branch, first, last })
    }

    /// The item that had this id, as it is now. None if it has gone.
    pub(crate) fn present<'a>(&self, catalog: &'a Catalog, id: Id) -> Result<Option<&'a Item>> {
        if let Ok(item) = catalog.item(id) {
            return Ok(Some(item));
        }
        let since = match self.snapshot().marks.renamed(id) {
            Some(renamed) => renamed,
            None => self.with_history(|history| history.descendant(id, 0))?,
        };
        Ok(catalog.item(since).ok())
    }

    /// Has every archived note go by the title that its index gave it.
    pub fn recall_archived_titles(&self) -> Result<()> {
        let catalog = self.catalog();
        self.recall_titles(&catalog, catalog.items_in(|store| store.role.kind() == Kind::Note))
    }

    /// Has the archived notes among `items` go by the titles that their index gave them.
    ///
    /// A note's line leaves the index when it is archived, so only the history still has it.
    pub fn recall_titles<'a>(
        &self,
        catalog: &Catalog,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> Result<()> {
        let mut indexes = HashMap::new();
        for note in items.into_iter().filter(|item| item.archived && item.kind == Kind::Note) {
            let store = catalog.store(note.store)?;
            let (Some(index), Some(reading)) = (&store.index, catalog.reading(store.id, &note.path)) else {
                continue;
            };
            if reading.kept::<FormerTitle>().is_some() {
                continue;
            }
            let name = disk::relative(&note.path, &store.path);
            let name = unarchived(&name).unwrap_or(&name);
            let title = self.with_history(|history| {
                for (operation, _) in history.lineage(note.id, LINEAGE)? {
                    if let Entry::Vacant(unread) = indexes.entry((store.id, operation)) {
                        let then = history.before(operation, index)?.unwrap_or_default();
                        unread.insert(index::listed(&then.decoded()));
                    }
                    if let Some(listed) = indexes[&(store.id, operation)].get(name) {
                        return Ok(Some(listed.title.clone()));
                    }
                }
                Ok(None)
            })?;
            if let Some(title) = title {
                reading.derived(|| FormerTitle(title));
            }
        }
        Ok(())
    }
}
