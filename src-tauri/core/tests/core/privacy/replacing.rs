//! Protections hold where a home, a project or a branch is not the one that it was.

use super::*;

#[test]
fn a_copy_of_the_home_hides_what_the_home_hid() {
    let home = TestHome::with(&[(FACTS, "heron SECRET\n"), (".dsh/memories/USER.md", "heron public\n")]);
    write_notes(&home, NOTES, "SECRET");
    let session = home.open();
    session.hide_store(store_at(&session, &home.path(FACTS)), true).unwrap();
    session.hide_path(&home.path(NOTES).join("plan.md")).unwrap();
    drop(session);

    let copy = TestHome::empty();
    for entry in walkdir::WalkDir::new(home.path("")).into_iter().map(|entry| entry.unwrap()) {
        if entry.file_type().is_file() {
            copy.write(entry.path().strip_prefix(home.path("")).unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    assert_no_secret(&given(&copy, "shop"));
    assert!(given(&copy, "shop").contains("heron public"));
    drop(home);
    copy.begin();
    rename(&copy, &format!("{NOTES}/plan.md"), &format!("{NOTES}/aims.md"));
    assert_no_secret(&given(&copy, "shop"));

    let session = copy.open();
    session.hide_store(store_at(&session, &copy.path(FACTS)), false).unwrap();
    assert!(given(&copy, "shop").contains("SECRET"));
}

#[test]
fn another_download_at_a_trusted_path_is_not_trusted() {
    for by_init in [false, true] {
        let home = TestHome::with(&[("zip/a", "")]);
        if by_init {
            home.open().init(&home.path("zip")).unwrap();
        }
        write_notes(&home, "zip/.engramory-memory", "own");
        if !by_init {
            trust(&home, "zip");
        }
        assert!(hook_text(&home, "zip").contains("heron own"));
        fs::remove_dir_all(home.path("zip")).unwrap();
        write_notes(&home, "zip/.engramory-memory", "SECRET");
        session_in(&home, "zip").catch_up().unwrap();
        assert_no_secret(&given(&home, "zip"));
        trust(&home, "zip");
        assert!(hook_text(&home, "zip").contains("SECRET"));
    }
}

#[test]
fn init_does_not_trust_notes_that_were_there_and_says_so() {
    let home = TestHome::empty();
    write_notes(&home, "zip/.engramory-memory", "SECRET");
    let outcome = home.open().init(&home.path("zip")).unwrap();
    assert!(english(&outcome.warnings[0].phrase()).contains("memtend store trust"));
    assert_no_secret(&given(&home, "zip"));
}

#[test]
fn an_added_folder_that_is_a_project_or_lies_in_one_is_given_only_there() {
    let home = TestHome::with(&[("unopened/package.json", "{}")]);
    list_workspaces(&home, &["blog", "site", "shop"]);
    for folder in ["blog", "site/docs/notes", "unopened/notes", "vault"] {
        let words = if folder == "vault" { "shared" } else { "SECRET" };
        home.write(format!("{folder}/MEMORY.md"), "- [Kiln](kiln.md)\n");
        home.write(
            format!("{folder}/kiln.md"),
            format!("---\nname: kiln\ntype: project\n---\nheron {words}\n"),
        );
        home.open().add_path(&home.path(folder)).unwrap();
    }
    assert_no_secret(&given(&home, "shop"));
    assert!(recalled(&home, "shop").contains("heron shared"));
    for folder in ["blog", "site", "unopened"] {
        assert_eq!(recalled(&home, folder).matches("heron SECRET").count(), 1, "{folder}");
    }
}

#[test]
fn the_memory_tool_gives_another_branchs_facts_only_when_asked_for_that_branch() {
    let home = TestHome::with(&[("shop/.git/HEAD", "ref: refs/heads/main\n")]);
    let facts = "[2026-01-01] [branch:release] heron SECRET\n§\n[2026-01-01] [branch:main] heron here\n";
    home.write(evolve_file(&home, "shop", "KEY.md"), facts);
    assert_no_secret(&given(&home, "shop"));
    let list = |query| said(scope(&home, "shop").list(Role::ProjectFacts, &parsed(query)));
    assert_eq!(list(json!({})), "- [2026-01-01] [branch:main] heron here");
    assert_eq!(list(json!({ "branch": "release" })), "- [2026-01-01] [branch:release] heron SECRET");
}
