//! Getting the remote as it is now, and bringing the bases into line with whatever has become of it.

use std::collections::BTreeSet;

use super::repository::{Oid, Repository};
use super::setup::machine_name;
use super::state::State;
use super::tree::Tree;
use crate::model::Result;

/// How many other machines a round's operation is named after.
const NAMED_MACHINES: usize = 3;

pub struct Fetched {
    pub tree: Tree,
    /// The remote has lost commits that it had.
    pub was_rewound: bool,
}

fn tree_at(repository: &Repository, commit: Option<&Oid>) -> Result<Tree> {
    match commit {
        Some(commit) => Tree::of(repository, commit),
        None => Ok(Tree::default()),
    }
}

/// The machines other than `own` that made the commits after `since`.
fn other_authors(repository: &Repository, since: Option<&str>, tip: &str, own: &str) -> Result<Vec<String>> {
    let names: BTreeSet<String> =
        repository.authors(since, tip)?.iter().map(|name| machine_name(name)).collect();
    Ok(names.into_iter().filter(|name| name != own).take(NAMED_MACHINES).collect())
}

pub fn fetch(repository: &Repository, state: &mut State, machine: &str) -> Result<Fetched> {
    let tip = repository.remote_tip()?;
    if tip == state.seen {
        // The clone may have been cleared since.
        let tree = tree_at(repository, tip.as_ref()).or_else(|_| {
            repository.fetch()?;
            tree_at(repository, tip.as_ref())
        })?;
        return Ok(Fetched { tree, was_rewound: false });
    }
    if tip.is_some() {
        repository.fetch()?;
    }
    let tree = tree_at(repository, tip.as_ref())?;
    let common_with = |commit: &Oid| match &tip {
        Some(tip) => repository.common_ancestor(commit, tip),
        None => Ok(None),
    };

    // A push that seemed to fail may have landed all the same.
    for pushing in std::mem::take(&mut state.pushing) {
        if common_with(&pushing.commit)?.as_ref() == Some(&pushing.commit) {
            state.finish_pushing(pushing);
        }
    }
    let common = state.seen.as_ref().map(common_with).transpose()?.flatten();
    let was_rewound = common != state.seen;
    if was_rewound {
        match &common {
            Some(common) => {
                state.rewind(&tree_at(repository, state.seen.as_ref())?, &Tree::of(repository, common)?)
            }
            None => state.rewind(&Tree::default(), &Tree::default()),
        }
    }
    if let Some(tip) = &tip {
        let others = other_authors(repository, common.as_deref(), tip, machine)?;
        if !others.is_empty() {
            state.from = others.join(", ");
        }
    }
    // Two machines may have one name.
    if state.from.is_empty() {
        state.from = machine.into();
    }
    state.seen = tip;
    Ok(Fetched { tree, was_rewound })
}
