//! The two blocks that Hermes puts in its system prompt when a conversation starts.

use std::collections::HashMap;

use super::{Fate, Hermes};
use crate::agents::hermes;
use crate::engine::OpenStore;
use crate::engine::agent::context::{ContextBuilder, LoadsContext, Omission, Wrapper};
use crate::model::{Item, Phrase, Refusal, Result, Role};

/// The constant `MEMORY_GUIDANCE` of release 0.19.0.
const WRAPPER: Wrapper = Wrapper { characters: 1430, tokens: 430 };

impl LoadsContext for Hermes {
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        builder.remark(Phrase::new("context-remark-hermes"));
        let profiles = hermes::profiles(builder.snapshot.catalog.survey());
        builder.context.profiles = profiles.iter().map(|(name, _)| (*name).into()).collect();
        if let Some((name, open_stores)) =
            profiles.iter().find(|(name, _)| profile.is_none_or(|wanted| *name == wanted))
        {
            builder.context.profile = Some((*name).into());
            builder.wrapped_by(self, Some(WRAPPER));
            for open_store in open_stores {
                add_block(builder, open_store);
            }
        } else if let Some(unknown) = profile {
            return Err(Refusal::invalid("profile", unknown));
        }
        Ok(())
    }
}

fn add_block(builder: &mut ContextBuilder, open_store: &OpenStore) {
    let store = &open_store.store;
    let Some(node) = builder.load(store, &store.path) else { return };
    let Some(text) = node.text() else {
        builder.leave_out(store, Omission::Unreadable).why =
            Refusal::NotUtf8 { path: store.path.clone() }.phrase();
        return;
    };
    let live = builder.snapshot.catalog.items(store.id).filter(|item| !item.archived);
    let items: HashMap<&str, &Item> = live.map(|item| (&*item.text, item)).collect();
    let block = hermes::block(builder.snapshot.catalog.survey(), open_store, text);
    for (entry, fate) in block.left_out {
        let reason = match fate {
            Fate::Repeated => Omission::Repeated,
            Fate::Blocked => Omission::Blocked,
            Fate::Off if store.role == Role::AboutYou => {
                return builder.turned_off(store, "user_profile_enabled");
            }
            Fate::Off => return builder.turned_off(store, "memory_enabled"),
        };
        let item = items.get(&*entry).copied();
        builder.leave_out(store, reason).about(item, item.map_or(&entry, |item| &item.title));
    }
    if !block.text.is_empty() {
        builder.give(store, block.text);
    }
}
