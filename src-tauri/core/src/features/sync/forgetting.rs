//! Forget, as far as it concerns sync's own files.
//!
//! The clone goes at once. The next round has to fetch the words once more, to see that they were deleted here, and
//! then cuts the clone down to the newest commit, which no longer holds them. The other machines cut theirs down once
//! they hear of it.

use std::collections::HashSet;
use std::path::PathBuf;

use super::choices::Choices;
use super::folder::SyncFolder;
use super::round::Round;
use super::state::{State, Version};
use super::{merging, repository};
use crate::disk::log;
use crate::features::forget::ForgottenTexts;
use crate::model::Result;
use crate::session::Session;

fn forgotten(session: &Session) -> Result<ForgottenTexts> {
    session.with_history(|history| ForgottenTexts::load(history))
}

/// Clears the clone and the bases, if a Forget has asked for that. The caller holds sync's lock.
pub fn clear(session: &Session, folder: &SyncFolder) -> Result<()> {
    if !folder.awaits_forgetting() {
        return Ok(());
    }
    repository::discard(&folder.path(SyncFolder::CLONE))?;
    let forgotten = forgotten(session)?;
    let Some(mut state) = folder.load::<State>(SyncFolder::STATE)? else { return Ok(()) };
    let applying = state.applying.iter_mut().flat_map(|applying| applying.stores.values_mut());
    let pushing = state.pushing.iter_mut().flat_map(|pushing| pushing.stores.values_mut());
    for base in state.stores.values_mut().chain(applying).chain(pushing) {
        for (name, version) in &mut base.files {
            if let Version::Pieces(pieces) = version
                && pieces.extract_if(.., |piece| forgotten.are_in(&merging::unescaped(piece))).count() > 0
            {
                base.forgot_in.insert(name.clone());
            }
        }
    }
    folder.save(SyncFolder::STATE, &state)
}

/// Ends the round that has carried a Forget, to the remote or from it.
pub fn finish(session: &Session, folder: &SyncFolder, round: &Round, choices: &Choices) -> Result<()> {
    let Some(tip) = &round.state.seen else { return Ok(()) };
    // The base of a file that waits is older than the newest commit, and is still needed.
    let forgotten = forgotten(session)?;
    let repository = round.repository();
    let newest: HashSet<_> = repository.files(tip)?.into_values().map(|entry| entry.oid).collect();
    let mut kept = Vec::new();
    for version in round.state.stores.values().flat_map(|base| base.files.values()) {
        if let Version::Whole(oid) = version
            && !newest.contains(oid)
            && repository
                .find(oid, u64::MAX)?
                .is_some_and(|node| !forgotten.are_in(&merging::unescaped(&node.decoded())))
        {
            kept.push(oid.clone());
        }
    }
    repository.drop_history(&choices.machine, tip, &kept)?;
    folder.set_awaits_forgetting(false)
}

impl Session {
    /// The remote whose history may still hold words that are forgotten here.
    pub(crate) fn sync_remote(&self) -> Option<PathBuf> {
        self.sync_status().remote.map(PathBuf::from)
    }

    /// Runs a Forget between two rounds, so that none can bring the words back or miss that they have gone.
    pub(crate) fn forgetting_in_sync<T>(&self, forget: impl FnOnce() -> Result<T>) -> Result<T> {
        let folder = SyncFolder::of(&self.home);
        // The first round has no state yet, and sync that was turned off still has one.
        if ![SyncFolder::CHOICES, SyncFolder::STATE].iter().any(|name| folder.path(name).exists()) {
            return forget();
        }
        let _lock = folder.lock()?;
        folder.set_awaits_forgetting(true)?;
        // It names files, and a name may be what is forgotten.
        folder.remove(SyncFolder::LAST_ROUND)?;
        let forgotten = forget();
        // If this fails, the next round tries again.
        if let Err(cause) = clear(self, &folder) {
            log::failure("clearing sync's clone", &cause);
        }
        forgotten
    }
}
