//! The last resort for an index that no gentler step brings within its cap.

use super::Index;
use crate::engine::NoteShape;
use crate::features::budget::Candidate;
use crate::features::budget::choice::Ledger;
use crate::features::budget::compact::{Remedy, overflow};
use crate::model::{Id, Phrase};
use crate::text::splice;

impl Index<'_> {
    /// Proposes to move all that is not loaded into one note, if the index then fits with all that is.
    pub(super) fn propose_overflow(
        &self,
        ledger: &Ledger,
        first_unloaded_line: u32,
        candidates: &mut Vec<Candidate>,
    ) {
        let Some(start) = overflow::start(&self.outline, first_unloaded_line) else { return };
        let (kept, moved) = self.outline.text.split_at(start);
        let gaps = self.outline.spacing().into_iter().filter(|gap| gap.end <= start);
        let tightened = splice(kept, gaps.map(|gap| (gap, String::new())).collect());
        let fits = ledger.admits(&(tightened + &overflow::longest_pointer(&self.outline, start)));
        if !fits || !self.can_leave(moved) || self.must_list_a_note_after(start) {
            return;
        }

        let lines: Vec<u32> = self.lines_of(&(start..self.outline.text.len())).collect();
        // The other steps would no longer find these lines, and the index fits without any of them.
        candidates.retain(|it| it.step == Remedy::Tighten || it.lines.iter().all(|line| *line < lines[0]));
        for candidate in candidates.iter_mut() {
            candidate.ticked = candidate.step == Remedy::Tighten;
        }
        let step = Remedy::Overflow { bytes: moved.len(), end: Id::of(moved) };
        let title = Phrase::new("budget-overflow").with("line", lines[0] as usize);
        let reasons = vec![Phrase::new("budget-why-unloaded")];
        candidates.insert(0, Candidate { lines, ticked: true, ..Candidate::new(step, &[], title, reasons) });
    }

    /// Engramory wants every note's line in the index itself.
    fn must_list_a_note_after(&self, start: usize) -> bool {
        let open_store = self.snapshot.catalog.survey().open_store(self.store.id);
        open_store.is_ok_and(|it| it.format.capabilities().notes == Some(NoteShape::Dated))
            && self.outline.entries.last().is_some_and(|entry| entry.span.start >= start)
    }
}
