//! The labels "Why" and "How to apply", which Engramory wants in some types of note, in either language.

use std::sync::LazyLock;

use regex::Regex;

/// Whether a text has the first label, or the second.
pub fn has(nth: usize, text: &str) -> bool {
    static LABELS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["why|为什么", r"how\s+to\s+apply|怎么用"].map(|label| {
            Regex::new(&format!(r"(?im)^[ \t#>*-]*(?:{label})\s*\*{{0,2}}[:：]")).expect("a valid pattern")
        })
    });
    LABELS[nth].is_match(text)
}

pub fn has_both(text: &str) -> bool {
    has(0, text) && has(1, text)
}

/// The two labels as they are written.
pub fn labels(chinese: bool) -> [&'static str; 2] {
    if chinese { ["**为什么：**", "**怎么用：**"] } else { ["**Why:** ", "**How to apply:** "] }
}
