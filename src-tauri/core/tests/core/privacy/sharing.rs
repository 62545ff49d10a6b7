//! An agent is given only what is positively its to see, with its source.

use memtend_core::model::StampFields;
use memtend_core::model::policy::AgentRequest;

use super::*;

#[test]
fn other_profiles_and_subagents_keep_their_memory_and_the_rest_is_labelled() {
    let skill = |words: &str| format!("---\nname: glaze\ndescription: heron {words}\n---\n\nMix.\n");
    let entity = r#"{"type":"entity","name":"heron SECRET","entityType":"bird","observations":[]}"#;
    let home = TestHome::with(&[
        (FACTS, "heron dsh\n"),
        (".hermes/memories/USER.md", "heron hermes"),
        (".claude/skills/glaze/SKILL.md", &skill("claude")),
        (".hermes/profiles/therapy/memories/USER.md", "heron SECRET"),
        (".hermes/profiles/therapy/skills/glaze/SKILL.md", &skill("SECRET")),
        ("diary/MEMORY.md", "heron SECRET\n"),
        ("diary/notes/MEMORY.md", "heron SECRET\n"),
        ("diary/graph.jsonl", entity),
        (".dsh/profiles/web/cordis.patch.yml", "[]"),
    ]);
    let rows = json!([
        { "id": "dsh-memory-evolve", "config": { "memoryDir": home.path("diary") } },
        { "id": "engramory", "config": { "indexPath": home.path("diary/notes/MEMORY.md") } },
    ]);
    home.write(".dsh/profiles/diary/cordis.patch.yml", rows.to_string());
    let server = json!({ "env": { "MEMORY_FILE_PATH": home.path("diary/graph.jsonl") } });
    home.write(".cursor/mcp.json", json!({ "mcpServers": { "memory": server } }).to_string());
    write_notes(&home, ".claude/agent-memory/reviewer", "SECRET");
    write_notes(&home, "shop/.claude/agent-memory-local/tester", "SECRET");
    let session = session_in(&home, "shop");
    session
        .trust_stores(&[store_at(&session, &home.path("shop/.claude/agent-memory-local/tester"))], true)
        .unwrap();
    assert_eq!(
        session
            .catalog()
            .items_in(|_| true)
            .iter()
            .filter(|it| json!(it).to_string().contains("SECRET"))
            .count(),
        9
    );

    assert_no_secret(&given(&home, "shop"));
    let recalled = recalled(&home, "shop");
    assert!(
        recalled.contains("[memory · from Memory Evolve (.dsh/memories), global] heron dsh"),
        "{recalled}"
    );
    assert!(recalled.contains("[user · from Hermes, global] heron hermes"), "{recalled}");
    assert_eq!(scope(&home, "shop").skills(0), "- glaze: heron claude (from Claude Code, global)");
}

#[test]
fn a_near_miss_does_not_spell_out_a_word_that_is_withheld() {
    let home = TestHome::with(&[(FACTS, "[dsh-only] The codename is kingfisher.\n")]);
    assert!(said(scope(&home, "shop").recall("kingfishar", 500, 0)).starts_with("Nothing found."));
}

fn log_today(home: &TestHome, folder: &str, words: &str) {
    let mut connection = connection(home, folder);
    let scope = connection.scope(|_| true);
    let request: AgentRequest =
        scope.add_entry(Role::DailyLog, &parsed(json!({ "content": words }))).unwrap();
    connection.ask(&scope, &[scope.route(request, None).unwrap()], None).unwrap();
}

#[test]
fn projects_of_one_name_read_only_their_own_daily_entries() {
    let home = TestHome::with(&[("clientA/app/a", ""), ("clientB/app/a", "")]);
    log_today(&home, "clientA/app", "heron of A");
    assert!(!given(&home, "clientB/app").contains("of A"));
    log_today(&home, "clientB/app", "heron of B");
    let [a, b] = ["clientA/app", "clientB/app"].map(|folder| given(&home, folder));
    assert_eq!(
        [a.contains("of A"), a.contains("of B"), b.contains("of A"), b.contains("of B")],
        [true, false, false, true]
    );

    rename(&home, "clientA", "archive");
    session_in(&home, "clientA/app")
        .reattach(Id::of(home.path("clientA/app").to_str().unwrap()), &home.path("archive/app"))
        .unwrap();
    assert!(given(&home, "archive/app").contains("of A"));
}

#[test]
fn an_entry_that_dsh_wrote_for_either_namesake_goes_only_to_the_one_whose_log_has_it() {
    let home = TestHome::with(&[(
        ".dsh/memories/daily/2026-01-01.md",
        "[08:00] [app] heron logged\n§\n[09:00] [app] heron unsure\n",
    )]);
    home.write(evolve_file(&home, "clientA/app", "MEMORY.md"), "[2026-01-01 08:00] heron logged\n");
    let daily = |folder| said(scope(&home, folder).list(Role::DailyLog, &parsed(json!({}))));
    list_workspaces(&home, &["clientA/app"]);
    assert_eq!(daily("clientA/app").lines().count(), 2);
    list_workspaces(&home, &["clientA/app", "clientB/app"]);
    assert_eq!(daily("clientA/app"), "- [2026-01-01] [08:00] [app] heron logged");
    assert_eq!(daily("clientB/app"), "Nothing found.");
}

#[test]
fn a_daily_entry_that_the_person_adds_for_a_project_is_that_projects() {
    let home = TestHome::with(&[("clientA/app/a", "")]);
    let session = session_in(&home, "clientA/app");
    let store = session.catalog().store_for(Role::DailyLog, None).unwrap().id;
    let fields = Fields {
        stamp: StampFields { cwd: Some(home.path("clientA/app")), ..StampFields::default() },
        ..Fields::text("heron of A")
    };
    session.apply(&Action::Add { store, fields }).unwrap();
    assert!(given(&home, "clientA/app").contains("of A") && !given(&home, "clientB/app").contains("of A"));
}

#[test]
fn adding_a_projects_store_or_another_home_does_not_share_it_with_every_project() {
    let skill = "---\nname: glaze\ndescription: heron SECRET\n---\n\nMix.\n";
    let undated = "---\nname: plan\ndescription: Plan\ntype: project\n---\nheron SECRET\n";
    let home = TestHome::with(&[
        ("acme/.git/HEAD", "ref: refs/heads/main\n"),
        ("acme/docs/memory/MEMORY.md", "- [Plan](plan.md)\n"),
        ("acme/docs/memory/plan.md", undated),
        ("zip/.engramory-memory/MEMORY.md", "- [Plan](plan.md)\n"),
        ("zip/.engramory-memory/plan.md", undated),
        ("zip/.claude/skills/glaze/SKILL.md", skill),
        ("work/.dsh/skills/glaze/SKILL.md", skill),
        ("vault/MEMORY.md", "- [Kiln](kiln.md)\n"),
        ("vault/kiln.md", "heron shared\n"),
    ]);
    for folder in ["old/.claude/projects/-elsewhere/memory", "old/moved", "site/.claude/memory"] {
        write_notes(&home, folder, "SECRET");
    }
    write_notes(&home, &format!("old/{}", claude_folder(&home, "shop")), "SECRET");
    home.write(
        "old/.claude/settings.json",
        json!({ "autoMemoryDirectory": home.path("old/moved") }).to_string(),
    );
    home.write("blog/MEMORY.md", "heron SECRET\n");
    list_workspaces(&home, &["acme", "shop", "blog"]);
    let stores = ["acme/docs/memory", "zip/.engramory-memory", "site/.claude/memory", "blog", "vault"];
    for folder in stores.into_iter().chain(["zip/.claude", "work/.dsh", "old/.claude"]) {
        home.open().add_path(&home.path(folder)).unwrap();
    }
    for folder in ["shop", "zip"] {
        assert!(recalled(&home, folder).contains("heron shared"));
        assert_no_secret(&given(&home, folder));
    }
    for folder in ["acme", "site", "blog"] {
        assert!(recalled(&home, folder).contains("heron SECRET"), "{folder}");
    }
}

#[test]
fn a_worktree_starts_with_its_main_checkouts_notes_once_they_are_trusted() {
    let home = TestHome::with(&[]);
    list_workspaces(&home, &["shop"]);
    git(&home, "shop", &["init"]);
    git(&home, "shop", &["commit", "--allow-empty", "-m", "Start"]);
    git(&home, "shop", &["worktree", "add", "../fix"]);
    write_notes(&home, "shop/.engramory-memory", "own");
    assert!(!hook_text(&home, "fix").contains("heron own"));
    trust(&home, "shop");
    assert!(hook_text(&home, "fix").contains("heron own"));
}

#[test]
fn a_daily_entry_stays_its_projects_through_an_edit_and_a_move() {
    let home = TestHome::with(&[("clientA/app/a", "")]);
    list_workspaces(&home, &["clientA/app", "clientB/app"]);
    log_today(&home, "clientA/app", "heron SECRET");
    let session = home.open();
    session.apply(&edit(&find(&session, Kind::Log, "SECRET"), Fields::text("heron SECRET, edited"))).unwrap();
    assert!(given(&home, "clientA/app").contains("edited"));
    assert_no_secret(&given(&home, "clientB/app"));

    rename(&home, "clientA/app", "clientA/web");
    reattach(&home, "clientA/app", "clientA/web").unwrap();
    home.write("clientA/app/b", "");
    assert!(given(&home, "clientA/web").contains("edited"));
    assert_no_secret(&given(&home, "clientA/app"));
}
