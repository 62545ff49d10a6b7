//! Knowledge graphs, of the MCP memory server and of dsh-tool-memory.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Contents, Desk, ItemChange, Keeper, Owner, Search, dsh};
use crate::disk;
use crate::format::graph::{self, Record};
use crate::format::jsonl;
use crate::model::{
    Can, Details, EntityDetails, Fields, Finding, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Role,
    Store,
};
use crate::text::merge::Grain;

pub struct Graphs;

impl Owner for Graphs {
    fn name(&self) -> &'static str {
        "Memory graph"
    }

    fn recognises(&self, path: &Path) -> bool {
        !path.is_dir()
            && path.extension().is_some_and(|extension| extension == "jsonl" || extension == "json")
    }

    fn find_stores(&self, search: &mut Search) {
        let defaults = [".dsh/memory.jsonl", ".dsh-mcp-reference-memory.jsonl"]
            .map(|name| search.home.folder.join(name));
        let mut files: Vec<PathBuf> =
            defaults.iter().filter(|file| search.clues().exists(file)).cloned().collect();
        for row in search.dsh.iter().flat_map(|home| home.rows()) {
            match &*row.name {
                name if name.contains("dsh-tool-memory") => {
                    files.extend(dsh::absolute(&row.config["storagePath"]))
                }
                "@deepseek-ai/dsh-mcp-client" => {
                    files.extend(dsh::absolute(&row.config["env"]["MEMORY_FILE_PATH"]))
                }
                _ => {}
            }
        }
        files.extend(search.added());
        let advice = vec![Phrase::new("advice-no-queue").with("agent", self.name())];
        search.report(!files.is_empty(), defaults.to_vec(), advice);
        for file in files {
            let label = (file != defaults[0]).then(|| disk::name(&file).into());
            search.keep(Store { label, ..search.store(Role::Graph, file, None) }, Graph);
        }
    }

    fn keeper(&self, _: &Store) -> Box<dyn Keeper> {
        Box::new(Graph)
    }

    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-lookup")
    }
}

pub struct Graph;

/// The lines of one entity. The MCP server keeps repeats, so there can be several.
fn lines_of(desk: &mut Desk, item: &Item) -> Result<Vec<(usize, Record)>> {
    let spelled = Value::from(&*item.title).to_string();
    let sheet = desk.sheet(&item.path)?;
    let mentions = sheet
        .iter()
        .filter(|(_, line)| line.contains(&spelled) || line.contains("\\u") || line.contains("\\/"));
    let about = |(_, record): &(usize, Record)| record.names(&item.title);
    Ok(mentions.map(|(slot, line)| (slot, Record::parse(line).0)).filter(about).collect())
}

/// The observations in an edited text: one to a line, but for those of several lines that were left whole.
fn observations(text: &str, old: &[String]) -> Vec<String> {
    let (mut rest, mut found) = (text, Vec::new());
    while let Some(line) = rest.split('\n').next().filter(|_| !rest.is_empty()) {
        let whole = |old: &&String| {
            old.contains('\n')
                && rest.strip_prefix(&**old).is_some_and(|after| after.is_empty() || after.starts_with('\n'))
        };
        let one = old.iter().find(whole).map_or(line, String::as_str);
        found.extend((!one.trim().is_empty()).then(|| one.to_owned()));
        rest = rest.get(one.len() + 1..).unwrap_or("");
    }
    found
}

impl Keeper for Graph {
    fn grain(&self) -> &'static Grain {
        &graph::GRAIN
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let (pieces, records) = graph::parse(text);
        let mut contents = Contents::default();
        if !graph::is_graph(&records) {
            contents.findings.push(Finding::issue("not-a-graph", path));
            return contents;
        }
        let mut places = HashMap::<Id, usize>::new();
        for (slot, (piece, record)) in pieces.iter().zip(records).enumerate() {
            let entity = match record {
                Record::Entity(entity) => entity,
                Record::Corrupt => {
                    contents.findings.push(Finding::issue("graph-bad-line", path).at(piece.line));
                    continue;
                }
                _ => continue,
            };
            let identity = Id::of(&entity.name);
            if let Some(first) = places.get(&identity).map(|&at| &mut contents.items[at]) {
                let mut all: Vec<String> = first.text.lines().map(String::from).collect();
                let known: HashSet<String> = all.iter().cloned().collect();
                all.extend(
                    entity.observations.into_iter().filter(|observation| !known.contains(observation)),
                );
                if let Details::Entity(details) = &mut first.details {
                    details.observations = all.len() as u32;
                }
                (first.text, first.version) = (all.join("\n"), first.version.and(&*piece.text));
                continue;
            }
            places.insert(identity, contents.items.len());
            let details = EntityDetails {
                entity_type: entity.entity_type,
                observations: entity.observations.len() as u32,
            };
            contents.items.push(Item {
                line: piece.line,
                slot: slot as u32,
                title: entity.name,
                can: (&[Can::Edit, Can::Delete, Can::Forget][..]).into(),
                details: Details::Entity(Box::new(details)),
                ..Item::new(
                    store.id,
                    identity,
                    Kind::Entity,
                    path,
                    &piece.text,
                    entity.observations.join("\n"),
                )
            });
        }
        contents
    }

    fn is_about(&self, _: &Store, item: &Item, line: &str) -> bool {
        Record::parse(line).0.names(&item.title)
    }

    fn edit(&self, desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
        let Some(text) = &fields.text else { return Ok(()) };
        desk.admit(text, &item.text)?;
        let entities = lines_of(desk, item)?.into_iter().filter_map(|(slot, record)| match record {
            Record::Entity(entity) => Some((slot, entity.observations)),
            _ => None,
        });
        let entities: Vec<_> = entities.collect();
        let mut wanted =
            Some(observations(text, &entities.iter().flat_map(|(_, old)| old.clone()).collect::<Vec<_>>()));
        let mut sheet = desk.sheet(&item.path)?;
        for (slot, _) in entities {
            let mut keys: Map<String, Value> =
                sheet.at(slot).and_then(jsonl::parse).ok_or(Refusal::Changed)?;
            keys.insert("observations".into(), wanted.take().unwrap_or_default().into());
            sheet.set(slot, Some(Value::from(keys).to_string()));
        }
        Ok(())
    }

    /// Its relations go with it, as they do when an agent deletes it.
    fn remove(&self, desk: &mut Desk, item: &Item) -> Result<()> {
        let lines = lines_of(desk, item)?;
        let mut sheet = desk.sheet(&item.path)?;
        lines.into_iter().for_each(|(slot, _)| drop(sheet.set(slot, None)));
        Ok(())
    }

    fn revert(
        &self,
        desk: &mut Desk,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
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
