//! The indexes of note stores, as far as each reader loads them.

use std::path::Path;

use super::briefing::index_passages;
use super::{ContextBuilder, Omission};
use crate::model::{Reader, Store};
use crate::stores::notes::INDEX;
use crate::text::{cap, index, links};

impl ContextBuilder<'_> {
    /// Gives the whole lines from the top that fit, and names each entry past them.
    pub fn index(&mut self, store: &Store, path: &Path, text: &str, reader: &Reader) {
        let text = &*self.snapshot.catalog.survey().without_hidden_lines(store, text);
        let fitting = cap::cut_at(reader, text).map_or(usize::MAX, |line| line - 1);
        let (loaded, rest) = text.split_at(text.split_inclusive('\n').take(fitting).map(str::len).sum());
        let loaded = cap::counted(reader, loaded);
        if !loaded.trim().is_empty() {
            let section = self.give(store, loaded.to_string());
            section.path = path.into();
            section.passages = index_passages(&loaded);
        }
        for line in cap::counted(reader, rest)
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        {
            let pointer = index::pointers(line).into_iter().find(|pointer| pointer.owns_line);
            let note =
                pointer.as_ref().and_then(|pointer| match links::resolve(INDEX, pointer.link.target) {
                    links::Resolved::Inside(name) => {
                        self.snapshot.catalog.reading(store.id, &store.path.join(name))
                    }
                    _ => None,
                });
            let title = pointer.map_or(line, |pointer| pointer.link.label);
            self.leave_out(store, Omission::PastCap).about(note.and_then(|note| note.items.first()), title);
        }
    }
}
