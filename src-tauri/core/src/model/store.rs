use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Id, Kind, Phrase, Reader, Refusal, name_of};

/// A folder that the person works in. It gathers the stores of every owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Project {
    pub id: Id,
    pub name: String,
    /// Owners keep only a hash or a lossy key of this, so it is not always known.
    pub folder: Option<PathBuf>,
}

/// What a store is for.
///
/// Every store is recorded and searched. Whether it is reviewed ([`Role::is_curated`]), synced, or given to an agent is
/// each a `match` with no default, so a new role does not compile until all three are decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    AboutYou,
    GlobalFacts,
    ProjectFacts,
    Notes,
    /// Pages that an agent reads when it needs them, and that no index lists.
    Documents,
    /// Rules that are put in every conversation for some turns.
    Injections,
    Graph,
    ProjectLog,
    DailyLog,
    LifeTodos,
    WorkTodos,
    ProjectTodos,
    DailyTodos,
    TodoArchive,
    Suggestions,
    PendingSkills,
    Skills,
    Instructions,
    Prompts,
    Canvas,
    /// What an agent's own program writes afresh from other sources, so that no edit would last.
    Generated,
    Scratch,
    /// No store of memory: the agents' settings files, when Memtend is asked to change one.
    Settings,
}

impl Role {
    /// The kind of item that such a store holds.
    pub fn kind(self) -> Kind {
        match self {
            Self::AboutYou | Self::GlobalFacts | Self::ProjectFacts => Kind::Fact,
            Self::Notes => Kind::Note,
            Self::Documents | Self::Injections | Self::Prompts | Self::Canvas | Self::Generated => {
                Kind::Document
            }
            Self::Graph => Kind::Entity,
            Self::ProjectLog | Self::DailyLog => Kind::Log,
            Self::LifeTodos | Self::WorkTodos | Self::ProjectTodos | Self::DailyTodos => Kind::Todo,
            Self::TodoArchive => Kind::Todo,
            Self::Suggestions => Kind::Suggestion,
            Self::PendingSkills | Self::Skills => Kind::Skill,
            Self::Instructions | Self::Settings => Kind::Instructions,
            Self::Scratch => Kind::Scratch,
        }
    }

    /// Its items wait for the person's approval.
    pub fn is_queue(self) -> bool {
        matches!(self, Self::Suggestions | Self::PendingSkills)
    }

    /// Its items steer an agent, so what is saved there unasked deserves a review.
    pub fn is_curated(self) -> bool {
        match self {
            Self::AboutYou | Self::GlobalFacts | Self::ProjectFacts | Self::Notes | Self::Graph => true,
            Self::Skills | Self::Documents | Self::Injections | Self::Instructions => true,
            // These record or plan work.
            Self::ProjectLog | Self::DailyLog | Self::TodoArchive => false,
            Self::LifeTodos | Self::WorkTodos | Self::ProjectTodos | Self::DailyTodos => false,
            // These wait for the person anyway.
            Self::Suggestions | Self::PendingSkills => false,
            Self::Prompts | Self::Canvas | Self::Generated | Self::Scratch | Self::Settings => false,
        }
    }

    /// A global store of this role may hold items that each name a project of their own.
    pub fn spans_projects(self) -> bool {
        matches!(self, Self::Suggestions | Self::GlobalFacts | Self::Canvas | Self::Generated)
    }

    pub fn is_per_project(self) -> bool {
        matches!(self, Self::ProjectFacts | Self::ProjectLog | Self::ProjectTodos)
    }
}

/// One owner's folder or file, global or for one project. It need not exist on disk yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Store {
    pub id: Id,
    /// The program whose files these are, by the name it goes by.
    pub owner: String,
    pub role: Role,
    pub path: PathBuf,
    pub project: Option<Arc<Project>>,
    /// Tells it from others of its owner, role and project: a subagent, a profile, a file name.
    pub label: Option<String>,
    /// The file that the readers load, if they cap it.
    pub index: Option<PathBuf>,
    pub readers: Vec<Reader>,
    /// False if writing here would create the folder of an agent that the person does not have.
    pub present: bool,
    pub hidden: bool,
    /// Why nothing may be written here.
    pub read_only: Option<Refusal>,
    /// A hash of the owner's settings that its items depend on. When it changes, the files are read again.
    #[serde(default)]
    #[ts(skip)]
    pub settings: Id,
}

impl Store {
    pub fn new(owner: &str, role: Role, path: PathBuf) -> Self {
        Self {
            id: Id::of_path(&path).and(owner).and(name_of(role)),
            owner: owner.into(),
            role,
            path,
            project: None,
            label: None,
            index: None,
            readers: Vec::new(),
            present: true,
            hidden: false,
            read_only: None,
            settings: Id::default(),
        }
    }

    /// The id of the one store of [`Role::Settings`].
    pub fn settings_id() -> Id {
        Id::of("settings")
    }

    /// A label of those parts that there are.
    pub fn label_of(parts: &[Option<&str>]) -> Option<String> {
        let parts: Vec<&str> = parts.iter().flatten().copied().collect();
        (!parts.is_empty()).then(|| parts.join(" · "))
    }

    /// The id that this store would have at another path.
    pub fn id_at(&self, path: PathBuf) -> Id {
        Self::new(&self.owner, self.role, path).id
    }

    /// Whether its files lie in its project's folder, and so go wherever that goes.
    pub fn is_in_project(&self) -> bool {
        self.project_folder().is_some_and(|folder| self.path.starts_with(folder))
    }

    pub fn project_id(&self) -> Option<Id> {
        self.project.as_ref().map(|project| project.id)
    }

    pub fn project_folder(&self) -> Option<&Path> {
        self.project.as_ref()?.folder.as_deref()
    }

    /// "About you", "Claude Code notes".
    pub fn name(&self) -> Phrase {
        let name = if self.owner == NOTES_FOLDER {
            Phrase::new("store-notes-folder")
        } else {
            Phrase::new(format!("store-{}", name_of(self.role))).with("owner", &*self.owner)
        };
        match &self.label {
            Some(label) => Phrase::new("store-labelled").with("name", name).with("label", &**label),
            None => name,
        }
    }

    /// The project's name, or "Global".
    pub fn place(&self) -> Phrase {
        place_of(self.project.as_deref())
    }
}

/// The owner of a folder of notes that no agent is known to read.
pub const NOTES_FOLDER: &str = "Notes folder";

pub fn place_of(project: Option<&Project>) -> Phrase {
    project.map_or_else(|| Phrase::new("place-global"), |project| Phrase::verbatim(&project.name))
}

/// What was learned about one owner while looking for its stores.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundAgent {
    pub name: String,
    pub installed: bool,
    pub looked_in: Vec<PathBuf>,
    /// Which of its writes bypass a queue, and where its review is turned on.
    pub advice: Vec<Phrase>,
}
