//! Moving items, making a project's store, and exporting.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use memtend_core::disk::{self, git};
use memtend_core::features::actions::reach::check_move;
use memtend_core::features::library::export::ExportFormat;
use memtend_core::features::library::{changes, export};
use memtend_core::model::{Id, Kind, Phrase, Refusal, Target};
use memtend_core::text::invisible;
use serde_json::json;

use super::list::KINDS;
use crate::act::{self, Report};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::one_of;
use crate::names;
use crate::print::{self, Tone};

/// Move or copy items to another store, and say what it cannot hold
#[derive(clap::Args)]
pub struct Move {
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// A name such as memory, user, key or notes; an id; or a path
    #[arg(long, value_name = "STORE")]
    to: String,
    /// Leave the items where they are as well
    #[arg(long)]
    copy: bool,
    /// The type of the notes that they become
    #[arg(long = "type", value_name = "TYPE")]
    note_type: Option<String>,
    /// Also those that are dsh-only or limited to branches, if the store cannot keep that limit
    #[arg(long)]
    widen: bool,
}

impl Move {
    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        let store = names::store(cx, &catalog, &self.to)?;
        let to = store.id;
        let mut losses = Vec::new();
        let mut named = names::items(cx, self.ids);
        // The window shows what is lost before it moves anything. Here the person would read it only afterwards.
        for (_, id) in &mut named {
            if !self.widen
                && let Some(item) = id.as_ref().ok().and_then(|id| catalog.item(*id).ok())
                && let Err(refusal) = check_move(cx.session().agents(), item, store)
            {
                let message = Phrase::new("cli-move-widens").with("cause", refusal.phrase());
                *id = Err(Failure::new("not_allowed", message));
            }
        }
        let mut report = act::batch_report(cx, named, |ids: Vec<Id>| {
            let items = ids.into_iter().map(Target::from).collect();
            let action = changes::Move { items, to, copy: Some(self.copy), note_type: self.note_type };
            losses = cx.session().preview_move(&action).map(|preview| preview.losses).unwrap_or_default();
            action
        })?;
        report.more = json!({ "losses": losses });
        let exit = report.print(cx)?;
        if !cx.options.json {
            for loss in &losses {
                cx.tell(|page| {
                    page.line([Tone::Caution.on(cx.word("cli-warning")), Tone::Strong.on(&loss.title)]);
                    for what in &loss.what {
                        page.block(&cx.say(what));
                    }
                });
            }
        }
        Ok(exit)
    }
}

/// Create a project's note store, and keep it out of git
#[derive(clap::Args)]
pub struct Init {
    /// The project's folder; by default the repository that you are in
    dir: Option<PathBuf>,
}

impl Init {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        let catalog = session.catalog();
        let named = names::project(cx, &catalog)?.map(|id| catalog.survey().projects[&id].folder.clone());
        let here = disk::absolute(Path::new("."));
        let folder = match (self.dir, named) {
            (Some(dir), _) => dir,
            (None, Some(folder)) => folder.ok_or(Refusal::NoProject)?,
            (None, None) => git::root(&here).unwrap_or(&here).into(),
        };
        if cx.options.dry_run {
            act::one(cx, &session.init_steps(&folder)?)
        } else {
            Report::new(session.init(&folder)?, None).print(cx)
        }
    }
}

/// Write some items, a store, a project or everything as Markdown, or with --json as JSON
#[derive(clap::Args)]
pub struct Export {
    #[arg(value_name = "ID", conflicts_with_all = ["store", "kind", "archived"])]
    ids: Vec<String>,
    /// A name such as memory, key or notes; an id; or a path
    #[arg(long)]
    store: Option<String>,
    #[arg(long, value_parser = one_of::<Kind>(KINDS))]
    kind: Option<Kind>,
    /// Archived items too
    #[arg(long)]
    archived: bool,
    #[arg(long, value_parser = one_of::<ExportFormat>(&["markdown", "json"]))]
    format: Option<ExportFormat>,
    /// The logs of this week, or of the week of a day, by project
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["ids", "store", "kind", "archived", "format", "json"])]
    week: Option<Option<jiff::civil::Date>>,
    /// A new file to write to, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    fn text(&self, cx: &Context) -> Result<String> {
        let snapshot = cx.session().snapshot();
        let catalog = &snapshot.catalog;
        let project = names::project(cx, &snapshot.catalog)?;
        if let Some(day) = self.week {
            let week = export::week(catalog, cx.words(), day.unwrap_or(snapshot.now.date()), project);
            return week.ok_or_else(|| Failure::new("empty", Phrase::new("export-empty-week")));
        }
        let ids = names::items(cx, self.ids.clone()).into_iter().map(|(_, id)| id);
        let store = self.store.as_ref().map(|name| names::store(cx, catalog, name)).transpose()?;
        let chosen = export::Export {
            format: self.format.unwrap_or(if cx.options.json {
                ExportFormat::Json
            } else {
                ExportFormat::Markdown
            }),
            items: (!self.ids.is_empty()).then(|| ids.collect::<Result<_>>()).transpose()?,
            store: store.map(|store| store.id),
            project,
            kind: self.kind,
            archived: Some(self.archived),
        };
        Ok(chosen.text(catalog, cx.words())?)
    }

    pub fn run(self, cx: &Context) -> Result {
        let text = self.text(cx)?;
        let Some(path) = self.output.as_deref().map(disk::absolute) else {
            let text = if io::stdout().is_terminal() { invisible::reveal(&text) } else { text };
            return print::send(io::stdout(), text.as_bytes());
        };
        if path.symlink_metadata().is_ok() {
            return Err(Refusal::Exists { path }.into());
        }
        if !cx.options.dry_run {
            disk::private::save(&path, text.as_bytes(), false)?;
        }
        let said = Phrase::new(if cx.options.dry_run { "cli-dry-run" } else { "cli-exported" })
            .with("path", cx.short(&path));
        cx.print(|| json!({ "path": path, "dry_run": cx.options.dry_run }), |page| page.aside(cx.say(&said)))
    }
}
