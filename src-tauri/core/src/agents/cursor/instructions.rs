//! Cursor's rules, as its documentation gives them. Only a project's are files.

use std::path::PathBuf;

use super::Cursor;
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Whereabouts};
use crate::model::Phrase;
use crate::text::{frontmatter, js};

const ALWAYS: [&str; 2] = ["AGENTS.md", ".cursorrules"];

/// When a rule is loaded, unless that is always.
fn condition(text: &str) -> Option<Phrase> {
    let front = frontmatter::parse(text);
    let value = |key: &str| front.as_ref()?.get(key).filter(|value| !matches!(value.trim(), "" | "[]"));
    if value("alwaysApply").is_some_and(|always| always == "true") {
        return None;
    }
    Some(match (value("globs"), value("description")) {
        (Some(globs), _) => Phrase::new("rules-why-paths").with("paths", globs),
        (None, Some(_)) => Phrase::new("rules-why-chosen"),
        (None, None) => Phrase::new("rules-why-mentioned"),
    })
}

impl Instructions for Cursor {
    fn names(&self) -> Names {
        Names { in_home: &[], in_project: &[ALWAYS[0], ALWAYS[1], ".cursor/rules/**/*.mdc"] }
    }

    fn find(&self, _: &mut Discovery) -> Whereabouts {
        Whereabouts::default()
    }

    fn load(&self, loading: &mut Loading) {
        let Some(folder) = loading.folder else { return };
        let mut rules = loading.files_below(folder, ".cursor/rules", ".mdc");
        rules.sort();
        for rule in rules {
            let Some(source) = loading.file(folder, &rule) else { continue };
            match condition(&source.text) {
                Some(why) => loading.leave_out(&rule, Omission::OnDemand, why),
                None => loading.give(&rule, js::trim(frontmatter::body(&source.text))),
            }
        }
        for stray in loading.files_below(folder, ".cursor/rules", ".md") {
            loading.leave_out(
                &stray,
                Omission::Unreadable,
                Phrase::new("rules-why-ending").with("ending", ".mdc"),
            );
        }
        for name in ALWAYS {
            if let Some(source) = loading.file(folder, name) {
                loading.give(&source.path, js::trim(&source.text));
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        Some(loaded.folder?.join(ALWAYS[0]))
    }
}
