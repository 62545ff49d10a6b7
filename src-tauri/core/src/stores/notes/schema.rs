//! Engramory's rules for a note's frontmatter and labels, each with the edit that meets it where there is one.
//!
//! Valid YAML passes, though Engramory's own doctor objects to some of it.

use std::ops::Range;

use super::reasons::{self, Label};
use crate::model::{Finding, Severity};
use crate::text::frontmatter::{Field, Frontmatter};
use crate::text::index::TYPES;
use crate::text::{frontmatter, line_at, line_ending};

/// The keys whose value is one word.
const WORDS: [&str; 4] = ["type", "scope", "created", "updated"];
const SCOPES: [&str; 2] = ["global", "repo"];
const LABELS: [(&str, Label); 2] = [("missing-why", reasons::WHY), ("missing-how", reasons::HOW)];

#[derive(Clone, Debug)]
pub struct Flaw {
    pub kind: &'static str,
    pub severity: Severity,
    /// The key or line that it is about, which tells it from others of its kind in the note.
    pub subject: String,
    pub value: String,
    pub line: u32,
    pub edit: Option<(Range<usize>, String)>,
    /// The edit needs no choice and loses nothing.
    pub safe: bool,
}

impl Flaw {
    fn new(kind: &'static str, subject: &str, line: u32) -> Self {
        Self {
            kind,
            severity: Severity::Issue,
            subject: subject.into(),
            value: String::new(),
            line,
            edit: None,
            safe: false,
        }
    }

    fn offering(self, range: Range<usize>, text: String) -> Self {
        Self { edit: Some((range, text)), ..self }
    }

    pub fn finding(&self, path: &std::path::Path) -> Finding {
        let shown = |text: &str| crate::model::shortened(&crate::text::credential::mask(text), 60);
        let finding = Finding { severity: self.severity, ..Finding::issue(self.kind, path) };
        finding.at(self.line).with("key", shown(&self.subject)).with("value", shown(&self.value))
    }
}

#[derive(PartialEq)]
enum Quoting {
    /// With where the value ends, and at most a comment begins.
    Sound(usize),
    Unclosed,
    Unescaped,
}

fn quoting(raw: &str) -> Quoting {
    let Some(&quote) = raw.as_bytes().first().filter(|c| matches!(c, b'"' | b'\'')) else {
        return Quoting::Sound(raw.find(" #").unwrap_or(raw.len()));
    };
    let bytes = raw.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        let is_last = at + 2 == bytes.len();
        match (bytes[at], bytes.get(at + 1)) {
            (b'\\', _) if quote == b'"' => at += 1,
            (b'\\', Some(b'\'')) if !is_last => at += 1,
            (b'\'', Some(b'\'')) if quote == b'\'' => at += 1,
            (c, _) if c == quote => {
                let rest = &raw[at + 1..];
                let only_comment_follows = rest.starts_with(' ') && rest.trim_start().starts_with('#');
                if rest.is_empty() || only_comment_follows {
                    return Quoting::Sound(at + 1);
                }
                return if bytes.last() == Some(&quote) { Quoting::Unescaped } else { Quoting::Unclosed };
            }
            _ => {}
        }
        at += 1;
    }
    Quoting::Unclosed
}

/// A value that is one word, such as a type or a date, without the comment that may follow it.
fn word(field: &Field) -> String {
    let raw = if let Quoting::Sound(end) = quoting(field.raw) { &field.raw[..end] } else { field.raw };
    let value = Field { raw: raw.trim(), span: field.span.clone(), ..*field }.value();
    value.trim_start_matches(['"', '\'']).into()
}

/// A double-quoted value with a backslash before each quote inside it that lacks one.
fn escaped(raw: &str) -> String {
    let mut text = String::from('"');
    let mut after_backslash = false;
    for c in raw[1..raw.len() - 1].chars() {
        if c == '"' && !after_backslash {
            text.push('\\');
        }
        text.push(c);
        after_backslash = c == '\\' && !after_backslash;
    }
    text + if after_backslash { "\\\"" } else { "\"" }
}

/// The day that `2026-3-1` or a timestamp means.
fn padded_date(value: &str) -> Option<String> {
    let (day, clock) = value.split_once(['T', ' ']).unwrap_or((value, "0"));
    let is_clock = clock.bytes().all(|c| c.is_ascii_digit() || b":.+-Z".contains(&c));
    let [year, month, day] = day.split('-').collect::<Vec<_>>()[..] else { return None };
    let date = format!("{year}-{month:0>2}-{day:0>2}");
    (is_clock && crate::text::date(&date).is_some()).then_some(date)
}

/// What a field says once it is mended, so that mending one of two repeats does not change whether they agree.
fn mended_value(field: &Field, slug: &str) -> String {
    match field.key {
        "type" | "scope" => word(field).to_lowercase(),
        "created" | "updated" => padded_date(&word(field)).unwrap_or_else(|| word(field)),
        "name" if field.value().is_empty() => slug.into(),
        _ => field.value().into(),
    }
}

fn raw_span(text: &str, field: &Field) -> Range<usize> {
    let end = field.span.start + text[field.span.clone()].trim_end().len();
    end - field.raw.len()..end
}

/// The edit that gives a key a value: in the field that counts, or else as a last line.
pub fn setting(text: &str, front: &Frontmatter, key: &str, value: &str) -> (Range<usize>, String) {
    let value = frontmatter::quoted(value);
    match front.field(key) {
        Some(field) if field.raw.is_empty() => (raw_span(text, field), format!(" {value}")),
        // After a single word, a comment is a comment. In prose, it may be part of the value.
        Some(field)
            if WORDS.contains(&key)
                && let Quoting::Sound(end) = quoting(field.raw) =>
        {
            let start = raw_span(text, field).start;
            (start..start + field.raw[..end].trim_end().len(), value)
        }
        Some(field) => (raw_span(text, field), value),
        None => (front.fence..front.fence, format!("{key}: {value}{}", line_ending(text))),
    }
}

/// The flaw of a frontmatter with no closing fence. Its edit adds one after the last field, or respells one like `--`.
fn unclosed(text: &str) -> Flaw {
    let is_field =
        |line: &&str| line.split_once(':').is_some_and(|(key, _)| !key.trim().contains([' ', '*', '#']));
    let mut lines = text.split_inclusive('\n');
    let end = lines.next().map_or(0, str::len) + lines.take_while(is_field).map(str::len).sum::<usize>();
    let next = text[end..].lines().next().unwrap_or("");
    let misspelled =
        if next.trim().bytes().all(|c| c == b'-') && next.contains("--") { next.len() } else { 0 };
    let ending = line_ending(text);
    let lead = if text[..end].ends_with('\n') { "" } else { ending };
    let fence = format!("{lead}---{}", if misspelled > 0 { "" } else { ending });
    Flaw::new("frontmatter-unclosed", "", 1).offering(end..end + misspelled, fence)
}

/// Gives the line numbers of offsets that come in rising order, without counting from the top for each.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    fn advance_to(&mut self, offset: usize) -> u32 {
        self.line += line_at(&self.text[self.offset..], offset - self.offset) - 1;
        self.offset = offset;
        self.line
    }
}

fn check_syntax(text: &str, front: &Frontmatter, slug: &str, flaws: &mut Vec<Flaw>) {
    let mut lines = LineCounter::new(text);
    for &start in &front.bad_lines {
        let line = lines.advance_to(start);
        let content = text[start..].lines().next().unwrap_or("").trim();
        flaws.push(Flaw::new("frontmatter-bad-line", content, line).offering(start..start, "# ".into()));
    }
    let mut latest_by_key = std::collections::HashMap::<&str, &Field>::new();
    let mut lines = LineCounter::new(text);
    for field in &front.fields {
        let line = lines.advance_to(field.span.start);
        if let Some(earlier) = latest_by_key.insert(field.key, field) {
            flaws.extend(duplicate_key_flaw(text, slug, earlier, field, line));
        }
        flaws.extend(quoting_flaw(text, field, line));
    }
}

fn duplicate_key_flaw(text: &str, slug: &str, earlier: &Field, field: &Field, line: u32) -> Option<Flaw> {
    let values_agree = mended_value(earlier, slug) == mended_value(field, slug);
    // Claude Code repeats `type` under `metadata`.
    if values_agree && earlier.indent != field.indent {
        return None;
    }
    let flaw = Flaw::new("duplicate-key", field.key, line);
    let may_lose_comment = earlier.raw != field.raw && earlier.raw.contains('#');
    if values_agree && !may_lose_comment {
        return Some(Flaw { safe: true, ..flaw.offering(earlier.span.clone(), String::new()) });
    }
    let lines = text[earlier.span.clone()].split_inclusive('\n');
    let kept_as_comment = lines.map(|line| format!("# {line}")).collect();
    Some(flaw.offering(earlier.span.clone(), kept_as_comment))
}

fn quoting_flaw(text: &str, field: &Field, line: u32) -> Option<Flaw> {
    let flaw =
        |kind, replacement| Flaw::new(kind, field.key, line).offering(raw_span(text, field), replacement);
    match quoting(field.raw) {
        Quoting::Sound(_) => None,
        Quoting::Unescaped if field.raw.starts_with('"') && !field.raw.contains('\n') => {
            Some(Flaw { safe: true, ..flaw("quote-unescaped", escaped(field.raw)) })
        }
        Quoting::Unescaped => Some(flaw("quote-unescaped", frontmatter::quoted(&field.value()))),
        Quoting::Unclosed => {
            let (quote, rest) = field.raw.split_at(1);
            let value = if rest.contains(quote) { field.raw } else { rest };
            Some(flaw("quote-unclosed", frontmatter::quoted(value)))
        }
    }
}

fn names_agree(name: &str, slug: &str) -> bool {
    let [name, slug] = [name, slug].map(|text| crate::text::fold(text).replace('_', "-"));
    let bare = TYPES[..4].iter().find_map(|(prefix, _)| slug.strip_prefix(prefix)?.strip_prefix('-'));
    name == slug || bare == Some(&name)
}

fn check_values(text: &str, front: &Frontmatter, slug: &str, flaws: &mut Vec<Flaw>) {
    let given = |key| front.field(key).map(word).filter(|value| !value.is_empty());
    let flaw = |kind, key: &'static str| Flaw {
        value: front.get(key).unwrap_or_default(),
        ..Flaw::new(kind, key, front.field(key).map_or(1, |field| line_at(text, field.span.start)))
    };
    let mended = |kind, key, value: Option<&str>| Flaw {
        edit: value.map(|value| setting(text, front, key, value)),
        safe: value.is_some(),
        ..flaw(kind, key)
    };
    match front.get("name") {
        None => flaws.push(mended("missing-name", "name", Some(slug))),
        Some(name) if name == slug || names_agree(&name, slug) => {}
        Some(_) if given("name").is_some_and(|name| names_agree(&name, slug)) => {}
        Some(_) => flaws.push(Flaw {
            severity: Severity::Info,
            safe: false,
            ..mended("name-mismatch", "name", Some(slug))
        }),
    }
    if front.get("description").is_none() {
        flaws.push(flaw("missing-description", "description"));
    }
    let types = TYPES.map(|(name, _)| name);
    for (kind, key, allowed) in [("invalid-type", "type", &types[..]), ("invalid-scope", "scope", &SCOPES)] {
        if let Some(value) = given(key)
            && !allowed.contains(&value.as_str())
        {
            let meant = allowed.iter().copied().find(|name| name.eq_ignore_ascii_case(&value));
            flaws.push(mended(kind, key, meant));
        }
    }
    for key in ["created", "updated"] {
        match given(key) {
            None => flaws.push(flaw("missing-date", key)),
            Some(day) if crate::text::date(&day).is_some() => {}
            Some(day) => flaws.push(mended("invalid-date", key, padded_date(&day).as_deref())),
        }
    }
    match given("type").map(|name| name.to_ascii_lowercase()).as_deref() {
        None => flaws.push(flaw("missing-type", "type")),
        Some("feedback" | "project") => {
            if given("scope").is_none() {
                flaws.push(Flaw { severity: Severity::Info, ..flaw("missing-scope", "scope") });
            }
            flaws.extend(LABELS.into_iter().filter_map(|label| missing_label(text, front.body, label)));
        }
        Some(_) => {}
    }
}

fn missing_label(text: &str, body: usize, (kind, label): (&'static str, Label)) -> Option<Flaw> {
    if label.is_in(&text[body..]) {
        return None;
    }
    let edit = label.lacks_colon(&text[body..]).map(|(at, colon)| (body + at..body + at, colon.into()));
    Some(Flaw { safe: edit.is_some(), edit, ..Flaw::new(kind, "", line_at(text, body)) })
}

/// Where a key is missing only because it is written `Type` or `TYPE`, reports that instead.
fn check_key_case(text: &str, front: &Frontmatter, flaws: &mut [Flaw]) {
    for flaw in flaws {
        let is_missing_key = flaw.kind.starts_with("missing-") && !flaw.subject.is_empty();
        if is_missing_key
            && let Some(field) = front.meant(&flaw.subject)
            && field.key != flaw.subject
        {
            let start = field.span.start + field.indent;
            let key = flaw.subject.clone();
            let found = Flaw::new("key-case", &key, line_at(text, start));
            *flaw =
                Flaw { value: field.key.into(), safe: true, ..found.offering(start..start + key.len(), key) };
        }
    }
}

/// What is wrong with the note whose file is `<slug>.md`.
pub fn flaws(text: &str, slug: &str) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    match frontmatter::parse(text) {
        Some(front) if !front.lead.is_empty() => {
            flaws.push(Flaw::new("no-frontmatter", "", 1).offering(front.lead, String::new()))
        }
        Some(front) => {
            check_syntax(text, &front, slug, &mut flaws);
            check_values(text, &front, slug, &mut flaws);
            check_key_case(text, &front, &mut flaws);
        }
        None if frontmatter::opens(text) => flaws.push(unclosed(text)),
        None => flaws.push(Flaw::new("no-frontmatter", "", 1)),
    }
    flaws
}
