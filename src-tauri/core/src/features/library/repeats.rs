//! The other parts of an item that repeat what an edit changes.
//!
//! An agent loads a note's index line and description, or a fact's summary, and often never opens the text. A claim
//! that is changed in the text alone would go on steering it.

use serde::Serialize;
use ts_rs::TS;

use super::carry::Change;
use crate::engine::catalog::Catalog;
use crate::features::display::row::parts;
use crate::model::{Base, Edit, Item, Kind, Part};

/// A part that still has the old wording.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Repeat {
    pub part: Part,
    pub saved: String,
    /// With as much of the change as could be worked out, which may be none.
    pub proposed: String,
    /// The proposal can be made without asking.
    pub sure: bool,
}

/// The parts of `item` that `edit` leaves alone, though they say what it changes.
pub fn repeats(catalog: &Catalog, item: &Item, edit: &Edit) -> Vec<Repeat> {
    let saved = parts(catalog, item);
    let mut fields = edit.fields.clone();
    let mut typed = Base::new();
    for &part in saved.keys() {
        if let Some(text) = fields.part_mut(part).take() {
            typed.insert(part, text);
        }
    }
    let claims = [Part::Text, Part::Description, Part::Hook];
    let Some(source) = claims.into_iter().find(|part| typed.contains_key(part)) else { return Vec::new() };
    let old = edit.base.as_ref().and_then(|base| base.get(&source)).unwrap_or(&saved[&source]);
    let others: Vec<_> = saved.iter().filter(|(part, _)| !typed.contains_key(part)).collect();
    // An entity's name says what its observations are about, and stays true when one of them changes.
    if others.is_empty() || item.kind == Kind::Entity {
        return Vec::new();
    }

    let change = Change::between(old, &typed[&source]);
    let mut repeats = Vec::new();
    for (&part, text) in others {
        if part == Part::Hook && source == Part::Description && text == old {
            let proposed = typed[&source].clone();
            if proposed != *text {
                repeats.push(Repeat { part, saved: text.clone(), proposed, sure: true });
            }
            continue;
        }
        let carried = match part {
            Part::Description | Part::Hook if source == Part::Text => change.carried_to_summary(text),
            _ => change.carried_to(text),
        };
        let Some(carried) = carried else { continue };
        // A summary may well be shortened or put differently while the text stays true.
        if source != Part::Text && carried.text == *text {
            continue;
        }
        let sure = source == Part::Text && carried.is_complete && !carried.text.trim().is_empty();
        repeats.push(Repeat { part, saved: text.clone(), proposed: carried.text, sure });
    }
    repeats
}

impl Repeat {
    /// Makes the proposal part of an edit.
    pub fn add_to(&self, edit: &mut Edit) {
        *edit.fields.part_mut(self.part) = Some(self.proposed.clone());
        edit.base.get_or_insert_default().insert(self.part, self.saved.clone());
    }
}
