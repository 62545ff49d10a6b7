//! Telling a client where Memtend is, in the client's own settings. All else in those files stays as it is.

mod private;
mod servers;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
pub use servers::{ServerList, in_servers};

use crate::disk::{self, Home, Node};
use crate::engine::agent::connect::{ClientHabits, Connectable, SettingsFile};
pub use crate::engine::agent::connect::{Launch, Unreadable};
use crate::engine::write::{Planner, Steps};
use crate::engine::{Agent, Agents, Made};
use crate::model::{Id, Phrase, Refusal, Result, Store};
use crate::text::without_bom;

/// The server's name in every client, and the command's.
pub(crate) const NAME: &str = "memtend";

/// An agent that can be connected.
#[derive(Clone, Copy)]
pub struct Client {
    pub agent: &'static dyn Agent,
    connectable: &'static dyn Connectable,
    /// A client may have to pass every agent's variables on to the server.
    known_agents: Agents,
}

impl Client {
    pub fn all(agents: Agents) -> Vec<Self> {
        let mut clients = Vec::new();
        for agent in agents.sorted() {
            if let Some(connectable) = agent.connect() {
                clients.push(Self { agent, connectable, known_agents: agents });
            }
        }
        clients
    }

    pub fn with_id(agents: Agents, id: &str) -> Result<Self> {
        let client = Self::all(agents).into_iter().find(|client| client.agent.id() == id);
        client.ok_or_else(|| Refusal::BadRequest { cause: id.into() })
    }

    /// The client that gives this name when it greets an MCP server.
    pub fn introduced_as(agents: Agents, name: &str) -> Option<Self> {
        Self::all(agents).into_iter().find(|client| client.habits().introduces_itself_as == Some(name))
    }

    pub fn habits(self) -> ClientHabits {
        self.connectable.habits()
    }

    pub fn folder(self, home: &Home) -> PathBuf {
        self.connectable.folder(home)
    }

    /// Whether connecting with `launch`, or else disconnecting, would change a file.
    fn would_change(self, home: &Home, launch: Option<&Launch>) -> bool {
        self.connectable.files(home).iter().any(|SettingsFile { path, edit }| {
            let Ok((node, _)) = Node::read_through(path, disk::TRACK_LIMIT) else { return false };
            let old = node.text().unwrap_or("");
            if is_blank(old) { launch.is_some() } else { edit(old, launch).is_ok_and(|new| new != old) }
        })
    }

    pub fn is_connected(self, home: &Home) -> bool {
        self.would_change(home, None)
    }

    /// Whether it is connected, and connecting again would mend something.
    pub fn is_outdated(self, home: &Home) -> bool {
        self.is_connected(home)
            && self.launch(home).is_ok_and(|launch| self.would_change(home, Some(&launch)))
    }

    pub(crate) fn launch(self, home: &Home) -> Result<Launch> {
        let mut server = vec!["mcp".into(), "--client".into(), self.agent.id().to_owned()];
        let mut hook = vec!["hook".to_owned()];
        if home.stand_in {
            for args in [&mut server, &mut hook] {
                args.extend(["--home".into(), home.folder.display().to_string()]);
            }
        }
        server.extend(self.habits().server_arguments.iter().map(|argument| (*argument).to_owned()));
        let mut wanted_variables = vec![Home::DATA_VARIABLE];
        wanted_variables.extend(self.known_agents.home_variables().map(|variable| variable.name));
        let program = program().ok_or(Refusal::invalid("no-command", ""))?;
        Ok(Launch {
            program,
            server,
            hook,
            wanted_variables,
            variables: self.known_agents.moved_folders(home),
        })
    }
}

fn is_blank(text: &str) -> bool {
    without_bom(text).trim().is_empty()
}

/// The command beside the running program, or else the one on the path.
fn program() -> Option<String> {
    let name = format!("{NAME}{}", std::env::consts::EXE_SUFFIX);
    let beside =
        std::env::current_exe().ok().map(|own| own.with_file_name(name)).filter(|file| file.is_file());
    beside.or_else(|| which::which(NAME).ok())?.into_os_string().into_string().ok()
}

pub struct Connect {
    client: Client,
    files: Vec<SettingsFile>,
    /// None disconnects.
    launch: Option<Launch>,
}

impl Connect {
    pub fn new(home: &Home, client: Client, connected: bool) -> Result<Self> {
        let mut files = client.connectable.files(home);
        if connected {
            return Ok(Self { client, files, launch: Some(client.launch(home)?) });
        }
        files.extend(client.connectable.dormant_files(home));
        Ok(Self { client, files, launch: None })
    }

    /// When the client sees the change.
    pub fn seen(&self) -> Phrase {
        if self.launch.is_some()
            && let Some(obstacle) =
                self.files.iter().find_map(|file| self.client.connectable.obstacle_in(&file.path))
        {
            return obstacle;
        }
        Phrase::new("seen-next-start").with("client", self.client.agent.name())
    }
}

impl Steps for Connect {
    fn ids(&self) -> Vec<Id> {
        vec![Store::settings_id()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let mut transaction = planner.transaction(Store::settings_id())?;
        for SettingsFile { path, edit } in &self.files {
            let old = transaction.text(path)?;
            if self.launch.is_some() || !is_blank(&old) {
                let new = edit(&old, self.launch.as_ref()).map_err(|why| why.refusal(path))?;
                private::refuse_to_lose(self.client.known_agents, path, &old, &new)?;
                transaction.rewrite(path, |_| new)?;
            }
        }
        let summary = if self.launch.is_some() { "operation-connected" } else { "operation-disconnected" };
        planner.tally.instead = Some(Phrase::new(summary).with("client", self.client.agent.name()));
        Ok(Made::NOTHING)
    }
}

impl Unreadable {
    fn refusal(self, path: &Path) -> Refusal {
        let why = match self {
            Self::Line(line) => Phrase::new("connect-bad-line").with("line", line),
            Self::Shape => Phrase::new("connect-bad-shape"),
        };
        Refusal::Invalid { why: why.with("path", path) }
    }
}

/// Arguments that already start the server are kept: the person may have added `--read-only`.
pub(crate) fn starts_server(args: &Value) -> bool {
    args.as_array().is_some_and(|args| args.contains(&json!("mcp")))
}

/// Arguments of some other program that goes by Memtend's name. They are not Memtend's to replace.
pub(crate) fn is_foreign(args: &Value) -> bool {
    !args[0].is_null() && !starts_server(args)
}
