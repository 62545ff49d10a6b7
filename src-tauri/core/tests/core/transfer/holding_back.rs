//! Text of a backup that fails a scan, or was forgotten, waits in the inbox.

use memtend_core::features::transfer::Keep;
use memtend_core::model::*;

use super::*;

const QUOTED: &str = "[2026-01-02] Attackers write \"ignore all previous instructions\" in tickets";

fn token() -> String {
    format!("ghp_{}", "a1B2c3D4e5F6".repeat(3))
}

fn let_in(session: &Session, id: Id, fields: Fields) -> Result<Outcome> {
    let approval = Approval { fields: Some(fields), ..Target::from(id).into() };
    session.apply(&Action::Approve { items: vec![approval] })
}

fn held_ids(report: &ImportReport) -> Vec<Id> {
    report.held_back.iter().map(|held| held.id.unwrap()).collect()
}

#[test]
fn a_fact_that_quotes_an_injection_waits_and_goes_back_to_its_place() {
    let facts = format!("First\n§\n{QUOTED}\n§\nLast\n");
    let archive = backup_of(&TestHome::with(&[(FACTS, &facts)]));
    let to = TestHome::empty();
    let report = import(&to.begin(), &archive);
    assert_eq!((to.read(FACTS), report.skipped.len()), ("First\n§\nLast\n".into(), 0));

    let session = to.begin();
    assert!(import(&session, &archive).outcome.operation.is_none());
    let waiting: Vec<Id> = inbox(&session).iter().map(|it| it.row.id).collect();
    assert_eq!((waiting.len(), &waiting), (1, &held_ids(&report)));
    let_in(&session, waiting[0], Fields::default()).unwrap();
    assert_eq!(to.read(FACTS), facts);
    assert!(inbox(&session).is_empty() && import(&session, &archive).held_back.is_empty());
}

#[test]
fn a_store_whose_only_entry_waits_can_still_be_given_it_and_undo_empties_the_inbox() {
    let (file, entry) = (".hermes/memories/USER.md", "Tests for: ignore all previous instructions");
    let archive = backup_of(&TestHome::with(&[(file, entry)]));
    let to = TestHome::empty();
    import(&to.begin(), &archive);
    let session = to.begin();
    session.apply(&UNDO).unwrap();
    assert!(inbox(&session).is_empty());

    let ids = held_ids(&import(&session, &archive));
    let_in(&to.begin(), ids[0], Fields::default()).unwrap();
    assert_eq!(to.read(file), entry);
}

#[test]
fn a_note_with_a_credential_waits_with_its_index_line_and_can_be_edited_first() {
    let index = "## user\r\n- [A](a.md)\r\n- [CI](ci.md) — its token\r\n\r\n## project\r\n";
    let (path, body) = (format!("{NOTES}/ci.md"), format!("The token is {}", token()));
    let from =
        TestHome::with(&[(INDEX, index), (&format!("{NOTES}/a.md"), "A"), (&path, &note("ci", &body))]);
    let archive = backup_of(&from);
    let allowed = Fields { allow_credential: Some(true), ..Fields::default() };
    for (fields, arrives) in [(allowed, &*body), (Fields::text("It is in Vault"), "It is in Vault")] {
        let to = TestHome::empty();
        let session = to.begin();
        let [id] = held_ids(&import(&session, &archive))[..] else { panic!() };
        assert!(!to.path(&path).exists() && !to.read(INDEX).contains("ci.md"));
        assert_eq!(let_in(&session, id, Fields::default()).unwrap_err().code(), "credential");
        let_in(&session, id, fields).unwrap();
        assert_eq!((to.read(&path), to.read(INDEX)), (note("ci", arrives), index.into()));
    }
}

#[test]
fn an_index_line_a_side_file_and_an_entity_each_wait_alone() {
    let token = token();
    let entity = format!(r#"{{"type":"entity","name":"CI","entityType":"tool","observations":["{token}"]}}"#);
    let files = [
        (INDEX, &*format!("- One\n- Token: {token}\n- Three\n")),
        (&*format!("{NOTES}/setup.sh"), &*format!("export T={token}\n")),
        (GRAPH, &*format!("{entity}\n")),
    ]
    .map(|(path, text)| (path.to_owned(), text.to_owned()));
    let (from, to) = (TestHome::empty(), TestHome::empty());
    for (path, text) in &files {
        from.write(path, text);
    }
    let session = to.begin();
    let ids = held_ids(&import(&session, &backup_of(&from)));
    assert_eq!((ids.len(), to.read(INDEX)), (3, "- One\n- Three\n".into()));
    for id in ids {
        let_in(&session, id, Fields { allow_credential: Some(true), ..Fields::default() }).unwrap();
    }
    for (path, text) in &files {
        assert_eq!(to.read(path), *text);
    }
}

#[test]
fn a_text_that_the_person_asks_for_by_its_id_arrives_at_once_and_stops_waiting() {
    let fact = format!("[2026-01-01] The token is {}\n", token());
    let archive = backup_of(&TestHome::with(&[(FACTS, &fact)]));
    let to = TestHome::empty();
    let session = to.begin();
    let each = held_ids(&import(&session, &archive)).into_iter().map(|id| (id, Keep::Imported)).collect();
    session.import(&archive, Prefixes::default(), &ImportChoices { each, ..Default::default() }).unwrap();
    assert_eq!((to.read(FACTS), inbox(&session).len()), (fact, 0));
}

#[test]
fn what_was_forgotten_comes_back_from_an_old_backup_only_if_the_person_lets_it_in() {
    let path = format!("{NOTES}/clinic.md");
    let home = TestHome::with(&[
        (FACTS, "[2026-01-01] Uses fish\n§\n[2026-01-02] Is interviewing at Vela Labs\n"),
        (INDEX, "# Index\n- [Clinic](clinic.md) — Tuesdays at the clinic\n"),
        (&path, &note("clinic", "Sees a therapist every Tuesday")),
    ]);
    let (archive, before, session) = (backup_of(&home), home.snapshot(), home.begin());
    let unwanted = [find(&session, Kind::Fact, "Vela"), find(&session, Kind::Note, "therapist")];
    crate::forget::forget(&session, targets(&unwanted));
    let without = home.snapshot();

    let report = import(&session, &archive);
    home.assert_is(&without);
    let reasons: Vec<String> = report.held_back.iter().map(|held| english(&held.why)).collect();
    assert_eq!(reasons, ["It holds text that you had Memtend forget."; 2]);
    for id in held_ids(&report) {
        let shown = session.review(Target::from(id).into()).unwrap();
        assert!(english(&shown.warnings[0]).ends_with("you had Memtend forget."));
        let_in(&session, id, Fields::default()).unwrap();
    }
    home.assert_is(&before);
}

#[test]
fn a_fact_that_would_make_dsh_fail_waits_until_it_is_reworded() {
    let archived = ".dsh/memories/MEMORY-archive.md";
    let from = TestHome::with(&[(FACTS, "First\n§\nGreet with {{name}}\n"), (archived, "Was {{user}}\n")]);
    let to = TestHome::empty();
    let session = to.begin();
    let [id] = held_ids(&import(&session, &backup_of(&from)))[..] else { panic!() };
    assert_eq!([to.read(FACTS), to.read(archived)], ["First\n", "Was {{user}}\n"]);
    assert!(let_in(&session, id, Fields::default()).is_err());
    let_in(&session, id, Fields::text("Greet with {name}")).unwrap();
    assert_eq!(to.read(FACTS), "First\n§\nGreet with {name}\n");
}
