//! Fixes and compaction never make memory worse.

mod blocks;
mod compacting;
mod conflicts;
mod doubts;
mod fixing;
mod instructed;

use memtend_core::Session;
use memtend_core::model::Clock;

use crate::support::TestHome;

/// One of Claude Code's stores.
const CLAUDE: &str = ".claude/agent-memory/potter";

fn open(home: &TestHome) -> Session {
    let stopped_at = Some("2026-11-05T12:00[UTC]".parse().unwrap());
    Session::with_clock(home.home(), Clock { stopped_at, ..Clock::default() })
}

fn store(files: &[(&str, &str)]) -> TestHome {
    let home = TestHome::empty();
    for (name, text) in files {
        home.write(format!("{CLAUDE}/{name}"), text);
    }
    home
}

fn read(home: &TestHome, name: &str) -> String {
    home.read(format!("{CLAUDE}/{name}"))
}

fn claude_note(note_type: &str, day: &str, description: &str, body: &str) -> String {
    format!(
        "---\ndescription: {description}\nmetadata:\n  type: {note_type}\n  modified: {day}T09:00:00Z\n---\n\n{body}\n"
    )
}
