use std::collections::HashSet;

use memtend_core::disk;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::checkup::confirmed;
use memtend_core::features::overview::GaugeRow;
use memtend_core::features::{inbox, overview, todos};
use memtend_core::model::{Finding, GaugeState, Id, Item, Phrase, name_of};
use serde_json::{Value, json};

use super::inbox::tally;
use crate::context::Context;
use crate::failure::Result;
use crate::focus::Focus;
use crate::names;
use crate::print::{Page, Tone, gauge, item};

/// How many rows of each sort are shown, besides every gauge that is not well.
const SHOWN: usize = 8;

/// Show how full each index is, what waits, what is due and what could not be read
#[derive(clap::Args, Default)]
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
        let focus = Focus::of(cx, catalog);
        let covers =
            |one: Option<Id>| focus.covers(one) && (project.is_none() || one.is_none() || one == project);
        let concerns = |store| covers(catalog.store(store).ok().and_then(|store| store.project_id()));
        let is_shown = |item: &Item| covers(catalog.project_of(item).map(|project| project.id));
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
            let memories =
                Vec::from_iter(confirmed::memories(catalog).into_iter().filter(|one| is_shown(one)));
            let place = project.map(|id| &*catalog.survey().projects[&id]).or(focus.project());
            if catalog.survey().own_agents().is_empty() && memories.is_empty() && gauges.is_empty() {
                return page.line([Tone::Plain.on(cx.word("cli-nothing-found"))]);
            }
            headline(page, catalog, &memories, place.map(|project| &*project.name));

            page.heading(cx.word("cli-section-inbox"));
            let here = inbox::waiting_among(&snapshot, is_shown);
            match tally(cx, &here) {
                none if none.is_empty() => page.block(&cx.word("cli-inbox-empty")),
                some => next_step(page, some, "memtend inbox"),
            }
            if waiting.total > here.total {
                let count = waiting.total - here.total;
                page.block(&cx.say(&Phrase::new("cli-status-elsewhere").with("count", count)));
            }
            // Finding doubts reads git and compares every memory, which a script or a prompt should not wait for.
            if cx.is_for_a_person() && !memories.is_empty() {
                let mut doubts = cx.session().doubts();
                doubts.retain(|doubt| doubt.items_in(catalog).into_iter().any(is_shown));
                page.heading(cx.word("cli-section-checkup"));
                let count = cx.say(&Phrase::new("cli-status-doubts").with("count", doubts.len()));
                next_step(page, count, if doubts.is_empty() { "" } else { "memtend checkup" });
            }
            let unwell = gauges.iter().filter(|row| row.gauge.state != GaugeState::Ok).count();
            self.section(page, "cli-section-gauges", &gauges, unwell, print_gauges);
            self.section(page, "cli-section-due", &due, 0, |page, due| {
                page.table(due.iter().map(|todo| item::todo_row(cx, &snapshot, todo)));
            });
            self.section(page, "cli-section-findings", &findings, 0, |page, findings| {
                for finding in findings {
                    page.line([Tone::Plain.on(" "), Tone::Caution.on(cx.short(&finding.path))]);
                    page.line([Tone::Plain.on("   "), Tone::Plain.on(cx.say(&finding.message))]);
                }
            });
            if cx.is_for_a_person() {
                page.gap();
                page.aside(cx.word("cli-status-help"));
            }
        })
    }
}

/// "203 memories in 5 projects", and whose they are.
fn headline(page: &mut Page, catalog: &Catalog, memories: &[&Item], project: Option<&str>) {
    let of_projects = Vec::from_iter(memories.iter().filter_map(|item| Some(catalog.project_of(item)?.id)));
    let summary = match project {
        Some(name) => Phrase::new("cli-status-project")
            .with("project", name)
            .with("count", of_projects.len())
            .with("global", memories.len() - of_projects.len()),
        None => Phrase::new("cli-status-total")
            .with("count", memories.len())
            .with("projects", HashSet::<Id>::from_iter(of_projects).len()),
    };
    let agents = catalog.survey().own_agents().into_iter().filter(|agent| agent.host() == agent.id());
    let names: Vec<&str> =
        agents.filter(|agent| agent.instructions().is_some()).map(|agent| agent.name()).collect();
    page.line([Tone::Strong.on(page.cx.say(&summary)), Tone::Faint.on(names.join(" · "))]);
}

fn next_step(page: &mut Page, text: String, command: &str) {
    page.table([vec![Tone::Plain.on(text), Tone::Name.on(command)]]);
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
            Tone::Faint.on(disk::name(&gauge.path)),
            tone.on(gauge::consequence(cx, gauge).unwrap_or_default()),
        ]
    }));
}
