//! The plugin's JSON files that hold one list of records: prompts, injections and the canvas.
//!
//! The plugin rewrites them whole and without a lock, and takes one that does not parse for empty.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use crate::engine::{Contents, EntryList, ItemChange, Made, StoreTransaction};
use crate::model::{
    Can, Details, DocumentDetails, Finding, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Store,
};
use crate::text::merge::{Piece, number_repeats};
use crate::text::{js, jsonl, without_bom};

/// An open canvas saves over the file unless this number has changed.
const REVISION: &str = "rev";

/// Such a file is merged in pieces of compact JSON: the frame around the list, its revision, and for each record its
/// state, as `[id, {…}]`, and the record itself. So a turn that counts down changes no item, and conflicts with no undo.
pub struct Records {
    /// The list's key.
    pub list: &'static str,
    /// The keys that the plugin changes as a record is used.
    pub state: &'static [&'static str],
    /// The frame of a file that is not there yet.
    pub blank: &'static str,
    pub ending: &'static str,
}

/// What a record says besides its `content`.
pub struct Summary {
    pub title: Option<String>,
    pub date: Option<jiff::civil::Date>,
    pub details: DocumentDetails,
}

impl Records {
    /// The error is the line that cannot be read.
    pub fn parse<'a>(&self, text: &'a str) -> Result<(Map<String, Value>, Vec<&'a RawValue>), u32> {
        let text = without_bom(text);
        let line = |error: serde_json::Error| error.line().max(1) as u32;
        let members: HashMap<String, &RawValue> = serde_json::from_str(text).map_err(line)?;
        let records: Vec<&RawValue> = match members.get(self.list) {
            Some(list) => serde_json::from_str(list.get()).map_err(line)?,
            None => Vec::new(),
        };
        if records.iter().any(|record| !record.get().starts_with('{')) {
            return Err(1);
        }
        Ok((jsonl::parse(text).ok_or(1u32)?, records))
    }

    pub fn split<'a>(&self, text: &'a str) -> Vec<Piece<'a>> {
        if text.trim().is_empty() {
            return Vec::new();
        }
        let Ok((mut frame, sources)) = self.parse(text) else {
            // No piece that is made here begins with a space, so this one is known again.
            return vec![Piece { key: Id::of(text), text: format!(" {text}").into(), line: 1 }];
        };
        let records = frame.insert(self.list.into(), json!([])).unwrap_or_default();
        let revision = frame.get_mut(REVISION).map(Value::take);
        let passing = |value: Value, line: u32| {
            let text = value.to_string();
            Piece { key: Id::of(&text), text: text.into(), line }
        };
        let mut pieces =
            vec![Piece { key: Id::of(self.list), text: Value::Object(frame).to_string().into(), line: 1 }];
        pieces.extend(revision.filter(Value::is_u64).map(|revision| passing(revision, 1)));
        let mut counted = 0;
        let mut line = 1;
        for (record, source) in records.as_array().into_iter().flatten().zip(sources) {
            let start = source.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[counted..start].matches('\n').count() as u32;
            counted = start;
            let (state, record) = self.apart(record.clone());
            pieces.push(passing(state, line));
            pieces.push(Piece {
                key: Id::of(record["id"].to_string()),
                text: record.to_string().into(),
                line,
            });
        }
        number_repeats(&mut pieces);
        pieces
    }

    /// A record's state, and the record with `null` in its place, which keeps the order of the keys.
    fn apart(&self, mut record: Value) -> (Value, Value) {
        let mut state = Map::new();
        if record["id"].is_string() {
            for &key in self.state {
                state.extend(record.get_mut(key).map(|value| (key.to_owned(), value.take())));
            }
        }
        (json!([record["id"], state]), record)
    }

    /// The frame, and each record with its state and its place among the pieces.
    fn assemble(&self, pieces: &[&str]) -> (Value, Vec<(usize, Value)>) {
        let mut frame = jsonl::parse(self.blank).unwrap_or_default();
        let mut revision = None;
        let mut states = HashMap::new();
        let mut records = Vec::new();
        for (slot, piece) in pieces.iter().enumerate() {
            match serde_json::from_str(piece).unwrap_or_default() {
                Value::Number(number) => revision = revision.max(number.as_u64()),
                Value::Array(mut pair) if pair.len() == 2 => {
                    states.insert(pair[0].to_string(), pair[1].take());
                }
                value if value[self.list].is_array() => frame = value,
                record => records.push((slot, record)),
            }
        }
        for (_, record) in &mut records {
            let state = states.get(&record["id"].to_string()).and_then(Value::as_object);
            for (key, value) in state.into_iter().flatten() {
                record[key] = value.clone();
            }
        }
        if let Some(stated) = frame.get_mut(REVISION) {
            *stated = revision.unwrap_or(0).saturating_add(1).into();
        }
        (frame, records)
    }

    pub fn join(&self, pieces: &[&str]) -> String {
        if let Some(unreadable) = pieces.iter().find_map(|piece| piece.strip_prefix(' ')) {
            return unreadable.into();
        }
        let (mut frame, records) = self.assemble(pieces);
        frame[self.list] = records.into_iter().map(|(_, record)| record).collect();
        format!("{frame:#}{}", self.ending)
    }

    /// Each record that has a `content` is an item.
    pub fn read(
        &self,
        store: &Store,
        path: &Arc<Path>,
        text: &str,
        summary: impl Fn(&Value) -> Summary,
    ) -> Contents {
        let mut contents = Contents::default();
        let pieces = self.split(text);
        if pieces.first().is_some_and(|piece| piece.text.starts_with(' ')) {
            let line = self.parse(text).err().unwrap_or(1);
            contents.findings.push(Finding::issue("evolve-bad-records", path).at(line));
            return contents;
        }
        if text != without_bom(text) {
            contents.findings.push(Finding::issue("evolve-records-bom", path));
        }
        let (_, records) = self.assemble(&Vec::from_iter(pieces.iter().map(|piece| &*piece.text)));
        for (slot, value) in records {
            let Piece { key, text, line } = &pieces[slot];
            let Some(content) = text_at(&value, "content") else { continue };
            let Summary { title, date, details } = summary(&value);
            let item = Item::new(store.id, *key, Kind::Document, path, text, content);
            contents.items.push(Item {
                line: *line,
                slot: slot as u32,
                title: title.unwrap_or(item.title),
                date,
                can: [Can::Edit, Can::Move, Can::Delete, Can::Forget].as_slice().into(),
                details: Details::Document(Box::new(details)),
                ..item
            });
        }
        contents
    }

    /// The store's file, ready to be changed. One that does not parse is refused.
    pub fn open<'a>(&'a self, transaction: &'a mut StoreTransaction) -> Result<OpenRecords<'a>> {
        let path = &transaction.store.path;
        let mut pieces = transaction.entry_list(path)?;
        match pieces.at(0) {
            Some(frame) if frame.starts_with(' ') => {
                return Err(Refusal::Invalid {
                    why: Phrase::new("evolve-bad-records").with("path", &**path),
                });
            }
            Some(_) => {}
            None => drop(pieces.push(self.blank.into())),
        }
        Ok(OpenRecords { records: self, pieces })
    }

    /// A record that comes back brings its state. Any other keeps the one that it has now.
    pub fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        if self.split(&transaction.text(path)?).first().is_some_and(|frame| frame.text.starts_with(' ')) {
            return self.open(transaction).map(drop);
        }
        let earlier = transaction.records.before(operation, path)?;
        let earlier = earlier.decoded();
        let pieces = self.split(&earlier);
        let mut versions: Vec<Id> =
            changes.iter().flat_map(|change| change.sides()).map(|item| item.version).collect();
        for gone in changes.iter().filter(|change| change.after.is_none()) {
            let at = pieces.iter().position(|piece| Id::of(&*piece.text) == gone.item().version);
            versions.extend(at.map(|at| Id::of(&*pieces[at - 1].text)));
        }
        transaction.revert_pieces(path, operation, |piece| versions.contains(&Id::of(piece)))
    }
}

pub struct OpenRecords<'a> {
    records: &'a Records,
    pieces: EntryList<'a>,
}

impl OpenRecords<'_> {
    pub fn get(&self, item: &Item) -> Result<Value> {
        jsonl::parse(&self.pieces.get(item)?).ok_or(Refusal::Changed)
    }

    /// Each piece that is an object or a pair, with its slot.
    fn parsed(&self) -> impl Iterator<Item = (usize, Value)> {
        self.pieces.iter().skip(1).filter_map(|(slot, piece)| Some((slot, serde_json::from_str(piece).ok()?)))
    }

    /// Without their state.
    pub fn all(&self) -> impl Iterator<Item = Value> {
        self.parsed().map(|(_, value)| value).filter(Value::is_object)
    }

    pub fn push(&mut self, record: Value) -> Made {
        let (state, record) = self.records.apart(record);
        self.pieces.push(state.to_string());
        self.pieces.push(record.to_string())
    }

    pub fn replace(&mut self, item: &Item, record: &Value) -> Result<Made> {
        self.pieces.replace(item, record.to_string())
    }

    pub fn change_frame(&mut self, change: impl FnOnce(&mut Value)) {
        let mut frame = self.pieces.at(0).and_then(jsonl::parse).unwrap_or_default();
        change(&mut frame);
        self.pieces.set(0, Some(frame.to_string()));
    }

    pub fn change_state(&mut self, id: &Value, change: impl FnOnce(&mut Value)) {
        let found = self.parsed().find(|(_, value)| value.is_array() && value[0] == *id);
        if let Some((slot, mut pair)) = found {
            change(&mut pair[1]);
            self.pieces.set(slot, Some(pair.to_string()));
        }
    }

    pub fn remove(&mut self, item: &Item) -> Result<()> {
        self.pieces.take(item).map(drop)
    }
}

/// Trimmed text, which the plugin would refuse or cut if it were longer than `most` UTF-16 units.
pub fn within(part: &str, text: &str, most: usize) -> Result<String> {
    let text = js::trim(text);
    if js::length(text) > most {
        return Err(Refusal::Invalid {
            why: Phrase::new("evolve-too-long").with("part", part).with("most", most),
        });
    }
    Ok(text.into())
}

/// The title that was given, or else the start of the text.
pub fn title_or_start(title: Option<&str>, text: &str, most: usize) -> Result<String> {
    match title.filter(|title| !title.trim().is_empty()) {
        Some(title) => within("title", title, most),
        None => {
            Ok(js::cut(text.lines().next().unwrap_or("").trim_start_matches(['#', ' ']), most / 2).into())
        }
    }
}

pub fn text_at(record: &Value, key: &str) -> Option<String> {
    record[key].as_str().filter(|text| !text.is_empty()).map(String::from)
}

/// The local day of a time in milliseconds.
pub fn day_at(record: &Value, key: &str) -> Option<jiff::civil::Date> {
    let time = jiff::Timestamp::from_millisecond(record[key].as_i64()?).ok()?;
    Some(jiff::tz::TimeZone::system().to_datetime(time).date())
}

pub fn random_uuid() -> String {
    let hex = format!("{:032x}", fastrand::u128(..));
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}
