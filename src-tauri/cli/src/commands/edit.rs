//! Writing an item's words.

use memtend_core::disk::git;
use memtend_core::features::library::defaults;
use memtend_core::model::{self, Action, Can, Fields, Id, NoteFields, Part, Phrase, Refusal};
use memtend_core::{Home, Session};

use super::repeats::Repeats;
use crate::context::Context;
use crate::editor::{self, Draft, Typed};
use crate::failure::{Failure, Result};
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
    /// Its text; if left out, your editor opens, or standard input is read
    #[arg(value_name = "TEXT", conflicts_with = "text")]
    words: Option<String>,
    /// A name such as notes, memory, user, key or daily; an id; or a path [default: where your agent reads it]
    #[arg(long, visible_alias = "store", value_name = "STORE")]
    to: Option<String>,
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

/// The repository that the command is run in is a project, even if no agent has worked there yet.
fn open_in_repository(cx: &Context) -> Session {
    let here = std::env::current_dir().ok();
    let root = here.as_deref().and_then(|here| defaults::repository_root(&cx.home.folder, here));
    let working = cx.home.working.clone().or_else(|| git::main_checkout(root?));
    Session::open(Home { working, ..cx.home.clone() })
}

impl Add {
    pub fn run(self, cx: &Context) -> Result {
        let is_typed = self.words.is_none() && self.wording.text.is_none() && editor::is_possible();
        let fields = if is_typed { self.wording.fields() } else { self.wording.fields_or(self.words) }?;
        if self.to.is_none() {
            cx.session_with(|| open_in_repository(cx));
        }
        let catalog = cx.session().catalog();
        let here = names::project_here(cx, &catalog)?;
        let store = match &self.to {
            Some(name) => names::store(cx, &catalog, name)?,
            None => defaults::store_for_new(&catalog, here)?,
        };
        let project = store.project_id().or(here);
        let mut fields = self.labels.over(self.scope.over(fields));
        fields.note.why = self.why;
        fields.note.how = self.how;
        fields.stamp.date = self.date;
        fields.stamp.project = project;
        fields.check_for(store.role.kind())?;
        let add = |fields| act::one(cx, &Action::Add { store: store.id, fields });
        if !is_typed {
            return add(fields);
        }
        Draft::of_new(cx)
            .edit(Typed::default(), |typed| add(Fields { text: Some(typed.text.clone()), ..fields }))
    }
}

/// Change an item's text in your editor or, with options, its text, title, type, name or scope
#[derive(clap::Args)]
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
        if (Fields { allow_credential: None, ..fields.clone() }) == Fields::default() {
            return match &self.ids[..] {
                [name] if editor::is_possible() => in_editor(cx, names::item(cx, name)?, fields, self.only),
                _ => Err(Failure::usage(Phrase::new("cli-edit-what"))),
            };
        }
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
            names::items(cx, self.ids).into_iter().map(|(name, id)| (name, id.and_then(&mut edit_of)));
        let edits = edits.collect();
        repeats.print_after(cx, act::batch_report(cx, edits, |items| Action::Edit { items })?)
    }
}

/// With `only`, the item's other parts keep their words.
fn in_editor(cx: &Context, id: Id, fields: Fields, only: bool) -> Result {
    // The history has to know the item as it is now, to follow it if an agent changes it under the editor.
    cx.catch_up();
    let catalog = cx.session().catalog();
    let draft = Draft::of_item(cx, id);
    let fresh = match catalog.item(id) {
        Ok(item) if item.can(Can::Edit) => Typed::starting_from(&item.text),
        Ok(_) => return Err(Refusal::NotAllowed { what: Can::Edit }.into()),
        // An agent's change has given a fact another id since the draft was typed.
        Err(gone) => draft.read()?.ok_or(gone)?,
    };
    draft.edit(fresh, |Typed { text, base }| {
        cx.catch_up();
        let fields = Fields { text: Some(text.clone()), ..fields };
        let base = Some(model::Base::from([(Part::Text, base.clone())]));
        let mut edit = model::Edit { target: id.into(), fields, base };
        let mut repeats = Repeats::default();
        if !only {
            repeats.carry(cx, &mut edit)?;
        }
        repeats.print_after(cx, act::Report::of(cx, &Action::Edit { items: vec![edit] })?)
    })
}

/// The action that sets the same fields of some items.
pub fn setting(ids: Vec<Id>, fields: &Fields) -> Action {
    let edit = |id: Id| model::Edit { target: id.into(), fields: fields.clone(), base: None };
    Action::Edit { items: ids.into_iter().map(edit).collect() }
}
