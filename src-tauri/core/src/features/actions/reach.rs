//! Words that move or are merged keep the limits that the person set on them.

use crate::engine::Agents;
use crate::model::{Item, Reach, Refusal, Result, Role, Store};
use crate::text::word_set;

/// Refuses a store that has no way to write these limits down.
pub fn check_holds(agents: Agents, store: &Store, reach: &Reach) -> Result<()> {
    let sharing = agents.owner_of(store).and_then(|owner| owner.sharing());
    let has_tags = sharing.is_some_and(|owner| owner.keeps_limits(store));
    if reach.dsh_only && !has_tags {
        return Err(Refusal::invalid("widens-dsh-only", ""));
    }
    let has_branches = has_tags && store.role == Role::ProjectFacts;
    if !reach.branches.is_empty() && !has_branches {
        return Err(Refusal::invalid("widens-branches", &reach.branches.join(", ")));
    }
    Ok(())
}

/// The same, for a move that the person asks for. To name a global store is to say that a fact holds on every branch.
pub fn check_move(agents: Agents, item: &Item, to: &Store) -> Result<()> {
    let mut reach = Reach::of(item);
    if to.project.is_none() {
        reach.branches.clear();
    }
    check_holds(agents, to, &reach)
}

/// The limits of the kept item, narrowed by those of every other from which `text` takes a word.
pub fn of_merged(kept: &Item, others: &[Item], text: &str) -> Result<Reach> {
    let new_words = &word_set(text) - &word_set(&kept.text);
    let mut reach = Reach::of(kept);
    for other in others {
        let other_text = format!("{}\n{}", other.text, other.description().unwrap_or(""));
        if !word_set(&other_text).is_disjoint(&new_words) {
            reach = reach.shared_with(&Reach::of(other)).ok_or(Refusal::invalid("merge-branches", ""))?;
        }
    }
    Ok(reach)
}
