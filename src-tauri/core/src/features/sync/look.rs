//! One look at both sides: a plan for every store that syncs, and the reason why each other one does not.

use std::collections::HashMap;

use super::choices::Choices;
use super::folder::SyncFolder;
use super::hiding::Hiding;
use super::merging::Surroundings;
use super::pair::Pair;
use super::pairing::Pairing;
use super::placing;
use super::plan::StorePlan;
use super::projects::Projects;
use super::report::{SyncReport, SyncedStore, UnpairedProject};
use super::repository::Repository;
use super::state::State;
use super::tree::{self, Tree};
use crate::engine::catalog::Catalog;
use crate::features::forget::ForgottenTexts;
use crate::model::{Phrase, Result};
use crate::session::Session;
use crate::text::label;

pub struct Look {
    /// The stores that have no plan.
    pub pairing: Pairing,
    pub plans: Vec<StorePlan>,
    pub hiding: Hiding,
    projects: Projects,
    /// The folders of the remote that have no place here.
    strays: Vec<String>,
}

/// Makes known to the session the stores that are new to this machine. False if there are none.
fn adopt(
    session: &Session,
    repository: &Repository,
    tree: &Tree,
    strays: &[&str],
    projects: &Projects,
) -> Result<bool> {
    let catalog = session.catalog();
    let mut placed = Vec::new();
    for &folder in strays {
        if let Some(description) = tree.stores[folder].description(repository)? {
            placed.extend(placing::place(folder, description, projects, catalog.survey()));
        }
    }
    if placed.is_empty() {
        return Ok(false);
    }
    session.survey_into(|mut survey| {
        placed.into_iter().for_each(|store| survey.expect(store));
        session.catalog().resurveyed(survey)
    });
    Ok(true)
}

impl Look {
    /// `failed` has the stores that this round could not write to, by their folders.
    pub fn take(
        session: &Session,
        choices: &Choices,
        repository: &Repository,
        state: &State,
        tree: &Tree,
        failed: &HashMap<String, Phrase>,
    ) -> Result<Self> {
        let projects = Projects::of(session.catalog().survey(), choices);
        let mut pairing = Pairing::of(&session.catalog(), &projects, choices, state);
        if adopt(session, repository, tree, &pairing.strays(tree), &projects)? {
            pairing = Pairing::of(&session.catalog(), &projects, choices, state);
        }
        let snapshot = session.snapshot();
        let hiding = Hiding::of(&snapshot, &pairing, &projects, tree, &state.hidden);
        let strays = pairing.strays(tree).into_iter().map(String::from).collect();

        let excluded = projects.iter().filter(|(name, _)| choices.excludes(&tree::project_folder(name)));
        let around = Surroundings {
            snapshot: &snapshot,
            repository,
            forgotten: &session.with_history(|history| ForgottenTexts::load(history))?,
            follows_forget: SyncFolder::of(&session.home).awaits_forgetting(),
            excluded_labels: excluded
                .map(|(_, folder)| label::project_label(&folder.to_string_lossy()))
                .collect(),
            machine: &choices.machine,
        };
        let mut plans = Vec::new();
        for pair in std::mem::take(&mut pairing.pairs) {
            let is_unused = !tree.stores.contains_key(&pair.folder)
                && snapshot.catalog.paths(&pair.open_store).next().is_none();
            if is_unused {
                continue;
            }
            if let Some(why) = failed.get(&pair.folder) {
                pairing.stuck.push((pair, why.clone()));
                continue;
            }
            match StorePlan::of(&around, pair.clone(), tree, state) {
                Ok(plan) => plans.push(plan),
                Err(cause) => pairing.stuck.push((pair, cause.phrase())),
            }
        }
        Ok(Self { pairing, plans, hiding, projects, strays })
    }

    /// Fills in a report. `received` counts the items that have arrived in each store, by its folder.
    pub fn describe(
        &self,
        mut report: SyncReport,
        catalog: &Catalog,
        choices: &Choices,
        tree: &Tree,
        received: &HashMap<String, usize>,
    ) -> SyncReport {
        let mut add = |pair: &Pair, hindrance: Option<Phrase>, is_stuck: bool, sent: usize| {
            let store = &pair.open_store.store;
            let is_here =
                catalog.survey().open_store(store.id).is_ok_and(|it| catalog.paths(it).next().is_some());
            if is_here || tree.stores.get(&pair.folder).is_some_and(|folder| !folder.files.is_empty()) {
                report.stores.push(SyncedStore {
                    folder: pair.folder.clone(),
                    project_folder: tree::project_in(&pair.folder).map(tree::project_folder),
                    name: store.name(),
                    place: store.place(),
                    excluded: choices.excludes(&pair.folder),
                    hindrance,
                    is_stuck,
                    sent,
                    received: received.get(&pair.folder).copied().unwrap_or(0),
                });
            }
        };
        for plan in &self.plans {
            add(
                &plan.pair,
                plan.is_paused.then(|| Phrase::new("sync-stays-wipe")),
                plan.is_paused,
                plan.merged.sent,
            );
        }
        for pair in &self.pairing.excluded {
            add(pair, None, false, 0);
        }
        for (pair, why) in &self.pairing.staying {
            add(pair, Some(why.clone()), false, 0);
        }
        for (pair, why) in &self.pairing.stuck {
            add(pair, Some(why.clone()), true, 0);
        }
        report.stores.sort_by(|a, b| a.folder.cmp(&b.folder));
        report.sent = report.stores.iter().map(|store| store.sent).sum();
        report.received = received.values().sum();
        report.waiting = self.plans.iter().map(|plan| plan.waiting).sum();
        report.has_hidden = self.hiding.came_late;
        report.stays = self.plans.iter().flat_map(|plan| plan.merged.stays.clone()).collect();

        let unpaired = self.pairing.unpaired.values();
        report.unpaired = unpaired.map(|it| UnpairedProject { id: it.id, name: it.name.clone() }).collect();
        report.unpaired.sort_by(|a, b| a.name.cmp(&b.name));
        for folder in self.strays.iter().filter(|folder| !choices.excludes(folder)) {
            match tree::project_in(folder).filter(|name| self.projects.called(name).is_none()) {
                Some(name) => report.absent_projects.push(name.into()),
                None => report.absent_stores.push(folder.clone()),
            }
        }
        report.absent_projects.dedup();
        report
    }
}
