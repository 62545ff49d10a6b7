use std::path::Path;

use memtend_core::model::{Id, Phrase, Refusal, name_of};
use memtend_core::view::budget::{self, Budget, BudgetQuery, Fullness};
use memtend_core::write::compact::Pinning;
use serde_json::json;

use crate::act::{self, Report};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::names;
use crate::print::{self, Page, Tone};

/// Make room in an index or a track, as one operation that loses no text
#[derive(clap::Args)]
pub struct Compact {
    /// A note store's folder, or any store's path, id or name
    #[arg(value_name = "DIR", required_unless_present_any = ["pin", "unpin"])]
    store: Option<String>,
    /// The most lines to leave [default: 80% of the soft cap]
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    /// The most bytes to leave, or characters if the reader counts those [default: 80% of the soft cap]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Leave out a step that --dry-run listed, or every step about an item
    #[arg(long, value_name = "ID")]
    skip: Vec<String>,
    /// Never offer these items again, and compact nothing now
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with_all = ["store", "unpin"])]
    pin: Vec<String>,
    /// Offer these items again
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with = "store")]
    unpin: Vec<String>,
}

/// Of a folder's stores, the one that has something to compact. A folder that Memtend does not know is read as it stands.
fn store(cx: &Context, name: &str) -> Result<Id> {
    let session = cx.session();
    if names::role(name).is_some() {
        return Ok(names::store(cx, &session.catalog(), name)?.id);
    }
    if Path::new(name).exists() && names::stores(cx, &session.catalog(), name).is_err() {
        session.visit(name.as_ref())?;
    }
    let catalog = session.catalog();
    let mut stores = names::stores(cx, &catalog, name)?;
    stores.retain(|store| budget::file_of(store).is_some_and(Path::exists));
    let only = names::only(name, stores, |store| store.id)?;
    Ok(only.ok_or_else(|| Refusal::invalid("no-budget", name))?.id)
}

fn describe(page: &mut Page, budget: &Budget, after: &Fullness) {
    let (cx, mut rows, mut kind) = (page.cx, Vec::new(), None);
    for candidate in budget.candidates.iter().filter(|candidate| candidate.ticked) {
        let step = json!(candidate.step)["step"].take();
        if kind.replace(step.clone()) != Some(step.clone()) {
            rows.push(vec![Tone::Strong.on(cx.word(format!("budget-step-{}", name_of(step))))]);
        }
        let reasons: Vec<String> = candidate.reasons.iter().map(|reason| cx.say(reason)).collect();
        rows.push(vec![
            Tone::Name.on(candidate.id),
            Tone::Plain.on(cx.say(&candidate.title)),
            Tone::Faint.on(reasons.join(" · ")),
        ]);
    }
    page.table(rows);
    page.gap();
    for (goal, &after) in budget.goals.iter().zip(&after.used) {
        let unit = Phrase::new(format!("unit-{}", name_of(goal.unit)));
        let sizes = Phrase::new("cli-compact-sizes").with("before", goal.used).with("after", after);
        let tone = if after > goal.target { Tone::Caution } else { Tone::Plain };
        page.line([tone.on(cx.say(&sizes.with("unit", unit).with("target", goal.target)))]);
    }
}

impl Compact {
    pub fn run(self, cx: &Context) -> Result {
        let Some(name) = &self.store else {
            let (catalog, pinned) = (cx.session().catalog(), self.unpin.is_empty());
            let items = self.pin.iter().chain(&self.unpin).map(|name| names::item(&catalog, name));
            return act::one(cx, &Pinning { items: items.collect::<Result<_>>()?, pinned });
        };
        let (session, store) = (cx.session(), store(cx, name)?);
        let mut budget =
            budget::budget(&session.scene(), &BudgetQuery { store, lines: self.lines, size: self.size })?;
        for name in &self.skip {
            let id: Id = name.parse()?;
            let mut named =
                budget.candidates.iter_mut().filter(|one| one.id == id || one.items.contains(&id)).peekable();
            named.peek().ok_or_else(|| Failure::from(Refusal::NotFound { id: name.clone() }))?;
            named.for_each(|candidate| candidate.ticked = false);
        }
        let compaction = budget.proposal();
        let planned = cx.options.dry_run.then(|| session.plan(&compaction)).transpose()?;
        let report = Report::of(cx, &compaction)?;
        let after = budget::after(&session.catalog(), store, &planned.unwrap_or_default())?;
        let reached = budget.goals.iter().zip(&after.used).all(|(goal, used)| *used <= goal.target);
        let printed = cx.print(
            || {
                let Budget { path, goals, candidates, now, cut_offs, .. } = &budget;
                let mut reply = json!({ "path": path.to_string_lossy(), "goals": goals, "candidates": candidates,
                    "cut_offs": cut_offs, "before": now, "after": after, "reached": reached });
                print::extend(&mut reply, &report.json());
                reply
            },
            |page| {
                describe(page, &budget, &after);
                page.gap();
                report.describe(page);
            },
        );
        if !reached && !cx.options.json {
            cx.warn(&Phrase::new("budget-short"));
        }
        printed
    }
}
