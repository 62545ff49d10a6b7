//! Whether the desktop shows tray icons at all. Making one succeeds either way.

use std::thread;
use std::time::{Duration, Instant};

/// At login, Memtend may start before the panel does.
const PANEL_START: Duration = Duration::from_secs(10);

#[cfg(target_os = "linux")]
pub fn has_host() -> bool {
    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let ask = || -> zbus::Result<bool> {
        let bus =
            zbus::blocking::connection::Builder::session()?.method_timeout(Duration::from_secs(1)).build()?;
        let properties = Some("org.freedesktop.DBus.Properties");
        let wanted = (WATCHER, "IsStatusNotifierHostRegistered");
        let reply = bus.call_method(Some(WATCHER), "/StatusNotifierWatcher", properties, "Get", &wanted)?;
        Ok(reply.body().deserialize::<zbus::zvariant::Value>()?.downcast()?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn has_host() -> bool {
    true
}

pub fn wait_for_host() -> bool {
    let start = Instant::now();
    while !has_host() {
        if start.elapsed() > PANEL_START {
            return false;
        }
        thread::sleep(Duration::from_millis(250));
    }
    true
}
