//! The text notes on the canvas. Its other nodes only refer to files, and are left as they are.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::records::{Records, Summary, day_at, text_at, title_or_start, within};
use crate::engine::discovery::folder_name;
use crate::engine::{Capabilities, Contents, Editing, ItemChange, Made, StoreFormat, StoreTransaction};
use crate::model::{DocumentDetails, Fields, Item, OperationId, Phrase, Refusal, Result, Store};
use crate::text::merge::{Identity, MergeUnit};

const FILE: Records = Records {
    list: "nodes",
    state: &["placement", "unverified"],
    blank: r#"{"version":1,"nodes":[],"rev":0,"viewport":null,"viewMode":"session","lastAiNodeId":null}"#,
    ending: "\n",
};
const LONGEST_TITLE: usize = 200;
const LONGEST_TEXT: usize = 131_072;
const MOST_NODES: usize = 500;
/// The plugin's tab cannot save a larger board.
const MOST_BYTES: usize = 256 << 10;

pub struct Canvas;

/// A node's project is the folder that dsh was started in, or a stand-in for none.
fn folder_of(node: &Value) -> Option<String> {
    text_at(node, "projectId").filter(|folder| folder != "project:local")
}

fn checked_text(text: &str) -> Result<String> {
    Some(within("text", text, LONGEST_TEXT)?).filter(|text| !text.is_empty()).ok_or(Refusal::Empty)
}

/// Refuses to grow a board past what its tab can save, which sends it without spaces.
fn check_room(transaction: &mut StoreTransaction, added: usize) -> Result<()> {
    let path = &transaction.store.path;
    let size: usize = transaction.entry_list(path)?.iter().map(|(_, piece)| piece.len()).sum();
    if added > 0 && size + added > MOST_BYTES {
        return Err(Refusal::TooLarge { path: path.clone(), limit: MOST_BYTES as u64 });
    }
    Ok(())
}

impl StoreFormat for Canvas {
    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        FILE.read(store, path, text, |record| {
            let details = DocumentDetails { folder: folder_of(record), ..DocumentDetails::default() };
            Summary { title: text_at(record, "title"), date: day_at(record, "createdAt"), details }
        })
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &MergeUnit {
            split: |text| FILE.split(text),
            join: |pieces| FILE.join(pieces),
            identity: Identity::Key,
        }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, ..Capabilities::NONE }
    }
}

impl Editing for Canvas {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let text = checked_text(fields.text.as_deref().unwrap_or(""))?;
        let mut node = json!({
            "id": format!("canvas_{:012x}", fastrand::u64(..1 << 48)),
            "type": "markdown",
            "title": title_or_start(fields.title.as_deref(), &text, LONGEST_TITLE)?,
            "scope": "global",
            "scopeLabel": "全局",
        });
        // What was one project's stays that project's.
        let survey = transaction.records.survey();
        let original = fields.original.as_ref().map(|original| &original.item);
        let of_store =
            original.and_then(|item| survey.open_store(item.store).ok()?.store.project_folder()?.to_str());
        if let Some(folder) = original.and_then(Item::folder).or(of_store) {
            node["scope"] = "project".into();
            node["scopeLabel"] = folder_name(folder, 1).into();
            node["projectId"] = folder.into();
        }
        check_room(transaction, text.len())?;
        let now = transaction.now.timestamp().as_millisecond();
        let mut board = FILE.open(transaction)?;
        let count = board.all().count();
        if count >= MOST_NODES {
            return Err(Refusal::Invalid { why: Phrase::new("evolve-canvas-full").with("most", MOST_NODES) });
        }
        // Each a little aside from the last, so that none hides another wholly.
        let offset = 40 * (count % 10);
        node["content"] = text.into();
        node["placement"] =
            json!({ "x": offset, "y": offset, "width": 320, "height": 240, "zIndex": count + 1 });
        node["createdAt"] = now.into();
        Ok(board.push(node))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        if fields.description.is_some() {
            return Err(Refusal::invalid("part", "description"));
        }
        check_room(
            transaction,
            fields.text.as_ref().map_or(0, |text| text.len().saturating_sub(item.text.len())),
        )?;
        let mut board = FILE.open(transaction)?;
        let mut node = board.get(item)?;
        if let Some(text) = &fields.text {
            node["content"] = checked_text(text)?.into();
        }
        if let Some(title) = &fields.title {
            node["title"] = title_or_start(Some(title), &item.text, LONGEST_TITLE)?.into();
        }
        board.replace(item, &node)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        FILE.revert(transaction, path, changes, operation)
    }
}
