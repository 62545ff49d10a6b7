//! Making room in an index, in Engramory's order: prose into notes, duplicates merged, cold notes archived, records split off.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::ties::Ties;
use super::{Candidate, CutOff, Ledger, Line, age, age_reason, is_free};
use crate::disk;
use crate::format::{index, lean};
use crate::model::{Gauge, Id, Item, Phrase, Store, Target};
use crate::owner::notes::{ARCHIVE, names, type_of};
use crate::text::{invisible::reveal, without_bom};
use crate::view::{Scene, duplicates};
use crate::write::compact::outline::{Entry, Outline};
use crate::write::compact::topic::{self, Topic};
use crate::write::compact::{Remedy, record};
use crate::write::companion;

/// What a list's pointer may gain over that of an empty list: a count, a colon and keywords.
const POINTER_GROWTH: usize = topic::KEYWORDS + 8;

pub struct Index<'a> {
    scene: &'a Scene,
    outline: Outline<'a>,
    /// Where each line starts.
    starts: Vec<usize>,
    /// The live notes that have lines of their own, with the places of their entries.
    listed: Vec<(&'a Item, Vec<usize>)>,
    notes: &'a [&'a Item],
    ties: Ties,
}

/// A note that has lines of its own.
#[derive(Clone)]
struct Listed<'a> {
    note: &'a Item,
    entries: Vec<&'a Entry<'a>>,
}

impl Listed<'_> {
    fn title(&self) -> &str {
        Some(self.entries[0].pointer.link.label).filter(|label| !label.is_empty()).unwrap_or(&self.note.title)
    }

    fn note_type(&self) -> &str {
        topic::type_of(self.note, self.entries[0]).unwrap_or("")
    }
}

impl<'a> Index<'a> {
    pub fn of(scene: &'a Scene, store: &Store, text: &'a str, notes: &'a [&'a Item]) -> Self {
        let outline = Outline::of(text);
        let mut places = HashMap::<&str, Vec<usize>>::new();
        outline
            .entries
            .iter()
            .enumerate()
            .for_each(|(at, entry)| places.entry(&entry.name).or_default().push(at));
        let mentioned: HashSet<&str> = outline.mentioned.iter().map(String::as_str).collect();
        let ties = Ties::of(&scene.catalog, store, notes, |name| {
            places.contains_key(name) || mentioned.contains(name)
        });
        let own = |note: &&'a Item| Some((*note, places.remove(&*disk::relative(&note.path, &store.path))?));
        let mut listed: Vec<_> = notes.iter().filter_map(own).collect();
        listed.sort_by_key(|(_, places)| places[0]);
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { scene, outline, starts, listed, notes, ties }
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|start| *start <= offset) as u32
    }

    fn lines_of(&self, span: &Range<usize>) -> impl Iterator<Item = u32> + use<> {
        self.line_at(span.start)..=self.line_at(span.end - 1)
    }

    pub fn lines(&self) -> Vec<Line> {
        let own = self
            .listed
            .iter()
            .flat_map(|(note, places)| places.iter().map(|at| (&self.outline.entries[*at], note.id)));
        let notes: HashMap<u32, Id> =
            own.map(|(entry, note)| (self.line_at(entry.span.start), note)).collect();
        let lines = without_bom(self.outline.text).lines().zip(1..);
        lines
            .map(|(text, number)| Line { number, text: reveal(text), item: notes.get(&number).copied() })
            .collect()
    }

    pub fn cut_off(&self, gauge: &Gauge) -> Option<CutOff> {
        let line = gauge.cut_at?;
        let pointers = index::pointers(self.outline.text).into_iter();
        let unloaded = pointers
            .filter(|pointer| self.starts.get(line - 1).is_some_and(|cut| pointer.line.start >= *cut));
        let unloaded = unloaded.map(|pointer| pointer.link.label.into()).collect();
        Some(CutOff { reader: gauge.reader.clone(), line: line as u32, unloaded })
    }

    pub fn propose(&self, ledger: Ledger) -> Vec<Candidate> {
        let free = self.listed.iter().filter(|(note, _)| is_free(self.scene, note));
        let entries = |places: &[usize]| places.iter().map(|at| &self.outline.entries[*at]).collect();
        let mut listed: Vec<Listed> =
            free.map(|(note, places)| Listed { note, entries: entries(places) }).collect();
        let mut proposal =
            Proposal { index: self, ledger, shortened: HashMap::new(), candidates: Vec::new() };
        listed.iter().for_each(|one| proposal.shorten(one));
        proposal.extract();
        listed
            .retain(|one| !self.ties.held.contains(&one.note.id) && !companion::is_lasting(one.note_type()));
        proposal.merge(&mut listed);
        listed.retain(|one| !self.ties.carrying.contains(&one.note.id));
        proposal.archive(listed);
        proposal.split();
        proposal.candidates
    }
}

struct Proposal<'a> {
    index: &'a Index<'a>,
    ledger: Ledger,
    /// What the entries that start at these offsets have become.
    shortened: HashMap<usize, String>,
    candidates: Vec<Candidate>,
}

impl<'a> Proposal<'a> {
    /// What the index says of some notes, after the steps that are ticked so far.
    fn text_of(&self, notes: &[Listed]) -> String {
        let now = |entry: &&Entry| {
            let text = self
                .shortened
                .get(&entry.span.start)
                .map_or(&self.index.outline.text[entry.span.clone()], String::as_str);
            format!("{text}{}", if text.ends_with('\n') { "" } else { "\n" })
        };
        notes.iter().flat_map(|one| &one.entries).map(now).collect()
    }

    fn offer(
        &mut self,
        step: Remedy,
        notes: &[Listed],
        title: Phrase,
        reasons: Vec<Phrase>,
    ) -> &mut Candidate {
        let lines = notes
            .iter()
            .flat_map(|one| &one.entries)
            .flat_map(|entry| self.index.lines_of(&entry.span))
            .collect();
        let items: Vec<&Item> = notes.iter().map(|one| one.note).collect();
        self.candidates.push_mut(Candidate { lines, ..Candidate::new(step, &items, title, reasons) })
    }

    /// A leaky line is mended even in an index that has room.
    fn shorten(&mut self, one: &Listed) {
        let outline = &self.index.outline;
        let short =
            |entry: &&'_ Entry| Some((entry.span.clone(), outline.shortened(entry, one.note.description())?));
        let edits: Vec<_> = one.entries.iter().filter_map(short).collect();
        let Some(longest) = edits.iter().map(|(span, _)| outline.text[span.clone()].trim_end().len()).max()
        else {
            return;
        };
        let ticked = one.entries.iter().any(|entry| outline.is_leaky(entry))
            || edits.iter().any(|(span, short)| self.ledger.gains(&outline.text[span.clone()], short));
        for (span, short) in edits.into_iter().filter(|_| ticked) {
            self.ledger.replace(&outline.text[span.clone()], &short);
            self.shortened.insert(span.start, short);
        }
        let (step, why) = (
            Remedy::Shorten { item: one.note.into() },
            Phrase::new("budget-why-long").with("count", longest),
        );
        self.offer(step, std::slice::from_ref(one), Phrase::verbatim(one.title()), vec![why]).ticked = ticked;
    }

    fn extract(&mut self) {
        let mut passages: Vec<_> = self.index.outline.prose.iter().collect();
        passages.sort_by_key(|prose| Reverse(prose.text.len()));
        let mut seen = HashSet::new();
        for prose in passages.into_iter().filter(|prose| seen.insert(prose.text)) {
            let line = index::line(
                &prose.title,
                &format!("{}-99.md", names::from_title(&prose.title)),
                &prose.hook(),
            );
            let ticked = self.ledger.gains(prose.text, &line);
            if ticked {
                self.ledger.replace(prose.text, &line);
            }
            let why = Phrase::new("budget-why-prose").with("count", prose.text.lines().count());
            let lines = self.index.lines_of(&prose.span).collect();
            let candidate = self.offer(
                Remedy::Extract { passage: Id::of(prose.text) },
                &[],
                Phrase::verbatim(&prose.title),
                vec![why],
            );
            (candidate.lines, candidate.ticked) = (lines, ticked);
        }
    }

    /// The notes that give way are offered nothing further.
    fn merge(&mut self, listed: &mut Vec<Listed>) {
        let mergeable = listed.iter().filter(|one| one.note_type() != "moment");
        let by_id: HashMap<Id, &Listed> = mergeable.clone().map(|one| (one.note.id, one)).collect();
        let mut notes: Vec<&Item> = mergeable.map(|one| one.note).collect();
        notes.sort_by_key(|note| {
            Reverse((is_precious(by_id[&note.id].note_type()), note.text.len(), note.date))
        });
        let mut groups = duplicates::groups(&notes);
        groups.sort_by_key(|group| Reverse(group.percent));
        let mut gone = HashSet::new();
        for duplicates::Group { items, percent } in groups {
            let others: Vec<Listed> = items[1..].iter().map(|other| by_id[&other.id].clone()).collect();
            let ticked = self.ledger.is_over();
            if ticked {
                self.ledger.replace(&self.text_of(&others), "");
                gone.extend(others.iter().map(|other| other.note.id));
            }
            let step = Remedy::Merge {
                keep: items[0].into(),
                others: items[1..].iter().copied().map(Target::from).collect(),
            };
            let why = Phrase::new("budget-why-alike").with("percent", usize::from(percent));
            let titles = others.iter().map(Listed::title).collect::<Vec<_>>().join(", ");
            self.offer(
                step,
                &others,
                Phrase::verbatim(&titles),
                vec![why.with("other", by_id[&items[0].id].title())],
            )
            .ticked = ticked;
        }
        listed.retain(|one| !gone.contains(&one.note.id));
    }

    /// Past months of moments from the oldest, then each other note from the coldest.
    fn coldest_first<'l>(&self, listed: Vec<Listed<'l>>) -> Vec<(Topic, Vec<Listed<'l>>)> {
        let Index { scene, outline, ties, .. } = self.index;
        let (mut months, mut single) = (BTreeMap::<Topic, Vec<Listed>>::new(), Vec::new());
        let this_month = Topic::Month(scene.now.year(), scene.now.month());
        for one in listed {
            match Topic::of(one.note, one.entries[0], outline) {
                Some(month @ Topic::Month(..)) if month < this_month => {
                    months.entry(month).or_default().push(one)
                }
                Some(topic @ Topic::Named(_)) => single.push((topic, vec![one])),
                _ => {}
            }
        }
        single.sort_by_cached_key(|(_, notes)| {
            let (note, note_type) = (notes[0].note, notes[0].note_type());
            let links = ties.inward.get(&note.id).unwrap_or(&0);
            (
                is_precious(note_type),
                note_type == "user",
                Reverse((age(scene, note).unwrap_or(0) + 1) * 100 / (links + 1)),
            )
        });
        months.into_iter().chain(single).collect()
    }

    fn archive(&mut self, listed: Vec<Listed>) {
        let outline = &self.index.outline;
        let (chinese, room) = (index::is_chinese(outline.text), " ".repeat(POINTER_GROWTH));
        // For each topic that has a ticked candidate: that one, for as long as the list's own pointer eats up its saving.
        let mut topics = HashMap::<Topic, Option<usize>>::new();
        for (topic, notes) in self.coldest_first(listed) {
            let ticked = self.ledger.is_over();
            if ticked {
                let (old, is_new) = (self.text_of(&notes), !topics.contains_key(&topic));
                let pointer = match topic.listed(outline) {
                    None if is_new => format!("{}{room}\n", topic.pointer(chinese, ARCHIVE, &[])),
                    _ => String::new(),
                };
                let titles: Vec<&str> =
                    notes.iter().flat_map(|one| &one.entries).map(|entry| entry.pointer.link.label).collect();
                let in_vain = !pointer.is_empty()
                    && !self.ledger.gains(&old, &(topic.pointer(chinese, ARCHIVE, &titles) + "\n"));
                self.ledger.replace(&old, &pointer);
                self.ledger.reserve(if is_new && pointer.is_empty() { POINTER_GROWTH } else { 0 });
                topics.insert(topic.clone(), in_vain.then_some(self.candidates.len()));
            }
            let step = Remedy::Archive { items: notes.iter().map(|one| one.note.into()).collect() };
            let (title, reasons) = self.describe(&topic, &notes);
            let candidate = self.offer(step, &notes, title, reasons);
            (candidate.ticked, candidate.precious) = (ticked, is_precious(notes[0].note_type()));
        }
        topics.into_values().flatten().for_each(|in_vain| self.candidates[in_vain].ticked = false);
    }

    fn describe(&self, topic: &Topic, notes: &[Listed]) -> (Phrase, Vec<Phrase>) {
        if matches!(topic, Topic::Month(..)) {
            let why = Phrase::new("budget-why-month").with("count", notes.len());
            return (Phrase::new("budget-month").with("month", topic.name()), vec![why]);
        }
        let (note, note_type) = (notes[0].note, notes[0].note_type());
        let links = Phrase::new("budget-why-links")
            .with("count", *self.index.ties.inward.get(&note.id).unwrap_or(&0));
        let precious = is_precious(note_type)
            .then(|| Phrase::new(if note_type == "user" { "budget-why-you" } else { "budget-why-rule" }));
        let reasons = [age(self.index.scene, note).map(age_reason), Some(links), precious];
        (Phrase::verbatim(notes[0].title()), reasons.into_iter().flatten().collect())
    }

    /// It costs the index nothing, and spares the agent reading a record each time that it wants a conclusion.
    fn split(&mut self) {
        let Index { scene, ties, notes, .. } = self.index;
        let leaving =
            self.candidates.iter().filter(|one| one.ticked && !matches!(one.step, Remedy::Shorten { .. }));
        let leaving: HashSet<Id> = leaving.flat_map(|one| one.items.clone()).collect();
        for note in notes.iter().filter(|note| ties.bytes[&note.id] > lean::BLOATED && is_free(scene, note)) {
            let stays_whole =
                ties.carrying.contains(&note.id) || type_of(note).is_some_and(companion::is_lasting);
            if let Some((_, record)) = record::split(&note.text).filter(|_| !stays_whole) {
                let why = Phrase::new("budget-why-bloated")
                    .with("count", ties.bytes[&note.id])
                    .with("record", record.len());
                let candidate = Candidate::new(
                    Remedy::Split { item: (*note).into() },
                    &[note],
                    Phrase::verbatim(&note.title),
                    vec![why],
                );
                self.candidates.push(Candidate { ticked: !leaving.contains(&note.id), ..candidate });
            }
        }
    }
}

/// Who the person is, and their standing rules.
fn is_precious(note_type: &str) -> bool {
    matches!(note_type, "user" | "feedback")
}
