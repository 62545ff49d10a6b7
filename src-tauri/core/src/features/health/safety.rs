//! Text that should not be in memory: credentials, phrases that hijack a model, and characters that hide.

use super::{Area, Diagnosis};
use crate::engine::catalog::{Catalog, Reading};
use crate::features::health::fix::{Fix, credentials, wording};
use crate::model::{Action, Can, Finding, Item, Kind, Severity};
use crate::text::{injection, invisible, js, line_at, without_bom};

/// The most credentials of one item that are findings at a time.
const MOST: usize = 20;

struct Scan(Vec<Diagnosis>);

pub fn check(catalog: &Catalog, reading: &Reading) -> Vec<Diagnosis> {
    let scan = || Scan(reading.items.iter().flat_map(|item| scan(catalog, item)).collect());
    reading.derived(scan).0.clone()
}

/// The line of the item's file on which `words` first stand.
fn line_of(catalog: &Catalog, item: &Item, words: &str) -> u32 {
    let within = |text: &str| Some(line_at(text, text.find(words.lines().next()?)?));
    match item.kind {
        Kind::Note => super::notes::source(catalog, item).and_then(|node| within(node.text()?)),
        Kind::Entity | Kind::Suggestion | Kind::Todo => None,
        _ => within(&item.text).map(|line| item.line + line - 1),
    }
    .unwrap_or(item.line)
}

fn scan(catalog: &Catalog, item: &Item) -> Vec<Diagnosis> {
    let at = |finding: Finding, words: &str| {
        Diagnosis::new(Area::Safety, finding.at(line_of(catalog, item, words))).of(item)
    };
    let mut found = Vec::new();
    for (nth, secret) in credentials(item).into_iter().take(MOST).enumerate() {
        let diagnosis =
            at(Finding::issue("credential", &item.path).with("masked", secret.masked()), secret.secret);
        found.push(diagnosis.about(&secret.masked()).offer("redact", Fix::Redact { item: item.into(), nth }));
    }
    // No agent is given these.
    if item.archived || item.kind == Kind::Scratch {
        return found;
    }
    if let Some((text, phrase)) = wording(item).find_map(|text| Some((text, injection::find(text)?))) {
        // A quoted phrase is likelier a warning about attacks than one, and "forget all" is everyday English.
        let before = &text[..text.find(phrase).unwrap_or(0)];
        let mild = before.ends_with(['"', '\'', '`', '“', '‘', '「'])
            || phrase.starts_with(['f', 'F']) && !phrase.to_ascii_lowercase().ends_with("instructions");
        let severity = if mild { Severity::Info } else { Severity::Issue };
        let finding = Finding { severity, ..Finding::issue("injection", &item.path) };
        let diagnosis = at(finding.with("phrase", js::collapse(phrase)), phrase).about(phrase);
        let archive = Fix::Act { action: Action::Archive { items: vec![item.into()] } };
        found.push(if item.can(Can::Archive) { diagnosis.offer("archive", archive) } else { diagnosis });
    }
    let hidden: Vec<char> =
        wording(item).map(without_bom).flat_map(invisible::find).map(|(_, c)| c).collect();
    if let Some(&first) = hidden.first() {
        // Soft hyphens, joiners and direction marks are part of how several languages are spelled.
        // A stray carriage return is left by a tool, and hides nothing from a reader of the file.
        let mild = hidden.iter().all(|c| matches!(c, '\r' | '\u{ad}' | '\u{61c}' | '\u{200c}'..='\u{200f}'));
        let severity = if mild && hidden.len() < 16 { Severity::Info } else { Severity::Issue };
        let finding = Finding { severity, ..Finding::issue("invisible-characters", &item.path) };
        let finding = finding.with("count", hidden.len()).with("first", format!("U+{:04X}", first as u32));
        let diagnosis = at(finding, &first.to_string()).about(&String::from_iter(&hidden));
        found.push(diagnosis.offer("strip-invisible", Fix::StripInvisible { item: item.into() }));
    }
    found
}
