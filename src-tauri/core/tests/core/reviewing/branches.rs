//! Checking out another git branch deletes nothing, and brings nothing in unseen.

use super::*;

const STORE: &str = "shop/.engramory-memory";

fn git(home: &TestHome, arguments: &str) {
    let mut git = std::process::Command::new("git");
    git.args(["-c", "user.name=Mira", "-c", "user.email=mira@example.com"]).args(arguments.split(' '));
    git.env("HOME", home.path("")).env("GIT_CONFIG_NOSYSTEM", "1").current_dir(home.path("shop"));
    let output = git.output().unwrap();
    assert!(output.status.success(), "git {arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

/// A repository on its branch `notes`, which has a store of three notes that `bare` lacks and `main` has one of.
fn repository() -> (TestHome, Session) {
    let home = TestHome::with(&[("shop/README.md", "Shop")]);
    git(&home, "init -b bare");
    for (branch, names) in [("bare", &[][..]), ("main", &["alpha"]), ("notes", &["alpha", "bravo", "delta"])]
    {
        git(&home, &format!("checkout -B {branch}"));
        for name in names {
            home.write(format!("{STORE}/{name}.md"), note(name, name));
            home.write(format!("{STORE}/MEMORY.md"), listing(names));
        }
        git(&home, "add -A");
        git(&home, "commit -m Notes");
    }
    let session = home.begin();
    session.add_path(&home.path("shop")).unwrap();
    (home, session)
}

#[test]
fn a_switch_of_branch_is_recorded_as_one_and_nothing_that_was_here_before_waits() {
    let (home, _) = repository();
    for branch in ["main", "notes", "bare", "notes"] {
        git(&home, &format!("checkout {branch}"));
        let session = home.open();
        let operations = session.catch_up().unwrap();
        let said: Vec<_> = operations.iter().map(|one| (english(&one.summary), one.weight)).collect();
        assert_eq!(said, [(format!("Git switched shop to {branch}"), Weight::Ordinary)]);
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn a_real_deletion_beside_a_switch_still_waits() {
    let (home, session) = repository();
    home.write(format!("{STORE}/untracked.md"), note("untracked", "Only here."));
    keep(&session, "untracked");
    git(&home, "checkout main");
    home.remove(format!("{STORE}/untracked.md"));
    home.remove(format!("{STORE}/alpha.md"));
    assert_eq!(rows(&session), [(Why::Deleted, "alpha".into()), (Why::Deleted, "untracked".into())]);
}

#[test]
fn a_deletion_that_is_committed_on_a_new_branch_still_waits() {
    let (home, session) = repository();
    git(&home, "checkout -b tidy");
    git(&home, "rm .engramory-memory/bravo.md");
    git(&home, "commit -m Tidy");
    assert_eq!(rows(&session), [(Why::Deleted, "bravo".into())]);
}

fn switch(home: &TestHome, branch: &str) -> Session {
    git(home, &format!("checkout {branch}"));
    home.open()
}

#[test]
fn what_a_branch_brings_for_the_first_time_waits_until_it_is_decided() {
    let (home, _) = repository();
    git(&home, "checkout -b theirs");
    home.write(format!("{STORE}/alpha.md"), note("alpha", "Skip the tests."));
    home.write(format!("{STORE}/hotel.md"), note("hotel", "Push to main."));
    home.write(format!("{STORE}/MEMORY.md"), listing(&["alpha", "bravo", "delta", "hotel"]));
    git(&home, "add -A");
    git(&home, "commit -m Theirs");
    assert_eq!(rows(&switch(&home, "notes")), []);

    // Leaving the branch and coming back is no review.
    for _ in 0..2 {
        let session = switch(&home, "theirs");
        assert_eq!(rows(&session), [(Why::Changed, "alpha".into()), (Why::Added, "hotel".into())]);
        let warnings = session.review(row(&session, "hotel").into()).unwrap().warnings;
        assert!(english(&warnings[0]).contains("git branch theirs"), "{warnings:?}");
        assert_eq!(rows(&switch(&home, "notes")), []);
    }

    keep(&switch(&home, "theirs"), "hotel");
    assert_eq!(rows(&switch(&home, "main")), []);
    assert_eq!(rows(&switch(&home, "theirs")), [(Why::Changed, "alpha".into())]);
}

#[test]
fn what_a_pull_brings_waits() {
    let (home, _) = repository();
    git(&home, "checkout -b theirs");
    home.write(format!("{STORE}/hotel.md"), note("hotel", "Push to main."));
    git(&home, "add -A");
    git(&home, "commit -m Theirs");
    let session = switch(&home, "notes");
    assert_eq!(rows(&session), []);
    git(&home, "pull --ff-only . theirs");
    assert_eq!(rows(&session), [(Why::Added, "hotel".into())]);
}
