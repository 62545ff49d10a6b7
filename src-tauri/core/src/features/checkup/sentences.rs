//! An item as the sentences that an agent takes for true: those of its text, its description and its index line.

use std::borrow::Cow;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use super::pattern;
use crate::engine::catalog::Catalog;
use crate::features::display::row;
use crate::model::{Item, Kind, Part};
use crate::text::agreement::REASON_LABELS;
use crate::text::blocks::{BlockKind, blocks};
use crate::text::introduces;
use crate::text::sentences::split;
use crate::text::statements::{self, Statement};

/// How a note's advice on its one rule begins.
const ADVICE_LABELS: [&str; 6] = ["**How to apply", "**How:", "**How**", "How to apply", "**如何", "**怎么"];

pub struct Sentence<'a> {
    pub item: &'a Item,
    pub part: Part,
    pub text: Cow<'a, str>,
    /// Those that it is under, and the words such as "Never:" that introduce its list.
    pub headings: Vec<&'a str>,
    /// What comes before it in its bullet or paragraph.
    pub before: &'a str,
    /// It opens a note, fact or summary, so it names its own subject.
    pub is_lead: bool,
    /// It tells why something is so, which is mostly history.
    pub is_reason: bool,
}

/// A name or heading that marks a diary of what was done.
static DIARY: LazyLock<Regex> = LazyLock::new(|| {
    let words = "history|historical|changelog|superseded|(?:work|activity|session)[ _-]?log|last[ _-]session";
    let dated = "sessions?[ _-]+s?[0-9]|20[0-9]{2}-[0-9]{2}-[0-9]{2}[a-z0-9_-]*\\.md";
    pattern::any_case(&format!("(?:^|[^a-z])(?:(?:{words})(?:[^a-z]|$)|{dated})|历史|变更记录"))
});

impl Sentence<'_> {
    /// It is in a record of how things once were, which stays true however they change.
    pub fn is_in_a_diary(&self) -> bool {
        let file = if self.item.kind.is_file() { crate::disk::name(&self.item.path) } else { "" };
        [file].iter().chain(&self.headings).any(|name| DIARY.is_match(name))
    }
}

fn has_label(statement: &Statement, labels: &[&str]) -> bool {
    labels.iter().any(|label| statement.text.starts_with(label))
}

/// Markdown wraps its lines. In any other text, each line is a sentence of its own.
fn ends_at_lines(item: &Item) -> bool {
    !item.kind.is_file() && item.kind != Kind::IndexText
}

/// The one bullet or paragraph that an item comes to. Its reason and its advice go with that.
pub fn only_statement(item: &Item) -> Option<&str> {
    let mut claims = statements::of_item(item);
    claims.retain(|it| !has_label(it, &REASON_LABELS) && !has_label(it, &ADVICE_LABELS));
    let has_code = blocks(&item.text).iter().any(|block| block.kind == BlockKind::Code);
    (claims.len() <= 1 && !has_code).then(|| claims.first().map_or("", |it| it.text))
}

/// Whether an item makes one claim, so that nothing else is lost with it.
pub fn says_one_thing(item: &Item) -> bool {
    only_statement(item).is_some_and(|text| split(text, ends_at_lines(item)).len() <= 1)
}

/// The words that introduce a list, as "Never:" and "**Never**" do, with the headings that they are under.
struct Introduction<'a> {
    words: &'a str,
    headings: Vec<&'a str>,
}

fn introduces_a_list(line: &str, is_bullet: bool) -> bool {
    let is_all_bold =
        line.strip_prefix("**").and_then(|rest| rest.split_once("**")).is_some_and(|it| it.1.is_empty());
    is_all_bold && !is_bullet || introduces(line)
}

/// `introduction` is handed on from one item to the next, since each bullet of an index is an item.
fn of_text<'a>(
    item: &'a Item,
    outer_headings: &[&'a str],
    introduction: &mut Option<Introduction<'a>>,
    sentences: &mut Vec<Sentence<'a>>,
) {
    let mut is_lead = matches!(item.kind, Kind::Note | Kind::Fact | Kind::Suggestion);
    for statement in statements::of_item(item) {
        let text = statement.text;
        let is_bullet = statement.range.start > statement.span.start;
        let mut headings = [outer_headings, &statement.headings].concat();
        introduction.take_if(|above| !is_bullet || above.headings != headings);
        let listed_under = introduction.as_ref().map(|above| above.words);
        if let Some(words) = text.lines().last().filter(|line| introduces_a_list(line, is_bullet)) {
            *introduction = Some(Introduction { words, headings: headings.clone() });
        }
        headings.extend(listed_under);
        let is_reason = has_label(&statement, &REASON_LABELS);
        for range in split(text, ends_at_lines(item)) {
            // What is struck out is no longer claimed.
            if text[range.clone()].contains("~~") {
                continue;
            }
            sentences.push(Sentence {
                item,
                part: Part::Text,
                headings: headings.clone(),
                before: &text[..range.start],
                text: text[range].into(),
                is_lead,
                is_reason,
            });
            is_lead = false;
        }
    }
}

/// What the passages of an index say besides pointing at notes. A pointer's words count as its note's.
fn of_index<'a>(catalog: &'a Catalog, index: &Item, sentences: &mut Vec<Sentence<'a>>) {
    let Some(reading) = catalog.reading(index.store, &index.path) else { return };
    let mut introduction = None;
    for part in reading.parts() {
        if !part.is_pointer() && !catalog.survey().mentions_hidden(part) {
            let headings: Vec<&str> =
                part.headings().iter().filter_map(|&id| Some(&*reading.part(id)?.text)).collect();
            of_text(part, &headings, &mut introduction, sentences);
        }
    }
}

pub fn of<'a>(catalog: &'a Catalog, item: &'a Item) -> Vec<Sentence<'a>> {
    let mut sentences = Vec::new();
    if item.kind == Kind::Index {
        of_index(catalog, item, &mut sentences);
        return sentences;
    }
    of_text(item, &[], &mut None, &mut sentences);
    let hook = row::listed(catalog, item).map(|listed| listed.hook);
    for (part, summary) in [(Part::Hook, hook.as_deref()), (Part::Description, item.summary())] {
        let summary = summary.unwrap_or("");
        for (nth, range) in split(summary, true).into_iter().enumerate() {
            let text = Cow::Owned(summary[range].into());
            sentences.push(Sentence {
                item,
                part,
                text,
                headings: Vec::new(),
                before: "",
                is_lead: nth == 0,
                is_reason: false,
            });
        }
    }
    sentences
}

/// Those of one item are together.
pub fn of_all<'a>(catalog: &'a Catalog, items: &[&'a Item]) -> Vec<Sentence<'a>> {
    items.par_iter().flat_map_iter(|item| of(catalog, item)).collect()
}
