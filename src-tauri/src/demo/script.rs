//! Runs the demo's scripts, which hold the content in far fewer lines than the files they make.
//!
//! A line `@ VERB PATH…` opens a block that runs to the next; comment lines may stand just above it.
//! `{-3}` is the date three days ago, `{folder shop}` is a project's folder, and `{evolve shop}` and `{claude shop}`
//! are those owners' folders for it. In the rows of a block, ` | ` parts the cells and `\n` is a line break.
//!
//! | Verb | Its block |
//! |---|---|
//! | `day -3` | nothing; what follows happens three days ago, until the script ends |
//! | `project NAME BRANCH`, `branch PROJECT NAME`, `remove` | nothing |
//! | `commit PROJECT` | the subject |
//! | `file`, `append` | the text |
//! | `replace` | rows of old text and new |
//! | `track`, `todos`, `hermes` | a row for each entry |
//! | `queue` | rows of project, target, age in days, hits, text and reason |
//! | `graph` | rows of name, type, observations and `relation target`s, the last two parted by `;` |
//! | `engramory PATH SCOPE`, `claude` | see [`super::notes`] |
//! | `chat AGENT PROJECT ID` | its title, then rows that begin `you`, `agent`, `reads`, `saves` or `writes` |
//! | `audit PROJECT` | see [`super::audit`] |

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use jiff::{Timestamp, ToSpan, ZonedDateTime};
use memtend_core::Home;
use memtend_core::agents::claude;
use memtend_core::stores::entries;
use memtend_core::stores::entries::todo;
use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::notes::{self, Dialect, Note};
use super::repository::Repository;
use super::transcript::{Conversation, Event};
use super::{Result, audit};

pub struct Script<'a> {
    home: &'a Path,
    now: ZonedDateTime,
    /// When the present block happens: the time of its files, commits and conversations.
    moment: Timestamp,
    workspaces: Map<String, Value>,
}

impl<'a> Script<'a> {
    pub fn new(home: &'a Path) -> Self {
        Self { home, now: ZonedDateTime::now(), moment: Timestamp::now(), workspaces: Map::new() }
    }

    pub fn run(&mut self, script: &str) -> Result {
        self.moment = Timestamp::now();
        let script = self.expand(&script.replace("\r\n", "\n"))?;
        for block in Regex::new(r"(?m)^(# .*\n)*@ ")?.split(&script).skip(1) {
            let (heading, text) = block.split_once('\n').unwrap_or((block, ""));
            self.block(&heading.split(' ').collect::<Vec<_>>(), text.trim_end())?;
        }
        Ok(())
    }

    fn expand(&self, script: &str) -> Result<String> {
        let placeholder = Regex::new(r"\{(?:([-+]?\d+)|(folder|evolve|claude) (\w+))\}")?;
        let value = |found: &Captures| match found.get(1).and_then(|days| days.as_str().parse::<i32>().ok()) {
            Some(days) => (self.now.date() + days.days()).to_string(),
            None if &found[2] == "folder" => self.project_folder(&found[3]).display().to_string(),
            None if &found[2] == "evolve" => self.evolve_folder(&found[3]),
            None => self.claude_folder(&found[3]),
        };
        Ok(placeholder.replace_all(script, value).into())
    }

    fn block(&mut self, heading: &[&str], text: &str) -> Result {
        let lines: Vec<String> = text.lines().map(|line| line.replace("\\n", "\n")).collect();
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        match *heading {
            ["day", days] => self.go_to_day(days.parse()?),
            ["project", name, branch] => self.project(name, branch),
            ["branch", project, name] => self.in_repository(project, |git| git.start_branch(name)),
            ["commit", project] => self.in_repository(project, |git| git.commit(text, self.moment)),
            ["remove", path] => Ok(fs::remove_file(self.home.join(path))?),
            ["file", path] => self.write(path, &format!("{text}\n")),
            ["append", path] => self.append(path, &format!("{text}\n")),
            ["replace", path] => lines.iter().try_for_each(|row| self.replace(path, row)),
            ["track", path] => self.write(path, &entries::join(&lines)),
            ["todos", path] => self.write(path, &entries::join(&[&[todo::HEADER], &lines[..]].concat())),
            ["hermes", path] => self.write(path, &lines.join(entries::DELIMITER)),
            ["queue", path] => {
                let queue: Result<Vec<_>> = lines.iter().map(|row| self.suggestion(row)).collect();
                self.write(path, &json_lines(queue?))
            }
            ["graph", path] => self.write(path, &json_lines(graph(&lines))),
            ["engramory", folder, scope] => self.notes(folder, Dialect::Engramory { scope }, &lines),
            ["claude", folder] => self.notes(folder, Dialect::Claude, &lines),
            ["chat", agent, project, id] => self.chat(agent, project, id, &lines),
            ["audit", project] => {
                let notes = self.path(&self.claude_folder(project));
                audit::report(&Home::at(self.home), &self.project_folder(project), &notes, &lines)
            }
            _ => Err(format!("unknown block in the demo: {heading:?}").into()),
        }
    }

    fn go_to_day(&mut self, days: i32) -> Result {
        self.moment = (&self.now + days.days()).timestamp();
        Ok(())
    }

    /// With the system's own separators, as an agent would spell it.
    fn path(&self, path: &str) -> PathBuf {
        self.home.join(path).components().collect()
    }

    fn read(&self, path: &str) -> Result<String> {
        Ok(fs::read_to_string(self.home.join(path))?)
    }

    fn write(&self, path: &str, text: &str) -> Result {
        self.write_at(self.moment, path, text)
    }

    fn write_at(&self, time: Timestamp, path: &str, text: &str) -> Result {
        let path = self.home.join(path);
        fs::create_dir_all(path.parent().unwrap_or(self.home))?;
        fs::write(&path, text)?;
        let modified = UNIX_EPOCH + Duration::from_millis(time.as_millisecond().try_into()?);
        Ok(fs::File::options().write(true).open(path)?.set_modified(modified)?)
    }

    fn append(&self, path: &str, text: &str) -> Result {
        self.write(path, &(self.read(path)? + text))
    }

    fn replace(&self, path: &str, row: &str) -> Result {
        let (old, new) = row.split_once(" |").unwrap_or((row, ""));
        let text = self.read(path)?;
        if !text.contains(old) {
            return Err(format!("the demo's {path} does not hold {old:?}").into());
        }
        self.write(path, &text.replace(old, new.trim_start()))
    }

    fn notes(&self, folder: &str, dialect: Dialect, rows: &[&str]) -> Result {
        let (notes, index) = notes::store(dialect, rows, self.now.date());
        for (note, day) in notes {
            let time = day.to_zoned_datetime(self.now.time_zone().clone())?.timestamp();
            self.write_at(time, &format!("{folder}/{}", note.name), &note.text)?;
        }
        self.write(&format!("{folder}/MEMORY.md"), &index)
    }

    /// Does what the agent does in a conversation, and leaves its transcript.
    fn chat(&self, agent: &str, project: &str, id: &str, rows: &[&str]) -> Result {
        let [title, rows @ ..] = rows else { return Err("a conversation in the demo is empty".into()) };
        let notes = self.claude_folder(project);
        let index = format!("{notes}/MEMORY.md");
        let create = |path: &str, text: String| -> Result<Event> {
            self.write(path, &text)?;
            Ok(Event::Create { file: self.path(path), text })
        };
        let mut events = Vec::new();
        for row in rows {
            match cells::<5>(row) {
                ["you", words, ..] => events.push(Event::Prompt(words.into())),
                ["agent", words, ..] => events.push(Event::Reply(words.into())),
                ["reads", path, ..] => events.push(Event::Read(self.path(path))),
                ["writes", path, text, ..] => events.push(create(path, format!("{text}\n"))?),
                ["saves", kind, title, hook, body] => {
                    let Note { name, text, pointer } = Note::of_claude(kind, title, hook, body);
                    events.push(create(&format!("{notes}/{name}"), text)?);
                    self.append(&index, &pointer)?;
                    events.push(Event::Append { file: self.path(&index), text: pointer });
                }
                _ => return Err(format!("unknown row in the demo: {row}").into()),
            }
        }
        let folder = self.project_folder(project);
        let conversation = Conversation { id, title, folder, time: self.moment, events };
        let (path, records) = if agent == "codex" {
            conversation.of_codex()
        } else {
            conversation.of_claude(&self.path(&index))
        };
        self.write(&path, &json_lines(records))
    }

    fn in_repository(&self, project: &str, work: impl FnOnce(Repository)) -> Result {
        work(Repository { home: self.home, folder: &self.project_folder(project) });
        Ok(())
    }

    fn project_folder(&self, name: &str) -> PathBuf {
        self.home.join("code").join(name)
    }

    fn evolve_folder(&self, project: &str) -> String {
        let hash = sha1_smol::Sha1::from(self.project_folder(project).to_string_lossy().as_bytes());
        format!(".dsh/memories/projects/{}", &hash.digest().to_string()[..12])
    }

    fn claude_folder(&self, project: &str) -> String {
        format!(".claude/projects/{}/memory", claude::key(&self.project_folder(project).to_string_lossy()))
    }

    /// A git repository that dsh has as a workspace.
    fn project(&mut self, name: &str, branch: &str) -> Result {
        self.write(&format!("code/{name}/.git/HEAD"), &format!("ref: refs/heads/{branch}\n"))?;
        self.in_repository(name, |git| git.init())?;
        self.workspaces.insert(name.into(), json!({ "path": self.project_folder(name), "title": name }));
        let list = json!({
            "unit": { "name": "workspace", "version": 2 },
            "global": { "workspaceIds": self.workspaces.keys().collect::<Vec<_>>() },
            "tables": { "workspaces": self.workspaces },
        });
        self.write(".dsh/storages/workspace.json", &list.to_string())
    }

    fn suggestion(&self, row: &str) -> Result<Value> {
        let [project, target, age, hits, content, reason] = cells(row);
        let time = format!("{:.3}", (&self.now - age.parse::<i32>()?.days()).timestamp());
        Ok(json!({
            "time": time, "sessionId": null, "cwd": self.project_folder(project), "target": target,
            "content": content, "reason": reason, "hits": hits.parse::<u32>()?,
            "firstSeen": time, "lastSeen": time,
        }))
    }
}

/// Cells that a row leaves out are empty.
pub fn cells<const N: usize>(row: &str) -> [&str; N] {
    let mut cells = row.split(" |").map(str::trim);
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

fn graph(rows: &[&str]) -> Vec<Value> {
    let mut entities = Vec::new();
    let mut relations = Vec::new();
    for [name, kind, observations, links] in rows.iter().map(|row| cells(row)) {
        let observations: Vec<_> = observations.split("; ").collect();
        entities.push(
            json!({ "type": "entity", "name": name, "entityType": kind, "observations": observations }),
        );
        for (verb, to) in links.split("; ").filter_map(|link| link.split_once(' ')) {
            relations.push(json!({ "type": "relation", "from": name, "to": to, "relationType": verb }));
        }
    }
    [entities, relations].concat()
}

fn json_lines(records: Vec<Value>) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}
