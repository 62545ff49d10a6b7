use memtend_core::features::checkup::{DoubtKind, arrivals};
use memtend_core::features::inbox;
use memtend_core::features::inbox::{InboxQuery, Why};
use memtend_core::features::overview::overview;
use memtend_core::model::{Item, Kind};

use super::*;

fn demo() -> (tempfile::TempDir, Session) {
    let folder = tempfile::tempdir().unwrap();
    let session = Session::open(fill(folder.path()).unwrap());
    (folder, session)
}

fn file_name(item: &Item) -> String {
    item.path.file_stem().unwrap().to_string_lossy().into()
}

#[test]
fn every_screen_has_something_to_show() {
    let (_folder, session) = demo();
    let snapshot = session.snapshot();

    let items = snapshot.catalog.items_in(|_| true);
    use Kind::*;
    for kind in [Note, Fact, Entity, Skill, Suggestion, Todo, Log, Scratch, Instructions] {
        assert!(items.iter().any(|item| item.kind == kind), "no {kind:?}");
    }

    let pending = inbox::pending(&snapshot, &InboxQuery::default());
    for why in [Why::Suggested, Why::Added, Why::Changed, Why::Deleted] {
        assert!(pending.iter().any(|pending| pending.why() == why), "nothing {why:?}");
    }
    assert!(inbox::inbox(&snapshot, &InboxQuery::default()).redundant > 0);

    let overview = overview(&snapshot);
    assert_eq!((overview.gauges[0].gauge.binding.used, overview.due_count), (195, 3));

    let kinds: Vec<_> = session.findings().unwrap().iter().map(|finding| finding.kind).collect();
    assert!(kinds.contains(&"todo-undated") && kinds.contains(&"drift"), "{kinds:?}");
}

#[test]
fn checkup_finds_each_sort_of_stale_note() {
    let (_folder, session) = demo();
    let catalog = session.catalog();
    let mut found = Vec::new();
    for doubt in session.doubts() {
        let mut files: Vec<String> = doubt.items_in(&catalog).into_iter().map(file_name).collect();
        files.sort();
        found.push((doubt.kind, files.join(" ")));
    }
    for (kind, files) in [
        (DoubtKind::Conflict, "staging-database staging-pooler"),
        (DoubtKind::Expired, "merge-freeze"),
        (DoubtKind::Finished, "vat-rounding"),
        (DoubtKind::Gone, "refund-worker"),
        (DoubtKind::Gone, "shipping-bands"),
        (DoubtKind::Duplicate, "no-co-author-line no-co-author-line no-co-author-line"),
    ] {
        assert!(found.contains(&(kind, files.into())), "no {kind:?} of {files} in {found:#?}");
    }
}

#[test]
fn one_key_settles_each_conflict_either_way() {
    let (_folder, session) = demo();
    let mut conflicts = session.checkup_page(Default::default()).page.rows;
    conflicts.retain(|row| row.kind == DoubtKind::Conflict);
    let remedies = conflicts.iter().map(|row| row.outcomes.iter().flatten().count());
    assert_eq!(remedies.collect::<Vec<_>>(), [2; 5]);
}

#[test]
fn memories_lead_back_to_their_conversations() {
    let (_folder, session) = demo();
    let catalog = session.catalog();
    let items = catalog.items_in(|_| true);
    let why = |words: &str| {
        let is_it =
            |item: &&&Item| !matches!(item.kind, Kind::Index | Kind::IndexText) && item.text.contains(words);
        session.why(items.iter().find(is_it).unwrap().id).unwrap()
    };

    let old_port = why("Connect through the bastion");
    assert_eq!(old_port.usage.read, 2);
    assert_eq!(old_port.age.unwrap().day, jiff::ZonedDateTime::now().date() - jiff::ToSpan::days(240));
    let new_port = why("It sits behind the pooler").origin.unwrap();
    assert_eq!(new_port.prompt.as_deref(), Some("Oh, we moved it behind the pooler. It's 6543 now."));
    for words in ["use the paused clock", "The laptop throttles"] {
        assert_eq!(why(words).origin.unwrap().agent, "Codex");
    }
}

#[test]
fn the_inbox_holds_an_audits_proposals_and_a_contradiction() {
    let (_folder, session) = demo();
    let snapshot = session.snapshot();
    let rows = inbox::inbox(&snapshot, &InboxQuery::default()).page.rows;
    let grounds: Vec<_> = rows.iter().filter_map(|row| row.proposal.as_ref()?.grounds.as_ref()).collect();
    assert_eq!(grounds.len(), 3);
    assert!(grounds.iter().all(|grounds| grounds.evidence[0].line.is_some()));

    let pending = inbox::pending(&snapshot, &InboxQuery::default());
    let arrival = pending.iter().find(|one| file_name(one.item) == "claim-batch-size").unwrap();
    let others = arrivals::contradicted(&snapshot, arrival);
    assert!(others.iter().any(|id| file_name(snapshot.catalog.item(*id).unwrap()) == "claiming-jobs"));
}

#[test]
fn nothing_lies_outside_the_demos_folder() {
    let (folder, session) = demo();
    assert!(session.home().data.starts_with(folder.path()));
    for store in session.catalog().stores() {
        assert!(store.path.starts_with(folder.path()), "{}", store.path.display());
    }
}
