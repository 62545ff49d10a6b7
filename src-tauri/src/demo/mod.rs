//! The throw-away home of `--demo`, written from the scripts in `src-tauri/demo`.

mod notes;
mod script;

use std::error::Error;
use std::path::Path;

use memtend_core::{Home, Session};
use script::Script;

const AT_FIRST: [&str; 5] = [
    include_str!("../../demo/projects.txt"),
    include_str!("../../demo/global-notes.txt"),
    include_str!("../../demo/evolve.txt"),
    include_str!("../../demo/graph.txt"),
    include_str!("../../demo/checkup.txt"),
];
const LATER: &str = include_str!("../../demo/later.txt");

/// The caller removes the folder when done.
pub fn make_home() -> Result<Home, Box<dyn Error>> {
    let folder = tempfile::Builder::new().prefix("memtend-demo-").tempdir()?;
    let home = fill(folder.path())?;
    let _ = folder.keep();
    Ok(home)
}

fn fill(folder: &Path) -> Result<Home, Box<dyn Error>> {
    let home = Home::at(folder);
    let mut script = Script::new(&home.folder, jiff::ZonedDateTime::now());
    AT_FIRST.into_iter().try_for_each(|text| script.run(text))?;

    let session = Session::open(home.clone());
    session.catch_up()?;
    script.run(LATER)?;
    session.catch_up()?;
    Ok(home)
}

#[cfg(test)]
mod tests {
    use memtend_core::features::inbox;
    use memtend_core::features::inbox::{InboxQuery, Why};
    use memtend_core::features::overview::overview;
    use memtend_core::model::Kind;

    use super::*;

    #[test]
    fn every_screen_has_something_to_show() {
        let folder = tempfile::tempdir().unwrap();
        let session = Session::open(fill(folder.path()).unwrap());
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
}
