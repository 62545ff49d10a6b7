mod duplicates;
mod fixes;
mod notes;
mod properties;
mod stores;

use memtend_core::features::health::fix::{Repair, Repairs};
use memtend_core::features::health::{Diagnosis, safe_repairs};
use memtend_core::model::Outcome;
use memtend_core::{Session, disk};

use crate::support::*;

fn all(session: &Session) -> Vec<Diagnosis> {
    [session.doctor(None, true).unwrap(), session.duplicates()].concat()
}

/// Each finding as `kind file`, sorted.
fn found(session: &Session) -> Vec<String> {
    let name = |it: &Diagnosis| format!("{} {}", it.finding.kind, disk::name(&it.finding.path));
    let mut found: Vec<String> = all(session).iter().map(name).collect();
    found.sort();
    found
}

#[track_caller]
fn first(session: &Session, kind: &str) -> Diagnosis {
    let all = all(session);
    all.iter().find(|it| it.finding.kind == kind).unwrap_or_else(|| panic!("no {kind} in {all:#?}")).clone()
}

/// The remedy whose label is `fix-<name>`.
#[track_caller]
fn remedy(diagnosis: &Diagnosis, name: &str) -> Repairs {
    let remedy = diagnosis.remedies.iter().find(|remedy| remedy.label.key == format!("fix-{name}"));
    Repairs(vec![Repair { finding: diagnosis.id, fix: remedy.expect(name).fix.clone() }])
}

#[track_caller]
fn fix(session: &Session, kind: &str, name: &str) {
    session.apply(&remedy(&first(session, kind), name)).unwrap();
}

fn fix_all(session: &Session) -> Option<Outcome> {
    session.apply(&safe_repairs(&session.doctor(None, true).unwrap())).ok()
}

/// A home whose global note store holds these files.
fn store(files: &[(&str, &str)]) -> TestHome {
    let home = TestHome::empty();
    files.iter().for_each(|(name, text)| home.write(format!("{NOTES}/{name}"), text));
    home
}
