//! How OpenClaw shortens a file that is over its cap. All sizes are in UTF-16 units.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::js;

/// A file as it is put in the prompt.
pub struct Shortened {
    pub text: String,
    /// The bytes of the file that are left out.
    pub dropped: Option<Range<usize>>,
}

/// With less room than this beside the usual marker, a short one is used.
const LEAST_WORDS: usize = 16;

pub fn trimmed(text: &str) -> &str {
    text.trim_end_matches(js::is_space)
}

/// At most `units` from the end of `text`.
fn tail(text: &str, units: usize) -> &str {
    let mut start = text.len();
    let mut used = 0;
    for character in text.chars().rev() {
        used += character.len_utf16();
        if used > units {
            break;
        }
        start -= character.len_utf8();
    }
    &text[start..]
}

pub fn shortened(name: &str, text: &str, cap: usize) -> Shortened {
    let text = trimmed(text);
    if js::length(text) <= cap {
        return Shortened { text: text.into(), dropped: None };
    }
    let (head, middle, end) =
        if name == "AGENTS.md" { around_digest(text, cap) } else { around_marker(name, text, cap) };
    let separator = if middle.contains('\n') { "\n" } else { "" };
    let parts: Vec<&str> = [head, &middle, end].into_iter().filter(|part| !part.is_empty()).collect();
    Shortened {
        text: js::cut(&parts.join(separator), cap).into(),
        dropped: Some(head.len()..text.len() - end.len()),
    }
}

/// Three quarters of the room go to the head. The marker states both sizes, so its own size settles in a few rounds.
fn around_marker<'a>(name: &str, text: &'a str, cap: usize) -> (&'a str, String, &'a str) {
    let total = js::length(text);
    let usual = |head: usize, end: usize| {
        format!(
            "\n[...truncated, read {name} for full content...]\n\
             …(truncated {name}: kept {head}+{end} chars of {total})…\n"
        )
    };
    let is_tight = cap < js::length(&usual(0, 0)) + 2 + LEAST_WORDS;
    let marker = |head: usize, end: usize| {
        if is_tight { format!("[…truncated {head}+{end}/{total}]") } else { usual(head, end) }
    };
    let overhead = |head: usize, end: usize| {
        let breaks = if is_tight { 0 } else { usize::from(head > 0) + usize::from(end > 0) };
        js::length(&marker(head, end)) + breaks
    };
    let mut head = 0;
    let mut end = 0;
    for _ in 0..3 {
        let room = cap.saturating_sub(overhead(head, end));
        head = room * 3 / 4;
        end = room / 4;
    }
    while head + end > 0 && head + end + overhead(head, end) > cap {
        let excess = head + end + overhead(head, end) - cap;
        let shrinking = if end > 0 { &mut end } else { &mut head };
        *shrinking = shrinking.saturating_sub(excess);
    }
    (js::cut(text, head), marker(head, end), tail(text, end))
}

/// Of `AGENTS.md` it keeps 45% at the head and 15% at the tail, with a digest of the file's rules between them.
fn around_digest(text: &str, cap: usize) -> (&str, String, &str) {
    let share = |fraction: f64| (cap as f64 * fraction) as usize;
    let total = js::length(text);
    let rules = rules_in(text);
    let mut head = share(0.45);
    let mut end = share(0.15);
    let mut room = share(0.35);
    loop {
        let (digest, omitted) = digest(&rules, room);
        let mut middle = String::from("[...truncated, read AGENTS.md for full content...]\n");
        if !digest.is_empty() {
            middle += &format!("[Policy digest from AGENTS.md]\n{digest}\n");
        }
        if omitted > 0 && room > 0 {
            middle += &format!("[...{omitted} more policy lines omitted...]\n");
        }
        let policy = js::length(&digest);
        middle += &format!("…(truncated AGENTS.md: kept {head}+policy {policy}+{end} chars of {total})…");
        let ends = [js::cut(text, head), tail(text, end)];
        let of_ends: usize =
            ends.iter().filter(|part| !part.is_empty()).map(|part| js::length(part) + 1).sum();
        let excess = (js::length(&middle) + of_ends).saturating_sub(cap);
        if excess == 0 || end == 0 && head <= 1 && room == 0 {
            return (ends[0], middle, ends[1]);
        } else if end > 0 {
            end = end.saturating_sub(excess);
        } else if head > 1 {
            head = head.saturating_sub(excess).max(1);
        } else {
            room = room.saturating_sub(excess);
        }
    }
}

/// A line that looks like a rule, below the line of prose that leads up to it.
struct Rule {
    text: String,
    is_strong: bool,
}

fn words(english: &str, others: &str) -> Regex {
    Regex::new(&format!(r"(?i)(?-u:\b)(?:{english})(?-u:\b)|{others}")).expect("valid")
}

static STRONG: LazyLock<Regex> = LazyLock::new(|| {
    words(
        r"AGENTS\.md|scoped|required|must|never|do not|before subtree|security|secret|credential",
        "🔴|禁止|嚴禁|不得|絕不|絕對不|切勿",
    )
});
static WEAK: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "owner|test|validation|command|commit|push|github|pr",
        r"必須|務必|一律|紅線|^(?:#{1,6}|[-*+]|[0-9]+[.)]) ",
    )
});

fn rules_in(text: &str) -> Vec<Rule> {
    const LONGEST_LINE: usize = 240;
    let mut rules = Vec::new();
    let mut lead: Option<String> = None;
    for line in text.lines() {
        let mut line = js::collapse(line);
        if js::length(&line) > LONGEST_LINE {
            line = format!("{}…", js::cut(&line, LONGEST_LINE - 1));
        }
        let is_strong = STRONG.is_match(&line);
        if line.is_empty() || line.starts_with("```") || line.starts_with("~~~") {
            lead = None;
        } else if is_strong || WEAK.is_match(&line) {
            let text = lead.take().map_or_else(|| line.clone(), |lead| format!("{lead}\n{line}"));
            rules.push(Rule { text, is_strong });
        } else {
            lead = Some(line);
        }
    }
    rules
}

/// The rules that fit, in the file's order, and how many do not. The strong ones get their room first.
fn digest(rules: &[Rule], room: usize) -> (String, usize) {
    let mut is_kept = vec![false; rules.len()];
    let mut used = 0;
    for strong_only in [true, false] {
        for (rule, is_kept) in rules.iter().zip(&mut is_kept) {
            let size = js::length(&rule.text) + usize::from(used > 0);
            if !*is_kept && (rule.is_strong || !strong_only) && used + size <= room {
                *is_kept = true;
                used += size;
            }
        }
    }
    let kept: Vec<&str> =
        rules.iter().zip(is_kept).filter(|(_, kept)| *kept).map(|(rule, _)| &*rule.text).collect();
    (kept.join("\n"), rules.len() - kept.len())
}
