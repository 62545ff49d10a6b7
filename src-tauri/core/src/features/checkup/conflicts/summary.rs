//! An index line or description that its own text contradicts. The agent often reads only the summary.

use std::sync::LazyLock;

use regex::Regex;

use super::compared::Compared;
use super::{Conflict, LEAST_SHARE_IF_RELATED, SELF_SUFFICIENT, context};
use crate::features::checkup::locate::locate;
use crate::features::checkup::sentences::Sentence;
use crate::features::checkup::{Doubt, pattern};
use crate::model::Part;
use crate::text::agreement::contradiction::{Clash, Difference};

/// A number and the things that it counts.
static TALLY: LazyLock<Regex> = LazyLock::new(|| pattern::exact_case(r"(?:^|[ (*])([0-9]+) ([a-z]{4,}s)\b"));

/// `sentences` are those of one item.
pub fn with_own_summary(sentences: &[Sentence]) -> Option<Doubt> {
    let whole = &sentences.first()?.item.text;
    let in_other_words = sentences.iter().filter(|it| it.part != Part::Text && !whole.contains(&*it.text));
    let summaries: Vec<Compared> = in_other_words.filter_map(Compared::of).collect();
    if summaries.is_empty() {
        return None;
    }
    let text: Vec<Compared> =
        sentences.iter().filter(|it| it.part == Part::Text).filter_map(Compared::of).collect();
    summaries.iter().find_map(|summary| {
        // The index line is compared with the description too.
        let descriptions = summaries.iter().filter(|it| it.sentence.part < summary.sentence.part);
        let others: Vec<&Compared> = text.iter().chain(descriptions).collect();
        let conflict = contradicted(summary, &others).or_else(|| recounted(summary, &others))?;
        Some(conflict.doubt())
    })
}

/// A text that has the summary's value too may be telling of two things, or of a change.
fn is_in_the_text(summary: &Compared, value: &str) -> bool {
    locate(&summary.sentence.item.text, value).is_some()
}

fn contradicted<'a>(summary: &Compared<'a>, others: &[&Compared<'a>]) -> Option<Conflict<'a>> {
    for other in others.iter().filter(|other| summary.is_like(other, LEAST_SHARE_IF_RELATED)) {
        let Some(clash) = summary.assertion().clash_as_summary_of(other.assertion()) else { continue };
        let is_backed = clash.difference != Difference::Denial && is_in_the_text(summary, &clash.words[0]);
        let is_clear = other.sentence.is_lead || clash.shared >= SELF_SUFFICIENT;
        if is_clear && !is_backed && !context::is_disowned(other.sentence) {
            return Some(Conflict { sentences: [summary.sentence, other.sentence], clash });
        }
    }
    None
}

fn tallies(text: &str) -> impl Iterator<Item = [&str; 2]> {
    TALLY.captures_iter(text).map(|found| found.extract().1)
}

/// A summary's "134 tests", where all the rest of the item knows only of "181 tests".
fn recounted<'a>(summary: &Compared<'a>, others: &[&Compared<'a>]) -> Option<Conflict<'a>> {
    for [number, things] in tallies(&summary.sentence.text) {
        let mut counts = Vec::new();
        for other in others.iter().filter(|it| it.sentence.text.contains(things)) {
            let of_the_same_things = tallies(&other.sentence.text).filter(|[_, it]| *it == things);
            counts.extend(of_the_same_things.map(|[count, _]| (count, other)));
        }
        let Some(&(count, other)) = counts.first() else { continue };
        let is_the_only_count = counts.iter().all(|(it, _)| *it == count) && count != number;
        let is_of_the_same =
            summary.shared_with(other) >= 2.0 && locate(&summary.sentence.text, count).is_none();
        if is_the_only_count && is_of_the_same && !is_in_the_text(summary, number) {
            let words = [number, count].map(String::from);
            let clash = Clash {
                difference: Difference::Number,
                words,
                shared: 1,
                is_standing: false,
                names_its_subject: false,
            };
            return Some(Conflict { sentences: [summary.sentence, other.sentence], clash });
        }
    }
    None
}
