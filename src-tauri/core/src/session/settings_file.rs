//! Reading and saving Memtend's own settings: one JSON file beside the history.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::disk::{self, Home, Node, replace};
use crate::engine::Agents;
use crate::model::{Finding, Id, Preferences, Refusal, Result, Settings};
use crate::text::without_bom;

pub const FILE: &str = "settings.json";
/// The settings as Memtend last saved them.
const COPY: &str = "settings.last-good.json";

/// Why a file is no settings, and what it says instead.
struct Damage {
    cause: String,
    text: String,
}

/// None if there is no such file.
fn read(path: &Path, agents: Agents) -> Result<Option<Settings>, Damage> {
    let node = match Node::read_through(path, disk::NOTE_LIMIT) {
        Ok((Node::Absent, _)) => return Ok(None),
        Ok((node, _)) => node,
        Err(Refusal::Io { cause, .. }) => return Err(Damage { cause, text: String::new() }),
        Err(refusal) => return Err(Damage { cause: refusal.code(), text: String::new() }),
    };
    let text = node.decoded();
    if node.text().is_none() && text.contains('\u{fffd}') {
        return Err(Damage { cause: "UTF-8".into(), text: text.into() });
    }
    let parsed = serde_json::from_str(without_bom(&text));
    let mut settings = parsed.map_err(|error| Damage { cause: error.to_string(), text: text.into() })?;
    for agent in agents.iter() {
        agent.upgrade_settings(&mut settings);
    }
    Ok(Some(settings))
}

/// People delete the settings to start afresh, which is no decision to give agents what was kept from them.
fn after_deletion(home: &Home, agents: Agents) -> Result<Settings, Damage> {
    let Some(last) = read(&home.data.join(COPY), agents)? else { return Ok(Settings::default()) };
    let Settings { hidden, hidden_stores, anchors, moved_folders, moved_stores, preferences, .. } = last;
    let preferences = Preferences { policies: preferences.policies, ..Preferences::default() };
    Ok(Settings {
        hidden,
        hidden_stores,
        anchors,
        moved_folders,
        moved_stores,
        preferences,
        ..Settings::default()
    })
}

/// The list under `key` in a file that does not parse as a whole, if that much of it does.
fn salvaged<T: DeserializeOwned + Ord>(text: &str, key: &str) -> Option<BTreeSet<T>> {
    let (_, rest) = text.split_once(&format!("\"{key}\""))?;
    let value = rest.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(value).into_iter().next()?.ok()
}

/// The settings. If they cannot be read, that is said in them and in the finding. The rest of them is then the best
/// guess that there is, so that the person's own screens go on hiding what was hidden.
pub fn load(home: &Home, agents: Agents) -> (Settings, Option<Finding>) {
    let path = home.data.join(FILE);
    let (path, Damage { cause, text }) = match read(&path, agents) {
        Ok(Some(settings)) => return (settings, None),
        Ok(None) => match after_deletion(home, agents) {
            Ok(settings) => return (settings, None),
            Err(damage) => (home.data.join(COPY), damage),
        },
        Err(damage) => (path, damage),
    };
    let mut guess = match read(&home.data.join(COPY), agents) {
        Ok(Some(last)) => last,
        Ok(None) | Err(_) => Settings::default(),
    };
    guess.hidden.extend(salvaged::<PathBuf>(&text, "hidden").into_iter().flatten());
    guess.hidden_stores.extend(salvaged::<Id>(&text, "hidden_stores").into_iter().flatten());
    let finding = Finding::issue("bad-settings", &path).with("cause", cause.as_str());
    (Settings { unreadable: Some(cause), ..guess }, Some(finding))
}

pub fn save(home: &Home, settings: &Settings) -> Result<()> {
    let text = serde_json::to_string_pretty(settings)
        .map_err(|error| Refusal::BadRequest { cause: error.to_string() })?;
    let text = text + "\n";
    replace::write_own(&home.data.join(FILE), &text)?;
    replace::write_own(&home.data.join(COPY), &text)
}
