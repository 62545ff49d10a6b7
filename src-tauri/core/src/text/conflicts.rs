//! What sync tools and git leave behind when two versions of a file meet: a second file, or markers in the text.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::text::without_bom;

/// What a tool puts into the name of a copy. No person names a file so.
static TOOL_MARK: LazyLock<Regex> = LazyLock::new(|| {
    let marks = [
        // Dropbox, Nextcloud, Seafile and pCloud, some of them in the person's language.
        r" ?[(（\[][^(（\[]*(?:[Cc]onflicted|(?:Case |Sync |Encoding |SF)Conflict|[Cc]onflict [0-9]|冲突副本|冲突文件|衝突的?[複副]本|競合コピー|in Konflikt|en conflit|en conflicto).*[)）\]]",
        // Syncthing and ownCloud.
        r"[._](?:sync-)?conflict-[0-9]{8}-[0-9]{6}(?:-[A-Z0-9]+)?",
        // Synology Drive, Nutstore and Resilio.
        r"_[^_]+_[A-Z][a-z]{2}-[0-9]+-[0-9]+-[0-9]{4}_[A-Za-z]*Conflict|-NSConflict-[^.]*|\.Conflict[0-9]*",
        // Git's merge tools, and `patch`.
        r"_(?:BACKUP|BASE|LOCAL|REMOTE)_[0-9]+|\.(?:orig|rej)$",
    ];
    Regex::new(&marks.join("|")).expect("a valid pattern")
});

/// What iCloud, Google Drive, OneDrive and file managers put before the extension. A person might do so too.
static PLAIN_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"( [2-9]| ?\([0-9]{1,2}\)|(?: -)? (?:[Cc]opy|副本)(?: [0-9]+)?|-(?:DESKTOP|LAPTOP)-[A-Z0-9]+|-[^-.]*[ -]MacBook[^.]*)\.[A-Za-z]+$")
        .expect("a valid pattern")
});

/// The file that `path` is a conflict copy of, if it is one. A name that a person might have chosen, such as
/// `plan 2.md`, counts only if the original `exists`.
pub fn original_of(path: &Path, exists: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    // Nearly every name is told apart here, which spares compiling the patterns.
    let signs = ["onflict", ".orig", ".rej", " "];
    if !name.contains(|c: char| c.is_ascii_uppercase() || matches!(c, '(' | '（'))
        && !signs.iter().any(|sign| name.contains(sign))
    {
        return None;
    }
    let without =
        |mark: regex::Match| path.with_file_name([&name[..mark.start()], &name[mark.end()..]].concat());
    if let Some(mark) = TOOL_MARK.find(name)
        && mark.start() > 0
    {
        return Some(without(mark));
    }
    let mark = PLAIN_MARK.captures(name)?.get(1).filter(|mark| mark.start() > 0)?;
    let original = without(mark);
    exists(&original).then_some(original)
}

/// The line, from 1, on which the first unresolved merge opens. One that a fence quotes whole is an example.
pub fn first_marker(text: &str) -> Option<u32> {
    memchr::memmem::find(text.as_bytes(), b"<<<<<<<")?;
    let is_marker = |line: &str, mark: &str| {
        line.strip_prefix(mark).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let mut is_fenced = false;
    let mut opened = None;
    for (line, number) in without_bom(text).lines().zip(1..) {
        if opened.is_some() {
            if is_marker(line, "=======") || is_marker(line, ">>>>>>>") {
                return opened;
            }
        } else if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") {
            is_fenced = !is_fenced;
        } else if !is_fenced && is_marker(line, "<<<<<<<") {
            opened = Some(number);
        }
    }
    None
}
