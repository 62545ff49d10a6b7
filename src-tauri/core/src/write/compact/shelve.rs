//! Archiving many notes in one pass over their store. One by one, each would read every file that the others had changed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::name_of;
use super::topic::archive_folder;
use crate::disk;
use crate::format::links::{self, Resolved};
use crate::model::{Item, Result};
use crate::owner::Desk;
use crate::owner::notes::names::slug;
use crate::text::{fold, splice};

/// Where the notes go, as paths from the store's root.
#[derive(Default)]
struct Moves {
    by_path: HashMap<String, String>,
    /// By the folded file name or `name`, either of which a wikilink may use.
    by_name: HashMap<String, String>,
    /// The file names of the notes that stay, which a wikilink means before it means a `name`.
    staying: HashSet<String>,
}

impl Moves {
    fn of(&self, path: &str) -> Option<&String> {
        self.by_path.get(&path.nfc().collect::<String>())
    }

    /// What keeps every link sound in the file that was at `here`. Wikilinks reach only live notes, so they are spelled out.
    fn edits(&self, here: &str, text: &str) -> Vec<(Range<usize>, String)> {
        let there = self.of(here).map_or(here, String::as_str);
        let plain = links::links(text).into_iter().filter_map(|link| {
            let moved = match links::resolve(here, link.target) {
                Resolved::Inside(target) => self.of(&target).map(|to| links::target(there, to)),
                _ => None,
            };
            let rebased = || links::rebased(here, there, link.target).filter(|target| target != link.target);
            Some((link.target_span.clone(), moved.or_else(rebased)?))
        });
        let wiki = links::wikilinks(text)
            .into_iter()
            .filter(|link| !self.staying.contains(link.name))
            .filter_map(|link| {
                let to = self.by_name.get(&fold(link.name)).filter(|to| *to != there)?;
                let part = link.part.map(|part| format!("#{part}").replace(' ', "%20")).unwrap_or_default();
                Some((
                    link.span,
                    format!("[{}]({}{part})", link.alias.unwrap_or(link.name), links::target(there, to)),
                ))
            });
        plain.chain(wiki).collect()
    }
}

pub fn shelve(desk: &mut Desk, notes: &[Item]) -> Result<()> {
    let (folder, mut moves, mut taken) = (archive_folder(desk), Moves::default(), HashSet::new());
    for note in notes {
        let from = name_of(desk, note);
        // An earlier note of the same name keeps its place.
        let (mut to, mut nth) = (format!("{folder}{from}"), 1);
        while !desk.node(&desk.store.path.join(&to))?.is_absent() || !taken.insert(to.clone()) {
            nth += 1;
            to = format!("{folder}{}-{nth}.md", links::stem(&from));
        }
        moves.by_name.entry(fold(&note.title)).or_insert(to.clone());
        moves.by_name.insert(fold(slug(&from)), to.clone());
        moves.by_path.insert(from.nfc().collect(), to);
    }
    let all = desk.records.items(desk.store.id);
    let live = all.iter().filter(|item| !item.archived).map(|item| name_of(desk, item));
    moves.staying = live.filter(|name| moves.of(name).is_none()).map(|name| slug(&name).to_owned()).collect();

    // A file that could not be read is left as it is.
    let linking = all
        .into_iter()
        .filter(|item| !item.can.is_empty() && !moves.edits(&name_of(desk, item), &item.text).is_empty());
    let mut paths: BTreeSet<PathBuf> = linking.chain(notes).map(|item| item.path.to_path_buf()).collect();
    paths.extend(desk.files.changed_in(desk.store.id));
    for path in paths {
        let here = disk::relative(&path, &desk.store.path);
        let mended = |text: &str| splice(text, moves.edits(&here, text));
        match moves.of(&here) {
            Some(to) => {
                let moved = desk.node(&path)?.holding(mended(&desk.text(&path)?));
                desk.create(&desk.store.path.join(to), moved)?;
                desk.remove(&path)?;
            }
            None => desk.rewrite(&path, mended)?,
        }
    }
    Ok(())
}
