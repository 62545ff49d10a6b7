//! The files that dsh's plugin `dsh-agent-instructions` loads, as in its release 0.1.0-rc.8.

use std::path::PathBuf;

use serde_json::Value;

use super::{Dsh, HOME, found_homes, strings};
use crate::agents::engramory::DshProfile;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::engine::{Agent, Discovery};
use crate::model::{Cap, Overflow, Phrase, Reader, Unit};

const PLUGIN: &str = "dsh-agent-instructions";
/// Every one of these that a folder has is loaded. The last two are for one person.
const NAMES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md"];
/// What dsh's own presets give the plugin.
const USUAL_CAP: usize = 64 << 10;

/// The folder of dsh, and the plugin's settings where the profile has any.
fn setup(loading: &Loading) -> (PathBuf, Value) {
    match DshProfile::chosen(loading.survey, loading.profile) {
        Ok(profile) if !loading.is_in_named_home() => {
            let row = profile.profile.rows.enabled().find(|row| row.name.ends_with(PLUGIN));
            (profile.home.folder.clone(), row.map(|row| row.config.clone()).unwrap_or_default())
        }
        _ => (HOME.folder(loading.home), Value::Null),
    }
}

fn names(config: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for (key, usual) in
        [("instructionFileCandidates", &NAMES[..2]), ("localInstructionFileCandidates", &NAMES[2..])]
    {
        match &config[key] {
            Value::Null => names.extend(usual.iter().map(|name| name.to_string())),
            listed => names.extend(strings(listed).into_iter().filter(|name| !name.contains(['/', '\\']))),
        }
    }
    names
}

impl Instructions for Dsh {
    fn names(&self) -> Names {
        Names { in_home: &["AGENTS.md"], in_project: &NAMES }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let homes = found_homes(discovery).iter().map(|home| home.folder.clone()).collect();
        Whereabouts { homes, ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let (home, config) = setup(loading);
        let mut sources: Vec<Source> = Vec::from_iter(loading.own_file(&home.join(NAMES[0])));
        for folder in loading.folders_from_root() {
            let first = sources.len();
            for name in names(&config) {
                let Some(source) = loading.file(folder, name) else { continue };
                if sources[first..].iter().any(|earlier| earlier.text.trim() == source.text.trim()) {
                    loading.leave_out(&source.path, Omission::Repeated, Phrase::new("rules-why-repeated"));
                } else {
                    sources.push(source);
                }
            }
        }
        let Some(last) = sources.last() else { return };
        let cap = config["maxBytes"].as_u64().map_or(USUAL_CAP, |cap| cap as usize);
        let caps = vec![Cap::new(Unit::Bytes, cap)];
        let reader =
            Reader { name: self.name().into(), caps, overflow: Overflow::Cuts, skips_comments: false };
        let all: String = sources.iter().map(|source| source.text.as_str()).collect();
        loading.gauge(&reader, &last.path, &all);

        // The broadest files are dropped whole, and only the most specific one is ever cut.
        let mut size = all.len();
        for source in &sources {
            if size <= cap || source.path == last.path {
                loading.give(&source.path, &source.text[..source.text.floor_char_boundary(cap)]);
            }
            if size > cap {
                loading.past_cap(&source.path, &reader);
                size -= source.text.len();
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let (home, _) = setup(loaded);
        let in_project = loaded.folder.and_then(|folder| loaded.first_of(folder, &NAMES[..2]));
        Some(in_project.unwrap_or_else(|| loaded.folder.unwrap_or(&home).join(NAMES[0])))
    }
}
