use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use memtend_core::features::todos;
use memtend_core::features::todos::{TodoQuery, TodoView};
use memtend_core::model::{Action, Fields, Id, Kind, Phrase, Role, Status, TodoFields};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::focus::Focus;
use crate::input::{self, Wording, one_of};
use crate::print::item;
use crate::{act, names};

/// List, add and change todos
#[derive(clap::Args)]
pub struct Todo {
    #[command(subcommand)]
    verb: Option<Verb>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List open todos, the most pressing first (the default)
    List(Filters),
    /// Add a todo
    Add {
        /// Its text, whose first line is its title; read from standard input if left out
        #[arg(value_name = "TEXT", conflicts_with = "text")]
        words: Option<String>,
        /// If left out: the project's list when run in a project, else work
        #[arg(long, visible_alias = "to", value_parser = list())]
        list: Option<Role>,
        #[command(flatten)]
        tags: Tags,
        #[command(flatten)]
        wording: Wording,
    },
    /// Mark todos as done
    Done(Chosen),
    /// Change todos
    #[command(group(ArgGroup::new("change").args(["text", "status", "quadrant", "due", "category"]).required(true).multiple(true)))]
    Update {
        #[command(flatten)]
        chosen: Chosen,
        #[command(flatten)]
        tags: Tags,
        #[command(flatten)]
        wording: Wording,
    },
    /// Delete todos
    Remove(Chosen),
}

#[derive(clap::Args)]
struct Chosen {
    /// A todo's own 8 digits, or its id in Memtend
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
}

#[derive(clap::Args)]
struct Tags {
    #[arg(long, value_parser = input::status())]
    status: Option<Status>,
    /// q1 important and urgent, q2 important, q3 urgent, q4 neither; "" clears it
    #[arg(long)]
    quadrant: Option<String>,
    /// YYYY-MM-DD; "" clears it
    #[arg(long, value_name = "DATE")]
    due: Option<String>,
    /// "" clears it
    #[arg(long, visible_alias = "cat")]
    category: Option<String>,
}

#[derive(clap::Args)]
struct Filters {
    /// smart: what is pressing; all: finished ones too; past and expired: earlier days too
    #[arg(long, value_parser = one_of::<TodoView>(&["smart", "open", "all", "past", "expired"]))]
    view: Option<TodoView>,
    /// Every todo: finished ones and earlier days too
    #[arg(long, conflicts_with = "view")]
    all: bool,
    #[arg(long = "list", value_name = "LIST", value_delimiter = ',', value_parser = list())]
    lists: Option<Vec<Role>>,
    #[arg(long, value_parser = input::status())]
    status: Option<Status>,
    #[arg(long, value_parser = ["q1", "q2", "q3", "q4", "none"])]
    quadrant: Option<String>,
    /// Part of a category
    #[arg(long, visible_alias = "cat")]
    category: Option<String>,
    /// Only what is due today or earlier
    #[arg(long)]
    due: bool,
}

fn list() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(["life", "work", "project", "daily"])
        .try_map(|name| names::role(&format!("todo-{name}")).ok_or("unknown list"))
}

impl Tags {
    fn over(self, fields: Fields) -> Fields {
        Fields {
            todo: TodoFields {
                status: self.status,
                quadrant: self.quadrant,
                due: self.due,
                category: self.category,
            },
            ..fields
        }
    }
}

impl Chosen {
    /// An id of something else is refused, so that a slip in `todo remove` cannot delete a note.
    fn act(self, cx: &Context, action: impl FnOnce(Vec<Id>) -> Action) -> Result {
        let catalog = cx.session().catalog();
        let todo = |id: Id| match catalog.item(id)?.kind {
            Kind::Todo => Ok(id),
            _ => Err(Failure::new("not_allowed", Phrase::new("cli-not-a-todo").with("id", id.to_string()))),
        };
        let items = names::items(cx, self.ids).into_iter();
        act::batch(cx, items.map(|(name, id)| (name, id.and_then(todo))).collect(), action)
    }

    fn set(self, cx: &Context, fields: &Fields) -> Result {
        self.act(cx, |ids| super::edit::setting(ids, fields))
    }
}

impl Filters {
    fn run(self, cx: &Context) -> Result {
        let snapshot = cx.session().snapshot();
        let view = self.view.unwrap_or(match self.status {
            _ if self.all => TodoView::Expired,
            Some(_) => TodoView::All,
            None => TodoView::Open,
        });
        let query = TodoQuery {
            view: Some(view),
            lists: self.lists,
            project: names::project(cx, &snapshot.catalog)?,
            status: self.status,
            quadrant: self.quadrant.map(|name| name.replace("none", "")),
            category: self.category,
            due: Some(self.due),
            ..TodoQuery::default()
        };
        let mut todos = todos::select(&snapshot, &query);
        let elsewhere =
            Focus::of(cx, &snapshot.catalog).narrow(&mut todos, |focus, todo| focus.covers_item(todo));
        cx.print_list(todos.iter().map(|todo| item::json(&snapshot.catalog, todo)), |page| {
            elsewhere.mention(page);
            page.table(todos.iter().map(|todo| item::todo_row(cx, &snapshot, todo)));
            if todos.is_empty() {
                page.aside(cx.word("cli-todos-empty"));
            }
        })
    }
}

impl Todo {
    pub fn run(self, cx: &Context) -> Result {
        match self.verb.unwrap_or(Verb::List(self.filters)) {
            Verb::List(filters) => filters.run(cx),
            Verb::Add { words, list, tags, wording } => {
                let fields = tags.over(wording.fields_or(words)?);
                let catalog = cx.session().catalog();
                let project = names::project_here(cx, &catalog)?;
                let list =
                    list.unwrap_or(if project.is_some() { Role::ProjectTodos } else { Role::WorkTodos });
                let project = if list.is_per_project() { project } else { None };
                let store = catalog.store_for(list, project)?.id;
                act::one(cx, &Action::Add { store, fields })
            }
            Verb::Done(chosen) => chosen.set(
                cx,
                &Fields {
                    todo: TodoFields { status: Some(Status::Done), ..TodoFields::default() },
                    ..Fields::default()
                },
            ),
            Verb::Update { chosen, tags, wording } => chosen.set(cx, &tags.over(wording.fields()?)),
            Verb::Remove(chosen) => {
                chosen.act(cx, |ids| Action::Delete { items: ids.into_iter().map(Into::into).collect() })
            }
        }
    }
}
