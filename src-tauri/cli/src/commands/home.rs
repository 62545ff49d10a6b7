use std::path::{Path, PathBuf};

use memtend_core::features::transfer::moved;
use memtend_core::features::transfer::moved::HomeRow;
use memtend_core::model::{Phrase, Refusal};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::print::{Span, Tone};

/// List, add and remove further homes: a second DSH_HOME, a WSL distribution, a mounted server
#[derive(clap::Args)]
pub struct Home {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List the homes beside your own (the default)
    List,
    /// Add a user's home folder, or one agent's folder, under a name
    Add {
        name: String,
        folder: PathBuf,
        /// Its project paths are another machine's; so for any user's home, and any network disk
        #[arg(long)]
        elsewhere: bool,
    },
    /// Take a home off the list; none of its files is changed
    Remove { name: String },
}

fn spans(cx: &Context, home: &HomeRow) -> Vec<Span> {
    let now = cx.session().snapshot().now;
    let checked = home.checked.map(|time| now.time_zone().to_datetime(time).strftime("%H:%M:%S").to_string());
    vec![
        Tone::Name.on(&home.name),
        if home.online {
            Tone::Good.on(cx.word("home-online"))
        } else {
            Tone::Caution.on(cx.word("home-offline"))
        },
        Tone::Plain.on(cx.word(if home.elsewhere { "home-elsewhere" } else { "home-here" })),
        Tone::Faint.on(cx.short(&home.folder)),
        Tone::Faint.on(checked
            .map(|time| cx.say(&Phrase::new("cli-home-checked").with("time", time)))
            .unwrap_or_default()),
    ]
}

fn list(cx: &Context) -> Result {
    let homes = moved::homes(&cx.session().catalog());
    cx.print_list(homes.iter().flat_map(serde_json::to_value), |page| {
        page.table(homes.iter().map(|home| spans(cx, home)));
        if homes.is_empty() {
            page.aside(cx.word("cli-home-none"));
        }
    })
}

fn tell(cx: &Context, what: &str, name: &str, folder: &Path) -> Result {
    let dry_run = cx.options.dry_run;
    cx.print(
        || json!({ "dry_run": dry_run, "change": what, "name": name, "folder": folder.to_string_lossy() }),
        |page| {
            let done = Tone::Good.on(cx.word(format!("cli-home-{what}")));
            page.line([done, Tone::Name.on(name), Tone::Faint.on(cx.short(folder))]);
            if dry_run {
                page.aside(cx.word("cli-dry-run"));
            }
        },
    )
}

impl Home {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        let writes = !cx.options.dry_run;
        match self.verb.unwrap_or(Verb::List) {
            Verb::List => list(cx),
            Verb::Add { name, folder, elsewhere } => {
                let home = session.check_home(&name, &folder, elsewhere)?;
                if writes {
                    session.add_home(&name, &folder, elsewhere)?;
                }
                tell(cx, "added", &name, &home.folder)
            }
            Verb::Remove { name } => {
                let home = session.settings().homes.get(&name).cloned();
                let home = home.ok_or_else(|| Refusal::invalid("home-unknown", &name))?;
                if writes {
                    session.remove_home(&name)?;
                }
                tell(cx, "removed", &name, &home.folder)
            }
        }
    }
}
