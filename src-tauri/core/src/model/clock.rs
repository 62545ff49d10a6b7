use jiff::ZonedDateTime;

/// The time and the chance that a write depends on, so that tests can fix both.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub stopped_at: Option<ZonedDateTime>,
    pub next_id: Option<String>,
}

impl Clock {
    pub fn now(&self) -> ZonedDateTime {
        self.stopped_at.clone().unwrap_or_else(ZonedDateTime::now)
    }

    /// Eight hex digits, as todos and synced entries carry.
    pub fn new_id(&self) -> String {
        self.next_id.clone().unwrap_or_else(|| format!("{:08x}", fastrand::u32(..)))
    }
}
