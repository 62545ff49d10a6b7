//! The items nearest to one, by the rare words that they share. Contradictions and overlaps lie among these.

use rayon::prelude::*;

use crate::model::Item;
use crate::text::lookup::Table;
use crate::text::terms::{self, Term, Terms};

/// How many entries of the lookup table one item may go through.
const BUDGET: usize = 30_000;

pub struct Neighbours<'a> {
    items: Vec<&'a Item>,
    table: Table,
    /// The length of each item's vector of weights.
    lengths: Vec<f32>,
}

fn terms_of(item: &Item) -> Vec<Term> {
    Terms::of(&format!("{}\n{}\n{}", item.title, item.summary().unwrap_or(""), item.text)).all
}

impl<'a> Neighbours<'a> {
    pub fn among(items: &[&'a Item]) -> Self {
        let terms: Vec<Vec<Term>> = items.par_iter().map(|item| terms_of(item)).collect();
        let table = Table::new(&terms.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut neighbours = Self { items: items.to_vec(), table, lengths: Vec::new() };
        let length =
            |own: &Vec<Term>| own.iter().map(|&term| neighbours.squared_weight(term)).sum::<f32>().sqrt();
        neighbours.lengths = terms.iter().map(length).collect();
        neighbours
    }

    fn squared_weight(&self, term: Term) -> f32 {
        let rarity = (1.0 + self.items.len() as f32 / self.table.holders(term).len().max(1) as f32).ln();
        terms::share(term) * rarity * rarity
    }

    /// Nearest first, by the cosine of their TF-IDF vectors. The item itself is left out.
    pub fn nearest(&self, item: &Item, count: usize) -> Vec<&'a Item> {
        let terms: Vec<(Term, f32)> =
            terms_of(item).into_iter().map(|it| (it, self.squared_weight(it))).collect();
        let met = self.table.look_up(&terms, None, BUDGET, &mut vec![0.0; self.items.len()]);
        let scored = met
            .texts
            .into_iter()
            .map(|(shared, at)| (shared / self.lengths[at as usize], self.items[at as usize]));
        let mut scored: Vec<(f32, &Item)> = scored.filter(|(_, other)| other.id != item.id).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.id.cmp(&b.1.id)));
        scored.into_iter().take(count).map(|(_, other)| other).collect()
    }
}
