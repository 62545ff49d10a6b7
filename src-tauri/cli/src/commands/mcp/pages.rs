//! A part of the graph, a page at a time.

use std::borrow::Cow;

use memtend_core::text::graph::{Entity, Part};
use serde::Serialize;
use serde_json::{Value, json};

use super::size;

/// JSON spells one byte in at most six, as in `\u001f`.
const LONGEST_ESCAPE: usize = 6;
/// More than the keys and punctuation of an entity.
const ENTITY_FRAME: usize = 64;
/// However small the limit, a piece of an observation is worth a call.
const LEAST_ROOM: usize = 200;

/// The bytes of a value in a list, with its comma.
pub fn listed_size(value: &impl Serialize) -> usize {
    json!(value).to_string().len() + 1
}

/// The observation itself or, if it is larger than `room`, pieces with an ellipsis at each cut.
fn observation_pieces(text: &str, room: usize) -> Vec<String> {
    if listed_size(&text) <= room {
        return vec![text.into()];
    }
    let mut most = room;
    loop {
        let mut pieces: Vec<String> = size::parts(text, most).into_iter().map(String::from).collect();
        for cut in 1..pieces.len() {
            pieces[cut - 1].push('…');
            pieces[cut].insert(0, '…');
        }
        if pieces.iter().all(|piece| listed_size(piece) <= room) {
            return pieces;
        }
        // Escapes made a piece too large.
        most = most * 3 / 4;
    }
}

/// The entity itself or, if it is larger than a page, several of its name that share out its observations.
fn entity_pieces(entity: &Entity, limit: usize) -> Vec<Cow<'_, Entity>> {
    let texts = entity.observations.iter().chain([&entity.name, &entity.entity_type]);
    let bytes: usize = texts.map(|text| text.len() + 1).sum();
    if bytes * LONGEST_ESCAPE + ENTITY_FRAME <= limit || listed_size(entity) <= limit {
        return vec![Cow::Borrowed(entity)];
    }
    let empty = Entity {
        name: entity.name.clone(),
        entity_type: entity.entity_type.clone(),
        observations: Vec::new(),
    };
    let room = limit.saturating_sub(listed_size(&empty)).max(LEAST_ROOM);
    let mut pieces = Vec::new();
    let mut piece = empty.clone();
    let mut used = 0;
    for text in entity.observations.iter().flat_map(|text| observation_pieces(text, room)) {
        let size = listed_size(&text);
        if used + size > room {
            pieces.push(Cow::Owned(std::mem::replace(&mut piece, empty.clone())));
            used = 0;
        }
        used += size;
        piece.observations.push(text);
    }
    pieces.push(Cow::Owned(piece));
    pieces
}

/// Entities, then relations, from `offset` and as far as `limit` bytes go. `message` says what is left.
pub fn page(part: &Part, offset: usize, limit: usize) -> Value {
    let entities: Vec<_> = part.entities.iter().flat_map(|entity| entity_pieces(entity, limit)).collect();
    let total = entities.len() + part.relations.len();
    let mut reply = json!({ "entities": [], "relations": [] });
    let mut next = offset;
    let mut used = 0;
    while next < total {
        let (list, record) = match entities.get(next) {
            Some(entity) => ("entities", json!(entity)),
            None => ("relations", json!(part.relations[next - entities.len()])),
        };
        used += record.to_string().len() + 1;
        if used > limit && next > offset {
            break;
        }
        if let Value::Array(list) = &mut reply[list] {
            list.push(record);
        }
        next += 1;
    }
    if next < total {
        let is_mid_entity = match (&entities.get(next - 1), &entities.get(next)) {
            (Some(Cow::Owned(last)), Some(following)) => last.name == following.name,
            _ => false,
        };
        let mut message = format!("Truncated: {} more entities and relations did not fit.", total - next);
        if is_mid_entity {
            message += " The last entity has more observations, which come next.";
        }
        reply["truncated"] = true.into();
        reply["nextOffset"] = next.into();
        reply["message"] =
            format!("{message} Repeat the call with offset={next}, or search for less.").into();
    }
    reply
}
