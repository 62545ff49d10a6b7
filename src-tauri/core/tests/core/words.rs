//! Both languages say everything.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;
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

#[test]
fn every_message_that_the_rust_code_names_exists() {
    let known = messages("en");
    let patterns = [
        ("", r#"Phrase::new\(\s*"([\w-]+)"\s*\)"#),
        ("finding-", r#"Finding::(?:issue|info)\(\s*"([\w-]+)""#),
        ("invalid-", r#"Refusal::invalid\(\s*"([\w-]+)""#),
    ];
    let sources = walkdir::WalkDir::new(repository().join("src-tauri")).into_iter().flatten();
    let code: String = sources
        .filter(|file| file.path().extension().is_some_and(|it| it == "rs"))
        .map(|file| std::fs::read_to_string(file.path()).unwrap())
        .collect();
    let named = |pattern: &str, text: &str| {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect::<Vec<_>>()
    };
    let mut ids: Vec<String> = patterns
        .iter()
        .flat_map(|(prefix, pattern)| {
            named(pattern, &code).into_iter().map(move |id| format!("{prefix}{id}"))
        })
        .collect();
    ids.extend(
        named(r#""code": "(\w+)""#, &memtend_core::api::typescript())
            .iter()
            .map(|code| format!("refusal-{code}")),
    );
    assert!(ids.len() > 60);
    ids.retain(|id| !known.contains_key(id));
    assert_eq!(ids, [""; 0]);
}
