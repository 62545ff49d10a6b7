//! The shapes that real notes and tracks take, as the Library shows and exports them.

use memtend_core::Words;
use memtend_core::features::library;
use memtend_core::features::library::ItemView;
use memtend_core::features::library::export::{Export, ExportFormat};

use super::*;

fn view(session: &Session, end: &str) -> ItemView {
    library::item(&session.snapshot(), file(session, end).id).unwrap()
}

#[test]
fn a_note_goes_by_the_best_title_that_it_has() {
    let home = notes(&[
        ("MEMORY.md", "- [Firing](a.md)\n- [tip_glaze.md](tip_glaze.md)\n- [Spaced](my%20note.md)\n"),
        ("a.md", &note("a", "x")),
        ("tip_glaze.md", "---\nname: Glaze tips\nmetadata: \n  type: user\n---\nx"),
        ("my note.md", "x"),
        ("b.md", "# Scribbles"),
        ("c.md", "---\nbranch: main\n---\nx"),
    ]);
    let session = home.open();
    let titles =
        ["a.md", "tip_glaze.md", "my note.md", "b.md", "c.md"].map(|name| view(&session, name).row.title);
    assert_eq!(titles, ["Firing", "Glaze tips", "Spaced", "Scribbles", "c"]);
    assert!(english(&view(&session, "b.md").note.unwrap().remarks[0]).contains("no line for this note"));
}

#[test]
fn links_reach_a_note_by_name_or_stem_and_others_are_labelled() {
    let home = notes(&[
        ("MEMORY.md", "- [G](../../GUIDE.md)\n- [D](../docs/)\n- [Gone](gone.md)\n- [T](tip_glaze.md)\n"),
        ("tip_glaze.md", "---\nname: Glaze tips\ndescription: undo of change #7 and why\n---\nx"),
        ("a.md", "[[Glaze tips]] [[tip_glaze]] [[gone]]"),
        ("b.md", "[t](tip_glaze.md)"),
        ("c.md", "`[[tip_glaze]]`"),
    ]);
    let session = home.open();
    let (glaze, html, index) =
        (view(&session, "tip_glaze.md"), view(&session, "a.md").html, view(&session, "MEMORY.md").html);
    assert_eq!(
        (html.matches(&glaze.row.id.to_string()).count(), html.matches("class=\"dead\"").count()),
        (2, 1)
    );
    assert_eq!((index.matches("class=\"outside\"").count(), index.matches("class=\"dead\"").count()), (2, 1));
    assert_eq!(glaze.row.excerpt, "undo of change #7 and why");
    let note = glaze.note.unwrap();
    assert_eq!(note.backlinks.iter().map(|row| &*row.title).collect::<Vec<_>>(), ["a", "b"]);
    assert!(english(&note.remarks[0]).contains("has a “#” and no quotes"));
}

#[test]
fn an_index_is_measured_as_it_is_typed_and_cut_where_loading_stops() {
    let home = notes(&[("MEMORY.md", &format!("{}\r\n", "x".repeat(298)).repeat(90))]);
    let session = home.open();
    let index = view(&session, "MEMORY.md");
    assert_eq!((index.gauges[0].state, index.gauges[0].binding.unit), (GaugeState::Over, Unit::Bytes));
    assert!(index.html.contains("class=\"cut\""));
    let typed = library::index_gauges(&session.catalog(), index.row.id, "a\nb\n").unwrap();
    assert_eq!(typed[0].measures.iter().map(|measure| measure.used).collect::<Vec<_>>(), [2, 6]);
}

#[test]
fn tracks_are_read_in_each_of_their_shapes() {
    let home = TestHome::with(&[
        (FACTS, "one\n§\ntwo"),
        (".dsh/memories/USER.md", "# Me\n## Likes\n- tea"),
        (".dsh/memories/USER.md.bak_20300101", "old"),
        (".dsh/memories/USER.md.lock", ""),
    ]);
    let session = home.begin();
    let texts: Vec<String> = items(&session, Kind::Fact).into_iter().map(|item| item.text).collect();
    assert_eq!(texts, ["# Me\n## Likes\n- tea", "one", "two"]);
    session.apply(&edit(&find(&session, Kind::Fact, "two"), Fields::text("three"))).unwrap();
    assert_eq!(
        [home.read(FACTS), home.read(".dsh/memories/USER.md.bak_20300101")],
        ["one\n§\nthree\n", "old"]
    );
}

#[test]
fn an_export_holds_every_text_and_lets_none_break_out() {
    let home = notes(&[
        ("MEMORY.md", "- [A *star*](a.md) — hook\n"),
        ("a.md", &note("a", "<img src=x> ![p](http://x/p.png)\n```\nopen")),
    ]);
    home.write(FACTS, "[2026-01-01] [dsh-only] one\n# two\n");
    let (session, words) = (home.open(), Words::new(Language::English));
    let export = |format| Export { format, ..Export::default() }.text(&session.catalog(), &words).unwrap();
    assert_eq!(
        export(ExportFormat::Markdown),
        "# Global · Global facts\n\n- *2026-01-01 · dsh-only*\n  one\n  # two\n\n# Global · Engramory notes\n\n## A \\*star\\*\n\n\
         *2026-01-02 · user*\n\nAbout a\n\n> &lt;img src=x> \\![p](http://x/p.png)\n> ```\n> open\n"
    );
    let json: serde_json::Value = serde_json::from_str(&export(ExportFormat::Json)).unwrap();
    assert_eq!([&json[0]["text"], &json[1]["title"], &json[1]["hook"]], ["one\n# two", "A *star*", "hook"]);
}
