//! The menu bar of macOS. Tauri's own is in English only, and its Quit would not let the page save what was typed.

use memtend_core::Words;
use tauri::AppHandle;
use tauri::menu::{MenuBuilder, MenuItem, SubmenuBuilder, WINDOW_SUBMENU_ID};

use crate::choice::Choice;
use crate::route::Screen;

/// The page hears each key first, so Cmd+Z and Cmd+A come here only from a text field.
pub fn set(app: &AppHandle, words: &Words) -> tauri::Result<()> {
    let entry = |choice: Choice, label, keys| {
        MenuItem::with_id(app, choice.id()?, words.get(label), true, Some(keys))
    };
    let memtend = SubmenuBuilder::new(app, words.get("tray-title"))
        .about_with_text(words.get("menu-about"), None)
        .separator()
        .item(&entry(Choice::Go(Screen::Settings.into()), "menu-settings", "CmdOrCtrl+,")?)
        .separator()
        .services_with_text(words.get("menu-services"))
        .separator()
        .hide_with_text(words.get("menu-hide"))
        .hide_others_with_text(words.get("menu-hide-others"))
        .show_all_with_text(words.get("menu-show-all"))
        .separator()
        .item(&entry(Choice::Quit, "menu-quit", "CmdOrCtrl+Q")?)
        .build()?;
    let edit = SubmenuBuilder::new(app, words.get("menu-edit"))
        .undo_with_text(words.get("menu-undo"))
        .redo_with_text(words.get("menu-redo"))
        .separator()
        .cut_with_text(words.get("menu-cut"))
        .copy_with_text(words.get("menu-copy"))
        .paste_with_text(words.get("menu-paste"))
        .select_all_with_text(words.get("menu-select-all"))
        .build()?;
    let window = SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, words.get("menu-window"))
        .minimize_with_text(words.get("menu-minimize"))
        .maximize_with_text(words.get("menu-zoom"))
        .fullscreen_with_text(words.get("menu-full-screen"))
        .separator()
        .close_window_with_text(words.get("menu-close"))
        .item(&entry(Choice::Open, "tray-open", "CmdOrCtrl+O")?)
        .build()?;
    MenuBuilder::new(app).items(&[&memtend, &edit, &window]).build()?.set_as_app_menu().map(drop)
}
