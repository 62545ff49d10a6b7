use std::sync::{Arc, mpsc};
use std::time::Duration;

use memtend_core::features::transfer::moved;
use memtend_core::model::*;
use memtend_core::session::watch::Watch;

use super::*;

/// A user's home on another machine, mounted at `mount` in a folder of its own.
fn server() -> TestHome {
    let server = TestHome::empty();
    let write = |path: &str, text: &str| server.write(format!("mount/{path}"), text);
    let (api, tool) = (Path::new("/home/ada/api"), Path::new("/srv/tool"));
    write(".dsh/storages/workspace.json", &workspaces(&[api, tool]));
    write(FACTS, "[2026-01-01] Runs Debian\n");
    write(INDEX, "- Server note\n");
    write(QUEUE, &suggestion("key", "Listens on 80", tool.to_str()));
    write(&evolve_file(tool, "KEY.md"), "[2026-01-01] Built with make\n");
    write(&claude_file(api, "a.md"), &note("a", "By Claude"));
    write("api/.engramory-memory/MEMORY.md", "");
    write("api/.engramory-memory/b.md", &note("b", "In the project"));
    write(".hermes/memories/USER.md", "Server user");
    server
}

#[test]
fn another_machines_projects_are_its_own_and_are_not_gone() {
    let (home, server) = (TestHome::with(&[(FACTS, "[2026-01-01] Runs Arch\n")]), server());
    let session = home.begin();
    session.add_home("lab", &server.path("mount"), false).unwrap();
    let catalog = session.catalog();
    let project = |kind, words| catalog.project_of(&find(&session, kind, words)).unwrap().name.clone();
    assert_eq!([project(Kind::Note, "By Claude"), project(Kind::Note, "In the project")], ["api (lab)"; 2]);
    assert_eq!([project(Kind::Fact, "with make"), project(Kind::Suggestion, "Listens")], ["tool (lab)"; 2]);
    let store = catalog.store(find(&session, Kind::Fact, "Debian").store).unwrap();
    assert_eq!(english(&store.name()), "Global facts (lab)");
    assert_eq!(store.read_only.as_ref().unwrap().code(), "remote");
    assert!(moved::stranded(&catalog).is_empty() && moved::homes(&catalog)[0].checked.is_some());
    let health = format!("{:?}", session.doctor(None, true).unwrap());
    assert!(!health.contains("project-gone"), "{health}");

    for (name, folder) in
        [("lab", server.path("mount/api")), ("own", home.path(".dsh")), ("no", server.path("no"))]
    {
        assert_eq!(session.add_home(name, &folder, false).unwrap_err().code(), "invalid");
    }
    session.remove_home("lab").unwrap();
    assert_eq!(
        (items(&session, Kind::Fact).len(), finding_kinds(&session), activity(&session)),
        (1, vec![], vec![])
    );
}

#[test]
fn a_second_dsh_home_shares_this_machines_projects_and_its_backup_goes_to_its_namesake() {
    let second = |home: &TestHome| {
        home.write("work/.dsh/storages/workspace.json", "{}");
        home.write("work/.dsh/memories/USER.md", "");
        home.open().add_home("work", &home.path("work/.dsh"), false).unwrap();
    };
    let from = with_shop();
    from.write(format!("work/{}", evolve_file(from.path("code/shop"), "KEY.md")), "At work\n");
    second(&from);
    let session = from.open();
    let store = session.catalog().store(find(&session, Kind::Fact, "At work").store).unwrap().clone();
    assert_eq!(
        (store.label.as_deref(), english(&store.place()), store.read_only),
        (Some("work"), "shop".into(), None)
    );

    let (archive, to) = (backup_of(&from), TestHome::empty());
    assert_eq!(import(&to.open(), &archive).skipped.len(), 2);
    second(&to);
    assert!(import(&to.open(), &archive).skipped.is_empty());
    assert_eq!(to.read(format!("work/{}", evolve_file(to.path("code/shop"), "KEY.md"))), "At work\n");
}

#[test]
fn a_home_that_vanishes_and_returns_leaves_no_trace() {
    for folder in ["mount", "mount/.dsh"] {
        let (home, server) = (TestHome::with(&[(FACTS, "")]), server());
        let (mount, away) = (server.path(folder), server.path("away"));
        let session = Arc::new(home.begin());
        session.add_home("lab", &mount, false).unwrap();
        let (waiting, facts) = (inbox(&session).len(), items(&session, Kind::Fact));
        let (tell, told) = mpsc::channel();
        let _watch = Watch::start(session.clone(), move |_| _ = tell.send(()));
        let until_online = |online| loop {
            told.recv_timeout(Duration::from_secs(20)).expect("told of the home");
            if moved::homes(&session.catalog())[0].online == online {
                break;
            }
        };
        until_online(true);

        // Unmounting leaves an empty folder.
        std::fs::rename(&mount, &away).and_then(|()| std::fs::create_dir(&mount)).unwrap();
        session.catch_up().unwrap();
        until_online(false);
        assert_eq!(finding_kinds(&home.begin()), ["home-offline"]);
        assert!(moved::homes(&session.catalog())[0].stores >= 4);

        std::fs::remove_dir(&mount).and_then(|()| std::fs::rename(&away, &mount)).unwrap();
        until_online(true);
        session.catch_up().unwrap();
        assert_eq!((activity(&session), inbox(&session).len()), (vec![], waiting));
        assert_eq!((items(&session, Kind::Fact), finding_kinds(&session)), (facts, vec![]));
    }
}
