//! The five tracks of stamped entries: three of facts, each with an archive, and two logs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Root;
use super::project::PROVENANCE;
use crate::disk::{self, git, lock::Lock};
use crate::format::head::{self, Stamp};
use crate::format::queue::Shelved;
use crate::format::{self, entries, has_shape};
use crate::model::{Can, Details, Fields, Finding, Id, Item, Kind, Refusal, Result, Role, Store, Tags};
use crate::owner::{Contents, Desk, Keeper, Listing};
use crate::text::merge::{Grain, Piece};
use crate::text::{injection, js};

pub struct Track(pub Arc<Root>);

fn stamp_of(role: Role) -> Stamp {
    match role {
        Role::ProjectLog => Stamp::DateAndTime,
        Role::DailyLog => Stamp::Time,
        _ => Stamp::Date,
    }
}

pub fn archive_of(store: &Store) -> Option<PathBuf> {
    let name = disk::name(&store.path).replace(".md", "-archive.md");
    (store.role.kind() == Kind::Fact).then(|| store.path.with_file_name(name))
}

/// The day that a file in `daily/` is for.
pub fn day_of(store: &Store, path: &Path, suffix: &str) -> Option<jiff::civil::Date> {
    format::date(disk::name(path).strip_suffix(suffix)?).filter(|_| path.parent() == Some(&store.path))
}

/// Spacing that makes the plugin misread a file, or refuse to edit it.
pub fn spacing(path: &Path, text: &str, pieces: Option<&[Piece]>) -> Option<Finding> {
    if entries::is_crlf(text) {
        return Some(Finding::issue("crlf", path));
    }
    pieces.filter(|pieces| entries::has_drifted(text, pieces)).map(|_| Finding::info("drift", path))
}

/// `tags` as the person has set them.
fn set_tags(mut tags: Tags, fields: &Fields, role: Role) -> Result<Tags> {
    if let Some(branches) = &fields.branches {
        tags.branches = head::checked_branches(branches)?;
        if role != Role::ProjectFacts && !tags.branches.is_empty() {
            return Err(Refusal::NotAllowed { what: Can::SetBranches });
        }
    }
    if role.kind() != Kind::Fact && fields.dsh_only == Some(true) {
        return Err(Refusal::NotAllowed { what: Can::SetDshOnly });
    }
    tags.dsh_only = fields.dsh_only.unwrap_or(tags.dsh_only);
    tags.summary = fields.description.as_deref().map_or(tags.summary, head::clean_summary);
    Ok(tags)
}

/// An entry with the tags that `fields` set, and another body if one is given. The rest of its head stays byte for byte.
pub fn amended(entry: &str, body: Option<&str>, fields: &Fields, role: Role) -> Result<String> {
    let head = head::parse(entry, stamp_of(role));
    let tags = set_tags(head.tags.clone(), fields, role)?;
    let front = match tags == head.tags {
        true => entry[..head.body_start].to_owned(),
        false => {
            let label = tags.label.as_ref().map(|label| format!("[{label}] ")).unwrap_or_default();
            format!("{}{}{label}", &entry[..head.stamp_end], head::written(&tags))
        }
    };
    let gap = if head.body_start == entry.len() && front.ends_with(']') { " " } else { "" };
    Ok(entries::checked(&format!("{front}{gap}{}", body.unwrap_or(&entry[head.body_start..])))?.into())
}

impl Track {
    /// `content` with its track's stamp, as the plugin would write it now.
    pub fn stamped(&self, desk: &Desk, content: &str, cwd: Option<&Path>) -> String {
        let role = desk.store.role;
        let (id, mut content) = head::split_id(content);
        if !matches!(role, Role::GlobalFacts | Role::AboutYou) {
            // Models guess these, and guess wrong.
            let dated = |inside: &str| inside.get(..10).is_some_and(|day| has_shape(day, "0000-00-00"));
            content =
                head::tag(content).filter(|(inside, _)| dated(inside)).map_or(content, |(_, rest)| rest);
            content = head::tag(content)
                .filter(|(inside, _)| inside.len() > 4 && inside.starts_with("git "))
                .map_or(content, |(_, rest)| rest);
        }
        let (shape, spelling) = match stamp_of(role) {
            Stamp::Date => ("[0000-00-00]", "[%Y-%m-%d] "),
            Stamp::DateAndTime => ("[0000-00-00 00:00]", "[%Y-%m-%d %H:%M] "),
            Stamp::Time => ("[00:00]", "[%H:%M] "),
        };
        let has_stamp = content
            .split_at_checked(shape.len())
            .is_some_and(|(start, rest)| has_shape(start, shape) && rest.starts_with(js::is_space));
        let mut entry = id.map(|id| format!("[id:{id}] ")).unwrap_or_default();
        if self.0.is_on("entryDatePrefix", true) && !has_stamp {
            entry += &desk.now.strftime(spelling).to_string();
            let cwd = cwd.or(desk.store.project_folder()).filter(|_| role.kind() == Kind::Log);
            entry.extend(cwd.and_then(git::branch).map(|branch| format!("[git {branch}] ")));
            let labelled = cwd.filter(|_| role == Role::DailyLog);
            entry.extend(labelled.map(|cwd| format!("[{}] ", head::project_label(&cwd.to_string_lossy()))));
        }
        entry + content
    }

    /// New entries of a synced project carry an id.
    pub fn is_synced(&self, store: &Store) -> bool {
        self.0.is_on("syncEnabled", false) && store.role.is_per_project() && {
            let provenance = disk::json_hint(&store.path.with_file_name(PROVENANCE));
            provenance.is_object() && provenance["enabled"] != false
        }
    }
}

impl Keeper for Track {
    fn list(&self, store: &Store) -> Listing {
        match store.role {
            Role::DailyLog => Listing::of_folder(self, store, 1, false),
            _ => Listing::of_files([store.path.clone()].into_iter().chain(archive_of(store))),
        }
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        match store.role {
            Role::DailyLog => day_of(store, path, ".md").is_some(),
            _ => path == store.path || archive_of(store).as_deref() == Some(path),
        }
    }

    fn grain(&self) -> &'static Grain {
        &entries::GRAIN
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.lock(path)
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        use Can::*;
        let archived = store.role.kind() == Kind::Fact && **path != store.path;
        let can: &'static [Can] = match store.role {
            _ if archived => &[Restore, Delete, Forget],
            Role::ProjectFacts => &[Edit, SetBranches, SetDshOnly, Move, Archive, Delete, Forget],
            Role::GlobalFacts | Role::AboutYou => &[Edit, SetDshOnly, Move, Archive, Delete, Forget],
            _ => &[Edit, Delete, Forget],
        };
        let (pieces, file, day) =
            (entries::split(text), Id::of(disk::name(path)), day_of(store, path, ".md"));
        let item = |(piece, slot): (&Piece, u32)| {
            let head = head::parse(&piece.text, stamp_of(store.role));
            let body = &piece.text[head.body_start..];
            let body = if archived { Shelved::parse(body).content } else { body };
            Item {
                line: piece.line,
                slot,
                archived,
                date: head.date.or(day),
                time: head.time,
                can: can.into(),
                details: Details::Entry(Box::new(head.tags)),
                ..Item::new(store.id, file.join(piece.key), store.role.kind(), path, &piece.text, body.into())
            }
        };
        Contents {
            items: pieces.iter().zip(0..).map(item).collect(),
            findings: spacing(path, text, (!archived).then_some(&pieces)).into_iter().collect(),
            gauges: Vec::new(),
        }
    }

    fn scan(&self, text: &str) -> Result<()> {
        if self.0.is_on("injectionScan", true) { injection::refuse(text) } else { Ok(()) }
    }

    /// Adding what is already there, stamp and all, succeeds and writes nothing.
    fn add(&self, desk: &mut Desk, fields: &Fields) -> Result<()> {
        let content = entries::checked(fields.text.as_deref().unwrap_or(""))?;
        let entry =
            amended(&self.stamped(desk, content, fields.cwd.as_deref()), None, fields, desk.store.role)?;
        desk.admit(&entry, "")?;
        let path = match desk.store.role {
            Role::DailyLog => desk.store.path.join(format!("{}.md", desk.now.date())),
            _ => desk.store.path.clone(),
        };
        let id = self.is_synced(desk.store).then(|| desk.clock.new_id());
        let mut sheet = desk.sheet(&path)?;
        let (own_id, bare) = head::split_id(&entry);
        match id {
            Some(_) if sheet.iter().any(|(_, old)| head::split_id(old).1 == bare) => {}
            Some(id) if own_id.is_none() => sheet.push(format!("[id:{id}] {entry}")),
            _ if sheet.contains(&entry) => {}
            _ => sheet.push(entry),
        }
        Ok(())
    }

    fn edit(&self, desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
        let body = fields.text.as_deref().map(entries::checked).transpose()?;
        let old = desk.sheet(&item.path)?.get(item)?;
        let new = amended(&old, body, fields, desk.store.role)?;
        if body.is_some() || fields.description.is_some() {
            desk.admit(&new, &old)?;
        }
        desk.sheet(&item.path)?.replace(item, new)
    }

    fn archive(&self, desk: &mut Desk, item: &Item) -> Result<()> {
        let archive = archive_of(desk.store).ok_or(Refusal::NotAllowed { what: Can::Archive })?;
        let entry = desk.sheet(&item.path)?.take(item)?;
        desk.sheet(&archive)?.push(entry);
        Ok(())
    }

    /// It comes back the ordinary way, so under today's date.
    fn restore(&self, desk: &mut Desk, item: &Item, _: Option<Id>) -> Result<()> {
        let entry = desk.sheet(&item.path)?.take(item)?;
        self.add(desk, &Fields::text(Shelved::parse(&entry).content))
    }
}
