//! Archived notes stay within the agent's reach: the index keeps one pointer to a list of them in `archive/`.

use std::collections::{BTreeMap, HashMap};

use super::importance;
use super::outline::{Entry, Outline, type_named};
use crate::disk;
use crate::engine::StoreTransaction;
use crate::features::companion::changes;
use crate::model::{Item, Refusal, Result};
use crate::stores::notes;
use crate::stores::notes::INDEX;
use crate::stores::notes::backlog::archive_folder;
use crate::text::{fold, index, is_unspaced, line_ending, links, splice, with_endings_of};

/// The most bytes of the words that tell the agent what a list is about.
pub const KEYWORDS: usize = 48;

/// Words that are frequent in any English text, and say nothing of its subject.
const FILLER: &str = "about after again against because before being below between could every first from https other \
    their there these those through under using where which while would";

/// The notes that go on one list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// Moments, by year and month.
    Month(i16, i8),
    /// By their heading in the index, or else their type.
    Named(String),
}

/// A note's type, by its frontmatter or else by the heading that it is listed under.
pub fn type_of<'a>(note: &'a Item, entry: &Entry) -> Option<&'a str> {
    let own = notes::type_of(note);
    let listed = type_named(entry.heading);
    // Whichever of the two says that the note may not be folded is believed.
    listed.filter(|listed| changes::is_lasting(listed)).or(own).or(listed)
}

impl Topic {
    /// None for a note that is never folded away.
    pub fn of(note: &Item, entry: &Entry, outline: &Outline) -> Option<Self> {
        // A heading over the whole index names no topic.
        let sole = [outline.entries.first(), outline.entries.last()]
            .into_iter()
            .flatten()
            .all(|other| other.heading == entry.heading);
        match type_of(note, entry) {
            Some(lasting) if changes::is_lasting(lasting) => None,
            Some("moment") => changes::day_of(note).map(|day| Self::Month(day.year(), day.month())),
            _ if !sole && !entry.heading.is_empty() => Some(Self::Named(entry.heading.into())),
            own => Some(Self::Named(own.unwrap_or("notes").into())),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Month(year, month) => format!("{year}-{month:02}"),
            Self::Named(name) => name.clone(),
        }
    }

    fn title(&self, chinese: bool) -> String {
        match (self, chinese) {
            (Self::Month(year, month), true) => format!("{year} 年 {month} 月的经历"),
            (Self::Month(..), false) => format!("Moments of {}", self.name()),
            (Self::Named(name), true) => format!("已归档：{name}"),
            (Self::Named(name), false) => format!("Archived: {name}"),
        }
    }

    /// The list's name in the archive.
    fn file(&self, chinese: bool) -> String {
        let name = fold(&self.name());
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(32).collect();
        match (self, chinese) {
            (Self::Month(..), true) => format!("经历-{slug}.md"),
            (Self::Month(..), false) => format!("moments-{slug}.md"),
            (Self::Named(_), true) => format!("{slug}-归档.md"),
            (Self::Named(_), false) => format!("{}-index.md", if slug.is_empty() { "notes" } else { &slug }),
        }
    }

    /// The entry that already points at this topic's list, in either language.
    pub fn listed<'a>(&self, outline: &'a Outline) -> Option<&'a Entry<'a>> {
        let place =
            [false, true].into_iter().find_map(|chinese| outline.into_archive.get(&self.file(chinese)))?;
        Some(&outline.entries[*place])
    }

    /// The index line for a list of notes with these titles.
    pub fn pointer(&self, chinese: bool, folder: &str, titles: &[&str]) -> String {
        index::line(
            &self.title(chinese),
            &links::target(INDEX, &format!("{folder}{}", self.file(chinese))),
            &self.hook(chinese, titles),
        )
    }

    fn hook(&self, chinese: bool, titles: &[&str]) -> String {
        let count = match titles.len() {
            count if chinese => format!("{count} 条"),
            1 => "1 note".into(),
            count => format!("{count} notes"),
        };
        match keywords(titles) {
            about if about.is_empty() || matches!(self, Self::Month(..)) => count,
            about => format!("{count}{}{about}", if chinese { "：" } else { ": " }),
        }
    }
}

/// The words that most titles share, so that the agent can tell when the list is worth opening.
pub fn keywords(titles: &[&str]) -> String {
    let mut counts = HashMap::<String, (usize, usize)>::new();
    let words = titles.iter().flat_map(|title| title.split(|c: char| !c.is_alphanumeric()));
    for (nth, word) in words.filter(|word| word.len() > 4 && word.contains(char::is_alphabetic)).enumerate() {
        counts.entry(fold(word)).or_insert((0, nth)).0 += 1;
    }
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by_key(|(_, (count, first))| (std::cmp::Reverse(*count), *first));
    let mut kept = String::new();
    for (word, _) in words {
        let gap = if kept.is_empty() {
            ""
        } else if word.contains(is_unspaced) {
            "、"
        } else {
            ", "
        };
        if kept.len() + gap.len() + word.len() > KEYWORDS {
            continue;
        }
        // Out of its sentence, "approved" or "never" would be taken for a claim about all of them.
        let claims = importance::gives_verdict(&word) || importance::qualifies(&word);
        if !claims && !FILLER.split_whitespace().any(|filler| filler == word) {
            kept.extend([gap, &word]);
        }
    }
    kept
}

/// Text from the file `from` with its links as the file `to` must spell them.
pub fn rebased(text: &str, from: &str, to: &str) -> String {
    let moved = links::links(text)
        .into_iter()
        .filter_map(|link| Some((link.target_span, links::rebased(from, to, link.target)?)));
    splice(text, moved.collect())
}

/// Moves the notes' entries from the index onto their topics' lists. The notes themselves are archived next,
/// which mends these links along with all others.
pub fn fold_entries(transaction: &mut StoreTransaction, notes: &[Item]) -> Result<()> {
    let Some(path) = transaction.store.index.as_deref() else { return Ok(()) };
    let (text, folder) = (transaction.text(path)?, archive_folder(transaction));
    let (outline, chinese) = (Outline::of(&text), index::is_chinese(&text));
    let mut unlisted: HashMap<String, (&Item, bool)> = notes
        .iter()
        .map(|note| (disk::relative(&note.path, &transaction.store.path), (note, false)))
        .collect();
    // Two spellings of a heading may come to one file.
    let mut lists = BTreeMap::<String, (Topic, Vec<&Entry>)>::new();
    for entry in &outline.entries {
        let Some((note, found)) = unlisted.get_mut(&entry.name) else { continue };
        let topic =
            Topic::of(note, entry, &outline).ok_or_else(|| Refusal::invalid("lasting", &note.title))?;
        let list = topic
            .listed(&outline)
            .map_or_else(|| format!("{folder}{}", topic.file(chinese)), |old| old.name.clone());
        lists.entry(list).or_insert((topic, Vec::new())).1.push(entry);
        *found = true;
    }
    if unlisted.values().any(|(_, found)| !found) {
        return Err(Refusal::Changed);
    }
    let mut edits = Vec::new();
    for (list, (topic, entries)) in &lists {
        let file = transaction.store.path.join(list);
        let mut listing = transaction.text(&file)?;
        if listing.is_empty() {
            listing = with_endings_of(&text, &format!("# {}\n\n", topic.title(chinese)));
        }
        let ending = line_ending(&listing);
        listing.extend((!listing.ends_with('\n')).then_some(ending));
        for entry in entries {
            let lines = rebased(text[entry.span.clone()].trim(), INDEX, list);
            listing += &(with_endings_of(ending, &lines) + ending);
        }
        let listed = index::pointers(&listing);
        let titles: Vec<&str> =
            listed.iter().filter(|pointer| pointer.owns_line).map(|pointer| pointer.link.label).collect();
        let mut line = String::new();
        match topic.listed(&outline).map(|old| &old.pointer) {
            Some(old) if is_count(old.hook) => {
                edits.push((old.hook_span.clone(), topic.hook(chinese, &titles)))
            }
            Some(_) => {}
            None => line = topic.pointer(chinese, &folder, &titles) + line_ending(&text),
        }
        edits.extend(entries.iter().map(|entry| (entry.span.clone(), std::mem::take(&mut line))));
        transaction.write(&file, listing)?;
    }
    transaction.write(path, splice(&text, edits))
}

/// Whether a hook is only a count and keywords. Any other is somebody's words, and stays.
fn is_count(hook: &str) -> bool {
    let (count, about) = hook.split_once([':', '：']).unwrap_or((hook, ""));
    let unit = count.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(unit, " note" | " notes" | " 条")
        && about.split([',', '、']).all(|word| word.trim().chars().all(char::is_alphanumeric))
}
