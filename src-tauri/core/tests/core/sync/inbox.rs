//! Conflicts, approvals, and decisions that travel.

use memtend_core::features::checkup::confirmed;
use memtend_core::features::checkup::settle::{Answer, Decision};
use memtend_core::features::inbox::Why;
use memtend_core::features::sync::KeepBoth;

use super::*;

const SKILL: &str = ".claude/skills/release/SKILL.md";

fn port(number: u32) -> String {
    format!("[2026-01-01] The staging database listens on port {number}.")
}

/// The desktop has 2 and waits with the laptop's 1.
fn conflict(remote: &Remote) -> (Machine, Machine) {
    let (laptop, desktop) = remote.pair(&[(FACTS, &entries(&[&port(0)]))]);
    laptop.write(FACTS, entries(&[&port(1), "[2026-01-02] Likes tea."]));
    desktop.write(FACTS, entries(&[&port(2), "[2026-01-03] Has a cat."]));
    settle(&laptop, &desktop);
    (laptop, desktop)
}

#[test]
fn a_conflict_waits_while_the_rest_of_its_file_syncs() {
    let remote = Remote::new();
    let (laptop, desktop) = conflict(&remote);
    for (machine, number) in [(&laptop, 1), (&desktop, 2)] {
        assert_eq!(
            machine.read(FACTS),
            entries(&[&port(number), "[2026-01-02] Likes tea.", "[2026-01-03] Has a cat."])
        );
    }
    assert_eq!(desktop.held()[0].why, Why::Conflict);
    assert!(laptop.held().is_empty());
}

#[test]
fn each_answer_to_a_conflict_reaches_both_machines() {
    let retype = |desktop: &Machine| {
        let fields = Some(Fields::text("Ask which port staging has."));
        let items = vec![Approval { fields, ..desktop.only_held().into() }];
        desktop.act(|_| Action::Approve { items });
    };
    let keep_both = |desktop: &Machine| _ = desktop.open().apply(&KeepBoth(desktop.only_held())).unwrap();
    type Answer = fn(&Machine);
    let answers: [(Answer, &[&str]); 4] = [
        (Machine::approve_held, &["port 1"]),
        (Machine::reject_held, &["port 2"]),
        (retype, &["which port"]),
        (keep_both, &["port 1", "port 2"]),
    ];
    for (answer, kept) in answers {
        let remote = Remote::new();
        let (laptop, desktop) = conflict(&remote);
        answer(&desktop);
        settle(&desktop, &laptop);
        let facts = laptop.read(FACTS);
        assert_eq!(facts, desktop.read(FACTS));
        assert!(
            kept.iter().all(|words| facts.contains(words)) && facts.matches("port").count() == kept.len(),
            "{facts}"
        );
        assert!(desktop.held().is_empty());
    }
}

#[test]
fn both_sides_of_an_instruction_file_or_a_note_can_be_kept() {
    let ours = "# Me\r\n\r\n- Be brief.\r\n\r\n## Git\r\n\r\n- Rebase.";
    let theirs =
        "Read this.\n\n# Me\n\n- Be brief.\n- Use tabs.\n\n## Tests\n\n```\nmake\n```\n\n## Git\n\nSign.\n";
    let both = "Read this.\n\n# Me\n\n- Be brief.\n- Use tabs.\n\n## Git\n\n- Rebase.\n\nSign.\n\n## Tests\n\n```\nmake\n```\n";
    let tea = in_notes("tea.md");
    for (path, ours, theirs, both) in [
        (".claude/CLAUDE.md", ours, theirs, &*both.replace('\n', "\r\n")),
        (&tea, &note("tea", "Green."), &note("drinks", "No milk."), &note("tea", "Green.\n\nNo milk.")),
    ] {
        let remote = Remote::new();
        let laptop = remote.machine("laptop", &[(path, theirs)]);
        let desktop = remote.machine("desktop", &[(path, ours)]);
        settle(&laptop, &desktop);
        desktop.open().apply(&KeepBoth(desktop.only_held())).unwrap();
        settle(&desktop, &laptop);
        if path != tea {
            laptop.approve_held();
        }
        assert_eq!([laptop.read(path), desktop.read(path)], [both, both]);
    }
}

#[test]
fn a_note_that_is_kept_against_its_deletion_keeps_its_index_line() {
    for keeps_on_deleting_side in [false, true] {
        let remote = Remote::new();
        let (laptop, desktop) =
            remote.pair(&[(&in_notes("tea.md"), &note("tea", "Green.")), (INDEX, &index(&["tea"]))]);
        laptop.act(|session| Action::Delete { items: targets([&find(session, Kind::Note, "tea")]) });
        desktop.change(&in_notes("tea.md"), "Green.", "Green, no milk.");
        if keeps_on_deleting_side {
            settle(&desktop, &laptop);
            laptop.approve_held();
        } else {
            settle(&laptop, &desktop);
            desktop.reject_held();
        }
        settle(&desktop, &laptop);
        settle(&laptop, &desktop);
        assert_eq!(laptop.files(NOTES), desktop.files(NOTES));
        assert_eq!(laptop.read(INDEX), index(&["tea"]));
    }
}

#[test]
fn a_skill_arrives_whole_once_approved_and_rejecting_leaves_it_elsewhere() {
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(".claude/settings.json", "{}")]);
    laptop.write(SKILL, "---\nname: release\ndescription: Cuts a release\n---\nTag it.\n");
    laptop.write(".claude/skills/release/logo.png", [0x89, 0, 0xff]);
    laptop.write(".claude/skills/release/.env", "KEY=private");
    settle(&laptop, &desktop);
    assert!(desktop.files(".claude/skills").is_empty());

    desktop.approve_held();
    assert_eq!(std::fs::read(desktop.path(".claude/skills/release/logo.png")).unwrap(), [0x89, 0, 0xff]);
    assert!(!remote.history().contains("private"));

    laptop.change(SKILL, "Tag it.", "Tag and push it.");
    settle(&laptop, &desktop);
    desktop.reject_held();
    settle(&desktop, &laptop);
    assert!(desktop.held().is_empty() && desktop.read(SKILL).contains("Tag it."));
    assert!(laptop.read(SKILL).contains("Tag and push it."));
}

#[test]
fn an_agents_change_is_reviewed_once_on_either_machine_and_pins_travel() {
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(INDEX, &index(&[])), (FACTS, "[2026-01-01] Uses fish.\n")]);
    laptop.write(in_notes("cat.md"), note("cat", "Has a cat."));
    laptop.write(INDEX, index(&["cat"]));
    laptop.act(|session| edit(&find(session, Kind::Fact, "fish"), Fields::text("Uses zsh.")));
    let session = laptop.begin();
    let pin = (MarkKind::Pinned, find(&session, Kind::Note, "cat").id);
    session.write(|writer| writer.history.set_mark(pin, &Mark::Set)).unwrap();
    settle(&laptop, &desktop);

    let session = desktop.begin();
    let rows = inbox(&session);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| (&*row.row.title, row.why))), [("cat", Why::Added)]);
    let row = Target::from(rows[0].row.id);
    assert!(english(&session.review(row.into()).unwrap().warnings[0]).contains("came from laptop"));
    assert!(session.snapshot().marked(MarkKind::Pinned, row.id));

    desktop.act(|_| Action::Approve { items: vec![row.into()] });
    settle(&desktop, &laptop);
    assert!(inbox(&laptop.begin()).is_empty());
}

#[test]
fn a_rule_reaches_a_machine_that_has_none_and_approving_it_there_is_its_review() {
    const RULES: &str = ".claude/CLAUDE.md";
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[(RULES, "- Use tabs.\n")]);
    let desktop = remote.machine("desktop", &[(".claude/settings.json", "{}")]);
    laptop.sync();
    laptop.append(RULES, "- Test first.\n");
    settle(&laptop, &desktop);
    assert_eq!((desktop.files(".claude").len(), inbox(&laptop.begin()).len()), (1, 1));

    desktop.approve_held();
    settle(&desktop, &laptop);
    assert_eq!(desktop.read(RULES), laptop.read(RULES));
    assert!(inbox(&laptop.begin()).is_empty() && inbox(&desktop.begin()).is_empty());
}

#[test]
fn a_rejected_rule_asks_again_once_it_holds_up_an_edit_here() {
    const RULES: &str = ".claude/CLAUDE.md";
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(RULES, "- Use tabs.\n- Test first.\n")]);
    laptop.change(RULES, "tabs", "spaces");
    settle(&laptop, &desktop);
    desktop.reject_held();
    let report = desktop.sync();
    assert_eq!((report.waiting, report.stays.len()), (0, 1));

    desktop.append(RULES, "- Be brief.\n");
    desktop.sync();
    desktop.approve_held();
    assert_eq!(desktop.read(RULES), "- Use spaces.\n- Test first.\n- Be brief.\n");
}

#[test]
fn a_confirmation_travels() {
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(FACTS, "[2026-01-01] Uses fish.\n")]);
    let session = laptop.begin();
    let doubt = find(&session, Kind::Fact, "fish").id;
    let decision = Decision { doubt, answer: Answer::StillTrue, seen: Vec::new() };
    session.apply(&session.settlements(vec![decision])).unwrap();
    settle(&laptop, &desktop);

    let session = desktop.begin();
    assert!(confirmed::when(&session.snapshot(), &find(&session, Kind::Fact, "fish")).is_some());
}
