//! What the model reads of an item, and the keys that its vectors are kept under.

use std::borrow::Cow;
use std::sync::Arc;

use crate::engine::catalog::Reading;
use crate::model::{Id, Item, Kind};
use crate::text::{introduces, statements};

/// In bytes: about as much as the model reads of a text, in English or Chinese.
const LONGEST_TEXT: usize = 500;
const SENTENCE_ENDS: [&str; 9] = ["\n", ". ", "? ", "! ", "; ", "。", "？", "！", "；"];
/// In bytes. A longer line that ends in a colon says something by itself.
const LONGEST_LABEL: usize = 32;

pub struct Text<'a> {
    /// What a result shows of it.
    pub shown: &'a str,
    /// With the name or heading that says what it is about.
    pub read: Cow<'a, str>,
    /// It is a later part of a long statement.
    pub continues: bool,
}

impl<'a> Text<'a> {
    fn new(subject: Option<&str>, shown: &'a str) -> Self {
        let read = match subject {
            Some(subject) => format!("{subject}: {shown}").into(),
            None => shown.into(),
        };
        Self { shown, read, continues: false }
    }

    /// A vector depends on the words and the model alone, so it outlives every move of its item.
    pub fn key(&self) -> Id {
        Id::of(memtend_embed::REVISION).and(&*self.read)
    }
}

/// A statement in parts that the model reads whole, cut between sentences where it has any.
fn parts(statement: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = statement;
    while rest.len() > LONGEST_TEXT {
        let most = &rest[..rest.floor_char_boundary(LONGEST_TEXT)];
        let sentence_ends = SENTENCE_ENDS.iter().filter_map(|end| Some(most.rfind(end)? + end.len()));
        let (part, after) = rest.split_at(sentence_ends.max().or(most.rfind(' ')).unwrap_or(most.len()));
        parts.push(part.trim_end());
        rest = after.trim_start();
    }
    parts.push(rest);
    parts
}

/// A line such as "**Gotchas:**" only leads up to the next, and would be a little near to every question.
fn is_label(statement: &str) -> bool {
    statement.len() <= LONGEST_LABEL && introduces(statement)
}

/// Its description, if it has one, and then its statements.
pub fn texts_of(item: &Item) -> Vec<Text<'_>> {
    let mut texts = Vec::new();
    if let Some(description) = item.description().filter(|it| !it.trim().is_empty()) {
        let title = item.kind.is_file().then(|| item.title.replace(['-', '_'], " "));
        texts.push(Text::new(title.as_deref(), description));
    }
    // A skill's description says what it is for. An index is read by its parts, and a pointer by its note.
    if matches!(item.kind, Kind::Skill | Kind::Index) || item.is_pointer() {
        return texts;
    }
    for statement in statements::of_item(item) {
        if is_label(statement.text) {
            continue;
        }
        let subject =
            if item.kind == Kind::Entity { Some(&*item.title) } else { statement.headings.first().copied() };
        for (nth, part) in parts(statement.text).into_iter().enumerate() {
            texts.push(Text { continues: nth > 0, ..Text::new(subject, part) });
        }
    }
    if texts.is_empty() && item.kind == Kind::Entity {
        texts.push(Text::new(None, &item.title));
    }
    texts
}

/// A file's items, and then the parts of an index.
fn items_of(reading: &Reading) -> impl Iterator<Item = &Item> {
    reading.items.iter().chain(reading.parts())
}

pub struct Key {
    /// Its place in [`items_of`].
    pub item: u32,
    pub id: Id,
    pub key: Id,
}

impl Key {
    pub fn item_in<'a>(&self, reading: &'a Reading) -> &'a Item {
        let nth = self.item as usize;
        reading.items.get(nth).unwrap_or_else(|| &reading.parts()[nth - reading.items.len()])
    }
}

/// The keys of a file's texts, item by item.
pub struct Keys(Box<[Key]>);

impl Keys {
    pub fn of(reading: &Reading) -> Arc<Self> {
        reading.derived(|| {
            let mut keys = Vec::new();
            for (item, nth) in items_of(reading).zip(0..) {
                keys.extend(texts_of(item).iter().map(|text| Key {
                    item: nth,
                    id: item.id,
                    key: text.key(),
                }));
            }
            Self(keys.into())
        })
    }

    pub fn all(&self) -> &[Key] {
        &self.0
    }
}
