//! The least that a Tauri app can be: a tray icon and, unless `--tray` is given, a window with one word.

use tauri::http::Response;
use tauri::image::Image;
use tauri::menu::MenuBuilder;
use tauri::tray::TrayIconBuilder;
use tauri::{WebviewUrl, WebviewWindow};

/// Reports two frames on, when it has been painted, as Memtend's page does.
const PAGE: &str = "<!doctype html><p>Empty</p>\
    <script>requestAnimationFrame(() => requestAnimationFrame(() => fetch('/ready')))</script>";

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", |_, request| {
            if request.uri().path() == "/ready" {
                println!("ready");
            }
            Response::builder()
                .header("Content-Type", "text/html")
                .body(PAGE.as_bytes())
                .expect("a valid header")
        })
        .setup(|app| {
            let menu = MenuBuilder::new(app).text("quit", "Quit").build()?;
            TrayIconBuilder::new().icon(Image::new(&[0xff; 4], 1, 1)).menu(&menu).build(app)?;
            if !std::env::args().any(|arg| arg == "--tray") {
                let page = WebviewUrl::CustomProtocol("empty://localhost/".parse()?);
                WebviewWindow::builder(app, "main", page).inner_size(1200.0, 780.0).build()?;
            }
            Ok(())
        })
        .run(tauri::generate_context!())
}
