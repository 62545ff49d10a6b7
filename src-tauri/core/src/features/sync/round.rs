//! One round: fetch, change this machine, then send.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::apply::{Arriving, MOST_STORES};
use super::hiding::Hiding;
use super::merging::Surroundings;
use super::pairing::{Pair, Pairing, Projects};
use super::plan::StorePlan;
use super::report::{SyncReport, SyncedStore, UnpairedProject};
use super::repository::{Oid, Repository};
use super::state::{Applying, Base, Choices, Pushing, State, SyncFolder};
use super::tree::{self, Tree};
use super::{refusal, waiting};
use crate::disk::{Node, log};
use crate::features::forget::ForgottenTexts;
use crate::model::{Actor, Phrase, Refusal, Result};
use crate::session::Session;
use crate::text::label;

/// How often to start again because another machine pushed first, or an agent wrote at that very moment.
const ATTEMPTS: usize = 5;

/// What one look at both sides came to.
struct Look {
    pairing: Pairing,
    plans: Vec<StorePlan>,
    hiding: Hiding,
    strays: Vec<String>,
}

pub struct Round<'a> {
    session: &'a Session,
    choices: &'a Choices,
    repository: Repository,
    /// None in a preview, which saves nothing.
    folder: Option<&'a SyncFolder>,
    pub state: State,
    saved: State,
    report: SyncReport,
    /// By a store's folder: how many items it has received, and why it could not be written.
    received: HashMap<String, usize>,
    failed: HashMap<String, Phrase>,
}

impl<'a> Round<'a> {
    pub fn new(
        session: &'a Session,
        choices: &'a Choices,
        repository: Repository,
        state: State,
        folder: Option<&'a SyncFolder>,
    ) -> Self {
        let saved = state.clone();
        let (report, received, failed) = Default::default();
        Self { session, choices, repository, folder, state, saved, report, received, failed }
    }

    pub fn repository(&self) -> &Repository {
        &self.repository
    }

    fn save(&mut self) -> Result<()> {
        if let Some(folder) = self.folder
            && self.state != self.saved
        {
            folder.save(SyncFolder::STATE, &self.state)?;
            self.saved = self.state.clone();
        }
        Ok(())
    }

    /// What would happen, with nothing written on either side.
    pub fn preview(mut self) -> Result<SyncReport> {
        self.session.with_history(|history| self.state.finish_applying(history))?;
        let tree = self.fetch()?;
        let look = self.look(&tree)?;
        for plan in &look.plans {
            self.received.insert(plan.pair.folder.clone(), plan.merged.received);
            self.report.waiting += plan.rows.len();
        }
        Ok(self.describe(&look, &tree))
    }

    pub fn run(&mut self, actor: Actor) -> Result<SyncReport> {
        self.finish_applying()?;
        for _ in 0..ATTEMPTS {
            let tree = self.fetch()?;
            let look = self.pull(&tree, actor)?;
            match self.push(&look, &tree) {
                Ok(()) => {
                    let marks = self.session.snapshot().marks;
                    self.report.waiting = marks.proposals().filter_map(waiting::arrival_of).count();
                    return Ok(self.describe(&look, &tree));
                }
                Err(_) if self.repository.remote_tip().is_ok_and(|tip| tip != tree.commit) => {}
                Err(cause) => return Err(cause),
            }
        }
        Err(refusal(Phrase::new("sync-keeps-moving")))
    }

    fn finish_applying(&mut self) -> Result<()> {
        if self.state.applying.is_none() {
            return Ok(());
        }
        // Taking the right to write completes an operation whose process died.
        self.session.write(|writer| match writer.stuck.first() {
            Some((_, cause)) => Err(cause.clone()),
            None => self.state.finish_applying(writer.history),
        })?;
        self.save()
    }

    fn tree_at(&self, commit: Option<&Oid>) -> Result<Tree> {
        match commit {
            Some(commit) => Tree::of(&self.repository, commit, self.repository.files(commit)?),
            None => Ok(Tree::default()),
        }
    }

    /// The remote as it is now. The bases are brought into line with whatever has become of it.
    fn fetch(&mut self) -> Result<Tree> {
        let tip = self.repository.remote_tip()?;
        if tip == self.state.seen {
            // The clone may have been cleared since.
            return self.tree_at(tip.as_ref()).or_else(|_| {
                self.repository.fetch()?;
                self.tree_at(tip.as_ref())
            });
        }
        if tip.is_some() {
            self.repository.fetch()?;
        }
        let tree = self.tree_at(tip.as_ref())?;
        let repository = &self.repository;
        let common_with = |commit: &Oid| match &tip {
            Some(tip) => repository.common_ancestor(commit, tip),
            None => Ok(None),
        };

        for pushing in std::mem::take(&mut self.state.pushing) {
            if common_with(&pushing.commit)?.as_ref() == Some(&pushing.commit) {
                self.state.finish_pushing(pushing);
            }
        }
        let common = self.state.seen.as_ref().map(common_with).transpose()?.flatten();
        if common != self.state.seen {
            let seen = self.tree_at(self.state.seen.as_ref().filter(|_| common.is_some()))?;
            let earlier = self.tree_at(common.as_ref())?;
            self.state.rewind(&seen, &earlier);
            self.report.warnings.push(Phrase::new("sync-rewound"));
        }
        if let Some(tip) = &tip {
            let authors = self.repository.authors(common.as_deref(), tip)?;
            let others: BTreeSet<String> =
                authors.iter().map(|name| super::setup::machine_name(name)).collect();
            let others: Vec<String> =
                others.into_iter().filter(|name| *name != self.choices.machine).take(3).collect();
            if !others.is_empty() || self.state.from.is_empty() {
                self.state.from =
                    if others.is_empty() { self.choices.machine.clone() } else { others.join(", ") };
            }
        }
        self.state.seen = tip;
        Ok(tree)
    }

    /// Pairs the stores, after making known to the session those that are new to this machine.
    fn pair(&self, tree: &Tree) -> Result<(Pairing, Projects)> {
        let catalog = self.session.catalog();
        let projects = Projects::of(catalog.survey(), self.choices);
        let pairing = Pairing::of(&catalog, &projects, self.choices, &self.state);
        let placed =
            pairing.place(tree, &self.repository, &projects, catalog.survey(), self.session.home())?;
        if placed.is_empty() {
            return Ok((pairing, projects));
        }
        self.session.survey_into(|mut survey| {
            placed.into_iter().for_each(|store| survey.expect(store));
            self.session.catalog().resurveyed(survey)
        });
        Ok((Pairing::of(&self.session.catalog(), &projects, self.choices, &self.state), projects))
    }

    fn look(&mut self, tree: &Tree) -> Result<Look> {
        let (mut pairing, projects) = self.pair(tree)?;
        let snapshot = self.session.snapshot();
        let hiding = Hiding::of(&snapshot, &pairing, &projects, tree, &self.state.hidden);
        let strays = pairing.strays(tree).into_iter().map(String::from).collect();

        let is_excluded = |name: &str| self.choices.excludes(&format!("{}/{name}", tree::PROJECTS));
        let excluded = projects.iter().filter(|(name, _)| is_excluded(name));
        let around = Surroundings {
            snapshot: &snapshot,
            repository: &self.repository,
            forgotten: &self.session.with_history(|history| ForgottenTexts::load(history))?,
            excluded_labels: excluded
                .map(|(_, folder)| label::project_label(&folder.to_string_lossy()))
                .collect(),
        };
        let mut plans = Vec::new();
        for pair in std::mem::take(&mut pairing.pairs) {
            let is_unused = !tree.stores.contains_key(&pair.folder)
                && snapshot.catalog.paths(&pair.open_store).next().is_none();
            if is_unused {
                continue;
            }
            if let Some(why) = self.failed.get(&pair.folder) {
                pairing.hindered.push((pair, why.clone()));
                continue;
            }
            match StorePlan::of(&around, pair.clone(), tree, &self.state) {
                Ok(plan) => plans.push(plan),
                Err(cause) => pairing.hindered.push((pair, cause.phrase())),
            }
        }
        Ok(Look { pairing, plans, hiding, strays })
    }

    /// Changes this machine until a look finds nothing more to change, and gives that look.
    fn pull(&mut self, tree: &Tree, actor: Actor) -> Result<Look> {
        let mut look = self.look(tree)?;
        if look.hiding.changes_settings() {
            self.session.change_settings(|settings| {
                settings.hidden.extend(look.hiding.paths.iter().cloned());
                settings.hidden_stores.extend(&look.hiding.stores);
            })?;
            look = self.look(tree)?;
        }
        for _ in 0..ATTEMPTS + look.plans.len() / MOST_STORES {
            let changing: Vec<&StorePlan> = look.plans.iter().filter(|plan| plan.changes_here()).collect();
            if changing.is_empty() {
                break;
            }
            self.apply(&changing[..changing.len().min(MOST_STORES)], actor)?;
            look = self.look(tree)?;
        }
        for plan in look.plans.extract_if(.., |plan| plan.changes_here()) {
            look.pairing.hindered.push((plan.pair, Refusal::Changed.phrase()));
        }
        for plan in &look.plans {
            self.state.stores.insert(plan.pair.folder.clone(), plan.pulled.clone());
        }
        self.state.hidden.extend(look.hiding.base.intersection(&tree.hidden).cloned());
        Ok(look)
    }

    fn apply(&mut self, plans: &[&StorePlan], actor: Actor) -> Result<()> {
        let mut applying =
            Applying { after: self.session.latest(), stores: BTreeMap::new(), writes: Vec::new() };
        for StorePlan { pair, merged, pulled, .. } in plans {
            applying.stores.insert(pair.folder.clone(), pulled.clone());
            for write in &merged.writes {
                applying.writes.push((write.path.clone(), pair.folder.clone(), pair.name_of(&write.path)));
            }
        }
        self.state.applying = Some(applying);
        self.save()?;

        // A row in the inbox needs its store to be known, even while that has no file.
        let unknown = plans.iter().filter(|plan| !plan.pair.open_store.found && !plan.rows.is_empty());
        for plan in unknown {
            self.session.write(|writer| writer.history.take_as_known(&plan.pair.open_store.store, &[]))?;
        }
        let refusals = match self.session.apply_as(actor, &Arriving { plans, from: &self.state.from }) {
            Ok(outcome) => {
                self.report.operation =
                    outcome.operation.map(|operation| operation.id).or(self.report.operation);
                let over_cap = outcome.warnings.iter().filter(|it| matches!(it, Refusal::OverCap { .. }));
                self.report.warnings.extend(over_cap.map(Refusal::phrase));
                outcome.results.into_iter().map(|result| result.refusal).collect()
            }
            // Every store was refused. Only the first is sure to have been for this reason.
            Err(cause) => vec![Some(cause)],
        };
        for (plan, refusal) in plans.iter().zip(refusals) {
            let folder = plan.pair.folder.clone();
            match refusal {
                None => *self.received.entry(folder).or_default() += plan.merged.received,
                Some(Refusal::Changed | Refusal::NoStore { .. }) => {}
                Some(cause) => _ = self.failed.insert(folder, cause.phrase()),
            }
        }
        self.finish_applying()
    }

    fn push(&mut self, look: &Look, tree: &Tree) -> Result<()> {
        let mut files: BTreeMap<String, Node> = BTreeMap::new();
        let mut stores: BTreeMap<String, Base> = BTreeMap::new();
        for plan in look.plans.iter().filter(|plan| !plan.sends.is_empty()) {
            files.extend(plan.sends.clone());
            stores.insert(plan.pair.folder.clone(), plan.pushed.clone());
        }
        if look.hiding.remote != tree.hidden {
            files.insert(tree::HIDDEN.into(), tree::lines_file(&look.hiding.remote));
        }
        if !tree.has_manifest {
            files.insert(tree::MANIFEST.into(), tree::manifest());
        }
        if files.is_empty() {
            self.state.hidden = look.hiding.base.clone();
            return self.save();
        }

        let commit = self.repository.commit(&self.choices.machine, tree.commit.as_deref(), &files)?;
        let pushing = Pushing { commit, stores, hidden: look.hiding.base.clone() };
        let too_many = self.state.pushing.len().saturating_sub(ATTEMPTS);
        self.state.pushing.drain(..too_many);
        self.state.pushing.push(pushing.clone());
        self.save()?;
        self.repository.push(&pushing.commit)?;
        self.state.finish_pushing(pushing);
        self.save()?;
        self.report.pushed = true;
        if let Err(cause) = self.repository.tidy() {
            log::failure("packing sync's clone", &cause);
        }
        Ok(())
    }

    fn describe(&self, look: &Look, tree: &Tree) -> SyncReport {
        let catalog = self.session.catalog();
        let mut report = self.report.clone();
        let mut add = |pair: &Pair, hindrance: Option<Phrase>, sent: usize| {
            let store = &pair.open_store.store;
            let has_files =
                catalog.survey().open_store(store.id).is_ok_and(|it| catalog.paths(it).next().is_some());
            if has_files || tree.stores.get(&pair.folder).is_some_and(|folder| !folder.files.is_empty()) {
                report.stores.push(SyncedStore {
                    folder: pair.folder.clone(),
                    name: store.name(),
                    place: store.place(),
                    excluded: self.choices.excludes(&pair.folder),
                    hindrance,
                    sent,
                    received: self.received.get(&pair.folder).copied().unwrap_or(0),
                });
            }
        };
        for plan in &look.plans {
            add(&plan.pair, plan.is_paused.then(|| Phrase::new("sync-stays-wipe")), plan.merged.sent);
        }
        for pair in &look.pairing.excluded {
            add(pair, None, 0);
        }
        for (pair, why) in &look.pairing.hindered {
            add(pair, Some(why.clone()), 0);
        }
        report.stores.sort_by(|a, b| a.folder.cmp(&b.folder));
        report.sent = report.stores.iter().map(|store| store.sent).sum();
        report.received = self.received.values().sum();
        report.stays = look.plans.iter().flat_map(|plan| plan.merged.stays.clone()).collect();

        let unpaired = look.pairing.unpaired.values();
        report.unpaired = unpaired.map(|it| UnpairedProject { id: it.id, name: it.name.clone() }).collect();
        report.unpaired.sort_by(|a, b| a.name.cmp(&b.name));
        let projects = Projects::of(catalog.survey(), self.choices);
        for folder in look.strays.iter().filter(|folder| !self.choices.excludes(folder)) {
            match tree::project_in(folder).filter(|name| projects.called(name).is_none()) {
                Some(name) => report.absent_projects.push(name.into()),
                None => report.absent_stores.push(folder.clone()),
            }
        }
        report.absent_projects.dedup();
        report
    }
}
