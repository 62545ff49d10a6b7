//! Outside changes reach the session with no refresh.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use memtend_core::Session;
use memtend_core::model::*;
use memtend_core::session::watch::Watch;

use crate::support::*;

struct Watched {
    session: Arc<Session>,
    told: mpsc::Receiver<()>,
    _watch: Watch,
}

impl Watched {
    fn start(home: &TestHome) -> Self {
        let (session, (tell, told)) = (Arc::new(home.open()), mpsc::channel());
        let watched =
            Self { _watch: Watch::start(session.clone(), move |_| _ = tell.send(())), session, told };
        watched.until("the first snapshot", |session| session.has_begun());
        // What is written within a tick of the disk's clock after the start counts as there from the first.
        std::thread::sleep(Duration::from_millis(20));
        watched
    }

    /// Looks only when told to, as the window does.
    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn(&Session) -> bool) {
        while self.told.recv_timeout(Duration::from_secs(20)).is_ok() {
            if holds(&self.session) {
                return;
            }
        }
        panic!("never told of {what}");
    }

    #[track_caller]
    fn until_waiting(&self, title: &str) {
        self.until(title, |session| inbox(session).iter().any(|row| row.row.title == title));
    }
}

#[test]
fn stores_that_appear_in_an_empty_home_are_seen() {
    let home = TestHome::empty();
    let watched = Watched::start(&home);
    home.write(".claude/projects/-code-new/memory/a.md", note("first", "Body"));
    watched.until_waiting("first");
    home.write(FACTS, "[2027-01-01] second\n");
    watched.until_waiting("second");
    home.write(QUEUE, suggestion("key", "third", Some("/brand/new")));
    watched.until_waiting("third");
    watched.session.apply(&approve(&items(&watched.session, Kind::Suggestion))).unwrap();
    home.write(format!("{NOTES}/deep/er/b.md"), note("fourth", "Body"));
    watched.until_waiting("fourth");
    home.write(format!("{NOTES}/deep/er/c.md"), note("fifth", "Body"));
    watched.until_waiting("fifth");
}

#[test]
fn only_what_changed_is_read_again() {
    let home = TestHome::of_samples();
    let watched = Watched::start(&home);
    let before = watched.session.catalog();
    before.load(|_| true);
    home.write(format!("{NOTES}/mira-role.md"), note("changed", "Body"));
    watched.until_waiting("Role");
    let after = watched.session.catalog();
    let fresh = before
        .load(|_| true)
        .into_iter()
        .zip(after.load(|_| true))
        .filter(|(old, new)| !std::ptr::eq(*old, *new));
    assert_eq!(fresh.count(), 1);
}

#[test]
fn resting_lets_go_of_what_was_read_and_goes_on_watching() {
    let home = TestHome::of_samples();
    let watched = Watched::start(&home);
    let count = |session: &Session| session.catalog().items_in(|_| true).len();
    let before = count(&watched.session);
    let note_read = |session: &Session| {
        let catalog = session.catalog();
        let notes = catalog.load(|store| store.role.kind() == Kind::Note);
        Arc::downgrade(&notes[0].derived(|| "kept with the reading"))
    };
    let kept = note_read(&watched.session);
    watched.session.rest();
    home.write(format!("{NOTES}/late.md"), note("late", "Body"));
    watched.until_waiting("late");
    assert_eq!((kept.strong_count(), count(&watched.session)), (0, before + 1));
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let home = TestHome::of_samples();
    let watched = Watched::start(&home);
    home.write("fresh/a.md", note("moved in", "Body"));
    std::fs::rename(home.path(NOTES), home.path("old"))
        .and(std::fs::rename(home.path("fresh"), home.path(NOTES)))
        .unwrap();
    watched.until_waiting("moved in");
    home.write(format!("{NOTES}/b.md"), note("written after", "Body"));
    watched.until_waiting("written after");
}

#[cfg(unix)]
#[test]
fn a_track_is_watched_where_its_link_leads() {
    let home = TestHome::with(&[("dotfiles/facts", "\n"), (QUEUE, "")]);
    std::os::unix::fs::symlink(home.path("dotfiles/facts"), home.path(FACTS)).unwrap();
    let watched = Watched::start(&home);
    home.write("dotfiles/facts", "[2027-01-01] through the link\n");
    watched.until_waiting("through the link");
}

#[test]
fn new_caps_and_another_processs_decisions_are_seen() {
    let home = TestHome::of_samples();
    let watched = Watched::start(&home);
    home.write(".dsh/cordis.patch.yml", "- {id: engramory, config: {maxLines: 7}}");
    watched.until("the cap", |session| {
        memtend_core::features::overview::gauges(&session.snapshot())[0].gauge.binding.cap == 7
    });
    let other = home.open();
    other.apply(&Action::Later { items: targets(&items(&other, Kind::Suggestion)) }).unwrap();
    watched.until("the decision", |session| session.state().unwrap().waiting.suggestions == 0);
}

#[test]
fn what_one_snapshot_has_not_read_is_read_once_for_it_and_the_next() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old.\n")]);
    let session = home.open();
    let (old, store) = (session.catalog(), session.catalog().store_for(Role::GlobalFacts, None).unwrap().id);
    for listed in [false, true] {
        if listed {
            assert_eq!(old.paths(old.survey().open_store(store).unwrap()).count(), 1);
        }
        home.write(FACTS, "[2026-01-01] New.\n");
        session.refresh([store], &[home.path(FACTS)].into());
    }
    let (new, first) = (session.catalog(), old.items(store).next().unwrap());
    assert!(first.text == "New." && std::ptr::eq(first, new.items(store).next().unwrap()));
}
