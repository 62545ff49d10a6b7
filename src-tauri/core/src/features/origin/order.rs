//! Items in the order of their age or use.

use std::cmp::Reverse;

use jiff::civil::Date;
use serde::Deserialize;
use ts_rs::TS;

use super::{Origins, Usage};
use crate::model::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ItemOrder {
    Newest,
    Oldest,
    MostUsed,
    /// Only the items that show a use, the latest used first.
    Used,
    /// Only those that show none although conversations could have, the one with most such chances first.
    NotSeenUsed,
}

impl Origins {
    pub fn arranged<'a>(&self, mut items: Vec<&'a Item>, order: ItemOrder) -> Vec<&'a Item> {
        let day = |item: &Item| self.age(item).map(|age| age.day);
        match order {
            ItemOrder::Newest => items.sort_by_cached_key(|item| Reverse((day(item), item.time))),
            ItemOrder::Oldest => items.sort_by_cached_key(|item| day(item).unwrap_or(Date::MAX)),
            _ => return self.by_use(items, order),
        }
        items
    }

    fn by_use<'a>(&self, items: Vec<&'a Item>, order: ItemOrder) -> Vec<&'a Item> {
        let mut used: Vec<(&Item, Usage)> = items.into_iter().map(|item| (item, self.usage(item))).collect();
        if order == ItemOrder::Used {
            used.retain(|(_, usage)| usage.total() > 0);
            used.sort_by_key(|(_, usage)| Reverse(usage.last));
        } else if order == ItemOrder::NotSeenUsed {
            used.retain(|(_, usage)| usage.total() == 0 && usage.conversations > 0);
            used.sort_by_key(|(_, usage)| Reverse(usage.conversations));
        } else {
            used.sort_by_key(|(_, usage)| Reverse((usage.total(), usage.last)));
        }
        used.into_iter().map(|(item, _)| item).collect()
    }
}
