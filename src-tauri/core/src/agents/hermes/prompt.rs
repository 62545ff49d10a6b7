//! The blocks of facts that Hermes puts in its system prompt when a conversation starts.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Profile, TRACKS, Track, facts, scan};
use crate::engine::{OpenStore, Survey};
use crate::stores::entries::DELIMITER;

const PLACEHOLDER: &str = "[BLOCKED:";

/// Why an entry does not reach the model as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Repeated,
    /// The scan puts a placeholder in its place.
    Blocked,
    /// The settings turn its whole file off.
    Off,
}

/// What one store adds to the prompt. A blank line separates a profile's blocks.
#[derive(Debug, Default)]
pub struct Block {
    /// Empty if the store is empty or off.
    pub text: String,
    pub left_out: Vec<(String, Fate)>,
}

/// Each profile by name, the active one first, with its stores of facts in the order of the prompt.
pub fn profiles(survey: &Survey) -> Vec<(&str, Vec<&OpenStore>)> {
    let mut found: Vec<&Arc<Profile>> = survey.agent_data.all().collect();
    found.sort_by_key(|profile| !profile.is_active);
    let mut profiles = Vec::new();
    for profile in found {
        let open_stores =
            TRACKS.iter().filter_map(|track| survey.open_store(profile.store_id(track.role)).ok());
        let open_stores: Vec<&OpenStore> = open_stores
            .filter(|open_store| open_store.found && !survey.is_apart(&open_store.store.path))
            .map(Arc::as_ref)
            .collect();
        if !open_stores.is_empty() {
            profiles.push((&*profile.name, open_stores));
        }
    }
    profiles
}

/// The threats for which Hermes keeps a saved entry from the model.
pub(super) fn blocking(entry: &str) -> Vec<scan::Threat> {
    if entry.starts_with(PLACEHOLDER) { Vec::new() } else { scan::threats(entry) }
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// The block for one of the stores of [`profiles`], given the text of its file.
pub fn block(survey: &Survey, open_store: &OpenStore, text: &str) -> Block {
    let mut block = Block::default();
    let (Some(profile), Some(track)) =
        (Profile::of(survey, &open_store.store), Track::of(open_store.store.role))
    else {
        return block;
    };
    let mut seen = HashSet::new();
    let mut entries = Vec::new();
    for entry in facts::loaded(text) {
        let threats: Vec<String> = blocking(&entry).into_iter().map(|threat| threat.name).collect();
        if !profile.config.is_on(track) {
            block.left_out.push((entry, Fate::Off));
        } else if !seen.insert(entry.clone()) {
            block.left_out.push((entry, Fate::Repeated));
        } else if threats.is_empty() {
            entries.push(entry);
        } else {
            block.left_out.push((entry, Fate::Blocked));
            entries.push(format!(
                "{PLACEHOLDER} {} entry contained threat pattern(s): {}. Removed from system prompt; \
                 use memory(action=remove) to delete the original.]",
                track.file,
                threats.join(", ")
            ));
        }
    }
    if !entries.is_empty() {
        let text = entries.join(DELIMITER);
        let rule = "═".repeat(46);
        let limit = profile.config.limit(track);
        let used = text.chars().count();
        // In floating point, as Hermes does it: 29 of 100 is 28%.
        let percent = if limit == 0 { 0 } else { ((used as f64 / limit as f64 * 100.0) as usize).min(100) };
        let usage = format!("[{percent}% — {}/{} chars]", with_commas(used), with_commas(limit));
        block.text = format!("{rule}\n{} {usage}\n{rule}\n{text}", track.title);
    }
    block
}
