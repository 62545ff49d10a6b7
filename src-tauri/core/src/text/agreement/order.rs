//! Whether the same words play the same roles: "from A to B" is not "from B to A".
//!
//! A rewording moves a phrase past the others. A reversal makes two words change places around a third.

use std::collections::HashMap;
use std::ops::Range;

use super::lexicon::Weight;
use super::words::Word;

/// What directly follows one of these has a role of its own, wherever in the sentence the two stand.
const DIRECTIONS: [&str; 10] = ["from", "into", "than", "of", "has", "because", "if", "when", "从", "比"];
const CONJUNCTIONS: [&str; 2] = ["and", "和"];
const PASSIVE_MARKS: [&str; 3] = ["by", "被", "由"];

/// The place in `b` of each word of `a`, if both have it just once.
fn places(a: &[Word], b: &[Word]) -> Vec<Option<usize>> {
    let mut found = HashMap::<&str, [Vec<usize>; 2]>::new();
    for (side, words) in [a, b].into_iter().enumerate() {
        for (at, word) in words.iter().enumerate() {
            found.entry(&word.meaning).or_default()[side].push(at);
        }
    }
    let mut places = vec![None; a.len()];
    for [in_a, in_b] in found.values() {
        if let ([from], [to]) = (&in_a[..], &in_b[..]) {
            places[*from] = Some(*to);
        }
    }
    places
}

/// The first word such as "before" or "then": the words that it is about, and whether those happen later than the rest.
fn sequence(words: &[Word]) -> Option<(Range<usize>, bool)> {
    let at = words.iter().position(|word| matches!(&*word.meaning, "before" | "after" | "then"))?;
    let mark = &words[at];
    let in_clause = |word: &&Word| word.clause == mark.clause;
    // Chinese puts "before" and "after" behind what they are about.
    let about = if mark.meaning != "then" && !mark.form.is_ascii() {
        at - words[..at].iter().rev().take_while(in_clause).count()..at
    } else {
        at + 1..at + words[at..].iter().take_while(in_clause).count()
    };
    Some((about, mark.meaning != "after"))
}

/// Two statements, with where the words of the first are in the second.
struct Aligned<'a> {
    a: &'a [Word],
    b: &'a [Word],
    places: Vec<Option<usize>>,
    /// One is a single plain clause, and each has linking words that the other lacks, so one was recast from the other.
    is_recast: bool,
}

fn is_one_clause(words: &[Word]) -> bool {
    words.iter().all(|word| word.clause == words[0].clause && !CONJUNCTIONS.contains(&&*word.form))
}

fn has_own_link(words: &[Word], other: &[Word]) -> bool {
    words.iter().any(|word| !word.has_content() && other.iter().all(|it| it.meaning != word.meaning))
}

/// Whether the word at `at` is a participle after a form of "be", as in "is stored".
fn is_passive(words: &[Word], at: usize) -> bool {
    words[at].form.ends_with("ed")
        && words[..at].iter().any(|word| matches!(&*word.form, "is" | "are" | "be"))
}

impl<'a> Aligned<'a> {
    fn new(a: &'a [Word], b: &'a [Word]) -> Self {
        let is_recast = (is_one_clause(a) || is_one_clause(b)) && has_own_link(a, b) && has_own_link(b, a);
        Self { a, b, places: places(a, b), is_recast }
    }

    /// The shared words of content in a range of `a`, by their places in `a` and in `b`.
    fn content(&self, range: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        range.filter(|&at| self.a[at].has_content()).filter_map(|at| Some((at, self.places[at]?)))
    }

    /// The same, of what follows `at` in its clause.
    fn content_after(&self, at: usize) -> impl Iterator<Item = (usize, usize)> {
        self.content(at + 1..self.a.len())
            .take_while(move |(next, _)| self.a[*next].clause == self.a[at].clause)
    }

    fn reverses_around(&self, pivot: usize) -> bool {
        let Some(place) = self.places[pivot] else { return false };
        let own = &self.a[pivot];
        let other = &self.b[place];
        // "A is stored in B" is "B stores A". And recasting a sentence moves words past a noun, which relates nothing.
        let changes_voice = own.form != other.form && is_passive(self.a, pivot) != is_passive(self.b, place);
        let is_bystander = self.is_recast && (own.is_noun || other.is_noun);
        if own.weight == Weight::Grammar || changes_voice || is_bystander {
            return false;
        }
        // Whether each word that crossed the pivot is in its clause, in each statement.
        let is_near = |(from, to): (usize, usize)| {
            [self.a[from].clause == self.a[pivot].clause, self.b[to].clause == self.b[place].clause]
        };
        let went_right: Vec<_> = self.content(0..pivot).filter(|(_, to)| *to > place).map(is_near).collect();
        let went_left: Vec<_> =
            self.content(pivot + 1..self.a.len()).filter(|(_, to)| *to < place).map(is_near).collect();
        // Whole clauses may change places, and the words within one of them too.
        let are_apart = |near: &[[bool; 2]], far: &[[bool; 2]]| {
            near.iter().all(|it| *it == [true; 2]) && far.iter().all(|it| *it != [true; 2])
        };
        !went_right.is_empty()
            && !went_left.is_empty()
            && !are_apart(&went_right, &went_left)
            && !are_apart(&went_left, &went_right)
    }

    /// Whether what follows each direction in `a` follows it in `b` too.
    fn keeps_directions(&self) -> bool {
        (0..self.a.len()).all(|at| match self.places[at] {
            Some(place)
                if DIRECTIONS.contains(&&*self.a[at].form) && self.a[at].form == self.b[place].form =>
            {
                let follows_it =
                    |object: usize| object > place && self.b[object].clause == self.b[place].clause;
                self.content_after(at).next().is_none_or(|(_, object)| follows_it(object))
            }
            _ => true,
        })
    }

    /// Whether what comes first in time is the same in both: "A before B" is "A, then B".
    fn keeps_sequence(&self) -> bool {
        let (Some((own, own_is_later)), Some((theirs, theirs_is_later))) =
            (sequence(self.a), sequence(self.b))
        else {
            return true;
        };
        self.content(own).all(|(_, place)| theirs.contains(&place) == (own_is_later == theirs_is_later))
    }

    /// If only `a` is in the passive: whether the one who acts in it comes before the verb in `b`.
    fn keeps_actor(&self) -> Option<bool> {
        let is_mark = |word: &Word| PASSIVE_MARKS.contains(&&*word.form);
        if self.b.iter().any(is_mark) {
            return None;
        }
        let mark = self.a.iter().position(is_mark)?;
        let (_, actor) = self.content_after(mark).next()?;
        if self.a[mark].form != "by" {
            let (_, verb) = self.content_after(mark).last()?;
            return (actor > verb).then_some(false);
        }
        let verb = self.places[mark.checked_sub(1)?]?;
        // "Edited by hand" and "hand-edit" are in this order too.
        Some(actor < verb)
    }
}

/// The words of `words` that `other` has too.
fn shared<'a>(words: &'a [Word], other: &[Word]) -> Vec<&'a Word> {
    words.iter().filter(|word| other.iter().any(|it| it.meaning == word.meaning)).collect()
}

/// Whether two words change places and all else stays, as in "team A reviews team B". This holds too for words that
/// are repeated, or that say nothing alone, which [`Aligned`] cannot follow.
fn swaps_two_words(a: &[Word], b: &[Word]) -> bool {
    let (a, b) = (shared(a, b), shared(b, a));
    if a.len() != b.len() {
        return false;
    }
    let differing: Vec<usize> = (0..a.len()).filter(|&at| a[at].meaning != b[at].meaning).collect();
    let [first, second] = differing[..] else { return false };
    let between = &a[first + 1..second];
    let is_a_list =
        a[first].clause != a[second].clause || between.iter().any(|word| CONJUNCTIONS.contains(&&*word.form));
    // A verb in another form may have changed its voice.
    let relates_them = (first + 1..second)
        .any(|at| a[at].form == b[at].form && a[at].weight != Weight::Grammar && a[at].meaning != "is");
    a[first].meaning == b[second].meaning
        && a[second].meaning == b[first].meaning
        && relates_them
        && !is_a_list
}

pub fn keeps_roles(a: &[Word], b: &[Word]) -> bool {
    let forwards = Aligned::new(a, b);
    let backwards = Aligned::new(b, a);
    if !forwards.keeps_directions() || !backwards.keeps_directions() {
        return false;
    }
    // The words that one names may be only some of those that the other does.
    if !forwards.keeps_sequence() && !backwards.keeps_sequence() {
        return false;
    }
    match forwards.keeps_actor().or_else(|| backwards.keeps_actor()) {
        Some(keeps_actor) => keeps_actor,
        None => !swaps_two_words(a, b) && !(0..a.len()).any(|pivot| forwards.reverses_around(pivot)),
    }
}
