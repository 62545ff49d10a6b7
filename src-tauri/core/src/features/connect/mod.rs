//! Telling a client where Memtend is, in the client's own settings. All else in those files stays as it is.

pub mod calls;
mod private;
mod servers;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use servers::in_servers;
use ts_rs::TS;

use crate::agents::dsh::PATCH;
use crate::disk::{self, Home, Node};
use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::model::{Id, Phrase, Refusal, Result, name_of};
use crate::stores::settings;
use crate::text::without_bom;

/// The server's name in every client, and the command's.
pub(crate) const NAME: &str = "memtend";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    Dsh,
}

/// How a client starts Memtend.
pub struct Launch {
    pub(crate) program: String,
    pub(crate) server: Vec<String>,
    pub(crate) hook: Vec<String>,
    /// The variables that move agents' folders, as the person has them set.
    pub(crate) variables: BTreeMap<String, PathBuf>,
}

/// Why a file is left alone. A parser's own message may quote a secret, so at most a line's number is kept.
pub enum Unreadable {
    Line(usize),
    Shape,
}

/// A file's text with Memtend in it, or without.
type Edit = fn(&str, Option<&Launch>) -> Result<String, Unreadable>;

impl Client {
    pub const ALL: [Self; 4] = [Self::Claude, Self::Codex, Self::Cursor, Self::Dsh];

    /// The client that gives this name when it greets an MCP server.
    pub fn introduced_as(name: &str) -> Option<Self> {
        match name {
            "claude-code" => Some(Self::Claude),
            "codex-mcp-client" => Some(Self::Codex),
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        ["Claude Code", "Codex", "Cursor", "dsh"][self as usize]
    }

    pub fn folder(self, home: &Home) -> PathBuf {
        match self {
            Self::Claude => home.folder_of("CLAUDE_CONFIG_DIR", ".claude"),
            Self::Codex => home.folder_of("CODEX_HOME", ".codex"),
            Self::Cursor => home.folder.join(".cursor"),
            Self::Dsh => home.folder_of("DSH_HOME", ".dsh"),
        }
    }

    /// The one that names the server comes first.
    fn files(self, home: &Home) -> Vec<(PathBuf, Edit)> {
        let folder = self.folder(home);
        match self {
            Self::Claude => vec![
                (settings::claude_config(home), in_servers),
                (folder.join("settings.json"), crate::agents::claude::connect::in_hooks),
            ],
            Self::Codex => vec![(folder.join("config.toml"), crate::agents::codex::connect::in_config)],
            Self::Cursor => vec![(folder.join("mcp.json"), in_servers)],
            Self::Dsh => vec![(folder.join(PATCH), crate::agents::dsh::connect::in_patch)],
        }
    }

    /// Whether connecting with `launch`, or else disconnecting, would change a file.
    fn would_change(self, home: &Home, launch: Option<&Launch>) -> bool {
        self.files(home).iter().any(|(path, edit)| {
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
            && Launch::new(home, self).is_ok_and(|launch| self.would_change(home, Some(&launch)))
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

impl Launch {
    fn new(home: &Home, client: Client) -> Result<Self> {
        let mut server = vec!["mcp".into(), "--client".into(), name_of(client)];
        let mut hook = vec!["hook".to_owned()];
        if home.stand_in {
            for args in [&mut server, &mut hook] {
                args.extend(["--home".into(), home.folder.display().to_string()]);
            }
        }
        if client == Client::Cursor {
            // It does not say in which folder it starts a server.
            server.extend(["--project", "${workspaceFolder}"].map(String::from));
        }
        let program = program().ok_or(Refusal::invalid("no-command", ""))?;
        Ok(Self { program, server, hook, variables: home.moved_folders() })
    }
}

pub struct Connect {
    client: Client,
    files: Vec<(PathBuf, Edit)>,
    /// None disconnects.
    launch: Option<Launch>,
}

impl Connect {
    pub fn new(home: &Home, client: Client, connected: bool) -> Result<Self> {
        let mut files = client.files(home);
        if connected {
            return Ok(Self { client, files, launch: Some(Launch::new(home, client)?) });
        }
        // An entry in the file that Claude Code passes over would come back to life when the other file goes.
        let usual = settings::usual_claude_config(home);
        if client == Client::Claude && usual != settings::claude_config(home) {
            files.push((usual, in_servers));
        }
        Ok(Self { client, files, launch: None })
    }

    /// When the client sees the change.
    pub fn seen(&self) -> Phrase {
        if self.client == Client::Claude && self.launch.is_some() {
            for (path, _) in &self.files {
                if disk::hint(path).is_some_and(|text| settings::json::has_comments_or_trailing_commas(&text))
                {
                    return Phrase::new("seen-without-comments").with("path", &**path);
                }
            }
        }
        Phrase::new("seen-next-start").with("client", self.client.title())
    }
}

impl Steps for Connect {
    fn ids(&self) -> Vec<Id> {
        vec![crate::model::Store::settings_id()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let mut transaction = planner.transaction(crate::model::Store::settings_id())?;
        for (path, edit) in &self.files {
            let old = transaction.text(path)?;
            if self.launch.is_some() || !is_blank(&old) {
                let new = edit(&old, self.launch.as_ref()).map_err(|why| why.refusal(path))?;
                private::refuse_to_lose(path, &old, &new)?;
                transaction.rewrite(path, |_| new)?;
            }
        }
        let summary = if self.launch.is_some() { "operation-connected" } else { "operation-disconnected" };
        planner.tally.instead = Some(Phrase::new(summary).with("client", self.client.title()));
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
