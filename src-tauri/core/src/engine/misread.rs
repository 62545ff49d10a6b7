//! Files saved so that their owner misreads them: not as UTF-8, or with a bare CR for each line break.
//!
//! They list and search as the person meant them, are measured as the owner finds them, and are not written to.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Contents, Discovery, OpenStore};
use crate::disk::{self, Node};
use crate::model::{Details, Finding, Phrase, Refusal, Severity};
use crate::text::jsonc::Document;
use crate::text::{conflicts, jsonl, line_at, without_bom};

fn is_cr_only(text: &str) -> bool {
    !text.contains('\n') && text.contains('\r')
}

/// The text of a file that is surely not odd, so that a format may take a short cut through it.
pub(crate) fn plain(node: &Node) -> Option<&str> {
    node.text().filter(|text| text.contains('\n'))
}

/// Why a file's text cannot be changed, if it cannot.
pub fn hindrance(open_store: &OpenStore, path: &Path, node: &Node) -> Option<Refusal> {
    match node.text() {
        None => node.is_file().then(|| Refusal::NotUtf8 { path: path.into() }),
        Some(text) => (is_cr_only(text) && !open_store.format.capabilities().dialect.takes_bare_cr())
            .then(|| Refusal::Invalid { why: Phrase::new("odd-cr-only").with("path", path) }),
    }
}

/// The text as the person meant it. Never to be written back.
pub fn legible(node: &Node) -> Cow<'_, str> {
    with_line_feeds(node.decoded())
}

pub(crate) fn with_line_feeds(text: Cow<str>) -> Cow<str> {
    if is_cr_only(&text) { text.replace('\r', "\n").into() } else { text }
}

/// The file with line feeds, if the lack of them is all that hinders it.
pub fn mended(open_store: &OpenStore, path: &Path, node: &Node) -> Option<Node> {
    node.text().and(hindrance(open_store, path, node)).map(|_| node.holding(legible(node).into_owned()))
}

/// The line of the first null byte in a file that is text but for a few of them. UTF-16 has one in every two.
fn stray_null(node: &Node) -> Option<u32> {
    let text = str::from_utf8(node.bytes()).ok()?;
    let first = text.find('\0')?;
    (text.matches('\0').count() * 10 < text.len()).then(|| line_at(text, first))
}

pub(super) fn read(open_store: &OpenStore, path: &Arc<Path>, node: &Node) -> Contents {
    let read = |text: &str| open_store.format.read(&open_store.store, path, text);
    let Some(cause) = hindrance(open_store, path, node) else {
        let text = node.decoded();
        let mut contents = read(&text);
        if let Some(line) = conflicts::first_marker(&text) {
            contents.findings.push(Finding::issue("conflict-markers", path).at(line));
        }
        return contents;
    };
    let mut contents = read(&legible(node));
    if !contents.gauges.is_empty() {
        contents.gauges = read(&node.sized_text()).gauges;
    }
    for item in &mut contents.items {
        item.can = Default::default();
        if let Details::Skill(skill) = &mut item.details {
            skill.flaw = Some(cause.phrase());
        }
    }
    contents.findings = vec![match cause {
        Refusal::NotUtf8 { .. } => {
            let finding = Finding::unreadable(path, &cause);
            match stray_null(node) {
                Some(line) => Finding { message: Phrase::new("finding-null-byte"), ..finding }.at(line),
                None => finding,
            }
        }
        _ => Finding::issue("cr-only", path),
    }];
    contents
}

/// Reports something about a settings file, which several searches may come upon.
pub(crate) fn report(discovery: &mut Discovery, finding: Finding) {
    if !discovery.findings.iter().rev().any(|known| known.path == finding.path) {
        discovery.findings.push(finding);
    }
}

/// An agent's settings file. That it is not UTF-8, which no agent reads, is reported.
pub(crate) fn settings(discovery: &mut Discovery, path: &Path) -> Node {
    discovery.clues().paths.push(path.into());
    let (node, _) = Node::read_through(path, disk::NOTE_LIMIT).unwrap_or_default();
    if node.is_file() && node.text().is_none() {
        report(discovery, Finding::unreadable(path, &Refusal::NotUtf8 { path: path.into() }));
    }
    node
}

/// An agent's settings in a looser dialect of JSON. A file that does not parse is reported, and says nothing.
pub(crate) fn loose_settings(
    discovery: &mut Discovery,
    path: &Path,
    parse: fn(&str) -> Result<Document, usize>,
) -> Value {
    match parse(settings(discovery, path).text().unwrap_or_default()) {
        Ok(document) => document.top().and_then(|top| top.to_serde_value()).unwrap_or_default(),
        Err(line) => {
            report(discovery, Finding::issue("bad-json", path).at(line as u32));
            Value::Null
        }
    }
}

/// An agent's JSON settings, as far as they can be read. A `strict` agent fails on what is not plain JSON.
pub(crate) fn json_settings(discovery: &mut Discovery, path: &Path, strict: bool) -> Value {
    let node = settings(discovery, path);
    let text = node.decoded();
    let parsed = jsonl::parse(without_bom(&text));
    let severity = if strict { Severity::Issue } else { Severity::Info };
    match parsed {
        None if !without_bom(&text).trim().is_empty() => {
            let error = serde_json::from_str::<Value>(without_bom(&text)).err();
            let line = error.map_or(1, |error| error.line() as u32);
            report(discovery, Finding { severity, ..Finding::issue("bad-json", path).at(line) });
        }
        Some(_) if strict && text.starts_with('\u{feff}') => {
            report(discovery, Finding::issue("json-bom", path))
        }
        _ => {}
    }
    parsed.unwrap_or_default()
}
