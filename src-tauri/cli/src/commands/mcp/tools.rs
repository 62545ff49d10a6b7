//! Calls of the tools other than the graph's. Their arguments have been checked against their schemas.

use memtend_core::features::actions::requests::{Fate, Route};
use memtend_core::features::display::diff::whole_text;
use memtend_core::features::mcp::connection::{Connection, Granted};
use memtend_core::features::mcp::notes::NoteCall;
use memtend_core::features::mcp::todos::TodoCall;
use memtend_core::features::mcp::{Scope, recall, refusal};
use memtend_core::model::policy::AgentRequest;
use memtend_core::model::{Fields, Item, Kind, Result, Role, Status, TodoFields};
use serde_json::Value;

use super::schema::parsed;
use super::{Caller, explain, size};
use crate::names;

struct Call<'a> {
    connection: &'a mut Connection,
    scope: Scope,
    arguments: &'a Value,
    caller: &'a Caller,
}

pub fn call(connection: &mut Connection, name: &str, arguments: &Value, caller: &Caller) -> Result<String> {
    let mut scope = connection.scope(|kind| match name {
        "recall" => true,
        "memory" => matches!(kind, Kind::Fact | Kind::Log),
        "dtodo" => kind == Kind::Todo,
        "skill_manage" => kind == Kind::Skill,
        _ => kind == Kind::Note && name != "memory_suggest",
    });
    scope.check_settings()?;
    scope.reply_limit = caller.limit;
    let mut call = Call { connection, scope, arguments, caller };
    let reply = match name {
        "recall" => call.recall(),
        "memory" => call.memory(),
        "memory_suggest" => {
            let route =
                call.scope.suggest(role(arguments)?, call.needed("content")?, call.needed("reason")?)?;
            call.take(&[route])
        }
        "dtodo" => call.todo(&parsed(arguments)?),
        "skill_manage" => call.skill(),
        _ => call.note(name, &parsed(arguments)?),
    }?;
    let only_reads = matches!(name, "recall" | "note_read")
        || matches!(name, "memory" | "dtodo" | "skill_manage")
            && matches!(call.text("action"), Some("list" | "expand" | "read"));
    Ok(if only_reads {
        size::part(&reply, call.part(), caller.limit)
    } else {
        size::start(&reply, caller.limit)
    })
}

fn role(arguments: &Value) -> Result<Role> {
    arguments["target"].as_str().and_then(names::role).ok_or_else(|| refusal("`target` is missing."))
}

impl<'a> Call<'a> {
    fn text(&self, name: &str) -> Option<&'a str> {
        self.arguments[name].as_str()
    }

    fn needed(&self, name: &str) -> Result<&'a str> {
        self.text(name).ok_or_else(|| refusal(format!("`{name}` is missing.")))
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.arguments[name].as_u64().map(|number| number as usize)
    }

    fn offset(&self) -> usize {
        self.number("offset").unwrap_or(0)
    }

    fn part(&self) -> usize {
        self.number("part").unwrap_or(1).max(1)
    }

    /// The budget counts characters and the client counts bytes, so it is lowered until the reply fits.
    fn recall(&self) -> Result<String> {
        let limit = self.caller.limit;
        let mut budget = self.number("budget").unwrap_or(recall::USUAL_BUDGET).min(limit);
        let words = self.needed("query")?;
        let meaning = self.connection.session().meaning();
        let (nearness, remark) = match self.scope.nearness(&meaning, words) {
            Ok(Some(nearness)) if meaning.is_behind() => (
                Some(nearness),
                "\n(Older memories are still being indexed, and were searched by words only.)",
            ),
            Ok(nearness) => (nearness, ""),
            Err(_) => (None, "\n(Searched by words only. The user can see why with `memtend model`.)"),
        };
        loop {
            let found = self.scope.recall_with(words, nearness.as_ref(), budget, self.offset())? + remark;
            if found.len() <= limit || budget == 0 {
                return Ok(found);
            }
            budget = budget * limit / found.len() * 9 / 10;
        }
    }

    /// One line for each route. If some are refused, so is the call, and the lines say which were not.
    fn take(&mut self, routes: &[Route]) -> Result<String> {
        let results = self.connection.ask(&self.scope, routes, self.arguments["reason"].as_str())?;
        let line = |(nth, result): (usize, &Result<Granted>)| {
            let said = match result {
                Ok(Granted { fate: Fate::Waiting, .. }) => {
                    "Sent to the user for approval. It is not in effect yet; do not send it again.".into()
                }
                Ok(Granted { item: Some(item), .. }) if item.kind == Kind::Todo => {
                    format!("Done.\n{}", self.scope.todo_line(item))
                }
                Ok(_) => "Done.".into(),
                Err(refusal) => explain(self.connection, refusal),
            };
            if routes.len() > 1 { format!("entries[{nth}]: {said}") } else { said }
        };
        let lines = results.iter().enumerate().map(line).collect::<Vec<_>>().join("\n");
        if results.iter().all(Result::is_ok) { Ok(lines) } else { Err(refusal(lines)) }
    }

    fn request(&mut self, request: AgentRequest) -> Result<String> {
        let route = match self.scope.route(request, self.text("reason"))? {
            Route::Write(request)
                if self.caller.was_not_asked && !matches!(request, AgentRequest::Add(..)) =>
            {
                Route::Propose(request)
            }
            route => route,
        };
        self.take(&[route])
    }

    /// A note or skill may be rewritten only once its last part has been asked for.
    fn read(&mut self, item: &Item) -> String {
        let text = whole_text(item);
        if self.part() == size::parts(&text, self.caller.limit).len() {
            self.connection.has_read(item);
        }
        text
    }

    fn memory(&mut self) -> Result<String> {
        let (scope, arguments, part) = (&self.scope, self.arguments, self.text("match").unwrap_or(""));
        let entries = arguments["entries"].as_array().filter(|entries| !entries.is_empty());
        let request = match (self.needed("action")?, entries) {
            ("list", _) => return scope.list(role(arguments)?, &parsed(arguments)?),
            ("expand", _) => {
                return scope.expand(role(arguments).unwrap_or(Role::ProjectFacts), self.needed("id")?);
            }
            ("add", Some(entries)) => {
                let route = |entry| scope.route(scope.add_entry(role(entry)?, &parsed(entry)?)?, None);
                return self.take(&entries.iter().map(route).collect::<Result<Vec<_>>>()?);
            }
            ("add", None) => scope.add_entry(role(arguments)?, &parsed(arguments)?)?,
            ("replace", _) => scope.replace_entry(role(arguments)?, part, &parsed(arguments)?)?,
            ("archive", _) => AgentRequest::Archive(scope.matching(role(arguments)?, part)?.into()),
            _ => AgentRequest::Delete(scope.matching(role(arguments)?, part)?.into()),
        };
        self.request(request)
    }

    fn todo(&mut self, call: &TodoCall) -> Result<String> {
        let scope = &self.scope;
        self.request(match self.needed("action")? {
            "list" => return scope.todos(call),
            "add" => {
                AgentRequest::Add(scope.store(call.list().unwrap_or(Role::ProjectTodos))?.id, call.fields())
            }
            "done" => AgentRequest::Edit(
                scope.todo(call)?.into(),
                Fields {
                    todo: TodoFields { status: Some(Status::Done), ..TodoFields::default() },
                    ..Fields::default()
                },
            ),
            "update" => AgentRequest::Edit(scope.todo(call)?.into(), call.fields()),
            _ => AgentRequest::Delete(scope.todo(call)?.into()),
        })
    }

    fn skill(&mut self) -> Result<String> {
        let (scope, name, body) = (&self.scope, self.needed("name"), self.needed("body"));
        let request = match self.needed("action")? {
            "list" => return Ok(scope.skills(self.offset())),
            "read" => return Ok(self.read(&scope.skill(name?)?.clone())),
            "create" => scope.create_skill(name?, self.text("description"), body?)?,
            _ => scope.patch_skill(name?, body?)?,
        };
        self.request(request)
    }

    fn note(&mut self, tool: &str, call: &NoteCall) -> Result<String> {
        let scope = &self.scope;
        let request = match tool {
            "note_read" if call.name.is_none() => return scope.indexes(call),
            "note_read" => return Ok(self.read(&scope.existing_note(call)?)),
            "note_save" => scope.save_note(call)?,
            _ => AgentRequest::Archive((&scope.existing_note(call)?).into()),
        };
        self.request(request)
    }
}
