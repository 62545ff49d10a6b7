use std::collections::BTreeSet;

use memtend_core::engine::Snapshot;
use memtend_core::features::checkup::arrivals;
use memtend_core::features::display::masked::{masked, masked_with, masker_of};
use memtend_core::features::display::row;
use memtend_core::features::duplicates::alike::Known;
use memtend_core::features::inbox;
use memtend_core::features::inbox::{InboxFilter, InboxQuery, InboxRow, Pending, Waiting, Why, review};
use memtend_core::model::{Item, Kind, Phrase, Saved, Store, name_of};
use memtend_core::text::credential;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Result;
use crate::focus::{Elsewhere, Focus};
use crate::input::one_of;
use crate::names;
use crate::print::{self, Span, Tone, item};

#[derive(clap::Args)]
pub struct Filter {
    /// One sort only; "redundant" is what is already known or was rejected before
    #[arg(long, value_name = "SORT")]
    #[arg(value_parser = one_of::<InboxFilter>(&["suggestions", "skills", "saved", "redundant", "later"]))]
    only: Option<InboxFilter>,
}

impl Filter {
    /// What `inbox` lists, and so what `--all` decides on.
    pub fn pending<'a>(&self, cx: &Context, snapshot: &'a Snapshot) -> Result<(Vec<Pending<'a>>, Elsewhere)> {
        let project = names::project(cx, &snapshot.catalog)?;
        let mut all =
            inbox::pending(snapshot, &InboxQuery { filter: self.only, project, ..InboxQuery::default() });
        let elsewhere =
            Focus::of(cx, &snapshot.catalog).narrow(&mut all, |focus, one| focus.covers_item(one.item));
        Ok((all, elsewhere))
    }
}

/// List what waits for a decision: suggestions, skills, and what agents have already saved
#[derive(clap::Args)]
pub struct Inbox {
    #[command(flatten)]
    filter: Filter,
    /// Also say what each one contradicts
    #[arg(long)]
    check: bool,
}

/// "10 suggestions, 2 skills, 3 already saved".
pub fn tally(cx: &Context, waiting: &Waiting) -> String {
    let parts = [
        (waiting.suggestions, Kind::Suggestion.counted(waiting.suggestions)),
        (waiting.skills, Kind::Skill.counted(waiting.skills)),
        (waiting.saved, Phrase::new("cli-count-saved").with("count", waiting.saved)),
        (waiting.later, Phrase::new("cli-count-later").with("count", waiting.later)),
    ];
    let parts = parts.iter().filter(|(count, _)| *count > 0).map(|(_, phrase)| cx.say(phrase));
    parts.collect::<Vec<_>>().join(" · ")
}

/// Where it would go or, if it is already saved, where it is.
fn destination<'a>(snapshot: &'a Snapshot, pending: &Pending) -> Option<&'a Store> {
    let own = pending.saved.map(|_| pending.item.store);
    own.map_or_else(|| review::destination(snapshot, pending), |store| snapshot.catalog.store(store).ok())
}

/// `parts` are the changes to index lines or relations that belong to it.
fn json(snapshot: &Snapshot, pending: &Pending, row: &InboxRow, parts: &[&Saved]) -> Value {
    let before = pending.saved.and_then(|saved| saved.before.as_ref()).or(pending.before());
    let masker = masker_of(before.into_iter().chain([pending.item]));
    let text = |side: &Option<Item>| side.as_ref().map(|item| masker.mask(&item.text));
    let parts: Vec<Value> = parts
        .iter()
        .map(|part| json!({ "before": text(&part.before), "after": text(&part.after) }))
        .collect();
    let catalog = &snapshot.catalog;
    let mut fields = item::json(catalog, &masked_with(&masker, pending.item));
    fields["can"] = json!(row.row.can);
    let more = json!({
        "why": row.why,
        "proposal": row.proposal,
        "known": row.known,
        "came_back": row.came_back,
        "asks_to_forget": row.asks_to_forget,
        "later": row.later,
        "commit": row.commit,
        "parts": parts,
        "destination": destination(snapshot, pending).map(|store| store.id),
        "before": before.map(|before| masker.mask(&before.text)),
    });
    print::extend(&mut fields, &more);
    fields
}

fn spans(cx: &Context, snapshot: &Snapshot, pending: &Pending, row: &InboxRow) -> Vec<Span> {
    let hits = pending.item.suggestion().map_or(1, |suggestion| suggestion.hits as usize);
    let marks = [
        row.proposal.as_ref().map(|proposal| format!("({})", cx.client_name(&proposal.client))),
        row.line.map(|fate| cx.word(format!("review-line-{}", name_of(fate)))),
        row.commit.as_ref().map(|commit| format!("({} {})", commit.hash, commit.subject)),
        row.known.then(|| cx.word("cli-known")),
        row.came_back.then(|| cx.word("cli-came-back")),
        row.asks_to_forget.then(|| cx.word("cli-sync-asks-to-forget")),
        (hits > 1).then(|| format!("×{hits}")),
    ];
    let tone = match row.why {
        Why::Suggested => Tone::Faint,
        Why::Added => Tone::Good,
        Why::Changed | Why::Renamed | Why::Archived => Tone::Caution,
        Why::Deleted | Why::Conflict => Tone::Bad,
    };
    vec![
        Tone::Name.on(pending.item.id),
        match &row.proposal {
            Some(proposal) if proposal.is_wipe => Tone::Bad.on(cx.word("cli-sync-wipe")),
            Some(proposal) if row.why != Why::Conflict => {
                Tone::Caution.on(cx.word(format!("cli-proposes-{}", name_of(proposal.intent))))
            }
            _ => tone.on(cx.word(format!("cli-why-{}", name_of(row.why)))),
        },
        Tone::Faint.on(destination(snapshot, pending).map(|store| cx.say(&store.name())).unwrap_or_default()),
        Tone::Plain.on(match pending.new_rule() {
            Some(rule) => format!("{}: {rule}", pending.item.title),
            None => credential::mask(&row::title(&snapshot.catalog, &masked(pending.item))),
        }),
        Tone::Caution.on(marks.into_iter().flatten().collect::<Vec<_>>().join(" ")),
    ]
}

impl Inbox {
    pub fn run(self, cx: &Context) -> Result {
        cx.catch_up();
        cx.read_conversations();
        let snapshot = cx.session().snapshot();
        let catalog = &*snapshot.catalog;
        let known = Known::new(&snapshot.catalog);
        let (all, elsewhere) = self.filter.pending(cx, &snapshot)?;
        let parts = snapshot.marks.parts();
        let operations: BTreeSet<_> = all.iter().filter_map(|one| Some(one.saved?.operation)).collect();
        let authors = cx.session().authors(&Vec::from_iter(operations.iter().copied()))?;
        let origins = cx.session().origins();
        let author = |one: &Pending| match one.saved {
            Some(saved) if saved.before.is_some() => authors.get(&saved.operation).cloned(),
            _ => origins.origin(one.item),
        };
        let as_json = |one: &Pending| {
            let parts = parts.get(&one.item.id).map_or(&[][..], Vec::as_slice);
            let mut fields = json(&snapshot, one, &one.row(&snapshot, &known), parts);
            fields["author"] = json!(author(one));
            if self.check {
                fields["contradicts"] = json!(arrivals::contradicted(&snapshot, one));
            }
            fields
        };
        let as_row = |one: &Pending| {
            let mut row = spans(cx, &snapshot, one, &one.row(&snapshot, &known));
            row.extend(author(one).map(|author| Tone::Faint.on(author.agent)));
            let others = if self.check { arrivals::contradicted(&snapshot, one) } else { Vec::new() };
            if !others.is_empty() {
                let ids: Vec<String> = others.into_iter().map(String::from).collect();
                row.push(Tone::Bad.on(cx.say(&Phrase::new("cli-contradicts").with("ids", ids.join(", ")))));
            }
            row
        };
        let mut losses = Vec::new();
        for operation in operations {
            losses.extend(cx.session().large_loss(operation)?);
        }
        cx.print_list(all.iter().map(as_json), |page| {
            page.summary(&Phrase::new("cli-inbox-total").with("count", all.len()));
            elsewhere.mention(page);
            let project = |one: &Pending| catalog.project_of(one.item).map(|project| project.id);
            let mut rows = Vec::new();
            for run in all.chunk_by(|a, b| project(a) == project(b)) {
                rows.push(vec![Tone::Strong.on(item::place(cx, catalog, run[0].item))]);
                rows.extend(run.iter().map(as_row));
            }
            page.table(rows);
            for loss in &losses {
                page.gap();
                page.line([Tone::Bad.on(cx.say(loss))]);
            }
            if !all.is_empty() {
                page.gap();
                page.aside(cx.word("cli-inbox-next"));
            }
        })
    }
}
