//! One memory, with what it takes to judge it, as text for a model.

use std::collections::HashSet;

use super::material::Material;
use crate::disk;
use crate::features::checkup::last_written;
use crate::model::{Id, Item, Kind, Part, name_of, shortened};

/// In two real stores, a note's three nearest held every contradiction and overlap that it had.
pub const NEIGHBOURS: usize = 3;
/// In characters.
const NEIGHBOUR_LENGTH: usize = 2500;

pub struct Bundle<'a> {
    pub item: &'a Item,
    pub neighbours: Vec<&'a Item>,
    /// Checkup's, in English.
    pub doubts: Vec<&'a str>,
    /// The memories that have yet to get a verdict.
    pub left: &'a [&'a Item],
}

impl Bundle<'_> {
    /// `given` has the memories that the model has had in full. Those are not sent again as neighbours.
    pub fn text(&self, material: &Material, given: &mut HashSet<Id>) -> String {
        let today = material.scope.snapshot.now.date();
        let mut lines = vec![format!("Left to audit: {}. Today is {today}.", self.left.len()), String::new()];
        lines.push(format!("# Audit this memory\n{}", described(material, self.item, usize::MAX)));
        given.insert(self.item.id);
        if self.item.kind == Kind::Index {
            lines.push(
                "Judge only its own prose. Each line that links to a note is judged with that note.".into(),
            );
        }
        if !self.doubts.is_empty() {
            lines.push("\n# Memtend's doubts".into());
            lines.extend(self.doubts.iter().map(|doubt| format!("- {doubt}")));
        }
        for neighbour in &self.neighbours {
            lines.push(format!("\n# Neighbour ({})", self.standing_of(material, neighbour)));
            if given.contains(&neighbour.id) {
                lines.push(format!(
                    "{}\nYou have had it already. audit_next with its id gives it again.",
                    heading(material, neighbour)
                ));
            } else if neighbour.text.chars().count() > NEIGHBOUR_LENGTH {
                lines.push(described(material, neighbour, NEIGHBOUR_LENGTH));
                lines.push("That is only its start. audit_next with its id gives the whole.".into());
            } else {
                lines.push(described(material, neighbour, usize::MAX));
                given.insert(neighbour.id);
            }
        }
        lines.join("\n")
    }

    fn standing_of(&self, material: &Material, neighbour: &Item) -> &'static str {
        if self.left.iter().any(|item| item.id == neighbour.id) {
            "its turn is still to come"
        } else if material.is_proposed_to_go(neighbour.id) {
            "proposed for the archive"
        } else if material.has_proposal(neighbour) {
            "a correction is proposed, which another report would replace"
        } else {
            "it gets no further turn"
        }
    }
}

/// Which memory it is, whom it reaches, and how old it is.
fn heading(material: &Material, item: &Item) -> String {
    let snapshot = &material.scope.snapshot;
    let mut what = name_of(item.kind);
    if item.kind.is_file() {
        what = format!("{what} {}", disk::name(&item.path));
    }
    let reach = match snapshot.catalog.project_of(item) {
        Some(_) => "for this project",
        None => "global, so it also applies to other projects",
    };
    let written = last_written(snapshot, item);
    let days = snapshot.now.date().duration_since(written).as_hours() / 24;
    format!("id: {}\nWhat: {what}, {reach}\nLast written: {written}, {days} days ago", item.id)
}

fn described(material: &Material, item: &Item, length: usize) -> String {
    let shown = material.shown(item);
    let mut lines = vec![heading(material, item)];
    for (part, label) in
        [(Part::Title, "Title"), (Part::Hook, "Index line"), (Part::Description, "Description")]
    {
        lines.extend(shown.get(&part).map(|text| format!("{label}: {text}")));
    }
    // No text holds its own hash, so none can close this fence and pass for Memtend's words.
    let fence = format!("memory-{}", &Id::of(&shown[&Part::Text]).to_string()[..8]);
    lines.push(format!("<{fence}>\n{}\n</{fence}>", shortened(&shown[&Part::Text], length)));
    lines.join("\n")
}
