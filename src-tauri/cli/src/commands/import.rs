use std::io::IsTerminal;
use std::path::PathBuf;

use memtend_core::disk;
use memtend_core::engine::Prefixes;
use memtend_core::features::transfer::{Clash, HeldBack, ImportChoices, ImportReport, Keep};
use memtend_core::model::{Id, Phrase, named};
use serde_json::{Value, json};

use super::backup::{list_skipped, with_progress};
use crate::act::{Report, warn};
use crate::context::Context;
use crate::failure::{Exit, Failure, Result};
use crate::input::{confirm, one_of};
use crate::print::{self, Page, Tone};

/// Merge a backup into this home, as one operation; --dry-run shows what it would do
#[derive(clap::Args)]
pub struct Import {
    file: PathBuf,
    /// Projects under OLD are now under NEW; the old home folder is mapped to yours unasked
    #[arg(long, value_name = "OLD=NEW")]
    map: Vec<String>,
    /// Answer every conflict: keep the current version, take the imported one, or keep both
    #[arg(long, value_name = "SIDE", value_parser = one_of::<Keep>(&["current", "imported", "both"]))]
    prefer: Option<Keep>,
    /// Answer one conflict, by its id from --dry-run
    #[arg(long, value_name = "ID=SIDE", value_parser = answer)]
    resolve: Vec<(Id, Keep)>,
    /// Import this text at once instead of holding it in the inbox, by its id from --dry-run
    #[arg(long, value_name = "ID")]
    allow_credential: Vec<Id>,
    /// Leave out notes that are kept inside a project whose folder is not here, instead of making it
    #[arg(long)]
    no_new_folders: bool,
    /// With --dry-run, also show the lines that each file would gain and lose
    #[arg(long)]
    diff: bool,
}

fn answer(text: &str) -> std::result::Result<(Id, Keep), &'static str> {
    let parsed = text.split_once('=').and_then(|(id, side)| id.parse().ok().zip(named(side)));
    parsed.ok_or("expected ID=current, ID=imported or ID=both")
}

/// The new prefix may be another system's too, so only one that is plainly this system's is tidied.
fn pair(cx: &Context, text: &str) -> Result<(String, String)> {
    let is_absolute = |path: &str| path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
    let parsed = text.split_once('=').filter(|(old, new)| is_absolute(old) && !new.is_empty());
    let (old, new) =
        parsed.ok_or_else(|| Failure::usage(Phrase::new("cli-import-bad-map").with("value", text)))?;
    let is_foreign = is_absolute(new) && !std::path::Path::new(new).is_absolute();
    Ok((
        old.into(),
        if is_foreign { new.into() } else { disk::absolute(&cx.home.expand(new)).display().to_string() },
    ))
}

fn show_conflict(page: &mut Page, clash: &Clash) {
    let cx = page.cx;
    page.gap();
    page.line([Tone::Name.on(clash.id), Tone::Caution.on(cx.short(&clash.path))]);
    for (side, text) in [("import-side-current", &clash.current), ("import-side-imported", &clash.imported)] {
        page.line([Tone::Strong.on(cx.word(side))]);
        page.block(text);
    }
}

fn ask(cx: &Context, clash: &Clash) -> Result<Keep> {
    cx.tell(|page| show_conflict(page, clash));
    loop {
        cx.tell(|page| page.line([Tone::Strong.on(cx.word("cli-import-ask"))]));
        let line = std::io::stdin().lines().next().and_then(|line| line.ok());
        match line.ok_or_else(|| Failure::new("not_confirmed", Phrase::new("cli-not-confirmed")))?.trim() {
            "m" => return Ok(Keep::Current),
            "i" => return Ok(Keep::Imported),
            "b" => return Ok(Keep::Both),
            _ => {}
        }
    }
}

/// Git will not clone into a folder that holds notes, so a person is asked before any is made.
fn wants_folders(cx: &Context, report: &ImportReport) -> bool {
    let made: Vec<_> =
        report.projects.iter().filter(|project| project.made).flat_map(|project| &project.to).collect();
    cx.tell(|page| {
        for folder in &made {
            page.block(&cx.short(folder.as_ref()));
        }
    });
    made.is_empty() || confirm(cx, &Phrase::new("cli-import-ask-folders")).is_ok()
}

fn describe(page: &mut Page, report: &ImportReport) {
    let cx = page.cx;
    let added: Vec<String> = report.added.iter().map(|items| cx.say(items)).collect();
    let lines = [
        (report.files == 0 && report.held_back.is_empty()).then(|| Phrase::new("import-nothing")),
        (!added.is_empty()).then(|| Phrase::new("import-adds").with("items", added.join(" · "))),
        (report.changed > 0).then(|| Phrase::new("import-changes").with("count", report.changed)),
        report.has_skills.then(|| Phrase::new("import-skills-wait")),
    ];
    for line in lines.iter().flatten() {
        page.line([Tone::Plain.on(cx.say(line))]);
    }
    if !report.projects.is_empty() {
        page.heading(cx.word("import-projects"));
    }
    page.table(report.projects.iter().map(|project| {
        let remark = match project {
            _ if project.to.is_none() => cx.word("import-folder-unknown"),
            _ if project.made => cx.word("import-folder-made"),
            _ if !project.exists => cx.word("import-folder-missing"),
            _ => String::new(),
        };
        vec![
            Tone::Plain.on(&project.name),
            Tone::Plain.on(format!("{:>5}", format!("+{}", project.items))),
            Tone::Faint.on(project.to.as_ref().map(|to| cx.short(to.as_ref())).unwrap_or_default()),
            Tone::Caution.on(remark),
        ]
    }));
    if cx.options.dry_run && report.projects.iter().any(|project| project.to.is_some() && !project.exists) {
        page.aside(cx.word("cli-import-hint-map"));
    }
    if !report.held_back.is_empty() {
        page.heading(cx.word("import-held-back"));
    }
    for HeldBack { id, path, why } in &report.held_back {
        let id = id.map(|id| id.to_string()).unwrap_or_default();
        page.line([Tone::Plain.on(" "), Tone::Caution.on(cx.short(path)), Tone::Name.on(id)]);
        page.line([Tone::Plain.on("   "), Tone::Plain.on(cx.say(why))]);
    }
    if report.is_done && !report.held_back.is_empty() {
        page.aside(cx.word("cli-import-hint-held-back"));
    }
    list_skipped(page, &report.skipped);
    if report.unanswered().next().is_some() {
        page.heading(cx.word("import-conflicts"));
    }
    for clash in report.unanswered() {
        show_conflict(page, clash);
    }
    page.gap();
}

fn reply(report: &ImportReport, first: Value) -> Value {
    let mut reply = first;
    print::extend(&mut reply, report);
    reply.as_object_mut().map(|reply| reply.remove("outcome"));
    reply
}

impl Import {
    pub fn run(self, cx: &Context) -> Result {
        let map = Prefixes::new(self.map.iter().map(|text| pair(cx, text)).collect::<Result<Vec<_>>>()?);
        let allowed = self.allow_credential.iter().map(|&id| (id, Keep::Imported));
        let each = self.resolve.iter().copied().chain(allowed).collect();
        let mut choices = ImportChoices { each, rest: self.prefer, no_new_folders: self.no_new_folders };
        let session = cx.session();
        let archive = with_progress(cx, || session.open_backup(&self.file))?;
        cx.keep_up();
        if cx.options.dry_run {
            let files = if self.diff { usize::MAX } else { 0 };
            let (report, diff) =
                with_progress(cx, || session.preview_import(&archive, map, &choices, files))?;
            let warnings = Report::new(report.outcome.clone(), None).json()["warnings"].take();
            let first =
                json!({ "dry_run": true, "operation": null, "diff": diff.files, "warnings": warnings });
            let exit = cx.print(
                || reply(&report, first),
                |page| {
                    page.files(&diff.files);
                    page.gap();
                    describe(page, &report);
                    page.aside(cx.word("cli-dry-run"));
                },
            )?;
            warn(cx, &report.outcome.warnings);
            return Ok(exit);
        }
        let can_ask = !cx.options.json && std::io::stdin().is_terminal();
        if can_ask && !choices.no_new_folders {
            let (report, _) =
                with_progress(cx, || session.preview_import(&archive, map.clone(), &choices, 0))?;
            choices.no_new_folders = !wants_folders(cx, &report);
        }
        loop {
            let report = with_progress(cx, || session.import(&archive, map.clone(), &choices))?;
            if report.is_done {
                let done = Report::new(report.outcome.clone(), None);
                cx.print(
                    || reply(&report, done.json()),
                    |page| {
                        describe(page, &report);
                        done.describe(page);
                    },
                )?;
                warn(cx, &report.outcome.warnings);
                return Ok(if report.failed > 0 { Exit::REFUSED } else { Exit::DONE });
            } else if !can_ask {
                let why = Phrase::new("cli-import-unanswered").with("count", report.unanswered().count());
                let error = Failure::new("conflict", why);
                cx.print(
                    || reply(&report, json!({ "error": error.json() })),
                    |page| {
                        for clash in report.unanswered() {
                            show_conflict(page, clash);
                        }
                        page.gap();
                        error.explain(page, "memtend:");
                    },
                )?;
                return Ok(Exit::REFUSED);
            }
            for clash in report.unanswered() {
                choices.each.insert(clash.id, ask(cx, clash)?);
            }
        }
    }
}
