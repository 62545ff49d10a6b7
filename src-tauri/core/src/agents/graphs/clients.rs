//! The graphs that MCP clients name in their settings. Those may hold secrets, and only a path is taken from them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};
use serde_json::Value;

use super::{Mention, VARIABLE, has_json_name};
use crate::agents::claude::connect::claude_config;
use crate::disk::{self, Home, Node};
use crate::engine::Discovery;
use crate::model::{Finding, Project};
use crate::text::jsonc;
use crate::text::without_bom;

const PACKAGE: &str = "@modelcontextprotocol/server-memory";
/// The server's own file beside its code, and the name that older releases gave it.
const DEFAULTS: [&str; 2] = ["memory.jsonl", "memory.json"];
const NPX_CACHES: [&str; 2] = [".npm/_npx", "AppData/Local/npm-cache/_npx"];

struct Client {
    name: &'static str,
    /// The user's own settings.
    files: fn(&Home) -> Vec<PathBuf>,
    in_project: Option<&'static str>,
    /// It fills in `${…}` before it starts a server.
    expands: bool,
}

const CLIENTS: [Client; 4] = [
    Client {
        name: "Claude Code",
        files: |home| vec![claude_config(home)],
        in_project: Some(".mcp.json"),
        expands: true,
    },
    Client {
        name: "Claude Desktop",
        files: |home| {
            let folders = ["Library/Application Support", "AppData/Roaming", ".config"];
            folders.map(|folder| home.folder.join(folder).join("Claude/claude_desktop_config.json")).into()
        },
        in_project: None,
        expands: false,
    },
    Client {
        name: "Cursor",
        files: |home| vec![home.folder.join(".cursor/mcp.json")],
        in_project: Some(".cursor/mcp.json"),
        expands: true,
    },
    Client {
        name: "Codex",
        files: |home| vec![home.folder_of("CODEX_HOME", ".codex").join("config.toml")],
        in_project: Some(".codex/config.toml"),
        expands: false,
    },
];

/// A memory server, as one entry of a client's settings starts it.
struct Server {
    file: Option<String>,
    arguments: Vec<String>,
    /// The folder that Claude Code's own settings give the entry to.
    project: Option<String>,
}

fn json_servers(settings: &Value, project: Option<&String>) -> Vec<Server> {
    let entries = settings["mcpServers"].as_object().into_iter().flat_map(|entries| entries.values());
    let server = |entry: &Value| Server {
        file: entry["env"][VARIABLE].as_str().map(String::from),
        arguments: serde_json::from_value(entry["args"].clone()).unwrap_or_default(),
        project: project.cloned(),
    };
    entries.map(server).collect()
}

fn toml_servers(text: &str) -> Option<Vec<Server>> {
    let settings: toml_edit::DocumentMut = text.parse().ok()?;
    let server = |(_, entry): (&str, &toml_edit::Item)| {
        let arguments = entry.get("args").and_then(|arguments| arguments.as_array()).into_iter().flatten();
        Server {
            file: entry.get("env").and_then(|env| env.get(VARIABLE)?.as_str()).map(String::from),
            arguments: arguments.filter_map(|argument| argument.as_str()).map(String::from).collect(),
            project: None,
        }
    };
    Some(settings.get("mcp_servers")?.as_table_like()?.iter().map(server).collect())
}

fn servers(settings: &Path) -> Option<Vec<Server>> {
    // Claude Code keeps its state in this file too, which takes it past the limit of other settings.
    let (node, _) = Node::read_through(settings, disk::TRACK_LIMIT).ok()?;
    let text =
        without_bom(node.text().filter(|text| text.contains(VARIABLE) || text.contains("server-memory"))?);
    let mut servers = if settings.extension()? == "toml" {
        toml_servers(text)?
    } else {
        let settings: Value = jsonc::value(text)?;
        let projects = settings["projects"].as_object().into_iter().flatten();
        let of_projects = projects.flat_map(|(folder, settings)| json_servers(settings, Some(folder)));
        json_servers(&settings, None).into_iter().chain(of_projects).collect()
    };
    servers.retain(|server| {
        server.file.is_some() || server.arguments.iter().any(|part| part.contains("server-memory"))
    });
    Some(servers)
}

impl Client {
    /// A setting as the server gets it, unless it needs a variable that is not known here.
    fn expand(&self, setting: &str, home: &Home, project: Option<&Path>) -> Option<PathBuf> {
        static VARIABLES: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?-u)\$\{(?:env:)?([\w/]+)(?::-((?u:[^}]*)))?\}").expect("valid"));
        if !self.expands || !setting.contains("${") {
            return Some(setting.into());
        }
        let mut known = true;
        let expanded = VARIABLES.replace_all(setting, |variable: &Captures| {
            let value = match &variable[1] {
                "HOME" | "USERPROFILE" | "userHome" => home.folder.to_str().map(String::from),
                "workspaceFolder" | "CLAUDE_PROJECT_DIR" | "PWD" => {
                    project.and_then(Path::to_str).map(String::from)
                }
                "workspaceFolderBasename" => project.map(|folder| disk::name(folder).into()),
                "/" | "pathSeparator" => Some(std::path::MAIN_SEPARATOR_STR.into()),
                name => home.var(name),
            };
            let value = value.or(variable.get(2).map(|default| default.as_str().into()));
            known &= value.is_some();
            value.unwrap_or_default()
        });
        known.then(|| PathBuf::from(&*expanded))
    }

    /// Where a server keeps its graph. A path that is not absolute starts from the server's own code.
    fn graphs(
        &self,
        server: &Server,
        home: &Home,
        project: Option<&Path>,
        installs: &[PathBuf],
    ) -> Vec<PathBuf> {
        let names = match &server.file {
            Some(file) => Vec::from_iter(self.expand(file, home, project)),
            None => DEFAULTS.map(PathBuf::from).into(),
        };
        let scripts = server.arguments.iter().filter_map(|argument| self.expand(argument, home, project));
        let script_folders: Vec<PathBuf> = scripts
            .filter(|script| script.is_absolute() && script.ends_with("dist/index.js"))
            .filter_map(|script| script.parent().map(PathBuf::from))
            .collect();
        let folders = if script_folders.is_empty() { installs } else { &script_folders };
        let mut files = Vec::new();
        for name in names {
            if !name.is_absolute() {
                files.extend(folders.iter().map(|folder| folder.join(&name)).filter(|file| file.is_file()));
            } else if name.parent().is_some_and(Path::is_dir) {
                // The server makes no folder, so a path without one is another machine's, or a container's.
                files.push(name);
            }
        }
        files.iter().map(|file| disk::absolute(file)).collect()
    }

    fn mention(&self, file: PathBuf, project: Option<&Arc<Project>>) -> Mention {
        Mention { file, project: project.cloned(), user: Some(self.name) }
    }

    fn find_own(
        &self,
        discovery: &mut Discovery,
        settings: &Path,
        installs: &[PathBuf],
        found: &mut Vec<Mention>,
    ) {
        for server in servers(settings).unwrap_or_default() {
            let project = server.project.as_ref().filter(|folder| Path::new(folder) != discovery.home.folder);
            let project = project.map(|folder| discovery.project(folder));
            let folder = server.project.as_ref().map(Path::new);
            let files = self.graphs(&server, discovery.home, folder, installs);
            if files.is_empty() && folder.is_none() && self.expands {
                // One entry can give every project a graph of its own.
                for (folder, project) in discovery.local_projects() {
                    for file in self.graphs(&server, discovery.home, Some(&folder), &[]) {
                        let exists = if file.starts_with(&folder) {
                            discovery.exists_in(&folder, &file)
                        } else {
                            discovery.clues().exists(&file)
                        };
                        if exists {
                            found.push(self.mention(file, Some(&project)));
                        }
                    }
                }
            }
            found.extend(files.into_iter().map(|file| self.mention(file, project.as_ref())));
        }
    }

    /// A checkout may be a stranger's, so its settings lead outside it only to a graph that is known anyway.
    fn find_in(
        &self,
        discovery: &mut Discovery,
        folder: &Path,
        project: &Arc<Project>,
        found: &mut Vec<Mention>,
    ) {
        let Some(settings) = self.in_project.map(|name| folder.join(name)) else { return };
        if !discovery.exists_in(folder, &settings) {
            return;
        }
        for server in servers(&settings).unwrap_or_default() {
            for file in self.graphs(&server, discovery.home, Some(folder), &[]) {
                let inside = disk::is_inside(&file, folder) && (file.exists() || !file.is_symlink());
                if inside && has_json_name(&disk::real(&file)) || found.iter().any(|known| known.file == file)
                {
                    discovery.clues().exists(&file);
                    found.push(self.mention(file, Some(project)));
                } else if !inside {
                    discovery.findings.push(
                        Finding::info("outside-project", &settings).with("target", &*disk::real(&file)),
                    );
                }
            }
        }
    }
}

pub fn find(discovery: &mut Discovery, found: &mut Vec<Mention>, looked_in: &mut Vec<PathBuf>) {
    let caches = NPX_CACHES.iter().flat_map(|cache| disk::children(&discovery.home.folder.join(cache)));
    let installs = caches.map(|install| install.join("node_modules").join(PACKAGE).join("dist"));
    let installs: Vec<PathBuf> = installs.filter(|install| install.is_dir()).collect();
    for file in installs.iter().flat_map(|install| DEFAULTS.map(|name| install.join(name))) {
        if discovery.clues().exists(&file) {
            found.push(Mention::global(file, None));
        }
    }
    for client in &CLIENTS {
        for settings in (client.files)(discovery.home) {
            if discovery.clues().exists(&settings) {
                client.find_own(discovery, &settings, &installs, found);
                looked_in.push(settings);
            }
        }
    }
    for (folder, project) in discovery.local_projects() {
        for client in &CLIENTS {
            client.find_in(discovery, &folder, &project, found);
        }
    }
}
