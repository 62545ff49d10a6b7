//! The least change that makes an item stop saying what is wrong.

use super::sentences::{self, locate};
use super::{Doubt, Side};
use crate::engine::catalog::Catalog;
use crate::features::display::row;
use crate::model::{Base, Can, Edit, Fields, Item, Kind, Part, Phrase, Target};
use crate::text::agreement::REASON_LABELS;
use crate::text::agreement::contradiction::Difference;
use crate::text::statements;

/// How a note's advice on its one rule begins.
const ADVICE_LABELS: [&str; 4] = ["**How", "How to apply", "**如何", "**怎么"];

pub enum Change {
    Archive(Target),
    Delete(Target),
    Edit(Box<Edit>),
}

pub struct Remedy {
    pub change: Change,
    /// What it does, to be read before it is chosen.
    pub outcome: Phrase,
}

/// Whether an item makes one claim, so that nothing else is lost with it. Its reason and its advice go with that claim.
pub fn says_one_thing(item: &Item) -> bool {
    let is_aside =
        |text: &str| REASON_LABELS.iter().chain(&ADVICE_LABELS).any(|label| text.starts_with(label));
    let claims = statements::of_item(item).into_iter().filter(|it| !is_aside(it.text));
    claims.map(|it| sentences::split(it.text, !item.kind.is_file()).len()).sum::<usize>() <= 1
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

fn replaced(text: &str, old: &str, new: &str) -> String {
    match locate(text, old) {
        Some(range) => [&text[..range.start], new, &text[range.end..]].concat(),
        None => text.into(),
    }
}

/// Puts another value in a sentence, and in the summaries that repeat the old one.
fn correct(catalog: &Catalog, item: &Item, wrong: &Side, right: &Side) -> Option<Remedy> {
    if wrong.words.is_empty() || right.words.is_empty() {
        return None;
    }
    let corrected = replaced(&wrong.text, &wrong.words, &right.words);
    let reword = |part: Part, text: &str| match part {
        _ if part == wrong.part => text.replacen(&wrong.text, &corrected, 1),
        Part::Hook | Part::Description if locate(text, &right.words).is_none() => {
            replaced(text, &wrong.words, &right.words)
        }
        _ => text.into(),
    };
    let outcome = Phrase::new("outcome-correct").with("old", &*wrong.words).with("new", &*right.words);
    Some(Remedy { change: reworded(catalog, item, reword)?, outcome })
}

/// A text less one sentence, and less its bullet or paragraph if that held nothing else.
fn without(text: &str, item: &Item, sentence: &str) -> Option<String> {
    let statement = statements::of_item(item).into_iter().find(|it| it.text.contains(sentence))?;
    let mut cut = statement.span.clone();
    if statement.text != sentence {
        let start = statement.range.start + statement.text.find(sentence)?;
        let after = &text[start + sentence.len()..];
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let is_whole_line =
            matches!(text[line_start..start].trim(), "" | "-" | "*") && start > statement.range.start;
        cut = match after.strip_prefix(' ') {
            Some(_) => start..start + sentence.len() + 1,
            None if is_whole_line => line_start.saturating_sub(1)..start + sentence.len(),
            // What follows may be a list that it introduces.
            None if start == statement.range.start && item.kind.is_file() => return None,
            None => text[..start].trim_end_matches(' ').len()..start + sentence.len(),
        };
    }
    let (before, after) = (&text[..cut.start], &text[cut.end..]);
    let is_paragraph = before.is_empty() || before.ends_with("\n\n");
    let rest = [before, if is_paragraph { after.trim_start_matches('\n') } else { after }].concat();
    // Half of "A; B" would be left ending in a semicolon, and half of something bold would stay bold.
    let is_clean = !before.trim_end().ends_with([';', '；']) && sentence.matches("**").count() % 2 == 0;
    (is_clean && !rest.trim().is_empty()).then_some(rest)
}

/// Takes one sentence out of an item that says more.
pub fn take_out(catalog: &Catalog, item: &Item, side: &Side) -> Option<Remedy> {
    let outcome = Phrase::new("outcome-take-out");
    if item.kind == Kind::IndexText && says_one_thing(item) && item.can(Can::Delete) {
        return Some(Remedy { change: Change::Delete(item.into()), outcome });
    }
    if side.part != Part::Text || side.text.is_empty() || item.can(Can::Archive) && says_one_thing(item) {
        return None;
    }
    let rest = without(&item.text, item, &side.text)?;
    let change =
        reworded(catalog, item, |part, text| if part == Part::Text { rest.clone() } else { text.into() })?;
    Some(Remedy { change, outcome })
}

pub fn archive(item: &Item) -> Option<Remedy> {
    item.can(Can::Archive)
        .then(|| Remedy { change: Change::Archive(item.into()), outcome: Phrase::new("outcome-archive") })
}

/// What becomes of the other side of a conflict, if the side `true_side` is the true one.
pub fn prefer(catalog: &Catalog, doubt: &Doubt, true_side: usize) -> Option<Remedy> {
    let difference = doubt.difference?;
    let (right, wrong) = (doubt.sides.get(true_side)?, &doubt.sides[1 - true_side]);
    let item = catalog.item(wrong.item).ok()?;
    let has_own_item = wrong.item != right.item;
    if has_own_item && says_one_thing(item) && item.can(Can::Archive) {
        return archive(item);
    }
    match difference {
        Difference::Number | Difference::State => correct(catalog, item, wrong, right),
        Difference::Denial if has_own_item => take_out(catalog, item, wrong),
        Difference::Denial => None,
    }
}

/// Gives each file that was renamed its new name, wherever the item has the old.
pub fn follow_renames(catalog: &Catalog, doubt: &Doubt) -> Option<Remedy> {
    let renames: Vec<(&str, &str)> =
        doubt.sides.iter().filter_map(|side| Some((&*side.words, side.renamed_to.as_deref()?))).collect();
    let (old, new) = *renames.first()?;
    let reword =
        |_, text: &str| renames.iter().fold(text.to_owned(), |text, (old, new)| renamed(&text, old, new));
    let change = reworded(catalog, catalog.item(doubt.sides[0].item).ok()?, reword)?;
    Some(Remedy { change, outcome: Phrase::new("outcome-correct").with("old", old).with("new", new) })
}

/// `old` is left alone where it is part of a longer path.
fn renamed(text: &str, old: &str, new: &str) -> String {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let is_whole = |at: usize| {
        let (before, after) = (&text[..at], &text[at + old.len()..]);
        let goes_on = after.strip_prefix('.').unwrap_or(after).starts_with(in_name);
        !goes_on
            && !before.strip_suffix("./").unwrap_or(before).ends_with(|c| in_name(c) || c == '/' || c == '.')
    };
    let places = text.match_indices(old).filter(|(at, _)| is_whole(*at));
    crate::text::splice(text, places.map(|(at, _)| (at..at + old.len(), new.to_owned())).collect())
}
