//! Giving memory back when there is nothing to do.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use tauri::AppHandle;

use crate::launch::Launch;
use crate::window;

/// The system's allocator keeps, for each thread, the most that it ever needed.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const QUIET: Duration = Duration::from_secs(1);

/// Otherwise the allocator gives back only whole large pages, though `.cargo/config.toml` has it ask for none.
pub fn use_small_pages() {
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_min_size, 4);
}

#[derive(PartialEq)]
pub enum After {
    Work,
    /// What was read for the window can go too.
    Closing,
}

/// Returns freed memory to the system once things are quiet, which an idle allocator never does by itself.
pub fn soon(app: &AppHandle, after: After) {
    static REQUESTS: OnceLock<Sender<After>> = OnceLock::new();
    let requests = REQUESTS.get_or_init(|| {
        let (sender, receiver) = mpsc::channel();
        let app = app.clone();
        thread::spawn(move || release_memory_when_quiet(&app, &receiver));
        sender
    });
    let _ = requests.send(after);
}

fn release_memory_when_quiet(app: &AppHandle, reasons: &Receiver<After>) {
    while let Ok(mut reason) = reasons.recv() {
        // Only work is waited out, or a busy agent would keep a closed window's memory held for ever.
        while reason == After::Work
            && let Ok(next) = reasons.recv_timeout(QUIET)
        {
            reason = next;
        }
        if reason == After::Closing {
            thread::sleep(QUIET);
            if window::current(app).is_none() {
                Launch::of(app).session().rest();
            }
        }
        // What a thread has freed, only that thread can give back.
        rayon::broadcast(|_| mimalloc::collect(true));
        mimalloc::collect(true);
    }
}
