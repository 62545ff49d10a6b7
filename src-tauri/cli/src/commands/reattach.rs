use std::path::PathBuf;

use memtend_core::disk;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::display::diff::Forecast;
use memtend_core::features::transfer::moved;
use memtend_core::features::transfer::moved::{Neighbourhood, Whereabouts};
use memtend_core::model::{Id, Phrase, Project};
use serde_json::json;

use crate::act::{Report, warn};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::{self, Tone};

/// Move a project's memory to the folder that it is in now; with no arguments, list those whose folder is gone
#[derive(clap::Args)]
pub struct Reattach {
    /// Its old folder, its name or its id
    #[arg(value_name = "PROJECT")]
    old: Option<String>,
    /// Where it is now; may be left out if just one folder has its git remote
    folder: Option<PathBuf>,
}

fn reasons(cx: &Context, place: &Whereabouts) -> String {
    let all = [(place.same_remote, "reattach-same-remote"), (place.same_name, "reattach-same-name")];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, key)| cx.word(key)).collect::<Vec<_>>().join(", ")
}

fn list(cx: &Context, catalog: &Catalog) -> Result {
    let (survey, all) = (catalog.survey(), moved::stranded(catalog));
    let around =
        (!all.is_empty()).then(|| Neighbourhood::of(&cx.home, survey, all.iter().map(|one| &one.project)));
    let rows: Vec<_> = all
        .iter()
        .filter_map(|one| Some((one, around.as_ref()?.whereabouts(survey, &one.project))))
        .collect();
    let json = rows.iter().map(|(one, places)| {
        let mut fields = json!({ "suggestions": places });
        print::extend(&mut fields, one);
        fields
    });
    cx.print_list(json, |page| {
        for (one, places) in &rows {
            let Project { id, name, folder } = &one.project;
            let folder =
                folder.as_ref().map_or_else(|| cx.word("import-folder-unknown"), |folder| cx.short(folder));
            let items = cx.say(&Phrase::new("count-item").with("count", one.items));
            page.line([
                Tone::Name.on(id),
                Tone::Strong.on(name),
                Tone::Plain.on(items),
                Tone::Faint.on(folder),
            ]);
            if one.only_notes {
                page.aside(format!("  {}", cx.word("reattach-only-notes")));
            }
            for place in places {
                page.line([
                    Tone::Good.on("  →"),
                    Tone::Plain.on(cx.short(&place.folder)),
                    Tone::Faint.on(reasons(cx, place)),
                ]);
            }
            if places.is_empty() {
                page.aside(format!("  {}", cx.word("cli-reattach-no-guess")));
            }
        }
        page.gap();
        page.aside(cx.word(if rows.is_empty() { "cli-reattach-none" } else { "cli-reattach-how" }));
    })
}

/// A name means a project that is stranded, since the folder that it has moved to may well have that name too.
fn project(cx: &Context, catalog: &Catalog, name: &str) -> Result<Id> {
    let folder = disk::absolute(&cx.home.expand(name));
    let is_at = |project: &Project| project.folder.as_ref().is_some_and(|own| *own == folder || own == name);
    let stranded = moved::stranded(catalog).into_iter().map(|one| one.project);
    let is_called = |project: &Project| {
        project.name == name || project.folder.as_ref().is_some_and(|own| own.ends_with(name))
    };
    let called: Vec<Id> = stranded.filter(is_called).map(|project| project.id).collect();
    let exact = catalog.survey().projects.values().find(|one| is_at(one) || name.parse() == Ok(one.id));
    match (&called[..], exact) {
        ([only], _) => Ok(*only),
        (_, Some(project)) => Ok(project.id),
        ([], None) => moved::nameless_at(catalog.survey(), &folder)
            .ok_or_else(|| Failure::new("no_project", Phrase::new("cli-no-such-project").with("name", name))),
        (several, None) => {
            let ids = Vec::from_iter(several.iter().map(Id::to_string)).join(", ");
            let why = Phrase::new("cli-ambiguous").with("name", name).with("count", several.len());
            Err(Failure::new("ambiguous", why.with("ids", ids)))
        }
    }
}

impl Reattach {
    pub fn run(self, cx: &Context) -> Result {
        cx.keep_up();
        let (session, catalog) = (cx.session(), cx.session().catalog());
        let Some(name) = self.old else { return list(cx, &catalog) };
        let project = project(cx, &catalog, &name)?;
        let folder = match self.folder {
            Some(folder) => folder,
            None => {
                let mut sure = session.whereabouts(project)?.into_iter().filter(|place| place.same_remote);
                let only = sure.next().filter(|_| sure.next().is_none());
                only.ok_or_else(|| Failure::usage(Phrase::new("cli-reattach-which").with("project", name)))?
                    .folder
            }
        };
        let (outcome, diff) = if cx.options.dry_run {
            let Forecast { outcome, diff } = session.preview_reattach(project, &folder)?;
            (outcome, Some(diff))
        } else {
            (session.reattach(project, &folder)?, None)
        };
        let report = Report::new(outcome.clone(), diff);
        let exit = cx.print(|| report.json(), |page| report.describe(page))?;
        warn(cx, &outcome.warnings);
        Ok(exit)
    }
}
