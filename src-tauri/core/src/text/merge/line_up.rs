//! Three versions of a file, side by side, piece by piece.
//!
//! [`super::merge()`] makes one text of three. Sync has to make a text for each machine, since some pieces may not cross
//! yet, so it takes the same alignment as rows and decides on each.

use super::{Identity, Piece, number_repeats, origins, same_or_moved, with_edits};
use crate::model::Id;

/// Where one piece is in each version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub base: Option<usize>,
    pub ours: Option<usize>,
    pub theirs: Option<usize>,
}

/// What a format knows about its pieces.
pub struct Matching<'a> {
    pub identity: Identity,
    /// Whether a piece's key outlasts edits, so that a piece with another key is never an edit of it.
    pub is_named: &'a dyn Fn(&Piece) -> bool,
    /// The same for two pieces that the two sides have each added, and that are one.
    pub twin_key: &'a dyn Fn(&Piece) -> Id,
}

pub struct LinedUp<'a> {
    /// In no useful order. A piece that both sides removed has no row.
    pub rows: Vec<Row>,
    ours: &'a [Piece<'a>],
    theirs: &'a [Piece<'a>],
    identity: Identity,
    /// Our side has moved pieces about, and theirs has not.
    is_our_order: bool,
}

/// The pieces that are not in the base, under their twin keys, and where each is.
fn additions<'a>(
    side: &[Piece<'a>],
    places: &[Option<usize>],
    matching: &Matching,
) -> (Vec<usize>, Vec<Piece<'a>>) {
    let origins = origins(places, side.len());
    let added: Vec<usize> = (0..side.len()).filter(|&at| origins[at].is_none()).collect();
    let rekeyed = |&at: &usize| Piece { key: (matching.twin_key)(&side[at]), ..side[at].clone() };
    let mut pieces: Vec<Piece> = added.iter().map(rekeyed).collect();
    if matching.identity != Identity::Line {
        number_repeats(&mut pieces);
    }
    (added, pieces)
}

/// Adds the edits to `places`. A piece with a twin on the other side is left out, or it would have two rows.
fn add_edits(
    base: &[Piece],
    side: &[Piece],
    places: &mut [Option<usize>],
    has_twin: &[bool],
    matching: &Matching,
) {
    let may_be_edit =
        |piece: &Piece| !(matching.is_named)(piece) && piece.text.contains(char::is_alphanumeric);
    for (old, new) in with_edits(base, side, matching.identity, places.to_vec()).into_iter().enumerate() {
        if let Some(new) = new
            && places[old].is_none()
            && !has_twin[new]
            && may_be_edit(&base[old])
            && may_be_edit(&side[new])
        {
            places[old] = Some(new);
        }
    }
}

/// A heading's level. Any other piece ranks below them all.
fn rank(text: &str) -> usize {
    let signs = text.split_whitespace().next().filter(|word| word.bytes().all(|byte| byte == b'#'));
    signs.map_or(usize::MAX, str::len)
}

impl<'a> LinedUp<'a> {
    pub fn of(base: &[Piece], ours: &'a [Piece<'a>], theirs: &'a [Piece<'a>], matching: &Matching) -> Self {
        let identity = matching.identity;
        let mut in_ours = same_or_moved(base, ours, identity);
        let mut in_theirs = same_or_moved(base, theirs, identity);
        let is_in_order = |places: &[Option<usize>]| places.iter().flatten().is_sorted();
        let is_our_order = !is_in_order(&in_ours) && is_in_order(&in_theirs);

        let mut rows = Vec::new();
        let mut our_has_row = vec![false; ours.len()];
        let mut their_has_row = vec![false; theirs.len()];
        let (our_places, our_additions) = additions(ours, &in_ours, matching);
        let (their_places, their_additions) = additions(theirs, &in_theirs, matching);
        for (nth, twin) in same_or_moved(&our_additions, &their_additions, identity).into_iter().enumerate() {
            if let Some(twin) = twin {
                rows.push(Row { base: None, ours: Some(our_places[nth]), theirs: Some(their_places[twin]) });
                our_has_row[our_places[nth]] = true;
                their_has_row[their_places[twin]] = true;
            }
        }

        add_edits(base, ours, &mut in_ours, &our_has_row, matching);
        add_edits(base, theirs, &mut in_theirs, &their_has_row, matching);
        for (at, (&ours, &theirs)) in in_ours.iter().zip(&in_theirs).enumerate() {
            if let Some(place) = ours {
                our_has_row[place] = true;
            }
            if let Some(place) = theirs {
                their_has_row[place] = true;
            }
            if ours.is_some() || theirs.is_some() {
                rows.push(Row { base: Some(at), ours, theirs });
            }
        }
        for at in (0..ours.len()).filter(|&at| !our_has_row[at]) {
            rows.push(Row { ours: Some(at), ..Row::default() });
        }
        for at in (0..theirs.len()).filter(|&at| !their_has_row[at]) {
            rows.push(Row { theirs: Some(at), ..Row::default() });
        }
        Self { rows, ours, theirs, identity, is_our_order }
    }

    /// The numbers of the rows, in the order that both sides are to have.
    pub fn merged_order(&self) -> Vec<usize> {
        if self.is_our_order {
            self.order([self.ours, self.theirs], |row| row.ours, |row| row.theirs)
        } else {
            self.their_order()
        }
    }

    pub fn their_order(&self) -> Vec<usize> {
        self.order([self.theirs, self.ours], |row| row.theirs, |row| row.ours)
    }

    /// The leading side's order, with each of the other side's own pieces after the one that it follows there.
    fn order(
        &self,
        [leader, follower]: [&[Piece]; 2],
        in_leader: fn(&Row) -> Option<usize>,
        in_follower: fn(&Row) -> Option<usize>,
    ) -> Vec<usize> {
        let sorted_by = |place: fn(&Row) -> Option<usize>| {
            let mut numbers: Vec<usize> =
                (0..self.rows.len()).filter(|&n| place(&self.rows[n]).is_some()).collect();
            numbers.sort_by_key(|&n| place(&self.rows[n]));
            numbers
        };
        let leading = sorted_by(in_leader);
        // Whether a piece of the leader's opens a section that the follower's piece does not belong in.
        let ends_place = |leading: &str, following: &str| match self.identity {
            Identity::Line => leading.trim().is_empty() || leading.starts_with('#'),
            Identity::Text => rank(leading) < rank(following),
            Identity::Key => false,
        };

        let mut inserted = vec![Vec::new(); leading.len() + 1];
        let mut gap = 0;
        for number in sorted_by(in_follower) {
            let row = &self.rows[number];
            if let Some(place) = in_leader(row) {
                gap = place + 1;
                continue;
            }
            // Where both added at one place, the leader's additions come first.
            while row.base.is_none()
                && gap < leading.len()
                && in_follower(&self.rows[leading[gap]]).is_none()
                && !in_follower(row).is_some_and(|at| ends_place(&leader[gap].text, &follower[at].text))
            {
                gap += 1;
            }
            inserted[gap].push(number);
        }

        let mut order = Vec::new();
        for (gap, before) in inserted.into_iter().enumerate() {
            order.extend(before);
            order.extend(leading.get(gap));
        }
        order
    }
}
