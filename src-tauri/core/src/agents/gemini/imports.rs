//! What Gemini CLI takes for an `@path` import. It reads no Markdown for this, and so differs from Claude Code:
//! punctuation is part of the path, and only backticks keep a mention from being one.

use std::ops::Range;

/// In backticks. Each length that is tried costs a search of the file.
const LONGEST_FENCE: usize = 8;

/// From each run of backticks to the next that is as long. If there is none, a shorter start of the run will do.
fn code_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut done = 0;
    while let Some(start) = text[done..].find('`').map(|offset| done + offset) {
        let rest = &text[start..];
        let run = rest.len() - rest.trim_start_matches('`').len();
        let length = |ticks: usize| Some(rest[ticks..].find(&rest[..ticks])? + 2 * ticks);
        let Some(length) = (1..=run.min(LONGEST_FENCE)).rev().find_map(length) else { break };
        done = start + length;
        spans.push(start..done);
    }
    spans
}

/// The paths that a file imports, as they are written and in order.
pub fn imports(text: &str) -> Vec<&str> {
    let code = code_spans(text);
    let is_code = |at: usize| {
        code.get(code.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
    };
    let mut paths = Vec::new();
    let mut at = 0;
    for word in text.split([' ', '\t', '\n', '\r']) {
        if let Some(path) = word.strip_prefix('@')
            && path.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '.' | '/'))
            && !is_code(at)
        {
            paths.push(path);
        }
        at += word.len() + 1;
    }
    paths
}
