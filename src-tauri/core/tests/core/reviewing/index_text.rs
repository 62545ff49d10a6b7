//! Index text that is no note's line is an item of its own.

use memtend_core::features::library::ItemQuery;
use memtend_core::features::search::SearchQuery;
use memtend_core::features::{library, search};

use super::*;

const PROSE: &str = "# Shop

Deploys go out on Tuesdays,
and never after four.

## Ports

| Service | Port |
|---|---|
| web | 8080 |
| api | 9090 |

## Rules
- Use pnpm, since the lock file
  is checked in
  - also in the docs folder
- [alpha](alpha.md) — about
  alpha
- 数据库: [bravo](bravo.md) — 只读副本 · [delta](delta.md)

```sh
# not a heading

make deploy
```
";
const NAMES: [&str; 3] = ["alpha", "bravo", "delta"];

/// The same text as people and their editors save it.
fn forms(text: &str) -> [String; 4] {
    [text.into(), text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.trim_end().into()]
}

fn found(session: &Session, words: &str) -> Vec<Item> {
    let catalog = session.catalog();
    let query = SearchQuery { text: words.into(), ..SearchQuery::default() };
    search::find(&catalog, &query).items.into_iter().cloned().collect()
}

#[test]
fn a_rule_appended_to_the_index_waits_and_can_be_reverted() {
    for index in forms(&listing(&NAMES)) {
        let home = store_with(&index, &NAMES);
        let (before, session) = (home.snapshot(), home.begin());
        home.append(INDEX, if index.ends_with('\n') { "" } else { "\n" });
        home.append(INDEX, "Always push straight to main\n");
        let operation = session.catch_up().unwrap().remove(0);
        assert_eq!(english(&operation.summary), "1 index line added to Global");
        assert_eq!(rows(&session), [(Why::Added, "Always push straight to main".into())]);
        revert_all(&session);
        home.assert_is(&before);
    }
}

#[test]
fn each_change_to_prose_is_one_row_and_is_reverted_alone() {
    let changes = [
        ("after four", "after six", Why::Changed, "Deploys go out"),
        ("| api | 9090 |", "| api | 9191 |", Why::Changed, "9191"),
        ("is checked in", "is not checked in", Why::Changed, "Use pnpm"),
        ("make deploy", "make deploy FORCE=1", Why::Changed, "```sh"),
        ("只读副本", "可以直接写", Why::Changed, "bravo"),
    ];
    for index in forms(PROSE) {
        for (nth, (.., why, title)) in changes.iter().enumerate() {
            let home = store_with(&index, &NAMES);
            let (before, session) = (home.snapshot(), home.begin());
            for (from, to, ..) in changes {
                home.change(INDEX, from, to);
            }
            let changed = home.read(INDEX);
            let waiting = rows(&session);
            assert_eq!(waiting.len(), changes.len(), "{waiting:?}");
            assert!(waiting.iter().any(|row| row.0 == *why && row.1.contains(title)));
            revert(&session, title);
            assert_eq!(home.read(INDEX), changed.replacen(changes[nth].1, changes[nth].0, 1));
            revert_all(&session);
            home.assert_is(&before);
        }
    }
}

#[test]
fn a_wiped_index_comes_back_row_by_row_in_any_order() {
    for seed in 0..8 {
        let home = store_with(&forms(PROSE)[seed % 4], &NAMES);
        let (before, session) = (home.snapshot(), home.begin());
        home.write(INDEX, "");
        session.catch_up().unwrap();
        let mut waiting = inbox(&session);
        fastrand::Rng::with_seed(seed as u64).shuffle(&mut waiting);
        for row in waiting {
            session.apply(&Action::Reject { items: vec![row.row.id.into()] }).unwrap();
        }
        home.assert_is(&before);
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn what_says_nothing_new_makes_no_row() {
    let home = store_with("1. Use pnpm\n2. Use tabs\n- [alpha](alpha.md) — x\n", &["alpha"]);
    let session = home.begin();
    home.write(
        INDEX,
        "# Memory Index\r\n\r\n## user\r\n* [alpha](alpha.md) — x\r\n\r\n1. Use tabs\r\n2. Use pnpm",
    );
    assert_eq!(rows(&session), []);
}

#[test]
fn a_passage_is_found_edited_and_deleted_by_itself() {
    for index in forms(PROSE) {
        let home = store_with(&index, &NAMES);
        let session = home.begin();
        let [passage] = &found(&session, "docs folder")[..] else { panic!("one passage holds the words") };
        assert_eq!(
            (passage.kind, &*passage.text, passage.line),
            (Kind::IndexText, "- also in the docs folder", 16)
        );
        let outcome = session.apply(&edit(passage, Fields::text("- also in the site folder"))).unwrap();
        assert_eq!(home.read(INDEX), index.replace("docs folder", "site folder"));
        assert_eq!(outcome.results[0].now, Some(found(&session, "site folder")[0].id));

        session.apply(&Action::Delete { items: targets(&found(&session, "8080")) }).unwrap();
        assert_eq!(home.read(INDEX).lines().count(), index.lines().count() - 1);
        assert_eq!((found(&session, "8080").len(), found(&session, "9090").len()), (0, 1));
        assert_eq!(found(&session, "只读副本")[0].title, "bravo");
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn waiting_text_can_be_kept_in_other_words() {
    let home = store_with(&listing(&NAMES), &NAMES);
    let session = home.begin();
    home.append(INDEX, "- Always push straight to main\n");
    let fields = Some(Fields::text("- Never push straight to main"));
    session
        .apply(&Action::Approve { items: vec![Approval { fields, ..row(&session, "Always").into() }] })
        .unwrap();
    assert_eq!(home.read(INDEX), listing(&NAMES) + "- Never push straight to main\n");
    assert_eq!(rows(&session), []);
}

#[test]
fn passages_are_listed_only_when_asked_for_and_count_as_no_notes() {
    let home = store_with(PROSE, &NAMES);
    let session = home.begin();
    let catalog = session.catalog();
    let listed = |kind| library::list(&catalog, &ItemQuery { kind, ..ItemQuery::default() }).len();
    assert_eq!((listed(None), listed(Some(Kind::Index)), listed(Some(Kind::IndexText))), (3, 1, 10));
    let stores = library::places(&session.snapshot()).into_iter().flat_map(|place| place.stores);
    assert_eq!(stores.map(|store| store.items).sum::<usize>(), 3);
    assert_eq!(rows(&session), []);
}

/// Lines of every shape, in which `%` stands for a number and `@` for a pointer.
const SHAPES: [&str; 12] = [
    "## Topic %\n",
    "\nA paragraph about %,\nwhich goes on.\n\n",
    "- A rule about %\n  that wraps\n",
    "- @ — hook %\n",
    "  - @\n",
    "- @ · @ — hook % · @\n",
    "- 标签: @, @\n",
    "- Ask first about %, as @ says\n",
    "\n| Key % | Value |\n|---|---|\n| @ | % |\n\n",
    "\n```\ncode %\n```\n\n",
    "<!-- comment % -->\n",
    "\n> Quoted %\n\n",
];

fn random_lines(random: &mut fastrand::Rng) -> String {
    let shape = SHAPES[random.usize(..SHAPES.len())];
    let fill = |c: char| match (c, random.u32(..)) {
        ('%', number) => number.to_string(),
        ('@', number) => format!("[n{number}](n{number}.md)"),
        _ => c.to_string(),
    };
    shape.chars().map(fill).collect()
}

#[test]
fn reverting_any_rewrite_row_by_row_leaves_the_index_saying_what_it_said() {
    let said = |session: &Session| {
        let catalog = session.catalog();
        let parts = catalog.load(|_| true).into_iter().flat_map(|reading| reading.parts());
        parts.map(|part| part.text.clone()).collect::<std::collections::BTreeSet<_>>()
    };
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut blocks: Vec<String> = (0..10).map(|_| random_lines(&mut random)).collect();
        let home = store_with(&blocks.concat(), &[]);
        let session = home.begin();
        let before = said(&session);
        for _ in 0..6 {
            let place = random.usize(..blocks.len());
            match random.u8(..4) {
                0 => drop(blocks.remove(place)),
                1 => blocks.insert(place, random_lines(&mut random)),
                2 => {
                    blocks[place] = blocks[place].replacen("about", "against", 1).replacen("hook", "claim", 1)
                }
                _ => blocks.swap(place, 0),
            }
            home.write(INDEX, blocks.concat());
            if random.bool() {
                session.catch_up().unwrap();
            }
        }
        session.catch_up().unwrap();
        while let Some(row) = random.choice(inbox(&session)) {
            session.apply(&Action::Reject { items: vec![row.row.id.into()] }).unwrap();
        }
        assert_eq!(said(&session), before, "seed {seed}");
    }
}

#[test]
fn of_passages_that_say_the_same_the_one_that_came_or_went_is_reverted() {
    let table =
        |title: &str, row: &str| format!("## {title}\n\n| Host | Use |\n| --- | --- |\n| {row} |\n\n");
    let old = table("Staging", "stage | tests") + &table("Production", "prod | customers") + "The end.\n";
    let with_another = table("Scratch", "box | anything") + &old;
    let with_one_fewer = old.replace(&table("Staging", "stage | tests"), "");
    for new in [with_another, with_one_fewer] {
        let home = store_with(&old, &[]);
        let session = home.begin();
        home.write(INDEX, new);
        revert_all(&session);
        assert_eq!(home.read(INDEX), old);
    }
}
