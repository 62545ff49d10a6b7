//! Three-way merging in a format's own unit: the entry, the record or the line.

pub mod line_up;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

use super::likeness::Shingles;
use crate::model::{Id, Side};

/// Two texts in the same place that are this alike are one entry, edited.
const EDITED: f32 = 0.4;
/// How far ahead an edited entry is looked for, which keeps the work linear.
const LOOK_AHEAD: usize = 8;

/// One unit of a file.
#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub key: Id,
    pub text: Cow<'a, str>,
    /// Where it starts, from 1.
    pub line: u32,
}

/// Gives pieces that share a key a key each, by their order.
pub fn number_repeats(pieces: &mut [Piece]) {
    let mut seen = HashMap::with_capacity(pieces.len());
    for piece in pieces {
        let nth = *seen.entry(piece.key).and_modify(|nth| *nth += 1).or_insert(0);
        piece.key = piece.key.occurrence(nth);
    }
}

/// How a piece is recognised in another version of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    /// By a key that outlasts edits.
    Key,
    /// By its text or, once edited, by place and likeness.
    Text,
    /// The same, but only in order: lines repeat.
    Line,
}

/// A format's unit of merging.
pub struct MergeUnit {
    pub split: fn(&str) -> Vec<Piece<'_>>,
    pub join: fn(&[&str]) -> String,
    pub identity: Identity,
}

pub const LINES: MergeUnit = MergeUnit { split: split_lines, join: join_lines, identity: Identity::Line };

fn split_lines(text: &str) -> Vec<Piece<'_>> {
    let key = |line: &str| Id::of(line.trim_end_matches(['\r', '\n']));
    text.split_inclusive('\n')
        .zip(1..)
        .map(|(text, line)| Piece { key: key(text), text: text.into(), line })
        .collect()
}

fn join_lines(lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push_str(super::line_ending(&text));
        }
        text.push_str(line);
    }
    text
}

/// For each of `before`, where its key is in `after`.
pub fn same_keys(before: &[Piece], after: &[Piece], identity: Identity) -> Vec<Option<usize>> {
    if identity != Identity::Line {
        let places: HashMap<Id, usize> =
            after.iter().enumerate().map(|(at, piece)| (piece.key, at)).collect();
        return before.iter().map(|piece| places.get(&piece.key).copied()).collect();
    }
    let keys = |pieces: &[Piece]| pieces.iter().map(|piece| piece.key).collect::<Vec<_>>();
    let deadline = Instant::now() + Duration::from_secs(2);
    let mut places = vec![None; before.len()];
    for op in similar::capture_diff_slices_deadline(
        Algorithm::Patience,
        &keys(before),
        &keys(after),
        Some(deadline),
    ) {
        if let DiffOp::Equal { old_index, new_index, len } = op {
            for n in 0..len {
                places[old_index + n] = Some(new_index + n);
            }
        }
    }
    places
}

/// [`same_keys`], and lines that moved: agents regroup their indexes. A line has moved if it is left over once on each side.
fn same_or_moved(before: &[Piece], after: &[Piece], identity: Identity) -> Vec<Option<usize>> {
    let mut places = same_keys(before, after, identity);
    let unmatched_before = unmatched_by_key(before, &places);
    let unmatched_after = unmatched_by_key(after, &origins(&places, after.len()));
    for (key, from) in &unmatched_before {
        if let [from] = from[..]
            && let Some(to) = unmatched_after.get(key)
            && let [to] = to[..]
        {
            places[from] = Some(to);
        }
    }
    places
}

/// Where the pieces are that have no match. Blank lines and rules are left out, since they are all alike.
fn unmatched_by_key(pieces: &[Piece], matches: &[Option<usize>]) -> HashMap<Id, Vec<usize>> {
    let mut unmatched = HashMap::<Id, Vec<usize>>::new();
    for (at, piece) in pieces.iter().enumerate() {
        if matches[at].is_none() && piece.text.contains(char::is_alphanumeric) {
            unmatched.entry(piece.key).or_default().push(at);
        }
    }
    unmatched
}

/// For each of `before`, where it is in `after`, edited or not.
pub fn align(before: &[Piece], after: &[Piece], identity: Identity) -> Vec<Option<usize>> {
    with_edits(before, after, identity, same_keys(before, after, identity))
}

/// Adds to `places` the pieces that were edited: each run of unmatched ones is compared with the run that is now there.
fn with_edits(
    before: &[Piece],
    after: &[Piece],
    identity: Identity,
    mut places: Vec<Option<usize>>,
) -> Vec<Option<usize>> {
    if identity == Identity::Key {
        return places;
    }
    let mut taken = origins(&places, after.len()).iter().map(Option::is_some).collect::<Vec<_>>();
    let mut at = 0;
    while at < before.len() {
        let gone = at..(at..before.len()).find(|&n| places[n].is_some()).unwrap_or(before.len());
        let start = at.checked_sub(1).and_then(|n| places[n]).map_or(0, |place| place + 1);
        at = gone.end + 1;
        if gone.is_empty() {
            continue;
        }
        let new = start..(start..after.len()).find(|&n| taken[n]).unwrap_or(after.len());
        if new.is_empty() {
            continue;
        }
        let shingles: Vec<_> =
            after[new.clone()].iter().map(|piece| Shingles::of(untagged(&piece.text))).collect();
        let mut next = new.start;
        for old in gone.clone() {
            let old_shingles = Shingles::of(untagged(&before[old].text));
            let likeness = |n: usize| {
                if is_extended(&before[old].text, &after[n].text) {
                    1.0
                } else {
                    old_shingles.likeness(&shingles[n - new.start])
                }
            };
            let scores = (next..new.end).take(LOOK_AHEAD).map(|n| (n, likeness(n)));
            if let Some((best, _)) =
                scores.filter(|(_, score)| *score >= EDITED).max_by(|a, b| a.1.total_cmp(&b.1))
            {
                places[old] = Some(best);
                taken[best] = true;
                next = best + 1;
            }
        }
        // Entries are only ever added at the end, so one in another's place before the end replaced it.
        if identity == Identity::Line || gone.len() == new.len() && new.end < after.len() {
            let replaced: Vec<_> =
                gone.filter(|&n| places[n].is_none()).zip(new.filter(|&n| !taken[n])).collect();
            for (old, new) in replaced {
                places[old] = Some(new);
                taken[new] = true;
            }
        }
    }
    places
}

/// Whether `new` is the entry `old` with lines added below. However long those are, it is the same entry.
fn is_extended(old: &str, new: &str) -> bool {
    new.strip_prefix(old).is_some_and(|added| added.starts_with(['\r', '\n']) && !added.trim().is_empty())
}

/// An entry without its leading stamp and tags, which would make any two short entries look alike.
fn untagged(mut text: &str) -> &str {
    while let Some((_, rest)) = text.strip_prefix('[').and_then(|tag| tag.split_once(']')) {
        text = rest.trim_start();
    }
    text
}

/// An entry without the day that it was saved on.
pub fn undated(text: &str) -> &str {
    let is_day = |day: &str| day.len() == 10 && day.parse::<jiff::civil::Date>().is_ok();
    if let Some(tagged) = text.strip_prefix('[')
        && let Some((day, rest)) = tagged.split_once("] ")
        && is_day(day)
    {
        return rest;
    }
    text
}

/// The reverse of an alignment: for each piece of the later text, where it was.
pub fn origins(places: &[Option<usize>], length: usize) -> Vec<Option<usize>> {
    let mut origins = vec![None; length];
    for (from, to) in places.iter().enumerate() {
        if let Some(to) = *to {
            origins[to] = Some(from);
        }
    }
    origins
}

/// A text being rebuilt: its pieces, and what goes in before each of them and at the end.
struct Rebuilt<'a> {
    pieces: Vec<Option<&'a str>>,
    inserted: Vec<Vec<&'a str>>,
}

impl<'a> Rebuilt<'a> {
    fn from(pieces: &'a [Piece]) -> Self {
        Self {
            pieces: pieces.iter().map(|piece| Some(&*piece.text)).collect(),
            inserted: vec![Vec::new(); pieces.len() + 1],
        }
    }

    fn finish(self, merge_unit: &MergeUnit) -> String {
        let mut texts = Vec::new();
        let mut pieces = self.pieces.into_iter();
        for inserted in self.inserted {
            texts.extend(inserted);
            texts.extend(pieces.next().flatten());
        }
        (merge_unit.join)(&texts)
    }
}

/// The two sides of an overlap. An empty one removed the piece.
#[derive(Debug, PartialEq)]
pub struct Overlap {
    pub wanted: String,
    pub current: String,
}

/// What is kept of an overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Wanted,
    Current,
    /// The current piece, and the wanted one after it.
    Both,
}

/// Carries the change from `base` to `wanted` over to `current`. Doing so twice changes nothing more.
///
/// Where both changed one piece, `prefer` decides; without it, the first such overlap is the error.
pub fn merge(
    merge_unit: &MergeUnit,
    base: &str,
    wanted: &str,
    current: &str,
    prefer: Option<Side>,
) -> Result<String, Overlap> {
    let mut undecided = None;
    let merged = merge_by(merge_unit, base, wanted, current, |overlap| match prefer {
        Some(Side::Wanted) => Kept::Wanted,
        Some(Side::Current) => Kept::Current,
        None => {
            undecided.get_or_insert(overlap);
            Kept::Current
        }
    });
    match undecided {
        Some(overlap) => Err(overlap),
        None => Ok(merged),
    }
}

/// The same, with `decide` asked about each overlap in turn.
pub fn merge_by(
    merge_unit: &MergeUnit,
    base: &str,
    wanted: &str,
    current: &str,
    decide: impl FnMut(Overlap) -> Kept,
) -> String {
    if current == base || current == wanted {
        return wanted.into();
    }
    let [base, wanted, current] = [base, wanted, current].map(merge_unit.split);
    merge_pieces(merge_unit, [&base, &wanted, &current], decide, |_, gap| gap)
}

/// Merges two texts that have no common past, such as a backup and a store, so nothing of `current` is removed.
///
/// A wanted piece replaces the current one that has its key. Any other goes before the current piece that `place`
/// names, given the piece's number.
pub fn unite(
    merge_unit: &MergeUnit,
    wanted: &[Piece],
    current: &[Piece],
    mut place: impl FnMut(usize) -> usize,
) -> String {
    let by_key = MergeUnit { identity: Identity::Key, ..*merge_unit };
    merge_pieces(&by_key, [&[], wanted, current], |_| Kept::Wanted, |nth, _| place(nth))
}

/// `place` is given each new piece's number, and the place in `current` that matches its place in `wanted`.
fn merge_pieces(
    merge_unit: &MergeUnit,
    [base, wanted, current]: [&[Piece]; 3],
    mut decide: impl FnMut(Overlap) -> Kept,
    mut place: impl FnMut(usize, usize) -> usize,
) -> String {
    // A move of ours is carried over as a removal and an insertion. One of theirs is followed.
    let in_wanted = align(base, wanted, merge_unit.identity);
    let in_current =
        with_edits(base, current, merge_unit.identity, same_or_moved(base, current, merge_unit.identity));
    let same = |a: Option<&Piece>, b: Option<&Piece>| match (a, b) {
        (Some(a), Some(b)) => a.text == b.text || merge_unit.identity == Identity::Line && a.key == b.key,
        (a, b) => a.is_none() && b.is_none(),
    };
    let mut settle = |ours: Option<&Piece>, theirs: Option<&Piece>| {
        let text = |piece: Option<&Piece>| piece.map(|piece| piece.text.to_string()).unwrap_or_default();
        decide(Overlap { wanted: text(ours), current: text(theirs) })
    };

    let mut merged = Rebuilt::from(current);
    let mut revived = vec![false; base.len()];
    for (at, old) in base.iter().enumerate() {
        let ours = in_wanted[at].map(|n| &wanted[n]);
        let theirs = in_current[at].map(|n| &current[n]);
        if same(ours, Some(old)) || same(ours, theirs) {
            continue;
        }
        let kept = if same(theirs, Some(old)) { Kept::Wanted } else { settle(ours, theirs) };
        match (kept, in_current[at]) {
            (Kept::Current, _) => {}
            (_, None) => revived[at] = true,
            (Kept::Wanted, Some(place)) => merged.pieces[place] = ours.map(|piece| &*piece.text),
            (Kept::Both, Some(place)) => {
                // Neighbouring overlaps are one passage, so each side's lines stay together.
                let mut passage = std::mem::take(&mut merged.inserted[place]);
                passage.extend(ours.map(|piece| &*piece.text));
                merged.inserted[place + 1].append(&mut passage);
            }
        }
    }

    let theirs_are_new: Vec<bool> = origins(&in_current, current.len()).iter().map(Option::is_none).collect();
    let twin_identity =
        if merge_unit.identity == Identity::Line { Identity::Key } else { merge_unit.identity };
    let already = same_keys(wanted, current, twin_identity);
    // A fact that was saved again on another day is there already.
    let mut new_facts = HashSet::new();
    if merge_unit.identity == Identity::Text {
        for (piece, &is_new) in current.iter().zip(&theirs_are_new) {
            if is_new {
                new_facts.insert(undated(&piece.text));
            }
        }
    }
    let mut gap = 0;
    for (at, (piece, origin)) in wanted.iter().zip(origins(&in_wanted, wanted.len())).enumerate() {
        if let Some(old) = origin
            && !revived[old]
        {
            gap = in_current[old].map_or(gap, |place| place + 1);
            continue;
        }
        let twin = match merge_unit.identity {
            Identity::Line => {
                let both_added_it =
                    gap < current.len() && theirs_are_new[gap] && current[gap].key == piece.key;
                both_added_it.then_some(gap)
            }
            _ => already[at],
        };
        match twin {
            None if new_facts.contains(undated(&piece.text)) => {}
            None => merged.inserted[place(at, gap)].push(&piece.text),
            Some(place) => {
                if !same(Some(piece), Some(&current[place])) {
                    match settle(Some(piece), Some(&current[place])) {
                        Kept::Current => {}
                        Kept::Wanted => merged.pieces[place] = Some(&piece.text),
                        Kept::Both => merged.inserted[place + 1].push(&piece.text),
                    }
                }
                gap = place + 1;
            }
        }
    }
    merged.finish(merge_unit)
}

/// `current`, with the pieces that `picked` accepts as and where they were in `earlier`.
pub fn revert(merge_unit: &MergeUnit, earlier: &str, current: &str, picked: impl Fn(&str) -> bool) -> String {
    let old = (merge_unit.split)(earlier);
    let now = (merge_unit.split)(current);
    let places = same_or_moved(&old, &now, merge_unit.identity);
    let mut reverted = Rebuilt::from(&now);
    for (at, origin) in origins(&places, now.len()).into_iter().enumerate() {
        if picked(&now[at].text) {
            reverted.pieces[at] = origin.map(|from| &*old[from].text);
        }
    }
    let mut gap = 0;
    for (piece, place) in old.iter().zip(places) {
        if picked(&piece.text) {
            match place {
                Some(place) => reverted.pieces[place] = Some(&piece.text),
                None => reverted.inserted[gap].push(&piece.text),
            }
        }
        gap = place.map_or(gap, |place| place + 1);
    }
    let reverted = reverted.finish(merge_unit);
    // With nothing else changed, the earlier bytes come back exactly, odd spacing and all.
    if reverted == Rebuilt::from(&old).finish(merge_unit) { earlier.into() } else { reverted }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_lines_merge_and_overlaps_ask() {
        let merged = |wanted, current, prefer| merge(&LINES, "a\nb\nc", wanted, current, prefer);
        assert_eq!(merged("a\nB!\nc", "a\nb\nC!\nd", None).unwrap(), "a\nB!\nC!\nd");
        assert_eq!(merged("a\nb\nc\nmine", "a\nb\nc\ntheirs", None).unwrap(), "a\nb\nc\nmine\ntheirs");
        let overlap = Overlap { wanted: "x\n".into(), current: "y\n".into() };
        assert_eq!(merged("a\nx\nc", "a\ny\nc", None), Err(overlap));
        assert_eq!(merged("a\nx\nc", "a\ny\nc", Some(Side::Wanted)).unwrap(), "a\nx\nc");
        assert_eq!(merged("a\nx\nc", "a\nc", Some(Side::Wanted)).unwrap(), "a\nx\nc");
    }

    #[test]
    fn a_line_is_followed_to_where_it_has_moved() {
        assert_eq!(
            merge(&LINES, "m\nn\no\na\n", "m\nn\no\n", "a\nm\nn\no\nz\n", None).unwrap(),
            "m\nn\no\nz\n"
        );
    }

    #[test]
    fn a_line_that_we_moved_stays_moved() {
        assert_eq!(
            merge(&LINES, "a\nb\nc\nd\n", "b\nc\na\nd\n", "a\nb\nc\nd\nz\n", None).unwrap(),
            "b\nc\na\nd\nz\n"
        );
    }

    #[test]
    fn reverting_touches_only_what_is_picked() {
        let reverted = revert(&LINES, "a\nx1\nb\nc\n", "a\nb\nx2\nd\n", |line| line.starts_with('x'));
        assert_eq!(reverted, "a\nx1\nb\nd\n");
    }
}
