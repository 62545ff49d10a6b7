//! Memory Evolve's own sync: resolving its conflicts, and finding its damage.

use memtend_core::features::inbox::Why;
use memtend_core::features::sync::KeepBoth;

use super::*;

const ROOT: &str = ".dsh/memories";
const PROJECT: &str = ".dsh/memories/projects/0123456789ab";

fn files_of(side: &serde_json::Value) -> BTreeMap<String, String> {
    serde_json::from_value(side.clone()).unwrap()
}

#[test]
fn its_conflicts_are_resolved_to_the_plugins_own_bytes() {
    let mut resolved = 0;
    for case in vectors("sync.jsonl").iter().filter(|case| case["resolve"].is_array()) {
        let machine = Machine { home: TestHome::empty(), name: "laptop".into() };
        let folder = if case["fileset"] == "project" { PROJECT } else { ROOT };
        for (name, text) in files_of(&case["after"]) {
            machine.write(format!("{folder}/{name}"), text);
        }
        for step in case["resolve"].as_array().unwrap().iter().filter(|step| step["outcome"] == "ok") {
            let clock = Clock { next_id: step["newId"].as_str().map(String::from), ..Clock::default() };
            let session = Session::with_clock(machine.home(), clock);
            let row = inbox(&session).remove(step["number"].as_u64().unwrap() as usize - 1);
            assert_eq!(row.why, Why::Conflict);
            let target = Target::from(row.row.id);
            let outcome = match step["choice"].as_str().unwrap() {
                "theirs" => session.apply(&Action::Approve { items: vec![target.into()] }),
                "ours" => session.apply(&Action::Reject { items: vec![target] }),
                _ => session.apply(&KeepBoth(target)),
            };
            outcome.unwrap();
            assert_eq!(machine.files(folder), files_of(&step["after"]), "{}", case["name"]);
            resolved += 1;
        }
    }
    assert_eq!(resolved, 7);
}

#[test]
fn choosing_the_side_that_deleted_an_entry_keeps_it_deleted() {
    let case = vectors("sync.jsonl")
        .into_iter()
        .find(|case| case["name"] == "conflict/edit-against-delete")
        .unwrap();
    let machine = Machine { home: TestHome::empty(), name: "laptop".into() };
    let mut files = files_of(&case["after"]);
    files.iter().for_each(|(name, text)| machine.write(format!("{PROJECT}/{name}"), text));
    machine.act(|session| Action::Reject { items: vec![inbox(session)[0].row.id.into()] });
    files.remove("CONFLICTS.md");
    assert_eq!(machine.files(PROJECT), files);
}

#[test]
fn health_finds_the_damage_that_it_is_known_to_do() {
    let machine = Machine { home: TestHome::empty(), name: "laptop".into() };
    machine.project("shop", Some("https://git.example/ada/shop.git"));
    let old = memtend_core::text::sha1(machine.path("shop").to_str().unwrap(), 12);
    machine.write(format!("{ROOT}/projects/{old}/KEY.md"), "[2026-01-01] Prices are in cents.\n");
    machine.write(
        format!("{ROOT}/projects/ee5e695f105c/PROVENANCE"),
        r#"{"projectId":"ee5e695f105c","enabled":true}"#,
    );
    machine.write(format!("{ROOT}/PROVENANCE"), r#"{"projectId":"0123456789ab","tracks":{"memory":true}}"#);
    machine.write(FACTS, "[2026-01-01] 结账\u{fffd}\u{fffd}面不要缓存。\n");
    let root = machine.path(ROOT);
    git(&root, &["init", "--quiet"]);
    git(&root, &["remote", "add", "origin", "https://git.example/ada/memory.git"]);
    let empty = git(&root, &["write-tree"]);
    for name in ["refs/heads/memory-global", "refs/remotes/origin/dsh-shared/memory-global"] {
        git(&root, &["update-ref", name, &git(&root, &["commit-tree", "-m", name, &empty])]);
    }

    let session = machine.open();
    let catalog = session.catalog();
    let stores: Vec<&Store> = catalog.stores().collect();
    let checks = catalog.survey().known_agents.with_id("memory-evolve").unwrap().health().unwrap();
    let mut kinds: Vec<&str> =
        checks.check_projects(&catalog, &stores, session.home()).iter().map(|it| it.kind).collect();
    kinds.sort();
    assert_eq!(kinds, ["sync-garbled", "sync-left-behind", "sync-other-origin", "sync-unrelated"]);
}
