//! Every record that the history holds as JSON, as the current format has it.
//!
//! A new field goes in a record's `added` or `not_stored` list, and a new variant gets a name. Anything else, such
//! as renaming a stored field or dropping a variant, needs a migration that rewrites the rows.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::{Date, Time};

use super::{Storable, stored_enum, stored_struct};
use crate::engine::Remembered;
use crate::model::policy::{AgentRequest, Intent, Proposal, Withheld, WithheldPart};
use crate::model::sync::{Arrival, ArrivalPart, Holdup};
use crate::model::verdict::{Evidence, Grounds, Verdict};
use crate::model::*;

// Marks.

stored_enum! {
    StoredMarkKind for MarkKind {
        "saved" => Saved,
        "proposal" => Proposal,
        "later" => Later,
        "removed" => Removed,
        "editing" => Editing,
        "dismissed" => Dismissed,
        "pinned" => Pinned,
        "destination" => Destination,
        "on_branch" => OnBranch,
        "synced" => Synced,
        "confirmed" => Confirmed,
    }
}

stored_enum! {
    StoredMark for Mark {
        "saved" => Saved(saved: Box<Saved>),
        "proposal" => Proposal(proposal: Box<Proposal>),
        "until" => Until(end: Timestamp),
        "set" => Set,
        "store" => Store(store: Id),
        "confirmed" => Confirmed(confirmation: Confirmation),
    }
}

stored_struct! {
    StoredConfirmation for Confirmation { words: Id, time: Timestamp }
}

stored_struct! {
    StoredSaved for Saved {
        operation: OperationId,
        time: Timestamp,
        before: Option<Item>,
        after: Option<Item>,
        archived: Option<Item>,
    }
    added { former_ids: Vec<Id> }
}

// Proposals.

stored_struct! {
    StoredProposal for Proposal {
        wish: AgentRequest,
        intent: Intent,
        client: String,
        reason: Option<String>,
        time: Timestamp,
        item: Item,
        before: Option<Item>,
    }
    added { grounds: Option<Grounds>, line_version: Option<Id> }
}

stored_struct! {
    StoredGrounds for Grounds { verdict: Verdict, evidence: Vec<Evidence> }
}

stored_struct! {
    StoredEvidence for Evidence {
        quote: Option<String>,
        path: Option<String>,
        line: Option<u32>,
        item: Option<Id>,
    }
    added { absent: bool }
}

stored_enum! {
    StoredVerdict for Verdict {
        "true" => True,
        "outdated" => Outdated,
        "contradicts" => Contradicts,
        "finished" => Finished,
        "overlaps" => Overlaps,
        "unwanted" => Unwanted,
    }
}

stored_enum! {
    StoredAgentRequest for AgentRequest {
        "add" => Add(store: Id, fields: Fields),
        "edit" => Edit(target: Target, fields: Fields),
        "replace" => Replace(target: Target, fields: Fields),
        "archive" => Archive(target: Target),
        "delete" => Delete(target: Target),
        "graph" => Graph(store: Id, call: serde_json::Value),
        "import" => Import(withheld: Box<Withheld>, fields: Fields),
        "sync" => Sync(arrival: Box<Arrival>, fields: Fields),
    }
}

stored_struct! {
    StoredArrival for Arrival { id: Id, store: Id, why: Holdup, parts: Vec<ArrivalPart> }
}

stored_struct! {
    StoredArrivalPart for ArrivalPart {
        id: Id,
        path: PathBuf,
        is_piece: bool,
        here: Option<String>,
        there: Option<String>,
        is_runnable: bool,
    }
}

stored_enum! {
    StoredHoldup for Holdup {
        "conflict" => Conflict,
        "approval" => Approval,
        "scan" => Scan,
        "forgotten" => Forgotten,
        "wipe_here" => WipeHere,
        "wipe_there" => WipeThere,
        "undone" => Undone,
    }
}

stored_struct! {
    StoredWithheld for Withheld { store: Id, was_forgotten: bool, parts: Vec<WithheldPart> }
}

stored_struct! {
    StoredWithheldPart for WithheldPart { path: PathBuf, text: String, precedes: Vec<Id> }
}

stored_enum! {
    StoredIntent for Intent { "add" => Add, "change" => Change, "archive" => Archive, "delete" => Delete }
}

stored_struct! {
    StoredTarget for Target { id: Id, version: Option<Id> }
}

stored_struct! {
    StoredFields for Fields {
        text: Option<String>,
        title: Option<String>,
        description: Option<String>,
        item_type: Option<String>,
        allow_credential: Option<bool>,
    }
    flattened { note: NoteFields, fact: FactFields, todo: TodoFields, stamp: StampFields }
    not_stored { original }
}

stored_struct! {
    StoredNoteFields for NoteFields {
        hook: Option<String>,
        name: Option<String>,
        why: Option<String>,
        how: Option<String>,
    }
}

stored_struct! {
    StoredFactFields for FactFields { branches: Option<Vec<String>>, dsh_only: Option<bool> }
}

stored_struct! {
    StoredTodoFields for TodoFields {
        status: Option<Status>,
        quadrant: Option<String>,
        due: Option<String>,
        category: Option<String>,
    }
}

stored_struct! {
    StoredStampFields for StampFields { cwd: Option<PathBuf>, project: Option<Id>, date: Option<String> }
}

// Items, as a mark saw them.

stored_struct! {
    StoredItem for Item {
        id: Id,
        version: Id,
        kind: Kind,
        store: Id,
        path: Arc<Path>,
        line: u32,
        slot: u32,
        title: String,
        text: String,
        archived: bool,
        date: Option<Date>,
        time: Option<Time>,
        can: Cow<'static, [Can]>,
        details: Details,
    }
}

stored_enum! {
    StoredKind for Kind {
        "note" => Note,
        "fact" => Fact,
        "document" => Document,
        "entity" => Entity,
        "skill" => Skill,
        "suggestion" => Suggestion,
        "todo" => Todo,
        "log" => Log,
        "scratch" => Scratch,
        "instructions" => Instructions,
        "index" => Index,
        "index_text" => IndexText,
        "rule" => Rule,
        "relation" => Relation,
    }
}

stored_enum! {
    StoredCan for Can {
        "approve" => Approve,
        "reject" => Reject,
        "retarget" => Retarget,
        "later" => Later,
        "edit" => Edit,
        "set_branches" => SetBranches,
        "set_dsh_only" => SetDshOnly,
        "rename" => Rename,
        "move" => Move,
        "archive" => Archive,
        "restore" => Restore,
        "enable" => Enable,
        "disable" => Disable,
        "delete" => Delete,
        "forget" => Forget,
    }
}

stored_enum! {
    #[serde(tag = "of")]
    StoredDetails for Details {
        "plain" => Plain,
        "entry" => Entry(tags: Arc<Tags>),
        "note" => Note(note: Box<NoteDetails>),
        "todo" => Todo(todo: Box<TodoDetails>),
        "suggestion" => Suggestion(suggestion: Box<SuggestionDetails>),
        "skill" => Skill(skill: Box<SkillDetails>),
        "entity" => Entity(entity: Box<EntityDetails>),
        "part" => Part(part: PartDetails),
        "conflict" => Conflict(conflict: Box<ConflictDetails>),
        "document" => Document(document: Box<DocumentDetails>),
    }
}

stored_struct! {
    StoredTags for Tags {
        branches: Vec<String>,
        dsh_only: bool,
        summary: Option<String>,
        git: Option<String>,
        label: Option<String>,
    }
    added { section: Option<String>, folder: Option<String> }
}

stored_struct! {
    StoredDocument for DocumentDetails {
        description: Option<String>,
        category: Option<String>,
        folder: Option<String>,
        schedule: Option<Schedule>,
    }
}

stored_struct! {
    StoredSchedule for Schedule { times_left: Option<u32>, every: u32, countdown: u32 }
}

stored_struct! {
    StoredNote for NoteDetails {
        description: Option<String>,
        note_type: Option<String>,
        scope: Option<String>,
        created: Option<String>,
        session: Option<String>,
        other: Vec<String>,
    }
}

stored_struct! {
    StoredTodo for TodoDetails {
        todo_id: Option<String>,
        status: Status,
        quadrant: Option<Quadrant>,
        due: Option<Date>,
        category: Option<String>,
        done_at: Option<String>,
        day: Option<Date>,
    }
}

stored_enum! {
    StoredStatus for Status {
        "pending" => Pending,
        "doing" => Doing,
        "done" => Done,
        "blocked" => Blocked,
        "cancelled" => Cancelled,
    }
}

stored_enum! {
    StoredQuadrant for Quadrant { "q1" => Q1, "q2" => Q2, "q3" => Q3, "q4" => Q4 }
}

stored_struct! {
    StoredSuggestion for SuggestionDetails {
        target: Option<Role>,
        project: Option<Arc<Project>>,
        reason: Option<String>,
        hits: u32,
        session: Option<String>,
        tags: Tags,
    }
}

stored_struct! {
    StoredSkill for SkillDetails {
        folder: PathBuf,
        description: Option<String>,
        pending: bool,
        disabled: bool,
        flaw: Option<Phrase>,
    }
}

stored_struct! {
    StoredEntity for EntityDetails { entity_type: String, observations: u32 }
}

stored_struct! {
    StoredConflict for ConflictDetails { to: Option<Id>, here: Option<String>, there: Option<String> }
}

stored_struct! {
    StoredPart for PartDetails { about: Vec<Id> }
    added { headings: Vec<Id> }
}

// Summaries, which are worded only when they are shown.

stored_struct! {
    StoredPhrase for Phrase { key: Cow<'static, str>, args: BTreeMap<Cow<'static, str>, Arg> }
}

stored_enum! {
    #[serde(untagged)]
    StoredArg for Arg {
        "number" => Number(number: u64),
        "text" => Text(text: String),
        "phrase" => Phrase(phrase: Phrase),
    }
}

// Stores that have been seen.

stored_struct! {
    StoredRemembered for Remembered { store: Store, device: Option<u64>, remote: Option<String> }
    not_stored { emptied }
}

stored_struct! {
    StoredStore for Store {
        id: Id,
        owner: String,
        role: Role,
        path: PathBuf,
        project: Option<Arc<Project>>,
        label: Option<String>,
        index: Option<PathBuf>,
        readers: Vec<Reader>,
        present: bool,
        hidden: bool,
    }
    added { settings: Id }
    not_stored { read_only }
}

stored_struct! {
    StoredProject for Project { id: Id, name: String, folder: Option<PathBuf> }
}

stored_enum! {
    StoredRole for Role {
        "about_you" => AboutYou,
        "global_facts" => GlobalFacts,
        "project_facts" => ProjectFacts,
        "notes" => Notes,
        "graph" => Graph,
        "project_log" => ProjectLog,
        "daily_log" => DailyLog,
        "life_todos" => LifeTodos,
        "work_todos" => WorkTodos,
        "project_todos" => ProjectTodos,
        "daily_todos" => DailyTodos,
        "todo_archive" => TodoArchive,
        "suggestions" => Suggestions,
        "pending_skills" => PendingSkills,
        "skills" => Skills,
        "instructions" => Instructions,
        "scratch" => Scratch,
        "settings" => Settings,
        "documents" => Documents,
        "injections" => Injections,
        "prompts" => Prompts,
        "canvas" => Canvas,
        "generated" => Generated,
    }
}

stored_struct! {
    StoredReader for Reader { name: String, caps: Vec<Cap>, overflow: Overflow, skips_comments: bool }
}

stored_struct! {
    StoredCap for Cap { unit: Unit, hard: usize, soft: usize }
}

stored_enum! {
    StoredUnit for Unit {
        "lines" => Lines,
        "bytes" => Bytes,
        "utf16_units" => Utf16Units,
        "characters" => Characters,
    }
}

stored_enum! {
    StoredOverflow for Overflow { "refuses" => Refuses, "cuts" => Cuts }
}
