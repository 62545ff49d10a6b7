//! Showing a text without its credentials.

use std::collections::BTreeSet;
use std::ops::Bound;

use aho_corasick::{AhoCorasick, MatchKind};

use super::find;
use crate::text::splice;

const DOTS: &str = "••••••";
/// A mask shows at most this many bytes of its secret.
const SHOWN: usize = 4;

pub(super) fn masked(secret: &str) -> String {
    format!("{}{DOTS}", &secret[..secret.floor_char_boundary((secret.len() / 5).min(SHOWN))])
}

/// `text` with its credentials masked, also where it repeats one with nothing to give it away.
pub fn mask(text: &str) -> String {
    Masker::of([text]).mask_known(text)
}

/// Masks the credentials of some texts in anything that is made of them: a title, an excerpt, one line of a diff.
pub struct Masker {
    /// Each line of each secret, since a private key has many.
    secrets: BTreeSet<String>,
    finder: Option<AhoCorasick>,
}

impl Masker {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut secrets = BTreeSet::new();
        for found in texts.into_iter().flat_map(find) {
            for line in found.secret.lines().map(str::trim).filter(|line| !line.is_empty()) {
                let in_json = serde_json::Value::from(line).to_string();
                secrets.insert(in_json[1..in_json.len() - 1].to_owned());
                secrets.insert(line.to_owned());
            }
        }
        let mut finder = None;
        if !secrets.is_empty() {
            let built = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&secrets);
            finder = Some(built.expect("what fits in memory fits an automaton"));
        }
        Self { secrets, finder }
    }

    pub fn is_empty(&self) -> bool {
        self.secrets.is_empty()
    }

    fn mask_known(&self, text: &str) -> String {
        let Some(finder) = &self.finder else { return text.into() };
        splice(text, finder.find_iter(text).map(|hit| (hit.range(), masked(&text[hit.range()]))).collect())
    }

    /// Where a text that was cut short ends in the start of a secret, if it does.
    fn cut_secret(&self, start: &str) -> Option<usize> {
        let mut ends = start.char_indices().map(|(at, _)| at).filter(|at| start.len() - at > SHOWN);
        ends.find(|at| {
            let end = &start[*at..];
            let next = self.secrets.range::<str, _>((Bound::Included(end), Bound::Unbounded)).next();
            next.is_some_and(|secret| secret.starts_with(end))
        })
    }

    /// Masks the known secrets, a cut-off one at the end, and any that the text has of its own.
    pub fn mask(&self, text: &str) -> String {
        let mut text = self.mask_known(text);
        if let Some(start) = text.strip_suffix('…')
            && let Some(at) = self.cut_secret(start)
        {
            text = format!("{}{}…", &start[..at], masked(&start[at..]));
        }
        mask(&text)
    }
}
