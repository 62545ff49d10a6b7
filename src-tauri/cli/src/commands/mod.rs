//! The commands. Each is a struct of arguments, whose doc comment is its help, with a method
//! `run(self, &Context) -> Result`. Another command means one new module, one line in the list below,
//! and one in the guide of [`crate::help`].

mod agents;
mod audit;
mod backup;
mod check;
mod checkup;
mod compact;
mod completions;
mod connect;
mod context;
mod conversations;
mod decide;
mod doctor;
mod duplicates;
mod edit;
mod forget;
mod graph;
mod home;
mod import;
mod inbox;
mod library;
mod list;
mod log;
mod manual;
mod mcp;
mod model;
mod open;
mod policy;
mod promote;
mod reattach;
mod repeats;
mod scratch;
mod search;
mod shelve;
mod show;
mod skill;
mod status;
mod store;
mod sync;
mod todo;
mod undo;
mod why;

use agents::config;
pub use agents::hook;

use crate::context::Context;
use crate::failure::Result;

macro_rules! commands {
    ($($(#[$attribute:meta])* $module:ident::$name:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$attribute])* $name($module::$name),)*
        }

        impl Command {
            /// For the log.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                }
            }

            pub fn run(self, cx: &Context) -> Result {
                match self {
                    $(Self::$name(command) => command.run(cx),)*
                }
            }
        }
    };
}

impl Default for Command {
    fn default() -> Self {
        Self::Status(status::Status::default())
    }
}

commands! {
    status::Status,
    list::List,
    search::Search,
    model::Model,
    show::Show,
    why::Why,
    conversations::Conversations,
    open::Open,
    inbox::Inbox,
    #[command(visible_alias = "keep")]
    decide::Approve,
    #[command(visible_alias = "revert")]
    decide::Reject,
    decide::Later,
    checkup::Checkup,
    checkup::Confirm,
    edit::Add,
    edit::Edit,
    library::Move,
    promote::Promote,
    shelve::Archive,
    shelve::Restore,
    shelve::Delete,
    forget::Forget,
    check::Check,
    audit::Audit,
    doctor::Doctor,
    duplicates::Duplicates,
    library::Init,
    library::Export,
    compact::Compact,
    context::Context,
    backup::Backup,
    import::Import,
    reattach::Reattach,
    sync::Sync,
    log::Log,
    undo::Undo,
    todo::Todo,
    skill::Skill,
    graph::Graph,
    scratch::Scratch,
    store::Store,
    config::Config,
    mcp::Mcp,
    hook::Hook,
    connect::Connect,
    policy::Policy,
    home::Home,
    completions::Completions,
    #[command(hide = true)]
    manual::Manual,
}
