//! Seeded fuzzing of these agents' formats, on texts made of the fragments that they care about.

use std::collections::HashSet;

use fastrand::Rng;
use memtend_core::disk::Node;

use super::*;

#[rustfmt::skip]
const MARKDOWN: &[&str] = &[
    "\n", "\n", "\n\n", "\r\n", " ", "  ", "    ", "\t", "\u{feff}", "\u{85}", "😀", "记忆", "word", "Word", "; ", ":", "\n- ", "\n- ", "\n1. ", "\n  - ",
    "\n# ", "\n## ", "\n### ", "\n---\n", "\n===\n", "\n```\n", "> ", "| a |\n|---|\n", "<!--", "-->", "<div>", "v1", "keywords", "2026-11-02",
    "\napplies_to: cwd=", "/a", "~/", r"C:\", " [Task 1]", " [ad-hoc note]", "Promoted From Short-Term Memory (",
    "\n<!-- openclaw-memory-promotion:k -->\n", "\n<!-- observed: 2026-01-01 | status: active -->\n", " <!-- importance: 8 -->",
    " [score=0.8 source=memory/2026-11-02.md:3-3]", "\n<!-- openclaw:dreaming:rem:start -->\n", "\n<!-- openclaw:dreaming:rem:end -->\n",
];
#[rustfmt::skip]
const HUNKS: &[&str] = &[
    "@@ -1 +1 @@\n", "@@ -0,0 +1 @@\n", "@@ -1,0 +2 @@\n", "@@ -1 +1,2 @@\n", "@@ -1 +0,0 @@\n", "@@ -18446744073709551615,1 +é @@\n",
    "+记忆\n", "+\n", "+- word\r\n", "-- Old\n", " - Old\n", "\n", "\\ No newline at end of file\n", "--- /dev/null\n", "+++ \n",
];
#[rustfmt::skip]
const RECORDS: &[&str] = &[
    r#"{"id":"a","content":"word","roundsLeft":1}"#, r#"{"id":"a","content":"\ud83d"}"#, r#"{"id":7,"content":"记忆","every":1e99}"#,
    r#"{"content":"word","createdAt":-9223372036854775808}"#, "{}", "[]", "1",
];

fn text(rng: &mut Rng, fragments: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| fragments[rng.usize(..fragments.len())]).collect()
}

fn seeds(quick: u64) -> impl Iterator<Item = Rng> {
    let is_full = std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full");
    (0..if is_full { quick * 30 } else { quick }).map(Rng::with_seed)
}

/// The items that the store at `path` would find in a text. No two may have one id.
fn read(home: &TestHome, session: &Session, path: &str, text: &str) -> Vec<Item> {
    let catalog = session.catalog();
    let open_store = catalog.survey().open_store(store(home, session, path).id).unwrap();
    let items = open_store.contents(&home.path(path).into(), &Node::file(text, 0o600)).items;
    assert_eq!(items.iter().map(|item| item.id).collect::<HashSet<_>>().len(), items.len(), "{text:?}");
    items
}

#[test]
fn markdown_is_read_whatever_it_holds_and_its_pieces_are_all_of_it() {
    let files =
        [".codex/memories/memory_summary.md", ".openclaw/workspace/MEMORY.md", ".openclaw/workspace/USER.md"];
    let tight = (".openclaw/openclaw.json", "{agents: {defaults: {bootstrapMaxChars: 70}}}");
    let home = TestHome::with(&[(files[0], ""), (files[1], ""), tight]);
    let session = home.open();
    let catalog = session.catalog();
    let unit = catalog.survey().open_store(store(&home, &session, files[0]).id).unwrap().format.merge_unit();
    for mut rng in seeds(1500) {
        let text = text(&mut rng, MARKDOWN, 30);
        for file in files {
            read(&home, &session, file, &text);
        }
        assert_eq!((unit.split)(&text).iter().map(|piece| &*piece.text).collect::<String>(), text);
    }
}

#[test]
fn an_edit_is_refused_or_changes_no_other_fact() {
    const MEMORY: &str = ".gemini/tmp/shop/memory/MEMORY.md";
    let home = TestHome::with(&[(MEMORY, "")]);
    let session = home.begin();
    let facts = store(&home, &session, MEMORY);
    for mut rng in seeds(60) {
        let file = text(&mut rng, MARKDOWN, 20);
        let words = format!("New{}", text(&mut rng, MARKDOWN, 3));
        home.write(MEMORY, &file);
        session.catch_up().unwrap();
        let Some(fact) = rng.choice(items(&session, Kind::Fact)) else { continue };
        let mut others = texts(&session, &facts);
        others.retain(|other| *other != fact.text);
        if session.apply(&edit(&fact, Fields::text(&words))).is_ok() {
            let now = texts(&session, &facts);
            assert!(others.iter().all(|other| now.contains(other)), "{file:?} {:?} {words:?}", fact.text);
        }
    }
}

#[test]
fn a_patch_is_read_and_tried_whatever_it_holds() {
    const MEMORY: &str = ".gemini/tmp/shop/memory/MEMORY.md";
    const PATCH: &str = ".gemini/tmp/shop/memory/.inbox/private/a.patch";
    let home = TestHome::with(&[(MEMORY, "- Old\n"), (PATCH, "")]);
    let session = home.begin();
    let mut applied = 0;
    for mut rng in seeds(150) {
        let hunks = format!("{}{}", HUNKS[rng.usize(..5)], text(&mut rng, HUNKS, 2));
        home.write(MEMORY, "- Old\n");
        home.write(PATCH, format!("--- {0}\n+++ {0}\n{hunks}", home.path(MEMORY).display()));
        session.catch_up().unwrap();
        for patch in items(&session, Kind::Suggestion) {
            let is_applied = session.apply(&approve([&patch])).is_ok();
            assert_eq!(home.read(MEMORY).contains("记忆"), is_applied && hunks.contains("记忆"), "{hunks:?}");
            applied += usize::from(is_applied);
        }
    }
    assert!(applied > 0);
}

#[test]
fn a_file_of_records_is_written_back_with_every_record() {
    let files = [
        ("prompts.json", "prompts"),
        ("prompt-injections.json", "injections"),
        ("canvas/boards.json", "nodes"),
    ];
    for (name, list) in files {
        let path = format!(".dsh/memories/{name}");
        let home = TestHome::with(&[(&path, "{}")]);
        let session = home.open();
        let catalog = session.catalog();
        let unit = catalog.survey().open_store(store(&home, &session, &path).id).unwrap().format.merge_unit();
        let contents =
            |text: &str| Vec::from_iter(read(&home, &session, &path, text).into_iter().map(|item| item.text));
        for mut rng in seeds(300) {
            let records: Vec<&str> =
                (0..rng.usize(..4)).map(|_| RECORDS[rng.usize(..RECORDS.len())]).collect();
            let text = format!(
                r#"{{"rev":{},"{list}":[{}]}}"#,
                rng.choice(["1", "null", "-1"]).unwrap(),
                records.join(",")
            );
            let pieces = (unit.split)(&text);
            let written = (unit.join)(&Vec::from_iter(pieces.iter().map(|piece| &*piece.text)));
            assert_eq!(contents(&written), contents(&text), "{text}");
            assert_eq!(written.matches("\"content\"").count(), text.matches("\"content\"").count(), "{text}");
        }
    }
}
