//! The cap rule, for a write that an agent is about to make with its own tools.
//!
//! It runs before every such write, so it reads the one file and its reader's settings, and nothing else.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::agents::{ALL, claude, dsh, engramory, hermes};
use crate::disk::{self, Home, NOTE_LIMIT, Node};
use crate::engine::Survey;
use crate::features::mcp::index_advice::{compaction, sizes, unit};
use crate::model::{Cap, Id, Overflow, Reader, Refusal, Role, Settings};
use crate::stores::notes::bloat::LEAKY;
use crate::stores::notes::{INDEX, bloat};
use crate::text::{cap, line_ending};

/// There is no "allow": that would skip the person's own permission prompt.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Deny(String),
    Advise(String),
}

/// Engramory's variables, by their whole names.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Setting any of these asks for every file of the index's name to be guarded, as Engramory's own hook does.
const ENGRAMORY_VARIABLES: [&str; 6] = [
    "ENGRAMORY_HARD",
    "ENGRAMORY_HARD_BYTES",
    "ENGRAMORY_WARN",
    "ENGRAMORY_WARN_BYTES",
    "ENGRAMORY_LINE_WARN_BYTES",
    "ENGRAMORY_INDEX_NAME",
];

fn is_same_name(one: &str, other: &str) -> bool {
    // On Linux, `memory.md` is another file than `MEMORY.md`, and no agent loads it.
    if cfg!(target_os = "linux") { one == other } else { one.eq_ignore_ascii_case(other) }
}

/// Whether Claude Code keeps a project's or a subagent's memory in `folder`.
fn is_claudes(home: &Home, var: Variables, folder: &Path) -> bool {
    let above = |levels: usize| folder.ancestors().nth(levels).unwrap_or(Path::new(""));
    let is_config = |config: &Path| {
        config.ends_with(".claude") || disk::real(config) == disk::real(&claude::HOME.folder(home))
    };
    if folder.ends_with("memory") && above(2).ends_with("projects") && is_config(above(3)) {
        return true;
    }
    if matches!(disk::name(above(1)), "agent-memory" | "agent-memory-local") && is_config(above(2)) {
        return true;
    }
    let project = var("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    !folder.ends_with(engramory::FOLDER) && claude::is_moved_to(home, project.as_deref(), folder)
}

/// The dsh profiles that load the file. `spellings` are its path as given and its real one.
fn dsh_readers(home: &Home, spellings: [&Path; 2]) -> Vec<Reader> {
    let loads_it = |config: &engramory::Config| match &config.pinned {
        Some(pin) => pin.as_deref().is_some_and(|pin| disk::real(pin) == spellings[1]),
        None => spellings
            .iter()
            .any(|path| is_in_store(path) && is_same_name(disk::name(path), &config.index_name)),
    };
    let homes = dsh::own_home(home);
    homes.iter().flat_map(engramory::configs).filter(loads_it).map(|config| config.reader()).collect()
}

fn is_in_store(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with(engramory::FOLDER))
}

/// The readers of an index in a folder that the person added. Only such a file is worth a search for stores.
fn added_readers(home: &Home, settings: &Settings, real: &Path) -> Vec<Reader> {
    let mut added = settings.added.iter().chain(settings.homes.values().map(|other| &other.folder));
    if !added.any(|folder| real.starts_with(disk::real(folder))) {
        return Vec::new();
    }
    let survey = Survey::take(home, ALL, settings, Vec::new());
    let mut notes = survey.listed().filter(|store| store.role == Role::Notes);
    let store = notes.find(|store| store.index.as_deref().is_some_and(|index| disk::real(index) == real));
    store.map_or(Vec::new(), |store| store.readers.clone())
}

/// Memory Evolve and Hermes have files of an index's name, which they load whole.
fn is_track(home: &Home, path: &Path) -> bool {
    let owners = [dsh::HOME.folder(home), hermes::HOME.folder(home)];
    owners.iter().any(|owner| {
        path.strip_prefix(owner).is_ok_and(|inside| inside.iter().any(|part| part == "memories"))
    })
}

/// Those that load the file, if it is a known index or one that a variable asks to have guarded.
fn readers(home: &Home, var: Variables, settings: &dyn Fn() -> Settings, path: &Path) -> Vec<Reader> {
    let real = disk::real(path);
    let spellings = [path, &real];
    let is_pinned = match var("ENGRAMORY_INDEX_PATH") {
        Some(pin) if disk::real(&home.expand(&pin)) != real => return Vec::new(),
        pin => pin.is_some(),
    };
    let chosen_name = var("ENGRAMORY_INDEX_NAME");
    let wanted_name = chosen_name.as_deref().unwrap_or(INDEX).to_lowercase();
    let has_name = is_pinned || spellings.iter().any(|path| disk::name(path).to_lowercase() == wanted_name);
    // A dsh profile may give the index of its store any name.
    let may_be_dshs = chosen_name.is_none() && spellings.into_iter().any(is_in_store);
    if !has_name && !may_be_dshs {
        return Vec::new();
    }

    let is_claudes_index = |path: &Path| {
        is_same_name(disk::name(path), INDEX)
            && path.parent().is_some_and(|folder| is_claudes(home, var, folder))
    };
    if spellings.into_iter().any(is_claudes_index) {
        return vec![claude::reader()];
    }
    let of_dsh = dsh_readers(home, spellings);
    if !of_dsh.is_empty() || !has_name {
        return of_dsh;
    }
    let is_asked_for = ENGRAMORY_VARIABLES.iter().any(|name| var(name).is_some()) && !is_track(home, path);
    let is_engramorys =
        spellings.iter().any(|path| is_in_store(path) && is_same_name(disk::name(path), INDEX));
    if is_pinned || is_asked_for || is_engramorys {
        return vec![engramory::tool_reader(var)];
    }
    added_readers(home, &settings(), &real)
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
        .position(|line| line.len() > limit && !known.contains(line) && bloat::prose_length(line) > limit)?;
    Some(format!(
        "Line {} of the memory index is over {limit} bytes. An index line is a pointer; the detail belongs in its note.",
        line + 1
    ))
}

/// What there is to say about a call of `Write`, `Edit` or `MultiEdit` on `path`.
///
/// `settings` gives Memtend's own, which few files call for.
pub fn check(
    home: &Home,
    var: Variables,
    settings: &dyn Fn() -> Settings,
    tool: &str,
    input: &Value,
    path: &Path,
) -> Option<Verdict> {
    let readers: Vec<Reader> =
        readers(home, var, settings, path).into_iter().map(|reader| overridden(reader, var)).collect();
    readers.first()?;
    let Ok((node, _)) = Node::read_through(path, NOTE_LIMIT) else {
        return Some(Verdict::Advise(
            "The memory index could not be read, so this write was not checked against its cap.".into(),
        ));
    };
    let before = node.sized_text();
    let after = predicted(tool, input, &before)?;
    let gauge = |reader: &Reader| cap::gauge(Id::default(), reader, path, &after, 0);
    // The advice names notes, which it may not if any of them could be hidden.
    let advice_for = |index: &str| {
        let settings = settings();
        let hides_nothing =
            settings.is_readable() && settings.hidden.is_empty() && settings.hidden_stores.is_empty();
        compaction(if hides_nothing { index } else { "" })
    };
    for reader in &readers {
        if let Err(Refusal::OverCap { unit: of, used, cap, .. }) = cap::guard(reader, path, &before, &after) {
            let fate = if reader.overflow == Overflow::Cuts { "loads no more than" } else { "allows" };
            return Some(Verdict::Deny(format!(
                "This would grow the memory index to {used} {}, and {} {fate} {cap} ({}). Nothing was written. {}",
                unit(of),
                reader.name,
                sizes(&gauge(reader)),
                advice_for(&before),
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
            advice_for(&after)
        )
    });
    let advice: Vec<String> = size.into_iter().chain(leaky_line(var, &before, &after)).collect();
    (!advice.is_empty()).then(|| Verdict::Advise(advice.join(" ")))
}
