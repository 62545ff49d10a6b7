//! What holds of the fixes for any store, however broken.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// In each piece, `@` becomes a word that occurs nowhere else.
const FIELDS: &[&str] = &[
    "name: a",
    "name:",
    "name: B",
    "description: @",
    "description: \"@ \"@\" @\"",
    "description: \"@",
    "description: '@ '@' @'",
    "description: >-\n  @\n  @",
    "description: [@](b.md) <!-- `",
    "type: user",
    "type: User",
    "type: Feedback",
    "type: project # @",
    "type: \"Project",
    "  type: user",
    "scope: REPO",
    "scope: repo",
    "scope: Repo # @",
    "scope: repo # @",
    "created: 2026-3-1",
    "created: 2026-03-01",
    "updated: 2026-03-01T10:00:00Z",
    "@ @",
    "extra: @",
    "# @",
];
const BODIES: &[&str] =
    &["@ @", "**Why** @", "## How to apply", "**为什么** @", "[[a]] @", "[[sub/c]]", "[[b]]", ""];
const LINES: &[&str] = &[
    "- [A](a.md) — same",
    "- [A](a.md) — @",
    "- [B](b.md)",
    "@ [C](sub/c.md) and [A](a.md)",
    "## user",
    "## 反馈",
    "<!-- @ -->",
    "```",
    "",
];
const ENTRIES: &[&str] = &["[2026-01-01] @", "@ 记忆", "[branch:x] @\n@", "§", "§", "", "  @  ", "[q1] @"];

fn lines(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..most).prop_map(|lines| lines.join("\n"))
}

fn saved(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let forms =
        (select(&["", "", "\u{feff}"][..]), select(&["\n", "\n", "\r\n"][..]), select(&["\n", ""][..]));
    (text, forms).prop_map(|(text, (bom, ending, last))| format!("{bom}{text}{last}").replace('\n', ending))
}

fn broken_note() -> impl Strategy<Value = String> {
    let fence = select(&["---", "---", "---", "---", "----"][..]);
    saved(
        (lines(FIELDS, 9), fence, lines(BODIES, 4))
            .prop_map(|(a, fence, b)| format!("---\n{a}\n{fence}\n{b}")),
    )
}

fn files() -> impl Strategy<Value = Vec<(String, String)>> {
    let index = (select(&[0, 0, 194][..]), lines(LINES, 8)).prop_map(|(fill, it)| "x\n".repeat(fill) + &it);
    let notes = [broken_note(), broken_note(), broken_note()];
    (saved(index), notes, [saved(lines(ENTRIES, 7)), saved(lines(ENTRIES, 5))]).prop_map(
        |(index, notes, tracks)| {
            let names = ["MEMORY.md", "a.md", "b.md", "sub/c.md"].map(|name| format!("{NOTES}/{name}"));
            let names = names.into_iter().chain([FACTS.into(), ".dsh/memories/TODOS-life.md".into()]);
            let mut words = (0..).map(|nth| format!("word{nth}"));
            let mut fill = |text: String| {
                text.chars()
                    .map(|c| if c == '@' { words.next().unwrap() } else { c.into() })
                    .collect::<String>()
            };
            names.zip([index].into_iter().chain(notes).chain(tracks).map(&mut fill)).collect()
        },
    )
}

fn home_of(files: &[(String, String)]) -> TestHome {
    TestHome::with(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
}

fn words(files: &BTreeMap<String, String>) -> BTreeSet<&str> {
    let all = files.values().flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric()));
    all.filter(|word| word.starts_with("word")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(5),
        max_shrink_iters: 200,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fixing_twice_changes_nothing_and_undo_restores_every_byte(files in files()) {
        let home = home_of(&files);
        let (session, before) = (home.open(), home.snapshot());
        fix_all(&session);
        let once = home.snapshot();
        prop_assert_eq!(words(&once), words(&before));
        fix_all(&session);
        home.assert_is(&once);
        let _ = session.apply(&UNDO);
        home.assert_is(&before);
    }

    #[test]
    fn no_fix_loses_text(files in files()) {
        let home = home_of(&files);
        let (session, before) = (home.open(), home.snapshot());
        for diagnosis in all(&session) {
            for remedy in diagnosis.remedies {
                let repair = Repair { finding: diagnosis.id, fix: remedy.fix.clone() };
                let mut after = before.clone();
                for change in session.plan(&Repairs(vec![repair])).into_iter().flat_map(|plan| plan.changes) {
                    after.insert(disk::relative(&change.path, &home.path("")), change.after.decoded().into());
                }
                let lost: Vec<_> = words(&before).difference(&words(&after)).copied().collect();
                prop_assert!(lost.is_empty(), "{remedy:?} loses {lost:?}");
            }
        }
    }
}
