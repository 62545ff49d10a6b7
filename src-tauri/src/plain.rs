//! Keeps names that come from disk plain text in the desktop's menus, tooltips and notifications.

use memtend_core::text::invisible;

/// One line, with nothing hidden in it.
pub fn line(text: &str) -> String {
    invisible::reveal(text).replace(['\n', '\t'], " ")
}

/// In a menu, a single `&` would mark a shortcut letter.
pub fn menu_label(text: &str) -> String {
    line(text).replace('&', "&&")
}

/// Linux desktops read a tooltip, and the body of a notification, as markup.
pub fn caption(text: &str) -> String {
    match cfg!(target_os = "linux") {
        true => line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        false => line(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_on_its_line_and_hides_nothing() {
        assert_eq!(line("shop\nQuit\tnow\u{202e}"), "shop Quit now⟨U+202E⟩");
    }

    #[test]
    fn an_ampersand_marks_no_shortcut() {
        assert_eq!(menu_label("R&D"), "R&&D");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn markup_is_shown_as_typed() {
        assert_eq!(caption("<b>R&D</b>"), "&lt;b&gt;R&amp;D&lt;/b&gt;");
    }
}
