//! Saving typed text over a file's text. An editor gives every line the same ending, and a file need not.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

use super::{line_ending, without_bom};

/// Past this, the lines that are left count as changed, which only evens out their endings.
const PATIENCE: Duration = Duration::from_millis(200);

/// `typed` as it is saved over `old`: a line that is still there keeps its ending, and a new one gets the usual one.
pub fn retyped(old: &str, typed: &str) -> String {
    retyped_with(old, typed, line_ending(old))
}

/// The same for a whole file, which keeps its byte order mark.
pub fn retyped_file(old: &str, typed: &str) -> String {
    let (bom, body) = old.split_at(old.len() - without_bom(old).len());
    format!("{bom}{}", retyped(body, without_bom(typed)))
}

/// The same where `old` is only a part of its file, so that the usual ending has to be given.
pub fn retyped_with(old: &str, typed: &str, ending: &str) -> String {
    let before: Vec<&str> = old.lines().collect();
    let after: Vec<&str> = typed.lines().collect();
    let ending_of = |(raw, line): (&str, &&str)| match &raw[line.len()..] {
        "" => ending,
        "\n" => "\n",
        _ => "\r\n",
    };
    let old_endings: Vec<&str> = old.split_inclusive('\n').zip(&before).map(ending_of).collect();
    let mut endings = vec![ending; after.len()];
    if old_endings.iter().any(|old_ending| *old_ending != ending) {
        let deadline = Instant::now() + PATIENCE;
        let steps = capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(deadline));
        for step in steps.iter().filter(|step| !matches!(step, DiffOp::Insert { .. })) {
            for (from, to) in step.old_range().zip(step.new_range()) {
                endings[to] = old_endings[from];
            }
        }
    }
    if !typed.ends_with('\n')
        && let Some(last) = endings.last_mut()
    {
        *last = "";
    }
    after.into_iter().zip(endings).flat_map(|(line, ending)| [line, ending]).collect()
}
