//! Hermes's batches of skill writes, and its active profile.

use memtend_core::agents::hermes;
use memtend_core::model::Kind;
use serde_json::{Value, json};

use crate::support::*;

const KILN: &str = "---\nname: kiln\ndescription: Firing\n---\nFire slowly.\n";

fn with_batch(operations: Value) -> TestHome {
    let record = json!({"id": "0a1b2c3d", "subsystem": "skills", "action": "batch", "summary": "batch",
        "created_at": 1790000000.25, "payload": {"action": "batch", "operations": operations}});
    TestHome::with(&[(".hermes/pending/skills/0a1b2c3d.json", &record.to_string())])
}

#[test]
fn a_batch_is_shown_whole_and_approved_as_one() {
    let home = with_batch(json!([
        {"action": "create", "name": "kiln", "content": KILN},
        {"action": "write_file", "name": "kiln", "file_path": "references/cones.md", "file_content": "Cone 6"},
        {"action": "patch", "name": "kiln", "old_string": "slowly", "new_string": "overnight"},
    ]));
    let (before, session) = (home.snapshot(), home.begin());
    let batch = items(&session, Kind::Suggestion).remove(0);
    assert!(["Fire slowly.", "Cone 6", "+ overnight"].iter().all(|words| batch.text.contains(words)));
    session.apply(&approve([&batch])).unwrap();
    assert_eq!(home.read(".hermes/skills/kiln/SKILL.md"), KILN.replace("slowly", "overnight"));
    assert_eq!(home.read(".hermes/skills/kiln/references/cones.md"), "Cone 6");
    assert!(inbox(&session).is_empty());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_batch_with_one_write_that_no_longer_fits_changes_nothing() {
    let home = with_batch(json!([
        {"action": "create", "name": "kiln", "content": KILN},
        {"action": "patch", "name": "gone", "old_string": "a", "new_string": "b"},
    ]));
    let (before, session) = (home.snapshot(), home.begin());
    session.apply(&approve(&items(&session, Kind::Suggestion))).unwrap_err();
    home.assert_is(&before);
}

#[test]
fn a_patch_with_content_rewrites_the_skill() {
    let rewritten = KILN.replace("Fire slowly.", "Fire fast.");
    let home = with_batch(json!([{"action": "patch", "name": "kiln", "content": rewritten}]));
    home.write(".hermes/skills/kiln/SKILL.md", KILN);
    let session = home.begin();
    session.apply(&approve(&items(&session, Kind::Suggestion))).unwrap();
    assert_eq!(home.read(".hermes/skills/kiln/SKILL.md"), rewritten);
}

#[test]
fn the_active_profile_comes_first() {
    let home = TestHome::with(&[
        (".hermes/memories/USER.md", "Home"),
        (".hermes/profiles/work/memories/USER.md", "Work"),
    ]);
    for (chosen, first) in [("work\n", "work"), ("default", "default"), ("", "default"), ("gone", "default")]
    {
        home.write(".hermes/active_profile", chosen);
        assert_eq!(hermes::profiles(home.open().catalog().survey())[0].0, first);
    }
}
