//! One memory, with what it takes to judge it, as text for a model.

use std::collections::HashMap;

use super::material::Material;
use crate::disk;
use crate::features::checkup::last_written;
use crate::model::{Id, Item, Kind, Part, name_of};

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
    /// `given` has the wording of each memory that the model has had. Those are not sent again as neighbours.
    pub fn text(&self, material: &Material, given: &mut HashMap<Id, Id>) -> String {
        let today = material.scope.snapshot.now.date();
        let mut lines = vec![format!("Left to audit: {}. Today is {today}.", self.left.len()), String::new()];
        lines.push(format!("# Audit this memory\n{}", described(material, self.item, usize::MAX)));
        given.insert(self.item.id, material.wording(self.item));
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
            let wording = material.wording(neighbour);
            if given.insert(neighbour.id, wording) == Some(wording) {
                lines.push(format!(
                    "{}\nYou have had it already. audit_next with its id gives it whole.",
                    heading(material, neighbour)
                ));
            } else {
                lines.push(described(material, neighbour, NEIGHBOUR_LENGTH));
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
            "a correction is proposed"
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
    let fenced = |text: &str| format!("<{fence}>\n{}\n</{fence}>", text.trim());
    let text = &shown[&Part::Text];
    match ends_of(text, length) {
        None => lines.push(fenced(text)),
        Some((start, end)) => {
            let gap = "Its middle is left out. audit_next with its id gives it whole.";
            lines.extend([fenced(start), gap.into(), fenced(end)]);
        }
    }
    lines.join("\n")
}

/// The start and the end of a text of more than `length` characters. Agents put a note's updates at either end.
fn ends_of(text: &str, length: usize) -> Option<(&str, &str)> {
    text.chars().nth(length)?;
    let (start_until, _) = text.char_indices().nth(length / 2)?;
    let (end_from, _) = text.char_indices().nth_back(length / 2)?;
    Some((&text[..start_until], &text[end_from..]))
}
