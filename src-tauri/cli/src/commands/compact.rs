use std::path::Path;

use memtend_core::features::budget;
use memtend_core::features::budget::compact::Pinning;
use memtend_core::features::budget::{Budget, BudgetQuery, Candidate, Fullness};
use memtend_core::model::{GaugeState, Id, Phrase, Refusal, Role, Store, name_of};
use serde_json::json;

use crate::act::{self, Report};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::names;
use crate::print::{self, Page, Tone};

/// Make room in an index or a track, as one operation that loses no text
#[derive(clap::Args)]
pub struct Compact {
    /// A note store's folder, or any store's path, id or name [default: this project's]
    #[arg(value_name = "DIR")]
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
    /// Take a step that is offered and was not chosen, or every step about an item
    #[arg(long, value_name = "ID")]
    take: Vec<String>,
    /// Never offer these items again, and compact nothing now
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with_all = ["store", "unpin"])]
    pin: Vec<String>,
    /// Offer these items again
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with = "store")]
    unpin: Vec<String>,
}

/// Of a folder's stores, the one that has something to compact, or else is short of room. A folder that Memtend does not know is read as it stands.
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
    // The instructions of a project go by its folder's path too, and are not what is meant here.
    if let Some(store) = stores.iter().find(|store| store.role == Role::Instructions)
        && let Some(project) = store.project_id()
    {
        stores = catalog.stores().filter(|store| store.project_id() == Some(project)).collect();
    }
    stores.retain(|store| budget::file_of(store).is_some_and(Path::exists));
    let is_short_of_room = |store: &&Store| {
        let file = budget::file_of(store).and_then(|path| catalog.reading(store.id, path));
        file.is_some_and(|file| file.gauges.iter().any(|gauge| gauge.state > GaugeState::Ok))
    };
    if stores.iter().any(is_short_of_room) {
        stores.retain(is_short_of_room);
    }
    let only = names::only(name, stores, |store| names::describe_store(cx, store))?;
    Ok(only.ok_or_else(|| Refusal::invalid("no-budget", name))?.id)
}

fn project_folder(cx: &Context) -> Result<String> {
    let catalog = cx.session().catalog();
    let project = names::project_here(cx, &catalog)?.and_then(|id| catalog.survey().projects.get(&id));
    let folder = project.and_then(|project| project.folder.as_deref());
    Ok(folder.ok_or_else(|| Failure::usage(Phrase::new("cli-compact-where")))?.to_string_lossy().into())
}

/// How many of the steps that were not chosen are listed. `--json` has them all.
const SPARE: usize = 12;

/// Steps under the name and the explanation of their kind.
fn list(page: &mut Page, candidates: &[&Candidate]) {
    let cx = page.cx;
    for alike in candidates.chunk_by(|a, b| a.explanation == b.explanation) {
        let kind = name_of(json!(alike[0].step)["step"].take());
        page.line([Tone::Strong.on(cx.word(format!("budget-step-{kind}")))]);
        page.aside(cx.say(&alike[0].explanation));
        for candidate in alike {
            let reasons: Vec<String> = candidate.reasons.iter().map(|reason| cx.say(reason)).collect();
            page.line([
                Tone::Name.on(format!("  {}", candidate.id)),
                Tone::Plain.on(cx.say(&candidate.title)),
            ]);
            page.line([Tone::Faint.on(format!("    {}", reasons.join(" · ")))]);
        }
    }
}

fn describe(page: &mut Page, budget: &Budget, after: &Fullness, reached: bool) {
    let cx = page.cx;
    let (chosen, spare): (Vec<&Candidate>, Vec<_>) = budget.candidates.iter().partition(|one| one.ticked);
    list(page, &chosen);
    if chosen.is_empty() && budget.fits() {
        let is_capped = !budget.now.gauges.is_empty();
        page.aside(cx.word(if is_capped { "cli-compact-has-room" } else { "cli-compact-uncapped" }));
    }
    if !reached && !spare.is_empty() {
        page.gap();
        page.line([Tone::Caution.on(cx.say(&Phrase::new("cli-compact-spare").with("count", spare.len())))]);
        list(page, &spare[..spare.len().min(SPARE)]);
    }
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
        if !self.pin.is_empty() || !self.unpin.is_empty() {
            let pinned = self.unpin.is_empty();
            let items = self.pin.iter().chain(&self.unpin).map(|name| names::item(cx, name));
            return act::one(cx, &Pinning { items: items.collect::<Result<_>>()?, pinned });
        }
        let session = cx.session();
        let store = store(cx, &self.store.map_or_else(|| project_folder(cx), Ok)?)?;
        cx.read_conversations();
        let mut budget = session.budget(&BudgetQuery { store, lines: self.lines, size: self.size })?;
        let taken = self.take.iter().map(|name| (name, true));
        for (name, ticked) in taken.chain(self.skip.iter().map(|name| (name, false))) {
            let offered = budget.candidates.iter().map(|one| (one.id, cx.say(&one.title)));
            let id = match names::by_id(name, offered, Clone::clone)? {
                Some((step, _)) => step,
                None => names::item(cx, name)?,
            };
            let mut named =
                budget.candidates.iter_mut().filter(|one| one.id == id || one.items.contains(&id)).peekable();
            if named.peek().is_none() {
                return Err(Refusal::NotFound { id: name.clone() }.into());
            }
            for candidate in named {
                candidate.ticked = ticked;
            }
        }
        let compaction = budget.proposal();
        let planned = if cx.options.dry_run { Some(session.plan(&compaction)?) } else { None };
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
                describe(page, &budget, &after, reached);
                page.gap();
                report.describe(page);
            },
        );
        if !reached && !cx.options.json {
            let is_left_to_them = self.lines.is_none()
                && self.size.is_none()
                && budget.candidates.iter().any(|one| !one.ticked);
            let over = after.gauges.iter().find(|gauge| gauge.state == GaugeState::Over);
            cx.warn(&match over {
                _ if !is_left_to_them => Phrase::new("budget-short"),
                Some(gauge) => Phrase::new("cli-compact-still-over")
                    .with("used", gauge.binding.used)
                    .with("cap", gauge.binding.cap)
                    .with("unit", Phrase::new(format!("unit-{}", name_of(gauge.binding.unit)))),
                None => Phrase::new("cli-compact-cautious"),
            });
        }
        printed
    }
}
