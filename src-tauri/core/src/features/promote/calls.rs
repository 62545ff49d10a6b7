//! The calls behind "Make it a rule".

use serde::Serialize;
use ts_rs::TS;

use super::cautions::is_covered;
use super::{Promotion, RuleScope, items_of, shared_project, wording};
use crate::engine::Snapshot;
use crate::features::display::diff::FileDiff;
use crate::features::display::masked::masked_row;
use crate::features::display::row::Row;
use crate::features::duplicates::alike::all_alike;
use crate::model::{Can, Id, Item, Kind, Outcome, Phrase, Project, Reach, Result, Target};
use crate::session::Session;
use crate::stores::instructions::rules;
use crate::text::agreement;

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
    /// Other items that say what the first does, and that the rule would stand in for.
    copies: Vec<Row>,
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

impl Session {
    fn preview_rule(&self, promotion: Promotion) -> Result<RulePreview> {
        // The changes are shown beside the warnings, before the person consents.
        let promotion = Promotion { widen: Some(true), allow_credential: Some(true), ..promotion };
        let prepared = self.prepare_rule(&promotion)?;
        let snapshot = self.snapshot();
        let catalog = &snapshot.catalog;
        let first = catalog.item(promotion.items[0].id)?;
        let is_copy = |other: &&Item| {
            matches!(other.kind, Kind::Note | Kind::Fact)
                && other.can(Can::Archive)
                && Reach::of(other) == Reach::default()
                && is_covered(&snapshot, other, &prepared.placement)
                && agreement::agree(&first.text, &other.text)
        };
        let alike = all_alike(catalog, first);
        let copies = alike.iter().filter_map(|alike| catalog.item(alike.row.id).ok()).filter(is_copy);
        let mut headings = Vec::new();
        for heading in prepared.placement.files.iter().flat_map(|file| rules::headings(&file.text())) {
            if !headings.contains(&heading) {
                headings.push(heading);
            }
        }
        let mut files = self.preview(&prepared)?.diff.files;
        files.retain(|changed| prepared.placement.files.iter().any(|file| file.path == changed.path));
        Ok(RulePreview {
            files,
            copies: copies.map(|copy| masked_row(catalog, copy)).collect(),
            told: prepared.placement.told.iter().map(|agent| agent.name()).collect(),
            scope: prepared.scope,
            heading: prepared.heading,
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
