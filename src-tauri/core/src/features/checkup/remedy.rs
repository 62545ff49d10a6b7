//! The least change that makes an item stop saying what is wrong.

use super::locate::{locate, locate_only};
use super::{Doubt, Side, sentences};
use crate::engine::catalog::Catalog;
use crate::features::display::masked::masked_row;
use crate::features::display::row;
use crate::model::{Base, Can, Edit, Fields, Item, Kind, Part, Phrase, Target, name_of, shortened};
use crate::text::agreement::contradiction::{Assertion, Difference};
use crate::text::sentences::split;
use crate::text::{splice, statements};

/// How much of an item's title names it in an outcome, in characters.
const LONGEST_NAME: usize = 40;

pub enum Change {
    Archive(Target),
    Delete(Target),
    Edit(Box<Edit>),
}

/// What becomes of one side of a conflict, if the other is the true one.
pub struct Remedy {
    pub change: Change,
    /// What it does, to be read before it is chosen.
    pub outcome: Phrase,
}

/// An edit that gives each part the text that `reword` makes of it. None if that changes nothing.
fn reworded(catalog: &Catalog, item: &Item, reword: impl Fn(Part, &str) -> String) -> Option<Change> {
    let mut fields = Fields::default();
    let mut base = Base::new();
    for (part, old) in row::parts(catalog, item) {
        let new = reword(part, &old);
        if new != old {
            *fields.part_mut(part) = Some(new);
            base.insert(part, old);
        }
    }
    let is_possible = item.can(Can::Edit) && !base.is_empty();
    is_possible.then(|| Change::Edit(Box::new(Edit { target: item.into(), fields, base: Some(base) })))
}

/// Where the same words stand twice, it cannot be told which of them the doubt is about.
fn stands_once(catalog: &Catalog, item: &Item, side: &Side) -> bool {
    row::parts(catalog, item).get(&side.part).is_some_and(|text| text.matches(&side.text).count() == 1)
}

/// Puts another value in a sentence, and in the summaries that give the old one for the same thing.
fn correct(catalog: &Catalog, item: &Item, wrong: &Side, right: &str) -> Option<Change> {
    if right.is_empty() || !stands_once(catalog, item, wrong) {
        return None;
    }
    let corrected = splice(&wrong.text, vec![(locate_only(&wrong.text, &wrong.words)?, right.into())]);
    let truth = Assertion::of(&corrected);
    let in_summary = |summary: &str| {
        let mut places = Vec::new();
        for range in split(summary, true) {
            let sentence = &summary[range.clone()];
            if let Some(old) = locate_only(sentence, &wrong.words)
                && locate(sentence, right).is_none()
                && Assertion::of(sentence).gives_another_value_than(&truth)
            {
                places.push((range.start + old.start..range.start + old.end, right.to_owned()));
            }
        }
        splice(summary, places)
    };
    reworded(catalog, item, |part, text| match part {
        _ if part == wrong.part => text.replace(&wrong.text, &corrected),
        Part::Hook | Part::Description => in_summary(text),
        _ => text.into(),
    })
}

/// An item's text less one sentence, and less its bullet or paragraph if that held nothing else.
fn without(item: &Item, sentence: &str) -> Option<String> {
    let text = &*item.text;
    let statement = statements::of_item(item).into_iter().find(|it| it.text.contains(sentence))?;
    let mut cut = statement.span.clone();
    if statement.text != sentence {
        let start = statement.range.start + statement.text.find(sentence)?;
        let end = start + sentence.len();
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let opens_statement = start == statement.range.start;
        cut = if text[end..].starts_with(' ') {
            start..end + 1
        } else if !opens_statement && matches!(text[line_start..start].trim(), "" | "-" | "*") {
            line_start.saturating_sub(1)..end
        } else if opens_statement && item.kind.is_file() {
            // What follows may be a list that it introduces.
            return None;
        } else {
            text[..start].trim_end_matches(' ').len()..end
        };
    }
    let (before, after) = (&text[..cut.start], &text[cut.end..]);
    let is_paragraph = before.is_empty() || before.ends_with("\n\n");
    let rest = [before, if is_paragraph { after.trim_start_matches('\n') } else { after }].concat();
    // Half of "A; B" would be left ending in a semicolon, and half of something bold would stay bold.
    let is_clean =
        !before.trim_end().ends_with([';', '；']) && sentence.matches("**").count().is_multiple_of(2);
    (is_clean && !rest.trim().is_empty()).then_some(rest)
}

/// Takes one sentence out of an item that says more.
pub fn take_out(catalog: &Catalog, item: &Item, side: &Side) -> Option<Change> {
    let is_all_it_says = sentences::says_one_thing(item);
    if item.kind == Kind::IndexText && is_all_it_says && item.can(Can::Delete) {
        return Some(Change::Delete(item.into()));
    }
    let is_better_archived = is_all_it_says && item.can(Can::Archive);
    if side.part != Part::Text || side.is_whole() || is_better_archived || !stands_once(catalog, item, side) {
        return None;
    }
    let rest = without(item, &side.text)?;
    reworded(catalog, item, |part, text| if part == Part::Text { rest.clone() } else { text.into() })
}

pub fn archive(item: &Item) -> Option<Change> {
    item.can(Can::Archive).then(|| Change::Archive(item.into()))
}

/// Whether an item's description or index line contradicts a sentence too.
fn has_a_summary_against(catalog: &Catalog, item: &Item, right: &Side) -> bool {
    let truth = Assertion::of(&right.text);
    let mut summaries = sentences::of(catalog, item).into_iter().filter(|it| it.part != Part::Text);
    summaries.any(|summary| Assertion::of(&summary.text).clash_with(&truth).is_some())
}

/// Whether an edit leaves some words standing in an item's text.
fn leaves(item: &Item, change: &Change, words: &str) -> bool {
    let Change::Edit(edit) = change else { return false };
    locate(edit.fields.text.as_deref().unwrap_or(&item.text), words).is_some()
}

/// None if the other side cannot be mended without the person's own words.
pub fn prefer(catalog: &Catalog, doubt: &Doubt, true_side: usize) -> Option<Remedy> {
    let is_denial = doubt.difference? == Difference::Denial;
    let (right, wrong) = (&doubt.sides[true_side], &doubt.sides[1 - true_side]);
    let item = catalog.item(wrong.item).ok()?;
    let has_own_item = wrong.item != right.item;
    // Its summary would go on telling agents the wrong thing, once the sentence was taken out of its text.
    let is_headed_by_it = is_denial && has_a_summary_against(catalog, item, right);
    let is_all_about_it =
        is_headed_by_it && sentences::only_statement(item).is_some_and(|text| text.starts_with(&wrong.text));
    // A note whose summary alone is wrong may well have a text that is right.
    let is_all_wrong =
        has_own_item && wrong.part == Part::Text && (is_all_about_it || sentences::says_one_thing(item));
    let (change, outcome) = if is_all_wrong && item.can(Can::Archive) {
        (archive(item)?, Phrase::new("outcome-archive"))
    } else if !is_denial {
        let change = correct(catalog, item, wrong, &right.words)?;
        let outcome =
            if leaves(item, &change, &wrong.words) { "outcome-correct-once" } else { "outcome-correct" };
        (change, Phrase::new(outcome).with("old", &*wrong.words).with("new", &*right.words))
    } else if has_own_item && !is_headed_by_it {
        (take_out(catalog, item, wrong)?, Phrase::new("outcome-take-out"))
    } else {
        return None;
    };
    let other = if !has_own_item {
        Phrase::new("outcome-own-part").with("part", name_of(wrong.part))
    } else if item.kind.is_file() {
        Phrase::new("outcome-named").with("name", shortened(&masked_row(catalog, item).title, LONGEST_NAME))
    } else {
        Phrase::new("outcome-the-other")
    };
    let mut outcome = outcome.with("other", other);
    // What is true in one project may be an exception to what holds in the rest.
    if doubt.project.is_some() && catalog.project_of(item).is_none() {
        outcome = Phrase::new("outcome-everywhere").with("outcome", outcome);
    }
    Some(Remedy { change, outcome })
}

/// Gives each file that was renamed its new name, wherever the item has the old.
pub fn follow_renames(catalog: &Catalog, item: &Item, doubt: &Doubt) -> Option<Change> {
    let renames: Vec<(&str, &str)> =
        doubt.sides.iter().filter_map(|side| Some((&*side.words, side.renamed_to.as_deref()?))).collect();
    if renames.is_empty() {
        return None;
    }
    reworded(catalog, item, |_, text| {
        let mut places = Vec::new();
        for &(old, new) in &renames {
            let found = text.match_indices(old).map(|(at, _)| at..at + old.len());
            let whole = found.filter(|it| is_a_whole_path(&text[..it.start], &text[it.end..]));
            places.extend(whole.map(|range| (range, new.to_owned())));
        }
        splice(text, places)
    })
}

/// Of what stands between two texts. A file in a folder that has moved may itself have gone elsewhere.
fn is_a_whole_path(before: &str, after: &str) -> bool {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let before = before.trim_end_matches("../").trim_end_matches("./");
    let after = after.trim_start_matches('/').trim_start_matches('.');
    !before.ends_with(|c| in_name(c) || c == '/' || c == '.') && !after.starts_with(in_name)
}
