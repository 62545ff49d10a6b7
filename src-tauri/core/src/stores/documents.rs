//! A folder of Markdown files that no index lists, each of which is one document.

use std::path::Path;
use std::sync::Arc;

use crate::disk::lock::Lock;
use crate::disk::{self, Node};
use crate::engine::{
    Capabilities, Contents, Editing, ItemChange, Listing, Made, StoreFormat, StoreTransaction,
};
use crate::model::{
    Can, Details, DocumentDetails, Fields, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Role, Store,
    TITLE_LENGTH, shortened,
};
use crate::stores::bullets::leading_date;
use crate::text::retype::retyped_file;
use crate::text::{links, without_bom};

/// What one agent's folder of documents is like.
pub trait Collection: Send + Sync + 'static {
    /// Whether it has the Markdown file that these names lead to, from its folder.
    fn holds(&self, names: &[&str]) -> bool;

    /// The folders below its own that it has files in. Other folders may be large, and are not listed.
    fn subfolders(&self) -> &'static [&'static str] {
        &[]
    }

    fn lock(&self) -> Option<Lock> {
        None
    }

    /// The project folder that a document is about.
    fn folder(&self, _text: &str) -> Option<String> {
        None
    }

    /// The name of a new document's file. `slug` is made of `a-z`, `0-9` and `-`.
    fn file_name(&self, _transaction: &StoreTransaction, slug: &str) -> String {
        format!("{slug}.md")
    }

    /// Refuses a change for now.
    fn check_free(&self) -> Result<()> {
        Ok(())
    }

    /// Tells the agent that a document has come or gone.
    fn announce(&self, _transaction: &mut StoreTransaction, _path: &Path, _exists: bool) -> Result<()> {
        Ok(())
    }
}

pub struct Documents<C>(pub C);

/// How deep below a subfolder documents lie.
const DEPTH: usize = 5;
const LONGEST_SLUG: usize = 60;

/// A store that its owner writes afresh, which says so to whoever tries to change it.
pub fn generated(store: Store) -> Store {
    let why = Phrase::new("invalid-generated").with("agent", &*store.owner);
    Store { read_only: Some(Refusal::Invalid { why }), ..store }
}

fn heading_of(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("# ")).map(str::trim)
}

/// The hash tells apart titles that begin alike, or that have no Latin letters.
fn slug(title: &str, text: &str) -> String {
    let lower = title.to_ascii_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("-");
    slug.truncate(LONGEST_SLUG);
    format!("{slug}-{}", &Id::of(text).to_string()[..6]).trim_start_matches('-').into()
}

impl<C: Collection> StoreFormat for Documents<C> {
    fn list(&self, store: &Store) -> Listing {
        let mut listing = Listing::of_folder(self, store, 1, false);
        for subfolder in self.0.subfolders() {
            listing.append(Listing::under(self, store, &store.path.join(subfolder), DEPTH, false));
        }
        listing.files.sort();
        listing.files.dedup();
        listing
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        let Some(inside) = disk::below(path, &store.path) else { return false };
        let names: Vec<&str> = inside.iter().map(|name| name.to_str().unwrap_or(".")).collect();
        links::is_markdown(disk::name(path))
            && !names.iter().any(|name| name.starts_with('.'))
            && self.0.holds(&names)
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        Some(&store.path)
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn lock(&self, _: &Store, _: &Path) -> Option<Lock> {
        self.0.lock()
    }

    fn read(&self, store: &Store, path: &Arc<Path>, source: &str) -> Contents {
        let text = without_bom(source).replace("\r\n", "\n");
        let name = disk::name(path);
        let title = shortened(heading_of(&text).unwrap_or(links::stem(name)), TITLE_LENGTH);
        let details = DocumentDetails { folder: self.0.folder(&text), ..DocumentDetails::default() };
        let can: &'static [Can] = if store.role == Role::Generated {
            &[]
        } else {
            &[Can::Edit, Can::Move, Can::Delete, Can::Forget]
        };
        let identity = Id::of(disk::relative(path, &store.path));
        Contents::from(Item {
            title,
            date: leading_date(name),
            can: can.into(),
            details: Details::Document(Box::new(details)),
            ..Item::new(store.id, identity, Kind::Document, path, source, text)
        })
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, ..Capabilities::NONE }
    }
}

impl<C: Collection> Editing for Documents<C> {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        self.0.check_free()?;
        let body =
            fields.text.as_deref().map(str::trim).filter(|text| !text.is_empty()).ok_or(Refusal::Empty)?;
        let title = fields.title.as_deref().map(crate::text::js::collapse).filter(|title| !title.is_empty());
        let text = match title {
            Some(title) if heading_of(body) != Some(&title) => format!("# {title}\n\n{body}\n"),
            _ => format!("{body}\n"),
        };
        let slug = slug(heading_of(&text).or(text.lines().next()).unwrap_or(""), &text);
        let path = transaction.store.path.join(self.0.file_name(transaction, &slug));
        if transaction.node(&path)?.text() != Some(&text) {
            transaction.create(&path, Node::Absent.holding(&*text))?;
            self.0.announce(transaction, &path, true)?;
        }
        Ok(Made::of(&path, &text))
    }

    /// Its title is its first heading, and is changed with its text.
    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        if fields.description.is_some() {
            return Err(Refusal::invalid("part", "description"));
        }
        let mut typed = fields.text.clone().unwrap_or_else(|| item.text.clone());
        if typed.trim().is_empty() {
            return Err(Refusal::Empty);
        }
        if let Some(title) = &fields.title {
            typed = match heading_of(&typed) {
                Some(old) => typed.replacen(&format!("# {old}"), &format!("# {title}"), 1),
                None => format!("# {title}\n\n{typed}"),
            };
        }
        self.0.check_free()?;
        let new = retyped_file(&transaction.text(&item.path)?, &typed);
        let made = Made::of(&item.path, &new);
        transaction.write(&item.path, new)?;
        Ok(made)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        self.0.check_free()?;
        transaction.remove(&item.path)?;
        self.0.announce(transaction, &item.path, false)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        self.0.check_free()?;
        transaction.revert_file(path, changes, operation)
    }
}
