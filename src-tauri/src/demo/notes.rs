//! A note store from rows of title, hook and, where the type needs one, the reason; under `## type` headings.

use jiff::ToSpan;
use jiff::civil::Date;

use super::script::cells;

#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    Engramory { scope: &'a str },
    Claude,
}

pub struct Note {
    pub name: String,
    pub text: String,
    /// Its line in the index.
    pub pointer: String,
}

impl Note {
    fn new(title: &str, hook: &str, fields: &str, body: &str) -> Self {
        let slug = slug(title);
        let description = description(hook);
        Self {
            name: format!("{slug}.md"),
            text: format!("---\nname: {slug}\ndescription: {description}\n{fields}\n---\n\n{body}\n"),
            pointer: format!("- [{title}]({slug}.md) — {description}\n"),
        }
    }

    pub fn of_claude(kind: &str, title: &str, hook: &str, body: &str) -> Self {
        Self::new(title, hook, &format!("metadata:\n  type: {kind}"), body)
    }
}

/// The notes, each with the day of its last change, and their index.
pub fn store(dialect: Dialect, rows: &[&str], today: Date) -> (Vec<(Note, Date)>, String) {
    let mut notes = Vec::new();
    let mut index = String::from("# Memory\n");
    let mut kind = "";
    for (position, row) in rows.iter().enumerate() {
        if let Some(heading) = row.strip_prefix("## ") {
            kind = type_under(heading);
            // Claude Code's index is one plain list.
            if matches!(dialect, Dialect::Engramory { .. }) {
                index += &format!("\n{row}\n");
            }
            continue;
        }
        let [title, hook, why] = cells(row);
        let (created, updated) = dates(title, position, today);
        let body = body(title, hook, why);
        let note = match dialect {
            Dialect::Engramory { scope } => {
                let fields = format!("type: {kind}\nscope: {scope}\ncreated: {created}\nupdated: {updated}");
                Note::new(title, hook, &fields, &body)
            }
            Dialect::Claude => Note::of_claude(kind, title, hook, &body),
        };
        index += &note.pointer;
        notes.push((note, updated));
    }
    (notes, index)
}

fn type_under(heading: &str) -> &str {
    match heading {
        "用户" => "user",
        "反馈" => "feedback",
        "参考" => "reference",
        "经历" => "moment",
        "约定" => "upcoming",
        "我自己" => "self",
        english => english,
    }
}

fn slug(title: &str) -> String {
    title.to_lowercase().replace('\'', "").replace(' ', "-")
}

/// The hook less its last clause, if that holds a wikilink.
fn description(hook: &str) -> &str {
    let before_link = hook.split_once("[[").and_then(|(before, _)| before.rsplit_once([';', '，']));
    before_link.map_or(hook, |(description, _)| description)
}

/// Spread over the past year, and never later than today, unless the title starts with its own day.
fn dates(title: &str, position: usize, today: Date) -> (Date, Date) {
    let days_ago = |days: usize| today - (days as i32).days();
    let age = 2 + position * 97 % 330;
    match title.get(..10).and_then(memtend_core::text::date) {
        Some(day) => (day.min(days_ago(2)), day.min(days_ago(2))),
        None => (days_ago(age + position % 3 * 40), days_ago(age)),
    }
}

fn body(title: &str, hook: &str, why: &str) -> String {
    let chinese = title.contains(|c: char| c >= '\u{4e00}');
    match (why.is_empty(), chinese) {
        (true, false) => format!("{hook}."),
        (true, true) => format!("{hook}。"),
        (false, false) => format!("{title}.\n\n**Why:** {why}\n\n**How to apply:** {hook}."),
        (false, true) => format!("{title}。\n\n**为什么：** {why}\n\n**怎么用：** {hook}。"),
    }
}
