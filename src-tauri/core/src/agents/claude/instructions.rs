//! The `CLAUDE.md` files, rules and imports that Claude Code loads, as release 2.1.358 was seen to.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde_json::Value;

use super::connect::claude_config;
use super::{Claude, HOME, POLICY, PROJECT_SETTINGS, configs, reader};
use crate::disk::{self, Home, git};
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::model::Phrase;
use crate::text::imports::{DEEPEST, imports};
use crate::text::{cap, frontmatter};

const SHARED: [&str; 2] = ["CLAUDE.md", ".claude/CLAUDE.md"];
const LOCAL: &str = "CLAUDE.local.md";
const RULES: &str = ".claude/rules";
const AGENTS: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];
const EXCLUDES: &str = "claudeMdExcludes";
const MODE: &str = "instructionFiles";
/// An import of such a file loads nothing.
const NOT_TEXT: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "webp", "ico", "pdf", "zip", "gz", "mp3", "mp4", "wasm"];

/// Which sorts of file the person wants loaded.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// `AGENTS.md` only where no folder has a `CLAUDE.md`.
    Either,
    Both,
    ClaudeOnly,
    ManagedOnly,
}

/// Whose a file is.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Managed,
    User,
    Project,
}

struct Settings {
    mode: Mode,
    excludes: GlobSet,
    /// The organisation's settings, and their file.
    managed: Option<(Value, PathBuf)>,
}

impl Settings {
    fn read(loading: &Loading) -> Self {
        let policy = (!loading.home.stand_in).then(|| PathBuf::from(POLICY));
        let managed = policy.map(|path| (disk::json_hint(&path), path));
        let mut layers = Vec::from_iter(managed.iter().map(|(settings, _)| settings.clone()));
        layers.push(disk::json_hint(&HOME.folder(loading.home).join("settings.json")));
        // A project's settings cannot choose the mode.
        let options =
            layers.iter().map(|layer| &layer["pluginConfigs"]["cc-plugin-agents-md@builtin"]["options"]);
        let mode = match options.filter_map(|options| options[MODE].as_str()).next() {
            Some("claude-md-and-agents-md") => Mode::Both,
            Some("claude-md") => Mode::ClaudeOnly,
            Some("managed-only") => Mode::ManagedOnly,
            _ => Mode::Either,
        };
        if let Some(folder) = loading.folder {
            layers.extend(PROJECT_SETTINGS.map(|name| disk::json_hint(&folder.join(".claude").join(name))));
        }
        let mut excludes = GlobSetBuilder::new();
        let patterns = layers.iter().filter_map(|layer| layer[EXCLUDES].as_array()).flatten();
        for pattern in patterns.filter_map(Value::as_str) {
            // A pattern that does not parse matches nothing.
            if let Ok(glob) = GlobBuilder::new(pattern).literal_separator(true).build() {
                excludes.add(glob);
            }
        }
        Self { mode, excludes: excludes.build().unwrap_or_default(), managed }
    }
}

/// The `paths` that limit a rule to some files, if it has any.
fn limited_to(text: &str) -> Option<String> {
    let front = frontmatter::parse(text).filter(|front| front.lead.is_empty())?;
    let written = front.field("paths")?.raw;
    let is_syntax = |c: char| c.is_whitespace() || matches!(c, '-' | '[' | ']' | ',');
    let lines = written.lines().map(|line| line.trim_matches(is_syntax).replace(['"', '\''], ""));
    let globs = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(", ");
    let is_limited = globs.split(',').any(|glob| !matches!(glob.trim(), "" | "**" | "**/**"));
    is_limited.then_some(globs)
}

/// A file without its frontmatter and block comments.
fn loaded_text(text: &str) -> String {
    let loaded = cap::counted(&reader(), text);
    // The search for comments also evens out the line endings.
    if text.contains("<!--") { loaded.replace("\r\n", "\n") } else { loaded.into() }
}

/// The main checkout that a worktree lies inside. Its files would only repeat the worktree's own.
fn checkout_around(folder: &Path) -> Option<(PathBuf, &Path)> {
    let worktree = git::root(folder)?;
    let main = git::main_checkout(folder)?;
    let real = disk::real(worktree);
    (real != disk::real(&main) && real.starts_with(&main)).then_some((main, worktree))
}

struct Loader<'l, 'a> {
    loading: &'l mut Loading<'a>,
    settings: Settings,
    /// The real paths of the files that have been taken up.
    seen: HashSet<PathBuf>,
    /// The person has allowed the project's files to import from outside the folder that they start in.
    may_import_from_outside: bool,
}

impl Loader<'_, '_> {
    /// Gives a file and then what it imports. `is_rule` says that `paths` in its frontmatter count.
    fn take(&mut self, source: &Source, level: Level, is_rule: bool, depth: usize) {
        let path = &source.path;
        if level != Level::Managed && self.settings.excludes.is_match(path) {
            return self.loading.turned_off(path, EXCLUDES);
        }
        if !self.seen.insert(disk::real(path)) {
            return;
        }
        match limited_to(&source.text).filter(|_| is_rule) {
            Some(globs) => {
                self.loading.leave_out(
                    path,
                    Omission::OnDemand,
                    Phrase::new("rules-why-paths").with("paths", globs),
                );
            }
            None => self.loading.give(path, loaded_text(&source.text)),
        }
        for written in imports(&source.text) {
            let Some(import) = self.import(source, &written, level) else { continue };
            if depth < DEEPEST {
                self.take(&import, level, is_rule, depth + 1);
            } else if !self.seen.contains(&disk::real(&import.path)) {
                let why = Phrase::new("rules-why-too-deep").with("count", DEEPEST);
                self.loading.leave_out(&import.path, Omission::PastCap, why);
            }
        }
    }

    fn import(&mut self, importer: &Source, written: &str, level: Level) -> Option<Source> {
        let path = disk::imported(&importer.path, written, &self.loading.home.folder)?;
        if path.extension().is_some_and(|ending| NOT_TEXT.iter().any(|one| ending.eq_ignore_ascii_case(one)))
        {
            return None;
        }
        if level != Level::Project || self.is_in_start_folder(&path) {
            return self.loading.import(importer, written);
        }
        if !self.may_import_from_outside {
            self.needs_approval(&path);
            return None;
        }
        // An approved import may leave the checkout only from a file that the person wrote, as git shows.
        let is_own =
            |checkout: &PathBuf| git::root(checkout).is_some() && !git::tracks(checkout, &importer.path);
        if importer.checkout.as_ref().is_some_and(is_own) {
            return self.loading.own_file(&path);
        }
        self.loading.import(importer, written)
    }

    fn is_in_start_folder(&self, path: &Path) -> bool {
        self.loading.folder.is_some_and(|folder| disk::is_inside(path, folder))
    }

    fn needs_approval(&mut self, path: &Path) {
        if self.loading.exists(path) && !self.loading.has_given(path) {
            self.loading.leave_out(path, Omission::Outside, Phrase::new("rules-why-not-approved"));
        }
    }

    /// The files of the organisation or of the person.
    fn own(&mut self, file: &Path, rules: &Path, level: Level) {
        let rules = self.loading.own_files_below(rules, ".md");
        for (path, is_rule) in [(file, false)].into_iter().chain(rules.iter().map(|rule| (&**rule, true))) {
            if level != Level::Managed && self.settings.mode == Mode::ManagedOnly {
                self.loading.turned_off(path, MODE);
            } else if let Some(source) = self.loading.own_file(path) {
                self.take(&source, level, is_rule, 0);
            }
        }
    }

    fn in_project(&mut self, folder: &Path, name: impl AsRef<Path>, is_rule: bool) {
        let Some(source) = self.loading.file(folder, name) else { return };
        let path = &source.path;
        if self.settings.mode == Mode::ManagedOnly {
            self.loading.turned_off(path, MODE);
        } else if is_rule
            && path.is_symlink()
            && !self.is_in_start_folder(path)
            && !self.may_import_from_outside
        {
            self.needs_approval(path);
        } else {
            self.take(&source, Level::Project, is_rule, 0);
        }
    }

    /// The first `CLAUDE.md` of these folders that says anything. One is enough to hide every `AGENTS.md`.
    fn first_claude_md(&mut self, folders: &[(&Path, bool)]) -> Option<PathBuf> {
        for &(folder, has_shared) in folders {
            let shared = SHARED.into_iter().filter(|_| has_shared);
            for name in shared.chain([LOCAL]) {
                let path = folder.join(name);
                if self.seen.contains(&disk::real(&path)) || self.settings.excludes.is_match(&path) {
                    continue;
                }
                // Claude Code reads a file that Memtend does not open.
                let source = self.loading.file(folder, name);
                if source.map_or(self.loading.exists(&path), |source| !loaded_text(&source.text).is_empty()) {
                    return Some(path);
                }
            }
        }
        None
    }

    fn agents_md(&mut self, folder: &Path, claude_md: Option<&Path>) {
        for name in AGENTS {
            let path = folder.join(name);
            match (self.settings.mode, claude_md) {
                (Mode::ClaudeOnly | Mode::ManagedOnly, _) => self.loading.turned_off(&path, MODE),
                (Mode::Either, Some(claude_md)) => self.loading.replaced(&path, claude_md),
                (Mode::Either | Mode::Both, _) => match self.loading.file(folder, name) {
                    Some(source) if self.loading.has_said(&loaded_text(&source.text)) => {
                        self.loading.leave_out(&path, Omission::Repeated, Phrase::new("rules-why-repeated"));
                    }
                    Some(source) => self.take(&source, Level::Project, false, 0),
                    None => {}
                },
            }
        }
    }

    fn project(&mut self, start: &Path) {
        let around = checkout_around(start);
        let has_shared = |folder: &Path| {
            around.as_ref().is_none_or(|(main, worktree)| {
                folder.starts_with(worktree) || !disk::real(folder).starts_with(main)
            })
        };
        let folders = self.loading.folders_from(None);
        let folders: Vec<(&Path, bool)> =
            folders.into_iter().map(|folder| (folder, has_shared(folder))).collect();
        let claude_md = self.first_claude_md(&folders);
        let mut in_own_worktree = Vec::new();
        let mut first_nested = None;
        for (folder, has_shared) in folders {
            if !has_shared {
                self.in_project(folder, LOCAL, false);
                continue;
            }
            self.in_project(folder, SHARED[0], false);
            let before_nested = self.loading.given.len();
            self.in_project(folder, SHARED[1], false);
            for rule in self.loading.files_below(folder, RULES, ".md") {
                self.in_project(folder, rule, true);
            }
            let has_nested = self.loading.given.len() > before_nested;
            self.in_project(folder, LOCAL, false);
            if folder.iter().any(|part| part == ".claude") {
                in_own_worktree.push(folder);
                first_nested = first_nested.or(has_nested.then_some(before_nested));
            } else {
                self.agents_md(folder, claude_md.as_deref());
            }
        }
        // In a worktree that Claude Code made, every `AGENTS.md` comes just before the first file of a `.claude` folder.
        let others = self.loading.given.len();
        for folder in in_own_worktree {
            self.agents_md(folder, claude_md.as_deref());
        }
        if let Some(first) = first_nested {
            self.loading.given[first..].rotate_left(others - first);
        }
    }
}

/// Claude Code keeps the person's answer for the repository, or else for the folder.
fn has_approved_imports(home: &Home, folder: &Path) -> bool {
    let state = disk::json_hint(&claude_config(home));
    let project = git::main_checkout(folder).unwrap_or_else(|| folder.into());
    let key = project.to_string_lossy().replace('\\', "/");
    state["projects"][key]["hasClaudeMdExternalIncludesApproved"] == true
}

impl Instructions for Claude {
    fn names(&self) -> Names {
        Names {
            in_home: &["CLAUDE.md", "AGENTS.md", "rules/**/*.md"],
            in_project: &[SHARED[0], SHARED[1], LOCAL, AGENTS[0], AGENTS[1], ".claude/rules/**/*.md"],
        }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        Whereabouts { homes: configs(discovery), ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let start = loading.folder;
        let config = HOME.folder(loading.home);
        let mut loader = Loader {
            settings: Settings::read(loading),
            seen: HashSet::new(),
            may_import_from_outside: start.is_some_and(|folder| has_approved_imports(loading.home, folder)),
            loading,
        };
        if let Some((settings, file)) = loader.settings.managed.take() {
            loader.own(
                &file.with_file_name("CLAUDE.md"),
                &file.with_file_name(".claude").join("rules"),
                Level::Managed,
            );
            loader.loading.give(&file, settings["claudeMd"].as_str().unwrap_or("").trim());
        }
        loader.own(&config.join("CLAUDE.md"), &config.join("rules"), Level::User);
        if let Some(start) = start {
            loader.project(start);
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let Some(folder) = loaded.folder else { return Some(HOME.folder(loaded.home).join("CLAUDE.md")) };
        let mut present = SHARED.into_iter().chain(AGENTS).map(|name| folder.join(name));
        if let Some(file) = present.find(|file| loaded.has_given(file)) {
            return Some(file);
        }
        // Where `AGENTS.md` is read, it also serves other agents, and a new `CLAUDE.md` would hide those above it.
        let own = HOME.folder(loaded.home).join("CLAUDE.md");
        let is_claude_md =
            |path: &Path| path != own && (path.ends_with("CLAUDE.md") || path.ends_with(LOCAL));
        let reads_agents_md = match Settings::read(loaded).mode {
            Mode::Either => !loaded.given.iter().any(|given| is_claude_md(&given.path)),
            Mode::Both => true,
            Mode::ClaudeOnly | Mode::ManagedOnly => false,
        };
        Some(folder.join(if reads_agents_md { AGENTS[0] } else { SHARED[0] }))
    }
}
