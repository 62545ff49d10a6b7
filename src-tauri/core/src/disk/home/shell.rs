//! The variables of the person's login shell. Agents are started from it, and a desktop app is not.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;
use std::{env, fmt, fs, thread};

use crate::disk::platform;

/// Profiles with many plugins take a second or two, and some never end.
const PATIENCE: Duration = Duration::from_secs(5);
/// A profile may leave a daemon holding the pipe, so its end is no sign that all was said.
const LAST_LINE: &str = "end-of-variables";

type Variables = HashMap<String, String>;

/// Knows nothing until it is asked. Its clones share the answer.
#[derive(Clone, Default)]
pub struct LoginShell(Arc<OnceLock<Variables>>);

/// Leaves the variables out, since they may hold secrets.
impl fmt::Debug for LoginShell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("LoginShell")
    }
}

impl LoginShell {
    pub fn var(&self, name: &str) -> Option<String> {
        self.0.get()?.get(name).cloned()
    }

    /// All of them, for a program that has to run as it would in the person's terminal.
    pub fn variables(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.get().into_iter().flatten()
    }

    /// Runs the shell, and says whether it answered.
    pub fn ask(&self) -> bool {
        // Started from a terminal, this process has the variables already, and a second shell would seize the terminal.
        let is_needed = platform::HAS_LOGIN_SHELL && fs::File::open("/dev/tty").is_err();
        if !is_needed {
            return false;
        }
        let Some(shell) = env::var_os("SHELL") else { return false };
        let Some(answer) = variables(&mut Command::new(shell), PATIENCE) else { return false };
        self.0.set(answer).is_ok()
    }
}

fn variables(shell: &mut Command, patience: Duration) -> Option<Variables> {
    // Interactive, since that is when `.bashrc` and `.zshrc` are read. The first `echo` ends a greeting's last line.
    shell.args(["-i", "-l", "-c", &format!("echo; /usr/bin/env; echo {LAST_LINE}")]);
    let mut shell = shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let output = BufReader::new(shell.stdout.take()?);
    let (answer, answered) = mpsc::channel();
    thread::spawn(move || {
        let lines = output.split(b'\n').map_while(Result::ok).filter_map(|line| String::from_utf8(line).ok());
        let pair = |line: String| line.split_once('=').map(|(name, value)| (name.into(), value.into()));
        answer.send(lines.take_while(|line| line != LAST_LINE).filter_map(pair).collect())
    });
    let variables = answered.recv_timeout(patience).ok();
    let _ = shell.kill().and_then(|()| shell.wait());
    variables
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A stand-in that runs `profile`, and then the command that follows the three flags.
    fn shell_with(profile: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{profile}; eval \"$4\""), "sh"]);
        shell
    }

    #[test]
    fn a_talkative_profile_still_gives_its_variables() {
        let profile = r"printf 'AGENT_HOME=old\n\377\nWelcome'; export AGENT_HOME='/my agents/a=b'";
        assert_eq!(
            variables(&mut shell_with(profile), PATIENCE * 10).unwrap()["AGENT_HOME"],
            "/my agents/a=b"
        );
    }

    #[test]
    fn a_profile_that_hangs_is_given_up() {
        assert_eq!(variables(&mut shell_with("exec sleep 600"), Duration::from_millis(50)), None);
    }
}
