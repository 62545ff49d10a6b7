//! An agent that is defined in this one file gets every feature, with no line about it anywhere else.

use std::path::PathBuf;

use memtend_core::disk::HomeVariable;
use memtend_core::engine::agent::connect::{Connectable, SettingsFile};
use memtend_core::engine::agent::context::{ContextBuilder, LoadsContext};
use memtend_core::engine::audience::{Audience, Withheld};
use memtend_core::engine::{Agent, Agents, Discovery, NoteShape, StoreFormat};
use memtend_core::features::connect::{Client, in_servers};
use memtend_core::features::context::{self, ContextQuery};
use memtend_core::features::search::{self, SearchQuery};
use memtend_core::model::*;
use memtend_core::stores::notes::Notes;
use memtend_core::{Home, Session};

use crate::support::*;

const AGENTS: Agents = Agents(&[&Toy]);
const HOME: HomeVariable = HomeVariable { name: "TOY_HOME", usual: ".toy" };
const TOY_INDEX: &str = "- [Kiln](kiln.md) — how hot it gets\n";

struct Toy;

impl Agent for Toy {
    fn id(&self) -> &'static str {
        "toy"
    }

    fn name(&self) -> &'static str {
        "Toy Agent"
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[HOME]
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let home = HOME.folder(discovery.home);
        let installed = discovery.clues().exists(&home);
        if installed {
            let store = discovery.store(Role::Notes, home.join("notes"), None);
            let store = Store { index: Some(store.path.join("MEMORY.md")), ..store };
            let format = self.format(&store);
            discovery.keep_boxed(store, format);
        }
        discovery.report(installed, vec![home], Vec::new());
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(Notes(NoteShape::Undated))
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}

impl LoadsContext for Toy {
    fn load(&self, builder: &mut ContextBuilder, _profile: Option<&str>) -> Result<()> {
        for store in builder.stores().filter(|store| store.is_owned_by(self)) {
            if let Some(index) = &store.index
                && let Some(text) = builder.read(store, index)
            {
                builder.give(store, text);
            }
        }
        Ok(())
    }
}

impl Connectable for Toy {
    fn folder(&self, home: &Home) -> PathBuf {
        HOME.folder(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: self.folder(home).join("servers.json"), edit: in_servers }]
    }
}

fn begin() -> (TestHome, Session) {
    let kiln = note("kiln", "The kiln reaches 1200 degrees.");
    let home = TestHome::with(&[(".toy/notes/MEMORY.md", TOY_INDEX), (".toy/notes/kiln.md", &kiln)]);
    let session = Session::with_agents(home.home(), AGENTS, Clock::default());
    session.catch_up().unwrap();
    (home, session)
}

#[test]
fn its_store_is_found_and_searched() {
    let (_home, session) = begin();
    let catalog = session.catalog();
    assert_eq!(catalog.stores().map(|store| &*store.owner).collect::<Vec<_>>(), ["Toy Agent"]);
    assert!(catalog.survey().agents[0].installed);

    let query = SearchQuery { text: "degrees".into(), ..SearchQuery::default() };
    let hits = search::search(&session.snapshot(), &query).page.rows;
    assert_eq!(hits.iter().map(|hit| &*hit.row.title).collect::<Vec<_>>(), ["Kiln"]);
}

#[test]
fn what_it_writes_waits_for_review() {
    let (home, session) = begin();
    assert!(inbox(&session).is_empty());
    home.change(".toy/notes/kiln.md", "1200", "900");
    session.catch_up().unwrap();
    assert_eq!(inbox(&session).iter().map(|waiting| &*waiting.row.title).collect::<Vec<_>>(), ["Kiln"]);
}

#[test]
fn its_context_is_shown_less_what_is_hidden() {
    let (_home, session) = begin();
    let ids: Vec<_> = context::recipients(AGENTS).iter().map(|recipient| recipient.id).collect();
    assert_eq!(ids, ["toy"]);
    let seen = || context::context(&session.snapshot(), &ContextQuery::default()).unwrap();
    assert_eq!(seen().text, TOY_INDEX);

    session.hide_store(seen().sections[0].store, true).unwrap();
    assert_eq!(seen().text, "");
}

#[test]
fn it_is_connected_and_disconnected() {
    let (home, session) = begin();
    let client = Client::with_id(AGENTS, "toy").unwrap();
    connect(&session, client, true).unwrap();
    let settings: serde_json::Value = serde_json::from_str(&home.read(".toy/servers.json")).unwrap();
    assert_eq!(settings["mcpServers"]["memtend"]["args"][2], "toy");

    connect(&session, client, false).unwrap();
    assert!(!client.is_connected(session.home()));
}

#[test]
fn other_agents_are_given_nothing_of_an_agent_that_has_not_said_what_it_shares() {
    let (_home, session) = begin();
    let snapshot = session.snapshot();
    let audience = Audience::new(snapshot.catalog.survey(), None, None);
    let store = snapshot.catalog.stores().next().unwrap();
    assert_eq!(audience.admits(&snapshot, store), Err(Withheld::NotShared));
}
