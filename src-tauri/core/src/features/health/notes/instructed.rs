//! The notes that a project's instruction files lead its agent to, whatever the store's index says.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::disk;
use crate::engine::Agents;
use crate::features::display::mentions::{file_names, fits};
use crate::text::{fold, links, splice};

/// Claude Code follows a chain of `@` imports this far.
const DEEPEST_IMPORT: usize = 5;

/// A place in the store that the instructions name.
#[derive(PartialEq, Eq, Hash)]
struct Lead {
    /// A folded path from the store's root, in which `*` stands for anything. It is empty for the whole store.
    place: String,
    /// The project's own folder that was named in place of the store. It stands for the notes that it has copies of.
    copy: Option<PathBuf>,
}

#[derive(Default)]
pub struct Instructed {
    /// Folded names of files that are given with no folder, without `.md`.
    names: HashSet<String>,
    leads: HashSet<Lead>,
}

impl Instructed {
    pub fn read(agents: Agents, project: &Path, store: &Path) -> Self {
        let mut instructed = Self::default();
        let real_store = disk::real(store);
        let names =
            agents.iter().filter_map(|agent| agent.instructions()).flat_map(|files| files.names().in_project);
        let mut waiting: VecDeque<_> = names.map(|name| (project.join(name), 0)).collect();
        let mut seen = HashSet::new();
        while let Some((file, depth)) = waiting.pop_front() {
            if !seen.insert(disk::real(&file)) {
                continue;
            }
            let Some(text) = disk::hint(&file) else { continue };
            let folder = file.parent().unwrap_or(project);
            for written in paths_in(&text) {
                let path = written.trim_start_matches('@');
                // Looking for a file on another computer would connect to it.
                if path.starts_with("//") {
                    continue;
                }
                let is_import = written.starts_with('@') && depth < DEEPEST_IMPORT;
                if is_import && disk::is_inside(&folder.join(path), project) {
                    waiting.push_back((folder.join(path), depth + 1));
                }
                if path.contains('/') {
                    instructed.leads.extend(lead(agents, path, folder, project, &real_store));
                } else if !project.join(path).exists() {
                    instructed.names.extend(file_names(path).into_iter().map(fold));
                }
            }
        }
        instructed
    }

    /// Whether the note at this path from the store's root is named, or a folder that it is in.
    pub fn leads_to(&self, note: &str) -> bool {
        let path = fold(note);
        let slug = links::stem(path.rsplit('/').next().unwrap_or(&path));
        let covers = |Lead { place, copy }: &Lead| {
            let is_named = place.is_empty()
                || *place == path
                || path.strip_prefix(place.as_str()).is_some_and(|rest| rest.starts_with('/'))
                || place.contains('*') && fits(&path, place);
            is_named && copy.as_ref().is_none_or(|folder| folder.join(note).is_file())
        };
        self.names.contains(slug) || self.leads.iter().any(covers)
    }
}

/// Whatever may be a path or an import in a text, with `/`. The agent is not shown comments.
fn paths_in(text: &str) -> HashSet<String> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[^\s`'"()\[\],;:|#（）“”，。：；、]+"#).expect("a valid pattern"));
    let text = splice(text, links::comments(text).into_iter().map(|span| (span, " ".into())).collect());
    let mut paths = HashSet::new();
    for link in links::links(&text) {
        paths.insert(percent_decode_str(link.target).decode_utf8_lossy().replace('\\', "/"));
    }
    for word in WORD.find_iter(&text) {
        let word = word.as_str().replace('\\', "/");
        let end = word.rfind(".md").map_or(word.len(), |at| at + ".md".len());
        let word = word[..end].trim_start_matches(['*', '<']).trim_end_matches(['.', '>']);
        let word = word.trim_end_matches("**");
        if word.contains('/') || word.starts_with('@') || links::is_markdown(word) {
            paths.insert(word.to_owned());
        }
    }
    paths
}

/// Where in the store a path leads that was written in a file in `folder`, if it leads there at all.
fn lead(agents: Agents, path: &str, folder: &Path, project: &Path, store: &Path) -> Option<Lead> {
    for start in [folder, project] {
        if let Ok(inside) = disk::real(&start.join(path)).strip_prefix(store) {
            return Some(Lead { place: fold(&disk::relative(inside, store)), copy: None });
        }
    }
    // People also write `memory/`, `.claude/memory/` and `~/.claude/projects/<project>/memory/`.
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let at = parts.iter().position(|part| *part == disk::name(store))?;
    let means_store = match parts[..at] {
        [] => true,
        [.., "projects", key] => {
            key.contains(['<', '{', '$', '*', '…']) || store.parent().is_some_and(|it| it.ends_with(key))
        }
        [.., above] => agents.project_marks().any(|mark| above.ends_with(mark)),
    };
    if !means_store {
        return None;
    }
    let named = project.join(parts[..=at].join("/"));
    Some(Lead { place: fold(&parts[at + 1..].join("/")), copy: named.is_dir().then_some(named) })
}
