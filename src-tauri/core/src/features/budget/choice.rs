//! Choosing the steps that bring a file to its target: the least harmful first, and no more than it takes.

use jiff::civil::Date;

use super::{Candidate, Goal};
use crate::features::budget::compact::Remedy;
use crate::features::budget::compact::importance::Importance;
use crate::model::Unit;
use crate::text::cap;

/// How far a step is taken when the person has named no size. A size that they name is always pursued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Until {
    /// The usual target is reached.
    Target,
    /// The file fits its cap.
    Fits,
    /// It is only offered.
    Never,
}

impl Until {
    /// For a step that stops the agent from loading some text. Wording cannot show that a text does not matter, so
    /// the step is only offered unless the text says that it is finished.
    pub fn of(importance: Importance, is_plainly_finished: bool) -> Self {
        match importance {
            Importance::Finished if is_plainly_finished => Self::Target,
            Importance::JustFinished if is_plainly_finished => Self::Fits,
            _ => Self::Never,
        }
    }
}

/// What a step does to the file, in terms of the ledger's parts.
pub enum Effect {
    Shortens(usize),
    /// Takes parts out. All the steps that share a pointer add it once between them.
    Removes {
        parts: Vec<usize>,
        pointer: Option<usize>,
    },
}

pub struct Offer {
    pub candidate: Candidate,
    pub importance: Importance,
    pub until: Until,
    /// The latest day that a passage names.
    pub date: Option<Date>,
    pub effect: Effect,
}

/// A size in each of the goals' units.
type Size = Vec<usize>;

/// A stretch of the file that steps may shorten or remove.
struct Part {
    whole: Size,
    short: Size,
    is_short: bool,
    /// How many ticked steps remove it.
    removals: usize,
}

impl Part {
    fn size(&self, goal: usize) -> usize {
        if self.removals > 0 {
            0
        } else if self.is_short {
            self.short[goal]
        } else {
            self.whole[goal]
        }
    }
}

/// A line that leads to what was moved out.
struct Pointer {
    size: Size,
    /// How many ticked steps need it.
    users: usize,
}

/// The size that the file would have after the steps that are ticked so far.
pub struct Ledger {
    /// Each with its hard cap.
    goals: Vec<(Goal, Option<usize>)>,
    is_explicit: bool,
    /// Steps are sized on the text as written, so with all of it gone this may fall a little below zero.
    used: Vec<isize>,
    parts: Vec<Part>,
    pointers: Vec<Pointer>,
}

impl Ledger {
    pub fn new(goals: impl Iterator<Item = (Goal, Option<usize>)>, is_explicit: bool) -> Self {
        let goals: Vec<_> = goals.collect();
        let used = goals.iter().map(|(goal, _)| goal.used as isize).collect();
        Self { goals, is_explicit, used, parts: Vec::new(), pointers: Vec::new() }
    }

    fn size(&self, text: &str) -> Size {
        self.goals.iter().map(|(goal, _)| cap::size(text, goal.unit)).collect()
    }

    /// Enters a part of the file, with what it would be if it were shortened. Gives its number.
    pub fn part(&mut self, whole: &str, short: &str) -> usize {
        self.parts.push(Part {
            whole: self.size(whole),
            short: self.size(short),
            is_short: false,
            removals: 0,
        });
        self.parts.len() - 1
    }

    /// Enters a pointer whose words may come to `growth` more bytes than `line` has. Gives its number.
    pub fn pointer(&mut self, line: &str, growth: usize) -> usize {
        let size = |(goal, _): &(Goal, _)| match goal.unit {
            Unit::Lines => cap::size(line, Unit::Lines),
            unit => cap::size(line, unit) + growth,
        };
        self.pointers.push(Pointer { size: self.goals.iter().map(size).collect(), users: 0 });
        self.pointers.len() - 1
    }

    /// The size in one goal's unit of all that an effect concerns, as things stand.
    fn concerned(&self, effect: &Effect, goal: usize) -> isize {
        let size = match effect {
            Effect::Shortens(part) => self.parts[*part].size(goal),
            Effect::Removes { parts, pointer } => {
                let pointer = pointer.map(|it| &self.pointers[it]).filter(|pointer| pointer.users > 0);
                let parts: usize = parts.iter().map(|&part| self.parts[part].size(goal)).sum();
                parts + pointer.map_or(0, |pointer| pointer.size[goal])
            }
        };
        size as isize
    }

    fn set(&mut self, effect: &Effect, is_ticked: bool) {
        for goal in 0..self.goals.len() {
            self.used[goal] -= self.concerned(effect, goal);
        }
        let count = |counter: &mut usize| *counter = if is_ticked { *counter + 1 } else { *counter - 1 };
        match effect {
            Effect::Shortens(part) => self.parts[*part].is_short = is_ticked,
            Effect::Removes { parts, pointer } => {
                for &part in parts {
                    count(&mut self.parts[part].removals);
                }
                if let Some(pointer) = *pointer {
                    count(&mut self.pointers[pointer].users);
                }
            }
        }
        for goal in 0..self.goals.len() {
            self.used[goal] += self.concerned(effect, goal);
        }
    }

    /// The size in one goal's unit above which a step is called for.
    fn limit(&self, until: Until, goal: usize) -> isize {
        let (Goal { target, .. }, hard) = self.goals[goal];
        let limit = match (until, hard) {
            _ if self.is_explicit => target,
            (Until::Target, _) => target,
            (Until::Fits, Some(hard)) => hard,
            _ => usize::MAX,
        };
        isize::try_from(limit).unwrap_or(isize::MAX)
    }

    fn is_over(&self, until: Until, goal: usize) -> bool {
        self.used[goal] > self.limit(until, goal)
    }

    /// Whether a step saves something in a unit in which the file is too large. Its pointer is not held against
    /// it, since later steps may share that.
    fn helps(&self, offer: &Offer) -> bool {
        let saves = |goal: usize| match &offer.effect {
            Effect::Shortens(part) => self.parts[*part].short[goal] < self.parts[*part].size(goal),
            Effect::Removes { parts, .. } => parts.iter().any(|&part| self.parts[part].size(goal) > 0),
        };
        (0..self.goals.len()).any(|goal| self.is_over(offer.until, goal) && saves(goal))
    }

    /// The sizes that one more step would leave, if it would be the last that is needed.
    fn would_finish(&mut self, offer: &Offer) -> Option<Vec<isize>> {
        self.set(&offer.effect, true);
        let finishes = (0..self.goals.len()).all(|goal| !self.is_over(offer.until, goal));
        let left = finishes.then(|| self.used.clone());
        self.set(&offer.effect, false);
        left
    }

    /// Passages differ much in size, so the last one to go is the smallest of its like that is enough.
    fn best_fit(&mut self, offers: &[Offer], next: usize) -> usize {
        let is_passage = |offer: &Offer| matches!(offer.candidate.step, Remedy::Extract { .. });
        let wanted = &offers[next];
        if !is_passage(wanted) || self.would_finish(wanted).is_none() {
            return next;
        }
        // A later one does not go in place of an earlier one, however well it fits.
        let rank = |offer: &Offer| (offer.importance, offer.until, offer.date);
        let is_alike = |offer: &Offer| is_passage(offer) && rank(offer) == rank(wanted);
        let alike =
            (next..offers.len()).rev().filter(|&nth| is_alike(&offers[nth]) && !offers[nth].candidate.ticked);
        let enough = alike.filter_map(|nth| Some((self.would_finish(&offers[nth])?, nth)));
        enough.max_by(|(a, _), (b, _)| a.cmp(b)).map_or(next, |(_, nth)| nth)
    }

    /// Unticks the steps that gain nothing, and those of the most harmful sort that later ones made needless.
    fn give_back(&mut self, offers: &mut [Offer]) {
        let goals = 0..self.goals.len();
        let worst = offers.iter().filter(|offer| offer.candidate.ticked).map(|offer| offer.importance).max();
        // Pointers are sized generously, so with a size still missed, one that seems to gain nothing may yet do so.
        let is_short_of_bytes = self.is_explicit
            && goals
                .clone()
                .any(|goal| self.goals[goal].0.unit != Unit::Lines && self.is_over(Until::Target, goal));
        for offer in offers.iter_mut().rev().filter(|offer| offer.candidate.ticked) {
            if is_short_of_bytes && matches!(offer.effect, Effect::Removes { .. }) {
                continue;
            }
            let with = self.used.clone();
            self.set(&offer.effect, false);
            let is_missed = |goal: usize| {
                let Goal { used, target, .. } = self.goals[goal].0;
                let spares_worse = Some(offer.importance) != worst && used > target;
                self.used[goal] > with[goal] && (spares_worse || self.is_over(offer.until, goal))
            };
            if goals.clone().any(is_missed) {
                self.set(&offer.effect, true);
            } else {
                offer.candidate.ticked = false;
            }
        }
    }

    /// Whether the ticked steps leave the file over its cap, though the person has named no size to go by.
    pub fn is_left_over_cap(&self) -> bool {
        !self.is_explicit && (0..self.goals.len()).any(|goal| self.is_over(Until::Fits, goal))
    }

    /// Whether a text would be within the hard caps as the whole file.
    pub fn admits(&self, text: &str) -> bool {
        self.goals.iter().all(|(goal, hard)| hard.is_none_or(|hard| cap::size(text, goal.unit) <= hard))
    }

    /// A step that is taken only to make the file fit gains nothing if the file then does not.
    fn spare_if_still_over(&mut self, offers: &mut [Offer]) {
        if !self.is_left_over_cap() {
            return;
        }
        for offer in offers.iter_mut().filter(|offer| offer.candidate.ticked && offer.until == Until::Fits) {
            self.set(&offer.effect, false);
            offer.candidate.ticked = false;
        }
    }

    /// Ticks the offers that the target needs. Among those of equal importance, the order given is kept.
    pub fn choose(&mut self, mut offers: Vec<Offer>) -> Vec<Candidate> {
        offers.sort_by_key(|offer| offer.importance);
        // Doubtful steps wait for the second round, which also makes up for the bytes that pointers have added.
        for is_first_round in [true, false] {
            for next in 0..offers.len() {
                let waits = is_first_round && !self.is_explicit && offers[next].until != Until::Target;
                if !waits && !offers[next].candidate.ticked && self.helps(&offers[next]) {
                    let chosen = self.best_fit(&offers, next);
                    self.set(&offers[chosen].effect, true);
                    offers[chosen].candidate.ticked = true;
                }
            }
        }
        self.spare_if_still_over(&mut offers);
        self.give_back(&mut offers);
        let candidate =
            |offer: Offer| Candidate { precious: offer.importance > Importance::Ordinary, ..offer.candidate };
        offers.into_iter().map(candidate).collect()
    }
}
