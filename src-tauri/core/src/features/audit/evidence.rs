//! Checking that what a model quotes really stands where it says.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde::Deserialize;

use super::material::Material;
use crate::disk::{self, Node};
use crate::features::mcp::refusal;
use crate::model::verdict::Evidence;
use crate::model::{Item, Result, shortened};
use crate::text::{credential, line_at};

/// In bytes. Anything shorter stands in almost any file.
const SHORTEST_QUOTE: usize = 4;
const LONGEST_QUOTE: usize = 2000;

/// Evidence as a model gives it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Cited {
    quote: String,
    path: String,
    item: String,
    missing: bool,
}

impl Cited {
    /// `judged` is the memory that the report is about.
    pub fn checked(&self, material: &Material, judged: &Item) -> Result<Evidence> {
        match (self.path.trim(), self.item.trim()) {
            ("", "") => Err(refusal("Each piece of evidence needs a `path` or an `item`.")),
            ("", id) => {
                let item = material.find(id)?;
                let parts: Vec<String> = material.shown(item).into_values().collect();
                self.find_in(&parts.join("\n"), id)?;
                Ok(Evidence {
                    quote: Some(self.quote.trim().into()),
                    item: Some(item.id),
                    ..Evidence::default()
                })
            }
            (path, _) if self.missing => self.gone(material, path, judged),
            (path, _) => self.in_file(material, path),
        }
    }

    /// That there is no such file or, if there is, that the quoted name stands nowhere in it.
    fn gone(&self, material: &Material, named: &str, judged: &Item) -> Result<Evidence> {
        let place = readable_file(material, named)?;
        let path = Some(path_in_project(material, &place));
        if place.symlink_metadata().is_err() {
            return Ok(Evidence { path, ..Evidence::default() });
        }
        let name = self.quote.trim();
        if name.is_empty() {
            return Err(refusal(format!("{named} is not missing: it is there.")));
        }
        // That the code lacks a name which the memory never used would prove nothing.
        let parts: Vec<String> = material.shown(judged).into_values().collect();
        self.find_in(&parts.join("\n"), "the memory that you report on")?;
        if let Some(file) = code_that_has(material, &place, name) {
            let file = path_in_project(material, &file);
            return Err(refusal(format!("\"{}\" is not missing: {file} has it.", shortened(name, 60))));
        }
        Ok(Evidence { quote: Some(name.into()), path, absent: true, ..Evidence::default() })
    }

    fn in_file(&self, material: &Material, named: &str) -> Result<Evidence> {
        let file = readable_file(material, named)?;
        let path = Some(path_in_project(material, &file));
        let text = match Node::read_through(&file, disk::NOTE_LIMIT)? {
            (node @ Node::File { .. }, _) => node.decoded().into_owned(),
            _ => return Err(refusal(format!("There is no file {named} in the project."))),
        };
        let start = self.find_in(&text, named)?;
        // The whole file says what is a credential better than a few words of it do.
        let quote = credential::Masker::of([&*text]).mask(self.quote.trim());
        Ok(Evidence { quote: Some(quote), path, line: Some(line_at(&text, start)), ..Evidence::default() })
    }

    /// Where the quote starts. Indentation and line breaks may differ, and nothing else.
    fn find_in(&self, text: &str, source: &str) -> Result<usize> {
        let quote = self.quote.trim();
        if !(SHORTEST_QUOTE..=LONGEST_QUOTE).contains(&quote.len()) {
            return Err(refusal(format!("A `quote` takes {SHORTEST_QUOTE} to {LONGEST_QUOTE} bytes.")));
        }
        let words: Vec<String> = quote.split_whitespace().map(regex::escape).collect();
        let pattern = Regex::new(&words.join(r"\s+")).map_err(|_| refusal("Give a shorter `quote`."))?;
        pattern.find(text).map(|found| found.start()).ok_or_else(|| {
            refusal(format!(
                "\"{}\" does not stand in {source}. Copy one unbroken passage exactly, with no line numbers.",
                shortened(quote, 60)
            ))
        })
    }
}

fn path_in_project(material: &Material, path: &Path) -> String {
    if path == material.folder { ".".into() } else { disk::relative(path, &material.folder) }
}

/// A file at or below `place` in which `name` stands. Documents and old builds go on naming what the code has lost, so
/// Markdown and what git ignores are passed over.
fn code_that_has(material: &Material, place: &Path, name: &str) -> Option<PathBuf> {
    let kept_out = material.kept_out();
    let walk = ignore::WalkBuilder::new(place)
        .hidden(false)
        .git_global(false)
        .filter_entry(move |entry| !kept_out.iter().any(|kept| entry.path().starts_with(kept)))
        .build();
    let files = walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    let is_code = |file: &PathBuf| file == place || file.extension().is_none_or(|end| end != "md");
    files
        .map(ignore::DirEntry::into_path)
        .filter(is_code)
        .find(|file| Node::read(file, disk::NOTE_LIMIT).is_ok_and(|node| node.decoded().contains(name)))
}

/// The real path of a file that the agent may read. Any other is refused in the same words whether or not it exists,
/// since a check would otherwise let the agent test guesses about what it holds.
fn readable_file(material: &Material, named: &str) -> Result<PathBuf> {
    let file = disk::real(&material.folder.join(Path::new(named)));
    if !disk::is_inside(&file, &material.folder) {
        return Err(refusal(format!("{named} is outside the project. Quote a memory by its `item`.")));
    }
    if material.is_kept_out(&file) {
        return Err(refusal(format!("{named} is kept from the audit. Quote a memory by its `item`.")));
    }
    Ok(file)
}
