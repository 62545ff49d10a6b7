//! What Claude Code loads of an index. The expected texts are those that version 2.1.358 sends to the model.

use memtend_core::agents::claude;
use memtend_core::model::{GaugeState, Id};
use memtend_core::text::cap;

fn state(text: &str) -> (GaugeState, Option<usize>) {
    let gauge = cap::gauge(Id::default(), &claude::reader(), "MEMORY.md".as_ref(), text, 200);
    (gauge.state, gauge.cut_at)
}

#[test]
fn blank_lines_at_either_end_do_not_count() {
    let full = "- a\n".repeat(200);
    for padded in
        [format!("\n\n{full}\n\n \n"), format!("\u{feff}\r\n{full}\r\n"), format!("---\na: b\n---\n\n{full}")]
    {
        assert_eq!(state(&padded), (GaugeState::Full, None), "{padded:?}");
        assert_eq!(cap::guard(&claude::reader(), "MEMORY.md".as_ref(), "", &padded), Ok(()));
    }
    assert_eq!(state(&format!("\n\n{full}- b\n")), (GaugeState::Over, Some(203)));
    assert_eq!(state(&format!("- a\n\n{}", "- a\n".repeat(199))), (GaugeState::Over, Some(201)));
}

#[test]
fn the_last_line_break_does_not_count() {
    let exact = "a".repeat(25_000);
    assert_eq!(state(&format!("{exact}\n")), (GaugeState::Full, None));
    assert_eq!(state(&format!("{exact}\nb\n")), (GaugeState::Over, Some(2)));
    assert_eq!(state(&format!("{exact}a\n")), (GaugeState::Over, Some(1)));
}

#[test]
fn only_a_comment_that_opens_a_block_is_dropped() {
    let text = "\n\ntop\n<!-- 0 -->\n- A\n  <!-- 1 -->\n- B\n<!-- 2 -->\n- C <!-- 3 -->\n\n  <!-- 4 -->\n\nwords\n\
        <!-- 5 -->\n\n   <!-- 6 -->\n\n<!-- 7 --> tail\n\n<!-- 8\n\nlong -->\n\n\n\n> <!-- 9 -->\n\n    <!-- 10 -->\n\nend\n\n\n";
    let loaded = "top\n- A\n  <!-- 1 -->\n- B\n- C <!-- 3 -->\n\n  <!-- 4 -->\n\nwords\n tail\n\n> <!-- 9 -->\n\n    \
        <!-- 10 -->\n\nend";
    assert_eq!(cap::counted(&claude::reader(), text), loaded);
}
