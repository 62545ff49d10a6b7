//! Asking git about a checkout that may be a stranger's.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use memtend_core::disk::git;

use crate::support::*;

#[test]
fn git_says_what_is_tracked_and_runs_nothing_that_the_checkout_names() {
    let home =
        TestHome::with(&[("shop/.Notes/a.md", "A"), ("shop/.notes-not/a.md", "A"), ("shop/own/a.md", "A")]);
    let shop = home.path("shop");
    let run = |arguments: &[&str]| {
        let done = Command::new("git").args(arguments).current_dir(&shop).env("HOME", home.path("")).output();
        assert!(done.unwrap().status.success());
    };
    std::os::unix::fs::symlink("own", shop.join("linked")).unwrap();
    run(&["init"]);
    run(&["add", ".Notes", "linked"]);
    let tracked =
        || [".notes", ".notes-not", "linked/memory", "own"].map(|name| git::tracks(&shop, &shop.join(name)));
    assert_eq!(tracked(), [true, false, true, false]);

    run(&["add", "own"]);
    home.write("monitor", format!("#!/bin/sh\ntouch '{}'\n", home.path("ran").display()));
    std::fs::set_permissions(home.path("monitor"), PermissionsExt::from_mode(0o755)).unwrap();
    run(&["config", "core.fsmonitor", home.path("monitor").to_str().unwrap()]);
    assert_eq!(tracked(), [true, false, true, true]);
    assert!(!home.path("ran").exists());

    home.write("shop/.git/index", "damaged");
    assert_eq!(tracked(), [true; 4]);
}
