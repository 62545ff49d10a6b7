//! The keeper of one graph file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{DSH_TOOL, edit};
use crate::disk::Stamp;
use crate::format::graph::{self, Entity, Graph, Line, Record};
use crate::model::{
    Can, Details, EntityDetails, Fields, Finding, Id, Item, Kind, OperationId, Refusal, Result, Store,
};
use crate::owner::{Contents, Desk, ItemChange, Keeper, Shelf};
use crate::text::merge::Grain;

/// The type that dsh-tool-memory gives an entity that has none.
pub const NO_TYPE: &str = "unknown";

/// The finding for the first line that cannot be read. Health has a fuller one, with a fix.
pub const BAD_LINE: &str = "graph-bad-line";

#[derive(Default)]
pub struct GraphFile {
    /// The programs that are set to read it.
    pub users: Vec<&'static str>,
    /// The last text that was parsed, by its hash. The next one mostly has the same lines.
    parsed: Mutex<(Id, Arc<Graph>)>,
    /// What the file on the disk said at a stamp.
    current: Mutex<Option<(Stamp, Arc<Graph>)>>,
}

pub fn not_a_graph(path: &Path) -> Refusal {
    Refusal::invalid("not-a-graph", &path.to_string_lossy())
}

impl GraphFile {
    pub(super) fn used_by(users: impl Iterator<Item = &'static str>) -> Self {
        let mut users: Vec<_> = users.collect();
        users.sort_unstable();
        users.dedup();
        Self { users, ..Self::default() }
    }

    pub fn of(shelf: &Shelf) -> Result<&Self> {
        shelf.keeper_as().ok_or_else(|| not_a_graph(&shelf.store.path))
    }

    /// Whether dsh-tool-memory's limits apply: it is set to use the file, or the file is in its dialect.
    pub fn is_limited(&self, graph: &Graph) -> bool {
        self.users.contains(&DSH_TOOL)
            || !graph.lines.is_empty() && graph.lines.iter().all(|line| !line.complete)
    }

    pub fn parse(&self, text: &str) -> Arc<Graph> {
        let (hash, (last_hash, last)) = (Id::of(text), self.parsed.lock().clone());
        let graph = if hash == last_hash { last } else { Arc::new(last.followed_by(text)) };
        *self.parsed.lock() = (hash, graph.clone());
        graph
    }

    /// The graph as it is on the disk now. While the file stays as it is, this costs one look at its stamp.
    pub fn current(&self, shelf: &Shelf) -> Result<Arc<Graph>> {
        let path = &shelf.store.path;
        let known = self.current.lock().take().filter(|(stamp, _)| Some(*stamp) == Stamp::at(path));
        let (stamp, graph) = match known {
            Some((stamp, graph)) => (Some(stamp), graph),
            None if shelf.is_offline() => return Err(Refusal::Offline { path: path.clone() }),
            None => {
                let (node, stamp) = shelf.load(path)?;
                (stamp.filter(Stamp::is_settled), self.parse(&node.decoded()))
            }
        };
        *self.current.lock() = stamp.map(|stamp| (stamp, graph.clone()));
        if graph.is_graph() { Ok(graph) } else { Err(not_a_graph(path)) }
    }
}

/// The observations in an edited text: one to a line, but for those of several lines that were left whole.
fn observations(text: &str, old: &[String]) -> Vec<String> {
    let (mut rest, mut found) = (text, Vec::new());
    let long: Vec<&String> = old.iter().filter(|old| old.contains('\n')).collect();
    while let Some(line) = rest.split('\n').next().filter(|_| !rest.is_empty()) {
        let whole = |old: &&&String| {
            rest.strip_prefix(old.as_str()).is_some_and(|after| after.is_empty() || after.starts_with('\n'))
        };
        let one = long.iter().find(whole).map_or(line, |old| old.as_str());
        found.extend((!one.trim().is_empty()).then(|| one.to_owned()));
        rest = rest.get(one.len() + 1..).unwrap_or("");
    }
    found
}

/// `lines` are those of one entity, and the first is at `slot`.
fn item(store: &Store, path: &Arc<Path>, slot: usize, lines: &[(&Line, &Entity)]) -> Item {
    let (line, entity) = lines[0];
    let (count, text) = match lines {
        [_] => (entity.observations.len(), entity.observations.join("\n")),
        _ => {
            let all = graph::distinct(lines.iter().flat_map(|(_, entity)| &entity.observations));
            (all.len(), all.join("\n"))
        }
    };
    let details = EntityDetails { entity_type: entity.entity_type.clone(), observations: count as u32 };
    Item {
        version: graph::version_of(lines.iter().map(|(line, _)| line.version)).unwrap_or_default(),
        line: line.number,
        slot: slot as u32,
        title: entity.name.clone(),
        text,
        can: (&[Can::Edit, Can::Move, Can::Delete, Can::Forget][..]).into(),
        details: Details::Entity(Box::new(details)),
        ..Item::new(store.id, Id::of(&entity.name), Kind::Entity, path, "", String::new())
    }
}

impl Keeper for GraphFile {
    fn grain(&self) -> &'static Grain {
        &graph::GRAIN
    }

    /// An entity gains the observations that it lacks.
    fn reconcile(&self, own: &str, other: &str) -> Option<String> {
        let (Record::Entity(mut entity), Record::Entity(other)) =
            (Record::parse(own).0, Record::parse(other).0)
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

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let graph = self.parse(text);
        if !graph.is_graph() {
            return Contents { findings: vec![Finding::issue("not-a-graph", path)], ..Contents::default() };
        }
        let entity_at = |slot: usize| Some((&graph.lines[slot], graph.lines[slot].record.entity()?));
        let count = graph.entities().count();
        let (mut items, mut places) = (Vec::with_capacity(count), HashMap::with_capacity(count));
        let mut repeats = HashMap::<usize, Vec<_>>::new();
        for (slot, line) in (0..graph.lines.len()).filter_map(|slot| Some((slot, entity_at(slot)?))) {
            match *places.entry(&line.1.name).or_insert(items.len()) {
                at if at == items.len() => items.push(item(store, path, slot, &[line])),
                at => repeats.entry(at).or_default().push(line),
            }
        }
        for (at, later) in repeats {
            let slot = items[at].slot as usize;
            items[at] = item(store, path, slot, &Vec::from_iter(entity_at(slot).into_iter().chain(later)));
        }
        let corrupt = graph.lines.iter().find(|line| *line.record == Record::Corrupt);
        let findings =
            corrupt.map(|line| Finding::issue(BAD_LINE, path).at(line.number)).into_iter().collect();
        Contents { items, findings, gauges: Vec::new() }
    }

    fn is_about(&self, _: &Store, item: &Item, line: &str) -> bool {
        Record::parse(line).0.names(&item.title)
    }

    /// An entity of that name that is there already gains the observations.
    fn add(&self, desk: &mut Desk, fields: &Fields) -> Result<()> {
        let name = fields.title.as_deref().unwrap_or_default().trim();
        let observations = observations(fields.text.as_deref().unwrap_or_default(), &[]);
        edit(desk, |graph| {
            let entity_type = fields.item_type.clone().filter(|text| !text.trim().is_empty());
            let entity_type = entity_type.unwrap_or(NO_TYPE.into());
            graph.create(&Entity { name: name.into(), entity_type, observations: Vec::new() })?;
            graph.observe(name, &observations).map(drop)
        })
    }

    fn edit(&self, desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
        edit(desk, |graph| {
            if let Some(text) = fields.text.as_ref().filter(|text| **text != item.text) {
                let wanted = observations(text, &graph.observations(&item.title)?);
                graph.set_observations(&item.title, wanted)?;
            }
            fields.item_type.iter().try_for_each(|entity_type| graph.retype(&item.title, entity_type))?;
            fields.title.iter().try_for_each(|name| graph.rename(&item.title, name))
        })
    }

    /// Its relations go with it, as they do when an agent deletes it.
    fn remove(&self, desk: &mut Desk, item: &Item) -> Result<()> {
        edit(desk, |graph| Ok(_ = graph.delete(&item.title)))
    }

    fn revert(
        &self,
        desk: &mut Desk,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        edit(desk, |_| Ok(()))?;
        let came_or_went: HashMap<&str, bool> =
            changes.iter().map(|change| (&*change.item().title, change.sides().count() == 1)).collect();
        desk.revert_pieces(path, operation, |line| match Record::parse(line).0 {
            Record::Entity(entity) => came_or_went.contains_key(&*entity.name),
            Record::Relation(relation) => {
                [relation.from, relation.to].iter().any(|end| came_or_went.get(&**end) == Some(&true))
            }
            _ => false,
        })
    }
}
