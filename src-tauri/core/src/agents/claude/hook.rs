//! Claude Code's hook protocol: one JSON object in, and at most one out.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Claude, guard};
use crate::agents::ALL;
use crate::agents::claude::guard::{Variables, Verdict};
use crate::disk::{self, Home};
use crate::engine::Agent;
use crate::features::connect::Client;
use crate::features::context;
use crate::features::context::ContextQuery;
use crate::features::mcp::places;
use crate::features::mcp::places::Starter;
use crate::model::{Id, Language, Refusal};
use crate::session::{Session, settings};
use crate::words::Words;

/// A conversation that has been silent this long starts counting again.
const COUNT_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);

/// Has all that the hook says when nothing is wrong.
const MESSAGES: &str = "clients.ftl";

fn starter() -> Starter {
    Starter { configured: Client::with_id(ALL, Claude.id()).ok(), introduced: None }
}

/// The answer to one event. None is no opinion, which is also the answer to whatever cannot be understood.
pub fn answer(started: &Home, var: Variables, input: &str) -> Option<Value> {
    let input: Value = crate::text::jsonl::parse(crate::text::without_bom(input))?;
    let folder = input["cwd"].as_str().map(PathBuf::from).or(started.working.clone()).unwrap_or(".".into());
    let event = input["hook_event_name"].as_str().unwrap_or("PreToolUse");
    let verdict = match event {
        "PreToolUse" => check_write(&places::guess(started, ALL, starter()), var, &input, &folder)?,
        // A conversation that is taken up again still holds what it was given at its start.
        "SessionStart" if matches!(input["source"].as_str(), Some("resume" | "fork")) => return None,
        "SessionStart" => return start(started, &disk::absolute(&folder)),
        "UserPromptSubmit" => {
            Verdict::Advise(reminder(&places::guess(started, ALL, starter()), input["session_id"].as_str()?)?)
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

fn start(started: &Home, folder: &Path) -> Option<Value> {
    let tell_model = |text: String| json!({ "hookSpecificOutput": { "hookEventName": "SessionStart", "additionalContext": text } });
    // Neither the model nor the person should take a lack of memory to mean that there is none.
    let tell_both = |model: &Refusal, person: &Refusal, language: Language| {
        let words = Words::new(language);
        let mut answer = tell_model(words.say(&model.phrase()));
        answer["systemMessage"] = words.say(&person.phrase()).into();
        Some(answer)
    };
    let session = match places::locate(started, ALL, starter()) {
        Ok(home) => Session::open(Home { working: Some(folder.into()), ..home }),
        Err(why) => return tell_both(&why, &why, started.language()),
    };
    let query = ContextQuery { project: Some(Id::of(&*folder.to_string_lossy())), ..ContextQuery::default() };
    let words = Words::of_file(session.language(), MESSAGES);
    match (context::briefing(&session.snapshot(), &query, &words), session.check_settings()) {
        (Ok(briefing), _) if briefing.text.is_empty() => None,
        (Ok(briefing), _) => Some(tell_model(briefing.text)),
        // The cause may quote the settings, so only the person is told it.
        (Err(why), Err(cause)) => tell_both(&why, &cause, session.language()),
        (Err(why), Ok(())) => tell_both(&why, &why, session.language()),
    }
}

fn check_write(home: &Home, var: Variables, input: &Value, folder: &Path) -> Option<Verdict> {
    let tool = input["tool_name"].as_str()?;
    if !matches!(tool, "Write" | "Edit" | "MultiEdit") {
        return None;
    }
    let arguments = &input["tool_input"];
    let file = disk::absolute(&folder.join(home.expand(arguments["file_path"].as_str()?)));
    guard::check(home, var, &|| settings::load(home, ALL).0, tool, arguments, &file)
}

fn reminder(home: &Home, conversation: &str) -> Option<String> {
    let preferences = settings::load(home, ALL).0.preferences;
    if preferences.remind_every == 0
        || !count_prompt(home, conversation)?.is_multiple_of(preferences.remind_every.into())
    {
        return None;
    }
    let language = preferences.language.unwrap_or_else(|| home.language());
    Some(Words::of_file(language, MESSAGES).get("briefing-reminder"))
}

/// How many prompts a conversation has now had. Each has a file that grows by a byte with every prompt.
fn count_prompt(home: &Home, conversation: &str) -> Option<u64> {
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
    Some(count)
}
