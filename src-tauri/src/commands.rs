//! What the page may ask of the shell. All that can wait on the disk runs off the main thread.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use memtend_core::api;
use memtend_core::disk::{log, private};
use memtend_core::features::library::export::{Export, ExportFormat};
use memtend_core::features::skills::changes::AddFolder;
use memtend_core::features::transfer::moved::Whereabouts;
use memtend_core::model::{Id, Outcome, Refusal, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::AppHandle;
use tauri::ipc::Invoke;
use tauri_plugin_dialog::DialogExt;

use crate::launch::Launch;
use crate::route::Route;
use crate::{login, rest, startup, tray, window};

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        call,
        shell,
        set_start_at_login,
        add_place,
        init_folder,
        save_export,
        add_skill_folder,
        pick_path,
        open_demo,
        ready,
        close_window
    ]
}

/// A panic in `work` reaches the page as a refusal, so that it does not wait for ever.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let done = tauri::async_runtime::spawn_blocking(work).await;
    let answer = done.map_err(|panic| Refusal::BadRequest { cause: panic.to_string() })?;
    answer.inspect_err(|refusal| log::fault("answering the page", refusal))
}

#[tauri::command]
async fn call(app: AppHandle, name: String, input: Option<Value>) -> Result<Value> {
    in_background(move || {
        let launch = Launch::of(&app);
        let start = Instant::now();
        let answer = api::call(&launch.session(), &name, input.unwrap_or_default());
        if launch.args.report_ready {
            println!("{name} took {:.2} ms", start.elapsed().as_secs_f64() * 1e3);
        }
        rest::soon(&app, rest::After::Work);
        answer
    })
    .await
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shell {
    demo: bool,
    /// Closing the window leaves Memtend running.
    tray: bool,
    version: &'static str,
    start_at_login: bool,
    route: Option<Route>,
}

#[tauri::command]
async fn shell(app: AppHandle) -> Result<Shell> {
    in_background(move || {
        Ok(Shell {
            demo: Launch::of(&app).args.demo,
            tray: tray::is_visible(&app),
            version: env!("CARGO_PKG_VERSION"),
            start_at_login: login::is_on(&app),
            route: window::greet(&app),
        })
    })
    .await
}

#[tauri::command]
async fn set_start_at_login(app: AppHandle, on: bool) -> Result<()> {
    in_background(move || login::set(&app, on)).await
}

/// The path comes from the system's picker and never passes through the page. None if cancelled.
fn pick(app: &AppHandle, window: &tauri::Window, title: &'static str, file: bool) -> Option<PathBuf> {
    let launch = Launch::of(app);
    let picker = app.dialog().file().set_parent(window).set_title(launch.words().get(title));
    let picker = picker.set_directory(&launch.session().home().folder);
    let picked = if file { picker.blocking_pick_file() } else { picker.blocking_pick_folder() };
    picked?.into_path().ok()
}

/// False if cancelled.
#[tauri::command]
async fn add_place(app: AppHandle, window: tauri::Window, file: bool) -> Result<bool> {
    in_background(move || {
        let title = if file { "tray-pick-file" } else { "tray-pick-folder" };
        let Some(path) = pick(&app, &window, title, file) else { return Ok(false) };
        Launch::of(&app).session().add_path(&path)?;
        Ok(true)
    })
    .await
}

/// If cancelled, the outcome has no operation.
#[tauri::command]
async fn add_skill_folder(app: AppHandle, window: tauri::Window, beside: Id) -> Result<Outcome> {
    in_background(move || {
        let Some(folder) = pick(&app, &window, "skill-pick-folder", false) else {
            return Ok(Outcome::default());
        };
        Launch::of(&app).session().apply(&AddFolder { beside, folder })
    })
    .await
}

/// Makes a note store in a folder from the system's picker. None if cancelled.
#[tauri::command]
async fn init_folder(app: AppHandle, window: tauri::Window) -> Result<Option<Outcome>> {
    in_background(move || {
        let Some(folder) = pick(&app, &window, "init-pick", false) else { return Ok(None) };
        Launch::of(&app).session().init(&folder).map(Some)
    })
    .await
}

/// Saves an export where the system's picker says. False if cancelled.
#[tauri::command]
async fn save_export(app: AppHandle, window: tauri::Window, export: Export) -> Result<bool> {
    in_background(move || {
        let launch = Launch::of(&app);
        let text = export.text(&launch.session().catalog(), &launch.words())?;
        let name =
            if export.format == ExportFormat::Json { "memory-export.json" } else { "memory-export.md" };
        let picked = app.dialog().file().set_parent(&window).set_file_name(name).blocking_save_file();
        let Some(path) = picked.and_then(|picked| picked.into_path().ok()) else { return Ok(false) };
        private::save(&path, text.as_bytes(), true)?;
        Ok(true)
    })
    .await
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    Backup,
    Import,
    Project,
    Prefix,
    Home,
}

/// Has the person pick a path, and gives the id by which the page may name it to the core. None if cancelled.
#[tauri::command]
async fn pick_path(app: AppHandle, window: tauri::Window, purpose: Purpose) -> Result<Option<Whereabouts>> {
    in_background(move || {
        let launch = Launch::of(&app);
        let session = launch.session();
        let picked = match purpose {
            Purpose::Backup => {
                let picker =
                    app.dialog().file().set_parent(&window).set_title(launch.words().get("pick-backup"));
                let name = format!("memtend-{}.tar.gz", session.snapshot().now.date());
                let picked =
                    picker.set_directory(&session.home().folder).set_file_name(name).blocking_save_file();
                picked.and_then(|picked| picked.into_path().ok())
            }
            Purpose::Import => pick(&app, &window, "pick-import", true),
            Purpose::Project => pick(&app, &window, "pick-project", false),
            Purpose::Prefix => pick(&app, &window, "pick-prefix", false),
            Purpose::Home => pick(&app, &window, "pick-home", false),
        };
        Ok(picked.map(|path| session.offer(path)))
    })
    .await
}

#[tauri::command]
async fn open_demo() -> Result<()> {
    in_background(|| {
        let started = std::env::current_exe().and_then(|program| Command::new(program).arg("--demo").spawn());
        let refusal =
            |error: std::io::Error| Refusal::Launch { program: "Memtend".into(), cause: error.to_string() };
        let mut demo = started.map_err(refusal)?;
        std::thread::spawn(move || demo.wait());
        Ok(())
    })
    .await
}

#[tauri::command]
async fn ready(app: AppHandle) {
    startup::painted(&app);
    if Launch::of(&app).args.report_ready {
        println!("ready");
    }
}

#[tauri::command]
async fn close_window(app: AppHandle) {
    window::close(&app);
}
