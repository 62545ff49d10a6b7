//! What `--help` tells a newcomer: the commands by what one wants to do, and examples.

use std::fmt::Write;

use anstyle::Style;
use clap::Command;

const FIRST_STEPS: [(&str, &str); 5] = [
    ("memtend", "What needs you"),
    ("memtend checkup", "Which memories may be wrong"),
    ("memtend why staging-database", "Where a note came from"),
    ("memtend edit staging-database", "Correct it in your editor"),
    ("memtend undo", "Take your last change back"),
];

const GROUPS: [(&str, &[(&str, &str)]); 8] = [
    (
        "See what your agents remember",
        &[
            ("status", "What waits, what is doubtful and what is nearly full"),
            ("list", "List memories"),
            ("search", "Search memories, or past conversations"),
            ("show", "Show one memory in full"),
            ("why", "Show where a memory came from, and whether it is used"),
            ("context", "Print all that an agent is told in a project"),
        ],
    ),
    (
        "Review what is new",
        &[
            ("inbox", "List what agents have saved or suggested"),
            ("approve", "Accept a suggestion, or keep what was saved"),
            ("reject", "Turn a suggestion down, or revert what was saved"),
            ("later", "Decide in a week"),
        ],
    ),
    (
        "Find what is wrong",
        &[
            ("checkup", "List memories that conflict, have expired or name what is gone"),
            ("confirm", "Say that a memory is still true"),
            ("audit", "Have your own agent check its memory against the code"),
            ("duplicates", "Find and merge memories that say the same thing"),
            ("doctor", "Find and mend broken files"),
            ("check", "Measure an index against its size limit"),
        ],
    ),
    (
        "Change memory",
        &[
            ("add", "Write a new memory"),
            ("edit", "Change a memory, in your editor or with options"),
            ("open", "Open the file that holds a memory"),
            ("move", "Move or copy a memory to another project or agent"),
            ("promote", "Make a memory a rule in your agents' instruction files"),
            ("compact", "Make room in an index, losing no text"),
        ],
    ),
    (
        "Remove, and take back",
        &[
            ("archive", "Stop telling the agent, and keep the text in an archive"),
            ("restore", "Bring a memory back from the archive"),
            ("delete", "Remove a memory; only the history still has it"),
            ("forget", "Erase a memory or a secret from the history too, for good"),
            ("log", "List every change, yours or an agent's"),
            ("undo", "Take a change back"),
        ],
    ),
    (
        "Other things that agents keep",
        &[
            ("skill", "List, read and switch skills"),
            ("todo", "List, add and change todos"),
            ("graph", "See, change and repair knowledge graphs"),
            ("scratch", "Print or write the scratch pad"),
        ],
    ),
    (
        "Keep it safe, and take it along",
        &[
            ("sync", "Keep memory the same on all your machines, through git"),
            ("backup", "Save all memory to one file"),
            ("import", "Merge a backup into this machine's memory"),
            ("export", "Write memory out as Markdown or JSON"),
            ("reattach", "Reunite a project that has moved with its memory"),
        ],
    ),
    (
        "Set up",
        &[
            ("connect", "Let an agent use what your other agents remember"),
            ("policy", "Choose what connected agents may change"),
            ("store", "List, add and hide the places where memory is kept"),
            ("home", "Add the memory of another user, machine or WSL"),
            ("conversations", "Choose whether Memtend reads your conversations"),
            ("model", "Install the model that lets search go by meaning"),
            ("init", "Start a folder of notes inside a project"),
            ("config", "Show or change the settings of an agent's memory plugins"),
            ("completions", "Print the completion script for a shell"),
            ("mcp", "The server that connected agents run"),
            ("hook", "The hook that connected agents run"),
        ],
    ),
];

const CLOSING: [&str; 3] = [
    "An ID may also be the start of an id, or a note's name or title.",
    "At a terminal in a project, lists keep to that project and to what is global.",
    "For a command's options and examples, run: memtend COMMAND --help",
];

/// Each line is shown in the help of the command that it runs.
const EXAMPLES: &str = include_str!("examples.txt");

/// As clap styles its own headings and names.
const HEADING: Style = Style::new().bold().underline();
const LITERAL: Style = Style::new().bold();

fn section(
    page: &mut String,
    heading: &str,
    rows: &[(&str, &str)],
    width: usize,
    say: &dyn Fn(&str) -> String,
) {
    let _ = writeln!(page, "{HEADING}{}{HEADING:#}", say(heading));
    for (name, purpose) in rows {
        let _ = writeln!(page, "  {LITERAL}{name:width$}{LITERAL:#}  {}", say(purpose));
    }
    page.push('\n');
}

fn widest<'a>(rows: impl IntoIterator<Item = &'a (&'a str, &'a str)>) -> usize {
    rows.into_iter().map(|(name, _)| name.len()).max().unwrap_or(0)
}

/// `command` with its first page laid out by group, and examples in the others. `say` translates.
pub fn added_to(command: Command, say: &dyn Fn(&str) -> String) -> Command {
    let mut page = String::from("{about}\n\n{usage-heading} {usage}\n\n");
    section(&mut page, "First steps", &FIRST_STEPS, widest(&FIRST_STEPS), say);
    for (heading, rows) in GROUPS {
        section(&mut page, heading, rows, widest(GROUPS.iter().flat_map(|(_, rows)| *rows)), say);
    }
    let _ = write!(page, "{HEADING}{}{HEADING:#}\n{{options}}\n\n", say("Options of every command"));
    page += &CLOSING.map(say).join("\n");

    let heading = say("Examples:");
    command.help_template(page).mut_subcommands(|command| {
        let own = EXAMPLES.lines().filter(|example| example.split(' ').nth(1) == Some(command.get_name()));
        let lines: String = own.map(|example| format!("\n  {example}")).collect();
        if lines.is_empty() {
            command
        } else {
            command.after_help(format!("{HEADING}{heading}{HEADING:#}{lines}"))
        }
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};
    use memtend_core::disk::platform::words_of;

    use super::*;
    use crate::Cli;

    #[test]
    fn every_command_is_in_one_group() {
        let cli = Cli::command();
        let mut commands: Vec<_> =
            cli.get_subcommands().filter(|it| !it.is_hide_set()).map(Command::get_name).collect();
        let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, rows)| *rows).map(|(name, _)| *name).collect();
        commands.sort();
        grouped.sort();
        assert_eq!(grouped, commands);
    }

    #[test]
    fn every_example_parses() {
        for example in EXAMPLES.lines().chain(FIRST_STEPS.map(|(example, _)| example)) {
            assert!(Cli::try_parse_from(words_of(example).unwrap()).is_ok(), "{example}");
        }
    }
}
