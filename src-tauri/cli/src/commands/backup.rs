use std::path::PathBuf;

use memtend_core::features::transfer::{Skipped, Stage};
use memtend_core::model::{Phrase, Refusal, name_of};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::{self, Page, Tone};

/// Write every store and skill to one .tar.gz file that only you can read
#[derive(clap::Args)]
pub struct Backup {
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// If some memory cannot be read, back up the rest instead of failing; never replaces a file
    #[arg(long, conflicts_with = "force")]
    partial: bool,
}

/// Runs a backup or an import, with a line on the terminal that says how far it has come.
pub fn with_progress<T>(cx: &Context, work: impl FnOnce() -> T) -> T {
    let progress = cx.session().progress();
    let line = |words: &memtend_core::Words| {
        let now = progress.standing();
        if now.stage == Stage::Idle {
            return None;
        }
        let stage = words.say(&Phrase::new(format!("transfer-stage-{}", name_of(now.stage))));
        Some(format!("{stage} {}%", now.done * 100 / now.total.max(1)))
    };
    print::progress::during(cx, line, work)
}

pub fn list_skipped(page: &mut Page, skipped: &[Skipped]) {
    let cx = page.cx;
    if !skipped.is_empty() {
        page.heading(cx.word("transfer-skipped"));
    }
    for Skipped { path, why } in skipped {
        page.line([Tone::Plain.on(" "), Tone::Caution.on(cx.short(path))]);
        page.line([Tone::Plain.on("   "), Tone::Plain.on(cx.say(why))]);
    }
}

impl Backup {
    pub fn run(self, cx: &Context) -> Result {
        let dry_run = cx.options.dry_run;
        let done = with_progress(cx, || {
            if self.partial {
                cx.session().back_up_partly(&self.file, dry_run)
            } else {
                cx.session().back_up(&self.file, self.force, dry_run)
            }
        });
        let done = done.map_err(|refusal| match refusal {
            Refusal::Invalid { why } if why.key == "backup-partial" => {
                Failure::new("incomplete", Phrase::new("cli-backup-partial").with("why", why))
            }
            Refusal::Exists { path } if !path.is_dir() && !self.partial => {
                Failure::new("exists", Phrase::new("cli-backup-exists").with("path", &*path))
            }
            refusal => refusal.into(),
        })?;
        let mut reply = json!({ "dry_run": dry_run });
        print::extend(&mut reply, &done);
        cx.print(
            || reply,
            |page| {
                let summary =
                    Phrase::new("backup-done").with("files", done.files).with("stores", done.stores);
                page.line([Tone::Good.on(cx.say(&summary)), Tone::Faint.on(cx.short(&done.path))]);
                if done.is_partial {
                    page.line([Tone::Caution.on(cx.word("backup-is-partial"))]);
                }
                list_skipped(page, &done.skipped);
                if dry_run {
                    page.aside(cx.word("cli-dry-run"));
                }
            },
        )
    }
}
