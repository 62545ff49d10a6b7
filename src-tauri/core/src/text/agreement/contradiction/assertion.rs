//! A sentence as what it is about, and what it says of that: numbers, states and denials.

use std::sync::LazyLock;

use regex::Regex;

use super::cues::{CUES, Cue, LONGEST, State};
use super::quantity::{Dimension, Quantity};
use crate::text::agreement::lexicon::Weight;
use crate::text::agreement::words::{PREPOSITIONS, Word, joined, words};

/// A longer sentence says several things, and which of them a number or a "not" belongs to cannot be told.
const MOST_WORDS: usize = 60;

/// `RETRIES=3` and `localhost:3000` are each a name and a value.
static TWO_WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("([a-zA-Z])(?:=([a-zA-Z0-9])|:([0-9]))").expect("the pattern is valid"));
/// `10,000` is one number, and `SHOP-214` one name.
static ONE_WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("([0-9]),([0-9]{3})|([A-Z]{2})-([0-9])").expect("the pattern is valid"));

#[derive(Clone, Debug)]
pub enum Role {
    /// It says what the sentence is about.
    Topic,
    /// A topic that the other sentence may leave out.
    Detail,
    Quantity(Quantity),
    State(State),
    Denial,
}

/// A word or phrase that matters.
#[derive(Clone, Debug)]
pub struct Piece {
    pub role: Role,
    /// The same for its synonyms and its other forms.
    pub meaning: String,
    /// As written, in lower case.
    pub form: String,
    /// Where among the words it starts.
    pub at: usize,
    pub clause: usize,
    /// A denial comes before it in its clause.
    pub is_denied: bool,
}

impl Piece {
    pub fn quantity(&self) -> Option<&Quantity> {
        if let Role::Quantity(quantity) = &self.role { Some(quantity) } else { None }
    }

    pub fn state(&self) -> Option<State> {
        if let Role::State(state) = self.role { Some(state) } else { None }
    }

    pub fn is_topic(&self) -> bool {
        matches!(self.role, Role::Topic | Role::Detail)
    }

    pub fn is_denial(&self) -> bool {
        matches!(self.role, Role::Denial)
    }

    pub fn is_day(&self) -> bool {
        self.quantity().is_some_and(|quantity| quantity.dimension == Dimension::Day)
    }

    pub fn is_time_of_day(&self) -> bool {
        self.quantity().is_some_and(|quantity| quantity.dimension == Dimension::TimeOfDay)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.role, &other.role) {
            (Role::Quantity(own), Role::Quantity(theirs)) => own.is_same_as(theirs),
            (Role::State(own), Role::State(theirs)) => own == theirs,
            _ => self.is_topic() && other.is_topic() && self.meaning == other.meaning,
        }
    }

    /// It is another value of the same thing.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        let is_alike = match (&self.role, &other.role) {
            (Role::Quantity(own), Role::Quantity(theirs)) => own.dimension == theirs.dimension,
            (Role::State(own), Role::State(theirs)) => own.set == theirs.set,
            _ => false,
        };
        is_alike && !self.is_same_as(other)
    }
}

#[derive(Default)]
pub struct Assertion {
    /// How many words come before its first colon.
    label_length: Option<usize>,
    pub(super) words: Vec<Word>,
    pub(super) pieces: Vec<Piece>,
    /// The cues that shape the sentence and are no pieces of it, each with its clause.
    pub(super) cues: Vec<(Cue, usize)>,
}

/// The longest listed phrase that `words` begin with, and how many of them it takes.
fn cue_at(words: &[Word]) -> Option<(Cue, usize)> {
    let in_clause = words.iter().take(LONGEST).take_while(|word| word.clause == words[0].clause).count();
    (1..=in_clause).rev().find_map(|count| Some((CUES.of(&form_of(&words[..count]))?, count)))
}

fn form_of(words: &[Word]) -> String {
    joined(words.iter().map(|word| &*word.form))
}

fn role_by_weight(word: &Word) -> Option<Role> {
    match word.weight {
        Weight::Grammar | Weight::Light => None,
        _ if !word.form.contains(char::is_alphanumeric) => None,
        Weight::Negation => Some(Role::Denial),
        Weight::Thing => Some(Role::Detail),
        _ => Some(Role::Topic),
    }
}

impl Assertion {
    pub fn of(sentence: &str) -> Self {
        // A line that is wrapped ends no clause.
        let sentence = sentence.replace('\n', " ");
        let sentence = TWO_WORDS.replace_all(&sentence, "$1 $2$3");
        let sentence = ONE_WORD.replace_all(&sentence, "$1$2$3$4");
        let label_length = sentence.split_once([':', '：']).map(|(label, _)| words(label).len());
        let words = words(&sentence);
        if words.len() > MOST_WORDS {
            return Self::default();
        }
        let mut assertion = Self { words, label_length, ..Self::default() };
        let mut at = 0;
        while at < assertion.words.len() {
            at += assertion.read_at(at);
        }
        assertion
    }

    /// Takes in what starts at one word, and gives the number of words that it took.
    fn read_at(&mut self, at: usize) -> usize {
        let rest = &self.words[at..];
        let previous = self.words[..at].last().map_or("", |word| &word.form);
        let (role, count) = if let Some((quantity, count)) = Quantity::at(rest) {
            let is_label =
                quantity.is_an_id() || quantity.dimension == Dimension::Plain && CUES.is_label(previous);
            let is_when_said = quantity.dimension == Dimension::Day && matches!(previous, "of" | "since");
            if is_when_said || self.is_old_value(at) {
                return count;
            }
            (Some(if is_label { Role::Topic } else { Role::Quantity(quantity) }), count)
        } else if rest[0].form == "every" && rest.len() > 1 && Quantity::at(&rest[1..]).is_some() {
            // How often is not how long.
            (Some(Role::Topic), 1)
        } else if self.only_links_a_number(at) {
            return 1;
        } else {
            match cue_at(rest) {
                Some((Cue::State(_), count)) if self.is_old_value(at) => return count,
                Some((Cue::State(state), count)) => (Some(Role::State(state)), count),
                Some((Cue::Detail, count)) => (Some(Role::Detail), count),
                // "The stop signal" denies nothing.
                Some((Cue::Denial, count)) if rest[0].is_noun => (Some(Role::Topic), count),
                Some((Cue::Denial, count)) => (Some(Role::Denial), count),
                Some((Cue::Filler, count)) => (None, count),
                Some((cue, count)) => {
                    self.cues.push((cue, rest[0].clause));
                    return count;
                }
                None => (role_by_weight(&rest[0]), 1),
            }
        };
        if let Some(role) = role {
            let clause = rest[0].clause;
            let is_denied =
                self.pieces.iter().any(|it| it.clause == clause && matches!(it.role, Role::Denial));
            let meaning = joined(rest[..count].iter().map(|word| &*word.meaning));
            self.pieces.push(Piece { role, meaning, form: form_of(&rest[..count]), at, clause, is_denied });
        }
        count
    }

    /// The 5433 of "moved from 5433 to 6543".
    fn is_old_value(&self, at: usize) -> bool {
        let mut before = self.words[..at].iter().rev().take(2).take_while(|word| word.meaning != "to");
        before.any(|word| self.leads_to_an_old_value(word))
    }

    fn leads_to_an_old_value(&self, word: &Word) -> bool {
        word.form == "from" && self.has(Cue::Change) || word.form == "从"
    }

    /// The "after" of "times out after 30 seconds", and the "from" before an old value.
    fn only_links_a_number(&self, at: usize) -> bool {
        let word = &self.words[at];
        let rest = &self.words[at + 1..];
        self.leads_to_an_old_value(word)
            || word.form == "after" && !rest.is_empty() && Quantity::at(rest).is_some()
    }

    pub(super) fn has(&self, wanted: Cue) -> bool {
        self.cues.iter().any(|(cue, _)| *cue == wanted)
    }

    /// The form of the word before a piece, in its clause.
    pub(super) fn before(&self, piece: &Piece) -> &str {
        self.words[..piece.at].last().filter(|word| word.clause == piece.clause).map_or("", |word| &word.form)
    }

    /// The word after a piece of one word, in its clause.
    pub(super) fn after(&self, piece: &Piece) -> Option<&Word> {
        self.words.get(piece.at + 1).filter(|word| word.clause == piece.clause)
    }

    /// "Reviews done: 3 and 4" says what is done, and not that the reviews are.
    fn heads_a_list(&self, clause: usize) -> bool {
        let last_word = self.label_length.and_then(|length| self.words.get(length.checked_sub(1)?));
        let last_piece = self.pieces.iter().rfind(|piece| piece.clause == clause);
        last_word.is_some_and(|word| word.clause == clause)
            && last_piece.is_some_and(|it| it.state().is_some())
    }

    /// The last clause of each opening that is true on its own: what follows only explains it, or adds to it.
    pub(super) fn endings(&self) -> Vec<usize> {
        let mut endings = Vec::new();
        let clauses: Vec<&[Word]> = self.words.chunk_by(|a, b| a.clause == b.clause).collect();
        let mut is_limited = false;
        for words in clauses.into_iter().rev() {
            let clause = words[0].clause;
            // "If the build is green" claims nothing until the rest of the sentence has come.
            let only_leads_in = !endings.is_empty()
                && words[0].clause == self.words[0].clause
                && CUES.of(&words[0].form) == Some(Cue::Condition);
            if !is_limited && !only_leads_in && !self.heads_a_list(clause) {
                endings.push(clause);
            }
            if self.cues.contains(&(Cue::Reason, clause)) {
                is_limited = false;
            } else {
                is_limited |= self.cues.contains(&(Cue::Condition, clause))
                    || PREPOSITIONS.contains(&&*words[0].form)
                    || words[0].form == "only";
            }
        }
        endings
    }
}
