//! The structure of a note store: what its index points at, and which notes an agent can reach from there.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::{Area, Diagnosis, files, frontmatter};
use crate::catalog::{Catalog, Reading};
use crate::disk::{self, Node};
use crate::format::index::{self, Pointer};
use crate::format::lean::{self, LEAKY};
use crate::format::links::{self, Resolved};
use crate::model::{Action, Finding, GaugeState, Item, Kind, Phrase, Severity, Store, Unit, shortened};
use crate::owner::notes::names::slug_of;
use crate::owner::notes::{INDEX, Notes, Shape, unarchived};
use crate::text::likeness::Shingles;
use crate::text::{credential, fold};
use crate::write::compact::Remedy;
use crate::write::compact::outline::Outline;
use crate::write::fix::{Fix, bare_name, repeated_lines};

/// An index this many times its cap, and above a mebibyte, is no index.
const HOPELESS: (usize, usize) = (8, 1 << 20);
/// How alike two file names must be for one to be offered in place of the other.
const RENAMED: f32 = 0.6;
/// How many unlisted notes are weighed for each broken pointer.
const WEIGHED: usize = 200;

/// A note's file as it is now.
pub fn source(catalog: &Catalog, note: &Item) -> Option<Node> {
    Some(catalog.survey().shelf(note.store).ok()?.load(&note.path).ok()?.0)
}

fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// Claude Code spells one name with hyphens here and underscores there.
fn loosely(name: &str) -> String {
    fold(name).replace(['_', ' '], "-")
}

fn shown(text: &str) -> String {
    shortened(&credential::mask(text), 80)
}

/// A file of the store other than its index. One that could not be read has no note.
struct File<'a> {
    name: String,
    reading: &'a Reading,
    note: Option<&'a Item>,
    /// Places in the index's pointers.
    pointers: Vec<usize>,
}

impl File<'_> {
    fn slug(&self) -> &str {
        slug_of(&self.reading.path)
    }

    fn is_live(&self) -> bool {
        unarchived(&self.name).is_none()
    }
}

struct Checker<'a> {
    store: &'a Store,
    /// Engramory has rules for its store. Claude Code's agent just reads the files that it is led to.
    strict: bool,
    index: &'a Item,
    line_ends: OnceCell<Vec<usize>>,
    pointers: Vec<Pointer<'a>>,
    files: Vec<File<'a>>,
    by_name: HashMap<String, usize>,
    /// Live files by their folded slug.
    by_slug: HashMap<String, Vec<usize>>,
    found: Vec<Diagnosis>,
}

pub fn check(catalog: &Catalog, store: &Store, schema: bool) -> Vec<Diagnosis> {
    let keeper = catalog.survey().shelf(store.id).ok().and_then(|shelf| shelf.keeper_as::<Notes>());
    let (Some(Notes(shape)), Some(path)) = (keeper, &store.index) else { return Vec::new() };
    let strict = *shape == Shape::Engramory;
    // No agent is known to load such a folder, so there are no rules to hold it to.
    if !strict && store.readers.is_empty() {
        return Vec::new();
    }
    let Some(reading) = catalog.reading(store.id, path) else {
        if let Some(misnamed) = files::misnamed(path) {
            return vec![misnamed];
        }
        let needs_one = catalog.items(store.id).any(|note| !note.archived) || strict && store.path.is_dir();
        let missing = Diagnosis::new(Area::Index, Finding::issue("no-index", path));
        let missing = missing.offer("build-index", Fix::BuildIndex { store: store.id });
        return needs_one.then_some(missing).into_iter().collect();
    };
    // Why it could not be read is a finding already.
    let Some(index) = reading.items.iter().find(|item| item.kind == Kind::Index) else { return Vec::new() };
    let caps = store.readers.iter().flat_map(|reader| &reader.caps).filter(|cap| cap.unit != Unit::Lines);
    let limit = caps.map(|cap| cap.hard.saturating_mul(HOPELESS.0)).fold(HOPELESS.1, usize::max);
    if index.text.len() > limit {
        return vec![Diagnosis::new(
            Area::Index,
            Finding::issue("index-too-large", path).with("limit", limit),
        )];
    }

    let mut checker = Checker::new(catalog, store, strict, index);
    checker.found.extend(files::over_cap(catalog, store));
    checker.follow_pointers();
    checker.repeated_pointers();
    checker.names();
    checker.reach();
    // Claude Code has no rule for a line's length, which then matters only once room is short.
    if strict || reading.gauges.iter().any(|gauge| gauge.state > GaugeState::Ok) {
        checker.leaky_lines();
    }
    let Checker { files, pointers, mut found, .. } = checker;
    let sections = index::Sections::of(if strict { &index.text } else { "" });
    for file in files.iter().filter(|file| strict && file.is_live()) {
        let listed = file.pointers.first().map(|&nth| (&sections, &pointers[nth]));
        let own = file
            .note
            .filter(|note| !note.can.is_empty())
            .map(|note| frontmatter::check(catalog, file.reading, note, listed, schema));
        found.extend(own.into_iter().flatten());
    }
    found
}

impl<'a> Checker<'a> {
    fn new(catalog: &'a Catalog, store: &'a Store, strict: bool, index: &'a Item) -> Self {
        let file = |reading: &'a Reading| File {
            name: composed(&disk::relative(&reading.path, &store.path)),
            note: reading.items.first(),
            pointers: Vec::new(),
            reading,
        };
        let files: Vec<File> =
            catalog.readings(store.id).filter(|it| it.path != index.path).map(file).collect();
        let mut by_slug = HashMap::<String, Vec<usize>>::new();
        for (at, file) in files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            by_slug.entry(fold(file.slug())).or_default().push(at);
        }
        let by_name = files.iter().enumerate().map(|(at, file)| (file.name.clone(), at)).collect();
        let (pointers, found) = (index::pointers(&index.text), Vec::new());
        Self { store, strict, index, line_ends: OnceCell::new(), pointers, files, by_name, by_slug, found }
    }

    fn at_pointer(&self, finding: Finding, pointer: &Pointer) -> Diagnosis {
        let line_ends =
            self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', self.index.text.as_bytes()).collect());
        let finding = finding.at(line_ends.partition_point(|&end| end < pointer.line.start) as u32 + 1);
        Diagnosis::new(Area::Index, finding.with("target", shown(pointer.link.target)))
            .of(self.index)
            .about(pointer.link.target)
    }

    /// The file that a path from the store's root opens, on a disk that may be blind to case.
    fn opened(&self, name: &str) -> Option<usize> {
        self.by_name.get(&composed(name)).copied().or_else(|| {
            let mut alike = self.by_slug.get(&fold(links::stem(bare_name(name))))?.iter().copied();
            alike.find(|&at| fold(&self.files[at].name) == fold(name) && self.store.path.join(name).is_file())
        })
    }

    fn follow_pointers(&mut self) {
        let (mut seen, mut strays) = (HashSet::new(), Vec::new());
        for nth in 0..self.pointers.len() {
            let target = self.pointers[nth].link.target;
            let resolved = links::resolve(INDEX, target);
            let file = if let Resolved::Inside(name) = &resolved { self.opened(name) } else { None };
            match file.filter(|&at| self.files[at].is_live()) {
                Some(at) => self.files[at].pointers.push(nth),
                None if seen.insert(target) => strays.push((nth, resolved)),
                None => {}
            }
        }
        let unlisted = self.files.iter().filter(|file| !strays.is_empty() && file.pointers.is_empty());
        let unlisted: Vec<_> = unlisted.take(WEIGHED).map(|file| (file, Shingles::of(file.slug()))).collect();
        let found = strays.iter().filter_map(|(nth, to)| self.stray(&self.pointers[*nth], to, &unlisted));
        self.found.extend(found.collect::<Vec<_>>());
    }

    /// A pointer that leads to no live note.
    fn stray(&self, pointer: &Pointer, to: &Resolved, unlisted: &[(&File, Shingles)]) -> Option<Diagnosis> {
        let (store, target, index) = (self.store.id, pointer.link.target, &*self.index.path);
        let remove = Fix::RemovePointer { store, target: target.into() };
        let outward = |kind| {
            let severity = if self.strict { Severity::Issue } else { Severity::Info };
            self.at_pointer(Finding { severity, ..Finding::issue(kind, index) }, pointer)
                .offer("remove-pointer", remove.clone())
        };
        let name = match to {
            Resolved::External => return None,
            Resolved::Scheme => return Some(outward("pointer-scheme")),
            Resolved::Escapes => return Some(outward("pointer-escapes")),
            Resolved::Inside(name) => name,
        };
        let path = self.store.path.join(name);
        if !disk::is_inside(&path, &self.store.path) {
            return Some(outward("pointer-escapes"));
        }
        if path.is_file() {
            let top = name.split('/').next().unwrap_or("");
            let excluded = unarchived(name).is_some() || top.eq_ignore_ascii_case("templates");
            let finding = Finding::info("pointer-into-excluded", index);
            return (excluded && self.strict).then(|| self.at_pointer(finding, pointer));
        }
        let mut broken = self.at_pointer(Finding::issue("broken-pointer", index), pointer);
        let wanted = Shingles::of(links::stem(bare_name(name)));
        let scored = unlisted.iter().map(|(file, slug)| (wanted.likeness(slug), *file));
        let best = scored.filter(|(score, _)| *score >= RENAMED).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((file, note)) = best.and_then(|(_, file)| Some((file, file.note?))) {
            if unarchived(&file.name) == Some(&composed(name)) {
                let action = Action::Restore { items: vec![note.into()], to: None };
                broken = broken.offer("restore", Fix::Act { action });
            }
            let label = Phrase::new("fix-repoint").with("name", &*file.name);
            broken =
                broken.remedy(label, false, Fix::Repoint { store, target: target.into(), note: note.id });
        }
        Some(broken.offer("remove-pointer", remove))
    }

    fn repeated_pointers(&mut self) {
        for file in self.files.iter().filter(|file| file.pointers.len() > 1) {
            let (Some(note), own) = (file.note, file.pointers.iter().map(|&nth| &self.pointers[nth])) else {
                continue;
            };
            let has_repeats = !repeated_lines(&self.index.text, own.clone()).is_empty();
            // Prose refers to a note wherever it has cause to.
            if self.strict || own.filter(|pointer| pointer.owns_line).count() > 1 {
                let finding = Finding::info("duplicate-pointer", &self.index.path);
                let finding = finding.with("count", file.pointers.len());
                let repeated = self.at_pointer(finding, &self.pointers[file.pointers[1]]);
                let fix = Fix::DropRepeats { note: note.id };
                self.found.push(if has_repeats { repeated.auto("drop-repeats", fix) } else { repeated });
            }
        }
    }

    fn names(&mut self) {
        for alike in self.by_slug.values().filter(|alike| alike.len() > 1) {
            // The note that the index knows keeps its name.
            let mut files: Vec<&File> = alike.iter().map(|&at| &self.files[at]).collect();
            files.sort_by_key(|file| (file.pointers.is_empty(), file.name.matches('/').count()));
            let mut earlier = HashMap::from([(files[0].slug(), files[0])]);
            for file in &files[1..] {
                let (kind, other) = match earlier.insert(file.slug(), file) {
                    Some(other) => ("duplicate-slug", other),
                    None => ("duplicate-slug-case", files[0]),
                };
                // Claude Code goes by paths, so its notes clash only where a disk is blind to case.
                let clashes = self.strict || fold(&file.name) == fold(&other.name);
                if let Some(note) = file.note.filter(|_| clashes) {
                    let finding = Finding::issue(kind, &note.path).with("other", &*other.name);
                    let clash = Diagnosis::new(Area::Notes, finding).of(note);
                    self.found.push(clash.offer("rename", Fix::Rename { note: note.into() }));
                }
            }
        }
    }

    /// The live files that a wikilink means. Files of one name count as one note.
    fn called(&self, name: &str, aliases: &HashMap<String, usize>) -> Vec<usize> {
        let alike = self.by_slug.get(&fold(name)).into_iter().flatten().copied();
        let opens = |at: &usize| {
            let File { reading, .. } = &self.files[*at];
            composed(self.files[*at].slug()) == composed(name)
                || !self.strict
                || reading.path.with_file_name(format!("{name}.md")).is_file()
        };
        let mut files: Vec<usize> = alike.filter(opens).collect();
        if files.is_empty() {
            files.extend(aliases.get(&loosely(name)));
        }
        files
    }

    /// For each file, those that its links lead to. Links that lead nowhere become findings.
    fn links(&mut self) -> Vec<Vec<usize>> {
        let live = || self.files.iter().enumerate().filter(|(_, file)| file.is_live());
        let mut aliases = HashMap::new();
        for (at, file) in live().filter(|_| !self.strict) {
            let title = file.note.map(|note| &*note.title);
            let untyped = file.slug().split_once(['_', '-']).and_then(|(first, rest)| {
                index::TYPES.iter().any(|(name, _)| *name == first).then_some(rest)
            });
            aliases.extend(
                [title, untyped, Some(file.slug())].into_iter().flatten().map(|it| (loosely(it), at)),
            );
        }
        let (mut targets, mut found) = (vec![Vec::new(); self.files.len()], Vec::new());
        for (at, file, note) in live().filter_map(|(at, file)| Some((at, file, file.note?))) {
            let mut seen = HashSet::new();
            let wikilinks = note.description().into_iter().chain([&*note.text]).flat_map(links::wikilinks);
            for name in wikilinks.map(|link| link.name).filter(|name| seen.insert(*name)) {
                let (bare, called) = (bare_name(name), self.called(bare_name(name), &aliases));
                if bare == name && !called.is_empty() {
                    targets[at].extend(called);
                    continue;
                }
                let kind = if bare == name { "wikilink-unresolved" } else { "wikilink-has-path" };
                let finding = Finding::info(kind, &note.path).with("target", shown(name));
                let dead = Diagnosis::new(Area::Notes, finding).of(note).about(name);
                let fix = Fix::BareWikilink { note: note.id, link: name.into() };
                found.push(if called.is_empty() { dead } else { dead.offer("bare-wikilink", fix) });
            }
            for link in links::links(&note.text).into_iter().filter(|_| !self.strict) {
                if let Resolved::Inside(name) = links::resolve(&file.name, link.target) {
                    targets[at].extend(self.opened(&name));
                }
            }
            targets[at].retain(|&to| self.files[to].slug() != file.slug());
        }
        self.found.append(&mut found);
        targets
    }

    /// The names that Claude Code's index gives in prose, as in "see `debugging.md`", or as wikilinks.
    fn mentions(&self) -> HashSet<&'a str> {
        let text = if self.strict { "" } else { &*self.index.text };
        let words = text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        let files = words.map(|word| word.trim_end_matches('.')).filter(|word| links::is_markdown(word));
        files.map(links::stem).chain(links::wikilinks(text).into_iter().map(|link| link.name)).collect()
    }

    fn reach(&mut self) {
        let targets = self.links();
        let mut listed = self.mentions();
        listed.extend(self.files.iter().filter(|file| !file.pointers.is_empty()).map(|file| {
            let reading: &'a Reading = file.reading;
            slug_of(&reading.path)
        }));
        let linked: HashSet<usize> = targets.iter().flatten().copied().collect();
        // Notes that only link to each other are reached from nowhere, so each of them is an orphan.
        let is_start = |at: &usize| listed.contains(self.files[*at].slug()) || !linked.contains(at);
        let mut next: Vec<usize> = (0..self.files.len()).filter(is_start).collect();
        let mut reached = HashSet::new();
        while let Some(at) = next.pop() {
            next.extend(targets[at].iter().filter(|&&to| reached.insert(to)));
        }
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            let Some(note) = file.note.filter(|_| listed.insert(file.slug())) else { continue };
            let finding = match reached.contains(&at) {
                true => Finding::info("not-indexed", &note.path),
                false => Finding::issue("orphan", &note.path),
            };
            let unlisted = Diagnosis::new(Area::Index, finding).of(note);
            let archive = Fix::Act { action: Action::Archive { items: vec![note.into()] } };
            self.found.push(match note.can.is_empty() {
                true => unlisted,
                false => {
                    unlisted.auto("add-pointer", Fix::AddPointer { note: note.id }).offer("archive", archive)
                }
            });
        }
    }

    /// The notes whose index entries can be shortened, by the line that each starts on.
    fn shortenable(&self) -> HashMap<&'a str, &'a Item> {
        let index: &'a Item = self.index;
        let outline = Outline::of(&index.text);
        let entries = outline.entries.iter().filter_map(|entry| {
            let note = self.files[self.opened(&entry.name)?].note.filter(|note| !note.archived)?;
            outline.shortened(entry, note.description())?;
            Some((index.text[entry.pointer.line.clone()].trim_end(), note))
        });
        entries.collect()
    }

    fn leaky_lines(&mut self) {
        let mut shortenable = None;
        for (line, number) in self.index.text.lines().zip(1..).filter(|(line, _)| line.len() > LEAKY) {
            let bytes = lean::prose_length(line);
            if bytes <= LEAKY {
                continue;
            }
            let finding = Finding::info("leaky-line", &self.index.path).at(number).with("bytes", bytes);
            let leaky = Diagnosis::new(Area::Index, finding.with("limit", LEAKY));
            let leaky = leaky.of(self.index).about(line).needing_room();
            let note = shortenable.get_or_insert_with(|| self.shortenable()).get(line.trim_end()).copied();
            self.found.push(match note {
                Some(note) => leaky.compacting("shorten", note.store, Remedy::Shorten { item: note.into() }),
                None => leaky,
            });
        }
    }
}
