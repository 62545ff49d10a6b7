//! Telling from a file's raw text that it cannot match, so that a command need not parse and fold it.

use std::path::Path;
use std::sync::OnceLock;

use regex::Regex;

/// Anything but ASCII, Chinese and the usual punctuation might fold into a term, and so might a JSON escape.
const UNUSUAL: &str = r"[^\x00-\x7f\u4e00-\u9fff§·—–‘’“”。、，：；！？（）【】「」《》]|\\u";

pub struct Sieve<'a> {
    /// The longest stretch of any term that every file spells as it is, but for case.
    stretch: &'a str,
    /// Compiled only if there is a file to read.
    patterns: OnceLock<[Regex; 2]>,
}

impl<'a> Sieve<'a> {
    pub fn new(terms: &'a [String]) -> Self {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '\u{4e00}'..='\u{9fff}');
        let stretches = terms.iter().flat_map(|term| term.split(move |c| !is_plain(c)));
        Self {
            stretch: stretches.max_by_key(|stretch| stretch.len()).unwrap_or(""),
            patterns: OnceLock::new(),
        }
    }

    /// A file's name, and its folder's, can be its item's title.
    pub fn passes(&self, path: &Path, text: &str) -> bool {
        let compile = || {
            [&*format!("(?i-u){}", self.stretch), UNUSUAL].map(|pattern| Regex::new(pattern).expect("valid"))
        };
        let names = path.iter().rev().take(2).filter_map(|name| name.to_str());
        let patterns = self.patterns.get_or_init(compile);
        [text].into_iter().chain(names).any(|text| patterns.iter().any(|pattern| pattern.is_match(text)))
    }
}
