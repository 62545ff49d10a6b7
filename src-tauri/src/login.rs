//! Starting in the tray at login.

use std::error::Error;

use auto_launch::{AutoLaunch, AutoLaunchBuilder, WindowsEnableMode};
use memtend_core::model::{Phrase, Refusal, Result};
use tauri::AppHandle;

use crate::launch::Launch;
use crate::platform::LOGIN_QUOTE;

fn entry(launch: &Launch) -> Result<AutoLaunch, Box<dyn Error>> {
    let quoted = |word: String| format!("{LOGIN_QUOTE}{word}{LOGIN_QUOTE}");
    // An AppImage runs from a mount that is gone at the next login.
    let program = match std::env::var_os("APPIMAGE") {
        Some(image) => image.into(),
        None => std::env::current_exe()?,
    };
    let mut arguments = vec!["--tray".to_owned()];
    if let Some(folder) = &launch.args.home {
        arguments.push(quoted(format!("--home={}", folder.display())));
    }
    let entry = AutoLaunchBuilder::new()
        .set_app_name(&format!("Memtend{}", launch.suffix()))
        .set_app_path(&quoted(program.display().to_string()))
        .set_args(&arguments)
        .set_windows_enable_mode(WindowsEnableMode::CurrentUser)
        .build()?;
    Ok(entry)
}

pub fn is_on(app: &AppHandle) -> bool {
    entry(Launch::of(app)).is_ok_and(|entry| entry.is_enabled().unwrap_or(false))
}

pub fn set(app: &AppHandle, on: bool) -> Result<()> {
    let refusal = |why| Refusal::Invalid { why };
    let launch = Launch::of(app);
    if launch.args.demo {
        return Err(refusal(Phrase::new("tray-login-demo")));
    }
    switch_entry(launch, on)
        .map_err(|error| refusal(Phrase::new("tray-login-failed").with("cause", error.to_string())))
}

fn switch_entry(launch: &Launch, on: bool) -> Result<(), Box<dyn Error>> {
    let entry = entry(launch)?;
    if on {
        entry.enable()?;
    } else {
        entry.disable()?;
    }
    Ok(())
}
