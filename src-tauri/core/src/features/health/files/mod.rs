//! Files that cannot be read, or that their owner would choke on or misread.

pub mod conflicts;

use std::path::Path;

use super::{Area, Diagnosis};
use crate::disk;
use crate::engine::catalog::{Catalog, Reading};
use crate::features::graph;
use crate::features::graph::Repairable;
use crate::features::health::fix::{Fix, mended_skill};
use crate::model::{
    Action, Details, Edit, FactFields, Fields, Finding, GaugeState, Id, Item, Kind, Phrase, Severity, Store,
    name_of,
};
use crate::stores::entries::braces;

/// What came up while finding and reading the stores, with its remedies.
pub fn read(catalog: &Catalog, findings: Vec<Finding>) -> Vec<Diagnosis> {
    findings.into_iter().map(|finding| diagnose(catalog, finding)).collect()
}

/// The name that Engramory's doctor has for a file of a note store that cannot be read.
fn renamed(store: &Store, finding: &Finding) -> &'static str {
    match (finding.kind, store.index.as_ref() == Some(&finding.path)) {
        _ if store.role.kind() != Kind::Note => finding.kind,
        ("leaves-store", true) => "index-escapes",
        ("unreadable", true) => "index-unreadable",
        ("too-large", true) => "index-too-large",
        ("leaves-store", false) => "note-escapes",
        ("unreadable", false) => "note-unreadable",
        ("too-large", false) => "note-too-large",
        (kind, _) => kind,
    }
}

fn diagnose(catalog: &Catalog, finding: Finding) -> Diagnosis {
    let Some(own) = finding.store.and_then(|store| catalog.store(store).ok()) else {
        return Diagnosis::new(Area::Files, finding);
    };
    let (store, file, line) = (own.id, Id::of_path(&finding.path), finding.line);
    let reading = catalog.reading(store, &finding.path);
    let diagnosis = Diagnosis::new(Area::Files, Finding { kind: renamed(own, &finding), ..finding });
    let Some(reading) = reading else { return diagnosis };
    match (diagnosis.finding.kind, line) {
        ("note-escapes", _) => diagnosis.offer("remove-link", Fix::RemoveLink { store, file }),
        ("crlf" | "cr-only", _) => diagnosis.auto("line-endings", Fix::Respace { store, file }),
        (kind, _) if kind.ends_with("drift") || kind == "queue-bom" => {
            diagnosis.auto("respace", Fix::Respace { store, file })
        }
        ("padded-delimiter", _) => diagnosis.offer("respace", Fix::Respace { store, file }),
        ("queue-bad-line", Some(line)) => {
            diagnosis.offer("drop-line", Fix::DropLine { store, file, version: reading.hash, line })
        }
        (kind, Some(line)) => match reading.items.binary_search_by_key(&line, |item| item.line) {
            Ok(at) if kind == "todo-undated" => {
                let todo = &reading.items[at];
                let edit = Edit { target: todo.into(), fields: Fields::default(), base: None };
                diagnosis.of(todo).auto("date-todo", Fix::act(Action::Edit { items: vec![edit] }))
            }
            Ok(at) if kind == "tag-spelling" => {
                let fact = &reading.items[at];
                let fields = Fields {
                    fact: FactFields {
                        dsh_only: fact.tags().map(|tags| tags.dsh_only),
                        ..FactFields::default()
                    },
                    ..Fields::default()
                };
                let edit = Edit { target: fact.into(), fields, base: None };
                diagnosis.of(fact).offer("respell", Fix::act(Action::Edit { items: vec![edit] }))
            }
            Ok(at) if kind == "double-braces" => {
                let fact = &reading.items[at];
                let description = fact.description().map(braces::spaced);
                let fields = Fields { description, ..Fields::text(braces::spaced(&fact.text)) };
                let action = Action::Edit { items: vec![Edit { target: fact.into(), fields, base: None }] };
                diagnosis.of(fact).offer("space-braces", Fix::act(action))
            }
            Ok(at) => diagnosis.of(&reading.items[at]),
            Err(_) => diagnosis,
        },
        _ => diagnosis,
    }
}

/// One finding for an index, however many of its readers and measures it is too large for.
pub fn over_cap(catalog: &Catalog, store: &Store) -> Option<Diagnosis> {
    let reading = catalog.reading(store.id, store.index.as_ref()?)?;
    Some(too_long(reading)?.needing_room())
}

fn too_long(reading: &Reading) -> Option<Diagnosis> {
    let gauge = reading.gauges.iter().find(|gauge| gauge.state == GaugeState::Over)?;
    let overflow = match (gauge.cut_at, gauge.resumes_at) {
        (None, _) => "whole".into(),
        (_, Some(_)) => "middle".into(),
        _ => name_of(gauge.overflow),
    };
    let finding = Finding::issue("over-cap", &gauge.path)
        .at(gauge.cut_at.unwrap_or(1) as u32)
        .with("reader", &*gauge.reader)
        .with("used", gauge.binding.used)
        .with("cap", gauge.binding.cap)
        .with("unit", Phrase::new(format!("unit-{}", name_of(gauge.binding.unit))))
        .with("last", gauge.resumes_at.map_or(0, |line| line - 1))
        .with("overflow", overflow);
    Some(Diagnosis::new(Area::Index, finding))
}

/// A file that is missing only because its name is written in another case.
pub fn misnamed(path: &Path) -> Option<Diagnosis> {
    let (wanted, others) = (disk::name(path), disk::children(path.parent()?));
    let other =
        others.iter().find(|other| *other != path && disk::name(other).eq_ignore_ascii_case(wanted))?;
    let finding = Finding::issue("name-case", other).with("name", disk::name(other)).with("wanted", wanted);
    Some(Diagnosis::new(Area::Files, finding))
}

fn invalid_skill(skill: &Item, is_strict: bool) -> Option<Diagnosis> {
    let Details::Skill(details) = &skill.details else { return None };
    // A file that nothing can be done to has a finding of its own.
    if skill.can.is_empty() {
        return None;
    }
    let flaw = match &details.flaw {
        Some(flaw) => flaw.clone(),
        None if crate::text::manifest::has_cut_description(&skill.text) => {
            Phrase::new("skill-description-cut")
        }
        None => return None,
    };
    let severity = if is_strict && details.flaw.is_some() { Severity::Issue } else { Severity::Info };
    let finding = Finding { severity, ..Finding::issue("invalid-skill", &skill.path) }.with("flaw", flaw);
    let diagnosis = Diagnosis::new(Area::Files, finding).of(skill);
    Some(match mended_skill(skill).filter(|mended| *mended != skill.text) {
        Some(_) => diagnosis.offer("mend-skill", Fix::MendSkill { skill: skill.into() }),
        None => diagnosis,
    })
}

struct GraphFindings(Vec<Diagnosis>);

fn of_graph(catalog: &Catalog, store: &Store) -> Vec<Diagnosis> {
    let diagnose = |Repairable { finding, fix, label, sure }| {
        // Only a guess comes several to a file, each about other words.
        let subject = if sure { String::new() } else { serde_json::to_string(&fix).unwrap_or_default() };
        Diagnosis::new(Area::Files, finding).about(&subject).remedy(label, sure, Fix::Graph { action: fix })
    };
    let find = || {
        let found = graph::open(catalog, store.id).map(|graph| graph::findings_in(store, &graph));
        GraphFindings(found.into_iter().flatten().map(diagnose).collect())
    };
    let reading = catalog.reading(store.id, &store.path);
    // Its lines are sound, once they are lines.
    let reading = reading.filter(|reading| reading.findings.iter().all(|finding| finding.kind != "cr-only"));
    reading.map(|reading| reading.derived(find).0.clone()).unwrap_or_default()
}

pub fn check(catalog: &Catalog, store: &Store) -> Vec<Diagnosis> {
    let mut found = conflicts::check(catalog, store);
    found.extend(by_kind(catalog, store));
    found
}

fn by_kind(catalog: &Catalog, store: &Store) -> Vec<Diagnosis> {
    match store.role.kind() {
        Kind::Skill => {
            let open_store = catalog.survey().open_store(store.id).ok();
            let loader = open_store.and_then(|open_store| open_store.format.capabilities().skills);
            let is_strict = loader.is_none_or(|loader| loader.is_strict());
            catalog.items(store.id).filter_map(|skill| invalid_skill(skill, is_strict)).collect()
        }
        Kind::Entity => of_graph(catalog, store),
        Kind::Note => Vec::new(),
        Kind::Instructions => catalog
            .readings(store.id)
            .filter_map(|file| Some(too_long(file)?.of(file.items.first()?)))
            .collect(),
        _ if store.project.is_none() && store.present && !store.path.exists() => {
            misnamed(&store.path).into_iter().collect()
        }
        _ => over_cap(catalog, store).into_iter().collect(),
    }
}
