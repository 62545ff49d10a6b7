//! The settings that dsh's memory plugins run by, profile by profile.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Scene;
use crate::format::yaml;
use crate::model::{Id, Phrase, name_of};
use crate::owner::engramory::{self, Seat};
use crate::write::configure::{self, SettingKey};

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

fn of_profile(scene: &Scene, seat: &Seat) -> ProfileSettings {
    let row = seat.rows().next();
    let patch = configure::patch_of(seat, row);
    let mut remarks = vec![match &patch {
        Err(refusal) => refusal.phrase(),
        Ok(_) if seat.profile.name.as_deref() == Some("web") => Phrase::new("config-seen-at-once"),
        Ok(_) => Phrase::new("config-seen-at-restart"),
    }];
    remarks.extend(seat.rows().nth(1).map(|_| Phrase::new("config-two-rows")));
    let own = |config: &Value| {
        SettingKey::ALL.map(|key| setting(config, name_of(key), key.read(config), key.default_value())).into()
    };
    let root = seat.evolve().and(seat.evolve_root(scene.catalog.survey()));
    ProfileSettings {
        profile: seat.name(),
        patch: patch.ok(),
        version: row.map(|row| configure::version_of(&row.config)).unwrap_or_default(),
        engramory: row.map(|row| own(&row.config)).unwrap_or_default(),
        evolve: root.map(|root| review_settings(&root.config)).unwrap_or_default(),
        remarks,
    }
}

/// Empty if dsh is not installed.
pub fn profiles(scene: &Scene) -> Vec<ProfileSettings> {
    let seats = engramory::seats(&scene.catalog.survey().dsh);
    seats.iter().filter(|seat| seat.home.folder.exists()).map(|seat| of_profile(scene, seat)).collect()
}
