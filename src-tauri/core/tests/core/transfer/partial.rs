//! A backup holds everything that it should, or is not made.

use std::io::Read;

use memtend_core::model::Refusal;

use super::*;

fn with_a_good_backup() -> (TestHome, Vec<u8>) {
    let home = with_shop();
    home.write(FACTS, "A fact\n");
    home.begin().back_up(&home.path("good.tgz"), false, false).unwrap();
    let bytes = std::fs::read(home.path("good.tgz")).unwrap();
    (home, bytes)
}

#[track_caller]
fn assert_fails(home: &TestHome, good: &[u8], naming: &str) {
    let session = home.open();
    for (name, overwrite) in [("good.tgz", true), ("new.tgz", false)] {
        let said = english(&session.back_up(&home.path(name), overwrite, false).unwrap_err().phrase());
        assert!(said.starts_with("No backup was made") && said.contains(naming), "{said}");
    }
    assert_eq!(session.back_up_partly(&home.path("good.tgz"), false).unwrap_err().code(), "exists");
    assert!(std::fs::read(home.path("good.tgz")).unwrap() == good && !home.path("new.tgz").exists());

    let done = session.back_up_partly(&home.path("rest.tgz"), false).unwrap();
    assert!(done.is_partial && done.files > 0 && done.skipped[0].path.to_str().unwrap().contains(naming));
}

/// Permissions do not stop a superuser, but a link to itself stops anyone.
#[cfg(unix)]
#[test]
fn a_store_that_cannot_be_listed_fails_the_backup_and_the_good_one_stays() {
    for folder in [".claude/projects", ".dsh/memories/projects", "code/shop/.engramory-memory", FACTS] {
        for target in [folder, "unmounted/disk"] {
            let (home, good) = with_a_good_backup();
            rename(&home, folder, "aside");
            std::os::unix::fs::symlink(home.path(target), home.path(folder)).unwrap();
            assert_fails(&home, &good, folder);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_carried_fails_the_backup() {
    let (home, good) = with_a_good_backup();
    home.write("code/shop/.engramory-memory/a\\b.txt", "Only copy");
    assert_fails(&home, &good, "b.txt");
}

#[test]
fn a_home_that_is_offline_fails_the_backup() {
    let (home, good) = with_a_good_backup();
    let server = TestHome::with(&[(&format!("lab-mount/{FACTS}"), "Runs Debian\n")]);
    home.open().add_home("lab", &server.path("lab-mount"), false).unwrap();
    rename(&server, "lab-mount", "away");
    assert_fails(&home, &good, "lab-mount");
}

#[test]
fn the_last_copy_of_a_deleted_projects_notes_is_not_replaced() {
    let (home, good) = with_a_good_backup();
    std::fs::remove_dir_all(home.path("code/shop")).unwrap();
    let session = home.open();
    let Err(Refusal::Invalid { why }) = session.back_up(&home.path("good.tgz"), true, false) else {
        panic!()
    };
    assert!(why.key == "backup-last-copy" && std::fs::read(home.path("good.tgz")).unwrap() == good);

    session.back_up(&home.path("new.tgz"), false, false).unwrap();
    let done = session.back_up(&home.path("new.tgz"), true, false).unwrap();
    assert_eq!(done.skipped[0].path, home.path("code/shop/.engramory-memory"));
}

#[test]
fn a_backup_that_was_gunzipped_imports_and_is_still_checked() {
    let (home, zipped) = with_a_good_backup();
    let mut tar = Vec::new();
    flate2::read::GzDecoder::new(&zipped[..]).read_to_end(&mut tar).unwrap();
    home.write("good.tar", &tar);
    home.write("cut.tar", &tar[..tar.len() - 2048]);
    let to = TestHome::empty();
    let session = to.open();
    assert!(english(&session.open_backup(&home.path("cut.tar")).unwrap_err().phrase()).contains("cut short"));
    import(&session, &session.open_backup(&home.path("good.tar")).unwrap());
    assert_eq!(to.read(FACTS), "A fact\n");
}

#[test]
fn a_backup_never_replaces_a_memory_file() {
    let home = TestHome::with(&[(FACTS, "[2026-09-14] The shell is fish.\n")]);
    let session = home.begin();
    let refusal = session.back_up(&home.path(FACTS), true, false).unwrap_err();
    assert!(english(&refusal.phrase()).contains("holds memory"), "{refusal:?}");
    assert_eq!(home.read(FACTS), "[2026-09-14] The shell is fish.\n");
}
