//! Every place where a wrong memory may live.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::wording;
use crate::engine::catalog::Catalog;
use crate::features::display::row::{Row, parts};
use crate::features::duplicates::alike::all_alike;
use crate::features::search;
use crate::features::search::SearchQuery;
use crate::model::{Can, Id, Item, Kind, Part};

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct SpotQuery {
    /// The items that the person chose.
    pub items: Vec<Id>,
    /// Others that they have typed into, which stay whatever the words are.
    pub edited: Vec<Id>,
    pub wrong: String,
    pub right: String,
    /// How many other items to give. All, if null.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Spots {
    pub spots: Vec<Spot>,
    /// How many items past the limit are alike or hold the words.
    pub more: usize,
}

/// An item with each of its parts that an agent reads.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Spot {
    /// The id that the query knows it by. A fact that an agent has changed since has another in its row.
    pub id: Id,
    pub row: Row,
    /// How alike it is. Absent for a chosen item, and for one that only holds the words.
    pub percent: Option<u8>,
    pub parts: Vec<SpotPart>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SpotPart {
    pub part: Part,
    pub saved: String,
    /// With the right words in place of the wrong ones.
    pub corrected: String,
}

/// Logs only record what happened, and are left alone. So are instruction files, unless the person chose one.
fn is_correctable(item: &Item) -> bool {
    item.can(Can::Edit)
        && !matches!(item.kind, Kind::Log | Kind::Suggestion | Kind::Scratch | Kind::Instructions)
}

/// The items that say `wrong`, best match first.
fn holding<'a>(catalog: &'a Catalog, wrong: &str) -> Vec<&'a Item> {
    if wrong.trim().is_empty() {
        return Vec::new();
    }
    // Search matches parts of words, in any order, so it finds all of them and some more.
    let words = wording::tokens(wrong).into_iter().filter(wording::Token::is_word).map(|word| word.folded);
    let query = SearchQuery { text: words.collect::<Vec<_>>().join(" "), ..SearchQuery::default() };
    let mut found = search::find(catalog, &query).items;
    found.retain(|item| {
        is_correctable(item) && parts(catalog, item).values().any(|text| wording::holds(text, wrong))
    });
    found
}

/// The chosen items, then those like the first, then those that hold the wrong words.
///
/// `present` has each item of the query as it is now, unless it has gone.
pub fn spots<'a>(catalog: &'a Catalog, query: &SpotQuery, present: &HashMap<Id, &'a Item>) -> Spots {
    let mut asked_as = HashMap::new();
    let mut follow = |ids: &[Id]| {
        let mut items = Vec::new();
        for &id in ids {
            if let Some(&item) = present.get(&id) {
                asked_as.insert(item.id, id);
                items.push(item);
            }
        }
        items
    };
    let chosen = follow(&query.items);
    let edited = follow(&query.edited);

    let mut percents = HashMap::new();
    let mut others = Vec::new();
    // Beside several items, further ones are of use only once there are words to look for.
    if let Some(first) = chosen.first().filter(|_| query.items.len() == 1 || !query.wrong.is_empty()) {
        for alike in all_alike(catalog, first) {
            percents.insert(alike.row.id, alike.percent);
            others.extend(catalog.item(alike.row.id));
        }
    }
    others.extend(holding(catalog, &query.wrong));
    let mut listed: HashSet<Id> = chosen.iter().map(|item| item.id).collect();
    percents.retain(|id, _| !listed.contains(id));
    others.retain(|item| is_correctable(item) && listed.insert(item.id));

    let mut left_out = others.split_off(query.limit.unwrap_or(usize::MAX).min(others.len()));
    others.extend(left_out.extract_if(.., |item| asked_as.contains_key(&item.id)));
    others.extend(edited.into_iter().filter(|item| listed.insert(item.id)));

    let spot = |item: &Item| Spot {
        id: asked_as.get(&item.id).copied().unwrap_or(item.id),
        row: Row::of(catalog, item),
        percent: percents.get(&item.id).copied(),
        parts: parts(catalog, item).into_iter().map(|(part, saved)| spot_part(query, part, saved)).collect(),
    };
    Spots { spots: chosen.into_iter().chain(others).map(spot).collect(), more: left_out.len() }
}

fn spot_part(query: &SpotQuery, part: Part, saved: String) -> SpotPart {
    let corrected = match query.right.trim().is_empty() {
        true => saved.clone(),
        false => wording::replace(&saved, &query.wrong, &query.right),
    };
    SpotPart { part, saved, corrected }
}
