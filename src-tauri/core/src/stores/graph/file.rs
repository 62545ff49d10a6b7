//! The format of one graph file.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use super::relations;
use crate::disk::{Node, Stamp};
use crate::engine::format::GraphSource;
use crate::engine::{
    Capabilities, Contents, Dialect, Editing, ItemChange, Made, OpenStore, References, Shortcuts,
    StoreFormat, StoreTransaction, misread,
};
use crate::model::{
    Can, Details, EntityDetails, Fields, Finding, Id, Item, Kind, OperationId, Refusal, Result, Store,
};
use crate::stores::graph::editor::edit;
use crate::text::graph;
use crate::text::graph::{Entity, Graph, Line, NO_TYPE, Record, Sort};
use crate::text::merge::MergeUnit;

/// The finding for the first line that cannot be read. Health has a fuller one, with a fix.
pub const BAD_LINE: &str = "graph-bad-line";

/// The finding for a graph that lies beside the server's code, where npm may delete it.
pub const IN_CACHE: &str = "graph-in-cache";
const NPX_CACHE: &str = "_npx";

#[derive(Default)]
pub struct GraphFile {
    /// The programs that are set to read it.
    pub users: Vec<&'static str>,
    /// One of them cuts or hides what is too long.
    has_limited_user: bool,
    /// The version that was parsed last. The next one mostly has the same lines, and reuses them.
    last: Mutex<Parsed>,
}

/// One version of the file.
#[derive(Default)]
struct Parsed {
    graph: Arc<Graph>,
    /// The file's contents, which share their text with `graph`.
    node: Node,
    /// The file had this stamp while it held this version.
    stamp: Option<Stamp>,
}

pub fn not_a_graph(path: &Path) -> Refusal {
    Refusal::invalid("not-a-graph", &path.to_string_lossy())
}

pub fn source_of(open_store: &OpenStore) -> Result<&dyn GraphSource> {
    open_store.format.capabilities().graph.ok_or_else(|| not_a_graph(&open_store.store.path))
}

impl GraphFile {
    pub(crate) fn used_by(users: impl Iterator<Item = &'static str>, has_limited_user: bool) -> Self {
        let mut users: Vec<_> = users.collect();
        users.sort_unstable();
        users.dedup();
        Self { users, has_limited_user, ..Self::default() }
    }

    /// None for a file that has to be read with more care.
    fn of_text(&self, node: &Node) -> Option<Arc<Graph>> {
        misread::plain(node)?;
        let graph = self.parse(node);
        graph.is_graph().then_some(graph)
    }

    /// The graph that was parsed last, if the file has not changed since.
    fn cached(&self, path: &Path) -> Option<Arc<Graph>> {
        let last = self.last.lock();
        let unchanged = last.stamp.is_some() && last.stamp == Stamp::at(path);
        unchanged.then(|| last.graph.clone())
    }
}

impl GraphSource for GraphFile {
    fn users(&self) -> &[&'static str] {
        &self.users
    }

    /// Whether dsh-tool-memory's limits apply: it is set to use the file, or the file is in its dialect.
    fn is_limited(&self, graph: &Graph) -> bool {
        self.has_limited_user
            || !graph.lines.is_empty() && graph.lines.iter().all(|line| !line.outline.complete)
    }

    fn parse(&self, node: &Node) -> Arc<Graph> {
        let mut last = self.last.lock();
        if last.node != *node || last.node.mode() != node.mode() {
            let graph = Arc::new(last.graph.followed_by(node.shared_text()));
            *last = Parsed { graph, node: node.clone(), stamp: None };
        }
        last.graph.clone()
    }

    fn current(&self, open_store: &OpenStore) -> Result<Arc<Graph>> {
        let path = &open_store.store.path;
        let graph = match self.cached(path) {
            Some(graph) => graph,
            None if open_store.is_offline() => return Err(Refusal::Offline { path: path.clone() }),
            None => {
                let (node, stamp) = open_store.load(path)?;
                let graph = self.parse(&node);
                let mut last = self.last.lock();
                if Arc::ptr_eq(&graph, &last.graph) {
                    last.stamp = stamp.filter(Stamp::is_settled);
                }
                graph
            }
        };
        if graph.is_graph() { Ok(graph) } else { Err(not_a_graph(path)) }
    }
}

/// The observations in an edited text: one to a line, but for those of several lines that were left whole.
fn observations(text: &str, old: &[String]) -> Vec<String> {
    let multiline: Vec<&String> = old.iter().filter(|old| old.contains('\n')).collect();
    let mut found = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let comes_next = |old: &str| {
            rest.strip_prefix(old).is_some_and(|after| after.is_empty() || after.starts_with('\n'))
        };
        let observation = match multiline.iter().find(|old| comes_next(old)) {
            Some(old) => old.as_str(),
            None => rest.split_once('\n').map_or(rest, |(line, _)| line),
        };
        if !observation.trim().is_empty() {
            found.push(observation.to_owned());
        }
        rest = rest.get(observation.len() + 1..).unwrap_or("");
    }
    found
}

/// `slots` are those of one entity's lines.
fn item(store: &Store, path: &Arc<Path>, graph: &Graph, slots: &[usize]) -> Option<Item> {
    let lines = slots.iter().map(|slot| &graph.lines[*slot]);
    // Parsed apart from the graph, which would keep the records.
    let mut entities = lines.clone().filter_map(|line| Record::parse(line.source()).into_entity());
    let Entity { name, entity_type, mut observations } = entities.next()?;
    if slots.len() > 1 {
        observations.extend(entities.flat_map(|entity| entity.observations));
        observations = graph::distinct(&observations).into_iter().map(String::from).collect();
    }
    let details = EntityDetails { entity_type, observations: observations.len() as u32 };
    let plain = Item::new(store.id, Id::of(&name), Kind::Entity, path, "", String::new());
    Some(Item {
        version: graph::version_of(lines.map(|line| line.version))?,
        line: graph.lines[slots[0]].number,
        slot: slots[0] as u32,
        title: name,
        text: observations.join("\n"),
        can: (&[Can::Edit, Can::Move, Can::Delete, Can::Forget][..]).into(),
        details: Details::Entity(Box::new(details)),
        ..plain
    })
}

/// The entities whose names have a hash that `wanted` accepts, in the order of their first lines.
fn items(store: &Store, path: &Arc<Path>, graph: &Graph, wanted: impl Fn(&Id) -> bool) -> Vec<Item> {
    let named =
        graph.lines.iter().enumerate().filter_map(|(slot, line)| Some((line.name().filter(&wanted)?, slot)));
    let mut named: Vec<(Id, usize)> = named.collect();
    named.sort_unstable();
    let slots: Vec<usize> = named.iter().map(|(_, slot)| *slot).collect();
    let mut rest = &slots[..];
    let entities = named.chunk_by(|a, b| a.0 == b.0).filter_map(|same| rest.split_off(..same.len()));
    let mut entities: Vec<&[usize]> = entities.collect();
    entities.sort_unstable_by_key(|slots| slots[0]);
    entities.into_iter().filter_map(|slots| item(store, path, graph, slots)).collect()
}

impl StoreFormat for GraphFile {
    fn merge_unit(&self) -> &'static MergeUnit {
        &graph::MERGE_UNIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let recent = self.recent();
        let node =
            if recent.text() == Some(text) { recent } else { Node::of_text(text.into(), Node::NEW_MODE) };
        let graph = self.parse(&node);
        if !graph.is_graph() {
            return Contents { findings: vec![Finding::issue("not-a-graph", path)], ..Contents::default() };
        }
        let mut findings = Vec::new();
        if let Some(line) = graph.lines.iter().find(|line| line.is(Sort::Corrupt)) {
            findings.push(Finding::issue(BAD_LINE, path).at(line.number));
        }
        if !graph.lines.is_empty() && path.iter().any(|folder| folder == NPX_CACHE) {
            findings.push(Finding::issue(IN_CACHE, path));
        }
        Contents { items: items(store, path, &graph, |_| true), findings, gauges: Vec::new() }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            editing: self,
            dialect: self,
            references: self,
            shortcuts: self,
            graph: Some(self),
            ..Capabilities::NONE
        }
    }
}

impl Editing for GraphFile {
    /// An entity of that name that is there already gains the observations.
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let name = fields.title.as_deref().unwrap_or_default().trim();
        let observations = observations(fields.text.as_deref().unwrap_or_default(), &[]);
        edit(transaction, |graph| {
            let entity_type = fields.item_type.clone().filter(|text| !text.trim().is_empty());
            let entity_type = entity_type.unwrap_or(NO_TYPE.into());
            graph.create(&Entity { name: name.into(), entity_type, observations: Vec::new() })?;
            graph.observe(name, &observations)?;
            Ok(graph.made())
        })
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        edit(transaction, |graph| {
            if let Some(text) = fields.text.as_ref().filter(|text| **text != item.text) {
                let wanted = observations(text, &graph.observations(&item.title)?);
                graph.set_observations(&item.title, wanted)?;
            }
            if let Some(entity_type) = &fields.item_type {
                graph.retype(&item.title, entity_type)?;
            }
            if let Some(name) = &fields.title {
                graph.rename(&item.title, name)?;
            }
            Ok(graph.made())
        })
    }

    /// An entity's relations go with it, as they do when an agent deletes it.
    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        edit(transaction, |graph| {
            graph.delete(&item.title);
            Ok(())
        })
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        // An empty edit refuses a file that is no longer a graph.
        edit(transaction, |_| Ok(()))?;
        let (parts, entities): (Vec<&ItemChange>, Vec<_>) =
            changes.iter().partition(|change| change.item().kind == Kind::Relation);
        let parts: BTreeSet<Id> =
            parts.iter().flat_map(|change| change.sides()).map(|item| item.id).collect();
        let store = transaction.store.id;
        let came_or_went: HashMap<&str, bool> =
            entities.iter().map(|change| (&*change.item().title, change.sides().count() == 1)).collect();
        transaction.revert_pieces(path, operation, |line| match Record::parse(line) {
            Record::Entity(entity) => came_or_went.contains_key(&*entity.name),
            Record::Relation(relation) => {
                parts.contains(&relations::id_of(store, &relation))
                    || [relation.from, relation.to].iter().any(|end| came_or_went.get(&**end) == Some(&true))
            }
            _ => false,
        })
    }
}

impl Dialect for GraphFile {
    /// An entity gains the observations that it lacks.
    fn reconcile(&self, own: &str, other: &str) -> Option<String> {
        let (Record::Entity(mut entity), Record::Entity(other)) = (Record::parse(own), Record::parse(other))
        else {
            return Some(own.into());
        };
        let known: std::collections::HashSet<&String> = entity.observations.iter().collect();
        let new: Vec<String> = other.observations.into_iter().filter(|text| !known.contains(text)).collect();
        if new.is_empty() {
            return Some(own.into());
        }
        entity.observations.extend(new);
        Some(Record::Entity(entity).written_over(own))
    }
}

impl References for GraphFile {
    fn changed_parts(&self, store: &Store, path: &Arc<Path>, versions: [&Node; 2]) -> Vec<ItemChange> {
        let [before, after] = versions.map(|node| self.parse(node));
        relations::changes(store.id, path, &before, &after)
    }

    fn subject(&self, _: &Store, item: &Item) -> Option<String> {
        Some(item.title.clone())
    }

    fn without_subjects(
        &self,
        _: &Store,
        _: &Path,
        text: &str,
        gone: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        let lines = (graph::MERGE_UNIT.split)(text);
        let stays = |line: &&str| !Record::parse(line).ends().into_iter().flatten().any(gone);
        let kept: Vec<&str> = lines.iter().map(|line| &*line.text).filter(stays).collect();
        (kept.len() < lines.len()).then(|| (graph::MERGE_UNIT.join)(&kept))
    }
}

impl Shortcuts for GraphFile {
    fn recent(&self) -> Node {
        self.last.lock().node.clone()
    }

    fn differing(&self, store: &Store, path: &Arc<Path>, versions: [&Node; 2]) -> Option<[Vec<Item>; 2]> {
        let graphs = [self.of_text(versions[0])?, self.of_text(versions[1])?];
        let [before, after] =
            graphs.each_ref().map(|graph| graph.lines.iter().filter(|line| line.is(Sort::Entity)));
        // Only entities between the lines that both versions start with and those that both end with can differ.
        let same = |(a, b): &(&Line, &Line)| a.version == b.version;
        let head = before.clone().zip(after.clone()).take_while(same).count();
        let [before, after] = [before, after].map(|lines| Vec::from_iter(lines.skip(head)));
        let tail = before.iter().rev().copied().zip(after.iter().rev().copied()).take_while(same).count();
        let between = [&before, &after].into_iter().flat_map(|lines| &lines[..lines.len() - tail]);
        let names: BTreeSet<Id> = between.filter_map(|line| line.name()).collect();
        Some(graphs.map(|graph| items(store, path, &graph, |name| names.contains(name))))
    }

    fn matching(
        &self,
        store: &Store,
        path: &Arc<Path>,
        node: &Node,
        passes: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Item>> {
        let graph = Graph::excerpt(misread::plain(node)?, passes);
        if !graph.is_graph() {
            return None;
        }
        let mut names = BTreeSet::new();
        for line in graph.lines.iter() {
            if let Some(name) = line.name()
                && passes(line.source())
            {
                names.insert(name);
            }
        }
        Some(items(store, path, &graph, |name| names.contains(name)))
    }
}
