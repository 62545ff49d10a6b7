//! Memtend's window, tray and notifications. Every rule is in `memtend-core`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod choice;
mod commands;
mod demo;
mod follow;
mod launch;
mod login;
mod menu_bar;
mod notify;
mod plain;
mod platform;
mod rest;
mod route;
mod startup;
mod tray;
mod trouble;
mod window;

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser};
use launch::{Args, Launch};
use tauri::RunEvent;
use trouble::Report;

const USAGE_ERROR: u8 = 64;

fn main() -> ExitCode {
    // SAFETY: the only other thread so far is WebKit's scavenger, which just frees memory.
    #[expect(unsafe_code)]
    unsafe {
        platform::choose_renderer();
    }
    rest::use_small_pages();
    match Args::try_parse() {
        Ok(args) if args.manual => match print_manual().report("printing") {
            Some(()) => ExitCode::SUCCESS,
            None => ExitCode::FAILURE,
        },
        Ok(Args { remove_demo: Some(folder), .. }) => match demo::remove_when_input_ends(&folder) {
            Ok(()) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        },
        Ok(args) => run(args).report("starting").unwrap_or(ExitCode::FAILURE),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { USAGE_ERROR.into() } else { ExitCode::SUCCESS }
        }
    }
}

fn print_manual() -> std::io::Result<()> {
    clap_mangen::Man::new(Args::command()).render(&mut std::io::stdout())
}

fn run(args: Args) -> Result<ExitCode, Box<dyn Error>> {
    platform::spare_libraries_at_exit();
    let launch = Launch::start(args)?;
    if !platform::has_display() {
        let message = launch.words().get("tray-no-display");
        launch.finish();
        return Err(message.into());
    }
    let mut context = tauri::generate_context!();
    launch.set_apart(context.config_mut());

    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, args, _| {
            if !Args::try_parse_from(args).is_ok_and(|second| second.tray) {
                window::show(app, None);
            }
        }))
        .plugin(window::state_plugin())
        .plugin(tauri_plugin_dialog::init())
        .manage(Arc::clone(&launch))
        .manage(window::Page::default())
        .on_window_event(window::on_event)
        .on_menu_event(choice::on_event)
        .invoke_handler(commands::handler())
        .setup(|app| {
            // Tauri would make a panic of an error here, and the log keeps no panic's message.
            if startup::begin(app.handle()).report("opening the window").is_none() {
                app.handle().exit(1);
            }
            Ok(())
        })
        .build(context)?;

    let code = app.run_return(|app, event| match event {
        // Without a code, it is only that the window has closed.
        RunEvent::ExitRequested { code: None, api, .. } if tray::is_visible(app) => {
            api.prevent_exit();
            rest::soon(app, rest::After::Closing);
        }
        event if platform::is_reopen(&event) => window::show(app, None),
        _ => {}
    });
    launch.finish();
    Ok(if code == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
