//! The settings that dsh's memory plugins run by, profile by profile.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::agents::engramory;
use crate::agents::engramory::configure::SettingKey;
use crate::agents::engramory::{DshProfile, configure};
use crate::engine::Snapshot;
use crate::model::{Id, Phrase, name_of};
use crate::text::yaml;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Setting {
    pub key: String,
    pub label: Phrase,
    /// Null if it is not set and has no default.
    #[ts(type = "string | number | boolean | null")]
    pub value: Value,
    #[ts(type = "string | number | boolean | null")]
    pub default: Value,
    /// dsh computes it when it starts, so `value` is only the default.
    pub unknown: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProfileSettings {
    pub profile: String,
    /// The file that a change goes into. Absent if none can be made.
    pub patch: Option<PathBuf>,
    pub version: Id,
    /// Empty if the plugin is off.
    pub engramory: Vec<Setting>,
    /// Read-only. Empty if the plugin is off.
    pub evolve: Vec<Setting>,
    /// Why no change can be made, or when dsh sees one.
    pub remarks: Vec<Phrase>,
}

fn setting(config: &Value, key: String, value: Value, default: Value) -> Setting {
    let unknown = yaml::is_expression(config) || yaml::is_expression(&config[&key]);
    let value = if unknown { default.clone() } else { value };
    Setting { label: Phrase::new(format!("config-{key}")), key, value, default, unknown }
}

fn review_settings(config: &Value) -> Vec<Setting> {
    let defaults: [(&str, Value); 7] = [
        ("reviewEnabled", false.into()),
        ("reviewInterval", 5.into()),
        ("reviewMode", "suggest".into()),
        ("skillReviewEnabled", false.into()),
        ("perTurnKeyWrites", true.into()),
        ("perTurnProjectWrites", true.into()),
        ("perTurnDailyWrites", true.into()),
    ];
    let read = |(key, default): (&str, Value)| {
        let set = config
            .get(key)
            .filter(|value| std::mem::discriminant(*value) == std::mem::discriminant(&default));
        setting(config, key.into(), set.unwrap_or(&default).clone(), default)
    };
    defaults.map(read).into()
}

fn of_profile(snapshot: &Snapshot, dsh_profile: &DshProfile) -> ProfileSettings {
    let row = dsh_profile.rows().next();
    let patch = configure::patch_of(dsh_profile, row);
    let mut remarks = vec![match &patch {
        Err(refusal) => refusal.phrase(),
        Ok(_) if dsh_profile.profile.name.as_deref() == Some("web") => Phrase::new("config-seen-at-once"),
        Ok(_) => Phrase::new("config-seen-at-restart"),
    }];
    remarks.extend(dsh_profile.rows().nth(1).map(|_| Phrase::new("config-two-rows")));
    let own = |config: &Value| {
        SettingKey::ALL.map(|key| setting(config, name_of(key), key.read(config), key.default_value())).into()
    };
    let root = dsh_profile.evolve().and(dsh_profile.evolve_root(snapshot.catalog.survey()));
    ProfileSettings {
        profile: dsh_profile.name(),
        patch: patch.ok(),
        version: row.map(|row| configure::version_of(&row.config)).unwrap_or_default(),
        engramory: row.map(|row| own(&row.config)).unwrap_or_default(),
        evolve: root.map(|root| review_settings(&root.config)).unwrap_or_default(),
        remarks,
    }
}

/// Empty if dsh is not installed.
pub fn profiles(snapshot: &Snapshot) -> Vec<ProfileSettings> {
    let dsh_profiles = engramory::dsh_profiles(snapshot.catalog.survey());
    dsh_profiles
        .iter()
        .filter(|dsh_profile| dsh_profile.home.folder.exists())
        .map(|dsh_profile| of_profile(snapshot, dsh_profile))
        .collect()
}
