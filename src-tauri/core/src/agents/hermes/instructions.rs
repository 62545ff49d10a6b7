//! `SOUL.md`, and the one sort of project file that Hermes loads, as in its release 0.19.0.

use std::path::{Path, PathBuf};

use super::{HOME, Hermes, NAME, config, profiles};
use crate::disk;
use crate::engine::Discovery;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::model::{Cap, Overflow, Reader, Role, Unit};
use crate::text::{frontmatter, without_bom, yaml};

const SOUL: &str = "SOUL.md";
/// The nearest of these, up to the repository's root, comes before any other.
const OWN: [&str; 2] = [".hermes.md", "HERMES.md"];
/// Else the first of these in the folder that Hermes starts in.
const SHARED: [&str; 4] = ["AGENTS.md", "agents.md", "CLAUDE.md", "claude.md"];
/// Else Cursor's rules.
const CURSOR: &str = ".cursorrules";
/// A model with a large window is given more, up to 6% of it.
const LEAST_CAP: usize = 20_000;

/// A profile's folder, from its file of facts.
fn folder_of(facts: &Path) -> Option<PathBuf> {
    facts.ancestors().nth(2).map(PathBuf::from)
}

fn home(loading: &Loading) -> PathBuf {
    let profiles = profiles(loading.survey);
    let chosen = profiles.iter().find(|(name, _)| loading.profile.is_none_or(|wanted| *name == wanted));
    let folder = chosen.and_then(|(_, stores)| folder_of(&stores.first()?.store.path));
    folder.filter(|_| !loading.is_in_named_home()).unwrap_or_else(|| HOME.folder(loading.home))
}

fn reader(home: &Path) -> Reader {
    let config =
        disk::hint(&home.join(config::FILE)).and_then(|text| yaml::parse(&text).ok()).unwrap_or_default();
    let cap = config["context_file_max_chars"].as_u64().filter(|cap| *cap > 0);
    let caps = vec![Cap::new(Unit::Characters, cap.map_or(LEAST_CAP, |cap| cap as usize))];
    Reader { name: NAME.into(), caps, overflow: Overflow::Cuts, skips_comments: false }
}

/// Of a text that is too long, Hermes keeps 70% of its cap from the start and 20% from the end.
fn give(loading: &mut Loading, source: &Source, reader: &Reader) {
    let is_own = OWN.contains(&disk::name(&source.path));
    let text = if is_own { frontmatter::body(&source.text) } else { &source.text };
    let text = without_bom(text.trim()).replace("\r\n", "\n");
    let cap = reader.caps[0].hard;
    let length = text.chars().count();
    if length <= cap {
        return loading.give(&source.path, text);
    }
    let head: String = text.chars().take(cap * 7 / 10).collect();
    let tail: String = text.chars().skip(length - cap / 5).collect();
    loading.give(&source.path, format!("{head}\n\n[…]\n\n{tail}"));
    loading.past_cap(&source.path, reader);
    loading.gauge(reader, &source.path, &text);
}

/// Each file that Hermes would take, with its folder, the most wanted first.
fn candidates<'a>(loading: &Loading<'a>, start: &'a Path) -> Vec<(&'a Path, PathBuf)> {
    let mut nearest_first = loading.folders_from_root().into_iter().rev();
    let own = nearest_first.find_map(|folder| Some((folder, loading.first_of(folder, &OWN)?)));
    own.into_iter().chain(SHARED.map(|name| (start, start.join(name)))).collect()
}

impl Instructions for Hermes {
    fn names(&self) -> Names {
        Names { in_home: &[SOUL], in_project: &[OWN[0], OWN[1], SHARED[0], SHARED[1], SHARED[2], SHARED[3]] }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let facts =
            discovery.stores().filter(|store| store.is_owned_by(self) && store.role == Role::GlobalFacts);
        let mut homes: Vec<PathBuf> = facts.filter_map(|store| folder_of(&store.path)).collect();
        if homes.is_empty() {
            homes.push(HOME.folder(discovery.home));
        }
        Whereabouts { homes, ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let home = home(loading);
        let reader = reader(&home);
        if let Some(soul) = loading.own_file(&home.join(SOUL)) {
            give(loading, &soul, &reader);
        }
        let Some(start) = loading.folder else { return };
        let mut taken: Option<PathBuf> = None;
        for (folder, path) in candidates(loading, start) {
            if let Some(taken) = &taken {
                loading.replaced(&path, taken);
            } else if let Some(source) = loading.file(folder, &path) {
                give(loading, &source, &reader);
                taken = loading.has_given(&path).then_some(path);
            }
        }
        let mut rules = disk::children(&start.join(".cursor").join("rules"));
        rules.retain(|rule| rule.extension().is_some_and(|ending| ending == "mdc"));
        for path in [start.join(CURSOR)].into_iter().chain(rules) {
            if let Some(taken) = &taken {
                loading.replaced(&path, taken);
            } else if let Some(source) = loading.file(start, &path) {
                give(loading, &source, &reader);
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let soul = home(loaded).join(SOUL);
        // A new `SOUL.md` would take the place of Hermes's own account of who it is.
        let Some(folder) = loaded.folder else { return loaded.has_given(&soul).then_some(soul) };
        Some(match loaded.given.iter().find(|given| given.path != soul) {
            Some(given) if given.path.extension().is_some_and(|ending| ending == "mdc") => {
                folder.join(CURSOR)
            }
            Some(given) => given.path.clone(),
            None => folder.join(SHARED[0]),
        })
    }
}
