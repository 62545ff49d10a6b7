//! The calls behind "Make it a rule".

use serde::Serialize;
use ts_rs::TS;

use super::cautions::{is_covered, why_it_stays};
use super::placement::Placement;
use super::{Promotion, RuleScope, items_of, shared_project, wording};
use crate::engine::Snapshot;
use crate::features::display::diff::FileDiff;
use crate::features::display::masked::masked_row;
use crate::features::display::row::Row;
use crate::features::duplicates::alike::all_alike;
use crate::model::{Id, Item, Kind, Outcome, Phrase, Project, Reach, Result, Target};
use crate::session::Session;
use crate::stores::instructions::rules;

/// What the dialog starts from.
#[derive(Serialize, TS)]
struct RuleDraft {
    text: String,
    /// The project that all the items belong to.
    project: Option<Id>,
    /// Those of the items, by name.
    projects: Vec<Project>,
}

#[derive(Serialize, TS)]
struct RulePreview {
    scope: RuleScope,
    heading: String,
    /// Those that the files have already.
    headings: Vec<String>,
    /// The agents that will load the rule.
    told: Vec<&'static str>,
    /// What needs the person's consent.
    widenings: Vec<Phrase>,
    remarks: Vec<Phrase>,
    /// What the rule stands in for: the chosen items that can be archived, and then their copies.
    replaced: Vec<Row>,
    files: Vec<FileDiff>,
}

fn draft(snapshot: &Snapshot, targets: &[Target]) -> Result<RuleDraft> {
    let catalog = &snapshot.catalog;
    let items = items_of(catalog, targets)?;
    let mut projects: Vec<Project> =
        items.iter().filter_map(|item| catalog.project_of(item)).cloned().collect();
    projects.retain(|project| project.folder.is_some());
    projects.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
    projects.dedup_by_key(|project| project.id);
    let project = shared_project(catalog, &items).map(|project| project.id);
    Ok(RuleDraft { text: wording::proposed(items[0]), project, projects })
}

/// The items beside the chosen ones that say what the first does, and that nobody would miss.
fn copies(snapshot: &Snapshot, chosen: &[Target], placement: &Placement) -> Result<Vec<Target>> {
    let catalog = &snapshot.catalog;
    let first = catalog.item(chosen[0].id)?;
    let is_copy = |other: &&Item| {
        matches!(other.kind, Kind::Note | Kind::Fact)
            && chosen.iter().all(|target| target.id != other.id)
            && Reach::of(other) == Reach::default()
            && wording::is_copy(first, other)
            && is_covered(snapshot, other, placement)
            && why_it_stays(snapshot, other, placement).is_none()
    };
    let alike = all_alike(catalog, first);
    let alike = alike.iter().filter_map(|alike| catalog.item(alike.row.id).ok());
    Ok(alike.filter(is_copy).map(Target::from).collect())
}

impl Session {
    fn preview_rule(&self, promotion: Promotion) -> Result<RulePreview> {
        // The changes are shown beside the warnings, before the person consents.
        let mut promotion = Promotion { widen: Some(true), allow_credential: Some(true), ..promotion };
        let of_chosen = self.prepare_rule(&promotion)?;
        let snapshot = self.snapshot();
        let catalog = &snapshot.catalog;
        // The copies have warnings of their own, such as being about the person.
        promotion.items.extend(copies(&snapshot, &promotion.items, &of_chosen.placement)?);
        let prepared = self.prepare_rule(&Promotion { scope: Some(of_chosen.scope), ..promotion })?;

        let mut replaced = items_of(catalog, &prepared.promotion.items)?;
        replaced.retain(|item| prepared.cautions.archivable.contains(&item.id));
        let mut headings = Vec::new();
        for heading in prepared.placement.files.iter().flat_map(|file| rules::headings(&file.text())) {
            if !headings.contains(&heading) {
                headings.push(heading);
            }
        }
        let mut files = self.preview(&prepared)?.diff.files;
        files.retain(|changed| prepared.paths().contains(&changed.path));
        Ok(RulePreview {
            files,
            replaced: replaced.into_iter().map(|item| masked_row(catalog, item)).collect(),
            told: prepared.told(),
            scope: prepared.scope,
            heading: prepared.rule.heading,
            headings,
            widenings: prepared.cautions.widenings,
            remarks: prepared.cautions.remarks,
        })
    }
}

crate::session::calls::calls! {
    rule_draft(session, items: Vec<Target>) -> RuleDraft { draft(&session.snapshot(), &items) }
    rule_preview(session, promotion: Promotion) -> RulePreview { session.preview_rule(promotion) }
    promote(session, promotion: Promotion) -> Outcome {
        // The dialog has shown the warnings.
        Ok(Outcome { warnings: Vec::new(), ..session.apply(&session.prepare_rule(&promotion)?)? })
    }
}
