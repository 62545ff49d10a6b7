//! From a model's verdict to the changes that it proposes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::evidence::Cited;
use super::material::Material;
use crate::features::display::row::parts;
use crate::features::mcp::refusal;
use crate::model::policy::AgentRequest;
use crate::model::verdict::{Grounds, Verdict};
use crate::model::{Base, Can, Fields, Id, Item, Kind, Part, Result, shortened};

const MOST_EVIDENCE: usize = 20;
const MOST_EDITS: usize = 50;
/// In characters.
const LONGEST_REASON: usize = 2000;

/// The arguments of `audit_report`.
#[derive(Clone, Debug, Deserialize)]
pub struct Report {
    pub id: String,
    pub verdict: Verdict,
    #[serde(default)]
    pub reason: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    edits: Vec<Replacement>,
    #[serde(default)]
    evidence: Vec<Cited>,
    /// It is meant to take the place of a proposal that waits.
    #[serde(default)]
    pub replace: bool,
}

#[derive(Clone, Debug, Deserialize)]
struct Replacement {
    old: String,
    new: String,
    /// `old` may stand more than once.
    #[serde(default)]
    all: bool,
}

impl Replacement {
    fn refused(&self, why: &str) -> crate::model::Refusal {
        refusal(format!("The `old` \"{}\" {why}", shortened(&self.old, 60)))
    }

    fn stands_in(&self, shown: &Base) -> bool {
        !self.old.trim().is_empty() && shown.values().any(|text| text.contains(&self.old))
    }
}

impl Report {
    /// Refuses a report whose evidence is lacking, or is not where it is said to be.
    pub fn grounds(&self, material: &Material, item: &Item) -> Result<Grounds> {
        if self.evidence.len() > MOST_EVIDENCE || self.edits.len() > MOST_EDITS {
            return Err(refusal(format!(
                "Give at most {MOST_EVIDENCE} pieces of evidence and {MOST_EDITS} edits."
            )));
        }
        let evidence =
            self.evidence.iter().map(|cited| cited.checked(material, item)).collect::<Result<Vec<_>>>()?;
        if self.verdict != Verdict::True {
            if self.reason.trim().is_empty() || self.reason.chars().count() > LONGEST_REASON {
                return Err(refusal("Give a `reason` of a sentence or two, for the user."));
            }
            // What is unwanted in a memory is plain from the memory itself.
            if evidence.is_empty() && self.verdict != Verdict::Unwanted {
                return Err(refusal("That verdict needs `evidence`. If you have none, the verdict is true."));
            }
        }
        if self.verdict == Verdict::Overlaps && !self.rewords() {
            let is_kept = |other: Id| other != item.id && !material.is_proposed_to_go(other);
            if !evidence.iter().any(|one| one.quote.is_some() && !one.absent && one.item.is_none_or(is_kept))
            {
                return Err(refusal(
                    "Quote the copy that stays. It must be one that is not proposed for the archive.",
                ));
            }
        }
        Ok(Grounds { verdict: self.verdict, evidence })
    }

    fn rewords(&self) -> bool {
        !self.text.trim().is_empty() || !self.edits.is_empty()
    }

    /// What approving would do. A memory that is found true needs nothing.
    pub fn requests(&self, material: &Material, item: &Item) -> Result<Vec<AgentRequest>> {
        if self.verdict == Verdict::True {
            if !self.edits.is_empty() {
                return Err(refusal("A true memory takes no `edits`. Give the verdict that calls for them."));
            }
            return Ok(Vec::new());
        }
        if item.kind == Kind::Index {
            return self.for_index(material, item);
        }
        if !self.rewords() {
            let removal = if item.can(Can::Archive) { AgentRequest::Archive } else { AgentRequest::Delete };
            return Ok(vec![removal(item.into())]);
        }
        let text = Some(self.text.trim()).filter(|text| !text.is_empty());
        let edits: Vec<&Replacement> = self.edits.iter().collect();
        Ok(vec![AgentRequest::Edit(item.into(), reworded(material, item, text, &edits)?)])
    }

    /// Each passage gets a proposal of its own. One for the whole index would lapse as soon as any note's line changed.
    fn for_index(&self, material: &Material, index: &Item) -> Result<Vec<AgentRequest>> {
        if self.edits.is_empty() || !self.text.trim().is_empty() {
            return Err(refusal(
                "An index is corrected with `edits` alone. An empty `new` removes a passage.",
            ));
        }
        let passages: Vec<(&Item, Base)> =
            material.prose_of(index).into_iter().map(|passage| (passage, material.shown(passage))).collect();
        let mut by_passage: BTreeMap<usize, Vec<&Replacement>> = BTreeMap::new();
        for edit in &self.edits {
            let holding: Vec<usize> =
                (0..passages.len()).filter(|&nth| edit.stands_in(&passages[nth].1)).collect();
            let [nth] = holding[..] else {
                return Err(edit.refused(
                    "must stand in exactly one bullet or paragraph. A note's line is corrected in a report on that note.",
                ));
            };
            by_passage.entry(nth).or_default().push(edit);
        }
        let mut requests = Vec::new();
        for (nth, edits) in by_passage {
            let passage = passages[nth].0;
            let fields = reworded(material, passage, None, &edits)?;
            let is_emptied = fields.text.as_ref().is_some_and(|text| !text.contains(char::is_alphanumeric));
            requests.push(match is_emptied {
                true => AgentRequest::Delete(passage.into()),
                false => AgentRequest::Edit(passage.into(), fields),
            });
        }
        Ok(requests)
    }
}

/// The parts of an item that a new text and some replacements change.
fn reworded(material: &Material, item: &Item, text: Option<&str>, edits: &[&Replacement]) -> Result<Fields> {
    let saved = parts(&material.scope.snapshot.catalog, item);
    let shown = material.shown(item);
    let mut new = saved.clone();
    if let Some(text) = text {
        // The model's text would put a mask in a credential's place, or drop lines that it never saw.
        if shown[&Part::Text] != saved[&Part::Text] {
            return Err(refusal(
                "Part of this memory was withheld from you, so correct it with `edits`, not `text`.",
            ));
        }
        new.insert(Part::Text, text.into());
    }
    for edit in edits {
        if !edit.stands_in(&shown) {
            return Err(edit.refused("does not stand in that memory. Copy it exactly."));
        }
        let mut is_applied = false;
        for (part, words) in &mut new {
            if *part == Part::Text && text.is_some() {
                continue;
            }
            let times_in = |text: &str| text.matches(&edit.old).count();
            match times_in(words) {
                0 => continue,
                1 => {}
                _ if !edit.all => {
                    return Err(edit.refused(
                        "stands there more than once. Add some words around it, or `all: true` to replace each.",
                    ));
                }
                times if shown.get(part).is_none_or(|shown| times_in(shown) < times) => {
                    return Err(edit.refused(
                        "also stands in what was withheld from you, or in an earlier edit. Add some words around it.",
                    ));
                }
                _ => {}
            }
            *words = words.replace(&edit.old, &edit.new);
            is_applied = true;
        }
        if !is_applied && text.is_none() {
            return Err(edit.refused("takes in a masked credential, or words that an earlier edit replaced."));
        }
    }
    let mut fields = Fields::default();
    for (part, words) in new {
        if saved[&part] != words {
            *fields.part_mut(part) = Some(words);
        }
    }
    if fields == Fields::default() {
        return Err(refusal("That wording is what the memory already says."));
    }
    Ok(fields)
}
