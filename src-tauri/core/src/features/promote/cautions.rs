//! What the person should know before a memory becomes a rule.

use std::collections::HashSet;

use super::files::Placement;
use super::{Promotion, wording};
use crate::disk::{self, git};
use crate::engine::Snapshot;
use crate::features::inbox::review;
use crate::model::{Can, Details, Id, Item, Phrase, Reach, Role};

#[derive(Default)]
pub struct Cautions {
    /// Ways in which the words would reach those whom the person has kept them from. Each needs consent.
    pub widenings: Vec<Phrase>,
    pub remarks: Vec<Phrase>,
    /// The items that are not archived, because their own agent would not be told the rule.
    pub staying: HashSet<Id>,
}

fn is_about_the_person(snapshot: &Snapshot, item: &Item) -> bool {
    let is_users = matches!(&item.details, Details::Note(note) if note.note_type.as_deref() == Some("user"));
    is_users || snapshot.catalog.store(item.store).is_ok_and(|store| store.role == Role::AboutYou)
}

impl Cautions {
    pub fn of(
        snapshot: &Snapshot,
        promotion: &Promotion,
        items: &[&Item],
        placement: &Placement,
        rule: &str,
    ) -> Self {
        let mut cautions = Self::default();
        for item in items {
            cautions.check_reach(snapshot, item, placement);
            if promotion.keep != Some(true) && !item.archived {
                cautions.check_archiving(snapshot, item, placement);
            }
        }
        for agent in &placement.untold {
            cautions.remark(Phrase::new("rules-untold").with("agent", agent.name()));
        }
        for (agent, file) in &placement.displaced {
            cautions.remark(
                Phrase::new("rules-displaces").with("agent", agent.name()).with("file", disk::name(file)),
            );
        }
        if promotion.text.is_none() && wording::says_more(items[0]) {
            cautions.remark(Phrase::new("rules-says-more"));
        }
        cautions.remarks.extend(review::warnings(rule));
        cautions
    }

    fn remark(&mut self, remark: Phrase) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    fn widening(&mut self, why: Phrase) {
        if !self.widenings.contains(&why) {
            self.widenings.push(why);
        }
    }

    fn check_reach(&mut self, snapshot: &Snapshot, item: &Item, placement: &Placement) {
        let reach = Reach::of(item);
        if reach.dsh_only {
            self.widening(Phrase::new("rules-widens-one-agent"));
        }
        if !reach.branches.is_empty() {
            self.widening(Phrase::new("rules-widens-branches").with("branches", reach.branches.join(", ")));
        }
        let survey = snapshot.catalog.survey();
        let is_companions =
            |store| survey.known_agents.sharing().any(|agent| agent.is_companions(survey, store));
        if snapshot.catalog.store(item.store).is_ok_and(is_companions) {
            self.widening(Phrase::new("rules-widens-companion"));
        }
        if !is_about_the_person(snapshot, item) {
            return;
        }
        let in_checkout =
            placement.files.iter().find(|file| file.store.project_folder().and_then(git::root).is_some());
        if let Some(file) = placement.tracked_file() {
            self.widening(Phrase::new("rules-widens-private").with("file", disk::name(&file.path)));
        } else if let Some(file) = in_checkout {
            self.remark(Phrase::new("rules-private-uncommitted").with("file", disk::name(&file.path)));
        }
    }

    fn check_archiving(&mut self, snapshot: &Snapshot, item: &Item, placement: &Placement) {
        let catalog = &snapshot.catalog;
        let Ok(store) = catalog.store(item.store) else { return };
        let owner =
            catalog.survey().known_agents.owner_of(store).filter(|owner| owner.instructions().is_some());
        let is_untold = owner.is_some_and(|owner| placement.told.iter().all(|told| told.id() != owner.id()));
        if is_untold || !item.can(Can::Archive) {
            self.staying.insert(item.id);
            self.remark(Phrase::new("rules-stays").with("place", store.place()).with("store", store.name()));
        } else if !is_covered(snapshot, item, placement) {
            self.remark(
                Phrase::new(if store.project.is_some() { "rules-leaves-project" } else { "rules-narrows" })
                    .with("place", store.place()),
            );
        }
    }
}

/// Whether the rule holds wherever the item did.
pub fn is_covered(snapshot: &Snapshot, item: &Item, placement: &Placement) -> bool {
    let own = snapshot.catalog.project_of(item).and_then(|project| project.folder.as_deref());
    placement.folder.as_ref().is_none_or(|folder| own.is_some_and(|own| own.starts_with(folder)))
}
