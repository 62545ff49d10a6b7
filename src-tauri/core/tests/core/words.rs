//! Both languages say everything.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;
use memtend_core::Words;
use memtend_core::model::Language;
use regex::Regex;

use crate::support::repository;

/// Each message, with the arguments that it uses.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let (start, argument) = (Regex::new(r"^([a-z][\w-]*) *=").unwrap(), Regex::new(r"\$[a-z]\w*").unwrap());
    let mut all = BTreeMap::new();
    for file in std::fs::read_dir(repository().join("locales").join(language)).unwrap().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap();
        FluentResource::try_new(text.clone()).unwrap_or_else(|(_, errors)| panic!("{file:?}: {errors:?}"));
        let mut current = String::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if let Some(id) = start.captures(line) {
                current = id[1].into();
                assert!(
                    all.insert(current.clone(), BTreeSet::new()).is_none(),
                    "{current} is in {language} twice"
                );
            }
            all.entry(current.clone())
                .and_modify(|used| used.extend(argument.find_iter(line).map(|name| name.as_str().into())));
        }
    }
    all
}

#[test]
fn chinese_has_every_message_and_needs_no_other_arguments() {
    let (english, chinese) = (messages("en"), messages("zh-CN"));
    let only_in = |a: &BTreeMap<String, _>, b: &BTreeMap<String, _>| {
        a.keys().filter(|id| !b.contains_key(*id)).cloned().collect::<Vec<_>>()
    };
    assert_eq!((only_in(&english, &chinese), only_in(&chinese, &english)), (vec![], vec![]));
    assert_eq!(
        chinese
            .iter()
            .find(|(id, used)| used.iter().any(|name| name != "$count" && !english[*id].contains(name))),
        None
    );
}

/// The code that is not a test.
fn rust_code() -> String {
    let sources = walkdir::WalkDir::new(repository().join("src-tauri")).into_iter();
    // The command's help has messages of its own, and a test of its own.
    let sources =
        sources.filter_entry(|entry| !["tests", "help"].iter().any(|name| entry.file_name() == *name));
    let sources = sources.flatten();
    sources
        .filter(|file| file.path().extension().is_some_and(|it| it == "rs"))
        .map(|file| std::fs::read_to_string(file.path()).unwrap())
        .collect()
}

fn named(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Calls whose first argument is the end of a message's id, with its start.
const CALLS: [(&str, &str); 8] = [
    ("", r"Phrase::new|\bcx\.word|\bwords\.get"),
    ("finding-", r"Finding::issue|Finding::info|Flaw::new"),
    ("invalid-", r"Refusal::invalid"),
    ("fix-", r"\.offer|\.auto|\.compacting"),
    ("operation-", r"\.did|tally\.note"),
    ("skill-flaw-", r"\bflawed"),
    ("hermes-stale-", r"\bstale"),
    ("finding-", r"\bflaw|\bmended|\boutward"),
];

/// Messages that end in a value of some type, with the values that never get one.
const FAMILIES: [(&str, &str, &[&str]); 15] = [
    ("store-", "Role", &[]),
    ("count-", "Kind", &[]),
    ("unit-", "Unit", &[]),
    ("policy-", "Access", &[]),
    ("skill-state-", "SkillState", &[]),
    ("context-why-", "Omission", &["unreadable", "on_demand", "replaced", "outside"]),
    ("cli-file-", "Fate", &["same"]),
    ("cli-fate-", "Fate", &[]),
    ("cli-gauge-", "Overflow", &[]),
    ("cli-status-", "Status", &[]),
    ("cli-state-", "GaugeState", &[]),
    ("cli-actor-", "Actor", &[]),
    ("cli-proposes-", "Intent", &[]),
    ("cli-review-", "Why", &["proposed"]),
    ("cli-why-", "Why", &["proposed"]),
];

/// Besides this, a debug build stops at a message that it cannot find, so every other test looks too.
#[test]
fn every_message_that_the_rust_code_names_is_one_that_it_loads_in_both_languages() {
    let (code, types) = (rust_code(), memtend_core::api::typescript());
    let mut ids = named(r#""((?:cli|advice|operation|warning|seen|context-remark)-[\w-]*\w)""#, &code);
    let mut add = |prefix: &str, ends: Vec<String>| {
        assert!(!ends.is_empty(), "nothing is found for {prefix}");
        ids.extend(ends.iter().map(|end| format!("{prefix}{end}")));
    };
    for (prefix, calls) in CALLS {
        add(prefix, named(&format!(r#"(?:{calls})\(\s*"([\w-]+)""#), &code));
    }
    for (prefix, name, unused) in FAMILIES {
        let mut values = named(r#""(\w+)""#, &named(&format!(r"type {name} =([^;]*);"), &types).concat());
        values.retain(|value| !unused.contains(&&**value));
        add(prefix, values);
    }
    add("refusal-", named(r#""code": "(\w+)""#, &types));
    for language in [Language::English, Language::Chinese] {
        let words = Words::new(language);
        assert_eq!(ids.iter().filter(|id| !words.has(id)).collect::<Vec<_>>(), [""; 0], "{language:?}");
    }
}

#[test]
fn no_chinese_message_is_left_in_english() {
    let word = Regex::new(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}").unwrap();
    let is_chinese = |line: &str| line.contains(memtend_core::text::is_unspaced);
    for file in std::fs::read_dir(repository().join("locales/zh-CN")).unwrap().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let english =
            text.lines().find(|line| !line.starts_with('#') && !is_chinese(line) && word.is_match(line));
        assert_eq!(english, None, "{file:?}");
    }
}
