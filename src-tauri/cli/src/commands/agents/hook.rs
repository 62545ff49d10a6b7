use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};

use memtend_core::Home;
use memtend_core::agents::claude::hook;

use crate::context::Context;
use crate::failure::{Exit, Result};
use crate::{input, print};

/// More than any index may hold, even with every character escaped.
const INPUT_LIMIT: u64 = 64 << 20;

/// Answer one of Claude Code's hooks, read from standard input; always exits 0
#[derive(clap::Args)]
pub struct Hook {
    /// An unknown argument must not fail the agent's tool call.
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<String>,
}

/// Before 2.1.139, Claude Code leaves a hook's `args` out. A usage error would then block every prompt and write.
pub fn may_be_called_without_arguments() -> bool {
    std::env::args_os().len() == 1
        && std::env::var_os("CLAUDE_PROJECT_DIR").is_some()
        && !io::stdin().is_terminal()
}

/// Says whether there was any input.
pub fn answer(home: &Home) -> bool {
    // These variables give caps and not places, so they apply under `--home` too.
    let var = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    let Ok(event) = input::text_within(None, INPUT_LIMIT) else { return true };
    let answer = || hook::answer(home, &var, &event);
    if let Ok(Some(answer)) = catch_unwind(AssertUnwindSafe(answer)) {
        let _ = print::send(io::stdout(), format!("{answer}\n").as_bytes());
    }
    !event.trim().is_empty()
}

impl Hook {
    pub fn run(self, cx: &Context) -> Result {
        answer(&cx.home);
        Ok(Exit::DONE)
    }
}
