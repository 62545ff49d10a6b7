//! Builds the page and has Tauri embed it, so that plain `cargo run` and `cargo install` are enough.

use std::collections::BTreeSet;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SOURCE_FOLDERS: [&str; 2] = ["ui", "locales"];
const NOT_SOURCES: [&str; 2] = ["node_modules", "dist"];

fn main() -> Result<()> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let repository = package.parent().ok_or("no folder above src-tauri")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (page, stamp) = (out.join("page"), out.join("page.stamp"));

    let sources = sources(repository)?;
    // Watching a whole folder sees new files too, but `ui` itself holds `node_modules`.
    let watched: BTreeSet<PathBuf> = sources.iter().map(|path| path.iter().take(2).collect()).collect();
    for path in watched {
        println!("cargo::rerun-if-changed={}", repository.join(path).display());
    }

    // Cargo also reruns this script for Tauri's own files, and for sources that were only touched.
    let fingerprint = fingerprint(repository, &sources)?;
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&fingerprint) {
        fs::write(&stamp, "")?;
        let ui = installed_ui(repository, &sources, &out)?;
        npm(&ui, &["run", "build", "--", "--emptyOutDir", "--outDir", &page.to_string_lossy()])?;
        fs::write(&stamp, fingerprint)?;
    }

    println!("cargo::rustc-env=TAURI_CONFIG={}", json!({ "build": { "frontendDist": page } }));
    tauri_build::build();
    Ok(())
}

/// The page's source files, relative to the repository.
fn sources(repository: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in SOURCE_FOLDERS {
        let walk = WalkDir::new(repository.join(folder)).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| NOT_SOURCES.iter().all(|name| entry.file_name() != *name)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.path().strip_prefix(repository)?.into());
            }
        }
    }
    Ok(files)
}

fn fingerprint(repository: &Path, sources: &[PathBuf]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for path in sources {
        (path, fs::read(repository.join(path))?).hash(&mut hasher);
    }
    Ok(hasher.finish().to_string())
}

/// A `ui` folder with its packages: the repository's if they are there, else a copy, since a build
/// must not write among its sources.
fn installed_ui(repository: &Path, sources: &[PathBuf], out: &Path) -> Result<PathBuf> {
    if has_its_packages(&repository.join("ui")) {
        return Ok(repository.join("ui"));
    }
    let copy = out.join("sources");
    if copy.exists() {
        for stale in self::sources(&copy)? {
            fs::remove_file(copy.join(stale))?;
        }
    }
    for path in sources {
        let target = copy.join(path);
        fs::create_dir_all(target.parent().unwrap_or(&copy))?;
        fs::copy(repository.join(path), target)?;
    }
    let ui = copy.join("ui");
    if !has_its_packages(&ui) {
        npm(&ui, &["ci", "--include=dev", "--ignore-scripts"])?;
    }
    Ok(ui)
}

/// Whether npm's record of what it installed agrees with the lock file.
fn has_its_packages(ui: &Path) -> bool {
    let packages = |file: &str| {
        let mut lock: Value = serde_json::from_slice(&fs::read(ui.join(file)).ok()?).ok()?;
        lock["packages"].as_object_mut().map(std::mem::take)
    };
    let both = packages("package-lock.json").zip(packages("node_modules/.package-lock.json"));
    both.is_some_and(|(locked, installed)| {
        locked.iter().all(|(path, wanted)| match installed.get(path) {
            Some(found) => found["version"] == wanted["version"],
            None => path.is_empty() || wanted["optional"] == true,
        })
    })
}

fn npm(folder: &Path, args: &[&str]) -> Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo would read npm's standard output as instructions.
    let status = Command::new(program).args(args).current_dir(folder).stdout(std::io::stderr()).status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`npm {}` failed: {status}", args.join(" ")).into()),
        Err(error) => {
            Err(format!("the page needs Node.js and npm; scripts/run installs them ({error})").into())
        }
    }
}
