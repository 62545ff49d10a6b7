//! Phrases as sentences, in the person's language. The page loads the same Fluent files.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use serde_json::Value;

use crate::model::{Arg, Language, Phrase, name_of};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../locales");

pub struct Words(FluentBundle<FluentResource>);

impl Words {
    pub fn new(language: Language) -> Self {
        let files = LOCALES.get_dir(name_of(language)).into_iter().flat_map(Dir::files);
        let outside_window = files.filter(|file| !crate::disk::name(file.path()).starts_with("window"));
        Self::of(language, outside_window.filter_map(|file| file.contents_utf8()))
    }

    /// The messages of one file in `locales`, for a caller that cannot spare the time to parse them all.
    pub fn of_file(language: Language, name: &str) -> Self {
        let file = LOCALES.get_file(format!("{}/{name}", name_of(language)));
        Self::of(language, file.and_then(|file| file.contents_utf8()))
    }

    /// The messages of some Fluent files.
    pub fn of<'a>(language: Language, sources: impl IntoIterator<Item = &'a str>) -> Self {
        let mut bundle = FluentBundle::new_concurrent(name_of(language).parse().into_iter().collect());
        // The marks would end up in terminals and JSON, and neither language runs right to left.
        bundle.set_use_isolating(false);
        for source in sources {
            let resource = FluentResource::try_new(source.into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        }
        Self(bundle)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.has_message(key)
    }

    /// A message that takes no arguments.
    pub fn get(&self, key: &'static str) -> String {
        self.say(&Phrase::new(key))
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        let Some(pattern) = self.0.get_message(&phrase.key).and_then(|message| message.value()) else {
            // A missing message fails any test that comes upon it. A release shows the key instead.
            debug_assert!(false, "there is no message {}", phrase.key);
            return phrase.key.to_string();
        };
        let mut args = FluentArgs::new();
        for (name, arg) in &phrase.args {
            match arg {
                Arg::Number(number) => args.set(&**name, *number),
                Arg::Text(text) => args.set(&**name, text),
                Arg::Phrase(inner) => args.set(&**name, self.say(inner)),
            }
        }
        self.0.format_pattern(pattern, Some(&args), &mut Vec::new()).into()
    }

    /// Replaces every phrase in some JSON with its sentence.
    pub fn fill(&self, json: &mut Value) {
        match json {
            Value::Object(fields)
                if fields.len() == 2 && fields.contains_key("key") && fields.contains_key("args") =>
            {
                if let Ok(phrase) = serde_json::from_value(json.clone()) {
                    *json = self.say(&phrase).into();
                }
            }
            Value::Object(fields) => fields.values_mut().for_each(|value| self.fill(value)),
            Value::Array(values) => values.iter_mut().for_each(|value| self.fill(value)),
            _ => {}
        }
    }
}
