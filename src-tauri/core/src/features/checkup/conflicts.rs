//! Sentences that reach one agent and cannot both be true.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use jiff::tz::TimeZone;
use rayon::prelude::*;
use regex::Regex;

use super::readers::reach_one_agent;
use super::sentences::{Sentence, locate};
use super::{Doubt, DoubtKind, Side};
use crate::engine::catalog::Catalog;
use crate::model::{Id, Kind, Part, Phrase, name_of};
use crate::text::agreement::contradiction::{Assertion, Clash, Difference};
use crate::text::lookup::Table;
use crate::text::terms::{self, Term, Terms};

/// How many entries of the lookup table one sentence may go through.
const BUDGET: usize = 300;
/// How many of the sentences that come up are read closely.
const CANDIDATES: usize = 6;
/// The least share of the shorter sentence's words that the longer must have, and the other way round.
const LEAST: f32 = 0.4;
const LEAST_OF_LONGER: f32 = 0.4;
/// A longer sentence says several things. In bytes.
const LONGEST: usize = 320;
/// A sentence from the middle of a text leans on what is around it, unless it names its subject in this many words.
const SELF_SUFFICIENT: usize = 3;

/// Words that say where something holds. A note on staging and a note on production may well differ.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let words = "stag|prod|dev|local|ci|windows|linux|mac|ios|android|web|mobile|desktop|frontend|backend|client|server";
    let endings = "ing|uction|elopment|os";
    Regex::new(&format!(r"(?-u:\b)({words})(?:{endings})?(?-u:\b)|(生产|测试环境|本地|前端|后端)"))
        .expect("the pattern is valid")
});

static TALLY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?:^|[ (*])([0-9]+) ([a-z]{4,}s)(?-u:\\b)").expect("the pattern is valid"));

/// Sentences, with a way to find those that have the same words.
pub struct Index<'a> {
    sentences: Vec<Sentence<'a>>,
    terms: Vec<Vec<Term>>,
    /// Of each sentence's terms, less its numbers.
    weights: Vec<f32>,
    /// Most sentences are like no other, and are never read this closely.
    assertions: Vec<OnceLock<Assertion>>,
    table: Table,
}

impl<'a> Index<'a> {
    pub fn of(sentences: Vec<Sentence<'a>>) -> Self {
        let terms_of = |it: &Sentence| if is_compared(it) { Terms::of(&it.text).all } else { Vec::new() };
        let terms: Vec<Vec<Term>> = sentences.par_iter().map(terms_of).collect();
        let weight = |all: &Vec<Term>| {
            all.iter().filter(|it| !terms::is_number(**it)).map(|it| terms::share(*it)).sum()
        };
        Self {
            weights: terms.iter().map(weight).collect(),
            assertions: sentences.iter().map(|_| OnceLock::new()).collect(),
            table: Table::new(&terms.iter().map(Vec::as_slice).collect::<Vec<_>>()),
            terms,
            sentences,
        }
    }

    pub fn sentences(&self) -> &[Sentence<'a>] {
        &self.sentences
    }

    fn assertion(&self, at: usize) -> &Assertion {
        self.assertions[at].get_or_init(|| assertion_of(&self.sentences[at]))
    }

    /// Those of `others` that have most of the words of one of its own sentences.
    fn candidates(&self, at: usize, others: &Self, scores: &mut [f32]) -> Vec<usize> {
        let own = &self.sentences[at];
        let terms: Vec<(Term, f32)> = self.terms[at].iter().map(|&term| (term, terms::share(term))).collect();
        let itself = std::ptr::eq(self, others).then_some(at as u32);
        let mut met = others.table.look_up(&terms, itself, BUDGET, scores);
        met.texts.retain_mut(|(score, other)| {
            let (theirs, weight) = (&others.sentences[*other as usize], others.weights[*other as usize]);
            let is_close = *score >= LEAST * self.weights[at].min(weight);
            // A long sentence has many words by chance.
            *score /= self.weights[at] + weight + 1.0;
            is_close && theirs.item.id != own.item.id && theirs.text != own.text
        });
        let mut best: Vec<usize> = met.best(CANDIDATES).into_iter().map(|other| other as usize).collect();
        best.retain(|&other| shared(&self.terms[at], &others.terms[other]) >= self.needed(at, others, other));
        best
    }

    /// How much two sentences must share to be worth a close reading.
    fn needed(&self, at: usize, others: &Self, other: usize) -> f32 {
        let (own, theirs) = (self.weights[at], others.weights[other]);
        if self.sentences[at].is_lead && others.sentences[other].is_lead {
            return LEAST * own.min(theirs);
        }
        (LEAST * own.min(theirs)).max(LEAST_OF_LONGER * own.max(theirs)).max(2.0)
    }

    fn conflicts_with<'s>(&'s self, catalog: &Catalog, others: &'s Self) -> Vec<Conflict<'s>> {
        let of_sentence = |scores: &mut Vec<f32>, at: usize| {
            let mut found = Vec::new();
            for other in self.candidates(at, others, scores) {
                let pair = [&self.sentences[at], &others.sentences[other]];
                let [Ok(own), Ok(theirs)] = pair.map(|it| catalog.store(it.item.store)) else { continue };
                let conflict = Conflict::between(pair, [self.assertion(at), others.assertion(other)]);
                let are_given_together =
                    || reach_one_agent(catalog, [(pair[0].item, own), (pair[1].item, theirs)]);
                found.extend(conflict.filter(|_| are_given_together()));
            }
            found
        };
        let all = (0..self.sentences.len()).into_par_iter().with_min_len(512);
        all.map_init(|| vec![0.0; others.sentences.len()], of_sentence).flatten_iter().collect()
    }
}

/// The cells of a table say nothing without the names of their columns.
fn is_compared(sentence: &Sentence) -> bool {
    !sentence.is_reason && sentence.text.len() <= LONGEST && !sentence.text.starts_with('|')
}

fn shared(own: &[Term], theirs: &[Term]) -> f32 {
    own.iter().filter(|term| theirs.binary_search(term).is_ok()).map(|term| terms::share(*term)).sum()
}

fn assertion_of(sentence: &Sentence) -> Assertion {
    Assertion::of(&sentence.text.replace('\n', " "))
}

/// Where a sentence is said to hold, by its own words, its headings and its note's name.
fn settings(sentence: &Sentence) -> Vec<String> {
    let title = if sentence.item.kind == Kind::Note { &*sentence.item.title } else { "" };
    let text =
        [&sentence.context[..], &[title, &sentence.text]].concat().join(" ").replace('_', " ").to_lowercase();
    let found = SETTING.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2)));
    found.map(|word| word.as_str().into()).collect()
}

pub struct Conflict<'a> {
    sentences: [&'a Sentence<'a>; 2],
    clash: Clash,
}

impl<'a> Conflict<'a> {
    fn between(sentences: [&'a Sentence<'a>; 2], [own, theirs]: [&Assertion; 2]) -> Option<Self> {
        let clash = own.clash_with(theirs)?;
        let needed = |sentence: &Sentence| match sentence.item.kind {
            Kind::Fact | Kind::Suggestion if sentence.is_lead => 0,
            _ if sentence.is_lead || sentence.context.last() == Some(&"") && sentence.context.len() <= 2 => 2,
            _ => SELF_SUFFICIENT,
        };
        let [here, there] = sentences.map(settings);
        let are_apart = !here.is_empty() && !there.is_empty() && here.iter().all(|it| !there.contains(it));
        let is_clear = |it: &&Sentence| {
            (clash.is_standing || needed(it) == 0) && clash.shared >= needed(it) && !it.is_in_a_diary()
        };
        (sentences.iter().all(is_clear) && !are_apart).then_some(Self { sentences, clash })
    }

    /// The best pair of sentences is one of the texts themselves, and says most about its subject.
    fn rank(&self) -> impl Ord + use<'a> {
        let summaries = self.sentences.iter().filter(|it| it.part != Part::Text).count();
        let mut texts = self.sentences.map(|it| &*it.text);
        texts.sort();
        (summaries, std::cmp::Reverse(self.clash.shared), texts)
    }

    fn older_first(mut self, catalog: &Catalog) -> Self {
        let age = |sentence: &Sentence| {
            let item = sentence.item;
            let modified = catalog.reading(item.store, &item.path).and_then(|reading| reading.modified);
            let day = item.date.or(modified.map(|time| TimeZone::UTC.to_datetime(time).date()));
            (day, item.path.clone(), item.line)
        };
        if age(self.sentences[0]) > age(self.sentences[1]) {
            self.sentences.reverse();
            self.clash.words.reverse();
        }
        self
    }

    fn doubt(&self) -> Doubt {
        let mut sides = Vec::new();
        for (sentence, words) in self.sentences.iter().zip(&self.clash.words) {
            let written = locate(&sentence.text, words).map_or("", |range| &sentence.text[range]);
            sides.push((sentence.item, Side::of(sentence, written)));
        }
        let is_with_itself = sides[0].0.id == sides[1].0.id;
        let [first, second] = [0, 1].map(|nth| sides[nth].1.words.clone());
        let message = match self.clash.difference {
            _ if is_with_itself => Phrase::new("doubt-own-summary").with("part", name_of(sides[0].1.part)),
            Difference::Denial => Phrase::new("doubt-opposite"),
            _ => Phrase::new("doubt-differing").with("first", first).with("second", second),
        };
        let doubt = Doubt::new(DoubtKind::Conflict, message, sides);
        Doubt { difference: Some(self.clash.difference), weight: self.clash.shared, ..doubt }
    }
}

/// One doubt for each two items that disagree: two of `own`, or one of `own` and one of `global`.
pub fn between_items<'a>(catalog: &Catalog, own: &Index<'a>, global: Option<&Index<'a>>) -> Vec<Doubt> {
    let mut by_pair = BTreeMap::<[Id; 2], Vec<Conflict>>::new();
    for others in [own].into_iter().chain(global) {
        for conflict in own.conflicts_with(catalog, others) {
            let mut pair = conflict.sentences.map(|sentence| sentence.item.id);
            pair.sort();
            by_pair.entry(pair).or_default().push(conflict);
        }
    }
    let best = by_pair.into_values().filter_map(|all| all.into_iter().min_by_key(Conflict::rank));
    best.map(|conflict| conflict.older_first(catalog).doubt()).collect()
}

/// A sentence with what is worked out from it, for comparing a few with a few.
struct Parsed<'a> {
    sentence: &'a Sentence<'a>,
    terms: Vec<Term>,
    assertion: OnceLock<Assertion>,
}

impl<'a> Parsed<'a> {
    fn all(sentences: impl IntoIterator<Item = &'a Sentence<'a>>) -> Vec<Self> {
        let parse = |it: &'a Sentence| Self {
            sentence: it,
            terms: Terms::of(&it.text).all,
            assertion: OnceLock::new(),
        };
        sentences.into_iter().filter(|it| is_compared(it)).map(parse).collect()
    }

    fn assertion(&self) -> &Assertion {
        self.assertion.get_or_init(|| assertion_of(self.sentence))
    }

    fn is_like(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|it| shared(&it.terms, &it.terms));
        let are_leads = self.sentence.is_lead && other.sentence.is_lead;
        let needed = if are_leads { own.min(theirs) } else { own.max(theirs) } / 3.0;
        self.sentence.text != other.sentence.text && shared(&self.terms, &other.terms) >= needed
    }
}

/// Between the sentences of two items that are known to be alike.
pub fn between(own: &[Sentence], theirs: &[Sentence]) -> Option<Doubt> {
    let theirs = Parsed::all(theirs);
    let mut found = Vec::new();
    for one in Parsed::all(own) {
        for other in theirs.iter().filter(|other| one.is_like(other)) {
            found.extend(Conflict::between(
                [one.sentence, other.sentence],
                [one.assertion(), other.assertion()],
            ));
        }
    }
    found.iter().min_by_key(|it| it.rank()).map(Conflict::doubt)
}

/// An index line or description that its own text contradicts. The agent often reads only the summary.
pub fn with_own_summary(sentences: &[Sentence]) -> Option<Doubt> {
    let whole = &sentences.first()?.item.text;
    let summaries =
        Parsed::all(sentences.iter().filter(|it| it.part != Part::Text && !whole.contains(&*it.text)));
    if summaries.is_empty() {
        return None;
    }
    let text = Parsed::all(sentences.iter().filter(|it| it.part == Part::Text));
    for summary in &summaries {
        let descriptions = summaries.iter().filter(|it| it.sentence.part < summary.sentence.part);
        let others: Vec<&Parsed> = text.iter().chain(descriptions).collect();
        for other in others.iter().filter(|other| summary.is_like(other)) {
            let Some(clash) = summary.assertion().clash_as_summary_of(other.assertion()) else { continue };
            // A text that has the summary's value too may be telling of two things, or of a change.
            let is_backed =
                clash.difference != Difference::Denial && locate(whole, &clash.words[0]).is_some();
            if (other.sentence.is_lead || clash.shared >= SELF_SUFFICIENT) && !is_backed {
                return Some(Conflict { sentences: [summary.sentence, other.sentence], clash }.doubt());
            }
        }
        if let Some(conflict) = recounted(summary, &others) {
            return Some(conflict.doubt());
        }
    }
    None
}

/// Each number that counts something, with what it counts.
fn tallies(text: &str) -> impl Iterator<Item = [&str; 2]> {
    TALLY.captures_iter(text).map(|found| found.extract().1)
}

/// A summary's "134 tests", where all the rest of the item knows only of "181 tests".
fn recounted<'a>(summary: &Parsed<'a>, others: &[&Parsed<'a>]) -> Option<Conflict<'a>> {
    for [number, things] in tallies(&summary.sentence.text) {
        let mut counts = Vec::new();
        for other in others.iter().filter(|it| it.sentence.text.contains(things)) {
            counts.extend(
                tallies(&other.sentence.text)
                    .filter(|[_, it]| *it == things)
                    .map(|[count, _]| (count, other)),
            );
        }
        let Some(&(count, other)) = counts.first() else { continue };
        let is_the_only_count = counts.iter().all(|(it, _)| *it == count) && count != number;
        let is_backed = locate(&summary.sentence.item.text, number).is_some();
        let is_of_the_same =
            shared(&summary.terms, &other.terms) >= 2.0 && locate(&summary.sentence.text, count).is_none();
        if is_the_only_count && is_of_the_same && !is_backed {
            let words = [number, count].map(String::from);
            let clash = Clash { difference: Difference::Number, words, shared: 1, is_standing: false };
            return Some(Conflict { sentences: [summary.sentence, other.sentence], clash });
        }
    }
    None
}
