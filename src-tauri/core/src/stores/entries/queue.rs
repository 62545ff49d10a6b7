//! Memory Evolve's queue of suggestions, and the form that they take in an archive.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use jiff::Timestamp;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::head;
use crate::model::{Id, Refusal, Result, Role};
use crate::stores::entries;
use crate::text::merge::{Identity, MergeUnit, Piece, number_repeats};
use crate::text::{has_shape, js, jsonl};

pub const MERGE_UNIT: MergeUnit = MergeUnit { split, join: jsonl::join, identity: Identity::Key };

const TARGETS: [(&str, Role); 7] = [
    ("memory", Role::GlobalFacts),
    ("user", Role::AboutYou),
    ("key", Role::ProjectFacts),
    ("todo-life", Role::LifeTodos),
    ("todo-work", Role::WorkTodos),
    ("todo-project", Role::ProjectTodos),
    ("todo-daily", Role::DailyTodos),
];
/// What the plugin gives as the reason for every project fact, which tells a person nothing.
pub const KEY_REASON: &str = "每轮收尾自动提交的项目关键记忆建议";
const ORIGIN: &str = "\n（原轨：";
const REASON: &str = "\n（归档理由：";

pub fn role_of(target: &str) -> Option<Role> {
    TARGETS.iter().find(|(name, _)| *name == target).map(|(_, role)| *role)
}

pub fn target_of(role: Role) -> Option<&'static str> {
    TARGETS.iter().find(|(_, of)| *of == role).map(|(name, _)| *name)
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    pub target: String,
    pub content: String,
    pub cwd: Option<String>,
    pub reason: Option<String>,
    pub session_id: Option<String>,
    pub time: Option<String>,
    pub first_seen: Option<String>,
    #[serde(default)]
    hits: Value,
}

impl Suggestion {
    pub fn hits(&self) -> u32 {
        self.hits.as_f64().filter(|hits| *hits >= 0.0).map_or(1, |hits| hits as u32)
    }

    /// What never changes while it is queued.
    pub fn identity(&self) -> Id {
        let optional = [&self.cwd, &self.first_seen].map(|part| part.as_deref().unwrap_or(""));
        Id::of(&self.target).and(&self.content).and(optional[0]).and(optional[1])
    }
}

/// A suggestion that is about to be queued.
#[derive(Clone, Debug)]
pub struct Suggested {
    pub target: Role,
    /// With its tags, if it has any.
    pub content: String,
    pub reason: String,
    pub cwd: Option<String>,
    pub session: Option<String>,
}

fn utc(time: Timestamp) -> String {
    format!("{time:.3}")
}

impl Suggested {
    /// Trimmed, and sure to be something that can be approved.
    pub fn checked(&self) -> Result<Self> {
        let content = entries::checked(&self.content)?;
        let reason = js::trim(&self.reason);
        match target_of(self.target) {
            None => Err(Refusal::CannotHold),
            _ if self.target.is_per_project() && self.cwd.is_none() => Err(Refusal::NoProject),
            _ if reason.is_empty() => Err(Refusal::invalid("reason", "")),
            _ => Ok(Self { content: content.into(), reason: reason.into(), ..self.clone() }),
        }
    }

    pub fn line(&self, now: Timestamp) -> String {
        let now = utc(now);
        let keys = json!({
            "time": now, "sessionId": self.session, "cwd": self.cwd, "target": target_of(self.target),
            "content": self.content, "reason": self.reason, "hits": 1, "firstSeen": now, "lastSeen": now,
        });
        keys.to_string()
    }

    /// `line` with one more hit, if it already says the same for the same store.
    pub fn repeating(&self, line: &str, now: Timestamp) -> Option<String> {
        let queued = jsonl::parse::<Suggestion>(line)?;
        let is_same_store = role_of(&queued.target) == Some(self.target)
            && (!self.target.is_per_project() || queued.cwd == self.cwd);
        // As in the plugin, a suggestion that is only spaced differently counts as made again.
        if !is_same_store || js::collapse(&queued.content) != js::collapse(&self.content) {
            return None;
        }
        let mut keys: Map<String, Value> = jsonl::parse(line)?;
        keys.insert("hits".into(), queued.hits().saturating_add(1).into());
        keys.insert("lastSeen".into(), utc(now).into());
        keys.insert("reason".into(), self.reason.clone().into());
        Some(Value::from(keys).to_string())
    }
}

/// Every line with what it says, if that can be read.
pub fn parse(text: &str) -> (Vec<Piece<'_>>, Vec<Option<Suggestion>>) {
    let (mut pieces, suggestions): (Vec<_>, _) = jsonl::lines(text)
        .map(|(text, line)| {
            let suggestion = jsonl::parse::<Suggestion>(text);
            let key = suggestion.as_ref().map_or_else(|| Id::of(text), Suggestion::identity);
            (Piece { key, text: text.into(), line }, suggestion)
        })
        .unzip();
    number_repeats(&mut pieces);
    (pieces, suggestions)
}

/// Two versions of a queue, with blanks for lines that both have. A line that may be the twin of a changed one
/// stays, since twins are told apart by their order.
pub fn differing(versions: [&str; 2]) -> [String; 2] {
    let key = memchr::memmem::Finder::new(r#""firstSeen""#);
    let first_seen = |line: &str| {
        let value = key.find(line.as_bytes()).map_or("", |at| &line[at + key.needle().len()..]);
        let value = value.trim_start_matches([':', ' ', '\t']).strip_prefix('"');
        Id::of(value.and_then(|value| value.split('"').next()).unwrap_or(""))
    };
    let lines = versions
        .map(|text| Vec::from_iter(jsonl::lines(text).map(|(line, at)| (first_seen(line), line, at))));
    // What each version says under one time, in order.
    let mut said = HashMap::<Id, [Id; 2]>::new();
    for (side, lines) in lines.iter().enumerate() {
        for (time, line, _) in lines {
            let hash = &mut said.entry(*time).or_default()[side];
            *hash = hash.and(line);
        }
    }
    lines.map(|lines| {
        let changed = lines.into_iter().filter(|(time, ..)| said[time][0] != said[time][1]);
        jsonl::excerpt(changed.map(|(_, line, at)| (line, at)))
    })
}

fn split(text: &str) -> Vec<Piece<'_>> {
    parse(text).0
}

/// A queue with some working folders changed, if any is. What already waits in the new folder is not doubled.
pub fn repoint(text: &str, moved: impl Fn(&str) -> Option<String>) -> Option<String> {
    static CWD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""cwd"\s*:\s*"(?:[^"\\]|\\.)*""#).expect("valid"));
    let identity_in = |queued: &Suggestion, cwd: &str| Id::of(&queued.target).and(&queued.content).and(cwd);
    let new_folder = |queued: &Suggestion| {
        let old = queued.cwd.as_ref()?;
        moved(old).filter(|new| new != old)
    };
    let mut staying = HashSet::new();
    for queued in parse(text).1.into_iter().flatten() {
        if new_folder(&queued).is_none() {
            staying.insert(identity_in(&queued, queued.cwd.as_deref().unwrap_or("")));
        }
    }
    let mut repointed = String::new();
    for line in text.split_inclusive('\n') {
        if let Some(queued) = jsonl::parse::<Suggestion>(crate::text::without_bom(line))
            && let Some(cwd) = new_folder(&queued)
        {
            if !staying.contains(&identity_in(&queued, &cwd)) {
                let field = format!(r#""cwd":{}"#, Value::from(cwd));
                repointed.push_str(&CWD.replace(line, regex::NoExpand(&field)));
            }
        } else {
            repointed.push_str(line);
        }
    }
    if repointed == text { None } else { Some(repointed) }
}

/// A suggestion as an archive holds it, less the date in front.
#[derive(Debug, PartialEq)]
pub struct Shelved<'a> {
    pub content: &'a str,
    /// The list that a todo was meant for.
    pub origin: Option<&'a str>,
    pub reason: Option<&'a str>,
}

impl<'a> Shelved<'a> {
    /// Any archived entry can be read so. A fact that was once live just has neither remark.
    pub fn parse(entry: &'a str) -> Self {
        let mut content = match head::tag(entry) {
            Some((inside, rest)) if has_shape(inside, "0000-00-00") => rest,
            _ => entry,
        };
        let mut reason = None;
        if let Some(unclosed) = content.strip_suffix('）')
            && let Some((before, given)) = unclosed.split_once(REASON)
        {
            content = before;
            reason = Some(given);
        }
        let mut origin = None;
        if let Some(unclosed) = content.strip_suffix('）')
            && let Some((before, list)) = unclosed.rsplit_once(ORIGIN)
            && !list.contains('\n')
        {
            content = before;
            origin = Some(list);
        }
        Self { content: js::trim(content), origin, reason }
    }

    pub fn render(&self, today: jiff::civil::Date) -> String {
        let remark = |opening: &str, text: Option<&str>| {
            text.map(|text| format!("{opening}{text}）")).unwrap_or_default()
        };
        format!("[{today}] {}{}{}", self.content, remark(ORIGIN, self.origin), remark(REASON, self.reason))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_lines_that_differ_come_to_the_same_as_the_whole_queues() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut line = || {
            let (content, hits) = (random.u8(..3), random.u8(..2));
            let first = [
                "",
                r#","firstSeen":null"#,
                r#","firstSeen":"1""#,
                r#", "firstSeen" : "1""#,
                r#","firstSeen":"2""#,
            ];
            let (first, end) =
                (first[random.usize(..5)], ["\n", "\r\n", "\r\r\n", "\n\n", "broken\n"][random.usize(..5)]);
            format!(r#"{{"target":"user","content":"{content}","hits":{hits}{first}}}{end}"#)
        };
        fn changes([before, after]: [&str; 2]) -> [BTreeSet<(Id, u32, String)>; 2] {
            let only_in = |own, other| {
                let other: HashSet<_> =
                    split(other).into_iter().map(|piece| (piece.key, piece.text)).collect();
                let own =
                    split(own).into_iter().filter(|piece| !other.contains(&(piece.key, piece.text.clone())));
                BTreeSet::from_iter(own.map(|piece| (piece.key, piece.line, piece.text.into_owned())))
            };
            [only_in(before, after), only_in(after, before)]
        }
        for round in 0..500 {
            let mut lines = Vec::from_iter((0..8).map(|_| line()));
            let before = lines.concat();
            lines[round % 8] = if round % 3 == 0 { line() } else { String::new() };
            let after = lines.concat();
            let less = differing([&before, &after]);
            assert_eq!(changes([&less[0], &less[1]]), changes([&before, &after]), "{before}");
        }
    }
}
