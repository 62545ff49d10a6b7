use std::fs;

use crate::support::repository;

/// Rewrites stale bindings as it fails, so the second run passes and the change can be committed.
#[test]
fn bindings_are_current() {
    let (path, wanted) = (repository().join("ui/src/api/bindings.ts"), memtend_core::api::typescript());
    if fs::read_to_string(&path).ok().as_ref() != Some(&wanted) {
        fs::write(&path, wanted).unwrap();
        panic!("{} was stale, and has been rewritten", path.display());
    }
}
