use std::path::PathBuf;

use memtend_core::features::search::meaning::{Meaning, ModelStage, ModelState};
use memtend_core::model::{self, Phrase};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::print::{self, Tone, progress};

const MEGABYTE: u64 = 1_000_000;

/// Show, install or remove the model that lets search go by meaning
#[derive(clap::Args)]
pub struct Model {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Download the model from the Hugging Face hub (480 MB)
    Install {
        /// Copy it from this folder instead
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Index by meaning whatever is not indexed yet
    Index,
    /// Delete the model and its index; search goes on by words
    Remove,
}

fn megabytes(bytes: u64) -> usize {
    bytes.div_ceil(MEGABYTE) as usize
}

/// Runs work of the model's, with a line on the terminal that says how far it has come.
fn with_progress<T>(cx: &Context, work: impl FnOnce(&Meaning) -> T) -> T {
    let meaning = cx.session().meaning();
    let line = |words: &memtend_core::Words| {
        let work = meaning.work()?;
        let (phrase, done, total) = match work.stage {
            ModelStage::Installing => {
                (Phrase::new("model-installing"), megabytes(work.done), megabytes(work.total))
            }
            ModelStage::Indexing => (Phrase::new("model-indexing"), work.done as usize, work.total as usize),
        };
        Some(words.say(&phrase.with("done", done).with("total", total)))
    };
    progress::during(cx, line, || work(&meaning))
}

/// For a command that is better with the model, and does without it if it is not there. It says what went wrong.
pub fn if_installed<T>(cx: &Context, work: impl FnOnce(&Meaning) -> model::Result<T>) -> Option<T> {
    let meaning = cx.session().meaning();
    if cx.options.dry_run || !meaning.is_set_up() {
        return None;
    }
    let done = with_progress(cx, work);
    match &done {
        Err(cause) => cx.warn(&Phrase::new("model-unused").with("cause", cause.phrase())),
        Ok(_) if meaning.is_behind() => cx.warn(&Phrase::new("cli-model-behind")),
        Ok(_) => {}
    }
    done.ok()
}

fn show(cx: &Context) -> Result {
    let meaning = cx.session().meaning();
    let status = meaning.status();
    let is_ready = status.state == ModelState::Ready;
    let coverage = if is_ready { Some(meaning.coverage(&cx.session().catalog())?) } else { None };
    let as_json = || {
        let mut value = json!(status);
        print::extend(&mut value, &coverage);
        value
    };
    cx.print(as_json, |page| {
        match (&status.trouble, coverage) {
            (Some(trouble), _) => page.line([Tone::Caution.on(cx.say(&trouble.phrase()))]),
            (None, Some(coverage)) => {
                let read = Phrase::new("cli-model-read").with("done", coverage.indexed);
                page.line([Tone::Good.on(cx.word("cli-model-ready"))]);
                page.line([Tone::Plain.on(cx.say(&read.with("total", coverage.statements)))]);
                if coverage.indexed < coverage.statements {
                    page.aside(cx.word("cli-model-behind"));
                }
            }
            (None, None) => {
                let offer = Phrase::new("cli-model-offer").with("megabytes", megabytes(status.bytes));
                page.line([Tone::Plain.on(cx.say(&offer))]);
            }
        }
        page.gap();
        page.aside(status.name.into());
        page.aside(cx.short(&status.folder));
        if status.is_named {
            page.aside(cx.word("model-named"));
        }
        if cx.options.dry_run {
            page.aside(cx.word("cli-dry-run"));
        }
    })
}

impl Model {
    pub fn run(self, cx: &Context) -> Result {
        match self.verb {
            _ if cx.options.dry_run => {}
            Some(Verb::Install { from }) => with_progress(cx, |meaning| meaning.install(from.as_deref()))?,
            Some(Verb::Index) => with_progress(cx, |meaning| meaning.index_all(&cx.session().catalog()))?,
            Some(Verb::Remove) => cx.session().meaning().remove()?,
            None => {}
        }
        show(cx)
    }
}
