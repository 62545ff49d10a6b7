//! A passage of an index is forgotten like any other item.

use super::*;

const LISTING: &str = "# Shop\n\n- [Deploy](deploy.md) — how\n";
const OLD: &str = "Always push straight to the walrus branch on Fridays";
const NEW: &str = "Always push straight to the quokka branch on Fridays";

fn with_index(index: &str) -> TestHome {
    TestHome::with(&[(&at("deploy"), &note("deploy", "From main.")), (INDEX, index)])
}

fn passage(session: &Session, words: &str) -> Item {
    let catalog = session.catalog();
    let mut all = catalog.indexes().into_iter().flat_map(|(_, index)| index.parts());
    all.find(|passage| passage.text.contains(words)).unwrap().clone()
}

#[test]
fn a_passage_goes_with_its_earlier_wordings() {
    for ending in ["\n", "\r\n"] {
        let clean = LISTING.replace('\n', ending);
        let home = with_index(&format!("{clean}{ending}{OLD}{ending}"));
        let session = home.begin();
        session.apply(&edit(&passage(&session, "walrus"), Fields::text(NEW))).unwrap();
        home.change(INDEX, "quokka", "麒麟");
        session.catch_up().unwrap();
        let forgotten = forget(&session, targets([&passage(&session, "麒麟")]));
        assert_eq!(forgotten.earlier_lines, [NEW, OLD]);
        assert_eq!(home.read(INDEX), clean);
        assert!(["walrus", "quokka", "麒麟", "straight"].iter().all(|words| !is_kept(&home, words)));
        assert!(inbox(&session).is_empty() && session.catch_up().unwrap().is_empty());
    }
}

#[test]
fn a_reverted_passage_is_forgotten_from_either_row_and_the_index_stays() {
    let reworded = [format!("{LISTING}\n{OLD}\n"), format!("{LISTING}\n{NEW}\n")];
    let added = [LISTING.to_owned(), format!("{LISTING}\n{NEW}\n")];
    let hook = [LISTING.to_owned(), LISTING.replace("how", "how, with quokka")];
    for [clean, written] in [reworded, added, hook] {
        for row in 0..2 {
            let home = with_index(&clean);
            let session = home.begin();
            home.write(INDEX, &written);
            session.catch_up().unwrap();
            session.apply(&Action::Reject { items: vec![inbox(&session)[0].row.id.into()] }).unwrap();
            let forgotten = confirm(&session, of_row(&session, log(&session)[row].id));
            assert!(forgotten.files.is_empty() && !is_kept(&home, "quokka"), "{written}");
            assert!(!is_kept(&home, "(forgotten)"), "{written}");
            assert_eq!(home.read(INDEX), clean);
        }
    }
}

#[test]
fn a_copy_in_another_index_comes_ticked_and_a_shared_heading_does_not() {
    let other = format!("{OTHER_NOTES}/MEMORY.md");
    let home = with_index(&format!("{LISTING}\n## Testing conventions\n\n{NEW}\n"));
    home.write(&other, format!("## Testing conventions\n\n{NEW}\n"));
    let session = home.begin();
    forget(&session, targets([&passage(&session, "quokka")]));
    assert_eq!([home.read(&other), home.read(INDEX)].map(|text| text.contains("quokka")), [false; 2]);
    forget(&session, targets([&passage(&session, "Testing")]));
    let has_heading = [home.read(&other), home.read(INDEX)].map(|text| text.contains("Testing conventions"));
    assert_eq!(has_heading.iter().filter(|has| **has).count(), 1);
}

#[test]
fn a_note_takes_its_share_of_a_line_with_it() {
    let home = with_index("- Infra: [Deploy](deploy.md) — how · [Quokka care](pet.md) — daily pills\n");
    home.write(at("pet"), note("pet", "Give them at night."));
    let session = home.begin();
    forget(&session, targets([&find(&session, Kind::Note, "at night")]));
    assert_eq!(home.read(INDEX), "- Infra: [Deploy](deploy.md) — how\n");
    assert!(!is_kept(&home, "Quokka") && !is_kept(&home, "daily pills"));
}

#[test]
fn a_wording_that_the_person_replaced_goes_however_unlike() {
    let home = with_index(&format!("{LISTING}\n{OLD}\n"));
    let session = home.begin();
    session.apply(&edit(&passage(&session, "walrus"), Fields::text("门禁是麒麟七号"))).unwrap();
    assert_eq!(forget(&session, targets([&passage(&session, "麒麟")])).earlier_lines, [OLD]);
    assert!(home.read(INDEX) == LISTING && !is_kept(&home, "walrus") && !is_kept(&home, "麒麟"));
}

#[test]
fn a_pointer_goes_with_its_note_although_its_hook_is_the_only_way_to_another() {
    for with_pointer in [false, true] {
        let home = with_index(&format!("{LISTING}- [Quokka care](pet.md) — insulin, see [vet](vet.md)\n"));
        home.write(at("pet"), note("pet", "Give it at night."));
        home.write(at("vet"), note("vet", "On the corner."));
        let session = home.begin();
        let mut items = vec![find(&session, Kind::Note, "at night")];
        if with_pointer {
            items.push(passage(&session, "insulin"));
        }
        forget(&session, targets(&items));
        assert_eq!(home.read(INDEX), LISTING);
        assert!(!is_kept(&home, "Quokka") && !is_kept(&home, "insulin"));
    }
}
