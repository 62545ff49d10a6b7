//! The Markdown files that a shell script reads and writes, as far as its words tell. Nothing is run.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use jiff::Timestamp;
use regex::{Captures, Regex};

use super::{Deed, Evidence, line_hashes, may_be_memory};

const PRINTERS: &[&str] = &["cat", "head", "tail", "nl", "bat", "Get-Content"];
/// The first argument of these is a pattern or a program, and no file.
const FILTERS: &[&str] = &["sed", "rg", "grep", "awk"];

/// Most commands touch no Markdown, and need not be decoded.
pub fn may_touch_memory(call: &str) -> bool {
    call.contains(".md")
}

/// What a script that starts in `folder` will have done if it succeeds.
pub fn intended(script: &str, folder: &str, time: Timestamp) -> Vec<Evidence> {
    let mut shell =
        Shell { folder: Some(folder.into()), variables: HashMap::from([("HOME".into(), "~".into())]) };
    let mut evidence = Vec::new();
    let mut piped = String::new();
    for command in commands(script) {
        shell.follow(&command);
        for file in command.files_read().filter_map(|word| shell.markdown_file(word)) {
            evidence.push(Evidence::of(Deed::Read, &file, time));
        }
        let printed = command.printed(&piped);
        for (deed, word) in command.files_written() {
            if let Some(file) = shell.markdown_file(word) {
                evidence.push(Evidence { lines: line_hashes(&printed), ..Evidence::of(deed, &file, time) });
            }
        }
        piped = if command.is_piped { printed } else { String::new() };
    }
    evidence
}

/// One program with its arguments.
#[derive(Default)]
struct Command {
    words: Vec<String>,
    /// The files after `>` and `>>`.
    outputs: Vec<(Deed, String)>,
    here_document: Option<String>,
    /// Its output goes to the next command.
    is_piped: bool,
}

impl Command {
    fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    fn has_option(&self, start: &str) -> bool {
        self.words.iter().any(|word| word.starts_with(start))
    }

    fn arguments(&self) -> impl Iterator<Item = &str> {
        self.words.iter().skip(1).map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    fn files_read(&self) -> impl Iterator<Item = &str> {
        let skipped = match self.program() {
            "sed" if self.has_option("-i") => usize::MAX,
            program if PRINTERS.contains(&program) => 0,
            program if FILTERS.contains(&program) => 1,
            _ => usize::MAX,
        };
        self.arguments().skip(skipped)
    }

    fn files_written(&self) -> Vec<(Deed, &str)> {
        let mut files: Vec<_> = self.outputs.iter().map(|(deed, file)| (*deed, &**file)).collect();
        if self.program() == "tee" {
            let deed = if self.has_option("-a") { Deed::Changed } else { Deed::Written };
            files.extend(self.arguments().map(|file| (deed, file)));
        }
        files
    }

    /// Empty unless the script spells it out.
    fn printed(&self, piped: &str) -> String {
        let is_option = |word: &&String| matches!(word.as_str(), "-e" | "-n" | "--");
        let text = self.words.iter().skip(1).skip_while(is_option).map(String::as_str).collect::<Vec<_>>();
        match self.program() {
            "cat" | "tee" => self.here_document.as_deref().unwrap_or(piped).into(),
            "echo" => text.join(" ").replace("\\n", "\n"),
            "printf" => text.join("\n").replace("\\n", "\n"),
            _ => String::new(),
        }
    }
}

/// It stops at a quote that is never closed.
fn commands(mut script: &str) -> Vec<Command> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let gap = r"[ \t\r]+|\\\n|#[^\n]*";
        let operator = r"&&|\|\||<<[<-]?|[0-9&]?>[>&]?|[;|&()<\n]";
        let word = r#"(?:[^ \t\r\n;|&()<>'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+"#;
        Regex::new(&format!("(?s)^(?:{gap}|({operator})|({word}))")).expect("valid")
    });
    let mut commands = vec![Command::default()];
    // The operator that the next word belongs to.
    let mut redirection = None;
    // The here-documents that begin on the next line: whose each is, and the word that ends it.
    let mut documents: Vec<(usize, String)> = Vec::new();
    while let Some(token) = TOKEN.captures(script) {
        script = &script[token[0].len()..];
        let last = commands.len() - 1;
        if let Some(word) = token.get(2) {
            let word = shlex::split(word.as_str()).unwrap_or_default().concat();
            match redirection.take() {
                None => commands[last].words.push(word),
                Some(">" | "1>") => commands[last].outputs.push((Deed::Written, word)),
                Some(">>" | "1>>") => commands[last].outputs.push((Deed::Changed, word)),
                Some("<<" | "<<-") => documents.push((last, word)),
                Some(_) => {}
            }
        } else if let Some(operator) = token.get(1).map(|operator| operator.as_str()) {
            if operator.contains(['<', '>']) {
                redirection = Some(operator);
                continue;
            }
            if operator == "\n" {
                for (owner, end) in documents.drain(..) {
                    commands[owner].here_document = Some(take_lines_until(&end, &mut script));
                }
            }
            commands[last].is_piped = operator == "|";
            commands.push(Command::default());
        }
    }
    commands
}

fn take_lines_until(end: &str, script: &mut &str) -> String {
    let mut taken = String::new();
    for line in script.split_inclusive('\n') {
        *script = &script[line.len()..];
        if line.trim() == end {
            break;
        }
        taken.push_str(line);
    }
    taken
}

/// What earlier commands have set, as far as that bears on a path.
struct Shell {
    /// None after a `cd` to a place that cannot be told.
    folder: Option<String>,
    variables: HashMap<String, String>,
}

impl Shell {
    fn follow(&mut self, command: &Command) {
        if command.program() == "cd" {
            self.folder = command.arguments().next().and_then(|folder| self.path(folder));
        } else if let [word] = &command.words[..]
            && let Some((name, value)) = word.split_once('=')
        {
            match self.expanded(value) {
                Some(value) => self.variables.insert(name.into(), value),
                None => self.variables.remove(name),
            };
        }
    }

    /// None if the word has a part that only running the script would tell, or is too long for a path.
    fn expanded(&self, word: &str) -> Option<String> {
        const LONGEST_PATH: usize = 4096;
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$\{?([A-Za-z0-9_]+)\}?").expect("valid"));
        if word.len() > LONGEST_PATH {
            return None;
        }
        let value = |name: &Captures| self.variables.get(&name[1]).map_or("$", String::as_str);
        let word = VARIABLE.replace_all(word, value);
        (word.len() <= LONGEST_PATH && !word.contains(['$', '`', '*'])).then(|| word.into())
    }

    /// It may begin with `~`.
    fn path(&self, word: &str) -> Option<String> {
        let word = self.expanded(word)?;
        if word.starts_with('~') || Path::new(&word).has_root() {
            return Some(word);
        }
        self.expanded(Path::new(self.folder.as_ref()?).join(word).to_str()?)
    }

    fn markdown_file(&self, word: &str) -> Option<String> {
        self.path(word).filter(|path| may_be_memory(path))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Target;
    use super::*;

    #[test]
    fn a_script_shows_what_it_reads_and_writes() {
        use Deed::{Changed, Read, Written};
        for (script, expected) in [
            (
                "mkdir -p /m && cat > /m/a.md <<'END'\nIt's > b.md\nEND\necho '- A' >>/m/i.md 2>/m/e.md",
                &[(Written, "/m/a.md", "It's > b.md"), (Changed, "/m/i.md", "A")][..],
            ),
            ("M=\"$HOME/m m\"; cd \"${M}\" && sed -n 1,9p a.md|head", &[(Read, "~/m m/a.md", "")]),
            ("cat <<END | tee -a /a.md >/dev/null\nOne\nTwo\nEND", &[(Changed, "/a.md", "One\nTwo")]),
            ("printf 'One\\nTwo\\n' > ~/a.md # cat b.md", &[(Written, "~/a.md", "One\nTwo")]),
            ("grep -n /a.md /b.md; sed -i s/a/b/ /c.md; ls /d.md; echo 'cat /e.md'", &[(Read, "/b.md", "")]),
            ("cd $UNKNOWN; cat a.md $OTHER/b.md /*.md; cat '/c.md", &[]),
        ] {
            let found = intended(script, "/work", Timestamp::UNIX_EPOCH);
            let found: Vec<_> = found.into_iter().map(|one| (one.deed, one.target, one.lines)).collect();
            let expected = expected
                .iter()
                .map(|&(deed, file, text)| (deed, Target::File(file.into()), line_hashes(text)));
            assert_eq!(found, expected.collect::<Vec<_>>(), "{script}");
        }
    }
}
