//! Making room in a track of facts: first what is said twice, then what is oldest.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Candidate, Ledger, Line, age, age_reason, is_free};
use crate::format::entries::{self, DELIMITER};
use crate::model::{Item, Phrase, Target};
use crate::text::invisible::reveal;
use crate::view::{Scene, duplicates};
use crate::write::compact::Remedy;

/// A fact has no type, so a standing rule is known by its wording.
static RULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u:\b(?:always|never|must|do not|don't)\b)|必须|不要|不得|务必|禁止|永远|一律")
        .expect("a valid pattern")
});

pub fn lines(facts: &[&Item]) -> Vec<Line> {
    facts
        .iter()
        .map(|fact| Line { number: fact.line, text: reveal(&fact.text), item: Some(fact.id) })
        .collect()
}

/// Whether every agent that is given one is given the other.
fn has_same_reach(a: &Item, b: &Item) -> bool {
    let reach = |fact| Item::tags(fact).map(|tags| (&tags.branches, tags.dsh_only));
    reach(a) == reach(b)
}

pub fn propose(scene: &Scene, text: &str, facts: &[&Item], mut ledger: Ledger) -> Vec<Candidate> {
    let sources = entries::split(text);
    let (mut candidates, mut taken) = (Vec::new(), HashSet::new());
    let mut offer = |candidate: Candidate, facts: &[&Item]| {
        let ticked = ledger.is_over();
        for source in facts.iter().filter(|_| ticked).filter_map(|fact| sources.get(fact.slot as usize)) {
            ledger.replace(&format!("{}{DELIMITER}", source.text), "");
        }
        candidates.push(Candidate {
            ticked,
            lines: facts.iter().map(|fact| fact.line).collect(),
            ..candidate
        });
    };
    let mut free: Vec<&Item> = facts.iter().copied().filter(|fact| is_free(scene, fact)).collect();
    free.sort_by_key(|fact| std::cmp::Reverse((fact.text.len(), fact.date)));
    for duplicates::Group { items, percent } in duplicates::groups(&free) {
        let (keep, mut others) = (items[0], items[1..].to_vec());
        others.retain(|other| has_same_reach(keep, other));
        if let Some(first) = others.first() {
            taken.extend(others.iter().map(|other| other.id));
            let step = Remedy::Merge {
                keep: keep.into(),
                others: others.iter().copied().map(Target::from).collect(),
            };
            let why = Phrase::new("budget-why-alike")
                .with("percent", usize::from(percent))
                .with("other", &*keep.title);
            offer(Candidate::new(step, &others, Phrase::verbatim(&first.title), vec![why]), &others);
        }
    }
    free.retain(|fact| !taken.contains(&fact.id));
    free.sort_by_cached_key(|fact| (RULE.is_match(&fact.text), fact.date.is_none(), fact.date, fact.slot));
    for fact in free {
        let precious = RULE.is_match(&fact.text);
        let length = Phrase::new("budget-why-characters").with("count", fact.text.chars().count());
        let reasons = [
            age(scene, fact).map(age_reason),
            Some(length),
            precious.then(|| Phrase::new("budget-why-rule")),
        ];
        let step = Remedy::Archive { items: vec![fact.into()] };
        let candidate = Candidate::new(
            step,
            &[fact],
            Phrase::verbatim(&fact.title),
            reasons.into_iter().flatten().collect(),
        );
        offer(Candidate { precious, ..candidate }, &[fact]);
    }
    candidates
}
