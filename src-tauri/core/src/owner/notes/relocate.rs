//! Moving and deleting notes so that every link to and from them stays sound.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{ARCHIVE, INDEX, is_pointer_to, unarchived};
use crate::disk;
use crate::format::{index, links};
use crate::model::{Details, Item, Kind, Refusal, Result};
use crate::owner::Desk;
use crate::text::{fold, splice};

fn name_of(desk: &Desk, path: &Path) -> String {
    disk::relative(path, &desk.store.path)
}

fn slug(name: &str) -> &str {
    links::stem(name.rsplit('/').next().unwrap_or(name))
}

/// Whether a wikilink means this note: by its file's name or, as Claude Code also writes them, by its `name`.
pub fn is_called(item: &Item, name: &str) -> bool {
    let name = fold(name);
    name == fold(links::stem(disk::name(&item.path))) || name == fold(&item.title)
}

/// The other files of the store that may link to a note, the index included.
fn neighbours(desk: &Desk, item: &Item) -> BTreeSet<PathBuf> {
    let file = links::stem(disk::name(&item.path));
    let mentions = |other: &&Item| {
        let text = &other.text;
        text.contains("](") && (text.contains(file) || text.contains('%') || !file.is_ascii())
            || links::wikilinks(text).iter().any(|link| is_called(item, link.name))
    };
    // A file that could not be read is left as it is.
    let others =
        desk.records.items(desk.store.id).into_iter().filter(|other| !other.can.is_empty()).filter(mentions);
    let mut paths: BTreeSet<_> = others.map(|other| other.path.to_path_buf()).collect();
    paths.extend(desk.files.changed_in(desk.store.id).into_iter().chain(desk.store.index.clone()));
    paths.remove(&*item.path);
    paths
}

/// Takes out of an index, or a list in the archive, the lines that are about one note.
pub fn unlist(desk: &mut Desk, list: &Path, name: &str) -> Result<()> {
    let from = name_of(desk, list);
    desk.rewrite(list, |text| {
        let own = index::pointers(text)
            .into_iter()
            .filter(|p| p.owns_line && links::leads_to(&from, p.link.target, name));
        // A mark at the start of the file belongs to the file, not to its first line.
        let bom = text.len() - crate::text::without_bom(text).len();
        splice(
            text,
            own.map(|pointer| (pointer.line.start.max(bom)..pointer.line.end, String::new())).collect(),
        )
    })
}

/// Moves a note's file, and mends the links in it and to it.
pub fn relocate(desk: &mut Desk, item: &Item, to: &str) -> Result<()> {
    let from = name_of(desk, &item.path);
    let text = desk.text(&item.path)?;
    let rebased =
        links::links(&text).into_iter().filter_map(|link| match links::resolve(&from, link.target) {
            links::Resolved::Inside(target) => {
                let target = if target == from { to } else { &target };
                (!links::leads_to(to, link.target, target))
                    .then(|| (link.target_span, links::target(to, target)))
            }
            _ => None,
        });
    let moved = desk.node(&item.path)?.holding(splice(&text, rebased.collect()));
    desk.create(&desk.store.path.join(to), moved)?;
    desk.remove(&item.path)?;

    let others = desk.records.items(desk.store.id);
    let is_another = |name: &str| {
        others.iter().any(|other| {
            !other.archived && other.id != item.id && links::stem(disk::name(&other.path)) == name
        })
    };
    for path in neighbours(desk, item) {
        let here = name_of(desk, &path);
        let (target, archived) = (links::target(&here, to), unarchived(to).is_some());
        let is_index = desk.store.index.as_ref() == Some(&path);
        desk.rewrite(&path, |text| {
            let mut edits = Vec::new();
            for link in
                links::links(text).into_iter().filter(|link| links::leads_to(&here, link.target, &from))
            {
                // Archiving spelled a wikilink out in just this way.
                let was_wikilink = item.archived
                    && !is_index
                    && is_called(item, link.label)
                    && link.span.end == link.target_span.end + 1;
                edits.push(if was_wikilink {
                    (link.span, format!("[[{}]]", link.label))
                } else {
                    (link.target_span, target.clone())
                });
            }
            let wikilinks = links::wikilinks(text).into_iter().filter(|_| !item.archived);
            for link in wikilinks.filter(|link| is_called(item, link.name) && !is_another(link.name)) {
                let part = link.part.map(|part| format!("#{part}")).unwrap_or_default();
                if archived {
                    // Wikilinks reach only live notes.
                    let (label, part) = (link.alias.unwrap_or(link.name), part.replace(' ', "%20"));
                    edits.push((link.span, format!("[{label}]({target}{part})")));
                } else if slug(to) != slug(&from) {
                    let alias = link.alias.map(|alias| format!("|{alias}")).unwrap_or_default();
                    edits.push((link.span, format!("[[{}{part}{alias}]]", slug(to))));
                }
            }
            splice(text, edits)
        })?;
    }
    Ok(())
}

pub fn archive(desk: &mut Desk, item: &Item) -> Result<()> {
    let name = name_of(desk, &item.path);
    let folder = disk::children(&desk.store.path)
        .into_iter()
        .find(|child| unarchived(&format!("{}/", disk::name(child))) == Some(""));
    let folder = folder.map_or(ARCHIVE.into(), |folder| format!("{}/", disk::name(&folder)));
    // An earlier note of the same name keeps its place.
    let mut to = format!("{folder}{name}");
    for nth in 2.. {
        if desk.node(&desk.store.path.join(&to))?.is_absent() {
            break;
        }
        to = format!("{folder}{}-{nth}.md", links::stem(&name));
    }
    relocate(desk, item, &to)?;
    desk.store.index.as_deref().map_or(Ok(()), |index| unlist(desk, index, &to))
}

/// The lists in the archive that may point at a note.
fn lists(desk: &Desk, item: &Item) -> Vec<PathBuf> {
    neighbours(desk, item).into_iter().filter(|path| unarchived(&name_of(desk, path)).is_some()).collect()
}

pub fn restore(desk: &mut Desk, item: &Item) -> Result<()> {
    let from = name_of(desk, &item.path);
    let name = unarchived(&from).ok_or(Refusal::Changed)?;
    let Details::Note(note) = &item.details else { return Err(Refusal::CannotHold) };
    let mut line =
        index::line(&item.title, &links::target(INDEX, name), note.description.as_deref().unwrap_or(""));
    let lists = lists(desk, item);
    for list in &lists {
        let (here, text) = (name_of(desk, list), desk.text(list)?);
        if let Some(listed) = index::pointers(&text)
            .iter()
            .find(|p| p.owns_line && links::leads_to(&here, p.link.target, &from))
        {
            line = index::line(listed.link.label, &links::target(INDEX, name), listed.hook);
        }
        unlist(desk, list, &from)?;
    }
    desk.files.step.made = None;
    relocate(desk, item, name)?;
    desk.files.set_folder(desk.store.id, item.path.parent().unwrap_or(&item.path), false);

    let Some(index) = desk.store.index.as_deref() else { return Ok(()) };
    let lists_it = |text: &str| is_pointer_to(text, name);
    // The line that it had, where it had it, if the history saw it go.
    if let Some(operation) = desk.records.origin(item.id)
        && !lists_it(&desk.text(index)?)
        && desk.records.before(operation, index).is_ok()
    {
        desk.revert_pieces(index, operation, lists_it)?;
    }
    desk.rewrite(index, |text| {
        if lists_it(text) { text.into() } else { index::insert(text, note.note_type.as_deref(), &line) }
    })
}

/// Lines that are about the note go with it. Elsewhere a link to it becomes its words.
pub fn delete(desk: &mut Desk, item: &Item) -> Result<()> {
    let name = name_of(desk, &item.path);
    desk.remove(&item.path)?;
    let index = desk.store.index.clone().filter(|_| item.kind == Kind::Note);
    for list in lists(desk, item).into_iter().chain(index) {
        unlist(desk, &list, &name)?;
        let here = name_of(desk, &list);
        desk.rewrite(&list, |text| {
            let left =
                links::links(text).into_iter().filter(|link| links::leads_to(&here, link.target, &name));
            splice(text, left.map(|link| (link.span, link.label.into())).collect())
        })?;
    }
    Ok(())
}
