//! Starting in the tray at login.

use memtend_core::model::{Phrase, Refusal, Result};
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Wry};
use tauri_plugin_autostart::ManagerExt;

use crate::launch::Launch;

pub fn plugin(launch: &Launch) -> TauriPlugin<Wry> {
    let entry = tauri_plugin_autostart::Builder::new().app_name(format!("Memtend{}", launch.suffix()));
    // The plugin joins arguments with spaces, except on macOS.
    let quote = if cfg!(target_os = "macos") { "" } else { "\"" };
    let home = launch.args.home.iter().map(|folder| format!("{quote}--home={}{quote}", folder.display()));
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
