//! Writing an item's words.

use clap::ArgGroup;
use memtend_core::model::{self, Action, Fields, Id, NoteFields, Part};

use super::repeats::Repeats;
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Scope, Wording};
use crate::{act, names};

/// What a note or a fact has besides its text.
#[derive(clap::Args)]
struct Labels {
    /// A note's title in its index
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What follows the title in the index
    #[arg(long, value_name = "TEXT")]
    hook: Option<String>,
    /// A note's description, or a fact's one-line summary
    #[arg(long, visible_alias = "summary", value_name = "TEXT")]
    description: Option<String>,
    /// A note's type: user, feedback, project, reference, moment, upcoming or self
    #[arg(long = "type", value_name = "TYPE")]
    item_type: Option<String>,
    /// A note's file name; when it changes, links to the note follow
    #[arg(long, visible_alias = "rename")]
    name: Option<String>,
}

impl Labels {
    fn over(self, fields: Fields) -> Fields {
        let Self { title, hook, description, item_type, name } = self;
        Fields { title, description, item_type, note: NoteFields { hook, name, ..fields.note }, ..fields }
    }
}

/// Add a note, a fact, a log entry or a todo to a store
#[derive(clap::Args)]
pub struct Add {
    /// Its text; read from standard input if left out
    #[arg(value_name = "TEXT", conflicts_with = "text")]
    words: Option<String>,
    /// A name such as memory, user, key, project, daily or notes; an id; or a path
    #[arg(long, visible_alias = "store", value_name = "STORE", default_value = "memory")]
    to: String,
    #[command(flatten)]
    labels: Labels,
    /// Why a feedback or project note holds
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    /// How to apply it
    #[arg(long, value_name = "TEXT")]
    how: Option<String>,
    /// The day of a fact or a log entry, if not today
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<String>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    wording: Wording,
}

impl Add {
    pub fn run(self, cx: &Context) -> Result {
        let fields = self.scope.over(self.wording.fields_or(self.words)?);
        let catalog = cx.session().catalog();
        let store = names::store(cx, &catalog, &self.to)?;
        let project = store.project_id().or(names::project_here(cx, &catalog)?);
        let mut fields = self.labels.over(fields);
        fields.note.why = self.why;
        fields.note.how = self.how;
        fields.stamp.date = self.date;
        fields.stamp.project = project;
        fields.check_for(store.role.kind())?;
        act::one(cx, &Action::Add { store: store.id, fields })
    }
}

const CHANGES: [&str; 8] =
    ["text", "branches", "dsh_only", "title", "hook", "description", "item_type", "name"];

/// Change an item's text, scope, title, type or name
#[derive(clap::Args)]
#[command(group(ArgGroup::new("change").args(CHANGES).required(true).multiple(true)))]
pub struct Edit {
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    #[command(flatten)]
    wording: Wording,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    scope: Scope,
    /// The text that the new one was made from; what has been written since is kept
    #[arg(long, value_name = "TEXT", requires = "text", allow_hyphen_values = true)]
    base: Option<String>,
    /// Leave the old words in the description, title, index line and summary
    #[arg(long)]
    only: bool,
}

impl Edit {
    pub fn run(self, cx: &Context) -> Result {
        let fields = self.labels.over(self.scope.over(self.wording.fields()?));
        let base = self.base.map(|text| model::Base::from([(Part::Text, text.replace("\r\n", "\n"))]));
        let catalog = cx.session().catalog();
        let mut repeats = Repeats::default();
        let mut edit_of = |id: Id| -> Result<model::Edit> {
            match catalog.item(id) {
                Ok(item) => fields.check_for(item.kind)?,
                // A fact that an agent has changed has a new id, which the write path follows from the base.
                Err(_) if base.is_some() => cx.keep_up(),
                Err(gone) => return Err(gone.into()),
            }
            let mut edit = model::Edit { target: id.into(), fields: fields.clone(), base: base.clone() };
            if !self.only {
                repeats.carry(cx, &mut edit)?;
            }
            Ok(edit)
        };
        let edits =
            names::items(&catalog, self.ids).into_iter().map(|(name, id)| (name, id.and_then(&mut edit_of)));
        let edits = edits.collect();
        repeats.print_after(cx, act::batch_report(cx, edits, |items| Action::Edit { items })?)
    }
}

/// The action that sets the same fields of some items.
pub fn setting(ids: Vec<Id>, fields: &Fields) -> Action {
    let edit = |id: Id| model::Edit { target: id.into(), fields: fields.clone(), base: None };
    Action::Edit { items: ids.into_iter().map(edit).collect() }
}
