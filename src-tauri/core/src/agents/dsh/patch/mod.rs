//! dsh's configuration: a list of rows, built up by layers of `cordis.patch.yml`.

pub mod edit;

use serde_json::{Map, Value};

use crate::model::Phrase;
use crate::text::yaml;

/// One plugin with its settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub id: String,
    pub name: String,
    /// Replaced whole by each layer that sets it. May hold [`yaml::is_expression`] values.
    pub config: Value,
    disabled: bool,
    group: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows(Vec<Row>);

impl Rows {
    /// Applies one patch file, or says why dsh would not start with it.
    pub fn apply(&mut self, patch: &str) -> Result<(), Phrase> {
        let Value::Array(items) = yaml::parse(patch)? else { return Err(Phrase::new("yaml-no-list")) };
        for item in items.iter().filter_map(Value::as_object) {
            self.apply_item(item);
        }
        Ok(())
    }

    /// Adds a row as a bundle's own patch would.
    pub fn assume(&mut self, id: &str, name: &str) {
        self.0.push(Row { id: id.into(), name: name.into(), ..Row::default() });
    }

    fn apply_item(&mut self, item: &Map<String, Value>) {
        // `None` if the item has no id, and `Some(None)` if no row has that id.
        let addressed =
            item.get("id").and_then(Value::as_str).map(|id| self.0.iter().rposition(|row| row.id == id));
        match (item.get("insert"), addressed) {
            (Some(rows), None) => self.insert(rows, None),
            (Some(rows), Some(Some(group))) => self.insert(rows, Some(group)),
            (None, Some(Some(at))) if item.get("name").is_none_or(|name| *name == *self.0[at].name) => {
                self.set(at, item)
            }
            _ => {}
        }
    }

    fn insert(&mut self, rows: &Value, group: Option<usize>) {
        for row in rows.as_array().into_iter().flatten().filter_map(Value::as_object) {
            let text = |key| row.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
            let at = self.0.len();
            self.0.push(Row { id: text("id"), name: text("name"), group, ..Row::default() });
            self.set(at, row);
            if row.get("group") == Some(&Value::Bool(true)) {
                self.insert(&self.0[at].config.clone(), Some(at));
            }
        }
    }

    fn set(&mut self, at: usize, keys: &Map<String, Value>) {
        let row = &mut self.0[at];
        if let Some(config) = keys.get("config") {
            row.config = config.clone();
        }
        if let Some(disabled) = keys.get("disabled") {
            row.disabled = *disabled == true;
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Row> {
        self.0.iter()
    }

    /// The rows that are on, as is every group around them.
    pub fn enabled(&self) -> impl Iterator<Item = &Row> {
        let is_on = |row: &&Row| {
            std::iter::successors(Some(*row), |row| row.group.map(|at| &self.0[at])).all(|row| !row.disabled)
        };
        self.0.iter().filter(is_on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_layer_replaces_the_config_whole() {
        let mut rows = Rows::default();
        rows.apply("- insert:\n  - {id: a, name: plugin, config: {x: 1, y: 2}}\n  - {id: g, group: true, config: [{id: b}]}").unwrap();
        rows.apply(
            "- {id: a, config: {x: !!js f()}}\n- {id: a, name: other, config: {}}\n- {id: g, disabled: True}",
        )
        .unwrap();
        let on: Vec<_> = rows.enabled().collect();
        assert_eq!(on.len(), 1);
        assert!(yaml::is_expression(&on[0].config["x"]) && on[0].config["y"].is_null());
        assert!(rows.apply("# only a comment").is_err());
    }
}
