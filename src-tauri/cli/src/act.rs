//! Carrying an action out, or previewing it, and saying what came of it.

use memtend_core::engine::write::Steps;
use memtend_core::features::display::diff::{Diff, Forecast};
use memtend_core::model::{Action, Id, Outcome, Phrase, Refusal, Target};
use memtend_core::text::credential;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::{Exit, Failure, Result};
use crate::names;
use crate::print::{self, Page, Tone};

/// What an action came to, or would come to.
pub struct Report {
    outcome: Outcome,
    /// Of a dry run.
    diff: Option<Diff>,
    /// By the name that was given, in order: the item that each has become, or why it was refused.
    results: Vec<(String, Result<Option<Id>>)>,
    /// Further fields of its JSON.
    pub more: Value,
}

impl Report {
    pub fn of(cx: &Context, action: &dyn Steps) -> Result<Self> {
        let (outcome, diff) = if cx.options.dry_run {
            let Forecast { outcome, diff } = cx.session().preview(action)?;
            (outcome, Some(diff))
        } else {
            (cx.session().apply(action)?, None)
        };
        Ok(Self::new(outcome, diff))
    }

    pub fn new(outcome: Outcome, diff: Option<Diff>) -> Self {
        let results = outcome.results.iter().map(|result| {
            let ended = match &result.refusal {
                Some(refusal) => Err(refusal.clone().into()),
                None => Ok(result.now),
            };
            (result.id.into(), ended)
        });
        Self { results: results.collect(), outcome, diff, more: Value::Null }
    }

    fn refused(&self) -> impl Iterator<Item = (&String, &Failure)> {
        self.results.iter().filter_map(|(name, result)| Some((name, result.as_ref().err()?)))
    }

    pub fn has_refused(&self, item: Id) -> bool {
        self.outcome.results.iter().any(|result| result.id == item && result.refusal.is_some())
    }

    pub fn json(&self) -> Value {
        let result = |(id, result): &(String, Result<Option<Id>>)| match result {
            Ok(now) => json!({ "id": id, "now": now }),
            Err(failure) => json!({ "id": id, "error": failure.json() }),
        };
        let warnings = self.outcome.warnings.iter().map(|warning| Failure::from(warning.clone()).json());
        let mut reply = json!({
            "dry_run": self.diff.is_some(),
            "operation": self.outcome.operation,
            "results": Value::from_iter(self.results.iter().map(result)),
            "warnings": Value::from_iter(warnings),
            "seen": self.outcome.seen,
        });
        print::extend(&mut reply, &self.diff);
        print::extend(&mut reply, &self.more);
        print::extend(&mut reply, &self.refused().next().map(|(_, first)| json!({ "error": first.json() })));
        reply
    }

    pub fn describe(&self, page: &mut Page) {
        let cx = page.cx;
        match (&self.diff, &self.outcome.operation) {
            (Some(diff), _) => {
                page.files(&diff.files);
                page.gap();
                page.aside(cx.word("cli-dry-run"));
            }
            (None, Some(operation)) => {
                let undo = Phrase::new("cli-undo-with").with("operation", operation.id.to_string());
                page.line([Tone::Good.on(cx.say(&operation.summary)), Tone::Faint.on(cx.say(&undo))]);
                if let [(_, Ok(Some(now)))] = &self.results[..]
                    && let Ok(item) = cx.session().catalog().item(*now)
                {
                    page.line([Tone::Name.on(*now), Tone::Plain.on(credential::mask(&item.title))]);
                }
                for seen in &self.outcome.seen {
                    page.aside(cx.say(seen));
                }
            }
            (None, None) => page.aside(cx.word("cli-unchanged")),
        }
    }

    pub fn print(&self, cx: &Context) -> Result {
        cx.print(|| self.json(), |page| self.describe(page))?;
        if !cx.options.json {
            warn(cx, &self.outcome.warnings);
            cx.tell(|page| {
                for (name, failure) in self.refused() {
                    failure.explain(page, &format!("{name}:"));
                }
            });
        }
        Ok(if self.refused().next().is_some() { Exit::REFUSED } else { Exit::DONE })
    }
}

pub fn one(cx: &Context, action: &dyn Steps) -> Result {
    Report::of(cx, action)?.print(cx)
}

/// Acts on those of some steps that could be made out; the others count as refused.
pub fn batch<T, S: Steps>(
    cx: &Context,
    steps: Vec<(String, Result<T>)>,
    action: impl FnOnce(Vec<T>) -> S,
) -> Result {
    batch_report(cx, steps, action)?.print(cx)
}

pub fn batch_report<T, A: Steps>(
    cx: &Context,
    steps: Vec<(String, Result<T>)>,
    action: impl FnOnce(Vec<T>) -> A,
) -> Result<Report> {
    let mut sound = Vec::new();
    let mut checked = Vec::new();
    for (name, step) in steps {
        match step {
            Ok(step) => {
                sound.push(step);
                checked.push((name, Ok(())));
            }
            Err(failure) => checked.push((name, Err(failure))),
        }
    }
    if sound.is_empty()
        && let Some((_, Err(first))) = checked.first()
    {
        return Err(first.clone());
    }
    let mut report = Report::of(cx, &action(sound))?;
    let mut done = std::mem::take(&mut report.results).into_iter().map(|(_, result)| result);
    let joined =
        checked.into_iter().map(|(name, step)| (name, step.and_then(|()| done.next().unwrap_or(Ok(None)))));
    report.results = joined.collect();
    Ok(report)
}

/// Acts on the items that some names stand for.
pub fn on_items(cx: &Context, ids: Vec<String>, action: impl FnOnce(Vec<Target>) -> Action) -> Result {
    batch(cx, names::items(cx, ids), |ids| action(ids.into_iter().map(Target::from).collect()))
}

/// Says what an operation warns of. A cap did not stop it, so that is not worded as a refusal.
pub fn warn(cx: &Context, warnings: &[Refusal]) {
    if cx.options.json {
        return;
    }
    for warning in warnings {
        let said = warning.phrase();
        match warning {
            Refusal::OverCap { .. } => {
                cx.warn(&Phrase { args: said.args, ..Phrase::new("transfer-over-cap") })
            }
            _ => cx.warn(&said),
        }
    }
}
