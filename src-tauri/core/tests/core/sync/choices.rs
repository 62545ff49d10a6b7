//! What the person leaves out.

use super::*;

#[test]
fn a_store_that_is_excluded_or_that_its_plugin_syncs_is_left_alone() {
    let remote = Remote::new();
    let provenance = r#"{"projectId":"a","version":1,"enabled":true,"tracks":{"memory":true,"user":false}}"#;
    let laptop = remote.machine(
        "laptop",
        &[
            (".dsh/memories/PROVENANCE", provenance),
            (FACTS, "[2026-01-01] By the plugin.\n"),
            (".dsh/memories/USER.md", "[2026-01-01] By Memtend.\n"),
            (INDEX, "Excluded.\n"),
        ],
    );
    laptop.open().exclude_from_sync("global/engramory", true).unwrap();
    let report = laptop.sync();
    let history = remote.history();
    assert!(
        history.contains("By Memtend") && !history.contains("By the plugin") && !history.contains("Excluded")
    );
    let reasons: Vec<String> = report.stores.iter().flat_map(|store| &store.hindrance).map(english).collect();
    assert_eq!(reasons, ["Memory Evolve syncs this store itself, so Memtend leaves it alone."]);
}

#[test]
fn a_folder_that_stands_for_nothing_cannot_be_excluded() {
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[(FACTS, "[2026-01-01] Uses fish.\n")]);
    for slip in ["memory-evolve", "global/memory", "projects/shop", "/"] {
        assert!(laptop.open().exclude_from_sync(slip, true).is_err(), "{slip}");
        let remote = remote.path().to_str().unwrap().into();
        let setup = SyncSetup { remote, excluded: Some([slip.into()].into()), ..Default::default() };
        assert!(laptop.open().preview_sync_setup(&setup).is_err(), "{slip}");
        assert!(laptop.open().set_up_sync(&setup).is_err(), "{slip}");
    }
}

#[test]
fn an_excluded_project_stays_out_under_any_name() {
    let remote = Remote::new();
    let day = entries(&["[09:00] [merger] SECRET meeting.", "[10:00] [shop] Fixed the cart."]);
    let laptop = remote.machine("laptop", &[(".dsh/memories/daily/2026-01-05.md", &day)]);
    let notes = laptop.project("merger", Some("git@git.example:acme/merger.git"));
    laptop.write(format!("{notes}/deal.md"), note("deal", "SECRET price."));
    laptop.open().exclude_from_sync("projects/git.example+acme+merger", true).unwrap();
    assert!(laptop.open().exclude_from_sync("projects/git.example+acme+merger/claude", false).is_err());
    laptop.sync();

    laptop.project("merger", Some("git@git.example:acme/renamed.git"));
    laptop.sync();
    let session = laptop.open();
    let project = *session.catalog().survey().projects.keys().next().unwrap();
    session.pair_for_sync(project, "other").unwrap();
    laptop.sync();
    assert!(remote.history().contains("Fixed the cart") && !remote.history().contains("SECRET"));
}

#[test]
fn the_rows_of_an_excluded_store_leave_the_inbox_until_it_is_included() {
    let remote = Remote::new();
    let laptop = remote.machine("laptop", &[(&in_notes("tea.md"), "Green.\n")]);
    let desktop = remote.machine("desktop", &[(&in_notes("tea.md"), "Black.\n")]);
    laptop.sync();
    for (excluded, rows) in [(false, 1), (true, 0), (false, 1)] {
        desktop.open().exclude_from_sync("global/engramory", excluded).unwrap();
        assert_eq!((desktop.sync().waiting, desktop.held().len()), (rows, rows));
    }
}
