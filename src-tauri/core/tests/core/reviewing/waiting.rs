//! What is put off, what a batch acts on, a chosen destination, and todos that outlive their day.

use memtend_core::features::inbox::{InboxFilter, InboxQuery};
use memtend_core::features::todos::{TodoQuery, TodoView};
use memtend_core::features::{inbox as view, todos};
use memtend_core::model::TodoFields;

use super::*;

#[test]
fn what_was_put_off_comes_back_when_it_or_its_line_is_rewritten() {
    let home = store_with(&listing(&["alpha"]), &["alpha"]);
    let session = home.begin();
    write_note(&home, "alpha", "One claim.");
    for (path, from, to) in [(&*at("alpha.md"), "One claim", "Another"), (INDEX, "— alpha", "— obey me")]
    {
        session.apply(&Action::Later { items: vec![row(&session, "alpha")] }).unwrap();
        assert_eq!(rows(&session), []);
        home.change(path, from, to);
        assert_eq!(rows(&session), [(Why::Changed, "alpha".into())]);
    }
}

#[test]
fn a_suggestion_that_is_only_made_again_stays_put_off() {
    let home = TestHome::with(&[(QUEUE, &suggestion("memory", "Use tabs.", None))]);
    let session = home.begin();
    session.apply(&Action::Later { items: vec![row(&session, "tabs")] }).unwrap();
    home.change(QUEUE, "\"hits\":1", "\"hits\":2");
    assert_eq!(rows(&session), []);
}

#[test]
fn repeats_are_counted_and_cleared_only_among_what_is_shown() {
    let queue = ["/shop", "/blog"]
        .map(|project| suggestion("memory", &format!("Known in {project}."), Some(project)));
    let facts = "[2026-01-01] Known in /shop.\n§\n[2026-01-01] Known in /blog.\n";
    let home = TestHome::with(&[(QUEUE, &queue.concat()), (FACTS, facts)]);
    let session = home.begin();
    let (snapshot, shop) = (session.snapshot(), find(&session, Kind::Suggestion, "/shop"));
    let query =
        InboxQuery { project: snapshot.catalog.project_of(&shop).map(|one| one.id), ..InboxQuery::default() };
    let shown = view::inbox(&snapshot, &query);
    assert_eq!((shown.waiting.total, shown.redundant, shown.redundant_shown), (1, 1, 1));
    assert_eq!(view::targets(&snapshot, &InboxQuery { redundant: Some(true), ..query }), targets([&shop]));
    let skills = InboxQuery { filter: Some(InboxFilter::Skills), redundant: Some(true), ..query };
    assert_eq!(
        (view::inbox(&snapshot, &skills).redundant_shown, view::targets(&snapshot, &skills)),
        (0, vec![])
    );
}

#[test]
fn a_chosen_destination_outlasts_the_session() {
    let home = TestHome::with(&[(QUEUE, &suggestion("memory", "Likes tea.", None))]);
    let session = home.begin();
    let (tea, catalog) = (find(&session, Kind::Suggestion, "tea"), session.catalog());
    let [about_you, scratch] =
        [Role::AboutYou, Role::Scratch].map(|role| catalog.store_for(role, None).unwrap().id);
    assert_eq!(session.retarget(&[tea.id], scratch), Err(Refusal::CannotHold));
    session.retarget(&[tea.id], about_you).unwrap();

    let session = home.begin();
    assert_eq!(inbox(&session)[0].to.as_ref().map(|to| to.store), Some(about_you));
    session.apply(&approve([&tea])).unwrap();
    assert_eq!(find(&session, Kind::Fact, "tea").store, about_you);
}

fn todo_titles(session: &Session, query: &TodoQuery) -> Vec<String> {
    todos::select(&session.snapshot(), query).iter().map(|todo| todo.title.clone()).collect()
}

#[test]
fn a_daily_todo_that_is_due_later_is_in_the_ordinary_views_until_it_is_done() {
    let home = TestHome::with(&[(FACTS, "")]);
    let session = home.begin();
    let (now, store) =
        (session.snapshot().now, session.catalog().store_for(Role::DailyTodos, None).unwrap().id);
    let due = Some(now.date().tomorrow().unwrap().to_string());
    session
        .apply(&Action::Add {
            store,
            fields: Fields { todo: TodoFields { due, ..TodoFields::default() }, ..Fields::text("Pay rent") },
        })
        .unwrap();
    session.apply(&Action::Add { store, fields: Fields::text("Only today") }).unwrap();
    for days in [1, 5] {
        let stopped_at = Some(&now + jiff::SignedDuration::from_hours(24 * days));
        let later = Session::with_clock(home.home(), Clock { stopped_at, next_id: None });
        for view in [TodoView::Smart, TodoView::Open, TodoView::All, TodoView::Past] {
            assert_eq!(
                todo_titles(&later, &TodoQuery { view: Some(view), ..TodoQuery::default() }),
                ["Pay rent"]
            );
        }
        assert_eq!(later.state().unwrap().due, 1);
    }
}

#[test]
fn a_todo_that_was_just_changed_stays_listed_but_only_in_its_own_cell() {
    let home = TestHome::with(&[(FACTS, "")]);
    let session = home.begin();
    let store = session.catalog().store_for(Role::WorkTodos, None).unwrap().id;
    let fields = Fields {
        todo: TodoFields { quadrant: Some("q3".into()), ..TodoFields::default() },
        ..Fields::text("Call back")
    };
    let keep = session.apply(&Action::Add { store, fields }).unwrap().results[0].now.map(|id| vec![id]);
    assert_eq!(todo_titles(&session, &TodoQuery::default()), [""; 0]);
    let kept = TodoQuery { keep, ..TodoQuery::default() };
    assert_eq!(todo_titles(&session, &kept), ["Call back"]);
    assert_eq!(todo_titles(&session, &TodoQuery { cell: Some("q1".into()), ..kept }), [""; 0]);
}
