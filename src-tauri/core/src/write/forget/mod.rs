//! Forget: taking a text out of every store, and out of everything that Memtend itself kept.

mod finder;
mod hashes;
mod needles;
mod secret;
mod sources;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

pub(super) use finder::in_json;
pub use hashes::ForgottenTexts;
pub use secret::Secret;

use super::Writer;
use super::plan::{Planner, Steps};
use crate::catalog::Catalog;
use crate::disk::{self, git};
use crate::history::{History, Scrubber};
use crate::model::{Can, Id, Item, Mark, MarkKind, Phrase, Result};
use crate::text::fingerprint;
use finder::Finder;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Forgotten {
    /// Every item that holds the text, in any store.
    pub items: Vec<Item>,
    pub paths: Vec<PathBuf>,
    /// Versions in the history that hold it.
    pub versions: usize,
    /// Copies that may still hold it: backups, git repositories, hidden stores, files that cannot be written.
    pub unreachable: Vec<PathBuf>,
}

impl<'a> Finder<'a> {
    fn within_reach(&self) -> Vec<&'a Item> {
        let can_write = |item: &&Item| {
            !item.can.is_empty()
                && self.catalog.store(item.store).is_ok_and(|store| store.read_only.is_none())
                && item.path.metadata().is_ok_and(|metadata| !metadata.permissions().readonly())
        };
        self.holders().into_iter().filter(can_write).collect()
    }

    /// Where the text stays, given the files that it is taken out of. `pending` are the items that it is yet to leave.
    fn unreachable(&self, history: &History, changed: &[PathBuf], pending: &[&Item]) -> Vec<PathBuf> {
        let (mentions, pending) =
            (self.mention_test(), pending.iter().map(|item| item.id).collect::<BTreeSet<_>>());
        let holds = |path: &PathBuf| {
            disk::Node::read_through(path, disk::TRACK_LIMIT).is_ok_and(|(node, _)| mentions(&node.decoded()))
        };
        let left = self.catalog.items_in(|_| true).into_iter().filter(|item| !pending.contains(&item.id));
        let left = left.filter(|item| mentions(&item.text) || item.description().is_some_and(&mentions));
        let mut copies: BTreeSet<PathBuf> = left.map(|item| item.path.to_path_buf()).collect();
        for shelf in self.catalog.survey().shelves().iter().filter(|shelf| shelf.store.hidden) {
            copies.extend(shelf.keeper.list(&shelf.store).files.into_iter().filter(holds));
        }
        let homes =
            changed.iter().map(PathBuf::as_path).chain(self.secret.wordings().map(|item| &*item.path));
        let folders: BTreeSet<PathBuf> = homes
            .flat_map(|path| [path.into(), disk::real(path)])
            .filter_map(|path| path.parent().map(Path::to_owned))
            .collect();
        for folder in &folders {
            copies.extend(
                disk::children(folder)
                    .into_iter()
                    .filter(|path| disk::name(path).contains(".bak"))
                    .filter(holds),
            );
            copies.extend(git::root(folder).map(|root| root.join(".git")));
        }
        copies.into_iter().chain(history.set_aside_files()).collect()
    }

    fn report(&self, history: &History) -> Result<Forgotten> {
        let items = self.within_reach();
        let paths = Vec::from_iter(items.iter().map(|item| item.path.to_path_buf()).collect::<BTreeSet<_>>());
        let (versions, unreachable) =
            (history.count_holding(self)?, self.unreachable(history, &paths, &items));
        Ok(Forgotten { items: items.into_iter().cloned().collect(), paths, versions, unreachable })
    }
}

impl Steps for Finder<'_> {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        let holders = self.within_reach();
        for &known in holders.iter().filter(|item| self.is_it(item)) {
            let item = planner.item(known.into(), Can::Forget)?;
            let mut desk = planner.desk(item.store)?;
            desk.shelf.keeper.remove(&mut desk, &item)?;
            planner.marks.decided(item.id);
        }
        for (store, path) in holders.iter().map(|item| (item.store, &item.path)).collect::<BTreeSet<_>>() {
            planner.desk(store)?.rewrite(path, |text| self.text(text))?;
        }
        planner.tally.instead = Some(Phrase::new("operation-forgotten"));
        Ok(())
    }
}

impl Forgotten {
    pub fn preview(catalog: &Catalog, history: &History, secret: &Secret) -> Result<Self> {
        Finder::new(catalog, secret).report(history)
    }
}

impl Writer<'_> {
    /// The stores change through the ordinary path, so a crash loses nothing else. Then that record goes too.
    pub fn forget(&mut self, secret: Secret) -> Result<Forgotten> {
        let catalog = self.catalog.clone();
        let finder = Finder::new(&catalog, &secret);
        let report = finder.report(self.history)?;
        let copies = report.items.iter().filter(|item| finder.is_it(item)).cloned();
        let whole =
            Secret { earlier: secret.earlier.iter().cloned().chain(copies).collect(), ..secret.clone() };
        self.history.set_meta(History::FORGETTING, Some(&whole))?;
        match self.apply(&finder) {
            Ok(outcome) => {
                outcome.operation.map(|operation| self.history.drop_changes(operation.id)).transpose()?
            }
            Err(refusal) => return self.history.set_meta(History::FORGETTING, None::<()>).and(Err(refusal)),
        };
        // A hash is kept, by which the words are known if an agent saves them again. That of a short text could be guessed.
        for item in secret.chosen.iter().filter(|item| item.text.len() >= secret::DISTINCTIVE) {
            self.history.set_mark((MarkKind::Removed, fingerprint(&item.text)), &Mark::Set)?;
        }
        let texts = secret.wordings().map(|item| &item.text).chain(&secret.texts);
        ForgottenTexts::add(self.history, texts.map(String::as_str))?;
        self.finish_forgetting()?;
        // Looking again names any copy that was spelled in a way not thought of.
        let unreachable = Finder::new(&self.catalog, &whole).unreachable(self.history, &report.paths, &[]);
        Ok(Forgotten { unreachable, ..report })
    }

    pub(super) fn finish_forgetting(&mut self) -> Result<()> {
        let Some(secret) = self.history.meta::<Secret>(History::FORGETTING)? else { return Ok(()) };
        self.history.scrub(&Finder::new(&self.catalog, &secret))?;
        self.lock.signal();
        Ok(())
    }
}
