//! The one meaning of "the same text" wherever a copy is dropped: exactly the same.
//!
//! Case, spacing and punctuation all count, since `git branch -D` is not `git branch -d`. Only how the file was saved
//! does not: its line endings, its byte order mark, and blank space before and after the text.

use super::without_bom;
use crate::model::Id;

fn plain(text: &str) -> String {
    without_bom(text).trim().replace("\r\n", "\n")
}

pub fn is_same(a: &str, b: &str) -> bool {
    a == b || plain(a) == plain(b)
}

/// Equal for two texts only if they are the same.
pub fn id(text: &str) -> Id {
    Id::of(plain(text))
}

/// Whether `text` holds `part` as whole lines. "Never push to main" does not hold "push to main".
pub fn has_lines(text: &str, part: &str) -> bool {
    let part = plain(part);
    part.is_empty() || format!("\n{}\n", plain(text)).contains(&format!("\n{part}\n"))
}
