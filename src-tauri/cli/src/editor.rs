//! Typing in `$EDITOR`. Until it is saved, the text is a draft that the next try, or the window, takes up again.

use std::io::{self, IsTerminal};

use memtend_core::disk::typing::TextFile;
use memtend_core::model::{Id, Phrase, Refusal};

use crate::context::Context;
use crate::failure::{Exit, Failure, Result};

/// Whether there is someone to type.
pub fn is_possible() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

#[derive(Clone, Default, PartialEq)]
pub struct Typed {
    pub text: String,
    /// The saved text that the typing started from.
    pub base: String,
}

impl Typed {
    pub fn starting_from(saved: &str) -> Self {
        Self { text: saved.into(), base: saved.into() }
    }

    /// An editor may add or drop a last line break, or change every line ending, and neither is the person's doing.
    fn retyped(&self, text: &str) -> Self {
        let ending = &self.base[self.base.trim_end_matches(['\r', '\n']).len()..];
        let mut text = text.trim_end_matches(['\r', '\n']).to_owned();
        if !self.base.contains('\r') {
            text = text.replace("\r\n", "\n");
        }
        Self { text: text + ending, base: self.base.clone() }
    }
}

/// Where typed text waits. The keys are those of the window's Library.
pub struct Draft<'a> {
    cx: &'a Context,
    key: String,
}

impl<'a> Draft<'a> {
    pub fn of_item(cx: &'a Context, item: Id) -> Self {
        Self { cx, key: format!("library:{item}") }
    }

    pub fn of_new(cx: &'a Context) -> Self {
        Self { cx, key: "library::text".into() }
    }

    fn base_key(&self) -> String {
        format!("base:{}", self.key)
    }

    pub fn read(&self) -> Result<Option<Typed>> {
        let drafts = self.cx.session().drafts()?;
        let find = |wanted: &str| drafts.iter().find(|(key, _)| key == wanted).map(|(_, text)| text.clone());
        Ok(find(&self.key).map(|text| Typed { text, base: find(&self.base_key()).unwrap_or_default() }))
    }

    fn write(&self, typed: Option<&Typed>) -> Result<()> {
        let session = self.cx.session();
        session.set_draft(&self.base_key(), typed.map(|typed| &*typed.base))?;
        Ok(session.set_draft(&self.key, typed.map(|typed| &*typed.text))?)
    }

    /// Opens the draft, or else `fresh`, in the editor, and hands what is typed to `save`.
    pub fn edit(&self, fresh: Typed, save: impl FnOnce(&Typed) -> Result) -> Result {
        let cx = self.cx;
        let earlier = self.read()?;
        if earlier.is_some() {
            cx.tell(|page| page.aside(cx.word("cli-draft-resumed")));
        }
        let start = earlier.as_ref().unwrap_or(&fresh);
        let file = TextFile::holding(&start.text)?;
        let is_finished = file.edit(&cx.home)?;
        let typed = match file.text() {
            Ok(text) => start.retyped(&text),
            Err(cause) => return Err(Failure::from(cause).followed_by(kept_in(file))),
        };
        // A dry run writes no draft, and one that was typed elsewhere meanwhile is not written over.
        let is_free = !cx.options.dry_run && self.read().is_ok_and(|now| now == earlier);
        if typed.text.trim().is_empty() || typed.text == typed.base {
            if is_free {
                self.write(None)?;
            }
            return Err(Failure::new("empty", Phrase::new("cli-editor-no-change")));
        }
        let is_drafted = is_free && self.write(Some(&typed)).is_ok();
        let stopped = || Err(Failure::new("not_confirmed", Phrase::new("cli-editor-stopped")));
        match if is_finished { save(&typed) } else { stopped() } {
            Ok(Exit::DONE) if is_drafted => self.write(None).map(|()| Exit::DONE),
            Ok(Exit::DONE) if !cx.options.dry_run => Ok(Exit::DONE),
            Ok(exit) => {
                cx.tell(|page| page.aside(cx.say(&kept_in(file))));
                Ok(exit)
            }
            // The draft is filed under an item that has gone, so running the command again would not find it.
            Err(failure) if matches!(failure.refusal(), Some(Refusal::NotFound { .. })) => {
                Err(failure.followed_by(kept_in(file)))
            }
            Err(failure) if is_drafted => Err(self.kept_after(failure)?),
            Err(failure) => Err(failure.followed_by(kept_in(file))),
        }
    }

    /// After a conflict the draft holds both sides, so that the next try can settle it.
    fn kept_after(&self, failure: Failure) -> Result<Failure> {
        let Some(Refusal::EditConflict { conflict }) = failure.refusal() else {
            return Ok(failure.followed_by(Phrase::new("cli-draft-kept")));
        };
        let text = conflict.keeping_both.clone().unwrap_or_else(|| conflict.keeping_mine.clone());
        self.write(Some(&Typed { text, base: conflict.current.clone() }))?;
        Ok(Failure::new("edit_conflict", Phrase::new("cli-draft-conflict")))
    }
}

fn kept_in(file: TextFile) -> Phrase {
    Phrase::new("cli-draft-in-file").with("path", &*file.keep())
}
