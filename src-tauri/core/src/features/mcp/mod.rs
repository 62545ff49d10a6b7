//! Memory as an agent that comes through Memtend meets it: the global stores and those of its own project.
//!
//! What is written here is read by a model, so it is in English whatever the person's language.

pub mod calls;
pub mod connection;
pub mod index_advice;
mod landmarks;
pub mod notes;
pub mod places;
pub mod policies;
pub mod recall;
pub mod skills;
pub mod todos;
pub mod tracks;

use std::path::{Path, PathBuf};

use crate::engine::Snapshot;
use crate::engine::audience::{Audience, Withheld};
use crate::features::actions::requests::Route;
use crate::model::policy::{Access, AgentRequest};
use crate::model::{Fields, Id, Item, Kind, Phrase, Refusal, Result, Role, Store, Tags};
use crate::stores::entries::head;
use crate::stores::entries::queue::{KEY_REASON, Suggested};

/// The most bytes of one entry or note that an agent writes.
const TEXT_LIMIT: usize = 64 << 10;
/// Kept back from a page of a list, for the lines that go around it.
const PAGE_FRAME: usize = 200;

/// A refusal that tells the model what to do instead.
pub fn refusal(text: impl AsRef<str>) -> Refusal {
    Refusal::Invalid { why: Phrase::verbatim(text.as_ref()) }
}

/// One client's reach, at one moment.
pub struct Scope {
    pub snapshot: Snapshot,
    pub client: String,
    /// The most bytes that the client shows of one reply.
    pub reply_limit: usize,
    folder: PathBuf,
    audience: Audience,
}

impl Scope {
    pub fn new(snapshot: Snapshot, folder: &Path, client: &str) -> Self {
        let survey = snapshot.catalog.survey();

        let audience = Audience::new(survey, Some(folder), None);
        Self { snapshot, client: client.into(), reply_limit: usize::MAX, folder: folder.into(), audience }
    }

    /// For a client whose own settings name this graph file.
    pub fn with_graph(self, file: &Path) -> Self {
        Self { audience: self.audience.with_graph(file), ..self }
    }

    /// While the settings cannot be read no store is reached. This says why, where a list would only be empty.
    pub fn check_settings(&self) -> Result<()> {
        if self.snapshot.settings.is_readable() { Ok(()) } else { Err(Withheld::Settings.into()) }
    }

    /// At most `count` of `lines` from `offset`, as far as they fit in a reply, then how to get the others.
    fn page(&self, lines: &[String], offset: usize, count: usize) -> String {
        let mut shown = Vec::new();
        let mut used = PAGE_FRAME;
        for line in lines.iter().skip(offset).take(count) {
            used += line.len() + 1;
            if used > self.reply_limit && !shown.is_empty() {
                break;
            }
            shown.push(line.clone());
        }
        let next = offset.saturating_add(shown.len());
        if next < lines.len() {
            shown.push(format!(
                "({} more not shown. Repeat the call with offset={next}.)",
                lines.len() - next
            ));
        }
        if shown.is_empty() { "Nothing found.".into() } else { shown.join("\n") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether an item that may be limited to some branches is given on this one.
    pub(crate) fn applies_on(&self, item: &Item, branch: Option<&String>) -> bool {
        item.tags().is_none_or(|tags| self.audience.admits_branches(&tags.branches, branch))
    }

    fn cwd(&self) -> String {
        self.folder.to_string_lossy().into()
    }

    pub fn unless_withheld(&self, store: Id) -> Result<&Store> {
        let store = self.snapshot.catalog.store(store)?;
        if store.role.is_queue() {
            self.audience.may_send_to(&self.snapshot, store)?;
        } else {
            self.audience.admits(&self.snapshot, store)?;
        }
        Ok(store)
    }

    /// The store of entries that has this role here. It is there even for someone who does not have its agent.
    pub fn store(&self, role: Role) -> Result<&Store> {
        self.unless_withheld(self.store_id(role)?)
    }

    fn store_id(&self, role: Role) -> Result<Id> {
        let missing = if role.is_per_project() { Refusal::NoProject } else { Refusal::CannotHold };
        self.audience.store_in_use(role).ok_or(missing)
    }

    pub fn reaches(&self, store: &Store) -> bool {
        self.audience.admits(&self.snapshot, store).is_ok()
    }

    fn is_untrusted_notes(&self, store: &Store) -> bool {
        store.role == Role::Notes && self.audience.admits(&self.snapshot, store) == Err(Withheld::Untrusted)
    }

    fn stores(&self, role: Role) -> Vec<&Store> {
        self.snapshot.catalog.stores().filter(|store| store.role == role && self.reaches(store)).collect()
    }

    /// Of an item in a store that it reaches.
    pub(crate) fn sees(&self, item: &Item) -> bool {
        self.audience.admits_item(&self.snapshot, item)
    }

    /// Whose a store is, as a model is told: "Hermes, global".
    fn source(store: &Store) -> String {
        let place =
            store.project.as_ref().map_or("global".into(), |project| format!("project {}", project.name));
        match store.label.as_ref().filter(|label| **label != store.owner) {
            Some(label) => format!("{} ({label}), {place}", store.owner),
            None => format!("{}, {place}", store.owner),
        }
    }

    pub(crate) fn items(&self, store: &Store) -> Vec<&Item> {
        self.snapshot
            .catalog
            .items_in(|one| one.id == store.id)
            .into_iter()
            .filter(|item| self.sees(item))
            .collect()
    }

    pub(crate) fn access(&self, store: &Store) -> Result<Access> {
        match policies::of(&self.snapshot, store).access_of(&self.client, store) {
            Access::Read => Err(refusal(
                "The user lets agents only read that store. Tell them what you would have saved.",
            )),
            access => Ok(access),
        }
    }

    /// To the queue of suggestions, whatever else the policy allows.
    pub fn suggest(&self, target: Role, content: &str, reason: &str) -> Result<Route> {
        self.access(self.store(target)?)?;
        check_size(content.len() + reason.len())?;
        let content = if target.kind() == Kind::Fact { tracks::unstamped(content) } else { content };
        let suggested = Suggested {
            target,
            content: content.into(),
            reason: reason.into(),
            cwd: Some(self.cwd()),
            session: None,
        };
        Ok(Route::Queue(self.store(Role::Suggestions)?.id, suggested))
    }

    /// The way that the person's policy has for a request.
    pub fn route(&self, mut request: AgentRequest, reason: Option<&str>) -> Result<Route> {
        let store = match &request {
            AgentRequest::Add(store, _) | AgentRequest::Graph(store, _) => *store,
            request => self.snapshot.catalog.item(request.target().ok_or(Refusal::Changed)?.id)?.store,
        };
        let store = self.snapshot.catalog.store(store)?;
        let may_only_propose = matches!(request, AgentRequest::Add(..)) && self.is_untrusted_notes(store);
        if !may_only_propose {
            self.unless_withheld(store.id)?;
        }
        check_size(reason.map_or(0, str::len))?;
        if let Some(fields) = request.fields_mut() {
            fields.allow_credential = None;
            let texts = [&fields.text, &fields.title, &fields.description, &fields.todo.category];
            // Skills have a limit of their own.
            check_size(
                texts.into_iter().flatten().filter(|_| store.role != Role::Skills).map(String::len).sum(),
            )?;
        }
        Ok(match (self.access(store)?, request) {
            (Access::Write, request) if !may_only_propose => Route::Write(request),
            (_, AgentRequest::Add(_, fields)) if store.role == Role::Skills => {
                Route::Pend(AgentRequest::Add(self.store(Role::PendingSkills)?.id, fields))
            }
            (_, AgentRequest::Add(_, fields)) if store.role.kind() == Kind::Fact => {
                let usual = if store.role == Role::ProjectFacts {
                    KEY_REASON.into()
                } else {
                    format!("Added by {}", self.client)
                };
                self.suggest(store.role, &tagged(&fields)?, reason.unwrap_or(&usual))?
            }
            (_, request) => Route::Propose(request),
        })
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= TEXT_LIMIT {
        return Ok(());
    }
    Err(refusal(format!(
        "That is {bytes} bytes of text; the limit is {TEXT_LIMIT}. Save the conclusion, not the material."
    )))
}

/// A fact as the queue carries it.
pub fn tagged(fields: &Fields) -> Result<String> {
    let tags = Tags {
        branches: head::checked_branches(fields.fact.branches.as_deref().unwrap_or_default())?,
        summary: fields.description.as_deref().and_then(head::clean_summary),
        ..Tags::default()
    };
    Ok(head::written(&tags) + crate::stores::entries::checked(fields.text.as_deref().unwrap_or(""))?)
}
