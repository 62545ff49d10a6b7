//! Forget: taking a text out of every store, and out of everything that Memtend itself kept.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Writer;
use super::plan::{Planner, Steps};
use crate::catalog::Catalog;
use crate::disk::{self, Node, git};
use crate::history::{History, Scrubber};
use crate::model::{Can, Id, Item, Kind, Mark, Phrase, Refusal, Result, Target};
use crate::text::fingerprint;

/// A shorter text may be in other items by chance, so only items that say just that are removed.
const DISTINCTIVE: usize = 16;
/// What stands where the text was, inside an item that says more.
const GAP: &str = "(forgotten)";

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Forgotten {
    /// Every item that holds the text, in any store.
    pub items: Vec<Item>,
    pub paths: Vec<PathBuf>,
    /// Versions in the history that hold it.
    pub versions: usize,
    /// Copies that may still hold it: backups, git repositories, files that cannot be written.
    pub unreachable: Vec<PathBuf>,
}

/// What is to be forgotten: some items, each in every version that it has had, and bare texts such as a credential.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Secret {
    items: Vec<Item>,
    texts: Vec<String>,
}

impl Secret {
    pub fn of_texts(texts: Vec<String>) -> Self {
        Self { items: Vec::new(), texts }
    }

    /// The items may be live, or deleted and known only to the history.
    pub fn of_items(catalog: &Catalog, history: &History, targets: &[Target]) -> Result<Self> {
        let mut secret = Self::default();
        for target in targets {
            let mut versions: Vec<Item> = catalog.item(target.id).into_iter().cloned().collect();
            if let Some(live) = versions.first() {
                target
                    .version
                    .filter(|seen| *seen != live.version && live.kind != Kind::Suggestion)
                    .map_or(Ok(()), |_| Err(Refusal::Changed))?;
                live.can(Can::Forget).then_some(()).ok_or(Refusal::NotAllowed { what: Can::Forget })?;
            }
            for (operation, id) in history.lineage(target.id, usize::MAX)? {
                let mut files = history.net_changes(operation)?;
                files.retain(|file| id.may_be_in(file.store));
                let own = catalog.item_changes(&files).into_iter().filter(|change| change.item().id == id);
                versions.extend(own.flat_map(|change| change.after.into_iter().chain(change.before)));
            }
            let latest = versions.first().ok_or_else(|| Refusal::NotFound { id: target.id.into() })?;
            let parts =
                if latest.kind == Kind::Entity { latest.text.lines().collect() } else { vec![&*latest.text] };
            secret.texts.extend(
                parts.into_iter().map(str::trim).filter(|text| text.len() >= DISTINCTIVE).map(String::from),
            );
            secret.items.extend(versions);
        }
        Ok(secret)
    }
}

/// A secret, with the means of finding it.
struct Finder<'a> {
    catalog: &'a Catalog,
    secret: &'a Secret,
    /// Each text as plain files, CRLF files and JSON spell it.
    spellings: Vec<String>,
    ids: HashSet<Id>,
    /// Of the latest version of each item.
    fingerprints: HashSet<Id>,
}

fn in_json(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

impl<'a> Finder<'a> {
    fn new(catalog: &'a Catalog, secret: &'a Secret) -> Self {
        let spell = |text: &String| {
            [text.clone(), text.replace('\n', "\r\n"), in_json(text), in_json(&in_json(text))]
        };
        let mut spellings: Vec<String> =
            secret.texts.iter().filter(|text| !text.is_empty()).flat_map(spell).collect();
        spellings.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        spellings.dedup();
        let worded = secret.items.iter().filter(|item| !item.text.trim().is_empty());
        let fingerprints = worded.map(|item| fingerprint(&item.text)).collect();
        Self {
            catalog,
            secret,
            spellings,
            ids: secret.items.iter().map(|item| item.id).collect(),
            fingerprints,
        }
    }

    /// The item says the secret and nothing else.
    fn is_it(&self, item: &Item) -> bool {
        self.ids.contains(&item.id)
            || item.kind != Kind::Entity
                && item.can(Can::Forget)
                && self.fingerprints.contains(&fingerprint(&item.text))
    }

    fn is_in(&self, text: &str) -> bool {
        self.spellings.iter().any(|spelling| text.contains(spelling))
    }

    fn is_quoted_by(&self, item: &Item) -> bool {
        let reason = item.suggestion().and_then(|suggestion| suggestion.reason.as_deref());
        [Some(&*item.text), Some(&item.title), item.description(), reason]
            .into_iter()
            .flatten()
            .any(|text| self.is_in(text))
    }

    fn holders(&self) -> Vec<Item> {
        self.catalog
            .items_in(|_| true)
            .into_iter()
            .filter(|item| self.is_it(item) || self.is_quoted_by(item))
            .cloned()
            .collect()
    }

    fn can_write(&self, item: &Item) -> bool {
        !item.can.is_empty() && self.catalog.store(item.store).is_ok_and(|store| store.read_only.is_none())
    }

    fn report(&self, history: &History) -> Result<Forgotten> {
        let (items, locked): (Vec<Item>, Vec<Item>) =
            self.holders().into_iter().partition(|item| self.can_write(item));
        let paths: BTreeSet<PathBuf> = items.iter().map(|item| item.path.to_path_buf()).collect();
        let mut unreachable: BTreeSet<PathBuf> = locked.iter().map(|item| item.path.to_path_buf()).collect();
        let probes = self.probes();
        for folder in paths.iter().filter_map(|path| path.parent()).collect::<BTreeSet<_>>() {
            let holds = |path: &PathBuf| {
                disk::hint(path).is_some_and(|text| probes.iter().any(|probe| text.contains(probe)))
            };
            unreachable.extend(
                disk::children(folder)
                    .into_iter()
                    .filter(|path| disk::name(path).contains(".bak"))
                    .filter(holds),
            );
            unreachable.extend(git::root(folder).map(|root| root.join(".git")));
        }
        unreachable.extend(history.set_aside_files());
        Ok(Forgotten {
            items,
            paths: Vec::from_iter(paths),
            versions: history.count_holding(self)?,
            unreachable: Vec::from_iter(unreachable),
        })
    }
}

impl Scrubber for Finder<'_> {
    fn probes(&self) -> Vec<String> {
        let longest =
            |text: &str| text.lines().map(str::trim).max_by_key(|line| line.len()).map(String::from);
        let named = self.secret.items.iter().filter_map(|item| match item.kind {
            Kind::Note => Some(disk::name(&item.path).into()),
            Kind::Entity => Some(item.title.clone()),
            _ => None,
        });
        let texts = self
            .secret
            .items
            .iter()
            .map(|item| &item.text)
            .chain(&self.secret.texts)
            .filter_map(|text| longest(text));
        let probes: BTreeSet<String> =
            texts.chain(named).flat_map(|probe| [in_json(&probe), probe]).collect();
        probes.into_iter().filter(|probe| !probe.is_empty()).collect()
    }

    fn paths(&self) -> Vec<PathBuf> {
        let files = self.secret.items.iter().filter(|item| item.kind.is_file());
        let whole = |item: &Item| {
            crate::owner::skills::folder_of(item)
                .filter(|folder| !folder.exists())
                .unwrap_or(&item.path)
                .into()
        };
        files.map(whole).collect()
    }

    fn version(&self, store: Id, path: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
        let node = Node::file(bytes, Node::NEW_MODE);
        let mut text = node.decoded().into_owned();
        if let Ok(shelf) = self.catalog.survey().shelf(store) {
            let items = shelf.contents(&path.into(), &node).items;
            if items.iter().any(|item| item.kind.is_file() && self.is_it(item)) {
                return Some(GAP.into());
            }
            let slots: HashSet<u32> =
                items.iter().filter(|item| self.is_it(item)).map(|item| item.slot).collect();
            let about = |piece: &str| {
                self.secret
                    .items
                    .iter()
                    .any(|item| item.store == store && shelf.keeper.is_about(&shelf.store, item, piece))
            };
            let (grain, whole) = (shelf.keeper.grain(), text.clone());
            let pieces = (grain.split)(&whole);
            let kept: Vec<&str> = pieces
                .iter()
                .zip(0..)
                .filter(|(piece, slot)| !slots.contains(slot) && !about(&piece.text))
                .map(|(piece, _)| &*piece.text)
                .collect();
            if kept.len() < pieces.len() {
                text = (grain.join)(&kept);
            }
        }
        Some(self.text(&text)).filter(|clean| *clean != node.decoded()).map(String::into_bytes)
    }

    fn text(&self, text: &str) -> String {
        self.spellings.iter().fold(text.into(), |text, spelling| text.replace(spelling, GAP))
    }

    fn reveals_title(&self, title: &str) -> bool {
        let start = title.trim_end_matches('…');
        let is_start_of = |text: &String| start.len() >= DISTINCTIVE && text.contains(start);
        // A title may quote the beginning of the text, and end inside it.
        let ends_in =
            |text: &String| start.contains(&text[..text.ceil_char_boundary(DISTINCTIVE.min(text.len()))]);
        let is_title =
            |item: &Item| title == item.title || title == crate::text::credential::mask(&item.title);
        self.is_in(title)
            || self.secret.items.iter().any(is_title)
            || self.secret.texts.iter().any(|text| is_start_of(text) || ends_in(text))
    }

    fn reveals_mark(&self, mark: &Mark) -> bool {
        mark.as_saved().is_some_and(|saved| {
            saved.before.iter().chain(&saved.after).any(|item| self.is_it(item) || self.is_quoted_by(item))
        })
    }
}

impl Steps for Finder<'_> {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        let holders: Vec<Item> = self.holders().into_iter().filter(|item| self.can_write(item)).collect();
        for known in holders.iter().filter(|item| self.is_it(item)) {
            let item = planner.item(known.id.into(), Can::Forget)?;
            let mut desk = planner.desk(item.store)?;
            desk.shelf.keeper.remove(&mut desk, &item)?;
            planner.marks.decided(item.id);
        }
        for (store, path) in holders.iter().map(|item| (item.store, &item.path)).collect::<BTreeSet<_>>() {
            planner.desk(store)?.rewrite(path, |text| self.text(text))?;
        }
        planner.tally.instead = Some(Phrase::new("operation-forgotten").with("count", holders.len()));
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
    pub fn forget(&mut self, mut secret: Secret) -> Result<Forgotten> {
        let catalog = self.catalog.clone();
        let copies: Vec<Item> = {
            let finder = Finder::new(&catalog, &secret);
            finder.holders().into_iter().filter(|item| finder.is_it(item) && finder.can_write(item)).collect()
        };
        secret.items.extend(copies);
        let finder = Finder::new(&catalog, &secret);
        let report = finder.report(self.history)?;
        self.history.set_meta(History::FORGETTING, Some(&secret))?;
        match self.apply(&finder) {
            Ok(outcome) => {
                outcome.operation.map(|operation| self.history.drop_changes(operation.id)).transpose()?
            }
            Err(refusal) => return self.history.set_meta(History::FORGETTING, None::<()>).and(Err(refusal)),
        };
        // Only a hash is kept, by which the words are known if an agent saves them again.
        for &id in &finder.fingerprints {
            self.history.set_mark((crate::model::MarkKind::Removed, id), &Mark::Set)?;
        }
        self.finish_forgetting()?;
        Ok(report)
    }

    pub(super) fn finish_forgetting(&mut self) -> Result<()> {
        let Some(secret) = self.history.meta::<Secret>(History::FORGETTING)? else { return Ok(()) };
        self.history.scrub(&Finder::new(&self.catalog, &secret))?;
        self.lock.signal();
        Ok(())
    }
}
