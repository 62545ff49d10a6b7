//! What each action of a person, or request of an agent, means for any store.

pub mod calls;
pub mod edit;
pub mod packing;
mod preparing;
pub mod reach;
pub mod requests;

use jiff::SignedDuration;

use crate::engine::write::plan::{Planner, Steps};
use crate::engine::{Made, StoreTransaction};
use crate::model::{
    Action, Approval, Can, Edit, Fields, Id, Item, Kind, Mark, MarkKind, Refusal, Result, Saved, Target,
};
use crate::text::frontmatter;

const LATER: SignedDuration = SignedDuration::from_hours(7 * 24);

impl Steps for Action {
    fn ids(&self) -> Vec<Id> {
        match self {
            Self::Approve { items } => items.iter().map(|approval| approval.target.id).collect(),
            Self::Edit { items } => items.iter().map(|edit| edit.target.id).collect(),
            Self::Reject { items }
            | Self::Later { items }
            | Self::Archive { items }
            | Self::Delete { items }
            | Self::Restore { items, .. } => items.iter().map(|target| target.id).collect(),
            Self::Add { store, .. } | Self::Rewind { store, .. } => vec![*store],
            Self::BringBack { item, .. } => vec![*item],
            Self::Scratch { .. } | Self::Undo { .. } => vec![Id::default()],
        }
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        match self {
            Self::Approve { items } => return planner.approve(&items[nth]),
            Self::Restore { items, to } => return planner.restore(items[nth], *to),
            Self::Add { store, fields } => return planner.add(*store, fields),
            Self::Scratch { text, base } => return planner.save_scratch(text, base.as_deref()),
            Self::Archive { items } => {
                let changed = planner.archive(items[nth])?;
                return Ok(planner.count("archived", changed));
            }
            Self::Edit { items } => {
                let changed = planner.edit(&items[nth])?;
                return Ok(planner.count("edited", changed));
            }
            Self::Reject { items } => planner.reject(items[nth], nth)?,
            Self::Later { items } => planner.later(items[nth])?,
            Self::Delete { items } => planner.remove(items[nth], Can::Delete, "deleted")?,
            Self::Undo { operation, prefer } => planner.undo(*operation, *prefer)?,
            Self::BringBack { operation, item } => planner.bring_back(*operation, *item)?,
            Self::Rewind { store, operation } => planner.rewind(*store, *operation)?,
        }
        Ok(Made::NOTHING)
    }
}

/// An item as it was before a step, and what the step made of it.
pub struct Changed {
    pub item: Item,
    pub made: Made,
}

impl Planner<'_> {
    /// Counts a change toward the operation's summary, and gives what it made.
    pub fn count(&mut self, verb: &'static str, changed: Changed) -> Made {
        self.did(verb, &changed.item);
        changed.made
    }

    /// The row of something already saved, if the target is one and still stands as shown.
    fn saved(&mut self, target: Target) -> Result<Option<Saved>> {
        let Some(saved) = self.marks.saved(target.id) else { return Ok(None) };
        let item = saved.item();
        let now = self.fresh(item.store, &item.path, item.id)?.map(|item| item.version);
        // The id of a relation, or of a heading among facts, is all that it says, so it cannot have changed.
        let is_fixed = item.kind.is_part() && self.catalog().store(item.store)?.role.kind() != Kind::Note;
        let as_shown = (is_fixed || now == saved.after.as_ref().map(|after| after.version))
            && target.version.is_none_or(|seen| seen == self.marks.row_version(&saved));
        if as_shown { Ok(Some(saved)) } else { Err(Refusal::Changed) }
    }

    pub(crate) fn approve(&mut self, approval: &Approval) -> Result<Made> {
        if let Some(base) = &approval.base {
            return self.approve_edited(approval, base);
        }
        if let Some(proposal) = self.proposed(approval.target)? {
            let made = self.approve_proposal(&proposal, approval)?;
            if let Some(outdated) = approval.replaces {
                self.archive(outdated)?;
            }
            return Ok(made);
        }
        let fields = approval.fields.clone().unwrap_or_default();
        let mut destination = None;
        let (verb, Changed { item, made }) = match self.saved(approval.target)? {
            Some(_) if approval.to.is_some() => return Err(Refusal::NotAllowed { what: Can::Retarget }),
            Some(saved) if fields == Fields::default() => {
                let verb = match saved {
                    Saved { archived: Some(_), .. } => "left-archived",
                    Saved { after: None, .. } => "left-deleted",
                    _ => "kept",
                };
                (verb, Changed { item: saved.item().clone(), made: Made::NOTHING })
            }
            Some(_) => ("kept", self.edit(&Edit { target: approval.target, fields, base: None })?),
            None => {
                let (item, survey) = (self.item(approval.target, Can::Approve)?, self.catalog().survey());
                let to = match approval.to.map(|to| survey.open_store(to)).transpose()? {
                    Some(to) if survey.can_take(&to.store, &item) => to.store.id,
                    Some(to) if survey.destination(&item).is_ok_and(|own| own.id == to.store.id) => {
                        to.store.id
                    }
                    Some(to) if to.store.role.kind() != Kind::Fact => return Err(Refusal::CannotHold),
                    Some(to) if to.store.owner != survey.open_store(item.store)?.store.owner => {
                        return Err(Refusal::invalid("approve-elsewhere", &to.store.owner));
                    }
                    Some(_) if !item.can(Can::Retarget) => {
                        return Err(Refusal::NotAllowed { what: Can::Retarget });
                    }
                    // As in the plugin, a todo stays a todo when a batch is sent to a track of facts.
                    _ => self
                        .sources
                        .marks
                        .destination(item.id)
                        .filter(|store| survey.open_store(*store).is_ok())
                        .unwrap_or(survey.destination(&item)?.id),
                };
                let mut transaction = self.transaction_for(item.store, &fields)?;
                let made = transaction.approve_item(&item, to, &fields)?;
                destination = Some(to);
                ("approved", Changed { item, made })
            }
        };
        if let Some(outdated) = approval.replaces {
            self.archive(outdated)?;
        }
        self.marks.reviewed(item.id);
        self.marks.unwanted(&item, false);
        let catalog = self.catalog();
        // A suggestion is named by where it goes, which need not be the project that it came from.
        let project = match destination.and_then(|to| catalog.store(to).ok()) {
            Some(to) => to.project.as_deref(),
            None => catalog.project_of(&item),
        };
        self.tally.note(verb, item.kind, &item.title, project);
        Ok(made)
    }

    fn reject(&mut self, target: Target, nth: usize) -> Result<()> {
        if let Some(proposal) = self.proposed(target)? {
            self.reject_proposal(&proposal);
            return Ok(());
        }
        let Some(saved) = self.saved(target)? else { return self.remove(target, Can::Reject, "rejected") };
        self.marks.reviewed(target.id);
        self.did("reverted", saved.item());
        self.take_back(saved, nth)
    }

    fn later(&mut self, target: Target) -> Result<()> {
        let item = match (self.proposed(target)?, self.saved(target)?) {
            (Some(proposal), _) => proposal.item,
            (_, Some(saved)) => saved.item().clone(),
            _ => self.item(target, Can::Later)?,
        };
        self.put_off(item.id);
        self.did("later", &item);
        Ok(())
    }

    /// Keeps something out of sight for a week.
    pub(crate) fn put_off(&mut self, id: Id) {
        self.marks.set(MarkKind::Later, id, self.now.timestamp().checked_add(LATER).ok().map(Mark::Until));
    }

    pub(crate) fn remove(&mut self, target: Target, what: Can, verb: &'static str) -> Result<()> {
        let item = self.item(target, what)?;
        let mut transaction = self.transaction(item.store)?;
        transaction.remove_item(&item)?;
        self.marks.decided(item.id);
        self.marks.unwanted(&item, true);
        self.did(verb, &item);
        Ok(())
    }

    pub fn archive(&mut self, target: Target) -> Result<Changed> {
        let item = self.item(target, Can::Archive)?;
        let mut transaction = self.transaction(item.store)?;
        let made = transaction.archive_item(&item)?;
        self.marks.decided(item.id);
        self.marks.unwanted(&item, true);
        Ok(Changed { item, made })
    }

    fn restore(&mut self, target: Target, to: Option<Id>) -> Result<Made> {
        let item = self.item(target, Can::Restore)?;
        let mut transaction = StoreTransaction { allow_credential: true, ..self.transaction(item.store)? };
        let made = transaction.restore_item(&item, to)?;
        self.marks.unwanted(&item, false);
        self.did("restored", &item);
        Ok(made)
    }

    pub(crate) fn add(&mut self, store: Id, fields: &Fields) -> Result<Made> {
        let made = self.transaction_for(store, fields)?.add(fields)?;
        let store = self.catalog().store(store)?;
        let text = fields.text.as_deref().unwrap_or_default().trim();
        let front = frontmatter::parse(text);
        let name = front.as_ref().and_then(|front| front.get("name"));
        let title = fields.title.as_deref().or(name.as_deref()).or(text.lines().next()).unwrap_or("");
        self.tally.note(
            "added",
            store.role.kind(),
            &crate::model::shortened(title, 100),
            store.project.as_deref(),
        );
        Ok(made)
    }
}
