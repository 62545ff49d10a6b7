//! Connecting agents, and what they may do once connected.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::features::connect::{Client, Connect};
use crate::features::display::diff::Forecast;
use crate::features::mcp::policies;
use crate::features::mcp::policies::StorePolicy;
use crate::model::policy::Policy;
use crate::model::{Id, Outcome, Result};
use crate::session::Session;

#[derive(Serialize, TS)]
struct ClientRow {
    client: &'static str,
    title: &'static str,
    installed: bool,
    connected: bool,
    /// Connecting again would mend its entry.
    outdated: bool,
    has_hooks: bool,
}

#[derive(Serialize, TS)]
struct Connections {
    clients: Vec<ClientRow>,
    stores: Vec<StorePolicy>,
    writers: Vec<String>,
}

#[derive(Deserialize, TS)]
struct Connecting {
    client: String,
    connected: bool,
}

impl Connecting {
    fn change(&self, session: &Session) -> Result<Connect> {
        Connect::new(session.home(), Client::with_id(session.agents(), &self.client)?, self.connected)
    }
}

#[derive(Deserialize, TS)]
struct SetPolicy {
    store: Id,
    policy: Policy,
}

crate::session::calls::calls! {
    connections(session, _: ()) -> Connections {
        let (home, snapshot) = (session.home(), session.snapshot());
        let row = |client: Client| ClientRow {
            client: client.agent.id(),
            has_hooks: client.habits().has_hooks,
            title: client.agent.name(),
            installed: client.folder(home).exists(),
            connected: client.is_connected(home),
            outdated: client.is_outdated(home),
        };
        let writers = policies::writers(&snapshot).into_iter().collect();
        let clients = Client::all(session.agents()).into_iter().map(row).collect();
        let mut stores = policies::policies(&snapshot);
        stores.retain(|policy| policy.store.present);
        Ok(Connections { clients, stores, writers })
    }
    connect_preview(session, to: Connecting) -> Forecast {
        session.preview(&to.change(session)?)
    }
    connect(session, to: Connecting) -> Outcome {
        session.connect(&to.change(session)?)
    }
    set_policy(session, set: SetPolicy) -> () { session.set_policy(set.store, set.policy) }
}
