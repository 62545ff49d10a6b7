use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::policy::Proposal;
use super::{Id, Item, OperationId};

/// If one write puts more index text than this under other headings, it all shares a row.
const FEW_MOVES: usize = 3;

/// Something that Memtend knows about an item and keeps out of the owner's files.
///
/// Marks change only as part of an operation, so undo restores them along with the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Saved(Box<Saved>),
    Proposal(Box<Proposal>),
    /// The mark lapses at this time.
    Until(Timestamp),
    /// The mark stands until it is taken off.
    Set,
    Store(Id),
    Confirmed(Confirmation),
}

/// The person said that some words are still true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confirmation {
    /// A hash of the words alone, so it is the same on every machine, and no longer matches once they change.
    pub words: Id,
    pub time: Timestamp,
}

impl Confirmation {
    /// The id of its mark. The same words may be true in one store and false in another.
    pub fn key(&self, store: Id) -> Id {
        store.item(self.words)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    /// By item: an agent changed it unasked, and the person has not decided yet.
    Saved,
    /// By an id of its own: an agent asks for a change that no owner's queue can carry.
    Proposal,
    /// By item: hidden from the inbox.
    Later,
    /// By the hash of a folded text: the person rejected or removed it.
    Removed,
    /// By file: open in the person's editor.
    Editing,
    /// By finding: the person does not want to see it again.
    Dismissed,
    /// By item: never offered for compaction.
    Pinned,
    /// By waiting item: the store that approving puts it in, where its queue would send it to another.
    Destination,
    /// By one version of an item: it needed no review when a switch of git branch took it away.
    OnBranch,
    /// By an id of sync's own: what the person answered about something that arrived.
    Synced,
    /// By [`Confirmation::key`].
    Confirmed,
}

pub type MarkKey = (MarkKind, Id);

/// An outside change to one item. Further changes fold into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    /// The first operation that changed the item. Reverting goes back to just before it.
    pub operation: OperationId,
    pub time: Timestamp,
    pub before: Option<Item>,
    /// At another path than `before` if the item was renamed.
    pub after: Option<Item>,
    /// What a removed item has become, if it went to the archive.
    #[serde(default)]
    pub archived: Option<Item>,
    /// The ids that a note has had under other names while it waited.
    #[serde(default)]
    pub former_ids: Vec<Id>,
}

impl Saved {
    pub fn is_renamed(&self) -> bool {
        self.before.as_ref().zip(self.after.as_ref()).is_some_and(|(old, new)| old.path != new.path)
    }

    /// Whether this is the row of a note whose own file is as it was. What changed is its line in the index.
    pub fn is_line_only(&self) -> bool {
        let (Some(old), Some(new)) = (&self.before, &self.after) else { return false };
        !old.kind.is_part() && old.id == new.id && old.version == new.version
    }

    /// Whether this is index text that says the same as it did, under other headings.
    pub fn is_move(&self) -> bool {
        matches!((&self.before, &self.after), (Some(old), Some(new)) if new.is_moved_from(old))
    }

    /// The version of this row together with its parts, so that a decision is refused if any of them has changed.
    pub fn version_with<'a>(&self, parts: impl IntoIterator<Item = &'a Saved>) -> Id {
        let placed = |item: &Item| item.headings().iter().copied().fold(item.version, Id::join);
        let mut states: Vec<(Id, Option<Id>)> =
            parts.into_iter().map(|part| (part.item().id, part.after.as_ref().map(placed))).collect();
        states.sort();
        let mut version = if self.is_move() { placed(self.item()) } else { self.item().version };
        for (id, state) in states {
            version = version.join(id).join(state.unwrap_or_default());
        }
        version
    }

    pub fn sides(&self) -> impl Iterator<Item = &Item> {
        self.before.iter().chain(&self.after)
    }

    /// The item as it is now or, if it was deleted, as it last was.
    pub fn item(&self) -> &Item {
        self.after.as_ref().or(self.before.as_ref()).expect("a change has a side")
    }
}

/// Gives nothing if the stored mark is damaged.
type Decode = Box<dyn FnOnce() -> Option<Arc<Mark>> + Send>;

/// A mark, which may still be as it was stored. Thousands of rows may wait, and most commands look at none of them.
#[derive(Clone, Debug)]
pub enum MarkSlot {
    Decoded(Arc<Mark>),
    Stored(Arc<LazyLock<Option<Arc<Mark>>, Decode>>),
}

impl MarkSlot {
    pub fn mark(&self) -> Option<&Arc<Mark>> {
        match self {
            Self::Decoded(mark) => Some(mark),
            Self::Stored(stored) => LazyLock::force(stored).as_ref(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Marks(HashMap<MarkKey, MarkSlot>);

impl Marks {
    pub fn get(&self, key: MarkKey) -> Option<&Arc<Mark>> {
        self.0.get(&key)?.mark()
    }

    pub fn set(&mut self, key: MarkKey, mark: Option<Arc<Mark>>) {
        match mark {
            Some(mark) => self.0.insert(key, MarkSlot::Decoded(mark)),
            None => self.0.remove(&key),
        };
    }

    /// Sets a mark that is decoded when it is first asked for.
    pub fn set_stored(&mut self, key: MarkKey, decode: Decode) {
        self.0.insert(key, MarkSlot::Stored(Arc::new(LazyLock::new(decode))));
    }

    /// The marks with some keys. No other is decoded.
    fn with_keys(&self, wanted: impl Fn(MarkKey) -> bool) -> impl Iterator<Item = &Arc<Mark>> {
        self.iter().filter(move |(key, _)| wanted(*key)).filter_map(|(_, slot)| slot.mark())
    }

    pub fn holds(&self, kind: MarkKind, id: Id, now: Timestamp) -> bool {
        self.get((kind, id)).is_some_and(|mark| !matches!(**mark, Mark::Until(end) if end <= now))
    }

    pub fn saved(&self, item: Id) -> Option<&Saved> {
        self.get((MarkKind::Saved, item))?.as_saved()
    }

    /// The row that a round of sync made for an item which another machine has forgotten.
    pub fn forgotten_key(row: Id, round: OperationId) -> MarkKey {
        (MarkKind::Synced, row.and("forgotten").and(round.to_le_bytes()))
    }

    /// Whether a row of the inbox asks the person to forget here what they forgot on another machine.
    pub fn asks_to_forget(&self, row: &Saved) -> bool {
        self.get(Self::forgotten_key(row.item().id, row.operation)).is_some()
    }

    pub fn all_saved(&self) -> impl Iterator<Item = &Saved> {
        self.with_keys(|(kind, _)| kind == MarkKind::Saved).filter_map(|mark| mark.as_saved())
    }

    pub fn saved_in(&self, store: Id) -> impl Iterator<Item = &Saved> {
        let marks = self.with_keys(move |(kind, item)| kind == MarkKind::Saved && item.may_be_in(store));
        marks.filter_map(|mark| mark.as_saved()).filter(move |saved| saved.item().store == store)
    }

    /// The id of a note that an agent has renamed, while that waits for review.
    pub fn renamed(&self, old: Id) -> Option<Id> {
        let had_the_id = |row: &&Saved| {
            row.former_ids.contains(&old)
                || row.is_renamed() && row.before.as_ref().is_some_and(|before| before.id == old)
        };
        self.all_saved().filter(had_the_id).max_by_key(|row| row.time).map(|row| row.item().id)
    }

    /// The version that the inbox shows a row in.
    pub fn row_version(&self, row: &Saved) -> Id {
        row.version_with(self.parts().remove(&row.item().id).unwrap_or_default())
    }

    /// The changes to index text and relations that are shown and decided with another row, by the id of that row.
    ///
    /// A pointer always belongs to its note. A relation, or a sentence that mentions a note, belongs to an item that
    /// has come or gone, and otherwise is a row of its own. Text that has only moved belongs to no item.
    pub fn parts(&self) -> HashMap<Id, Vec<&Saved>> {
        let (parts, rows): (Vec<_>, Vec<_>) = self.all_saved().partition(|row| row.item().kind.is_part());
        let (moves, parts): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.is_move());
        let mut by_row = regroupings(moves);
        if parts.is_empty() {
            return by_row;
        }
        // A renamed note is known by its old id too, unless another has taken that name.
        let mut by_item: HashMap<Id, &Saved> = HashMap::new();
        by_item.extend(rows.iter().filter_map(|row| Some((row.before.as_ref()?.id, *row))));
        by_item.extend(rows.iter().map(|row| (row.item().id, *row)));
        for part in parts {
            let mut owners: Vec<Id> = Vec::new();
            for row in part.sides().flat_map(Item::about).filter_map(|id| by_item.get(id)) {
                let came_or_went = row.sides().count() == 1 || row.is_renamed();
                if (came_or_went || part.item().is_pointer()) && !owners.contains(&row.item().id) {
                    owners.push(row.item().id);
                    by_row.entry(row.item().id).or_default().push(part);
                }
            }
        }
        for parts in by_row.values_mut() {
            parts.sort_by_key(|part| (part.operation, part.item().line));
        }
        by_row
    }

    pub fn proposal(&self, id: Id) -> Option<&Proposal> {
        self.get((MarkKind::Proposal, id))?.as_proposal()
    }

    pub fn destination(&self, item: Id) -> Option<Id> {
        if let Mark::Store(store) = **self.get((MarkKind::Destination, item))? { Some(store) } else { None }
    }

    /// When the person confirmed these words in this store.
    pub fn confirmed(&self, store: Id, words: Id) -> Option<Timestamp> {
        Some(self.get((MarkKind::Confirmed, store.item(words)))?.as_confirmation()?.time)
    }

    pub fn confirmations(&self, store: Id) -> impl Iterator<Item = Confirmation> {
        self.iter().filter_map(move |((_, key), slot)| match slot {
            MarkSlot::Decoded(mark) => mark.as_confirmation().filter(|it| it.key(store) == key),
            MarkSlot::Stored(_) => None,
        })
    }

    pub fn proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.with_keys(|(kind, _)| kind == MarkKind::Proposal).filter_map(|mark| mark.as_proposal())
    }

    pub fn iter(&self) -> impl Iterator<Item = (MarkKey, &MarkSlot)> {
        self.0.iter().map(|(key, slot)| (*key, slot))
    }
}

/// The moves that one write made in bulk, or along with their heading, by the id of the first, which is their row.
fn regroupings(moves: Vec<&Saved>) -> HashMap<Id, Vec<&Saved>> {
    let mut by_operation = HashMap::<OperationId, Vec<&Saved>>::new();
    for moved in moves {
        by_operation.entry(moved.operation).or_default().push(moved);
    }
    let mut by_row = HashMap::new();
    for mut moves in by_operation.into_values() {
        if moves.len() > FEW_MOVES || moves.iter().any(|moved| moved.item().text.starts_with('#')) {
            moves.sort_by_key(|moved| (moved.item().line, moved.item().id));
            let first = moves.remove(0);
            by_row.insert(first.item().id, moves);
        }
    }
    by_row
}

impl Mark {
    pub fn as_confirmation(&self) -> Option<Confirmation> {
        if let Self::Confirmed(confirmation) = self { Some(*confirmation) } else { None }
    }

    pub fn as_proposal(&self) -> Option<&Proposal> {
        if let Self::Proposal(proposal) = self { Some(proposal) } else { None }
    }

    pub fn as_saved(&self) -> Option<&Saved> {
        if let Self::Saved(saved) = self { Some(saved) } else { None }
    }
}
