//! The order in which the app starts: the window first, and all else once that has painted.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use tauri::{AppHandle, Manager};

use crate::launch::Launch;
use crate::trouble::Report;
use crate::{follow, menu_bar, notify, platform, window};

/// A window that opens out of sight may never paint.
const TIME_TO_PAINT: Duration = Duration::from_secs(3);

struct FirstPaint(Sender<()>);

pub fn begin(app: &AppHandle) -> tauri::Result<()> {
    let (painted, first_paint) = mpsc::channel();
    app.manage(FirstPaint(painted));
    let opens = !Launch::of(app).args.tray;
    if opens {
        window::open(app)?;
    }
    let app = app.clone();
    thread::spawn(move || {
        let _ = first_paint.recv_timeout(if opens { TIME_TO_PAINT } else { Duration::ZERO });
        start_the_rest(&app);
    });
    Ok(())
}

pub fn painted(app: &AppHandle) {
    // Only the first paint is waited for, so sending fails for a window that is opened later.
    let _ = app.state::<FirstPaint>().0.send(());
}

fn start_the_rest(app: &AppHandle) {
    let launch = Launch::of(app);
    if platform::HAS_MENU_BAR {
        menu_bar::set(app, &launch.words()).report("making the menu bar");
    }
    notify::listen(app).report("preparing notifications");
    // The shell's variables may reveal more stores. Found after the first snapshot, all they hold would count as new.
    launch.session().ask_login_shell();
    memtend_core::features::mcp::places::remember(launch.session().home(), memtend_core::agents::ALL)
        .report("noting the folders for agents");
    follow::follow(app);
}
