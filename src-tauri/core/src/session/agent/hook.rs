//! Claude Code's hook protocol: one JSON object in, and at most one out.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::super::{Session, settings};
use crate::disk::{self, Home};
use crate::model::Id;
use crate::text::js;
use crate::view::agent::guard::{self, Variables, Verdict};
use crate::view::context::{self, ContextQuery};

/// Claude Code saves a longer text to a file, and shows the model only its start.
const SHOWN_WHOLE: usize = 10_000;
/// A conversation that has been silent this long starts counting again.
const COUNT_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);

const INTRODUCTION: &str = "This is the user's long-term memory for this folder, kept by Memtend. \
    It describes how things stood when each entry was saved.";
const REMINDER: &str = "The user has asked for a memory review at this point. After the answer, it takes two steps with \
    the memtend tools. One call of `memory` (action=add, entries for daily and project) logs what was done since the last \
    review. `memory_suggest`, or `memory` with target=key, puts forward any lasting fact that was learned. \
    If nothing lasting was learned, the log is enough.";

/// The answer to one event. None is no opinion, which is also the answer to whatever cannot be understood.
pub fn answer(home: &Home, var: Variables, input: &str) -> Option<Value> {
    let input: Value = crate::format::jsonl::parse(crate::text::without_bom(input))?;
    let folder = input["cwd"].as_str().map(PathBuf::from).or(home.working.clone()).unwrap_or(".".into());
    let event = input["hook_event_name"].as_str().unwrap_or("PreToolUse");
    let verdict = match event {
        "PreToolUse" => {
            let (tool, arguments) = (input["tool_name"].as_str()?, &input["tool_input"]);
            let file =
                arguments["file_path"].as_str().filter(|_| matches!(tool, "Write" | "Edit" | "MultiEdit"))?;
            guard::check(home, var, tool, arguments, &disk::absolute(&folder.join(home.expand(file))))?
        }
        "SessionStart" => Verdict::Advise(memory(home, &disk::absolute(&folder))?),
        "UserPromptSubmit" => {
            Verdict::Advise(is_review_due(home, input["session_id"].as_str()?)?.then_some(REMINDER)?.into())
        }
        _ => return None,
    };
    let output = match verdict {
        Verdict::Deny(why) => {
            json!({ "hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": why })
        }
        Verdict::Advise(text) => json!({ "hookEventName": event, "additionalContext": text }),
    };
    Some(json!({ "hookSpecificOutput": output }))
}

fn memory(home: &Home, folder: &Path) -> Option<String> {
    let session = Session::open(Home { working: Some(folder.into()), ..home.clone() });
    let query = ContextQuery { project: Some(Id::of(&*folder.to_string_lossy())), ..ContextQuery::default() };
    let text = Some(context::handed(&session.scene(), &query).ok()?.text).filter(|text| !text.is_empty())?;
    let is_long = js::length(&text) + INTRODUCTION.len() + 2 > SHOWN_WHOLE;
    let rest = if is_long {
        " If only its start is shown here, the whole of it is in the file named with this output."
    } else {
        ""
    };
    Some(format!("{INTRODUCTION}{rest}\n\n{text}"))
}

/// Each conversation has a file that grows by a byte with every prompt.
fn is_review_due(home: &Home, conversation: &str) -> Option<bool> {
    let every = Some(settings::load(home).0.preferences.remind_every).filter(|every| *every > 0)?;
    let folder = home.data.join("prompts");
    fs::create_dir_all(&folder).ok()?;
    let mut file = fs::File::options()
        .create(true)
        .append(true)
        .open(folder.join(Id::of(conversation).to_string()))
        .ok()?;
    let count = file.write_all(b".").and_then(|()| file.metadata()).ok()?.len();
    if count == 1 {
        let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        disk::children(&folder)
            .iter()
            .filter(|old| age(old) > Some(COUNT_KEPT))
            .for_each(|old| drop(fs::remove_file(old)));
    }
    Some(count.is_multiple_of(every.into()))
}
