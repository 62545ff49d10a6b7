//! Carries each change from the core's watcher to the page, the tray and notifications.

use std::sync::mpsc;

use memtend_core::features::origin::Follower;
use memtend_core::features::overview::tray as view;
use memtend_core::features::overview::tray::Notifier;
use memtend_core::features::sync::BackgroundSync;
use memtend_core::session::watch::Watch;
use tauri::AppHandle;

use crate::launch::Launch;
use crate::tray::{self, TrayIcon};
use crate::trouble::Report;
use crate::{notify, rest, window};

/// Never returns. It runs apart from the watcher, so that a slow desktop never holds that up.
pub fn follow(app: &AppHandle) {
    let launch = Launch::of(app);
    let session = launch.session();
    let mut notifier = Notifier::new(&session.snapshot());

    let (changed, changes) = mpsc::channel();
    let page = app.clone();
    let _watch = Watch::start(session.clone(), move |outside| {
        window::tell(&page, "changed", ());
        let _ = changed.send(outside.to_vec());
    });

    let page = app.clone();
    let conversations = Follower::start(session.clone(), move || {
        window::tell(&page, "changed", ());
        rest::soon(&page, rest::After::Work);
    });
    let syncing = BackgroundSync::start(session.clone());

    let hosted = launch.args.tray && tray::wait_for_host();
    let mut icon = TrayIcon::new(app, &view::tray(&session.snapshot(), session.sync_status()))
        .report("making the tray icon");
    if launch.args.tray && !(hosted && icon.is_some()) {
        window::show(app, None);
    }

    while let Ok(mut outside) = changes.recv() {
        outside.extend(changes.try_iter().flatten());
        conversations.nudge();
        syncing.notice();
        let snapshot = session.snapshot();
        if let Some(icon) = &mut icon {
            icon.show(&view::tray(&snapshot, session.sync_status())).report("updating the tray");
        }
        for notice in notifier.notices(&snapshot, &outside) {
            notify::raise(app, &notice);
        }
        rest::soon(app, rest::After::Work);
    }
}
