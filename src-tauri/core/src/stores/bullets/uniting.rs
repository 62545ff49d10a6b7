//! Taking in statements from another copy of a file. Their headings say which project they are about, so those come too.

use std::collections::HashSet;

use super::outline::{Outline, Part, Position, Shape};
use super::{Bullets, Conventions};

impl<C: Conventions> Bullets<C> {
    /// See [`crate::engine::Dialect::united`].
    pub(super) fn unite(&self, own: &str, other: &str, wanted: &[usize]) -> Option<String> {
        let mut united = Outline::of(own);
        let other = Outline::of(other);
        let wanted_parts = || wanted.iter().map(|&at| &other.parts[at]);
        // What a program has marked off as its own must stay between its markers.
        if wanted_parts().any(|part| part.shape == Shape::Layout && part.text.contains(char::is_alphanumeric))
        {
            return None;
        }
        // Any other heading was withheld.
        let allowed: HashSet<String> =
            united.parts.iter().chain(wanted_parts()).map(|part| part.body().into()).collect();
        let is_allowed = |part: &Part| allowed.contains(part.body());
        let headings = other.headings();
        for &at in wanted {
            let part = &other.parts[at];
            let mut sections = self.sections(&other, &headings[at]);
            let is_preamble = part.is_statement() && self.0.is_preamble(part.body());
            let is_bare_heading = matches!(part.shape, Shape::Heading(_)) && other.below(at).is_empty();
            if part.is_statement() && !is_preamble || is_bare_heading {
                sections.retain(|section| is_allowed(&section.heading));
                for section in &mut sections {
                    section.preamble.take_if(|preamble| !is_allowed(preamble));
                }
                united.insert(&sections, part, Position::Last);
            }
        }
        Some(united.text())
    }
}
