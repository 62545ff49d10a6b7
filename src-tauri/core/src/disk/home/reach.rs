//! Asking whether a home can be reached, without waiting on one that cannot.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use parking_lot::{Condvar, Mutex};

/// How long a folder may take to answer before it counts as out of reach.
const PATIENCE: Duration = Duration::from_millis(400);

/// The latest look at one folder.
#[derive(Clone, Copy, Default)]
struct Probe {
    under_way_since: Option<Instant>,
    reached: bool,
    checked: Option<Timestamp>,
}

/// For the whole process, since a thread that a dead mount holds outlives whoever started it.
static PROBES: Mutex<BTreeMap<PathBuf, Probe>> = Mutex::new(BTreeMap::new());
static ANSWERED: Condvar = Condvar::new();

/// Whether a folder answers in good time and holds anything: an unmounted disk leaves an empty one behind.
pub(super) fn is_in_reach(folder: &Path) -> bool {
    answers(folder, |folder| std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()))
}

/// A call to a dead mount may never return, so it is made on a thread of its own, and one at a time.
fn answers(folder: &Path, look: fn(&Path) -> bool) -> bool {
    let mut probes = PROBES.lock();
    let probe = probes.entry(folder.into()).or_default();
    probe.checked = Some(Timestamp::now());
    let since = *probe.under_way_since.get_or_insert_with(|| {
        let folder = folder.to_owned();
        std::thread::spawn(move || {
            let reached = look(&folder);
            if let Some(probe) = PROBES.lock().get_mut(&folder) {
                probe.under_way_since = None;
                probe.reached = reached;
            }
            ANSWERED.notify_all();
        });
        Instant::now()
    });
    let is_waiting = |probes: &mut BTreeMap<PathBuf, Probe>| probes[folder].under_way_since == Some(since);
    let timed_out = ANSWERED.wait_while_until(&mut probes, is_waiting, since + PATIENCE).timed_out();
    !timed_out && probes[folder].reached
}

/// When [`is_in_reach`] was last asked about a folder.
pub(super) fn last_checked(folder: &Path) -> Option<Timestamp> {
    PROBES.lock().get(folder)?.checked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_never_answers_is_out_of_reach_and_is_asked_once() {
        let hangs = |_: &Path| loop {
            std::thread::park();
        };
        assert!(!answers(Path::new("dead mount"), hangs));
        assert!(!answers(Path::new("dead mount"), |_| true));
        assert!(answers(Path::new("live mount"), |_| true));
    }
}
