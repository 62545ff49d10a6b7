use memtend_core::model::{self, Kind, Phrase, Target};
use memtend_core::write::Forgotten;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Result;
use crate::print::{Page, Tone, item};
use crate::{input, names};

/// Remove a text from every store and from the history; this cannot be undone
#[derive(clap::Args)]
pub struct Forget {
    /// Items that exist, or deleted ones from `memtend log OPERATION`
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

fn extent(key: &'static str, found: &Forgotten) -> Phrase {
    let items = match &found.items[..] {
        [first, rest @ ..] if rest.iter().all(|item| item.kind == first.kind) => {
            Kind::counted(first.kind, rest.len() + 1)
        }
        all => Phrase::new("count-item").with("count", all.len()),
    };
    Phrase::new(key).with("items", items).with("versions", found.versions)
}

fn unreachable(page: &mut Page, found: &Forgotten) {
    if !found.unreachable.is_empty() {
        page.heading(page.cx.word("cli-forget-unreachable"));
        found.unreachable.iter().for_each(|path| page.block(&page.cx.short(path)));
    }
}

fn preview(page: &mut Page, found: &Forgotten) {
    let (cx, items) = (page.cx, Vec::from_iter(&found.items));
    page.table(item::by_store(cx, &cx.session().catalog(), &items, |one| item::row(cx, one)));
    unreachable(page, found);
    page.gap();
    page.line([Tone::Caution.on(cx.say(&extent("cli-forget-would", found)))]);
}

/// Without the text itself, which should not live on in a script's log.
fn json(found: &Forgotten, dry_run: bool) -> Value {
    let items = found.items.iter().map(|item| {
        json!({ "id": item.id, "kind": item.kind, "store": item.store, "path": item.path.to_string_lossy() })
    });
    json!({
        "dry_run": dry_run,
        "items": Value::from_iter(items),
        "paths": Value::from_iter(found.paths.iter().map(|path| path.to_string_lossy())),
        "versions": found.versions,
        "unreachable": Value::from_iter(found.unreachable.iter().map(|path| path.to_string_lossy())),
    })
}

impl Forget {
    pub fn run(self, cx: &Context) -> Result {
        cx.keep_up();
        let session = cx.session();
        let named = names::items(&session.catalog(), self.ids).into_iter();
        let targets = named.map(|(_, id)| id.map(Target::from)).collect::<Result<Vec<_>>>()?;
        carry_out(cx, self.yes, |dry_run| session.forget(&targets, dry_run))
    }
}

/// Shows what would go and asks, then forgets. `forget` is told whether this is a dry run.
pub fn carry_out(cx: &Context, yes: bool, forget: impl Fn(bool) -> model::Result<Forgotten>) -> Result {
    if cx.options.dry_run {
        let found = forget(true)?;
        let text = |page: &mut Page| {
            preview(page, &found);
            page.aside(cx.word("cli-dry-run"));
        };
        return cx.print(|| json(&found, true), text);
    }
    if !yes {
        let found = forget(true)?;
        cx.tell(|page| preview(page, &found));
        input::confirm(cx, &Phrase::new("cli-forget-ask"))?;
    }
    let gone = forget(false)?;
    let text = |page: &mut Page| {
        page.line([Tone::Good.on(cx.say(&extent("cli-forget-done", &gone)))]);
        unreachable(page, &gone);
    };
    cx.print(|| json(&gone, false), text)
}
