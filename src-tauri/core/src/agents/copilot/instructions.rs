//! The instruction files of Copilot's command line, as its documentation gives them.

use std::path::{Path, PathBuf};

use super::{Copilot, HOME, MORE_FOLDERS};
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::model::Phrase;
use crate::text::imports::{DEEPEST, imports};
use crate::text::{frontmatter, js};

const GLOBAL: &str = "copilot-instructions.md";
/// All of them load. The last has no imports.
const IN_FOLDER: [&str; 5] =
    [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const SCOPED: &str = ".instructions.md";

/// Gives a file, unless it is a copy of one that has been given, and then `hops` levels of its imports.
fn give(loading: &mut Loading, source: &Source, hops: usize) {
    let text = js::trim(&source.text);
    if loading.has_given(&source.path) {
        return;
    }
    if loading.has_said(text) {
        return loading.leave_out(&source.path, Omission::Repeated, Phrase::new("rules-why-repeated"));
    }
    loading.give(&source.path, text);
    if hops == 0 {
        return;
    }
    for written in imports(text).iter().filter(|written| !written.starts_with(['/', '~'])) {
        if let Some(import) = loading.import(source, written) {
            give(loading, &import, hops - 1);
        }
    }
}

/// A file whose `applyTo` says which files it is for.
fn give_scoped(loading: &mut Loading, source: &Source) {
    let why = match frontmatter::parse(&source.text).and_then(|front| front.get("applyTo")) {
        Some(globs) if globs.split(',').any(|glob| matches!(glob.trim(), "**" | "**/*")) => {
            return loading.give(&source.path, js::trim(frontmatter::body(&source.text)));
        }
        Some(globs) => Phrase::new("rules-why-paths").with("paths", globs),
        None => Phrase::new("rules-why-chosen"),
    };
    loading.leave_out(&source.path, Omission::OnDemand, why);
}

/// A folder of the person's own, with its main file and its folder of scoped ones.
fn load_own(loading: &mut Loading, file: &Path, scoped: &Path) {
    if let Some(source) = loading.own_file(file) {
        give(loading, &source, DEEPEST);
    }
    let mut files = loading.own_files_below(scoped, SCOPED);
    files.sort();
    for path in files {
        if let Some(source) = loading.own_file(&path) {
            give_scoped(loading, &source);
        }
    }
}

impl Instructions for Copilot {
    fn names(&self) -> Names {
        const IN_PROJECT: &[&str] = &[
            IN_FOLDER[0],
            IN_FOLDER[1],
            IN_FOLDER[2],
            IN_FOLDER[3],
            IN_FOLDER[4],
            ".github/instructions/**/*.instructions.md",
        ];
        Names { in_home: &[GLOBAL, "instructions/**/*.instructions.md"], in_project: IN_PROJECT }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        Whereabouts { homes: vec![HOME.folder(discovery.home)], ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let home = HOME.folder(loading.home);
        load_own(loading, &home.join(GLOBAL), &home.join("instructions"));
        let further = loading.home.var(MORE_FOLDERS).unwrap_or_default();
        for folder in further.split(',').map(|folder| loading.home.expand(folder.trim())) {
            if folder.is_absolute() {
                load_own(loading, &folder.join("AGENTS.md"), &folder.join(".github/instructions"));
            }
        }
        let folders = loading.folders_from_root();
        for (nth, folder) in folders.iter().enumerate() {
            for name in IN_FOLDER {
                if let Some(source) = loading.file(folder, name) {
                    give(loading, &source, if name == IN_FOLDER[4] { 0 } else { DEEPEST });
                }
            }
            // The folders between the root and the start have no scoped files.
            if nth == 0 || nth + 1 == folders.len() {
                let mut files = loading.files_below(folder, ".github/instructions", SCOPED);
                files.sort();
                for path in files {
                    if let Some(source) = loading.file(folder, path) {
                        give_scoped(loading, &source);
                    }
                }
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        Some(match loaded.folder {
            Some(folder) => loaded.first_of(folder, &IN_FOLDER).unwrap_or(folder.join("AGENTS.md")),
            None => HOME.folder(loaded.home).join(GLOBAL),
        })
    }
}
