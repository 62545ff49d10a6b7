//! Engramory's schema checks, with the values that the store itself suggests for what is missing.

use jiff::tz::TimeZone;

use super::{Area, Diagnosis};
use crate::engine::catalog::{Catalog, Reading};
use crate::features::budget::compact::{Remedy, record};
use crate::features::health::fix::Fix;
use crate::model::{Finding, Item, Phrase, shortened};
use crate::stores::notes::bloat::BLOATED;
use crate::stores::notes::names::slug_of;
use crate::stores::notes::schema;
use crate::stores::notes::schema::Flaw;
use crate::text::index::{Pointer, Sections};
use crate::text::{credential, frontmatter, line_at};

/// What needs a note's exact bytes, which the catalog does not keep.
struct Inspection {
    flaws: Vec<Flaw>,
    bytes: usize,
    /// It has a frontmatter block further down, which a second one must not bury.
    misplaced: bool,
}

/// `listed` is the sections of the index, with the note's first pointer in it.
pub fn check(
    catalog: &Catalog,
    reading: &Reading,
    note: &Item,
    listed: Option<(&Sections, &Pointer)>,
    schema: bool,
) -> Vec<Diagnosis> {
    let slug = slug_of(&note.path);
    let inspection = reading.derived(|| {
        let node = super::notes::source(catalog, note).unwrap_or_default();
        Inspection {
            flaws: node.text().map(|text| schema::flaws(text, slug)).unwrap_or_default(),
            bytes: node.bytes().len(),
            misplaced: frontmatter::opens(&note.text),
        }
    });
    let suggested = |key: &str| -> Option<(String, String)> {
        let value = match key {
            "name" => slug.into(),
            "type" => listed.and_then(|(sections, pointer)| sections.type_at(pointer.line.start))?.into(),
            "description" => {
                let hook = listed.map(|(_, pointer)| pointer.hook).filter(|hook| !hook.is_empty());
                let opening =
                    || note.text.lines().map(|line| line.trim_start_matches(['#', '-', ' '])).next();
                shortened(&credential::mask(hook.or_else(opening).filter(|text| !text.is_empty())?), 150)
            }
            _ => TimeZone::system().to_datetime(reading.modified?).date().to_string(),
        };
        Some((key.into(), value))
    };
    let diagnose = |flaw: &Flaw| {
        let diagnosis = Diagnosis::new(Area::Notes, flaw.finding(&note.path)).of(note).about(&flaw.subject);
        let set = |fields| Fix::SetFields { note: note.into(), fields };
        match flaw.kind {
            _ if flaw.edit.is_some() => {
                let fix = Fix::Mend { note: note.id, kind: flaw.kind.into(), subject: flaw.subject.clone() };
                diagnosis.remedy(Phrase::new(format!("fix-{}", flaw.kind)), flaw.safe, fix)
            }
            "no-frontmatter" if !inspection.misplaced => {
                let keys = ["name", "description", "type", "created", "updated"];
                diagnosis.offer("add-frontmatter", set(keys.into_iter().filter_map(suggested).collect()))
            }
            "missing-description" | "missing-type" | "invalid-type" | "missing-date" | "invalid-date" => {
                let Some((key, value)) = suggested(&flaw.subject) else { return diagnosis };
                let label =
                    Phrase::new("fix-set-field").with("key", &*key).with("value", shortened(&value, 24));
                diagnosis.remedy(label, false, set(vec![(key, value)]))
            }
            _ => diagnosis,
        }
    };
    let mut found: Vec<Diagnosis> = inspection.flaws.iter().filter(|_| schema).map(diagnose).collect();
    if inspection.bytes > BLOATED {
        let finding = Finding::info("bloated-note", &note.path).with("bytes", inspection.bytes);
        let bloated = Diagnosis::new(Area::Notes, finding.with("limit", BLOATED)).of(note);
        found.push(match record::split(&note.text) {
            Some(_) => bloated.compacting("split", note.store, Remedy::Split { item: note.into() }),
            None => bloated,
        });
    }
    found
}

/// A description that YAML ends at " #", for an agent that reads it as YAML.
pub fn cut_description(catalog: &Catalog, note: &Item) -> Option<Diagnosis> {
    // The fix carries the words to the page, which must not be sent a credential.
    let description =
        note.description().filter(|it| it.contains(" #") && credential::find(it).next().is_none())?;
    let source = super::notes::source(catalog, note)?;
    let text = source.text()?;
    let front = frontmatter::parse(text)?;
    let field = front.field("description").filter(|field| field.needs_quotes())?;
    let finding = Finding::info("description-cut", &note.path).at(line_at(text, field.span.start));
    let fix = Fix::SetFields { note: note.into(), fields: vec![("description".into(), description.into())] };
    Some(Diagnosis::new(Area::Notes, finding).of(note).offer("add-quotes", fix))
}
