use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Id, Phrase, Project, Role, name_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Note,
    Fact,
    Entity,
    /// A titled text that no index lists: a prompt, a note on a canvas, a page beside an agent's memory.
    Document,
    Skill,
    Suggestion,
    Todo,
    Log,
    Scratch,
    Instructions,
    /// One bullet or paragraph of an instruction file. It is a part of the file's item, and is listed only on request.
    Rule,
    /// A note store's index. Lists leave it out unless it is asked for.
    Index,
    /// One line or block of an index. It is a part of the index's item, so no store counts it among its own.
    IndexText,
    /// A relation of a graph. It is an item only while a change to it is reviewed.
    Relation,
}

impl Kind {
    /// "3 notes".
    pub fn counted(self, count: usize) -> Phrase {
        Phrase::new(format!("count-{}", name_of(self))).with("count", count)
    }

    /// Such an item is text that a store holds besides its notes or entities.
    pub fn is_part(self) -> bool {
        matches!(self, Self::IndexText | Self::Relation)
    }

    /// Such an item is a whole file, not one entry of many.
    pub fn is_file(self) -> bool {
        matches!(self, Self::Note | Self::Skill | Self::Scratch | Self::Instructions | Self::Index)
    }
}

/// Something that a person may do to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Can {
    /// Also "keep", of something already saved.
    Approve,
    /// Also "revert".
    Reject,
    /// Approve into another store than the one suggested.
    Retarget,
    Later,
    Edit,
    SetBranches,
    SetDshOnly,
    Rename,
    Move,
    Archive,
    Restore,
    Enable,
    Disable,
    Delete,
    Forget,
}

/// A note, fact, log entry, suggestion, todo, skill, entity or scratch pad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Item {
    pub id: Id,
    /// A hash of the item's source. An action that carries it is refused once the item has changed.
    pub version: Id,
    pub kind: Kind,
    pub store: Id,
    #[ts(type = "string")]
    pub path: Arc<Path>,
    /// Where it starts in its file, from 1.
    pub line: u32,
    /// Which entry of its file it is, from 0.
    #[ts(skip)]
    pub slot: u32,
    pub title: String,
    /// The body, without stamps, tags or frontmatter. A skill's is its whole `SKILL.md`.
    pub text: String,
    pub archived: bool,
    #[ts(type = "string | null")]
    pub date: Option<Date>,
    #[ts(type = "string | null")]
    pub time: Option<Time>,
    #[ts(as = "Vec<Can>")]
    pub can: std::borrow::Cow<'static, [Can]>,
    pub details: Details,
}

/// The longest title, in characters. A list shows less.
pub const TITLE_LENGTH: usize = 100;

impl Item {
    /// An item titled by its first line, with nothing else known about it yet.
    pub fn new(store: Id, identity: Id, kind: Kind, path: &Arc<Path>, source: &str, text: String) -> Self {
        Self {
            id: store.item(identity),
            version: Id::of(source),
            kind,
            store,
            path: path.clone(),
            line: 1,
            slot: 0,
            title: shortened(text.lines().find(|line| !line.trim().is_empty()).unwrap_or(""), TITLE_LENGTH),
            text,
            archived: false,
            date: None,
            time: None,
            can: Default::default(),
            details: Details::Plain,
        }
    }

    pub fn can(&self, what: Can) -> bool {
        self.can.contains(&what)
    }

    /// A note's or skill's one-line description, or a fact's summary.
    pub fn description(&self) -> Option<&str> {
        match &self.details {
            Details::Note(note) => note.description.as_deref(),
            Details::Skill(skill) => skill.description.as_deref(),
            Details::Entry(tags) => tags.summary.as_deref(),
            Details::Document(document) => document.description.as_deref(),
            _ => None,
        }
    }

    /// The project folder that it is about, if it lies in a store that serves every project.
    pub fn folder(&self) -> Option<&str> {
        match &self.details {
            Details::Entry(tags) => tags.folder.as_deref(),
            Details::Document(document) => document.folder.as_deref(),
            _ => None,
        }
    }

    /// The items that index text or a relation is about.
    pub fn about(&self) -> &[Id] {
        if let Details::Part(part) = &self.details { &part.about } else { &[] }
    }

    /// See [`PartDetails::headings`].
    pub fn headings(&self) -> &[Id] {
        if let Details::Part(part) = &self.details { &part.headings } else { &[] }
    }

    /// Whether this index text says what `old` said, under other headings.
    pub fn is_moved_from(&self, old: &Item) -> bool {
        self.version == old.version && self.headings() != old.headings()
    }

    /// The id that the index's pointers to a note have together, whether or not there are any.
    pub fn pointer_id(store: Id, note: Id) -> Id {
        store.item(note.and("pointer"))
    }

    /// Whether this is the index text that stands for a note, as against a sentence that mentions one.
    pub fn is_pointer(&self) -> bool {
        self.about().first().is_some_and(|note| self.id == Self::pointer_id(self.store, *note))
    }

    pub fn conflict(&self) -> Option<&ConflictDetails> {
        if let Details::Conflict(conflict) = &self.details { Some(conflict) } else { None }
    }

    pub fn todo(&self) -> Option<&TodoDetails> {
        if let Details::Todo(todo) = &self.details { Some(todo) } else { None }
    }

    pub fn suggestion(&self) -> Option<&SuggestionDetails> {
        if let Details::Suggestion(suggestion) = &self.details { Some(suggestion) } else { None }
    }

    pub fn tags(&self) -> Option<&Tags> {
        match &self.details {
            Details::Entry(tags) => Some(tags),
            Details::Suggestion(suggestion) => Some(&suggestion.tags),
            _ => None,
        }
    }
}

/// At most `length` characters of `text`, ending in an ellipsis if some were left out.
pub fn shortened(text: &str, length: usize) -> String {
    let text = text.trim();
    // No text has more characters than bytes, so a short one need not be counted.
    if text.len() <= length {
        return text.into();
    }
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum Details {
    Plain,
    /// Shared, since most entries of a log have the same.
    Entry(Arc<Tags>),
    Note(Box<NoteDetails>),
    Todo(Box<TodoDetails>),
    Suggestion(Box<SuggestionDetails>),
    Skill(Box<SkillDetails>),
    Entity(Box<EntityDetails>),
    Document(Box<DocumentDetails>),
    Part(PartDetails),
    Conflict(Box<ConflictDetails>),
}

/// An entry that an agent's own sync could not merge. A side that deleted it is absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ConflictDetails {
    /// The store that it belongs in, if Memtend knows that one.
    pub to: Option<Id>,
    #[serde(skip)]
    pub here: Option<String>,
    #[serde(skip)]
    pub there: Option<String>,
}

/// Of index text or a relation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct PartDetails {
    /// The note that an index line stands for, or the two ends of a relation. They need not exist.
    pub about: Vec<Id>,
    /// The ids of the headings that index text stands under, outermost first. Those that are only layout are left out.
    pub headings: Vec<Id>,
}

/// The tags at the head of a fact or log entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Tags {
    /// The branches that it applies to. None means all.
    pub branches: Vec<String>,
    pub dsh_only: bool,
    pub summary: Option<String>,
    /// The branch that it was written on.
    pub git: Option<String>,
    /// The project that a daily log entry is about.
    pub label: Option<String>,
    /// The heading that it stands under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub section: Option<String>,
    /// See [`Item::folder`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub folder: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct DocumentDetails {
    pub description: Option<String>,
    pub category: Option<String>,
    /// See [`Item::folder`].
    pub folder: Option<String>,
    pub schedule: Option<Schedule>,
}

/// When an injection is put in the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Schedule {
    /// How many more times. None means without end.
    pub times_left: Option<u32>,
    /// The turns from one time to the next.
    pub every: u32,
    /// The turns until the next time.
    pub countdown: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct NoteDetails {
    pub description: Option<String>,
    pub note_type: Option<String>,
    pub scope: Option<String>,
    pub created: Option<String>,
    pub session: Option<String>,
    /// The lines of its frontmatter that are none of the usual ones. The agent reads those too.
    pub other: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Pending,
    Doing,
    Done,
    Blocked,
    Cancelled,
}

impl Status {
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Done | Self::Cancelled)
    }
}

/// Important and urgent; important; urgent; neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Quadrant {
    Q1,
    Q2,
    Q3,
    Q4,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct TodoDetails {
    /// The eight hex digits by which the agent knows it.
    pub todo_id: Option<String>,
    pub status: Status,
    pub quadrant: Option<Quadrant>,
    #[ts(type = "string | null")]
    pub due: Option<Date>,
    pub category: Option<String>,
    pub done_at: Option<String>,
    /// The day whose list a daily todo is on.
    #[ts(type = "string | null")]
    pub day: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SuggestionDetails {
    /// The sort of store that the agent meant it for, if Memtend knows that sort.
    pub target: Option<Role>,
    /// The project that the agent was working in.
    pub project: Option<Arc<Project>>,
    pub reason: Option<String>,
    pub hits: u32,
    pub session: Option<String>,
    pub tags: Tags,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SkillDetails {
    pub folder: PathBuf,
    pub description: Option<String>,
    pub pending: bool,
    pub disabled: bool,
    /// Why an agent would skip it.
    pub flaw: Option<Phrase>,
}

/// An entity's title is its name, and its text is its observations, one to a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct EntityDetails {
    pub entity_type: String,
    pub observations: u32,
}
