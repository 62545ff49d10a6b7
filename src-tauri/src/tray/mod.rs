//! The tray icon. What it shows is decided by the core's `view::tray`.

mod menu;
mod ring;

use std::thread;
use std::time::{Duration, Instant};

use memtend_core::features::overview::tray::Tray;
use memtend_core::model::Language;
use tauri::AppHandle;
use tauri::tray::{MouseButton, MouseButtonState, TrayIconBuilder, TrayIconEvent};

use crate::launch::Launch;
use crate::platform::{CLICK_OPENS_MENU, ICON_IS_TEMPLATE, TITLE_HEADS_TOOLTIP, has_tray_host};
use crate::window;

const ID: &str = "memtend";
/// At login, Memtend may start before the panel does.
const PANEL_START: Duration = Duration::from_secs(10);

/// Whether the person has a way back to Memtend once its window is closed.
pub fn is_visible(app: &AppHandle) -> bool {
    app.tray_by_id(ID).is_some() && has_tray_host()
}

pub fn wait_for_host() -> bool {
    let start = Instant::now();
    while !has_tray_host() {
        if start.elapsed() > PANEL_START {
            return false;
        }
        thread::sleep(Duration::from_millis(250));
    }
    true
}

pub struct TrayIcon {
    icon: tauri::tray::TrayIcon,
    /// Replacing a menu closes it under the pointer, so that is done only when it would differ.
    shown: (Tray, Language),
}

impl TrayIcon {
    pub fn new(app: &AppHandle, tray: &Tray) -> tauri::Result<Self> {
        let launch = Launch::of(app);
        let words = launch.words();
        let mut builder = TrayIconBuilder::with_id(ID)
            .icon_templated(ring::draw(tray, ICON_IS_TEMPLATE))
            .menu(&menu::build(app, tray, &words)?)
            .tooltip(menu::tooltip(tray, &words))
            .show_menu_on_left_click(CLICK_OPENS_MENU)
            .on_tray_icon_event(on_click);
        if TITLE_HEADS_TOOLTIP {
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
            self.icon.set_icon_templated(Some(ring::draw(tray, ICON_IS_TEMPLATE)))?;
            self.icon.set_tooltip(Some(menu::tooltip(tray, &words)))?;
            self.icon.set_menu(Some(menu::build(app, tray, &words)?))?;
            self.shown = wanted;
        }
        Ok(())
    }
}

fn on_click(icon: &tauri::tray::TrayIcon, event: TrayIconEvent) {
    if let TrayIconEvent::Click { button: MouseButton::Left, button_state: MouseButtonState::Up, .. } = event
        && !CLICK_OPENS_MENU
    {
        window::show(icon.app_handle(), None);
    }
}
