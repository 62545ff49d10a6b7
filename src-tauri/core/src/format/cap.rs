//! Measuring an index as its readers do, and the rule that keeps it within their caps.

use std::borrow::Cow;
use std::path::Path;

use super::{frontmatter, links};
use crate::model::{Cap, Gauge, GaugeState, Id, Measure, Reader, Refusal, Result, Unit};
use crate::text::{js, splice};

/// The size of a typical entry where there is none to go by.
const TYPICAL: usize = 100;

pub fn size(text: &str, unit: Unit) -> usize {
    match unit {
        Unit::Lines => {
            memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(text.ends_with(|c| c != '\n'))
        }
        Unit::Bytes => text.len(),
        Unit::Utf16Units => js::length(text),
        Unit::Characters => text.chars().count(),
    }
}

/// The parts of the file that a reader drops before it counts.
fn skipped(reader: &Reader, text: &str) -> Vec<std::ops::Range<usize>> {
    if !reader.skips_comments {
        return Vec::new();
    }
    let body = frontmatter::parse(text).filter(|front| front.lead.is_empty()).map_or(0, |front| front.body);
    let mut blocks = vec![0..body; usize::from(body > 0)];
    for comment in links::comments(text).into_iter().filter(|comment| comment.start >= body) {
        let start = text[..comment.start].trim_end_matches([' ', '\t']).len();
        let rest = text[comment.end..].trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        if (start == 0 || text[..start].ends_with('\n')) && (rest.is_empty() || rest.starts_with('\n')) {
            blocks.push(start..text.len() - rest.len().saturating_sub(1));
        }
    }
    blocks
}

/// The text that a reader counts.
pub fn counted<'a>(reader: &Reader, text: &'a str) -> Cow<'a, str> {
    let skipped: Vec<_> = skipped(reader, text).into_iter().map(|range| (range, String::new())).collect();
    if skipped.is_empty() { text.into() } else { splice(text, skipped).into() }
}

/// Growth past a cap is refused. An index that is already over may stay as it is or shrink.
pub fn guard(reader: &Reader, path: &Path, before: &str, after: &str) -> Result<()> {
    let (before, after) = (counted(reader, before), counted(reader, after));
    for &Cap { unit, hard: cap, .. } in &reader.caps {
        let used = size(&after, unit);
        if used > cap && used > size(&before, unit) {
            return Err(Refusal::OverCap { path: path.into(), reader: reader.name.clone(), unit, used, cap });
        }
    }
    Ok(())
}

/// The first line of the file that does not fit, from 1.
pub fn cut_at(reader: &Reader, text: &str) -> Option<usize> {
    let mut skipped = skipped(reader, text).into_iter().peekable();
    let (mut used, mut offset) = (vec![0; reader.caps.len()], 0);
    let position = text.split_inclusive('\n').position(|line| {
        while skipped.next_if(|range| range.end <= offset).is_some() {}
        let counts = !skipped.peek().is_some_and(|range| range.contains(&offset));
        offset += line.len();
        reader.caps.iter().zip(&mut used).filter(|_| counts).fold(false, |over, (cap, used)| {
            *used += size(line, cap.unit);
            over || *used > cap.hard
        })
    });
    position.map(|at| at + 1)
}

/// `entries` is how many entries the text holds, which tells how big one more would be.
pub fn gauge(store: Id, reader: &Reader, path: &Path, text: &str, entries: usize) -> Gauge {
    let counted = counted(reader, text);
    let measure = |&Cap { unit, hard, soft }: &Cap| {
        let used = size(&counted, unit);
        let typical = if unit == Unit::Lines {
            1
        } else {
            used.checked_div(entries).unwrap_or(TYPICAL).min(3 * TYPICAL)
        };
        let state = match used {
            _ if used > hard => GaugeState::Over,
            _ if used > 0 && used + typical > hard => GaugeState::Full,
            _ if used > soft => GaugeState::Near,
            _ => GaugeState::Ok,
        };
        Measure { unit, used, cap: hard, soft, state }
    };
    let measures: Vec<Measure> = reader.caps.iter().map(measure).collect();
    let fullest = measures.iter().max_by(|a, b| a.state.cmp(&b.state).then(a.fill().total_cmp(&b.fill())));
    let binding = *fullest.expect("a reader has a cap");
    Gauge {
        id: store.and(&reader.name),
        store,
        path: path.into(),
        reader: reader.name.clone(),
        overflow: reader.overflow,
        state: binding.state,
        cut_at: (binding.state == GaugeState::Over).then(|| cut_at(reader, text)).flatten(),
        measures,
        binding,
    }
}
