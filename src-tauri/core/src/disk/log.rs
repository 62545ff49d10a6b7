//! A small file of what went wrong, fit to attach to a bug report.
//!
//! It holds no memory text. Notes are named after their titles, so that rules out paths too: a fault is
//! recorded by its code and the system's error number, and a panic by its place in the source.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, panic};

use super::{Home, platform};
use crate::model::Refusal;

/// In a folder of its own, so that writing it does not wake whoever watches the data folder.
const FILE: &str = "log/errors.log";
/// A full file becomes `errors.old.log`, in place of the one before.
const LIMIT: u64 = 64 << 10;

static LOG: OnceLock<Log> = OnceLock::new();

struct Log {
    home: PathBuf,
    data: PathBuf,
    program: &'static str,
}

/// From now on, this process's errors and panics are recorded. No file is touched until there is one.
pub fn start(home: &Home, program: &'static str) {
    LOG.get_or_init(|| Log { home: home.folder.clone(), data: home.data.clone(), program });
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // A literal message is safe. One that was formatted may quote the text it choked on.
        let message = panic.payload().downcast_ref::<&'static str>().unwrap_or(&"");
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        error("panic", format!("{place} {message}").trim_end());
        usual(panic);
    }));
}

/// Records a refusal if it means that something is wrong with the machine or with Memtend.
pub fn fault(doing: &'static str, refusal: &Refusal) {
    use Refusal::*;
    if matches!(
        refusal,
        Io { .. }
            | History { .. }
            | Launch { .. }
            | BadRequest { .. }
            | Busy { .. }
            | DiskFull { .. }
            | ReadOnly { .. }
            | DamagedHistory
            | NewerHistory { .. }
    ) {
        failure(doing, refusal);
    }
}

/// Records a refusal of any sort, for a step of Memtend's own that nobody is told about.
pub fn failure(doing: &'static str, refusal: &Refusal) {
    use Refusal::*;
    match refusal {
        Io { cause, .. } | History { cause } | Launch { cause, .. } | BadRequest { cause } => {
            let number =
                cause.rsplit_once("(os error ").and_then(|(_, end)| end.strip_suffix(')')?.parse().ok());
            let system = number.map(|number| format!(": {}", io::Error::from_raw_os_error(number)));
            error(doing, format!("{refusal}{}", system.unwrap_or_default()));
        }
        _ => error(doing, refusal),
    }
}

/// Records an error word for word, so it must come from code that is handed no memory, such as the toolkit's.
pub fn error(doing: &'static str, error: impl Display) {
    if let Some(log) = LOG.get() {
        // There is nowhere to report that reporting failed.
        let _ = log.add(doing, &error.to_string());
    }
}

impl Log {
    fn add(&self, doing: &str, error: &str) -> io::Result<()> {
        // A mistyped `--home` is not brought into being for the sake of saying so.
        fs::metadata(&self.home)?;
        platform::create_private_folder(&self.data)?;
        let now = jiff::Timestamp::now();
        let version = env!("CARGO_PKG_VERSION");
        let error = error.replace(char::is_control, " ");
        append(&self.data.join(FILE), &format!("{now:.0} {} {version} {doing}: {error:.500}\n", self.program))
    }
}

/// One write in append mode, so that the lines of several processes stay whole.
fn append(file: &Path, line: &str) -> io::Result<()> {
    fs::create_dir_all(file.with_file_name(""))?;
    if fs::metadata(file).is_ok_and(|file| file.len() + line.len() as u64 > LIMIT) {
        fs::rename(file, file.with_extension("old.log"))?;
    }
    platform::private_file().create(true).append(true).open(file)?.write_all(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_and_panics_are_recorded_without_what_they_quote() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let secret = String::from("密 allergic-to-peanuts");
        start(&home, "test");
        fault("saving", &Refusal::Credential { masked: secret.clone() });
        assert!(!home.data.exists());

        fault("saving", &Refusal::io(Path::new(&secret), &io::Error::from_raw_os_error(2)));
        fault("saving", &Refusal::Busy { path: secret.clone().into() });
        fault("asking", &Refusal::BadRequest { cause: format!("(os error {secret})") });
        assert!(panic::catch_unwind(|| secret[1..].len()).is_err());

        let log = fs::read_to_string(home.data.join(FILE)).unwrap();
        let panicked = format!(" panic: {}:", file!());
        for part in
            [" saving: io: ", "(os error 2)\n", " saving: busy\n", " asking: bad_request\n", &panicked]
        {
            assert!(log.contains(part), "no {part:?} in {log}");
        }
        assert!(!log.contains("peanuts"), "{log}");
    }

    #[test]
    fn the_log_stays_small_and_keeps_the_newest_lines() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(FILE);
        (0..1000).for_each(|number| append(&file, &format!("{number:>500}\n")).unwrap());
        let files = crate::disk::children(&file.with_file_name(""));
        let sizes: Vec<_> = files.iter().map(|file| fs::metadata(file).unwrap().len()).collect();
        assert!(sizes.len() == 2 && sizes.iter().all(|size| *size <= LIMIT), "{sizes:?}");
        assert!(fs::read_to_string(file).unwrap().ends_with(" 999\n"));
    }
}
