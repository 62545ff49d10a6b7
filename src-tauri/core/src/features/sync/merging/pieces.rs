//! Files of entries, graphs and indexes. Each piece goes its own way, so one that waits holds up no other.

use std::collections::HashSet;

use super::judge::{Sides, Verdict};
use super::reading::File;
use super::{Merger, NoteFate, set_base};
use crate::disk::Node;
use crate::features::sync::state::Version;
use crate::features::transfer::file_of;
use crate::model::sync::Holdup;
use crate::model::{Id, Kind};
use crate::stores::entries::head;
use crate::text::graph::Record;
use crate::text::js;
use crate::text::links::{self, Resolved};
use crate::text::merge::line_up::{LinedUp, Matching};
use crate::text::merge::{self, Identity, MergeUnit, Piece};

/// Emptying an index of this many notes is a wipe.
const FEW_LINES: usize = 3;

/// What one row is to be on each side, and in the base if that is not as on the remote.
struct Outcome {
    here: Node,
    there: Node,
    waiting_base: Option<Node>,
}

/// The note that a line of an index stands for.
fn note_of(line: &str) -> Option<String> {
    match links::resolve("", links::links(line).first()?.target) {
        Resolved::Inside(name) => Some(name),
        _ => None,
    }
}

/// What a piece is called however it is edited, where its format's key does not say.
fn name_of(text: &str, identity: Identity) -> Option<String> {
    match identity {
        Identity::Key => None,
        Identity::Text => head::split_id(text).0.map(String::from),
        Identity::Line => note_of(text),
    }
}

/// Lines are taken without their endings, which may differ from machine to machine.
pub(crate) fn split<'n>(unit: &MergeUnit, node: &'n Node) -> Vec<Piece<'n>> {
    let Some(text) = node.text() else { return Vec::new() };
    let mut pieces = (unit.split)(crate::text::without_bom(text));
    for piece in &mut pieces {
        if unit.identity == Identity::Line {
            piece.text = format!("{}\n", piece.text.trim_end_matches(['\r', '\n'])).into();
        }
        if let Some(name) = name_of(&piece.text, unit.identity) {
            piece.key = Id::of(name);
        }
    }
    if unit.identity != Identity::Line {
        merge::number_repeats(&mut pieces);
    }
    pieces
}

fn texts<'p>(pieces: &'p [Piece]) -> Vec<&'p str> {
    pieces.iter().map(|piece| &*piece.text).collect()
}

/// A side as it is now, and the pieces that it is to have.
struct Side<'a> {
    node: &'a Node,
    has: Vec<&'a str>,
    gets: Vec<&'a str>,
}

impl Side<'_> {
    /// `is_kept` says whether the file exists once it is empty on both sides.
    fn rebuilt(&self, other: &Side, unit: &MergeUnit, is_kept: bool) -> Node {
        if self.gets.is_empty() && (!is_kept || self.node.is_absent() && !other.gets.is_empty()) {
            return Node::Absent;
        }
        if self.gets == self.has && self.node.is_file() {
            return self.node.clone();
        }
        let joined = (unit.join)(&self.gets);
        // The same pieces get the same bytes, unless those are spaced in a way that an agent would trip over.
        let is_sound = |text: &str| match unit.identity {
            Identity::Line => true,
            Identity::Key => !text.contains('\r'),
            Identity::Text => text == joined,
        };
        if self.gets == other.has && other.node.text().is_some_and(is_sound) {
            return Node::file(other.node.bytes(), Node::NEW_MODE);
        }
        match self.node.text() {
            Some(own) if unit.identity == Identity::Line => {
                Node::of_text(crate::text::with_endings_of(own, &joined), Node::NEW_MODE)
            }
            _ => Node::of_text(joined, Node::NEW_MODE),
        }
    }
}

impl Merger<'_> {
    /// The pieces of the file here that belong to something hidden or excluded.
    fn hidden_pieces(&self, file: &File) -> HashSet<Id> {
        let open_store = &self.pair.open_store;
        let survey = self.around.snapshot.catalog.survey();
        let excluded = &self.around.excluded_labels;
        match open_store.store.role.kind() {
            _ if survey.hides_nothing() && excluded.is_empty() => HashSet::new(),
            Kind::Note => {
                let text = file.here.decoded();
                let spans = survey.hidden_lines(&open_store.store, &text);
                spans
                    .into_iter()
                    .flat_map(|span| text[span].lines())
                    .map(|line| Id::of(line.trim()))
                    .collect()
            }
            Kind::Log | Kind::Fact => {
                let mut items = open_store.contents(&file.path.as_path().into(), &file.here).items;
                items.retain(|item| {
                    let label = item.tags().and_then(|tags| tags.label.as_ref());
                    survey.hides_entry(item) || label.is_some_and(|label| excluded.contains(label))
                });
                let pieces = open_store.format.pieces(&file.here.decoded());
                let sources = items.iter().filter_map(|item| pieces.get(item.slot as usize));
                sources.map(|source| Id::of(source.trim())).collect()
            }
            _ => HashSet::new(),
        }
    }

    /// Index lines, relations, headings and the header of a list of todos are no items.
    fn is_item(&self, file: &File, text: &str) -> bool {
        let open_store = &self.pair.open_store;
        match open_store.store.role.kind() {
            Kind::Note => false,
            Kind::Entity => matches!(Record::parse(text), Record::Entity(_)),
            _ => {
                !open_store.contents(&file.path.as_path().into(), &file_of(open_store, text)).items.is_empty()
            }
        }
    }

    fn piece(&mut self, sides: Sides, hidden: &HashSet<Id>) -> Outcome {
        let Sides { base, here, there, .. } = sides;
        let unchanged = |waiting_base| Outcome { here: here.clone(), there: there.clone(), waiting_base };
        if here == there {
            return unchanged(None);
        }
        let text = here.text().or(there.text()).unwrap_or("");
        let is_index = self.pair.open_store.store.role.kind() == Kind::Note;
        let fate =
            if is_index { note_of(text).and_then(|note| self.notes.get(&note).copied()) } else { None };
        let is_hidden = |node: &Node| hidden.contains(&Id::of(node.decoded().trim()));
        let verdict = match fate {
            Some(NoteFate::Stays) => return unchanged(Some(self.base_of(sides).clone())),
            Some(NoteFate::Waits(number)) => {
                let part = self.part(sides, there);
                self.merged.arrivals[number].parts.push(part);
                return unchanged(Some(base.clone()));
            }
            Some(NoteFate::Gone) if here.is_absent() || there.is_absent() => Verdict::Shared(Node::Absent),
            _ => self.judge(sides, &is_hidden),
        };
        let outcome = match verdict {
            Verdict::Shared(node) => Outcome { here: node.clone(), there: node, waiting_base: None },
            Verdict::Private(node, why) => {
                self.stay(&sides.file.name, why);
                Outcome { here: node, there: there.clone(), waiting_base: None }
            }
            Verdict::Waits(wanted, why) => {
                let mut parts = vec![self.part(sides, &wanted)];
                // If both are kept, the other machine's entry is no longer an edit of the old one, which it deleted.
                if why == Holdup::Conflict && [base, here, there].iter().all(|node| node.is_file()) {
                    let gone = &Node::Absent;
                    parts.push(self.part(Sides { here: gone, there: gone, ..sides }, gone));
                }
                self.wait(parts, why);
                unchanged(Some(base.clone()))
            }
        };
        self.count(sides, &outcome.here, &outcome.there, self.is_item(sides.file, text));
        outcome
    }

    pub(super) fn pieces(&mut self, file: &File) {
        let pair = self.pair;
        let unit = pair.open_store.format.merge_unit();
        let [base, ours, theirs] = [&file.base, &file.here, &file.there].map(|node| split(unit, node));
        let has_facts = self.pair.open_store.store.role.kind() == Kind::Fact;
        let is_named = |piece: &Piece| name_of(&piece.text, unit.identity).is_some();
        let dialect = pair.open_store.format.capabilities().dialect;
        // A fact that each machine saved on a day of its own is one fact.
        let twin_key = |piece: &Piece| {
            if has_facts && !is_named(piece) {
                Id::of(js::collapse(merge::undated(&piece.text)))
            } else {
                dialect.twin_key(&piece.text).unwrap_or(piece.key)
            }
        };
        let matching = Matching { identity: unit.identity, is_named: &is_named, twin_key: &twin_key };
        let lined_up = LinedUp::of(&base, &ours, &theirs, &matching);

        let hidden = self.hidden_pieces(file);
        let node = |pieces: &[Piece], at: Option<usize>| match at {
            Some(at) => Node::of_text(pieces[at].text.to_string(), Node::NEW_MODE),
            None => Node::Absent,
        };
        let mut outcomes = Vec::new();
        for row in &lined_up.rows {
            let [base, here, there] =
                &[node(&base, row.base), node(&ours, row.ours), node(&theirs, row.theirs)];
            outcomes.push(self.piece(Sides { file, is_piece: true, base, here, there }, &hidden));
        }

        let order = lined_up.merged_order();
        let in_order = || order.iter().map(|&row| &outcomes[row]);
        let here = Side {
            node: &file.here,
            has: texts(&ours),
            gets: in_order().filter_map(|it| it.here.text()).collect(),
        };
        let there = Side {
            node: &file.there,
            has: texts(&theirs),
            gets: in_order().filter_map(|it| it.there.text()).collect(),
        };
        let deciding_side = if file.here.is_file() == file.base.is_file() { &file.there } else { &file.here };
        let is_kept = deciding_side.is_file();
        if unit.identity == Identity::Line {
            let notes = |lines: &[&str]| lines.iter().filter_map(|line| note_of(line)).count();
            let is_emptied = |side: &Side| notes(&side.gets) == 0 && notes(&side.has) >= FEW_LINES;
            self.merged.lost_here.empties_index = is_emptied(&here);
            self.merged.lost_there.empties_index = is_emptied(&there);
        }
        self.settle(file, here.rebuilt(&there, unit, is_kept), there.rebuilt(&here, unit, is_kept));

        if outcomes.iter().any(|outcome| outcome.waiting_base.is_some()) {
            let pulled =
                lined_up.their_order().into_iter().filter_map(|row| match &outcomes[row].waiting_base {
                    Some(base) => base.text(),
                    None => lined_up.rows[row].theirs.map(|at| &*theirs[at].text),
                });
            let pushed = in_order().filter_map(|it| it.waiting_base.as_ref().unwrap_or(&it.there).text());
            set_base(&mut self.merged.pulled, &file.name, version_of_pieces(pulled));
            set_base(&mut self.merged.pushed, &file.name, version_of_pieces(pushed));
        }
    }
}

fn version_of_pieces<'t>(texts: impl Iterator<Item = &'t str>) -> Option<Version> {
    let pieces: Vec<String> = texts.map(String::from).collect();
    (!pieces.is_empty()).then_some(Version::Pieces(pieces))
}
