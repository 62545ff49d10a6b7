//! The stores that agents can change through Memtend, and what they may do to each.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use crate::engine::audience::folders_around;
use crate::engine::{Agents, Snapshot};
use crate::features::connect::Client;
use crate::features::inbox::review::Destination;
use crate::model::policy::{Access, Policy};
use crate::model::{Id, Kind, Phrase, Refusal, Result, Role, Store};

#[derive(Clone, Debug, Serialize, TS)]
pub struct StorePolicy {
    #[serde(flatten)]
    pub store: Destination,
    pub policy: Policy,
    /// Only one client at a time may write there at once.
    pub needs_writer: bool,
}

fn has_policy(agents: Agents, store: &Store) -> bool {
    match store.role {
        Role::Notes | Role::Graph | Role::Skills => true,
        Role::TodoArchive => false,
        role => {
            let tools = agents.owner_of(store).and_then(|owner| owner.tools());
            matches!(role.kind(), Kind::Fact | Kind::Log | Kind::Todo)
                && tools.is_some_and(|tools| tools.takes_entries())
        }
    }
}

/// The policy that the person set for a store under any of its paths.
pub fn of(snapshot: &Snapshot, store: &Store) -> Policy {
    let preferences = &snapshot.settings.preferences;
    if preferences.policies.is_empty() {
        return Policy::usual(store.role);
    }
    let ids = snapshot.catalog.survey().aliases().ids(store);
    preferences.strictest_policy(&ids).unwrap_or_else(|| unless_set(snapshot, store))
}

/// The policy of a store that has none of its own. An owner may start new stores for an agent that works in a
/// subfolder or in a worktree, and those are held to what is stricter in the project's.
pub fn unless_set(snapshot: &Snapshot, store: &Store) -> Policy {
    let usual = Policy::usual(store.role);
    let aliases = snapshot.catalog.survey().aliases();
    let Some(folder) = store.project_folder() else { return usual };
    if !store.role.is_per_project() || !aliases.can_look_at(folder) {
        return usual;
    }
    let Some(keys) = snapshot.catalog.survey().known_agents.keys_of(store) else { return usual };
    let around = folders_around(folder).into_iter().flat_map(|folder| aliases.of(&folder));
    let mut ids: Vec<Id> = around.filter_map(|folder| keys.counterpart(store, &folder)).collect();
    ids.retain(|id| *id != store.id);
    match snapshot.settings.preferences.strictest_policy(&ids) {
        Some(policy) if policy.access <= usual.access => policy,
        _ => usual,
    }
}

/// Global first, then by project.
pub fn policies(snapshot: &Snapshot) -> Vec<StorePolicy> {
    let agents = snapshot.catalog.survey().known_agents;
    let mut stores: Vec<&Store> =
        snapshot.catalog.stores().filter(|store| has_policy(agents, store)).collect();
    stores
        .sort_by_key(|store| (store.project.as_ref().map(|project| (&project.name, project.id)), store.role));
    let row = |store: &Store| StorePolicy {
        store: store.into(),
        policy: of(snapshot, store),
        needs_writer: store.role == Role::Notes,
    };
    stores.into_iter().map(row).collect()
}

/// The names that a writer can be chosen from: the clients that Memtend knows, and those that it has met.
pub fn writers(snapshot: &Snapshot) -> BTreeSet<String> {
    let named = snapshot.settings.preferences.policies.values().filter_map(|policy| policy.writer.clone());
    let met = snapshot.marks.proposals().map(|proposal| proposal.client.clone());
    let known = Client::all(snapshot.catalog.survey().known_agents);
    known.iter().map(|client| client.agent.id().to_owned()).chain(named).chain(met).collect()
}

pub fn check(agents: Agents, store: &Store, policy: &Policy) -> Result<()> {
    let why = match policy {
        _ if !has_policy(agents, store) => Phrase::new("policy-none"),
        Policy { access: Access::Write, writer: None } if store.role == Role::Notes => {
            Phrase::new("policy-needs-writer")
        }
        _ => return Ok(()),
    };
    Err(Refusal::Invalid { why: why.with("store", store.name()) })
}
