use memtend_core::engine::Snapshot;
use memtend_core::engine::history::ActivityQuery;
use memtend_core::features::origin::Origin;
use memtend_core::model::{Actor, Operation, OperationId, Phrase, Weight, name_of};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::input::one_of;
use crate::names;
use crate::print::{self, Span, Tone};

/// How many operations a terminal is shown unless `--limit` says otherwise.
const SCREENFUL: u32 = 40;

/// List every change, yours or an agent's, newest first
#[derive(clap::Args)]
pub struct Log {
    /// Show what this operation changed
    #[arg(conflicts_with_all = ["item", "filters"])]
    operation: Option<OperationId>,
    /// Show this item's versions
    #[arg(long, value_name = "ID", conflicts_with = "filters")]
    item: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Args)]
#[group(id = "filters")]
struct Filters {
    /// Only changes to this store
    #[arg(long)]
    store: Option<String>,
    #[arg(long, value_parser = one_of::<Actor>(&["person", "agent", "outside"]))]
    actor: Option<Actor>,
    /// Leave out routine changes, such as an agent's log lines
    #[arg(long)]
    fold: bool,
    /// Only what is older than this operation
    #[arg(long, value_name = "OPERATION")]
    before: Option<OperationId>,
    /// At most this many; 0 for all, which is the default except on a terminal
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<u32>,
}

fn spans(cx: &Context, snapshot: &Snapshot, operation: &Operation, author: Option<&Origin>) -> Vec<Span> {
    let tone = match operation.weight {
        Weight::Routine => Tone::Faint,
        Weight::Ordinary => Tone::Plain,
        Weight::Alarming => Tone::Bad,
    };
    let summary = match &*operation.sample {
        "" => cx.say(&operation.summary),
        sample => format!("{} · {sample}", cx.say(&operation.summary)),
    };
    let summary = match operation.weight {
        Weight::Alarming => format!("{} · {summary}", cx.word("cli-large-loss")),
        _ => summary,
    };
    vec![
        Tone::Name.on(operation.id),
        Tone::Faint.on(cx.moment(snapshot.now.time_zone().to_datetime(operation.time))),
        Tone::Faint.on(match author {
            Some(author) => author.agent.clone(),
            None => cx.word(format!("cli-actor-{}", name_of(operation.actor))),
        }),
        tone.on(summary),
        Tone::Caution.on(operation.undone_by.map(|_| cx.word("cli-undone")).unwrap_or_default()),
    ]
}

fn list(cx: &Context, snapshot: &Snapshot, filters: Filters) -> Result {
    let limit = filters.limit.or(cx.is_for_a_person().then_some(SCREENFUL)).filter(|limit| *limit > 0);
    let store = filters.store.map(|name| names::store(cx, &snapshot.catalog, &name)).transpose()?;
    let project = names::project(cx, &snapshot.catalog)?;
    let operations = cx.session().activity(&ActivityQuery {
        actor: filters.actor,
        store: store.map(|store| store.id),
        project: if store.is_some() { None } else { project },
        routine: Some(!filters.fold),
        before: filters.before,
        limit,
    })?;
    let outside = operations.iter().filter(|operation| operation.actor == Actor::Outside);
    let authors = cx.session().authors(&outside.map(|operation| operation.id).collect::<Vec<_>>())?;
    let as_json = |operation: &Operation| {
        let mut fields = json!(operation);
        fields["author"] = json!(authors.get(&operation.id));
        fields
    };
    cx.print_list(operations.iter().map(as_json), |page| {
        page.table(
            operations.iter().map(|operation| spans(cx, snapshot, operation, authors.get(&operation.id))),
        );
        match operations.last() {
            None => page.aside(cx.word("cli-log-empty")),
            Some(last) if limit == Some(operations.len() as u32) => {
                page.aside(cx.say(&Phrase::new("cli-log-older").with("operation", last.id.to_string())));
            }
            Some(_) => {}
        }
    })
}

fn one(cx: &Context, snapshot: &Snapshot, id: OperationId) -> Result {
    let view = cx.session().operation(id)?;
    let is_forgotten = cx.session().is_forgotten(id)?;
    let author = cx.session().authors(&[id])?.remove(&id);
    let json = || {
        let mut fields = json!(view.operation);
        fields["author"] = json!(author);
        fields["forgotten"] = json!(is_forgotten);
        print::extend(&mut fields, &view.diff);
        fields
    };
    cx.print(json, |page| {
        page.line(spans(cx, snapshot, &view.operation, author.as_ref()));
        if let Some(author) = &author {
            super::why::write(page, "made-change", author);
        }
        page.gap();
        page.table(view.diff.items.iter().map(|item| {
            let fate = cx.word(format!("cli-fate-{}", name_of(item.fate)));
            vec![Tone::Name.on(item.row.id), Tone::Faint.on(fate), Tone::Plain.on(&item.row.title)]
        }));
        if view.diff.more > 0 {
            page.aside(cx.say(&Phrase::new("cli-more").with("count", view.diff.more)));
        }
        page.files(&view.diff.files);
        if is_forgotten {
            page.aside(cx.word("activity-forgotten"));
        }
    })
}

fn versions(cx: &Context, snapshot: &Snapshot, name: &str) -> Result {
    let id = names::item(cx, name)?;
    let versions = cx.session().versions(id)?;
    if versions.is_empty() {
        snapshot.catalog.item(id)?;
    }
    let json = versions.iter().map(|version| {
        let mut fields = json!(version.operation);
        fields["item"] = json!(version.diff);
        fields
    });
    cx.print_list(json, |page| {
        for version in &versions {
            page.line(spans(cx, snapshot, &version.operation, None));
            page.runs(&version.diff.runs);
            let restore = Phrase::new("cli-version-restore").with("item", version.diff.row.id.to_string());
            page.aside(cx.say(&restore.with("operation", version.operation.id.to_string())));
            page.gap();
        }
        if versions.is_empty() {
            page.aside(cx.word("cli-log-empty"));
        }
    })
}

impl Log {
    pub fn run(self, cx: &Context) -> Result {
        cx.catch_up();
        cx.read_conversations();
        let snapshot = cx.session().snapshot();
        match (self.operation, self.item) {
            (Some(operation), _) => one(cx, &snapshot, operation),
            (_, Some(item)) => versions(cx, &snapshot, &item),
            _ => list(cx, &snapshot, self.filters),
        }
    }
}
