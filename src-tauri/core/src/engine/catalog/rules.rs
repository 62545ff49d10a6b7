//! The rules of an instruction file: each of its statements, as an item that can be reworded or moved alone.

use std::collections::HashMap;

use crate::model::{Can, Id, Item, Kind};
use crate::text::statements::statements;

/// In the order of the file. A rule's `slot` is its place among the file's statements.
pub(super) fn read(file: &Item) -> Vec<Item> {
    let mut repeats = HashMap::<Id, u32>::new();
    let mut rules = Vec::new();
    for (statement, slot) in statements(&file.text).into_iter().zip(0..) {
        let identity = file.id.and(statement.text);
        let seen = repeats.entry(identity).or_default();
        let text = statement.text;
        let mut rule =
            Item::new(file.store, identity.occurrence(*seen), Kind::Rule, &file.path, text, text.into());
        *seen += 1;
        rule.line = statement.line;
        rule.slot = slot;
        rule.can = (&[Can::Edit, Can::Move, Can::Delete][..]).into();
        rules.push(rule);
    }
    rules
}
