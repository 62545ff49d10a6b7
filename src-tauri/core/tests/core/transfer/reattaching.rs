use memtend_core::features::transfer::moved;
use memtend_core::model::*;

use super::*;

fn the_stranded(session: &Session) -> Id {
    let all = moved::stranded(&session.catalog());
    assert_eq!(all.len(), 1, "{all:?}");
    all[0].project.id
}

#[test]
fn a_renamed_project_is_found_by_its_remote_and_every_store_follows_until_undone() {
    let home = with_shop();
    home.begin();
    rename(&home, "code/shop", "work/store");
    checkout(&home, "other/shop", "git@git.example.com:someone/else.git");
    home.write("old/shop/README", "");
    let (session, before, new) = (home.begin(), home.snapshot(), home.path("work/store"));
    let project = the_stranded(&session);
    let found: Vec<_> = session.whereabouts(project).unwrap().into_iter().map(|place| place.folder).collect();
    assert_eq!(found, [new.clone(), home.path("old/shop")]);

    assert_eq!(session.preview_reattach(project, &new).unwrap().diff.files.len(), 11);
    home.assert_is(&before);
    session.reattach(project, &new).unwrap();
    let old = home.path("code/shop");
    for (file, name) in [
        (evolve_file as fn(_, _) -> _, "KEY.md"),
        (evolve_file, "KEY-archive.md"),
        (claude_file, "deploy.md"),
    ] {
        assert_eq!(home.read(file(&new, name)), before[&file(&old, name)]);
        assert!(!home.path(file(&old, name)).parent().unwrap().exists());
    }
    assert!(home.path(claude_file(&new, "flow.png")).exists());
    assert_eq!(home.read(QUEUE), suggestion("key", "Ships from Rotterdam", new.to_str()));

    let session = home.begin();
    let catalog = session.catalog();
    let all = catalog.items_in(|_| true);
    assert!(all.len() == 8 && all.iter().all(|item| catalog.project_of(item).unwrap().name == "store"));
    assert_eq!((activity(&session).len(), inbox(&session).len(), finding_kinds(&session)), (1, 1, vec![]));
    assert!(moved::stranded(&catalog).is_empty());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn what_the_agents_saved_in_the_new_folder_is_neither_doubled_nor_overwritten() {
    let home = with_shop();
    let (old, new) = (home.path("code/shop"), home.path("code/store"));
    home.write(evolve_file(old.join("web"), "KEY.md"), "[2026-01-01] Uses Vite\n");
    home.write(".dsh/storages/workspace.json", workspaces(&[&old, &old.join("web"), &new]));
    rename(&home, "code/shop", "code/store");
    home.write(
        evolve_file(&new, "KEY.md"),
        "[2026-02-01] Tests need Docker\n§\n[2026-06-01] Prices are in cents\n",
    );
    home.write(claude_file(&new, "MEMORY.md"), "- [Deploy](deploy.md) — any day\n");
    home.write(claude_file(&new, "deploy.md"), note("deploy", "Any day"));
    home.append(QUEUE, &suggestion("key", "Ships from Rotterdam", new.to_str()));
    let (session, before) = (home.begin(), home.snapshot());
    session.reattach(Id::of(old.to_str().unwrap()), &new).unwrap();

    let facts = "[2026-02-01] Tests need Docker\n§\n[2026-03-01] Refunds are capped\n§\n[2026-06-01] Prices are in cents\n";
    assert_eq!(home.read(evolve_file(&new, "KEY.md")), facts);
    assert_eq!(home.read(evolve_file(new.join("web"), "KEY.md")), "[2026-01-01] Uses Vite\n");
    let index = "- [Deploy](deploy.md) — any day\n- [Deploy](deploy-2.md) — on Mondays\n";
    assert_eq!(home.read(claude_file(&new, "MEMORY.md")), index);
    assert_eq!(home.read(claude_file(&new, "deploy.md")), note("deploy", "Any day"));
    assert_eq!(home.read(claude_file(&new, "deploy-2.md")), note("deploy", "On Mondays"));
    assert_eq!(home.read(QUEUE).lines().count(), 1);
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_project_known_only_by_its_hash_can_be_given_a_folder_and_a_missing_one_is_refused() {
    let home = TestHome::with(&[(&evolve_file("/lost", "KEY.md"), "[2026-01-01] Found\n"), ("kiln/a", "")]);
    let session = home.open();
    let project = the_stranded(&session);
    assert_eq!(session.reattach(project, &home.path("nowhere")).unwrap_err().code(), "invalid");
    session.reattach(project, &home.path("kiln")).unwrap();
    assert_eq!(home.read(evolve_file(home.path("kiln"), "KEY.md")), "[2026-01-01] Found\n");
    assert!(moved::stranded(&home.open().catalog()).is_empty());
}

#[test]
fn files_beside_the_notes_move_too_and_a_credential_file_is_named() {
    let home = with_shop();
    let (old, new) = (home.path("code/shop"), home.path("code/store"));
    home.write(claude_file(&old, "todo.txt"), "Old list");
    home.write(claude_file(&old, ".drafts/scan.bin"), vec![0; 5 << 20]);
    home.write(claude_file(&old, ".env"), "A=b");
    home.write(claude_file(&new, "todo.txt"), "New list");
    rename(&home, "code/shop", "code/store");
    let outcome = home.begin().reattach(project_id(&old), &new).unwrap();

    assert_eq!(home.read(claude_file(&new, "todo.txt")), "New list");
    assert_eq!(home.read(claude_file(&new, "todo-2.txt")), "Old list");
    assert_eq!(home.read(claude_file(&new, ".drafts/scan.bin")).len(), 5 << 20);
    assert_eq!(std::fs::read_dir(home.path(claude_file(&old, ""))).unwrap().count(), 1);
    let [warning] = &outcome.warnings[..] else { panic!("{:?}", outcome.warnings) };
    assert!(
        english(&warning.phrase())
            .contains(".env stays in the old place. By its name it holds a credential.")
    );
}

#[test]
fn a_folder_that_an_import_made_is_offered_and_its_notes_follow() {
    let home = TestHome::empty();
    import(&home.begin(), &backup_of(&with_shop()));
    checkout(&home, "src/shop", "https://git.example.com/ada/shop.git");
    let (session, before, new) = (home.begin(), home.snapshot(), home.path("src/shop"));
    let project = the_stranded(&session);
    assert_eq!(session.whereabouts(project).unwrap()[0].folder, new);

    session.reattach(project, &new).unwrap();
    assert_eq!(home.read("src/shop/.engramory-memory/ports.md"), note("ports", "5433"));
    assert!(home.read("src/shop/.gitignore").contains("/.engramory-memory/"));
    assert!(home.path(claude_file(&new, "deploy.md")).exists() && !home.path("code/shop").exists());
    let session = home.begin();
    assert!(moved::stranded(&session.catalog()).is_empty());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_project_whose_memory_is_all_in_its_index_is_offered_too() {
    let home = TestHome::with(&[("store/README.md", "")]);
    home.write(claude_file(home.path("shop"), "MEMORY.md"), "- Prices are in cents.\n");
    let session = home.begin();
    session.reattach(the_stranded(&session), &home.path("store")).unwrap();
    assert_eq!(home.read(claude_file(home.path("store"), "MEMORY.md")), "- Prices are in cents.\n");
}

#[test]
fn a_project_whose_conversations_are_gone_is_known_by_the_key_of_its_old_folder() {
    let home = TestHome::with(&[("store/README.md", "")]);
    home.write(claude_file(home.path("shop"), "a.md"), "A");
    let session = home.begin();
    let at = |name| {
        memtend_core::features::transfer::moved::nameless_at(session.catalog().survey(), &home.path(name))
    };
    assert_eq!(at("other"), None);
    session.reattach(at("shop").unwrap(), &home.path("store")).unwrap();
    assert_eq!(home.read(claude_file(home.path("store"), "a.md")), "A");
}

#[test]
fn links_follow_a_note_that_has_to_take_another_name() {
    let home = TestHome::with(&[("store/README.md", "")]);
    let [old, new] = ["shop", "store"].map(|name| home.path(name));
    home.write(claude_file(&old, "oncall.md"), "Ada");
    home.write(claude_file(&old, "pager.md"), "Ask [[oncall|her]] or [see](oncall.md#x).\r\n");
    home.write(claude_file(&new, "oncall.md"), "Bo");
    home.write(claude_file(&new, "rota.md"), "Ask [[oncall]].");
    let (session, before) = (home.begin(), home.snapshot());
    session.reattach(the_stranded(&session), &new).unwrap();
    let read = |name| home.read(claude_file(&new, name));
    assert_eq!(read("pager.md"), "Ask [[oncall-2|her]] or [see](oncall-2.md#x).\r\n");
    assert_eq!(["oncall-2.md", "oncall.md", "rota.md"].map(read), ["Ada", "Bo", "Ask [[oncall]]."]);
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}
