//! Memory as an agent that comes through Memtend meets it: the global stores and those of its own project.
//!
//! What is written here is read by a model, so it is in English whatever the person's language.

pub mod guard;
pub mod notes;
pub mod policies;
pub mod recall;
pub mod skills;
pub mod todos;
pub mod tracks;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::Scene;
use super::context::{is_dsh_only, withheld};
use crate::disk::git;
use crate::format::head;
use crate::format::queue::{KEY_REASON, Suggested};
use crate::model::policy::{Access, Wish};
use crate::model::{Fields, Id, Item, Kind, Phrase, Refusal, Result, Role, Store, Tags};
use crate::owner::engramory::{Seat, seats};
use crate::owner::evolve::Root;
use crate::write::agent::Route;

/// The most bytes of one entry or note that an agent writes.
const TEXT_LIMIT: usize = 64 << 10;
/// The most characters of one list.
const LIST_LIMIT: usize = 40_000;
const PER_PROJECT: [Role; 3] = [Role::ProjectFacts, Role::ProjectLog, Role::ProjectTodos];

/// A refusal that tells the model what to do instead.
pub fn refusal(text: impl AsRef<str>) -> Refusal {
    Refusal::Invalid { why: Phrase::verbatim(text.as_ref()) }
}

/// Those of `lines` from `offset` that fit, then how to get the others.
fn page(lines: &[String], offset: usize, limit: usize) -> String {
    let mut used = 0;
    let fits = |line: &&String| {
        let is_first = used == 0;
        used += line.chars().count() + 1;
        is_first || used <= LIST_LIMIT
    };
    let mut shown: Vec<String> = lines.iter().skip(offset).take(limit).take_while(fits).cloned().collect();
    let next = offset.saturating_add(shown.len());
    if next < lines.len() {
        shown.push(format!("({} more not shown. Repeat the call with offset={next}.)", lines.len() - next));
    }
    if shown.is_empty() { "Nothing found.".into() } else { shown.join("\n") }
}

/// One client's reach, at one moment.
pub struct Scope {
    pub scene: Scene,
    pub client: String,
    folder: PathBuf,
    /// The folders whose notes and skills apply here: up to the top of the checkout, and a worktree's main checkout.
    around: Vec<PathBuf>,
    /// Memory Evolve's stores for the folder, which it may share with other clones.
    own: OnceCell<Vec<Id>>,
}

impl Scope {
    pub fn new(scene: Scene, folder: &Path, client: &str) -> Self {
        let top = git::root(folder).unwrap_or(folder);
        let above = folder.ancestors().take_while(|place| place.starts_with(top)).map(PathBuf::from);
        Self {
            scene,
            client: client.into(),
            folder: folder.into(),
            own: OnceCell::new(),
            around: above.chain(git::main_checkout(folder)).collect(),
        }
    }

    fn cwd(&self) -> String {
        self.folder.to_string_lossy().into()
    }

    /// Memory Evolve's folder, which is a store even for someone who does not have the plugin.
    fn root(&self) -> Result<&Root> {
        let survey = self.scene.catalog.survey();
        Seat::chosen(&seats(&survey.dsh), None)?.evolve_root(survey).ok_or(Refusal::CannotHold)
    }

    fn unless_withheld(&self, store: Id) -> Result<&Store> {
        let store = self.scene.catalog.store(store)?;
        match withheld(&self.scene, store) {
            None => Ok(store),
            Some(_) => Err(refusal("The user keeps that store from agents. Carry on without it.")),
        }
    }

    /// One of Memory Evolve's stores.
    pub fn store(&self, role: Role) -> Result<&Store> {
        self.unless_withheld(self.root()?.store(role, Some(&self.cwd()))?)
    }

    /// What waits for the person is not memory yet, and the scratch pad is the person's own.
    pub fn reaches(&self, store: &Store) -> bool {
        let applies = match store.role {
            Role::Suggestions | Role::PendingSkills | Role::TodoArchive => false,
            Role::Scratch | Role::Instructions | Role::Settings => false,
            role if role.is_per_project() => {
                let own = || PER_PROJECT.iter().filter_map(|role| Some(self.store(*role).ok()?.id)).collect();
                self.own.get_or_init(own).contains(&store.id)
            }
            _ => {
                store.project.is_none()
                    || self.around.iter().any(|folder| Some(&**folder) == store.project_folder())
            }
        };
        // A named home is another machine's, or another account's.
        let is_here = self.scene.catalog.survey().home_at(&store.path).is_none();
        applies && is_here && withheld(&self.scene, store).is_none()
    }

    fn stores(&self, role: Role) -> Vec<&Store> {
        self.scene.catalog.stores().filter(|store| store.role == role && self.reaches(store)).collect()
    }

    /// Of an item in a store that it reaches.
    fn sees(&self, item: &Item) -> bool {
        let label = item.tags().and_then(|tags| tags.label.as_ref());
        !is_dsh_only(item) && label.is_none_or(|label| *label == head::project_label(&self.cwd()))
    }

    fn items(&self, store: &Store) -> Vec<&Item> {
        self.scene
            .catalog
            .items_in(|one| one.id == store.id)
            .into_iter()
            .filter(|item| self.sees(item))
            .collect()
    }

    fn access(&self, store: &Store) -> Result<Access> {
        match self.scene.settings.preferences.access(store, &self.client) {
            Access::Read => Err(refusal(
                "The user lets agents only read that store. Tell them what you would have saved.",
            )),
            access => Ok(access),
        }
    }

    /// To Memory Evolve's queue, whatever else the policy allows.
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

    /// The way that the person's policy has for a wish.
    pub fn route(&self, mut wish: Wish, reason: Option<&str>) -> Result<Route> {
        let store = match &wish {
            Wish::Add(store, _) | Wish::Graph(store, _) => *store,
            wish => self.scene.catalog.item(wish.target().ok_or(Refusal::Changed)?.id)?.store,
        };
        let store = self.scene.catalog.store(store)?;
        check_size(reason.map_or(0, str::len))?;
        if let Some(fields) = wish.fields_mut() {
            fields.allow_credential = None;
            let texts = [&fields.text, &fields.title, &fields.description, &fields.category];
            // Skills have a limit of their own.
            check_size(
                texts.into_iter().flatten().filter(|_| store.role != Role::Skills).map(String::len).sum(),
            )?;
        }
        Ok(match (self.access(store)?, wish) {
            (Access::Write, wish) => Route::Write(wish),
            (_, Wish::Add(_, fields)) if store.role == Role::Skills => {
                Route::Pend(Wish::Add(self.store(Role::PendingSkills)?.id, fields))
            }
            (_, Wish::Add(_, fields)) if store.role.kind() == Kind::Fact => {
                let usual = if store.role == Role::ProjectFacts {
                    KEY_REASON.into()
                } else {
                    format!("Added by {}", self.client)
                };
                self.suggest(store.role, &tagged(&fields)?, reason.unwrap_or(&usual))?
            }
            (_, wish) => Route::Propose(wish),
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
        branches: head::checked_branches(fields.branches.as_deref().unwrap_or_default())?,
        summary: fields.description.as_deref().and_then(head::clean_summary),
        ..Tags::default()
    };
    Ok(head::written(&tags) + crate::format::entries::checked(fields.text.as_deref().unwrap_or(""))?)
}
