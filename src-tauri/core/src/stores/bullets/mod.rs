//! Free Markdown in which each top-level bullet or paragraph is one fact or log entry.

mod changes;
mod context;
mod conventions;
mod headings;
mod items;
mod outline;
mod revert;
mod separators;
mod uniting;
mod wording;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

pub use context::give_shortened;
pub use conventions::{Arrival, Change, Conventions};
pub use outline::Section;
use outline::{MERGE_UNIT, Outline};
use wording::Wording;

use crate::disk;
use crate::disk::lock::Lock;
use crate::engine::catalog::Catalog;
use crate::engine::{Capabilities, Contents, Dialect, Listing, StoreFormat};
use crate::model::{Item, Kind, Store};
use crate::text::merge::MergeUnit;
use crate::text::{self, cap};

pub struct Bullets<C>(pub C);

impl<C: Conventions> Bullets<C> {
    fn wording<'a>(&self, statement: &'a str) -> Wording<'a> {
        Wording::of(statement, self.0.unmarked(statement))
    }

    /// The sections that the headings at some places open.
    fn sections(&self, outline: &Outline, headings: &[usize]) -> Vec<Section> {
        let section = |&at: &usize| {
            let next = outline.parts.get(at + 1);
            let preamble = next.filter(|next| next.is_statement() && self.0.is_preamble(next.body()));
            Section { heading: outline.parts[at].clone(), preamble: preamble.cloned() }
        };
        headings.iter().map(section).collect()
    }
}

fn is_folder(store: &Store) -> bool {
    store.role.kind() == Kind::Log
}

impl<C: Conventions> StoreFormat for Bullets<C> {
    fn list(&self, store: &Store) -> Listing {
        if is_folder(store) {
            return Listing::of_folder(self, store, 1, false);
        }
        Listing::of_files([store.path.clone()].into_iter().chain(self.0.archive(store)))
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        if is_folder(store) {
            return path.parent() == Some(&store.path) && self.0.is_log(disk::name(path));
        }
        path == store.path || self.0.archive(store).is_some_and(|archive| archive == path)
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        is_folder(store).then_some(&store.path)
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn lock(&self, _: &Store, _: &Path) -> Option<Lock> {
        self.0.lock()
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &MERGE_UNIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let mut contents = Contents { items: self.items(store, path, text), ..Contents::default() };
        if **path == store.path {
            contents.findings = self.0.findings(store, text);
            for reader in &store.readers {
                let gauge = cap::gauge(store.id, reader, path, self.0.measured(text), contents.items.len());
                contents.gauges.push(match self.0.dropped(store, reader, text) {
                    Some(dropped) => cap::without_middle(gauge, text, dropped),
                    None => gauge,
                });
            }
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, references: self, ..Capabilities::NONE }
    }
}

impl<C: Conventions> Dialect for Bullets<C> {
    fn measured<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.0.measured(text).into()
    }

    fn has_returned(&self, catalog: &Catalog, item: &Item) -> bool {
        self.0.has_returned(catalog, item)
    }

    fn united(&self, own: &str, other: &str, wanted: &[usize]) -> Option<String> {
        self.unite(own, other, wanted)
    }
}

/// A heading that is only a day is shown as the date of the facts below it.
fn is_day(title: &str) -> bool {
    leading_date(title).is_some_and(|day| day.to_string() == title)
}

/// The day that a text begins with.
pub fn leading_date(text: &str) -> Option<jiff::civil::Date> {
    text::date(text.get(.."YYYY-MM-DD".len())?)
}
