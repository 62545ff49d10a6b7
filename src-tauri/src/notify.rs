//! The system's notifications. A click on one opens the screen that it is about.

use std::error::Error;

use memtend_core::features::overview::tray::Notice;
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

use crate::launch::Launch;
use crate::route::{Route, Screen};
use crate::trouble::Report;
use crate::{plain, window};

const ROUTE: &str = "route";

pub fn listen(app: &AppHandle) -> Result<(), Box<dyn Error>> {
    app.plugin(tauri_plugin_notification::init())?;
    let clicked = app.clone();
    app.notification().on_action(move |action| {
        if action.action_id() == "tap" {
            let route = action.notification().and_then(|notification| notification.extra().get(ROUTE));
            window::show(&clicked, route.and_then(|route| serde_json::from_value(route.clone()).ok()));
        }
    })?;
    Ok(())
}

pub fn raise(app: &AppHandle, notice: &Notice) {
    let words = Launch::of(app).words();
    let screen = match &*notice.body.key {
        "notice-waiting" => Screen::Inbox,
        "notice-way-back" => Screen::Activity,
        _ => Screen::Overview,
    };
    let notification = (app.notification().builder())
        .title(plain::line(&words.say(&notice.title)))
        .body(plain::caption(&words.say(&notice.body)))
        .extra(ROUTE, Route::from(screen));
    notification.show().report("notifying");
}
