//! Which notes an agent can find from its index, and which of the others it would be safe to list.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::{Checker, File, MOST_FILES, Twins, composed, instructed, shown};
use crate::features::budget::compact::importance;
use crate::features::budget::compact::importance::Importance;
use crate::features::display::masked::{credentials, wording};
use crate::features::display::mentions;
use crate::features::display::mentions::Mentions;
use crate::features::health::fix::{Fix, bare_name};
use crate::features::health::{Area, Diagnosis};
use crate::model::{Action, Details, Finding, Item, Phrase, Severity};
use crate::stores::notes::names::{loose_names, loosely};
use crate::stores::notes::{ARCHIVE, type_of};
use crate::text::links::Resolved;
use crate::text::{fold, injection, links, passages};

/// Files that are about a store, or are for people, and no memories.
const SIDE_FILES: [&str; 7] =
    ["readme", "agents", "license", "changelog", "contributing", "template", "_template"];

/// So are these, in capitals. In small letters they are ordinary names for notes.
const GUIDES: [&str; 5] = ["INSTALL", "SETUP", "RESTORE", "USAGE", "SKILL"];

/// An agent forgets a line now and then. An index that leaves out more notes than this is a selection.
const MOST_FORGOTTEN: usize = 3;

/// Why a note that nothing leads to may be unlisted on purpose.
#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    Empty,
    /// It, its name or its folder says that it is no longer in force.
    Retired,
    /// It tells of one piece of work, which may well be over.
    Passing,
    /// The listed note at this place among the files may have replaced it.
    Twin(usize),
    /// A broken pointer may be meant for it.
    Mistyped,
    /// The project's instructions may lead to it, as by naming the folder that it is in.
    Hinted,
    /// Listing it would lead the agent to something else that Health has to report, or to a second index.
    Unfit,
    /// The index lists only a selection of the notes, and nothing says that this one belongs among them.
    LeftOut,
}

/// Whether a note is of a type that is meant for every session, and does not end with a piece of work.
fn is_lasting(note: &Item) -> bool {
    matches!(type_of(note), Some("user" | "feedback" | "self" | "moment"))
}

/// Whether a note has a list or a table of other notes.
fn lists_notes(text: &str) -> bool {
    text.lines().any(|line| {
        let is_row =
            line.trim_start().starts_with(|c: char| matches!(c, '-' | '*' | '+' | '|' | '[' | '0'..='9'));
        is_row && (line.contains("[[") || line.contains(".md"))
    })
}

/// The frontmatter fields that tell how a note stands.
fn status_of(note: &Item) -> String {
    let Details::Note(details) = &note.details else { return String::new() };
    let is_status = |field: &&String| {
        let Some((key, value)) = field.split_once(':') else { return false };
        let is_flag = importance::is_retired(&loosely(key).replace('-', " ")) && value.trim() != "false";
        is_flag || matches!(key, "status" | "state" | "tags" | "状态")
    };
    Vec::from_iter(details.other.iter().filter(is_status).map(|field| field.replace('_', " "))).join("\n")
}

impl Checker<'_> {
    /// An agent's own instruction file is one too, and so is a variant such as `README.zh.md`.
    fn is_side_file(&self, slug: &str) -> bool {
        let written = slug.split('.').next().unwrap_or(slug);
        let slug = fold(written);
        let mut of_agents =
            self.survey.known_agents.project_marks().filter_map(|mark| mark.strip_suffix(".md"));
        GUIDES.contains(&written) || SIDE_FILES.contains(&&*slug) || of_agents.any(|name| fold(name) == slug)
    }

    /// The live files that a wikilink means. Files of one name count as one note.
    fn called(&self, name: &str) -> Vec<usize> {
        let alike = self.by_slug.get(&fold(name)).into_iter().flatten().copied();
        let opens = |at: &usize| {
            let File { reading, .. } = &self.files[*at];
            composed(self.files[*at].slug()) == composed(name)
                || !self.strict
                || reading.path.with_file_name(format!("{name}.md")).is_file()
        };
        let mut files: Vec<usize> = alike.filter(opens).collect();
        if files.is_empty() {
            files.extend(self.aliases.get_or_init(|| self.other_names()).get(&loosely(name)));
        }
        files
    }

    /// The other names by which Claude Code's wikilinks know each live note.
    fn other_names(&self) -> HashMap<String, usize> {
        let mut aliases = HashMap::new();
        if self.strict {
            return aliases;
        }
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            let title = file.note.map_or(file.slug(), |note| &note.title);
            aliases.extend(loose_names(file.slug(), title).map(|name| (name, at)));
        }
        aliases
    }

    /// For each file, the live ones that its wikilinks lead to. Those that lead nowhere become findings.
    fn wikilinked(&mut self) -> Vec<Vec<usize>> {
        let mut targets = vec![Vec::new(); self.files.len()];
        let mut found = Vec::new();
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            let Some(note) = file.note else { continue };
            let mut seen = HashSet::new();
            let wikilinks = note.description().into_iter().chain([&*note.text]).flat_map(links::wikilinks);
            for name in wikilinks.map(|link| link.name).filter(|name| seen.insert(*name)) {
                let bare = bare_name(name);
                let called = self.called(bare);
                // Claude Code's agent just opens the file, so a folder in the name is no obstacle.
                if (bare == name || !self.strict) && !called.is_empty() {
                    targets[at].extend(called);
                    continue;
                }
                if !self.strict && bare.eq_ignore_ascii_case(links::stem(&self.index.title)) {
                    continue;
                }
                let is_bare = bare == name || !self.strict;
                let kind = if is_bare { "wikilink-unresolved" } else { "wikilink-has-path" };
                let finding = Finding::info(kind, &note.path).with("target", shown(name));
                let dead = Diagnosis::new(Area::Notes, finding).of(note).about(name);
                let fix = Fix::BareWikilink { note: note.id, link: name.into() };
                found.push(if called.is_empty() { dead } else { dead.offer("bare-wikilink", fix) });
            }
        }
        self.found.append(&mut found);
        targets
    }

    /// The files that a file leads to by a Markdown link, or by giving their names in its text or frontmatter.
    fn named_by(&self, file: &File) -> Vec<usize> {
        let Some(note) = file.note else { return Vec::new() };
        let mut targets = Vec::new();
        for link in links::links(&note.text) {
            if let Resolved::Inside(name) = links::resolve(&file.name, link.target) {
                targets.extend(self.opened(&name));
            }
        }
        // In the archive, a bare name means a neighbour there.
        if file.is_live() {
            let fields = if let Details::Note(details) = &note.details { &details.other[..] } else { &[] };
            let texts = fields.iter().map(String::as_str).chain([&*note.text]);
            for name in texts.filter(|text| text.contains(".md")).flat_map(mentions::file_names) {
                targets.extend(self.by_slug.get(&fold(name)).into_iter().flatten());
            }
        }
        targets
    }

    fn doubt(&self, at: usize, note: &Item) -> Option<Doubt> {
        static RETIRED_NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i-u:\b(?:old|legacy|archives?|attic|trash|backups?|bak|drafts?|tmp|scratch|stale)\b)|旧|备份|草稿|归档")
                .expect("a valid pattern")
        });
        static PASSING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i-u:\b(?:plans?|sessions?|hand-?off|incident|sprint|phase|stage|progress|status)\b)|计划|会话|交接|阶段|进度")
                .expect("a valid pattern")
        });
        let file = &self.files[at];
        let name = links::stem(&file.name).replace(['_', '-'], " ");
        let is_prose = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
        let opening = note.text.lines().find(is_prose).unwrap_or("");
        let heading = note.text.lines().next().unwrap_or("");
        let said = [&*name, &note.title, note.description().unwrap_or(""), heading, opening].join("\n");
        let status = status_of(note);
        let is_lasting = is_lasting(note);
        let is_dated = importance::latest_date(&file.name).is_some();

        if opening.is_empty() && note.description().is_none() {
            Some(Doubt::Empty)
        } else if self.mistyped.contains(&at) {
            Some(Doubt::Mistyped)
        } else if importance::is_retired(&said) && !is_lasting
            || said.lines().any(|line| importance::is_retired(first_word(line)))
            || RETIRED_NAME.is_match(&name) && !is_lasting
            || importance::tells_of_finished_work(&status)
        {
            Some(Doubt::Retired)
        } else if !is_lasting
            && (importance::tells_of_finished_work(&said) || is_dated || PASSING.is_match(&name))
            || self.by_name.contains_key(&format!("{ARCHIVE}{}", file.name))
        {
            Some(Doubt::Passing)
        } else if name.to_lowercase().starts_with("memory")
            || self.is_side_file(file.slug())
            || opening.is_empty()
            || is_encoded(opening)
            || !credentials(note).is_empty()
            || wording(note).any(|text| injection::find(text).is_some())
        {
            Some(Doubt::Unfit)
        } else {
            self.twins.get_or_init(|| Twins::of(&self.files)).like(file).map(Doubt::Twin)
        }
    }

    /// Whether a line that is added at the end of the index would stand under a heading such as "Retired" or
    /// "Do not use", and so be taken for what it is not.
    fn ends_under_a_verdict(&self) -> bool {
        let last = self.index.text.lines().rfind(|line| line.starts_with("##")).unwrap_or("");
        Importance::of("", &[last]) == Importance::Finished
            || importance::tells_of_finished_work(last)
            || importance::rules_out(last)
    }

    /// Whether being left out of the index is no sign of a slip: many notes are, or it has no room for them all. An
    /// index that says nothing has lost its lines, and Engramory wants every note listed.
    fn is_a_selection(&self, left_out: usize) -> bool {
        let is_blank = self.index.text.lines().all(passages::is_layout);
        !self.strict && !is_blank && (left_out > MOST_FORGOTTEN || self.is_short_of_room)
    }

    pub(super) fn reach(&mut self) {
        let mut targets = self.wikilinked();
        let listed: HashSet<&str> =
            self.files.iter().filter(|file| !file.pointers.is_empty()).map(File::slug).collect();
        let is_unlisted = |file: &File| file.is_live() && !listed.contains(file.slug());
        if !self.files.iter().any(is_unlisted) {
            return;
        }
        for (file, own) in self.files.iter().zip(&mut targets) {
            own.extend(self.named_by(file));
            own.retain(|&to| {
                self.files[to].name != file.name && (!file.is_live() || self.files[to].slug() != file.slug())
            });
        }

        // Where the index itself leads, by a pointer or by giving a name.
        let mentions = Mentions::of(&self.index.text);
        let mut named: HashSet<usize> = (0..self.files.len())
            .filter(|&at| is_unlisted(&self.files[at]) && mentions.names(&self.files[at].name))
            .collect();
        if !self.strict {
            for link in links::wikilinks(&self.index.text) {
                named.extend(self.called(bare_name(link.name)));
            }
        }
        let mut hinted = HashSet::new();
        let mut found = self.unlisted(&listed, &named, &hinted, &targets);
        // Looser ways to a note are looked for only now that there is a finding for them to answer.
        if !self.strict && !found.is_empty() {
            let unlisted: Vec<usize> =
                (0..self.files.len()).filter(|&at| is_unlisted(&self.files[at])).collect();
            for (file, own) in self.files.iter().zip(&mut targets) {
                own.extend(self.mentioned_by(file, &unlisted));
            }
            if let Some(instructed) = instructed(self.survey, self.store) {
                for at in unlisted {
                    if instructed.leads_to(&self.files[at].name) {
                        named.insert(at);
                    } else if instructed.may_lead_to(&self.files[at].name) {
                        hinted.insert(at);
                    }
                }
            }
            found = self.unlisted(&listed, &named, &hinted, &targets);
        }
        self.found.append(&mut found);
    }

    /// Those of some files that a listed note names as an index may, such as by `old-plan` or `stage-*`.
    fn mentioned_by(&self, file: &File, among: &[usize]) -> Vec<usize> {
        let is_read = !file.pointers.is_empty() && self.files.len() <= MOST_FILES;
        let Some(note) = file.note.filter(|_| is_read) else { return Vec::new() };
        let mentions = Mentions::of(&note.text);
        // A name of one word, such as `build`, is as likely a command as a note.
        let is_named = |at: &usize| {
            let other = &self.files[*at];
            other.slug().contains(['-', '_']) && mentions.names(&other.name)
        };
        among.iter().copied().filter(is_named).collect()
    }

    /// The findings about notes with no pointer. The agent is given the slugs in `listed` and the files in `named`,
    /// and may come upon those in `hinted`.
    fn unlisted(
        &self,
        listed: &HashSet<&str>,
        named: &HashSet<usize>,
        hinted: &HashSet<usize>,
        targets: &[Vec<usize>],
    ) -> Vec<Diagnosis> {
        let is_unlisted = |file: &File| file.is_live() && !listed.contains(file.slug());
        let mut starts: Vec<usize> = named.iter().chain(&self.archive_lists).copied().collect();
        starts.extend(
            (0..self.files.len()).filter(|&at| self.files[at].is_live() && !is_unlisted(&self.files[at])),
        );
        let from_index = reached(&starts, targets);

        let mut in_hub: HashSet<usize> = HashSet::new();
        for &at in starts.iter().chain(&from_index).collect::<HashSet<_>>() {
            let is_hub = self.files[at].note.is_some_and(|note| lists_notes(&note.text));
            if is_hub && (!self.strict || targets[at].len() > 1) {
                in_hub.extend(&targets[at]);
            }
        }
        // Of a chain of unlisted notes only the first is an orphan. Of a ring, each is.
        let linked: HashSet<usize> = targets.iter().flatten().copied().collect();
        let heads = (0..self.files.len()).filter(|at| self.files[*at].is_live() && !linked.contains(at));
        let from_orphans = reached(&Vec::from_iter(heads), targets);

        let is_left_out = |(at, file): &(usize, &File)| {
            is_unlisted(file)
                && !named.contains(at)
                && !from_index.contains(at)
                && !self.is_side_file(file.slug())
        };
        let is_a_selection = self.is_a_selection(self.files.iter().enumerate().filter(is_left_out).count());

        let mut seen = HashSet::new();
        let lands_badly = self.ends_under_a_verdict();
        let mut found = Vec::new();
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| file.is_live()) {
            let Some(note) = file.note else { continue };
            if !is_unlisted(file) || !seen.insert(file.slug()) {
                continue;
            }
            let is_placed = named.contains(&at) || in_hub.contains(&at);
            // Only Engramory wants every note in the index.
            if !self.strict && (is_placed || self.is_side_file(file.slug())) {
                continue;
            }
            let doubt = match self.doubt(at, note) {
                None | Some(Doubt::Unfit) if hinted.contains(&at) => Some(Doubt::Hinted),
                None | Some(Doubt::Unfit) if is_a_selection && !is_lasting(note) => Some(Doubt::LeftOut),
                doubt => doubt,
            };
            let is_found = is_placed || from_index.contains(&at);
            let finding = if named.contains(&at) {
                Finding {
                    message: Phrase::new("finding-only-named"),
                    ..Finding::info("not-indexed", &note.path)
                }
            } else if is_found || from_orphans.contains(&at) {
                Finding::info("not-indexed", &note.path)
            } else {
                self.orphan(note, doubt)
            };
            let is_safe = doubt.is_none() && !is_placed && !lands_badly && (self.strict || !is_found);
            found.push(with_remedies(Diagnosis::new(Area::Index, finding).of(note), note, doubt, is_safe));
        }
        found
    }

    fn orphan(&self, note: &Item, doubt: Option<Doubt>) -> Finding {
        let finding = Finding::issue("orphan", &note.path);
        // For Claude Code, taking a note's line out is the usual way to retire it.
        let milder = if self.strict { Severity::Issue } else { Severity::Info };
        let (message, severity) = match doubt {
            Some(Doubt::Empty) => (Phrase::new("finding-orphan-empty"), milder),
            Some(Doubt::Retired) => (Phrase::new("finding-orphan-retired"), milder),
            Some(Doubt::Passing) => (Phrase::new("finding-orphan-passing"), milder),
            Some(Doubt::Twin(at)) => {
                (Phrase::new("finding-orphan-twin").with("other", &*self.files[at].name), milder)
            }
            Some(Doubt::Hinted) => (Phrase::new("finding-orphan-hinted"), milder),
            Some(Doubt::LeftOut) => (Phrase::new("finding-orphan-left-out"), milder),
            Some(Doubt::Mistyped) => (Phrase::new("finding-orphan-mistyped"), Severity::Issue),
            Some(Doubt::Unfit) | None => return finding,
        };
        Finding { message, severity, ..finding }
    }
}

/// Whether a line is base 64, as those of a file are that a tool has encrypted.
fn is_encoded(line: &str) -> bool {
    const SHORTEST: usize = 60;
    line.len() >= SHORTEST && line.chars().all(|c| c.is_ascii_alphanumeric() || "+/=".contains(c))
}

fn first_word(line: &str) -> &str {
    line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("")
}

/// The files that links lead to from some others, however indirectly.
fn reached(starts: &[usize], targets: &[Vec<usize>]) -> HashSet<usize> {
    let mut next = starts.to_vec();
    let mut reached = HashSet::new();
    while let Some(at) = next.pop() {
        next.extend(targets[at].iter().filter(|&&to| reached.insert(to)));
    }
    reached
}

fn with_remedies(unlisted: Diagnosis, note: &Item, doubt: Option<Doubt>, is_safe: bool) -> Diagnosis {
    let list = Fix::AddPointer { note: note.id };
    let archive = Fix::act(Action::Archive { items: vec![note.into()] });
    if note.can.is_empty() {
        unlisted
    } else if is_safe {
        unlisted.auto("add-pointer", list).offer("archive", archive)
    } else if matches!(doubt, Some(Doubt::Empty | Doubt::Retired)) {
        unlisted.offer("archive", archive).offer("add-pointer", list)
    } else {
        unlisted.offer("add-pointer", list).offer("archive", archive)
    }
}
