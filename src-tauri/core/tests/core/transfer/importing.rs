use std::sync::{Arc, OnceLock};

use memtend_core::disk::replace::Step;
use memtend_core::features::transfer::Keep;
use memtend_core::model::*;

use super::*;

const SKILL: &str = "---\nname: glaze\ndescription: Glazing\n---\nDip it.\n";
const TODOS: &str = ".dsh/memories/TODOS-work.md";

fn todo(status: &str) -> String {
    format!("<!-- list -->\n\n§\n[2026-01-01 09:00] [id: 0a1b2c3d] [status: {status}]\nBuy clay\n")
}

#[test]
fn everything_arrives_byte_for_byte_once_and_one_undo_takes_it_back() {
    let (from, to) = (with_shop(), TestHome::empty());
    let same = [
        (FACTS, "\u{feff}[2026-01-01] Odd  spacing\n\n§\nstays"),
        (GRAPH, "{\"from\":\"a\",\"to\":\"ghost\",\"relationType\":\"in\"}"),
        (TODOS, &todo("doing")),
        (INDEX, "# Notes\r\n\r\n\r\n- [Gone](gone.md)"),
        (".dsh/memories/scratch.md", "  pad"),
        (".hermes/memories/USER.md", "Likes tea\n§\nLives in Delft"),
        (".hermes/profiles/work/memories/MEMORY.md", "On call"),
        (".claude/agent-memory/reviewer/a.md", "Subagent"),
    ];
    same.iter().for_each(|(path, text)| from.write(path, text));
    // Hermes never deletes its lock files, so neither does an undo.
    to.write(".hermes/memories/USER.md.lock", "");
    to.write(".hermes/profiles/work/memories/MEMORY.md.lock", "");
    from.write(".claude/skills/glaze/SKILL.md", SKILL);
    from.write(".claude/skills/glaze/scripts/dip.sh", "dip");
    let (archive, session, before) = (backup_of(&from), to.begin(), to.snapshot());
    session.preview_import(&archive, Prefixes::default(), &ImportChoices::default(), 0).unwrap();
    to.assert_is(&before);

    assert!(import(&session, &archive).skipped.is_empty());
    same.iter().for_each(|(path, text)| assert_eq!(to.read(path), *text));
    let (old, new) = (from.path("code/shop"), to.path("code/shop"));
    assert_eq!(to.read(evolve_file(&new, "KEY.md")), from.read(evolve_file(&old, "KEY.md")));
    assert_eq!(to.read(claude_file(&new, "deploy.md")), from.read(claude_file(&old, "deploy.md")));
    assert_eq!(to.read("code/shop/.engramory-memory/ports.md"), note("ports", "5433"));
    assert_eq!(to.read(QUEUE), suggestion("key", "Ships from Rotterdam", new.to_str()));
    assert_eq!(to.read(".dsh/memories/pending-skills/glaze/scripts/dip.sh"), "dip");
    assert!(!to.path(".claude/skills").exists());

    let (session, once) = (to.begin(), to.snapshot());
    assert!(import(&session, &archive).outcome.operation.is_none());
    to.assert_is(&once);
    assert_eq!((activity(&session), inbox(&session).len()), (vec!["backup.tar.gz imported".into()], 2));
    session.apply(&UNDO).unwrap();
    to.assert_is(&before);
    assert_eq!(finding_kinds(&to.begin()), [""; 0]);
}

#[test]
fn a_home_gains_nothing_from_its_own_backup_even_after_tidying() {
    let home = TestHome::of_samples();
    let (archive, session) = (backup_of(&home), home.begin());
    let tidied =
        [find(&session, Kind::Fact, "integers in cents"), find(&session, Kind::Note, "commit-style")];
    session.apply(&Action::Archive { items: targets(&tidied) }).unwrap();
    let (before, choices) =
        (home.snapshot(), ImportChoices { rest: Some(Keep::Current), ..Default::default() });
    assert!(session.import(&archive, Prefixes::default(), &choices).unwrap().skipped.is_empty());
    home.assert_is(&before);
}

#[test]
fn entries_merge_and_a_true_conflict_waits_for_an_answer() {
    let entity = |seen: &str| {
        format!("{{\"type\":\"entity\",\"name\":\"Jug\",\"entityType\":\"pot\",\"observations\":[{seen}]}}\n")
    };
    let (tea, walks) = (format!("{NOTES}/tea.md"), format!("{NOTES}/walks.md"));
    let from = TestHome::with(&[
        (FACTS, "[2026-01-01] Old\n§\n[2026-01-02] Shared\n"),
        (GRAPH, &entity(r#""blue","tall""#)),
        (TODOS, &todo("done")),
        (INDEX, "# 索引\n\n## 用户\n- [Tea](tea.md) — black\n- [Walks](walks.md)\n\n## Ports\n5433\n"),
        (&tea, "Black"),
        (&walks, "At noon"),
    ]);
    let archive = backup_of(&from);
    let cases = [
        (Keep::Current, "Green", "- [Tea](tea.md) — green\n", "doing"),
        (Keep::Imported, "Black", "- [Tea](tea.md) — black\n", "done"),
        (Keep::Both, "Green", "- [Tea](tea.md) — green\n- [Tea](tea-2.md) — black\n", "doing"),
    ];
    for (keep, text, lines, status) in cases {
        let to = TestHome::with(&[
            (FACTS, "[2026-05-05] Shared\n"),
            (GRAPH, &entity(r#""blue""#)),
            (TODOS, &todo("doing")),
            (INDEX, "# Index\n\n## user\n- [Tea](tea.md) — green\n\n## project\n"),
            (&tea, "Green"),
        ]);
        let (session, before) = (to.begin(), to.snapshot());
        let asked = import(&session, &archive);
        assert_eq!((asked.is_done, asked.unanswered().count()), (false, 2));
        to.assert_is(&before);

        let each = asked.conflicts.iter().map(|clash| (clash.id, keep)).collect();
        let choices = ImportChoices { each, ..Default::default() };
        assert!(session.import(&archive, Prefixes::default(), &choices).unwrap().is_done);
        assert_eq!(to.read(FACTS), "[2026-01-01] Old\n§\n[2026-05-05] Shared\n");
        assert_eq!((to.read(GRAPH), to.read(&tea)), (entity(r#""blue","tall""#), text.into()));
        let index =
            format!("# Index\n\n## user\n{lines}- [Walks](walks.md)\n\n## Ports\n5433\n\n## project\n");
        assert_eq!(to.read(INDEX), index);
        assert!(to.read(TODOS).starts_with(&todo(status)));
        assert!(session.import(&archive, Prefixes::default(), &choices).unwrap().outcome.operation.is_none());
    }
}

#[test]
fn every_file_beside_the_notes_arrives_and_what_does_not_is_named() {
    let (from, to, out) = (TestHome::empty(), TestHome::empty(), TestHome::empty());
    let large = "x".repeat(5 << 20);
    let files = [
        ("MEMORY.md", "- [A](a.md)\n"),
        ("a.md", "A"),
        ("same-as-a.md", "A"),
        ("todo.txt", "Buy clay\r\n"),
        ("empty", ""),
        (".obsidian/app.json", "{}"),
        ("templates/note.md", "# Title"),
        ("data/deep/export.csv", &large),
    ];
    for (name, text) in files.into_iter().chain([(".env", "A=b"), ("keys/id_rsa", "k"), (".git/config", "c")])
    {
        from.write(format!("{NOTES}/{name}"), text);
    }
    let session = from.open();
    let done = session.back_up(&out.path("b.tgz"), false, false).unwrap();
    let left_out: Vec<_> = done.skipped.iter().map(|it| it.path.clone()).collect();
    assert_eq!(left_out, [".env", ".git", "keys/id_rsa"].map(|name| from.path(NOTES).join(name)));

    // One of two equal notes is here already, as after an import that was cut short.
    to.write(format!("{NOTES}/a.md"), "A");
    assert!(import(&to.begin(), &session.open_backup(&done.path).unwrap()).skipped.is_empty());
    for (name, text) in files {
        assert!(to.read(format!("{NOTES}/{name}")) == text, "{name}");
    }
}

#[test]
fn projects_go_where_the_map_or_their_remote_says() {
    let from = with_shop();
    let archive = backup_of(&from);
    let to = TestHome::empty();
    let map = Prefixes::new([(from.path("").display().to_string(), r"C:\Users\me".into())]);
    let report = to.open().import(&archive, map, &ImportChoices::default()).unwrap();
    assert!(to.path(evolve_file(r"C:\Users\me\code\shop", "KEY.md")).exists());
    assert!(to.path(".claude/projects/C--Users-me-code-shop/memory/deploy.md").exists());
    assert_eq!(report.skipped.len(), usize::from(!cfg!(windows)));

    let to = TestHome::empty();
    checkout(&to, "src/store", "git@git.example.com:ada/shop");
    to.write(".dsh/storages/workspace.json", workspaces(&[&to.path("src/store")]));
    import(&to.open(), &archive);
    assert!(to.path("src/store/.engramory-memory/ports.md").exists() && !to.path("code").exists());
}

#[test]
fn cancelling_halfway_takes_back_what_was_written() {
    let (from, to) = (TestHome::empty(), TestHome::with(&[(FACTS, "Mine\n")]));
    (0..300).for_each(|n| from.write(format!("{NOTES}/{n}.md"), format!("Note {n}")));
    let shared = Arc::new(OnceLock::<std::sync::Weak<Session>>::new());
    let own = shared.clone();
    let session = Arc::new(to.open().with_tripwire(Box::new(move |step| {
        if step == Step::Staged {
            own.wait().upgrade().unwrap().progress().cancel();
        }
        Ok(())
    })));
    shared.set(Arc::downgrade(&session)).unwrap();
    let before = to.snapshot();
    let refusal =
        session.import(&backup_of(&from), Prefixes::default(), &ImportChoices::default()).unwrap_err();
    assert_eq!(english(&refusal.phrase()), "Cancelled. Nothing was changed.");
    assert_eq!(activity(&session).len(), 2);
    to.assert_is(&before);
}

#[test]
fn an_approved_skill_goes_to_the_agent_that_it_came_from() {
    for folder in [".claude/skills", ".hermes/skills", ".agents/skills"] {
        let file = format!("{folder}/glaze/SKILL.md");
        let (from, to) = (TestHome::with(&[(&file, SKILL)]), TestHome::empty());
        import(&to.begin(), &backup_of(&from));
        // The agent is installed only afterwards.
        std::fs::create_dir_all(to.path(folder).with_file_name("")).unwrap();
        let session = to.begin();
        let waiting = items(&session, Kind::Skill);
        let shown = session.review(Target::from(&waiting[0]).into()).unwrap().destination.unwrap().store;
        assert_eq!(session.catalog().store(shown).unwrap().path, to.path(folder));
        session.apply(&approve(&waiting)).unwrap();
        assert_eq!(to.read(&file), SKILL);
        assert_eq!(session.snapshot().marks.destination(waiting[0].id), None);
    }
}

#[test]
fn notes_that_arrive_in_a_checkout_are_kept_out_of_git() {
    let to = TestHome::empty();
    checkout(&to, "code/shop", "https://git.example.com/ada/shop.git");
    let (session, before) = (to.begin(), to.snapshot());
    import(&session, &backup_of(&with_shop()));
    assert!(to.read("code/shop/.gitignore").ends_with("\n/.engramory-memory/\n"));
    session.apply(&UNDO).unwrap();
    to.assert_is(&before);
}

#[test]
fn a_skill_arrives_with_a_file_that_is_larger_than_a_note_may_be() {
    let (file, manual) = (".claude/skills/glaze/manual.pdf", "\0".repeat(5 << 20));
    let from = TestHome::with(&[(".claude/skills/glaze/SKILL.md", SKILL), (file, &manual)]);
    let to = TestHome::with(&[(".claude/settings.json", "{}")]);
    import(&to.begin(), &backup_of(&from));
    let session = to.begin();
    session.apply(&approve(&items(&session, Kind::Skill))).unwrap();
    assert!(to.read(file) == manual);
}
