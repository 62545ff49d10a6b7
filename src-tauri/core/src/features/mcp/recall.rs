//! One ranked search over all that an agent may see, within a size budget.

use std::borrow::Cow;

use super::{Scope, refusal};
use crate::disk::git;
use crate::features::search;
use crate::features::search::meaning::{Meaning, Nearness, Pace};
use crate::features::search::{Match, SearchQuery};
use crate::model::{Item, Kind, Result, Role, shortened};
use crate::stores::entries::queue;
use crate::stores::notes::names::slug_of;
use crate::text::{fold, js};

/// In characters.
pub const USUAL_BUDGET: usize = 6000;
/// Kept back from the budget for the closing line.
const CLOSING: usize = 130;

fn has_every_term(note: &Item, terms: &[String]) -> bool {
    let words = format!("{} {} {}", note.title, note.description().unwrap_or(""), note.text);
    let folded = fold(&js::collapse(&words));
    terms.iter().all(|term| folded.contains(term.as_str()))
}

impl Scope {
    /// Where an item is, in the words of the tool that opens it.
    fn address(&self, item: &Item) -> String {
        let role = self.snapshot.catalog.store(item.store).map_or(Role::Notes, |store| store.role);
        let day = item.date.map(|day| format!(" {day}")).unwrap_or_default();
        match role {
            Role::Notes if matches!(item.kind, Kind::Index | Kind::IndexText) => {
                format!("note index, store {}", item.store)
            }
            Role::Notes => format!("note {}, store {}", slug_of(&item.path), item.store),
            Role::Graph => format!("entity {}", item.title),
            Role::Skills => format!("skill {}", item.title),
            Role::ProjectLog => format!("project{day}"),
            Role::DailyLog => format!("daily{day}"),
            role => format!("{}{day}", queue::target_of(role).unwrap_or_default()),
        }
    }

    fn query(&self, words: &str) -> SearchQuery {
        let stores = self.snapshot.catalog.stores().filter(|store| self.reaches(store)).map(|store| store.id);
        SearchQuery { text: words.into(), stores: Some(stores.collect()), ..SearchQuery::default() }
    }

    /// What the words mean, if the person has installed the model.
    pub fn nearness(&self, meaning: &Meaning, words: &str) -> Result<Option<Nearness>> {
        let query = self.query(words);
        if query.is_exact() {
            return Ok(None);
        }
        meaning.nearness(&self.snapshot.catalog, |store| query.covers(store), &[words], Pace::Agent)
    }

    /// By words alone.
    pub fn recall(&self, words: &str, budget: usize, offset: usize) -> Result<String> {
        self.recall_with(words, None, budget, offset)
    }

    pub fn recall_with(
        &self,
        words: &str,
        nearness: Option<&Nearness>,
        budget: usize,
        offset: usize,
    ) -> Result<String> {
        if words.trim().is_empty() {
            return Err(refusal(
                "`query` is empty. Ask a question, or give a few words that the memory would hold.",
            ));
        }
        self.check_settings()?;
        let (catalog, branch) = (&self.snapshot.catalog, git::branch(&self.folder));
        let found = search::ranked_among(catalog, &self.query(words), nearness, |item| {
            self.sees(item) && self.applies_on(item, branch.as_ref()) && !super::skills::is_disabled(item)
        });
        let mut items: Vec<Cow<Item>> = found.items.iter().map(|item| self.as_given(item)).collect();
        // Finding a note by the words of a withheld line would give those words away.
        items.retain(|item| {
            matches!(item, Cow::Borrowed(_))
                || found.how(item) == Match::Exact && has_every_term(item, &found.terms)
        });
        if items.is_empty() {
            return Ok("Nothing found. Try other words.".into());
        }
        let mut text = found
            .instead()
            .map(|near| format!("Nothing as typed; these match \"{}\".\n", shortened(&near, 40)))
            .unwrap_or_default();
        let (mut room, mut next) = (budget.saturating_sub(CLOSING + text.chars().count()), offset);
        for item in items.iter().skip(offset) {
            // No one item crowds the others out.
            let share = (budget / 4).max(200);
            let body = match item.text.chars().count() <= share {
                true => item.text.trim().to_owned(),
                false => {
                    let around: String =
                        found.hit(catalog, item).snippet.into_iter().map(|part| part.text).collect();
                    // A note's excerpt may come from its index line, which it may share with a hidden note.
                    let store = catalog.store(item.store)?;
                    let is_clear = catalog.survey().hidden_lines(store, &around).is_empty();
                    let around = if is_clear { around } else { js::collapse(&item.text) };
                    format!("(excerpt) {}", shortened(&around, share))
                }
            };
            let source = Self::source(catalog.store(item.store)?);
            let how = match found.how(item) {
                Match::Exact => "",
                Match::Partial => " · partial match",
                Match::Meaning => " · near in meaning",
            };
            let line =
                format!("- [{} · from {source}{how}] {}", self.address(item), body.replace('\n', "\n  "));
            let line = if next == offset { shortened(&line, room.saturating_sub(2)) } else { line };
            let Some(left) = room.checked_sub(line.chars().count() + 1) else { break };
            (text, room, next) = (text + &line + "\n", left, next + 1);
        }
        if next < items.len() {
            text += &format!(
                "({} more did not fit. Add a word, raise `budget`, or repeat with offset={next}.)",
                items.len() - next
            );
        }
        Ok(if text.is_empty() { "Nothing further.".into() } else { text.trim_end().into() })
    }
}
