//! Nothing changes that was not shown and chosen, and whatever still holds the words is named.

use super::*;

const SKILL: &str = ".claude/skills/testing/SKILL.md";

fn with_a_common_description() -> (TestHome, String) {
    let other = format!("{OTHER_NOTES}/style.md");
    let home = TestHome::with(&[
        (&at("tests"), &note("tests", "Run vitest twice.").replace("About tests", "Testing conventions")),
        (INDEX, "- [Tests](tests.md) — Testing conventions\n"),
        (&other, "# Testing conventions\n\nUse pytest.\n"),
        (SKILL, "---\nname: testing\ndescription: Testing conventions\n---\nSteps.\n"),
    ]);
    (home, other)
}

#[test]
fn a_description_that_others_share_stays_in_them_and_they_are_named() {
    let (home, other) = with_a_common_description();
    let (mut expected, session) = (home.snapshot(), home.begin());
    let forgotten = forget(&session, targets([&find(&session, Kind::Note, "vitest")]));
    expected.remove(&at("tests"));
    expected.insert(INDEX.into(), String::new());
    home.assert_is(&expected);
    assert_eq!(left(&forgotten), [home.path(other), home.path(SKILL)]);
    assert!(forgotten.choices.iter().map(|it| (it.effect, it.ticked)).eq([(Effect::Blank, false); 2]));
    assert_eq!(session.catch_up().unwrap(), []);
}

#[test]
fn a_ticked_item_loses_just_the_words() {
    let (home, other) = with_a_common_description();
    let session = home.begin();
    let also = [find(&session, Kind::Note, "pytest").id].into();
    let request = ForgetRequest { also, ..of_items(targets([&find(&session, Kind::Note, "vitest")])) };
    assert_eq!(left(&confirm(&session, request)), [home.path(SKILL)]);
    assert_eq!(home.read(other), "# (forgotten)\n\nUse pytest.\n");
}

#[test]
fn the_history_of_other_items_keeps_a_shared_description_unless_that_is_ticked() {
    for ticked in [false, true] {
        let (home, other) = with_a_common_description();
        let session = home.begin();
        let items = targets([&find(&session, Kind::Note, "pytest")]);
        let deletion = session.apply(&Action::Delete { items }).unwrap().operation.unwrap();
        let mut request = of_items(targets([&find(&session, Kind::Note, "vitest")]));
        let choices = session.preview_forget(&request).unwrap().choices;
        let history = choices.iter().find(|choice| choice.effect == Effect::BlankHistory).unwrap();
        request.also.extend(ticked.then_some(history.id));
        confirm(&session, request);
        session.apply(&undo(deletion.id)).unwrap();
        let heading = if ticked { "(forgotten)" } else { "Testing conventions" };
        assert_eq!(home.read(other), format!("# {heading}\n\nUse pytest.\n"));
    }
}

#[test]
fn only_exact_copies_come_ticked_and_they_can_be_unticked() {
    let facts = "Clean up with git branch -D always\n§\nClean up with git branch -d always\n";
    let user = "[2026-01-01] Clean up with git branch -D always\n";
    for keeps_the_copy in [false, true] {
        let home = TestHome::with(&[(FACTS, facts), (USER, user)]);
        let session = home.begin();
        let named = items(&session, Kind::Fact).into_iter().find(|it| it.path.ends_with(FACTS)).unwrap();
        let mut request = of_items(targets([&named]));
        let choices = session.preview_forget(&request).unwrap().choices;
        let ticks = |effect| choices.iter().find(|it| it.effect == effect).unwrap();
        assert!(ticks(Effect::RemoveCopy).ticked && !ticks(Effect::RemoveAlike).ticked);
        request.keep.extend(keeps_the_copy.then_some(ticks(Effect::RemoveCopy).id));
        confirm(&session, request);
        assert_eq!(home.read(FACTS), "Clean up with git branch -d always\n");
        assert_eq!(home.read(USER).trim_start(), if keeps_the_copy { user } else { "" });
        assert_eq!(session.catch_up().unwrap(), []);
    }
}

#[test]
fn another_note_with_the_same_token_is_named_and_still_waits_in_the_inbox() {
    for token in [token(), "deploy-7f3a9c1e55b2".into()] {
        let home = TestHome::with(&[(INDEX, "")]);
        let session = home.begin();
        home.write(at("ci"), note("ci", &format!("CI pushes with {token} at night.")));
        home.write(at("bot"), note("bot", &format!("The release bot has {token} too.")));
        session.catch_up().unwrap();
        let forgotten = forget(&session, targets([&find(&session, Kind::Note, "CI pushes")]));
        assert_eq!(left(&forgotten), [home.path(at("bot"))]);
        assert!(home.read(at("bot")).contains(&token) && !is_kept(&home, "CI pushes"));
        assert!(inbox(&session).iter().map(|it| &it.row.title).eq(["bot"]));
    }
}

#[test]
fn copies_beside_the_memory_files_are_named() {
    let text = "Her locker opens with quokka twice";
    let copies = [
        ".claude/skills/deploy/scripts/run.sh",
        ".dsh/.engramory-memory/.locker.md.swp",
        ".dsh/.engramory-memory/locker (conflicted copy).md",
        ".dsh/.engramory-memory/locker.md~",
        ".dsh/memories/.MEMORY.md.swp",
        ".dsh/memories/MEMORY.sync-conflict-20260101-101010-ABCDEFG.md",
    ];
    let home = TestHome::with(&[
        (INDEX, ""),
        (&at("locker"), &note("locker", text)),
        (".claude/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: Deploys\n---\nRun it.\n"),
        (FACTS, "Beta\n"),
    ]);
    for path in copies {
        let start = if path.ends_with(".swp") { "b0VIM 9.1\0\0\0" } else { "# Also\n" };
        home.write(path, format!("{start}{text}\n"));
    }
    let session = home.begin();
    let forgotten = forget(&session, targets([&find(&session, Kind::Note, "locker")]));
    assert_eq!(left(&forgotten), copies.map(|path| home.path(path)));
    assert!(copies.iter().all(|path| home.read(path).contains(text)));
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_named() {
    use std::os::unix::fs::PermissionsExt;
    let home =
        TestHome::with(&[(INDEX, ""), (&at("a"), &note("a", "Opens with quokka")), (&at("old/b"), "B")]);
    let (folder, endless) = (home.path(format!("{NOTES}/old")), home.path(at("endless")));
    std::os::unix::fs::symlink(&endless, &endless).unwrap();
    let session = home.begin();
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o000)).unwrap();
    // The superuser reads any folder.
    let is_shut = folder.read_dir().is_err();
    let forgotten = confirm(&session, of_text("quokka"));
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o700)).unwrap();
    assert!(forgotten.left.iter().all(|left| left.reason == Reason::Unreadable));
    assert_eq!(left(&forgotten), if is_shut { vec![endless, folder] } else { vec![endless] });
}

#[test]
fn what_an_agent_writes_after_the_preview_is_not_changed_unseen() {
    let home = TestHome::with(&[
        (FACTS, "Alpha\n§\nThe door code is quokka-4411\n"),
        (&at("a"), &note("a", "Kept.")),
    ]);
    let session = home.begin();
    let previewed = |request: ForgetRequest| ForgetRequest {
        shown: Some(session.preview_forget(&request).unwrap().shown),
        ..request
    };
    let of_note = previewed(of_items(vec![find(&session, Kind::Note, "Kept").id.into()]));
    let of_code = previewed(of_text("quokka-4411"));
    home.append(&at("a"), "The agent's new line, with quokka-4411.\n");
    let before = home.snapshot();
    for request in [of_note, of_code] {
        assert_eq!(session.forget(&request).unwrap_err(), Refusal::Changed);
        home.assert_is(&before);
    }

    let request = previewed(of_text("quokka-4411"));
    home.write(FACTS, format!("Unrelated\n§\n{}", home.read(FACTS)));
    session.forget(&request).unwrap();
    assert_eq!(home.read(FACTS), "Unrelated\n§\nAlpha\n§\nThe door code is (forgotten)\n");
    assert!(!is_kept(&home, "quokka"));
}

#[test]
fn the_preview_has_every_line_however_many() {
    let body: String = (0..700).map(|nth| format!("Line {nth}\n")).collect();
    let home = TestHome::with(&[(&at("long"), &body), (INDEX, "- [Long](long.md) — many\n")]);
    let session = home.begin();
    let preview = session.preview_forget(&of_items(targets([&find(&session, Kind::Note, "long")]))).unwrap();
    assert!(preview.files.iter().map(|file| (file.deleted, file.lines.len())).eq([(false, 1), (true, 700)]));
}

#[test]
fn an_archived_note_that_links_to_the_forgotten_one_is_not_rewritten() {
    let archived = note("old", "See [the other](../locker.md) for more, and much else besides.");
    let home = TestHome::with(&[
        (INDEX, ""),
        (&at("locker"), &note("locker", "Quokka.")),
        (&at("archive/old"), &archived),
    ]);
    let session = home.begin();
    forget(&session, targets([&find(&session, Kind::Note, "Quokka")]));
    assert_eq!(home.read(at("archive/old")), archived);
}
