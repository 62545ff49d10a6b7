mod reach;
mod shell;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use shell::LoginShell;

use super::platform;
use crate::model::{Language, native};

/// The roots that the core is handed: where agents keep their files, and where Memtend keeps its own.
#[derive(Clone, Debug)]
pub struct Home {
    pub folder: PathBuf,
    pub data: PathBuf,
    /// It stands in for the user's home, so the machine's own settings for agents do not apply.
    pub stand_in: bool,
    /// A folder to count as a project even if no agent has worked in it yet.
    pub working: Option<PathBuf>,
    /// A file to count as a graph even if no agent's settings are known to name it.
    pub graph: Option<PathBuf>,
    pub shell: LoginShell,
    /// The person's value for each [`HomeVariable`], in a process that an agent may have started without them.
    pub recalled: BTreeMap<String, PathBuf>,
}

/// An environment variable that moves an agent's folder.
#[derive(Clone, Copy, Debug)]
pub struct HomeVariable {
    pub name: &'static str,
    /// Where the folder is in the user's home while the variable is not set.
    pub usual: &'static str,
}

impl HomeVariable {
    pub fn folder(&self, home: &Home) -> PathBuf {
        home.folder_of(self.name, self.usual)
    }
}

impl Home {
    /// On Linux, this moves Memtend's data folder.
    pub const DATA_VARIABLE: &str = "XDG_DATA_HOME";

    pub fn at(folder: impl AsRef<Path>) -> Self {
        let folder = super::absolute(folder.as_ref());
        Self {
            data: native(&folder.join(platform::DATA_FOLDER)).join("memtend"),
            folder,
            stand_in: true,
            working: None,
            graph: None,
            shell: LoginShell::default(),
            recalled: BTreeMap::new(),
        }
    }

    /// Where derived data is kept. Deleting it loses nothing.
    pub fn cache(&self) -> PathBuf {
        self.data.join("cache")
    }

    pub fn from_env() -> Self {
        // Unlike `dirs`, this heeds `USERPROFILE` on Windows, as the agents do.
        let home = Self::at(env::home_dir().unwrap_or_default());
        Self {
            data: dirs::data_local_dir().map_or(home.data, |data| data.join("memtend")),
            stand_in: false,
            ..home
        }
    }

    /// An agent's environment variable, unless it is blank.
    pub fn var(&self, name: &str) -> Option<String> {
        if self.stand_in {
            return None;
        }
        let recalled = || Some(self.recalled.get(name)?.to_string_lossy().into_owned());
        let value = env::var(name).ok().or_else(|| self.shell.var(name)).or_else(recalled);
        value.filter(|value| !value.trim().is_empty())
    }

    /// The folder that a variable names, or else `default` in the home.
    pub fn folder_of(&self, variable: &str, default: &str) -> PathBuf {
        let named = self.var(variable).and_then(|value| std::path::absolute(self.expand(value.trim())).ok());
        named.unwrap_or_else(|| native(&self.folder.join(default)).into())
    }

    /// Resolves a leading `~`.
    pub fn expand(&self, path: &str) -> PathBuf {
        let expanded = match Path::new(path).strip_prefix("~") {
            Ok(rest) => self.folder.join(rest),
            Err(_) => path.into(),
        };
        expanded.components().collect()
    }

    /// Whether another home's folder answers. It never waits long, even on a dead mount.
    pub fn is_in_reach(folder: &Path) -> bool {
        reach::is_in_reach(folder)
    }

    pub fn last_checked(folder: &Path) -> Option<jiff::Timestamp> {
        reach::last_checked(folder)
    }

    /// The system's language. A terminal's locale comes first, on systems that have a setting of their own too.
    pub fn language(&self) -> Language {
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let of_terminal = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
        let chinese =
            of_terminal.or_else(sys_locale::get_locale).is_some_and(|locale| locale.starts_with("zh"));
        if chinese { Language::Chinese } else { Language::English }
    }
}
