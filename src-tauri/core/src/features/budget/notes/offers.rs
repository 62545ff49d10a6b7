//! The ways of making room in an index. Among things of equal importance they come in Engramory's order: prose into
//! notes, duplicates merged, cold notes archived.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::Index;
use crate::features::budget::choice::{Effect, Ledger, Offer, Until};
use crate::features::budget::compact::hook::Kept;
use crate::features::budget::compact::importance::Importance;
use crate::features::budget::compact::outline::Entry;
use crate::features::budget::compact::passage::Passage;
use crate::features::budget::compact::topic::Topic;
use crate::features::budget::compact::{Remedy, hook, importance, passage, record, topic};
use crate::features::budget::{Candidate, age, age_reason, days_since, importance_reason, is_free, with_age};
use crate::features::companion::changes;
use crate::features::display::mentions::Mentions;
use crate::features::duplicates;
use crate::model::{Id, Item, Phrase, shortened};
use crate::stores::notes::{ARCHIVE, INDEX, bloat, names, type_of};
use crate::text::{credential, index, line_ending, links};

/// What a pointer may gain over one with no hook: a dash, a count and keywords, and a number in its file's name.
const POINTER_GROWTH: usize = topic::KEYWORDS + 10;
/// How many bytes of a note's opening are taken to say what it is.
const OPENING: usize = 200;

/// A note that has lines of its own in the index.
struct Listed<'a> {
    note: &'a Item,
    entries: Vec<&'a Entry<'a>>,
    /// Its number in the ledger.
    part: usize,
    /// The hook that shortening would leave.
    short: Option<hook::Shortened>,
    /// By its wording alone.
    worded: Importance,
    /// Its age taken into account.
    importance: Importance,
    /// Its lines say that the work is over, and nothing that may still hold.
    is_plainly_finished: bool,
}

impl Listed<'_> {
    fn title(&self) -> &str {
        let label = self.entries[0].pointer.link.label;
        if label.is_empty() { &self.note.title } else { label }
    }

    fn note_type(&self) -> &str {
        topic::type_of(self.note, self.entries[0]).unwrap_or("")
    }
}

struct Offers<'a> {
    index: &'a Index<'a>,
    ledger: Ledger,
    offers: Vec<Offer>,
    /// The blank lines around headings, by where they start, each with its number in the ledger.
    gaps: BTreeMap<usize, (Range<usize>, usize)>,
    first_unloaded_line: Option<u32>,
}

impl<'a> Index<'a> {
    pub fn propose(&'a self, mut ledger: Ledger, first_unloaded_line: Option<u32>) -> Vec<Candidate> {
        let mut gaps = BTreeMap::new();
        for gap in self.outline.spacing() {
            let part = ledger.part(&self.outline.text[gap.clone()], "");
            gaps.insert(gap.start, (gap, part));
        }
        let mut offers = Offers { index: self, ledger, offers: Vec::new(), gaps, first_unloaded_line };
        let free = self.listed.iter().filter(|(note, _)| is_free(self.snapshot, note));
        let mut listed: Vec<Listed> = free.map(|(note, places)| offers.enter(note, places)).collect();
        self.mark_latest(&mut listed);
        self.sort_coldest_first(&mut listed);
        let can_leave =
            |one: &&Listed| !self.ties.held.contains(&one.note.id) && !changes::is_lasting(one.note_type());
        let mut leaving: Vec<&Listed> = listed.iter().filter(can_leave).collect();

        offers.shorten(&listed, Kept::All);
        offers.shorten(&listed, Kept::FirstSentence);
        offers.extract();
        offers.merge(&leaving);
        offers.shorten(&listed, Kept::Nothing);
        leaving.retain(|one| !self.ties.carrying.contains(&one.note.id));
        offers.archive(&leaving);
        offers.tighten();
        let mut candidates = offers.ledger.choose(offers.offers);
        if let Some(cut) = first_unloaded_line.filter(|_| offers.ledger.is_left_over_cap()) {
            self.propose_overflow(&offers.ledger, cut, &mut candidates);
        }
        candidates.extend(self.splits());
        candidates
    }

    /// The notes of a project's last weeks say where it stands, however long ago it paused. That holds only if
    /// they are a few among many.
    fn mark_latest(&self, listed: &mut [Listed]) {
        let day = |one: &Listed| one.note.date.filter(|_| one.note_type() != "moment");
        let Some(last) = listed.iter().filter_map(day).max() else { return };
        let is_late = |one: &Listed| {
            day(one).is_some_and(|day| importance::days_between(day, last) <= importance::RECENT_DAYS)
        };
        if listed.iter().filter(|one| is_late(one)).count() * 5 > listed.len() {
            return;
        }
        for one in listed.iter_mut().filter(|one| is_late(one)) {
            one.importance = one.importance.touched_lately();
        }
    }

    /// A note that was used is warmer than any that shows no use. Then the older it is and the fewer others link to
    /// it, the colder. A date in its line tells apart files that were all written at once, as by a checkout.
    fn sort_coldest_first(&self, listed: &mut [Listed]) {
        listed.sort_by_cached_key(|one| {
            let links = self.ties.inward.get(&one.note.id).unwrap_or(&0);
            let coldness = (age(self.snapshot, one.note).unwrap_or(0) + 1) * 100 / (links + 1);
            let named = importance::latest_date(&self.outline.text[one.entries[0].span.clone()]);
            let holds_rules = Importance::of(&one.note.text, &[]).is_standing();
            let last_use = self.used.get(&one.note.id).map(|days| Reverse(*days));
            (one.worded, holds_rules, last_use, Reverse(coldness), named.is_none(), named)
        });
    }

    /// Splitting spares the agent a long read but gains the index nothing, so it is only offered.
    fn splits(&self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &note in self.notes.values() {
            let bytes = self.ties.bytes[&note.id];
            let stays_whole = bytes <= bloat::BLOATED
                || !is_free(self.snapshot, note)
                || self.ties.carrying.contains(&note.id)
                || type_of(note).is_some_and(changes::is_lasting);
            if !stays_whole && let Some((_, record)) = record::split(&note.text) {
                let why = Phrase::new("budget-why-bloated").with("count", bytes).with("record", record.len());
                let step = Remedy::Split { item: note.into() };
                candidates.push(Candidate::new(step, &[note], Phrase::verbatim(&note.title), vec![why]));
            }
        }
        candidates
    }
}

impl<'a> Offers<'a> {
    /// Weighs a note, and enters its lines in the ledger.
    fn enter(&mut self, note: &'a Item, places: &[usize]) -> Listed<'a> {
        let Index { outline, snapshot, .. } = self.index;
        let entries: Vec<&Entry> = places.iter().map(|&place| &outline.entries[place]).collect();
        let mut whole = String::new();
        let mut after = String::new();
        let mut short = None;
        for entry in &entries {
            let text = &outline.text[entry.span.clone()];
            let own = hook::shortened(outline, entry);
            whole.push_str(text);
            after.push_str(own.as_ref().map_or(text, |own| &own.line));
            short = short.or(own);
        }
        let opening = &note.text[..note.text.floor_char_boundary(OPENING)];
        let headings: Vec<&str> =
            entries.iter().flat_map(|entry| outline.headings_over(entry.block)).collect();
        let said = Importance::of(&format!("{whole}\n{}", note.description().unwrap_or("")), &headings);
        let by_type = match topic::type_of(note, entries[0]) {
            Some("user" | "self") => Importance::AboutYou,
            Some("feedback") => Importance::Rule,
            // A note that opens with a rule is one, whatever its line says.
            _ if Importance::of(opening.lines().next().unwrap_or(""), &[]).is_standing() => Importance::Rule,
            _ => Importance::Finished,
        };
        let worded = said.max(by_type);
        let named = importance::latest_date(&whole).map(|day| days_since(snapshot, day));
        let importance = with_age(with_age(worded, age(snapshot, note)), named);
        let is_spent = |entry: &&Entry| {
            let headings = outline.headings_over(entry.block);
            topic::type_of(note, entry) != Some("reference")
                && importance::is_plainly_finished(&hook::words(outline, entry), &headings)
        };
        let is_plainly_finished = entries.iter().all(is_spent);
        let part = self.ledger.part(&whole, &after);
        Listed { note, entries, part, short, worded, importance, is_plainly_finished }
    }

    /// Adds an offer. Lines past the cut-off are not loaded as it is, so they may always go to make the file fit.
    fn offer(
        &mut self,
        candidate: Candidate,
        importance: Importance,
        until: Until,
        effect: Effect,
    ) -> &mut Offer {
        let is_unloaded =
            self.first_unloaded_line.is_some_and(|cut| candidate.lines.iter().all(|&line| line >= cut));
        let until = if is_unloaded { until.min(Until::Fits) } else { until };
        self.offers.push_mut(Offer { candidate, importance, until, date: None, effect })
    }

    fn candidate(&self, step: Remedy, notes: &[&Listed], title: Phrase, reasons: Vec<Phrase>) -> Candidate {
        let entries = notes.iter().flat_map(|one| &one.entries);
        let items: Vec<&Item> = notes.iter().map(|one| one.note).collect();
        Candidate {
            lines: entries.flat_map(|entry| self.index.lines_of(&entry.span)).collect(),
            ..Candidate::new(step, &items, title, reasons)
        }
    }

    fn shorten(&mut self, listed: &[Listed], kept: Kept) {
        for one in listed {
            let Some(short) = one.short.as_ref().filter(|short| short.kept == kept) else { continue };
            let longest = one.entries.iter().map(|entry| entry.span.len()).max().unwrap_or(0);
            let mut reasons = vec![match kept {
                Kept::All => Phrase::new("budget-why-wrapped"),
                _ => Phrase::new("budget-why-long").with("count", longest),
            }];
            // Joining wrapped lines takes no word away, whatever they say.
            let importance = if kept == Kept::All { Importance::Finished } else { one.importance };
            if kept != Kept::All {
                reasons.push(Phrase::new("budget-why-hook").with("hook", credential::mask(&short.hook)));
                reasons.extend(importance_reason(importance));
            }
            let step = Remedy::Shorten { item: one.note.into() };
            let candidate = self.candidate(step, &[one], Phrase::verbatim(one.title()), reasons);
            let until = if kept == Kept::All { Until::Target } else { Until::Never };
            self.offer(candidate, importance, until, Effect::Shortens(one.part));
        }
    }

    /// A passage matters as much as the notes that it is the way to.
    fn importance_of(&self, passage: &Passage) -> Importance {
        let Index { snapshot, notes, .. } = self.index;
        let days = passage.date.map(|day| days_since(snapshot, day));
        let mut importance = with_age(passage.importance, days);
        for link in links::links(&passage.text) {
            if let links::Resolved::Inside(name) = links::resolve(INDEX, link.target)
                && let Some(note) = notes.get(&name)
            {
                importance = match type_of(note) {
                    Some("user") => importance.max(Importance::AboutYou),
                    Some("feedback") => importance.max(Importance::Rule),
                    _ => with_age(importance, age(snapshot, note)),
                };
            }
        }
        if passage.is_preface { importance.max(Importance::Rule) } else { importance }
    }

    /// Why a passage would be as good as lost in a note of its own.
    fn doubt_about(&self, passage: &Passage, heading: &str) -> Option<Phrase> {
        let is_dead = |link: &links::Link| match links::resolve(INDEX, link.target) {
            links::Resolved::Inside(name) => {
                name.ends_with(".md") && !name.contains('/') && !self.index.notes.contains_key(&name)
            }
            _ => false,
        };
        if links::links(&passage.text).iter().any(is_dead) {
            // The line is all that is left of the note, and Health looks for broken pointers only in the index.
            Some(Phrase::new("budget-why-missing"))
        } else if heading.is_empty() && !passage.is_preface {
            Some(Phrase::new("budget-why-no-heading"))
        } else {
            None
        }
    }

    fn extract(&mut self) {
        let Index { outline, notes, .. } = self.index;
        let mut passages = passage::passages(outline, &|name| notes.contains_key(name));
        passages.retain(|passage| self.index.can_leave(&passage.text));
        // Those of finished sections, the oldest of those that are dated, then the largest, which makes for the fewest new notes.
        passages.sort_by_cached_key(|passage| {
            let is_past = importance::tells_of_finished_work(passage::heading_of(outline, passage.section));
            (passage.importance, !is_past, passage.date.is_none(), passage.date, Reverse(passage.text.len()))
        });
        let is_chinese = passage::is_chinese(outline.text);
        let mut pointers = HashMap::new();
        for passage in &passages {
            let heading = passage::heading_of(outline, passage.section);
            let pointer = *pointers.entry(passage.section).or_insert_with(|| {
                let (title, name) = passage::naming(heading, is_chinese);
                let line = index::line(&title, &links::target(INDEX, &format!("{name}.md")), "");
                self.ledger.pointer(&(line + line_ending(outline.text)), POINTER_GROWTH)
            });
            let importance = self.importance_of(passage);
            let filled = passage.text.lines().filter(|line| !line.trim().is_empty()).count();
            let first =
                passage.text.trim_start().lines().next().unwrap_or("").trim_start_matches(['-', '>', ' ']);
            let opening = shortened(&credential::mask(first), 60);
            let mut reasons =
                vec![Phrase::new("budget-why-passage").with("count", filled).with("opening", &*opening)];
            if passage.is_preface && !passage.importance.is_standing() {
                reasons.push(Phrase::new("budget-why-preface"));
            } else {
                reasons.extend(importance_reason(importance));
            }
            let doubt = self.doubt_about(passage, heading);
            let is_doubtful = doubt.is_some();
            reasons.extend(doubt);
            let title = Phrase::verbatim(if heading.is_empty() { &opening } else { heading });
            let candidate = Candidate {
                lines: passage.spans.iter().flat_map(|span| self.index.lines_of(span)).collect(),
                ..Candidate::new(Remedy::Extract { passage: passage.id }, &[], title, reasons)
            };
            let mut parts = Vec::new();
            for span in &passage.spans {
                // The gap under a heading goes with either step, and must count once.
                let mut start = span.start;
                if let Some((gap, part)) = self.gaps.get(&start) {
                    parts.push(*part);
                    start = gap.end;
                }
                parts.push(self.ledger.part(&outline.text[start..span.end], ""));
            }
            let is_spent = !is_doubtful && importance::is_plainly_finished(&passage.text, &[heading]);
            let effect = Effect::Removes { parts, pointer: Some(pointer) };
            self.offer(candidate, importance, Until::of(importance, is_spent), effect).date = passage.date;
        }
    }

    fn hooks(&self, listed: &Listed) -> Vec<String> {
        listed.entries.iter().map(|entry| hook::words(&self.index.outline, entry)).collect()
    }

    fn merge(&mut self, listed: &[&Listed]) {
        let mut mergeable: Vec<&Listed> =
            listed.iter().copied().filter(|one| one.note_type() != "moment").collect();
        mergeable.sort_by_key(|one| Reverse((one.importance, one.note.text.len(), one.note.date)));
        let by_id: HashMap<Id, &Listed> = mergeable.iter().map(|one| (one.note.id, *one)).collect();
        let mut groups = duplicates::groups(&Vec::from_iter(mergeable.iter().map(|one| one.note)));
        groups.sort_by_key(|group| Reverse(group.percent));
        for duplicates::Group { items, percent, .. } in groups {
            let keep = by_id[&items[0].id];
            for other in items[1..].iter().map(|other| by_id[&other.id]) {
                let alike = Phrase::new("budget-why-alike").with("percent", usize::from(percent));
                let mut reasons = vec![alike.with("other", keep.title())];
                reasons.extend(importance_reason(other.importance));
                let step = Remedy::Merge { keep: keep.note.into(), others: vec![other.note.into()] };
                let candidate = self.candidate(step, &[other], Phrase::verbatim(other.title()), reasons);
                let effect = Effect::Removes { parts: vec![other.part], pointer: None };
                let is_repeat = other.note.text == keep.note.text && self.hooks(other) == self.hooks(keep);
                let until = if is_repeat { Until::Target } else { Until::Never };
                self.offer(candidate, other.importance, until, effect);
            }
        }
    }

    /// Past months of moments from the oldest, then each other note in the order given.
    fn archive(&mut self, listed: &[&Listed]) {
        let Index { snapshot, outline, .. } = self.index;
        let this_month = Topic::Month(snapshot.now.year(), snapshot.now.month());
        let mut months = BTreeMap::<Topic, Vec<&Listed>>::new();
        let mut single = Vec::new();
        for &one in listed {
            match Topic::of(one.note, one.entries[0], outline) {
                Some(month @ Topic::Month(..)) if month < this_month => {
                    months.entry(month).or_default().push(one)
                }
                Some(topic @ Topic::Named(_)) => single.push((topic, vec![one])),
                _ => {}
            }
        }
        let named_in_prose = self.named_in_prose();
        let is_chinese = index::is_chinese(outline.text);
        let mut pointers = HashMap::new();
        for (topic, notes) in months.into_iter().chain(single) {
            let pointer = *pointers.entry(topic.clone()).or_insert_with(|| match topic.listed(outline) {
                Some(_) => self.ledger.pointer("", POINTER_GROWTH),
                None => {
                    self.ledger.pointer(&(topic.pointer(is_chinese, ARCHIVE, &[]) + "\n"), POINTER_GROWTH)
                }
            });
            let one = notes[0];
            let step = Remedy::Archive { items: notes.iter().map(|one| one.note.into()).collect() };
            let effect =
                Effect::Removes { parts: notes.iter().map(|one| one.part).collect(), pointer: Some(pointer) };
            if matches!(topic, Topic::Month(..)) {
                let title = Phrase::new("budget-month").with("month", topic.name());
                let why = Phrase::new("budget-why-month").with("count", notes.len());
                let candidate = self.candidate(step, &notes, title, vec![why]);
                self.offer(candidate, Importance::Finished, Until::Target, effect);
                continue;
            }
            let links = *self.index.ties.inward.get(&one.note.id).unwrap_or(&0);
            let mut reasons: Vec<Phrase> = age(snapshot, one.note).map(age_reason).into_iter().collect();
            let used = self.index.used.get(&one.note.id);
            reasons.extend(used.map(|days| Phrase::new("budget-why-used").with("count", *days)));
            reasons.push(Phrase::new("budget-why-links").with("count", links));
            reasons.extend(importance_reason(one.importance));
            let is_named = named_in_prose.names_exactly(names::slug_of(&one.note.path));
            if is_named {
                reasons.push(Phrase::new("budget-why-named"));
            }
            let candidate = self.candidate(step, &notes, Phrase::verbatim(one.title()), reasons);
            let until = Until::of(one.importance, one.is_plainly_finished && !is_named);
            self.offer(candidate, one.importance, until, effect);
        }
    }

    /// The files that the index names outside its entries. Such a name cannot follow its note into the archive.
    fn named_in_prose(&self) -> Mentions {
        let outline = &self.index.outline;
        let entries: HashSet<usize> = outline.entries.iter().map(|entry| entry.block).collect();
        let prose = outline.blocks.iter().enumerate().filter(|(place, _)| !entries.contains(place));
        Mentions::of(&Vec::from_iter(prose.map(|(_, block)| block.text)).join("\n"))
    }

    /// The blank lines beside headings count towards the cap and say nothing.
    fn tighten(&mut self) {
        if self.gaps.is_empty() {
            return;
        }
        let lines: Vec<u32> = self.gaps.values().flat_map(|(gap, _)| self.index.lines_of(gap)).collect();
        let title = Phrase::new("budget-blank-lines").with("count", lines.len());
        let why = Phrase::new("budget-why-blank");
        let candidate = Candidate { lines, ..Candidate::new(Remedy::Tighten, &[], title, vec![why]) };
        let parts = self.gaps.values().map(|(_, part)| *part).collect();
        self.offer(candidate, Importance::Ordinary, Until::Target, Effect::Removes { parts, pointer: None });
    }
}
