//! What a model is told about an index that is short of room.

use crate::model::{Gauge, Unit, shortened};
use crate::stores::notes::bloat::LEAKY;
use crate::text::index;

pub fn unit(unit: Unit) -> &'static str {
    match unit {
        Unit::Lines => "lines",
        Unit::Bytes => "bytes",
        Unit::Utf16Units => "UTF-16 units",
        Unit::Characters => "characters",
    }
}

/// "195/200 lines, 9000/25600 bytes".
pub fn sizes(gauge: &Gauge) -> String {
    gauge
        .measures
        .iter()
        .map(|one| format!("{}/{} {}", one.used, one.cap, unit(one.unit)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// How to make room in an index.
pub fn compaction(index: &str) -> String {
    // Parsing the whole index would take longer than the rest of the check.
    let mut lines: Vec<&str> = index.lines().collect();
    lines.sort_unstable_by_key(|line| std::cmp::Reverse(line.len()));
    let pointers = lines.into_iter().take(8).flat_map(index::pointers);
    let mut long: Vec<_> = pointers.filter(|pointer| pointer.hook.len() > LEAKY / 2).collect();
    long.sort_by_key(|pointer| std::cmp::Reverse(pointer.hook.len()));
    let long: Vec<_> = long.iter().take(3).map(|pointer| shortened(pointer.link.target, 60)).collect();
    let long = if long.is_empty() { String::new() } else { format!(" (longest: {})", long.join(", ")) };
    format!(
        "To compact, in this order: move detail from index lines into their notes{long}; merge notes that overlap; \
         archive notes that no longer matter and remove their lines. If it still does not fit, ask the user what may go."
    )
}
