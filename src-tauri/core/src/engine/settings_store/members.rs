//! A settings file as its members: the stretches between punctuation, such as `"port": 5432`.
//!
//! Lines are too coarse to keep a change apart from the secrets around it, since a whole file may be one line.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::disk::{FileChange, Node};
use crate::model::{Id, Store};
use crate::text::credential;

/// Opens a stand-in. JSON, YAML and TOML all forbid it.
pub(super) const MARK: char = '\u{1}';

pub(super) static MEMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[^\s,{}\[\]#\u{feff}](?:[^,{}\[\]#\r\n]*[^\s,{}\[\]#])?").expect("valid"));

pub(super) fn members(text: &str) -> impl Iterator<Item = &str> {
    MEMBER.find_iter(text).map(|member| member.as_str())
}

/// The members of `before` that `after` does not have.
pub fn lost<'a>(before: &'a str, after: &'a str) -> impl Iterator<Item = &'a str> {
    let kept: HashSet<&str> = members(after).collect();
    members(before).filter(move |member| !kept.contains(member))
}

fn stand_in(text: &str) -> String {
    format!("{MARK}{}", Id::of(text))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
}

/// `text` with each line that `line` has a replacement for replaced, and in the other lines each member.
fn replaced(
    text: &str,
    line: impl Fn(&str) -> Option<String>,
    member: impl Fn(&str) -> Option<String>,
) -> String {
    let member = |found: &Captures| member(&found[0]).unwrap_or_else(|| found[0].into());
    lines(text).map(|own| line(own).map_or_else(|| MEMBER.replace_all(own, member), Cow::Owned)).collect()
}

/// `node` as the history keeps it: with a hash for each line, and else each member, that `other` has too.
pub fn redacted(node: &Node, other: &Node) -> Node {
    let Some(text) = node.text() else { return node.clone() };
    let other = other.text().unwrap_or_default();
    let shared: HashSet<&str> = lines(other).chain(members(other)).collect();
    let line = |line: &str| (shared.contains(line) && line.ends_with('\n')).then(|| stand_in(line) + "\n");
    node.holding(replaced(text, line, |member| shared.contains(member).then(|| stand_in(member))))
}

/// A redacted text with all that `current` still has filled back in.
pub(super) fn filled(text: &str, current: &str) -> String {
    let known: HashMap<String, &str> =
        lines(current).chain(members(current)).map(|part| (stand_in(part), part)).collect();
    let find = |part: &str| known.get(part).map(|&part| part.to_owned());
    replaced(text, |line| find(line.strip_suffix('\n')?).filter(|whole| whole.ends_with('\n')), find)
}

/// `text` with an ellipsis for each run of members that `keep` turns down.
pub(super) fn only(text: &str, keep: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut done, mut in_gap) = (String::new(), 0, false);
    for member in MEMBER.find_iter(text) {
        let hidden = member.as_str().starts_with(MARK) || !keep(member.as_str());
        if !(hidden && in_gap) {
            kept.extend([&text[done..member.start()], if hidden { "…" } else { member.as_str() }]);
        }
        (done, in_gap) = (member.end(), hidden);
    }
    credential::mask(&(kept + &text[done..]))
}

/// How to show a line of a change. Of a settings file, only the members that it adds or removes are shown.
pub fn shown(change: &FileChange) -> impl Fn(&str) -> String {
    let gains = (change.store == Store::settings_id()).then(|| {
        let mut gains = HashMap::<&str, isize>::new();
        for (node, sign) in [(&change.before, -1), (&change.after, 1)] {
            members(node.text().unwrap_or_default())
                .for_each(|member| *gains.entry(member).or_default() += sign);
        }
        gains
    });
    move |line| match &gains {
        Some(gains) => only(line, |member| gains.get(member).is_some_and(|gain| *gain != 0)),
        None => line.into(),
    }
}
