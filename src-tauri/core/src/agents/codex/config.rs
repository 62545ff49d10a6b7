//! What a home's `config.toml` says about where memory is, and about skills.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use crate::engine::{Discovery, misread};
use crate::model::Finding;
use crate::text::line_at;

pub const FILE: &str = "config.toml";

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub reads_second_pipeline: bool,
    pub databases: Option<PathBuf>,
    pub projects: Vec<String>,
    /// Each by its name or by the path of its `SKILL.md`.
    pub disabled_skills: Vec<String>,
}

impl Config {
    pub fn read(discovery: &mut Discovery, home: &Path) -> Self {
        let path = home.join(FILE);
        let node = misread::settings(discovery, &path);
        let text = node.text().unwrap_or_default();
        let document = text.parse().unwrap_or_else(|error: toml_edit::TomlError| {
            // The parser's message may quote a secret.
            let line = error.span().map_or(1, |span| line_at(text, span.start));
            misread::report(discovery, Finding::issue("codex-bad-config", &path).at(line));
            DocumentMut::new()
        });
        let setting = |table: &str, key: &str| document.get(table).and_then(|table| table.get(key));
        let projects = document.get("projects").and_then(Item::as_table_like);
        let mut disabled_skills = Vec::new();
        for entry in (0..).map_while(|nth: usize| setting("skills", "config")?.get(nth)) {
            if entry.get("enabled").and_then(Item::as_bool) == Some(false) {
                let selector = entry.get("path").or(entry.get("name"));
                disabled_skills.extend(selector.and_then(Item::as_str).map(String::from));
            }
        }
        Self {
            reads_second_pipeline: setting("memories", "version").and_then(Item::as_str) == Some("v2"),
            databases: document
                .get("sqlite_home")
                .and_then(Item::as_str)
                .map(|path| discovery.home.expand(path)),
            projects: projects
                .iter()
                .flat_map(|table| table.iter())
                .map(|(folder, _)| folder.into())
                .collect(),
            disabled_skills,
        }
    }
}
