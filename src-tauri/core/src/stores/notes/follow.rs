//! Keeping every link of a store sound once some of its notes have moved or gone.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::backlog::archive_folder;
use super::listing::{self, key, key_of};
use super::names::{loose_names, loosely, slug, slug_of};
use super::{ARCHIVE, INDEX, body_start, is_called, name_of, unarchived};
use crate::engine::StoreTransaction;
use crate::model::{Details, Item, OperationId, Result};
use crate::text::index::Listed;
use crate::text::links::{Link, Wikilink};
use crate::text::{fold, index, links, splice};

/// The list, in the archive, of the index lines of notes that gave way to others.
const MERGED: &str = "merged-notes.md";

type Edits = Vec<(Range<usize>, String)>;

/// A note that has left one path, and where it is now. Both are paths from the store's root.
pub(super) struct Journey {
    pub item: Item,
    pub from: String,
    /// Empty if it was deleted.
    pub to: String,
    pub way: Way,
}

#[derive(PartialEq)]
pub(super) enum Way {
    Renamed,
    Archived,
    /// Archived in favour of another. Wikilinks lead to `heir`, the path of that note, if it is in this store.
    Merged {
        heir: Option<String>,
    },
    /// With the operation that archived it, if the history has that.
    Restored(Option<OperationId>),
    Deleted,
}

/// A file as it was before an operation, whichever side of the archive it was on then.
pub(super) struct Earlier {
    name: String,
    pub text: String,
}

impl Earlier {
    pub fn of(transaction: &StoreTransaction, operation: OperationId, name: &str) -> Option<Self> {
        let other_side = unarchived(name).map_or_else(|| format!("{ARCHIVE}{name}"), String::from);
        Self::at(transaction, operation, name).or_else(|| Self::at(transaction, operation, &other_side))
    }

    fn at(transaction: &StoreTransaction, operation: OperationId, name: &str) -> Option<Self> {
        let node = transaction.records.before(operation, &transaction.store.path.join(name)).ok()?;
        Some(Self { name: name.into(), text: node.text()?.into() })
    }
}

/// By the note that they lead to and their [`shape_of`]: how a file once spelled its links, in their order.
type Spellings<'a> = HashMap<(&'a str, String), VecDeque<Option<String>>>;

/// A link without its target.
fn shape_of(text: &str, link: &Link) -> String {
    [&text[link.span.start..link.target_span.start], &text[link.target_span.end..link.span.end]].concat()
}

/// A wikilink as a Markdown link to `target`.
fn spelled_out(link: &Wikilink, target: &str) -> String {
    let part = link.part.map(|part| format!("#{part}").replace(' ', "%20")).unwrap_or_default();
    format!("[{}]({target}{part})", link.alias.unwrap_or(link.name))
}

/// The journeys of a batch, by all that a link may know a note by.
#[derive(Default)]
struct Moves<'a> {
    from: HashMap<String, &'a Journey>,
    to: HashMap<String, &'a Journey>,
    /// By the folded file name or `name`.
    called: HashMap<String, &'a Journey>,
    /// By their [`loose_names`].
    loosely_called: HashMap<String, &'a Journey>,
    /// The live notes that stay by their file names, which a wikilink means before it means a `name`.
    staying: HashMap<&'a str, &'a Item>,
    /// Their loose names, worked out only once a wikilink needs them.
    loosely_staying: OnceCell<HashSet<String>>,
}

impl<'a> Moves<'a> {
    fn of(journeys: &'a [Journey], all: &[&'a Item]) -> Self {
        let mut moves = Self::default();
        let kept = || journeys.iter().filter(|journey| journey.way != Way::Deleted);
        moves.called.extend(kept().rev().map(|journey| (fold(&journey.item.title), journey)));
        for journey in kept() {
            let live = if journey.item.archived { &journey.to } else { &journey.from };
            moves.called.insert(fold(slug(live)), journey);
            moves
                .loosely_called
                .extend(loose_names(slug(live), &journey.item.title).map(|name| (name, journey)));
            moves.to.insert(key(&journey.to), journey);
        }
        moves.from.extend(journeys.iter().map(|journey| (key(&journey.from), journey)));
        let gone: HashSet<_> = journeys.iter().map(|journey| journey.item.id).collect();
        let staying = all.iter().filter(|item| !item.archived && !gone.contains(&item.id));
        moves.staying.extend(staying.map(|item| (slug_of(&item.path), *item)));
        moves
    }

    fn links<'t>(&self, here: &str, text: &'t str) -> Vec<(Link<'t>, &'a Journey)> {
        let followed =
            |link: Link<'t>| self.from.get(&key_of(here, link.target)?).map(|journey| (link, *journey));
        links::with_definitions(text).into_iter().filter_map(followed).collect()
    }

    fn wikilinks<'t>(&self, text: &'t str) -> Vec<(Wikilink<'t>, &'a Journey)> {
        let all = links::wikilinks(text).into_iter().filter(|link| !self.staying.contains_key(link.name));
        all.filter_map(|link| self.meant_by(link.name).map(|journey| (link, journey))).collect()
    }

    /// A loose name counts only if no note that stays answers to it too.
    fn meant_by(&self, name: &str) -> Option<&'a Journey> {
        if let Some(journey) = self.called.get(&fold(name)) {
            return Some(journey);
        }
        let name = loosely(name);
        let journey = self.loosely_called.get(&name)?;
        let taken = self.loosely_staying.get_or_init(|| {
            self.staying.iter().flat_map(|(slug, note)| loose_names(slug, &note.title)).collect()
        });
        (!taken.contains(&name)).then_some(journey)
    }

    fn concern(&self, here: &str, text: &str) -> bool {
        !self.links(here, text).is_empty() || !self.wikilinks(text).is_empty()
    }

    /// In a live file, a wikilink to a note that gave way leads to the one that stays.
    fn inherit(&self, here: &str, text: &str) -> Edits {
        let edit = |(link, journey): (Wikilink, &Journey)| match &journey.way {
            Way::Merged { heir: Some(heir) } if heir != here && unarchived(here).is_none() => {
                let alias = link.alias.map(|alias| format!("|{alias}")).unwrap_or_default();
                Some((link.span, format!("[[{}{alias}]]", slug(heir))))
            }
            _ => None,
        };
        self.wikilinks(text).into_iter().filter_map(edit).collect()
    }

    /// Wikilinks reach only live notes, so one to an archived note is spelled out, unless that would break frontmatter.
    fn follow_wikilinks(&self, here: &str, text: &str) -> Edits {
        let body = body_start(text);
        let edit = |(link, Journey { item, from, to, way }): (Wikilink, &Journey)| match way {
            Way::Archived | Way::Merged { .. } if here != to && link.span.start >= body => {
                Some((link.span.clone(), spelled_out(&link, &links::target(here, to))))
            }
            // A link by the note's title still holds.
            Way::Renamed
                if fold(link.name) == fold(slug(from)) || loosely(link.name) != loosely(&item.title) =>
            {
                let start = link.span.start + text[link.span].find(link.name).unwrap_or(0);
                Some((start..start + link.name.len(), slug(to).into()))
            }
            _ => None,
        };
        self.wikilinks(text).into_iter().filter_map(edit).collect()
    }

    /// Turns the links that have followed notes into the archive into their words.
    fn unlink_archived(&self, here: &str, text: &str) -> Edits {
        let edit = |link: Link| {
            let journey = self.to.get(&key_of(here, link.target)?)?;
            matches!(journey.way, Way::Archived | Way::Merged { .. }).then(|| (link.span, link.label.into()))
        };
        links::links(text).into_iter().filter_map(edit).collect()
    }

    fn spellings(&self, here: &str, Earlier { name, text }: &Earlier) -> Spellings<'a> {
        let body = body_start(text);
        let wikilinks = self.wikilinks(text).into_iter().filter(|(link, _)| link.span.start >= body);
        let wikilinks =
            wikilinks.map(|(link, journey)| (link.span.clone(), journey, spelled_out(&link, ""), true));
        let plain = links::with_definitions(text).into_iter().filter_map(|link| {
            let journey = *self.to.get(&key_of(name, link.target)?)?;
            Some((link.span.clone(), journey, shape_of(text, &link), name == here))
        });
        let mut all: Vec<_> = wikilinks.chain(plain).collect();
        all.sort_by_key(|(span, ..)| span.start);
        let mut spellings = Spellings::new();
        for (span, journey, shape, still_leads_there) in all {
            let spelling = still_leads_there.then(|| text[span].into());
            spellings.entry((&journey.from, shape)).or_default().push_back(spelling);
        }
        spellings
    }

    /// A link to a restored note gets back the spelling that it had before the note was archived.
    fn follow_links(
        &self,
        transaction: &StoreTransaction,
        here: &str,
        text: &str,
        is_live_note: bool,
    ) -> Edits {
        let mut known = HashMap::new();
        let edit = |(link, journey): (Link, &'a Journey)| {
            let followed = (link.target_span.clone(), links::target(here, &journey.to));
            let archiving = match journey.way {
                Way::Deleted if link.is_definition() => return None,
                Way::Deleted => return (!is_live_note).then(|| (link.span, link.label.into())),
                Way::Restored(archiving) => archiving,
                _ => return Some(followed),
            };
            let spellings = archiving.and_then(|operation| {
                let read = || {
                    // A note that comes back too had another name in the archive if its own was taken there.
                    let came_from = self.to.get(&key(here)).map(|own| own.from.as_str());
                    let earlier = Earlier::at(transaction, operation, here)
                        .or_else(|| Earlier::of(transaction, operation, came_from.unwrap_or(here)))?;
                    Some(self.spellings(here, &earlier))
                };
                known.entry(operation).or_insert_with(read).as_mut()
            });
            let shape = shape_of(text, &link);
            let spelling = match spellings {
                Some(all) => all.get_mut(&(&*journey.from, shape)).and_then(VecDeque::pop_front).flatten(),
                None => {
                    let by_its_name =
                        is_called(&journey.item, link.label) && shape == format!("[{}]()", link.label);
                    (by_its_name && here != INDEX).then(|| format!("[[{}]]", link.label))
                }
            };
            Some(spelling.map_or(followed, |spelling| (link.span, spelling)))
        };
        self.links(here, text).into_iter().filter_map(edit).collect()
    }
}

/// The parts of a note that may hold a link.
fn parts(item: &Item) -> impl Iterator<Item = &str> {
    let other = if let Details::Note(note) = &item.details { &note.other[..] } else { &[] };
    [&*item.text].into_iter().chain(item.description()).chain(other.iter().map(String::as_str))
}

/// Mends the index, the lists in the archive and every other note. Gives what the lists said of the restored notes.
pub(super) fn follow(
    transaction: &mut StoreTransaction,
    journeys: &[Journey],
) -> Result<HashMap<String, Listed>> {
    let (all, index) = (transaction.records.items(transaction.store.id), transaction.store.index.as_deref());
    let moves = Moves::of(journeys, &all);
    // A file that could not be read is left as it is.
    let linking = all.iter().filter(|item| {
        !item.can.is_empty() && parts(item).any(|text| moves.concern(&name_of(transaction, &item.path), text))
    });
    let mut paths: BTreeSet<_> =
        linking.map(|item| item.path.to_path_buf()).chain(index.map(Into::into)).collect();
    for path in transaction.files.changed_in(transaction.store.id) {
        if transaction
            .node(&path)?
            .text()
            .is_some_and(|text| moves.concern(&name_of(transaction, &path), text))
        {
            paths.insert(path);
        }
    }
    let in_index =
        super::backlog::index(transaction)?.listed.keys().map(|name| key(name)).collect::<HashSet<_>>();
    let (mut from_index, mut from_lists) = (Vec::new(), HashMap::new());
    for path in paths {
        let (here, old) = (name_of(transaction, &path), transaction.text(&path)?);
        let (is_index, is_archived) = (Some(&*path) == index, unarchived(&here).is_some());
        let is_list = is_archived && listing::is_list(&here, &old, in_index.contains(&key(&here)));
        let leaves = |name: &str| {
            moves.from.get(name).is_some_and(|journey| match journey.way {
                Way::Deleted => is_index || is_list,
                Way::Archived | Way::Merged { .. } => is_index,
                Way::Restored(_) => is_list,
                Way::Renamed => false,
            })
        };
        let (text, taken) = listing::without(&here, &old, leaves);
        let taken = taken.into_iter().map(|(name, listed)| (moves.from[&name], listed));
        match is_index {
            true => from_index.extend(taken),
            false => from_lists.extend(taken.map(|(journey, listed)| (journey.to.clone(), listed))),
        }
        let text = splice(&text, moves.inherit(&here, &text));
        let mut edits = moves.follow_links(transaction, &here, &text, !is_index && !is_archived);
        edits.extend(moves.follow_wikilinks(&here, &text));
        let mut followed = splice(&text, edits);
        // A link into the archive is longer, and that must not keep a full index from making room.
        if is_index && transaction.open_store.check_caps(&old, &followed).is_err() {
            followed = splice(&followed, moves.unlink_archived(&here, &followed));
        }
        transaction.rewrite(&path, |_| followed)?;
    }
    list_merged(transaction, from_index)?;
    Ok(from_lists)
}

/// What only its index line said of a note that gave way is kept in a list, from which restoring takes it again.
fn list_merged(transaction: &mut StoreTransaction, unlisted: Vec<(&Journey, Listed)>) -> Result<()> {
    let (list, mut lines) = (archive_folder(transaction) + MERGED, Vec::new());
    for (Journey { to, way, .. }, Listed { title, hook }) in unlisted {
        if matches!(way, Way::Merged { .. })
            && !transaction.text(&transaction.store.path.join(to))?.contains(&hook)
        {
            lines.push(index::line(&title, &links::target(&list, to), &hook));
        }
    }
    if lines.is_empty() {
        return Ok(());
    }
    transaction.rewrite(&transaction.store.path.join(&list), |text| listing::insert(text, None, &lines))
}
