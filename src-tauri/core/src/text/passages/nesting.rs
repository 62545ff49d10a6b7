//! What is nested under an entry of an index. Left as it is when the entry goes, it would read as part of the one above.

use std::collections::HashSet;
use std::ops::Range;

use super::{Passage, after_marker, hash_of_words, passages};
use crate::model::Id;
use crate::text::{splice, without_bom};

pub(super) fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

/// A passage's text with each line up to `steps` spaces or tabs further left.
pub(super) fn moved_left(text: &str, steps: usize) -> String {
    text.split_inclusive('\n').map(|line| &line[indent(line).min(steps)..]).collect()
}

/// A bullet that later passages may be nested under.
struct Parent {
    indent: usize,
    steps: usize,
    goes: bool,
}

/// Tells how far left each passage of a text moves, if it is shown them all in their order.
#[derive(Default)]
pub(super) struct Nesting(Vec<Parent>);

impl Nesting {
    /// The children of a bullet that `goes` take its place.
    pub(super) fn steps(&mut self, passage: &str, goes: bool) -> usize {
        let own = indent(passage);
        self.0.retain(|parent| parent.indent < own);
        let steps = match self.0.last() {
            Some(parent) if parent.goes => parent.steps + own - parent.indent,
            Some(parent) => parent.steps,
            None => 0,
        };
        if after_marker(without_bom(passage)).is_some() {
            self.0.push(Parent { indent: own, steps, goes });
        }
        steps
    }
}

/// An index without some entries' lines, which are in their order. What was nested under each takes its place.
pub fn without_lines(text: &str, lines: &[Range<usize>]) -> String {
    let mut edits = Vec::from_iter(lines.iter().map(|line| (line.clone(), String::new())));
    let mut nesting = Nesting::default();
    for passage in passages(Id::default(), "", text) {
        let next = lines.get(lines.partition_point(|line| line.end <= passage.span.start));
        let goes = next.is_some_and(|line| line.start < passage.span.end);
        let own = &text[passage.span.clone()];
        let steps = nesting.steps(own, goes);
        if steps > 0 && !goes {
            edits.push((passage.span, moved_left(own, steps)));
        }
    }
    splice(text, edits)
}

/// `text`, in which the entries in `returned` have back under them what they have under them in `wanted`, as far as
/// that still follows them and says the same.
pub(super) fn nested_again(
    store: Id,
    here: &str,
    wanted: &str,
    text: &str,
    returned: &HashSet<Id>,
) -> String {
    let (had, has) = (passages(store, here, wanted), passages(store, here, text));
    let first_id = |passage: &Passage| passage.shares.first().map(|share| (share.id, share.nth));
    let mut edits = Vec::new();
    // The children of the entry that returned last, while the passages at hand are among them.
    let mut children: Vec<&str> = Vec::new();
    for passage in &has {
        let own = &text[passage.span.clone()];
        if let Some(at) = children.iter().position(|child| hash_of_words(child) == hash_of_words(own)) {
            let missing = &children[at][..indent(children[at]).saturating_sub(indent(own))];
            let lines = own.split_inclusive('\n').map(|line| format!("{missing}{line}"));
            edits.push((passage.span.clone(), lines.collect()));
            children.drain(..=at);
            continue;
        }
        children.clear();
        if first_id(passage).is_some_and(|(id, _)| returned.contains(&id)) {
            let below = had.iter().skip_while(|old| first_id(old) != first_id(passage)).skip(1);
            let below = below.map(|old| &wanted[old.span.clone()]);
            children.extend(below.take_while(|child| indent(child) > indent(own)));
        }
    }
    splice(text, edits)
}
