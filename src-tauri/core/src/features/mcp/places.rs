//! Where the person keeps things, for a server or hook that was started without their variables.
//!
//! Some clients give a server few variables, and one that is started from the desktop never had
//! those of the shell. Such a process would open an empty data folder, and hand out what the person hid. So the
//! command and the app note their folders in a file whose place no variable moves.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use serde::{Deserialize, Serialize};

use crate::disk::{Home, HomeVariable, platform};
use crate::engine::Agents;
use crate::engine::agent::connect::PassedVariables;
use crate::engine::history::{ActivityQuery, History};
use crate::engine::write::has_begun;
use crate::features::connect::Client;
use crate::model::{Actor, At, Phrase, Refusal, Result, Settings};
use crate::session::{SETTINGS_FILE, settings};

/// A data folder that the person uses, and the agents' folders that were moved when they last did.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Setup {
    data: PathBuf,
    variables: BTreeMap<String, PathBuf>,
}

/// What is known of the client that started this process.
#[derive(Clone, Copy)]
pub struct Starter {
    /// The one whose entry `connect` would have written with these arguments.
    pub configured: Option<Client>,
    /// The one that it says it is.
    pub introduced: Option<Client>,
}

fn record_path(home: &Home) -> PathBuf {
    let folder = if cfg!(any(windows, target_os = "macos")) { platform::DATA_FOLDER } else { ".local/state" };
    home.folder.join(folder).join("memtend").join("places.json")
}

fn usual_data(home: &Home) -> PathBuf {
    Home::at(&home.folder).data
}

/// A refusal that names the way out, which is always for the person to connect again.
fn refusal(why: Phrase) -> Refusal {
    Refusal::Invalid { why: Phrase::new("places-unsure").with("why", why) }
}

/// The setup that was used last comes first.
fn read_record(home: &Home) -> Result<Vec<Setup>> {
    let path = record_path(home);
    let unreadable = || refusal(Phrase::new("places-unreadable").with("path", &*path));
    match fs::read(&path) {
        Ok(bytes) => serde_json::from_slice(&bytes).map_err(|_| unreadable()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        Err(_) => Err(unreadable()),
    }
}

fn write_record(path: &Path, setups: &[Setup]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    platform::create_private_folder(folder)?;
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    staged.write_all(&serde_json::to_vec_pretty(setups)?)?;
    staged.as_file().sync_all()?;
    staged.persist(path)?;
    Ok(())
}

/// Notes the folders of a process that the person started. The file is written only when they have changed.
pub fn remember(home: &Home, agents: Agents) -> Result<()> {
    if home.stand_in {
        return Ok(());
    }
    platform::create_private_folder(&home.data).at(&home.data)?;
    // Agents are refused while the record is damaged, and this is what mends it.
    let old = read_record(home).unwrap_or_else(|_| Vec::new());
    let mut current = Setup { data: home.data.clone(), variables: agents.moved_folders(home) };
    if let Some(earlier) = old.iter().find(|setup| setup.data == current.data) {
        // A scheduled job has none of the shell's variables, and must not send agents to folders that are not there.
        for &HomeVariable { name, usual } in agents.home_variables() {
            if let Some(moved) = earlier.variables.get(name)
                && moved.exists()
                && !home.folder.join(usual).exists()
            {
                current.variables.entry(name.into()).or_insert_with(|| moved.clone());
            }
        }
    }
    let others = old.iter().filter(|setup| setup.data != home.data && setup.data.is_dir());
    let new: Vec<Setup> = iter::once(current).chain(others.cloned()).collect();
    if new == old {
        return Ok(());
    }
    let path = record_path(home);
    write_record(&path, &new).at(&path)
}

/// What a data folder's settings keep from agents, or None if they keep nothing.
fn rules_in(home: &Home, agents: Agents, data: &Path) -> Option<Settings> {
    let (settings, trouble) = settings::load(&Home { data: data.into(), ..home.clone() }, agents);
    let mut rules =
        Settings { hidden: settings.hidden, hidden_stores: settings.hidden_stores, ..Settings::default() };
    rules.preferences.policies = settings.preferences.policies;
    // Settings that cannot be read may have any rule.
    if trouble.is_some() || rules != Settings::default() { Some(rules) } else { None }
}

/// Of the data folders that the person has used, the one whose rules apply.
fn choose_data(home: &Home, agents: Agents, setups: &[Setup]) -> Result<PathBuf> {
    let usual = usual_data(home);
    let is_recorded = |data: &Path| setups.iter().any(|setup| setup.data == data);
    // A variable is believed only if the person uses its folder: a sandboxed editor sets one of its own.
    if home.data != usual && (is_recorded(&home.data) || home.data.join(SETTINGS_FILE).exists()) {
        // The app lacks the variable if it was started from the desktop, so the rules may all be in the usual folder.
        let has_rules = |data: &Path| rules_in(home, agents, data).is_some();
        let are_rules_elsewhere = is_recorded(&usual) && !has_rules(&home.data) && has_rules(&usual);
        return Ok(if are_rules_elsewhere { usual } else { home.data.clone() });
    }
    let latest = setups.first().map_or(&home.data, |setup| &setup.data);
    if !setups.is_empty() && !latest.is_dir() {
        return Err(refusal(Phrase::new("places-gone").with("path", &**latest)));
    }
    if setups.len() <= 1 && *latest == usual {
        return Ok(usual);
    }
    let mut chosen: Option<(&Path, Settings)> = None;
    for data in setups.iter().map(|setup| &*setup.data).chain([&*usual]) {
        let Some(rules) = rules_in(home, agents, data) else { continue };
        match &chosen {
            None => chosen = Some((data, rules)),
            Some((_, same)) if *same == rules => {}
            Some((first, _)) => {
                let why = Phrase::new("places-two").with("one", *first).with("other", data);
                return Err(Refusal::Invalid { why });
            }
        }
    }
    Ok(chosen.map_or(&**latest, |(data, _)| data).into())
}

/// `connect` leaves a trace in the data folder that it is run with. A folder that only servers have opened has none.
fn is_used_by_person(data: &Path) -> bool {
    if data.join(SETTINGS_FILE).exists() {
        return true;
    }
    let history = History::open(data);
    let own = ActivityQuery { actor: Some(Actor::Person), limit: Some(1), ..ActivityQuery::default() };
    has_begun(&history) || history.operations(&own, None).is_ok_and(|operations| !operations.is_empty())
}

/// Whether a client was connected with a data folder of which there is no record, as an earlier release left it.
fn is_stray(home: &Home, starter: Starter) -> bool {
    let Some(client) = starter.configured else { return false };
    if cfg!(any(windows, target_os = "macos")) || is_used_by_person(&home.data) {
        return false;
    }
    // A client that drops the variable which moves its own folder may have its entry out of sight.
    let drops_own = |client: Client| client.habits().passes_on == PassedVariables::AlmostNone;
    starter.introduced.is_some_and(drops_own) || client.is_connected(home)
}

fn located(started: &Home, agents: Agents, setups: &[Setup], starter: Starter) -> Result<Home> {
    let data = choose_data(started, agents, setups)?;
    let setup = setups.iter().find(|setup| setup.data == data);
    let mut recalled = setup.map_or_else(BTreeMap::new, |setup| setup.variables.clone());
    // The person may run a client with several folders. One that passes every variable on has said which this is.
    if let Some(client) = starter.introduced.or(starter.configured)
        && client.habits().passes_on == PassedVariables::All
    {
        for variable in client.agent.home_variables() {
            recalled.remove(variable.name);
        }
    }
    Ok(Home { data, recalled, ..started.clone() })
}

/// The home as the person has it, for a process that a client started. If that is unclear, nothing may be handed out.
pub fn locate(started: &Home, agents: Agents, starter: Starter) -> Result<Home> {
    if started.stand_in {
        return Ok(started.clone());
    }
    let setups = read_record(started)?;
    let home = located(started, agents, &setups, starter)?;
    if setups.is_empty() && is_stray(&home, starter) {
        return Err(refusal(Phrase::new("places-unused").with("path", &*home.data)));
    }
    Ok(home)
}

/// The likeliest home, for work that hands nothing out and must be quick.
pub fn guess(started: &Home, agents: Agents, starter: Starter) -> Home {
    if started.stand_in {
        return started.clone();
    }
    read_record(started)
        .and_then(|setups| located(started, agents, &setups, starter))
        .unwrap_or_else(|_| started.clone())
}
