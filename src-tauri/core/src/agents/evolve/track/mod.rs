//! The five tracks of stamped entries: three of facts, each with an archive, and two logs.

pub mod conflicts;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::DateTime;

use super::Root;
use super::project::PROVENANCE;
use crate::disk::lock::Lock;
use crate::disk::{self, Node, git};
use crate::engine::{
    Capabilities, Contents, Editing, Listing, Made, Shortcuts, StoreFormat, StoreTransaction, misread,
};
use crate::model::{
    Can, Details, Fields, Finding, Id, Item, Kind, Original, Refusal, Result, Role, Store, Tags,
};
use crate::stores::entries;
use crate::stores::entries::braces;
use crate::stores::entries::head;
use crate::stores::entries::head::Stamp;
use crate::stores::entries::queue::Shelved;
use crate::text::label::project_label;
use crate::text::merge::{MergeUnit, Piece};
use crate::text::{has_shape, injection, js};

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
    let day = crate::text::date(disk::name(path).strip_suffix(suffix)?)?;
    (path.parent() == Some(&store.path)).then_some(day)
}

/// Spacing that makes the plugin misread a file, or refuse to edit it.
pub fn spacing(path: &Path, text: &str, pieces: Option<&[Piece]>) -> Option<Finding> {
    if entries::is_crlf(text) {
        return Some(Finding::issue("crlf", path));
    }
    if pieces.is_some_and(|pieces| !entries::has_drifted(text, pieces)) {
        return None;
    }
    if let Some(line) = entries::padded_delimiter(text) {
        return Some(Finding::issue("padded-delimiter", path).at(line));
    }
    pieces.is_some().then(|| Finding::info("drift", path))
}

/// `tags` as the person has set them.
fn set_tags(mut tags: Tags, fields: &Fields, role: Role) -> Result<Tags> {
    if let Some(branches) = &fields.fact.branches {
        tags.branches = head::checked_branches(branches)?;
        if role != Role::ProjectFacts && !tags.branches.is_empty() {
            return Err(Refusal::NotAllowed { what: Can::SetBranches });
        }
    }
    if role.kind() != Kind::Fact && fields.fact.dsh_only == Some(true) {
        return Err(Refusal::NotAllowed { what: Can::SetDshOnly });
    }
    tags.dsh_only = fields.fact.dsh_only.unwrap_or(tags.dsh_only);
    tags.summary = fields.description.as_deref().map_or(tags.summary, head::clean_summary);
    Ok(tags)
}

/// An entry with the tags that `fields` set, and another body if one is given. The rest of its head stays byte for byte.
pub fn amended(entry: &str, body: Option<&str>, fields: &Fields, role: Role) -> Result<String> {
    let head = head::parse(entry, stamp_of(role));
    let tags = set_tags(head.tags.clone(), fields, role)?;
    let respelled =
        head.misspelled.is_some() && (fields.fact.branches.is_some() || fields.fact.dsh_only.is_some());
    let front = if tags == head.tags && !respelled {
        entry[..head.body_start].to_owned()
    } else {
        let label = tags.label.as_ref().map(|label| format!("[{label}] ")).unwrap_or_default();
        format!("{}{}{label}", &entry[..head.stamp_end], head::written(&tags))
    };
    let gap = if head.body_start == entry.len() && front.ends_with(']') { " " } else { "" };
    Ok(entries::checked(&format!("{front}{gap}{}", body.unwrap_or(&entry[head.body_start..])))?.into())
}

/// An archived entry's body, less the reason that it was put aside with.
fn without_remarks(body: &str) -> &str {
    let content = Shelved::parse(body).content;
    &body[..content.as_ptr().addr() - body.as_ptr().addr() + content.len()]
}

/// When and where an entry was written.
pub struct Occasion {
    at: DateTime,
    branch: Option<String>,
    label: Option<String>,
    /// The text is one that the person already had, so nothing at its start is taken for a stamp.
    literal: bool,
}

impl Occasion {
    /// Here and now, unless `fields` name another day or an original.
    pub fn of(transaction: &StoreTransaction, fields: &Fields) -> Result<Self> {
        let original = fields.original.as_ref().map(|original| &original.item);
        let day = fields
            .stamp
            .date
            .as_deref()
            .map(|day| crate::text::date(day).ok_or_else(|| Refusal::invalid("date", day)));
        let day = day.transpose()?.or(original.and_then(|item| item.date)).unwrap_or(transaction.now.date());
        let survey = transaction.records.survey();
        let project = fields.stamp.project.and_then(|id| survey.projects.get(&id));
        let cwd = fields.stamp.cwd.as_deref().or(project.and_then(|project| project.folder.as_deref()));
        let is_log = transaction.store.role.kind() == Kind::Log;
        let cwd = if is_log { cwd.or(transaction.store.project_folder()) } else { None };
        let label = cwd.map(|cwd| project_label(&cwd.to_string_lossy()));
        let tags = original.and_then(Item::tags);
        Ok(Self {
            literal: original.is_some(),
            at: day.to_datetime(original.and_then(|item| item.time).unwrap_or(transaction.now.time())),
            branch: match tags {
                Some(tags) => tags.git.clone(),
                None if day == transaction.now.date() => cwd.and_then(git::branch),
                // Which branch was checked out on another day is not known.
                None => None,
            },
            label: label
                .or(project.map(|project| project.name.clone()))
                .or(tags.and_then(|tags| tags.label.clone())),
        })
    }
}

/// `fields` with those of the original's tags that this track has.
fn with_original_tags(fields: &Fields, role: Role) -> Fields {
    let mut fields = fields.clone();
    if let Some(tags) = fields.original.take().as_ref().and_then(|original| original.item.tags()) {
        if role == Role::ProjectFacts {
            fields.fact.branches.get_or_insert_with(|| tags.branches.clone());
        }
        if role.kind() == Kind::Fact {
            fields.fact.dsh_only.get_or_insert(tags.dsh_only);
        }
    }
    fields
}

impl Track {
    /// `content` with its track's stamp, as the plugin would write it.
    pub fn stamped(&self, transaction: &StoreTransaction, content: &str, occasion: &Occasion) -> String {
        let role = transaction.store.role;
        let (id, mut content) = head::split_id(content);
        if !occasion.literal && !matches!(role, Role::GlobalFacts | Role::AboutYou) {
            // A model guesses the date and the branch, often wrongly, so its own tags for them are dropped.
            let dated = |inside: &str| inside.get(..10).is_some_and(|day| has_shape(day, "0000-00-00"));
            if let Some((inside, rest)) = head::tag(content)
                && dated(inside)
            {
                content = rest;
            }
            if let Some((inside, rest)) = head::tag(content)
                && inside.len() > 4
                && inside.starts_with("git ")
            {
                content = rest;
            }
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
        if self.0.is_on("entryDatePrefix", true) && (occasion.literal || !has_stamp) {
            entry += &occasion.at.strftime(spelling).to_string();
            if role.kind() == Kind::Log
                && let Some(branch) = &occasion.branch
            {
                entry += &format!("[git {branch}] ");
            }
            if role == Role::DailyLog
                && let Some(label) = &occasion.label
            {
                entry += &format!("[{label}] ");
            }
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

/// What a file says, of the entries whose source is `wanted`.
fn read(store: &Store, path: &Arc<Path>, text: &str, wanted: &dyn Fn(&str) -> bool) -> Contents {
    use Can::*;
    let archived = store.role.kind() == Kind::Fact && **path != store.path;
    let can: &'static [Can] = match store.role {
        _ if archived => &[Restore, Delete, Forget],
        Role::ProjectFacts => &[Edit, SetBranches, SetDshOnly, Move, Archive, Delete, Forget],
        Role::GlobalFacts | Role::AboutYou => &[Edit, SetDshOnly, Move, Archive, Delete, Forget],
        _ => &[Edit, Move, Delete, Forget],
    };
    let pieces = entries::split(text);
    let file = Id::of(disk::name(path));
    let day = day_of(store, path, ".md");
    let mut findings = Vec::from_iter(spacing(path, text, (!archived).then_some(&pieces)));
    let mut seen = HashSet::<Arc<Tags>>::new();
    let mut shared = |tags: Tags| {
        seen.get(&tags).cloned().unwrap_or_else(|| {
            let tags = Arc::new(tags);
            seen.insert(tags.clone());
            tags
        })
    };
    let item = |(piece, slot): (&Piece, u32)| {
        let head = head::parse(&piece.text, stamp_of(store.role));
        if !archived && let Some(tag) = head.misspelled {
            findings.push(Finding::issue("tag-spelling", path).at(piece.line).with("tag", tag));
        }
        if !archived && let Some(braces) = braces::find(store.role, &piece.text) {
            findings.push(Finding::issue("double-braces", path).at(piece.line).with("braces", braces));
        }
        let body = &piece.text[head.body_start..];
        let body = if archived { without_remarks(body) } else { body };
        Item {
            line: piece.line,
            slot,
            archived,
            date: head.date.or(day),
            time: head.time,
            can: can.into(),
            details: Details::Entry(shared(head.tags)),
            ..Item::new(store.id, file.join(piece.key), store.role.kind(), path, &piece.text, body.into())
        }
    };
    Contents {
        items: pieces.iter().zip(0..).filter(|(piece, _)| wanted(&piece.text)).map(item).collect(),
        findings,
        gauges: Vec::new(),
    }
}

impl StoreFormat for Track {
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

    fn merge_unit(&self) -> &'static MergeUnit {
        &entries::MERGE_UNIT
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.lock(path)
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        read(store, path, text, &|_| true)
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, shortcuts: self, ..Capabilities::NONE }
    }
}

impl Editing for Track {
    fn scan(&self, text: &str) -> Result<()> {
        if self.0.is_on("injectionScan", true) { injection::refuse(text) } else { Ok(()) }
    }

    /// Adding what is already there, stamp and all, succeeds and writes nothing.
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let content = entries::checked(fields.text.as_deref().unwrap_or(""))?;
        let occasion = Occasion::of(transaction, fields)?;
        let role = transaction.store.role;
        let entry = amended(
            &self.stamped(transaction, content, &occasion),
            None,
            &with_original_tags(fields, role),
            role,
        )?;
        braces::refuse(role, &entry, "")?;
        let path = match transaction.store.role {
            Role::DailyLog => transaction.store.path.join(format!("{}.md", occasion.at.date())),
            _ => transaction.store.path.clone(),
        };
        let id = self.is_synced(transaction.store).then(|| transaction.clock.new_id());
        let mut entry_list = transaction.entry_list(&path)?;
        let (own_id, bare) = head::split_id(&entry);
        Ok(match id {
            Some(_) if entry_list.iter().any(|(_, old)| head::split_id(old).1 == bare) => Made::NOTHING,
            Some(id) if own_id.is_none() => entry_list.push(format!("[id:{id}] {entry}")),
            _ if entry_list.contains(&entry) => Made::NOTHING,
            _ => entry_list.push(entry),
        })
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let body = fields.text.as_deref().map(entries::checked).transpose()?;
        let old = transaction.entry_list(&item.path)?.get(item)?;
        let new = amended(&old, body, fields, transaction.store.role)?;
        if body.is_some() || fields.description.is_some() {
            braces::refuse(transaction.store.role, &new, &old)?;
        }
        transaction.entry_list(&item.path)?.replace(item, new)
    }

    /// With sync on, the new entry keeps the old one's id, so that other machines see one entry change.
    fn replace(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let content = entries::checked(fields.text.as_deref().unwrap_or(""))?;
        let old = transaction.entry_list(&item.path)?.get(item)?;
        let stamped = self.stamped(transaction, content, &Occasion::of(transaction, fields)?);
        let mut new = amended(&stamped, None, fields, transaction.store.role)?;
        let has_id = head::split_id(&old).0.is_some() && self.0.is_on("syncEnabled", false);
        if has_id || self.is_synced(transaction.store) {
            new = format!("[id:{}] {}", crate::stores::entries::entry_id(&old), head::split_id(&new).1);
        }
        braces::refuse(transaction.store.role, &new, &old)?;
        transaction.entry_list(&item.path)?.replace(item, new)
    }

    /// Double braces in a fact make every turn of dsh fail. No agent loads one that is archived.
    fn refuse_breaking(&self, store: &Store, path: &Path, text: &str) -> Result<()> {
        if path == store.path { braces::refuse(store.role, text, "") } else { Ok(()) }
    }

    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let archive = archive_of(transaction.store).ok_or(Refusal::NotAllowed { what: Can::Archive })?;
        let entry = transaction.entry_list(&item.path)?.take(item)?;
        Ok(transaction.entry_list(&archive)?.push(entry))
    }

    /// A restored entry is added like a new one, so it gets today's date.
    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, _: Option<Id>) -> Result<Made> {
        let entry = transaction.entry_list(&item.path)?.take(item)?;
        let content = Shelved::parse(&entry).content;
        let undated = Original { item: Item { date: None, time: None, ..item.clone() }, file: None };
        let original = (!entry.starts_with(content)).then(|| Box::new(undated));
        transaction.add(&Fields { original, ..Fields::text(content) })
    }
}

impl Shortcuts for Track {
    fn matching(
        &self,
        store: &Store,
        path: &Arc<Path>,
        node: &Node,
        passes: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Item>> {
        Some(read(store, path, misread::plain(node)?, passes).items)
    }
}
