//! Which home this process works on, and its session with the core.

use std::error::Error;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::{fs, io, thread};

use clap::Parser;
use memtend_core::disk::{self, log};
use memtend_core::features::overview::overview;
use memtend_core::model::Id;
use memtend_core::{Home, Session, Words};
use tauri::utils::config::AppDirectoriesOverride;
use tauri::{AppHandle, Config, Manager};

use crate::demo;

#[derive(Parser)]
#[command(version, about)]
pub struct Args {
    /// Use DIR in place of your home folder, for Memtend's own data too
    #[arg(long, value_name = "DIR", value_parser = existing_folder)]
    pub home: Option<PathBuf>,
    /// Open a throw-away home filled with example memory
    #[arg(long, conflicts_with = "home")]
    pub demo: bool,
    /// Start in the tray, without a window
    #[arg(long)]
    pub tray: bool,
    /// Print "ready" once the first screen is painted, and the time of each call, for the benchmark
    #[arg(long, hide = true)]
    pub report_ready: bool,
    /// Print the man page, for packaging
    #[arg(long, hide = true)]
    pub manual: bool,
    /// Remove a demo's folder once the demo has ended
    #[arg(long, hide = true)]
    pub remove_demo: Option<PathBuf>,
}

fn existing_folder(path: &str) -> io::Result<PathBuf> {
    fs::read_dir(path)?;
    std::path::absolute(path)
}

pub struct Launch {
    pub args: Args,
    home: Home,
    session: OnceLock<Arc<Session>>,
}

impl Launch {
    /// Begins opening the session and reading what the first screen shows, so that it overlaps with starting the toolkit.
    pub fn start(args: Args) -> Result<Arc<Self>, Box<dyn Error>> {
        let home = match &args.home {
            Some(folder) => Home::at(folder),
            None if args.demo => demo::make_home()?,
            None => Home::from_env(),
        };
        log::start(&home, env!("CARGO_PKG_NAME"));
        let launch = Arc::new(Self { args, home, session: OnceLock::new() });
        let opening = Arc::clone(&launch);
        thread::spawn(move || overview(&opening.session().snapshot()));
        Ok(launch)
    }

    pub fn of(app: &AppHandle) -> &Self {
        app.state::<Arc<Self>>().inner()
    }

    /// Waits if the session is still opening.
    pub fn session(&self) -> Arc<Session> {
        self.session.get_or_init(|| Arc::new(Session::open(self.home.clone()))).clone()
    }

    pub fn words(&self) -> Words {
        Words::new(self.session().language())
    }

    /// The name on the window and the tray.
    pub fn title(&self) -> String {
        self.words().get(if self.args.demo { "tray-title-demo" } else { "tray-title" })
    }

    /// Nothing for the user's own home; for another, a suffix for names that the desktop keeps unique.
    pub fn suffix(&self) -> String {
        if self.args.home.is_some() || self.args.demo {
            format!("-{}", Id::of_path(&disk::real(&self.home.folder)))
        } else {
            String::new()
        }
    }

    /// Makes each home a single instance of its own, with the toolkit's files inside its data folder.
    pub fn set_apart(&self, config: &mut Config) {
        config.identifier += &self.suffix();
        config.app.app_directories_override =
            Some(AppDirectoriesOverride::Root(self.home.data.join("window")));
    }

    pub fn finish(&self) {
        if self.args.demo {
            // What cannot be removed is in the temporary folder, which the system clears.
            let _ = demo::remove_after_exit(&self.home);
        }
    }
}
