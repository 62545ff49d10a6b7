use std::collections::BTreeSet;

use memtend_core::features::forget::{Choice, Effect, ForgetRequest, Forgotten, Left, Reason};
use memtend_core::model::{Id, Kind, OperationId, Phrase, Refusal, Target, name_of};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::{Page, Tone};
use crate::{input, names};

/// Remove items or a text from the stores and from the history; this cannot be undone
#[derive(clap::Args)]
pub struct Forget {
    /// Items that exist, or deleted ones from `memtend log OPERATION`
    #[arg(value_name = "ID", required_unless_present = "text")]
    ids: Vec<String>,
    /// Blank this text wherever it is; "-" reads it from standard input
    #[arg(long, allow_hyphen_values = true, conflicts_with = "ids")]
    text: Option<String>,
    /// Forget only the words that this operation changed and that the item no longer has
    #[arg(long, value_name = "OPERATION", conflicts_with = "text")]
    operation: Option<OperationId>,
    /// Tick what the preview offers unticked
    #[arg(long, value_name = "ID", num_args = 1..)]
    also: Vec<String>,
    /// Untick what the preview offers ticked
    #[arg(long, value_name = "ID", num_args = 1..)]
    keep: Vec<String>,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

/// How much changes. `keys` are the messages for when some file does, and for when only the history does.
fn extent(keys: [&'static str; 2], found: &Forgotten) -> Phrase {
    if found.found_nothing {
        return Phrase::new("forget-nothing");
    }
    let key = if found.files.is_empty() { keys[1] } else { keys[0] };
    let items = match &found.items[..] {
        [first, rest @ ..] if rest.iter().all(|item| item.kind == first.kind) => {
            Kind::counted(first.kind, rest.len() + 1)
        }
        all => Phrase::new("count-item").with("count", all.len()),
    };
    Phrase::new(key).with("items", items)
}

/// `with_words` is false once the deed is done: the words should not live on in a script's log.
fn choices(page: &mut Page, found: &Forgotten, ticked: bool, with_words: bool) {
    let cx = page.cx;
    let listed: Vec<&Choice> = found.choices.iter().filter(|choice| choice.ticked == ticked).collect();
    if listed.is_empty() {
        return;
    }
    page.heading(cx.word(match (ticked, with_words) {
        (true, _) => "cli-forget-ticked",
        (false, true) => "cli-forget-unticked",
        (false, false) => "cli-forget-untouched",
    }));
    for choice in listed {
        let path = choice.path.as_deref().map(|path| cx.short(path)).unwrap_or_default();
        // Once the deed is done, an offer would read as what happened. The history has no path to go by.
        let effect = if with_words || choice.path.is_none() {
            cx.word(format!("forget-effect-{}", name_of(choice.effect)))
        } else {
            String::new()
        };
        page.line([Tone::Name.on(choice.id), Tone::Plain.on(path), Tone::Faint.on(effect)]);
        if with_words && choice.effect != Effect::BlankHistory && choice.lines.is_empty() {
            page.block(&choice.title);
        } else if with_words && !ticked {
            for line in &choice.lines {
                page.block(line);
            }
        }
    }
}

fn left(page: &mut Page, found: &Forgotten) {
    let cx = page.cx;
    // What is not ticked has just been listed.
    let places: Vec<&Left> = found.left.iter().filter(|place| place.reason != Reason::NotTicked).collect();
    if !places.is_empty() {
        page.heading(cx.word("forget-left"));
    }
    for place in places {
        let reason = cx.word(format!("forget-left-{}", name_of(place.reason)));
        page.line([Tone::Plain.on(cx.short(&place.path)), Tone::Faint.on(reason)]);
    }
}

fn preview(page: &mut Page, found: &Forgotten) {
    let cx = page.cx;
    for file in &found.files {
        let fate = if file.deleted { cx.word("cli-file-removed") } else { String::new() };
        page.gap();
        page.line([Tone::Strong.on(cx.short(&file.path)), Tone::Faint.on(fate)]);
        for line in &file.lines {
            let (tone, sign) = if line.added { (Tone::Good, "+") } else { (Tone::Bad, "-") };
            page.line([tone.on(sign), tone.on(&line.text)]);
        }
    }
    if !found.earlier_lines.is_empty() {
        page.heading(cx.word("forget-earlier"));
        for line in &found.earlier_lines {
            page.line([Tone::Bad.on("-"), Tone::Bad.on(line)]);
        }
    }
    choices(page, found, true, true);
    choices(page, found, false, true);
    left(page, found);
    page.gap();
    page.line([Tone::Caution.on(cx.say(&extent(["cli-forget-would", "cli-forget-would-history"], found)))]);
    if found.drafts > 0 {
        page.line([Tone::Caution.on(cx.say(&Phrase::new("forget-drafts").with("count", found.drafts)))]);
    }
    if found.proposals > 0 {
        let proposals = Phrase::new("forget-proposals").with("count", found.proposals);
        page.line([Tone::Caution.on(cx.say(&proposals))]);
    }
    page.aside(cx.word("forget-out-of-reach"));
}

/// Without the text itself, which should not live on in a script's log.
fn json(found: &Forgotten, dry_run: bool) -> Value {
    let items = found.items.iter().map(|item| {
        json!({ "id": item.id, "kind": item.kind, "store": item.store, "path": item.path.to_string_lossy() })
    });
    let files = found.files.iter().map(|file| {
        let numbers = |added: bool| {
            Value::from_iter(file.lines.iter().filter(|line| line.added == added).map(|line| line.number))
        };
        let path = file.path.to_string_lossy();
        json!({ "path": path, "deleted": file.deleted, "removed": numbers(false), "added": numbers(true) })
    });
    let choices = found.choices.iter().map(|choice| {
        let path = choice.path.as_deref().map(|path| path.to_string_lossy());
        json!({ "id": choice.id, "effect": choice.effect, "ticked": choice.ticked, "path": path })
    });
    let left =
        found.left.iter().map(|left| json!({ "path": left.path.to_string_lossy(), "reason": left.reason }));
    json!({
        "dry_run": dry_run,
        "items": Value::from_iter(items),
        "paths": Value::from_iter(found.files.iter().map(|file| file.path.to_string_lossy())),
        "files": Value::from_iter(files),
        "versions": found.versions,
        "drafts": found.drafts,
        "proposals": found.proposals,
        "choices": Value::from_iter(choices),
        "left": Value::from_iter(left),
        "unreachable": Value::from_iter(found.left.iter().map(|place| place.path.to_string_lossy())),
    })
}

impl Forget {
    pub fn run(self, cx: &Context) -> Result {
        let used_stdin = self.text.as_deref() == Some("-");
        let text = self.text.map(|argument| input::text(Some(argument))).transpose()?;
        cx.keep_up();
        let ids = |names: Vec<String>| names::items(cx, names).into_iter().map(|(_, id)| id);
        let request = ForgetRequest {
            items: ids(self.ids).map(|id| id.map(Target::from)).collect::<Result<_>>()?,
            operation: self.operation,
            text,
            also: ids(self.also).collect::<Result<_>>()?,
            keep: ids(self.keep).collect::<Result<_>>()?,
            ..ForgetRequest::default()
        };
        let confirm = if used_stdin { input::confirm_at_terminal } else { input::confirm };
        carry_out(cx, request, if self.yes { None } else { Some(confirm) })
    }
}

/// A mistyped `--keep` would cost the very item that it was to spare.
fn check_ticks(request: &ForgetRequest, found: &Forgotten) -> Result<()> {
    let offered = found.choices.iter().map(|choice| choice.id);
    let named = request.items.iter().map(|item| item.id).filter(|id| !request.keep.contains(id));
    let known: BTreeSet<Id> = offered.chain(named).collect();
    match request.also.union(&request.keep).find(|id| !known.contains(id)) {
        Some(id) => Err(Refusal::invalid("forget-choice", &id.to_string()).into()),
        None => Ok(()),
    }
}

pub type Confirm = fn(&Context, &Phrase) -> Result<()>;

/// Shows what would change and asks, if there is a way to ask, then forgets just that.
pub fn carry_out(cx: &Context, mut request: ForgetRequest, confirm: Option<Confirm>) -> Result {
    let has_ticks = !request.also.is_empty() || !request.keep.is_empty();
    if cx.options.dry_run || confirm.is_some() || has_ticks {
        let found = cx.session().preview_forget(&request)?;
        check_ticks(&request, &found)?;
        if cx.options.dry_run {
            let text = |page: &mut Page| {
                preview(page, &found);
                page.aside(cx.word("cli-dry-run"));
            };
            return cx.print(|| json(&found, true), text);
        }
        if let Some(confirm) = confirm {
            cx.tell(|page| preview(page, &found));
            confirm(cx, &Phrase::new("cli-forget-ask"))?;
        }
        request.shown = Some(found.shown);
    }
    let gone = cx.session().forget(&request).map_err(|refusal| match refusal {
        Refusal::Changed => Failure::new("changed", Phrase::new("cli-forget-changed")),
        refusal => refusal.into(),
    })?;
    let text = |page: &mut Page| {
        page.line([Tone::Good.on(cx.say(&extent(["cli-forget-done", "cli-forget-done-history"], &gone)))]);
        gone.files.iter().for_each(|file| page.block(&cx.short(&file.path)));
        choices(page, &gone, false, false);
        left(page, &gone);
    };
    cx.print(|| json(&gone, false), text)
}
