//! What stands around a sentence may show that it does not claim what it seems to, or not about the same thing.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::features::checkup::pattern;
use crate::features::checkup::sentences::Sentence;
use crate::model::Kind;
use crate::text::agreement::contradiction::Clash;
use crate::text::terms::{self, Term, Terms};

/// Words that say where something holds. A note on staging and a note on production may well differ.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let words = "stag|prod|dev|local|ci|windows|linux|mac|ios|android|web|mobile|desktop|frontend|backend|client|server";
    pattern::exact_case(&format!(r"\b({words})(?:ing|uction|elopment|os)?\b|(生产|测试环境|本地|前端|后端)"))
});

/// A heading over what is not so, not yet, or not to be done: "Don'ts", "Goal", "Options".
static DISOWNS: LazyLock<Regex> = LazyLock::new(|| {
    let english = "don['’]?ts?|not|never|avoid|anti-?patterns?|forbidden|prohibited|banned|bad|wrong|mistakes?|pitfalls?|\
        deferred|out of scope|non-goals?|rejected|alternatives?|options?|examples?|red flags?|symptoms?|\
        before|goals?|proposed|planned|todo|future|next steps";
    pattern::any_word(english, "禁止|不要|避免|反模式|错误|示例|备选|目标|待办|❌")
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

/// What its surroundings add to its subject: the versions, tickets and days that it stands under. If it says only
/// "the server" or "the timeout", any of their words may tell which one is meant.
fn subjects(sentence: &Sentence, clash: &Clash) -> HashSet<Term> {
    let own = Terms::of(&sentence.text).all;
    let mut around = Terms::of(&surroundings(sentence)).all;
    around.retain(|term| !own.contains(term) && (terms::is_number(*term) || !clash.names_its_subject));
    around.into_iter().collect()
}

pub fn are_about_different_things(sentences: [&Sentence; 2], clash: &Clash) -> bool {
    let [here, there] = sentences.map(settings);
    let settings_differ = !here.is_empty() && !there.is_empty() && here.is_disjoint(&there);
    let [own, theirs] = sentences.map(|sentence| subjects(sentence, clash));
    settings_differ || !own.is_subset(&theirs) && !theirs.is_subset(&own)
}

/// Whether it is listed under words that take it back, as "Mock the database" is under "Never:".
pub fn is_disowned(sentence: &Sentence) -> bool {
    let label = sentence.before.rsplit_once([':', '：']).map(|(label, _)| label);
    // What follows a label and a semicolon is one of a list, and only the label says what of.
    let is_in_a_list = label.is_some() && sentence.before.trim_end().ends_with([';', '；']);
    let is_still_to_do = [sentence.before, &sentence.text].iter().any(|it| it.starts_with("[ ]"));
    is_in_a_list
        || is_still_to_do
        || sentence.headings.iter().copied().chain(label).any(|above| DISOWNS.is_match(above))
}

/// Whether it only names what follows, as "**Things to avoid:**" does.
pub fn is_a_caption(sentence: &Sentence) -> bool {
    let inside = sentence.text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inside.is_some_and(|words| words.ends_with([':', '：']))
}
