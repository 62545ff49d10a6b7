//! `audit_next` and `audit_report`. What they answer is read by a model, so it is in English.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use parking_lot::Mutex;

use super::Report;
use super::bundle::{Bundle, NEIGHBOURS};
use super::ledger::Ledger;
use super::material::{Material, makes_claims};
use crate::disk::{self, platform};
use crate::engine::write::plan::all_or_nothing;
use crate::features::actions::requests::{Request, Route};
use crate::features::mcp::connection::Connection;
use crate::features::mcp::refusal;
use crate::model::policy::AgentRequest;
use crate::model::verdict::Verdict;
use crate::model::{Actor, Id, Item, Kind, Language, Result, Role};
use crate::session::Session;
use crate::text::credential::Masker;
use crate::words::Words;

/// What one client has been handed so far.
#[derive(Default)]
struct Handed {
    /// Those that it was asked to judge.
    asked: HashSet<Id>,
    /// The wording of each that it has had, neighbours included.
    given: HashMap<Id, Id>,
    /// The last bundle, for a client that takes it in parts.
    last: Option<String>,
}

/// A doubt of Checkup's, in words that the agent may be given.
struct Hint {
    items: Vec<Id>,
    text: String,
}

/// Worked out once for a client, since that reads the project's history.
#[derive(Default)]
struct Hints(OnceLock<Vec<Hint>>);

fn hints(session: &Session, material: &Material) -> Vec<Hint> {
    let catalog = &material.scope.snapshot.catalog;
    let words = Words::new(Language::English);
    let mut hints = Vec::new();
    'doubts: for doubt in session.doubts() {
        let mut hint = Hint { items: Vec::new(), text: words.say(&doubt.message) };
        let mut sources = Vec::new();
        // A sentence is a side once for each of its names that is in doubt.
        for sides in doubt.sides.chunk_by(|one, next| one.item == next.item && one.text == next.text) {
            let side = &sides[0];
            let Ok(item) = catalog.item(side.item) else { continue 'doubts };
            let Some((whole, name)) = shown_as(material, item, &side.text) else { continue 'doubts };
            hint.items.push(whole);
            hint.text += &format!("\n  In {name}");
            if !side.text.is_empty() {
                hint.text += &format!(": {}", side.text.replace('\n', " "));
            }
            for side in sides.iter().filter(|side| !side.words.is_empty()) {
                hint.text += &format!("\n    In doubt: {}", side.words);
                hint.text.extend(side.renamed_to.as_ref().map(|name| format!(", which is now {name}")));
            }
            sources.push(&*item.text);
        }
        hint.text = Masker::of(sources).mask(&hint.text);
        hints.push(hint);
    }
    hints
}

/// The memory or file that the agent knows some words of an item by. None if it may not see them.
fn shown_as(material: &Material, item: &Item, words: &str) -> Option<(Id, String)> {
    if material.scope.snapshot.catalog.store(item.store).ok()?.role == Role::Instructions {
        let path = disk::real(&item.path);
        let is_readable = path.starts_with(&material.folder) && !material.is_kept_out(&path);
        return is_readable.then(|| (item.id, disk::relative(&path, &material.folder)));
    }
    let is_it = |whole: &&&Item| match item.kind {
        Kind::IndexText if item.is_pointer() => item.about().contains(&whole.id),
        Kind::IndexText => whole.path == item.path,
        _ => whole.id == item.id,
    };
    let whole = material.items.iter().find(is_it)?;
    let is_shown =
        material.scope.sees(item) && material.shown(whole).values().any(|part| part.contains(words));
    is_shown.then(|| (whole.id, format!("memory {}", whole.id)))
}

impl Connection {
    /// The bundle of the memory with this id, or else of the most doubtful one that is left.
    ///
    /// `runner` is the process that started the agent, unless this is a chat.
    pub fn audit_next(&self, id: Option<&str>, runner: Option<u32>) -> Result<String> {
        // An agent that has outlived the app would go on spending the person's quota, with nothing to stop it.
        if runner.is_some_and(|pid| !platform::is_alive(pid)) {
            return Ok("Nothing is left to audit: the user has stopped it.".into());
        }
        let scope = self.scope(makes_claims);
        scope.check_settings()?;
        let session = self.session();
        let material = Material::of(&scope);
        let verdicts = Ledger::of(session.home(), &material.folder).verdicts(scope.snapshot.now.timestamp());
        let left = material.queue(&verdicts).left;
        let all_hints = session.kept::<Hints>();
        let all_hints = all_hints.0.get_or_init(|| hints(session, &material));
        let handed = session.kept::<Mutex<Handed>>();
        let mut handed = handed.lock();

        let doubted: HashSet<Id> = all_hints.iter().flat_map(|hint| &hint.items).copied().collect();
        let unasked = left.iter().filter(|item| !handed.asked.contains(&item.id));
        let item = match (id, unasked.min_by_key(|item| !doubted.contains(&item.id))) {
            (Some(id), _) => material.find(id)?,
            (None, Some(item)) => {
                handed.asked.insert(item.id);
                item
            }
            (None, None) if left.is_empty() => return Ok("Nothing is left to audit.".into()),
            (None, None) => {
                handed.asked.clear();
                return Ok(format!(
                    "{} still lack a verdict. Call audit_next to get each again.",
                    left.len()
                ));
            }
        };
        let doubts = all_hints.iter().filter(|hint| hint.items.contains(&item.id)).map(|hint| &*hint.text);
        let neighbours = material.nearest(item, NEIGHBOURS);
        let bundle = Bundle { item, neighbours, doubts: doubts.collect(), left: &left };
        let text = bundle.text(&material, &mut handed.given);
        handed.last = Some(text.clone());
        Ok(text)
    }

    /// The bundle that was handed over last.
    pub fn last_bundle(&self) -> Option<String> {
        self.session().kept::<Mutex<Handed>>().lock().last.clone()
    }

    /// Checks a verdict's evidence, and puts what follows from it to the person.
    pub fn audit_report(&self, report: &Report) -> Result<String> {
        let scope = self.scope(makes_claims);
        scope.check_settings()?;
        let material = Material::of(&scope);
        let item = material.find(&report.id)?;
        let given = self.session().kept::<Mutex<Handed>>().lock().given.get(&item.id).copied();
        if given.is_some_and(|wording| wording != material.wording(item)) {
            return Err(refusal(
                "That memory has changed since you had it. Call audit_next with its id, and judge it afresh.",
            ));
        }
        let grounds = report.grounds(&material, item)?;
        if report.verdict == Verdict::True && material.has_proposal(item) {
            return Ok(
                "A proposal for it still waits, and only the user can drop it. Call audit_next.".into()
            );
        }
        let reason = Some(report.reason.trim());
        let requests = report.requests(&material, item)?;
        let replaces = requests.iter().any(|request| material.would_displace(&self.client, request));
        if replaces && !report.replace {
            return Err(refusal(
                "An earlier proposal for it waits, and this report would drop its corrections. If you made it, send \
                 those again with the new ones, and `replace: true`. If not, leave it and call audit_next.",
            ));
        }
        let outcome = outcome_of(&requests);
        let mut routes = Vec::new();
        for request in requests {
            routes.push(match scope.route(request, reason)? {
                // An audit changes nothing, even where this client may write.
                Route::Write(request) => Route::Propose(request),
                route => route,
            });
        }
        if !routes.is_empty() {
            let request = Request::new(&self.client, reason, &routes).on_grounds(&grounds);
            all_or_nothing(self.session().apply_as(Actor::Agent, &request)?)?;
        }
        let ledger = Ledger::of(self.session().home(), &material.folder);
        ledger.record(material.wording(item), report.verdict, scope.snapshot.now.timestamp())?;
        let instead = if replaces { ", in place of the earlier one" } else { "" };
        Ok(format!("{outcome}{instead}. Call audit_next."))
    }
}

/// Says which kind of proposal was made, since a report that lacks its `edits` by mistake proposes to archive.
fn outcome_of(requests: &[AgentRequest]) -> &'static str {
    match requests {
        [] => "Noted",
        [AgentRequest::Archive(_)] => "A proposal to archive all of it waits for the user",
        [AgentRequest::Delete(_)] => "A proposal to remove it waits for the user",
        _ => "A proposal to reword it waits for the user",
    }
}
