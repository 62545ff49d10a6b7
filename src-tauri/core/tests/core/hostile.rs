//! Memory that tries to run, load or disguise something stays text.

use memtend_core::features::display::markdown;
use memtend_core::model::Kind;

use crate::support::*;

fn rendered(body: &str) -> String {
    let home =
        TestHome::with(&[(&format!("{NOTES}/a.md"), body), (&format!("{NOTES}/cafe\u{301}.md"), "Tea")]);
    let session = home.open();
    markdown::render(&session.catalog(), &find(&session, Kind::Note, "a"), &[])
}

#[test]
fn no_character_hides_in_the_page_or_in_a_tooltip() {
    for body in [
        "x\u{202e}y",
        "x&#x202e;y",
        "`x\u{202e}y`",
        "<b title=\u{202e}>",
        "[x](https://example.com/\u{202e}gpj.exe)",
        "[x](a&#x202e;b.md)",
        "[[x\u{202e}y]]",
        "![x\u{202e}](y)",
    ] {
        let html = rendered(body);
        assert!(!html.contains('\u{202e}') && html.contains("⟨U+202E⟩"), "{html}");
    }
    assert_eq!(rendered("```\u{202e} hidden\nx\n```"), "<pre><code>x\n</code></pre>\n");
}

#[test]
fn a_link_finds_its_note_whichever_way_an_accent_is_written() {
    assert_eq!(rendered("[x](café.md) [[CAFÉ]]").matches("data-item").count(), 2);
}

#[test]
fn defused_text_opens_nothing_in_another_viewer() {
    for (text, defused) in [
        ("<div>\n![x](http://h/i.png)\n</div>", "&lt;div>\n\\![x](http://h/i.png)\n&lt;/div>"),
        ("a | b\n-|-\n`c | <img src=x>`", "a | b\n-|-\n`c | &lt;img src=x>`"),
        ("[x](javascript:y) <file:///z>", "&#91;x](javascript:y) &lt;file:///z>"),
        ("`<b>` [x](https://h/a:b) [y](a.md)", "`<b>` [x](https://h/a:b) [y](a.md)"),
    ] {
        assert_eq!(markdown::defused(text), defused);
    }
}
