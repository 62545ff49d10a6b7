//! The lists in `cues.txt`, which explains each.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::text::agreement::lexicon::stem;

/// The most words that a listed phrase has. A Chinese character counts as one.
pub const LONGEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Filler,
    Detail,
    Denial,
    Hedge,
    Past,
    Addition,
    Bound,
    Default,
    Several,
    Change,
    Condition,
    Reason,
    State(State),
}

/// One of several values that rule each other out, such as "done" or "pnpm".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub set: usize,
    pub value: usize,
}

/// "Must": a sentence that says to do something means this too.
pub const REQUIRED: State = State { set: 0, value: 0 };

#[derive(Default)]
pub struct Cues {
    spelled: HashMap<String, Cue>,
    stems: HashMap<String, Cue>,
    labels: Vec<&'static str>,
}

pub static CUES: LazyLock<Cues> = LazyLock::new(|| Cues::parse(include_str!("cues.txt")));

impl Cues {
    fn parse(text: &'static str) -> Self {
        let mut cues = Self::default();
        let mut section = "";
        let mut sets = 0;
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match section {
                _ if line.starts_with('[') => section = line,
                "[fillers]" => cues.add(line, Cue::Filler),
                "[details]" => cues.add(line, Cue::Detail),
                "[denials]" => cues.add(line, Cue::Denial),
                "[hedges]" => cues.add(line, Cue::Hedge),
                "[past]" => cues.add(line, Cue::Past),
                "[additions]" => cues.add(line, Cue::Addition),
                "[bounds]" => cues.add(line, Cue::Bound),
                "[defaults]" => cues.add(line, Cue::Default),
                "[several]" => cues.add(line, Cue::Several),
                "[changes]" => cues.add(line, Cue::Change),
                "[conditions]" => cues.add(line, Cue::Condition),
                "[reasons]" => cues.add(line, Cue::Reason),
                "[labels]" => cues.labels.extend(line.split_whitespace()),
                _ => {
                    for (value, words) in line.split('|').enumerate() {
                        cues.add(words, Cue::State(State { set: sets, value }));
                    }
                    sets += 1;
                }
            }
        }
        cues
    }

    fn add(&mut self, words: &str, cue: Cue) {
        for word in words.split_whitespace() {
            self.spelled.insert(word.into(), cue);
            self.spelled.insert(word.replace('_', " "), cue);
            // "Merged" is a state and "merge" is not, so a word that is listed in one form matches only in that.
            let is_plain_form = !word.ends_with("ed") && !word.ends_with("ing") && !word.ends_with("ly");
            let is_inflected = matches!(cue, Cue::Filler | Cue::Detail | Cue::Denial);
            if word.is_ascii() && word.len() > 2 && is_plain_form && is_inflected {
                self.stems.entry(stem(word)).or_insert(cue);
            }
        }
    }

    /// Of a word or phrase in lower case.
    pub fn of(&self, words: &str) -> Option<Cue> {
        let is_weekdays = words.ends_with("days");
        let words = if is_weekdays { &words[..words.len() - 1] } else { words };
        match self.spelled.get(words) {
            // A short word is too often another's stem: "not" and "notes".
            None if words.len() > 3 => self.stems.get(&stem(words)).copied(),
            found => found.copied(),
        }
    }

    pub fn is_label(&self, word: &str) -> bool {
        self.labels.contains(&word) || word.strip_suffix('s').is_some_and(|one| self.labels.contains(&one))
    }
}
