//! Making one item of several that say the same. Those that give way are archived, so no word is lost.

use std::collections::HashSet;

use crate::engine::write::Planner;
use crate::features::actions::packing::{packed, takes};
use crate::features::actions::reach;
use crate::model::{Can, Edit, FactFields, Fields, Id, Item, Kind, Part, Reach, Refusal, Result, Target};
use crate::stores::notes::relocate;
use crate::text::exact;

pub fn merge(
    planner: &mut Planner,
    keep: Target,
    others: &[Target],
    text: Option<&str>,
    repeats: Option<&Edit>,
    to: Option<Id>,
) -> Result<()> {
    if others.is_empty() || others.iter().any(|other| other.id == keep.id) {
        return Err(Refusal::invalid("merge", ""));
    }
    let kept = planner.item(keep, Can::Edit)?;
    let text = text.unwrap_or(&kept.text);
    planner.did("edited", &kept);
    let to = to.filter(|to| *to != kept.store);
    let given_up =
        others.iter().map(|other| planner.item(*other, Can::Archive)).collect::<Result<Vec<_>>>()?;
    let reach = reach::of_merged(&kept, &given_up, text)?;
    let is_narrowed = reach != Reach::of(&kept);
    if is_narrowed || to.is_some() {
        reach::check_holds(
            planner.catalog().survey().known_agents,
            planner.catalog().store(to.unwrap_or(kept.store))?,
            &reach,
        )?;
    }
    let mut reworded = Fields::text(text);
    if let Some(repeats) = repeats {
        let mut base = repeats.base.clone().unwrap_or_default();
        // The text is the merge's own, and is covered by the version of `keep`.
        base.remove(&Part::Text);
        let merged = planner.merged_fields(kept.id, &kept, &repeats.fields, &base)?;
        reworded.title = merged.title;
        reworded.description = merged.description;
        reworded.note.hook = merged.note.hook;
    }
    let is_reworded = reworded != Fields::text(&kept.text);
    let limited = |fields: Fields| {
        if !is_narrowed {
            return fields;
        }
        Fields {
            fact: FactFields { dsh_only: Some(reach.dsh_only), branches: Some(reach.branches.clone()) },
            ..fields
        }
    };
    match to {
        Some(to) => {
            let store = planner.catalog().store(to)?;
            if !takes(store, kept.kind) {
                return Err(Refusal::CannotHold);
            }
            let mut fields = packed(&mut planner.transaction(kept.store)?, &kept, store)?;
            if is_reworded {
                fields.text = reworded.text;
                fields.title = reworded.title.or(fields.title);
                fields.description = reworded.description.or(fields.description);
                fields.note.hook = reworded.note.hook.or(fields.note.hook);
                fields.original.iter_mut().for_each(|original| original.file = None);
            }
            planner.transaction(to)?.add(&limited(fields))?;
            retire(planner, &kept, None)?;
        }
        None if !is_reworded => {}
        None => drop(planner.edit(&Edit { target: keep, fields: limited(reworded), base: None })?),
    }
    for &other in others {
        let other = planner.item(other, Can::Archive)?;
        retire(planner, &other, Some(&kept).filter(|kept| to.is_none() && kept.store == other.store))?;
    }
    planner.marks.unwanted(&kept, false);
    Ok(())
}

/// Archives an item that gives way, to `heir` if that is in its own store.
fn retire(planner: &mut Planner, item: &Item, heir: Option<&Item>) -> Result<()> {
    planner.archive(item.into())?;
    if item.kind == Kind::Note {
        relocate::gave_way(&mut planner.transaction(item.store)?, heir);
    }
    // These words are still wanted, only not twice.
    planner.marks.unwanted(item, false);
    Ok(())
}

/// The kept item's text, followed by each line that only the others have.
pub fn combined(kept: &Item, others: &[&Item]) -> String {
    let mut said: HashSet<Id> = kept.text.lines().map(exact::id).collect();
    let gap = if kept.kind == Kind::Note { "\n\n" } else { "\n" };
    let mut text = kept.text.clone();
    for part in others.iter().flat_map(|other| other.text.split(gap)) {
        // A paragraph comes whole, so that its code and lists stay sound.
        let new = part.lines().filter(|line| !line.trim().is_empty() && said.insert(exact::id(line)));
        if new.count() > 0 {
            text = text + gap + part.trim_matches('\n');
        }
    }
    text
}
