//! Agents that come through Memtend: a client's connection, the hook, and the person's say over both.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::disk::{self, Home, Stamp};
use crate::engine::{Agent, Agents, OpenStore};
use crate::features::actions::requests::{Fate, Request, Route};
use crate::features::connect::Connect;
use crate::features::context;
use crate::features::context::{Context, ContextQuery};
use crate::features::graph::changes::Reply;
use crate::features::mcp::landmarks::{Landmarks, Places};
use crate::features::mcp::{Scope, policies, refusal};
use crate::model::policy::{AgentRequest, Policy};
use crate::model::{Actor, Clock, Id, Item, Kind, Outcome, Refusal, Result, Role, Store};
use crate::session::{SETTINGS_FILE, Session, settings};
use crate::stores::graph::file::source_of;
use crate::text::graph::Graph;
use crate::words::Words;

impl Session {
    pub fn set_policy(&self, store: Id, policy: Policy) -> Result<()> {
        let store = self.catalog().store(store)?.clone();
        policies::check(self.agents, &store, &policy)?;
        let unless_set = policies::unless_set(&self.snapshot(), &store);
        let ids = self.catalog().survey().aliases().ids(&store);
        self.change_settings(|settings| {
            let policies = &mut settings.preferences.policies;
            policies.retain(|id, _| !ids.contains(id));
            if policy != unless_set {
                policies.insert(store.id, policy);
            }
        })
    }

    /// What the hook gives Claude Code at the start of a conversation.
    pub fn briefing(&self, query: &ContextQuery) -> Result<Context> {
        context::briefing(&self.snapshot(), query, &Words::new(self.language()))
    }

    pub fn connect(&self, connect: &Connect) -> Result<Outcome> {
        Ok(Outcome { seen: vec![connect.seen()], ..self.apply(connect)? })
    }
}

/// What came of one request.
pub struct Granted {
    pub fate: Fate,
    /// The item as it was written.
    pub item: Option<Item>,
}

/// One client, for as long as it stays. Nothing watches for it, so every call checks the disk.
pub struct Connection {
    home: Home,
    agents: Agents,
    folder: PathBuf,
    graph: PathBuf,
    /// The agent whose format graphs are in.
    graph_owner: Option<&'static dyn Agent>,
    pub client: String,
    /// Opened when first needed. Reading the graph needs none.
    session: OnceCell<Session>,
    /// While these stand, the stores are where they were found.
    landmarks: RefCell<Option<Landmarks>>,
    /// The graph's open store, which keeps the parsed file, with the stamp of the settings that let it be read.
    open_store: Option<(Option<Stamp>, Arc<OpenStore>)>,
    /// The version in which each note and skill was last read.
    read: HashMap<Id, Id>,
}

impl Connection {
    /// `graph` is the file that the client's settings name, if they name one.
    pub fn with_agents(home: Home, agents: Agents, folder: &Path, graph: Option<&str>) -> Self {
        let folder = disk::absolute(folder);
        let named = graph.map(|file| disk::absolute(&folder.join(home.expand(file))));
        let (graph_owner, usual) =
            agents.iter().find_map(|agent| Some((agent, agent.tools()?.usual_graph(&home)?))).unzip();
        Self {
            graph: named.clone().or(usual).unwrap_or_default(),
            graph_owner,
            home: Home { working: Some(folder.clone()), graph: named, ..home },
            agents,
            folder,
            client: String::new(),
            session: OnceCell::new(),
            landmarks: RefCell::default(),
            open_store: None,
            read: HashMap::new(),
        }
    }

    /// With the stores and the settings as they are now.
    fn surveyed(&self) -> &Session {
        let Some(session) = self.session.get() else { return self.session() };
        let mut landmarks = self.landmarks.borrow_mut();
        if !landmarks.as_ref().is_some_and(Landmarks::are_unchanged) {
            *landmarks = self.survey_again(session);
        }
        session
    }

    /// Gives landmarks that vouch for the new survey. They are taken first, so that no change can fall between.
    fn survey_again(&self, session: &Session) -> Option<Landmarks> {
        // What is hidden follows links and renames anywhere, which only a whole search sees.
        if !session.catalog().survey().hides_nothing() {
            session.survey_again();
            return None;
        }
        let places = || Places::of(&self.scope_in(session));
        let landmarks = Landmarks::take(places());
        let are_settled = landmarks.are_settled();
        session.survey_again();
        let hides_nothing = session.catalog().survey().hides_nothing();
        (are_settled && hides_nothing && landmarks.cover(&places())).then_some(landmarks)
    }

    pub fn session(&self) -> &Session {
        self.session.get_or_init(|| Session::with_agents(self.home.clone(), self.agents, Clock::default()))
    }

    pub fn check_folder(&self, cwd: &str) -> Result<()> {
        if disk::real(&self.folder.join(cwd)) == disk::real(&self.folder) {
            return Ok(());
        }
        Err(refusal(format!("This server is for {} only. Leave `cwd` out.", self.folder.display())))
    }

    /// What the client can reach, with its stores of these kinds read again where they have changed.
    pub fn scope(&self, kinds: impl Fn(Kind) -> bool) -> Scope {
        let session = self.surveyed();
        let scope = self.scope_in(session);
        let stores =
            scope.snapshot.catalog.stores().filter(|store| kinds(store.role.kind()) && scope.reaches(store));
        session.refresh(stores.map(|store| store.id), &HashSet::new());
        self.scope_in(session)
    }

    fn scope_in(&self, session: &Session) -> Scope {
        Scope::new(session.snapshot(), &self.folder, &self.client).with_graph(&self.graph)
    }

    fn graph_in(&self, session: &Session) -> Result<Arc<OpenStore>> {
        let scope = self.scope_in(session);
        scope.check_settings()?;
        let real = disk::real(&self.graph);
        let mut graphs = scope
            .snapshot
            .catalog
            .survey()
            .open_stores()
            .iter()
            .filter(|open_store| open_store.store.role == Role::Graph);
        let open_store = graphs.find(|open_store| disk::real(&open_store.store.path) == real);
        let open_store = open_store.filter(|open_store| scope.reaches(&open_store.store));
        open_store
            .cloned()
            .ok_or_else(|| refusal("The user keeps this graph from agents. Carry on without it."))
    }

    /// Only hiding withholds the client's own graph, so with nothing hidden no store need be looked for.
    fn graph_without_survey(&self) -> Option<Arc<OpenStore>> {
        let (settings, _) = settings::load(&self.home, self.agents);
        let hides_nothing =
            settings.is_readable() && settings.hidden.is_empty() && settings.hidden_stores.is_empty();
        if self.session.get().is_some() || !hides_nothing {
            return None;
        }
        let owner = self.graph_owner?;
        let store = Store::new(owner.name(), Role::Graph, self.graph.clone());
        Some(Arc::new(OpenStore { format: owner.format(&store), store, owner, found: true }))
    }

    fn graph_store(&mut self) -> Result<Arc<OpenStore>> {
        let stamp = Stamp::at(&self.home.data.join(SETTINGS_FILE));
        let open_store = match self.open_store.take() {
            Some((known, open_store)) if known == stamp && stamp.is_none_or(|stamp| stamp.is_settled()) => {
                open_store
            }
            _ => match self.graph_without_survey() {
                Some(open_store) => open_store,
                None => self.graph_in(self.surveyed())?,
            },
        };
        self.open_store = Some((stamp, open_store.clone()));
        Ok(open_store)
    }

    pub fn graph_file(&self) -> &Path {
        &self.graph
    }

    pub fn graph(&mut self) -> Result<Arc<Graph>> {
        let open_store = self.graph_store()?;
        source_of(&open_store)?.current(&open_store)
    }

    /// `call` is a [`crate::features::graph::changes::Change`]. There is no reply to what has to wait for the person.
    pub fn change_graph(&mut self, call: Value) -> Result<Option<Reply>> {
        self.graph_store()?;
        let open_store = self.graph_in(self.session())?;
        // Reads and writes then share one parsed graph.
        if let Some((_, own)) = &mut self.open_store {
            *own = open_store.clone();
        }
        let scope = self.scope_in(self.session());
        let routes = [scope.route(AgentRequest::Graph(open_store.store.id, call), None)?];
        drop(scope);
        let request = Request::new(&self.client, None, &routes);
        self.session().apply_as(Actor::Agent, &request)?;
        Ok(request.reply())
    }

    pub fn has_read(&mut self, item: &Item) {
        self.read.insert(item.id, item.version);
    }

    /// Rewriting a whole file unseen would throw away whatever it says.
    fn check_read(&self, scope: &Scope, route: &Route) -> Result<()> {
        let (Route::Write(AgentRequest::Edit(target, _)) | Route::Propose(AgentRequest::Edit(target, _))) =
            route
        else {
            return Ok(());
        };
        match self.read.get(&target.id) {
            _ if !scope.snapshot.catalog.item(target.id)?.kind.is_file() => Ok(()),
            None => Err(refusal("That already exists. Read it first, then send the whole new text.")),
            Some(read) if Some(*read) != target.version => Err(Refusal::Changed),
            Some(_) => Ok(()),
        }
    }

    /// Takes the routes as one operation. Each is granted or refused alone.
    pub fn ask(
        &mut self,
        scope: &Scope,
        routes: &[Route],
        reason: Option<&str>,
    ) -> Result<Vec<Result<Granted>>> {
        routes.iter().try_for_each(|route| self.check_read(scope, route))?;
        let outcome = self.session().apply_as(Actor::Agent, &Request::new(&self.client, reason, routes))?;
        let catalog = self.session().catalog();
        let granted = routes.iter().zip(outcome.results).map(|(route, result)| {
            let item =
                result.now.filter(|_| route.fate() == Fate::Written).and_then(|id| catalog.item(id).ok());
            item.filter(|item| item.kind.is_file()).inspect(|item| self.has_read(item));
            result.refusal.map_or(Ok(Granted { fate: route.fate(), item: item.cloned() }), Err)
        });
        Ok(granted.collect())
    }
}
