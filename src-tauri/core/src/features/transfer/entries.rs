//! What a file of entries takes of another: facts, logs, todos, suggestions and the records of a graph.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::receive::{Incoming, Keep, Known, Receiver, question};
use super::withheld::{neighbours, old_place};
use crate::disk::Node;
use crate::model::{Id, Item, Refusal, Result, Severity};
use crate::text::merge::{self, Piece};

/// The items of a file, by their places among its pieces.
type Items = HashMap<usize, Item>;

/// Whether both items have a date, and `own`'s is the later.
fn is_later(own: Option<&Item>, other: Option<&Item>) -> bool {
    let stamp = |item: Option<&Item>| item.and_then(|item| Some((item.date?, item.time)));
    stamp(other).is_some() && stamp(own) > stamp(other)
}

impl Receiver<'_, '_> {
    /// Refuses a file that is not of its store's format, if it `must_parse`.
    fn items(&self, path: &Path, node: &Node, must_parse: bool) -> Result<Items> {
        let contents = self.transaction.open_store.contents(&path.into(), node);
        if must_parse && contents.items.is_empty() && !node.decoded().trim().is_empty() {
            let mut issues = contents.findings.into_iter().filter(|it| it.severity == Severity::Issue);
            if let Some(of_whole_file) = issues.find(|it| it.line.is_none()) {
                return Err(Refusal::Invalid { why: of_whole_file.message });
            }
        }
        Ok(contents.items.into_iter().map(|item| (item.slot as usize, item)).collect())
    }

    pub(super) fn entries(&mut self, incoming: &Incoming, path: &Path) -> Result<()> {
        let other_file = &incoming.files[path];
        let own_file = self.transaction.node(path)?;
        if *other_file == own_file {
            return Ok(());
        }
        let merge_unit = self.transaction.open_store.format.merge_unit();
        let own_text = self.transaction.text(path)?;
        let other_text = other_file.decoded();
        let own = (merge_unit.split)(&own_text);
        let other = (merge_unit.split)(&other_text);
        // A file that is new here can arrive whatever it holds. Only merging needs both to be understood.
        let is_new = own_text.trim().is_empty();
        let own_items = self.items(path, &own_file, true)?;
        let other_items = self.items(path, other_file, !is_new)?;

        let known = Known::of(own_items.values());
        let own_texts: HashSet<&str> = own.iter().map(|piece| &*piece.text).collect();
        let twins: HashMap<Id, &Piece> = own.iter().map(|piece| (piece.key, piece)).collect();
        let mut wanted = Vec::new();
        let mut slots = Vec::new();
        let mut takes_all = true;
        for (slot, piece) in other.iter().enumerate() {
            if own_texts.contains(&*piece.text) {
                continue;
            }
            // The only piece that a new file has is the header that its format assumes, which gives way.
            let twin = if is_new { None } else { twins.get(&piece.key).copied() };
            let is_known =
                other_items.get(&slot).is_some_and(|it| known.has_fact(it) || incoming.known.has_fact(it));
            let old = twin.map_or("", |twin| &twin.text);
            if is_known || self.withholds(path, &piece.text, old, || neighbours(&other[slot + 1..])) {
                takes_all = false;
            } else if let Some(piece) = self.settled(path, piece, twin) {
                wanted.push(piece);
                slots.push(slot);
            }
        }
        if is_new && takes_all && (own_file.is_absent() || !wanted.is_empty()) {
            let file =
                if own_file.is_file() { own_file.holding(other_file.bytes()) } else { other_file.clone() };
            return self.transaction.set(path, file);
        }
        if wanted.is_empty() {
            return Ok(());
        }

        let dialect = self.transaction.open_store.format.capabilities().dialect;
        if !incoming.precedes.contains_key(path)
            && let Some(united) = dialect.united(&own_text, &other_text, &slots)
        {
            return self.transaction.write(path, united);
        }
        let old_place = old_place(incoming, path, &own);
        let mut place = 0;
        let united = merge::unite(merge_unit, &wanted, &own, |nth| {
            // Oldest first, as owners keep them. What has no date goes at the end.
            while place < own.len() && !is_later(own_items.get(&place), other_items.get(&slots[nth])) {
                place += 1;
            }
            old_place.unwrap_or(place)
        });
        self.transaction.write(path, united)
    }

    /// The piece to merge in. With the key of its `twin` here, it replaces that. None if the twin stays as it is.
    fn settled<'p>(&mut self, path: &Path, piece: &Piece<'p>, twin: Option<&Piece>) -> Option<Piece<'p>> {
        let Some(twin) = twin else { return Some(piece.clone()) };
        // A heading or a statement owns the blank lines beside it, which change with its neighbours.
        if twin.text.trim() == piece.text.trim() {
            return None;
        }
        if let Some(combined) =
            self.transaction.open_store.format.capabilities().dialect.reconcile(&twin.text, &piece.text)
        {
            return (combined != twin.text).then(|| Piece { text: combined.into(), ..piece.clone() });
        }
        match self.ask(question(path, piece.text.as_bytes()), path, &twin.text, &piece.text) {
            Keep::Current => None,
            Keep::Imported => Some(piece.clone()),
            Keep::Both => Some(Piece { key: piece.key.and("beside"), ..piece.clone() }),
        }
    }
}
