//! One line on the terminal that says how far long work has come.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use memtend_core::Words;

use super::send;
use crate::context::Context;

/// How often the line is drawn. Work that ends sooner shows none.
const REDRAW: Duration = Duration::from_millis(150);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Runs `work`, and meanwhile shows what `line` says, if it says anything.
pub fn during<T>(
    cx: &Context,
    line: impl Fn(&Words) -> Option<String> + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let language = cx.session().language();
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let words = Words::new(language);
            let draw = |line: &str| drop(send(std::io::stderr(), format!("{CLEAR_LINE}{line}").as_bytes()));
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                if let Some(line) = line(&words) {
                    draw(&line);
                }
            }
            draw("");
        });
        let _working = working;
        work()
    })
}
