//! Every place where a wrong memory may live.

use std::collections::HashSet;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::catalog::Catalog;
use crate::model::{Can, Id, Item, Kind, Operation, Result};
use crate::view::alike::all_alike;
use crate::view::row::{self, Row};
use crate::view::search::{self, SearchQuery};

/// More than this cannot be checked by eye. Longer words narrow it down.
const MOST: usize = 50;

/// Where and when an item came from, as far as its file and the history say.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Provenance {
    #[ts(type = "string | null")]
    pub written: Option<Date>,
    /// The agent's conversation.
    pub session: Option<String>,
    pub branch: Option<String>,
    /// The earliest and the latest operation that are known to have touched it.
    pub first: Option<Operation>,
    pub last: Option<Operation>,
}

/// An item with each of its parts that an agent reads.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Spot {
    pub row: Row,
    /// How alike it is. Absent for the item itself, and for one that only holds the words.
    pub percent: Option<u8>,
    pub text: String,
    pub description: Option<String>,
    /// A note's index line.
    pub title: Option<String>,
    pub hook: Option<String>,
}

/// The item, then those like it, then those that hold the wrong `words`. Logs only record what happened, and are left alone.
pub fn spots(catalog: &Catalog, id: Id, words: &str) -> Result<Vec<Spot>> {
    let item = catalog.item(id)?;
    let alike = all_alike(catalog, item);
    let alike =
        alike.iter().filter_map(|alike| Some((catalog.item(alike.row.id).ok()?, Some(alike.percent))));
    let phrase =
        SearchQuery { text: format!("\"{}\"", words.replace('"', "\" \"")), ..SearchQuery::default() };
    let holding =
        (!words.trim().is_empty()).then(|| search::find(catalog, &phrase)).filter(|found| !found.corrected);
    let holding = holding.into_iter().flat_map(|found| found.items).map(|other| (other, None));
    let mut seen = HashSet::from([id]);
    let others = alike.chain(holding).filter(|(other, _)| {
        other.can(Can::Edit)
            && !matches!(other.kind, Kind::Log | Kind::Suggestion | Kind::Scratch)
            && seen.insert(other.id)
    });
    let spot = |(item, percent): (&Item, Option<u8>)| {
        let (title, hook) = row::listed(catalog, item).map(|listed| (listed.title, listed.hook)).unzip();
        // A skill's description is part of its text.
        let description = item.description().filter(|_| item.kind != Kind::Skill).map(String::from);
        Spot { row: Row::of(catalog, item), percent, text: item.text.clone(), description, title, hook }
    };
    Ok([(item, None)].into_iter().chain(others).take(MOST).map(spot).collect())
}
