//! The one window. Closing destroys it, which gives back the memory of its web view.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use memtend_core::model::Theme;
use tauri::plugin::TauriPlugin;
use tauri::webview::NewWindowResponse;
use tauri::window::Color;
use tauri::{AppHandle, Emitter, Manager, Url, WebviewUrl, WebviewWindow, Window, WindowEvent, Wry};
use tauri_plugin_window_state::{AppHandleExt, StateFlags, WindowExt};

use crate::launch::Launch;
use crate::platform::PAGE_ORIGIN;
use crate::route::Route;
use crate::trouble::Report;

const LABEL: &str = "main";
const REMEMBERED: StateFlags = StateFlags::SIZE.union(StateFlags::POSITION).union(StateFlags::MAXIMIZED);
/// Ample for saving typed text, yet a page that hangs cannot keep the window open.
const TIME_TO_SAVE: Duration = Duration::from_secs(3);

/// `--surface` of the page's tokens, shown until the page paints.
const LIGHT: Color = Color(0xff, 0xff, 0xff, 0xff);
const DARK: Color = Color(0x17, 0x18, 0x1c, 0xff);

/// What the shell knows of the page in the current window.
#[derive(Default)]
pub struct Page(Mutex<PageState>);

#[derive(Default)]
struct PageState {
    listening: bool,
    /// Held until the page listens.
    route: Option<Route>,
    /// Dropping it calls off the forced close.
    closing: Option<Sender<()>>,
    quitting: bool,
}

fn page(app: &AppHandle) -> MutexGuard<'_, PageState> {
    app.state::<Page>().inner().0.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn state_plugin() -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new().with_state_flags(REMEMBERED).skip_initial_state(LABEL).build()
}

pub fn current(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(LABEL)
}

/// Opens the window, or brings it to the front.
pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let window = match current(app) {
        Some(window) => window,
        None => create(app)?,
    };
    window.unminimize()?;
    window.show()?;
    window.set_focus()
}

/// Like [`open`], for event handlers, in which creating a window would deadlock on Windows.
pub fn show(app: &AppHandle, route: Option<Route>) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if let Some(route) = route {
        navigate(app, route);
    }
    let app = app.clone();
    thread::spawn(move || {
        let _turn = ONE_AT_A_TIME.lock();
        open(&app).report("opening the window");
    });
}

fn create(app: &AppHandle) -> tauri::Result<WebviewWindow> {
    let launch = Launch::of(app);
    let chosen = match launch.session().settings().preferences.theme {
        Theme::System => None,
        Theme::Light => Some(tauri::Theme::Light),
        Theme::Dark => Some(tauri::Theme::Dark),
    };
    let window = WebviewWindow::builder(app, LABEL, WebviewUrl::default())
        .title(launch.title())
        .inner_size(1200.0, 780.0)
        .min_inner_size(900.0, 600.0)
        .prevent_overflow()
        .center()
        .theme(chosen)
        .visible(false)
        // Tauri's handler for dropped files would swallow the page's own drag and drop.
        .disable_drag_drop_handler()
        .on_navigation(is_the_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    let theme = match chosen {
        Some(theme) => theme,
        None => window.theme()?,
    };
    window.set_background_color(Some(if theme == tauri::Theme::Dark { DARK } else { LIGHT }))?;
    window.restore_state(REMEMBERED)?;
    Ok(window)
}

fn is_the_page(url: &Url) -> bool {
    (url.scheme(), url.host_str().unwrap_or_default()) == PAGE_ORIGIN
        && url.port().is_none()
        && matches!(url.path(), "" | "/" | "/index.html")
}

/// Sends an event to the page, if there is one.
pub fn tell(app: &AppHandle, event: &str, payload: impl serde::Serialize + Clone) {
    // It fails only when the window has just gone, and then nobody needs to know.
    let _ = app.emit_to(LABEL, event, payload);
}

fn navigate(app: &AppHandle, route: Route) {
    let mut page = page(app);
    if page.listening {
        drop(page);
        tell(app, "navigate", route);
    } else {
        page.route = Some(route);
    }
}

/// The page now listens for events. Gives the route that it was opened for.
pub fn greet(app: &AppHandle) -> Option<Route> {
    let mut page = page(app);
    page.listening = true;
    page.route.take()
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event {
        api.prevent_close();
        // The plugin saves only at exit, which an app left in the tray until logout never reaches.
        let _ = window.app_handle().save_window_state(REMEMBERED);
        ask_to_close(window.app_handle());
    }
}

pub fn quit(app: &AppHandle) {
    page(app).quitting = true;
    ask_to_close(app);
}

/// Lets the page save what was typed; it answers by calling [`close`].
fn ask_to_close(app: &AppHandle) {
    let (closing, answered) = mpsc::channel();
    let listening = {
        let mut page = page(app);
        if page.closing.is_some() {
            return;
        }
        page.closing = Some(closing);
        page.listening
    };
    tell(app, "closing", ());
    let patience = if listening { TIME_TO_SAVE } else { Duration::ZERO };
    let app = app.clone();
    thread::spawn(move || {
        if answered.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            close(&app);
        }
    });
}

pub fn close(app: &AppHandle) {
    let PageState { quitting, .. } = std::mem::take(&mut *page(app));
    if quitting {
        app.exit(0);
    } else if let Some(window) = current(app) {
        let _ = window.destroy();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_goes_nowhere_but_to_its_page() {
        let allowed = |url: &str| is_the_page(&url.parse().unwrap());
        let page = format!("{}://{}", PAGE_ORIGIN.0, PAGE_ORIGIN.1);
        assert!(allowed(&page) && allowed(&format!("{page}/index.html#inbox")));
        for url in ["http://localhost/", &format!("{page}/notes.md"), "file:///", "data:text/html,x"] {
            assert!(!allowed(url), "{url}");
        }
    }
}
