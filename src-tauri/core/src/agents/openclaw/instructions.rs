//! The files of a workspace that say who its agent is and how it works. It reads none from a project.

use std::path::PathBuf;

use super::workspace::{self, Installation, Workspace};
use super::{OpenClaw, cut};
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Whereabouts};
use crate::model::Phrase;

const NAMES: [&str; 4] = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "BOOTSTRAP.md"];

fn chosen<'a>(loading: &Loading<'a>) -> Option<&'a Workspace> {
    let mut all = workspace::workspaces(loading.survey, loading.folder).into_iter();
    all.find(|workspace| loading.profile.is_none_or(|wanted| workspace.agent == wanted))
}

impl Instructions for OpenClaw {
    fn names(&self) -> Names {
        Names { in_home: &NAMES, in_project: &[] }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let installations = discovery.agent_data.all::<Installation>();
        let workspaces: Vec<&Workspace> =
            installations.flat_map(|installation| &installation.workspaces).collect();
        let mut found = Whereabouts::default();
        found.homes.extend(workspaces.iter().map(|workspace| workspace.folder.clone()));
        if let Some(first) = workspaces.first() {
            found.caps_in_home = NAMES.map(|name| (name.into(), workspace::reader(first.file_cap()))).into();
        }
        found
    }

    fn load(&self, loading: &mut Loading) {
        let Some(workspace) = chosen(loading) else { return };
        for name in NAMES {
            let path = workspace.folder.join(name);
            let Some(source) = loading.own_file(&path) else { continue };
            let room = workspace.room_for(name);
            let loaded = cut::shortened(name, &source.text, room);
            loading.give(&path, loaded.text);
            if let Some(dropped) = loaded.dropped {
                let why = Phrase::new("openclaw-why-middle").with("cap", room);
                loading.leave_out(
                    &path,
                    Omission::PastCap,
                    why.with("count", source.text[dropped].lines().count()),
                );
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let workspace =
            chosen(loaded).filter(|workspace| loaded.folder.is_none() && workspace.folder.is_dir())?;
        Some(workspace.folder.join(NAMES[0]))
    }
}
