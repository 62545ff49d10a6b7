//! Telling from raw text that it cannot match, so that a command need not parse and fold it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::haystack;
use crate::disk::Node;
use crate::engine::OpenStore;
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Id, Item, Kind, Store};
use crate::text::rare_chars;

struct Prefilter<'a> {
    /// The longest stretch of any term that every file spells as it is, but for case.
    stretch: &'a str,
    /// Compiled only if there is a file to read.
    pattern: OnceLock<Regex>,
}

impl Prefilter<'_> {
    /// A rare character might fold into the stretch, and so might a JSON escape.
    fn passes(&self, text: &str) -> bool {
        let pattern =
            self.pattern.get_or_init(|| Regex::new(&format!("(?i-u){}", self.stretch)).expect("valid"));
        let folds_into_it = |(_, c): (usize, char)| {
            !matches!(c, '§' | '。' | '，' | '—')
                && c.nfkd().flat_map(char::to_lowercase).any(|c| self.stretch.contains(c))
        };
        let escapes = || memchr::memchr_iter(b'\\', text.as_bytes()).any(|at| text[at..].starts_with("\\u"));
        pattern.is_match(text) || escapes() || rare_chars(text).any(folds_into_it)
    }

    fn items(&self, open_store: &OpenStore, path: &Arc<Path>, node: &Node) -> Vec<Item> {
        // A file's name, and its folder's, can be its item's title.
        let mut names = path.iter().rev().take(2).filter_map(|name| name.to_str());
        if !self.passes(&node.decoded()) && !names.any(|name| self.passes(name)) {
            return Vec::new();
        }
        open_store
            .format
            .capabilities()
            .shortcuts
            .matching(&open_store.store, path, node, &|source| self.passes(source))
            .unwrap_or_else(|| {
                let mut items = open_store.contents(path, node).items;
                items.retain(|item| {
                    item.kind == Kind::Index || haystack::fields(item).iter().any(|field| self.passes(field))
                });
                items
            })
    }
}

/// Readings that hold every item of the wanted stores that could match the terms.
pub fn likely<'a>(
    catalog: &'a Catalog,
    wanted: impl Fn(&Store) -> bool,
    terms: &[String],
) -> Vec<&'a Reading> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '\u{4e00}'..='\u{9fff}');
    let stretches = terms.iter().flat_map(|term| term.split(move |c| !is_plain(c)));
    match stretches.max_by_key(|stretch| stretch.len()).filter(|stretch| !stretch.is_empty()) {
        Some(stretch) => {
            let prefilter =
                Prefilter { stretch: &stretch[..stretch.floor_char_boundary(64)], pattern: OnceLock::new() };
            catalog.excerpts(wanted, Id::of(stretch), &|open_store, path, node| {
                prefilter.items(open_store, path, node)
            })
        }
        None => catalog.load(wanted),
    }
}
