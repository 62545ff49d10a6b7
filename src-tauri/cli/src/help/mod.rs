//! Help and usage errors in the person's language. None of this runs unless the arguments fail to parse.
//!
//! The English is the commands' doc comments. A translation's id is that English in kebab case, so a sentence
//! that several commands share is translated once, and one that is reworded has to be translated again.

mod guide;

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, Error};
use memtend_core::model::{Language, Phrase};
use memtend_core::text::invisible::reveal;
use memtend_core::{Home, Words};

use crate::failure::Exit;
use crate::print;

/// What clap itself puts in a page of help, a longer phrase before any that it holds.
const FIXED: [&str; 14] = [
    "Print this message or the help of the given subcommand(s)",
    "Print help (see more with '--help')",
    "Print help (see a summary with '-h')",
    "Print help",
    "Print version",
    "Usage:",
    "Commands:",
    "Arguments:",
    "Options:",
    "Everywhere:",
    "possible values: ",
    "default: ",
    "aliases: ",
    "alias: ",
];

fn chinese() -> Words {
    Words::of(Language::Chinese, [include_str!("../../locales/zh-CN.ftl")])
}

fn id_of(english: &str) -> String {
    let words = english.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold("help".into(), |id, word| format!("{id}-{}", word.to_ascii_lowercase()))
}

fn translated(words: &Words, english: &str) -> String {
    let id = id_of(english);
    if words.has(&id) { words.say(&Phrase::new(id)) } else { english.into() }
}

/// `command` with every text of its own, and of its subcommands, put through `say`.
fn reworded(command: Command, say: &dyn Fn(&str) -> String) -> Command {
    let say_some = |text: Option<&clap::builder::StyledStr>| text.map(|text| say(&text.to_string()).into());
    let about = say_some(command.get_about());
    let long = say_some(command.get_long_about());
    let reset = clap::builder::Resettable::<clap::builder::StyledStr>::from;
    command
        .about(reset(about))
        .long_about(reset(long))
        .mut_args(|arg| {
            let help = say_some(arg.get_help());
            let long = say_some(arg.get_long_help());
            arg.help(reset(help)).long_help(reset(long))
        })
        .mut_subcommands(|command| reworded(command, say))
}

pub fn guided(command: Command) -> Command {
    guide::added_to(command, &|english| english.into())
}

fn with_fixed_phrases(words: &Words, page: String) -> String {
    FIXED.iter().fold(page, |page, english| page.replace(english, &translated(words, english)))
}

/// The message for a mistake, if it is of a sort that has one.
fn mistake(words: &Words, error: &Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let value = part(ContextKind::InvalidValue);
    let key = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => "usage-no-value",
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => "usage-bad-value",
        ErrorKind::UnknownArgument => "usage-unknown-argument",
        ErrorKind::InvalidSubcommand => "usage-unknown-command",
        ErrorKind::MissingRequiredArgument => "usage-missing",
        ErrorKind::MissingSubcommand => "usage-no-command",
        ErrorKind::ArgumentConflict if part(ContextKind::PriorArg) == part(ContextKind::InvalidArg) => {
            "usage-repeated"
        }
        ErrorKind::ArgumentConflict => "usage-conflict",
        ErrorKind::TooManyValues | ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => "usage-count",
        ErrorKind::InvalidUtf8 => "usage-not-utf8",
        _ => return None,
    };
    let subject = error.get(ContextKind::InvalidArg).or(error.get(ContextKind::InvalidSubcommand));
    let said = Phrase::new(key).with("subject", subject.map(ToString::to_string).unwrap_or_default());
    let mut lines = vec![words.say(&said.with("value", value).with("other", part(ContextKind::PriorArg)))];
    for (key, kind) in [
        ("usage-choices", ContextKind::ValidValue),
        ("usage-perhaps", ContextKind::SuggestedValue),
        ("usage-perhaps", ContextKind::SuggestedArg),
        ("usage-perhaps", ContextKind::SuggestedSubcommand),
    ] {
        let names = part(kind);
        if !names.is_empty() {
            lines.push(words.say(&Phrase::new(key).with("names", names)));
        }
    }
    lines.extend(error.get(ContextKind::Usage).map(|usage| with_fixed_phrases(words, usage.to_string())));
    lines.push(words.get("usage-see-help"));
    Some(reveal(&(lines.join("\n") + "\n")))
}

/// Prints the help, the version or the mistake that `error` stands for.
pub fn answer(error: Error, command: Command) -> Exit {
    let text = if Home::from_env().language() == Language::Chinese {
        let words = chinese();
        let say = |english: &str| translated(&words, english);
        let again = guide::added_to(reworded(command, &say), &say).try_get_matches().err();
        let page =
            || with_fixed_phrases(&words, again.as_ref().unwrap_or(&error).render().ansi().to_string());
        mistake(&words, &error).unwrap_or_else(page)
    } else {
        let again = guided(command).try_get_matches().err();
        let error = again.as_ref().unwrap_or(&error);
        // A mistake quotes what was typed, which may be a stranger's file name.
        let plain = error.render().to_string();
        let typed_oddly =
            std::env::args_os().any(|arg| reveal(&arg.to_string_lossy()) != arg.to_string_lossy());
        if typed_oddly { reveal(&plain) } else { error.render().ansi().to_string() }
    };
    if error.use_stderr() {
        let _ = print::send(anstream::stderr(), text.as_bytes());
        Exit::USAGE
    } else {
        print::send(anstream::stdout(), text.as_bytes()).unwrap_or(Exit::REFUSED)
    }
}

#[test]
fn all_help_is_translated() {
    let words = chinese();
    let missing = std::cell::RefCell::new(std::collections::BTreeSet::new());
    let note = |english: &str| {
        let id = id_of(english);
        if !words.has(&id) {
            missing.borrow_mut().insert(id);
        }
        english.to_owned()
    };
    for english in FIXED {
        note(english);
    }
    guide::added_to(reworded(<crate::Cli as clap::CommandFactory>::command(), &note), &note);
    assert!(missing.borrow().is_empty(), "cli/locales/zh-CN.ftl lacks {:#?}", missing.borrow());
}
