//! The owners' own golden cases, run with a person's rights.

use std::collections::BTreeMap;
use std::io::Write;

use memtend_core::engine::write::Steps;
use memtend_core::features::actions::requests::{Request, Route};
use memtend_core::features::context::ContextQuery;
use memtend_core::features::mcp::{Scope, tagged};
use memtend_core::features::skills::changes::SkillAction;
use memtend_core::features::todos;
use memtend_core::features::todos::{TodoQuery, TodoView};
use memtend_core::model::policy::AgentRequest;
use memtend_core::model::*;
use memtend_core::stores::entries;
use memtend_core::stores::entries::feedback::Feedback;
use memtend_core::stores::entries::queue::Suggested;
use memtend_core::stores::entries::{head, queue};
use memtend_core::text::cap;
use memtend_core::{Home, Session};
use serde_json::Value;

use crate::support::*;

#[test]
fn cap_vectors() {
    for case in vectors("cap.jsonl") {
        let limit = |unit, key: &str| Cap::new(unit, case[key].as_u64().unwrap() as usize);
        let caps = vec![limit(Unit::Lines, "max_lines"), limit(Unit::Bytes, "max_bytes")];
        let reader = Reader { caps, ..memtend_core::agents::engramory::tool_reader(|_| None) };
        let (current, proposed) =
            (case["current"].as_str().unwrap_or(""), case["proposed"].as_str().unwrap());
        let allowed = cap::guard(&reader, "MEMORY.md".as_ref(), current, proposed).is_ok();
        assert_eq!(allowed, case["decision"] == "allow", "{}", case["name"]);
    }
}

#[test]
fn track_vectors() {
    let file = std::env::var_os("MEMTEND_TRACK_VECTORS").map(|file| std::path::absolute(file).unwrap());
    let (mut passed, mut failed) = (0, Vec::new());
    for case in vectors(file.unwrap_or("tracks.jsonl".into())) {
        match Case::new(&case).check() {
            Ok(()) => passed += 1,
            Err(why) => failed.push(format!("{}: {why}", case["name"])),
        }
    }
    // Straight to the stream, since the test harness holds back what a passing test prints.
    writeln!(std::io::stderr(), "track vectors: {passed} passed, {} failed", failed.len()).unwrap();
    assert!(failed.is_empty() && passed > 0, "{}", failed.join("\n"));
}

struct Case<'a> {
    case: &'a Value,
    op: &'a Value,
    home: TestHome,
    session: Session,
    /// The working folder, as Memtend is told it.
    cwd: Option<String>,
    /// The plugin's ids for the case's working folder and for the checkout that stands in for it.
    swap: Option<(String, String)>,
}

fn on_disk(path: &str) -> String {
    path.strip_prefix("skills/")
        .map_or_else(|| format!(".dsh/{path}"), |rest| format!(".agents/skills/{rest}"))
}

impl<'a> Case<'a> {
    fn new(case: &'a Value) -> Self {
        let (op, home) = (&case["op"], TestHome::empty());
        let (mut cwd, mut swap) = (op["cwd"].as_str().map(String::from), None);
        // What git reports has to come from a real checkout, which cannot be at the case's own path.
        if let Some(named) = cwd.clone().filter(|_| op["branch"].is_string() || op["remote"].is_string()) {
            let checkout =
                format!("checkout/{}", named.replace('\\', "/").replace(':', "").trim_start_matches('/'));
            let head =
                op["branch"].as_str().map_or("0".repeat(40), |branch| format!("ref: refs/heads/{branch}"));
            home.write(format!("{checkout}/.git/HEAD"), head);
            op["remote"].as_str().inspect(|url| {
                home.write(format!("{checkout}/.git/config"), format!("[remote \"origin\"]\n\turl = {url}\n"))
            });
            let real = home.path(checkout).to_str().unwrap().to_owned();
            let id = |cwd: &str| memtend_core::text::sha1(cwd, 12);
            (swap, cwd) = (Some((id(&named), id(&real))), Some(real));
        }
        for (path, text) in case["before"].as_object().unwrap() {
            home.write(
                on_disk(&swap.as_ref().map_or(path.clone(), |(named, real)| path.replace(named, real))),
                text.as_str().unwrap(),
            );
        }
        home.write(
            ".dsh/cordis.patch.yml",
            serde_json::json!([{"id": "dsh-memory-evolve", "config": op["config"]}]).to_string(),
        );
        let now = case["now"]
            .as_str()
            .unwrap()
            .parse::<jiff::Timestamp>()
            .unwrap()
            .in_tz(case["tz"].as_str().unwrap())
            .unwrap();
        let clock = Clock { stopped_at: Some(now), next_id: op["newId"].as_str().map(String::from) };
        let session =
            Session::with_clock(Home { working: cwd.clone().map(Into::into), ..home.home() }, clock);
        Self { case, op, home, session, cwd, swap }
    }

    fn check(&self) -> Result<(), String> {
        let done = self.run();
        let mut after = BTreeMap::new();
        for (path, text) in self.home.snapshot().into_iter().filter(|(path, _)| !path.ends_with('/')) {
            let path = self.swap.as_ref().map_or(path.clone(), |(named, real)| path.replace(real, named));
            if !path.starts_with("checkout/") && !path.ends_with("cordis.patch.yml") {
                after.insert(path, text);
            }
        }
        let files = self.case["after"].as_object().unwrap().iter();
        let expected: BTreeMap<_, _> =
            files.map(|(path, text)| (on_disk(path), text.as_str().unwrap().to_owned())).collect();
        match done {
            _ if done.is_ok() != (self.case["outcome"] == "ok") => Err(format!("the outcome was {done:?}")),
            _ if after != expected => Err(format!("the files are {after:#?}, not {expected:#?}")),
            Ok(result) if result != self.case["result"] => Err(format!("the result was {result}")),
            _ => Ok(()),
        }
    }

    fn text(&self, key: &str) -> Option<String> {
        self.op[key].as_str().map(String::from)
    }

    fn store(&self, role: Role) -> Result<Id> {
        let catalog = self.session.catalog();
        let project = self.cwd.as_ref().filter(|_| role.is_per_project()).map(Id::of);
        catalog.store_for(role, project).map(|store| store.id)
    }

    fn role(&self, todos: bool) -> Role {
        match (self.op["track"].as_str().unwrap_or("key"), todos) {
            (track, true) => queue::role_of(&format!("todo-{track}")).unwrap(),
            ("project", _) => Role::ProjectLog,
            ("daily", _) => Role::DailyLog,
            ("todo", _) => Role::TodoArchive,
            (track, _) => queue::role_of(track).unwrap(),
        }
    }

    /// The one entry that the case names, whole or by a part.
    fn entry(&self, archived: bool) -> Result<Target> {
        let (catalog, today) = (self.session.catalog(), self.session.snapshot().now.date());
        let source =
            |item: &Item| entries::split(&self.home.read(&item.path))[item.slot as usize].text.to_string();
        let is_named = |item: &&Item| match (self.text("entry"), self.text("match")) {
            (Some(entry), _) => head::split_id(entry.trim()).1 == head::split_id(&source(item)).1,
            (_, part) => {
                part.is_some_and(|part| !part.trim().is_empty() && source(item).contains(part.trim()))
            }
        };
        let items = catalog.items(self.store(self.role(false))?).filter(|item| item.archived == archived);
        let items = items.filter(|item| self.role(false) != Role::DailyLog || item.date == Some(today));
        match items.filter(is_named).collect::<Vec<_>>()[..] {
            [only] => Ok(only.into()),
            [first, ..] if self.text("entry").is_some() => Ok(first.into()),
            _ => Err(Refusal::Changed),
        }
    }

    fn one(&self, is_it: impl Fn(&Item) -> bool) -> Result<Target> {
        self.session
            .catalog()
            .items_in(|_| true)
            .into_iter()
            .find(|item| is_it(item))
            .map(Target::from)
            .ok_or(Refusal::Changed)
    }

    fn todo(&self) -> Result<Target> {
        let (catalog, day) = (self.session.catalog(), self.text("date").map(|day| day.parse().unwrap()));
        self.one(|item| {
            let store = catalog.store(item.store).unwrap();
            item.todo().is_some_and(|todo| {
                todo.todo_id == self.text("id") && (day.is_none() || todo.day.is_none() || todo.day == day)
            }) && (self.op["track"].is_null() || store.role == self.role(true))
                && (store.project.is_none() || self.store(Role::ProjectTodos) == Ok(store.id))
        })
    }

    fn skill(&self, pending: bool) -> Result<Target> {
        let name = self.text("name").unwrap();
        self.one(|item| matches!(&item.details, Details::Skill(skill) if skill.pending == pending && skill.folder.ends_with(&name)))
    }

    /// The suggestions that the case names, in the queue's order.
    fn suggestions(&self) -> Result<Vec<(Item, &Value)>> {
        let mut found = Vec::new();
        for wanted in self.op["items"].as_array().unwrap() {
            let identity = serde_json::from_value::<queue::Suggestion>(wanted.clone()).unwrap().identity();
            let id = self.store(Role::Suggestions)?.item(identity);
            found.push((self.session.catalog().item(id)?.clone(), wanted));
        }
        found.sort_by_key(|(item, _)| item.slot);
        Ok(found)
    }

    fn approval(&self, item: &Item, wanted: &Value) -> Result<Approval> {
        let store = |role: Role| {
            let project = item.suggestion().unwrap().project.as_ref().filter(|_| role.is_per_project());
            self.session.catalog().store_for(role, project.map(|project| project.id)).map(|store| store.id)
        };
        // The plugin's edit replaces the tags along with the words.
        let edited = |text: &str| match head::parse(text.trim(), head::Stamp::Date).tags {
            tags if item.tags() != Some(&Tags::default()) => Fields {
                description: Some(tags.summary.unwrap_or_default()),
                fact: FactFields { branches: Some(tags.branches), dsh_only: Some(tags.dsh_only) },
                ..Fields::text(text)
            },
            _ => Fields::text(text),
        };
        let fields = wanted["edit"].as_str().filter(|text| !text.trim().is_empty()).map(edited);
        let is_todo = wanted["target"].as_str().unwrap().starts_with("todo-");
        let to = wanted["to"].as_str().and_then(queue::role_of).filter(|role| role.kind() == Kind::Fact);
        let to = to.map(|role| store(if is_todo { Role::GlobalFacts } else { role })).transpose()?;
        Ok(Approval { fields, to, ..Target::from(item).into() })
    }

    fn fields(&self) -> Fields {
        Fields {
            text: self.text("content").or(self.text("body")),
            fact: FactFields {
                branches: serde_json::from_value(self.op["branches"].clone()).unwrap(),
                dsh_only: self.op["dshOnly"].as_bool().or(self.op["on"].as_bool()),
            },
            todo: TodoFields {
                status: if self.op["op"] == "todo_done" {
                    Some(Status::Done)
                } else {
                    self.op["status"].as_str().and_then(named)
                },
                quadrant: self.text("quadrant"),
                due: self.text("due"),
                category: self.text("cat"),
            },
            stamp: StampFields { cwd: self.cwd.clone().map(Into::into), ..StampFields::default() },
            ..Fields::default()
        }
    }

    fn todo_list(&self) -> Value {
        let flag = |key: &str| self.op[key] == true;
        let view = match () {
            _ if flag("past") && flag("expired") => TodoView::Expired,
            _ if flag("past") => TodoView::Past,
            _ if flag("all") => TodoView::All,
            _ => TodoView::Smart,
        };
        let list = |track: &Value| queue::role_of(&format!("todo-{}", track.as_str().unwrap())).unwrap();
        let lists: Option<Vec<Role>> =
            self.op["tracks"].as_array().map(|tracks| tracks.iter().map(list).collect());
        let project = Some(self.cwd.as_ref().map(Id::of).unwrap_or_default());
        let (snapshot, query) =
            (self.session.snapshot(), TodoQuery { view: Some(view), lists, project, ..TodoQuery::default() });
        let (all, length) = todos::in_agents_order(&snapshot, &query);
        all.iter().take(length).map(|item| item.todo().unwrap().todo_id.clone()).collect()
    }

    fn apply(&self, steps: &dyn Steps) -> Result<Value> {
        self.session.apply(steps).map(|_| Value::Null)
    }

    fn suggest(&self, target: Role, content: String, reason: String) -> Result<Value> {
        let suggested =
            Suggested { target, content, reason, cwd: self.cwd.clone(), session: self.text("sessionId") };
        self.apply(&Request::new("dsh", None, &[Route::Queue(self.store(Role::Suggestions)?, suggested)]))
    }

    fn scope(&self) -> Scope {
        Scope::new(self.session.snapshot(), &self.cwd.as_ref().map_or(self.home.path(""), Into::into), "dsh")
    }

    fn create_skill(&self) -> Result<Value> {
        let (name, body) = (self.text("name").unwrap(), self.text("body").unwrap());
        match self.scope().create_skill(&name, self.op["description"].as_str(), &body)? {
            AgentRequest::Add(_, fields) if self.op["config"]["skillReviewEnabled"] != true => {
                self.apply(&AgentRequest::Add(self.store(Role::PendingSkills)?, fields))
            }
            request => self.apply(&request),
        }
    }

    fn run(&self) -> Result<Value> {
        let given = |key| self.text(key).unwrap_or_default();
        let edit = |target| Action::Edit { items: vec![Edit { target, fields: self.fields(), base: None }] };
        let queued = || Ok::<_, Refusal>(targets(self.suggestions()?.iter().map(|(item, _)| item)));
        let action = match self.op["op"].as_str().unwrap() {
            "add" => {
                let (role, feedback) =
                    (self.role(false), serde_json::from_value::<Feedback>(self.op["feedback"].clone()));
                let feedback = feedback.ok().filter(|_| role.kind() == Kind::Log);
                let text =
                    feedback.map(|feedback| feedback.after(&given("content"))).or(self.text("content"));
                Action::Add { store: self.store(role)?, fields: Fields { text, ..self.fields() } }
            }
            "replace" => return self.apply(&AgentRequest::Replace(self.entry(false)?, self.fields())),
            "suggest" => {
                let target = queue::role_of(&given("target")).filter(|role| *role != Role::ProjectFacts);
                return self.suggest(target.ok_or(Refusal::CannotHold)?, given("content"), given("reason"));
            }
            "suggest_key" => {
                let content = tagged(&Fields { description: self.text("summary"), ..self.fields() })?;
                return self.suggest(Role::ProjectFacts, content, queue::KEY_REASON.into());
            }
            "snapshot" => {
                let query =
                    ContextQuery { project: self.cwd.as_ref().map(Id::of), ..ContextQuery::default() };
                return memtend_core::agents::evolve::context::rendered(&self.session.snapshot(), &query)
                    .map(Value::from);
            }
            "edit" | "set_branches" | "set_dsh_only" => edit(self.entry(false)?),
            "delete" | "remove" => Action::Delete { items: vec![self.entry(false)?] },
            "archive" | "archive_match" => Action::Archive { items: vec![self.entry(false)?] },
            "archive_delete" => Action::Delete { items: vec![self.entry(true)?] },
            "promote" => {
                let of_project = self.text("entry").unwrap().contains("todo-project");
                Action::Restore {
                    items: vec![self.entry(true)?],
                    to: of_project.then(|| self.store(Role::ProjectTodos)).transpose()?,
                }
            }
            "approve" => Action::Approve {
                items: self
                    .suggestions()?
                    .iter()
                    .map(|(item, wanted)| self.approval(item, wanted))
                    .collect::<Result<_>>()?,
            },
            "reject" => Action::Reject { items: queued()? },
            "archive_suggestion" => Action::Archive { items: queued()? },
            "todo_add" => Action::Add { store: self.store(self.role(true))?, fields: self.fields() },
            "todo_update" | "todo_done" => edit(self.todo()?),
            "todo_remove" => Action::Delete { items: vec![self.todo()?] },
            "todo_list" => return Ok(self.todo_list()),
            "skill_approve" => Action::Approve { items: vec![self.skill(true)?.into()] },
            "skill_reject" => Action::Reject { items: vec![self.skill(true)?] },
            "skill_create" => return self.create_skill(),
            "skill_patch" => return self.apply(&self.scope().patch_skill(&given("name"), &given("body"))?),
            "skill_disable" => return self.apply(&SkillAction::Disable { items: vec![self.skill(false)?] }),
            "skill_enable" => return self.apply(&SkillAction::Enable { items: vec![self.skill(false)?] }),
            "scratch_write" => {
                let text =
                    self.text("content").unwrap().repeat(self.op["repeat"].as_u64().unwrap_or(1) as usize);
                Action::Scratch { text, base: None }
            }
            unknown => panic!("{}: no such operation as {unknown}", self.case["name"]),
        };
        self.apply(&action)
    }
}
