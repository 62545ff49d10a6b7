//! Connecting agents, and what they may do once connected.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::features::connect::{Client, Connect};
use crate::features::display::diff::Forecast;
use crate::features::mcp::policies;
use crate::features::mcp::policies::StorePolicy;
use crate::model::policy::Policy;
use crate::model::{Id, Outcome};

#[derive(Serialize, TS)]
struct ClientRow {
    client: Client,
    title: &'static str,
    installed: bool,
    connected: bool,
    /// Connecting again would mend its entry.
    outdated: bool,
}

#[derive(Serialize, TS)]
struct Connections {
    clients: Vec<ClientRow>,
    stores: Vec<StorePolicy>,
    writers: Vec<String>,
}

#[derive(Deserialize, TS)]
struct Connecting {
    client: Client,
    connected: bool,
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
            client,
            title: client.title(),
            installed: client.folder(home).exists(),
            connected: client.is_connected(home),
            outdated: client.is_outdated(home),
        };
        let writers = policies::writers(&snapshot).into_iter().collect();
        Ok(Connections { clients: Client::ALL.map(row).into(), stores: policies::policies(&snapshot), writers })
    }
    connect_preview(session, to: Connecting) -> Forecast {
        session.preview(&Connect::new(session.home(), to.client, to.connected)?)
    }
    connect(session, to: Connecting) -> Outcome {
        session.connect(&Connect::new(session.home(), to.client, to.connected)?)
    }
    set_policy(session, set: SetPolicy) -> () { session.set_policy(set.store, set.policy) }
}
