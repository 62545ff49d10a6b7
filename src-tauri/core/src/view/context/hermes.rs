//! The two blocks that Hermes puts in its system prompt when a conversation starts.

use std::collections::HashSet;

use super::{Gathering, Omission};
use crate::format::entries::DELIMITER;
use crate::model::{Refusal, Result, Role, Store};

const BLOCKS: [(Role, &str); 2] =
    [(Role::GlobalFacts, "MEMORY (your personal notes)"), (Role::AboutYou, "USER PROFILE (who the user is)")];

fn with_commas(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

fn profile_of(store: &Store) -> &str {
    store.label.as_deref().unwrap_or("default")
}

impl Gathering<'_> {
    pub(super) fn hermes(&mut self, profile: Option<&str>) -> Result<()> {
        let stores: Vec<&Store> = self.stores().filter(|store| store.owner.starts_with("Hermes")).collect();
        let homes = stores.iter().filter(|store| store.role == Role::GlobalFacts);
        self.context.profiles = homes.map(|store| profile_of(store).into()).collect();
        let known = &self.context.profiles;
        if let Some(unknown) = profile.filter(|wanted| !known.iter().any(|name| name == wanted)) {
            return Err(Refusal::invalid("profile", unknown));
        }
        self.context.profile = profile.map(String::from).or(known.first().cloned());
        for (role, title) in BLOCKS {
            let chosen = self.context.profile.as_deref();
            if let Some(store) =
                stores.iter().find(|store| store.role == role && Some(profile_of(store)) == chosen)
            {
                self.block(store, title)?;
            }
        }
        Ok(())
    }

    fn block(&mut self, store: &Store, title: &str) -> Result<()> {
        let catalog = &self.scene.catalog;
        if self.read(store, &store.path).is_none() {
            return Ok(());
        }
        let keeper = &catalog.survey().shelf(store.id)?.keeper;
        let (mut seen, mut entries) = (HashSet::new(), Vec::new());
        for item in catalog.items(store.id).filter(|item| !item.archived) {
            if !seen.insert(&item.text) {
                self.leave_out(store, Omission::Repeated).about(Some(item), &item.title);
            } else if keeper.scan(&item.text).is_err() {
                self.leave_out(store, Omission::Blocked).about(Some(item), &item.title);
                entries.push("[BLOCKED: …]");
            } else {
                entries.push(&item.text);
            }
        }
        let (text, rule) = (entries.join(DELIMITER), "═".repeat(46));
        let (used, cap) =
            (text.chars().count(), store.readers.first().map_or(0, |reader| reader.caps[0].hard));
        let percent = (used * 100).checked_div(cap).unwrap_or(0).min(100);
        let usage = format!("[{percent}% — {}/{} chars]", with_commas(used), with_commas(cap));
        self.give(store, format!("{rule}\n{title} {usage}\n{rule}\n{text}"));
        Ok(())
    }
}
