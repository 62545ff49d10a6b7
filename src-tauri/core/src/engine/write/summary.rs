//! An operation in the person's words: "2 facts added to shop".

use std::collections::BTreeSet;

use crate::disk::FileChange;
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Kind, Phrase, Weight, place_of};

/// Deleting this many is worth a notification, if they were all that a file held.
const ALL_OF_A_FEW: usize = 2;

/// What was done to how many items, and where.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub sample: String,
    pub count: usize,
    verbs: BTreeSet<&'static str>,
    kinds: BTreeSet<Kind>,
    places: Vec<(Option<Id>, Phrase)>,
    /// A summary for an operation that is not about items.
    pub instead: Option<Phrase>,
}

impl Tally {
    pub fn note(
        &mut self,
        verb: &'static str,
        kind: Kind,
        title: &str,
        project: Option<&crate::model::Project>,
    ) {
        if self.count == 0 {
            self.sample = crate::text::credential::mask(title);
        }
        self.count += 1;
        self.verbs.insert(verb);
        self.kinds.insert(kind);
        let place = project.map(|project| project.id);
        if self.places.len() < 2 && !self.places.iter().any(|(known, _)| *known == place) {
            self.places.push((place, place_of(project)));
        }
    }

    pub fn add(&mut self, catalog: &Catalog, verb: &'static str, item: &Item) {
        self.note(verb, item.kind, &item.title, catalog.project_of(item));
    }

    pub fn summary(&self) -> Phrase {
        let verb = self.verbs.first().filter(|_| self.verbs.len() == 1).unwrap_or(&"changed");
        let items = match self.kinds.first().filter(|_| self.kinds.len() == 1) {
            Some(kind) => kind.counted(self.count),
            None => Phrase::new("count-item").with("count", self.count),
        };
        let place =
            if let [(_, place)] = &self.places[..] { place.clone() } else { Phrase::new("place-several") };
        self.instead.clone().unwrap_or_else(|| {
            Phrase::new(format!("operation-{verb}")).with("items", items).with("place", place)
        })
    }

    pub fn is_routine(&self) -> bool {
        self.verbs.iter().eq(&["later"]) || self.kinds.iter().eq(&[Kind::Scratch])
    }
}

/// Describes a change that nobody explained, from what it did to the items of one store.
pub fn describe(catalog: &Catalog, files: &[FileChange], items: &[ItemChange]) -> (Phrase, String, Weight) {
    let has_others = items.iter().any(|change| change.item().kind != Kind::Index);
    let items: Vec<&ItemChange> =
        items.iter().filter(|change| !has_others || change.item().kind != Kind::Index).collect();
    let is_shelved = |change: &ItemChange| change.before.is_none() && change.item().archived;
    let mut shelved = items.iter().filter(|change| is_shelved(change)).count();
    let only_shelved = items.iter().all(|change| is_shelved(change));
    let [mut added, mut changed, mut archived, mut deleted] = <[Tally; 4]>::default();
    for change in &items {
        let (tally, verb) = match change {
            _ if is_shelved(change) && !only_shelved => continue,
            ItemChange { before: None, .. } if only_shelved => (&mut archived, "archived"),
            ItemChange { before: None, .. } => (&mut added, "added"),
            ItemChange { after: Some(_), .. } => (&mut changed, "changed"),
            _ if shelved > 0 && !change.item().archived => {
                shelved -= 1;
                (&mut archived, "archived")
            }
            _ if change.item().kind == Kind::Suggestion => (&mut deleted, "unqueued"),
            _ => (&mut deleted, "deleted"),
        };
        tally.add(catalog, verb, change.item());
    }

    let store = files.first().and_then(|file| catalog.store(file.store).ok());
    let holds_entries = store.is_some_and(|store| !store.role.kind().is_file());
    let emptied =
        |file: &FileChange| file.after.decoded().trim().is_empty() && file.before.bytes().len() > 64;
    let wiped = files.iter().any(|file| {
        emptied(file)
            && (file.after.is_file()
                || holds_entries
                || store.is_some_and(|store| store.index.as_ref() == Some(&file.path)))
    });
    let weight = match store.map(|store| store.role) {
        Some(role) if role.is_queue() => Weight::Routine,
        _ if wiped && archived.count == 0 && (!holds_entries || deleted.count >= ALL_OF_A_FEW) => {
            Weight::Alarming
        }
        _ if deleted.count + changed.count == 0
            && items.iter().all(|change| change.item().kind == Kind::Log) =>
        {
            Weight::Routine
        }
        _ => Weight::Ordinary,
    };

    let tallies: Vec<Tally> =
        [deleted, added, changed, archived].into_iter().filter(|tally| tally.count > 0).collect();
    let joined = tallies
        .iter()
        .map(Tally::summary)
        .reduce(|a, b| Phrase::new("operation-both").with("first", a).with("second", b));
    let unexplained = || {
        let file = files.first().map_or("", |file| crate::disk::name(&file.path));
        Phrase::new("operation-file")
            .with("file", file)
            .with("place", place_of(store.and_then(|store| store.project.as_deref())))
    };
    (
        joined.unwrap_or_else(unexplained),
        tallies.first().map(|tally| tally.sample.clone()).unwrap_or_default(),
        weight,
    )
}
