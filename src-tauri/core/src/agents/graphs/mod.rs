//! Knowledge graphs, of the MCP memory server and of dsh-tool-memory.

mod clients;

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dsh;
use crate::disk::{self, Home, platform};
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::agent::tools::BacksTools;
use crate::engine::{Agent, Discovery, Snapshot, StoreFormat, Stray};
use crate::model::{Phrase, Project, Role, Store};
use crate::stores::graph::file::GraphFile;
use crate::text::graph::Graph;

pub const DSH_TOOL: &str = "dsh-tool-memory";
/// From the user's home: dsh-tool-memory ignores `DSH_HOME`.
pub const DSH_TOOL_FILE: &str = ".dsh/memory.jsonl";
/// Where dsh's example row for the MCP server keeps its graph.
const DSH_MCP_FILE: &str = ".dsh-mcp-reference-memory.jsonl";
const VARIABLE: &str = "MEMORY_FILE_PATH";

pub struct Graphs;

/// Word of a graph file. Several programs may name the same one.
struct Mention {
    file: PathBuf,
    project: Option<Arc<Project>>,
    /// The program that reads it.
    user: Option<&'static str>,
}

impl Mention {
    fn global(file: PathBuf, user: Option<&'static str>) -> Self {
        Self { file, project: None, user }
    }
}

fn of_dsh(discovery: &Discovery) -> Vec<Mention> {
    let homes = dsh::found_homes(discovery);
    let rows = homes.iter().flat_map(|home| home.rows());
    let mention = |row: &crate::agents::dsh::patch::Row| match &*row.name {
        name if name.contains(DSH_TOOL) => Some((dsh::absolute(&row.config["storagePath"])?, DSH_TOOL)),
        "@deepseek-ai/dsh-mcp-client" => Some((dsh::absolute(&row.config["env"][VARIABLE])?, "dsh")),
        _ => None,
    };
    rows.filter_map(mention).map(|(file, user)| Mention::global(file, Some(user))).collect()
}

/// A file that the person added belongs to the project that it lies in.
fn of_person(discovery: &Discovery) -> Vec<Mention> {
    let named = discovery.home.var(VARIABLE).map(PathBuf::from).filter(|file| file.is_absolute());
    let mention = |file: PathBuf| {
        let around = discovery.local_projects().into_iter().rfind(|(folder, _)| file.starts_with(folder));
        Mention { file, project: around.map(|(_, project)| project), user: None }
    };
    discovery.added().into_iter().chain(named).chain(discovery.home.graph.clone()).map(mention).collect()
}

fn has_json_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jsonl" || extension == "json")
}

fn opens_as_graph(path: &Path) -> Option<bool> {
    if !path.is_file() {
        return None;
    }
    let file = platform::open_without_waiting(path).ok()?;
    let first = BufReader::new(file.take(disk::NOTE_LIMIT)).lines().next()?.ok()?;
    Some(Graph::parse(&first).lines.iter().any(|line| line.outline.is_known()))
}

impl Agent for Graphs {
    fn id(&self) -> &'static str {
        "memory-graph"
    }

    fn name(&self) -> &'static str {
        "Memory graph"
    }

    fn recognises(&self, path: &Path) -> bool {
        !path.is_dir() && (has_json_name(path) || opens_as_graph(path) == Some(true))
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let [default, example] = [DSH_TOOL_FILE, DSH_MCP_FILE].map(|name| discovery.home.folder.join(name));
        let mut looked_in = vec![default.clone(), example.clone()];
        // The default is a store even before it exists, so that there is somewhere to start a graph.
        let mut mentions = vec![Mention::global(default.clone(), Some(DSH_TOOL))];
        if discovery.clues().exists(&example) {
            mentions.push(Mention::global(example, Some("dsh")));
        }
        mentions.extend(of_dsh(discovery).into_iter().chain(of_person(discovery)));
        clients::find(discovery, &mut mentions, &mut looked_in);

        let has_tool = dsh::found_homes(discovery).iter().any(|home| {
            let keeps_default = |row: &crate::agents::dsh::patch::Row| row.config["storagePath"].is_null();
            let mut rows = home.rows().filter(|row| row.name.contains(DSH_TOOL)).peekable();
            rows.peek().is_none() && home.has_bundle(DSH_TOOL) || rows.any(keeps_default)
        });
        let default_in_use = discovery.clues().exists(&default) || has_tool;
        let advice = vec![Phrase::new("advice-no-queue").with("agent", self.name())];
        discovery.report(default_in_use || mentions.len() > 1, looked_in, advice);

        let mut graphs: Vec<(PathBuf, Vec<Mention>)> = Vec::new();
        for mention in mentions {
            let real = disk::real(&mention.file);
            match graphs.iter_mut().find(|(known, _)| *known == real) {
                Some((_, others)) => others.push(mention),
                None => graphs.push((real, vec![mention])),
            }
        }
        for (_, mentions) in &graphs {
            let Mention { file, project, .. } = &mentions[0];
            // A graph that several projects share is global.
            let is_shared = mentions.iter().any(|other| other.project != *project);
            let project = if is_shared { None } else { project.clone() };
            let has_namesake = |(_, others): &(PathBuf, Vec<Mention>)| {
                let other = &others[0];
                other.file != *file && other.project == project && other.file.file_name() == file.file_name()
            };
            let parts = if graphs.iter().any(has_namesake) { 2 } else { 1 };
            let store = Store {
                label: (*file != default)
                    .then(|| crate::engine::discovery::folder_name(&file.to_string_lossy(), parts)),
                present: *file != default || default_in_use || mentions.len() > 1,
                ..discovery.store(Role::Graph, file.clone(), project)
            };
            let users = || mentions.iter().filter_map(|mention| mention.user);
            discovery.keep(store, GraphFile::used_by(users(), users().any(|user| user == DSH_TOOL)));
        }
    }

    fn place(&self, stray: &Stray) -> Option<Store> {
        let is_example = stray.project.is_none() && stray.tail() == Some([DSH_MCP_FILE]);
        is_example.then(|| stray.store(stray.home.folder.join(DSH_MCP_FILE)))
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(GraphFile::default())
    }

    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-lookup")
    }

    fn reads_variable(&self, name: &str) -> bool {
        name == VARIABLE
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::Graph]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }

    fn tools(&self) -> Option<&dyn BacksTools> {
        Some(self)
    }
}

impl Sharing for Graphs {
    /// A global graph that some client's settings name is that client's alone.
    fn shares(&self, snapshot: &Snapshot, store: &Store) -> bool {
        store.project.is_some() || store.path.ends_with(DSH_TOOL_FILE) || snapshot.settings.has_added(store)
    }
}

impl BacksTools for Graphs {
    fn usual_graph(&self, home: &Home) -> Option<PathBuf> {
        Some(home.folder.join(DSH_TOOL_FILE))
    }
}
