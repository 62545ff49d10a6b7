//! The structure of a note store: what its index points at, and which notes an agent can reach from there.

mod instructed;
mod reach;
mod twins;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use self::instructed::Instructed;
use self::twins::Twins;
use super::files::{self, conflicts};
use super::{Area, Diagnosis, frontmatter};
use crate::disk::{self, Node, git};
use crate::engine::catalog::{Catalog, Reading};
use crate::engine::{NoteShape, Survey};
use crate::features::budget::compact::outline::Outline;
use crate::features::budget::compact::{Remedy, hook};
use crate::features::health::fix::{Fix, bare_name, repeated_lines};
use crate::model::{Action, Finding, GaugeState, Item, Kind, Phrase, Severity, Store, Unit, shortened};
use crate::stores::notes::bloat::LEAKY;
use crate::stores::notes::names::{slug_of, untyped};
use crate::stores::notes::{INDEX, bloat, unarchived};
use crate::text::index::Pointer;
use crate::text::likeness::Shingles;
use crate::text::links::Resolved;
use crate::text::{credential, fold, index, links};

/// An index this many times its cap, and above a mebibyte, is no index.
const HOPELESS: (usize, usize) = (8, 1 << 20);
/// How alike two file names must be for one to be offered in place of the other.
const RENAMED: f32 = 0.6;
/// How many unlisted notes are weighed for each broken pointer.
const WEIGHED: usize = 200;
/// Checks that hold each unlisted note against the text of each listed one are left out in a store of more files.
const MOST_FILES: usize = 500;

/// A note's file as it is now.
pub fn source(catalog: &Catalog, note: &Item) -> Option<Node> {
    Some(catalog.survey().open_store(note.store).ok()?.load(&note.path).ok()?.0)
}

fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// The numbers in a name, which tell the notes of a series apart.
fn numbers(name: &str) -> Vec<&str> {
    let digits = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    digits.map(|digits| digits.trim_start_matches('0')).collect()
}

/// From 0 to 1: how likely a broken pointer is meant for a file. `wanted` and `has` are of their names.
fn resemblance(pointer: &Pointer, name: &str, wanted: &Shingles, file: &File, has: &Shingles) -> f32 {
    let typos = name.len().min(8) / 4;
    let is_mistyped =
        name.len().abs_diff(file.slug().len()) <= typos && strsim::osa_distance(name, file.slug()) <= typos;
    let has_its_words = file.note.is_some_and(|note| {
        note.title.eq_ignore_ascii_case(pointer.link.label) || note.description() == Some(pointer.hook)
    });
    // Another day's session or another phase's plan has nearly the same name, and is another note.
    let (own, other) = (numbers(name), numbers(file.slug()));
    let is_sibling = !own.is_empty() && !other.is_empty() && own != other;
    let by_name = wanted.likeness(has).max(if is_mistyped { RENAMED } else { 0.0 });
    f32::max(if is_sibling { 0.0 } else { by_name }, if has_its_words { RENAMED } else { 0.0 })
}

/// Whether a pointer only shows how to write one, as `[Title](file.md)` and `[Day](YYYY-MM-DD.md)` do.
fn is_placeholder(name: &str) -> bool {
    name.contains(['*', '{'])
        || name.contains("YYYY")
        || name.starts_with("path/to/")
        || matches!(name, "file.md" | "filename.md")
}

/// For each entry that has no children, by where its line starts: the section that it is in.
fn places_of_entries(index: &str) -> HashMap<usize, Option<usize>> {
    let outline = Outline::of(index);
    let childless = outline.entries.iter().filter(|entry| entry.span.end == entry.pointer.wrapped.end);
    childless.map(|entry| (entry.pointer.line.start, outline.blocks[entry.block].section)).collect()
}

fn shown(text: &str) -> String {
    shortened(&credential::mask(text), 80)
}

/// The folder of the store's project, or of the checkout that it lies in, if that is on this computer.
fn project_folder(store: &Store) -> Option<&Path> {
    match store.project {
        Some(_) => store.project_folder().filter(|folder| folder.is_dir()),
        None => git::root(&store.path),
    }
}

fn instructed<'a>(survey: &Survey, store: &'a Store) -> Option<Instructed<'a>> {
    Some(Instructed::read(survey, project_folder(store)?, &store.path))
}

/// Whether a store that has no index is the worse for it. Engramory's always is.
fn needs_index(catalog: &Catalog, store: &Store, strict: bool) -> bool {
    let mut live = catalog.items(store.id).filter(|note| !note.archived).peekable();
    if live.peek().is_none() {
        return strict && store.path.is_dir();
    }
    if strict {
        return true;
    }
    let Some(instructed) = instructed(catalog.survey(), store) else { return true };
    live.any(|note| !instructed.leads_to(&disk::relative(&note.path, &store.path)))
}

/// A file of the store other than its index. One that could not be read has no note.
struct File<'a> {
    name: String,
    reading: &'a Reading,
    note: Option<&'a Item>,
    /// Places in the index's pointers.
    pointers: Vec<usize>,
}

impl<'a> File<'a> {
    fn slug(&self) -> &'a str {
        slug_of(&self.reading.path)
    }

    fn is_live(&self) -> bool {
        unarchived(&self.name).is_none()
    }
}

struct Checker<'a> {
    survey: &'a Survey,
    store: &'a Store,
    /// Engramory has rules for its store. Claude Code's agent just reads the files that it is led to.
    strict: bool,
    index: &'a Item,
    /// The index is near a cap, or over it.
    is_short_of_room: bool,
    line_ends: OnceCell<Vec<usize>>,
    pointers: Vec<Pointer<'a>>,
    files: Vec<File<'a>>,
    by_name: HashMap<String, usize>,
    /// Live files by their folded slug.
    by_slug: HashMap<String, Vec<usize>>,
    /// Worked out only once a wikilink fits no file's name.
    aliases: OnceCell<HashMap<String, usize>>,
    /// Worked out only once a note is found unlisted.
    twins: OnceCell<Twins>,
    /// The files in the archive that the index points at.
    archive_lists: Vec<usize>,
    /// The unlisted files that a broken pointer may be meant for.
    mistyped: HashSet<usize>,
    found: Vec<Diagnosis>,
}

pub fn check(catalog: &Catalog, store: &Store, schema: bool) -> Vec<Diagnosis> {
    let shape = catalog
        .survey()
        .open_store(store.id)
        .ok()
        .and_then(|open_store| open_store.format.capabilities().notes);
    let (Some(shape), Some(path)) = (shape, &store.index) else { return Vec::new() };
    let strict = shape == NoteShape::Dated;
    // No agent is known to load such a folder, so there are no rules to hold it to.
    if !strict && store.readers.is_empty() {
        return Vec::new();
    }
    let Some(reading) = catalog.reading(store.id, path) else {
        if let Some(misnamed) = files::misnamed(path) {
            return vec![misnamed];
        }
        let needs_one = needs_index(catalog, store, strict);
        // Only Engramory demands one. Others who keep notes with no index may well have another way to them.
        let finding = if strict { Finding::issue("no-index", path) } else { Finding::info("no-index", path) };
        let missing = Diagnosis::new(Area::Index, finding);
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

    let is_short_of_room = reading.gauges.iter().any(|gauge| gauge.state > GaugeState::Ok);
    let mut checker = Checker::new(catalog, store, strict, index, is_short_of_room);
    checker.found.extend(files::over_cap(catalog, store));
    checker.follow_pointers();
    checker.repeated_pointers();
    checker.names();
    checker.reach();
    // Claude Code has no rule for a line's length, which then matters only once room is short.
    if strict || is_short_of_room {
        checker.leaky_lines();
    }
    let Checker { files, pointers, mut found, .. } = checker;
    if !strict {
        let notes = files.iter().filter(|file| file.is_live()).filter_map(|file| file.note);
        found.extend(notes.filter_map(|note| frontmatter::cut_description(catalog, note)));
    }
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
    fn new(
        catalog: &'a Catalog,
        store: &'a Store,
        strict: bool,
        index: &'a Item,
        is_short_of_room: bool,
    ) -> Self {
        let file = |reading: &'a Reading| File {
            name: composed(&disk::relative(&reading.path, &store.path)),
            note: reading.items.first(),
            pointers: Vec::new(),
            reading,
        };
        // A conflict copy has a finding of its own, and is no note to be listed or mended.
        let is_note =
            |it: &&Reading| it.path != index.path && conflicts::original_of(catalog, store, it).is_none();
        let files: Vec<File> = catalog.readings(store.id).filter(is_note).map(file).collect();
        let mut by_slug = HashMap::<String, Vec<usize>>::new();
        for (at, file) in files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            by_slug.entry(fold(file.slug())).or_default().push(at);
        }
        let by_name = files.iter().enumerate().map(|(at, file)| (file.name.clone(), at)).collect();
        Self {
            survey: catalog.survey(),
            store,
            strict,
            index,
            is_short_of_room,
            line_ends: OnceCell::new(),
            pointers: index::pointers(&index.text),
            files,
            by_name,
            by_slug,
            aliases: OnceCell::new(),
            twins: OnceCell::new(),
            archive_lists: Vec::new(),
            mistyped: HashSet::new(),
            found: Vec::new(),
        }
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

    /// The file that a path such as `memory/setup.md` means. Claude Code's agent knows where its own folder is.
    fn opened_by_way_of_the_store(&self, target: &str) -> Option<usize> {
        let folder = format!("/{}/", disk::name(&self.store.path));
        let path = format!("/{}", percent_decode_str(target).decode_utf8_lossy());
        self.opened(path.rsplit_once(&folder).filter(|_| !self.strict)?.1)
    }

    fn follow_pointers(&mut self) {
        let (mut seen, mut strays) = (HashSet::new(), Vec::new());
        for nth in 0..self.pointers.len() {
            let target = self.pointers[nth].link.target;
            let resolved = links::resolve(INDEX, target);
            let file = match &resolved {
                Resolved::Inside(name) => {
                    self.opened(name).or_else(|| self.opened_by_way_of_the_store(target))
                }
                Resolved::Escapes => self.opened_by_way_of_the_store(target),
                Resolved::External | Resolved::Scheme => None,
            };
            self.archive_lists.extend(file.filter(|&at| !self.files[at].is_live()));
            match file.filter(|&at| self.files[at].is_live()) {
                Some(at) => self.files[at].pointers.push(nth),
                None if seen.insert(target) => strays.push((nth, resolved)),
                None => {}
            }
        }
        if strays.is_empty() {
            return;
        }
        let mut unlisted: Vec<usize> =
            (0..self.files.len()).filter(|&at| self.files[at].pointers.is_empty()).collect();
        unlisted.sort_by_key(|&at| !self.files[at].is_live());
        let unweighed = unlisted.split_off(unlisted.len().min(WEIGHED));
        let unlisted: Vec<_> =
            unlisted.into_iter().map(|at| (at, Shingles::of(untyped(self.files[at].slug())))).collect();
        let mut has_broken_pointers = false;
        for (nth, to) in strays {
            let pointer = &self.pointers[nth];
            let diagnosis = match &to {
                Resolved::External => None,
                Resolved::Scheme => self.outward("pointer-scheme", pointer),
                Resolved::Escapes => self.outward("pointer-escapes", pointer),
                Resolved::Inside(name) if !disk::is_inside(&self.store.path.join(name), &self.store.path) => {
                    self.outward("pointer-escapes", pointer)
                }
                Resolved::Inside(name) if self.store.path.join(name).is_file() => {
                    self.excluded(pointer, name)
                }
                Resolved::Inside(_) if self.leads_to_a_document(pointer) => None,
                Resolved::Inside(name) if !self.strict && is_placeholder(name) => None,
                Resolved::Inside(name) => {
                    let alike = self.meant_by(pointer, name, &unlisted);
                    self.mistyped.extend(&alike);
                    has_broken_pointers = true;
                    Some(self.broken(pointer, name, alike.first().map(|&at| &self.files[at])))
                }
            };
            self.found.extend(diagnosis);
        }
        if has_broken_pointers {
            self.mistyped.extend(unweighed);
        }
    }

    /// Whether a pointer that leads to no note names a file that Claude Code can open all the same, as one of the
    /// project's own documents. Engramory allows none.
    fn leads_to_a_document(&self, pointer: &Pointer) -> bool {
        let target = pointer.link.target.strip_prefix("file://").unwrap_or(pointer.link.target);
        // Looking for a file on another computer would connect to it.
        if self.strict || target.replace('\\', "/").starts_with("//") {
            return false;
        }
        let target = percent_decode_str(target).decode_utf8_lossy();
        let in_project = target.trim_start_matches(['.', '/']);
        let project = project_folder(self.store);
        self.store.path.join(&*target).is_file()
            || project
                .is_some_and(|folder| folder.join(&*target).is_file() || folder.join(in_project).is_file())
    }

    fn removal(&self, pointer: &Pointer) -> Fix {
        Fix::RemovePointer { store: self.store.id, target: pointer.link.target.into() }
    }

    /// A pointer out of the store. Claude Code may follow any, so there only one that is seen to be dead counts.
    fn outward(&self, kind: &'static str, pointer: &Pointer) -> Option<Diagnosis> {
        let mut finding = Finding::issue(kind, &self.index.path);
        if !self.strict {
            let can_tell = project_folder(self.store).is_some() && !pointer.link.target.starts_with('~');
            if !can_tell || self.leads_to_a_document(pointer) {
                return None;
            }
            finding.severity = Severity::Info;
        }
        Some(self.at_pointer(finding, pointer).offer("remove-pointer", self.removal(pointer)))
    }

    /// A pointer to a file that is there, and is no live note.
    fn excluded(&self, pointer: &Pointer, name: &str) -> Option<Diagnosis> {
        let top = name.split('/').next().unwrap_or("");
        let is_excluded = unarchived(name).is_some() || top.eq_ignore_ascii_case("templates");
        let finding = Finding::info("pointer-into-excluded", &self.index.path);
        (is_excluded && self.strict).then(|| self.at_pointer(finding, pointer))
    }

    /// The unlisted files that a broken pointer may be meant for, the likeliest first.
    fn meant_by(&self, pointer: &Pointer, name: &str, unlisted: &[(usize, Shingles)]) -> Vec<usize> {
        let slug = links::stem(bare_name(name));
        let wanted = Shingles::of(untyped(slug));
        let score =
            |(at, has): &(usize, Shingles)| (resemblance(pointer, slug, &wanted, &self.files[*at], has), *at);
        let mut alike: Vec<_> = unlisted.iter().map(score).filter(|(score, _)| *score >= RENAMED).collect();
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        alike.into_iter().map(|(_, at)| at).collect()
    }

    fn broken(&self, pointer: &Pointer, name: &str, meant: Option<&File>) -> Diagnosis {
        let mut finding = Finding::issue("broken-pointer", &self.index.path);
        // `docs/setup.md` or `README.md` is likely the project's, and cannot be looked for without its folder.
        let is_like_a_document = match name.split_once('/') {
            Some((folder, _)) => unarchived(name).is_none() && !self.store.path.join(folder).exists(),
            None => !links::stem(name).contains(|c: char| c.is_lowercase() || !c.is_ascii()),
        };
        let has_project = project_folder(self.store).is_some();
        if !self.strict && !has_project && is_like_a_document && meant.is_none() {
            finding.severity = Severity::Info;
            finding.message = Phrase::new("finding-pointer-unchecked");
        }
        let mut broken = self.at_pointer(finding, pointer);
        if let Some(file) = meant
            && let Some(note) = file.note
        {
            if unarchived(&file.name) == Some(&composed(name)) {
                let action = Action::Restore { items: vec![note.into()], to: None };
                broken = broken.offer("restore", Fix::act(action));
            }
            let fix =
                Fix::Repoint { store: self.store.id, target: pointer.link.target.into(), note: note.id };
            broken = broken.remedy(Phrase::new("fix-repoint").with("name", &*file.name), false, fix);
        }
        broken.offer("remove-pointer", self.removal(pointer))
    }

    fn repeated_pointers(&mut self) {
        let mut outline = None;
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
                if !has_repeats {
                    self.found.push(repeated);
                    continue;
                }
                // Under another heading, or with children of its own, the same line says something more.
                let places = outline.get_or_insert_with(|| places_of_entries(&self.index.text));
                let own = file.pointers.iter().map(|&nth| &self.pointers[nth]).filter(|it| it.owns_line);
                let sections: HashSet<_> = own.map(|it| places.get(&it.line.start)).collect();
                let is_safe = sections.len() == 1 && !sections.contains(&None);
                self.found.push(repeated.remedy(Phrase::new("fix-drop-repeats"), is_safe, fix));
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

    /// The notes whose index entries can be shortened, by the line that each starts on.
    fn shortenable(&self) -> HashMap<&'a str, &'a Item> {
        let index: &'a Item = self.index;
        let outline = Outline::of(&index.text);
        let entries = outline.entries.iter().filter_map(|entry| {
            let note = self.files[self.opened(&entry.name)?].note.filter(|note| !note.archived)?;
            hook::shortened(&outline, entry)?;
            Some((index.text[entry.pointer.line.clone()].trim_end(), note))
        });
        entries.collect()
    }

    fn leaky_lines(&mut self) {
        let mut shortenable = None;
        for (line, number) in self.index.text.lines().zip(1..).filter(|(line, _)| line.len() > LEAKY) {
            let bytes = bloat::prose_length(line);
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
