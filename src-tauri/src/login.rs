//! Starting in the tray at login.

use memtend_core::model::{Phrase, Refusal, Result};
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Wry};
use tauri_plugin_autostart::ManagerExt;

use crate::launch::Launch;
use crate::platform::LOGIN_QUOTE;

pub fn plugin(launch: &Launch) -> TauriPlugin<Wry> {
    let entry = tauri_plugin_autostart::Builder::new().app_name(format!("Memtend{}", launch.suffix()));
    let home = launch
        .args
        .home
        .iter()
        .map(|folder| format!("{LOGIN_QUOTE}--home={}{LOGIN_QUOTE}", folder.display()));
    entry.arg("--tray").args(home).build()
}

pub fn is_on(app: &AppHandle) -> bool {
    app.autolaunch().is_enabled().unwrap_or(false)
}

pub fn set(app: &AppHandle, on: bool) -> Result<()> {
    let refusal = |why| Refusal::Invalid { why };
    if Launch::of(app).args.demo {
        return Err(refusal(Phrase::new("tray-login-demo")));
    }
    let done = if on { app.autolaunch().enable() } else { app.autolaunch().disable() };
    done.map_err(|error| refusal(Phrase::new("tray-login-failed").with("cause", error.to_string())))
}
