//! Making a memory a rule: one line in the instruction files that the person's agents really read, with the memory
//! and its copies archived, as one operation.

pub mod calls;
mod cautions;
mod files;
mod placement;
mod trial;
mod wording;

use std::path::PathBuf;

use cautions::Cautions;
use files::RuleFile;
use placement::Placement;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, Snapshot, StoreTransaction};
use crate::model::{Id, Item, Kind, Mark, MarkKind, Phrase, Project, Refusal, Result, Saved, Target};
use crate::session::Session;
use crate::stores::instructions::rules::NewRule;
use crate::words::Words;

/// Where a rule is to hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum RuleScope {
    /// In the repository of this project.
    Repo { project: Id },
    /// In every project, for every agent that the person has.
    Everywhere,
    /// The page sends no paths, so only the command can name a file.
    #[serde(skip)]
    #[ts(skip)]
    File(PathBuf),
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Promotion {
    /// The first gives the rule its words, and the others are its copies.
    pub items: Vec<Target>,
    /// If left out: the project that all the items belong to, or else everywhere.
    pub scope: Option<RuleScope>,
    pub text: Option<String>,
    pub heading: Option<String>,
    /// Leave the items in memory as well.
    pub keep: Option<bool>,
    /// The person has seen that private or limited words would reach others, and wants that.
    pub widen: Option<bool>,
    pub allow_credential: Option<bool>,
}

/// A promotion with all its choices made.
pub struct PreparedRule {
    promotion: Promotion,
    scope: RuleScope,
    rule: NewRule,
    placement: Placement,
    cautions: Cautions,
}

/// The one project that all the items belong to, if its folder is known.
pub fn shared_project<'a>(catalog: &'a Catalog, items: &[&'a Item]) -> Option<&'a Project> {
    let first = catalog.project_of(items.first()?).filter(|project| project.folder.is_some())?;
    let is_in_it = |item: &&Item| catalog.project_of(item).is_some_and(|project| project.id == first.id);
    items.iter().all(is_in_it).then_some(first)
}

pub fn items_of<'a>(catalog: &'a Catalog, targets: &[Target]) -> Result<Vec<&'a Item>> {
    let items: Vec<&Item> = targets.iter().map(|target| catalog.item(target.id)).collect::<Result<_>>()?;
    let says_one_thing = |item: &&Item| {
        matches!(
            item.kind,
            Kind::Note
                | Kind::Fact
                | Kind::Entity
                | Kind::Document
                | Kind::Suggestion
                | Kind::Rule
                | Kind::IndexText
        )
    };
    if items.is_empty() {
        return Err(Refusal::Empty);
    }
    if !items.iter().all(says_one_thing) {
        return Err(Refusal::invalid("rule-source", ""));
    }
    Ok(items)
}

impl PreparedRule {
    fn new(snapshot: &Snapshot, promotion: &Promotion, words: &Words) -> Result<Self> {
        let catalog = &*snapshot.catalog;
        let items = items_of(catalog, &promotion.items)?;
        let usual_scope = || match shared_project(catalog, &items) {
            // A rule is in its repository already.
            Some(project) if items[0].kind != Kind::Rule => RuleScope::Repo { project: project.id },
            _ => RuleScope::Everywhere,
        };
        let scope = promotion.scope.clone().unwrap_or_else(usual_scope);
        let rule = wording::new_rule(promotion, items[0], words)?;
        let placement = Placement::find(catalog, &scope, &rule, words)?;
        let cautions = Cautions::of(snapshot, promotion, &items, &placement, &rule);
        Ok(Self { promotion: promotion.clone(), scope, rule, placement, cautions })
    }

    /// The files that it goes in.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.placement.files.iter().map(|file| file.path.clone()).collect()
    }

    /// The names of the agents that will load it.
    pub fn told(&self) -> Vec<&'static str> {
        self.placement.told.iter().map(|agent| agent.name()).collect()
    }

    /// Why it is refused until the person allows its words to reach others, if it is.
    pub fn needs_consent(&self) -> Option<&Phrase> {
        self.cautions.widenings.first().filter(|_| self.promotion.widen != Some(true))
    }

    fn write_rule(&self, planner: &mut Planner, file: &RuleFile) -> Result<Made> {
        let allow_credential = self.promotion.allow_credential == Some(true);
        let mut transaction = StoreTransaction { allow_credential, ..planner.transaction(file.store.id)? };
        transaction.admit(&format!("{}\n{}", self.rule.heading, self.rule.text), "")?;
        let new = file.with_rule(&transaction.text(&file.path)?, &self.rule);
        transaction.rewrite(&file.path, |_| new.clone())?;
        self.spare_from_review(planner, file, &new)?;
        Ok(Made::of(&file.path, &new))
    }

    /// If an agent's change to the file still waits, reverting that must not take the rule too, whose copies are
    /// archived by then. So the rule joins both sides of the row.
    fn spare_from_review(&self, planner: &mut Planner, file: &RuleFile, new: &str) -> Result<()> {
        let format = &planner.catalog().survey().open_store(file.store.id)?.format;
        let item_of = |text: &str| format.read(&file.store, &file.path.as_path().into(), text).items.pop();
        let Some(after) = item_of(new) else { return Ok(()) };
        let id = after.id;
        let Some(row) = planner.marks.saved(id) else { return Ok(()) };
        let accepted = row.before.as_ref().map_or("", |before| &before.text);
        let before = item_of(&file.with_rule(accepted, &self.rule));
        let still_waits = before.as_ref().is_none_or(|before| before.text != after.text);
        let row = Saved { before, after: Some(after), ..row };
        planner.marks.set(MarkKind::Saved, id, still_waits.then(|| Mark::Saved(Box::new(row))));
        Ok(())
    }
}

impl Steps for PreparedRule {
    /// One step, so that no copy is archived unless the rule is written everywhere.
    fn ids(&self) -> Vec<Id> {
        vec![self.promotion.items[0].id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        if let Some(why) = self.needs_consent() {
            return Err(Refusal::Invalid { why: why.clone() });
        }
        let mut made = Made::NOTHING;
        for file in &self.placement.files {
            made = made.or(self.write_rule(planner, file)?);
        }
        if self.promotion.keep != Some(true) {
            for &target in self.promotion.items.iter().filter(|it| self.cautions.archivable.contains(&it.id))
            {
                planner.archive(target)?;
            }
        }
        planner
            .warnings
            .extend(self.cautions.remarks.iter().map(|why| Refusal::Invalid { why: why.clone() }));
        let project = self.placement.files.first().and_then(|file| file.store.project.as_deref());
        planner.tally.note("added", Kind::Rule, &self.rule.text, project);
        planner.tally.instead = Some(match &self.placement.folder {
            Some(folder) => Phrase::new("operation-promoted").with("place", disk::name(folder)),
            None => Phrase::new("operation-promoted-everywhere"),
        });
        Ok(made)
    }
}

impl Session {
    /// Chooses the files and the words. Applying what it gives makes the rule.
    pub fn prepare_rule(&self, promotion: &Promotion) -> Result<PreparedRule> {
        let prepared = PreparedRule::new(&self.snapshot(), promotion, &Words::new(self.language()))?;
        // The write path changes only stores that it knows, and a folder with no instruction file has none yet.
        let stores = || prepared.placement.files.iter().map(|file| &file.store);
        if stores().any(|store| self.catalog().store(store.id).is_err()) {
            self.survey_into(|mut survey| {
                for store in stores() {
                    survey.expect(store.clone());
                }
                self.catalog().resurveyed(survey)
            });
        }
        Ok(prepared)
    }
}
