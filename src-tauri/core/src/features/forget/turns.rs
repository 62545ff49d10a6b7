//! What Forget means for conversations. Transcripts are only read, so what is forgotten is left out, by its hashes,
//! whenever they are indexed.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::clues::{Clues, DISTINCTIVE, SHORTEST};
use super::hashes::ForgottenTexts;
use super::subject::Subject;
use crate::disk;
use crate::engine::agent::conversations::{LineHash, line_hash, line_hashes};
use crate::engine::history::{History, KeptOrigin};
use crate::model::{Id, Kind, Result};
use crate::text::fingerprint;

/// The key in the history's `meta`.
const KEY: &str = "forgotten-turns";

/// A message is left out if it has one of the texts, and a whole turn if it wrote one of the files or lines, or began with one of the prompts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ForgottenTurns {
    texts: ForgottenTexts,
    /// By the hash of a path: when the note or skill there was forgotten.
    files: BTreeMap<Id, Timestamp>,
    lines: BTreeSet<LineHash>,
    /// These reach a turn whose own transcript shows no write, as when a subagent did the writing.
    #[serde(default)]
    prompts: BTreeSet<Id>,
}

impl ForgottenTurns {
    pub fn load(history: &History) -> Result<Self> {
        match history.meta(KEY)? {
            Some(turns) => Ok(turns),
            // Texts were forgotten before conversations were read.
            None => Ok(Self { texts: ForgottenTexts::load(history)?, ..Self::default() }),
        }
    }

    pub fn are_in(&self, message: &str) -> bool {
        self.texts.are_in(message)
    }

    pub fn covers_write(&self, file: Id, time: Timestamp, lines: &[LineHash]) -> bool {
        self.files.get(&file).is_some_and(|forgotten| time <= *forgotten)
            || lines.iter().any(|line| self.lines.contains(line))
    }

    /// `prompt` is as an origin has it.
    pub fn covers_prompt(&self, conversation: &str, prompt: &str) -> bool {
        !self.prompts.is_empty() && self.prompts.contains(&Id::of(conversation).and(prompt))
    }

    pub(super) fn add(history: &History, subject: &Subject, clues: &Clues, now: Timestamp) -> Result<()> {
        let mut all = Self::load(history)?;
        // The hash of a short text could be guessed, but leaving it out would show the text itself.
        for text in &clues.quoted_texts {
            all.texts.insert(text, SHORTEST);
        }
        for text in &clues.traced_texts {
            all.texts.insert(text, DISTINCTIVE);
        }
        for item in subject.whole_wordings() {
            if matches!(item.kind, Kind::Note | Kind::Skill | Kind::Document) {
                all.files.extend([&*item.path, &disk::real(&item.path)].map(|path| (Id::of_path(path), now)));
            }
            // The longest line is the least likely to be another item's too.
            all.lines.extend(item.text.lines().max_by_key(|line| line.len()).and_then(line_hash));
        }
        all.lines.extend(subject.withdrawn_lines.iter().flat_map(|line| line_hashes(line)));
        history.change_origins(|origins| {
            all.erase_from(origins, subject, clues);
            history.set_meta(KEY, Some(&all))
        })
    }

    fn erase_from(&mut self, origins: &mut Vec<KeptOrigin>, subject: &Subject, clues: &Clues) {
        let ids: HashSet<Id> = subject.whole_wordings().map(|item| item.id).collect();
        let reworded: HashSet<Id> =
            subject.wordings.iter().flat_map(|item| [item.id, fingerprint(&item.text)]).collect();
        let is_about_it =
            |origin: &KeptOrigin| reworded.contains(&origin.item) || reworded.contains(&origin.text);
        // One prompt may have led to several items.
        let mut turns = HashSet::new();
        for origin in origins.iter().filter(|origin| is_about_it(origin)) {
            turns.insert((origin.conversation.clone(), origin.message));
            self.prompts
                .extend(origin.prompt.as_ref().map(|prompt| Id::of(&origin.conversation).and(prompt)));
        }
        origins
            .retain(|origin| !ids.contains(&origin.item) && !clues.quotes.are_in(disk::name(&origin.path)));
        for origin in origins {
            let gives_it_away = |prompt: &String| self.are_in(prompt) || clues.are_near(prompt.as_bytes());
            if turns.contains(&(origin.conversation.clone(), origin.message))
                || origin.prompt.as_ref().is_some_and(gives_it_away)
            {
                origin.prompt = None;
            }
        }
    }
}
