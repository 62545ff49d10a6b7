//! Moving and deleting notes so that every link to and from them stays sound.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::listing::relist;
pub use super::listing::unlist;
use super::names::slug;
use super::{ARCHIVE, INDEX, is_pointer_to, unarchived};
use crate::disk;
use crate::format::{index, links};
use crate::model::{Details, Item, Kind, OperationId, Refusal, Result};
use crate::owner::Desk;
use crate::text::{fold, splice};

fn name_of(desk: &Desk, path: &Path) -> String {
    disk::relative(path, &desk.store.path)
}

/// Whether a wikilink means this note: by its file's name or, as Claude Code also writes them, by its `name`.
pub fn is_called(item: &Item, name: &str) -> bool {
    let name = fold(name);
    name == fold(links::stem(disk::name(&item.path))) || name == fold(&item.title)
}

/// The other files of the store that may link to a note, the index included.
fn neighbours(desk: &mut Desk, item: &Item) -> Result<BTreeSet<PathBuf>> {
    let file = links::stem(disk::name(&item.path));
    let names = [fold(file), fold(&item.title)];
    let mentions = |text: &str| {
        let may_name = text.contains("[[") && {
            let text = fold(text);
            names.iter().any(|name| text.contains(name))
        };
        may_name || text.contains("](") && (text.contains(file) || text.contains('%') || !file.is_ascii())
    };
    // A file that could not be read is left as it is.
    let others = desk
        .records
        .items(desk.store.id)
        .into_iter()
        .filter(|other| !other.can.is_empty() && mentions(&other.text));
    let mut paths: BTreeSet<_> =
        others.map(|other| other.path.to_path_buf()).chain(desk.store.index.clone()).collect();
    for path in desk.files.changed_in(desk.store.id) {
        if desk.node(&path)?.text().is_some_and(mentions) {
            paths.insert(path);
        }
    }
    paths.remove(&*item.path);
    Ok(paths)
}

type Edits = Vec<(Range<usize>, String)>;

/// A note on its way from one path to another, both from the store's root.
struct Journey<'a> {
    item: &'a Item,
    from: &'a str,
    to: &'a str,
    /// The other live notes' file names, which a wikilink means before it means a `name`.
    others: Vec<&'a str>,
}

/// A wikilink's label and `#part`, as a Markdown link spells them.
fn spelled_out<'a>(link: &links::Wikilink<'a>) -> (&'a str, String) {
    (
        link.alias.unwrap_or(link.name),
        link.part.map(|part| format!("#{part}").replace(' ', "%20")).unwrap_or_default(),
    )
}

impl Journey<'_> {
    fn wikilinks<'t>(&self, text: &'t str) -> Vec<links::Wikilink<'t>> {
        let mut all = links::wikilinks(text);
        all.retain(|link| {
            (is_called(self.item, link.name) || link.name == slug(self.to) && self.item.archived)
                && !self.others.contains(&link.name)
        });
        all
    }

    /// Wikilinks reach only live notes, so one to an archived note is spelled out.
    fn follow_wikilinks(&self, here: &str, text: &str) -> Edits {
        let (target, mut edits) = (links::target(here, self.to), Edits::new());
        for link in self.wikilinks(text).into_iter().filter(|_| !self.item.archived) {
            if unarchived(self.to).is_some() && here != self.to {
                let (label, part) = spelled_out(&link);
                edits.push((link.span, format!("[{label}]({target}{part})")));
            } else if unarchived(self.to).is_none() && fold(link.name) == fold(slug(self.from)) {
                let start = link.span.start + text[link.span].find(link.name).unwrap_or(0);
                edits.push((start..start + link.name.len(), slug(self.to).into()));
            }
        }
        edits
    }

    /// `earlier` is the file as it was before the note was archived, if that is known. Links get their old spelling back.
    fn follow_links(&self, here: &str, text: &str, earlier: Option<&Earlier>) -> Edits {
        let (there, was) = earlier.map_or((here, ""), |earlier| (&earlier.name, &earlier.text));
        let shape_of = |text: &str, link: &links::Link| {
            [link.span.start..link.target_span.start, link.target_span.end..link.span.end]
                .map(|part| &text[part])
                .concat()
        };
        let wikilinks = self.wikilinks(was).into_iter().map(|link| {
            let (label, part) = spelled_out(&link);
            (link.span.start, format!("[{label}]({part})"), Some(&was[link.span]))
        });
        let plain = links::links(was).into_iter().filter(|link| links::leads_to(there, link.target, self.to));
        let plain = plain
            .map(|link| (link.span.start, shape_of(was, &link), (there == here).then(|| &was[link.span])));
        let mut spellings: Vec<_> = wikilinks.chain(plain).collect();
        spellings.sort();
        let own = links::links(text).into_iter().filter(|link| links::leads_to(here, link.target, self.from));
        let mend = |link: links::Link| {
            let shape = shape_of(text, &link);
            let by_its_name = is_called(self.item, link.label) && shape == format!("[{}]()", link.label);
            match spellings
                .iter()
                .position(|(_, old, _)| *old == shape)
                .and_then(|nth| spellings.remove(nth).2)
            {
                Some(spelling) => (link.span, spelling.into()),
                None if earlier.is_none() && self.item.archived && by_its_name && here != INDEX => {
                    (link.span, format!("[[{}]]", link.label))
                }
                None => (link.target_span, links::target(here, self.to)),
            }
        };
        own.map(mend).collect()
    }

    /// The note's own links, so that each leads where it did.
    fn rebase(&self, text: &str, earlier: Option<&str>) -> Edits {
        let spellings = links::links(earlier.unwrap_or(""));
        let rebase = |(nth, link): (usize, links::Link)| {
            let target = links::rebased(self.from, self.to, link.target)?;
            let leads_alike = |old: &&links::Link| {
                old.label == link.label
                    && links::rebased(self.to, self.from, old.target)
                        .is_some_and(|target| target == link.target)
            };
            let old = spellings.get(nth).filter(leads_alike).or_else(|| spellings.iter().find(leads_alike));
            Some((link.target_span, old.map_or(target, |old| old.target.into())))
        };
        links::links(text).into_iter().enumerate().filter_map(rebase).collect()
    }
}

struct Earlier {
    name: String,
    text: String,
}

/// A file as it was before an operation, whichever side of the archive it was on then.
fn earlier(desk: &Desk, operation: Option<OperationId>, name: &str) -> Option<Earlier> {
    let version = |name: &str| {
        let node = desk.records.before(operation?, &desk.store.path.join(name)).ok()?;
        Some(Earlier { name: name.into(), text: node.text()?.into() })
    };
    version(name)
        .or_else(|| version(&unarchived(name).map_or_else(|| format!("{ARCHIVE}{name}"), String::from)))
}

/// Moves a note's file, and mends the links in it and to it.
pub fn relocate(desk: &mut Desk, item: &Item, to: &str) -> Result<()> {
    let from = &name_of(desk, &item.path);
    let all = desk.records.items(desk.store.id);
    let live = all.iter().filter(|other| !other.archived && other.id != item.id);
    let others = live.map(|other| links::stem(disk::name(&other.path))).collect();
    let journey = Journey { item, from, to, others };
    let archiving = item.archived.then(|| desk.records.origin(item.id)).flatten();

    let text = desk.text(&item.path)?;
    let mut edits =
        journey.rebase(&text, earlier(desk, archiving, to).as_ref().map(|earlier| &*earlier.text));
    edits.extend(journey.follow_wikilinks(to, &text));
    let moved = desk.node(&item.path)?.holding(splice(&text, edits));
    desk.files.step.made = None;
    desk.create(&desk.store.path.join(to), moved)?;
    desk.remove(&item.path)?;

    let mut neighbours = neighbours(desk, item)?;
    neighbours.remove(&desk.store.path.join(to));
    for path in neighbours {
        let here = name_of(desk, &path);
        let earlier = earlier(desk, archiving, &here);
        desk.rewrite(&path, |text| {
            let mut edits = journey.follow_links(&here, text, earlier.as_ref());
            edits.extend(journey.follow_wikilinks(&here, text));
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
fn lists(desk: &mut Desk, item: &Item) -> Result<Vec<PathBuf>> {
    Ok(neighbours(desk, item)?
        .into_iter()
        .filter(|path| unarchived(&name_of(desk, path)).is_some())
        .collect())
}

/// The name that a note had, less the number that told it from an earlier one in the archive.
fn live_name(desk: &mut Desk, name: &str, archiving: Option<OperationId>) -> Result<String> {
    let numbered = links::stem(name).rsplit_once('-').filter(|(_, nth)| nth.parse::<u32>().is_ok());
    let (Some((stem, _)), Some(operation)) = (numbered, archiving) else { return Ok(name.into()) };
    let (paths, plain) = (desk.records.paths(operation)?, format!("{stem}.md"));
    let left = |name: &str| paths.contains(&desk.store.path.join(name));
    let was_plain = left(&plain) && !left(name) && desk.node(&desk.store.path.join(&plain))?.is_absent();
    Ok(if was_plain { plain } else { name.into() })
}

pub fn restore(desk: &mut Desk, item: &Item) -> Result<()> {
    let from = name_of(desk, &item.path);
    let name = unarchived(&from).ok_or(Refusal::Changed)?;
    let archiving = desk.records.origin(item.id);
    let name = &live_name(desk, name, archiving)?;
    let Details::Note(note) = &item.details else { return Err(Refusal::CannotHold) };
    let mut line =
        index::line(&item.title, &links::target(INDEX, name), note.description.as_deref().unwrap_or(""));
    let lists = lists(desk, item)?;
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
    relocate(desk, item, name)?;
    desk.files.set_folder(desk.store.id, item.path.parent().unwrap_or(&item.path), false);

    let Some(index) = desk.store.index.as_deref() else { return Ok(()) };
    let lists_it = |text: &str| is_pointer_to(text, name);
    // The line that it had, where it had it, if the history saw it go.
    if let Some(operation) = archiving
        && !lists_it(&desk.text(index)?)
        && desk.records.before(operation, index).is_ok()
    {
        relist(desk, index, name, operation)?;
    }
    desk.rewrite(index, |text| {
        if index::listed(text).contains_key(name) || lists_it(text) {
            text.into()
        } else {
            index::insert(text, note.note_type.as_deref(), &line)
        }
    })
}

/// Lines that are about the note go with it. Elsewhere a link to it becomes its words.
pub fn delete(desk: &mut Desk, item: &Item) -> Result<()> {
    let name = name_of(desk, &item.path);
    desk.remove(&item.path)?;
    let index = desk.store.index.clone().filter(|_| item.kind == Kind::Note);
    for list in lists(desk, item)?.into_iter().chain(index) {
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
