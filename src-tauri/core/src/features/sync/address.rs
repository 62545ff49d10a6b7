//! Which addresses may be the remote.

use std::path::Path;

use super::refusal;
use crate::disk::{self, Home, git};
use crate::engine::Survey;
use crate::model::{Phrase, Result};
use crate::text::credential;

/// The folder that a remote is, unless it is a URL or `host:path`.
fn folder_of(remote: &str) -> Option<&Path> {
    let path = remote.strip_prefix("file://").unwrap_or(remote);
    let names_a_host = path.split('/').next().is_some_and(|start| start.contains(':'));
    (Path::new(path).is_absolute() || !names_a_host).then(|| Path::new(path))
}

/// Where on its host a repository is. The host is left out, since ssh knows one by any number of aliases.
/// A relative path starts at `from`.
fn place_of(remote: &str, from: &Path) -> String {
    let place = match (folder_of(remote), remote.split_once("://")) {
        (Some(folder), _) => disk::real(&from.join(folder)).to_string_lossy().into_owned(),
        (None, Some((_, rest))) => rest.split_once('/').map_or(rest, |(_, path)| path).into(),
        (None, None) => remote.rsplit(':').next().unwrap_or(remote).into(),
    };
    let separators = ['/', '\\'];
    place.to_lowercase().trim_matches(separators).trim_end_matches(".git").trim_end_matches(separators).into()
}

/// Git would take these for an option, or for a program to run. An IPv6 address has its colons in brackets.
fn is_no_address(typed: &str) -> bool {
    let names_a_program = typed.split('[').next().is_some_and(|start| start.contains("::"));
    typed.is_empty() || typed.starts_with('-') || names_a_program || typed.contains(char::is_control)
}

fn holds_password(typed: &str) -> bool {
    let authority = typed.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    let user = authority.and_then(|authority| authority.rsplit_once('@')).map(|(user, _)| user);
    user.is_some_and(|user| user.contains(':')) || credential::find(typed).next().is_some()
}

/// The remote as it is to be kept. Whoever clones a project's code must not get the person's memory with it.
pub fn checked(typed: &str, home: &Home, survey: &Survey) -> Result<String> {
    let typed = typed.trim();
    if is_no_address(typed) {
        return Err(refusal(Phrase::new("sync-remote-invalid")));
    }
    if holds_password(typed) {
        return Err(refusal(Phrase::new("sync-remote-password")));
    }
    let remote = match folder_of(typed) {
        Some(folder) => disk::absolute(&home.expand(&folder.to_string_lossy())).to_string_lossy().into(),
        None => typed.to_owned(),
    };

    let own = place_of(&remote, &home.folder);
    for project in survey.projects.values() {
        let Some(checkout) = project.folder.as_deref().and_then(git::root) else { continue };
        let mut addresses = git::remotes(checkout).into_iter().map(|(_, url)| url).chain([".".into()]);
        if addresses.any(|address| place_of(&address, checkout) == own) {
            return Err(refusal(Phrase::new("sync-remote-is-code").with("project", &*project.name)));
        }
    }
    if let Some(holder) = folder_of(&remote).and_then(|folder| holder_of(folder, home, survey)) {
        return Err(refusal(Phrase::new("sync-remote-inside").with("path", holder)));
    }
    Ok(remote)
}

/// The checkout or agent's folder that `folder` is in. People publish those, and agents read and write there.
fn holder_of<'a>(folder: &Path, home: &Home, survey: &'a Survey) -> Option<&'a Path> {
    let checkouts = survey.projects.values().filter_map(|project| git::root(project.folder.as_deref()?));
    let of_agents = survey.agents.iter().flat_map(|agent| &agent.looked_in).map(AsRef::as_ref);
    checkouts
        .chain(of_agents)
        .find(|holder| !home.folder.starts_with(holder) && disk::is_inside(folder, holder))
}
