//! An edit changes only its own bytes, whatever shape the file has.

use memtend_core::model::NoteFields;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn config() -> Config {
    Config { cases: 32, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn words() -> impl Strategy<Value = String> {
    "[a-z端口é][a-z 端口：,#:\"'😀]{0,16}[a-z口]"
        .prop_map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Some of these lines, each with either ending.
fn lines(from: &'static [&'static str]) -> impl Strategy<Value = String> {
    let line =
        (select(from), select(&["\n", "\r\n"][..])).prop_map(|(line, ending)| format!("{line}{ending}"));
    prop::collection::vec(line, 0..6).prop_map(|lines| lines.concat())
}

const KEYS: &[&str] =
    &["type: user", "metadata: ", "  node_type: memory", "# why", "x: undo #7", "v: 1.10", "", "odd"];
const PROSE: &[&str] =
    &["# Title", "", "a  ", "\ttab", "| a | b |", "<!-- c -->", "- [B](b.md) - y", "[[b]]", "---"];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn in_a_note(
        bom in select(&["", "\u{feff}"][..]),
        ending in select(&["\n", "\r\n"][..]),
        (keys, above, below) in (lines(KEYS), lines(PROSE), lines(PROSE)),
        end in select(&["", "\n", "\n\n \n"][..]),
        typed in words(),
    ) {
        let whole = |description: &str, line: &str| {
            format!("{bom}---{ending}description: {description}{ending}{keys}---\n{above}{line}{ending}{below}last{end}")
        };
        let home = notes(&[("MEMORY.md", "- [A](a.md)"), ("a.md", &whole("old", "WRONG"))]);
        let session = home.open();
        let item = file(&session, "a.md");
        session.apply(&edit(&item, Fields::text(item.text.replace("WRONG", &typed)))).unwrap();
        prop_assert_eq!(home.read(at("a.md")), whole("old", &typed));

        let fields = Fields { description: some(&typed), ..Fields::default() };
        session.apply(&edit(&file(&session, "a.md"), fields)).unwrap();
        prop_assert_eq!(home.read(at("a.md")), whole(&memtend_core::text::frontmatter::quoted(&typed), &typed));
        prop_assert_eq!(file(&session, "a.md").description().map(String::from), some(&typed));
        prop_assert_eq!(home.read(INDEX), "- [A](a.md)");
    }

    #[test]
    fn in_an_index(
        bom in select(&["", "\u{feff}"][..]),
        (above, below) in (lines(PROSE), lines(PROSE)),
        separator in select(&[" — ", " - ", ": ", "："][..]),
        (title, hook) in (words(), words()),
    ) {
        let whole = |title: &str, hook: &str| format!("{bom}{above}* [{title}](<a.md> \"T\"){separator}{hook}  \r\nnext\n{below}end");
        let home = notes(&[("MEMORY.md", &whole("OLD", "old")), ("a.md", "Text")]);
        let session = home.open();
        let index = file(&session, "MEMORY.md");
        session.apply(&edit(&index, Fields::text(index.text.replace("OLD", "NEW")))).unwrap();
        prop_assert_eq!(home.read(INDEX), whole("NEW", "old"));

        let fields = Fields { title: some(&title), note: NoteFields { hook: some(&hook), ..NoteFields::default() }, ..Fields::default() };
        session.apply(&edit(&file(&session, "a.md"), fields)).unwrap();
        prop_assert_eq!(home.read(INDEX), whole(&title, &hook));
        prop_assert_eq!(home.read(at("a.md")), "Text");
    }

    #[test]
    fn in_a_track(
        entries in prop::collection::vec((select(&[
            "",
            "[2030-01-02] ",
            "[id:0a1b2c3d] [2030-01-02]  [dsh-only] [branch:a, b] ",
            "[2030-01-02] [summary:Kiln heats slo]\n[branch:dev] ",
        ][..]), words()), 1..6),
        which in any::<prop::sample::Index>(),
        typed in words(),
    ) {
        let whole = |entries: &[(&str, String)]| {
            entries.iter().map(|(head, body)| format!("{head}{body}")).collect::<Vec<_>>().join("\n§\n") + "\n"
        };
        let path = format!("{SHOP}/KEY.md");
        let home = TestHome::with(&[(&path, &whole(&entries))]);
        let (session, mut entries) = (home.open(), entries);
        let nth = which.index(entries.len());
        session.apply(&edit(&items(&session, Kind::Fact)[nth], Fields::text(&typed))).unwrap();
        entries[nth].1 = typed;
        prop_assert_eq!(home.read(&path), whole(&entries));
    }
}
