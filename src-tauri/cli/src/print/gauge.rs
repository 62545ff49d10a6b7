//! An index against its caps.

use memtend_core::model::{Gauge, GaugeState, Measure, Phrase, name_of};

use super::Tone;
use crate::context::Context;

const BAR: usize = 10;

pub fn tone(state: GaugeState) -> Tone {
    match state {
        GaugeState::Ok => Tone::Good,
        GaugeState::Near => Tone::Caution,
        GaugeState::Full | GaugeState::Over => Tone::Bad,
    }
}

pub fn bar(measure: &Measure) -> String {
    let filled = ((measure.fill() * BAR as f64).round() as usize).min(BAR);
    "█".repeat(filled) + &"░".repeat(BAR - filled)
}

/// "195/200 lines".
pub fn measure(cx: &Context, measure: &Measure) -> String {
    format!("{}/{} {}", measure.used, measure.cap, cx.word(format!("unit-{}", name_of(measure.unit))))
}

/// What it means for the agent, where it means anything.
pub fn consequence(cx: &Context, gauge: &Gauge) -> Option<String> {
    let phrase = match (gauge.cut_at, gauge.state) {
        (Some(line), _) => match gauge.resumes_at {
            Some(resumes) => Phrase::new("cli-gauge-middle").with("line", line).with("last", resumes - 1),
            None => Phrase::new("cli-gauge-cut").with("line", line),
        },
        (None, GaugeState::Full | GaugeState::Over) => {
            Phrase::new(format!("cli-gauge-{}", name_of(gauge.overflow)))
        }
        _ => return None,
    };
    Some(cx.say(&phrase))
}
