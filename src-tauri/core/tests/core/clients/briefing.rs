//! What the hook gives at the start of a conversation.

use memtend_core::agents::claude::hook;
use memtend_core::features::context::{ContextQuery, Omission};
use memtend_core::model::*;
use memtend_core::{Home, Session};
use serde_json::{Value, json};

use crate::support::*;

const ABOUT_YOU: &str = ".dsh/memories/USER.md";

fn project_facts(home: &TestHome) -> String {
    let id = memtend_core::text::sha1(home.path("shop").to_str().unwrap(), 12);
    format!(".dsh/memories/projects/{id}/KEY.md")
}

fn speaking(language: Language) -> TestHome {
    let home = TestHome::with(&[("shop/README.md", "")]);
    home.open().change_settings(|settings| settings.preferences.language = Some(language)).unwrap();
    home
}

fn answer(home: &TestHome, source: &str) -> Option<Value> {
    let event = json!({ "hook_event_name": "SessionStart", "source": source, "cwd": home.path("shop") });
    hook::answer(&home.home(), &|_| None, &event.to_string())
}

fn told(home: &TestHome) -> String {
    answer(home, "startup").unwrap()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().into()
}

fn entries(name: &str, count: usize, filler: &str) -> Vec<String> {
    (0..count).map(|nth| format!("{name}-{nth} {filler} end-{name}-{nth}.")).collect()
}

fn given(text: &str, entries: &[String]) -> usize {
    entries.iter().filter(|entry| text.contains(*entry)).count()
}

#[test]
fn the_project_comes_first_under_headings_in_the_persons_language() {
    let write = |home: &TestHome| {
        home.write(FACTS, "Global.\n");
        home.write(ABOUT_YOU, "Likes tea.\n");
        home.write(project_facts(home), "Prices are in cents.\n");
        home.write(INDEX, "\u{feff}# Index\r\n\r\n- [Kiln](kiln.md) — Heat");
    };
    let home = speaking(Language::English);
    write(&home);
    let expected = format!(
        "This is the user’s long-term memory for this folder, kept by Memtend. \
         It describes how things stood when each entry was saved.\n\n\
         ## Facts about this project (Memory Evolve)\n- Prices are in cents.\n\n\
         ## About the user (Memory Evolve)\n- Likes tea.\n\n\
         ## Facts that hold everywhere (Memory Evolve)\n- Global.\n\n\
         ## Global notes in {} (Engramory; read one when its line is relevant)\n# Index\n\n- [Kiln](kiln.md) — Heat",
        home.path(NOTES).display()
    );
    assert_eq!(told(&home), expected);

    let home = speaking(Language::Chinese);
    write(&home);
    let text = told(&home);
    assert!(
        text.starts_with("以下是用户") && text.contains("## 本项目的事实（Memory Evolve）\n- Prices"),
        "{text}"
    );
}

#[test]
fn of_106_entries_the_projects_all_arrive_and_the_rest_are_counted() {
    let home = speaking(Language::English);
    let global = entries("global", 100, &"word ".repeat(25));
    let project = entries("project", 6, "short");
    home.write(FACTS, global.join("\n§\n"));
    home.write(project_facts(&home), project.join("\n§\n"));
    let text = told(&home);
    assert!((9_600..=10_000).contains(&text.chars().count()), "{}", text.chars().count());
    assert_eq!(given(&text, &project), 6);
    let missing = 100 - given(&text, &global);
    assert_eq!(given(&text, &global[..missing]), 0, "the oldest are the ones left out");
    assert!(text.ends_with(&format!(
        "{missing} of 100 entries. The memtend tool `memory` with action=list and target=memory gives them all.)"
    )));

    let session = Session::open(Home { working: Some(home.path("shop")), ..home.home() });
    let project = Some(Id::of(home.path("shop").to_str().unwrap()));
    let shown = session.briefing(&ContextQuery { project, ..ContextQuery::default() }).unwrap();
    assert_eq!(shown.text, text);
    let named = shown.left_out.iter().filter(|left| left.reason == Omission::NoRoom && left.item.is_some());
    assert_eq!(named.count(), missing);
}

#[test]
fn whatever_the_sizes_it_fits_tears_no_entry_and_accounts_for_each() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..40 {
        let home = speaking(if round % 2 == 0 { Language::English } else { Language::Chinese });
        let mut stores = Vec::new();
        for (name, file) in
            [("key", &*project_facts(&home)), ("user", ABOUT_YOU), ("fact", FACTS), ("note", INDEX)]
        {
            let is_index = file == INDEX;
            let word = ["word ", "记", "🙂", "line\n  - more "][random.usize(..if is_index { 3 } else { 4 })];
            let repeats = if !is_index && random.u8(..8) == 0 { 3000 } else { random.usize(1..30) };
            let all =
                entries(name, random.usize(1..=if repeats > 100 { 2 } else { 60 }), &word.repeat(repeats));
            home.write(file, if is_index { format!("- {}", all.join("\n- ")) } else { all.join("\n§\n") });
            stores.push((name, all));
        }
        let text = told(&home);
        assert!(text.encode_utf16().count() <= 10_000);
        for (name, all) in stores {
            let whole = given(&text, &all);
            assert_eq!(text.matches(&format!("- {name}-")).count(), whole);
            let (missing, total) = (all.len() - whole, all.len());
            let is_counted = text.contains(&format!(" {missing} of {total} "))
                || text.contains(&format!("{total} 条中有 {missing} 条"));
            assert!(missing == 0 || is_counted, "{name}: {missing} of {total}");
        }
    }
}

#[test]
fn many_global_facts_do_not_crowd_out_the_user_or_the_index() {
    let home = speaking(Language::English);
    home.write(FACTS, entries("global", 300, &"word ".repeat(25)).join("\n§\n"));
    home.write(ABOUT_YOU, "Likes tea.\n");
    home.write(INDEX, "- [Kiln](kiln.md) — Heat\n");
    let text = told(&home);
    assert!(text.contains("Likes tea.") && text.ends_with("— Heat"));
}

#[test]
fn a_conversation_that_still_holds_the_text_is_not_given_it_again() {
    let home = speaking(Language::English);
    home.write(FACTS, "Global.\n");
    let is_given =
        ["startup", "clear", "compact", "resume", "fork"].map(|source| answer(&home, source).is_some());
    assert_eq!(is_given, [true, true, true, false, false]);
}

#[test]
fn unreadable_settings_are_told_to_the_model_and_the_person() {
    let home = TestHome::with(&[(FACTS, "Global.\n")]);
    home.write(home.home().data.join("settings.json"), "{\"zoom\": \"110\"}");
    assert!(
        told(&home).starts_with("Memtend's settings.json cannot be read") && !told(&home).contains("Global.")
    );
    assert!(answer(&home, "startup").unwrap()["systemMessage"].as_str().unwrap().contains("settings.json"));
}
