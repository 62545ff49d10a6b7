use memtend_core::agents::engramory::config::{ProfileSettings, Setting};
use memtend_core::agents::engramory::configure::{Configure, SettingKey};
use memtend_core::agents::engramory::{DshProfile, config};
use memtend_core::model::{Phrase, Refusal, name_of, named};
use serde_json::{Value, json};

use crate::act;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::{Page, Span, Tone};

/// Show the settings of dsh's memory plugins, or change Engramory's
#[derive(clap::Args)]
pub struct Config {
    /// The dsh profile meant. To change a setting it is needed if Engramory is on in several
    #[arg(long, global = true)]
    profile: Option<String>,
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// The settings in effect
    #[command(visible_alias = "list")]
    Show,
    /// Change settings: maxLines, maxBytes, language, indexName, indexPath, injectIndex, companion, audience
    Set {
        /// Each as KEY VALUE or KEY=VALUE
        #[arg(required = true, value_name = "KEY VALUE")]
        pairs: Vec<String>,
    },
    /// Put settings back to their defaults
    Unset {
        #[arg(required = true, value_name = "KEY")]
        keys: Vec<String>,
    },
}

fn row(cx: &Context, setting: &Setting) -> Vec<Span> {
    let value = match &setting.value {
        _ if setting.unknown => Tone::Caution.on(cx.word("config-unknown")),
        Value::Null => Tone::Faint.on("-"),
        value => {
            let tone = if *value == setting.default { Tone::Plain } else { Tone::Strong };
            tone.on(value.as_str().map_or_else(|| value.to_string(), String::from))
        }
    };
    vec![Tone::Name.on(&setting.key), value, Tone::Faint.on(cx.say(&setting.label))]
}

fn describe(page: &mut Page, profile: &ProfileSettings) {
    let cx = page.cx;
    for (plugin, settings) in [("config-engramory", &profile.engramory), ("config-evolve", &profile.evolve)] {
        if !settings.is_empty() {
            page.heading(format!("{} · {}", profile.profile, cx.word(plugin)));
            page.table(settings.iter().map(|setting| row(cx, setting)));
        }
    }
    page.gap();
    for remark in &profile.remarks {
        page.aside(cx.say(remark));
    }
    if profile.engramory.iter().any(|setting| setting.value == "social") {
        page.aside(cx.word("config-social"));
    }
}

fn key(name: &str) -> Result<SettingKey> {
    let known = || SettingKey::ALL.map(name_of).join(", ");
    named(name)
        .ok_or_else(|| Failure::usage(Phrase::new("cli-config-key").with("name", name).with("keys", known())))
}

fn pairs(words: Vec<String>) -> Result<Vec<(SettingKey, String)>> {
    let mut words = words.into_iter();
    let mut pairs = Vec::new();
    while let Some(word) = words.next() {
        let lacking = || Failure::usage(Phrase::new("cli-config-value").with("name", &*word));
        pairs.push(match word.split_once('=') {
            Some((name, value)) => (key(name)?, value.into()),
            None => (key(&word)?, words.next().ok_or_else(lacking)?),
        });
    }
    Ok(pairs)
}

impl Config {
    pub fn run(self, cx: &Context) -> Result {
        let snapshot = cx.session().snapshot();
        let mut profiles = config::profiles(&snapshot);
        profiles.retain(|one| self.profile.as_ref().is_none_or(|name| one.profile == *name));
        if let (Some(name), []) = (&self.profile, &profiles[..]) {
            return Err(Refusal::invalid("profile", name).into());
        }
        let changes = match self.verb.unwrap_or(Verb::Show) {
            Verb::Set { pairs: words } => pairs(words)?,
            Verb::Unset { keys } => {
                keys.iter().map(|name| Ok((key(name)?, String::new()))).collect::<Result<_>>()?
            }
            Verb::Show => {
                return cx.print(
                    || json!(profiles),
                    |page| {
                        for profile in &profiles {
                            describe(page, profile);
                        }
                        if profiles.is_empty() {
                            page.aside(cx.word("config-none"));
                        }
                    },
                );
            }
        };
        profiles.retain(|profile| !profile.engramory.is_empty());
        if profiles.len() > 1 {
            let names: Vec<&str> = profiles.iter().map(|one| &*one.profile).collect();
            return Err(Failure::new(
                "ambiguous",
                Phrase::new("cli-config-which").with("profiles", names.join(", ")),
            ));
        }
        let named = profiles.first().map(|one| &*one.profile).or(self.profile.as_deref());
        let profile = DshProfile::chosen(snapshot.catalog.survey(), named)?.name();
        let concerns_audience = changes.iter().any(|(key, _)| *key == SettingKey::Audience);
        let done =
            act::one(cx, &Configure { profile, version: None, changes: changes.into_iter().collect() })?;
        if !cx.options.json {
            let social = concerns_audience.then(|| Phrase::new("config-social"));
            let remarks = profiles.iter().flat_map(|profile| &profile.remarks).chain(&social);
            cx.tell(|page| {
                for remark in remarks {
                    page.aside(cx.say(remark));
                }
            });
        }
        Ok(done)
    }
}
