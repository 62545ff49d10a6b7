//! A single hidden note stays hidden in other notes, in backups and under a new name.

use memtend_core::engine::Prefixes;

use super::*;

const HUB: &str = "heron before\n\n- [Therapy](therapy.md) — heron SECRET\n  - SECRET nested\n- [Kiln](kiln.md) — heron kept\n\n\
                   As [[therapy]] says, the\nnext is SECRET.\n\n## [Therapy](therapy.md)\n\nSECRET\n\n## Rest\n\nheron after";

fn fill(home: &TestHome, folder: &str) {
    let index = "# Notes\n- [Therapy](therapy.md) — heron SECRET\n- [Plan](plan.md) — heron hub\n\
                 - [Again](therapy.md) SECRET · [Kiln](kiln.md) cone six\n";
    home.write(format!("{folder}/MEMORY.md"), index);
    home.write(format!("{folder}/plan.md"), note("plan", HUB));
    home.write(format!("{folder}/kiln.md"), note("kiln", "heron kiln"));
    home.write(format!("{folder}/therapy.md"), note("therapy", "heron SECRET"));
}

fn with_hidden_note() -> TestHome {
    let home = TestHome::empty();
    fill(&home, NOTES);
    home.open().hide_path(&home.path(NOTES).join("therapy.md")).unwrap();
    home
}

#[test]
fn a_hub_note_is_given_without_its_lines_about_a_hidden_note() {
    let home = with_hidden_note();
    let given = given(&home, "shop");
    assert_no_secret(&given);
    assert!(
        ["heron before", "heron kept", "heron after"].iter().all(|words| given.contains(words)),
        "{given}"
    );
    for words in ["SECRET", "SECRIT", "nested"] {
        assert!(said(scope(&home, "shop").recall(words, 500, 0)).starts_with("Nothing found."), "{words}");
    }
}

#[test]
fn an_agent_that_rewrites_a_hub_note_drops_no_line_that_it_was_not_given() {
    let home = with_hidden_note();
    let scope = scope(&home, "shop");
    let request = scope.save_note(&parsed(json!({ "name": "plan", "body": "heron new" }))).unwrap();
    let policy::AgentRequest::Edit(_, fields) = request else { panic!("not an edit") };
    let text = fields.text.unwrap();
    assert_eq!(text.matches("SECRET").count(), HUB.matches("SECRET").count());
    home.write(format!("{NOTES}/plan.md"), note("plan", &text));
    assert_no_secret(&given(&home, "shop"));
}

#[test]
fn a_backup_has_nothing_of_a_hidden_note_and_all_the_rest() {
    let home = with_hidden_note();
    let other = TestHome::empty();
    let backup = other.path("backup.tar.gz");
    home.open().back_up(&backup, false, false).unwrap();
    let before = [home.read(INDEX), home.read(format!("{NOTES}/plan.md"))];
    for home in [&other, &home] {
        let session = home.open();
        let archive = session.open_backup(&backup).unwrap();
        assert!(session.import(&archive, Prefixes::default(), &Default::default()).unwrap().is_done);
    }
    assert_eq!(other.read(INDEX), "# Notes\n- [Plan](plan.md) — heron hub\n- [Kiln](kiln.md) cone six\n");
    assert!(other.read(format!("{NOTES}/plan.md")).contains("heron kept"));
    assert_no_secret(&given(&other, "shop"));
    assert_eq!([home.read(INDEX), home.read(format!("{NOTES}/plan.md"))], before);
}

#[test]
fn an_earlier_backup_does_not_bring_a_hidden_note_to_another_folder() {
    let home = TestHome::empty();
    list_workspaces(&home, &["shop", "store"]);
    let notes = claude_folder(&home, "shop");
    fill(&home, &notes);
    let backup = home.path("backup.tar.gz");
    home.open().back_up(&backup, false, false).unwrap();
    home.open().hide_path(&home.path(notes).join("therapy.md")).unwrap();
    let session = home.open();
    let [old, new] = ["shop", "store"].map(|folder| home.path(folder).to_str().unwrap().to_owned());
    session
        .import(&session.open_backup(&backup).unwrap(), Prefixes::new([(old, new)]), &Default::default())
        .unwrap();
    assert!(given(&home, "store").contains("heron kiln"));
    assert_no_secret(&given(&home, "store"));
}

#[test]
fn a_hidden_note_that_is_renamed_and_saved_anew_is_known_by_its_name_or_its_body() {
    for text in [note("therapy", "heron SECRET, edited"), note("talks", "heron SECRET").replace('\n', "\r\n")]
    {
        let home = with_hidden_note();
        home.write(format!("{NOTES}/talks.md"), text);
        home.remove(format!("{NOTES}/therapy.md"));
        home.append(INDEX, "- [Talks](talks.md) — heron SECRET\n");
        assert_no_secret(&given(&home, "shop"));
        assert!(recalled(&home, "shop").contains("heron kiln"));

        home.begin();
        home.write(format!("{NOTES}/talks.md"), note("other", "heron SECRET, all new"));
        assert_no_secret(&given(&home, "shop"));
        home.open().show_path(&home.path(NOTES).join("talks.md")).unwrap();
        assert!(recalled(&home, "shop").contains("all new"));
    }
}
