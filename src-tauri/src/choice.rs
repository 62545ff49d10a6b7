//! What an entry of the tray's menu, or of the menu bar, does.

use serde::{Deserialize, Serialize};
use tauri::AppHandle;
use tauri::menu::MenuEvent;

use crate::route::Route;
use crate::window;

#[derive(Serialize, Deserialize)]
pub enum Choice {
    Go(Route),
    Open,
    Quit,
}

impl Choice {
    /// The choice itself, so that a click on a menu since replaced still means the same.
    pub fn id(&self) -> tauri::Result<String> {
        Ok(serde_json::to_string(self)?)
    }
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    match serde_json::from_str(event.id().as_ref()) {
        Ok(Choice::Go(route)) => window::show(app, Some(route)),
        Ok(Choice::Open) => window::show(app, None),
        Ok(Choice::Quit) => window::quit(app),
        // One of the system's own entries, which it handles.
        Err(_) => {}
    }
}
