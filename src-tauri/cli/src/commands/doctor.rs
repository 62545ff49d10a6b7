use std::path::PathBuf;

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::forget::{CredentialOf, ForgetRequest};
use memtend_core::features::health::fix::{Fix, Repair, Repairs};
use memtend_core::features::health::{Diagnosis, safe_repairs, warm_up};
use memtend_core::model::{Phrase, Refusal, Severity};
use serde_json::{Value, json};

use super::forget::{self, Confirm};
use crate::act::Report;
use crate::context::Context;
use crate::failure::{Exit, Failure, Result};
use crate::focus::{Elsewhere, Focus};
use crate::names;
use crate::print::{Page, Tone, item};

/// How many issues of one kind a terminal is shown without `--all`.
const ISSUES_OF_A_KIND: usize = 3;

/// Find what is wrong with the stores, and mend it; exit code 1 if any finding is an issue
#[derive(clap::Args)]
pub struct Doctor {
    /// Check only this store or project, which need not be one that Memtend knows
    dir: Option<PathBuf>,
    /// Every finding, not only the first few of each kind
    #[arg(long)]
    all: bool,
    /// Apply every fix that loses nothing, then report what is left
    #[arg(long, group = "deed")]
    fix: bool,
    /// Apply a finding's first fix or, as FINDING:2, its second
    #[arg(long, group = "deed", value_name = "FINDING")]
    apply: Option<String>,
    /// Forget a finding's credential in every store and in the history; this cannot be undone
    #[arg(long, group = "deed", value_name = "FINDING")]
    forget: Option<String>,
    /// Do not ask before forgetting
    #[arg(long, short, requires = "forget")]
    yes: bool,
    #[command(flatten)]
    dismissal: Dismissal,
    /// Leave out Engramory's rules for frontmatter and labels
    #[arg(long)]
    no_schema: bool,
}

#[derive(clap::Args)]
pub struct Dismissal {
    /// Stop reporting these findings
    #[arg(long, group = "deed", value_name = "FINDING", num_args = 1..)]
    dismiss: Vec<String>,
    /// Report these findings again
    #[arg(long, group = "deed", value_name = "FINDING", num_args = 1..)]
    undismiss: Vec<String>,
    /// List the dismissed findings instead
    #[arg(long, group = "deed")]
    dismissed: bool,
}

impl Dismissal {
    pub fn changes_anything(&self) -> bool {
        !self.dismiss.is_empty() || !self.undismiss.is_empty()
    }

    /// What was asked for, if anything is to change.
    pub fn repairs(&self, cx: &Context, diagnoses: &[Diagnosis]) -> Result<Option<Repairs>> {
        let repair = |name: &String| {
            let finding = named(cx, diagnoses, name)?.id;
            Ok(Repair { finding, fix: Fix::Dismiss { finding, dismissed: self.undismiss.is_empty() } })
        };
        let repairs = self.dismiss.iter().chain(&self.undismiss).map(repair).collect::<Result<Vec<_>>>()?;
        Ok((!repairs.is_empty()).then_some(Repairs(repairs)))
    }

    pub fn lists(&self, diagnosis: &Diagnosis) -> bool {
        diagnosis.dismissed == self.dismissed
    }
}

fn named<'a>(cx: &Context, diagnoses: &'a [Diagnosis], name: &str) -> Result<&'a Diagnosis> {
    let mut matches: Vec<_> = diagnoses.iter().filter(|one| names::is_start_of(one.id, name)).collect();
    matches.dedup_by_key(|diagnosis| diagnosis.id);
    let found = names::only(name, matches, |one| (one.id, cx.say(&one.finding.message)))?;
    Ok(found.ok_or(Refusal::NotFound { id: name.into() })?)
}

/// The fix that `FINDING` or `FINDING:N` names.
pub fn remedy(cx: &Context, diagnoses: &[Diagnosis], name: &str) -> Result<Repair> {
    let (id, number) = name.split_once(':').unwrap_or((name, "1"));
    let diagnosis = named(cx, diagnoses, id)?;
    let nth = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let message = Phrase::new("cli-no-such-fix").with("name", id).with("count", diagnosis.remedies.len());
    let missing = || Failure::new("no_fix", message);
    let remedy = nth.and_then(|nth| diagnosis.remedies.get(nth)).ok_or_else(missing)?;
    Ok(Repair { finding: diagnosis.id, fix: remedy.fix.clone() })
}

pub fn repair_report(cx: &Context, repairs: &Repairs) -> Result<Report> {
    if cx.options.dry_run {
        let forecast = cx.session().preview_repairs(repairs)?;
        return Ok(Report::new(forecast.outcome, Some(forecast.diff)));
    }
    Ok(Report::new(cx.session().apply(repairs)?, None))
}

pub fn repair(cx: &Context, repairs: &Repairs) -> Result {
    repair_report(cx, repairs)?.print(cx)
}

pub fn json(diagnosis: &Diagnosis) -> Value {
    let finding = &diagnosis.finding;
    let remedies = diagnosis.remedies.iter();
    let mut fields = super::status::finding_json(finding);
    let more = json!({
        "id": diagnosis.id,
        "store": finding.store,
        "items": diagnosis.items,
        "fixes": Value::from_iter(remedies.map(|remedy| json!({ "label": remedy.label, "safe": remedy.safe }))),
    });
    crate::print::extend(&mut fields, &more);
    fields
}

/// A finding's id, with each of its fixes.
pub fn ways(page: &mut Page, diagnosis: &Diagnosis) {
    let cx = page.cx;
    let labels = diagnosis.remedies.iter().zip(1..).map(|(remedy, number)| {
        let tone = if remedy.safe { Tone::Good } else { Tone::Faint };
        tone.on(format!("[{number}] {}", cx.say(&remedy.label)))
    });
    let room = diagnosis.needs_room.then(|| Tone::Faint.on(cx.word("cli-doctor-compact")));
    page.line([Tone::Name.on(format!("  {}", diagnosis.id))].into_iter().chain(labels).chain(room));
}

fn describe_one(page: &mut Page, catalog: &Catalog, diagnosis: &Diagnosis) {
    let (cx, finding) = (page.cx, &diagnosis.finding);
    let severity = match finding.severity {
        Severity::Issue => Tone::Bad.on(cx.word("cli-doctor-issue")),
        Severity::Info => Tone::Caution.on(cx.word("cli-doctor-info")),
    };
    let line = finding.line.filter(|line| *line > 1).map(|line| format!(":{line}")).unwrap_or_default();
    let store = finding.store.and_then(|store| catalog.store(store).ok());
    page.gap();
    page.line([
        severity,
        Tone::Strong.on(finding.kind),
        Tone::Plain.on(cx.short(&finding.path) + &line),
        Tone::Faint
            .on(store.map(|store| format!("({})", item::store_heading(cx, store))).unwrap_or_default()),
    ]);
    page.block(&cx.say(&finding.message));
    ways(page, diagnosis);
}

/// The findings of each kind together, the kinds in the order in which they first come.
fn by_kind(diagnoses: &[Diagnosis]) -> Vec<Vec<&Diagnosis>> {
    let kind = |diagnosis: &Diagnosis| (diagnosis.finding.severity, diagnosis.finding.kind);
    let mut groups: Vec<Vec<&Diagnosis>> = Vec::new();
    for diagnosis in diagnoses {
        match groups.iter_mut().find(|group| kind(group[0]) == kind(diagnosis)) {
            Some(group) => group.push(diagnosis),
            None => groups.push(vec![diagnosis]),
        }
    }
    groups
}

/// If `is_brief`, a few findings stand for the others of their kind.
fn describe(
    page: &mut Page,
    catalog: &Catalog,
    diagnoses: &[Diagnosis],
    is_brief: bool,
    elsewhere: &Elsewhere,
) {
    let cx = page.cx;
    let issues = diagnoses.iter().filter(|diagnosis| diagnosis.finding.severity == Severity::Issue).count();
    let total = Phrase::new("cli-doctor-total").with("issues", issues);
    page.summary(&total.with("remarks", diagnoses.len() - issues));
    elsewhere.mention(page);
    for alike in by_kind(diagnoses) {
        let shown = match alike[0].finding.severity {
            _ if !is_brief => alike.len(),
            Severity::Issue => ISSUES_OF_A_KIND,
            Severity::Info => 1,
        };
        for diagnosis in alike.iter().take(shown) {
            describe_one(page, catalog, diagnosis);
        }
        if alike.len() > shown {
            page.aside(format!(
                "  {}",
                cx.say(&Phrase::new("cli-doctor-alike").with("count", alike.len() - shown))
            ));
        }
    }
    if diagnoses.iter().any(|diagnosis| !diagnosis.remedies.is_empty()) {
        let safe = diagnoses.iter().filter(|diagnosis| diagnosis.safe_fix().is_some()).count();
        page.gap();
        page.aside(cx.say(&Phrase::new("cli-doctor-hint").with("safe", safe)));
    }
}

/// Says on standard error what came of the safe fixes, since the answer is the findings that remain.
fn fix_safely(cx: &Context, repairs: &Repairs) {
    let outcome = match cx.session().apply(repairs) {
        Ok(outcome) => outcome,
        Err(refusal) => return cx.warn(&refusal.phrase()),
    };
    if let Some(operation) = &outcome.operation {
        let undo = Phrase::new("cli-undo-with").with("operation", operation.id.to_string());
        cx.tell(|page| page.line([Tone::Good.on(cx.say(&operation.summary)), Tone::Faint.on(cx.say(&undo))]));
    }
    let mut refusals: Vec<&Refusal> = outcome.refusals().collect();
    refusals.dedup();
    for refusal in &refusals {
        cx.warn(&refusal.phrase());
    }
}

impl Doctor {
    pub fn run(self, cx: &Context) -> Result {
        warm_up();
        let catalog = cx.session().catalog();
        let place = self.dir.as_deref().or(cx.home.working.as_deref());
        // A project that is named and not given as a folder need not have one.
        let named = if place.is_none() { names::project(cx, &catalog)? } else { None };
        let is_of_named = |it: &Diagnosis| {
            let store = it.finding.store.and_then(|store| catalog.store(store).ok());
            named.is_none() || store.is_some_and(|store| store.project_id() == named)
        };
        let focus = Focus::of(cx, &catalog);
        let is_covered = |focus: &Focus, it: &Diagnosis| {
            place.is_some() || it.finding.store.is_none_or(|store| focus.covers_store(store))
        };
        let check = || -> Result<Vec<Diagnosis>> {
            Ok(cx.session().doctor(place, !self.no_schema)?.into_iter().filter(is_of_named).collect())
        };
        let mut diagnoses = check()?;
        if let Some(repairs) = self.dismissal.repairs(cx, &diagnoses)? {
            return repair(cx, &repairs);
        }
        if let Some(name) = &self.apply {
            return repair(cx, &Repairs(vec![remedy(cx, &diagnoses, name)?]));
        }
        if let Some(name) = &self.forget {
            let Fix::Redact { item, nth } = remedy(cx, &diagnoses, name)?.fix else {
                return Err(Failure::usage(Phrase::new("cli-not-a-credential").with("name", &**name)));
            };
            cx.keep_up();
            let credential = Some(CredentialOf { item, nth: Some(nth) });
            let request = ForgetRequest { credential, ..ForgetRequest::default() };
            let confirm: Confirm = crate::input::confirm;
            return forget::carry_out(cx, request, if self.yes { None } else { Some(confirm) });
        }
        let verdict =
            |diagnoses: &[Diagnosis]| Exit(if diagnoses.iter().any(Diagnosis::is_issue) { 1 } else { 0 });
        if self.fix
            && let repairs = safe_repairs(diagnoses.iter().filter(|it| is_covered(&focus, it)))
            && !repairs.0.is_empty()
        {
            if cx.options.dry_run {
                repair(cx, &repairs)?;
                return Ok(verdict(&diagnoses));
            }
            fix_safely(cx, &repairs);
            diagnoses = check()?;
        }
        diagnoses.retain(|diagnosis| self.dismissal.lists(diagnosis));
        // A script that is run from a terminal still hears of an issue in any project.
        let exit = verdict(&diagnoses);
        let elsewhere = focus.narrow(&mut diagnoses, is_covered);
        let is_brief = cx.is_for_a_person() && !self.all;
        cx.print_list(diagnoses.iter().map(json), |page| {
            describe(page, &cx.session().catalog(), &diagnoses, is_brief, &elsewhere)
        })?;
        Ok(exit)
    }
}
