use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::names;
use crate::print::Tone;

/// Open an item in your editor, at its line, or a store's folder in the file manager
#[derive(clap::Args)]
pub struct Open {
    /// An item's id, or a store's
    id: String,
    /// Open the item's folder instead
    #[arg(long)]
    folder: bool,
}

impl Open {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        let catalog = cx.session().catalog();
        let id = names::item(cx, &self.id)?;
        let (path, line) = match catalog.store(id) {
            Ok(store) => (&*store.path, None),
            Err(_) => catalog.item(id).map(|item| (&*item.path, (!self.folder).then_some(item.line)))?,
        };
        match line {
            _ if cx.options.dry_run => {}
            Some(_) => session.open_item(id)?,
            None => session.open_folder(id)?,
        }
        let place = format!("{}{}", cx.short(path), line.map(|line| format!(":{line}")).unwrap_or_default());
        cx.print(
            || json!({ "path": path.to_string_lossy(), "line": line }),
            |page| page.line([Tone::Faint.on(place)]),
        )
    }
}
