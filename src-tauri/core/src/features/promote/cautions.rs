//! What the person should know before a memory becomes a rule.

use std::collections::HashSet;

use super::placement::Placement;
use super::{Promotion, wording};
use crate::disk::{self, git};
use crate::engine::Snapshot;
use crate::features::inbox::review;
use crate::model::{Can, Details, Id, Item, Kind, Phrase, Reach, Role, shortened};
use crate::stores::instructions::generated;
use crate::stores::instructions::rules::NewRule;
use crate::text::credential;

/// In characters.
const TITLE_LENGTH: usize = 60;

#[derive(Default)]
pub struct Cautions {
    /// Ways in which the words would reach those whom the person has kept them from. Each needs consent.
    pub widenings: Vec<Phrase>,
    pub remarks: Vec<Phrase>,
    /// The items that the rule can stand in for.
    pub archivable: HashSet<Id>,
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
        rule: &NewRule,
    ) -> Self {
        let mut cautions = Self { remarks: placement.remarks.clone(), ..Self::default() };
        let is_archiving = promotion.keep != Some(true);
        for item in items {
            cautions.check_reach(snapshot, item, placement);
        }
        for item in items.iter().filter(|item| !item.archived) {
            match why_it_stays(snapshot, item, placement) {
                Some(why) if is_archiving => cautions.remark(why),
                Some(_) => {}
                None => {
                    cautions.archivable.insert(item.id);
                    if is_archiving {
                        cautions.check_loss(snapshot, item, placement);
                        cautions.check_words(promotion, items[0], item);
                    }
                }
            }
        }
        cautions.remarks.extend(review::warnings(&rule.text));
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

    fn check_loss(&mut self, snapshot: &Snapshot, item: &Item, placement: &Placement) {
        if let Ok(store) = snapshot.catalog.store(item.store)
            && !is_covered(snapshot, item, placement)
        {
            let key = if store.project.is_some() { "rules-leaves-project" } else { "rules-narrows" };
            self.remark(Phrase::new(key).with("place", store.place()));
        }
    }

    /// Words that the person has typed may cover any item. Those of the first item cover only its copies.
    fn check_words(&mut self, promotion: &Promotion, first: &Item, item: &Item) {
        if promotion.text.is_some() {
            return;
        }
        if !wording::make_one_point(first, item) {
            self.remark(Phrase::new("rules-says-otherwise").with("title", title(item)));
        } else if wording::says_more(item) {
            self.remark(Phrase::new("rules-says-more"));
        }
    }
}

fn title(item: &Item) -> String {
    shortened(&credential::mask(&item.title), TITLE_LENGTH)
}

/// Why an item is not archived, if it is not: it cannot be, or its own agent would end up without it.
pub fn why_it_stays(snapshot: &Snapshot, item: &Item, placement: &Placement) -> Option<Phrase> {
    let stays = |key: &'static str| Phrase::new(key).with("title", title(item));
    if !item.can(Can::Archive) {
        let key = if item.kind == Kind::Rule { "rules-stays-in-file" } else { "rules-stays" };
        return Some(stays(key).with("file", disk::name(&item.path)));
    }
    let reader = snapshot.catalog.survey().open_store(item.store).ok()?.owner.host();
    if let Some(agent) = placement.untold.iter().find(|agent| agent.id() == reader) {
        return Some(stays("rules-stays-untold").with("agent", agent.name()));
    }
    let rewritten = placement.files.iter().find(|file| generated::is_whole(&file.text()))?;
    Some(stays("rules-stays-generated").with("file", disk::name(&rewritten.path)))
}

/// Whether the rule holds wherever the item did.
pub fn is_covered(snapshot: &Snapshot, item: &Item, placement: &Placement) -> bool {
    let own = snapshot.catalog.project_of(item).and_then(|project| project.folder.as_deref());
    placement.folder.as_ref().is_none_or(|folder| own.is_some_and(|own| own.starts_with(folder)))
}
