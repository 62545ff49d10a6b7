//! An agent's program at work: feeding it the prompt, hearing what it prints, and ending it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::disk::platform;

/// In bytes. A longer line comes in pieces, so that a program that never ends one cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const LINES_BUFFERED: usize = 16;
/// How long a program has to end its own children before it is killed.
const GRACE: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(200);

pub enum Heard {
    /// From its output or its errors.
    Line(String),
    Nothing,
    Ended(ExitStatus),
}

/// Dropping it ends the program.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command, input: String) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = platform::without_console(platform::end_with_starter(command)).spawn()?;
        let (sender, lines) = mpsc::sync_channel(LINES_BUFFERED);
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            // If it ends without reading this, what it prints says why.
            thread::spawn(move || stdin.write_all(input.as_bytes()));
            forward(stdout, sender.clone());
            forward(stderr, sender);
        }
        Ok(Self { child, lines })
    }

    /// Waits a moment for the next thing to happen.
    pub fn listen(&mut self) -> io::Result<Heard> {
        let is_closed = match self.lines.recv_timeout(TICK) {
            Ok(line) => return Ok(Heard::Line(line)),
            Err(why) => why == RecvTimeoutError::Disconnected,
        };
        let Some(status) = self.child.try_wait()? else {
            if is_closed {
                thread::sleep(TICK / 10);
            }
            return Ok(Heard::Nothing);
        };
        // Its last words may still be on their way. A child that it left behind may keep the pipes open for good.
        Ok(self.lines.recv_timeout(GRACE).map_or(Heard::Ended(status), Heard::Line))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let is_running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        if is_running(&mut self.child) {
            // What is on the path may be a script, which passes this on to the real program and cannot pass on a kill.
            platform::ask_to_end(&self.child);
        }
        let asked = Instant::now();
        while is_running(&mut self.child) && asked.elapsed() < GRACE {
            thread::sleep(TICK / 10);
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn forward(pipe: impl Read + Send + 'static, sender: SyncSender<String>) {
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        while pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                return;
            }
            line.clear();
        }
    });
}
