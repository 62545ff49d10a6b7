//! Checking that what a model quotes really stands where it says.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde::Deserialize;

use super::material::Material;
use crate::disk::{self, Node};
use crate::features::mcp::refusal;
use crate::model::verdict::Evidence;
use crate::model::{Result, shortened};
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
    pub fn checked(&self, material: &Material) -> Result<Evidence> {
        match (self.path.trim(), self.item.trim()) {
            ("", "") => Err(refusal("Each piece of evidence needs a `path` or an `item`.")),
            ("", id) => {
                let item = material.find(id)?;
                let parts: Vec<String> = material.shown(item).into_values().collect();
                self.find_in(&parts.join("\n"), id)?;
                Ok(Evidence {
                    quote: Some(self.quote.trim().into()),
                    path: None,
                    line: None,
                    item: Some(item.id),
                })
            }
            (path, _) => self.in_file(material, path),
        }
    }

    fn in_file(&self, material: &Material, named: &str) -> Result<Evidence> {
        let file = readable_file(material, named)?;
        let path = Some(disk::relative(&file, &material.folder));
        if self.missing {
            if file.symlink_metadata().is_ok() {
                return Err(refusal(format!("{named} is not missing: it is there.")));
            }
            return Ok(Evidence { quote: None, path, line: None, item: None });
        }
        let text = match Node::read_through(&file, disk::NOTE_LIMIT)? {
            (node @ Node::File { .. }, _) => node.decoded().into_owned(),
            _ => return Err(refusal(format!("There is no file {named} in the project."))),
        };
        let start = self.find_in(&text, named)?;
        // The whole file says what is a credential better than a few words of it do.
        let quote = credential::Masker::of([&*text]).mask(self.quote.trim());
        Ok(Evidence { quote: Some(quote), path, line: Some(line_at(&text, start)), item: None })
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
