//! The stores that have ways of their own: free Markdown, full paths in the text, and lists of records.

use serde_json::{Value, json};

use super::*;

const WORKSPACE: &str = ".openclaw/workspace";
const MEMORY: &str = ".openclaw/workspace/MEMORY.md";
const PROMPTS: &str = ".dsh/memories/prompts.json";
const SHOP: &str = "git@git.example:ada/shop.git";

#[test]
fn openclaws_statements_merge_under_their_headings_and_its_dreams_stay() {
    let remote = Remote::new();
    let (laptop, desktop) =
        remote.pair(&[(MEMORY, "# Work\n\n- Ships on Mondays.\n\n# Home\n\n- Has a cat.")]);
    laptop.write(MEMORY, "# Work\n\n- Ships on Mondays.\n- Uses fish.\n\n# Home\n\n- Has a cat.\n- Rows.\n");
    desktop.write(MEMORY, "# Work\n\n- Ships on Mondays.\n\n# Home\n\n- Has a cat and a dog.");
    let day = format!("{WORKSPACE}/memory/2026-01-05.md");
    laptop.write(&day, "# 2026-01-05\n\nFixed the cart.\n");
    desktop.write(&day, "# 2026-01-05\n\nCalled the harbour.\n");
    laptop.write(format!("{WORKSPACE}/memory/people/mira.md"), "# Mira\n");
    laptop.write(format!("{WORKSPACE}/DREAMS.md"), "A dream.\n");
    settle(&laptop, &desktop);

    let merged = "# Work\n\n- Ships on Mondays.\n- Uses fish.\n\n# Home\n\n- Has a cat and a dog.\n- Rows.\n";
    assert_eq!(laptop.read(MEMORY), merged);
    assert_eq!(laptop.read(&day), "# 2026-01-05\n\nFixed the cart.\n\nCalled the harbour.\n");
    laptop.remove(format!("{WORKSPACE}/DREAMS.md"));
    assert_eq!(laptop.files(WORKSPACE), desktop.files(WORKSPACE));
}

#[test]
fn a_statement_with_a_credential_and_a_hidden_page_stay() {
    let secret = format!("The token is ghp_{}\n\n", "a1B2c3".repeat(6));
    let page = format!("{WORKSPACE}/memory/health.md");
    let remote = Remote::new();
    let laptop =
        remote.machine("laptop", &[(MEMORY, &format!("# Work\n\n{secret}- Rows.\n")), (&page, "SECRET\n")]);
    let desktop = remote.machine("desktop", &[(MEMORY, "# Work\n"), (&page, "SECRET too\n")]);
    laptop.open().hide_path(&laptop.path(&page)).unwrap();
    settle(&laptop, &desktop);
    assert!(desktop.read(MEMORY).contains("- Rows.") && laptop.read(MEMORY).contains(&secret));
    assert!(!remote.history().contains("ghp_") && !remote.history().contains("SECRET"));
    assert_eq!(laptop.sync().sent, 0);
}

#[test]
fn geminis_memory_waits_for_gemini_and_points_at_this_machines_pages() {
    let remote = Remote::new();
    let (laptop, desktop) = (remote.machine("laptop", &[]), remote.machine("desktop", &[]));
    let start_gemini = |machine: &Machine, folder: &str| {
        let name = folder.rsplit('/').next().unwrap();
        machine.write(format!(".gemini/tmp/{name}/.project_root"), machine.path(folder).to_str().unwrap());
        format!(".gemini/tmp/{name}")
    };
    let facts = |machine: &Machine, kept_in: &str| {
        let page: PathBuf = machine.path(kept_in).join("memory").join("staging.md").components().collect();
        format!("- Uses fish.\n- See {} for staging.\n", page.display())
    };
    laptop.project("shop", Some(SHOP));
    desktop.project("work/store", Some(SHOP));
    let here = start_gemini(&laptop, "shop");
    laptop.write(format!("{here}/memory/MEMORY.md"), facts(&laptop, &here) + "- Likes tea.\n");
    laptop.write(format!("{here}/memory/staging.md"), "# Staging\n");
    laptop.act(|session| Action::Archive { items: targets([&find(session, Kind::Fact, "tea")]) });
    settle(&laptop, &desktop);
    assert!(!desktop.path(".gemini").exists());

    let there = start_gemini(&desktop, "work/store");
    settle(&desktop, &laptop);
    assert_eq!(desktop.read(format!("{there}/memory/MEMORY.md")), facts(&desktop, &there));
    assert_eq!(desktop.read(format!("{there}/memory/staging.md")), "# Staging\n");
    assert!(desktop.read(format!("{there}/memory-archive/MEMORY.md")).contains("Likes tea."));
    assert!(!remote.history().contains(memtend_core::disk::name(&laptop.path(""))));
}

#[test]
fn prompt_libraries_join_without_doubling_the_bundled_ones() {
    let library = |machine: &str, uses: u32| {
        let prompt = |name: &str| json!({"id": format!("{machine}-{name}"), "name": name, "content": format!("Do the {name}."), "usageCount": uses});
        let prompts = [prompt("review"), prompt(machine)];
        format!("{:#}", json!({"version": 2, "categories": ["Design", machine], "prompts": prompts}))
    };
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[(PROMPTS, &library("laptop", 1))]);
    let desktop = remote.machine("desktop", &[(PROMPTS, &library("desktop", 2))]);
    settle(&laptop, &desktop);
    let joined = desktop.read(PROMPTS);
    assert_eq!(laptop.read(PROMPTS), joined);
    let parsed: Value = serde_json::from_str(&joined).unwrap();
    let names = parsed["prompts"].as_array().unwrap().iter().map(|prompt| prompt["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["review", "laptop", "desktop"]);
    assert_eq!(parsed["categories"], json!(["Design", "laptop", "desktop"]));

    laptop.write(PROMPTS, &joined[..joined.len() / 2]);
    assert_eq!(laptop.sync().stays.len(), 1);
    desktop.sync();
    assert_eq!(desktop.read(PROMPTS), joined);
}

#[test]
fn a_projects_untracked_skill_reaches_a_checkout_that_has_none() {
    let remote = Remote::new();
    let (laptop, desktop) = (remote.machine("laptop", &[]), remote.machine("desktop", &[]));
    laptop.project("shop", Some(SHOP));
    desktop.project("work/shop", Some(SHOP));
    laptop.write(
        "shop/.claude/skills/release/SKILL.md",
        "---\nname: release\ndescription: Cuts one\n---\nTag it.\n",
    );
    settle(&laptop, &desktop);
    desktop.approve_held();
    settle(&desktop, &laptop);
    assert_eq!(desktop.files("work/shop/.claude"), laptop.files("shop/.claude"));
}

#[test]
fn what_two_machines_add_at_one_place_stays_under_its_own_heading() {
    let start = "# Memory\n\n## Prefer\n\n- Tabs.\n";
    let additions = ["- Short names.\n", "\n### In tests\n\n- Seeds.\n", "\n## Avoid\n\n- Globals.\n"];
    for (earlier, later) in [(0, 1), (0, 2), (1, 2)] {
        for order in [[earlier, later], [later, earlier]] {
            let remote = Remote::new();
            let (laptop, desktop) = remote.pair(&[(MEMORY, start)]);
            laptop.append(MEMORY, additions[order[0]]);
            desktop.append(MEMORY, additions[order[1]]);
            settle(&laptop, &desktop);
            let merged = [start, additions[earlier], additions[later]].concat();
            assert_eq!([laptop.read(MEMORY), desktop.read(MEMORY)], [merged.clone(), merged]);
        }
    }
}
