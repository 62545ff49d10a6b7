//! `config.yaml`: the sections that matter here, and changes to its lists that leave every other line alone.

use std::ops::Range;

use serde_json::Value;

use super::Track;
use crate::model::{Id, Phrase};
use crate::text::{line_ending, splice, yaml};

pub const FILE: &str = "config.yaml";
pub const DISABLED: &str = "disabled";
pub const EXTERNAL: &str = "external_dirs";
const USUAL_DAYS_KEPT: u32 = 90;

/// The rest of the file may hold secrets, and is not kept.
#[derive(Default)]
pub struct Config {
    memory: Value,
    skills: Value,
    sessions: Value,
}

/// Hermes reads YAML 1.1, where `yes` and `on` are booleans too.
fn truth(value: &Value) -> Option<bool> {
    let word = value.as_str().map_or_else(|| value.to_string(), |word| word.trim().to_lowercase());
    (!value.is_null()).then(|| ["true", "yes", "on", "1", "approve", "enabled"].contains(&&*word))
}

/// A list, or one value that stands for a list.
fn names(value: &Value) -> Vec<String> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let name = |one: &Value| one.as_str().map_or_else(|| one.to_string(), |name| name.trim().into());
    all.iter().filter(|one| !one.is_null()).map(name).filter(|name| !name.is_empty()).collect()
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, Phrase> {
        let all = yaml::parse(text)?;
        Ok(Self {
            memory: all["memory"].clone(),
            skills: all["skills"].clone(),
            sessions: all["sessions"].clone(),
        })
    }

    pub fn fingerprint(&self) -> Id {
        Id::of(self.memory.to_string()).and(self.skills.to_string())
    }

    pub fn limit(&self, track: &Track) -> usize {
        let written = names(&self.memory[track.limit]).pop();
        written.and_then(|limit| limit.replace('_', "").parse().ok()).unwrap_or(track.usual_limit)
    }

    pub fn is_on(&self, track: &Track) -> bool {
        truth(&self.memory[track.switch]).unwrap_or(true)
    }

    pub fn asks_first(&self) -> bool {
        [&self.memory, &self.skills].iter().all(|section| truth(&section["write_approval"]) == Some(true))
    }

    pub fn days_sessions_are_kept(&self) -> Option<u32> {
        let days = names(&self.sessions["retention_days"]).pop().and_then(|days| days.parse().ok());
        truth(&self.sessions["auto_prune"])?.then(|| days.unwrap_or(USUAL_DAYS_KEPT))
    }

    pub fn skill_list(&self, key: &str) -> Vec<String> {
        names(&self.skills[key])
    }

    /// The channels, such as Telegram, on which a skill is off.
    pub fn channels_without(&self, skill: &str) -> Vec<&str> {
        let channels = self.skills["platform_disabled"].as_object().into_iter().flatten();
        let without = channels.filter(|(_, list)| names(list).iter().any(|name| name == skill));
        without.map(|(channel, _)| &**channel).collect()
    }
}

/// A line that is neither blank nor a comment.
struct Line<'a> {
    span: Range<usize>,
    indent: usize,
    content: &'a str,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let all = text.split_inclusive('\n').map(|line| {
        end += line.len();
        let content = crate::text::without_bom(line).trim();
        Line { span: end - line.len()..end, indent: line.len() - line.trim_start().len(), content }
    });
    all.filter(|line| !line.content.is_empty() && !line.content.starts_with('#')).collect()
}

/// The line of `key` among its siblings, and the lines of its value.
fn entry<'a>(lines: &'a [Line<'a>], key: &str) -> Option<(&'a Line<'a>, &'a [Line<'a>])> {
    let indent = lines.first()?.indent;
    let is_it = |line: &Line| line.content.split_once(':').is_some_and(|(name, _)| name.trim_end() == key);
    let at = lines.iter().position(|line| line.indent == indent && is_it(line))?;
    let inside =
        lines[at + 1..].iter().take_while(|line| line.indent > indent || line.content.starts_with("- "));
    Some((&lines[at], &lines[at + 1..][..inside.count()]))
}

/// The comment that ends a line, with the space before it.
fn comment<'a>(line: &Line<'a>) -> &'a str {
    let start = line.content.find(" #").filter(|at| yaml::parse(&line.content[..*at]).is_ok());
    start.map_or("", |at| &line.content[line.content[..at].trim_end().len()..])
}

/// `text` with `wanted` as the list `skills.<key>`. None if the file is so written that more would change.
pub fn with_skill_list(text: &str, key: &str, wanted: &[String]) -> Option<String> {
    let mut expected = yaml::parse(text).ok()?;
    let old = names(&expected["skills"][key]);
    if old == wanted {
        return Some(text.into());
    }
    let ending = line_ending(text);
    let text = if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}{ending}") };
    let items = |indent: usize, names: &mut dyn Iterator<Item = &String>| -> String {
        names.map(|name| format!("{:indent$}- {}{ending}", "", Value::from(&**name))).collect()
    };
    let list = |indent: usize, comment: &str| {
        let empty = if wanted.is_empty() { " []" } else { "" };
        format!("{:indent$}{key}:{empty}{comment}{ending}{}", "", items(indent + 2, &mut wanted.iter()))
    };
    let all = lines(&text);
    let edits = match entry(&all, "skills").map(|(head, inside)| (head, inside, entry(inside, key))) {
        None => vec![(text.len()..text.len(), format!("skills:{ending}{}", list(2, "")))],
        Some((head, [], _)) => {
            vec![(head.span.clone(), format!("skills:{}{ending}{}", comment(head), list(2, "")))]
        }
        Some((head, inside, None)) => vec![(head.span.end..head.span.end, list(inside[0].indent, ""))],
        Some((_, _, Some((_, rows @ [.., last]))))
            if !wanted.is_empty()
                && rows.len() == old.len()
                && rows.iter().all(|row| row.content.starts_with("- ")) =>
        {
            let gone = rows.iter().zip(&old).filter(|(_, name)| !wanted.contains(name));
            let new = items(last.indent, &mut wanted.iter().filter(|name| !old.contains(name)));
            let gone = gone.map(|(row, _)| (row.span.clone(), String::new()));
            gone.chain([(last.span.end..last.span.end, new)]).collect()
        }
        Some((_, _, Some((head, rows)))) => {
            let gone = rows.iter().map(|row| (row.span.clone(), String::new()));
            gone.chain([(head.span.clone(), list(head.indent, comment(head)))]).collect()
        }
    };
    let changed = splice(&text, edits);

    let is_mapping = |value: &Value| value.is_object() || value.is_null();
    (is_mapping(&expected) && is_mapping(&expected["skills"])).then_some(())?;
    let mut reread = yaml::parse(&changed).ok()?;
    (names(&reread["skills"][key]) == wanted).then_some(())?;
    expected["skills"][key] = reread.get_mut("skills")?.get_mut(key)?.clone();
    (reread == expected).then_some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(text: &str, wanted: &[&str]) -> Option<String> {
        with_skill_list(text, DISABLED, &wanted.iter().map(|name| name.to_string()).collect::<Vec<_>>())
    }

    #[test]
    fn a_list_is_changed_however_it_is_written() {
        for (before, wanted, after) in [
            ("", &["a"][..], "skills:\n  disabled:\n    - \"a\"\n"),
            ("model: x", &["no"], "model: x\nskills:\n  disabled:\n    - \"no\"\n"),
            ("skills: {}  # none\r\n", &["a"], "skills:  # none\r\n  disabled:\r\n    - \"a\"\r\n"),
            ("skills:\n    n: 1\nz: 2\n", &["a"], "skills:\n    disabled:\n      - \"a\"\n    n: 1\nz: 2\n"),
            (
                "skills:\n  disabled:\n  - a # old\n  # why\n  - b\n  n: 1\n",
                &["a", "c"],
                "skills:\n  disabled:\n  - a # old\n  # why\n  - \"c\"\n  n: 1\n",
            ),
            ("skills:\n  disabled:\n  - a\nz: 2\n", &[], "skills:\n  disabled: []\nz: 2\n"),
            ("skills:\n  disabled: [a,\n    b]\n", &["b"], "skills:\n  disabled:\n    - \"b\"\n"),
            ("skills:\n  disabled: a # one\n", &[], "skills:\n  disabled: [] # one\n"),
        ] {
            assert_eq!(with(before, wanted).as_deref(), Some(after), "{before:?}");
        }
    }

    #[test]
    fn a_change_that_would_reach_further_is_not_made() {
        for text in
            ["skills: {n: 1}\n", "skills: [\n", "- a\n", "skills:\n  disabled: &x\n  - b\nother: *x\n"]
        {
            assert_eq!(with(text, &["a"]), None, "{text:?}");
        }
    }
}
