//! The agent's view: the exact memory that a model is given in a project, and what is left out and why.

mod hermes;
mod indexes;
mod tracks;
mod trust;
mod wrapper;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use trust::{Withheld, is_dsh_only, withheld};

use super::Scene;
use crate::disk::{self, Node, git};
use crate::format::cap;
use crate::model::{Id, Item, Phrase, Project, Refusal, Result, Role, Store, Unit, name_of};
use crate::owner::engramory::{self, Seat};
use crate::owner::{Owner, claude::Claude, odd};
use crate::text::{is_unspaced, without_bom};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Recipient {
    #[default]
    Dsh,
    Claude,
    Hermes,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ContextQuery {
    /// Without one, only what is global is given.
    pub project: Option<Id>,
    pub agent: Option<Recipient>,
    /// The checked-out one, if left out.
    pub branch: Option<String>,
    /// Of dsh or Hermes. The usual one, if left out.
    pub profile: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Size {
    pub lines: usize,
    pub bytes: usize,
    pub characters: usize,
    /// An estimate: every model has its own tokenizer.
    pub tokens: usize,
}

impl Size {
    pub fn of(text: &str) -> Self {
        // In twentieths of a token. DeepSeek's own rule of thumb is 0.3 a letter and 0.6 a Chinese character.
        let weight = |c: char| match c {
            _ if c.is_ascii() => 6,
            _ if is_unspaced(c) => 12,
            _ => 20,
        };
        Self {
            lines: cap::size(text, Unit::Lines),
            bytes: text.len(),
            characters: cap::size(text, Unit::Characters),
            tokens: text.chars().map(weight).sum::<usize>().div_ceil(20),
        }
    }
}

/// What one store gives.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Section {
    pub store: Id,
    pub owner: String,
    pub store_name: Phrase,
    pub place: Phrase,
    pub path: PathBuf,
    pub text: String,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Omission {
    OtherBranch,
    /// Its text quotes a branch tag, which the plugin takes for its scope.
    QuotedBranch,
    Summarised,
    PastCap,
    TurnedOff,
    Unreadable,
    Repeated,
    Blocked,
    DshOnly,
    Hidden,
    Companion,
    Untrusted,
}

/// An entry, a line of an index or a whole store that the model is not given.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LeftOut {
    pub store: Id,
    pub store_name: Phrase,
    pub place: Phrase,
    pub item: Option<Id>,
    /// Absent for a whole store.
    pub title: Option<String>,
    pub reason: Omission,
    pub why: Phrase,
}

/// An `AGENTS.md` or `CLAUDE.md` that the agent loads beside its memory.
#[derive(Clone, Debug, Serialize, TS)]
pub struct InstructionFile {
    pub item: Id,
    pub path: PathBuf,
    pub size: Size,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Context {
    pub agent: Recipient,
    pub project: Option<Project>,
    pub branch: Option<String>,
    pub profile: Option<String>,
    pub profiles: Vec<String>,
    /// The sections, with a blank line between them.
    pub text: String,
    pub size: Size,
    pub sections: Vec<Section>,
    pub left_out: Vec<LeftOut>,
    pub instructions: Vec<InstructionFile>,
    /// What holds whatever the stores say: that logs are never given, when a change is seen.
    pub remarks: Vec<Phrase>,
}

/// A context in the making.
struct Gathering<'a> {
    scene: &'a Scene,
    /// Memtend hands it over, to an agent that does not own it.
    handed: bool,
    context: Context,
}

impl<'a> Gathering<'a> {
    fn new(scene: &'a Scene, query: &ContextQuery, handed: bool) -> Result<Self> {
        let find =
            |id: Id| scene.catalog.survey().projects.get(&id).ok_or(Refusal::NotFound { id: id.into() });
        let project = query.project.map(find).transpose()?.map(|project| (**project).clone());
        let branch = query.branch.clone().or_else(|| git::branch(project.as_ref()?.folder.as_ref()?));
        let context =
            Context { agent: query.agent.unwrap_or_default(), project, branch, ..Context::default() };
        Ok(Self { scene, handed, context })
    }

    fn folder(&self) -> Option<&Path> {
        self.context.project.as_ref()?.folder.as_deref()
    }

    fn is_of_project(&self, store: &Store) -> bool {
        self.context.project.as_ref().is_some_and(|project| store.project_id() == Some(project.id))
    }

    /// Hidden ones too, so that they can be named as left out.
    fn stores(&self) -> impl Iterator<Item = &'a Store> + use<'a> {
        // A named home's memory is given to the agents that run there.
        let survey = self.scene.catalog.survey();
        survey.listed().filter(|store| survey.home_at(&store.path).is_none())
    }

    /// A file's text as its reader takes it: Memtend as it was meant, and an agent as UTF-8 whatever it is.
    fn read(&mut self, store: &Store, path: &Path) -> Option<String> {
        let node = self.load(store, path)?;
        if self.handed {
            return Some(without_bom(&odd::legible(&node)).into());
        }
        if node.text().is_none() {
            self.leave_out(store, Omission::Unreadable).why = Phrase::new("context-why-garbled");
        }
        Some(String::from_utf8_lossy(node.bytes()).into())
    }

    /// One of a store's files, unless it is empty or may not be given.
    fn load(&mut self, store: &Store, path: &Path) -> Option<Node> {
        let survey = self.scene.catalog.survey();
        let loaded = survey.shelf(store.id).ok()?.load(path);
        if loaded.as_ref().is_ok_and(|(node, _)| node.decoded().trim().is_empty()) {
            return None;
        }
        let held = withheld(self.scene, store).or(survey.hides(path).then_some(Withheld::Hidden));
        let reason = match (held, loaded) {
            (Some(Withheld::Hidden), _) => Omission::Hidden,
            (Some(Withheld::Untrusted), _) => Omission::Untrusted,
            (Some(Withheld::Companion), _) if self.handed => Omission::Companion,
            (_, Ok((node, _))) => return Some(node),
            (_, Err(cause)) => {
                self.leave_out(store, Omission::Unreadable).why = cause.phrase();
                return None;
            }
        };
        self.leave_out(store, reason);
        None
    }

    fn give(&mut self, store: &Store, text: String) {
        self.context.sections.push(Section {
            store: store.id,
            owner: store.owner.clone(),
            store_name: store.name(),
            place: store.place(),
            path: store.index.clone().unwrap_or_else(|| store.path.clone()),
            size: Size::of(&text),
            text,
        });
    }

    fn leave_out(&mut self, store: &Store, reason: Omission) -> &mut LeftOut {
        self.context.left_out.push_mut(LeftOut {
            store: store.id,
            store_name: store.name(),
            place: store.place(),
            item: None,
            title: None,
            reason,
            why: Phrase::new(format!("context-why-{}", name_of(reason))),
        })
    }

    /// `setting` names the key that turns the store off.
    fn turned_off(&mut self, store: &Store, setting: &str) {
        self.leave_out(store, Omission::TurnedOff).tell("setting", setting);
    }

    fn dsh(&mut self, profile: Option<&str>) -> Result<Seat<'a>> {
        let seats = engramory::seats(&self.scene.catalog.survey().dsh);
        let seat = Seat::chosen(&seats, profile)?;
        self.context.profiles = seats.iter().map(Seat::name).collect();
        self.context.profile = Some(seat.name());
        self.tracks(&seat);
        self.dsh_indexes(&seat);
        Ok(seat)
    }

    /// Those in `home`, then those of the project and the projects around it.
    fn instructions(&mut self, home: impl Fn(&Store) -> bool, loads: impl Fn(&str) -> bool) {
        let around = |store: &Store| self.folder().is_some_and(|folder| folder.starts_with(&store.path));
        let stores = self.scene.catalog.stores().filter(|store| store.role == Role::Instructions);
        let stores = stores.filter(|store| if store.project.is_some() { around(store) } else { home(store) });
        let is_loaded = |item: &&Item| {
            // The list keeps one of two names that are links to each other.
            let twin = |name: &str| disk::real(&item.path.with_file_name(name)) == disk::real(&item.path);
            loads(&item.title) || ["AGENTS.md", "CLAUDE.md"].into_iter().any(|name| loads(name) && twin(name))
        };
        let files = stores.flat_map(|store| self.scene.catalog.items(store.id)).filter(is_loaded);
        self.context.instructions = files
            .map(|item| InstructionFile {
                item: item.id,
                path: item.path.to_path_buf(),
                size: Size::of(&item.text),
            })
            .collect();
    }

    fn finish(self) -> Context {
        let mut text = String::new();
        for section in &self.context.sections {
            let gap = if text.is_empty() {
                ""
            } else if text.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            text.extend([gap, &section.text]);
        }
        Context { size: Size::of(&text), text, ..self.context }
    }
}

impl LeftOut {
    fn about(&mut self, item: Option<&Item>, title: &str) -> &mut Self {
        (self.item, self.title) = (item.map(|item| item.id), Some(crate::model::shortened(title, 100)));
        self
    }

    fn tell(&mut self, name: &'static str, value: &str) {
        self.why.args.insert(name.into(), value.into());
    }
}

/// What an agent loads for itself.
pub fn context(scene: &Scene, query: &ContextQuery) -> Result<Context> {
    let mut gathering = Gathering::new(scene, query, false)?;
    let agent = gathering.context.agent;
    match agent {
        Recipient::Dsh => {
            let seat = gathering.dsh(query.profile.as_deref())?;
            gathering.wrapped_by_dsh(&seat);
            gathering.instructions(|store| store.path == seat.home.folder, |name| !name.contains('/'));
        }
        Recipient::Claude => {
            gathering.claude_index();
            gathering.wrapped_unmeasured(Claude.name());
            let is_dsh =
                |store: &Store| scene.catalog.survey().dsh.iter().any(|home| home.folder == store.path);
            gathering.instructions(|store| !is_dsh(store), |name| name.contains("CLAUDE"));
        }
        Recipient::Hermes => {
            gathering.hermes(query.profile.as_deref())?;
            gathering.instructions(|_| false, |name| matches!(name, "AGENTS.md" | "CLAUDE.md"));
            // It takes the first sort of file that it finds.
            gathering.context.instructions.truncate(1);
        }
    }
    gathering.context.remarks.insert(0, Phrase::new(format!("context-remark-{}", name_of(agent))));
    Ok(gathering.finish())
}

/// What Memtend hands to an agent that is not dsh, by a hook or over MCP: dsh's memory, less what is
/// for dsh alone and what is [`withheld`]. It holds nothing that Claude Code loads itself.
pub fn handed(scene: &Scene, query: &ContextQuery) -> Result<Context> {
    let mut gathering = Gathering::new(scene, query, true)?;
    gathering.dsh(query.profile.as_deref())?;
    Ok(gathering.finish())
}

/// Memory Evolve's three sections alone, byte for byte as the plugin renders them.
pub fn snapshot(scene: &Scene, query: &ContextQuery) -> Result<String> {
    let mut gathering = Gathering::new(scene, query, false)?;
    gathering
        .tracks(&Seat::chosen(&engramory::seats(&scene.catalog.survey().dsh), query.profile.as_deref())?);
    Ok(gathering.finish().text)
}
