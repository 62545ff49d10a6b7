//! Seeded fuzzing of every parser, on texts made of the fragments that they care about.

use memtend_core::agents::dsh::patch;
use memtend_core::agents::hermes;
use memtend_core::disk::Node;
use memtend_core::engine::settings_store;
use memtend_core::features::display::{diff, markdown};
use memtend_core::features::search;
use memtend_core::model::{Kind, Side};
use memtend_core::stores::entries;
use memtend_core::stores::entries::head::Stamp;
use memtend_core::stores::entries::{head, queue, todo};
use memtend_core::stores::instructions::generated;
use memtend_core::stores::instructions::rules::{self, NewRule};
use memtend_core::stores::notes::schema;
use memtend_core::text::blocks::{Block, blocks};
use memtend_core::text::merge::{self, MergeUnit};
use memtend_core::text::statements::statements;
use memtend_core::text::{credential, fold, graph, imports, index, invisible, links, manifest, tokens, yaml};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::*;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\r\n", "\r", " ", "\t", "\n§\n", "§", "\u{feff}", "\u{85}", "\u{2028}", "\u{200d}", "e\u{301}", "İ", "ﬃ", "😀", "记忆", "a", "word",
    "[", "]", "(", ")", "[[", "]]", "](", ".md", "a.md)", "<", ">", "|", "#", "%", "%20", "../", "\\", "`", "```\n", "<!--", "-->", "- ", "## user\n",
    "---\n", "name: ", "type:", "  ", ": ", ">-", "\"", "'", "&a ", "*a", "!!js ", "{", "}", ",", "password: ", "x1y2z3w4v5",
    "[2026-09-14]", "[2026-02-30 25:61]", "[8:05]", "[id:0a1b2c3d]", "[id: 0a1b2c3d]", "[git ", "[branch:", "[summary:", "[dsh-only]", "[q1]", "[status: done]", "[due: ", "[cat: ",
    "\n（原轨：", "\n（归档理由：", "）", "\\ud83d", "<script>", "![x](http://h/i.png)", "[x](javascript:y)",
    r#"{"target":"key","content":"c","cwd":"/a"}"#, r#"{"name":"A","entityType":"t","observations":["o"]}"#, r#"{"from":"A","to":"B","relationType":"r"}"#,
];
const MERGE_UNITS: [&MergeUnit; 5] =
    [&merge::LINES, &entries::MERGE_UNIT, &todo::MERGE_UNIT, &queue::MERGE_UNIT, &graph::MERGE_UNIT];

fn text() -> impl Strategy<Value = String> {
    let fragment = prop_oneof![20 => proptest::sample::select(FRAGMENTS).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    proptest::collection::vec(fragment, 0..24).prop_map(|parts| parts.concat())
}

fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let cases = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 100_000 } else { 1500 };
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    runner
        .run(&strategy, |value| {
            test(value);
            Ok(())
        })
        .unwrap();
}

fn pieces(merge_unit: &MergeUnit, text: &str) -> Vec<String> {
    (merge_unit.split)(text).into_iter().map(|piece| piece.text.into()).collect()
}

#[test]
fn every_owner_reads_anything_and_shows_it_as_text() {
    let home = TestHome::of_samples();
    home.write(".hermes/memories/MEMORY.md", "Tea");
    home.write(".hermes/skills/brew/SKILL.md", "Brew");
    home.write(".hermes/pending/memory/a.json", "{}");
    let catalog = home.open().catalog();
    let mut roles = std::collections::HashSet::new();
    let readings = catalog.load(|_| true).into_iter().filter_map(|reading| {
        Some((catalog.survey().open_store(reading.items.first()?.store).ok()?, reading))
    });
    let files: Vec<_> = readings
        .filter(|(open_store, reading)| {
            roles.insert((
                &open_store.store.owner,
                open_store.store.role,
                reading.items[0].kind,
                reading.items[0].archived,
            ))
        })
        .collect();
    check((text(), 0..files.len()), |(text, nth)| {
        let (open_store, reading) = files[nth];
        let contents = open_store.contents(&reading.path, &Node::file(text, 0o600));
        let ids: std::collections::HashSet<_> = contents.items.iter().map(|item| item.id).collect();
        assert_eq!(ids.len(), contents.items.len());
        for item in &contents.items {
            let html = markdown::render(&catalog, item, &contents.gauges);
            let tags: Vec<&str> = html.split('<').skip(1).filter_map(|tag| tag.split('>').next()).collect();
            assert!(
                !tags.iter().any(|tag| tag.starts_with("script")
                    || tag.starts_with("img")
                    || tag.starts_with("a href")),
                "{html}"
            );
            assert!(invisible::find(&html).all(|(_, c)| c == '\r'), "{html:?}");
        }
    });
}

#[test]
fn small_parsers_take_anything() {
    check(text(), |text| {
        let _ = (
            yaml::parse(&text),
            patch::Rows::default().apply(&text),
            manifest::flaw(&text, "a"),
            credential::mask(&text),
            schema::flaws(&text, "a"),
        );
        let _ = (
            queue::Shelved::parse(&text),
            invisible::reveal(&text),
            links::wikilinks(&text),
            links::resolve("a/b.md", &text),
        );
        let _ = [Stamp::Date, Stamp::Time].map(|stamp| &text[head::parse(&text, stamp).body_start..]);
        assert_eq!(tokens(&text).concat(), text);
        assert!(index::insert(&text, Some("project"), "- [N](n.md)").contains("- [N](n.md)"));
        assert!(
            index::pointers(&text).iter().all(|pointer| text[pointer.hook_span.clone()] == *pointer.hook)
        );
        search::marked(&text, &[fold("É"), "i".into(), "记".into()]);
    });
}

#[test]
fn a_rewritten_file_holds_the_same_entries_and_one_more() {
    check((text(), text()), |(file, new)| {
        let Ok(new) = entries::checked(&new) else { return };
        for merge_unit in [&entries::MERGE_UNIT, &todo::MERGE_UNIT] {
            let mut all = pieces(merge_unit, &file);
            all.push(format!("[2026-09-14] {new}"));
            let written = (merge_unit.join)(&all.iter().map(String::as_str).collect::<Vec<_>>());
            assert_eq!(pieces(merge_unit, &written), all);
            assert!(!entries::is_crlf(&written), "{written:?}");
        }
    });
}

/// The text of an instruction file.
fn instructions() -> impl Strategy<Value = String> {
    const LINES: &[&str] = &[
        "\n## Rules\n",
        "\n### Rules\n",
        "\n# Part\n",
        "\n<!-- a:start -->\n",
        "\n<!-- a:end -->\n",
        "\n<a-b>\n",
        "\n</a-b>\n",
        "\n* One\n",
        " @",
        " @a.md",
    ];
    proptest::collection::vec(
        prop_oneof![3 => proptest::sample::select(LINES).prop_map(String::from), 1 => text()],
        0..8,
    )
    .prop_map(|parts| parts.concat())
}

#[test]
fn a_new_rule_only_adds_bytes_and_stays_out_of_generated_parts() {
    let rule = NewRule { text: "Quokka".into(), heading: "Rules".into(), is_heading_chosen: true };
    check(instructions(), |old| {
        let new = rule.added_to(&old);
        assert_eq!(new.matches("Quokka").count(), 1);
        let mut rest = new.chars();
        assert!(old.chars().filter(|c| !c.is_whitespace()).all(|c| rest.any(|kept| kept == c)), "{new:?}");
        let parts = generated::parts(&new);
        let blocks = blocks(&new);
        let is_it = |block: &&Block| matches!(block.text, "- Quokka" | "* Quokka");
        assert!(!blocks.iter().filter(is_it).any(|block| parts.touch(block)), "{new:?}");
    });
}

#[test]
fn instruction_files_may_say_anything() {
    check(instructions(), |text| {
        assert!(imports::imports(&text).iter().all(|path| !path.is_empty() && !path.contains('\n')));
        let _ = (generated::is_whole(&text), rules::headings(&text));
        for rule in statements(&text) {
            assert!(rules::without(&text, &rule).len() <= text.len() - rule.text.len());
            assert!(rules::reworded(&text, &rule, "Quokka").contains("Quokka"));
        }
    });
}

#[test]
fn a_rebuilt_todo_says_the_same() {
    check(text(), |rest| {
        let entry = format!("[2026-09-14 10:30] {rest}");
        let Some(entry) = entries::split(&entry).into_iter().next() else { return };
        let (old, written) = (todo::Todo::parse(&entry.text), todo::Todo::parse(&entry.text).render());
        let new = todo::Todo::parse(&written);
        assert_eq!(
            (new.id(), new.quadrant, new.due, new.status, new.category),
            (old.id(), old.quadrant, old.due, old.status, old.category)
        );
        assert!(written.contains(old.text));
    });
}

#[test]
fn merging_loses_nothing_that_either_side_added() {
    check((text(), text(), text(), 0..MERGE_UNITS.len()), |(base, ours, theirs, nth)| {
        let (merge_unit, base) = (MERGE_UNITS[nth], format!("Start\n§\n{base}\n"));
        let [wanted, current] = [("ours", ours), ("theirs", theirs)]
            .map(|(mark, text)| format!("{base}§\n{text}\n§\n[{mark}]\n"));
        let merged = merge::merge(merge_unit, &base, &wanted, &current, Some(Side::Current)).unwrap();
        assert!(merged.contains("[ours]") && merged.contains("[theirs]"), "{merged:?}");
    });
}

#[test]
fn a_word_diff_holds_both_texts() {
    check((text(), text()), |(before, after)| {
        let visible = |text: &str| {
            text.replace(|c: char| c == '\r' || invisible::find(&c.to_string()).next().is_some(), "")
        };
        let (before, after) = (visible(&before), visible(&after));
        let side = |other| {
            diff::words(&before, &after)
                .iter()
                .filter(|run| run.fate != other)
                .map(|run| run.text.clone())
                .collect::<String>()
        };
        assert_eq!((side(diff::Fate::Added), side(diff::Fate::Removed)), (before.clone(), after.clone()));
    });
}

#[test]
fn defused_text_holds_no_html_and_no_image() {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    check(text(), |text| {
        let safe = markdown::defused(&text);
        let is_live =
            |event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }));
        assert!(!Parser::new_ext(&safe, Options::ENABLE_TABLES).any(is_live), "{safe:?}");
    });
}

#[test]
fn hermes_readers_take_anything() {
    const SKILL: &str = ".hermes/skills/brew/SKILL.md";
    const WAITING: &str = ".hermes/pending/skills/a.json";
    let actions =
        ["add", "replace", "remove", "batch", "create", "edit", "patch", "write_file", "remove_file"];
    let home =
        TestHome::with(&[(".hermes/memories/MEMORY.md", "a\n§\nword"), (SKILL, "a word"), (WAITING, "{}")]);
    let session = home.open();
    let catalog = session.catalog();
    let (_, facts) = hermes::profiles(catalog.survey()).remove(0);
    let queue = catalog.survey().open_store(find(&session, Kind::Suggestion, "null").store).unwrap();
    check(
        (text(), text(), text(), proptest::sample::select(actions.to_vec())),
        |(file, old, new, action)| {
            assert!(hermes::block(catalog.survey(), facts[0], &file).text.len() < 200 * (file.len() + 2));
            let step = serde_json::json!({"action": action, "content": new, "old_text": old});
            let payloads = [
                (
                    "memory",
                    serde_json::json!({"action": action, "content": new, "old_text": old, "operations": [step]}),
                ),
                (
                    "skills",
                    serde_json::json!({"action": action, "name": "brew", "file_path": file, "content": new,
                "old_string": old, "new_string": new, "file_content": new}),
                ),
            ];
            for (subsystem, payload) in payloads {
                let record =
                    serde_json::json!({"subsystem": subsystem, "payload": payload, "created_at": 1e300});
                let contents =
                    queue.contents(&home.path(WAITING).into(), &Node::file(record.to_string(), 0o600));
                assert_eq!(contents.items.len(), 1);
            }
            if let Ok(patched) = hermes::patched(&format!("Start {file}"), &old, &new, true) {
                assert!(patched.starts_with('S') || old.contains('S'), "{patched:?}");
            }
            let wanted = ["brew".to_owned()];
            if let Some(changed) = hermes::with_skill_list(&format!("skills:\n  {file}"), "disabled", &wanted)
            {
                assert!(yaml::parse(&changed).unwrap()["skills"]["disabled"].to_string().contains("brew"));
            }
        },
    );
}

#[test]
fn a_redacted_settings_file_is_put_back_byte_for_byte() {
    check((text(), text(), text()), |(start, middle, end)| {
        let texts = [format!("{start},quokka,{end}"), format!("{start},quokka,{middle},{end}")];
        let [before, after] = texts.map(|text| Node::file(text.replace(['\0', '\u{1}'], ""), 0o600));
        let kept = [settings_store::redacted(&after, &before), settings_store::redacted(&before, &after)];
        assert!(kept.iter().all(|node| !node.decoded().contains("quokka")));
        assert_eq!(settings_store::carry("a.txt".as_ref(), [&kept[0], &kept[1], &after], None), Ok(before));
    });
}

/// The sorts of record that no sample transcript has.
const CLAUDE_RECORDS: &str = r#"
{"type":"attachment","uuid":"1","timestamp":"2026-11-02T10:00:00Z","attachment":{"type":"queued_command","commandMode":"prompt","prompt":"<system-reminder>a</system-reminder>word"}}
{"type":"assistant","uuid":"2","parentUuid":"1","timestamp":"2026-11-02T10:00:01Z","cwd":"/shop","message":{"content":[{"type":"tool_use","id":"b","name":"Bash","input":{"command":"cat a.md | tee -a b.md"}},{"type":"tool_use","id":"m","name":"mcp__memtend__recall","input":{"query":"word"}}]}}
{"type":"user","uuid":"3","parentUuid":"2","timestamp":"2026-11-02T10:00:02Z","message":{"content":[{"type":"tool_result","tool_use_id":"b"},{"type":"tool_result","tool_use_id":"m","content":"- [a] word"}]},"toolUseResult":{"structuredPatch":[{"lines":["+word","-a"]}]}}
{"type":"user","uuid":"4","isSidechain":true,"isMeta":true,"timestamp":"2026-11-02T10:00:03Z","message":{"content":"Base directory for this skill: /brew"}}"#;
const CODEX_RECORDS: &str = r#"
{"timestamp":"2026-11-02T10:00:00Z","type":"event_msg","payload":{"type":"user_message","message":"a ## My request for Codex: word"}}
{"timestamp":"2026-11-02T10:00:01Z","type":"event_msg","payload":{"type":"patch_apply_end","success":true,"changes":{"/a.md":{"type":"update","unified_diff":"-a\n+word"}}}}
{"timestamp":"2026-11-02T10:00:02Z","type":"response_item","payload":{"type":"function_call","call_id":"c","name":"shell","arguments":"{\"cmd\":\"sed -n 7,9p /memories/MEMORY.md\"}"}}
{"timestamp":"2026-11-02T10:00:03Z","type":"response_item","payload":{"type":"function_call_output","call_id":"c","output":"Exit code: 0\nOutput:\n7:word [Task 1]"}}
{"timestamp":"2026-11-02T10:00:04Z","type":"event_msg","payload":{"type":"mcp_tool_call_end","invocation":{"tool":"recall","arguments":{}},"result":{"Ok":{"content":[{"text":"word"}]}}}}"#;
const DSH_EVENTS: &str = r#"{"type":"session","id":"d","cwd":"/shop","origin":"subagent","parentSession":"p"}
{"type":"user/message","time":1,"data":{"source":{"kind":"user"},"content":[{"type":"text","text":"word"}]}}
{"type":"tool/call","time":2,"data":{"callId":"c","name":"memory","arguments":"{\"action\":\"add\",\"content\":\"word\"}"}}
{"type":"tool/result","time":3,"data":{"message":{"content":[{"type":"tool-result","toolCallId":"c","content":[]}]}}}
{"type":"assistant/message","time":4,"data":{"message":{"content":[{"type":"text","text":"word"}]}}}"#;
const GEMINI_RECORDS: &str = r#"{"sessionId":"g","summary":"word"}
{"id":"1","timestamp":"2026-11-02T10:00:00Z","type":"user","content":[{"text":"word"}]}
{"id":"2","timestamp":"2026-11-02T10:00:00Z","type":"gemini","content":"a","toolCalls":[{"name":"replace","status":"success","args":{"file_path":"/a.md","new_string":"a"}}]}
{"$set":{"messages":[{"id":"1","timestamp":"2026-11-02T10:00:00Z","type":"user","content":"word"}]}}
{"$rewindTo":"2"}"#;
const HERMES_ROWS: &str = r#"{"role":"user","content":"word","timestamp":1}
{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"memory","arguments":{"content":"word"}}}],"timestamp":2,"compacted":1}
{"role":"tool","tool_call_id":"c","content":{"success":true},"timestamp":3}"#;

/// Replaces about one value in thirty, and adds to one text in thirty.
fn spoil(value: &mut serde_json::Value, random: &mut fastrand::Rng) {
    use serde_json::{Value, json};
    let text = |random: &mut fastrand::Rng| {
        (0..6).map(|_| FRAGMENTS[random.usize(..FRAGMENTS.len())]).collect::<String>()
    };
    let strange = [
        json!(null),
        json!(-1),
        json!(u64::MAX),
        json!(1e300),
        json!([]),
        json!("9999-12-30T00:00:00Z"),
        json!("-009999-01-03T00:00:00Z"),
    ];
    match (value, random.usize(..30)) {
        (value, 0) => *value = strange[random.usize(..strange.len())].clone(),
        (Value::String(string), 1) => {
            string.insert_str(string.floor_char_boundary(random.usize(..=string.len())), &text(random))
        }
        (Value::Array(values), _) => values.iter_mut().for_each(|value| spoil(value, random)),
        (Value::Object(fields), _) => fields.values_mut().for_each(|value| spoil(value, random)),
        _ => {}
    }
}

/// As it is, or with one byte changed, or cut off.
fn torn(mut bytes: Vec<u8>, random: &mut fastrand::Rng) -> Vec<u8> {
    let at = random.usize(..bytes.len());
    match random.usize(..3) {
        0 => bytes[at] = random.u8(..),
        1 => bytes.truncate(at),
        _ => {}
    }
    bytes
}

#[test]
fn spoiled_transcripts_are_indexed_searched_and_shown() {
    use memtend_core::features::origin::ConversationQuery;
    let home = TestHome::empty();
    home.copy_sample("codex", ".codex");
    home.copy_sample("conversations/codex", ".codex");
    home.copy_sample("conversations/claude-code", ".claude");
    let sample = |folder: &str| {
        let mut files = walkdir::WalkDir::new(home.path(folder)).into_iter().flatten();
        let file = files.find(|file| file.file_name().to_string_lossy().ends_with(".jsonl")).unwrap();
        std::fs::read_to_string(file.path()).unwrap()
    };
    let (claude, codex) =
        (sample(".claude/projects") + CLAUDE_RECORDS, sample(".codex/sessions") + CODEX_RECORDS);
    let mut random = fastrand::Rng::with_seed(1);
    let mut spoiled = |records: &str| {
        let mut records: Vec<serde_json::Value> = records.lines().flat_map(serde_json::from_str).collect();
        records.iter_mut().for_each(|record| spoil(record, &mut random));
        let (one, other) = (random.usize(..records.len()), random.usize(..records.len()));
        records.swap(one, other);
        records.iter().map(serde_json::Value::to_string).collect::<Vec<_>>()
    };
    home.write(".hermes/memories/MEMORY.md", "word");
    home.write(FACTS, "word\n");
    let hermes = rusqlite::Connection::open(home.path(".hermes/state.db")).unwrap();
    hermes
        .execute_batch(
            "BEGIN; CREATE TABLE sessions (id, title);
            CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp, compacted)",
        )
        .unwrap();
    let count = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 2000 } else { 60 };
    for nth in 0..count {
        home.write(format!(".claude/projects/shop/{nth}.jsonl"), spoiled(&claude).join("\n"));
        home.write(format!(".codex/sessions/rollout-{nth}.jsonl"), spoiled(&codex).join("\n"));
        home.write(format!(".dsh/sessions/shop/{nth}/session.v3.jsonl"), spoiled(DSH_EVENTS).join("\n"));
        home.write(format!(".gemini/tmp/shop/chats/{nth}.jsonl"), spoiled(GEMINI_RECORDS).join("\n"));
        let older_chat = format!(r#"{{"messages":[{}]}}"#, spoiled(GEMINI_RECORDS).join(","));
        let frames = spoiled(DSH_EVENTS).into_iter().map(|event| event + "\n");
        let frames = frames.flat_map(|event| zstd::encode_all(event.as_bytes(), 1).unwrap());
        for (file, bytes) in [
            (format!(".gemini/tmp/shop/chats/older-{nth}.json"), older_chat.into_bytes()),
            (format!(".dsh/sessions/shop/torn-{nth}/session.v3.jsonl.zstd"), frames.collect()),
            (format!(".claude/projects/shop/torn-{nth}.jsonl"), CLAUDE_RECORDS.into()),
        ] {
            home.write(file, torn(bytes, &mut fastrand::Rng::with_seed(nth)));
        }
        hermes.execute("INSERT INTO sessions VALUES (?, NULL)", [nth.to_string()]).unwrap();
        let insert =
            "INSERT INTO messages VALUES (NULL, ?1, ?2 ->> 'role', ?2 ->> 'content', ?2 ->> 'tool_calls',
            ?2 ->> 'tool_call_id', ?2 ->> 'timestamp', ?2 ->> 'compacted')";
        for row in spoiled(HERMES_ROWS) {
            hermes.execute(insert, [nth.to_string(), row]).unwrap();
        }
    }
    hermes.execute_batch("COMMIT").unwrap();

    let session = home.open();
    session.read_conversations(&|_| {}).unwrap();
    for item in session.catalog().items_in(|_| true) {
        session.why(item.id).unwrap();
    }
    let mut agents = std::collections::HashSet::new();
    for text in ["word", "backfill", "port"] {
        let query = ConversationQuery { text: text.into(), ..ConversationQuery::default() };
        for hit in session.search_conversations(&query).unwrap().hits {
            let shown = session.conversation(hit.turn).unwrap();
            assert!(shown.messages.iter().any(|message| message.number == hit.turn.message));
            agents.insert(hit.agent);
        }
    }
    assert_eq!(agents.len(), 5);
}

#[test]
fn any_text_is_read_as_a_shell_script() {
    use memtend_core::engine::agent::conversations::{Target, may_be_memory, shell};
    check((text(), text()), |(start, end)| {
        for evidence in
            shell::intended(&format!("a={start}; cat <<a $a >{end}"), "/", jiff::Timestamp::UNIX_EPOCH)
        {
            assert!(matches!(evidence.target, Target::File(file) if may_be_memory(&file)));
        }
    });
}
