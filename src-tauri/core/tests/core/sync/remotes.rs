//! Remotes that are refused, away, rewound or newer.

use super::*;

#[test]
fn a_projects_own_remote_and_an_address_with_a_password_are_refused() {
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[]);
    laptop.project("shop", Some("git@git.example:ada/shop.git"));
    let checkout = laptop.path("shop/.git");
    let (in_checkout, in_agents) = (laptop.path("shop/backup.git"), laptop.path(".claude/backup.git"));
    for (typed, why) in [
        ("https://git.example/Ada/shop/", "the code of shop"),
        ("work-account:ada/shop.git", "the code of shop"),
        ("ssh://git@git.example:2222/ada/shop", "the code of shop"),
        (checkout.to_str().unwrap(), "the code of shop"),
        (in_checkout.to_str().unwrap(), "That is inside"),
        (in_agents.to_str().unwrap(), "That is inside"),
        ("https://ada:tulip@git.example/ada/memory", "password"),
        ("--upload-pack=touch", "not a git remote"),
        ("ext::sh -c true", "not a git remote"),
    ] {
        let refusal =
            laptop.open().set_up_sync(&SyncSetup { remote: typed.into(), ..Default::default() }).unwrap_err();
        assert!(english(&refusal.phrase()).contains(why), "{typed}");
    }
}

#[test]
fn a_rewound_or_emptied_remote_loses_and_revives_nothing() {
    let remote = Remote::new();
    let (laptop, desktop) =
        remote.pair(&[(FACTS, &entries(&["[2026-01-01] Uses fish.", "[2026-01-02] Likes tea."]))]);
    let early = remote.tip();
    let facts = entries(&["[2026-01-02] Likes tea.", "[2026-01-03] Has a cat."]);
    laptop.act(|session| Action::Delete { items: targets([&find(session, Kind::Fact, "fish")]) });
    laptop.write(FACTS, &facts);
    settle(&laptop, &desktop);

    for damage in [["update-ref", "refs/heads/memtend", &early], ["update-ref", "-d", "refs/heads/memtend"]] {
        remote.git(&damage);
        assert!(english(&desktop.sync().warnings[0]).contains("lost some of its history"));
        settle(&laptop, &desktop);
        assert_eq!([laptop.read(FACTS), desktop.read(FACTS)], [facts.clone(), facts.clone()]);
        assert_eq!(
            remote.git(&["show", "memtend:global/memory-evolve/global_facts/MEMORY.md"]),
            facts.trim()
        );
    }
}

#[test]
fn a_move_to_another_remote_sends_everything_and_raises_no_alarm() {
    let (old, new) = (Remote::new(), Remote::new());
    let laptop = old.machine("laptop", &[(FACTS, "[2026-01-01] Uses fish.\n")]);
    laptop.sync();
    laptop.set_up(new.path().to_str().unwrap());
    let report = laptop.sync();
    assert_eq!((report.sent, report.warnings), (1, vec![]));
}

#[test]
fn a_newer_format_stops_the_round_and_the_status_says_why() {
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[(FACTS, "[2026-01-01] Uses fish.\n")]);
    laptop.sync();
    remote.commit(&[
        ("memtend.json", r#"{"format": 2}"#),
        ("global/memory-evolve/global_facts/MEMORY.md", "New.\n"),
    ]);
    let tip = remote.tip();
    laptop.append(FACTS, "§\n[2026-01-02] Likes tea.\n");
    let before = laptop.snapshot();

    assert!(laptop.open().sync().is_err());
    laptop.assert_is(&before);
    assert_eq!(remote.tip(), tip);
    let status = laptop.open().sync_status();
    assert!(status.last.worked.is_some() && english(&status.summary.unwrap()).contains("newer Memtend"));
}

/// A hook on the remote lets another machine's commit in just before the laptop's, once.
#[cfg(unix)]
#[test]
fn a_push_that_another_machine_beats_is_merged_and_tried_again() {
    use std::os::unix::fs::PermissionsExt;

    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(FACTS, "[2026-01-01] Uses fish.\n")]);
    let early = remote.tip();
    desktop.append(FACTS, "§\n[2026-01-02] Likes tea.\n");
    desktop.sync();
    let later = remote.tip();
    remote.git(&["update-ref", "refs/heads/memtend", &early]);
    let hook = remote.path().join("hooks/update");
    let script = format!("#!/bin/sh\nrm hooks/update\ngit update-ref refs/heads/memtend {later}\n");
    remote.0.write("memory.git/hooks/update", script);
    std::fs::set_permissions(&hook, std::fs::Permissions::from_mode(0o700)).unwrap();

    laptop.append(FACTS, "§\n[2026-01-03] Has a cat.\n");
    let report = laptop.sync();
    assert_eq!((report.received, report.sent, hook.exists()), (1, 1, false));
}
