//! Telling an overgrown note's dated record from its conclusions.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

use crate::format::reasons;

const DATE: &str = r"(?:19|20)[0-9]{2}(?:[-/.]| ?年 ?)[01]?[0-9](?:[-/.][0-3]?[0-9]| ?月|\b)";

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i){DATE}|^#+ +(?:(?:change ?|work |session )?log|history|timeline|updates|历史(?:记录)?|(?:变更|更新)记录|日志|时间线)\s*$"
    ))
});
static DATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)^[\s*+\-_\[(（【>]*(?:(?:update|updated|on|更新)[\s:：(（]*)?{DATE}"))
});

/// The headings, paragraphs and list items of a text, each with its heading level. They cover all of it.
fn blocks(body: &str) -> Vec<(Range<usize>, Option<usize>)> {
    let (mut starts, mut depth, mut in_list) = (Vec::new(), 0, false);
    for (event, range) in Parser::new(body).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if depth == 0 {
                    in_list = matches!(tag, Tag::List(_));
                }
                if depth == usize::from(in_list) {
                    let level =
                        if let Tag::Heading { level, .. } = tag { Some(level as usize) } else { None };
                    starts.push((body[..range.start].rfind('\n').map_or(0, |end| end + 1), level));
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([body.len()]);
    starts.iter().zip(ends).map(|(&(start, level), end)| (start..end, level)).collect()
}

/// What stays, and the record. None if there is no record, or nothing else.
pub fn split(body: &str) -> Option<(String, String)> {
    let (mut kept, mut record, mut section) = (Vec::new(), Vec::new(), None);
    let mut latest = 0;
    for (range, level) in blocks(body) {
        let block = &body[range];
        if let Some(level) = level.filter(|level| section.is_none_or(|open| *level <= open)) {
            // A title names the note, even if it holds a date.
            let is_title = level == 1 && kept.is_empty() && record.is_empty();
            section = (!is_title && HEADING.is_match(block.trim())).then_some(level);
        }
        let opens = if level.is_some() { HEADING.is_match(block.trim()) } else { DATED.is_match(block) };
        // A note must keep its reason and its rule.
        let is_reason = || reasons::WHY.is_in(block) || reasons::HOW.is_in(block);
        if (section.is_some() || level.is_none() && opens) && !is_reason() {
            latest = if opens { record.len() } else { latest };
            record.push(block);
        } else {
            kept.push(block);
        }
    }
    // With no conclusions, the last word stands for them.
    if kept.iter().all(|block| block.starts_with('#')) {
        kept.extend(record.drain(latest..));
    }
    (!record.is_empty()).then(|| (kept.concat().trim_end().into(), record.concat().trim_end().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dated_parts_go_and_labels_stay() {
        let note = "# Plan 2026-01\n\nUse pnpm.\n\n- 2026-01-02 tried npm\n  and failed\n- Rule\n\n## 2026年3月\n\n```\n# no heading\n```\n\n**Why:** speed\n\n## Next\n\nShip";
        let (kept, record) = split(note).unwrap();
        assert_eq!(kept, "# Plan 2026-01\n\nUse pnpm.\n\n- Rule\n\n**Why:** speed\n\n## Next\n\nShip");
        assert_eq!(record, "- 2026-01-02 tried npm\n  and failed\n## 2026年3月\n\n```\n# no heading\n```");
        assert_eq!(
            split("2026-01-01 a\n\n2026-01-02 b"),
            Some(("2026-01-02 b".into(), "2026-01-01 a".into()))
        );
        assert_eq!(split("No dates here."), None);
    }
}
