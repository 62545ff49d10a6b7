//! The agent's view: the exact memory that a model is given in a project, and what is left out and why.

mod briefing;
mod indexes;
mod tracks;
mod trust;
pub(crate) mod wrapper;

use std::path::{Path, PathBuf};

pub use briefing::briefing;
use serde::{Deserialize, Serialize};
pub use trust::{is_tracked, needs_trust};
use ts_rs::TS;

use crate::agents::claude::Claude;
use crate::agents::engramory;
use crate::agents::engramory::DshProfile;
use crate::disk::{self, Node, git};
use crate::engine::audience::{Audience, Withheld};
use crate::engine::{Agent, Snapshot, misread};
use crate::model::{Id, Item, Phrase, Project, Refusal, Result, Role, Store, Unit, name_of};
use crate::text::{cap, is_unspaced, without_bom};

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
    /// What is under its heading, for the [`briefing`] to choose from.
    #[serde(skip)]
    passages: Vec<Passage>,
}

/// An entry, or a block of an index, which is given whole or not at all.
#[derive(Clone, Debug)]
struct Passage {
    text: String,
    title: String,
    item: Option<Id>,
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
    NotShared,
    NoRoom,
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
pub(crate) struct Gathering<'a> {
    pub(crate) snapshot: &'a Snapshot,
    /// The agent that Memtend hands it to. None where an agent loads its own memory.
    audience: Option<Audience>,
    pub(crate) context: Context,
}

impl<'a> Gathering<'a> {
    fn new(snapshot: &'a Snapshot, query: &ContextQuery) -> Result<Self> {
        let find =
            |id: Id| snapshot.catalog.survey().projects.get(&id).ok_or(Refusal::NotFound { id: id.into() });
        let project = query.project.map(find).transpose()?.map(|project| (**project).clone());
        let branch = query.branch.clone().or_else(|| git::branch(project.as_ref()?.folder.as_ref()?));
        let context =
            Context { agent: query.agent.unwrap_or_default(), project, branch, ..Context::default() };
        Ok(Self { snapshot, audience: None, context })
    }

    fn is_handed(&self) -> bool {
        self.audience.is_some()
    }

    /// Why a file is not given, if it is not.
    fn withheld(&self, store: &Store, path: &Path) -> Option<Omission> {
        if store.hidden || self.snapshot.catalog.survey().hides(path) {
            return Some(Omission::Hidden);
        }
        let Some(audience) = &self.audience else {
            // Its own agent loads it whatever Memtend thinks, but what others can push is shown only once trusted.
            return (is_tracked(store) && needs_trust(self.snapshot, store)).then_some(Omission::Untrusted);
        };
        match audience.admits(self.snapshot, store) {
            Ok(()) => None,
            Err(Withheld::Hidden) => Some(Omission::Hidden),
            Err(Withheld::Untrusted) => Some(Omission::Untrusted),
            Err(Withheld::Companion) => Some(Omission::Companion),
            Err(Withheld::NotShared | Withheld::Settings) => Some(Omission::NotShared),
        }
    }

    /// Names the untrusted stores that only the tools would give, such as a project's skills.
    fn leave_out_untrusted(&mut self, audience: &Audience) {
        for store in self.stores() {
            let is_named = self.context.left_out.iter().any(|left| left.store == store.id);
            if !is_named
                && audience.admits(self.snapshot, store) == Err(Withheld::Untrusted)
                && store.path.exists()
            {
                self.leave_out(store, Omission::Untrusted);
            }
        }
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
        let survey = self.snapshot.catalog.survey();
        survey.listed().filter(|store| survey.home_at(&store.path).is_none())
    }

    /// A file's text as its reader takes it: Memtend as it was meant, and an agent as UTF-8 whatever it is.
    fn read(&mut self, store: &Store, path: &Path) -> Option<String> {
        let node = self.load(store, path)?;
        if self.is_handed() {
            return Some(without_bom(&misread::legible(&node)).into());
        }
        if node.text().is_none() {
            self.leave_out(store, Omission::Unreadable).why = Phrase::new("context-why-garbled");
        }
        Some(String::from_utf8_lossy(node.bytes()).into())
    }

    /// One of a store's files, unless it is empty or may not be given.
    pub(crate) fn load(&mut self, store: &Store, path: &Path) -> Option<Node> {
        let survey = self.snapshot.catalog.survey();
        let loaded = survey.open_store(store.id).ok()?.load(path);
        if loaded.as_ref().is_ok_and(|(node, _)| node.decoded().trim().is_empty()) {
            return None;
        }
        let reason = match (self.withheld(store, path), loaded) {
            (Some(reason), _) => reason,
            (None, Ok((node, _))) => return Some(node),
            (None, Err(cause)) => {
                self.leave_out(store, Omission::Unreadable).why = cause.phrase();
                return None;
            }
        };
        self.leave_out(store, reason);
        None
    }

    pub(crate) fn give(&mut self, store: &Store, text: String) -> &mut Section {
        self.context.sections.push_mut(Section {
            store: store.id,
            owner: store.owner.clone(),
            store_name: store.name(),
            place: store.place(),
            path: store.index.clone().unwrap_or_else(|| store.path.clone()),
            size: Size::of(&text),
            text,
            passages: Vec::new(),
        })
    }

    pub(crate) fn leave_out(&mut self, store: &Store, reason: Omission) -> &mut LeftOut {
        self.context.left_out.push_mut(LeftOut::of(store, reason))
    }

    /// `setting` names the key that turns the store off.
    pub(crate) fn turned_off(&mut self, store: &Store, setting: &str) {
        self.leave_out(store, Omission::TurnedOff).tell("setting", setting);
    }

    fn dsh(&mut self, profile: Option<&str>) -> Result<DshProfile<'a>> {
        let dsh_profiles = engramory::dsh_profiles(&self.snapshot.catalog.survey().dsh);
        let dsh_profile = DshProfile::chosen(&dsh_profiles, profile)?;
        self.context.profiles = dsh_profiles.iter().map(DshProfile::name).collect();
        self.context.profile = Some(dsh_profile.name());
        self.tracks(&dsh_profile);
        self.dsh_indexes(&dsh_profile);
        Ok(dsh_profile)
    }

    /// Those in `home`, then those of the project and the projects around it.
    fn instructions(&mut self, home: impl Fn(&Store) -> bool, loads: impl Fn(&str) -> bool) {
        let around = |store: &Store| self.folder().is_some_and(|folder| folder.starts_with(&store.path));
        let stores = self.snapshot.catalog.stores().filter(|store| store.role == Role::Instructions);
        let stores = stores.filter(|store| if store.project.is_some() { around(store) } else { home(store) });
        let is_loaded = |item: &&Item| {
            // The list keeps one of two names that are links to each other.
            let twin = |name: &str| disk::real(&item.path.with_file_name(name)) == disk::real(&item.path);
            loads(&item.title) || ["AGENTS.md", "CLAUDE.md"].into_iter().any(|name| loads(name) && twin(name))
        };
        let files = stores.flat_map(|store| self.snapshot.catalog.items(store.id)).filter(is_loaded);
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
    fn of(store: &Store, reason: Omission) -> Self {
        Self {
            store: store.id,
            store_name: store.name(),
            place: store.place(),
            item: None,
            title: None,
            reason,
            why: Phrase::new(format!("context-why-{}", name_of(reason))),
        }
    }

    pub(crate) fn about(&mut self, item: Option<&Item>, title: &str) -> &mut Self {
        (self.item, self.title) = (item.map(|item| item.id), Some(crate::model::shortened(title, 100)));
        self
    }

    fn tell(&mut self, name: &'static str, value: &str) {
        self.why.args.insert(name.into(), value.into());
    }
}

/// What an agent loads for itself.
pub fn context(snapshot: &Snapshot, query: &ContextQuery) -> Result<Context> {
    let mut gathering = Gathering::new(snapshot, query)?;
    let agent = gathering.context.agent;
    match agent {
        Recipient::Dsh => {
            let dsh_profile = gathering.dsh(query.profile.as_deref())?;
            gathering.wrapped_by_dsh(&dsh_profile);
            gathering.instructions(|store| store.path == dsh_profile.home.folder, |name| !name.contains('/'));
        }
        Recipient::Claude => {
            gathering.claude_index();
            gathering.wrapped_unmeasured(Claude.name());
            let is_dsh =
                |store: &Store| snapshot.catalog.survey().dsh.iter().any(|home| home.folder == store.path);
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

/// What Memtend's hook hands to an agent that is not dsh: dsh's memory, as far as its [`Audience`] admits.
/// It holds nothing that Claude Code loads itself.
pub fn handed(snapshot: &Snapshot, query: &ContextQuery) -> Result<Context> {
    if !snapshot.settings.is_readable() {
        return Err(Withheld::Settings.into());
    }
    let survey = snapshot.catalog.survey();
    let mut gathering = Gathering::new(snapshot, query)?;
    let dsh_profile = DshProfile::chosen(&engramory::dsh_profiles(&survey.dsh), query.profile.as_deref())?;
    gathering.audience = Some(Audience::new(survey, gathering.folder(), Some(dsh_profile)));
    gathering.dsh(query.profile.as_deref())?;
    if let Some(audience) = gathering.audience.take() {
        gathering.leave_out_untrusted(&audience);
    }
    Ok(gathering.finish())
}

/// The stores that an agent in the query's project would be handed if the person trusted them.
pub fn untrusted(snapshot: &Snapshot, query: &ContextQuery) -> Result<Vec<Id>> {
    let left_out = handed(snapshot, &ContextQuery { profile: None, ..query.clone() })?.left_out;
    Ok(left_out.iter().filter(|left| left.reason == Omission::Untrusted).map(|left| left.store).collect())
}

/// Memory Evolve's three sections alone, byte for byte as the plugin renders them.
pub fn snapshot(snapshot: &Snapshot, query: &ContextQuery) -> Result<String> {
    let mut gathering = Gathering::new(snapshot, query)?;
    gathering.tracks(&DshProfile::chosen(
        &engramory::dsh_profiles(&snapshot.catalog.survey().dsh),
        query.profile.as_deref(),
    )?);
    Ok(gathering.finish().text)
}
