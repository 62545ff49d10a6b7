//! The cap rule, for a write that an agent is about to make with its own tools.
//!
//! It runs before every such write, so it reads the one file and its reader's settings, and nothing else.

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use crate::disk::{self, Home, NOTE_LIMIT, Node};
use crate::format::lean::{self, LEAKY};
use crate::format::{cap, index};
use crate::model::{Cap, Gauge, Id, Overflow, Reader, Refusal, Unit, shortened};
use crate::owner::notes::INDEX;
use crate::owner::{Survey, claude, engramory};
use crate::text::line_ending;

/// There is no "allow": that would skip the person's own permission prompt.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Deny(String),
    Advise(String),
}

/// Engramory's variables, by their whole names.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

fn unit(unit: Unit) -> &'static str {
    match unit {
        Unit::Lines => "lines",
        Unit::Bytes => "bytes",
        Unit::Utf16Units => "UTF-16 units",
        Unit::Characters => "characters",
    }
}

/// "195/200 lines, 9000/25600 bytes".
pub(super) fn sizes(gauge: &Gauge) -> String {
    gauge
        .measures
        .iter()
        .map(|one| format!("{}/{} {}", one.used, one.cap, unit(one.unit)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// How to make room in an index.
pub(super) fn compaction(index: &str) -> String {
    // Parsing the whole index would take longer than the rest of the check.
    let mut lines: Vec<&str> = index.lines().collect();
    lines.sort_unstable_by_key(|line| std::cmp::Reverse(line.len()));
    let pointers = lines.into_iter().take(8).flat_map(index::pointers);
    let mut long: Vec<_> = pointers.filter(|pointer| pointer.hook.len() > LEAKY / 2).collect();
    long.sort_by_key(|pointer| std::cmp::Reverse(pointer.hook.len()));
    let long: Vec<_> = long.iter().take(3).map(|pointer| shortened(pointer.link.target, 60)).collect();
    let long = if long.is_empty() { String::new() } else { format!(" (longest: {})", long.join(", ")) };
    format!(
        "To compact, in this order: move detail from index lines into their notes{long}; merge notes that overlap; \
         archive notes that no longer matter and remove their lines. If it still does not fit, ask the user what may go."
    )
}

fn is_claudes(home: &Home, var: Variables, folder: &Path) -> bool {
    let above = |levels: usize| folder.ancestors().nth(levels).map_or("", disk::name);
    let moved = || claude::is_moved_to(home, var("CLAUDE_PROJECT_DIR").as_deref().map(Path::new), folder);
    above(0) == "memory" && above(2) == "projects"
        || above(1).starts_with("agent-memory")
        || above(0) != engramory::FOLDER && moved()
}

/// Those that load the file, if it is an index.
fn readers(home: &Home, var: Variables, path: &Path) -> Vec<Reader> {
    let (real, tool) = (disk::real(path), engramory::tool_reader(var));
    let is_called =
        |name: &str| [path, &real].iter().any(|path| disk::name(path).to_lowercase() == name.to_lowercase());
    let pinned = var("ENGRAMORY_INDEX_PATH").map(|pin| disk::real(&home.expand(&pin)) == real);
    let named = pinned.unwrap_or_else(|| is_called(&var("ENGRAMORY_INDEX_NAME").unwrap_or(INDEX.into())));
    let folders = [path, &real].map(|path| path.parent().unwrap_or(path));
    let in_store = folders.iter().any(|folder| folder.ends_with(engramory::FOLDER));
    if pinned == Some(false) || !named && (!in_store || var("ENGRAMORY_INDEX_NAME").is_some()) {
        return Vec::new();
    }
    if named && folders.iter().any(|folder| is_claudes(home, var, folder)) {
        return vec![claude::reader()];
    }
    let homes = Survey::dsh_alone(home);
    let reads = |config: &engramory::Config| match &config.pinned {
        Some(pin) => pin.as_deref().is_some_and(|pin| disk::real(pin) == real),
        None => in_store && is_called(&config.index_name),
    };
    let of_dsh: Vec<Reader> =
        homes.iter().flat_map(engramory::configs).filter(reads).map(|config| config.reader()).collect();
    // Memory Evolve and Hermes have files of this name too, and those are no indexes.
    let is_track =
        [home.folder_of("DSH_HOME", ".dsh"), home.folder_of("HERMES_HOME", disk::platform::HERMES_HOME)]
            .iter()
            .any(|owner| {
                path.strip_prefix(owner).is_ok_and(|inside| inside.iter().any(|part| part == "memories"))
            });
    if of_dsh.is_empty() && named && (pinned.is_some() || !is_track) { vec![tool] } else { of_dsh }
}

/// A variable that is set has the last word on its cap. Those for size count bytes, whatever the reader does.
fn overridden(mut reader: Reader, var: Variables) -> Reader {
    let number =
        |name: String| var(&name).and_then(|value| value.trim().parse().ok()).filter(|number| *number > 0);
    for (own, (suffix, usual)) in
        reader.caps.iter_mut().zip([("", engramory::LINES), ("_BYTES", engramory::BYTES)])
    {
        let [hard, soft] = ["HARD", "WARN"].map(|name| number(format!("ENGRAMORY_{name}{suffix}")));
        if hard.or(soft).is_some() {
            let kept = if own.unit == usual.unit { *own } else { usual };
            *own = Cap { hard: hard.unwrap_or(kept.hard), soft: soft.unwrap_or(usual.soft), ..kept };
        }
    }
    reader
}

/// An edit whose old text is absent or ambiguous fails, and so changes nothing.
fn edited(text: String, edit: &Value) -> String {
    let (old, new) = (edit["old_string"].as_str().unwrap_or(""), edit["new_string"].as_str().unwrap_or(""));
    if old.is_empty() {
        return if text.trim().is_empty() { new.into() } else { text };
    }
    // The model sees every line as ending in LF.
    let as_in_file = |part: &str| part.replace("\r\n", "\n").replace('\n', line_ending(&text));
    let old = if text.contains(old) { old.into() } else { as_in_file(old) };
    let is_clear = edit["replace_all"] == true || text.matches(&old).count() == 1;
    if is_clear { text.replace(&old, &as_in_file(new)) } else { text }
}

fn predicted(tool: &str, input: &Value, current: &str) -> Option<String> {
    match tool {
        "Write" => input["content"].as_str().or(input["file_text"].as_str()).map(String::from),
        "Edit" => Some(edited(current.into(), input)),
        "MultiEdit" => Some(input["edits"].as_array()?.iter().fold(current.into(), edited)),
        _ => None,
    }
}

fn leaky_line(var: Variables, before: &str, after: &str) -> Option<String> {
    let limit = var("ENGRAMORY_LINE_WARN_BYTES").and_then(|value| value.trim().parse().ok());
    let (limit, known) =
        (limit.filter(|limit| *limit > 0).unwrap_or(LEAKY), before.lines().collect::<HashSet<_>>());
    let line = after
        .lines()
        .position(|line| line.len() > limit && !known.contains(line) && lean::prose_length(line) > limit)?;
    Some(format!(
        "Line {} of the memory index is over {limit} bytes. An index line is a pointer; the detail belongs in its note.",
        line + 1
    ))
}

/// What there is to say about a call of `Write`, `Edit` or `MultiEdit` on `path`.
pub fn check(home: &Home, var: Variables, tool: &str, input: &Value, path: &Path) -> Option<Verdict> {
    let readers: Vec<Reader> =
        readers(home, var, path).into_iter().map(|reader| overridden(reader, var)).collect();
    readers.first()?;
    let Ok((node, _)) = Node::read_through(path, NOTE_LIMIT) else {
        return Some(Verdict::Advise(
            "The memory index could not be read, so this write was not checked against its cap.".into(),
        ));
    };
    let before = node.sized_text();
    let after = predicted(tool, input, &before)?;
    let gauge = |reader: &Reader| cap::gauge(Id::default(), reader, path, &after, 0);
    for reader in &readers {
        if let Err(Refusal::OverCap { unit: of, used, cap, .. }) = cap::guard(reader, path, &before, &after) {
            let fate = if reader.overflow == Overflow::Cuts { "loads no more than" } else { "allows" };
            return Some(Verdict::Deny(format!(
                "This would grow the memory index to {used} {}, and {} {fate} {cap} ({}). Nothing was written. {}",
                unit(of),
                reader.name,
                sizes(&gauge(reader)),
                compaction(&before),
            )));
        }
    }
    let fullest = readers
        .iter()
        .map(gauge)
        .filter(|gauge| gauge.measures.iter().any(|one| one.used > one.soft.min(one.cap)));
    let size = fullest.max_by_key(|gauge| gauge.state).map(|gauge| {
        let state = if gauge.cut_at.is_some() { "still over" } else { "close to" };
        format!(
            "The memory index is {state} its cap in {}: {}. {}",
            gauge.reader,
            sizes(&gauge),
            compaction(&after)
        )
    });
    let advice: Vec<String> = size.into_iter().chain(leaky_line(var, &before, &after)).collect();
    (!advice.is_empty()).then(|| Verdict::Advise(advice.join(" ")))
}
