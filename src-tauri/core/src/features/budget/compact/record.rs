//! Telling an overgrown note's dated record from its conclusions.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::importance::{self, Importance};
use super::outline::introduces;
use crate::stores::notes::reasons;
use crate::text::blocks;
use crate::text::blocks::{Block, BlockKind};
use crate::text::terms::{self, Term, Terms};

const DATE: &str = r"(?:19|20)[0-9]{2}(?:[-/.]| ?年 ?)[01]?[0-9](?:[-/.][0-3]?[0-9]| ?月|\b)";
/// A word that is in more lines than this says nothing about which of them is meant.
const COMMON: usize = 16;

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static HAS_DATE: LazyLock<Regex> = LazyLock::new(|| pattern(DATE));
static LOG_TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:(?:change ?|work |session )?log|history|timeline|updates|历史(?:记录)?|(?:变更|更新)记录|日志|时间线)$",
    )
});
static OPENS_WITH_DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)^[\s*+\-_\[(（【>]*(?:(?:update|updated|on|更新)[\s:：(（]*)?{DATE}"))
});

/// For each block, the number of the dated event that it tells of, if it tells of one.
fn events_of(blocks: &[Block]) -> Vec<Option<usize>> {
    let mut events: Vec<Option<usize>> = Vec::new();
    let mut count = 0;
    // The levels of the headings that are open.
    let mut dated_section: Option<usize> = None;
    let mut log_section: Option<usize> = None;
    for (place, block) in blocks.iter().enumerate() {
        let mut opens = dated_section.is_none() && OPENS_WITH_DATE.is_match(block.text);
        if let (BlockKind::Heading(level), Some(title)) = (block.kind, block.title()) {
            dated_section = dated_section.filter(|open| *open < level);
            log_section = log_section.filter(|open| *open < level);
            // A title names the note, even if it holds a date.
            opens = dated_section.is_none() && (place > 0 || level > 1) && HAS_DATE.is_match(title);
            if opens {
                dated_section = Some(level);
            } else if LOG_TITLE.is_match(title) {
                log_section = Some(level);
            }
        }
        let goes_on = dated_section.is_some()
            || block.title().is_none()
                && (log_section.is_some()
                    || block.is_attached
                    || matches!(block.kind, BlockKind::Code | BlockKind::Table)
                    || block.kind == BlockKind::Bullet && is_in_introduced_list(blocks, &events, place));
        if opens {
            events.push(Some(count));
            count += 1;
        } else {
            events.push(if goes_on { events.last().copied().flatten() } else { None });
        }
    }
    events
}

/// Whether a bullet is in a list that the last event opened, straight under its dated paragraph.
fn is_in_introduced_list(blocks: &[Block], events: &[Option<usize>], place: usize) -> bool {
    let Some(above) = place.checked_sub(1).filter(|&above| events[above].is_some()) else { return false };
    let above = &blocks[above];
    above.kind == BlockKind::Paragraph || introduces(above) || !OPENS_WITH_DATE.is_match(above.text)
}

/// The lines that stay in the note, by their words.
#[derive(Default)]
struct Staying {
    /// How many words each line has.
    lengths: Vec<usize>,
    lines: HashMap<Term, Vec<usize>>,
}

impl Staying {
    fn add(&mut self, text: &str) {
        for line in text.lines() {
            let mut words = Terms::of(line).all;
            words.retain(|word| !terms::is_number(*word));
            for word in &words {
                self.lines.entry(*word).or_default().push(self.lengths.len());
            }
            self.lengths.push(words.len());
        }
    }

    /// Whether a text repeats half the words of a line that stays, and so may be saying something newer about it.
    fn is_subject_of(&self, text: &str) -> bool {
        let mut shared = HashMap::<usize, usize>::new();
        for word in Terms::of(text).all {
            for &line in self.lines.get(&word).filter(|lines| lines.len() <= COMMON).into_iter().flatten() {
                *shared.entry(line).or_default() += 1;
            }
        }
        shared
            .into_iter()
            .any(|(line, count)| count * 2 >= self.lengths[line] && count >= self.lengths[line].min(2))
    }
}

/// What stays, and the record. None if there is no record that can go.
///
/// The latest event stays, and so does each that sets a rule or may correct what stays.
pub fn split(body: &str) -> Option<(String, String)> {
    let blocks = blocks::blocks(body);
    let mut events = events_of(&blocks);
    let mut texts = vec![String::new(); events.iter().flatten().max()? + 1];
    let mut staying = Staying::default();
    for (block, event) in blocks.iter().zip(&mut events) {
        // A note must keep its reason and its rule.
        if reasons::WHY.is_in(block.text) || reasons::HOW.is_in(block.text) {
            *event = None;
        } else if let Some(event) = *event {
            texts[event].push_str(&body[block.span.clone()]);
        } else if block.title().is_none() {
            staying.add(block.text);
        }
    }
    let day = |event: &usize| texts[*event].lines().next().and_then(importance::latest_date);
    let latest = (0..texts.len()).max_by_key(day);
    let mut stays = Vec::new();
    for (event, text) in texts.iter().enumerate() {
        let corrects = importance::corrects(text);
        let is_needed = Importance::of(text, &[]) > Importance::Ordinary;
        stays.push(corrects || is_needed || Some(event) == latest || staying.is_subject_of(text));
        if corrects {
            staying.add(text);
        }
    }
    let mut kept = String::new();
    let mut record = String::new();
    for (place, (block, event)) in blocks.iter().zip(events).enumerate() {
        let end = blocks.get(place + 1).map_or(body.len(), |next| next.span.start);
        if event.is_none_or(|event| stays[event]) {
            kept.push_str(&body[block.span.start..end]);
            continue;
        }
        record.push_str(&body[block.span.start..end]);
        // The blank line under a list that goes still parts what is above it from what is below.
        if end > block.span.end && !kept.is_empty() && !kept.ends_with("\n\n") {
            kept.push('\n');
        }
    }
    (!record.is_empty()).then(|| (kept.trim_end().into(), record.trim_end().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dated_parts_go_and_labels_and_the_latest_stay() {
        let note = "# Plan 2026-01\n\nUse pnpm.\n\n- 2026-01-02 tried npm\n  and gave up\n- Ships weekly\n\n## 2026年3月\n\n```\n# a comment\n```\n\n**Why:** speed\n\n## Next\n\n2026-04-01 Released";
        let (kept, record) = split(note).unwrap();
        assert_eq!(
            kept,
            "# Plan 2026-01\n\nUse pnpm.\n\n- Ships weekly\n\n**Why:** speed\n\n## Next\n\n2026-04-01 Released"
        );
        assert_eq!(record, "- 2026-01-02 tried npm\n  and gave up\n## 2026年3月\n\n```\n# a comment\n```");
        assert_eq!(
            split("2026-01-02 b\n\n2026-01-01 a"),
            Some(("2026-01-02 b".into(), "2026-01-01 a".into()))
        );
        assert_eq!(split("No dates here."), None);
    }
}
