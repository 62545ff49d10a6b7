//! The parts of an index that are not entries of notes, and moving them into notes of their own.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use super::importance::{self, Importance, RECENT_DAYS};
use super::outline::{Outline, introduces, type_named};
use super::topic;
use crate::engine::StoreTransaction;
use crate::model::{Fields, Id, Kind, NoteFields, Refusal, Result};
use crate::stores::notes::{INDEX, name_of, names, unarchived};
use crate::text::blocks::{Block, BlockKind};
use crate::text::{index, is_unspaced, line_ending, links, splice};

/// A long section is offered in passages of about this many lines or bytes, so that no more of it moves than must.
const PASSAGE_LINES: usize = 20;
const PASSAGE_BYTES: usize = 2000;
/// A list that is longer than this is not held to the line that introduces it.
const INTRODUCED_LINES: u32 = 40;
/// A single line is worth a note of its own only above this many bytes.
const LEAST_BYTES: usize = 240;
/// A longer heading is not repeated in the pointer under it.
const TITLE_BYTES: usize = 48;

/// Blocks of one section that matter about equally, and move together.
pub struct Passage {
    pub id: Id,
    /// The place of its heading among the outline's blocks.
    pub section: Option<usize>,
    /// Each with the blank lines above it.
    pub spans: Vec<Range<usize>>,
    /// What the spans cover.
    pub text: String,
    pub importance: Importance,
    /// The latest day that it or its heading names.
    pub date: Option<Date>,
    /// It stands above the first section, where an index says how it is to be read.
    pub is_preface: bool,
}

/// Blocks that make no sense apart, such as a sentence and the command that it announces.
struct Piece {
    blocks: Range<usize>,
    span: Range<usize>,
    importance: Importance,
    date: Option<Date>,
}

/// Whether a block leans on the piece above it, which opens with `first` and ends with `above`.
pub(super) fn continues(first: &Block, above: &Block, block: &Block) -> bool {
    static REFERS_BACK: LazyLock<Regex> = LazyLock::new(|| {
        let english =
            "but|however|except|otherwise|instead|then|this|that|these|it|update|correction|why|how to apply";
        Regex::new(&format!(r"^[-*+>_ (]*(?:(?i-u:{english})(?-u:\b)|但|不过|然而|否则|然后|更正|更新|以上|上述|为什么|怎么用)"))
            .expect("a valid pattern")
    });
    let is_numbered = |block: &Block| {
        block.kind == BlockKind::Bullet && block.text.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    let is_short = block.lines.end() - first.lines.start() < INTRODUCED_LINES;
    let leans = match block.kind {
        BlockKind::Bullet => {
            let is_introduced = first.kind == BlockKind::Paragraph && introduces(first);
            is_short && (is_numbered(above) && is_numbered(block) || is_introduced)
        }
        BlockKind::Code | BlockKind::Table if above.kind == BlockKind::Paragraph => true,
        BlockKind::Code if is_short => true,
        _ => above.span.end == block.span.start,
    };
    leans || introduces(above) || is_short && REFERS_BACK.is_match(block.text)
}

/// The pieces that could move, in order. An entry stays if `is_note` says that its note is there.
fn pieces(outline: &Outline, is_note: &dyn Fn(&str) -> bool) -> Vec<Piece> {
    let blocks = &outline.blocks;
    let entries =
        outline.entries.iter().filter(|entry| is_note(&entry.name) || unarchived(&entry.name).is_some());
    let entries: HashSet<usize> = entries.map(|entry| entry.block).collect();
    let is_movable = |place: usize| {
        use BlockKind::{Bullet, Code, Paragraph, Quote, Table};
        matches!(blocks[place].kind, Bullet | Paragraph | Table | Code | Quote) && !entries.contains(&place)
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for place in (0..blocks.len()).filter(|&place| is_movable(place)) {
        match runs.last_mut() {
            Some(run)
                if run.end == place && continues(&blocks[run.start], &blocks[place - 1], &blocks[place]) =>
            {
                run.end += 1
            }
            _ => runs.push(place..place + 1),
        }
    }
    let mut pieces = Vec::new();
    for run in runs {
        let last = &blocks[run.end - 1];
        let start = if run.start == 0 { blocks[0].span.start } else { blocks[run.start - 1].span.end };
        let text = &outline.text[start..last.span.end];
        let announces_what_stays =
            introduces(last) && blocks.get(run.end).is_some_and(|next| next.title().is_none());
        // A comment may close in another block, and moving half of it would hide or reveal the rest.
        if announces_what_stays || text.contains("<!--") || text.contains("-->") {
            continue;
        }
        let headings = outline.headings_over(run.start);
        let date = importance::latest_date(text).or_else(|| importance::latest_date(&headings.join(" ")));
        let importance = Importance::of(text, &headings);
        pieces.push(Piece { blocks: run, span: start..last.span.end, importance, date });
    }
    pieces
}

/// The last weeks of a dated record are where the work stands, however long ago it paused.
fn mark_latest(pieces: &mut [Piece]) {
    let dates = || pieces.iter().filter_map(|piece| piece.date);
    let (Some(first), Some(last)) = (dates().min(), dates().max()) else { return };
    let is_late = |date: Date| importance::days_between(date, last) <= RECENT_DAYS;
    if is_late(first) {
        return;
    }
    for piece in pieces
        .iter_mut()
        .filter(|piece| piece.importance == Importance::Ordinary && piece.date.is_some_and(is_late))
    {
        piece.importance = Importance::Recent;
    }
}

/// Every passage of an index. They depend on nothing but its text and on which notes there are.
pub fn passages(outline: &Outline, is_note: &dyn Fn(&str) -> bool) -> Vec<Passage> {
    let mut pieces = pieces(outline, is_note);
    mark_latest(&mut pieces);
    let is_section = |place: &usize| outline.blocks[*place].title().is_some() && !outline.is_title(*place);
    let first_section = (0..outline.blocks.len()).find(is_section);
    let section_of = |piece: &Piece| outline.blocks[piece.blocks.start].section;
    let mut all: Vec<Passage> = Vec::new();
    for section in pieces.chunk_by(|a, b| section_of(a) == section_of(b)) {
        let filled = |piece: &Piece| outline.text[piece.span.clone()].lines().count();
        if section.iter().map(filled).sum::<usize>() < 2 && section[0].span.len() < LEAST_BYTES {
            continue;
        }
        // Where most lines are worded as rules, the others are likely rules too.
        let is_rules =
            section.iter().filter(|piece| piece.importance.is_standing()).count() * 2 > section.len();
        let mut alike = BTreeMap::<Importance, Vec<&Piece>>::new();
        for piece in section {
            let importance = match piece.importance {
                own if is_rules => own.max(Importance::Rule),
                own => own,
            };
            alike.entry(importance).or_default().push(piece);
        }
        for (importance, pieces) in alike {
            let mut lines = PASSAGE_LINES;
            for piece in pieces {
                if lines >= PASSAGE_LINES || all.last().is_some_and(|last| last.text.len() >= PASSAGE_BYTES) {
                    lines = 0;
                    all.push(Passage {
                        id: Id::default(),
                        section: section_of(piece),
                        spans: Vec::new(),
                        text: String::new(),
                        importance,
                        date: None,
                        is_preface: first_section.is_some_and(|first| piece.blocks.start < first),
                    });
                }
                lines += filled(piece);
                let passage = all.last_mut().expect("one was just begun");
                passage.date = passage.date.max(piece.date);
                passage.spans.push(piece.span.clone());
                passage.text.push_str(&outline.text[piece.span.clone()]);
            }
        }
    }
    let mut repeats = HashMap::<Id, u32>::new();
    for passage in &mut all {
        let id = Id::of(&passage.text).and(heading_of(outline, passage.section));
        let seen = repeats.entry(id).or_default();
        passage.id = id.occurrence(*seen);
        *seen += 1;
    }
    all
}

/// Empty for the index's own title.
pub fn heading_of<'a>(outline: &Outline<'a>, section: Option<usize>) -> &'a str {
    section
        .filter(|&place| !outline.is_title(place))
        .and_then(|place| outline.blocks[place].title())
        .unwrap_or("")
}

/// The title of the note that takes a section's passages, and the name that its file would like.
pub fn naming(heading: &str, is_chinese: bool) -> (String, String) {
    let more = if is_chinese { "更多内容" } else { "More notes" };
    let is_fit = !heading.is_empty() && heading.len() <= TITLE_BYTES && type_named(heading).is_none();
    let title = if is_fit { heading } else { more };
    let name = if heading.len() > TITLE_BYTES { heading } else { title };
    (title.into(), names::from_title(name))
}

/// Whether most of an index is in Chinese, for one that has few headings to go by.
pub fn is_chinese(text: &str) -> bool {
    text.chars().filter(|c| is_unspaced(*c)).count() * 4 > text.chars().count()
}

/// Moves passages out of the index. Those of one section share a note, and leave one pointer.
pub fn extract(transaction: &mut StoreTransaction, wanted: &[Id]) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let path = transaction.store.index.as_deref().ok_or(Refusal::CannotHold)?;
    let text = transaction.text(path)?;
    let outline = Outline::of(&text);
    let notes =
        transaction.records.items(transaction.store.id).into_iter().filter(|item| item.kind == Kind::Note);
    let notes: HashSet<String> = notes.map(|note| name_of(transaction, &note.path)).collect();
    let all = passages(&outline, &|name| notes.contains(name));
    let mut by_id: HashMap<Id, &Passage> = all.iter().map(|passage| (passage.id, passage)).collect();
    let mut sections = BTreeMap::<Option<usize>, Vec<Range<usize>>>::new();
    for id in wanted {
        let passage = by_id.remove(id).ok_or(Refusal::Changed)?;
        sections.entry(passage.section).or_default().extend(passage.spans.iter().cloned());
    }

    let is_chinese = is_chinese(&text);
    let mut edits = Vec::new();
    for (nth, (section, mut spans)) in sections.into_iter().enumerate() {
        spans.sort_by_key(|span| span.start);
        let moved: String = spans.iter().map(|span| &text[span.clone()]).collect();
        let moved = moved.replace("\r\n", "\n");
        let heading = heading_of(&outline, section);
        let (title, name) = naming(heading, is_chinese);
        let name = names::free(transaction, &name)?;
        let hook = keywords(&moved);
        let line = index::line(&title, &links::target(INDEX, &format!("{name}.md")), &hook);
        edits.extend(spans.pop().map(|last| (last, line + line_ending(&text))));
        edits.extend(spans.into_iter().map(|span| (span, String::new())));
        // The new note takes over the line that waits for it: an index over its cap has room for no other.
        if nth == 0 {
            transaction.write(path, splice(&text, edits.clone()))?;
        }
        let is_about_you = Importance::of("", &[heading]) == Importance::AboutYou;
        let subject = if heading.is_empty() { &title } else { heading };
        let text = format!("# {subject}\n\n{}", moved.trim_start_matches('\n'));
        let item_type = if is_about_you { "user" } else { "reference" };
        transaction.add(&new_note(&title, name, hook, item_type, text))?;
    }
    transaction.write(path, splice(&text, edits))
}

/// A note for text that leaves the index.
pub(super) fn new_note(title: &str, name: String, hook: String, item_type: &str, text: String) -> Fields {
    Fields {
        title: Some(title.into()),
        description: Some(if hook.is_empty() { title.into() } else { format!("{title} ({hook})") }),
        item_type: Some(item_type.into()),
        note: NoteFields { name: Some(name), hook: Some(hook), ..NoteFields::default() },
        ..Fields::text(text)
    }
}

/// Single words that say what a text is about. Unlike a piece of a sentence, they claim nothing.
pub(super) fn keywords(text: &str) -> String {
    let targets = links::links(text).into_iter().map(|link| (link.target_span, String::new()));
    let text = splice(text, targets.collect());
    let is_clause = |word: &str| word.chars().filter(|c| is_unspaced(*c)).count() > 6;
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_clause(word)).collect();
    topic::keywords(&words)
}
