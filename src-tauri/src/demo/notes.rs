//! A note store from rows of title, hook and, where the type needs one, the reason; under `## type` headings.

use jiff::ToSpan;
use jiff::civil::Date;

use super::script::cells;

#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    Engramory { scope: &'a str },
    Claude,
}

/// The notes and their index, by file name.
pub fn store(dialect: Dialect, rows: &[&str], today: Date) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let mut index = String::from("# Memory\n");
    let mut kind = "";
    for (position, row) in rows.iter().enumerate() {
        if let Some(heading) = row.strip_prefix("## ") {
            kind = type_under(heading);
            index += &format!("\n{row}\n");
            continue;
        }
        let [title, hook, why] = cells(row);
        let slug = slug(title);
        let description = description(hook);
        let fields = match dialect {
            Dialect::Engramory { scope } => {
                let (created, updated) = dates(title, position, today);
                format!("type: {kind}\nscope: {scope}\ncreated: {created}\nupdated: {updated}")
            }
            Dialect::Claude => format!("metadata:\n  type: {kind}"),
        };
        let head = format!("---\nname: {slug}\ndescription: {description}\n{fields}\n---");
        files.push((format!("{slug}.md"), format!("{head}\n\n{}\n", body(title, hook, why))));
        index += &format!("- [{title}]({slug}.md) — {description}\n");
    }
    files.push(("MEMORY.md".into(), index));
    files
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
