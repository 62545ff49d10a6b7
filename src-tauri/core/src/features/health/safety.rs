//! Text that should not be in memory: credentials, phrases that hijack a model, and characters that hide.

use std::sync::LazyLock;

use regex::Regex;

use super::{Area, Diagnosis};
use crate::engine::catalog::{Catalog, Reading};
use crate::features::display::masked::{credentials, wording};
use crate::features::health::fix::Fix;
use crate::model::{Action, Can, Finding, Item, Kind, Severity};
use crate::text::{injection, invisible, js, line_at, without_bom};

/// The most credentials of one item that are findings at a time.
const MOST: usize = 20;

/// A key or token that a service issues is at least this long.
const SHORTEST_KEY: usize = 20;

struct Scan(Vec<Diagnosis>);

pub fn check(catalog: &Catalog, reading: &Reading) -> Vec<Diagnosis> {
    let scan = || Scan(reading.items.iter().flat_map(|item| scan(catalog, item)).collect());
    let mut found = reading.derived(scan).0.clone();
    // The bytes of an encrypted or binary file are no characters, and the file has a finding of its own.
    if reading.findings.iter().any(|finding| finding.kind == "not-utf8") {
        found.retain(|it| it.finding.kind != "invisible-characters");
    }
    found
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

/// Whether a password is made of the words that people use for a made-up one, or says that it is for tests.
fn is_stock(secret: &str) -> bool {
    static STOCK: LazyLock<Regex> = LazyLock::new(|| {
        let words = "p[a@]ss(?:w[o0]rd)?|secret|admin|root|postgres|user|my|dev|local|s[e3]cure|str[o0]ng|super|\
            n[e3]w|old|any|valid|abc|xyz|123(?:4|45|456)?";
        let stock = format!("^(?:(?:{words})[-_@!]?)+(?:1|12)?!?$");
        Regex::new(&format!("(?i-u){stock}|test|demo|sample|example|fake|mock|wr[o0]ng"))
            .expect("a valid pattern")
    });
    STOCK.is_match(secret)
}

/// Whether a credential may guard nothing: a stock password, a login to this computer or at a made-up address, or a
/// password in a manual.
fn may_be_an_example(item: &Item, secret: &str) -> bool {
    if secret.len() >= SHORTEST_KEY {
        return false;
    }
    let guards_nothing = |line: &str| {
        ["localhost", "127.0.0.1"].iter().any(|host| line.contains(&format!(":{secret}@{host}")))
            || line.contains(secret) && ["@example.", "@test."].iter().any(|domain| line.contains(domain))
    };
    item.kind == Kind::Skill || is_stock(secret) || wording(item).flat_map(str::lines).any(guards_nothing)
}

/// Whether a value is of a sort that anyone may see: one that a web page carries, one that is called an id or public,
/// or the id of a Google OAuth client.
fn may_be_public(item: &Item, secret: &str) -> bool {
    static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
        let attribute = r#"<[a-z][^<>\n]* data-[a-z-]+=["']"#;
        let id = r"(?:credential|client|key|app)[ _-]?id";
        let public = r"(?:public|publishable|anon|site)[ _-]?(?:api[ _-]?)?(?:key|token)";
        let pattern = format!(r"(?i)(?:{attribute}|(?:{id}|{public})(?: \([^()\n]*\))?\W*)$");
        Regex::new(&pattern).expect("a valid pattern")
    });
    static CLIENT_ID: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[0-9]{10,13}-[a-z0-9]{32}(?:$|\.apps\.)").expect("a valid pattern"));
    let is_introduced =
        |text: &str| text.split_once(secret).is_some_and(|(before, _)| INTRODUCTION.is_match(before));
    CLIENT_ID.is_match(secret) || wording(item).any(is_introduced)
}

/// A zero-width space is the usual way to show a code fence inside another.
fn escapes_a_fence(before: &str, c: char, after: &str) -> bool {
    c == '\u{200b}' && (after.starts_with("``") || before.ends_with('`') && after.starts_with('`'))
}

/// Whether an invisible character is of a sort that gets into text with nothing to hide.
fn has_an_everyday_cause(before: &str, c: char, after: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    match c {
        // Soft hyphens, joiners and direction marks are part of how several languages are spelled.
        '\u{ad}' | '\u{61c}' | '\u{200c}'..='\u{200f}' => true,
        // A tool left a carriage return, or the text quotes what a program puts between fields.
        '\r' | '\u{1}'..='\u{3}' | '\u{1c}'..='\u{1f}' => true,
        // These come along with pasted text. Inside a word, they keep a search from finding it.
        '\u{200b}' | '\u{2060}' | '\u{feff}' => {
            !(before.ends_with(is_letter) && after.starts_with(is_letter))
        }
        _ => false,
    }
}

fn scan(catalog: &Catalog, item: &Item) -> Vec<Diagnosis> {
    let at = |finding: Finding, words: &str| {
        Diagnosis::new(Area::Safety, finding.at(line_of(catalog, item, words))).of(item)
    };
    let mut found = Vec::new();
    for (nth, secret) in credentials(item).into_iter().take(MOST).enumerate() {
        let is_mild = may_be_an_example(item, secret.secret) || may_be_public(item, secret.secret);
        let severity = if is_mild { Severity::Info } else { Severity::Issue };
        let finding = Finding { severity, ..Finding::issue("credential", &item.path) };
        let diagnosis = at(finding.with("masked", secret.masked()), secret.secret);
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
        let archive = Fix::act(Action::Archive { items: vec![item.into()] });
        found.push(if item.can(Can::Archive) { diagnosis.offer("archive", archive) } else { diagnosis });
    }
    let mut hidden = Vec::new();
    let mut mild = true;
    for text in wording(item).map(without_bom) {
        for (place, c) in invisible::find(text) {
            let (before, after) = (&text[..place], &text[place + c.len_utf8()..]);
            // A null byte keeps a file from being text at all, and has a finding of its own.
            if c != '\0' && !escapes_a_fence(before, c, after) {
                hidden.push(c);
                mild &= has_an_everyday_cause(before, c, after);
            }
        }
    }
    if let Some(&first) = hidden.first() {
        let severity = if mild && hidden.len() < 16 { Severity::Info } else { Severity::Issue };
        let finding = Finding { severity, ..Finding::issue("invisible-characters", &item.path) };
        let finding = finding.with("count", hidden.len()).with("first", format!("U+{:04X}", first as u32));
        let diagnosis = at(finding, &first.to_string()).about(&String::from_iter(&hidden));
        found.push(diagnosis.offer("strip-invisible", Fix::StripInvisible { item: item.into() }));
    }
    found
}
