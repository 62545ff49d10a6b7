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
    /// Settle a conflict between two entries by keeping both
    KeepBoth { id: String },
}

fn counts(key: &'static str, sent: usize, received: usize) -> Phrase {
    Phrase::new(key).with("sent", sent).with("received", received)
}

fn store_row(cx: &Context, store: &SyncedStore, key: &'static str) -> Vec<Span> {
    let standing = match &store.hindrance {
        _ if store.excluded => Tone::Faint.on(cx.word("sync-excluded")),
        Some(_) => Tone::Caution.on(cx.word("sync-stays")),
        None if store.sent + store.received == 0 => Tone::Plain.on(""),
        None => Tone::Good.on(cx.say(&counts(key, store.sent, store.received))),
    };
    vec![
        Tone::Name.on(cx.say(&store.place)),
        Tone::Plain.on(cx.say(&store.name)),
        Tone::Faint.on(&store.folder),
        standing,
    ]
}

/// What needs the person's attention, whichever command asked.
fn remarks(page: &mut Page, report: &SyncReport) {
    let cx = page.cx;
    for warning in &report.warnings {
        page.line([Tone::Caution.on(cx.say(warning))]);
    }
    if report.waiting > 0 {
        page.line([Tone::Caution.on(cx.say(&Phrase::new("sync-waiting").with("count", report.waiting)))]);
    }
    let of_stores = report.stores.iter().filter_map(|it| Some((it.folder.clone(), it.hindrance.as_ref()?)));
    let stays: Vec<_> =
        of_stores.chain(report.stays.iter().map(|it| (cx.short(&it.path), &it.why))).collect();
    if !stays.is_empty() {
        page.heading(cx.word("sync-stays"));
    }
    for (place, why) in stays {
        page.line([Tone::Plain.on(place), Tone::Faint.on(cx.say(why))]);
    }
}

fn details(page: &mut Page, report: &SyncReport, key: &'static str) {
    let cx = page.cx;
    if !report.stores.is_empty() {
        page.heading(cx.word("sync-stores"));
        page.table(report.stores.iter().map(|store| store_row(cx, store, key)));
    }
    remarks(page, report);
    let unpaired: Vec<String> = report.unpaired.iter().map(|project| project.name.clone()).collect();
    for (heading, names) in [
        ("sync-absent-stores", &report.absent_stores),
        ("sync-absent-projects", &report.absent_projects),
        ("sync-unpaired", &unpaired),
    ] {
        if !names.is_empty() {
            page.heading(cx.word(heading));
            names.iter().for_each(|name| page.line([Tone::Name.on(name)]));
        }
    }
    if !unpaired.is_empty() {
        page.aside(cx.word("cli-sync-pair-hint"));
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
            details(page, report, "sync-would");
            page.aside(cx.word("cli-dry-run"));
            return;
        }
        if report.sent + report.received > 0 {
            page.line([Tone::Good.on(cx.say(&counts("sync-counts", report.sent, report.received)))]);
        } else if report.waiting == 0 {
            page.line([Tone::Good.on(cx.word("sync-in-step"))]);
        }
        remarks(page, report);
    })
}

fn set_up(cx: &Context, setup: &SyncSetup, yes: bool) -> Result {
    let session = cx.session();
    let preview = session.preview_sync_setup(setup)?;
    if cx.options.dry_run {
        return print_report(cx, &preview);
    }
    cx.tell(|page| {
        details(page, &preview, "sync-would");
        page.gap();
        page.aside(cx.word("sync-unencrypted"));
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
            details(page, &status.last.report, "sync-counts");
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
            Some(Verb::KeepBoth { id }) => {
                act::one(cx, &KeepBoth(names::item(&session.catalog(), &id)?.into()))
            }
        }
    }
}
