use std::collections::BTreeMap;

use memtend_core::features::sync::{KeepBoth, SyncReport, SyncSetup, SyncedStore};
use memtend_core::model::{Phrase, Refusal};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Exit, Result};
use crate::print::{self, Page, Span, Tone};
use crate::{act, input, names};

/// Sync memory with your other machines through a private git remote; with no arguments, do one round
#[derive(clap::Args)]
pub struct Sync {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Show what would leave this machine, then turn sync on and do the first round
    Setup {
        /// The URL, ssh address or folder of a private git repository
        remote: String,
        /// What your other machines call this one
        #[arg(long)]
        name: Option<String>,
        /// Leave out a store or a project, by its folder on the remote
        #[arg(long, value_name = "FOLDER")]
        exclude: Vec<String>,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Show when it last worked, what syncs and what does not
    Status,
    /// Stop syncing this machine; no memory is changed
    Off,
    /// Leave out a store or a project, by its folder on the remote
    Exclude { folder: String },
    /// Sync again what was left out
    Include { folder: String },
    /// Give the project of --project the name that it has on every machine
    Pair { name: String },
    /// Settle a conflict by keeping what both sides say
    KeepBoth { id: String },
}

/// The messages for a round that has run, or for one that is only previewed.
#[derive(Clone, Copy)]
struct Tense {
    counts: &'static str,
    waiting: &'static str,
}

const DONE: Tense = Tense { counts: "sync-counts", waiting: "sync-waiting" };
const WOULD: Tense = Tense { counts: "sync-would", waiting: "sync-will-wait" };

fn counts(tense: Tense, sent: usize, received: usize) -> Phrase {
    Phrase::new(tense.counts).with("sent", sent).with("received", received)
}

fn store_row(cx: &Context, store: &SyncedStore, tense: Tense) -> Vec<Span> {
    let standing = if store.excluded {
        Tone::Faint.on(cx.word("sync-excluded"))
    } else if store.sent + store.received > 0 {
        Tone::Good.on(cx.say(&counts(tense, store.sent, store.received)))
    } else {
        Tone::Plain.on("")
    };
    vec![
        Tone::Name.on(cx.say(&store.place)),
        Tone::Plain.on(cx.say(&store.name)),
        Tone::Faint.on(&store.folder),
        standing,
    ]
}

/// Prints each reason once, above all that it is about.
fn reasons<'a>(page: &mut Page, all: impl Iterator<Item = (String, &'a Phrase)>) {
    let cx = page.cx;
    let mut by_reason = BTreeMap::<String, Vec<String>>::new();
    for (place, why) in all {
        by_reason.entry(cx.say(why)).or_default().push(place);
    }
    if !by_reason.is_empty() {
        page.heading(cx.word("sync-stays"));
    }
    for (why, places) in by_reason {
        page.line([Tone::Plain.on(why)]);
        places.iter().for_each(|place| page.block(place));
    }
}

fn hindrance(store: &SyncedStore) -> Option<(String, &Phrase)> {
    Some((store.folder.clone(), store.hindrance.as_ref()?))
}

fn warnings(page: &mut Page, report: &SyncReport, tense: Tense) {
    let cx = page.cx;
    let waiting = (report.waiting > 0).then(|| Phrase::new(tense.waiting).with("count", report.waiting));
    for warning in report.warnings.iter().chain(&waiting) {
        page.line([Tone::Caution.on(cx.say(warning))]);
    }
}

/// What one round did, and no more than needs the person now.
fn outcome(page: &mut Page, report: &SyncReport) {
    let cx = page.cx;
    let stuck = || report.stores.iter().filter(|store| store.is_stuck);
    if report.sent + report.received > 0 {
        page.line([Tone::Good.on(cx.say(&counts(DONE, report.sent, report.received)))]);
    } else if report.waiting == 0 && stuck().count() == 0 {
        page.line([Tone::Good.on(cx.word("sync-in-step"))]);
    }
    warnings(page, report, DONE);
    if !report.stays.is_empty() {
        page.aside(cx.say(&Phrase::new("cli-sync-stays").with("count", report.stays.len())));
    }
    reasons(page, stuck().filter_map(hindrance));
}

/// Every store, and all that does not sync.
fn details(page: &mut Page, report: &SyncReport, tense: Tense) {
    let cx = page.cx;
    let syncing: Vec<&SyncedStore> = report.stores.iter().filter(|store| store.hindrance.is_none()).collect();
    if !syncing.is_empty() {
        page.heading(cx.word("sync-stores"));
        page.table(syncing.into_iter().map(|store| store_row(cx, store, tense)));
    }
    let files = report.stays.iter().map(|stay| (cx.short(&stay.path), &stay.why));
    reasons(page, report.stores.iter().filter_map(hindrance).chain(files));
    let unpaired: Vec<String> = report.unpaired.iter().map(|project| project.name.clone()).collect();
    for (heading, names) in [
        ("sync-absent-stores", &report.absent_stores),
        ("sync-absent-projects", &report.absent_projects),
        ("sync-unpaired", &unpaired),
    ] {
        if !names.is_empty() {
            page.heading(cx.word(heading));
            names.iter().for_each(|name| page.block(name));
        }
    }
    if !unpaired.is_empty() {
        page.aside(cx.word("cli-sync-pair-hint"));
    }
    if report.has_hidden {
        page.gap();
        page.aside(cx.word("sync-has-hidden"));
    }
    if report.waiting + report.warnings.len() > 0 {
        page.gap();
        warnings(page, report, tense);
    }
}

fn print_report(cx: &Context, report: &SyncReport) -> Result {
    let dry_run = cx.options.dry_run;
    let json = || {
        let mut object = json!({ "dry_run": dry_run });
        print::extend(&mut object, report);
        object
    };
    cx.print(json, |page| {
        if dry_run {
            details(page, report, WOULD);
            page.aside(cx.word("cli-dry-run"));
        } else {
            outcome(page, report);
        }
    })
}

fn set_up(cx: &Context, setup: &SyncSetup, yes: bool) -> Result {
    let session = cx.session();
    let preview = session.preview_sync_setup(setup)?;
    if cx.options.dry_run {
        return print_report(cx, &preview);
    }
    cx.tell(|page| {
        details(page, &preview, WOULD);
        page.gap();
        page.aside(cx.word("sync-unencrypted"));
        if !yes {
            page.aside(cx.word("cli-sync-exclude-hint"));
        }
    });
    if !yes {
        input::confirm(cx, &Phrase::new("cli-sync-confirm").with("remote", &*setup.remote))?;
    }
    session.set_up_sync(setup)?;
    print_report(cx, &session.sync()?)
}

fn status(cx: &Context) -> Result {
    let status = cx.session().sync_status();
    let message = cx.say(status.summary.as_ref().unwrap_or(&Phrase::new("sync-is-off")));
    let json = || {
        let mut object = json!({ "on": status.remote.is_some(), "message": message });
        print::extend(&mut object, &status);
        object
    };
    cx.print(json, |page| {
        let tone = if status.last.failure.is_some() { Tone::Bad } else { Tone::Plain };
        page.line([tone.on(&message)]);
        if let Some(remote) = &status.remote {
            page.fields(vec![
                (cx.word("sync-remote"), remote.clone()),
                (cx.word("sync-machine"), status.machine.clone()),
            ]);
            details(page, &status.last.report, DONE);
        }
    })
}

/// Makes a choice, unless this is a dry run, and says so.
fn choose(cx: &Context, message: &str, choice: impl FnOnce() -> std::result::Result<(), Refusal>) -> Result {
    let dry_run = cx.options.dry_run;
    if !dry_run {
        choice()?;
    }
    let said = cx.word(if dry_run { "cli-dry-run" } else { message });
    cx.print(|| json!({ "dry_run": dry_run }), |page| page.line([Tone::Plain.on(said)]))?;
    Ok(Exit::DONE)
}

impl Sync {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        match self.verb {
            None if cx.options.dry_run => print_report(cx, &session.preview_sync()?),
            None => print_report(cx, &session.sync()?),
            Some(Verb::Setup { remote, name, exclude, yes }) => {
                let excluded = (!exclude.is_empty()).then(|| exclude.into_iter().collect());
                set_up(cx, &SyncSetup { remote, machine: name.unwrap_or_default(), excluded }, yes)
            }
            Some(Verb::Status) => status(cx),
            Some(Verb::Off) => choose(cx, "cli-sync-off", || session.turn_sync_off()),
            Some(Verb::Exclude { folder }) => {
                choose(cx, "cli-sync-chosen", || session.exclude_from_sync(&folder, true))
            }
            Some(Verb::Include { folder }) => {
                choose(cx, "cli-sync-chosen", || session.exclude_from_sync(&folder, false))
            }
            Some(Verb::Pair { name }) => {
                let project = names::project_here(cx, &session.catalog())?.ok_or(Refusal::NoProject)?;
                choose(cx, "cli-sync-chosen", || session.pair_for_sync(project, &name))
            }
            Some(Verb::KeepBoth { id }) => act::one(cx, &KeepBoth(names::item(cx, &id)?.into())),
        }
    }
}
