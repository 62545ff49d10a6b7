//! Telling an owner's lock file that is held from one that was left behind.

use std::fs;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use super::STALE;
use crate::disk::{self, Stamp, platform};

/// Owners hold a lock for milliseconds, so one that is held this long has a holder that is stuck.
const STUCK: SignedDuration = SignedDuration::from_secs(60);

/// What a lock file says of its holder.
pub struct Claim {
    pub pid: Option<u32>,
    pub made: Timestamp,
    stamp: Stamp,
}

impl Claim {
    fn read(path: &Path) -> Option<Self> {
        let stamp = Stamp::at(path)?;
        let fields = disk::json_hint(path);
        let made = match fields["at"].as_i64().map(Timestamp::from_millisecond) {
            Some(Ok(time)) if time > Timestamp::UNIX_EPOCH => time,
            _ => stamp.modified,
        };
        Some(Self { pid: fields["pid"].as_f64().map(|pid| pid as u32), made, stamp })
    }

    fn age(&self) -> SignedDuration {
        Timestamp::now().duration_since(self.made)
    }

    fn is_abandoned(&self) -> bool {
        let Some(pid) = self.pid else { return self.age() > STALE };
        if !platform::is_alive(pid) {
            return true;
        }
        // Process ids are used again, and a process that started after the lock was made cannot be its holder.
        // Start times are coarse, hence the margin.
        self.age() > STALE
            && platform::started_at(pid).is_some_and(|start| start.duration_since(self.made) > STALE)
    }
}

/// Deletes a lock file whose holder is gone, and says whether it did.
pub fn clear_if_stale(path: &Path) -> bool {
    let Some(claim) = Claim::read(path) else { return false };
    // Its holder may have released it and left since it was read, and another taken it.
    claim.is_abandoned() && Stamp::at(path) == Some(claim.stamp) && fs::remove_file(path).is_ok()
}

/// The claim in a lock file that has long kept every writer out, and that Memtend may not clear.
pub fn stuck_claim(path: &Path) -> Option<Claim> {
    Claim::read(path).filter(|claim| claim.age() > STUCK && !claim.is_abandoned())
}
