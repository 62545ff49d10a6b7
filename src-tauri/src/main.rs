//! Memtend's window, tray and notifications. Every rule is in `memtend-core`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod demo;
mod follow;
mod launch;
mod login;
mod notify;
mod plain;
mod route;
mod tray;
mod window;

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use tauri::RunEvent;

use launch::{Args, Launch};

const USAGE_ERROR: u8 = 64;

fn main() -> ExitCode {
    match Args::try_parse().map(run) {
        Ok(Ok(code)) => code,
        Ok(Err(error)) => {
            eprintln!("memtend-desktop: {error}");
            ExitCode::FAILURE
        }
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { USAGE_ERROR.into() } else { ExitCode::SUCCESS }
        }
    }
}

fn run(args: Args) -> Result<ExitCode, Box<dyn Error>> {
    let launch = Launch::start(args)?;
    let mut context = tauri::generate_context!();
    launch.set_apart(context.config_mut());

    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, args, _| {
            if !Args::try_parse_from(args).is_ok_and(|second| second.tray) {
                window::show(app, None);
            }
        }))
        .plugin(login::plugin(&launch))
        .plugin(window::state_plugin())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .manage(Arc::clone(&launch))
        .manage(window::Page::default())
        .on_window_event(window::on_event)
        .invoke_handler(commands::handler())
        .setup(|app| {
            let app = app.handle();
            follow::start(app);
            notify::listen(app)?;
            if !Launch::of(app).args.tray {
                window::open(app)?;
            }
            Ok(())
        })
        .build(context)?;

    let code = app.run_return(|app, event| match event {
        // Without a code, it is only that the window has closed.
        RunEvent::ExitRequested { code: None, api, .. } if tray::is_visible(app) => api.prevent_exit(),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::show(app, None),
        _ => {}
    });
    launch.finish();
    Ok(if code == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
