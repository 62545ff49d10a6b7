//! Carrying a wish out. Unlike a person's action, it settles nothing that waits in the inbox.

use crate::format::{entries, head};
use crate::model::policy::Wish;
use crate::model::{Can, Fields, Id, Item, Refusal, Result};
use crate::owner::Desk;
use crate::owner::evolve::track::{Occasion, Track, amended, braces};
use crate::write::graph::{Reply, ToolCall};
use crate::write::{Planner, Steps};

impl Steps for Wish {
    fn ids(&self) -> Vec<Id> {
        vec![self.target().map(|target| target.id).unwrap_or_default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        planner.grant(self).map(drop)
    }
}

impl Planner<'_> {
    pub(super) fn grant(&mut self, wish: &Wish) -> Result<Option<Reply>> {
        let none = Fields::default();
        let (target, what, verb, fields) = match wish {
            Wish::Add(store, fields) => return self.add(*store, fields).map(|()| None),
            Wish::Import(withheld, fields) => return self.let_in(withheld, fields).map(|()| None),
            Wish::Graph(store, call) => {
                let change = serde::Deserialize::deserialize(call);
                let call = ToolCall::new(
                    *store,
                    change.map_err(|error| Refusal::BadRequest { cause: error.to_string() })?,
                );
                return call.take(self, 0).map(|()| Some(call.reply()));
            }
            Wish::Edit(target, fields) | Wish::Replace(target, fields) => {
                (target, Can::Edit, "edited", fields)
            }
            Wish::Archive(target) => (target, Can::Archive, "archived", &none),
            Wish::Delete(target) => (target, Can::Delete, "deleted", &none),
        };
        let item = self.item(*target, what)?;
        let mut desk = self.desk_for(item.store, fields)?;
        let keeper = &desk.shelf.keeper;
        match wish {
            Wish::Replace(..) => replace(&mut desk, &item, fields),
            Wish::Archive(_) => keeper.archive(&mut desk, &item),
            Wish::Delete(_) => keeper.remove(&mut desk, &item),
            _ => keeper.edit(&mut desk, &item, fields),
        }?;
        self.did(verb, &item);
        Ok(None)
    }
}

/// With sync on, the new entry keeps the old one's id, so that other machines see one entry change.
fn replace(desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
    let track = desk.shelf.keeper_as::<Track>().ok_or(Refusal::CannotHold)?;
    let content = entries::checked(fields.text.as_deref().unwrap_or(""))?;
    let old = desk.sheet(&item.path)?.get(item)?;
    let stamped = track.stamped(desk, content, &Occasion::of(desk, fields)?);
    let mut new = amended(&stamped, None, fields, desk.store.role)?;
    let has_id = head::split_id(&old).0.is_some() && track.0.is_on("syncEnabled", false);
    if has_id || track.is_synced(desk.store) {
        new = format!("[id:{}] {}", crate::owner::evolve::entry_id(&old), head::split_id(&new).1);
    }
    desk.admit(&new, &old)?;
    braces::refuse(desk.store.role, &new, &old)?;
    desk.sheet(&item.path)?.replace(item, new)
}
