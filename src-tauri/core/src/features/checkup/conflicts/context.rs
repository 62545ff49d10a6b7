//! What stands around a sentence may show that it does not claim what it seems to, or not about the same thing.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::features::checkup::pattern;
use crate::features::checkup::sentences::Sentence;
use crate::model::Kind;
use crate::text::terms::{self, Term, Terms};

/// Words that say where something holds. A note on staging and a note on production may well differ.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let words = "stag|prod|dev|local|ci|windows|linux|mac|ios|android|web|mobile|desktop|frontend|backend|client|server";
    pattern::exact_case(&format!(r"\b({words})(?:ing|uction|elopment|os)?\b|(生产|测试环境|本地|前端|后端)"))
});

/// A heading over what is not so, or not to be done: "Don'ts", "Out of scope", "Options".
static DISOWNS: LazyLock<Regex> = LazyLock::new(|| {
    let english = "don['’]?ts?|not|never|avoid|anti-?patterns?|forbidden|prohibited|banned|bad|wrong|mistakes?|pitfalls?|\
        deferred|out of scope|non-goals?|rejected|alternatives?|options?|examples?|red flags?|symptoms?";
    pattern::any_word(english, "禁止|不要|避免|反模式|错误|示例|备选|❌")
});

/// Its note's name, its headings, and what comes before it in its bullet or paragraph.
fn surroundings(sentence: &Sentence) -> String {
    let title = if sentence.item.kind == Kind::Note { &*sentence.item.title } else { "" };
    [&sentence.headings[..], &[sentence.before, title]].concat().join(" ").replace('_', " ")
}

fn settings(sentence: &Sentence) -> HashSet<String> {
    let text = format!("{} {}", surroundings(sentence), sentence.text.replace('_', " ")).to_lowercase();
    let found = SETTING.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2)));
    found.map(|word| word.as_str().into()).collect()
}

/// The versions, tickets and days that it stands under. A number that it has itself is its value, and none of these.
fn subjects(sentence: &Sentence) -> HashSet<Term> {
    let own = Terms::of(&sentence.text).all;
    let around = Terms::of(&surroundings(sentence)).all;
    around.into_iter().filter(|term| terms::is_number(*term) && !own.contains(term)).collect()
}

pub fn are_about_different_things(sentences: [&Sentence; 2]) -> bool {
    let [here, there] = sentences.map(settings);
    let settings_differ = !here.is_empty() && !there.is_empty() && here.is_disjoint(&there);
    let [own, theirs] = sentences.map(subjects);
    settings_differ || !own.is_subset(&theirs) && !theirs.is_subset(&own)
}

/// Whether it is listed under words that take it back, as "Mock the database" is under "Never:".
pub fn is_disowned(sentence: &Sentence) -> bool {
    let label = sentence.before.rsplit_once([':', '：']).map(|(label, _)| label);
    // What follows a label and a semicolon is one of a list, and only the label says what of.
    let is_in_a_list = label.is_some() && sentence.before.trim_end().ends_with([';', '；']);
    is_in_a_list || sentence.headings.iter().copied().chain(label).any(|above| DISOWNS.is_match(above))
}
