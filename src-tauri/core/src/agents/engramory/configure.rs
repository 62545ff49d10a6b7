//! Changing Engramory's settings in one dsh profile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::agents::dsh::patch::{Row, edit};
use crate::agents::engramory::{Config, DshProfile, FOLDER, PLUGIN};
use crate::agents::{dsh, engramory};
use crate::disk::Node;
use crate::engine::Made;
use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::model::{Id, Phrase, Refusal, Result, Store, name_of};
use crate::stores::notes::INDEX;
use crate::text::{links, yaml};

/// One of Engramory's settings, by the name that it has in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SettingKey {
    MaxLines,
    MaxBytes,
    Language,
    IndexName,
    IndexPath,
    InjectIndex,
    Companion,
    Audience,
}

use SettingKey::*;

impl SettingKey {
    pub const ALL: [Self; 8] =
        [MaxLines, MaxBytes, Language, IndexName, IndexPath, InjectIndex, Companion, Audience];
    /// Engramory's own settings page sets these, and leaves them out at their defaults.
    const PAGED: [Self; 4] = [MaxLines, MaxBytes, Companion, Audience];

    pub fn default_value(self) -> Value {
        match self {
            MaxLines => engramory::LINES.hard.into(),
            MaxBytes => engramory::BYTES.hard.into(),
            Language | IndexPath => Value::Null,
            IndexName => INDEX.into(),
            InjectIndex => true.into(),
            Companion => false.into(),
            Audience => "private".into(),
        }
    }

    /// The value that the plugin goes by.
    pub fn read(self, config: &Value) -> Value {
        let known = engramory::Config::read(None, config);
        let text = config[name_of(self)].as_str().map(str::trim).filter(|text| !text.is_empty());
        match self {
            MaxLines => known.caps[0].hard.into(),
            MaxBytes => known.caps[1].hard.into(),
            Language => {
                text.map(|code| if code.to_lowercase().starts_with("zh") { "zh" } else { "en" }).into()
            }
            IndexName => known.index_name.into(),
            IndexPath => text.into(),
            InjectIndex => known.inject_index.into(),
            Companion => known.companion.into(),
            Audience => if known.companion && text == Some("social") { "social" } else { "private" }.into(),
        }
    }

    /// What a person typed, as a value that the plugin will honour. Nothing typed means the default.
    fn parse(self, typed: &str) -> Result<Value> {
        let typed = typed.trim();
        let value = match (self, typed) {
            (_, "") => Some(self.default_value()),
            (MaxLines | MaxBytes, _) => typed.parse::<u32>().ok().filter(|cap| *cap > 0).map(Value::from),
            (InjectIndex | Companion, "true" | "on") => Some(true.into()),
            (InjectIndex | Companion, "false" | "off") => Some(false.into()),
            (Language, "en" | "zh" | "zh-CN") | (Audience, "private" | "social") => Some(typed.into()),
            (IndexName, _) => {
                let honoured = self.read(&json!({"indexName": typed}));
                (honoured == typed).then_some(honoured)
            }
            (IndexPath, _) if Path::new(typed).is_absolute() && links::is_markdown(typed) => {
                Some(typed.into())
            }
            _ => None,
        };
        value.ok_or_else(|| Refusal::Invalid {
            why: Phrase::new("invalid-setting").with("key", name_of(self)).with("value", typed),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Configure {
    pub profile: String,
    /// Of the settings as they were shown. With it, the change is refused if they have changed since.
    pub version: Option<Id>,
    /// As typed. An empty value means the default.
    pub changes: BTreeMap<SettingKey, String>,
}

pub fn version_of(config: &Value) -> Id {
    Id::of(config.to_string())
}

/// The profile's own patch, if Memtend can change these settings in it.
pub fn patch_of(dsh_profile: &DshProfile, row: Option<&Row>) -> Result<PathBuf> {
    let refuse = |what| Err(Refusal::invalid(what, &dsh_profile.name()));
    let (Some(name), Some(Row { id, config, .. })) = (&dsh_profile.profile.name, row) else {
        return refuse(if row.is_some() { "no-profile" } else { "plugin-off" });
    };
    let is_computed = |key: &SettingKey| yaml::is_expression(&config[name_of(key)]);
    if yaml::is_expression(config) || SettingKey::PAGED.iter().any(is_computed) {
        return refuse("expression");
    }
    if id.is_empty() {
        refuse("patch-shape")
    } else {
        Ok(dsh_profile.home.folder.join("profiles").join(name).join(dsh::PATCH))
    }
}

/// Engramory's row under the given patches, each a file and its text.
fn composed(dsh_profile: &DshProfile, patches: &[(&Path, &str)]) -> Result<Option<Row>> {
    let mut rows = dsh_profile.profile.inherited.clone();
    for (path, text) in patches.iter().filter(|(_, text)| !text.is_empty()) {
        let why = |cause: Phrase| Phrase::new("invalid-patch").with("path", *path).with("cause", cause);
        rows.apply(text).map_err(|cause| Refusal::Invalid { why: why(cause) })?;
    }
    Ok(rows.enabled().find(|row| row.name == PLUGIN).cloned())
}

/// A configuration less the keys that only say what the plugin would do anyway.
fn meaning(config: &Value) -> Map<String, Value> {
    let is_default = |name: &str, value: &Value| {
        SettingKey::ALL.iter().any(|key| name_of(key) == name && key.default_value() == *value)
    };
    config
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, value)| !is_default(name, value))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

impl Configure {
    fn changed(&self, old: &Value) -> Result<Map<String, Value>> {
        let mut config = old.as_object().cloned().unwrap_or_default();
        for (key, typed) in &self.changes {
            match (name_of(key), key.parse(typed)?) {
                (name, _) if yaml::is_expression(&old[&name]) => {
                    return Err(Refusal::invalid("expression", &self.profile));
                }
                (name, value) if value == key.default_value() && *key != IndexName => {
                    config.shift_remove(&name)
                }
                (name, value) => config.insert(name, value),
            };
        }
        config.retain(|name, value| {
            !SettingKey::PAGED.iter().any(|key| name_of(key) == *name && key.default_value() == *value)
        });
        let wants_social = self.changes.get(&Audience).is_some_and(|typed| typed.trim() == "social");
        if wants_social && config.get("companion") != Some(&true.into()) {
            return Err(Refusal::invalid("social", ""));
        }
        Ok(config)
    }
}

/// A warning for each index of the profile that a lowered cap would cut short.
fn newly_over(catalog: &Catalog, dsh_profile: &DshProfile, old: &Value, new: &Value) -> Vec<Refusal> {
    let old = Config::read(None, old);
    let new = Config::read(None, new);
    let is_read = |store: &Store, index: &Path| match &new.pinned {
        Some(pinned) => pinned.as_deref() == Some(index),
        None => {
            store.path.ends_with(FOLDER)
                && index.ends_with(&new.index_name)
                && (store.project.is_some() || store.path.starts_with(&dsh_profile.home.folder))
        }
    };
    let mut warnings = Vec::new();
    for (cap, _) in new.caps.iter().zip(&old.caps).filter(|(new, old)| new.hard < old.hard) {
        for (_, index) in catalog.indexes().into_iter().filter(|(store, index)| is_read(store, &index.path)) {
            let mut measures = index.gauges.iter().flat_map(|gauge| &gauge.measures);
            if let Some(over) = measures.find(|measure| measure.unit == cap.unit && measure.used > cap.hard) {
                let why = Phrase::new("cap-below-index")
                    .with("path", &*index.path)
                    .with("used", over.used)
                    .with("unit", Phrase::new(format!("unit-{}", name_of(cap.unit))))
                    .with("cap", cap.hard);
                warnings.push(Refusal::Invalid { why });
            }
        }
    }
    warnings
}

impl Steps for Configure {
    fn ids(&self) -> Vec<Id> {
        vec![Id::of(&self.profile)]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let dsh_profile = DshProfile::chosen(planner.catalog().survey(), Some(&self.profile))?;
        let profile_path = patch_of(&dsh_profile, dsh_profile.rows().next())?;
        let shared_path = dsh_profile.home.folder.join(dsh::PATCH);
        let mut transaction = planner.transaction(Store::settings_id())?;
        let patch = transaction.text(&profile_path)?;
        let shared_patch = transaction.text(&shared_path)?;
        let effective =
            |patch: &str| composed(&dsh_profile, &[(&profile_path, patch), (&shared_path, &shared_patch)]);
        let row = effective(&patch)?;
        patch_of(&dsh_profile, row.as_ref())?;
        let row = row
            .filter(|row| self.version.is_none_or(|seen| seen == version_of(&row.config)))
            .ok_or(Refusal::Changed)?;

        let config = self.changed(&row.config)?;
        let wanted = meaning(&config.clone().into());
        if wanted == meaning(&row.config) {
            return Ok(Made::NOTHING);
        }
        let is_wanted = |row: Option<Row>| row.is_some_and(|row| meaning(&row.config) == wanted);
        let bare = edit::without_config(&patch, &row)
            .filter(|bare| composed(&dsh_profile, &[(&profile_path, bare)]).is_ok_and(is_wanted));
        let text = bare.or_else(|| edit::with_config(&patch, &row, &config));
        let text = text.ok_or_else(|| Refusal::invalid("patch-shape", &self.profile))?;
        if !is_wanted(effective(&text)?) {
            return Err(Refusal::Invalid {
                why: Phrase::new("invalid-overridden").with("path", &*shared_path),
            });
        }
        // Patches may hold secrets, so dsh keeps them private.
        transaction.set(&profile_path, Node::file(text, Node::NEW_MODE))?;
        planner.warnings.extend(newly_over(planner.catalog(), &dsh_profile, &row.config, &config.into()));
        planner.tally.instead = Some(Phrase::new("operation-configured").with("profile", &*self.profile));
        planner.tally.sample = self.changes.keys().map(name_of).collect::<Vec<_>>().join(", ");
        Ok(Made::NOTHING)
    }
}
