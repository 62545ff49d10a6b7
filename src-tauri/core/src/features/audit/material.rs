//! What an audit of one project may be given, and which of that it has yet to judge.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::features::checkup::neighbours::Neighbours;
use crate::features::checkup::{confirmed, last_written};
use crate::features::display::row::parts;
use crate::features::mcp::{Scope, refusal};
use crate::model::policy::{AgentRequest, Proposal};
use crate::model::verdict::Verdict;
use crate::model::{Base, Can, Id, Item, Kind, Part, Result, Role, Store, shortened};
use crate::text::credential::Masker;

/// Files of variables that are meant to be shared.
const SHARED_VARIABLES: [&str; 4] = [".example", ".sample", ".template", ".dist"];

/// Logs and todos record a moment, and claim nothing about the present.
pub fn makes_claims(kind: Kind) -> bool {
    matches!(kind, Kind::Note | Kind::Fact | Kind::Entity)
}

pub struct Material<'a> {
    pub scope: &'a Scope,
    /// The project's, with links resolved.
    pub folder: PathBuf,
    /// The project's memories and the global ones, as far as the agent may see them.
    pub items: Vec<&'a Item>,
    /// The proposals that wait, by the item that each is about.
    waiting: HashMap<Id, &'a Proposal>,
}

/// The project's own memories. Global ones cannot be judged by one project's code, and are only neighbours.
#[derive(Default)]
pub struct Queue<'a> {
    pub left: Vec<&'a Item>,
    /// How many have a verdict already.
    pub audited: usize,
    /// How many are confirmed, or have a proposal waiting from elsewhere.
    pub settled: usize,
}

impl<'a> Material<'a> {
    pub fn of(scope: &'a Scope) -> Self {
        let mut material =
            Self { scope, folder: disk::real(scope.folder()), items: Vec::new(), waiting: HashMap::new() };
        let branch = disk::git::branch(scope.folder());
        for store in scope.snapshot.catalog.stores() {
            if !makes_claims(store.role.kind()) || !scope.reaches(store) {
                continue;
            }
            for item in scope.snapshot.catalog.items(store.id) {
                let is_memory = match item.kind {
                    // It is shown without its lines about hidden notes.
                    Kind::Index => !material.prose_of(item).is_empty(),
                    kind => makes_claims(kind) && scope.sees(item),
                };
                if is_memory && !item.archived && scope.applies_on(item, branch.as_ref()) {
                    material.items.push(item);
                }
            }
        }
        for proposal in scope.snapshot.marks.proposals() {
            material.waiting.extend(proposal.before.as_ref().map(|before| (before.id, proposal)));
        }
        material
    }

    pub fn find(&self, id: &str) -> Result<&'a Item> {
        let wanted = id.trim().parse::<Id>().ok();
        self.items.iter().copied().find(|item| Some(item.id) == wanted).ok_or_else(|| {
            refusal(format!("There is no memory {} here. Use an id that audit_next gave.", shortened(id, 40)))
        })
    }

    /// What an index says besides its headings and its notes' lines, which are judged with the notes.
    pub fn prose_of(&self, index: &Item) -> Vec<&'a Item> {
        let Some(reading) = self.scope.snapshot.catalog.reading(index.store, &index.path) else {
            return Vec::new();
        };
        let is_prose = |part: &&Item| {
            !part.is_pointer() && !part.text.starts_with('#') && part.text.contains(char::is_alphanumeric)
        };
        reading
            .parts()
            .iter()
            .filter(is_prose)
            .filter(|part| part.can(Can::Edit) && self.scope.sees(part))
            .collect()
    }

    /// An index is compared by its prose alone. Its lines would make it every note's neighbour.
    pub fn nearest(&self, item: &'a Item, count: usize) -> Vec<&'a Item> {
        let compared = |item: &'a Item| {
            if item.kind != Kind::Index {
                return Cow::Borrowed(item);
            }
            let prose: Vec<&str> = self.prose_of(item).into_iter().map(|passage| &*passage.text).collect();
            Cow::Owned(Item { text: prose.join("\n"), ..item.clone() })
        };
        let all: Vec<Cow<Item>> = self.items.iter().copied().map(compared).collect();
        let all: Vec<&Item> = all.iter().map(AsRef::as_ref).collect();
        let nearest = Neighbours::among(&all).nearest(&compared(item), count);
        nearest.iter().filter_map(|near| self.scope.snapshot.catalog.item(near.id).ok()).collect()
    }

    /// An item's parts as the agent gets them: with credentials masked, and without what they say of hidden notes.
    pub fn shown(&self, item: &Item) -> Base {
        let catalog = &self.scope.snapshot.catalog;
        let mut shown = parts(catalog, item);
        let text = match catalog.store(item.store) {
            Ok(store) if item.kind == Kind::Index => {
                catalog.survey().without_hidden_lines(store, &item.text).into()
            }
            _ => self.scope.as_given(item).text.clone(),
        };
        shown.insert(Part::Text, text);
        // A note may share its line with a hidden one.
        let pointer = catalog.item(Item::pointer_id(item.store, item.id));
        if pointer.is_ok_and(|line| !self.scope.sees(line)) {
            shown.remove(&Part::Hook);
            shown.remove(&Part::Title);
        }
        let masker = Masker::of(shown.values().map(String::as_str));
        shown.into_iter().map(|(part, text)| (part, masker.mask(&text))).collect()
    }

    /// Changes whenever anything that a verdict on the item is about does.
    pub fn wording(&self, item: &Item) -> Id {
        if item.kind == Kind::Index {
            return self.prose_of(item).iter().fold(item.id, |hash, passage| hash.join(passage.version));
        }
        parts(&self.scope.snapshot.catalog, item).values().fold(item.id, |hash, text| hash.and(text))
    }

    pub fn has_proposal(&self, item: &Item) -> bool {
        self.waiting
            .get(&item.id)
            .and_then(|proposal| proposal.before.as_ref())
            .is_some_and(|before| before.version == item.version)
    }

    /// A client has one proposal for an item, so another drops the first. One about an older text is no loss.
    pub fn would_displace(&self, client: &str, request: &AgentRequest) -> bool {
        let snapshot = &self.scope.snapshot;
        let is_current =
            |old: &Item| snapshot.catalog.item(old.id).is_ok_and(|now| now.version == old.version);
        let subject = request.target().map(|target| target.id);
        snapshot.marks.proposals().any(|waiting| {
            let is_about_it =
                waiting.before.as_ref().is_some_and(|old| Some(old.id) == subject && is_current(old));
            is_about_it && waiting.client == client && waiting.wish != *request
        })
    }

    pub fn is_proposed_to_go(&self, item: Id) -> bool {
        self.waiting.get(&item).is_some_and(|proposal| !proposal.intent.brings_text())
    }

    fn is_settled(&self, item: &Item) -> bool {
        let is_settled =
            |one: &Item| confirmed::when(&self.scope.snapshot, one).is_some() || self.has_proposal(one);
        is_settled(item) || item.kind == Kind::Index && self.prose_of(item).into_iter().all(is_settled)
    }

    /// Where a verdict could not become a proposal, asking for one would only cost the person money.
    fn takes_proposals(&self, store: &Store) -> bool {
        store.project.is_some() && store.read_only.is_none() && self.scope.access(store).is_ok()
    }

    /// The oldest first.
    pub fn queue(&self, verdicts: &HashMap<Id, Verdict>) -> Queue<'a> {
        let stores = self.scope.snapshot.catalog.stores().filter(|store| self.takes_proposals(store));
        let stores: HashSet<Id> = stores.map(|store| store.id).collect();
        let mut queue = Queue::default();
        for &item in self.items.iter().filter(|item| stores.contains(&item.store)) {
            if verdicts.contains_key(&self.wording(item)) {
                queue.audited += 1;
            } else if self.is_settled(item) {
                queue.settled += 1;
            } else {
                queue.left.push(item);
            }
        }
        queue.left.sort_by_cached_key(|item| last_written(&self.scope.snapshot, item));
        queue
    }

    /// How many of a project's memories are in stores that agents may not read, or may not propose changes to.
    pub fn withheld_of(&self, project: Id) -> usize {
        let is_withheld = |store: &Store| {
            store.project_id() == Some(project)
                && makes_claims(store.role.kind())
                && !(self.scope.reaches(store) && self.takes_proposals(store))
        };
        let items = self.scope.snapshot.catalog.items_in(is_withheld);
        items.iter().filter(|item| makes_claims(item.kind) && !item.archived).count()
    }

    /// Of a path whose links are resolved.
    pub fn is_kept_out(&self, path: &Path) -> bool {
        self.kept_out().iter().any(|kept| path.starts_with(kept))
    }

    /// What the agent may not read in the project: what the person hid, memory (which it gets only in bundles, where
    /// hiding and masking apply), and the files that usually hold a project's secrets.
    pub fn kept_out(&self) -> Vec<PathBuf> {
        let snapshot = &self.scope.snapshot;
        let mut paths: Vec<PathBuf> = snapshot.settings.hidden.iter().cloned().collect();
        for open_store in snapshot.catalog.survey().open_stores() {
            let store = &open_store.store;
            if store.hidden || !matches!(store.role, Role::Instructions | Role::Skills | Role::Settings) {
                // A store may be the project's whole folder.
                if disk::real(&store.path) == self.folder {
                    paths.extend(snapshot.catalog.paths(open_store).map(PathBuf::from));
                }
                paths.push(store.path.clone());
            }
        }
        // Git's folder has copies of whatever of these was committed, and a remote's address may hold a token.
        paths.push(self.folder.join(".git"));
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let holds_variables = name == ".env" || name.starts_with(".env.");
            if holds_variables && !SHARED_VARIABLES.iter().any(|end| name.ends_with(end)) {
                paths.push(entry.path());
            }
        }
        let mut inside: Vec<PathBuf> = paths.iter().map(|path| disk::real(path)).collect();
        inside.retain(|path| path.starts_with(&self.folder) && *path != self.folder && path.exists());
        inside.sort();
        inside.dedup_by(|path, outer| path.starts_with(outer));
        inside
    }
}
