//! The threads that Codex's consolidated memory names as its sources.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::disk;

/// Each line that has one, from 1, with its thread.
///
/// A bullet of `MEMORY.md` ends in `[Task 2]`, and that task of its group names a thread. A summary is one thread's.
pub fn threads_of_lines(file: &Path) -> Vec<(u32, String)> {
    static THREAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\bthread_id(?:=|: *)([0-9a-f-]{36})").expect("valid"));
    let text = disk::hint(file).unwrap_or_default();
    let thread_in = |line: &str| Some(THREAD.captures(line)?[1].to_owned());
    if text.starts_with("thread_id:") {
        return text.lines().next().and_then(thread_in).map(|thread| (1, thread)).into_iter().collect();
    }
    let mut sources = Vec::new();
    let mut threads = HashMap::<&str, Vec<String>>::new();
    let mut task = None;
    for (line, number) in text.lines().zip(1..) {
        if line.starts_with("# ") {
            threads.clear();
        } else if line.starts_with("## ") {
            task = line.strip_prefix("## Task ").and_then(|rest| rest.split(':').next());
        } else if let Some(task) = task {
            threads.entry(task).or_default().extend(thread_in(line));
        } else if let Some((_, tag)) = line.split_once("[Task ")
            // A task that drew on several threads does not say which of them taught this.
            && let Some([thread]) = tag.split(']').next().and_then(|task| threads.get(task)).map(Vec::as_slice)
        {
            sources.push((number, thread.clone()));
        }
    }
    sources
}
