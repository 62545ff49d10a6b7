//! What a move leaves behind. It is found by reading the planned result back, so it holds for every owner.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::notes::{backlinks, names_of};
use crate::disk::{self, Node};
use crate::engine::catalog::Catalog;
use crate::engine::write::Preview;
use crate::features::display::diff::Forecast;
use crate::features::display::row::title;
use crate::features::library::changes::Move;
use crate::model::{Details, Id, Item, Kind, Phrase, shortened};
use crate::stores::notes::arrivals::Relinked;
use crate::stores::notes::{names, reasons};
use crate::text::graph::Record;
use crate::text::{fold, frontmatter, index, links};

/// Keys that [`facets`] gets from the item itself, or that follow from the store that it is in.
const KNOWN_KEYS: [&str; 7] = ["name", "description", "type", "scope", "updated", "metadata", "node_type"];

#[derive(Clone, Debug, Serialize, TS)]
pub struct Loss {
    pub item: Id,
    pub title: String,
    pub what: Vec<Phrase>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveForecast {
    #[serde(flatten)]
    pub forecast: Forecast,
    pub losses: Vec<Loss>,
}

/// All that an item says, as the name of its `loss-` message and a value. `file` and `listed` are a note's.
fn facets(item: &Item, file: &str, listed: Option<&index::Listed>) -> Vec<(&'static str, String)> {
    let mut all = vec![
        ("text", Some(index::one_line(&item.text))),
        ("description", item.description().map(String::from)),
    ];
    all.push(("date", item.date.map(|date| date.to_string())));
    match &item.details {
        Details::Entry(tags) => all.extend([
            ("branches", Some(tags.branches.join(", "))),
            ("dsh-only", tags.dsh_only.then(|| "dsh-only".into())),
            ("git", tags.git.clone()),
            ("label", tags.label.clone()),
        ]),
        Details::Note(note) => {
            let slug = names::slug_of(&item.path);
            let title = listed.map_or(&item.title, |listed| &listed.title);
            all.push(("title", Some(title.clone()).filter(|title| title != slug)));
            all.extend([
                ("type", note.note_type.clone()),
                ("hook", listed.map(|listed| listed.hook.clone())),
            ]);
            let fields = frontmatter::parse(file).into_iter().flat_map(|front| front.fields);
            let is_its_date = |field: &frontmatter::Field| {
                field.key == "created" && crate::text::date(&field.value()) == item.date
            };
            let others = fields.filter(|field| !KNOWN_KEYS.contains(&field.key) && !is_its_date(field));
            all.extend(others.map(|field| ("key", Some(format!("{}: {}", field.key, field.value())))));
        }
        Details::Document(_) => all.push(("title", Some(item.title.clone()))),
        Details::Todo(todo) => all.push(("done", todo.done_at.clone())),
        Details::Entity(entity) => {
            all.extend([("title", Some(item.title.clone())), ("type", Some(entity.entity_type.clone()))]);
        }
        _ => {}
    }
    all.into_iter()
        .filter_map(|(what, value)| Some((what, value.filter(|value| !value.is_empty())?)))
        .collect()
}

/// The text of files, and what indexes list, on one side of the plan.
struct Side<'a> {
    catalog: &'a Catalog,
    planned: HashMap<&'a std::path::Path, &'a str>,
    listings: HashMap<Id, HashMap<String, index::Listed>>,
}

impl Side<'_> {
    fn text(&self, path: &std::path::Path) -> String {
        self.planned.get(path).map(|text| (*text).to_owned()).or_else(|| disk::hint(path)).unwrap_or_default()
    }

    fn facets(&mut self, item: &Item) -> Vec<(&'static str, String)> {
        let Some(store) = self.catalog.store(item.store).ok().filter(|_| item.kind == Kind::Note) else {
            return facets(item, "", None);
        };
        if !self.listings.contains_key(&store.id) {
            let listing = store.index.as_deref().map(|path| self.text(path)).unwrap_or_default();
            self.listings.insert(store.id, index::listed(&listing));
        }
        facets(
            item,
            &self.text(&item.path),
            self.listings[&store.id].get(&disk::relative(&item.path, &store.path)),
        )
    }
}

impl Move {
    /// For each item of which something would not arrive as it was, what that is.
    pub fn losses(&self, catalog: &Catalog, preview: &Preview) -> Vec<Loss> {
        let planned = preview.changes.iter().filter_map(|change| Some((&*change.path, change.after.text()?)));
        let mut before = Side { catalog, planned: HashMap::new(), listings: HashMap::new() };
        let mut after = Side { catalog, planned: planned.collect(), listings: HashMap::new() };
        let made: HashMap<Id, &Item> = preview
            .items
            .iter()
            .filter_map(|change| change.after.as_ref())
            .map(|item| (item.id, item))
            .collect();
        let going = preview.outcome.results.iter().filter(|result| result.refusal.is_none());
        let going: Vec<(&Item, Option<Id>)> =
            going.filter_map(|result| Some((catalog.item(result.id).ok()?, result.now))).collect();
        let ties = Ties::of(catalog, self, &Vec::from_iter(going.iter().map(|(item, _)| *item)));
        let to_notes = catalog.store(self.to).is_ok_and(|store| store.role.kind() == Kind::Note);
        let arrivals = to_notes.then(|| self.arrivals(catalog));

        let loss = |&(item, now): &(&Item, Option<Id>)| {
            let mut what = Vec::new();
            let relinked = |text: &str| match &arrivals {
                Some(arrivals) if item.kind == Kind::Note => arrivals.relinked(item, text),
                _ => Relinked { text: text.into(), ..Relinked::default() },
            };
            match now.and_then(|id| made.get(&id)) {
                Some(copy) => {
                    let kept = after.facets(copy);
                    let is_kept = |(name, value): &(&str, String)| {
                        let in_words = matches!(*name, "text" | "description" | "title" | "hook");
                        let value = &relinked(value).text;
                        kept.iter().any(|(other, text)| {
                            text == value && name == other || in_words && text.contains(value)
                        })
                    };
                    let lost = before.facets(item).into_iter().filter(|facet| !is_kept(facet));
                    what.extend(lost.map(|(name, value)| {
                        Phrase::new(format!("loss-{name}")).with("value", shortened(&value, 120))
                    }));
                    what.extend(flaws(catalog, item, copy));
                }
                None => what.push(Phrase::new("loss-already-there")),
            }
            let Relinked { unlinked, revived, .. } = relinked(&item.text);
            if !unlinked.is_empty() {
                what.push(Phrase::new("loss-links-unlinked").with("value", unlinked.join(", ")));
            }
            if !revived.is_empty() {
                what.push(Phrase::new("loss-links-revived").with("value", revived.join(", ")));
            }
            what.extend(ties.broken(item));
            (!what.is_empty()).then(|| Loss { item: item.id, title: title(catalog, item), what })
        };
        going.iter().filter_map(loss).collect()
    }
}

/// The links and relations of the items that move. They reach no further than their own store.
#[derive(Default)]
struct Ties {
    /// The folded names of the notes that will be in the store that they go to.
    reached: HashSet<String>,
    /// By item: how many notes that link to it stay behind.
    linking: HashMap<Id, usize>,
    /// By graph and entity.
    relations: HashMap<(Id, String), usize>,
}

impl Ties {
    fn of(catalog: &Catalog, action: &Move, going: &[&Item]) -> Self {
        let (mut ties, ids) = (Self::default(), going.iter().map(|item| item.id).collect::<HashSet<_>>());
        let to_notes = catalog.store(action.to).is_ok_and(|store| store.role.kind() == Kind::Note);
        if to_notes {
            let there = catalog.items(action.to).chain(going.iter().copied());
            ties.reached
                .extend(there.filter(|item| item.kind.is_file() && !item.archived).flat_map(names_of));
        }
        let mut by_store = HashMap::<Id, Vec<&Item>>::new();
        going.iter().for_each(|item| by_store.entry(item.store).or_default().push(item));
        for (store, items) in by_store {
            match items[0].kind {
                Kind::Note if !action.is_copy() => {
                    for (id, others) in backlinks(catalog, store, &items) {
                        let staying = others.iter().filter(|other| !to_notes || !ids.contains(&other.id));
                        ties.linking.insert(id, staying.count());
                    }
                }
                Kind::Entity => {
                    let graph = Node::read_through(&items[0].path, disk::TRACK_LIMIT).unwrap_or_default().0;
                    for line in graph.decoded().lines() {
                        let Record::Relation(relation) = Record::parse(line) else { continue };
                        for name in HashSet::from([relation.from, relation.to]) {
                            *ties.relations.entry((store, name)).or_default() += 1;
                        }
                    }
                }
                _ => {}
            }
        }
        ties
    }

    fn broken(&self, item: &Item) -> impl Iterator<Item = Phrase> {
        let text = if item.kind == Kind::Note { &*item.text } else { "" };
        let plain = links::links(text).into_iter().filter(|link| !link.target.contains("://"));
        let wikilinks = links::wikilinks(text).into_iter().map(|link| link.name);
        let mut seen = HashSet::new();
        let dead: Vec<&str> = (wikilinks.chain(plain.map(|link| names::slug(link.target))))
            .filter(|name| !self.reached.contains(&fold(name)) && seen.insert(*name))
            .collect();
        let counted = |key, count: Option<&usize>| {
            count.filter(|count| **count > 0).map(|count| Phrase::new(key).with("count", *count))
        };
        [
            (!dead.is_empty()).then(|| Phrase::new("loss-links-out").with("value", dead.join(", "))),
            counted("loss-relations", self.relations.get(&(item.store, item.title.clone()))),
            counted("loss-links-in", self.linking.get(&item.id)),
        ]
        .into_iter()
        .flatten()
    }
}

/// How the note that an item becomes differs from what the person would expect.
fn flaws(catalog: &Catalog, item: &Item, copy: &Item) -> Vec<Phrase> {
    let open_store = catalog.survey().open_store(copy.store).ok();
    let (Details::Note(note), Some(shape)) =
        (&copy.details, open_store.and_then(|open_store| open_store.format.capabilities().notes))
    else {
        return Vec::new();
    };
    let name = disk::name(&copy.path);
    let renamed = item.kind == Kind::Note && name != disk::name(&item.path);
    let bare =
        note.note_type.as_deref().filter(|of| shape.needs_reasons(of) && !reasons::has_both(&copy.text));
    let renamed = renamed.then(|| Phrase::new("loss-name").with("value", name));
    renamed.into_iter().chain(bare.map(|of| Phrase::new("loss-reasons").with("value", of))).collect()
}
