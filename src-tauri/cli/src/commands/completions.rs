use clap::CommandFactory;
use clap_complete::Shell;

use crate::context::Context;
use crate::failure::Result;
use crate::{Cli, print};

/// Print the script that lets a shell complete these commands
#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, _: &Context) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "memtend", &mut script);
        print::send(std::io::stdout(), &script)
    }
}
