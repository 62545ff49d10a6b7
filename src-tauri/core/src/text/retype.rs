//! Saving typed text over a file's text. An editor gives every line the same ending, and a file need not.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

use super::line_ending;

/// Past this, the lines that are left count as changed, which only evens out their endings.
const PATIENCE: Duration = Duration::from_millis(200);

/// `typed` as it is saved over `old`: a line that is still there keeps its ending, and a new one gets the usual one.
pub fn retyped(old: &str, typed: &str) -> String {
    retyped_with(old, typed, line_ending(old))
}

/// The same where `old` is only a part of its file, so that the usual ending has to be given.
pub fn retyped_with(old: &str, typed: &str, ending: &str) -> String {
    let (before, after): (Vec<_>, Vec<_>) = (old.lines().collect(), typed.lines().collect());
    let ending_of = |(raw, line): (&str, &&str)| match &raw[line.len()..] {
        "" => ending,
        "\n" => "\n",
        _ => "\r\n",
    };
    let had: Vec<&str> = old.split_inclusive('\n').zip(&before).map(ending_of).collect();
    let mut endings = vec![ending; after.len()];
    if had.iter().any(|own| *own != ending) {
        let deadline = Instant::now() + PATIENCE;
        let steps = capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(deadline));
        for step in steps.iter().filter(|step| !matches!(step, DiffOp::Insert { .. })) {
            step.old_range().zip(step.new_range()).for_each(|(from, to)| endings[to] = had[from]);
        }
    }
    if let Some(last) = endings.last_mut().filter(|_| !typed.ends_with('\n')) {
        *last = "";
    }
    after.into_iter().zip(endings).flat_map(|(line, ending)| [line, ending]).collect()
}
