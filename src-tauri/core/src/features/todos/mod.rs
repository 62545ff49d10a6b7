//! Todos over life, work, projects and days, in Memory Evolve's own order.

pub mod calls;

use std::cmp::Reverse;
use std::collections::HashSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::display::row::{Page, Row, Span};
use super::inbox::review::Destination;
use crate::engine::Snapshot;
use crate::model::{Id, Item, Kind, Quadrant, Role, Status, Store, TodoDetails};
use crate::text::fold;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TodoView {
    /// Open, and due, or on today's list, or important, or in the chosen project.
    #[default]
    Smart,
    Open,
    /// Finished ones too.
    All,
    /// Earlier days' lists too, without what was left undone there.
    Past,
    /// Earlier days' lists too, whole.
    Expired,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct TodoQuery {
    pub view: Option<TodoView>,
    /// All four lists, if left out.
    pub lists: Option<Vec<Role>>,
    /// Leaves out the todos of other projects.
    pub project: Option<Id>,
    pub status: Option<Status>,
    /// `q1` to `q4`, or an empty string for those with none.
    pub quadrant: Option<String>,
    /// Part of a category, in any case.
    pub category: Option<String>,
    /// Only what is due today or earlier.
    pub due: Option<bool>,
    /// Todos that the person has just changed. They stay listed, though the filters above may no longer let them through.
    pub keep: Option<Vec<Id>>,
    /// One quadrant of the board, named as in `quadrant`. Not even a kept todo is listed in another.
    pub cell: Option<String>,
    #[serde(flatten)]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Todos {
    pub page: Page<Row>,
    #[ts(type = "string")]
    pub today: Date,
    /// Where a todo can be added.
    pub lists: Vec<Destination>,
    pub categories: Vec<String>,
}

fn is_list(store: &Store) -> bool {
    store.role.kind() == Kind::Todo && store.role != Role::TodoArchive
}

/// The earlier day whose list a todo was left on, if it was.
type LeftOn = fn(&TodoDetails, Date) -> Option<Date>;

/// To Memory Evolve, a daily todo is over with its day.
fn left_on_for_agents(todo: &TodoDetails, today: Date) -> Option<Date> {
    todo.day.filter(|day| *day < today)
}

/// To a person, one that is due after that day lives on until it is finished, and until its due day at least.
fn left_on(todo: &TodoDetails, today: Date) -> Option<Date> {
    let day = left_on_for_agents(todo, today)?;
    let lives_on = todo.due.is_some_and(|due| due > day && (todo.status.is_open() || due >= today));
    if lives_on { None } else { Some(day) }
}

pub fn select<'a>(snapshot: &'a Snapshot, query: &TodoQuery) -> Vec<&'a Item> {
    select_by(snapshot, query, left_on)
}

fn select_by<'a>(snapshot: &'a Snapshot, query: &TodoQuery, left_on: LeftOn) -> Vec<&'a Item> {
    let today = snapshot.now.date();
    let mut items = snapshot.catalog.items_in(|store| {
        is_list(store)
            && query.lists.as_ref().is_none_or(|lists| lists.contains(&store.role))
            && (query.project.is_none() || store.project.is_none() || store.project_id() == query.project)
    });
    let category = query.category.as_deref().map(fold);
    let kept: HashSet<&Id> = query.keep.iter().flatten().collect();
    items.retain(|item| {
        let Some(todo) = item.todo() else { return false };
        let of_project = snapshot.catalog.project_of(item).is_some();
        if query.cell.as_deref().is_some_and(|cell| todo.quadrant != crate::model::named(cell)) {
            return false;
        }
        if kept.contains(&item.id) {
            return true;
        }
        in_view(query, todo, of_project, left_on(todo, today).is_some(), today)
            && query.status.is_none_or(|status| todo.status == status)
            && query.quadrant.as_deref().is_none_or(|wanted| todo.quadrant == crate::model::named(wanted))
            && category
                .as_ref()
                .is_none_or(|part| todo.category.as_deref().is_some_and(|c| fold(c).contains(part)))
            && (query.due != Some(true) || is_due(todo, today))
    });
    items.sort_by_key(|item| item.todo().map(|todo| order(item, todo, left_on(todo, today), today)));
    items
}

fn is_due(todo: &TodoDetails, today: Date) -> bool {
    todo.due.is_some_and(|due| due <= today)
}

fn in_view(query: &TodoQuery, todo: &TodoDetails, of_project: bool, past: bool, today: Date) -> bool {
    let open = todo.status.is_open();
    match query.view.unwrap_or_default() {
        TodoView::Smart => {
            let important = matches!(todo.quadrant, Some(Quadrant::Q1 | Quadrant::Q2));
            let here = of_project && query.project.is_some();
            open && !past
                && (is_due(todo, today) || todo.day.is_some_and(|day| day >= today) || important || here)
        }
        TodoView::Open => open && !past,
        TodoView::All => !past,
        TodoView::Past => !past || !open || todo.due.is_some_and(|due| due >= today),
        TodoView::Expired => true,
    }
}

/// Overdue, due today, by quadrant, then earlier days from the newest.
fn order(item: &Item, todo: &TodoDetails, left_on: Option<Date>, today: Date) -> impl Ord + use<> {
    let created = (item.date, item.time);
    let past = left_on.map(|day| Reverse((day, created)));
    let urgency = match todo.due {
        Some(due) if todo.status.is_open() && due < today => 0,
        Some(due) if todo.status.is_open() && due == today => 1,
        _ => 2 + todo.quadrant.map_or(4, |quadrant| quadrant as u8),
    };
    (past, urgency, todo.due, created)
}

/// Open todos that are due today or earlier.
pub fn due(snapshot: &Snapshot) -> Vec<&Item> {
    select(snapshot, &TodoQuery { due: Some(true), ..TodoQuery::default() })
}

pub fn todos(snapshot: &Snapshot, query: &TodoQuery) -> Todos {
    let catalog = &snapshot.catalog;
    let all = catalog.items_in(is_list);
    let categories: std::collections::BTreeSet<_> =
        all.iter().filter_map(|item| item.todo()?.category.clone()).collect();
    Todos {
        page: query.span.rows(catalog, &select(snapshot, query)),
        today: snapshot.now.date(),
        lists: catalog.stores().filter(|store| is_list(store)).map(Destination::from).collect(),
        categories: categories.into_iter().collect(),
    }
}

/// The list as the plugin gives it to a model, a project's own newest first, and how much of it is given at once.
pub fn in_agents_order<'a>(snapshot: &'a Snapshot, query: &TodoQuery) -> (Vec<&'a Item>, usize) {
    const SMART_LENGTH: usize = 8;
    let mut items = select_by(snapshot, query, left_on_for_agents);
    if query.lists.as_deref() == Some(&[Role::ProjectTodos]) {
        items.reverse();
    }
    let is_short = matches!(query.view.unwrap_or_default(), TodoView::Smart | TodoView::Open);
    (items, if is_short { SMART_LENGTH } else { usize::MAX })
}
