//! Protections follow a project that is renamed or re-attached.

use memtend_core::features::budget::compact::Pinning;
use memtend_core::features::mcp::policies;
use memtend_core::model::policy::{Access, Policy};

use super::*;

const ONLY_READ: Policy = Policy { access: Access::Read, writer: None };

fn shop(words: &str) -> TestHome {
    let home = TestHome::empty();
    list_workspaces(&home, &["shop"]);
    fill_project(&home, "shop", words);
    trust(&home, "shop");
    home.begin();
    home
}

fn pin_all(session: &Session) -> usize {
    let mut items = session.catalog().items_in(|_| true).into_iter().cloned().collect::<Vec<_>>();
    items.retain(|item| matches!(item.kind, Kind::Note | Kind::Fact) && !item.archived);
    session.apply(&Pinning { items: items.iter().map(|item| item.id).collect(), pinned: true }).unwrap();
    items.len()
}

fn pinned(session: &Session) -> usize {
    let snapshot = session.snapshot();
    let items = snapshot.catalog.items_in(|_| true);
    items.iter().filter(|item| snapshot.marks.get((MarkKind::Pinned, item.id)).is_some()).count()
}

fn policy_at(session: &Session, path: &Path) -> Policy {
    policies::of(&session.snapshot(), session.catalog().store(store_at(session, path)).unwrap())
}

#[test]
fn a_hidden_project_is_still_hidden_once_it_is_reattached() {
    let home = shop("SECRET");
    home.open().hide_path(&home.path("shop")).unwrap();
    // A move to another disk makes new files.
    fs::remove_dir_all(home.path("shop")).unwrap();
    write_notes(&home, "work/store/.engramory-memory", "SECRET");
    reattach(&home, "shop", "work/store").unwrap();
    assert!(home.read(evolve_file(&home, "work/store", "KEY.md")).contains("SECRET"));
    assert_no_secret(&(given(&home, "work/store") + &shown(&session_in(&home, "work/store"))));
}

#[test]
fn single_stores_and_files_are_still_hidden_once_they_are_reattached() {
    let home = shop("SECRET");
    let session = home.open();
    for store in [evolve_file(&home, "shop", "KEY.md"), "shop/.engramory-memory".into()] {
        session.hide_store(store_at(&session, &home.path(store)), true).unwrap();
    }
    session.hide_path(&home.path(evolve_file(&home, "shop", "MEMORY.md"))).unwrap();
    session.hide_path(&home.path(claude_folder(&home, "shop")).join("plan.md")).unwrap();
    rename(&home, "shop", "store");
    reattach(&home, "shop", "store").unwrap();
    assert_no_secret(&given(&home, "store"));
}

#[test]
fn policies_pins_and_trust_are_reattached() {
    let home = shop("public");
    let session = home.open();
    let places = |project: &str| {
        let [log, todos] = ["MEMORY.md", "TODOS.md"].map(|name| evolve_file(&home, project, name));
        [log, todos, claude_folder(&home, project), format!("{project}/.engramory-memory")]
            .map(|it| home.path(it))
    };
    for path in places("shop") {
        session.set_policy(store_at(&session, &path), ONLY_READ).unwrap();
    }
    assert_eq!(pin_all(&session), 3);
    rename(&home, "shop", "store");
    reattach(&home, "shop", "store").unwrap();

    let session = session_in(&home, "store");
    assert_eq!(places("store").map(|path| policy_at(&session, &path)), [ONLY_READ; 4]);
    assert_eq!(pinned(&session), 3);
    assert!(hook_text(&home, "store").contains("plan.md"));
}

#[cfg(unix)]
#[test]
fn a_log_that_is_only_read_is_not_written_from_a_subfolder_a_link_or_a_new_name() {
    let home = shop("public");
    git(&home, "shop", &["init"]);
    home.write("shop/src/a", "");
    link(&home, "shortcut", "shop");
    let session = home.open();
    let log_of = |folder| home.path(evolve_file(&home, folder, "MEMORY.md"));
    session.set_policy(store_at(&session, &log_of("shop")), ONLY_READ).unwrap();
    let may_write = |folder| {
        let scope = scope(&home, folder);
        let request = scope.add_entry(Role::ProjectLog, &parsed(json!({ "content": "Worked" }))).unwrap();
        scope.route(request, None).is_ok()
    };
    assert_eq!(["shop", "shop/src", "shortcut", "blog"].map(may_write), [false, false, false, true]);

    let session = session_in(&home, "shop/src");
    session.set_policy(store_at(&session, &log_of("shop/src")), Policy::usual(Role::ProjectLog)).unwrap();
    assert_eq!(["shop", "shop/src"].map(may_write), [false, true]);
    rename(&home, "shop", "store");
    assert!(!may_write("store"));
}

#[test]
fn hiding_a_reattached_project_hides_its_earlier_history() {
    let home = shop("public");
    home.write(evolve_file(&home, "shop", "KEY.md"), "heron SECRET\n");
    home.begin();
    rename(&home, "shop", "store");
    reattach(&home, "shop", "store").unwrap();
    let session = session_in(&home, "store");
    session.hide_path(&home.path("store")).unwrap();
    assert_no_secret(&shown(&session));
}

#[cfg(unix)]
#[test]
fn a_hidden_store_is_hidden_after_a_plain_rename_even_if_its_old_path_is_used_again() {
    for by_id in [false, true] {
        let home = TestHome::empty();
        write_notes(&home, "shop/.engramory-memory", "SECRET");
        let session = session_in(&home, "shop");
        let path = home.path("shop/.engramory-memory");
        let store = store_at(&session, &path);
        if by_id { session.hide_store(store, true) } else { session.hide_path(&path) }.unwrap();

        rename(&home, "shop", "store");
        trust(&home, "store");
        assert_no_secret(&(given(&home, "store") + &shown(&session_in(&home, "store"))));

        write_notes(&home, "shop/.engramory-memory", "public");
        session_in(&home, "shop").hide_store(store, false).unwrap();
        assert!(shown(&session_in(&home, "shop")).contains("public"));
        assert_no_secret(&given(&home, "store"));
    }
}

#[cfg(unix)]
#[test]
fn a_policy_and_pins_hold_through_a_rename_and_a_link() {
    let home = TestHome::empty();
    write_notes(&home, "shop/.engramory-memory", "public");
    let session = session_in(&home, "shop");
    assert_eq!(pin_all(&session), 1);
    rename(&home, "shop", "store");
    let session = session_in(&home, "store");
    assert_eq!(pinned(&session), 1);

    session.set_policy(store_at(&session, &home.path("store/.engramory-memory")), ONLY_READ).unwrap();
    rename(&home, "store", "stall");
    link(&home, "shortcut", "stall");
    for folder in ["shortcut", "stall"] {
        let path = home.path(folder).join(".engramory-memory");
        assert_eq!(policy_at(&session_in(&home, folder), &path), ONLY_READ);
    }
}

#[test]
fn a_hidden_note_is_not_re_attached_under_another_name() {
    let home = TestHome::empty();
    list_workspaces(&home, &["shop", "store"]);
    let (old, new) = (claude_folder(&home, "shop"), claude_folder(&home, "store"));
    write_notes(&home, &old, "SECRET");
    write_notes(&home, &new, "public");
    home.open().hide_path(&home.path(&old).join("plan.md")).unwrap();
    let why = english(&reattach(&home, "shop", "store").unwrap_err().phrase());
    assert!(why.contains("Rename one of them"), "{why}");

    rename(&home, &format!("{new}/plan.md"), &format!("{new}/aims.md"));
    home.change(&format!("{new}/MEMORY.md"), "plan.md", "aims.md");
    reattach(&home, "shop", "store").unwrap();
    assert!(given(&home, "store").contains("heron public"));
    assert_no_secret(&given(&home, "store"));
}

#[test]
fn untrusted_notes_are_not_merged_into_a_trusted_store() {
    let home = TestHome::empty();
    list_workspaces(&home, &["zip", "shop"]);
    write_notes(&home, "zip/.engramory-memory", "stranger");
    write_notes(&home, "shop/.engramory-memory", "public");
    trust(&home, "shop");
    let why = english(&reattach(&home, "zip", "shop").unwrap_err().phrase());
    assert!(why.contains("is not trusted"), "{why}");
    trust(&home, "zip");
    reattach(&home, "zip", "shop").unwrap();
    assert!(given(&home, "shop").contains("heron stranger"));
}

#[test]
fn an_earlier_backup_does_not_bring_a_hidden_project_back_in_another_folder() {
    let home = TestHome::with(&[(FACTS, "heron public\n")]);
    list_workspaces(&home, &["shop", "store"]);
    fill_project(&home, "shop", "SECRET");
    let backup = home.path("backup.tar.gz");
    home.open().back_up(&backup, false, false).unwrap();
    home.open().hide_path(&home.path("shop")).unwrap();
    home.remove(FACTS);

    let session = home.open();
    let [old, new] = ["shop", "store"].map(|folder| home.path(folder).to_str().unwrap().to_owned());
    let map = memtend_core::engine::Prefixes::new([(old, new)]);
    session.import(&session.open_backup(&backup).unwrap(), map, &Default::default()).unwrap();
    assert!(given(&home, "store").contains("heron public"));
    assert_no_secret(&given(&home, "store"));
}
