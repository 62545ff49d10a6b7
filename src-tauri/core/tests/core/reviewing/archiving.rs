//! Archiving is one row, however many writes it takes.

use super::*;

#[test]
fn a_copy_and_a_deletion_are_one_row_in_either_order() {
    for copies_first in [true, false] {
        let home = store_with(&listing(&["alpha", "bravo"]), &["alpha", "bravo"]);
        home.write(at("archive/older.md"), note("older", "Long done."));
        let (before, session) = (home.snapshot(), home.begin());
        let text = home.read(at("bravo.md"));
        for copies in [copies_first, !copies_first] {
            if copies {
                home.write(at("archive/bravo.md"), &text);
            } else {
                home.remove(at("bravo.md"));
                home.write(INDEX, listing(&["alpha"]));
            }
            session.catch_up().unwrap();
        }
        assert_eq!(rows(&session), [(Why::Archived, "bravo".into())]);
        revert_all(&session);
        home.assert_is(&before);
    }
}

#[test]
fn a_copy_that_was_always_in_the_archive_stays() {
    let home = store_with(&listing(&["bravo"]), &["bravo"]);
    home.write(at("archive/bravo.md"), home.read(at("bravo.md")));
    let (before, session) = (home.snapshot(), home.begin());
    home.remove(at("bravo.md"));
    assert_eq!(rows(&session), [(Why::Deleted, "bravo".into())]);
    revert_all(&session);
    home.assert_is(&before);
}
