//! Completing an operation whose process died. It is never planned again: the recorded bytes are used, stamps and all.

use std::collections::BTreeSet;

use super::Writer;
use super::undo::carry;
use crate::disk::lock::Held;
use crate::disk::replace::{self, staged_path};
use crate::disk::{self, FileChange, Node, log};
use crate::engine::history::Unfinished;
use crate::model::{OperationId, Refusal, Result, Role, Side};

impl Writer<'_> {
    pub(super) fn recover(&mut self) -> Result<()> {
        for unfinished in self.history.unfinished()? {
            let completed = self.locks_of(&unfinished).and_then(|held| {
                self.complete(&unfinished)?;
                drop(held);
                replace::tidy(&unfinished.files);
                Ok(())
            });
            // A store that is busy or out of reach waits, and holds up no other.
            if let Err(cause) = completed {
                log::failure("completing an interrupted change", &cause);
                self.stuck.extend(unfinished.files.iter().map(|change| (change.store, cause.clone())));
            }
            self.refresh(unfinished.files.into_iter().map(|change| (change.store, change.path)));
            self.lock.signal();
        }
        self.finish_forgetting()
    }

    /// Completes an operation of this writer's own that could be neither finished nor rolled back.
    pub(super) fn recover_locked(&mut self, id: OperationId) -> Result<()> {
        let own = self.history.unfinished()?.into_iter().find(|unfinished| unfinished.operation == id);
        own.map_or(Ok(()), |unfinished| self.complete(&unfinished))
    }

    fn locks_of(&self, unfinished: &Unfinished) -> Result<Held> {
        let mut locks = BTreeSet::new();
        for change in unfinished.files.iter().filter(|change| !change.is_folder()) {
            let open_store = self.catalog.survey().open_store(change.store)?;
            if let Some(refusal) = &open_store.store.read_only {
                return Err(refusal.clone());
            }
            locks.extend(open_store.format.lock(&open_store.store, &change.path));
        }
        Held::take_with(&locks, self.lock.patience)
    }

    fn complete(&mut self, unfinished: &Unfinished) -> Result<()> {
        if unfinished.damaged {
            // Files that gain were written first, so stopping here can double an item and never lose one.
            log::failure("completing an interrupted change", &Refusal::NotKept);
            replace::discard_staged(&unfinished.files);
            return self.history.abandon(unfinished.operation);
        }
        let (mut remaining, mut left) = (Vec::new(), Vec::<&FileChange>::new());
        // Files are put in place in order and staged copies are discarded in reverse, so a staged copy that is gone
        // was put in place if a later one is still there, or a later file is done. Anyone may have swept them all away.
        let shows_progress = |change: &FileChange| {
            !change.is_folder()
                && (staged_path(change).exists()
                    || change.after.is_file() && change.after.is_at(&change.path))
        };
        let reached = unfinished.files.iter().rposition(shows_progress).filter(|_| unfinished.staged);
        for (nth, change) in unfinished.files.iter().enumerate() {
            let FileChange { path, before, after, .. } = change;
            let was_put = Some(nth) < reached
                && after.is_file()
                && !staged_path(change).exists()
                && !before.is_at(path);
            if change.is_folder() {
                remaining.push(change.clone());
            } else if was_put || after.is_at(path) {
                continue;
            } else if left.first().is_some_and(|conflict| conflict.wave < change.wave) {
                // A source keeps what its destination could not be given.
                left.push(change);
            } else {
                let open_store = self.catalog.survey().open_store(change.store)?;
                // A suggestion that was made again meanwhile is still the one that was decided.
                let prefer = (open_store.store.role == Role::Suggestions).then_some(Side::Wanted);
                let current = if before.is_at(path) {
                    Ok(before.clone())
                } else {
                    Node::read_through(path, disk::TRACK_LIMIT).map(|read| read.0)
                };
                match current.and_then(|current| {
                    Ok((carry(open_store, path, [before, after, &current], prefer)?, current))
                }) {
                    Ok((after, before)) => remaining.extend((after != before).then(|| FileChange {
                        before,
                        after,
                        ..change.clone()
                    })),
                    Err(Refusal::Conflict { .. } | Refusal::TooLarge { .. } | Refusal::NotAFile { .. }) => {
                        left.push(change)
                    }
                    Err(cause) => return Err(cause),
                }
            }
        }
        // From here a missing staged file no longer shows that it was put in place.
        self.history.mark_unstaged(unfinished.operation)?;
        replace::discard_staged(&unfinished.files);
        replace::replace(&remaining, &mut |_| Ok(())).map_err(|failure| failure.cause)?;
        self.history.finish_recovered(
            unfinished.operation,
            &left.iter().map(|change| &*change.path).collect::<Vec<_>>(),
        )
    }
}
