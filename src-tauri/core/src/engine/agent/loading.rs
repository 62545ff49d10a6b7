//! One start of an agent, played through. Every instruction file is read here, so no agent can open one that is out of bounds.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::context::Omission;
use crate::disk::{self, Home, Node, git};
use crate::engine::Survey;
use crate::model::{Gauge, Id, Phrase, Reader, name_of};
use crate::text::cap;

/// A file that has been read, and not yet given or left out.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// As UTF-8 whatever it is, with any byte order mark.
    pub text: String,
    /// The checkout that it lies in. That may be a stranger's, so no link or import leads out of it.
    pub checkout: Option<PathBuf>,
}

/// What the model is given of one file.
#[derive(Clone, Debug)]
pub struct Given {
    pub path: PathBuf,
    pub text: String,
}

/// A file that is not given, or not all of it.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: Omission,
    pub why: Phrase,
}

/// One start of an agent, as far as its instruction files go.
pub struct Loading<'a> {
    pub survey: &'a Survey,
    /// The home of the machine that the project is on.
    pub home: &'a Home,
    /// Where the agent starts. Without one, only what is global is loaded.
    pub folder: Option<&'a Path>,
    pub profile: Option<&'a str>,
    /// By real path: the text that some files are about to have, which counts in place of what is on the disk.
    pub planned: HashMap<PathBuf, String>,
    pub given: Vec<Given>,
    pub skipped: Vec<Skipped>,
    pub gauges: Vec<Gauge>,
    /// The real paths of `given`.
    real_paths: HashSet<PathBuf>,
    /// The hashes of the texts of `given`.
    said: HashSet<Id>,
    /// The paths of `skipped`.
    skipped_paths: HashSet<PathBuf>,
}

impl<'a> Loading<'a> {
    pub fn new(survey: &'a Survey, home: &'a Home, folder: Option<&'a Path>) -> Self {
        Self {
            survey,
            home,
            folder,
            profile: None,
            planned: HashMap::new(),
            given: Vec::new(),
            skipped: Vec::new(),
            gauges: Vec::new(),
            real_paths: HashSet::new(),
            said: HashSet::new(),
            skipped_paths: HashSet::new(),
        }
    }

    /// The folders from `top` down to the one that the agent starts in. Without a `top`, from the top of the disk.
    pub fn folders_from(&self, top: Option<&Path>) -> Vec<&'a Path> {
        let mut folders = Vec::new();
        for folder in self.folder.into_iter().flat_map(Path::ancestors) {
            folders.push(folder);
            // What lies above a stand-in for the home belongs to whoever made it.
            if Some(folder) == top || self.home.stand_in && folder == self.home.folder {
                break;
            }
        }
        folders.reverse();
        folders
    }

    /// The folders from the repository's root down, or only the one that the agent starts in if there is none.
    pub fn folders_from_root(&self) -> Vec<&'a Path> {
        self.folders_from(self.folder.and_then(git::root).or(self.folder))
    }

    /// The same, for an agent that knows the top of a project by any of some names in it.
    pub fn folders_from_marker(&self, markers: &[String]) -> Vec<&'a Path> {
        self.folders_from(self.folder.map(|folder| disk::marked_top(folder, markers)))
    }

    pub fn is_in_named_home(&self) -> bool {
        self.home.folder != self.survey.home.folder
    }

    pub fn exists(&self, path: &Path) -> bool {
        path.is_file() || !self.planned.is_empty() && self.planned.contains_key(&disk::real(path))
    }

    /// The first of some names that exists in a folder.
    pub fn first_of(&self, folder: &Path, names: &[impl AsRef<Path>]) -> Option<PathBuf> {
        names.iter().map(|name| folder.join(name)).find(|path| self.exists(path))
    }

    /// A file in the agent's own folder, which is the person's and may lead anywhere.
    pub fn own_file(&mut self, path: &Path) -> Option<Source> {
        self.read(path, None)
    }

    /// The file `name` in the project, or in a folder around it. `name` may be its whole path.
    pub fn file(&mut self, folder: &Path, name: impl AsRef<Path>) -> Option<Source> {
        let path = folder.join(name);
        if !self.exists(&path) {
            return None;
        }
        self.read(&path, self.checkout_of(folder))
    }

    /// The files with this ending below `name` in a project's folder, in the order that the disk gives them.
    pub fn files_below(&self, folder: &Path, name: &str, ending: &str) -> Vec<PathBuf> {
        self.walk(&folder.join(name), ending, self.checkout_of(folder).as_deref())
    }

    /// The same of a folder that is the person's own.
    pub fn own_files_below(&self, folder: &Path, ending: &str) -> Vec<PathBuf> {
        self.walk(folder, ending, None)
    }

    fn walk(&self, folder: &Path, ending: &str, checkout: Option<&Path>) -> Vec<PathBuf> {
        let mut files = disk::files_below(folder, ending, checkout).files;
        for planned in self.planned.keys().filter(|planned| !planned.exists()) {
            if let Ok(name) = planned.strip_prefix(disk::real(folder))
                && disk::name(name).ends_with(ending)
            {
                files.push(folder.join(name));
            }
        }
        files
    }

    /// The file that `importer` names as `written`: from its own folder, from `~`, or in full.
    pub fn import(&mut self, importer: &Source, written: &str) -> Option<Source> {
        self.imported_file(importer, &disk::imported(&importer.path, written, &self.home.folder)?)
    }

    /// The same, for an agent that works out the path in its own way.
    pub fn imported_file(&mut self, importer: &Source, path: &Path) -> Option<Source> {
        self.read(path, importer.checkout.clone())
    }

    fn checkout_of(&self, folder: &Path) -> Option<PathBuf> {
        let project = self.folder.filter(|project| folder.starts_with(project));
        // A repository of dotfiles does not make all of the home a checkout.
        let is_checkout = |top: &&Path| !self.home.folder.starts_with(top);
        git::root(folder).filter(is_checkout).or(project.filter(is_checkout)).map(PathBuf::from)
    }

    fn read(&mut self, path: &Path, checkout: Option<PathBuf>) -> Option<Source> {
        if !self.exists(path) {
            return None;
        }
        let real = disk::real(path);
        let (reason, why) = if checkout.as_ref().is_some_and(|checkout| !disk::is_inside(path, checkout)) {
            (Omission::Outside, Phrase::new("rules-why-outside"))
        } else if disk::is_secret(path) || disk::is_secret(&real) {
            (Omission::Unreadable, Phrase::new("rules-why-credential-file"))
        } else if self.survey.hides_instructions(path) {
            (Omission::Hidden, Phrase::new("context-why-hidden"))
        } else if let Some(text) = self.planned.get(&real) {
            return Some(Source { path: path.into(), text: text.clone(), checkout });
        } else {
            match Node::read_through(path, disk::NOTE_LIMIT) {
                Ok((node, _)) => {
                    let text = String::from_utf8_lossy(node.bytes()).into();
                    return Some(Source { path: path.into(), text, checkout });
                }
                Err(cause) => (Omission::Unreadable, cause.phrase()),
            }
        };
        self.leave_out(path, reason, why);
        None
    }

    /// Gives the model `text` as what `path` says. Nothing is given of a blank file.
    pub fn give(&mut self, path: &Path, text: impl Into<String>) {
        let text = text.into();
        if !text.trim().is_empty() {
            self.real_paths.insert(disk::real(path));
            self.said.insert(Id::of(text.trim()));
            self.given.push(Given { path: path.into(), text });
        }
    }

    /// Whether this file has been given, under any of its names.
    pub fn has_given(&self, path: &Path) -> bool {
        self.real_paths.contains(&disk::real(path))
    }

    /// Whether a file with these words has been given.
    pub fn has_said(&self, text: &str) -> bool {
        self.said.contains(&Id::of(text.trim()))
    }

    pub fn leave_out(&mut self, path: &Path, reason: Omission, why: Phrase) {
        if self.skipped_paths.insert(path.into()) {
            self.skipped.push(Skipped { path: path.into(), reason, why });
        }
    }

    /// Says that `by` is loaded instead of `path`, if there is such a file.
    pub fn replaced(&mut self, path: &Path, by: &Path) {
        if self.exists(path) && !self.has_given(path) && disk::real(path) != disk::real(by) {
            let why = Phrase::new("rules-why-replaced").with("file", disk::name(by));
            self.leave_out(path, Omission::Replaced, why);
        }
    }

    /// Says that `setting` keeps a file from being loaded, if there is such a file.
    pub fn turned_off(&mut self, path: &Path, setting: &str) {
        if self.exists(path) {
            self.leave_out(
                path,
                Omission::TurnedOff,
                Phrase::new("rules-why-turned-off").with("setting", setting),
            );
        }
    }

    /// Says that a file that has been given was cut, or that another found no room.
    pub fn past_cap(&mut self, path: &Path, reader: &Reader) {
        let cap = reader.caps[0];
        let key = if self.has_given(path) { "rules-why-cut" } else { "rules-why-no-room" };
        let unit = Phrase::new(format!("unit-{}", name_of(cap.unit)));
        let why = Phrase::new(key).with("agent", &*reader.name).with("cap", cap.hard).with("unit", unit);
        self.leave_out(path, Omission::PastCap, why);
    }

    /// Shows how much of the agent's room `text` takes. `path` is the last of the files that share that room.
    pub fn gauge(&mut self, reader: &Reader, path: &Path, text: &str) {
        self.gauges.push(Gauge { cut_at: None, ..cap::gauge(Id::of_path(path), reader, path, text, 0) });
    }
}
