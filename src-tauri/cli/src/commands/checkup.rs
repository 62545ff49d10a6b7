//! Finding what agents believe that may be wrong, and saying what is still true.

use std::cell::LazyCell;

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::checkup::screen::{CheckupCounts, CheckupFilter, CheckupQuery};
use memtend_core::features::checkup::settle::{Answer, Decision};
use memtend_core::features::checkup::{Doubt, DoubtKind, Side};
use memtend_core::features::display::masked::masked;
use memtend_core::model::{Id, Phrase, name_of, place_of, shortened};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Result;
use crate::focus::{Elsewhere, Focus};
use crate::print::{Page, Tone, item};
use crate::{act, names};

/// How much of a sentence is quoted, in characters.
const QUOTED: usize = 240;

/// List what agents believe that may be wrong, most doubtful first
#[derive(clap::Args)]
pub struct Checkup {
    /// Go on to everything that is not confirmed yet, oldest first
    #[arg(long)]
    all: bool,
}

fn json(catalog: &Catalog, doubt: &Doubt) -> Value {
    let items = doubt.items_in(catalog).into_iter().map(|one| item::json(catalog, &masked(one)));
    json!({
        "id": doubt.id,
        "kind": doubt.kind,
        "project": doubt.project,
        "items": Value::from_iter(items),
        "message": doubt.message,
        "evidence": doubt.sides.iter().filter(|side| !side.text.is_empty()).collect::<Vec<_>>(),
    })
}

fn describe_side(page: &mut Page, catalog: &Catalog, side: &Side) {
    let cx = page.cx;
    let Ok(one) = catalog.item(side.item) else { return };
    let title = masked(one).title;
    let quote = shortened(&side.text.split_whitespace().collect::<Vec<_>>().join(" "), QUOTED);
    page.line([Tone::Name.on(one.id), Tone::Plain.on(if quote.is_empty() { &title } else { &quote })]);
    if let Some(commit) = &side.commit {
        let day = commit.time.strftime("%F").to_string();
        let evidence = Phrase::new("cli-checkup-commit").with("hash", &*commit.hash).with("day", day);
        page.aside(cx.say(&evidence.with("subject", &*commit.subject)));
    }
}

fn describe(
    page: &mut Page,
    catalog: &Catalog,
    doubts: &[Doubt],
    counts: &CheckupCounts,
    elsewhere: &Elsewhere,
) {
    let cx = page.cx;
    let doubtful = doubts.iter().filter(|doubt| doubt.kind != DoubtKind::Unconfirmed).count();
    let total = Phrase::new("cli-checkup-total").with("count", doubtful);
    page.summary(&total.with("confirmed", counts.confirmed).with("memories", counts.memories));
    elsewhere.mention(page);
    for doubt in doubts {
        let project = doubt.project.and_then(|id| catalog.survey().projects.get(&id));
        let kind = cx.word(format!("doubt-kind-{}", name_of(doubt.kind)));
        page.heading(format!("{kind} · {}", cx.say(&place_of(project.map(|it| &**it)))));
        page.line([Tone::Faint.on(doubt.id), Tone::Caution.on(cx.say(&doubt.message))]);
        for side in &doubt.sides {
            describe_side(page, catalog, side);
            // The message gives the new name only of the first.
            if let Some(now) = side.renamed_to.as_deref().filter(|_| *side != doubt.sides[0]) {
                page.aside(cx.say(&Phrase::new("doubt-renamed").with("name", &*side.words).with("now", now)));
            }
        }
    }
    page.gap();
    if !doubts.is_empty() {
        page.aside(cx.word("cli-checkup-next"));
    } else if counts.confirmed < counts.memories {
        page.aside(cx.word("cli-checkup-all"));
    }
}

impl Checkup {
    pub fn run(self, cx: &Context) -> Result {
        cx.read_conversations();
        let snapshot = cx.session().snapshot();
        let catalog = &*snapshot.catalog;
        let filter = self.all.then_some(CheckupFilter::All);
        let query = CheckupQuery { filter, project: names::project(cx, catalog)?, ..CheckupQuery::default() };
        let (listed, counts) = cx.session().checkup(&snapshot, query);
        let mut doubts = listed.rows;
        let elsewhere =
            Focus::of(cx, catalog).narrow(&mut doubts, |focus, doubt| focus.covers_any(doubt.items()));
        cx.print_list(doubts.iter().map(|doubt| json(catalog, doubt)), |page| {
            describe(page, catalog, &doubts, &counts, &elsewhere)
        })
    }
}

/// Say that memories are still true; that holds until their text changes
#[derive(clap::Args)]
pub struct Confirm {
    /// Ids of items, or of doubts from `memtend checkup`
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
}

impl Confirm {
    pub fn run(self, cx: &Context) -> Result {
        let doubts = LazyCell::new(|| cx.session().doubts());
        let whole_id = |name: String| -> Result<String> {
            if name.parse::<Id>().is_ok() {
                return Ok(name);
            }
            let doubt = names::by_id(&name, doubts.iter(), |doubt| (doubt.id, cx.say(&doubt.message)))?;
            Ok(doubt.map_or(name, |doubt| doubt.id.into()))
        };
        let named = names::items(cx, self.ids.into_iter().map(whole_id).collect::<Result<_>>()?);
        let decision = |doubt: Id| Decision { doubt, answer: Answer::StillTrue, seen: Vec::new() };
        act::batch(cx, named, |ids| cx.session().settlements(ids.into_iter().map(decision).collect()))
    }
}
