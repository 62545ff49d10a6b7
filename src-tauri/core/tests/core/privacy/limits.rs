//! Merging never gives a fact's words to an agent or a branch that they were kept from.

use memtend_core::features::duplicates::merge::combined;
use memtend_core::features::health::fix::{Fix, Repair, Repairs};

use super::*;

const SAID: &str = "Deploys go out from the blue cluster after the nightly checks pass";

fn merge(
    session: &Session,
    keep: &Item,
    other: &Item,
    text: Option<String>,
    to: Option<Id>,
) -> Result<Outcome> {
    let fix = Fix::Merge { keep: keep.into(), others: vec![other.into()], text, repeats: None, to };
    session.apply(&Repairs(vec![Repair { finding: keep.id, fix }]))
}

fn two_facts(first: &str, second: &str) -> (TestHome, Session, [Item; 2]) {
    let home = TestHome::empty();
    let entries = format!("[2026-01-01] {first}{SAID}.\n§\n[2026-01-02] {second}{SAID}, with SECRET.\n");
    home.write(evolve_file(&home, "shop", "KEY.md"), entries);
    let session = session_in(&home, "shop");
    let facts = items(&session, Kind::Fact).try_into().unwrap();
    (home, session, facts)
}

#[test]
fn combined_words_bring_their_limits_with_them() {
    for (first, second, merged) in [
        ("", "[dsh-only] ", "[dsh-only] "),
        ("", "[branch:release] ", "[branch:release] "),
        ("[branch:main,release] ", "[branch:release] [dsh-only] ", "[branch:release] [dsh-only] "),
    ] {
        let (home, session, [kept, other]) = two_facts(first, second);
        merge(&session, &kept, &other, Some(combined(&kept, &[&other])), None).unwrap();
        let expected = format!("[2026-01-01] {merged}{SAID}.\n{SAID}, with SECRET.\n");
        assert_eq!(home.read(evolve_file(&home, "shop", "KEY.md")), expected);
    }
}

#[test]
fn a_fact_that_takes_no_limited_words_stays_as_wide_as_it_was() {
    let (home, session, [kept, other]) = two_facts("", "[dsh-only] ");
    merge(&session, &kept, &other, Some(format!("{SAID} today.")), None).unwrap();
    assert_eq!(home.read(evolve_file(&home, "shop", "KEY.md")), format!("[2026-01-01] {SAID} today.\n"));
}

#[test]
fn a_merge_that_cannot_keep_a_limit_is_refused() {
    for (first, second, to) in [
        ("[branch:main] ", "[branch:release] ", None),
        ("[branch:release] ", "", Some(Role::GlobalFacts)),
        ("", "[dsh-only] ", Some(Role::Notes)),
    ] {
        let (home, session, [kept, other]) = two_facts(first, second);
        let before = home.snapshot();
        let to = to.map(|role| session.catalog().store_for(role, None).unwrap().id);
        merge(&session, &kept, &other, Some(combined(&kept, &[&other])), to).unwrap_err();
        home.assert_is(&before);
    }
}

#[test]
fn making_it_global_is_offered_only_where_every_limit_can_be_kept() {
    for (first, second, offered) in [
        ("", "", true),
        ("[dsh-only] ", "[dsh-only] ", true),
        ("[branch:release] ", "", false),
        ("", "[dsh-only] ", false),
    ] {
        let home = TestHome::empty();
        list_workspaces(&home, &["shop", "blog"]);
        home.write(evolve_file(&home, "shop", "KEY.md"), format!("[2026-01-01] {first}{SAID}.\n"));
        home.write(evolve_file(&home, "blog", "KEY.md"), format!("[2026-01-01] {second}{SAID}.\n"));
        let groups = home.open().duplicates();
        let is_offered = groups[0].remedies.iter().any(|remedy| remedy.label.key == "fix-make-global");
        assert_eq!(is_offered, offered, "{first}{second}");
    }
}

#[test]
fn a_checkout_that_is_on_no_branch_is_given_no_branchs_facts() {
    let home = TestHome::with(&[("shop/.git/HEAD", "ref: refs/heads/release\n")]);
    let facts = "[2026-01-01] [branch:release] heron SECRET\n§\n[2026-01-01] heron shared\n";
    home.write(evolve_file(&home, "shop", "KEY.md"), facts);
    assert!(hook_text(&home, "shop").contains("SECRET") && recalled(&home, "shop").contains("SECRET"));
    home.write("shop/.git/HEAD", format!("{}\n", "a".repeat(40)));
    for text in [hook_text(&home, "shop"), recalled(&home, "shop")] {
        assert!(text.contains("heron shared"));
        assert_no_secret(&text);
    }
}
