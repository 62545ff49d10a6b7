use memtend_core::model::{Id, Phrase, Severity};
use memtend_core::view::graph::{self, Repairable};
use memtend_core::write::graph::{Change, GraphAction};
use serde_json::json;

use crate::act;
use crate::context::Context;
use crate::failure::{Exit, Result};
use crate::print::{self, Tone};

#[derive(clap::Args)]
pub struct Repair {
    /// Also merge entities and types that differ only in spelling
    #[arg(long)]
    spelling: bool,
}

fn found(cx: &Context, store: Id) -> Result<Vec<Repairable>> {
    let catalog = cx.session().catalog();
    Ok(graph::findings_in(catalog.store(store)?, &*graph::open(&catalog, store)?))
}

pub fn check(cx: &Context, store: Id) -> Result {
    let found = found(cx, store)?;
    let is_issue = |one: &Repairable| one.finding.severity == Severity::Issue;
    let json = found.iter().map(|one| {
        let mut fields = json!(one.finding);
        print::extend(&mut fields, &json!({ "fix": one.label, "sure": one.sure }));
        fields
    });
    cx.print_list(json, |page| {
        for one in &found {
            let tone = if is_issue(one) { Tone::Bad } else { Tone::Caution };
            page.line([tone.on(one.finding.kind), Tone::Plain.on(cx.say(&one.finding.message))]);
            let command = if one.sure { "memtend graph repair" } else { "memtend graph repair --spelling" };
            page.aside(format!(
                "  {}",
                cx.say(&Phrase::new("cli-graph-fix").with("fix", one.label.clone()).with("command", command))
            ));
        }
        if found.is_empty() {
            page.line([Tone::Good.on(cx.word("cli-graph-sound"))]);
        }
    })?;
    Ok(if found.iter().any(is_issue) { Exit::REFUSED } else { Exit::DONE })
}

impl Repair {
    pub fn run(self, cx: &Context, store: Id) -> Result {
        let wanted = found(cx, store)?.into_iter().filter(|one| one.sure || self.spelling);
        let fixes = wanted
            .flat_map(|one| if let Change::Repair { fixes } = one.fix.change { fixes } else { Vec::new() });
        act::one(cx, &GraphAction::new(store, Change::Repair { fixes: fixes.collect() }))
    }
}
