use memtend_core::features::overview::GaugeRow;
use memtend_core::features::{inbox, overview, todos};
use memtend_core::model::{Finding, GaugeState, Phrase, name_of};
use serde_json::{Value, json};

use super::inbox::tally;
use crate::context::Context;
use crate::failure::Result;
use crate::names;
use crate::print::{Page, Tone, gauge, item};

/// How many rows of each sort are shown, besides every gauge that is not well.
const SHOWN: usize = 8;

/// Show how full each index is, what waits, what is due and what could not be read
#[derive(clap::Args)]
pub struct Status {
    /// Every row, not only the most pressing
    #[arg(long)]
    all: bool,
}

pub fn finding_json(finding: &Finding) -> Value {
    json!({
        "kind": finding.kind,
        "severity": finding.severity,
        "path": finding.path.to_string_lossy(),
        "line": finding.line,
        "message": finding.message,
    })
}

impl Status {
    /// A section's first rows, and how many more there are.
    fn section<T>(
        &self,
        page: &mut Page,
        key: &str,
        all: &[T],
        least: usize,
        rows: impl FnOnce(&mut Page, &[T]),
    ) {
        if all.is_empty() {
            return;
        }
        let shown = if self.all { all.len() } else { least.max(SHOWN).min(all.len()) };
        page.heading(page.cx.word(key));
        rows(page, &all[..shown]);
        if shown < all.len() {
            page.aside(page.cx.say(&Phrase::new("cli-more-with-all").with("count", all.len() - shown)));
        }
    }

    pub fn run(self, cx: &Context) -> Result {
        cx.keep_up();
        let snapshot = cx.session().snapshot();
        let catalog = &*snapshot.catalog;
        let project = names::project(cx, &snapshot.catalog)?;
        let concerns = |store| {
            let store_project = catalog.store(store).ok().and_then(|store| store.project_id());
            project.is_none() || store_project.is_none() || store_project == project
        };
        let mut gauges = overview::gauges(&snapshot);
        let mut due = todos::due(&snapshot);
        let waiting = inbox::waiting(&snapshot);
        gauges.retain(|row| concerns(row.gauge.store));
        due.retain(|todo| concerns(todo.store));
        let mut findings = cx.session().findings()?;
        findings.retain(|finding| finding.store.is_none_or(concerns));

        let json = || {
            json!({
                "waiting": waiting.total,
                "inbox": waiting,
                "gauges": Value::from_iter(gauges.iter().flat_map(serde_json::to_value)),
                "due": Value::from_iter(due.iter().map(|todo| item::json(catalog, todo))),
                "findings": Value::from_iter(findings.iter().map(finding_json)),
            })
        };
        cx.print(json, |page| {
            let unwell = gauges.iter().filter(|row| row.gauge.state != GaugeState::Ok).count();
            self.section(page, "cli-section-gauges", &gauges, unwell, print_gauges);
            page.heading(cx.word("cli-section-inbox"));
            let summary = tally(cx, &waiting);
            page.block(&if summary.is_empty() { cx.word("cli-inbox-empty") } else { summary });
            self.section(page, "cli-section-due", &due, 0, |page, due| {
                page.table(due.iter().map(|todo| item::todo_row(cx, &snapshot, todo)));
            });
            self.section(page, "cli-section-findings", &findings, 0, |page, findings| {
                for finding in findings {
                    page.line([Tone::Plain.on(" "), Tone::Caution.on(cx.short(&finding.path))]);
                    page.line([Tone::Plain.on("   "), Tone::Plain.on(cx.say(&finding.message))]);
                }
            });
            if !catalog.survey().agents.iter().any(|agent| agent.installed) && gauges.is_empty() {
                page.gap();
                page.aside(cx.word("cli-nothing-found"));
            }
        })
    }
}

fn print_gauges(page: &mut Page, rows: &[GaugeRow]) {
    let cx = page.cx;
    page.table(rows.iter().map(|GaugeRow { gauge, place, .. }| {
        let tone = gauge::tone(gauge.state);
        vec![
            tone.on(gauge::bar(&gauge.binding)),
            tone.on(cx.word(format!("cli-state-{}", name_of(gauge.state)))),
            Tone::Plain.on(gauge::measure(cx, &gauge.binding)),
            Tone::Plain.on(cx.say(place)),
            Tone::Faint.on(&gauge.reader),
            tone.on(gauge::consequence(cx, gauge).unwrap_or_default()),
        ]
    }));
}
