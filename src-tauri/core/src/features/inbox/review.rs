//! All that a person needs beside one inbox item to decide on it.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::{InboxRow, Pending, synced};
use crate::engine::write::Preview;
use crate::engine::{ItemChange, Snapshot};
use crate::features::display::diff;
use crate::features::display::diff::{FileDiff, ItemDiff, Run};
use crate::features::display::masked::{masked_row, masked_with, masker_of};
use crate::features::duplicates::alike;
use crate::features::duplicates::alike::Alike;
use crate::features::search::meaning::Nearness;
use crate::model::policy::{AgentRequest, Proposal};
use crate::model::{Can, Details, Id, Item, Kind, Phrase, Refusal, Role, Saved, Store};
use crate::text::credential::Masker;
use crate::text::{credential, injection, invisible};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Review {
    pub row: InboxRow,
    pub path: PathBuf,
    /// The text to edit. Everywhere else, credentials are masked.
    pub text: String,
    /// The source text with invisible characters shown; for a changed item, as a diff by words.
    pub source: Vec<Run>,
    /// Of a note: the same, with its frontmatter set apart from its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub note: Option<NoteSource>,
    /// The index lines or relations that are kept or reverted along with it.
    pub parts: Vec<ItemDiff>,
    /// Where it would go.
    pub destination: Option<Destination>,
    /// The exact change that approving would make.
    pub files: Vec<FileDiff>,
    /// "shop's facts: 14 → 15".
    pub sizes: Vec<Phrase>,
    /// Why approving would be refused.
    pub refusal: Option<Refusal>,
    pub warnings: Vec<Phrase>,
    pub alike: Vec<Alike>,
    /// Of a conflict: what it says here, and on the other machine. A side that deleted it is absent.
    pub sides: Option<[Option<String>; 2]>,
    /// Every file of a skill, in full.
    pub skill_files: Vec<SkillFile>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NoteSource {
    pub description: Vec<Run>,
    pub note_type: Vec<Run>,
    /// Any further lines of its frontmatter.
    pub other: Vec<Run>,
    pub text: Vec<Run>,
}

impl NoteSource {
    fn of(masker: &Masker, before: Option<&Item>, after: &Item) -> Option<Self> {
        let parts = |item: &Item| {
            let Details::Note(note) = &item.details else { return None };
            let [description, note_type] =
                [&note.description, &note.note_type].map(|it| it.clone().unwrap_or_default());
            Some(
                [description, note_type, note.other.join("\n"), item.text.clone()]
                    .map(|part| masker.mask(&part)),
            )
        };
        let (old, new) = (before.and_then(parts), parts(after)?);
        let [description, note_type, other, text] = std::array::from_fn(|part| match &old {
            Some(old) => diff::words(&old[part], &new[part]),
            None => diff::plain(&new[part]),
        });
        Some(Self { description, note_type, other, text })
    }
}

/// A store that an item can be sent to.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Destination {
    pub store: Id,
    pub role: Role,
    pub name: Phrase,
    pub project: Option<Id>,
    pub place: Phrase,
    /// Its items can be limited to some branches.
    pub takes_branches: bool,
    /// False if writing there would create the folder of an agent that the person does not have.
    pub present: bool,
}

impl From<&Store> for Destination {
    fn from(store: &Store) -> Self {
        Self {
            store: store.id,
            role: store.role,
            name: store.name(),
            project: store.project_id(),
            place: store.place(),
            takes_branches: store.role == Role::ProjectFacts,
            present: store.present,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillFile {
    pub name: String,
    pub source: Vec<Run>,
    /// Why it is not shown as text, or that it can be run.
    pub remark: Option<Phrase>,
}

/// Where approving would put what is suggested, unless the person chooses another store.
pub fn destination<'a>(
    snapshot: &'a Snapshot,
    Pending { item, proposal, .. }: &Pending,
) -> Option<&'a Store> {
    let own = proposal.map(|_| item.store).or(snapshot.marks.destination(item.id));
    own.and_then(|store| snapshot.catalog.store(store).ok())
        .or_else(|| snapshot.catalog.survey().destination(item).ok())
}

/// `approval` is what approving would do; what is already saved has none.
pub fn review(
    snapshot: &Snapshot,
    pending: Pending,
    to: Option<Id>,
    approval: Option<Result<Preview, Refusal>>,
    nearness: Option<&Nearness>,
) -> Review {
    let (item, catalog) = (pending.item, &snapshot.catalog);
    let proposal = pending.proposal;
    let destination = match to {
        Some(store) => catalog.store(store).ok(),
        None => pending.saved.is_none().then(|| destination(snapshot, &pending)).flatten(),
    };
    let (preview, refusal) = match approval.transpose() {
        Ok(preview) => (preview, None),
        Err(refusal) => (None, Some(refusal)),
    };
    let shown = diff::whole_text;
    let parts = snapshot.marks.parts().remove(&item.id).unwrap_or_default();
    let parts: Vec<ItemChange> = parts.iter().map(|part| with_headings(snapshot, part)).collect();
    let placed =
        pending.saved.filter(|_| item.kind == Kind::IndexText).map(|saved| with_headings(snapshot, saved));
    let (before, after) = match &placed {
        Some(ItemChange { before: Some(before), after: Some(after) }) => (Some(before), after),
        _ => (pending.before(), item),
    };
    let new_parts = parts.iter().flat_map(|part| &part.after);
    let all_words = new_parts.fold(shown(item), |words, part| words + "\n" + &part.text);
    let sides = parts.iter().flat_map(ItemChange::sides);
    let masker = masker_of(sides.chain(before).chain([after]));
    let masked_text = |item: &Item| masker.mask(&shown(item));
    let masked_part = |part: &ItemChange| ItemChange {
        before: part.before.as_ref().map(|item| masked_with(&masker, item)),
        after: part.after.as_ref().map(|item| masked_with(&masker, item)),
    };
    let mut review = Review {
        row: pending.row(snapshot, &alike::Known::new(catalog)),
        path: item.path.to_path_buf(),
        text: item.text.clone(),
        source: match before {
            Some(before) => diff::words(&masked_text(before), &masked_text(after)),
            None => diff::plain(&masked_text(item)),
        },
        note: NoteSource::of(&masker, before, after),
        parts: parts.iter().map(|part| ItemDiff::of(catalog, &masked_part(part))).collect(),
        destination: destination.map(Destination::from),
        files: (preview.iter().filter(|_| proposal.is_some() || item.kind != Kind::Skill))
            .flat_map(|preview| {
                diff::files(
                    catalog,
                    preview.changes.iter().filter(|change| proposal.is_some() || change.store != item.store),
                )
            })
            .collect(),
        sizes: destination
            .zip(preview.as_ref())
            .map(|(store, preview)| size(snapshot, store, preview))
            .into_iter()
            .collect(),
        refusal,
        sides: synced::sides(&pending),
        warnings: proposal
            .and_then(why_withheld)
            .or_else(|| synced::explanation(snapshot, &pending))
            .into_iter()
            .chain(warnings(&all_words))
            .collect(),
        alike: match proposal {
            Some(proposal) if !proposal.intent.brings_text() => Vec::new(),
            // What it replaces is sure to be like it, and is already shown.
            Some(Proposal { before: Some(old), .. }) => {
                alike::most_alike(catalog, &Item { id: old.id, ..item.clone() }, nearness)
            }
            // Only what the file has gained is being decided on.
            _ if item.kind == Kind::Instructions => match pending.new_rule() {
                Some(text) => alike::most_alike(catalog, &Item { text, ..item.clone() }, nearness),
                None => Vec::new(),
            },
            _ => alike::most_alike(catalog, item, nearness),
        },
        skill_files: if proposal.is_none() { skill_files(item) } else { Vec::new() },
    };
    if let Some(commit) = review.row.commit.clone() {
        let label =
            Phrase::new("rules-came-by-commit").with("commit", commit.hash).with("author", commit.author);
        review.warnings.push(label.with("subject", commit.subject));
    }
    mask_surroundings(snapshot, &masker, &mut review);
    review
}

/// A change to a part. If it has come under other headings, each side begins with its own.
fn with_headings(snapshot: &Snapshot, part: &Saved) -> ItemChange {
    let mut change = ItemChange { before: part.before.clone(), after: part.after.clone() };
    if let (Some(before), Some(after)) = (&mut change.before, &mut change.after)
        && before.headings() != after.headings()
    {
        let wording = |id: &Id| {
            let removed = || snapshot.marks.saved(*id).map(Saved::item);
            let heading = snapshot.catalog.item(*id).ok().or_else(removed)?;
            (!snapshot.catalog.survey().mentions_hidden(heading)).then(|| format!("{}\n", heading.text))
        };
        for side in [before, after] {
            side.text = side.headings().iter().filter_map(wording).collect::<String>() + &side.text;
        }
    }
    change
}

/// Masks credentials in what is shown beside the item.
fn mask_surroundings(snapshot: &Snapshot, masker: &Masker, review: &mut Review) {
    for line in review.files.iter_mut().flat_map(|file| &mut file.lines) {
        line.text = masker.mask(&line.text);
    }
    for run in review.skill_files.iter_mut().flat_map(|file| &mut file.source) {
        run.text = masker.mask(&run.text);
    }
    for alike in &mut review.alike {
        let Ok(other) = snapshot.catalog.item(alike.row.id) else { continue };
        alike.row = masked_row(&snapshot.catalog, other);
        for masker in [masker, &masker_of([other])] {
            for text in [&mut alike.passage, &mut alike.row.title, &mut alike.row.excerpt] {
                *text = masker.mask(text);
            }
        }
    }
}

fn size(snapshot: &Snapshot, store: &Store, preview: &Preview) -> Phrase {
    let live = |item: &Item| !item.archived && item.kind == store.role.kind() && item.store == store.id;
    let before = snapshot.catalog.items(store.id).filter(|item| live(item)).count();
    let gained = preview.items.iter().filter(|change| change.after.as_ref().is_some_and(live)).count();
    let lost = preview.items.iter().filter(|change| change.before.as_ref().is_some_and(live)).count();
    (Phrase::new("size-after").with("place", store.place()).with("store", store.name()))
        .with("before", before)
        .with("after", (before + gained).saturating_sub(lost))
}

fn why_withheld(proposal: &Proposal) -> Option<Phrase> {
    match &proposal.wish {
        AgentRequest::Import(withheld, _) => {
            Some(Phrase::new("withheld-by-import").with("why", withheld.why()))
        }
        _ => None,
    }
}

pub(crate) fn warnings(text: &str) -> Vec<Phrase> {
    let hidden = invisible::find(text).count();
    [
        credential::find(text)
            .next()
            .map(|found| Phrase::new("warning-credential").with("masked", found.masked())),
        injection::find(text).map(|phrase| Phrase::new("warning-injection").with("phrase", phrase)),
        (hidden > 0).then(|| Phrase::new("warning-invisible").with("count", hidden)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn skill_files(item: &Item) -> Vec<SkillFile> {
    let Details::Skill(skill) = &item.details else { return Vec::new() };
    let files = crate::stores::skills::files_of(item).into_iter().filter_map(|path| {
        let name = path.strip_prefix(&skill.folder).ok()?.display().to_string();
        let (text, remark) = crate::features::skills::contents(&path)?;
        Some(SkillFile { name, source: text.as_deref().map(diff::plain).unwrap_or_default(), remark })
    });
    files.collect()
}

/// The stores that a suggestion can be approved into: its own project's first.
pub fn destinations(snapshot: &Snapshot, item: &Item) -> Vec<Destination> {
    let survey = snapshot.catalog.survey();
    let own = item.suggestion().and_then(|suggestion| suggestion.project.as_ref()).map(|project| project.id);
    let mut stores: Vec<&Store> = snapshot
        .catalog
        .stores()
        .filter(|store| item.can(Can::Retarget) && survey.can_take(store, item))
        .collect();
    stores.sort_by_key(|store| {
        (store.project.is_some() && store.project_id() != own, store.project.as_ref().map(|p| &p.name))
    });
    stores.into_iter().map(Destination::from).collect()
}
