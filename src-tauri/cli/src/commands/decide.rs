//! Deciding on what waits in the inbox.

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::inbox as view;
use memtend_core::model::{Action, Approval, Edit, Fields, Id, Item, Phrase, Role, Target};

use super::inbox::Filter;
use super::repeats::Repeats;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Scope, Wording};
use crate::names::Preferring;
use crate::{act, names};

#[derive(clap::Args)]
struct Chosen {
    /// Ids from `memtend inbox`
    #[arg(value_name = "ID", required_unless_present = "all", conflicts_with_all = ["all", "only"])]
    ids: Vec<String>,
    /// Everything that waits; --only and --project narrow it
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filter: Filter,
}

/// Reads no store but the queue that the id could be in.
fn queued(catalog: &Catalog, id: Id) -> Option<&Item> {
    let may_be = catalog.stores().any(|store| store.role.is_queue() && id.may_be_in(store.id));
    catalog
        .item(may_be.then_some(id)?)
        .ok()
        .filter(|item| catalog.store(item.store).is_ok_and(|store| store.role.is_queue()))
}

impl Chosen {
    fn targets(self, cx: &Context) -> Result<Vec<(String, Result<Target>)>> {
        if self.all {
            cx.keep_up();
            let snapshot = cx.session().snapshot();
            let (all, elsewhere) = self.filter.pending(cx, &snapshot)?;
            cx.tell(|page| elsewhere.mention(page));
            return Ok(all.iter().map(|one| (one.item.id.into(), Ok(one.target()))).collect());
        }
        let catalog = cx.session().catalog();
        let items = names::items_preferring(cx, self.ids, Preferring::Waiting);
        // What an agent has already saved is in the inbox only once it has been recorded.
        if items.iter().flat_map(|(_, id)| id).any(|id| queued(&catalog, *id).is_none()) {
            cx.keep_up();
        }
        Ok(items.into_iter().map(|(name, id)| (name, id.map(Target::from))).collect())
    }

    /// The same, to be approved or rejected.
    fn targets_to_decide(self, cx: &Context) -> Result<Vec<(String, Result<Target>)>> {
        let is_all = self.all;
        let mut targets = self.targets(cx)?;
        if is_all {
            let questions = view::sync_questions(&cx.session().snapshot());
            let is_question = |target: &Target| questions.contains(&target.id);
            let left = targets.extract_if(.., |(_, target)| target.as_ref().is_ok_and(is_question)).count();
            if left > 0 {
                cx.warn(&Phrase::new("cli-sync-not-all").with("count", left));
            }
        }
        Ok(targets)
    }
}

/// Approve suggestions and skills, or keep what an agent has already saved
#[derive(clap::Args)]
pub struct Approve {
    #[command(flatten)]
    chosen: Chosen,
    /// Another store: memory, user, key, todo-life, todo-work, todo-project, todo-daily, an id or a path
    #[arg(long, value_name = "STORE")]
    to: Option<String>,
    /// Archive this outdated item in the same operation
    #[arg(long, value_name = "ID")]
    replace: Option<String>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    wording: Wording,
}

enum Destination {
    Suggested,
    Store(Id),
    /// That of each item's own project.
    Own(Role),
}

impl Destination {
    /// `project` is the one that the person chose instead of the item's own.
    fn of(&self, catalog: &Catalog, id: Id, project: Option<Id>) -> Result<Option<Id>> {
        let item = || queued(catalog, id);
        let role = match *self {
            Self::Store(store) => return Ok(Some(store)),
            Self::Own(role) => Some(role),
            Self::Suggested => {
                project.and_then(|_| item()?.suggestion()?.target).filter(|role| role.is_per_project())
            }
        };
        let Some(role) = role else { return Ok(None) };
        let own = || catalog.item(id).map(|item| catalog.project_of(item).map(|project| project.id));
        let project = if project.is_some() { project } else { own()? };
        Ok(Some(catalog.store_for(role, project)?.id))
    }
}

impl Approve {
    pub fn run(self, cx: &Context) -> Result {
        let is_single = self.chosen.ids.len() == 1;
        if !is_single && (self.wording.text.is_some() || self.replace.is_some()) {
            return Err(Failure::usage(Phrase::new("cli-one-item")));
        }
        let fields = self.scope.over(self.wording.fields()?);
        let fields = if fields == Fields::default() { None } else { Some(fields) };
        let targets = self.chosen.targets_to_decide(cx)?;
        let catalog = cx.session().catalog();
        let project = names::project(cx, &catalog)?;
        let replaces = self.replace.map(|id| names::item(cx, &id)).transpose()?.map(Target::from);
        let destination = match self.to.as_deref().map(|name| (name, names::role(name))) {
            None => Destination::Suggested,
            Some((_, Some(role))) if role.is_per_project() => Destination::Own(role),
            Some((name, _)) => Destination::Store(names::store(cx, &catalog, name)?.id),
        };
        let mut repeats = Repeats::default();
        let mut approval = |target: Target| {
            let to = destination.of(&catalog, target.id, project)?;
            let Some(fields) = fields.clone() else { return Ok(Approval { to, replaces, ..target.into() }) };
            let mut edit = Edit { target, fields, base: None };
            repeats.carry(cx, &mut edit)?;
            Ok(Approval { target, fields: Some(edit.fields), base: edit.base, to, replaces })
        };
        let approvals = targets.into_iter().map(|(name, target)| (name, target.and_then(&mut approval)));
        let report = act::batch_report(cx, approvals.collect(), |items| Action::Approve { items })?;
        repeats.print_after(cx, report)
    }
}

/// Reject suggestions and skills, or revert what an agent has already saved
#[derive(clap::Args)]
pub struct Reject {
    #[command(flatten)]
    chosen: Chosen,
}

impl Reject {
    pub fn run(self, cx: &Context) -> Result {
        let is_all = self.chosen.all;
        let mut targets = self.chosen.targets_to_decide(cx)?;
        if is_all {
            let snapshot = cx.session().snapshot();
            let must_be_named = |target: &Target| view::must_be_named(&snapshot, target.id);
            let left = targets.extract_if(.., |(_, target)| target.as_ref().is_ok_and(must_be_named)).count();
            if left > 0 {
                cx.warn(&Phrase::new("cli-reject-all-rules").with("count", left));
            }
        }
        act::batch(cx, targets, |items| Action::Reject { items })
    }
}

/// Hide items from the inbox for a week
#[derive(clap::Args)]
pub struct Later {
    #[command(flatten)]
    chosen: Chosen,
}

impl Later {
    pub fn run(self, cx: &Context) -> Result {
        act::batch(cx, self.chosen.targets(cx)?, |items| Action::Later { items })
    }
}
