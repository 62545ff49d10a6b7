//! The backup file: a gzipped tar of `manifest.json`, then each store's files in a folder of its own.
//!
//! The same tar is also read without gzip, since browsers unpack what they download.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Progress, Stage};
use crate::disk::{self, Node, platform};
use crate::engine::path_parts;
use crate::model::{At, Phrase, Refusal, Result, Role};

pub const FORMAT: &str = "memtend-backup";
pub const VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";
/// The most that an archive may unpack to, in bytes and in files.
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 500_000;
const MANIFEST_LIMIT: u64 = 128 << 20;
/// Tar's own bytes around one file, with a long name.
const FRAMING: u64 = 8 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Its paths are strings, since they are another system's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: String,
    pub version: u32,
    pub created: Timestamp,
    pub memtend: String,
    pub home: String,
    /// The folder of each named home.
    pub homes: BTreeMap<String, String>,
    pub owners: Vec<String>,
    pub projects: Vec<PackedProject>,
    pub stores: Vec<PackedStore>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PackedProject {
    pub name: String,
    pub folder: Option<String>,
    pub remote: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PackedStore {
    /// Where its files are in the archive.
    pub folder: String,
    pub owner: String,
    pub role: Role,
    pub label: Option<String>,
    /// Its place among the manifest's projects.
    pub project: Option<usize>,
    pub path: String,
    /// The store is a file, and its files are named from the folder that it is in.
    pub is_file: bool,
    /// Which of its files is the index.
    pub index: Option<String>,
    pub files: Vec<PackedFile>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PackedFile {
    pub name: String,
    pub size: u64,
    pub blake3: String,
    #[serde(skip)]
    pub node: Node,
}

impl PackedFile {
    pub fn new(name: String, node: Node) -> Self {
        Self { name, size: node.bytes().len() as u64, blake3: blake3::hash(node.bytes()).to_string(), node }
    }
}

/// A backup, whole and checked, in memory.
#[derive(Debug)]
pub struct Archive {
    pub path: PathBuf,
    pub(super) manifest: Manifest,
}

pub(super) fn outside(name: &str) -> Refusal {
    Refusal::invalid("backup-path", name)
}

/// Whether a name stays in the folder that it is joined to, on any system.
pub(crate) fn is_plain(name: &str) -> bool {
    !name.contains(['\\', '\0'])
        && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

impl Manifest {
    pub fn files(&self) -> impl Iterator<Item = (&PackedStore, &PackedFile)> {
        self.stores.iter().flat_map(|store| store.files.iter().map(move |file| (store, file)))
    }

    pub fn bytes(&self) -> u64 {
        self.files().fold(0, |sum, (_, file)| sum.saturating_add(file.size))
    }

    fn check(&self) -> Result<()> {
        let too_large = self.files().any(|(_, file)| file.size > disk::TRACK_LIMIT);
        if too_large || self.bytes() > MOST_BYTES || self.files().count() > MOST_FILES {
            let why = Phrase::new("invalid-backup-limit")
                .with("total", (MOST_BYTES >> 20) as usize)
                .with("each", (disk::TRACK_LIMIT >> 20) as usize)
                .with("files", MOST_FILES);
            return Err(Refusal::Invalid { why });
        }
        let projects = self.projects.iter().flat_map(|project| &project.folder);
        let mut paths = projects.chain(self.stores.iter().map(|store| &store.path));
        let mut names = self.files().flat_map(|(store, file)| [&store.folder, &file.name]);
        let stray =
            paths.find(|path| path_parts(path).contains(&"..")).or(names.find(|name| !is_plain(name)));
        stray.map_or(Ok(()), |path| Err(outside(path)))
    }

    /// The bytes of the archive.
    pub fn pack(&self, path: &Path, progress: &Progress) -> Result<Vec<u8>> {
        self.check()?;
        progress.begin(Stage::Packing, self.files().count());
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::new(3)));
        let mut append = |name: &str, node: &Node| {
            let mut header = tar::Header::new_gnu();
            header.set_size(node.bytes().len() as u64);
            header.set_mode(private(node.mode()));
            header.set_mtime(self.created.as_second().max(0) as u64);
            tar.append_data(&mut header, name, node.bytes()).at(path)
        };
        let manifest = serde_json::to_vec_pretty(self).map_err(io::Error::from).at(path)?;
        append(MANIFEST, &Node::file(manifest, Node::NEW_MODE))?;
        for (store, file) in self.files() {
            append(&format!("{}/{}", store.folder, file.name), &file.node)?;
            progress.advance()?;
        }
        tar.into_inner().and_then(GzEncoder::finish).at(path)
    }
}

/// Of a mode, only whether the file can be run is carried.
fn private(mode: u32) -> u32 {
    if mode & 0o111 == 0 { Node::NEW_MODE } else { 0o700 }
}

/// A reader that ends at a limit which can be moved, so that no header of tar's can unpack without end.
struct Metered<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.set(self.1.get().checked_sub(read as u64).ok_or(io::ErrorKind::FileTooLarge)?);
        Ok(read)
    }
}

type Tar<'a> = Metered<'a, Box<dyn Read>>;

fn open<'a>(path: &Path, allowance: &'a Cell<u64>) -> Result<tar::Archive<Tar<'a>>> {
    if !path.metadata().at(path)?.is_file() {
        return Err(Refusal::NotAFile { path: path.into() });
    }
    let mut file = BufReader::new(platform::open_without_waiting(path).at(path)?);
    let start = file.fill_buf().at(path)?;
    let bytes: Box<dyn Read> = if start.starts_with(&GZIP_MAGIC) {
        Box::new(GzDecoder::new(file))
    } else if start.starts_with(MANIFEST.as_bytes()) {
        // A tar starts with the name of its first file.
        Box::new(file)
    } else {
        return Err(Refusal::invalid("backup-foreign", &path.to_string_lossy()));
    };
    Ok(tar::Archive::new(Metered(bytes, allowance)))
}

fn read_manifest(entries: &mut tar::Entries<Tar>, path: &str) -> Result<Manifest> {
    let foreign = || Refusal::invalid("backup-foreign", path);
    let damaged = |_| Refusal::invalid("backup-damaged", path);
    let mut first = entries.next().ok_or_else(foreign)?.map_err(damaged)?;
    if *first.path_bytes() != *MANIFEST.as_bytes() {
        return Err(foreign());
    }
    let mut text = String::new();
    first.read_to_string(&mut text).map_err(damaged)?;
    parse(&text, path)
}

/// What the backup at `path` says that it holds. Its files are not read.
pub(super) fn manifest_at(path: &Path) -> Result<Manifest> {
    let allowance = Cell::new(MANIFEST_LIMIT);
    let mut tar = open(path, &allowance)?;
    read_manifest(&mut tar.entries().at(path)?, &path.to_string_lossy())
}

impl Archive {
    /// Reads an archive to its end. Nothing is unpacked that its manifest does not list, at that size.
    pub fn read(path: &Path, progress: &Progress) -> Result<Self> {
        let spelled = path.to_string_lossy();
        let damaged = || Refusal::invalid("backup-damaged", &spelled);
        let allowance = Cell::new(MANIFEST_LIMIT);
        let mut tar = open(path, &allowance)?;
        let mut entries = tar.entries().map_err(|_| damaged())?;
        let mut manifest = read_manifest(&mut entries, &spelled)?;
        manifest.check()?;

        let total = manifest.files().count();
        progress.begin(Stage::Unpacking, total);
        allowance.set(manifest.bytes() + (total as u64 + 8) * FRAMING);
        let mut wanted = HashMap::new();
        for PackedStore { folder, files, .. } in &mut manifest.stores {
            wanted.extend(files.iter_mut().map(|file| (format!("{folder}/{}", file.name), file)));
        }
        for entry in entries {
            let mut entry = entry.map_err(|_| damaged())?;
            let (name, kind) =
                (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.header().entry_type());
            if kind.is_dir() && is_plain(name.trim_end_matches('/')) {
                continue;
            }
            let file = wanted.remove(&name).filter(|_| kind.is_file()).ok_or_else(|| outside(&name))?;
            let mut bytes = Vec::new();
            entry.by_ref().take(file.size + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
            if bytes.len() as u64 != file.size || blake3::hash(&bytes).to_string() != file.blake3 {
                return Err(damaged());
            }
            file.node = Node::file(bytes, private(entry.header().mode().unwrap_or(0)));
            progress.advance()?;
        }
        // Gzip checks its sum only at the very end.
        let ended = io::copy(&mut tar.into_inner(), &mut io::sink()).is_ok();
        let has_project = |store: &PackedStore| store.project.is_none_or(|nth| nth < manifest.projects.len());
        let whole =
            manifest.files().all(|(_, file)| file.node.is_file()) && manifest.stores.iter().all(has_project);
        if ended && whole { Ok(Self { path: path.into(), manifest }) } else { Err(damaged()) }
    }
}

fn parse(text: &str, path: &str) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Label {
        format: String,
        version: u32,
    }
    let label = serde_json::from_str::<Label>(text).ok().filter(|label| label.format == FORMAT);
    match label.ok_or_else(|| Refusal::invalid("backup-foreign", path))?.version {
        ..=VERSION => serde_json::from_str(text).map_err(|_| Refusal::invalid("backup-damaged", path)),
        _ => Err(Refusal::invalid("backup-newer", path)),
    }
}
