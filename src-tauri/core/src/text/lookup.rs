//! Looking a text up among many by its rarest terms, within a fixed budget, so that the work grows with the texts alone.

use super::terms::Term;

/// For each term, the texts that have it. Terms share a bucket now and then, which only costs a comparison.
pub struct Table {
    shift: u32,
    starts: Vec<u32>,
    texts: Vec<u32>,
}

/// What a lookup came upon.
pub struct Met {
    /// The weight that each text shares with the one looked up, and its number.
    pub texts: Vec<(f32, u32)>,
    /// The weight of the terms that the budget allowed for.
    pub probed: f32,
}

impl Table {
    pub fn new(terms_by_text: &[&[Term]]) -> Self {
        let total: usize = terms_by_text.iter().map(|terms| terms.len()).sum();
        let bits = total.max(1).ilog2().clamp(16, 20);
        let shift = Term::BITS - bits;
        // A counting sort: `starts` holds each bucket's size, then its end, and once it is filled backwards, its start.
        let mut starts = vec![0; (1 << bits) + 1];
        for terms in terms_by_text {
            for term in *terms {
                starts[(term >> shift) as usize] += 1;
            }
        }
        let mut end = 0;
        for count in &mut starts {
            end += *count;
            *count = end;
        }
        let mut texts = vec![0; total];
        for (text, terms) in terms_by_text.iter().enumerate().rev() {
            for term in *terms {
                let start = &mut starts[(term >> shift) as usize];
                *start -= 1;
                texts[*start as usize] = text as u32;
            }
        }
        Self { shift, starts, texts }
    }

    pub fn holders(&self, term: Term) -> &[u32] {
        let bucket = (term >> self.shift) as usize;
        &self.texts[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    /// Goes through `budget` entries at most. `itself` is the text's number, if it is in the table too.
    /// `scores` has a zero for each text, before and after.
    pub fn look_up(
        &self,
        terms: &[(Term, f32)],
        itself: Option<u32>,
        budget: usize,
        scores: &mut [f32],
    ) -> Met {
        // A term that only this text has leads to no other.
        let fewest_holders = if itself.is_some() { 2 } else { 1 };
        let lists = terms.iter().map(|&(term, weight)| (self.holders(term), weight));
        let mut lists: Vec<_> = lists.filter(|(holders, _)| holders.len() >= fewest_holders).collect();
        lists.sort_unstable_by_key(|(holders, _)| holders.len());
        let mut budget_left = budget;
        let mut probed = 0.0;
        let mut met = Vec::new();
        for (holders, weight) in lists {
            // Of a list that is too long, the part around this text still ties a large cluster together.
            let length = holders.len().min(budget / 3);
            if length > budget_left {
                break;
            }
            let middle =
                if length < holders.len() { holders.partition_point(|&text| Some(text) < itself) } else { 0 };
            let start = middle.saturating_sub(length / 2).min(holders.len() - length);
            for &text in holders[start..start + length].iter().filter(|&&text| Some(text) != itself) {
                if scores[text as usize] == 0.0 {
                    met.push(text);
                }
                scores[text as usize] += weight;
            }
            budget_left -= length;
            probed += weight;
        }
        let scored = met.into_iter().map(|text| (std::mem::take(&mut scores[text as usize]), text));
        Met { texts: scored.collect(), probed }
    }
}

impl Met {
    /// The numbers of those that share most, in no order.
    pub fn best(mut self, count: usize) -> Vec<u32> {
        if self.texts.len() > count {
            self.texts.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        }
        self.texts.into_iter().take(count).map(|(_, text)| text).collect()
    }
}
