use memtend_core::engine::catalog::Catalog;
use memtend_core::features::display::masked::masked;
use memtend_core::features::display::row;
use memtend_core::features::inbox;
use memtend_core::features::inbox::review::Review;
use memtend_core::features::inbox::{Why, review};
use memtend_core::features::search::meaning::Pace;
use memtend_core::model::{Details, Id, Item, Phrase, Target, name_of};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::names;
use crate::print::{Page, Tone, item};

/// Show an item in full; for one in the inbox, also what approving would do and what is alike
#[derive(clap::Args)]
pub struct Show {
    id: String,
}

/// What is known about an item, by the end of its label's message id.
fn particulars(cx: &Context, catalog: &Catalog, item: &Item) -> Vec<(&'static str, Option<String>)> {
    let mut all = vec![
        ("id", Some(item.id.into())),
        ("store", catalog.store(item.store).ok().map(|store| item::store_heading(cx, store))),
        ("file", Some(format!("{}:{}", cx.short(&item.path), item.line))),
        ("date", item.date.map(|day| cx.day(day))),
        ("state", item.archived.then(|| cx.word("cli-archived"))),
        ("description", item.description().map(String::from)),
        ("branches", item.tags().map(|tags| tags.branches.join(", "))),
        ("scope", item.tags().filter(|tags| tags.dsh_only).map(|_| cx.word("cli-dsh-only"))),
    ];
    match &item.details {
        Details::Note(note) => all.push(("type", note.note_type.clone())),
        Details::Entity(entity) => all.push(("type", Some(entity.entity_type.clone()))),
        Details::Suggestion(suggestion) => all.push(("reason", suggestion.reason.clone())),
        Details::Skill(skill) => all.push(("state", skill.flaw.as_ref().map(|flaw| cx.say(flaw)))),
        Details::Todo(todo) => all.extend([
            ("state", Some(cx.word(format!("cli-status-{}", name_of(todo.status))))),
            ("quadrant", todo.quadrant.map(name_of)),
            ("due", todo.due.map(|day| cx.day(day))),
            ("category", todo.category.clone()),
        ]),
        Details::Document(document) => all.push(("category", document.category.clone())),
        Details::Plain | Details::Entry(_) | Details::Part(_) | Details::Conflict(_) => {}
    }
    all
}

fn describe(page: &mut Page, catalog: &Catalog, item: &Item) {
    let cx = page.cx;
    page.heading(row::title(catalog, item));
    let known = particulars(cx, catalog, item).into_iter();
    let known = known.filter_map(|(label, value)| Some((label, value.filter(|value| !value.is_empty())?)));
    page.fields(known.map(|(label, value)| (cx.word(format!("cli-field-{label}")), value)).collect());
    page.gap();
    page.block(&item.text);
    for file in review::skill_files(item).iter().filter(|file| !item.path.ends_with(&file.name)) {
        page.heading(file.name.clone());
        if let Some(remark) = &file.remark {
            page.line([Tone::Caution.on(cx.say(remark))]);
        }
        page.runs(&file.source);
    }
}

fn review_of(cx: &Context, id: Id) -> Result<Review> {
    let approval = || Target::from(id).into();
    match super::model::if_installed(cx, |_| cx.session().review_by_meaning(approval(), Pace::Command)) {
        Some(review) => Ok(review),
        None => Ok(cx.session().review(approval())?),
    }
}

fn advise(page: &mut Page, review: &Review) {
    let cx = page.cx;
    page.heading(cx.word(format!("cli-review-{}", name_of(review.row.why))));
    if let Some(proposal) = &review.row.proposal {
        let request = cx.word(format!("cli-proposes-{}", name_of(proposal.intent)));
        page.line([
            Tone::Caution.on(request),
            Tone::Faint.on(format!("({})", cx.client_name(&proposal.client))),
        ]);
        if let Some(reason) = &proposal.reason {
            page.block(reason);
        }
        if let Some(grounds) = &proposal.grounds {
            super::audit::show_grounds(page, grounds);
        }
    }
    for (side, text) in ["sync-side-here", "sync-side-there"].into_iter().zip(review.sides.iter().flatten()) {
        page.aside(cx.word(side));
        page.block(&text.clone().unwrap_or_else(|| cx.word("sync-side-deleted")));
    }
    if matches!(review.row.why, Why::Changed | Why::Renamed) {
        page.runs(&review.source);
    }
    for part in &review.parts {
        page.aside(cx.word(format!("review-kind-{}", name_of(part.row.kind))));
        page.runs(&part.runs);
    }
    for size in &review.sizes {
        page.block(&cx.say(size));
    }
    for warning in review.warnings.iter().chain(&review.refusal.as_ref().map(|refusal| refusal.phrase())) {
        page.line([Tone::Caution.on(cx.word("cli-warning")), Tone::Plain.on(cx.say(warning))]);
    }
    page.files(&review.files);
    if !review.alike.is_empty() {
        page.heading(cx.say(&Phrase::new("cli-alike")));
        page.table(review.alike.iter().map(|alike| {
            vec![
                Tone::Name.on(alike.row.id),
                Tone::Faint.on(if alike.by_meaning {
                    cx.word("search-match-meaning")
                } else {
                    format!("{}%", alike.percent)
                }),
                Tone::Plain.on(&alike.passage),
            ]
        }));
    }
}

impl Show {
    pub fn run(self, cx: &Context) -> Result {
        let snapshot = cx.session().snapshot();
        let id = names::item(cx, &self.id)?;
        let pending = inbox::find(&snapshot, id);
        // What an agent deleted is in no store, and can still be shown while it waits.
        let item =
            snapshot.catalog.item(id).or_else(|gone| pending.map(|pending| pending.item).ok_or(gone))?;
        cx.session().recall_titles(&snapshot.catalog, [item])?;
        let review = pending.map(|_| review_of(cx, id)).transpose()?;
        let json = || {
            let mut fields = item::json(&snapshot.catalog, item);
            fields["review"] = json!(serde_json::to_value(&review).ok());
            fields
        };
        cx.print(json, |page| {
            // What waits in the inbox is shown as the inbox shows it.
            let shown = if review.is_some() { masked(item) } else { item.clone() };
            describe(page, &snapshot.catalog, &shown);
            if let Some(review) = &review {
                advise(page, review);
            }
        })
    }
}
