//! Which of the items that an operation removed it made a new one of. The history does not say: an agent may have done it.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::model::{Id, Item};
use crate::text::fingerprint;
use crate::text::likeness::Shingles;
use crate::text::lookup::Table;
use crate::text::terms::{self, Terms};

/// Items that are less alike than this came and went together by chance.
const REWORDED: f32 = 0.3;
/// How many are compared in full. Of more, those are picked that share the new item's rarest words.
const CLOSELY: usize = 32;
const BUDGET: usize = 1500;

fn words(item: &Item) -> String {
    format!("{} {}", item.description().unwrap_or(""), item.text)
}

struct Source {
    words: String,
    shingles: OnceCell<Shingles>,
}

pub struct Sources {
    all: Vec<Source>,
    /// By the [`fingerprint`] of their text alone, since a description may change on the way.
    verbatim: HashMap<Id, Vec<u32>>,
    /// With the scores that a lookup needs.
    table: Option<(Table, Vec<f32>)>,
}

impl Sources {
    pub fn of<'a>(removed: impl Iterator<Item = &'a Item>) -> Self {
        let (mut all, mut verbatim) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (item, at) in removed.zip(0..) {
            verbatim.entry(fingerprint(&item.text)).or_default().push(at);
            all.push(Source { words: words(item), shingles: OnceCell::new() });
        }
        Self { all, verbatim, table: None }
    }

    /// Those with the same text, if there are any, and else any.
    fn likeliest(&mut self, text: &str, words: &str) -> Vec<u32> {
        let same = self.verbatim.get(&fingerprint(text));
        if same.map_or(self.all.len(), Vec::len) <= CLOSELY {
            return same.cloned().unwrap_or_else(|| (0..self.all.len() as u32).collect());
        }
        let (table, scores) = self.table.get_or_insert_with(|| {
            let all: Vec<Terms> = self.all.iter().map(|source| Terms::of(&source.words)).collect();
            (Table::new(&Vec::from_iter(all.iter().map(|terms| &terms.all[..]))), vec![0.0; all.len()])
        });
        let weigh = |term| (term, terms::share(term) / table.holders(term).len().max(1) as f32);
        let own = Vec::from_iter(Terms::of(words).all.into_iter().map(weigh));
        let mut met = table.look_up(&own, None, BUDGET, scores);
        if let Some(same) = same {
            met.texts.retain(|(_, at)| same.binary_search(at).is_ok());
            met.texts.push((0.0, same[0]));
        }
        met.best(CLOSELY)
    }

    /// The place of the one that is most like a new item, if any is like it.
    pub fn of_item(&mut self, new: &Item) -> Option<usize> {
        if self.all.is_empty() {
            return None;
        }
        let words = words(new);
        let (own, likeliest) = (Shingles::of(&words), self.likeliest(&new.text, &words));
        let score = |at: u32| {
            let Source { words, shingles } = &self.all[at as usize];
            (own.likeness(shingles.get_or_init(|| Shingles::of(words))), at as usize)
        };
        let alike = likeliest.into_iter().map(score).filter(|(alike, _)| *alike >= REWORDED);
        alike.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, at)| at)
    }
}
