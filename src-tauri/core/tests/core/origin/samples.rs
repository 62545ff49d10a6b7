//! The sample transcripts, whose decoys must count for nothing.

use memtend_core::features::origin::{AgeSource, Manner, UseKind};

use super::*;

fn hows(why: &Explanation) -> Vec<UseKind> {
    why.uses.iter().map(|one| one.how).collect()
}

#[test]
fn claude_codes_notes_have_their_origins_and_uses() {
    let home = TestHome::empty();
    home.copy_sample("conversations/claude-code", ".claude");

    let backfill = why(&home, Kind::Note, "Never backfill");
    assert_eq!(hows(&backfill), [UseKind::Read, UseKind::Cited]);
    assert_eq!((backfill.usage.conversations, backfill.age.unwrap().source), (1, AgeSource::Origin));
    assert!(backfill.resume.unwrap().ends_with("claude --resume 9d27b5e1-4c60-4f8a-b3d9-71e0a6c2f458"));
    let origin = backfill.origin.unwrap();
    assert!(origin.prompt.unwrap().starts_with("That backfill locked"));
    assert_eq!((origin.manner, origin.project.as_deref()), (Manner::Turn, Some("tidewatch")));

    let kestrel = why(&home, Kind::Note, "sends no readings");
    assert_eq!(hows(&kestrel), [UseKind::Recalled]);
    let origin = kestrel.origin.unwrap();
    assert!(origin.manner == Manner::Background && origin.prompt.unwrap().starts_with("Why is Kestrel"));

    let tides = why(&home, Kind::Note, "tides.example.org");
    assert!(tides.origin.is_none() && tides.uses.is_empty() && tides.lost_conversation.is_some());

    let index = why(&home, Kind::Index, "Backfills");
    assert_eq!(hows(&index), [UseKind::Loaded, UseKind::Loaded]);
    assert_eq!(index.origin, None);
    assert_eq!(index.changed.unwrap().time.to_string(), "2026-11-12T08:30:11.102Z");
}

#[test]
fn codexs_note_and_facts_have_their_origins_and_uses() {
    let home = TestHome::empty();
    home.copy_sample("codex", ".codex");
    home.copy_sample("conversations/codex", ".codex");
    let about = |words: &str| {
        let session = indexed(&home);
        let catalog = session.catalog();
        let items = catalog.items_in(|_| true);
        let item = items.iter().find(|item| item.kind != Kind::Index && item.text.contains(words)).unwrap();
        session.why(item.id).unwrap()
    };
    let note = about("Forget port 5433");
    assert_eq!(hows(&note), [UseKind::Read, UseKind::Cited]);
    assert!(note.origin.unwrap().prompt.unwrap().starts_with("Staging moved."));

    let cited = about("6543, no longer 5433");
    assert_eq!((hows(&cited), cited.origin), (vec![UseKind::Read, UseKind::Cited], None));
    let beside_it = about("upserts on station and time, so");
    assert_eq!((hows(&beside_it), beside_it.origin), (vec![], None));

    let thread = "01a19b89-9318-752e-89a7-834df2a74de4";
    let record = |kind: &str, payload: Value| json!({ "timestamp": "2026-11-02T09:14:07Z", "type": kind, "payload": payload });
    let header = record("session_meta", json!({ "id": thread }));
    let prompt = record("event_msg", json!({ "type": "user_message", "message": "Why are rows doubled?" }));
    let rollout = zstd::encode_all(format!("{header}\n{prompt}\n").as_bytes(), 1).unwrap();
    home.write(".codex/archived_sessions/rollout-older.jsonl.zst", rollout);
    let origin = about("upserts on station and time, so").origin.unwrap();
    assert_eq!((&*origin.conversation, origin.prompt, origin.manner), (thread, None, Manner::Background));
}

#[test]
fn only_what_was_said_is_found_in_either_language() {
    let home = TestHome::empty();
    home.copy_sample("conversations/claude-code", ".claude");
    home.copy_sample("conversations/codex", ".codex");
    for said in
        ["locking tables", "内存用量", "档", "gauge expected", "\"one month per run\"", "port 6543", "why is"]
    {
        assert_eq!(found(&home, said).len(), 1, "{said}");
    }
    for unsaid in [
        "needs",
        "summary",
        "metres",
        "cc",
        "citation",
        "\"run per month\"",
        "用内",
        "backfill kestrel",
        "is why",
        "\"\"",
    ] {
        assert_eq!(found(&home, unsaid), [""; 0], "{unsaid}");
    }
}
