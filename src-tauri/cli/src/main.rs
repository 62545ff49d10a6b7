//! The `memtend` command: a thin shell over [`memtend_core`], which holds every rule.
//!
//! | Module | Its job |
//! |---|---|
//! | [`commands`] | One module per command: its arguments, and what it asks of the core. |
//! | [`context`] | The options that every command takes, and the session, opened when first needed. |
//! | [`input`], [`names`] | What a person types, as the core's texts, items, stores and projects. |
//! | [`focus`] | The project that they stand in. |
//! | [`editor`] | Typing in `$EDITOR`, and keeping what was typed. |
//! | [`act`] | Carrying an action out, or previewing it, and saying what came of it. |
//! | [`print`] | Text for a terminal, and JSON. |
//! | [`help`] | Help and usage errors, in the person's language. |
//! | [`failure`] | Why a command stopped, and the exit codes. |

mod act;
mod commands;
mod context;
mod editor;
mod failure;
mod focus;
mod help;
mod input;
mod names;
mod print;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use commands::Command;
use context::{Context, Options};
use memtend_core::disk::log;
use memtend_core::features::mcp::places;
use memtend_core::model::Phrase;
use memtend_core::{Home, agents};

/// A command spends much of its short life allocating, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "memtend", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

fn remember_places(cx: &Context) {
    // A command that only read has made no data folder, and should not.
    if !cx.options.dry_run
        && cx.home.data.is_dir()
        && let Err(cause) = places::remember(&cx.home, agents::ALL)
    {
        cx.warn(&Phrase::new("cli-places-not-noted").with("cause", cause.phrase()));
    }
}

fn main() -> ExitCode {
    // The hook runs before every write of an agent's, and takes less time than building the parser.
    let is_hook = std::env::args_os().skip(1).eq(["hook"]);
    if is_hook || commands::hook::may_be_called_without_arguments() {
        let home = Home::from_env();
        log::start(&home, env!("CARGO_PKG_NAME"));
        let had_input = commands::hook::answer(&home);
        if is_hook || had_input {
            return ExitCode::SUCCESS;
        }
    }
    let exit = match Cli::try_parse() {
        Ok(Cli { command, options }) => {
            let cx = Context::new(options);
            let command = command.unwrap_or_default();
            let name = command.name();
            let is_persons = !matches!(command, Command::Mcp(_) | Command::Hook(_));
            let exit = command.run(&cx).unwrap_or_else(|failure| failure.report(&cx, name));
            if is_persons {
                remember_places(&cx);
            }
            exit
        }
        Err(error) => help::answer(error, Cli::command()),
    };
    exit.into()
}

#[test]
fn arguments_are_consistent() {
    Cli::command().debug_assert();
}
