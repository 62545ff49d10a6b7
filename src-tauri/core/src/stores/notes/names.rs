//! What a note's file may be called.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::backlog::Backlog;
use crate::disk;
use crate::disk::platform::is_device_name;
use crate::engine::StoreTransaction;
use crate::model::{Refusal, Result, shortened};
use crate::text::{fold, index, links};

/// Engramory's guidance, in characters.
const USUAL_LENGTH: usize = 40;
/// File systems allow 255 bytes, and a staged copy needs some of them.
const MOST_BYTES: usize = 200;
const TITLE_LENGTH: usize = 60;
/// These end a link or a wikilink early, or cannot be in a file's name on Windows.
const FORBIDDEN: &str = "#|()?[]/\\:*\"<>%`";

/// The name by which a wikilink reaches the file at this path.
pub fn slug(name: &str) -> &str {
    links::stem(name.rsplit('/').next().unwrap_or(name))
}

/// The same, of a file on the disk.
pub fn slug_of(path: &Path) -> &str {
    links::stem(disk::name(path))
}

/// Claude Code spells one name with hyphens here and underscores there.
pub fn loosely(name: &str) -> String {
    fold(name).replace(['_', ' '], "-")
}

/// A file's name without the type that Claude Code often puts before it.
pub fn untyped(slug: &str) -> &str {
    match slug.split_once(['_', '-']) {
        Some((first, rest)) if index::TYPES.iter().any(|(name, _)| *name == first) => rest,
        _ => slug,
    }
}

/// What a wikilink that fits no file's name may still call a note, each spelled [`loosely`].
pub fn loose_names(slug: &str, title: &str) -> [String; 3] {
    [title, untyped(slug), slug].map(loosely)
}

/// A name as a person typed it, if every owner and system can take it.
pub fn checked(name: &str) -> Result<&str> {
    let slug = links::stem(name.trim());
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || FORBIDDEN.contains(c);
    let is_good =
        !slug.is_empty() && !slug.starts_with(['.', '~']) && !slug.contains(is_odd) && !is_device_name(slug);
    if is_good && slug.len() <= MOST_BYTES { Ok(slug) } else { Err(Refusal::invalid("note-name", name)) }
}

/// Lower-case words joined by hyphens, or a Chinese phrase as it stands.
pub fn from_title(title: &str) -> String {
    let mut slug = String::new();
    let folded = fold(title).replace(['\'', '’'], "");
    for word in folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if slug.is_empty() {
            slug.extend(word.chars().take(USUAL_LENGTH));
        } else if slug.chars().count() + word.chars().count() < USUAL_LENGTH {
            slug = format!("{slug}-{word}");
        } else {
            break;
        }
    }
    if checked(&slug).is_ok() { slug } else { format!("{slug}-note").trim_start_matches('-').into() }
}

/// The first sentence, for a note that was given no title.
pub fn title_of(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or("").trim_start_matches(['#', '>', '-', '*', ' ']);
    let ends = [". ", "; ", "。", "；"].into_iter().filter_map(|end| line.find(end));
    let sentence = line[..ends.min().unwrap_or(line.len())].trim_end_matches('.');
    let cut = sentence.char_indices().nth(TITLE_LENGTH).and_then(|(end, _)| sentence[..end].rfind(' '));
    cut.map_or_else(|| shortened(sentence, TITLE_LENGTH), |end| format!("{}…", &sentence[..end]))
}

/// The live notes of a store, and those that a batch has made.
#[derive(Default)]
pub(super) struct Taken {
    /// By their folded names.
    paths: HashMap<String, Vec<PathBuf>>,
    /// The last number that a name was given.
    numbers: HashMap<String, usize>,
}

impl Taken {
    pub fn of<'a>(transaction: &'a mut StoreTransaction) -> &'a mut Self {
        let taken = Backlog::of(transaction).taken.take().unwrap_or_else(|| {
            let live =
                transaction.records.items(transaction.store.id).into_iter().filter(|item| !item.archived);
            let made = transaction.files.changed_in(transaction.store.id).into_iter();
            let made = made.filter(|path| path.parent() == Some(&transaction.store.path));
            let mut taken = Self::default();
            for path in live.map(|item| item.path.to_path_buf()).chain(made) {
                taken.add(path);
            }
            taken
        });
        Backlog::of(transaction).taken.insert(taken)
    }

    pub fn add(&mut self, path: PathBuf) {
        self.paths.entry(fold(slug_of(&path))).or_default().push(path);
    }
}

/// Refuses a name that the index or a live note other than `own` has, in any case or Unicode form.
pub fn check_free(transaction: &mut StoreTransaction, slug: &str, own: Option<&Path>) -> Result<()> {
    let wanted = fold(slug);
    if let Some(index) = transaction.store.index.as_ref().filter(|path| fold(slug_of(path)) == wanted) {
        return Err(Refusal::Exists { path: index.clone() });
    }
    let mut paths = Taken::of(transaction).paths.get(&wanted).cloned().unwrap_or_default();
    paths.retain(|path| Some(&**path) != own);
    for path in paths.into_iter().chain([transaction.store.path.join(format!("{slug}.md"))]) {
        if !transaction.node(&path)?.is_absent() {
            return Err(Refusal::Exists { path });
        }
    }
    Ok(())
}

/// `slug` or, if that is taken, the first of `slug-2`, `slug-3`… that is not.
pub fn free(transaction: &mut StoreTransaction, slug: &str) -> Result<String> {
    let mut nth = Taken::of(transaction).numbers.get(slug).copied().unwrap_or(1);
    loop {
        let name = if nth == 1 { slug.into() } else { format!("{slug}-{nth}") };
        match check_free(transaction, &name, None) {
            Err(Refusal::Exists { .. }) => nth += 1,
            verdict => {
                Taken::of(transaction).numbers.insert(slug.into(), nth);
                return verdict.map(|()| name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_is_allowed() {
        let titles = ["Don't ship on Fridays!", "阿禾的猫（年糕）", "CON", "???", "../../etc/passwd"];
        assert_eq!(
            titles.map(from_title),
            ["dont-ship-on-fridays", "阿禾的猫-年糕", "con-note", "note", "etc-passwd"]
        );
        assert_eq!(from_title(&"word ".repeat(30)).len(), 39);
    }
}
