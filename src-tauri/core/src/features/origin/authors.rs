//! Which agent and conversation made a change that was not the person's.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::index::Record;
use super::ledger::served;
use super::{Origin, Origins};
use crate::engine::agent::conversations::{Deed, added_lines, line_hash, without_tags};
use crate::engine::history::History;
use crate::model::{Actor, Operation, OperationId, Refusal, Result};
use crate::session::Session;

/// An operation has its files' time. A tool's result, or a background job's report, is recorded within this of that.
const LAG: SignedDuration = SignedDuration::from_secs(60);
/// A note and its index line are one operation, which has the time of the later.
const ONE_SAVE: SignedDuration = SignedDuration::from_secs(30);
/// By then any transcript that shows a change has been read.
const SETTLED_AFTER: SignedDuration = SignedDuration::from_mins(10);

impl Origins {
    /// For each file, the write that came at the right time and, where the transcript has its text, added the same lines.
    fn writes_behind(&self, history: &History, operation: &Operation) -> Result<Vec<&Record>> {
        let mut found = Vec::new();
        for (&store, path) in
            operation.stores.iter().flat_map(|store| operation.paths.iter().map(move |path| (store, path)))
        {
            let mut subjects = self.file_subjects(store, path);
            subjects.extend(self.users(store, path).map(|talker| talker.subject()));
            if operation.actor == Actor::Agent {
                subjects.push(served());
            }
            let writes = subjects.into_iter().flat_map(|subject| self.ledger.about(subject));
            let mut writes: Vec<&Record> = writes
                .filter(|record| record.deed.is_write() && record.time.duration_since(operation.time) < LAG)
                .collect();
            if writes.is_empty() {
                continue;
            }
            // What was written before the file's last change was recorded then.
            let earliest = history.time_before(operation.id, path)?.unwrap_or(Timestamp::MIN);
            writes.retain(|record| record.time > earliest);
            let [before, after] = match history.changed_parts(operation.id, path) {
                Err(Refusal::NotKept) => continue,
                parts => parts?.map(|part| String::from_utf8_lossy(&part).into_owned()),
            };
            let mut added = added_lines(&before, &after);
            // An entry's stamps and tags are put before its words by the tool that writes it.
            let new_lines = after.lines().filter(|line| line.starts_with('[') && !before.contains(line));
            added.extend(new_lines.filter_map(|line| line_hash(without_tags(line))));
            let is_it = |record: &&Record| match record.deed {
                Deed::SavedInBackground => {
                    operation.time.duration_since(record.time) < ONE_SAVE && !after.is_empty()
                }
                _ => self.ledger.has_any_of(record, &added),
            };
            found.extend(
                self.without_copies(writes, None)
                    .into_iter()
                    .filter(is_it)
                    .min_by_key(|record| record.time.duration_since(operation.time).abs()),
            );
        }
        Ok(found)
    }
}

impl Session {
    /// For those of some operations that a transcript shows an agent to have made.
    pub fn authors(&self, operations: &[OperationId]) -> Result<HashMap<OperationId, Origin>> {
        let origins = self.try_origins()?;
        self.with_history(|history| {
            let mut authors = HashMap::new();
            for &id in operations.iter().filter(|_| !origins.ledger.conversations.is_empty()) {
                let operation = match history.operation(id) {
                    Err(Refusal::NotFound { .. }) => continue,
                    operation => operation?,
                };
                if operation.actor == Actor::Person {
                    continue;
                }
                // What was saved while Memtend was closed is one operation, and may be several conversations' work.
                let writes = origins.writes_behind(history, &operation)?;
                if let Some(write) = writes.first()
                    && writes.iter().all(|other| other.transcript == write.transcript)
                {
                    authors.insert(id, origins.origin_of(write));
                }
            }
            Ok(authors)
        })
    }

    /// A change to a file that is open in the person's editor is taken for theirs, until a transcript shows otherwise.
    pub(super) fn correct_guessed_authors(&self) -> Result<()> {
        let guessed = self.with_history(|history| history.guessed_by_hand())?;
        if guessed.is_empty() {
            return Ok(());
        }
        let origins = self.try_origins()?;
        for id in guessed {
            let by_agent = self.with_history(|history| {
                let operation = match history.operation(id) {
                    Err(Refusal::NotFound { .. }) => None,
                    operation => Some(operation?),
                };
                match operation {
                    Some(operation) if !origins.writes_behind(history, &operation)?.is_empty() => {
                        return Ok(Some(operation));
                    }
                    Some(operation)
                        if self.clock.now().timestamp().duration_since(operation.time) < SETTLED_AFTER => {}
                    _ => history.settle_guess(id, Actor::Person)?,
                }
                Ok(None)
            })?;
            if let Some(operation) = by_agent {
                self.write(|writer| writer.take_as_outside(&operation))?;
                self.announce();
            }
        }
        Ok(())
    }
}
