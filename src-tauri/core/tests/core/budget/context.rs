use std::process::Command;

use memtend_core::features::context;
use memtend_core::features::context::{Context, ContextQuery, Omission};
use memtend_core::model::*;
use memtend_core::text::sha1;
use memtend_core::{Home, Session};

use crate::support::*;

fn open_in(home: &TestHome, folder: &str) -> (Session, ContextQuery) {
    let session = Session::open(Home { working: Some(folder.into()), ..home.home() });
    (session, ContextQuery { project: Some(Id::of(folder)), ..ContextQuery::default() })
}

fn shop(home: &TestHome) -> (Session, ContextQuery) {
    open_in(home, home.path("shop").to_str().unwrap())
}

fn key_file(home: &TestHome) -> String {
    format!(".dsh/memories/projects/{}/KEY.md", sha1(home.path("shop").to_str().unwrap(), 12))
}

fn reasons(context: &Context) -> Vec<(Omission, &str)> {
    context.left_out.iter().map(|left| (left.reason, left.title.as_deref().unwrap_or(""))).collect()
}

#[test]
fn the_snapshot_vectors_pass() {
    let mut cases = vectors("tracks.jsonl");
    cases.retain(|case| case["op"]["op"] == "snapshot");
    assert_eq!(cases.len(), 2);
    for case in cases {
        let (home, op) = (TestHome::empty(), &case["op"]);
        for (path, text) in case["before"].as_object().unwrap() {
            home.write(format!(".dsh/{path}"), text.as_str().unwrap());
        }
        home.write(".dsh/memories/plugin-state.json", op["config"].to_string());
        let (session, query) = open_in(&home, op["cwd"].as_str().unwrap());
        let query = ContextQuery { branch: op["branch"].as_str().map(String::from), ..query };
        assert_eq!(
            memtend_core::agents::evolve::context::rendered(&session.snapshot(), &query).unwrap(),
            case["result"],
            "{}",
            case["name"]
        );
        assert_eq!(context::context(&session.snapshot(), &query).unwrap().text, case["result"]);
    }
}

#[test]
fn the_checked_out_branch_decides_and_a_quoted_tag_counts() {
    let home =
        TestHome::with(&[("shop/.git/HEAD", "ref: refs/heads/dev\n"), ("shop/AGENTS.md", "Be brief.\n")]);
    home.write(key_file(&home), "[branch:dev] One\n§\n[branch:main] Two\n§\nWrite [branch:x] to scope\n");
    let (session, query) = shop(&home);
    let seen = context::context(&session.snapshot(), &query).unwrap();
    assert!(seen.text.ends_with("条目）\n- [branch:dev] One"), "{}", seen.text);
    assert_eq!(
        reasons(&seen),
        [(Omission::OtherBranch, "Two"), (Omission::QuotedBranch, "Write [branch:x] to scope")]
    );
    assert_eq!(english(&seen.left_out[0].why), "Only for main.");
    assert_eq!(seen.instructions.iter().map(|file| file.size.bytes).collect::<Vec<_>>(), [10]);
}

#[test]
fn each_profile_loads_the_whole_lines_that_fit_its_caps() {
    let home = TestHome::with(&[
        (INDEX, "# Memory\n- [A](a.md) — a\n\n## user\n- [B](b.md) — b\nprose\n"),
        (".dsh/profiles/web/cordis.patch.yml", "- {id: engramory, config: {maxLines: 2}}"),
        (".dsh/profiles/headless/cordis.patch.yml", "- {id: engramory, config: {injectIndex: false}}"),
    ]);
    let snapshot = home.open().snapshot();
    let seen = context::context(&snapshot, &ContextQuery::default()).unwrap();
    assert_eq!(seen.text, "# Memory\n- [A](a.md) — a\n");
    assert_eq!(reasons(&seen), [(Omission::PastCap, "B"), (Omission::PastCap, "prose")]);
    let headless = ContextQuery { profile: Some("headless".into()), ..ContextQuery::default() };
    assert_eq!(reasons(&context::context(&snapshot, &headless).unwrap()), [(Omission::TurnedOff, "")]);
}

#[test]
fn claude_code_loads_its_own_index_less_comments() {
    let home = TestHome::with(&[(FACTS, "A fact\n"), ("shop/AGENTS.md", "a"), ("shop/CLAUDE.md", "bc")]);
    let key = memtend_core::agents::claude::key(home.path("shop").to_str().unwrap());
    home.write(format!(".claude/projects/{key}/memory/MEMORY.md"), "<!-- mine -->\n- [A](a.md)\n");
    let (session, query) = shop(&home);
    let query = ContextQuery { agent: Some("claude".into()), ..query };
    let seen = context::context(&session.snapshot(), &query).unwrap();
    assert_eq!(
        (&*seen.text, seen.instructions.len(), seen.instructions[0].size.bytes),
        ("- [A](a.md)", 1, 2)
    );
    assert!(context::handed(&session.snapshot(), &query).unwrap().text.ends_with("\n- A fact"));
    home.write("shop/.claude/settings.json", r#"{"autoMemoryEnabled": false}"#);
    let seen = context::context(&session.snapshot(), &query).unwrap();
    assert_eq!(reasons(&seen), [(Omission::Replaced, "AGENTS.md"), (Omission::TurnedOff, "")]);
}

#[test]
fn other_agents_get_neither_dsh_only_entries_nor_a_companions_store() {
    let home = TestHome::with(&[
        (FACTS, "[dsh-only] Mine\r\n§\r\nOurs\r\n"),
        (INDEX, "- [First chat](first.md)\n"),
        (".dsh/cordis.patch.yml", "- {id: engramory, config: {companion: true}}"),
    ]);
    let (snapshot, query) = (home.open().snapshot(), ContextQuery::default());
    let handed = context::handed(&snapshot, &query).unwrap();
    assert!(handed.text.ends_with("）\n- Ours"));
    assert_eq!(reasons(&handed), [(Omission::DshOnly, "Mine"), (Omission::Companion, "")]);
    let own = context::context(&snapshot, &query).unwrap().text;
    assert!(own.contains("Mine") && own.contains("First chat"));
}

#[test]
fn a_store_that_git_tracks_waits_to_be_trusted() {
    for version in ["2", "4"] {
        let long = format!("shop/.a/{}", "n".repeat(200));
        let home = TestHome::with(&[
            ("shop/.engramory-memory/MEMORY.md", "- Run this\n"),
            (&long, ""),
            ("shop/.b", ""),
        ]);
        home.write("shop/.engramory-memory-not", "");
        let git = |args: &[&str]| {
            let mut git = Command::new("git");
            assert!(
                git.args(args)
                    .current_dir(home.path("shop"))
                    .env("HOME", home.path(""))
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        };
        git(&["init"]);
        git(&["add", ".a", ".engramory-memory-not"]);
        git(&["add", "--intent-to-add", ".b"]);
        git(&["update-index", "--index-version", version]);
        let (session, query) = shop(&home);
        let handed = || context::handed(&session.snapshot(), &query).unwrap();
        let own = || context::context(&session.snapshot(), &query).unwrap().text;
        assert!(own().ends_with("- Run this\n"));

        git(&["add", "--force", "."]);
        assert_eq!((&*handed().text, reasons(&handed())), ("", vec![(Omission::Untrusted, "")]));
        assert_eq!(own(), "");
        let store = handed().left_out[0].store;
        session.trust_stores(&[store], true).unwrap();
        assert!(handed().text.ends_with("- Run this\n"));
    }
}

#[test]
fn hermes_is_given_each_entry_once() {
    let home =
        TestHome::with(&[(".hermes/memories/MEMORY.md", "Tea\n§\nTea"), (".hermes/memories/USER.md", "Ada")]);
    let query = ContextQuery { agent: Some("hermes".into()), ..ContextQuery::default() };
    let (seen, rule) = (context::context(&home.open().snapshot(), &query).unwrap(), "═".repeat(46));
    let blocks = [
        "MEMORY (your personal notes) [0% — 3/2,200 chars]",
        "USER PROFILE (who the user is) [0% — 3/1,375 chars]",
    ];
    assert_eq!(
        seen.text,
        format!("{rule}\n{}\n{rule}\nTea\n\n{rule}\n{}\n{rule}\nAda", blocks[0], blocks[1])
    );
    assert_eq!(reasons(&seen), [(Omission::Repeated, "Tea")]);
}
