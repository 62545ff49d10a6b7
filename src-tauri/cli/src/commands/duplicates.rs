use std::collections::HashSet;

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::display::row;
use memtend_core::features::duplicates::is_compared;
use memtend_core::features::health::Diagnosis;
use memtend_core::features::health::fix::{Fix, Repair, Repairs};
use memtend_core::features::search::meaning::Pace;
use memtend_core::model::{Arg, Edit, Fields, Item, Phrase, Reach, Target};
use serde_json::Value;

use super::doctor::{self, Dismissal};
use super::repeats::Repeats;
use crate::context::Context;
use crate::failure::Result;
use crate::focus::{Elsewhere, Focus};
use crate::print::{Page, Tone, item};
use crate::{input, names};

/// Find notes and facts that say the same thing, and merge them
#[derive(clap::Args)]
pub struct Duplicates {
    /// Apply a group's fix: keep one item, or make one global, and archive the rest
    #[arg(long, group = "deed", value_name = "FINDING")]
    apply: Option<String>,
    /// Keep the first of these items and archive the others
    #[arg(long, group = "deed", value_name = "ID", num_args = 2..)]
    merge: Vec<String>,
    /// The merged text; "-" reads it from standard input
    #[arg(long, requires = "merge", allow_hyphen_values = true)]
    text: Option<String>,
    /// Put the merged item in this store instead
    #[arg(long, requires = "merge", value_name = "STORE")]
    to: Option<String>,
    #[command(flatten)]
    dismissal: Dismissal,
}

fn members<'a>(catalog: &'a Catalog, group: &Diagnosis) -> impl Iterator<Item = &'a Item> {
    group.items.iter().filter_map(|&id| catalog.item(id).ok())
}

fn json(catalog: &Catalog, group: &Diagnosis) -> Value {
    let mut json = doctor::json(group);
    json["items"] = members(catalog, group).map(|one| item::json(catalog, one)).collect();
    if let Some(&Arg::Number(percent)) = group.finding.message.args.get("percent") {
        json["percent"] = percent.into();
    }
    json
}

/// The branches and the agent that a fact is limited to.
fn limits(cx: &Context, item: &Item) -> String {
    let Reach { dsh_only, mut branches } = Reach::of(item);
    if dsh_only {
        branches.push(cx.word("cli-dsh-only"));
    }
    branches.join(", ")
}

/// What would settle a group, and the command that does it.
fn way_out(cx: &Context, catalog: &Catalog, group: &Diagnosis) -> (String, String) {
    if let Some(remedy) = group.remedies.first() {
        return (cx.say(&remedy.label), format!("memtend duplicates --apply {}", group.id));
    }
    // Keeping just one of these would take it from a project or an agent that is told it now.
    let ids = members(catalog, group).map(|one| one.id.to_string()).collect::<Vec<_>>().join(" ");
    let projects: HashSet<_> =
        members(catalog, group).map(|one| catalog.project_of(one).map(|it| it.id)).collect();
    if projects.len() == 1 && !projects.contains(&None) {
        (cx.word("cli-duplicates-repo-rule"), format!("memtend promote {ids} --repo"))
    } else {
        (cx.word("cli-duplicates-global-rule"), format!("memtend promote {ids} --everywhere"))
    }
}

fn describe(page: &mut Page, catalog: &Catalog, groups: &[Diagnosis], elsewhere: &Elsewhere) {
    let cx = page.cx;
    page.summary(&Phrase::new("cli-duplicates-total").with("count", groups.len()));
    elsewhere.mention(page);
    for group in groups {
        page.gap();
        page.line([Tone::Faint.on(group.id), Tone::Strong.on(cx.say(&group.finding.message))]);
        page.table(members(catalog, group).map(|one| {
            let store = catalog.store(one.store).map(|store| item::store_heading(cx, store));
            vec![
                Tone::Name.on(one.id),
                Tone::Faint.on(store.unwrap_or_default()),
                Tone::Caution.on(limits(cx, one)),
                Tone::Plain.on(row::title(catalog, one)),
            ]
        }));
        let (label, command) = way_out(cx, catalog, group);
        page.line([Tone::Faint.on(format!("  {label}:")), Tone::Name.on(command)]);
    }
}

impl Duplicates {
    fn merge(self, cx: &Context, catalog: &Catalog) -> Result {
        let ids = self.merge.iter().map(|name| names::item(cx, name)).collect::<Result<Vec<_>>>()?;
        let text = self.text.map(|text| input::text(Some(text))).transpose()?;
        let mut repeats = Repeats::default();
        let mut edit =
            Edit { target: ids[0].into(), fields: Fields { text, ..Fields::default() }, base: None };
        repeats.carry(cx, &mut edit)?;
        let fix = Fix::Merge {
            keep: ids[0].into(),
            others: ids[1..].iter().copied().map(Target::from).collect(),
            text: edit.fields.text.clone(),
            repeats: Some(Box::new(edit)),
            to: self.to.map(|name| names::store(cx, catalog, &name).map(|store| store.id)).transpose()?,
        };
        let report = doctor::repair_report(cx, &Repairs(vec![Repair { finding: ids[0], fix }]))?;
        repeats.print_after(cx, report)
    }

    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        if !self.merge.is_empty() {
            return self.merge(cx, &catalog);
        }
        // A finding that is to be applied or dismissed was listed before, and no write loads the model.
        if self.apply.is_none() && !self.dismissal.changes_anything() {
            super::model::if_installed(cx, |meaning| meaning.catch_up(&catalog, is_compared, Pace::Command));
        }
        let mut groups = cx.session().duplicates();
        if let Some(repairs) = self.dismissal.repairs(cx, &groups)? {
            return doctor::repair(cx, &repairs);
        }
        if let Some(name) = &self.apply {
            return doctor::repair(cx, &Repairs(vec![doctor::remedy(cx, &groups, name)?]));
        }
        let project = names::project(cx, &catalog)?;
        let is_of_project = |one: &Item| catalog.project_of(one).map(|it| it.id) == project;
        groups.retain(|group| {
            self.dismissal.lists(group) && (project.is_none() || members(&catalog, group).any(is_of_project))
        });
        let elsewhere =
            Focus::of(cx, &catalog).narrow(&mut groups, |focus, it| focus.covers_any(it.items.clone()));
        let as_json = groups.iter().map(|it| json(&catalog, it));
        cx.print_list(as_json, |page| describe(page, &catalog, &groups, &elsewhere))
    }
}
