//! Archiving, restoring and deleting notes.

use memtend_core::text::links;
use memtend_core::text::links::Resolved;

use super::*;

fn archive(session: &Session, names: &[&str]) {
    let items: Vec<Item> = names.iter().map(|name| file(session, name)).collect();
    assert_eq!(session.apply(&Action::Archive { items: targets(&items) }).unwrap().refusals().count(), 0);
}

fn restore(session: &Session, names: &[&str]) {
    let items: Vec<Item> = names.iter().map(|name| file(session, &format!("archive/{name}"))).collect();
    assert_eq!(
        session.apply(&Action::Restore { items: targets(&items), to: None }).unwrap().refusals().count(),
        0
    );
}

/// Every link that stays in the store leads to a file, and every wikilink in a live note to a live note.
#[track_caller]
fn assert_sound(home: &TestHome) {
    for (path, text) in home.snapshot() {
        let Some(name) = path.strip_prefix(&at("")) else { continue };
        for link in links::links(&text) {
            if let Resolved::Inside(target) = links::resolve(name, link.target) {
                assert!(home.path(at(&target)).exists(), "{name} links to {target}");
            }
        }
        for link in links::wikilinks(&text).iter().filter(|_| !name.starts_with("archive/")) {
            assert!(
                home.path(at(&format!("{}.md", link.name))).exists(),
                "{name} links to [[{}]]",
                link.name
            );
        }
    }
}

fn linked(ending: &str) -> TestHome {
    let files = [
        (
            "MEMORY.md",
            "# Index\n\n## user\n- [Ay](a.md) — first\n- [Bee](./b.md): second\n- [Cee](c.md)\n".into(),
        ),
        ("a.md", note("a", "[[b]], [[b#two words|that]], [c](./c.md), [up](../GUIDE.md) and [me](a.md).")),
        ("b.md", note("b", "[[a.md]] then [a](a.md) then [[a]], and [[c|see]].")),
        ("c.md", note("c", "[[a|first]] [[b]] [b](<b.md> \"T\")")),
    ];
    let home = TestHome::empty();
    files.iter().for_each(|(name, text): &(_, String)| home.write(at(name), text.replace('\n', ending)));
    home
}

#[test]
fn archive_then_restore_gives_the_same_bytes_in_any_batches() {
    let (a, b, c) = ("a.md", "b.md", "c.md");
    type Batches<'a> = &'a [&'a [&'a str]];
    let runs: [(Batches, Batches); 6] = [
        (&[&[a]], &[&[a]]),
        (&[&[a, b]], &[&[a, b]]),
        (&[&[a, b, c]], &[&[c, a], &[b]]),
        (&[&[a], &[b]], &[&[b], &[a]]),
        (&[&[b], &[a]], &[&[b], &[a]]),
        (&[&[c], &[a, b]], &[&[b, a, c]]),
    ];
    for (ending, (archived, restored)) in
        ["\n", "\r\n"].into_iter().flat_map(|ending| runs.map(|run| (ending, run)))
    {
        println!("{archived:?} {restored:?}");
        let home = linked(ending);
        let (session, before) = (home.begin(), home.snapshot());
        for batch in archived {
            archive(&session, batch);
            assert_sound(&home);
        }
        for batch in restored {
            restore(&session, batch);
            assert_sound(&home);
        }
        home.assert_is(&before);
    }
}

#[test]
fn every_shape_of_index_comes_back() {
    for index in [
        "\u{feff}- [A](a.md) — x\n- [B](b.md)\n",
        "- [B](b.md)\n- [A](a.md) — x",
        "- [A](a.md) — x",
        "- [B](b.md)\n- [A](a.md) — door\n  code 4411\n  - nested\n",
        "## Ports\n\n| a | b |\n|---|---|\n| 1 | [A](a.md) |\n",
        "## user\n- [A](a.md)\n\n## project\n- [Again](a.md#top) - y\nSee [A](a.md) and [B](b.md).\n",
        "- [Guide](../../GUIDE.md)\n- [Docs](../docs/)\n- [Me](MEMORY.md)\n- [Gone](gone.md)\n1. **[A](a.md)**: z\n",
    ] {
        let home = notes(&[("MEMORY.md", index), ("a.md", "# Scribbles"), ("b.md", "B")]);
        let (session, before) = (home.begin(), home.snapshot());
        archive(&session, &["a.md"]);
        assert!(!home.read(INDEX).contains("(a.md") && !home.read(INDEX).contains("4411"), "{index}");
        restore(&session, &["a.md"]);
        home.assert_is(&before);
    }
}

#[test]
fn every_sample_note_comes_back() {
    for (sample, place) in [("notes-en", NOTES), ("notes-zh", NOTES), ("claude-code", ".claude")] {
        let home = TestHome::empty();
        home.copy_sample(sample, place);
        let (session, before) = (home.begin(), home.snapshot());
        let mut live = items(&session, Kind::Note);
        live.retain(|note| {
            !note.archived && memtend_core::features::display::row::listed(&session.catalog(), note).is_some()
        });
        let outcome = session.apply(&Action::Archive { items: targets(&live) }).unwrap();
        let archived = outcome.results.iter().filter(|result| result.refusal.is_none()).count();
        let old: Vec<_> = before.keys().collect();
        let mut shelved = items(&session, Kind::Note);
        shelved.retain(|note| note.archived && !old.iter().any(|path| note.path.ends_with(path)));
        assert_eq!((shelved.len(), archived), (live.len(), live.len()));
        session.apply(&Action::Restore { items: targets(&shelved), to: None }).unwrap();
        home.assert_is(&before);
    }
}

#[test]
fn an_earlier_note_of_the_same_name_keeps_its_place() {
    let home = notes(&[
        ("MEMORY.md", "- [A](a.md) — x\n"),
        ("a.md", "new"),
        ("archive/a.md", "old"),
        ("b.md", "[[a]]"),
    ]);
    let (session, before) = (home.begin(), home.snapshot());
    archive(&session, &["a.md"]);
    assert_eq!([home.read(at("archive/a.md")), home.read(at("archive/a-2.md"))], ["old", "new"]);
    restore(&session, &["a-2.md"]);
    home.assert_is(&before);
    let old = Action::Restore { items: targets([&file(&session, "archive/a.md")]), to: None };
    assert!(matches!(session.apply(&old), Err(Refusal::Exists { .. })));
}

#[test]
fn a_note_that_an_agent_archived_leaves_its_list_for_the_index() {
    let home = TestHome::of_samples();
    let session = home.begin();
    restore(&session, &["outage-cause.md"]);
    assert!(!home.read(at("archive/march-outage-index.md")).contains("outage-cause"));
    assert_eq!(home.read(INDEX).matches("](outage-cause.md) — ").count(), 1);
}

#[test]
fn deleting_takes_every_pointer_and_nothing_that_one_leads_to() {
    let home = linked("\r\n");
    home.append(INDEX, "- [Again](a.md)\r\n- [Guide](../GUIDE.md)\r\nSee [Ay](a.md) and [Cee](c.md).\r\n");
    home.write(".dsh/GUIDE.md", "mine");
    let (session, before) = (home.begin(), home.snapshot());
    session
        .apply(&Action::Delete { items: targets(&[file(&session, "a.md"), file(&session, "b.md")]) })
        .unwrap();
    assert_eq!(
        home.read(INDEX),
        "# Index\r\n\r\n## user\r\n- [Cee](c.md)\r\n- [Guide](../GUIDE.md)\r\nSee Ay and [Cee](c.md).\r\n"
    );
    assert_eq!(home.read(".dsh/GUIDE.md"), "mine");
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

fn revert_all(session: &Session) {
    session.catch_up().unwrap();
    let notes = inbox(session).into_iter().filter(|waiting| waiting.row.title.eq_ignore_ascii_case("a"));
    session.apply(&Action::Reject { items: notes.map(|waiting| waiting.row.id.into()).collect() }).unwrap();
}

#[test]
fn reverting_a_note_spares_the_persons_later_edit_to_its_line() {
    let home = notes(&[("MEMORY.md", "- [A](a.md) — old\n"), ("a.md", &note("a", "Mine."))]);
    let session = home.begin();
    home.append(&at("a.md"), "The agent's.\n");
    session.catch_up().unwrap();
    session.apply(&edit(&file(&session, "MEMORY.md"), Fields::text("- [A](a.md) — my own\n"))).unwrap();
    revert_all(&session);
    assert_eq!(
        [home.read(INDEX), home.read(at("a.md"))],
        ["- [A](a.md) — my own\n".into(), note("a", "Mine.")]
    );
}

#[test]
fn a_deleted_note_comes_back_with_the_line_that_was_taken_out_before_it() {
    let index = "- [A](a.md) — hook\n- [B](b.md)\n";
    let home = notes(&[("MEMORY.md", index), ("a.md", &note("a", "Mine.")), ("b.md", "B")]);
    let session = home.begin();
    home.write(INDEX, "- [B](b.md)\n");
    session.catch_up().unwrap();
    session.apply(&edit(&file(&session, "b.md"), Fields::text("Between"))).unwrap();
    home.remove(at("a.md"));
    revert_all(&session);
    assert_eq!(home.read(INDEX), index);
}
