use std::path::{Path, PathBuf};

use memtend_core::disk::{self, NOTE_LIMIT, Node};
use memtend_core::model::{Gauge, Id, Phrase, Refusal, Store};
use memtend_core::text::cap;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Exit, Failure, Result};
use crate::print::{Tone, gauge};

/// By exit code, as Engramory's own check has them.
const VERDICTS: [(&str, Tone); 3] = [("OK", Tone::Good), ("WARN", Tone::Caution), ("OVER", Tone::Bad)];

/// Measure an index against its caps: OK, WARN or OVER, with exit code 0, 1 or 2
#[derive(clap::Args)]
pub struct Check {
    /// The index file, such as MEMORY.md
    index: PathBuf,
}

fn read(path: &Path) -> Result<String> {
    let unreadable = |refusal| Failure::from(refusal).exiting(Exit::UNREADABLE);
    match Node::read_through(path, NOTE_LIMIT).map_err(unreadable)?.0 {
        Node::Folder => Err(Failure::usage(Phrase::new("cli-check-folder").with("path", path))),
        Node::Absent => Err(Failure::new("not_found", Phrase::new("cli-no-file").with("path", path))
            .exiting(Exit::UNREADABLE)),
        file if file.is_file() => Ok(file.sized_text()),
        _ => Err(unreadable(Refusal::NotAFile { path: path.into() })),
    }
}

fn verdict(gauge: &Gauge) -> u8 {
    let verdicts = gauge.measures.iter().map(|measure| {
        if measure.used > measure.cap {
            2
        } else if measure.used > measure.soft {
            1
        } else {
            0
        }
    });
    verdicts.max().unwrap_or(0)
}

impl Check {
    pub fn run(self, cx: &Context) -> Result {
        let path = disk::absolute(&self.index);
        let text = read(&path)?;
        let real = disk::real(&path);
        let catalog = cx.session().catalog();
        let has_this_index =
            |store: &&Store| store.index.as_ref().is_some_and(|index| disk::real(index) == real);
        let store = catalog.survey().listed().find(has_this_index);

        // These variables give caps and not places, so they apply under `--home` too.
        let starter = cx.session().agents().note_starter().ok_or(Refusal::CannotHold)?;
        let tool = starter.usual_reader(&|name| std::env::var(name).ok());
        let agents = store.iter().flat_map(|store| &store.readers).filter(|reader| reader.name != tool.name);
        let mut readers: Vec<_> = agents.collect();
        if readers.is_empty() {
            readers.push(&tool);
        }

        let id = store.map_or_else(|| Id::of_path(&path), |store| store.id);
        let mut gauges: Vec<Gauge> =
            readers.iter().map(|reader| cap::gauge(id, reader, &path, &text, text.lines().count())).collect();
        gauges.sort_by_key(|gauge| std::cmp::Reverse(verdict(gauge)));
        let worst = verdict(&gauges[0]);
        cx.print(
            || {
                let verdict = VERDICTS[usize::from(worst)].0;
                json!({ "verdict": verdict, "path": path.to_string_lossy(), "gauges": serde_json::to_value(&gauges).ok() })
            },
            |page| {
                for gauge in &gauges {
                    let (word, tone) = VERDICTS[usize::from(verdict(gauge))];
                    let measures: Vec<_> = gauge.measures.iter().map(|one| gauge::measure(cx, one)).collect();
                    page.line([
                        tone.on(word),
                        Tone::Plain.on(measures.join(", ")),
                        Tone::Faint.on(format!("({})", gauge.reader)),
                        tone.on(gauge::consequence(cx, gauge).unwrap_or_default()),
                    ]);
                }
            },
        )?;
        Ok(Exit(worst))
    }
}
