//! Taking a change to a settings file back, from a history that holds only what the change was about.

use std::collections::HashSet;
use std::path::Path;

use super::members::{MARK, MEMBER, filled, lost, members, only};
use crate::disk::Node;
use crate::model::{Id, Phrase, Refusal, Result, Side};
use crate::text::jsonc::Document;
use crate::text::merge::{self, Identity, MergeUnit, Piece};
use crate::text::yaml;

/// For a line that both sides have changed, which may be the whole file.
const MEMBERS: MergeUnit = MergeUnit { split, join: |pieces| pieces.concat(), identity: Identity::Line };

fn split(text: &str) -> Vec<Piece<'_>> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for member in MEMBER.find_iter(text).map(|found| found.range()).chain(Some(text.len()..text.len())) {
        parts.extend(text[done..member.start].split_inclusive(|_| true));
        parts.extend(Some(&text[member.clone()]).filter(|member| !member.is_empty()));
        done = member.end;
    }
    parts.into_iter().map(|part| Piece { key: Id::of(part), text: part.into(), line: 1 }).collect()
}

fn key(member: &str) -> &str {
    member.split([':', '=']).next().unwrap_or(member)
}

fn parses(path: &Path, text: &str) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => Document::parse(text).is_ok(),
        Some("toml") => text.parse::<toml_edit::DocumentMut>().is_ok(),
        Some("yml" | "yaml") => yaml::parse(text).is_ok(),
        _ => true,
    }
}

/// Carries the change from `base` to `wanted`, both redacted, over to what the file holds now.
///
/// The outcome parses, holds no stand-in, and lacks nothing of the person's, which the history would have to keep.
pub fn carry(path: &Path, [base, wanted, current]: [&Node; 3], prefer: Option<Side>) -> Result<Node> {
    let [kept_base, kept_wanted, now] = [base, wanted, current].map(|node| node.text().unwrap_or_default());
    if current.is_absent() && !base.is_absent() {
        return Ok(Node::Absent);
    }
    if !current.is_absent() && current.text().is_none() {
        return Err(Refusal::Conflict { path: path.into(), wanted: String::new(), current: String::new() });
    }
    let [old, new] = [kept_base, kept_wanted].map(|text| filled(text, now));
    if now == old && !wanted.is_file() {
        return Ok(wanted.clone());
    }
    let kept: HashSet<&str> = members(kept_base).chain(members(kept_wanted)).collect();
    let own: HashSet<&str> = kept.iter().copied().map(key).collect();
    let is_own = |member: &str| own.contains(key(member));
    let is_sound = |text: &String| {
        !text.contains(MARK)
            && (*text == new || parses(path, text) || !parses(path, now))
            && (now == old || lost(now, text).all(is_own))
    };
    let merge = |merge_unit, prefer| merge::merge(merge_unit, &old, &new, now, prefer);
    let tries = [(&merge::LINES, None), (&MEMBERS, None), (&MEMBERS, prefer)];
    match (
        tries.into_iter().find_map(|(merge_unit, prefer)| merge(merge_unit, prefer).ok().filter(is_sound)),
        prefer,
    ) {
        (Some(text), _) => Ok(if current.is_file() { current } else { wanted }.holding(text)),
        (None, Some(Side::Current)) => Ok(current.clone()),
        (None, Some(Side::Wanted)) => {
            Err(Refusal::Invalid { why: Phrase::new("settings-moved-on").with("path", path) })
        }
        (None, None) => {
            let is_number =
                |member: &str| member[key(member).len()..].trim_matches([':', ' ']).parse::<u32>().is_ok();
            let is_shown = |member: &str| kept.contains(member) || is_own(member) && is_number(member);
            let [wanted, current] = [&*new, now].map(|text| only(text, is_shown));
            Err(Refusal::Conflict { path: path.into(), wanted, current })
        }
    }
}
