//! How large a reply may be. A client cuts a larger one, or puts it in a file, and the model never sees the rest.

use memtend_core::features::connect::Client;

/// Claude Code takes 50,000 characters and 25,000 tokens. Clients that were not measured get the same.
const USUAL: usize = 40_000;

/// The most bytes of memory in one reply. Each client's limit leaves room for the words around them.
pub fn limit(client: Option<Client>) -> usize {
    client.and_then(|client| client.habits().reply_limit).unwrap_or(USUAL)
}

/// A text in pieces of at most `limit` bytes, each ending with a line unless that would waste half of it.
pub fn parts(text: &str, limit: usize) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = text;
    while rest.len() > limit {
        let most = rest.floor_char_boundary(limit).max(rest.ceil_char_boundary(1));
        let line_end = rest[..most].rfind('\n').map(|at| at + 1).filter(|end| *end > most / 2);
        let (part, after) = rest.split_at(line_end.unwrap_or(most));
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    parts
}

/// One part of a reply that only reads, counted from 1, and how to get the next.
pub fn part(text: &str, wanted: usize, limit: usize) -> String {
    let parts = parts(text, limit);
    let count = parts.len();
    match parts.get(wanted.saturating_sub(1)) {
        None => format!("There is no such part. The last is part={count}."),
        Some(part) if wanted >= count => (*part).into(),
        Some(part) => {
            format!(
                "{part}\n(Part {wanted} of {count}. Repeat the call with part={} for the rest.)",
                wanted + 1
            )
        }
    }
}

/// The start of a reply that cannot be asked for again, because the call changed something.
pub fn start(text: &str, limit: usize) -> String {
    match parts(text, limit)[..] {
        [first, _, ..] => format!("{first}\n(The rest of this reply is too long to show.)"),
        _ => text.into(),
    }
}
