//! The one rule for who may be given what. The hook, every tool and resource, and `context --handed` all ask here.
//!
//! It allows by list: a store is given only if its role has a line below that says when, so a new sort of store
//! does not compile until someone has decided. Agents supply the facts, through [`super::agent::sharing::Sharing`].

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::disk::{self, git};
use crate::engine::daily::OwnEntries;
use crate::engine::trust::needs_trust;
use crate::engine::{Snapshot, Survey};
use crate::model::{Id, Item, Kind, Phrase, Refusal, Result, Role, Store};
use crate::text::conflicts;

/// Why a store is not given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    /// Memtend's settings cannot be read, so it is not known what the person hid.
    Settings,
    Hidden,
    /// It is another project's, profile's, subagent's or machine's, or the person's own.
    NotShared,
    /// It lies in a project, so it may be a stranger's, and the person has not said that they trust it.
    Untrusted,
    /// An agent reads it as a companion's memory.
    Companion,
}

impl From<Withheld> for Refusal {
    /// For a model. It names no store and quotes nothing, not even from the settings.
    fn from(why: Withheld) -> Self {
        let text = match why {
            Withheld::Settings => {
                "Memtend's settings.json cannot be read, so Memtend gives and saves no memory until it is mended. \
                 Tell the user to run `memtend doctor`, and carry on without it."
            }
            Withheld::Hidden | Withheld::NotShared | Withheld::Untrusted | Withheld::Companion => {
                "The user keeps that store from agents. Carry on without it."
            }
        };
        Refusal::Invalid { why: Phrase::verbatim(text) }
    }
}

/// An agent that comes through Memtend, as far as it matters to what it is given.
pub struct Audience {
    /// Where it works. Without a folder it is given only what is global.
    folder: Option<PathBuf>,
    /// The folders whose notes and skills apply.
    around: Vec<PathBuf>,
    /// The stores that agents' settings name for the folder. It may share them with other clones.
    in_use: Vec<(Role, Id)>,
    /// The real path of the graph file that the client's own settings name.
    graph: Option<PathBuf>,
    daily: OnceCell<Result<OwnEntries>>,
    /// For each note store that has been asked about, the lines of its index that are about hidden notes.
    hidden_lines: RefCell<HashMap<Id, HashSet<String>>>,
}

impl Audience {
    /// `profile` names the profile whose memory is shared. Without it, that is the usual one.
    pub fn new(survey: &Survey, folder: Option<&Path>, profile: Option<&str>) -> Self {
        let mut in_use = Vec::new();
        for agent in survey.known_agents.sharing() {
            in_use.extend(agent.stores_in_use(survey, folder, profile));
        }
        Self {
            folder: folder.map(PathBuf::from),
            around: folder.map_or(Vec::new(), folders_around),
            in_use,
            graph: None,
            daily: OnceCell::new(),
            hidden_lines: RefCell::default(),
        }
    }

    pub fn with_graph(self, file: &Path) -> Self {
        Self { graph: Some(disk::real(file)), ..self }
    }

    /// Whether this agent may be given a store.
    pub fn admits(&self, snapshot: &Snapshot, store: &Store) -> Result<(), Withheld> {
        check_not_hidden(snapshot, store)?;
        let survey = snapshot.catalog.survey();
        let agents = survey.known_agents;
        let sharing = agents.owner_of(store).and_then(|owner| owner.sharing());
        let owner_shares = || sharing.is_some_and(|owner| owner.shares(snapshot, store));
        let is_shared = match store.role {
            // Naming a file in the client's settings is the person's word for it, so only hiding it withholds it.
            Role::Graph if self.graph.as_ref() == Some(&disk::real(&store.path)) => return Ok(()),
            Role::Graph | Role::Notes | Role::Skills if store.project.is_some() => {
                self.is_of_project(store) && owner_shares() && !agents.is_a_subagents(store)
            }
            Role::Graph | Role::Skills => owner_shares(),
            Role::Notes => {
                self.uses(store) || owner_shares() && !self.lies_in_another_project(snapshot, store)
            }
            Role::AboutYou | Role::GlobalFacts => self.uses(store) || owner_shares(),
            // Daily entries repeat the project's log, so they are kept from agents with it.
            Role::DailyLog => self.uses(store) && !self.has_hidden_log(survey),
            Role::ProjectFacts
            | Role::ProjectLog
            | Role::LifeTodos
            | Role::WorkTodos
            | Role::ProjectTodos
            | Role::DailyTodos => self.uses(store),
            // What waits for the person is not memory yet.
            Role::Suggestions | Role::PendingSkills | Role::TodoArchive => false,
            // Their own agents give these, each in its own way.
            Role::Documents | Role::Injections | Role::Prompts | Role::Canvas | Role::Generated => false,
            Role::Scratch | Role::Instructions | Role::Settings => false,
        };
        // A home that the person added or named is another machine's, or another account's.
        let is_in_further_home = || {
            survey.home_at(&store.path).is_some()
                || agents.sharing().any(|agent| agent.is_in_further_home(survey, store))
        };
        if !is_shared || is_in_further_home() {
            Err(Withheld::NotShared)
        } else if needs_trust(snapshot, store) {
            Err(Withheld::Untrusted)
        } else if agents.sharing().any(|agent| agent.is_companions(survey, store)) {
            Err(Withheld::Companion)
        } else {
            Ok(())
        }
    }

    /// Whether this agent may be given an item of a store that it is admitted to.
    pub fn admits_item(&self, snapshot: &Snapshot, item: &Item) -> bool {
        let survey = snapshot.catalog.survey();
        if item.is_dsh_only() || survey.hides_entry(item) || self.comes_from_hidden_note(snapshot, item) {
            return false;
        }
        if self.store_in_use(Role::DailyLog) != Some(item.store) {
            return true;
        }
        let Some(folder) = &self.folder else { return false };
        let own =
            self.daily.get_or_init(|| OwnEntries::of(snapshot, folder, self.store_in_use(Role::ProjectLog)));
        own.as_ref().is_ok_and(|own| own.include(item))
    }

    /// Whether a fact that is limited to `branches` is given on the `current` one. Outside git there are no branches to
    /// keep apart. In a checkout that is on none, as during a rebase, it is not known to apply.
    pub fn admits_branches(&self, branches: &[String], current: Option<&String>) -> bool {
        match current {
            _ if branches.is_empty() => true,
            Some(current) => branches.contains(current),
            None => self.folder.as_deref().and_then(git::root).is_none(),
        }
    }

    /// Whether an item is what an index says of a hidden note, or a sync tool's copy of the note or of that index.
    fn comes_from_hidden_note(&self, snapshot: &Snapshot, item: &Item) -> bool {
        let survey = snapshot.catalog.survey();
        if survey.hides_nothing() {
            return false;
        }
        let Ok(store) = snapshot.catalog.store(item.store) else { return true };
        let (Role::Notes, Some(index)) = (store.role, &store.index) else { return false };
        if item.kind == Kind::Note {
            return match conflicts::original_of(&item.path, |_| true) {
                Some(original) if survey.hides(&original) => true,
                Some(original) if original == *index => !survey.hidden_lines(store, &item.text).is_empty(),
                _ => false,
            };
        }
        // A passage may be nested under a hidden note's line, which only the whole index shows.
        let mut known = self.hidden_lines.borrow_mut();
        let hidden = known.entry(store.id).or_insert_with(|| {
            let whole = snapshot.catalog.reading(store.id, index).and_then(|reading| reading.items.first());
            let text = whole.map_or("", |whole| &whole.text);
            let lines = survey.hidden_lines(store, text).into_iter().flat_map(|span| text[span].lines());
            lines.map(|line| line.trim().to_owned()).collect()
        });
        survey.mentions_hidden(item) || item.text.lines().any(|line| hidden.contains(line.trim()))
    }

    /// Whether this agent may add to a queue, which it can never read.
    pub fn may_send_to(&self, snapshot: &Snapshot, queue: &Store) -> Result<(), Withheld> {
        check_not_hidden(snapshot, queue)?;
        // A suggestion from a hidden project is hidden too, so the person would never see it.
        let is_hidden = |folder: &PathBuf| snapshot.catalog.survey().hides_project(folder);
        if queue.role == Role::Suggestions && self.folder.as_ref().is_some_and(is_hidden) {
            return Err(Withheld::Hidden);
        }
        if queue.role.is_queue() && self.uses(queue) { Ok(()) } else { Err(Withheld::NotShared) }
    }

    /// The store of that role that this agent's tools read or send to.
    pub fn store_in_use(&self, role: Role) -> Option<Id> {
        self.in_use.iter().find(|(own, _)| *own == role).map(|(_, store)| *store)
    }

    fn uses(&self, store: &Store) -> bool {
        self.in_use.contains(&(store.role, store.id))
    }

    /// For an added note folder, which is listed under no project.
    fn lies_in_another_project(&self, snapshot: &Snapshot, store: &Store) -> bool {
        snapshot.settings.has_added(store)
            && project_around(snapshot.catalog.survey(), store)
                .is_some_and(|project| !self.around.contains(&project))
    }

    fn has_hidden_log(&self, survey: &Survey) -> bool {
        self.store_in_use(Role::ProjectLog).is_some_and(|log| survey.hidden_ids().contains(&log))
    }

    fn is_of_project(&self, store: &Store) -> bool {
        self.around.iter().any(|folder| Some(&**folder) == store.project_folder())
    }
}

/// The folders of the project that `folder` is in, as spelled and with links resolved: up to the top of the checkout,
/// and a worktree's main checkout.
pub(crate) fn folders_around(folder: &Path) -> Vec<PathBuf> {
    let mut around = Vec::new();
    for folder in [folder.to_path_buf(), disk::real(folder)] {
        if !around.contains(&folder) {
            let top = git::root(&folder).unwrap_or(&folder);
            around.extend(folder.ancestors().take_while(|place| place.starts_with(top)).map(PathBuf::from));
            around.extend(git::main_checkout(&folder));
        }
    }
    around
}

fn check_not_hidden(snapshot: &Snapshot, store: &Store) -> Result<(), Withheld> {
    if !snapshot.settings.is_readable() {
        Err(Withheld::Settings)
    } else if store.hidden {
        Err(Withheld::Hidden)
    } else {
        Ok(())
    }
}

/// A folder with one of these at its top is a project, even if no agent is known to have worked there. Agents have
/// marks of their own too.
const PROJECT_MARKS: [&str; 5] = ["AGENTS.md", "package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// The real path of the project that an added note folder is, or lies in. The notes are then that project's.
fn project_around(survey: &Survey, store: &Store) -> Option<PathBuf> {
    // An agent's own home is no project, even if someone has worked in it.
    let mut agents_homes = survey.agents.iter().filter_map(|agent| agent.looked_in.first());
    if !survey.aliases().can_look_at(&store.path)
        || agents_homes.any(|home| *home != store.path && store.path.starts_with(home))
    {
        return None;
    }
    let real = disk::real(&store.path);
    let home = disk::real(&survey.home_folder);
    let folders = survey.projects.values().filter_map(|project| project.folder.as_deref());
    let worked_in: Vec<PathBuf> =
        folders.filter(|folder| survey.aliases().can_look_at(folder)).map(disk::real).collect();
    // A home may be a repository of dotfiles, and agents are started in it.
    let mut places = real.ancestors().take_while(|place| !home.starts_with(place));
    let checkout = git::root(&real);
    let is_project = |place: &Path| {
        let counts_subfolders = place == real || Some(place) == checkout;
        worked_in.iter().any(|folder| folder == place || counts_subfolders && folder.starts_with(place))
            || PROJECT_MARKS
                .into_iter()
                .chain(survey.known_agents.project_marks())
                .any(|mark| place.join(mark).exists())
    };
    let whole_checkout = places.clone().find(|place| Some(*place) == checkout && is_project(place));
    whole_checkout.or_else(|| places.find(|place| is_project(place))).map(PathBuf::from)
}
