//! Moving, copying and correcting.

use memtend_core::features::library::changes::{Correct, Move};
use memtend_core::features::library::{SpotQuery, move_destinations};
use memtend_core::text::index::one_line;

use super::*;

fn moving<'a>(items: impl IntoIterator<Item = &'a Item>, to: Id) -> Move {
    Move { items: targets(items), to, copy: None, note_type: None }
}

fn losses(session: &Session, action: &Move) -> Vec<String> {
    session.preview_move(action).unwrap().losses.iter().flat_map(|loss| &loss.what).map(english).collect()
}

#[test]
fn a_fact_keeps_its_date_and_the_tags_that_the_target_has() {
    let key = format!("{SHOP}/KEY.md");
    let home = TestHome::with(&[(
        &key,
        "[2026-03-04] [branch:dev] [dsh-only] [summary:Port]\nPostgres is on 5433\n",
    )]);
    let (session, before) = (home.begin(), home.snapshot());
    let action = moving([&find(&session, Kind::Fact, "5433")], store(&session, &home, FACTS));
    assert_eq!(losses(&session, &action), ["It is no longer limited to dev."]);
    home.assert_is(&before);

    let outcome = session.apply(&action).unwrap();
    assert_eq!(home.read(FACTS), "[2026-03-04] [dsh-only] [summary:Port]\nPostgres is on 5433\n");
    assert_eq!(home.read(&key), "\n");
    assert_eq!(outcome.results[0].now, Some(find(&session, Kind::Fact, "5433").id));
    assert_eq!(english(&outcome.operation.unwrap().summary), "1 fact moved to Global");
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_fact_becomes_a_note_in_a_store_that_is_made_for_it() {
    let home =
        TestHome::with(&[(".dsh/memories/USER.md", "[2026-03-04] [dsh-only] Drinks tea. Never coffee.\n")]);
    let (session, before) = (home.begin(), home.snapshot());
    let action = Move {
        copy: Some(true),
        ..moving([&find(&session, Kind::Fact, "tea")], store(&session, &home, NOTES))
    };
    assert_eq!(losses(&session, &action), ["It is no longer kept for dsh alone."]);
    session.apply(&action).unwrap();
    assert_eq!(
        home.read(at("drinks-tea.md")),
        "---\nname: drinks-tea\ndescription: Drinks tea. Never coffee.\ntype: user\nscope: global\n\
         created: 2026-03-04\nupdated: 2026-03-04\n---\n\nDrinks tea. Never coffee.\n"
    );
    assert!(
        home.read(INDEX).contains("## user\n- [Drinks tea](drinks-tea.md) — Drinks tea. Never coffee.\n\n")
    );
    assert_eq!(home.read(".dsh/memories/USER.md"), before[".dsh/memories/USER.md"]);
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_note_becomes_a_fact_and_all_that_is_left_behind_is_named() {
    let home = notes(&[
        ("MEMORY.md", "- [The kiln](kiln.md) — in the shed\n- [Pots](pots.md)\n"),
        ("kiln.md", &note("kiln", "Fires at 1200. See [[pots]].").replace("type:", "source: manual\ntype:")),
        ("pots.md", &note("pots", "[[kiln]]")),
    ]);
    let session = home.begin();
    let action = moving([&file(&session, "kiln.md")], store(&session, &home, FACTS));
    assert_eq!(
        losses(&session, &action),
        [
            "Its title, “The kiln”, is not kept.",
            "Its type, user, is not kept.",
            "Its line in the index is not kept: “in the shed”",
            "This is not kept: source: manual",
            "This is not kept: created: 2026-01-01",
            "Its links to pots lead nowhere from there.",
            "One note links to it, and that link will lead nowhere.",
        ]
    );
    session.apply(&action).unwrap();
    assert_eq!(home.read(FACTS), "[2026-01-02] [summary:About kiln]\nFires at 1200. See [[pots]].\n");
    assert_eq!(home.read(INDEX), "- [Pots](pots.md)\n");
}

#[test]
fn notes_move_between_projects_as_they_are() {
    let text = note("kiln", "See [[pots]].")
        .replace("type: user", "type: user\nscope: global\nmine: 'x'")
        .replace('\n', "\r\n");
    let home = notes(&[
        ("MEMORY.md", "- [The kiln](kiln.md): hot\n"),
        ("kiln.md", &text),
        ("pots.md", &note("pots", "[[kiln]]")),
    ]);
    home.write("shop/README.md", "");
    let session = home.begin();
    session.init(&home.path("shop")).unwrap();
    let action = moving(&items(&session, Kind::Note), store(&session, &home, "shop/.engramory-memory"));
    assert_eq!(losses(&session, &action), [""; 0]);
    session.apply(&action).unwrap();
    assert_eq!(home.read("shop/.engramory-memory/kiln.md"), text.replace("global", "repo"));
    assert!(
        home.read("shop/.engramory-memory/MEMORY.md")
            .contains("## user\n- [The kiln](kiln.md) — hot\n- [pots](pots.md) — About pots\n")
    );
    assert_eq!(home.read(INDEX), "");
}

#[test]
fn a_note_takes_the_shape_of_its_new_owner() {
    let home = TestHome::of_samples();
    let session = home.begin();
    let action = moving([&file(&session, "commit-style.md")], store(&session, &home, NOTES));
    session.apply(&action).unwrap();
    let text = home.read(at("commit-style.md"));
    assert!(text.contains(
        "  modified: 2026-09-14T08:12:45.310Z\nscope: global\ncreated: 2026-09-14\nupdated: 2026-09-14\n---"
    ));

    let action = moving([&file(&session, "mira-role.md")], store(&session, &home, CLAUDE));
    assert!(losses(&session, &action).iter().any(|loss| loss.starts_with("Its date")));
    session.apply(&action).unwrap();
    let text = home.read(format!("{CLAUDE}/mira-role.md"));
    assert!(text.contains("type: user") && !text.contains("created:") && !text.contains("updated:"));
}

#[test]
fn in_a_batch_what_the_target_refuses_stays_where_it_is() {
    let home =
        notes(&[("MEMORY.md", "- [A](a.md)\n- [B](b.md)\n"), ("a.md", "one\n§\ntwo"), ("b.md", "Fine.")]);
    let session = home.begin();
    let outcome =
        session.apply(&moving(&items(&session, Kind::Note), store(&session, &home, FACTS))).unwrap();
    assert_eq!(outcome.refusals().collect::<Vec<_>>(), [&Refusal::Delimiter]);
    assert_eq!([home.read(INDEX), home.read(at("a.md"))], ["- [A](a.md)\n", "one\n§\ntwo"]);
    assert!(home.read(FACTS).ends_with("] Fine.\n"));
}

#[test]
fn every_sample_item_goes_to_every_store_that_is_offered_and_back() {
    let home = TestHome::of_samples();
    let (session, before) = (home.begin(), home.snapshot());
    for kind in [Kind::Fact, Kind::Note, Kind::Log, Kind::Todo] {
        let mut all = items(&session, kind);
        all.retain(|item| item.can(Can::Move));
        let mut offered =
            move_destinations(&session.catalog(), &all.iter().map(|item| item.id).collect::<Vec<_>>());
        offered.dedup_by_key(|to| to.role.kind());
        assert!(!offered.is_empty());
        for to in offered.iter().take(3) {
            let going: Vec<&Item> = all.iter().filter(|item| item.store != to.store).collect();
            let outcome = session.apply(&moving(going.clone(), to.store)).unwrap();
            assert_eq!(outcome.refusals().next(), None, "{kind:?} to {:?}", to.role);
            let catalog = session.catalog();
            for item in going {
                assert!(catalog.item(item.id).is_err());
                let arrived = catalog
                    .items(to.store)
                    .find(|copy| one_line(&copy.text).contains(&one_line(&item.text)))
                    .expect(&item.text);
                assert_eq!(
                    arrived.todo().map(|todo| (todo.status, todo.due)),
                    item.todo().map(|todo| (todo.status, todo.due))
                );
            }
            session.apply(&UNDO).unwrap();
            home.assert_is(&before);
        }
    }
}

#[test]
fn a_wrong_memory_is_corrected_everywhere_in_one_operation() {
    let home = notes(&[
        ("MEMORY.md", "- [Database](db.md) — port 5432\n"),
        ("db.md", &note("db", "The staging database listens on port 5432.").replace("About db", "On 5432")),
    ]);
    home.write(FACTS, "[2026-01-01] Staging database listens on port 5432\n§\n[2026-01-01] Open an SSH tunnel through the bastion to 5432 first\n§\n[2026-01-01] Tea\n");
    home.write(".dsh/memories/daily/2026-01-01.md", "[10:00] Opened 5432\n");
    let (session, before) = (home.begin(), home.snapshot());
    let items = vec![file(&session, "db.md").id];
    let query = SpotQuery { items, wrong: "5432".into(), right: "5433".into(), ..SpotQuery::default() };
    let found = session.spots(&query).unwrap().spots;
    assert_eq!(found.iter().map(|spot| spot.percent.is_some()).collect::<Vec<_>>(), [false, true, false]);

    let edits = found[..2].iter().map(|spot| {
        let mut fields = Fields::default();
        for part in &spot.parts {
            *fields.part_mut(part.part) = Some(part.corrected.clone());
        }
        Edit { target: spot.id.into(), fields, base: None }
    });
    session.apply(&Correct { edits: edits.collect(), archive: vec![found[2].row.id.into()] }).unwrap();
    assert_eq!([INDEX, FACTS, &at("db.md")].map(|path| home.read(path).matches("5433").count()), [1, 1, 2]);
    assert!(!home.read(FACTS).contains("5432"));
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}
