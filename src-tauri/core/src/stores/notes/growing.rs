//! Adding paragraphs to a note's body.

use super::body_start;
use crate::engine::StoreTransaction;
use crate::model::{Item, Result};

/// A longer note is not searched for each paragraph that is added to it. At worst, one is then said twice.
const SEARCHED: usize = 32 << 10;

/// A note's body as the plan has it so far.
pub fn body(transaction: &mut StoreTransaction, note: &Item) -> Result<String> {
    let text = transaction.text(&note.path)?;
    Ok(text[body_start(&text)..].trim_end().replace("\r\n", "\n"))
}

/// `body`, then those of some paragraphs that it does not hold yet.
pub fn extended<'a>(mut body: String, paragraphs: impl IntoIterator<Item = &'a str>) -> String {
    // What follows a fence that was never closed would be taken for code, links and all.
    let open_fence = ["```", "~~~"]
        .into_iter()
        .find(|fence| body.lines().filter(|line| line.starts_with(fence)).count() % 2 == 1);
    let mut gap = open_fence.map_or_else(|| "\n\n".into(), |fence| format!("\n{fence}\n\n"));
    for paragraph in paragraphs {
        if body.len() > SEARCHED || !body.contains(paragraph.trim()) {
            body.extend([&std::mem::replace(&mut gap, "\n\n".into()), paragraph]);
        }
    }
    body
}
