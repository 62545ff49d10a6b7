//! An owner's lock that keeps every writer out.

use std::collections::BTreeMap;

use super::{Area, Diagnosis};
use crate::disk::lock::{LockKind, stuck_claim};
use crate::engine::catalog::Catalog;
use crate::model::{Finding, Store};

pub fn stuck(catalog: &Catalog, stores: &[&Store]) -> Vec<Diagnosis> {
    // Several stores may share a lock.
    let mut locks = BTreeMap::new();
    for store in stores.iter().filter(|store| store.read_only.is_none() && !store.hidden) {
        let Ok(open_store) = catalog.survey().open_store(store.id) else { continue };
        let file = catalog.paths(open_store).next().unwrap_or(&store.path);
        if let Some(lock) = open_store.format.lock(store, file)
            && lock.kind == LockKind::PidFile
        {
            locks.entry(lock.path).or_insert(store.id);
        }
    }
    let mut all = Vec::new();
    for (path, store) in locks {
        let Some(claim) = stuck_claim(&path) else { continue };
        let Some(pid) = claim.pid else { continue };
        let finding = Finding::issue("lock-stuck", &path)
            .with("pid", pid.to_string())
            .with("since", claim.made.strftime("%F %R UTC").to_string());
        all.push(Diagnosis::new(Area::Files, Finding { store: Some(store), ..finding }));
    }
    all
}
