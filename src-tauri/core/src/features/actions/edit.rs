//! The one path that typed text takes, whichever editor, form or command it comes from.
//!
//! An edit carries its base: what the person saw when they began. Their change to that is carried over to what is
//! saved now, so nothing that an agent wrote meanwhile is erased. Where both changed the same lines, the edit is
//! refused with an [`EditConflict`].

use crate::engine::Made;
use crate::engine::write::Planner;
use crate::features::actions::Changed;
use crate::model::{
    Approval, Base, Can, ConflictingLines, Details, Edit, EditConflict, Fields, Id, Item, Kind, Part,
    Refusal, Result, Role, Target,
};
use crate::stores::notes;
use crate::stores::notes::{backlog, listing, names};
use crate::text::merge::{self, Kept, Overlap};

/// `current` with the change from `base` to `typed`. `item` and `part` say what the texts are of.
pub fn merged(item: Id, part: Part, base: &str, typed: &str, current: &str) -> Result<String> {
    let mut lines = Vec::new();
    let keeping_mine = merge::merge_by(&merge::LINES, base, typed, current, |overlap: Overlap| {
        lines.push(ConflictingLines { mine: overlap.wanted, theirs: overlap.current });
        Kept::Wanted
    });
    // In a part of one line, two additions cannot simply follow each other as lines do.
    if part != Part::Text && lines.is_empty() && keeping_mine.contains('\n') && !typed.contains('\n') {
        lines.push(ConflictingLines { mine: typed.into(), theirs: current.into() });
    }
    if lines.is_empty() {
        return Ok(keeping_mine);
    }
    let keeping = |kept: Kept| merge::merge_by(&merge::LINES, base, typed, current, |_| kept);
    let (keeping_mine, keeping_theirs) = match part {
        Part::Text => (keeping_mine, keeping(Kept::Current)),
        _ => (typed.to_owned(), current.to_owned()),
    };
    let keeping_both = match part {
        Part::Text => Some(keeping(Kept::Both)),
        Part::Description | Part::Hook if !typed.is_empty() && !current.is_empty() => {
            Some(format!("{}; {typed}", current.trim_end_matches(['.', '。'])))
        }
        _ => None,
    };
    let current = current.to_owned();
    let conflict = EditConflict { item, part, current, lines, keeping_mine, keeping_theirs, keeping_both };
    Err(Refusal::EditConflict { conflict: Box::new(conflict) })
}

/// Whether the person has seen all that an item says now.
fn has_seen(item: &Item, version: Option<Id>, base: &Base) -> bool {
    match version {
        Some(version) => version == item.version,
        None => base.get(&Part::Text).is_none_or(|text| *text == item.text),
    }
}

impl Planner<'_> {
    /// Without a base, an edit is refused once the item is no longer at the version of its target.
    pub fn edit(&mut self, edit: &Edit) -> Result<Changed> {
        let Some(base) = &edit.base else {
            let item = self.item(edit.target, Can::Edit)?;
            let made = self.set_fields(&item, &edit.fields)?;
            self.marks.edited(&item, &edit.fields);
            return Ok(Changed { item, made });
        };
        let item = self.present_item(edit.target.id)?;
        let fields = self.merged_fields(edit.target.id, &item, &edit.fields, base)?;
        let made = self.set_fields(&item, &fields)?;
        // What an agent wrote under the open editor has not been reviewed, so it goes on waiting in the inbox.
        if has_seen(&item, self.marks.item_target(edit.target).version, base) {
            self.marks.edited(&item, &fields);
        }
        Ok(Changed { item, made })
    }

    /// Approves or keeps an item in the words that the person typed over `base`.
    pub(crate) fn approve_edited(&mut self, approval: &Approval, base: &Base) -> Result<Made> {
        let item = match self.proposed(approval.target)? {
            Some(proposal) => proposal.item,
            None => self.present_item(approval.target.id)?,
        };
        let typed = approval.fields.clone().unwrap_or_default();
        let fields = self.merged_fields(approval.target.id, &item, &typed, base)?;
        let mut target = Target::from(&item);
        if let Some(row) = self.marks.saved(item.id) {
            target.version = Some(self.marks.row_version(&row));
            let is_row_as_seen = approval.target.version.is_none() || approval.target == target;
            // The typed words are saved, and what an agent has written since the row was shown goes on waiting.
            if !is_row_as_seen || !has_seen(&item, self.marks.item_target(approval.target).version, base) {
                let made = self.set_fields(&item, &fields)?;
                self.did("edited", &item);
                return Ok(made);
            }
        }
        self.approve(&Approval { target, fields: Some(fields), base: None, ..approval.clone() })
    }

    pub(crate) fn save_scratch(&mut self, typed: &str, base: Option<&str>) -> Result<Made> {
        let store = self.catalog().store_for(Role::Scratch, None)?;
        let mut transaction = self.transaction(store.id)?;
        let current = transaction.text(&store.path)?;
        let text = merged(store.id, Part::Text, base.unwrap_or(&current), typed, &current)?;
        let made = Made::of(&store.path, &text);
        transaction.rewrite(&store.path, |_| text)?;
        self.tally.note("edited", Kind::Scratch, "", None);
        Ok(made)
    }

    fn set_fields(&mut self, item: &Item, fields: &Fields) -> Result<Made> {
        let mut transaction = self.transaction_for(item.store, fields)?;
        transaction.edit_item(item, fields)
    }

    /// The item as it is now. A fact's id changes with its text, and a note's with its file's name.
    fn present_item(&mut self, id: Id) -> Result<Item> {
        match self.item(id.into(), Can::Edit) {
            Err(Refusal::Changed | Refusal::NotFound { .. }) => {
                let since = match self.sources.marks.renamed(id) {
                    Some(renamed) => renamed,
                    None => self.sources.history.descendant(id, 0)?,
                };
                self.item(since.into(), Can::Edit)
            }
            found => found,
        }
    }

    /// `typed`, with each part that has a base merged into what `item` says now.
    pub(crate) fn merged_fields(
        &mut self,
        asked_as: Id,
        item: &Item,
        typed: &Fields,
        base: &Base,
    ) -> Result<Fields> {
        let mut fields = typed.clone();
        for (&part, seen) in base {
            if let Some(text) = fields.part_mut(part) {
                *text = merged(asked_as, part, seen, text, &self.present_part(item, part)?)?;
            }
        }
        Ok(fields)
    }

    /// What one part of an item says now; nothing, if the item has no such part.
    pub(super) fn present_part(&mut self, item: &Item, part: Part) -> Result<String> {
        Ok(match (part, &item.details) {
            (Part::Text, _) => item.text.clone(),
            (Part::Description, _) => item.summary().unwrap_or("").into(),
            (Part::Title | Part::Hook, Details::Note(_)) => {
                let mut transaction = self.transaction(item.store)?;
                let name = notes::name_of(&transaction, &item.path);
                let index = backlog::index(&mut transaction)?;
                let has_line = index.with_line.contains(&listing::key(&name));
                match index.listed.get(&name).cloned() {
                    Some(listed) if part == Part::Title => listed.title,
                    Some(listed) if has_line => listed.hook,
                    Some(_) => notes::edit::shared_hook(&mut transaction, &name)?.unwrap_or_default(),
                    None => String::new(),
                }
            }
            (Part::Title, _) => item.title.clone(),
            (Part::Name, Details::Note(_)) => names::slug_of(&item.path).into(),
            (Part::ItemType, Details::Note(note)) => note.note_type.clone().unwrap_or_default(),
            (Part::ItemType, Details::Entity(entity)) => entity.entity_type.clone(),
            (Part::Hook | Part::Name | Part::ItemType, _) => String::new(),
        })
    }
}
