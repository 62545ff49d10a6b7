//! The rules by which the openings of two sentences are about one thing, and differ in just one way.

use super::assertion::{Assertion, Piece, Role};
use super::cues::{self, Cue, REQUIRED};
use super::quantity::Dimension;
use super::{Clash, Difference};
use crate::text::agreement::order;
use crate::text::agreement::words::{PREPOSITIONS, Word};

/// How many harmless words one sentence may add to the other.
const MOST_ADDED: usize = 3;
/// These say how things are, or are to be.
const STANDING_VERBS: &str =
    "is are use uses run runs listens targets keep set prefer prefers wants 是 使用 用";
/// To deny one of these is to deny the sentence. "Do not start it" denies less than "do not use it".
const PLAIN_VERBS: &str = "use used using be do have has allow allowed support supported enable enabled add like likes want wants \
    need needs require requires required include put write to in on for any a longer yet ever available active";

/// A sentence up to the end of one of its clauses.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub whole: &'a Assertion,
    pub pieces: &'a [Piece],
    pub last_clause: usize,
}

impl<'a> Opening<'a> {
    fn has(self, wanted: Cue) -> bool {
        self.whole.cues.iter().any(|&(cue, clause)| cue == wanted && clause <= self.last_clause)
    }

    pub fn words(self) -> &'a [Word] {
        &self.whole.words[..self.whole.words.partition_point(|word| word.clause <= self.last_clause)]
    }

    fn those(self, wanted: impl Fn(&Piece) -> bool) -> Vec<&'a Piece> {
        self.pieces.iter().filter(|piece| wanted(piece)).collect()
    }

    fn holds(self, piece: &Piece) -> bool {
        self.pieces.iter().any(|own| own.is_same_as(piece))
    }

    pub fn denials(self) -> Vec<&'a Piece> {
        self.those(Piece::is_denial)
    }

    pub fn numbers(self) -> Vec<&'a Piece> {
        self.those(|piece| piece.quantity().is_some() && !piece.is_day())
    }

    /// The topics on either side of a value.
    fn anchors(self, value: &'a Piece) -> impl Iterator<Item = &'a Piece> {
        let at = self.pieces.partition_point(|piece| piece.at < value.at);
        let beside = [self.pieces[..at].last(), self.pieces.get(at + 1)];
        beside.into_iter().flatten().filter(|piece| piece.is_topic() && piece.clause == value.clause)
    }

    pub fn has_a_rival_beside_the_same_topic(self, value: &'a Piece, other: Self) -> bool {
        let rivals = other.pieces.iter().filter(|theirs| theirs.is_rival_of(value));
        let mut topics = rivals.flat_map(|rival| other.anchors(rival));
        topics.any(|topic| self.anchors(value).any(|own| own.is_same_as(topic)))
    }

    pub fn shared_with(self, other: Self) -> usize {
        self.those(|piece| piece.state() != Some(REQUIRED) && other.holds(piece)).len()
    }

    pub fn shares_a_subject_with(self, other: Self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece.role, Role::Topic) && other.holds(piece))
    }

    /// The numbers and states that `other` lacks.
    fn own_values(self, other: Self) -> Vec<&'a Piece> {
        self.those(|piece| {
            let needs_a_rival = piece.state() == Some(REQUIRED) || piece.is_day();
            let is_value = piece.quantity().is_some() || piece.state().is_some();
            is_value
                && !other.holds(piece)
                && (!needs_a_rival || other.pieces.iter().any(|theirs| theirs.is_rival_of(piece)))
        })
    }

    /// How many topics it adds to `other`. None if one of them may make it a sentence about something else.
    fn harmless_additions(self, other: Self) -> Option<usize> {
        let added = self.those(|piece| piece.is_topic() && !other.holds(piece));
        let is_harmless = |piece: &&Piece| match piece.role {
            Role::Detail => !self.narrows(piece),
            _ => self.is_linking_verb(piece),
        };
        (added.len() <= MOST_ADDED && added.iter().all(is_harmless)).then_some(added.len())
    }

    /// The "server" of "server logs" and of "logs on the server". The "port" of "on port 80" does not.
    fn narrows(self, detail: &Piece) -> bool {
        let next = self.pieces.iter().find(|it| it.at == detail.at + 1 && it.clause == detail.clause);
        match next.map(|next| &next.role) {
            Some(Role::Topic) => detail.form.is_ascii(),
            Some(Role::Quantity(_)) => false,
            _ => matches!(self.whole.before(detail), "on" | "in" | "for"),
        }
    }

    /// The "answers" of "staging answers on 5433". The "replicas" of "staging replicas are on 5434" is not.
    fn is_linking_verb(self, piece: &Piece) -> bool {
        let is_inflected = piece.form.ends_with('s') || piece.form.ends_with("ed");
        let follows_subject = self.pieces[0].at < piece.at
            && !PREPOSITIONS.contains(&self.whole.before(piece))
            && !self.whole.words[piece.at].is_noun;
        let leads_on = self.whole.after(piece).is_some_and(|next| {
            PREPOSITIONS.contains(&&*next.form) || next.form.starts_with(|c: char| c.is_ascii_digit())
        });
        is_inflected && follows_subject && leads_on
    }

    /// "Deployed 1.4 on Monday" and "the build took 9 minutes" stay true, whatever happens next.
    fn is_record(self) -> bool {
        let words = self.words();
        let tells_of_an_event = |(at, word): (usize, &Word)| {
            let is_past = word.form.ends_with("ed") && !word.form.ends_with("eed") && word.form.len() > 4
                || matches!(&*word.form, "took" | "ran" | "got" | "went" | "made" | "found" | "sent" | "met");
            is_past && !words[..at].iter().any(|it| matches!(&*it.form, "is" | "are" | "be" | "get" | "gets"))
        };
        let dated = self.pieces.iter().any(Piece::is_day);
        let mut events = words.iter().enumerate().filter(|it| tells_of_an_event(*it));
        let is_event = events.any(|(at, word)| at == 0 || dated || !word.is_noun && !self.links(word));
        let is_in_the_present = words
            .iter()
            .any(|word| matches!(&*word.form, "is" | "are" | "should" | "must"))
            || words.first().is_some_and(|first| matches!(&*first.form, "never" | "always" | "do" | "avoid"));
        !self.has(Cue::Change) && (self.has(Cue::Past) || is_event && !is_in_the_present)
    }

    /// A participle such as "capped" or "required", in a sentence that has dropped its "is".
    fn links(self, word: &Word) -> bool {
        cues::CUES.of(&word.form).is_some() || !word.has_content()
    }

    pub fn is_standing(self) -> bool {
        let is_verb = |word: &Word| {
            STANDING_VERBS.split(' ').any(|verb| verb == word.form)
                || matches!(&*word.meaning, "must" | "limit")
        };
        let is_setting = |value: &&Piece| {
            let is_measured = value.quantity().is_some_and(|it| it.dimension == Dimension::Duration);
            is_measured || self.anchors(value).any(|it| it.at < value.at && matches!(it.role, Role::Detail))
        };
        self.words().iter().any(is_verb) || self.numbers().iter().any(is_setting)
    }

    /// "Port 443 is open" and "port 80 is open" are about two ports. "Node 18 is required" is about Node.
    fn names_its_subject(self, number: &Piece) -> bool {
        let is_verb = |word: &Word| matches!(&*word.form, "is" | "are" | "has" | "have");
        let verb = self.words().iter().position(is_verb);
        let is_exclusive = self.pieces.iter().any(|piece| piece.state() == Some(REQUIRED))
            || self
                .words()
                .iter()
                .any(|word| matches!(&*word.form, "default" | "used" | "current" | "pinned"));
        let follows_a_name = self.pieces.iter().any(|piece| piece.at + 1 == number.at && piece.is_topic());
        // So is a version that opens the sentence, as in "v1.2 brings dark mode".
        let is_a_release = number.at == 0 && number.form.starts_with('v');
        let is_named = follows_a_name && verb.is_some_and(|verb| verb == number.at + 1);
        (is_named || is_a_release) && !is_exclusive
    }

    pub fn clash_with(self, other: Self) -> Option<Clash> {
        let sides = [self, other];
        if sides.iter().any(|it| it.has(Cue::Hedge) || it.has(Cue::Addition))
            || self.has(Cue::Condition) != other.has(Cue::Condition)
        {
            return None;
        }
        // If each has topics of its own, nothing tells whether those name one thing or two.
        let additions = (self.harmless_additions(other)?, other.harmless_additions(self)?);
        let shared = self.shared_with(other);
        if additions.0 > 0 && additions.1 > 0 || shared == 0 && additions != (0, 0) {
            return None;
        }
        match (&self.own_values(other)[..], &other.own_values(self)[..]) {
            ([], []) if shared > 0 => self.clash_by_denial(other, shared),
            ([own], [theirs]) if own.is_rival_of(theirs) => self.clash_by_value(own, other, theirs, shared),
            _ => None,
        }
    }

    fn clash_by_value(self, own: &Piece, other: Self, theirs: &Piece, shared: usize) -> Option<Clash> {
        // "Not on Friday" and "not on Monday" can both hold, and so can "not npm" and "pnpm".
        if !self.denials().is_empty() || !other.denials().is_empty() {
            return None;
        }
        let are_two_measures =
            |a: Self, b: Self| a.has(Cue::Default) && b.has(Cue::Bound) && !a.has(Cue::Bound);
        if self.has(Cue::Several) && other.has(Cue::Several)
            || are_two_measures(self, other)
            || are_two_measures(other, self)
        {
            return None;
        }
        // "Moved to 6543 (it was 5433)" agrees with an older sentence about the past, and lists go on.
        if self.whole.affirms(other.whole, &theirs.form) || other.whole.affirms(self.whole, &own.form) {
            return None;
        }
        if own.state().is_some() {
            // Two events, such as "the build failed on 3 May" and "the build was fixed on 4 May".
            let are_events =
                [self, other].iter().all(|it| it.is_record() && it.pieces.iter().any(Piece::is_day));
            let has_subject = shared > 0 || self.pieces.len() == 1 && !self.has(Cue::Past);
            // "Needs" cannot simply be put in the place of "does not need".
            let is_about_need = own.state().is_some_and(|state| state.set == REQUIRED.set);
            let difference = if is_about_need { Difference::Denial } else { Difference::State };
            return (!are_events && has_subject)
                .then(|| Clash::between(difference, Some(own), Some(theirs), shared));
        }
        let is_sound = |side: Self, number| !side.is_record() && !side.names_its_subject(number);
        (shared > 0 && is_sound(self, own) && is_sound(other, theirs))
            .then(|| Clash::between(Difference::Number, Some(own), Some(theirs), shared))
    }

    fn clash_by_denial(self, other: Self, shared: usize) -> Option<Clash> {
        // "Not unless asked" is "only when asked".
        if self.has_an_exception() != other.has_an_exception() {
            return None;
        }
        let (own, theirs) = (self.denials(), other.denials());
        let (own, theirs) = match (&own[..], &theirs[..]) {
            ([own], []) if self.denies_all_of(own, other) => (Some(*own), None),
            ([], [theirs]) if other.denies_all_of(theirs, self) => (None, Some(*theirs)),
            // "A, not B" and "B, not A".
            ([_], [_]) => {
                let (own, theirs) = (self.preferred_against(other)?, other.preferred_against(self)?);
                let is_swap = self.is_contrast() && other.is_contrast();
                return is_swap.then(|| Clash::between(Difference::Denial, Some(own), Some(theirs), shared));
            }
            _ => return None,
        };
        let are_events = self.is_record() && other.is_record();
        (!are_events && order::keeps_roles(self.words(), other.words()))
            .then(|| Clash::between(Difference::Denial, own, theirs, shared))
    }

    fn has_an_exception(self) -> bool {
        self.words().iter().any(|word| matches!(&*word.meaning, "except" | "until"))
    }

    /// Whether a denial is of just what `other` says. "Not without review" and "not before noon" deny less.
    fn denies_all_of(self, denial: &Piece, other: Self) -> bool {
        let in_its_clause = self.those(|piece| piece.clause == denial.clause && !piece.is_denial());
        let needs_to = |side: Self| side.pieces.iter().any(|piece| piece.state() == Some(REQUIRED));
        // "It does not need to" only contradicts "it needs to".
        let only_excuses =
            in_its_clause.iter().any(|piece| piece.state() == Some(REQUIRED) && piece.is_denied);
        let is_about_the_same = match self.whole.after(denial) {
            Some(next)
                if next.form.is_ascii() && self.pieces.iter().all(|piece| piece.at != denial.at + 1) =>
            {
                PLAIN_VERBS.split(' ').any(|verb| verb == next.form)
                    || other.words().iter().any(|word| word.meaning == next.meaning)
            }
            _ => true,
        };
        // A denial in a clause of its own is a verdict, as in "telemetry: off", or else about something else.
        let is_bare =
            in_its_clause.iter().any(|piece| other.holds(piece)) || self.whole.after(denial).is_none();
        let adds_a_detail =
            in_its_clause.iter().any(|piece| piece.is_topic() && piece.is_denied && !other.holds(piece));
        // The "telemetry" of "telemetry: off" affirms nothing.
        let is_only_a_label =
            other.words().len() == other.pieces.len() && other.words().len() < other.whole.words.len();
        is_about_the_same
            && !is_only_a_label
            && is_bare
            && !adds_a_detail
            && (!only_excuses || needs_to(other))
    }

    /// It sets one thing against another: "A, not B", "A over B".
    fn is_contrast(self) -> bool {
        self.denials().iter().any(|denial| {
            matches!(&*denial.form, "over" | "instead of" | "rather than" | "而不是" | "而非")
                || self.whole.before(denial).is_empty() && denial.clause > self.pieces[0].clause
        })
    }

    /// What it affirms and `other` denies.
    fn preferred_against(self, other: Self) -> Option<&'a Piece> {
        let is_denied_there = |piece: &Piece| {
            let mut same = other.pieces.iter().filter(|it| it.is_same_as(piece)).peekable();
            same.peek().is_some() && same.all(|it| it.is_denied)
        };
        self.pieces.iter().find(|piece| !piece.is_denied && is_denied_there(piece))
    }
}
