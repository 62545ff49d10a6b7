//! Text that should not be in memory: credentials, phrases that hijack a model, and characters that hide.

use super::{Area, Diagnosis};
use crate::catalog::{Catalog, Reading};
use crate::model::{Action, Can, Details, Finding, Item, Kind, Severity, shortened};
use crate::text::{credential, injection, invisible, js, line_at, without_bom};
use crate::write::fix::{Fix, credentials, wording};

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
        let mild = hidden.iter().all(|c| matches!(c, '\u{ad}' | '\u{61c}' | '\u{200c}'..='\u{200f}'));
        let severity = if mild && hidden.len() < 16 { Severity::Info } else { Severity::Issue };
        let finding = Finding { severity, ..Finding::issue("invisible-characters", &item.path) };
        let finding = finding.with("count", hidden.len()).with("first", format!("U+{:04X}", first as u32));
        let diagnosis = at(finding, &first.to_string()).about(&String::from_iter(&hidden));
        found.push(diagnosis.offer("strip-invisible", Fix::StripInvisible { item: item.into() }));
    }
    found
}

/// An item as Health shows it: with every credential masked.
pub fn masked(item: &Item) -> Item {
    let mut item = item.clone();
    let hide = |text: &mut String| *text = credential::mask(text);
    let old_text = std::mem::take(&mut item.text);
    item.text = credential::mask(&old_text);
    // A title that was cut from the text may end inside a secret, which is then no longer recognised.
    if item.text != old_text && old_text.trim_start().starts_with(item.title.trim_end_matches('…')) {
        item.title =
            shortened(item.text.trim_start().lines().next().unwrap_or(""), item.title.chars().count());
    }
    hide(&mut item.title);
    match &mut item.details {
        Details::Note(note) => note.description.iter_mut().for_each(hide),
        Details::Skill(skill) => skill.description.iter_mut().for_each(hide),
        Details::Entry(tags) => std::sync::Arc::make_mut(tags).summary.iter_mut().for_each(hide),
        Details::Suggestion(it) => it.reason.iter_mut().chain(&mut it.tags.summary).for_each(hide),
        _ => {}
    }
    item
}
