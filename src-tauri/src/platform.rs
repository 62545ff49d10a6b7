//! All that differs between the desktops of Linux, macOS and Windows.

use std::env;

use tauri::RunEvent;

const LINUX: bool = cfg!(target_os = "linux");
const MAC: bool = cfg!(target_os = "macos");

/// The scheme and host at which the web view is served the page.
pub const PAGE_ORIGIN: (&str, &str) =
    if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
/// Without one, macOS gives a text field no Cmd+C or Cmd+V.
pub const HAS_MENU_BAR: bool = MAC;
/// The system paints the tray icon in one colour, and uses only its shape.
pub const ICON_IS_TEMPLATE: bool = MAC;
/// Elsewhere a left click on the tray icon opens the window.
pub const CLICK_OPENS_MENU: bool = MAC;
/// On macOS the tray's title would stand beside the icon.
pub const TITLE_HEADS_TOOLTIP: bool = LINUX;
/// Of a tooltip, and of the body of a notification.
pub const CAPTIONS_ARE_MARKUP: bool = LINUX;
/// Round the program and each argument for starting at login. They are joined with spaces, except on macOS.
pub const LOGIN_QUOTE: &str = if MAC { "" } else { "\"" };

/// Has WebKitGTK repaint only what changed, without OpenGL. For a page of text that is quicker and smaller,
/// and it avoids the blank window that some NVIDIA drivers give. Setting the variable to 0 opts out.
///
/// # Safety
///
/// No other thread may be using the environment.
#[expect(unsafe_code)]
pub unsafe fn choose_renderer() {
    const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    // WebDriver would wait for ever for a screenshot, so a driver chooses for itself.
    if LINUX && [SWITCH, "TAURI_WEBVIEW_AUTOMATION"].iter().all(|name| env::var_os(name).is_none()) {
        // SAFETY: the caller vouches for that.
        unsafe { env::set_var(SWITCH, "1") };
    }
}

/// Has `exit` stop short of the system libraries' destructors. The toolkit keeps a thread in Xlib to the end, which
/// would crash once Xlib had freed its locks.
pub fn spare_libraries_at_exit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            safe fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
            safe fn _exit(status: c_int) -> !;
        }
        extern "C" fn leave(status: c_int, _: *mut c_void) {
            _exit(status)
        }
        on_exit(leave, std::ptr::null_mut());
    }
}

/// Whether there is a display to open a window on. Without one the toolkit would panic.
pub fn has_display() -> bool {
    cfg_select! {
        target_os = "linux" => gtk::init().is_ok(),
        _ => true,
    }
}

/// Whether the icon in the Dock was clicked.
pub fn is_reopen(event: &RunEvent) -> bool {
    match event {
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => true,
        _ => false,
    }
}

/// Whether the desktop shows tray icons at all. Making one succeeds either way.
#[cfg(target_os = "linux")]
pub fn has_tray_host() -> bool {
    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let ask = || -> zbus::Result<bool> {
        let patience = std::time::Duration::from_secs(1);
        let bus = zbus::blocking::connection::Builder::session()?.method_timeout(patience).build()?;
        let properties = Some("org.freedesktop.DBus.Properties");
        let wanted = (WATCHER, "IsStatusNotifierHostRegistered");
        let reply = bus.call_method(Some(WATCHER), "/StatusNotifierWatcher", properties, "Get", &wanted)?;
        Ok(reply.body().deserialize::<zbus::zvariant::Value>()?.downcast()?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn has_tray_host() -> bool {
    true
}
