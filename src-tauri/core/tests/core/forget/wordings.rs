//! Earlier wordings go with their item however unlike it they are, and can go without it.

use super::*;

const CLEAN: &str = "Deploy from the main branch.";

/// An agent has appended a password to a note, and the person has reverted that.
fn reverted() -> (TestHome, Session) {
    let home =
        TestHome::with(&[(&at("deploy"), &note("deploy", CLEAN)), (INDEX, "- [Deploy](deploy.md) — how\n")]);
    let session = home.begin();
    home.append(&at("deploy"), "The root login is quokka seven.\n");
    session.catch_up().unwrap();
    session.apply(&Action::Reject { items: targets([&find(&session, Kind::Note, "quokka")]) }).unwrap();
    (home, session)
}

#[test]
fn a_reverted_password_is_forgotten_from_either_row_and_the_clean_note_stays() {
    for row in 0..2 {
        let (home, session) = reverted();
        let (before, rows) = (home.snapshot(), log(&session));
        let forgotten = confirm(&session, of_row(&session, rows[row].id));
        assert_eq!(forgotten.earlier_lines, ["The root login is quokka seven."]);
        assert!(forgotten.files.is_empty() && forgotten.left.is_empty() && !is_kept(&home, "quokka"));
        for action in [UNDO, undo(rows[0].id), undo(rows[1].id)] {
            session.apply(&action).unwrap_err();
        }
        home.assert_is(&before);
        assert_eq!(session.catch_up().unwrap(), []);
    }
}

#[test]
fn the_note_that_stays_can_be_ticked_too() {
    let (home, session) = reverted();
    let also = [find(&session, Kind::Note, CLEAN).id].into();
    confirm(&session, ForgetRequest { also, ..of_row(&session, log(&session)[0].id) });
    assert!(!home.path(at("deploy")).exists() && !is_kept(&home, "quokka") && !is_kept(&home, CLEAN));
}

#[test]
fn on_the_row_of_what_an_agent_wrote_and_still_stands_the_item_is_meant() {
    let home = TestHome::with(&[(&at("deploy"), &note("deploy", CLEAN)), (INDEX, "")]);
    let session = home.begin();
    home.change(&at("deploy"), "main branch", "quokka branch");
    let operation = session.catch_up().unwrap()[0].id;
    assert!(confirm(&session, of_row(&session, operation)).files[0].deleted && !is_kept(&home, "quokka"));
}

#[test]
fn a_wording_that_was_edited_out_goes_and_the_one_before_it_can_still_be_reached() {
    let fact = |end: &str| format!("The staging database is on the second host{end}");
    let home = TestHome::with(&[(FACTS, &fact(", wombat"))]);
    let session = home.begin();
    for end in [", quokka", " now"] {
        session.apply(&edit(&find(&session, Kind::Fact, "staging"), Fields::text(fact(end)))).unwrap();
    }
    let before = home.snapshot();
    confirm(&session, of_row(&session, log(&session)[0].id));
    home.assert_is(&before);
    assert!(!is_kept(&home, "quokka") && is_kept(&home, "wombat"));
    forget(&session, targets([&find(&session, Kind::Fact, "staging")]));
    assert!(!is_kept(&home, "wombat"));
}

#[test]
fn suggestions_that_were_approved_in_other_words_go_with_their_facts() {
    let queue = ["Takes quokka pills at night", "Likes tea with milk", "Owes wombat a large sum"];
    for batch in [vec![0], vec![0, 1, 2]] {
        let home = TestHome::with(&[(QUEUE, &queue.map(|text| suggestion("memory", text, None)).concat())]);
        let session = home.begin();
        let waiting = items(&session, Kind::Suggestion);
        let words = ["Has a health routine", "Likes tea with milk", "Money is tight"];
        let approval = |nth: &usize| Approval {
            fields: Some(Fields::text(words[*nth])),
            ..Target::from(&waiting[*nth]).into()
        };
        session.apply(&Action::Approve { items: batch.iter().map(approval).collect() }).unwrap();
        let forgotten = forget(&session, targets([&find(&session, Kind::Fact, "health")]));
        assert!(forgotten.earlier_lines.contains(&queue[0].into()));
        assert!(!is_kept(&home, "quokka") && is_kept(&home, "wombat"));
    }
}

#[test]
fn a_fact_that_was_edited_into_other_words_loses_the_old_ones() {
    let home = TestHome::with(&[(FACTS, "Takes quokka pills at night\n§\nBeta\n")]);
    let session = home.begin();
    session.apply(&edit(&find(&session, Kind::Fact, "quokka"), Fields::text("健康状况良好"))).unwrap();
    forget(&session, targets([&find(&session, Kind::Fact, "健康")]));
    assert!(!is_kept(&home, "quokka") && !is_kept(&home, "健康"));
}

#[test]
fn a_much_rewritten_note_leaves_its_mark_and_its_drafts() {
    let home = TestHome::with(&[(&at("a"), &note("a", "Takes quokka pills at night.")), (INDEX, "")]);
    let session = home.begin();
    for text in ["Owes wombat a large sum.", "Lives on Numbat Street, over the bakery."] {
        home.write(at("a"), note("a", text));
        session.catch_up().unwrap();
    }
    let item = find(&session, Kind::Note, "Numbat");
    for key in [format!("library:{}", item.id), "add".into()] {
        session.set_draft(&key, Some("Lives on Numbat Street, just over the bakery.")).unwrap();
    }
    session.set_draft("todos", Some("Buy milk")).unwrap();
    assert_eq!(forget(&session, targets([&item])).drafts, 2);
    assert_eq!(["quokka", "wombat", "Numbat"].map(|word| is_kept(&home, word)), [false; 3]);
    assert_eq!(session.drafts().unwrap(), [("todos".into(), "Buy milk".into())]);
    assert!(inbox(&session).is_empty());
}

#[test]
fn a_new_note_under_the_old_name_of_a_renamed_one_keeps_its_history() {
    let home = TestHome::with(&[(&at("a"), &note("a", "Takes quokka pills at night.")), (INDEX, "")]);
    let session = home.begin();
    home.write(at("b"), home.read(at("a")));
    home.remove(at("a"));
    session.catch_up().unwrap();
    home.write(at("a"), note("fresh", "Likes tea."));
    session.catch_up().unwrap();
    let edited =
        session.apply(&edit(&find(&session, Kind::Note, "tea"), Fields::text("Likes coffee."))).unwrap();
    forget(&session, targets([&find(&session, Kind::Note, "quokka")]));
    session.apply(&undo(edited.operation.unwrap().id)).unwrap();
    assert!(home.read(at("a")).contains("Likes tea.") && !is_kept(&home, "quokka"));
}

#[test]
fn a_note_that_an_agent_deleted_takes_the_index_line_that_it_left() {
    let index = "- [Pills](a.md) — quokka\n- [Tea](b.md) — milk\n";
    let home = TestHome::with(&[(&at("a"), &note("a", "Takes pills.")), (&at("b"), "Tea"), (INDEX, index)]);
    let session = home.begin();
    let target = targets([&find(&session, Kind::Note, "pills")]);
    home.remove(at("a"));
    session.catch_up().unwrap();
    forget(&session, target);
    assert_eq!(home.read(INDEX), "- [Tea](b.md) — milk\n");
    assert!(!is_kept(&home, "quokka"));
}

#[test]
fn a_skill_goes_with_its_side_files() {
    let home = TestHome::with(&[
        (".claude/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: Deploys\n---\nRun it.\n"),
        (".claude/skills/deploy/scripts/run.sh", "login quokka\n"),
    ]);
    let session = home.begin();
    session.apply(&Action::Delete { items: targets([&find(&session, Kind::Skill, "Run it")]) }).unwrap();
    session.apply(&UNDO).unwrap();
    assert_eq!(forget(&session, targets([&find(&session, Kind::Skill, "Run it")])).files.len(), 2);
    assert!(!home.path(".claude/skills/deploy").exists() && !is_kept(&home, "quokka"));
}
