//! Every kind of file, as people, editors and Windows save it.

use Way::*;
use memtend_core::Session;
use memtend_core::features::context::{ContextQuery, Omission};
use memtend_core::features::health::fix::{Repair, Repairs};
use memtend_core::features::health::safe_repairs;
use memtend_core::features::search::SearchQuery;
use memtend_core::features::{context, search};
use memtend_core::model::*;
use unicode_normalization::UnicodeNormalization;

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Crlf,
    Cr,
    Bom,
    Utf16,
    Utf16BigEndian,
    Latin1,
    Decomposed,
    BlankLines,
    TrailingSpaces,
}

const WAYS: [Way; 9] = [Crlf, Cr, Bom, Utf16, Utf16BigEndian, Latin1, Decomposed, BlankLines, TrailingSpaces];

impl Way {
    fn bytes(self, text: &str) -> Vec<u8> {
        let units = || [0xfeff].into_iter().chain(text.encode_utf16());
        match self {
            Crlf => text.replace('\n', "\r\n").into(),
            Cr => text.replace('\n', "\r").into(),
            Bom => format!("\u{feff}{text}").into(),
            Utf16 => units().flat_map(u16::to_le_bytes).collect(),
            Utf16BigEndian => units().flat_map(u16::to_be_bytes).collect(),
            Latin1 => text.chars().map(|c| c as u8).collect(),
            Decomposed => text.nfd().collect::<String>().into(),
            BlankLines => format!("\n{}\n", text.replace('\n', "\n\n")).into(),
            TrailingSpaces => text.replace('\n', " \t\n").into(),
        }
    }

    fn is_utf8(self) -> bool {
        !matches!(self, Utf16 | Utf16BigEndian | Latin1)
    }
}

/// A file in which one item says "café", and what its owner objects to besides an encoding or bare CRs.
struct Sample {
    path: &'static str,
    text: &'static str,
    findings: &'static [(Way, &'static str)],
}

impl Sample {
    /// Hermes takes a bare CR for a line break, and no agent reads the scratch pad.
    fn trips_on_cr(&self) -> bool {
        self.path != HERMES && !self.path.ends_with("scratch.md")
    }
}

const NOTE: &str = ".dsh/.engramory-memory/tea.md";
const NOTE_TEXT: &str = "---\nname: tea\ndescription: Drinks\ntype: user\ncreated: 2026-01-01\nupdated: 2026-01-02\n---\nAt the café.\n";
const SKILL: &str = ".agents/skills/brew/SKILL.md";
const SKILL_TEXT: &str = "---\nname: brew\ndescription: Brewing\n---\nAs the café does.\n";
const HERMES: &str = ".hermes/memories/MEMORY.md";
const CLAUDE: &str = ".claude/projects/-gone/memory/MEMORY.md";
const TWO_FACTS: &str = "[2026-01-01] Likes the café\n§\n[2026-01-02] Uses fish\n";
const OF_TRACKS: &[(Way, &str)] =
    &[(Crlf, "crlf"), (Bom, "drift"), (BlankLines, "drift"), (TrailingSpaces, "padded-delimiter")];
const OF_LISTS: &[(Way, &str)] = &[(Crlf, "crlf"), (TrailingSpaces, "padded-delimiter")];

#[rustfmt::skip]
const SAMPLES: &[Sample] = &[
    Sample { path: NOTE, text: NOTE_TEXT, findings: &[(BlankLines, "no-frontmatter")] },
    Sample { path: INDEX, text: "## user\n- [Tea](tea.md) - the café\n", findings: &[] },
    Sample { path: CLAUDE, text: "# Memory\nMeets at the café.\n", findings: &[] },
    Sample { path: FACTS, text: TWO_FACTS, findings: OF_TRACKS },
    Sample { path: ".dsh/memories/MEMORY-archive.md", text: TWO_FACTS, findings: OF_LISTS },
    Sample { path: ".dsh/memories/daily/2026-01-02.md", text: "[08:05] [git main] [shop] The café\n§\n[09:00] [shop] Done\n", findings: OF_TRACKS },
    Sample { path: ".dsh/memories/TODOS-work.md", text: "<!-- Mine -->\n§\n[2026-01-02 08:05] [id: 0a1b2c3d] [q1]\nBook the café\n§\n[2026-01-03]\nPay\n", findings: OF_LISTS },
    Sample { path: QUEUE, text: "{\"target\":\"memory\",\"content\":\"The café\"}\n{\"target\":\"user\",\"content\":\"Ada\"}\n", findings: &[(Bom, "queue-bom")] },
    Sample { path: ".dsh/memories/scratch.md", text: "Try the café\nsoon\n", findings: &[] },
    Sample { path: SKILL, text: SKILL_TEXT, findings: &[(Bom, "invalid-skill"), (BlankLines, "invalid-skill")] },
    Sample { path: GRAPH, text: "{\"type\":\"entity\",\"name\":\"Ada\",\"entityType\":\"person\",\"observations\":[\"the café\"]}\n{\"type\":\"entity\",\"name\":\"Bo\",\"entityType\":\"person\",\"observations\":[\"tea\"]}\n", findings: &[(Bom, "graph-bom")] },
    Sample { path: HERMES, text: "Likes the café\n§\nUses fish", findings: &[(BlankLines, "hermes-drift"), (TrailingSpaces, "padded-delimiter")] },
    Sample { path: ".hermes/pending/memory/0a1b2c3d.json", text: "{\"subsystem\":\"memory\",\n\"payload\":{\"action\":\"add\",\"content\":\"The café\"}}\n", findings: &[] },
    Sample { path: ".claude/CLAUDE.md", text: "# Rules\nMeet at the café.\n", findings: &[] },
];

fn home_with(path: &str, bytes: impl AsRef<[u8]>) -> TestHome {
    let home = TestHome::with(&[(INDEX, "- [Tea](tea.md)\n"), (NOTE, &note("tea", "Green."))]);
    home.write(path, bytes);
    home
}

fn each_case(test: impl Fn(&Sample, Way, &TestHome, &Session, String)) {
    for (sample, way) in SAMPLES.iter().flat_map(|sample| WAYS.map(|way| (sample, way))) {
        let home = home_with(sample.path, way.bytes(sample.text));
        test(sample, way, &home, &home.open(), format!("{} as {way:?}", sample.path));
    }
}

fn items_of(home: &TestHome, session: &Session, path: &str) -> Vec<Item> {
    session
        .catalog()
        .items_in(|_| true)
        .into_iter()
        .filter(|item| *item.path == home.path(path))
        .cloned()
        .collect()
}

/// All that a list shows of a file's items, with accents and spacing evened out.
fn listing(home: &TestHome, session: &Session, path: &str) -> Vec<String> {
    let even = |text: &str| {
        text.replace('\u{feff}', "")
            .nfc()
            .collect::<String>()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let row = |item: &Item| {
        let note_type =
            if let Details::Note(note) = &item.details { note.note_type.as_deref() } else { None };
        let details = (item.date, item.time, item.description(), note_type, item.tags(), item.todo());
        format!("{} | {} | {details:?}", item.title.nfc(), even(&item.text))
    };
    items_of(home, session, path).iter().map(row).collect()
}

fn findings(session: &Session) -> Vec<&'static str> {
    session.doctor(None, true).unwrap().iter().map(|it| it.finding.kind).collect()
}

fn seen_by(session: &Session, agent: &str) -> context::Context {
    context::context(
        &session.snapshot(),
        &ContextQuery { agent: Some(agent.into()), ..ContextQuery::default() },
    )
    .unwrap()
}

fn used(home: &TestHome, session: &Session, path: &str) -> Vec<usize> {
    let catalog = session.catalog();
    let (_, index) = catalog.indexes().into_iter().find(|(_, index)| *index.path == home.path(path)).unwrap();
    index.gauges[0].measures.iter().map(|measure| measure.used).collect()
}

#[test]
fn it_lists_and_searches_as_the_clean_file_does() {
    // Nothing says which code page a file is in, so that one is only reported.
    each_case(|sample, way, home, session, case| {
        if way == Latin1 {
            return;
        }
        let clean = home_with(sample.path, sample.text);
        assert_eq!(
            listing(home, session, sample.path),
            listing(&clean, &clean.open(), sample.path),
            "{case}"
        );
        let catalog = session.catalog();
        let query = SearchQuery { text: "CAFÉ".into(), archived: Some(true), ..SearchQuery::default() };
        let found = search::find(&catalog, &query);
        assert_eq!((found.items.len(), found.corrected), (1, false), "{case}");
    });
}

#[test]
fn findings_name_what_the_owner_would_object_to() {
    each_case(|sample, way, _, session, case| {
        let expected = match way {
            _ if !way.is_utf8() => Some("not-utf8"),
            Cr if sample.trips_on_cr() => Some("cr-only"),
            _ => sample.findings.iter().find(|(of, _)| *of == way).map(|(_, kind)| *kind),
        };
        assert_eq!(findings(session), Vec::from_iter(expected), "{case}");
    });
}

#[test]
fn gauges_count_what_the_owner_counts() {
    each_case(|sample, way, home, session, case| {
        let bytes = way.bytes(sample.text);
        let lines = bytes.split_inclusive(|byte| *byte == b'\n').count();
        let expected = match (sample.path, way) {
            (INDEX, _) => vec![lines, bytes.len()],
            (CLAUDE, _) => {
                let text = String::from_utf8_lossy(&bytes);
                let trimmed = text.trim_start_matches('\u{feff}').trim();
                vec![trimmed.split('\n').count(), trimmed.encode_utf16().count()]
            }
            (HERMES, Crlf | Cr | Bom | BlankLines) => vec![26],
            (HERMES, Decomposed) => vec![27],
            (HERMES, TrailingSpaces) => vec![30],
            _ => return,
        };
        assert_eq!(used(home, session, sample.path), expected, "{case}");
    });
}

#[test]
fn the_agents_view_shows_what_the_owner_makes_of_it() {
    each_case(|sample, way, _, session, case| {
        let seen = match sample.path {
            FACTS | INDEX => seen_by(session, "dsh"),
            HERMES => seen_by(session, "hermes"),
            _ => return,
        };
        let unreadable = seen.left_out.iter().any(|left| left.reason == Omission::Unreadable);
        assert_eq!(unreadable, !way.is_utf8(), "{case}");
        let on_disk = String::from_utf8_lossy(&way.bytes(sample.text)).into_owned();
        let expected = match (sample.path, way) {
            (INDEX, _) => on_disk,
            (FACTS, Bom | BlankLines) => "\n- [2026-01-01] Likes the café\n- [2026-01-02] Uses fish".into(),
            (FACTS, Decomposed) => "\n- [2026-01-01] Likes the cafe\u{301}\n- [2026-01-02] Uses fish".into(),
            (FACTS, _) => format!("\n- {}", on_disk.trim()),
            (_, Crlf | Cr | Bom | BlankLines) => format!("═\n{}", sample.text),
            (_, Decomposed | TrailingSpaces) => format!("═\n{on_disk}"),
            _ => return assert_eq!(seen.text, "", "{case}"),
        };
        assert!(seen.sections[0].text.ends_with(&expected), "{case}: {:?}", seen.text);
    });
}

#[test]
fn what_cannot_be_written_back_is_never_written_over() {
    each_case(|sample, way, home, session, case| {
        let is_odd = !way.is_utf8() || way == Cr && sample.trips_on_cr();
        let items = items_of(home, session, sample.path);
        let Some(item) = items.last().filter(|item| item.kind != Kind::Instructions) else { return };
        let change = match item.kind {
            Kind::Suggestion => Action::Reject { items: targets([item]) },
            _ if item.archived => Action::Delete { items: targets([item]) },
            _ => edit(item, Fields::text(format!("{}\nMore", item.text))),
        };
        let changed = session.apply(&change);
        assert_eq!(changed.is_err(), is_odd, "{case}: {changed:?}");
        if let Err(refusal) = changed {
            let cause = if way == Cr { "bare CR" } else { "not UTF-8" };
            assert!(english(&refusal.phrase()).contains(cause), "{case}: {refusal:?}");
            let fields =
                Fields { title: Some("New".into()), item_type: Some("user".into()), ..Fields::text("New") };
            let _ = session.apply(&Action::Add { store: item.store, fields });
        } else {
            session.apply(&UNDO).unwrap();
        }
        assert_eq!(std::fs::read(home.path(sample.path)).unwrap(), way.bytes(sample.text), "{case}");
    });
}

#[test]
fn a_safe_fix_converts_bare_crs() {
    for sample in SAMPLES.iter().filter(|sample| sample.trips_on_cr() && !sample.path.ends_with("CLAUDE.md"))
    {
        let home = home_with(sample.path, Cr.bytes(sample.text));
        let session = home.open();
        session.apply(&safe_repairs(&session.doctor(None, true).unwrap())).unwrap();
        assert_eq!((&*home.read(sample.path), findings(&session)), (sample.text, vec![]));
    }
}

#[test]
fn keys_and_tags_in_another_case_are_read_reported_and_mended() {
    let tagged = "[2026-01-01] [dsh-only] Likes tea\n";
    for (path, clean, (from, to), kind) in [
        (NOTE, NOTE_TEXT, ("description:", "Description:"), "key-case"),
        (NOTE, NOTE_TEXT, ("type:", "TYPE :"), "key-case"),
        (NOTE, NOTE_TEXT, ("user", "User"), "invalid-type"),
        (NOTE, NOTE_TEXT, ("---", "\n \n---"), "no-frontmatter"),
        (FACTS, tagged, ("dsh-only", " DSH-Only "), "tag-spelling"),
        (FACTS, TWO_FACTS, ("§", "  §"), "padded-delimiter"),
    ] {
        let (home, tidy) = (home_with(path, clean.replacen(from, to, 1)), home_with(path, clean));
        let session = home.open();
        assert_eq!(listing(&home, &session, path), listing(&tidy, &tidy.open(), path), "{to}");
        assert!(
            !context::handed(&session.snapshot(), &ContextQuery::default())
                .unwrap()
                .text
                .contains("Likes tea")
        );
        assert_eq!(findings(&session), [kind]);
        let found = session.doctor(None, true).unwrap().remove(0);
        session
            .apply(&Repairs(vec![Repair { finding: found.id, fix: found.remedies[0].fix.clone() }]))
            .unwrap();
        assert_eq!(home.read(path).replace("type :", "type:"), clean);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_named_in_another_case_is_reported() {
    for (path, text, kind) in [
        (".dsh/.engramory-memory/memory.md", "- [Tea](tea.md)\n", "name-case"),
        (".dsh/memories/user.md", TWO_FACTS, "name-case"),
        (".hermes/memories/Memory.md", "Tea", "name-case"),
        (".agents/skills/brew/skill.md", SKILL_TEXT, "invalid-skill"),
    ] {
        let found = TestHome::with(&[(path, text)]).open().doctor(None, true).unwrap();
        assert_eq!(found.iter().map(|it| it.finding.kind).collect::<Vec<_>>(), [kind], "{path}");
        assert!(english(&found[0].finding.message).contains("Rename it"));
    }
}

#[test]
fn settings_are_read_however_they_were_saved_or_the_cause_is_named() {
    type Applies = fn(&TestHome, &Session) -> bool;
    let cases: [(&str, &str, Applies); 5] = [
        (".dsh/cordis.patch.yml", "# café\n- id: engramory\n  config:\n    maxLines: 77\n", |_, session| {
            session.catalog().indexes()[0].1.gauges[0].measures[0].cap == 77
        }),
        (".hermes/config.yaml", "# café\nmemory:\n  memory_char_limit: 77\n", |_, session| {
            session
                .catalog()
                .stores()
                .flat_map(|store| &store.readers)
                .any(|reader| reader.caps[0].hard == 77)
        }),
        (
            ".claude/settings.json",
            "{\n\"é\": 1,\n\"autoMemoryDirectory\": \"~/moved\"\n}\n",
            |home, session| session.catalog().stores().any(|store| store.path == home.path("moved")),
        ),
        (".dsh/memories/plugin-state.json", "{\n\"é\": 1,\n\"reviewEnabled\": true\n}\n", |_, session| {
            seen_by(session, "dsh").remarks.iter().any(|remark| english(remark).contains("1070"))
        }),
        ("", "{\n\"é\": 1,\n\"history_days\": 77\n}\n", |_, session| {
            session.settings().preferences.history_days == 77
        }),
    ];
    for ((path, text, applies), way) in cases.into_iter().flat_map(|case| WAYS.map(|way| (case, way))) {
        let home = home_with(FACTS, TWO_FACTS);
        let file = if path.is_empty() { home.home().data.join("settings.json") } else { home.path(path) };
        home.write(file, way.bytes(text));
        let (finding, applied) = match (path, way) {
            ("", Latin1) => (Some("bad-settings"), false),
            ("", _) => (None, true),
            (".dsh/memories/plugin-state.json", Bom) => (Some("json-bom"), true),
            _ if !way.is_utf8() => (Some("not-utf8"), !path.contains("hermes")),
            _ => (None, true),
        };
        let session = home.open();
        assert_eq!(
            (findings(&session), applies(&home, &session)),
            (Vec::from_iter(finding), applied),
            "{path} {way:?}"
        );
    }
    assert_eq!(findings(&home_with(".claude/settings.json", "{\n// mine\n}").open()), ["bad-json"]);
    for cap in ["maxLines: '77'", "MaxLines: 77", "maxLines: 0"] {
        let home = home_with(".dsh/cordis.patch.yml", format!("- id: engramory\n  config:\n    {cap}\n"));
        assert_eq!(findings(&home.open()), ["cap-ignored"], "{cap}");
    }
}
