//! Whatever the store and whichever candidates are ticked, compaction loses no text, breaks no link, and is undone exactly.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use memtend_core::features::budget;
use memtend_core::features::budget::BudgetQuery;
use memtend_core::features::budget::compact::Compaction;
use memtend_core::model::{Action, Item, Kind};
use memtend_core::text::index::TYPES;
use memtend_core::text::links;
use memtend_core::text::links::Resolved;

use super::{notes, open, typed_note};
use crate::support::*;

type Files = BTreeMap<String, String>;

/// Every word is new, so that losing any one shows.
fn words(rng: &mut Rng, count: usize) -> String {
    Vec::from_iter((0..count).map(|_| format!("w{}", String::from_iter((0..7).map(|_| rng.lowercase())))))
        .join(" ")
}

fn link(rng: &mut Rng, names: &[String]) -> String {
    let name = &names[rng.usize(..names.len())];
    match rng.u8(..6) {
        0 => format!("[[{name}|{}]]", words(rng, 1)),
        1 => format!("[[{name}#part]]"),
        2 => format!("[{}]({name}.md)", words(rng, 1)),
        3 => "[[never-written]]".into(),
        _ => format!("[[{name}]]"),
    }
}

fn random_store(rng: &mut Rng) -> Files {
    let mut types =
        Vec::from_iter((0..rng.usize(4..22)).map(|_| [0, 1, 2, 3, 3, 3, 4, 4, 5, 6][rng.usize(..10)]));
    types.sort();
    let name = |(nth, of): (usize, &usize)| {
        format!(
            "{}{}{}",
            if *of == 4 { ["2026-08-01-", "2026-09-02-"][nth % 2] } else { "" },
            ["note-", "笔记"][nth % 3 / 2],
            char::from(b'a' + nth as u8)
        )
    };
    let names = Vec::from_iter(types.iter().enumerate().map(name));
    let (mut files, mut index, shared) = (Files::new(), String::from("# Memory\n"), words(rng, 12));
    let (chinese, headed) = (rng.bool(), rng.u8(..4) > 0);
    for (nth, (name, &of)) in names.iter().zip(&types).enumerate() {
        if headed && (nth == 0 || types[nth - 1] != of) {
            index += &format!("\n## {}\n", if chinese { TYPES[of].1 } else { TYPES[of].0 });
        }
        let mut body = match rng.u8(..10) {
            0..3 => format!("{shared}\n\n**Why:** {}", words(rng, 1)),
            3 => format!(
                "{}\n\n{}",
                words(rng, 3),
                String::from_iter((10..29).map(|day| format!(
                    "- 2026-01-{day} {} {}\n",
                    words(rng, 80),
                    link(rng, &names)
                )))
            ),
            _ => format!("{} {}\n\n{}", words(rng, 5), link(rng, &names), words(rng, 4)),
        };
        body += "\n\n**Why:** so\n**How to apply:** thus";
        let mut note = typed_note(name, TYPES[of].0, &format!("2026-0{}-01", rng.u8(1..10)), &body);
        if rng.u8(..15) == 0 {
            note = note.replace("created:", &format!("related: [[{}]]\ncreated:", names[0]));
        }
        files.insert(format!("{name}.md"), note);
        let pointer = format!("- [{}]({name}.md)", words(rng, 2));
        index += &match rng.u8(..14) {
            0 => String::new(),
            1 => format!("{pointer} — {} [[{name}]]\n", words(rng, 30)),
            2 => format!("{pointer}: {}\n  - {}\n", words(rng, 3), words(rng, 3)),
            3 => format!("{pointer}\n{pointer} - {}\n", words(rng, 2)),
            4 => format!("See {} too.\n{pointer}\n", &pointer[2..]),
            5 => format!("{pointer}\n<!-- {} -->\n", words(rng, 2)),
            6 => format!("{pointer}\n\n{}", String::from_iter((0..7).map(|_| words(rng, 4) + "\n"))),
            _ => format!("{pointer} — {}\n", words(rng, 4)),
        };
    }
    files.insert(
        "MEMORY.md".into(),
        if rng.u8(..4) == 0 { format!("\u{feff}{}", index.trim_end()) } else { index },
    );
    if rng.u8(..4) == 0 {
        files.insert(format!("archive/{}.md", names[1]), words(rng, 3));
    }
    if rng.u8(..4) == 0 {
        files.values_mut().for_each(|text| *text = text.replace('\n', "\r\n"));
    }
    files
}

fn files_of(home: &TestHome) -> Files {
    let own =
        |(path, text): (String, String)| Some((path.strip_prefix(&format!("{NOTES}/"))?.to_owned(), text));
    home.snapshot().into_iter().filter_map(own).filter(|(path, _)| path.ends_with(".md")).collect()
}

fn words_in<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let all = texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_ascii_lowercase()));
    all.filter(|word| word.len() == 8 && word.starts_with('w')).collect()
}

/// Where a file's links lead. Wikilinks count in live notes only, and reach only those.
fn targets_of(files: &Files, name: &str) -> Vec<String> {
    let plain = links::links(&files[name]).into_iter().map(|link| match links::resolve(name, link.target) {
        Resolved::Inside(target) => target,
        other => panic!("{name} has a link that is {other:?}"),
    });
    let wiki = links::wikilinks(&files[name])
        .into_iter()
        .filter(|link| !name.starts_with("archive/") && link.name != "never-written");
    plain.chain(wiki.map(|link| format!("{}.md", link.name))).collect()
}

fn within_reach(files: &Files) -> Vec<&String> {
    let (mut seen, mut next) = (BTreeSet::new(), vec!["MEMORY.md".to_owned()]);
    while let Some(name) = next.pop() {
        if seen.insert(name.clone()) {
            next.extend(targets_of(files, &name));
        }
    }
    seen.iter().map(|name| &files[name]).collect()
}

#[test]
fn any_compaction_keeps_every_word_and_link_and_is_undone_byte_for_byte() {
    let stores = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 3000 } else { 40 };
    let mut kinds = std::collections::HashSet::new();
    // With 412, a list of one note saves just the few bytes that are needed.
    for seed in (0..stores).chain([412]) {
        let (mut rng, home) = (Rng::with_seed(seed), TestHome::empty());
        let old = random_store(&mut rng);
        old.iter().for_each(|(name, text)| home.write(format!("{NOTES}/{name}"), text));
        let (session, before) = (open(&home), home.snapshot());
        let size = rng.bool().then(|| rng.usize(..old["MEMORY.md"].len()));
        let query = BudgetQuery {
            store: notes(&session),
            lines: Some(rng.usize(..=old["MEMORY.md"].lines().count())),
            size,
        };
        let mut budget = budget::budget(&session.snapshot(), &query).unwrap();
        let fits = |steps| {
            let preview = session.plan(&Compaction { store: query.store, steps }).unwrap();
            let after = budget::after(&session.catalog(), query.store, &preview).unwrap();
            budget.goals.iter().zip(after.used).all(|(goal, used)| used <= goal.target)
        };
        let everything = budget.candidates.iter().map(|one| one.step.clone()).collect();
        assert!(
            fits(budget.proposal().steps) || !fits(everything),
            "seed {seed}: the target was within reach"
        );
        let as_proposed = seed % 2 == 0;
        budget.candidates.iter_mut().filter(|_| !as_proposed).for_each(|one| one.ticked = rng.bool());
        kinds.extend(budget.proposal().steps.iter().map(std::mem::discriminant));

        let issues = || session.doctor(None, true).unwrap().iter().filter(|found| found.is_issue()).count();
        let known = issues();
        let outcome =
            session.apply(&budget.proposal()).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal:?}"));
        assert!(issues() <= known, "seed {seed}: {} issues, from {known}", issues());
        let new = files_of(&home);
        for (name, target) in
            new.keys().flat_map(|name| targets_of(&new, name).into_iter().map(move |target| (name, target)))
        {
            assert!(new.contains_key(&target), "seed {seed}: {name} leads to {target}");
        }
        let lost =
            |old, new| Vec::from_iter(BTreeSet::<&str>::difference(&old, &new).map(|word| word.to_string()));
        assert_eq!(lost(words_in(old.values()), words_in(new.values())), [""; 0], "seed {seed}");
        assert_eq!(
            lost(words_in(within_reach(&old)), words_in(within_reach(&new))),
            [""; 0],
            "seed {seed}: out of reach"
        );
        let lasting =
            old.iter().filter(|(_, text)| text.contains("type: self") || text.contains("type: upcoming"));
        assert!(lasting.into_iter().all(|(name, _)| new.contains_key(name)), "seed {seed}");

        outcome.operation.iter().for_each(|_| drop(session.apply(&UNDO).unwrap()));
        home.assert_is(&before);
    }
    assert_eq!(kinds.len(), 6, "every kind of step was tried");
}

#[test]
fn a_batch_comes_to_the_same_as_its_notes_one_by_one_and_restoring_undoes_archiving() {
    let stores = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 1000 } else { 24 };
    // With 37 a name is taken in the archive. With 118 a line stands between two paragraphs.
    for seed in (0..stores).chain([37, 118]) {
        let mut rng = Rng::with_seed(seed);
        let old = random_store(&mut rng);
        let is_listed = |name: &str| old["MEMORY.md"].contains(&format!("]({name})"));
        let chosen = Vec::from_iter(old.keys().filter(|name| is_listed(name) && rng.u8(..3) == 0));
        let archives = seed % 3 > 0;
        let [batch, single] = [usize::MAX, 1].map(|size| {
            let home = TestHome::empty();
            old.iter().for_each(|(name, text)| home.write(format!("{NOTES}/{name}"), text));
            let session = home.begin();
            let notes = |wanted: &dyn Fn(&str) -> bool| {
                let is_wanted =
                    |note: &Item| wanted(&memtend_core::disk::relative(&note.path, &home.path(NOTES)));
                targets(items(&session, Kind::Note).iter().filter(|note| is_wanted(note)))
            };
            for names in chosen.chunks(size) {
                let items = notes(&|name| names.iter().any(|one| *one == name));
                let action = if archives { Action::Archive { items } } else { Action::Delete { items } };
                assert_eq!(session.apply(&action).unwrap().refusals().next(), None, "seed {seed}");
            }
            let done = files_of(&home);
            if archives && !chosen.is_empty() {
                session
                    .apply(&Action::Restore { items: notes(&|name| !old.contains_key(name)), to: None })
                    .unwrap();
                let lines = |files: &Files| {
                    let all = files.iter().map(|(name, text)| {
                        (
                            name.clone(),
                            text.trim_start_matches('\u{feff}').lines().map(String::from).collect(),
                        )
                    });
                    all.collect::<BTreeMap<String, BTreeSet<String>>>()
                };
                assert_eq!(lines(&files_of(&home)), lines(&old), "seed {seed}");
                if size > 1 {
                    assert_eq!(files_of(&home), old, "seed {seed}: a batch comes back byte for byte");
                }
            }
            done
        });
        assert_eq!(batch, single, "seed {seed}");
    }
}
