//! Making room in a track of facts. An archived fact leaves no pointer behind, so few go unasked.

use std::collections::HashMap;

use super::choice::{Effect, Ledger, Offer, Until};
use super::{Candidate, CutOff, Line, age, age_reason, days_since, importance_reason, is_free, with_age};
use crate::engine::Snapshot;
use crate::features::budget::compact::importance::Importance;
use crate::features::budget::compact::{Remedy, importance};
use crate::features::duplicates;
use crate::model::{Gauge, Id, Item, Phrase, Role, Store, Target, shortened};
use crate::stores::entries::DELIMITER;
use crate::text::invisible::reveal;

/// A fact that is not loaded is named by this many characters.
const NAMED_BY: usize = 40;

pub fn lines(facts: &[&Item]) -> Vec<Line> {
    facts
        .iter()
        .map(|fact| Line { number: fact.line, text: reveal(&fact.text), item: Some(fact.id) })
        .collect()
}

/// From the first fact that a reader does not load whole to the first that it does again.
pub fn cut_off(gauge: &Gauge, facts: &[&Item]) -> Option<CutOff> {
    let cut_at = gauge.cut_at? as u32;
    let end = gauge.resumes_at.map_or(u32::MAX, |line| line as u32);
    let is_cut = |fact: &Item| fact.line < end && fact.line + fact.text.lines().count() as u32 > cut_at;
    let unloaded: Vec<&Item> = facts.iter().copied().filter(|fact| is_cut(fact)).collect();
    Some(CutOff {
        reader: gauge.reader.clone(),
        line: unloaded.first().map_or(cut_at, |fact| fact.line),
        resumes: facts.iter().map(|fact| fact.line).find(|line| *line >= end),
        unloaded: unloaded.iter().map(|fact| shortened(&fact.title, NAMED_BY)).collect(),
    })
}

/// Whether every agent that is given one is given the other.
fn has_same_reach(a: &Item, b: &Item) -> bool {
    let reach = |fact| Item::tags(fact).map(|tags| (&tags.branches, tags.dsh_only));
    reach(a) == reach(b)
}

/// For each fact that is much like a longer one: that one, and how alike they are.
fn twins<'a>(facts: &[&'a Item]) -> HashMap<Id, (&'a Item, u8)> {
    let mut longest_first = facts.to_vec();
    longest_first.sort_by_key(|fact| std::cmp::Reverse((fact.text.len(), fact.date)));
    let mut twins = HashMap::new();
    for duplicates::Group { items, percent, .. } in duplicates::groups(&longest_first) {
        for other in items[1..].iter().filter(|other| has_same_reach(items[0], other)) {
            twins.insert(other.id, (items[0], percent));
        }
    }
    twins
}

pub fn propose(
    snapshot: &Snapshot,
    store: &Store,
    sources: &[String],
    facts: &[&Item],
    mut ledger: Ledger,
) -> Vec<Candidate> {
    let size: usize = sources.iter().map(|source| source.len() + DELIMITER.len()).sum();
    let mut free: Vec<&Item> = facts.iter().copied().filter(|fact| is_free(snapshot, fact)).collect();
    // Hermes counts a repeated entry once, so only archiving all of its copies makes room.
    let mut copies = HashMap::<&str, Vec<&Item>>::new();
    if !store.readers.is_empty() {
        free.retain(|fact| {
            let own = copies.entry(&fact.text).or_default();
            own.push(fact);
            own.len() == 1
        });
    }
    let twins = twins(&free);
    let day = |fact: &Item| fact.date.or_else(|| importance::latest_date(&fact.text));
    // Of the undated, those with an "only" or a "not" come later: they may set a limit in passing.
    free.sort_by_cached_key(|fact| {
        (
            !twins.contains_key(&fact.id),
            day(fact).is_none(),
            day(fact),
            importance::qualifies(&fact.text),
            fact.slot,
        )
    });

    let mut offers = Vec::new();
    for fact in free {
        let source = sources.get(fact.slot as usize).unwrap_or(&fact.text);
        // A bullet ends with its own line break, and an entry is followed by a delimiter.
        let delimiter = if source.ends_with('\n') { "" } else { DELIMITER };
        let part = ledger.part(&format!("{source}{delimiter}"), "");
        let effect = Effect::Removes { parts: vec![part], pointer: None };
        let own = copies.remove(&*fact.text).unwrap_or_else(|| vec![fact]);
        let targets: Vec<Target> = own.iter().copied().map(Target::from).collect();

        let days = day(fact).map(|day| days_since(snapshot, day));
        let mut importance = with_age(Importance::of(&fact.text, &[]), days);
        if store.role == Role::AboutYou && !importance.is_standing() {
            importance = Importance::Recent.max(importance);
        }
        // A fact does not go stale with age, and even a track that is over its cap is loaded whole. So only a record
        // of finished work goes unasked, and not if it is most of the file.
        let is_spent = importance == Importance::Finished
            && importance::only_reports_finished_work(&fact.text)
            && fact.text.len() * 2 + DELIMITER.len() <= size;
        let mut until = if is_spent { Until::Target } else { Until::Never };
        let mut reasons: Vec<Phrase> = age(snapshot, fact).map(age_reason).into_iter().collect();
        reasons.push(Phrase::new("budget-why-characters").with("count", fact.text.chars().count()));
        let is_only_about_you = store.role == Role::AboutYou && !importance.is_standing();
        reasons.extend(importance_reason(if is_only_about_you { Importance::AboutYou } else { importance }));

        let mut step = Remedy::Archive { items: targets.clone() };
        if let Some(&(keep, percent)) = twins.get(&fact.id) {
            let alike = Phrase::new("budget-why-alike").with("percent", usize::from(percent));
            reasons.insert(0, alike.with("other", &*keep.title));
            // A fact that only resembles another may differ in the one word that matters.
            if keep.text == fact.text {
                step = Remedy::Merge { keep: keep.into(), others: targets };
                importance = Importance::Finished;
                until = Until::Target;
                reasons.truncate(1);
            }
        }
        let candidate = Candidate {
            lines: own.iter().map(|copy| copy.line).collect(),
            ..Candidate::new(step, &own, Phrase::verbatim(&fact.title), reasons)
        };
        offers.push(Offer { candidate, importance, until, date: None, effect });
    }
    let mut candidates = ledger.choose(offers);
    // An empty track fits any size, but nobody who names a size means that. What would go last stays.
    let leaving: usize = candidates.iter().filter(|it| it.ticked).map(|it| it.items.len()).sum();
    if leaving == facts.len()
        && let Some(last) = candidates.last_mut()
    {
        last.ticked = false;
    }
    candidates
}
