//! The four todo lists, as Memory Evolve's `dtodo` tool has them.

use jiff::civil::Date;
use serde::Deserialize;

use super::{Scope, refusal};
use crate::features::todos;
use crate::features::todos::{TodoQuery, TodoView};
use crate::model::{Fields, Item, Result, Role, Status, TodoFields, name_of};
use crate::stores::entries::queue;

/// In the order that an id is looked for.
const LISTS: [Role; 4] = [Role::LifeTodos, Role::WorkTodos, Role::ProjectTodos, Role::DailyTodos];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TodoCall {
    target: Option<String>,
    content: Option<String>,
    quadrant: Option<String>,
    important: Option<bool>,
    urgent: Option<bool>,
    due: Option<String>,
    cat: Option<String>,
    status: Option<Status>,
    id: String,
    date: Option<Date>,
    all: bool,
    past: bool,
    expired: bool,
    offset: usize,
}

impl TodoCall {
    pub fn list(&self) -> Option<Role> {
        queue::role_of(&format!("todo-{}", self.target.as_ref()?))
    }

    fn quadrant(&self) -> Option<String> {
        let number = 1 + 2 * u8::from(self.important != Some(true)) + u8::from(self.urgent != Some(true));
        self.quadrant.clone().or(self.important.or(self.urgent).map(|_| format!("q{number}")))
    }

    pub fn fields(&self) -> Fields {
        Fields {
            text: self.content.clone(),
            todo: TodoFields {
                quadrant: self.quadrant(),
                due: self.due.clone(),
                category: self.cat.clone(),
                status: self.status,
            },
            ..Fields::default()
        }
    }

    fn view(&self) -> TodoView {
        match self {
            Self { date: Some(_), .. } | Self { past: true, expired: true, .. } => TodoView::Expired,
            Self { past: true, .. } => TodoView::Past,
            Self { all: true, .. } | Self { status: Some(_), .. } => TodoView::All,
            _ if self.fields() == Fields::default() => TodoView::Smart,
            _ => TodoView::Open,
        }
    }

    fn is_on_day(&self, item: &Item) -> bool {
        self.date.zip(item.todo().and_then(|todo| todo.day)).is_none_or(|(wanted, day)| wanted == day)
    }
}

impl Scope {
    pub fn todo_line(&self, item: &Item) -> String {
        let list =
            self.snapshot.catalog.store(item.store).ok().and_then(|store| queue::target_of(store.role));
        let tags = item.todo().into_iter().flat_map(|todo| {
            [
                todo.todo_id.as_ref().map(|id| format!("id: {id}")),
                list.map(|list| list.trim_start_matches("todo-").into()),
                todo.day.map(|day| day.to_string()),
                todo.quadrant.map(name_of),
                todo.due.map(|day| format!("due: {day}")),
                Some(name_of(todo.status)),
                todo.category.as_ref().map(|name| format!("cat: {name}")),
            ]
        });
        format!("- {}{}", tags.flatten().map(|tag| format!("[{tag}] ")).collect::<String>(), item.text)
    }

    pub fn todos(&self, call: &TodoCall) -> Result<String> {
        let (today, catalog) = (self.snapshot.now.date(), &self.snapshot.catalog);
        let last_due = match call.due.as_deref() {
            None | Some("" | "all") => None,
            Some("today") => Some(today),
            Some("overdue") => today.yesterday().ok(),
            Some(day) => {
                Some(day.parse().map_err(|_| refusal("In a list, `due` is today, overdue or YYYY-MM-DD."))?)
            }
        };
        let own = catalog.store(self.store_id(Role::ProjectTodos)?)?;
        let query = TodoQuery {
            view: Some(call.view()),
            lists: call.list().or(call.date.map(|_| Role::DailyTodos)).map(|list| vec![list]),
            project: own.project_id(),
            status: call.status,
            quadrant: call.quadrant(),
            category: call.cat.clone(),
            ..TodoQuery::default()
        };
        let lists: Vec<_> = LISTS.iter().filter_map(|list| Some(self.store(*list).ok()?.id)).collect();
        let (mut items, length) = todos::in_agents_order(&self.snapshot, &query);
        items.retain(|item| {
            let due = item.todo().and_then(|todo| todo.due);
            lists.contains(&item.store)
                && call.is_on_day(item)
                && last_due.is_none_or(|last| due.is_some_and(|due| due <= last))
        });
        let listed = self.page(
            &items.iter().map(|item| self.todo_line(item)).collect::<Vec<_>>(),
            call.offset,
            length,
        );
        let narrowed = "\nThis is only what needs attention; all=true lists the rest.";
        Ok(format!(
            "Today is {today}.\n{listed}{}",
            if call.view() == TodoView::Smart { narrowed } else { "" }
        ))
    }

    pub fn todo(&self, call: &TodoCall) -> Result<&Item> {
        let lists = LISTS.into_iter().filter(|list| call.list().is_none_or(|wanted| wanted == *list));
        let mut items = lists
            .filter_map(|list| self.store(list).ok())
            .flat_map(|store| self.items(store).into_iter().rev());
        let has_id = |item: &Item| {
            item.todo()
                .and_then(|todo| todo.todo_id.as_deref())
                .is_some_and(|id| id.eq_ignore_ascii_case(call.id.trim()))
        };
        items
            .find(|item| has_id(item) && call.is_on_day(item))
            .ok_or_else(|| refusal("No todo has that `id`. Use action=list with all=true."))
    }
}
