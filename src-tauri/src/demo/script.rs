//! Runs the demo's scripts, which hold the content in far fewer lines than the files they make.
//!
//! A line `@ VERB PATH…` opens a block that runs to the next; comment lines may stand just above it.
//! `{-3}` is the date three days ago, and `{evolve shop}` and `{claude shop}` are those owners' folders
//! for a project. In the rows of a block, ` | ` parts the cells and `\n` is a line break.
//!
//! | Verb | Its block |
//! |---|---|
//! | `project NAME BRANCH` | nothing |
//! | `file`, `append` | the text |
//! | `replace` | rows of old text and new |
//! | `track`, `todos`, `hermes` | a row for each entry |
//! | `queue` | rows of project, target, age in days, hits, text and reason |
//! | `graph` | rows of name, type, observations and `relation target`s, the last two parted by `;` |
//! | `engramory PATH SCOPE`, `claude` | see [`super::notes`] |

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::{ToSpan, ZonedDateTime};
use memtend_core::agents::claude;
use memtend_core::stores::entries;
use memtend_core::stores::entries::todo;
use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::notes::{self, Dialect};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub struct Script<'a> {
    home: &'a Path,
    now: ZonedDateTime,
    workspaces: Map<String, Value>,
}

impl<'a> Script<'a> {
    pub fn new(home: &'a Path, now: ZonedDateTime) -> Self {
        Self { home, now, workspaces: Map::new() }
    }

    pub fn run(&mut self, script: &str) -> Result {
        let script = self.expand(&script.replace("\r\n", "\n"))?;
        for block in Regex::new(r"(?m)^(# .*\n)*@ ")?.split(&script).skip(1) {
            let (heading, text) = block.split_once('\n').unwrap_or((block, ""));
            self.block(&heading.split(' ').collect::<Vec<_>>(), text.trim_end())?;
        }
        Ok(())
    }

    fn expand(&self, script: &str) -> Result<String> {
        let placeholder = Regex::new(r"\{(?:([-+]?\d+)|(evolve|claude) (\w+))\}")?;
        let value = |found: &Captures| match found.get(1).and_then(|days| days.as_str().parse::<i32>().ok()) {
            Some(days) => (self.now.date() + days.days()).to_string(),
            None if &found[2] == "evolve" => self.evolve_folder(&found[3]),
            None => self.claude_folder(&found[3]),
        };
        Ok(placeholder.replace_all(script, value).into())
    }

    fn block(&mut self, heading: &[&str], text: &str) -> Result {
        let lines: Vec<String> = text.lines().map(|line| line.replace("\\n", "\n")).collect();
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        match *heading {
            ["project", name, branch] => self.project(name, branch),
            ["file", path] => self.write(path, &format!("{text}\n")),
            ["append", path] => self.write(path, &format!("{}{text}\n", self.read(path)?)),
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
            _ => Err(format!("unknown block in the demo: {heading:?}").into()),
        }
    }

    fn read(&self, path: &str) -> Result<String> {
        Ok(fs::read_to_string(self.home.join(path))?)
    }

    fn write(&self, path: &str, text: &str) -> Result {
        let path = self.home.join(path);
        fs::create_dir_all(path.parent().unwrap_or(self.home))?;
        Ok(fs::write(path, text)?)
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
        let files = notes::store(dialect, rows, self.now.date());
        files.iter().try_for_each(|(name, text)| self.write(&format!("{folder}/{name}"), text))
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
        for branch in ["main", branch] {
            self.write(&format!("code/{name}/.git/refs/heads/{branch}"), &format!("{}\n", "1".repeat(40)))?;
        }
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
