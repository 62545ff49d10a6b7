//! The tray icon. What it shows is decided by the core's `view::tray`.

mod host;
mod menu;
mod ring;

use memtend_core::model::Language;
use memtend_core::view::tray::Tray;
use tauri::AppHandle;
use tauri::tray::{MouseButton, MouseButtonState, TrayIconBuilder, TrayIconEvent};

pub use host::{has_host, wait_for_host};

use crate::launch::Launch;
use crate::window;

const ID: &str = "memtend";

/// Whether the person has a way back to Memtend once its window is closed.
pub fn is_visible(app: &AppHandle) -> bool {
    app.tray_by_id(ID).is_some() && has_host()
}

pub struct TrayIcon {
    icon: tauri::tray::TrayIcon,
    /// Replacing a menu closes it under the pointer, so that is done only when it would differ.
    shown: (Tray, Language),
}

impl TrayIcon {
    pub fn new(app: &AppHandle, tray: &Tray) -> tauri::Result<Self> {
        let launch = Launch::of(app);
        let mut builder = TrayIconBuilder::with_id(ID)
            .icon(ring::draw(tray))
            .menu(&menu::build(app, tray, &launch.words())?)
            .tooltip(menu::tooltip(tray, &launch.words()))
            .show_menu_on_left_click(cfg!(target_os = "macos"))
            .on_menu_event(|app, event| menu::choose(app, event.id()))
            .on_tray_icon_event(on_click);
        // On Linux the title heads the tooltip. On macOS it would stand beside the icon.
        if cfg!(target_os = "linux") {
            builder = builder.title(launch.title());
        }
        Ok(Self { icon: builder.build(app)?, shown: (tray.clone(), launch.session().language()) })
    }

    pub fn show(&mut self, tray: &Tray) -> tauri::Result<()> {
        let app = self.icon.app_handle();
        let launch = Launch::of(app);
        let wanted = (tray.clone(), launch.session().language());
        if wanted != self.shown {
            let words = launch.words();
            self.icon.set_icon(Some(ring::draw(tray)))?;
            self.icon.set_tooltip(Some(menu::tooltip(tray, &words)))?;
            self.icon.set_menu(Some(menu::build(app, tray, &words)?))?;
            self.shown = wanted;
        }
        Ok(())
    }
}

/// On macOS a left click opens the menu instead.
fn on_click(icon: &tauri::tray::TrayIcon, event: TrayIconEvent) {
    if let TrayIconEvent::Click { button: MouseButton::Left, button_state: MouseButtonState::Up, .. } = event
        && !cfg!(target_os = "macos")
    {
        window::show(icon.app_handle(), None);
    }
}
