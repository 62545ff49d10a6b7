//! One round: fetch, change this machine, then send.

use std::collections::{BTreeMap, HashMap};

use super::apply::{Arriving, MOST_STORES};
use super::choices::Choices;
use super::folder::SyncFolder;
use super::look::Look;
use super::plan::StorePlan;
use super::report::SyncReport;
use super::repository::Repository;
use super::state::{Applying, Base, Pushing, State};
use super::tree::{self, Tree};
use super::{fetching, refusal};
use crate::disk::{Node, log};
use crate::model::{Actor, Phrase, Refusal, Result};
use crate::session::Session;

/// How often to start again because another machine pushed first, or an agent wrote at that very moment.
const ATTEMPTS: usize = 5;

pub struct Round<'a> {
    session: &'a Session,
    choices: &'a Choices,
    repository: Repository,
    /// None in a preview, which saves nothing.
    folder: Option<&'a SyncFolder>,
    pub state: State,
    saved: State,
    /// Some store waits for an answer about a wipe, so nothing of it was sent.
    pub has_paused_store: bool,
    /// A rewound remote has brought back history that a Forget had dropped.
    pub has_forgotten_history: bool,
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
        Self {
            session,
            choices,
            repository,
            folder,
            saved: state.clone(),
            state,
            has_paused_store: false,
            has_forgotten_history: false,
            report: SyncReport::default(),
            received: HashMap::new(),
            failed: HashMap::new(),
        }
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
        }
        if tree.commit.is_none() && self.repository.is_used_for_something_else()? {
            self.report.warnings.push(Phrase::new("sync-remote-in-use"));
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
                    self.has_paused_store = look.plans.iter().any(|plan| plan.is_paused);
                    return Ok(self.describe(&look, &tree));
                }
                // Another machine pushed first.
                Err(_) if self.repository.remote_tip().is_ok_and(|tip| tip != tree.commit) => {}
                Err(cause) => return Err(cause),
            }
        }
        Err(refusal(Phrase::new("sync-keeps-moving")))
    }

    fn describe(&self, look: &Look, tree: &Tree) -> SyncReport {
        look.describe(self.report.clone(), &self.session.catalog(), self.choices, tree, &self.received)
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

    fn fetch(&mut self) -> Result<Tree> {
        let fetched = fetching::fetch(&self.repository, &mut self.state, &self.choices.machine)?;
        let remote = self.choices.remote()?;
        if fetched.was_rewound && self.state.remote == remote {
            self.report.warnings.push(Phrase::new("sync-rewound"));
        }
        self.has_forgotten_history |= fetched.was_rewound && self.repository.has_dropped_history();
        self.state.remote = remote.into();
        Ok(fetched.tree)
    }

    fn look(&mut self, tree: &Tree) -> Result<Look> {
        self.session.with_history(|history| self.state.notice_undos(history))?;
        Look::take(self.session, self.choices, &self.repository, &self.state, tree, &self.failed)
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
        if let Some(folder) = self.folder
            && look.plans.iter().any(|plan| plan.hears_of_forget)
        {
            folder.set_awaits_forgetting(true)?;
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
            look.pairing.stuck.push((plan.pair, Refusal::Changed.phrase()));
        }
        for plan in &look.plans {
            self.state.stores.insert(plan.pair.folder.clone(), plan.pulled.clone());
            if !plan.has_question {
                self.state.undone.remove(&plan.pulled.store);
            }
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
}
