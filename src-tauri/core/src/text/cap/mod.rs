//! Measuring an index as its readers do, and the rule that keeps it within their caps.

mod loaded;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use crate::model::{Cap, Gauge, GaugeState, Id, Measure, Reader, Refusal, Result, Unit};
use crate::text::{js, line_at};

/// The size of a typical entry where there is none to go by.
const TYPICAL: usize = 100;

pub fn size(text: &str, unit: Unit) -> usize {
    match unit {
        Unit::Lines => {
            let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
            if text.is_empty() || text.ends_with('\n') { breaks } else { breaks + 1 }
        }
        Unit::Bytes => text.len(),
        Unit::Utf16Units => js::length(text),
        Unit::Characters => text.chars().count(),
    }
}

/// The text that a reader counts.
pub fn counted<'a>(reader: &Reader, text: &'a str) -> Cow<'a, str> {
    match &loaded_parts(reader, text)[..] {
        [only] => text[only.clone()].into(),
        parts => parts.iter().map(|part| &text[part.clone()]).collect::<String>().into(),
    }
}

fn loaded_parts(reader: &Reader, text: &str) -> Vec<Range<usize>> {
    if reader.skips_comments {
        return loaded::parts(text);
    }
    let whole = 0..text.len();
    vec![whole]
}

/// Growth past a cap is refused. An index that is already over may stay as it is or shrink.
pub fn guard(reader: &Reader, path: &Path, before: &str, after: &str) -> Result<()> {
    let before = counted(reader, before);
    let after = counted(reader, after);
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
    let mut used = vec![0; reader.caps.len()];
    for part in loaded_parts(reader, text) {
        let mut start = part.start;
        for line in text[part].split_inclusive('\n') {
            // A reader that trims does not count the break after the last line that it loads.
            let as_last = if reader.skips_comments { line.trim_end_matches('\n') } else { line };
            for (cap, used) in reader.caps.iter().zip(&mut used) {
                let (adds_as_last, adds) = match cap.unit {
                    Unit::Lines if line.ends_with('\n') => (1, 1),
                    Unit::Lines => (1, 0),
                    unit => (size(as_last, unit), size(line, unit)),
                };
                if *used + adds_as_last > cap.hard {
                    return Some(1 + text[..start].matches('\n').count());
                }
                *used += adds;
            }
            start += line.len();
        }
    }
    None
}

/// The same gauge, for a reader that keeps both ends of `text` and leaves out the bytes `dropped`.
pub fn without_middle(gauge: Gauge, text: &str, dropped: Range<usize>) -> Gauge {
    let last_dropped = line_at(text, text.floor_char_boundary(dropped.end.saturating_sub(1)));
    let cut_at = Some(line_at(text, dropped.start) as usize);
    Gauge { cut_at, resumes_at: Some(last_dropped as usize + 1), ..gauge }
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
        cut_at: if binding.state == GaugeState::Over { cut_at(reader, text) } else { None },
        resumes_at: None,
        measures,
        binding,
    }
}
