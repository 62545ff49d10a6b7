//! Taking a note's lines out of an index, and putting them back.

use std::path::Path;

use super::{INDEX, is_pointer_to};
use crate::disk;
use crate::format::{index, links};
use crate::model::{Details, Item, OperationId, Result};
use crate::owner::Desk;
use crate::text::{merge, splice, without_bom};

/// How many operations before a note's deletion its line is looked for.
const LOOK_BACK: OperationId = 200;

/// Takes out of an index, or a list in the archive, the lines that are about one note.
pub fn unlist(desk: &mut Desk, list: &Path, name: &str) -> Result<()> {
    let from = disk::relative(list, &desk.store.path);
    desk.rewrite(list, |text| {
        let own = index::pointers(text)
            .into_iter()
            .filter(|p| p.owns_line && links::leads_to(&from, p.link.target, name));
        // A mark at the start of the file belongs to the file, not to its first line.
        let bom = text.len() - without_bom(text).len();
        splice(
            text,
            own.map(|pointer| (pointer.line.start.max(bom)..pointer.wrapped.end, String::new())).collect(),
        )
    })
}

/// The lines of an index that are about one note alone.
fn own_lines<'a>(text: &'a str, name: &str) -> Vec<&'a str> {
    let text = without_bom(text);
    let own = index::pointers(text)
        .into_iter()
        .filter(|p| p.owns_line && links::leads_to(INDEX, p.link.target, name));
    own.flat_map(|pointer| text[pointer.line.start..pointer.wrapped.end].lines()).collect()
}

/// Puts a note's own lines back as and where they were before an operation, and says whether it had any.
pub fn relist(desk: &mut Desk, index: &Path, name: &str, operation: OperationId) -> Result<bool> {
    let before = desk.records.before(operation, index)?;
    let earlier = without_bom(before.text().unwrap_or(""));
    let had = own_lines(earlier, name);
    if !had.is_empty() {
        desk.rewrite(index, |text| {
            let (bom, lines) = text.split_at(text.len() - without_bom(text).len());
            let has = own_lines(lines, name);
            let is_own =
                |line: &str| had.iter().chain(&has).any(|own| *own == line.trim_end_matches(['\r', '\n']));
            format!("{bom}{}", merge::revert(&merge::LINES, earlier, lines, is_own))
        })?;
    }
    Ok(!had.is_empty())
}

/// Takes back what an operation did to a note's line, unless the line has been changed again since.
pub fn revert_line(desk: &mut Desk, index: &Path, name: &str, operation: OperationId) -> Result<()> {
    let (after, now) = (desk.records.before(operation + 1, index)?, desk.node(index)?);
    if own_lines(&after.decoded(), name) == own_lines(&now.decoded(), name) {
        relist(desk, index, name, operation)?;
    }
    Ok(())
}

/// Lists a note that is back from deletion: under the last line that it had, or else under a new one.
pub fn list_again(desk: &mut Desk, index: &Path, note: &Item, operation: OperationId) -> Result<()> {
    let name = disk::relative(&note.path, &desk.store.path);
    if relist(desk, index, &name, operation)? || is_pointer_to(&desk.text(index)?, &name) {
        return Ok(());
    }
    // An agent may take the line out well before it deletes the file.
    for earlier in ((operation - LOOK_BACK).max(1)..operation).rev() {
        let changed_index =
            desk.records.paths(earlier).is_ok_and(|paths| paths.iter().any(|path| path == index));
        if changed_index && relist(desk, index, &name, earlier).unwrap_or(false) {
            return Ok(());
        }
    }
    let Details::Note(details) = &note.details else { return Ok(()) };
    let line = index::line(&note.title, &links::target(INDEX, &name), note.description().unwrap_or(""));
    desk.rewrite(index, |text| match note.archived || index::listed(text).contains_key(&name) {
        true => text.into(),
        false => index::insert(text, details.note_type.as_deref(), &line),
    })
}
