//! The stamp and tags at the head of a Memory Evolve entry.

use jiff::civil::{Date, Time};

use crate::model::{Refusal, Result, Tags};
use crate::text::{has_shape, js};

/// The longest summary that the plugin writes, in UTF-16 units.
const SUMMARY_LENGTH: usize = 120;

/// What an entry starts with, by the track that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    Date,
    DateAndTime,
    /// The file's name gives the date, and a project label follows the tags.
    Time,
}

#[derive(Debug, Default)]
pub struct Head<'a> {
    pub id: Option<&'a str>,
    pub date: Option<Date>,
    pub time: Option<Time>,
    pub tags: Tags,
    /// Where the id, stamp and `[git …]` tags end, and the tags that a person sets begin.
    pub stamp_end: usize,
    pub body_start: usize,
    /// A fact's tag in another case or spacing than the plugin's, which takes it for text.
    pub misspelled: Option<&'a str>,
}

/// The inside of a leading `[…]`, and what follows the whitespace after it.
pub fn tag(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('[')?.split_once(']').map(|(inside, rest)| (inside, js::trim_start(rest)))
}

/// A leading `[id:xxxxxxxx]`, and the entry without it.
pub fn split_id(entry: &str) -> (Option<&str>, &str) {
    let is_id = |id: &str| id.len() == 8 && id.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
    if let Some((inside, rest)) = tag(entry)
        && let Some(id) = inside.strip_prefix("id:")
        && is_id(id)
    {
        return (Some(id), rest);
    }
    (None, entry)
}

fn is_time(text: &str) -> bool {
    ["00:00", "0:00", "00:00:00", "0:00:00"].iter().any(|shape| has_shape(text, shape))
}

/// The date and time of a stamp, if `inside` has the shape of one. Either may name no real moment.
pub fn stamp(inside: &str) -> Option<(Option<Date>, Option<Time>)> {
    let (day, clock) =
        inside.split_once(js::is_space).unwrap_or(if is_time(inside) { ("", inside) } else { (inside, "") });
    let is_stamp = has_shape(day, "0000-00-00") && (clock.is_empty() || is_time(clock)) || is_time(inside);
    is_stamp.then(|| (crate::text::date(day), time_of_day(clock)))
}

/// Reads `8:05` or `08:05:30`.
fn time_of_day(clock: &str) -> Option<Time> {
    let mut parts = clock.split(':');
    let hour = parts.next()?.parse().ok()?;
    let minute = parts.next()?.parse().ok()?;
    let second = parts.next().and_then(|part| part.parse().ok()).unwrap_or(0);
    Time::new(hour, minute, second, 0).ok()
}

/// Reads the tags in any order, since the plugin does not always write them in its own.
pub fn parse(entry: &str, track: Stamp) -> Head<'_> {
    let (id, mut rest) = split_id(entry);
    let mut head = Head { id, ..Head::default() };
    let mut is_stamped = false;
    if let Some((inside, after)) = tag(rest)
        && (track == Stamp::Time || !is_time(inside))
        && let Some((date, time)) = stamp(inside)
    {
        head.date = date;
        head.time = time;
        is_stamped = true;
        rest = after;
    }
    while let Some((inside, after)) = tag(rest)
        && let Some(spaced) = inside.strip_prefix("git")
        && let Some(branch) = spaced.strip_prefix(js::is_space)
    {
        head.tags.git.get_or_insert_with(|| branch.into());
        rest = after;
    }
    head.stamp_end = entry.len() - rest.len();
    while let Some((inside, after)) = tag(rest) {
        match inside.split_once(':') {
            Some(("branch", names)) if head.tags.branches.is_empty() => {
                head.tags.branches = branch_names(names)
            }
            Some(("summary", summary)) if head.tags.summary.is_none() => {
                head.tags.summary = Some(summary.into())
            }
            None if inside == "dsh-only" => head.tags.dsh_only = true,
            _ if track != Stamp::Date || after.starts_with('(') => break,
            Some((key, names))
                if key.trim().eq_ignore_ascii_case("branch") && head.tags.branches.is_empty() =>
            {
                head.tags.branches = branch_names(names);
                head.misspelled = Some(inside);
            }
            None if inside.trim().eq_ignore_ascii_case("dsh-only") => {
                head.tags.dsh_only = true;
                head.misspelled = Some(inside);
            }
            _ => break,
        }
        rest = after;
    }
    if track == Stamp::Time
        && is_stamped
        && let Some((label, after)) = tag(rest)
        && !label.is_empty()
        && !after.starts_with('(')
    {
        head.tags.label = Some(label.into());
        rest = after;
    }
    head.body_start = entry.len() - rest.len();
    head
}

pub fn branch_names(list: &str) -> Vec<String> {
    list.split(',').map(js::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// Branch names as a person gave them, sure to stay inside their tag.
pub fn checked_branches(names: &[String]) -> Result<Vec<String>> {
    let names = branch_names(&names.join(","));
    match names.iter().find(|name| name.contains([']', '\n', '\r'])) {
        Some(name) => Err(Refusal::invalid("tag", name)),
        None => Ok(names),
    }
}

pub fn clean_summary(summary: &str) -> Option<String> {
    let one_line = js::collapse(&summary.replace(']', " "));
    let summary = js::cut(&one_line, SUMMARY_LENGTH);
    if summary.is_empty() { None } else { Some(summary.to_owned()) }
}

/// The tags that a person sets, in the order that the plugin reads them.
pub fn written(tags: &Tags) -> String {
    let branches = (!tags.branches.is_empty()).then(|| format!("[branch:{}] ", tags.branches.join(",")));
    let dsh_only = tags.dsh_only.then(|| "[dsh-only] ".to_owned());
    let summary = tags.summary.as_ref().map(|summary| format!("[summary:{summary}]\n"));
    [branches, dsh_only, summary].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_in_any_order() {
        let entry =
            "[id:0a1b2c3d] [2030-01-02] [summary:Kiln heats slo]\n[dsh-only] [branch:dev, main] Kiln [x]";
        let head = parse(entry, Stamp::Date);
        assert_eq!((head.id, &entry[head.body_start..]), (Some("0a1b2c3d"), "Kiln [x]"));
        assert_eq!(written(&head.tags), "[branch:dev,main] [dsh-only] [summary:Kiln heats slo]\n");
    }

    #[test]
    fn a_daily_entry_has_a_bare_time_and_a_label() {
        let head = parse("[8:05] [git main] [shop] [x] done", Stamp::Time);
        assert_eq!(head.time, Some(jiff::civil::time(8, 5, 0, 0)));
        assert_eq!((head.tags.git.as_deref(), head.tags.label.as_deref()), (Some("main"), Some("shop")));
    }
}
