//! The two blocks that Hermes puts in its system prompt when a conversation starts.

use std::collections::HashMap;

use crate::agents::hermes;
use crate::agents::hermes::Fate;
use crate::engine::OpenStore;
use crate::features::context::{Gathering, Omission, wrapper};
use crate::model::{Item, Refusal, Result, Role};

impl Gathering<'_> {
    pub(crate) fn hermes(&mut self, profile: Option<&str>) -> Result<()> {
        let profiles = hermes::profiles(self.snapshot.catalog.survey());
        self.context.profiles = profiles.iter().map(|(name, _)| (*name).into()).collect();
        let Some((name, open_stores)) =
            profiles.iter().find(|(name, _)| profile.is_none_or(|wanted| *name == wanted))
        else {
            return profile.map_or(Ok(()), |unknown| Err(Refusal::invalid("profile", unknown)));
        };
        self.context.profile = Some((*name).into());
        self.wrapped(&wrapper::HERMES);
        open_stores.iter().for_each(|open_store| self.block(open_store));
        Ok(())
    }

    fn block(&mut self, open_store: &OpenStore) {
        let store = &open_store.store;
        let Some(node) = self.load(store, &store.path) else { return };
        let Some(text) = node.text() else {
            self.leave_out(store, Omission::Unreadable).why =
                Refusal::NotUtf8 { path: store.path.clone() }.phrase();
            return;
        };
        let live = self.snapshot.catalog.items(store.id).filter(|item| !item.archived);
        let items: HashMap<&str, &Item> = live.map(|item| (&*item.text, item)).collect();
        let block = hermes::block(open_store, text);
        for (entry, fate) in block.left_out {
            let reason = match fate {
                Fate::Repeated => Omission::Repeated,
                Fate::Blocked => Omission::Blocked,
                Fate::Off if store.role == Role::AboutYou => {
                    return self.turned_off(store, "user_profile_enabled");
                }
                Fate::Off => return self.turned_off(store, "memory_enabled"),
            };
            let item = items.get(&*entry).copied();
            self.leave_out(store, reason).about(item, item.map_or(&entry, |item| &item.title));
        }
        if !block.text.is_empty() {
            self.give(store, block.text);
        }
    }
}
