//! Telling a client where Memtend is, in the client's own settings. All else in those files stays as it is.

mod claude;
mod json;
mod private;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::disk::{self, Home, Node};
use crate::format::yaml;
use crate::model::{Id, Phrase, Refusal, Result, name_of};
use crate::owner::{dsh, settings};
use crate::text::retype::retyped;
use crate::text::without_bom;
use crate::write::{Planner, Steps};

/// The server's name in every client, and the command's.
const NAME: &str = "memtend";
const DSH_ROW: &str = "mcp-memtend";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    Dsh,
}

/// How a client starts Memtend.
struct Launch {
    program: String,
    server: Vec<String>,
    hook: Vec<String>,
}

/// A file's text with Memtend in it, or without. The error is the line that cannot be read, if one is to blame.
type Edit = fn(&str, Option<&Launch>) -> Result<String, Option<usize>>;

impl Client {
    pub const ALL: [Self; 4] = [Self::Claude, Self::Codex, Self::Cursor, Self::Dsh];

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
                (home.folder_of("CLAUDE_CONFIG_DIR", "").join(".claude.json"), in_servers),
                (folder.join("settings.json"), claude::in_hooks),
            ],
            Self::Codex => vec![(folder.join("config.toml"), in_toml)],
            Self::Cursor => vec![(folder.join("mcp.json"), in_servers)],
            Self::Dsh => vec![(folder.join(dsh::PATCH), in_patch)],
        }
    }

    pub fn is_connected(self, home: &Home) -> bool {
        self.files(home).iter().any(|(path, edit)| {
            let (node, _) = Node::read_through(path, disk::TRACK_LIMIT).unwrap_or_default();
            node.text().is_some_and(|text| edit(text, None).is_ok_and(|without| without != text))
        })
    }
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
    files: Vec<(PathBuf, Edit)>,
    /// None disconnects.
    launch: Option<Launch>,
}

impl Connect {
    pub fn new(home: &Home, client: Client, connected: bool) -> Result<Self> {
        let args = |words: &[&str]| {
            let stand_in =
                ["--home".into(), home.folder.display().to_string()].into_iter().filter(|_| home.stand_in);
            words.iter().map(|word| word.to_string()).chain(stand_in).collect::<Vec<_>>()
        };
        let mut server = args(&["mcp", "--client", &name_of(client)]);
        if client == Client::Cursor {
            // It does not say in which folder it starts a server.
            server.extend(["--project", "${workspaceFolder}"].map(String::from));
        }
        let launch = || {
            program()
                .map(|program| Launch { program, server, hook: args(&["hook"]) })
                .ok_or(Refusal::invalid("no-command", ""))
        };
        Ok(Self { client, files: client.files(home), launch: connected.then(launch).transpose()? })
    }

    /// When the client sees the change.
    pub fn seen(&self) -> Phrase {
        Phrase::new("seen-next-start").with("client", self.client.title())
    }
}

impl Steps for Connect {
    fn ids(&self) -> Vec<Id> {
        vec![settings::store_id()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        let mut desk = planner.desk(settings::store_id())?;
        for (path, edit) in &self.files {
            let old = desk.text(path)?;
            if self.launch.is_some() || !old.trim().is_empty() {
                let new = edit(&old, self.launch.as_ref()).map_err(|line| unreadable(path, line))?;
                private::refuse_to_lose(path, &old, &new)?;
                desk.rewrite(path, |_| new)?;
            }
        }
        let summary = if self.launch.is_some() { "operation-connected" } else { "operation-disconnected" };
        planner.tally.instead = Some(Phrase::new(summary).with("client", self.client.title()));
        Ok(())
    }
}

/// A parser's own message may quote the line, so only its number is given.
fn unreadable(path: &Path, line: Option<usize>) -> Refusal {
    let why = match line {
        Some(line) => Phrase::new("connect-bad-line").with("line", line),
        None => Phrase::new("connect-bad-shape"),
    };
    Refusal::Invalid { why: why.with("path", path) }
}

/// Arguments that already start the server are kept: the person may have added `--read-only`.
fn starts_server(args: &Value) -> bool {
    args.as_array().is_some_and(|args| args.contains(&json!("mcp")))
}

/// Arguments of some other program that goes by Memtend's name. They are not Memtend's to replace.
fn is_foreign(args: &Value) -> bool {
    !args[0].is_null() && !starts_server(args)
}

fn valid_json(text: &str) -> Result<&str, Option<usize>> {
    let text = if without_bom(text).trim().is_empty() { "{}\n" } else { text };
    json::bad_line(text).map_or(Ok(text), |line| Err(Some(line)))
}

fn in_servers(text: &str, launch: Option<&Launch>) -> Result<String, Option<usize>> {
    let (text, own) = (valid_json(text)?, ["mcpServers", NAME]);
    let set = |text: &str, key: &str, value: Value| json::set(text, &[own[0], own[1], key], &value);
    let edited = match (launch, json::get(text, &own)) {
        (_, old) if is_foreign(&old["args"]) => None,
        (None, _) => json::remove(text, &own),
        (Some(Launch { program, server, .. }), Value::Object(old)) if old.contains_key("command") => {
            let kept = old.get("args").is_some_and(starts_server);
            let text = set(text, "command", json!(program));
            if kept { text } else { text.and_then(|text| set(&text, "args", json!(server))) }
        }
        (Some(Launch { program, server, .. }), _) => {
            json::set(text, &own, &json!({ "type": "stdio", "command": program, "args": server }))
        }
    };
    edited.ok_or(None)
}

fn in_toml(text: &str, launch: Option<&Launch>) -> Result<String, Option<usize>> {
    use toml_edit::{Array, DocumentMut, Item, Table, TomlError, value};
    let line = |error: TomlError| error.span().map(|span| crate::text::line_at(text, span.start) as usize);
    let mut document: DocumentMut = text.parse().map_err(line)?;
    let unchanged = document.to_string();
    let mut servers = Table::new();
    servers.set_implicit(true);
    let servers = document.entry("mcp_servers").or_insert(Item::Table(servers));
    let table = if servers.is_table() { Table::new().into() } else { value(toml_edit::InlineTable::new()) };
    let servers = servers.as_table_like_mut().ok_or(None)?;
    let args = servers.get(NAME).and_then(|own| own.get("args")?.as_array());
    let args: Value = args.into_iter().flatten().map(|arg| arg.as_str().unwrap_or("")).collect();
    match launch {
        _ if is_foreign(&args) => return Err(None),
        None => drop(servers.remove(NAME)),
        Some(Launch { program, server, .. }) => {
            let own = servers.entry(NAME).or_insert(table).as_table_like_mut().ok_or(None)?;
            if own.get("command").and_then(Item::as_str) != Some(program) {
                own.insert("command", value(program));
            }
            if !starts_server(&args) {
                own.insert("args", value(Array::from_iter(server)));
            }
        }
    }
    let new = document.to_string();
    let (bom, body) = text.split_at(text.len() - without_bom(text).len());
    Ok(if new == unchanged { text.into() } else { bom.to_owned() + &retyped(body, without_bom(&new)) })
}

fn in_patch(text: &str, launch: Option<&Launch>) -> Result<String, Option<usize>> {
    let parsed = yaml::parse(text).map_err(|_| None)?;
    let items = if parsed.is_null() { &[] } else { &parsed.as_array().ok_or(None)?[..] };
    let inserts_it = |item: &Value| {
        item["insert"].as_array().is_some_and(|rows| rows.iter().any(|row| row["id"] == DSH_ROW))
    };
    let at = items.iter().position(inserts_it);
    let old = at.map(|at| &items[at]);
    let new = launch.map(|Launch { program, server, .. }| {
        let config = json!({ "serverName": NAME, "transport": "stdio", "command": program, "args": server });
        let row = json!({ "id": DSH_ROW, "name": "@deepseek-ai/dsh-mcp-client", "config": config });
        let kept = old.filter(|old| starts_server(&old["insert"][0]["config"]["args"]));
        let mut item = kept.cloned().unwrap_or_else(|| json!({ "insert": [row] }));
        item["insert"][0]["config"]["command"] = json!(program);
        item
    });
    if old == new.as_ref() {
        return Ok(text.into());
    }
    // The person has put other rows in with it, which would go too.
    if old.is_some_and(|old| !old["insert"][1].is_null() || is_foreign(&old["insert"][0]["config"]["args"])) {
        return Err(None);
    }
    let without = at.map_or(Some(text.into()), |at| yaml::edit::remove_item(text, at)).ok_or(None)?;
    let edited = new
        .as_ref()
        .and_then(Value::as_object)
        .map_or(Some(without.clone()), |item| yaml::edit::push(&without, item));
    // A patch that is not a list stops dsh from starting.
    let expected = Value::from_iter(items.iter().filter(|item| Some(*item) != old).chain(&new).cloned());
    edited.filter(|text| yaml::parse(text) == Ok(expected)).ok_or(None)
}
