//! What an agent loads into its model in a project, and what it leaves out.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

pub use super::context_builder::ContextBuilder;
use crate::model::{Gauge, Id, Item, Phrase, Project, Result, Store, Unit, name_of, shortened};
use crate::text::{cap, is_unspaced};

pub trait LoadsContext: Sync {
    /// Adds what the agent loads for itself. Without a `profile`, it is the one that the agent usually runs in.
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()>;

    /// Adds what Memtend hands to other agents, of this one's memory, when their conversations start.
    fn hand_over(&self, _builder: &mut ContextBuilder, _profile: Option<&str>) -> Result<()> {
        Ok(())
    }

    /// Whether it is set up to run Memtend's hook when a conversation starts here.
    fn runs_hook(&self, _builder: &ContextBuilder) -> bool {
        false
    }

    /// Whether what it loads can depend on the branch that is checked out.
    fn heeds_branch(&self) -> bool {
        false
    }
}

/// The size of the fixed instructions that an agent puts around its memory. They are its authors' words, so they are
/// not shown. Tokens are estimated as [`Size`] does.
pub struct Wrapper {
    pub characters: usize,
    pub tokens: usize,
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
    /// What is under its heading, for the briefing to choose from.
    #[serde(skip)]
    pub passages: Vec<Passage>,
}

/// An entry, or a block of an index, which is given whole or not at all.
#[derive(Clone, Debug)]
pub struct Passage {
    pub text: String,
    pub title: String,
    pub item: Option<Id>,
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
    /// An instruction file that loads only when it is needed.
    OnDemand,
    /// Another instruction file is loaded in its place.
    Replaced,
    /// An import or a link that leads out of the project.
    Outside,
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
    /// Of an instruction file.
    pub path: Option<PathBuf>,
    pub reason: Omission,
    pub why: Phrase,
}

impl LeftOut {
    pub fn of(store: &Store, reason: Omission) -> Self {
        Self {
            store: store.id,
            store_name: store.name(),
            place: store.place(),
            item: None,
            title: None,
            path: None,
            reason,
            why: Phrase::new(format!("context-why-{}", name_of(reason))),
        }
    }

    pub fn about(&mut self, item: Option<&Item>, title: &str) -> &mut Self {
        self.item = item.map(|item| item.id);
        self.title = Some(shortened(title, 100));
        self
    }

    /// Gives the reason a value to say.
    pub fn tell(&mut self, name: &'static str, value: &str) {
        self.why.args.insert(name.into(), value.into());
    }
}

/// An `AGENTS.md` or `CLAUDE.md` that the agent loads beside its memory.
#[derive(Clone, Debug, Serialize, TS)]
pub struct InstructionFile {
    /// None for a file that is in no store, such as an imported `package.json`.
    pub item: Option<Id>,
    pub path: PathBuf,
    /// What is loaded of it.
    pub text: String,
    pub size: Size,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Context {
    /// The agent's id.
    pub agent: String,
    pub project: Option<Project>,
    pub branch: Option<String>,
    pub profile: Option<String>,
    pub profiles: Vec<String>,
    /// Its memory: the sections, with a blank line between them.
    pub text: String,
    pub size: Size,
    pub sections: Vec<Section>,
    pub left_out: Vec<LeftOut>,
    /// In the agent's own order.
    pub instructions: Vec<InstructionFile>,
    /// How full the agent's room for instruction files is, if that has an end.
    pub gauges: Vec<Gauge>,
    /// What Memtend's own hook adds.
    pub hook: String,
    /// Of [`Context::whole`].
    pub total: Size,
    /// What holds whatever the stores say: that logs are never given, when a change is seen.
    pub remarks: Vec<Phrase>,
}

impl Context {
    /// All that the model is given: instruction files, then memory, then what the hook adds.
    pub fn whole(&self) -> String {
        joined(self.instructions.iter().map(|file| &*file.text).chain([&*self.text, &*self.hook]))
    }

    pub fn with_total(self) -> Self {
        Self { total: Size::of(&self.whole()), ..self }
    }
}

/// Some texts with a blank line between them.
pub(super) fn joined<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut all = String::new();
    for text in texts.filter(|text| !text.is_empty()) {
        if !all.is_empty() {
            all.push_str(if all.ends_with('\n') { "\n" } else { "\n\n" });
        }
        all.push_str(text);
    }
    all
}
