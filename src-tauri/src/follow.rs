//! Carries each change from the core's watcher to the page, the tray and notifications.

use std::sync::mpsc;
use std::thread;

use memtend_core::view::tray::{self as view, Herald};
use memtend_core::watch::Watch;
use tauri::AppHandle;

use crate::launch::Launch;
use crate::tray::{self, TrayIcon};
use crate::{notify, rest, window};

pub fn start(app: &AppHandle) {
    let app = app.clone();
    thread::spawn(move || follow(&app));
}

/// Has a thread of its own, so that a slow desktop never holds up the watcher.
fn follow(app: &AppHandle) {
    let launch = Launch::of(app);
    let session = launch.session();
    let mut herald = Herald::new(&session.scene());

    let (changed, changes) = mpsc::channel();
    let page = app.clone();
    let _watch = Watch::start(session.clone(), move |outside| {
        window::tell(&page, "changed", ());
        let _ = changed.send(outside.to_vec());
    });

    let hosted = launch.args.tray && tray::wait_for_host();
    let mut icon = TrayIcon::new(app, &view::tray(&session.scene()))
        .inspect_err(|error| eprintln!("memtend-desktop: no tray icon: {error}"))
        .ok();
    if launch.args.tray && !(hosted && icon.is_some()) {
        window::show(app, None);
    }

    while let Ok(mut outside) = changes.recv() {
        outside.extend(changes.try_iter().flatten());
        let scene = session.scene();
        if let Some(Err(error)) = icon.as_mut().map(|icon| icon.show(&view::tray(&scene))) {
            eprintln!("memtend-desktop: cannot update the tray: {error}");
        }
        for notice in herald.notices(&scene, &outside) {
            notify::raise(app, &notice);
        }
        rest::soon(app, rest::After::Work);
    }
}
