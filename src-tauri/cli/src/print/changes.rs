//! Diffs: of files by line, and of items by word.

use memtend_core::features::display::diff::{Fate, FileDiff, Run};
use memtend_core::model::{Phrase, name_of};

use super::{Page, Tone};

fn look_of(fate: Fate) -> (Tone, &'static str) {
    match fate {
        Fate::Same => (Tone::Plain, " "),
        Fate::Added => (Tone::Good, "+"),
        Fate::Removed => (Tone::Bad, "-"),
    }
}

impl Page<'_> {
    pub fn files(&mut self, files: &[FileDiff]) {
        let cx = self.cx;
        for file in files {
            let fate = (file.fate != Fate::Same).then(|| cx.word(format!("cli-file-{}", name_of(file.fate))));
            self.gap();
            self.line([Tone::Strong.on(cx.short(&file.path)), Tone::Faint.on(fate.unwrap_or_default())]);
            for line in &file.lines {
                let (tone, sign) = look_of(line.fate);
                self.line([tone.on(sign), tone.on(&line.text)]);
            }
            if file.more > 0 {
                self.aside(cx.say(&Phrase::new("cli-more").with("count", file.more)));
            }
            if file.hard_link {
                self.line([Tone::Caution.on(cx.word("preview-hard-link"))]);
            }
        }
    }

    /// Changes are bracketed as `git diff --word-diff` does, so that they show without colour too.
    pub fn runs(&mut self, runs: &[Run]) {
        self.flow(Tone::Plain, "  ");
        for (nth, run) in runs.iter().enumerate() {
            let text = if nth + 1 == runs.len() { run.text.trim_end() } else { &run.text };
            let text = if run.invisible { format!("⟨{text}⟩") } else { text.replace('\n', "\n  ") };
            let text = match run.fate {
                Fate::Same => text,
                Fate::Added => format!("{{+{text}+}}"),
                Fate::Removed => format!("[-{text}-]"),
            };
            self.flow(look_of(run.fate).0, &text);
        }
        self.flow(Tone::Plain, "\n");
    }
}
