//! Finding a secret in items, files and stored versions, however they spell it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::needles::Needles;
use super::secret::{DISTINCTIVE, Secret};
use crate::catalog::Catalog;
use crate::disk::Node;
use crate::history::Scrubber;
use crate::model::{Id, Item, Kind, Mark};
use crate::owner::skills::folder_of;
use crate::text::{credential, fingerprint};

/// What stands where the text was, inside an item that says more.
const GAP: &str = "(forgotten)";

/// A text as it stands between the quotes of a JSON string.
pub fn in_json(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

/// A text as plain files, CRLF files and JSON spell it. Python's JSON escapes all but ASCII.
fn spellings(text: &str) -> [String; 5] {
    let (json, mut ascii) = (in_json(text), String::new());
    for unit in json.encode_utf16() {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => ascii.push(byte.into()),
            None => _ = write!(ascii, "\\u{unit:04x}"),
        }
    }
    [text.into(), text.replace('\n', "\r\n"), in_json(&json), json, ascii]
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Tells which items say just what some others do.
struct Sayings<'a> {
    exact: HashSet<(Id, Id)>,
    entities: HashSet<Id>,
    by_text: HashMap<Id, Vec<&'a Item>>,
}

impl<'a> Sayings<'a> {
    fn of(items: impl Iterator<Item = &'a Item>) -> Self {
        let mut all = Self { exact: HashSet::new(), entities: HashSet::new(), by_text: HashMap::new() };
        for item in items {
            all.exact.insert((item.id, item.version));
            match item.kind {
                Kind::Entity => _ = all.entities.insert(item.id),
                _ if item.text.trim().is_empty() => {}
                _ => all.by_text.entry(fingerprint(&item.text)).or_default().push(item),
            }
        }
        all
    }

    fn include(&self, item: &Item) -> bool {
        // A note with a description of its own says more than its body, which may be a mere stub.
        let says_no_more = |own: &&Item| {
            !item.kind.is_file() || item.description().is_none() || item.description() == own.description()
        };
        let may_match = !matches!(item.kind, Kind::Entity | Kind::Index | Kind::Scratch | Kind::Instructions);
        self.exact.contains(&(item.id, item.version))
            || self.entities.contains(&item.id)
            || may_match
                && self
                    .by_text
                    .get(&fingerprint(&item.text))
                    .is_some_and(|same| same.iter().any(says_no_more))
    }
}

pub struct Finder<'a> {
    pub catalog: &'a Catalog,
    pub secret: &'a Secret,
    chosen: Sayings<'a>,
    wordings: Sayings<'a>,
    texts: Needles,
    in_utf16: Needles,
    /// The titles that the wordings have had, as they are and as the history shows them.
    titles: HashSet<String>,
    /// What the stores called those of them that no longer exist. What was only about those goes with them.
    gone: HashMap<Id, HashSet<String>>,
}

impl<'a> Finder<'a> {
    pub fn new(catalog: &'a Catalog, secret: &'a Secret) -> Self {
        let spellings: Vec<String> = secret.texts.iter().flat_map(|text| spellings(text)).collect();
        let subject = |item: &Item| {
            let shelf = catalog.survey().shelf(item.store).ok()?;
            Some((item.store, shelf.keeper.subject(&shelf.store, item)?))
        };
        let mut gone = HashMap::<_, HashSet<_>>::new();
        for (store, name) in
            secret.wordings().filter(|item| catalog.item(item.id).is_err()).filter_map(subject)
        {
            gone.entry(store).or_default().insert(name);
        }
        Self {
            catalog,
            secret,
            chosen: Sayings::of(secret.chosen.iter()),
            wordings: Sayings::of(secret.wordings()),
            in_utf16: Needles::new(spellings.iter().map(|spelling| utf16(spelling))),
            texts: Needles::new(spellings),
            titles: secret
                .wordings()
                .flat_map(|item| [item.title.clone(), credential::mask(&item.title)])
                .collect(),
            gone,
        }
    }

    /// The item says the secret and nothing else.
    pub fn is_it(&self, item: &Item) -> bool {
        self.chosen.include(item)
    }

    fn is_in(&self, text: &str) -> bool {
        self.texts.are_in(text)
    }

    fn is_quoted_by(&self, item: &Item) -> bool {
        let reason = item.suggestion().and_then(|suggestion| suggestion.reason.as_deref());
        [Some(&*item.text), Some(&item.title), item.description(), reason]
            .into_iter()
            .flatten()
            .any(|text| self.is_in(text))
    }

    pub fn holders(&self) -> Vec<&'a Item> {
        self.catalog
            .items_in(|_| true)
            .into_iter()
            .filter(|item| self.is_it(item) || self.is_quoted_by(item))
            .collect()
    }

    /// Whether a text holds any of the secret, even what is too short or too common to be blanked.
    pub fn mention_test(&self) -> impl Fn(&str) -> bool {
        let parts = |item: &'a Item| {
            if item.kind == Kind::Entity { item.text.lines().collect() } else { vec![item.text.trim()] }
        };
        let texts = self.secret.texts.iter().map(String::as_str);
        let all = Needles::new(self.secret.chosen.iter().flat_map(parts).chain(texts).flat_map(spellings));
        move |text| all.are_in(text)
    }

    /// A version of a file without the items that say the secret; none if it is one of them.
    fn without_items(&self, store: Id, path: &Path, node: &Node) -> Option<Vec<u8>> {
        let Ok(shelf) = self.catalog.survey().shelf(store) else { return Some(node.bytes().into()) };
        let mut items = shelf.contents(&path.into(), node).items;
        items.retain(|item| self.wordings.include(item));
        if items.iter().any(|item| item.kind.is_file()) {
            return None;
        }
        let (grain, slots) =
            (shelf.keeper.grain(), items.iter().map(|item| item.slot).collect::<HashSet<_>>());
        let pieces = (grain.split)(node.text().unwrap_or(""));
        let kept = pieces.iter().zip(0..).filter(|(_, slot)| !slots.contains(slot));
        let kept: Vec<&str> = kept.map(|(piece, _)| &*piece.text).collect();
        let shorter = (kept.len() < pieces.len()).then(|| (grain.join)(&kept));
        let without_subjects = self.gone.get(&store).and_then(|gone| {
            let text = shorter.as_deref().or(node.text())?;
            shelf.keeper.without_subjects(&shelf.store, path, text, &|subject| gone.contains(subject))
        });
        Some(without_subjects.or(shorter).map_or_else(|| node.bytes().into(), String::into_bytes))
    }
}

impl Scrubber for Finder<'_> {
    fn probes(&self) -> Vec<Vec<u8>> {
        let named = self.secret.wordings().filter(|item| item.kind == Kind::Entity).map(|item| &*item.title);
        let texts = self.secret.wordings().map(|item| &item.text).chain(&self.secret.texts);
        let longest_lines =
            texts.filter_map(|text| text.lines().map(str::trim).max_by_key(|line| line.len()));
        let spell = |probe: &str| spellings(probe).map(String::into_bytes).into_iter().chain([utf16(probe)]);
        Vec::from_iter(
            longest_lines
                .chain(named)
                .filter(|probe| !probe.is_empty())
                .flat_map(spell)
                .collect::<BTreeSet<_>>(),
        )
    }

    /// A link can spell a note's name in too many ways to look for.
    fn suspects_all_of(&self, store: Id) -> bool {
        self.gone.contains_key(&store)
            && self.catalog.store(store).is_ok_and(|store| store.role.kind() == Kind::Note)
    }

    fn paths(&self) -> Vec<PathBuf> {
        let whole =
            |item: &Item| folder_of(item).filter(|folder| !folder.exists()).unwrap_or(&item.path).into();
        self.secret.wordings().filter(|item| item.kind.is_file() && !item.path.exists()).map(whole).collect()
    }

    /// It works on bytes, so that a version that is not UTF-8 keeps all its others.
    fn version(&self, store: Id, path: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
        let node = Node::file(bytes, Node::NEW_MODE);
        let mut clean = self.without_items(store, path, &node).unwrap_or(GAP.into());
        clean = self.texts.replaced(&clean, GAP.as_bytes());
        if node.text().is_none() {
            clean = self.in_utf16.replaced(&clean, &utf16(GAP));
        }
        Some(clean).filter(|clean| clean != bytes)
    }

    fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.texts.replaced(text.as_bytes(), GAP.as_bytes())).into()
    }

    fn revealing_titles<'t>(&self, titles: &[&'t str]) -> HashSet<&'t str> {
        let start = |title: &'t str| title.trim_end_matches('…');
        let long = titles.iter().map(|title| start(title)).filter(|start| start.len() >= DISTINCTIVE);
        let long = Needles::new(long);
        let quoted: HashSet<&[u8]> = self.secret.texts.iter().flat_map(|text| long.found_in(text)).collect();
        // A title may quote the beginning of the text, and end inside it.
        let beginning =
            |text: &String| text[..text.ceil_char_boundary(DISTINCTIVE.min(text.len()))].to_owned();
        let beginnings = Needles::new(self.secret.texts.iter().map(beginning));
        let reveals = |title: &&'t str| {
            self.is_in(title)
                || self.titles.contains(*title)
                || quoted.contains(start(title).as_bytes())
                || beginnings.are_in(start(title))
        };
        titles.iter().copied().filter(reveals).collect()
    }

    fn reveals_mark(&self, mark: &Mark) -> bool {
        let reveals = |item: &Item| self.wordings.include(item);
        mark.as_saved().is_some_and(|saved| saved.before.iter().chain(&saved.after).any(reveals))
            || mark.as_proposal().is_some_and(|one| one.before.iter().chain([&one.item]).any(reveals))
            || self.is_in(&serde_json::json!(mark).to_string())
    }
}
