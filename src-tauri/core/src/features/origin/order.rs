//! The Library, by age or by use.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Age, Usage};
use crate::features::display::row::{Page, Row};
use crate::features::library::{self, ItemQuery};
use crate::model::Item;
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ItemOrder {
    Oldest,
    MostUsed,
    /// Only the items that show a use, the latest used first.
    Used,
    /// Only those that show none although conversations could have, the one with most such chances first.
    NotSeenUsed,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OrderedRow {
    #[serde(flatten)]
    pub row: Row,
    pub age: Option<Age>,
    pub usage: Usage,
}

impl Session {
    pub fn ordered_items(&self, query: &ItemQuery, order: ItemOrder) -> Page<OrderedRow> {
        let origins = self.origins();
        let catalog = &origins.catalog;
        let mut items = library::list(catalog, query);
        if order == ItemOrder::Oldest {
            items.sort_by_cached_key(|item| origins.age(item).map_or(jiff::civil::Date::MAX, |age| age.day));
        } else {
            let mut used: Vec<(&Item, Usage)> =
                items.iter().map(|item| (*item, origins.usage(item))).collect();
            if order == ItemOrder::Used {
                used.retain(|(_, usage)| usage.total() > 0);
                used.sort_by_key(|(_, usage)| Reverse(usage.last));
            } else if order == ItemOrder::NotSeenUsed {
                used.retain(|(_, usage)| usage.total() == 0 && usage.conversations > 0);
                used.sort_by_key(|(_, usage)| Reverse(usage.conversations));
            } else {
                used.sort_by_key(|(_, usage)| Reverse((usage.total(), usage.last)));
            }
            items = used.into_iter().map(|(item, _)| item).collect();
        }
        let row = |item: &&Item| OrderedRow {
            row: Row::of(catalog, item),
            age: origins.age(item),
            usage: origins.usage(item),
        };
        query.span.page(&items, |item| item.id, row)
    }
}
