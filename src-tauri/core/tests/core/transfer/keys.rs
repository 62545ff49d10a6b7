//! Claude Code's key for a folder. The expected values are what Claude Code 2.1.358 gave on Linux.

use memtend_core::model::Severity;

use super::*;

/// What `git worktree add` leaves.
fn add_worktree(home: &TestHome, git_folder: &str, worktree: &str) {
    let own = format!("{git_folder}/worktrees/one");
    home.write(format!("{own}/commondir"), "../..\n");
    home.write(format!("{own}/gitdir"), format!("{}\n", home.path(worktree).join(".git").display()));
    home.write(format!("{worktree}/.git"), format!("gitdir: {}\n", home.path(own).display()));
}

#[test]
fn a_long_key_ends_in_a_hash_of_the_whole_path() {
    let long = format!("/tmp/tk/{}/bcdefgh", "a".repeat(185));
    assert_eq!(claude::key(&long), format!("-tmp-tk-{}-bcdefg-c6f4h2", "a".repeat(185)));
    assert_eq!(claude::key(&long[..200]).len(), 200);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_is_not_normalised_on_linux() {
    assert_eq!(claude::key("/tmp/tk/cafe\u{301}"), "-tmp-tk-cafe-");
    let long = format!("/tmp/tk/{}/{}", "x".repeat(120), "长😀e\u{301}".repeat(20));
    assert!(claude::key(&long).ends_with("----e---ywgxqa"));
}

#[test]
fn reattached_notes_go_where_claude_code_reads_them() {
    let deep = format!("{}/{}/app", "a".repeat(100), "b".repeat(100));
    let cases = [
        ("repo/web", "repo"),
        ("tree/web", "repo"),
        ("bare-tree", "bare.git"),
        ("repo/module", "repo/module"),
        ("moved-tree", "moved-tree"),
        (&*deep, &*deep),
    ];
    for (folder, keyed) in cases {
        let home = with_shop();
        add_worktree(&home, "repo/.git", "tree");
        add_worktree(&home, "bare.git", "bare-tree");
        add_worktree(&home, "other/.git", "old-tree");
        rename(&home, "old-tree", "moved-tree");
        home.write("repo/.git/modules/module/HEAD", "");
        home.write("repo/module/.git", "gitdir: ../.git/modules/module\n");
        home.write(format!("{folder}/README"), "");
        std::fs::remove_dir_all(home.path("code")).unwrap();

        home.begin().reattach(project_id(&home.path("code/shop")), &home.path(folder)).unwrap();
        assert_eq!(
            home.read(claude_file(home.path(keyed), "deploy.md")),
            note("deploy", "On Mondays"),
            "{folder}"
        );
        assert!(
            memtend_core::features::transfer::moved::stranded(&home.open().catalog()).is_empty(),
            "{folder}"
        );
    }
}

#[test]
fn a_project_with_a_long_key_is_found_on_the_disk_and_told_from_its_neighbour() {
    let home = TestHome::empty();
    let parent = format!("{}/{}", "a".repeat(100), "b".repeat(100));
    for name in ["blog", "shop"] {
        home.write(format!("{parent}/{name}/README"), "");
        home.write(claude_file(home.path(&parent).join(name), "a.md"), name);
    }
    let session = home.open();
    let catalog = session.catalog();
    let notes = items(&session, memtend_core::model::Kind::Note);
    assert_eq!(notes.len(), 2);
    assert!(notes.iter().all(|note| catalog.project_of(note).unwrap().name == note.text));
}

#[test]
fn two_folders_with_one_key_get_a_finding() {
    let home = TestHome::with(&[("code/商店/README", "")]);
    let (shop, blog) = (home.path("code/商店"), home.path("code/博客"));
    home.write(claude_file(&shop, "MEMORY.md"), "- 价格以分为单位\n");
    let severities = || {
        let all = home.open().doctor(None, true).unwrap();
        all.iter()
            .map(|it| &it.finding)
            .filter(|it| it.kind == "shared-key")
            .map(|it| it.severity)
            .collect::<Vec<_>>()
    };
    assert_eq!(severities(), []);

    home.write("code/博客/README", "");
    assert_eq!(severities(), [Severity::Info]);
    for (name, cwd) in [("../a.jsonl", &shop), ("../b.jsonl", &blog)] {
        home.write(claude_file(&shop, name), format!("{}\n", serde_json::json!({ "cwd": cwd })));
    }
    assert_eq!(severities(), [Severity::Issue]);
}
