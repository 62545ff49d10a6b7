//! An audit's verdicts, reported as an agent reports them, so that their evidence is really checked.

use std::path::Path;

use memtend_core::Home;
use memtend_core::features::mcp::connection::Connection;
use serde_json::json;

use super::Result;
use super::script::cells;

/// Each row has a note in `notes`, the verdict, the reason, a file of the project, a quote from that file,
/// and, to correct the note and not archive it, old words and new.
pub fn report(home: &Home, project: &Path, notes: &Path, rows: &[&str]) -> Result {
    let mut connection = Connection::new(home.clone(), project, None);
    connection.client = "claude".into();
    for [name, verdict, reason, path, quote, old, new] in rows.iter().map(|row| cells(row)) {
        let catalog = connection.session().catalog();
        let items = catalog.items_in(|store| store.path == notes);
        let note = items.iter().find(|item| item.path.ends_with(name)).ok_or(format!("no note {name}"))?;
        let mut report = json!({
            "id": note.id, "verdict": verdict, "reason": reason, "evidence": [{ "path": path, "quote": quote }],
        });
        if !old.is_empty() {
            report["edits"] = json!([{ "old": old, "new": new }]);
        }
        connection.audit_report(&serde_json::from_value(report)?)?;
    }
    Ok(())
}
