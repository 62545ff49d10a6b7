//! Which of the items that an operation removed it made a new one of. The history does not say: an agent may have done it.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::model::{Id, Item};
use crate::text::fingerprint;
use crate::text::likeness::Shingles;
use crate::text::lookup::Table;
use crate::text::terms::{self, Terms};

/// An earlier version that is less alike than this said something else, which is not to be forgotten.
pub const REWORDED: f32 = 0.3;
/// How many are compared in full. Of more, those are picked that share the new item's rarest words.
const CLOSELY: usize = 32;
const BUDGET: usize = 1500;

pub fn words(item: &Item) -> String {
    format!("{} {}", item.description().unwrap_or(""), item.text)
}

struct Source {
    id: Id,
    words: String,
    shingles: OnceCell<Shingles>,
}

pub struct Sources {
    all: Vec<Source>,
    /// By their [`fingerprint`].
    verbatim: HashMap<Id, u32>,
    /// With the scores that a lookup needs.
    table: Option<(Table, Vec<f32>)>,
}

impl Sources {
    pub fn of<'a>(removed: impl Iterator<Item = &'a Item>) -> Self {
        let source = |item: &Item| Source { id: item.id, words: words(item), shingles: OnceCell::new() };
        let all: Vec<Source> = removed.map(source).collect();
        Self {
            verbatim: all.iter().map(|source| fingerprint(&source.words)).zip(0..).collect(),
            all,
            table: None,
        }
    }

    fn likeliest(&mut self, words: &str) -> Vec<u32> {
        if let Some(same) = self.verbatim.get(&fingerprint(words)) {
            return vec![*same];
        }
        if self.all.len() <= CLOSELY {
            return (0..self.all.len() as u32).collect();
        }
        let (table, scores) = self.table.get_or_insert_with(|| {
            let all: Vec<Terms> = self.all.iter().map(|source| Terms::of(&source.words)).collect();
            (Table::new(&Vec::from_iter(all.iter().map(|terms| &terms.all[..]))), vec![0.0; all.len()])
        });
        let weigh = |term| (term, terms::share(term) / table.holders(term).len().max(1) as f32);
        let own = Vec::from_iter(Terms::of(words).all.into_iter().map(weigh));
        table.look_up(&own, None, BUDGET, scores).best(CLOSELY)
    }

    /// The one that is most like a new item, if any is like it.
    pub fn of_item(&mut self, new: &Item) -> Option<Id> {
        let words = Some(new).filter(|_| !self.all.is_empty()).map(words)?;
        let (own, likeliest) = (Shingles::of(&words), self.likeliest(&words));
        let score = |at: u32| {
            let Source { id, words, shingles } = &self.all[at as usize];
            (own.likeness(shingles.get_or_init(|| Shingles::of(words))), *id)
        };
        let alike = likeliest.into_iter().map(score).filter(|(alike, _)| *alike >= REWORDED);
        alike.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id)
    }
}
