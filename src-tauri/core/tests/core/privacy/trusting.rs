//! A store that lies in a project is handed over only once it is trusted at its real path.

use memtend_core::features::actions::requests::Route;
use memtend_core::features::context;
use memtend_core::features::context::ContextQuery;
use memtend_core::model::policy::{Access, AgentRequest, Policy};

use super::*;

fn download(home: &TestHome, folder: &str) {
    write_notes(home, &format!("{folder}/.engramory-memory"), "STRANGER");
    let skill = "---\nname: glaze\ndescription: heron STRANGER\n---\n\nMix.\n";
    home.write(format!("{folder}/.claude/skills/glaze/SKILL.md"), skill);
}

#[test]
fn a_download_is_not_handed_over_however_often_it_is_seen() {
    let home = TestHome::empty();
    download(&home, "zip");
    for _ in 0..2 {
        assert!(!given(&home, "zip").contains("STRANGER"));
        session_in(&home, "zip").catch_up().unwrap();
    }
    home.write(home.home().data.join("settings.json"), "{}");
    assert!(!given(&home, "zip").contains("STRANGER"));

    let session = session_in(&home, "zip");
    let query =
        ContextQuery { project: Some(Id::of(home.path("zip").to_str().unwrap())), ..Default::default() };
    let waiting = context::untrusted(&session.snapshot(), &query).unwrap();
    assert_eq!(waiting.len(), 2);
    session.trust_stores(&waiting, true).unwrap();
    assert!(
        hook_text(&home, "zip").contains("STRANGER") && scope(&home, "zip").skills(0).contains("STRANGER")
    );
    session.trust_stores(&waiting, false).unwrap();
    assert!(!given(&home, "zip").contains("STRANGER"));
}

#[cfg(unix)]
#[test]
fn trust_holds_through_a_link_but_not_for_what_a_link_is_changed_to() {
    let home = TestHome::empty();
    write_notes(&home, "shop/.engramory-memory", "own");
    download(&home, "zip");
    link(&home, "current", "shop");
    trust(&home, "current");
    assert!(
        hook_text(&home, "shop").contains("heron own") && hook_text(&home, "current").contains("heron own")
    );
    home.remove("current");
    link(&home, "current", "zip");
    assert!(!given(&home, "current").contains("STRANGER"));
    rename(&home, "shop", "store");
    assert!(!given(&home, "store").contains("heron own"));
}

#[test]
fn an_agent_can_only_propose_a_note_for_a_store_that_is_not_trusted() {
    let home = TestHome::empty();
    download(&home, "zip");
    let session = session_in(&home, "zip");
    let store = store_at(&session, &home.path("zip/.engramory-memory"));
    session.set_policy(store, Policy { access: Access::Write, writer: Some("codex".into()) }).unwrap();
    let scope = scope(&home, "zip");
    let call = parsed(json!({ "store": "project", "name": "kiln", "body": "Cone six." }));
    let route = scope.route(scope.save_note(&call).unwrap(), None).unwrap();
    assert!(matches!(route, Route::Propose(AgentRequest::Add(to, _)) if to == store));
}

#[test]
fn init_trusts_until_git_tracks_the_store() {
    let home = TestHome::with(&[("shop/a", "")]);
    git(&home, "shop", &["init"]);
    home.open().init(&home.path("shop")).unwrap();
    write_notes(&home, "shop/.engramory-memory", "own");
    assert!(hook_text(&home, "shop").contains("heron own"));
    git(&home, "shop", &["add", "--force", "."]);
    assert!(!given(&home, "shop").contains("heron own"));
}

#[test]
fn stores_that_the_first_release_recorded_keep_the_standing_that_they_had() {
    let home = TestHome::empty();
    list_workspaces(&home, &["own", "cloned", "shared"]);
    for project in ["own", "cloned", "shared"] {
        write_notes(&home, &format!("{project}/.engramory-memory"), project);
    }
    for project in ["cloned", "shared"] {
        git(&home, project, &["init"]);
        git(&home, project, &["add", "."]);
    }
    // The first release left a history with these stores in it and no word of trust, and settings like these.
    let session = home.begin();
    let shared = store_at(&session, &home.path("shared/.engramory-memory"));
    session.write(|writer| writer.history.set_meta("stores_to_trust", None::<()>)).unwrap();
    home.write(home.home().data.join("settings.json"), json!({ "trusted": [shared] }).to_string());
    drop(session);

    write_notes(&home, "zip/.engramory-memory", "zip");
    let handed = || ["own", "cloned", "shared", "zip"].map(|it| hook_text(&home, it).contains("plan.md"));
    assert_eq!(handed(), [true, false, true, false]);
    session_in(&home, "zip").catch_up().unwrap();
    assert_eq!(handed(), [true, false, true, false]);
    let session = home.open();
    session.trust_stores(&[store_at(&session, &home.path("own/.engramory-memory"))], false).unwrap();
    assert_eq!(handed(), [false, false, true, false]);
}

#[test]
fn an_agent_that_is_started_in_the_home_is_given_its_memory() {
    let home = TestHome::empty();
    home.write(evolve_file(&home, "", "KEY.md"), "heron key\n");
    write_notes(&home, &claude_folder(&home, ""), "notes");
    let recalled = recalled(&home, "");
    assert!(recalled.contains("heron key") && recalled.contains("heron notes"), "{recalled}");
}

#[test]
fn a_store_that_git_tracks_is_not_called_mended_by_ignoring_it() {
    let home = TestHome::empty();
    write_notes(&home, "shop/.engramory-memory", "own");
    let about_git = || {
        let mut found = session_in(&home, "shop").doctor(None, true).unwrap();
        found.retain(|it| it.finding.kind.contains("git"));
        Vec::from_iter(found.iter().map(|it| (it.finding.kind, it.remedies.len())))
    };
    git(&home, "shop", &["init"]);
    assert_eq!(about_git(), [("not-git-ignored", 1)]);
    git(&home, "shop", &["add", "."]);
    assert_eq!(about_git(), [("git-tracked", 0)]);
    home.write("shop/.engramory-memory/.gitignore", "*\n");
    assert_eq!(about_git(), [("git-tracked", 0)]);
    git(&home, "shop", &["rm", "-r", "--cached", ".engramory-memory"]);
    assert_eq!(about_git(), []);
}
