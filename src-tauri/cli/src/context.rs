//! What every command is given. Nothing is opened or read until a command asks for it.

use std::cell::OnceCell;
use std::io::IsTerminal;
use std::path::PathBuf;

use memtend_core::disk::log;
use memtend_core::model::Phrase;
use memtend_core::{Home, Session, Words, disk};

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Options {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Show what would change, and write nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
    /// The project meant: its folder or its name
    #[arg(long, global = true, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Every project, not only the one that you are in
    #[arg(long, global = true, conflicts_with = "project")]
    pub all_projects: bool,
    /// Use this folder as the home, Memtend's own data included
    #[arg(long, global = true, value_name = "DIR")]
    home: Option<PathBuf>,
}

pub struct Context {
    pub options: Options,
    pub home: Home,
    session: OnceCell<Session>,
    words: OnceCell<Words>,
}

impl Context {
    pub fn new(options: Options) -> Self {
        let home = options.home.as_ref().map_or_else(Home::from_env, Home::at);
        // Agents remember folders that are gone, so an absolute path need not exist. Anything else is a name.
        let folder = options.project.as_deref().filter(|project| project.is_absolute() || project.is_dir());
        let home = Home { working: folder.map(disk::absolute), ..home };
        if !options.dry_run {
            log::start(&home, env!("CARGO_PKG_NAME"));
        }
        Self { options, home, session: OnceCell::new(), words: OnceCell::new() }
    }

    /// Whether a person reads the answer as it comes. A script gets all of it, wherever it is run.
    pub fn is_for_a_person(&self) -> bool {
        !self.options.json && std::io::stdout().is_terminal()
    }

    pub fn session(&self) -> &Session {
        self.session_with(|| Session::open(self.home.clone()))
    }

    /// For a command that must open the session in its own way, before anything else asks for it.
    pub fn session_with(&self, open: impl FnOnce() -> Session) -> &Session {
        self.session.get_or_init(open)
    }

    pub fn words(&self) -> &Words {
        let language = || self.session.get().map_or_else(|| self.home.language(), Session::language);
        self.words.get_or_init(|| Words::new(language()))
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        self.words().say(phrase)
    }

    /// A message that takes no arguments.
    pub fn word(&self, key: impl Into<String>) -> String {
        self.say(&Phrase::new(key.into()))
    }

    /// Records what agents have changed, or takes the first snapshot. If that fails, the command goes on.
    pub fn catch_up(&self) {
        if !self.options.dry_run
            && let Err(cause) = self.session().catch_up()
        {
            log::fault("catching up", &cause);
            self.warn(&Phrase::new("cli-not-recorded").with("cause", cause.phrase()));
        }
    }

    /// Catches up only if that does not mean taking the first snapshot, which reads every file.
    pub fn keep_up(&self) {
        if self.session().has_begun() {
            self.catch_up();
        }
    }
}

impl Drop for Context {
    /// The process is about to end, so freeing every item one by one would only delay it.
    fn drop(&mut self) {
        for warning in self.session.get().map(Session::history_warnings).unwrap_or_default() {
            self.warn(&warning);
        }
        if let Some(warning) = self.session.get().and_then(Session::settings_warning) {
            self.warn(&warning);
        }
        std::mem::forget(self.session.get().map(Session::catalog));
    }
}
