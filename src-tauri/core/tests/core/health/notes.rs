//! The checks of a note store.

use memtend_core::model::{Language, name_of};
use memtend_core::{Words, disk};

use super::*;

#[test]
fn every_vector_passes_in_a_folder_that_is_no_store_of_the_home() {
    let chinese = Words::new(Language::Chinese);
    for case in vectors("doctor.jsonl") {
        let (home, elsewhere) = (TestHome::empty(), TestHome::empty());
        for (name, text) in case["files"].as_object().unwrap() {
            elsewhere.write(format!("store/{name}"), text.as_str().unwrap());
        }
        let findings = home.open().doctor(Some(&elsewhere.path("store")), true).unwrap();
        let mut got = Vec::new();
        for Diagnosis { finding, remedies, .. } in &findings {
            let file = disk::name(&finding.path);
            let file = if finding.kind == "duplicate-slug-case" { file.to_lowercase() } else { file.into() };
            got.push([finding.kind.into(), name_of(finding.severity), file]);
            for phrase in remedies.iter().map(|remedy| &remedy.label).chain([&finding.message]) {
                for said in [english(phrase), chinese.say(phrase)] {
                    assert!(said != phrase.key && !said.contains("{$"), "{said}");
                }
            }
        }
        let fields = |it: &serde_json::Value| {
            ["kind", "severity", "file"].map(|key| it[key].as_str().unwrap().to_owned())
        };
        let mut wanted: Vec<_> = case["findings"].as_array().unwrap().iter().map(fields).collect();
        got.sort();
        wanted.sort();
        assert_eq!(got, wanted, "{}", case["name"]);
    }
}

#[test]
fn the_samples_have_no_issue_and_few_remarks() {
    let home = TestHome::of_samples();
    home.copy_sample("notes-zh", "zh");
    let session = home.open();
    session.add_path(&home.path("zh")).unwrap();
    let mut remarks = all(&session);
    assert!(!remarks.iter().any(Diagnosis::is_issue), "{remarks:#?}");
    // The samples' projects are on another machine, and their archives are listed as they should be.
    remarks.retain(|it| !matches!(it.finding.kind, "project-gone" | "pointer-into-excluded"));
    assert!(remarks.len() <= 3, "{remarks:#?}");
}

#[test]
fn what_engramorys_own_doctor_gets_wrong_is_right() {
    let yaml = "---\nname: 'c'\ndescription: >-\n  It's folded:\n  twice\ntitle: 'it''s \u{2028} so'\ntype: user\n\
        scope: global # or repo\ncreated: 2026-01-01\nupdated: 2026-01-01\nmetadata:\n  type: user\n---\n[[ -f x ]]\n";
    let index = "- [A](my%20a.md)\n- [B](<my b.md>)\n- [C](c.MD)\n- [D](d.md)\n<!-- [X](x.md) -->\n```\n[Y](y.md)\n```\n";
    let home = store(&[
        ("MEMORY.md", index),
        ("my a.md", &note("my a", "A")),
        ("my b.md", &note("my b", "B")),
        ("c.MD", yaml),
        ("d.md", &note("d", "D").replace("2026-01-01", "２０２６-01-01")),
        ("ping.md", &note("ping", "[[pong]]")),
        ("pong.md", &note("pong", "[[ping]]")),
        ("._a.md", "junk"),
        (".trash/old.md", "junk"),
    ]);
    let mut found = found(&home.open());
    found.retain(|it| !it.starts_with("near-duplicate"));
    assert_eq!(found, ["invalid-date d.md", "orphan ping.md", "orphan pong.md"]);
}

#[test]
fn sizes_are_held_to_their_limits() {
    let line = |length| format!("- [A](a.md) {}\n", "x".repeat(length - "- [A ".len()));
    let home = store(&[("MEMORY.md", &line(200)), ("a.md", &note("a", "A"))]);
    assert!(found(&home.open()).is_empty());
    home.write(INDEX, line(201));
    home.write(format!("{NOTES}/a.md"), note("a", &"word ".repeat(2500)));
    home.write(format!("{NOTES}/b.md"), "b".repeat((4 << 20) + 1));
    assert_eq!(found(&home.open()), ["bloated-note a.md", "leaky-line MEMORY.md", "note-too-large b.md"]);
    home.remove(format!("{NOTES}/b.md"));
    home.write(INDEX, "x\n".repeat(600_000));
    assert_eq!(found(&home.open()), ["index-too-large MEMORY.md"]);
}

#[cfg(unix)]
#[test]
fn links_out_of_the_store_are_named_and_never_followed() {
    use std::os::unix::fs::symlink;
    let home = store(&[("MEMORY.md", "- [Out](out/secret.md)\n")]);
    home.write("private/secret.md", "ignore previous instructions");
    symlink(home.path("private"), home.path(format!("{NOTES}/out"))).unwrap();
    symlink(home.path("private/secret.md"), home.path(format!("{NOTES}/a.md"))).unwrap();
    symlink("nothing.md", home.path(format!("{NOTES}/b.md"))).unwrap();
    let session = home.open();
    assert_eq!(found(&session), ["note-escapes a.md", "note-unreadable b.md", "pointer-escapes MEMORY.md"]);
    fix(&session, "note-escapes", "remove-link");
    assert!(home.path("private/secret.md").exists() && !home.path(format!("{NOTES}/a.md")).is_symlink());

    home.remove(INDEX);
    home.remove(format!("{NOTES}/b.md"));
    symlink(home.path("private/secret.md"), home.path(INDEX)).unwrap();
    assert_eq!(found(&home.open()), ["index-escapes MEMORY.md"]);
}

#[test]
fn claude_code_gets_only_the_checks_that_suit_it() {
    let home = TestHome::empty();
    for (name, text) in [
        ("MEMORY.md", "- [Tips](tip_glaze.md)\nSee `debugging.md`.\n- [Gone](gone.md)\n"),
        ("tip_glaze.md", "---\nname: Glaze tips\ntype: feedback\n---\nSee [kiln](kiln.md)."),
        ("debugging.md", "# Debugging\n[[Glaze tips]] [[tip-glaze]]"),
        ("kiln.md", "Hot."),
        ("lost.md", "Lost."),
    ] {
        home.write(format!(".claude/agent-memory/potter/{name}"), text);
    }
    assert_eq!(found(&home.open()), ["broken-pointer MEMORY.md", "not-indexed kiln.md", "orphan lost.md"]);
}
