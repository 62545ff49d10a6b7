//! The notes that instructions, skills, commands and subagents lead to, whatever the store's index says.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::disk::{self, Home};
use crate::engine::{Agents, Survey};
use crate::features::display::mentions::{Mentions, file_names, fits};
use crate::stores::instructions::FileNames;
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

pub struct Instructed<'a> {
    agents: Agents,
    project: &'a Path,
    /// Its real path.
    store: PathBuf,
    /// Folded names of files that are given with no folder, without `.md`.
    names: HashSet<String>,
    leads: HashSet<Lead>,
    /// What each file names in passing, which may or may not mean a note.
    mentions: Vec<Mentions>,
}

impl Lead {
    /// `memory/` and `memory/*.md` say where the notes are, and not that there is any particular one.
    fn is_whole_store(&self) -> bool {
        !links::stem(&self.place).contains(char::is_alphanumeric)
    }

    fn covers(&self, note: &str) -> bool {
        let path = fold(note);
        let is_named = self.place.is_empty()
            || self.place == path
            || path.strip_prefix(self.place.as_str()).is_some_and(|rest| rest.starts_with('/'))
            || self.place.contains('*') && fits(&path, &self.place);
        is_named && self.copy.as_ref().is_none_or(|folder| folder.join(note).is_file())
    }
}

impl<'a> Instructed<'a> {
    pub fn read(survey: &Survey, project: &'a Path, store: &Path) -> Self {
        let mut instructed = Self {
            agents: survey.known_agents,
            project,
            store: disk::real(store),
            names: HashSet::new(),
            leads: HashSet::new(),
            mentions: Vec::new(),
        };
        instructed.read_global_instructions(survey);
        instructed.read_instructions();
        instructed.read_prompts(&survey.home);
        instructed
    }

    /// These serve every project, so only the particular notes that they name count. Call it before the others.
    fn read_global_instructions(&mut self, survey: &Survey) {
        let agents = self.agents;
        for agent in agents.iter() {
            let Some(instructions) = agent.instructions() else { continue };
            let mut names = FileNames::default();
            names.add(instructions.names().in_home);
            for file in survey.homes_of(agent).iter().flat_map(|home| names.list(home, None).files) {
                if let Some(text) = disk::hint(&file).filter(|text| text.contains(disk::name(&self.store))) {
                    self.take_in(&file, &text);
                }
            }
        }
        self.leads.retain(|lead| !lead.is_whole_store());
    }

    fn read_instructions(&mut self) {
        let mut names = FileNames::default();
        for files in self.agents.iter().filter_map(|agent| agent.instructions()) {
            names.add(files.names().in_project);
        }
        let files = names.list(self.project, Some(self.project)).files;
        let mut waiting: VecDeque<_> = files.into_iter().map(|file| (file, 0)).collect();
        let mut seen = HashSet::new();
        while let Some((file, depth)) = waiting.pop_front() {
            if !seen.insert(disk::real(&file)) {
                continue;
            }
            let Some(text) = disk::hint(&file) else { continue };
            for import in self.take_in(&file, &text) {
                if depth < DEEPEST_IMPORT && disk::is_inside(&import, self.project) {
                    waiting.push_back((import, depth + 1));
                }
            }
        }
    }

    /// Skills, commands and subagents.
    fn read_prompts(&mut self, home: &Home) {
        let agents = self.agents;
        for project in [Some(self.project), None] {
            let checks = agents.iter().filter_map(|agent| agent.health());
            let folders = checks.flat_map(|agent| agent.prompt_folders(home, project));
            for file in folders.flat_map(|folder| disk::files_below(&folder, ".md", project).files) {
                let Some(text) = disk::hint(&file) else { continue };
                // One that serves every project means this store only if it speaks of it.
                if project.is_some() || text.contains(disk::name(&self.store)) {
                    self.take_in(&file, &text);
                }
            }
        }
    }

    /// Notes all that a file names. Gives the files that it imports.
    fn take_in(&mut self, file: &Path, text: &str) -> Vec<PathBuf> {
        let folder = file.parent().unwrap_or(self.project);
        // The file that defines a subagent says where its memory is as a matter of course.
        let defines_owner = links::stem(disk::name(file)) == disk::name(&self.store);
        let mut imports = Vec::new();
        for written in paths_in(text) {
            let path = written.trim_start_matches('@');
            // Looking for a file on another computer would connect to it.
            if path.starts_with("//") {
                continue;
            }
            if written.starts_with('@') {
                imports.push(folder.join(path));
            }
            if path.contains('/') {
                let lead = lead(self.agents, path, folder, self.project, &self.store);
                self.leads.extend(lead.filter(|lead| !(defines_owner && lead.is_whole_store())));
            } else if !self.is_another_file(path, folder) {
                self.names.extend(file_names(path).into_iter().map(fold));
            }
        }
        self.mentions.push(Mentions::of(text));
        imports
    }

    /// Whether a bare name, written in `folder`, means a file that is there or at the top of the project.
    fn is_another_file(&self, name: &str, folder: &Path) -> bool {
        self.project.join(name).exists() || folder.join(name).exists() && disk::real(folder) != self.store
    }

    /// Whether the note at this path from the store's root is named, or a subfolder that it is in.
    pub fn leads_to(&self, note: &str) -> bool {
        self.names.contains(&fold(slug_in(note)))
            || self.leads.iter().any(|lead| !lead.is_whole_store() && lead.covers(note))
    }

    /// Whether the agent may come upon the note: its store is named, or something that is spelled like it.
    pub fn may_lead_to(&self, note: &str) -> bool {
        let slug = slug_in(note);
        let is_distinctive = slug.contains(['-', '_']);
        self.leads.iter().any(|lead| lead.covers(note))
            || is_distinctive && self.mentions.iter().any(|mentions| mentions.names_exactly(slug))
    }
}

fn slug_in(path: &str) -> &str {
    links::stem(path.rsplit('/').next().unwrap_or(path))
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
    let is_elided = |part: &str| part.contains("...") || part.contains('…');
    let means_store = match parts[..at] {
        [] => true,
        [.., above] if is_elided(above) => true,
        [.., "projects", key] => {
            key.contains(['<', '{', '$', '*']) || store.parent().is_some_and(|it| it.ends_with(key))
        }
        [.., above] => agents.project_marks().any(|mark| above.ends_with(mark)),
    };
    if !means_store {
        return None;
    }
    let named = project.join(parts[..=at].join("/"));
    Some(Lead { place: fold(&parts[at + 1..].join("/")), copy: named.is_dir().then_some(named) })
}
