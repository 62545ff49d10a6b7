//! Whether two texts that read alike also say the same.
//!
//! Opposites share nearly all their words, so likeness cannot tell them from rewordings, and no list holds every
//! antonym. The burden of proof is therefore reversed: two texts agree only if each difference between them is of a
//! sort known to be harmless. A word that the lexicon lacks makes a duplicate be missed, and never makes one up.

pub mod contradiction;
mod lexicon;
mod order;
mod rewording;
mod statement;
mod words;

use std::collections::HashSet;

pub use rewording::{TRANSLATION_COSINE, may_be_rewordings};
use statement::Statement;

/// Two sentences that share this much of their words are about the same thing, and so must agree.
const PARALLEL: f32 = 0.5;
/// Long texts that differ in more pairs of sentences than this are not compared.
const MOST_PAIRS: usize = 2500;
/// How the paragraph starts that gives a note's reason. Two notes may have different reasons for one rule.
pub const REASON_LABELS: [&str; 4] = ["**Why", "Why:", "**原因", "**为什么"];

struct Sentence {
    statement: Statement,
    /// It explains or sums up, and adds no rule of its own.
    is_aside: bool,
}

/// What a fact or a note says: its opening paragraph, and the sentences after that.
pub struct Claim {
    opening: Statement,
    rest: Vec<Sentence>,
}

fn sentences(paragraph: &str) -> impl Iterator<Item = &str> {
    paragraph.split_inclusive(['\n', '。', '！', '？']).flat_map(|line| line.split_inclusive(". "))
}

impl Claim {
    /// `summary` is a note's description, or empty.
    pub fn of(text: &str, summary: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let mut paragraphs: Vec<&str> =
            text.split("\n\n").map(str::trim).filter(|it| !it.is_empty()).collect();
        let is_heading = |paragraph: &str| paragraph.starts_with('#') && !paragraph.contains('\n');
        let opening = match paragraphs.iter().position(|paragraph| !is_heading(paragraph)) {
            Some(first) => paragraphs.remove(first),
            None => &text,
        };
        let mut rest = vec![Sentence { statement: Statement::of(summary), is_aside: true }];
        for paragraph in paragraphs {
            let is_reason = REASON_LABELS.iter().any(|it| paragraph.starts_with(it));
            let is_aside = is_reason || is_heading(paragraph);
            let statements = sentences(paragraph).map(Statement::of);
            // A reason matters only if it takes the rule back.
            let statements = statements.filter(|statement| !is_reason || statement.retracts());
            rest.extend(statements.map(|statement| Sentence { statement, is_aside }));
        }
        rest.retain(|sentence| !sentence.statement.is_empty());
        Self { opening: Statement::of(opening), rest }
    }

    /// Their openings say the same, no later sentence is at odds with the other text, and at most one goes on to more.
    pub fn agrees_with(&self, other: &Self) -> bool {
        if !self.opening.agrees_with(&other.opening) {
            return false;
        }
        let rests = (self.rest_against(other), other.rest_against(self));
        !matches!(rests, (Rest::Differs, _) | (_, Rest::Differs) | (Rest::Adds, Rest::Adds))
    }

    fn rest_against(&self, other: &Self) -> Rest {
        let theirs: HashSet<&Statement> = other.rest.iter().map(|sentence| &sentence.statement).collect();
        let own: Vec<&Sentence> = self.rest.iter().filter(|it| !theirs.contains(&it.statement)).collect();
        if own.len() * other.rest.len() > MOST_PAIRS {
            return Rest::Differs;
        }
        let mut verdict = Rest::Same;
        for Sentence { statement, is_aside } in own {
            if *is_aside && statement.is_label() && !statement.retracts() {
                continue;
            }
            let parallels =
                other.rest.iter().map(|it| &it.statement).filter(|it| it.overlap(statement) >= PARALLEL);
            let parallels: Vec<&Statement> = parallels.collect();
            if parallels.iter().any(|parallel| parallel.agrees_with(statement)) {
                continue;
            }
            if !parallels.is_empty() || statement.retracts() {
                return Rest::Differs;
            }
            if !is_aside {
                verdict = Rest::Adds;
            }
        }
        verdict
    }
}

/// How the later sentences of one text stand to those of another.
enum Rest {
    Same,
    Adds,
    Differs,
}

/// Whether two plain texts say the same.
pub fn agree(a: &str, b: &str) -> bool {
    a == b || Claim::of(a, "").agrees_with(&Claim::of(b, ""))
}
