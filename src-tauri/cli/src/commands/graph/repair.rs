use memtend_core::features::graph;
use memtend_core::features::graph::Repairable;
use memtend_core::features::graph::changes::{Change, GraphAction};
use memtend_core::model::{Id, Phrase, Severity};
use memtend_core::stores::graph::file::IN_CACHE;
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
    let mut warnings = cx.session().catalog().findings_in(|other| other.id == store);
    warnings.retain(|finding| finding.kind == IN_CACHE);
    let is_issue = |one: &Repairable| one.finding.severity == Severity::Issue;
    let json = found.iter().map(|one| {
        let mut fields = json!(one.finding);
        print::extend(&mut fields, &json!({ "fix": one.label, "sure": one.sure }));
        fields
    });
    let json = json.chain(warnings.iter().map(|finding| {
        let mut fields = json!(finding);
        print::extend(&mut fields, &json!({ "fix": null, "sure": false }));
        fields
    }));
    cx.print_list(json, |page| {
        for warning in &warnings {
            page.line([Tone::Bad.on(warning.kind), Tone::Plain.on(cx.say(&warning.message))]);
        }
        for one in &found {
            let tone = if is_issue(one) { Tone::Bad } else { Tone::Caution };
            page.line([tone.on(one.finding.kind), Tone::Plain.on(cx.say(&one.finding.message))]);
            let is_spelling = one.repairs().iter().any(|fix| fix.merges_spellings());
            let command =
                if is_spelling { "memtend graph repair --spelling" } else { "memtend graph repair" };
            page.aside(format!(
                "  {}",
                cx.say(&Phrase::new("cli-graph-fix").with("fix", one.label.clone()).with("command", command))
            ));
        }
        if found.is_empty() && warnings.is_empty() {
            page.line([Tone::Good.on(cx.word("cli-graph-sound"))]);
        }
    })?;
    Ok(if found.iter().any(is_issue) || !warnings.is_empty() { Exit::REFUSED } else { Exit::DONE })
}

impl Repair {
    pub fn run(self, cx: &Context, store: Id) -> Result {
        let found = found(cx, store)?;
        let fixes = found.iter().flat_map(Repairable::repairs).cloned();
        let fixes = fixes.filter(|fix| self.spelling || !fix.merges_spellings());
        act::one(cx, &GraphAction::new(store, Change::Repair { fixes: fixes.collect() }))
    }
}
