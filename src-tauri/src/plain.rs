//! Keeps names that come from disk plain text in the desktop's menus, tooltips and notifications.

use memtend_core::text::invisible;

use crate::platform::CAPTIONS_ARE_MARKUP;

/// One line, with nothing hidden in it.
pub fn line(text: &str) -> String {
    invisible::reveal(text).replace("\r\n", " ").replace(['\n', '\t'], " ")
}

/// In a menu, a single `&` would mark a shortcut letter.
pub fn menu_label(text: &str) -> String {
    line(text).replace('&', "&&")
}

/// For a tooltip, or the body of a notification.
pub fn caption(text: &str) -> String {
    if CAPTIONS_ARE_MARKUP {
        line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        line(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_on_its_line_and_hides_nothing() {
        assert_eq!(line("my\r\nshop\nQuit\tnow\0\u{202e}"), "my shop Quit now⟨U+0000⟩⟨U+202E⟩");
    }

    #[test]
    fn an_ampersand_marks_no_shortcut() {
        assert_eq!(menu_label("R&D"), "R&&D");
    }

    #[test]
    fn markup_is_shown_as_typed() {
        let shown = if CAPTIONS_ARE_MARKUP { "&lt;b&gt;R&amp;D&lt;/b&gt;" } else { "<b>R&D</b>" };
        assert_eq!(caption("<b>R&D</b>"), shown);
    }
}
