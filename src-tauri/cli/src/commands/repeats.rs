//! Carrying new words over to the other parts of an item that had the old ones, and saying so.

use memtend_core::features::library::Repeat;
use memtend_core::model::{Edit, Id, Phrase, name_of, shortened};
use memtend_core::text::credential;
use serde_json::json;

use crate::act::Report;
use crate::context::Context;
use crate::failure::Result;
use crate::print::{Page, Tone};

/// How much of a part is quoted, in characters.
const QUOTED: usize = 200;

/// The parts that had the old words, each with its item.
#[derive(Default)]
pub struct Repeats(Vec<(Id, Repeat)>);

impl Repeats {
    /// Adds to an edit each change that is sure. A command cannot ask about the others, so it only names them.
    pub fn carry(&mut self, cx: &Context, edit: &mut Edit) -> Result<()> {
        for repeat in cx.session().repeats(edit)? {
            if repeat.sure {
                repeat.add_to(edit);
            }
            self.0.push((edit.target.id, repeat));
        }
        Ok(())
    }

    /// Prints what the edits came to, and then what became of these parts.
    pub fn print_after(mut self, cx: &Context, mut report: Report) -> Result {
        self.0.retain(|(id, _)| !report.has_refused(*id));
        let in_json = self.0.iter().map(|(id, repeat)| {
            let now = if repeat.sure { &repeat.proposed } else { &repeat.saved };
            json!({ "id": id, "part": repeat.part, "was": repeat.saved, "now": now, "changed": repeat.sure })
        });
        report.more = json!({ "repeats": in_json.collect::<Vec<_>>() });
        let exit = report.print(cx)?;
        if !cx.options.json && !self.0.is_empty() {
            cx.tell(|page| {
                for (_, repeat) in &self.0 {
                    describe(page, repeat);
                }
            });
        }
        Ok(exit)
    }
}

fn describe(page: &mut Page, repeat: &Repeat) {
    let (tone, message, text) = if repeat.sure {
        (Tone::Plain, Phrase::new("cli-repeat-changed"), &repeat.proposed)
    } else {
        (Tone::Caution, Phrase::new("cli-repeat-left"), &repeat.saved)
    };
    // Masked first, since a credential that has been cut is no longer recognised.
    let text = shortened(&credential::mask(text), QUOTED);
    let line = page.cx.say(&message.with("part", name_of(repeat.part)).with("text", text));
    page.line([tone.on(line)]);
}
