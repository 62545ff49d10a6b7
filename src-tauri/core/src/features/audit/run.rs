//! Running the agent until every memory has its verdict, it fails, or the person stops it.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::ledger::Ledger;
use super::material::Material;
use super::plan::{Assignment, AuditRequest};
use super::process::{Heard, Process};
use crate::disk::{self, Stamp};
use crate::engine::agent::audit::{AuditSetup, Trouble};
use crate::features::connect::Client;
use crate::features::mcp::places;
use crate::model::verdict::Verdict;
use crate::model::{At, Id, Phrase, Refusal, Result, name_of, shortened};
use crate::session::Session;
use crate::text::credential;

/// How long an agent may go without a verdict. A careful model takes minutes over a long note.
pub const USUAL_PATIENCE: Duration = Duration::from_secs(15 * 60);
/// How much of an agent's own complaint is passed on, in characters.
const QUOTED: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuditState {
    Running,
    Done,
    Cancelled,
    SignedOut,
    OutOfQuota,
    Slow,
    /// The agent ended as if all were well, without giving verdicts.
    GaveUp,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct AuditProgress {
    pub project: Id,
    /// The agent's id.
    pub agent: &'static str,
    pub state: AuditState,
    pub done: usize,
    pub total: usize,
    /// How many memories were found at fault. Each has a proposal in the inbox.
    pub faults: usize,
    /// Why it ended early.
    pub problem: Option<Phrase>,
}

/// The audit that this session is running, or ran last.
#[derive(Default)]
struct Latest {
    progress: Mutex<Option<AuditProgress>>,
    running: Mutex<()>,
    is_cancelled: AtomicBool,
}

/// What ends an audit early.
struct Stop(AuditState, Option<Phrase>);

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self(AuditState::Failed, Some(refusal.phrase()))
    }
}

impl Session {
    pub fn audit_progress(&self) -> Option<AuditProgress> {
        self.kept::<Latest>().progress.lock().clone()
    }

    pub fn cancel_audit(&self) {
        self.kept::<Latest>().is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Runs an audit to its end. However that comes, what was reported is kept, and the next audit goes on from there.
    pub fn audit(
        &self,
        request: &AuditRequest,
        patience: Duration,
        on_progress: &dyn Fn(&AuditProgress),
    ) -> Result<AuditProgress> {
        let latest = self.kept::<Latest>();
        let Some(_running) = latest.running.try_lock() else {
            return Err(Refusal::Invalid { why: Phrase::new("audit-already-running") });
        };
        latest.is_cancelled.store(false, Ordering::Relaxed);
        let assignment = self.assignment(request)?;
        // The agent's server finds the person's rules by this.
        places::remember(self.home(), self.agents())?;
        let ledger = Ledger::of(self.home(), &assignment.folder);
        let _claim = ledger.claim()?;
        if request.again {
            ledger.clear()?;
        }
        let progress = AuditProgress {
            project: request.project,
            agent: assignment.agent.id(),
            state: AuditState::Running,
            done: 0,
            total: 0,
            faults: 0,
            problem: None,
        };
        let earlier = ledger.verdicts(self.clock.now().timestamp());
        let mut run = Run {
            session: self,
            latest: &latest,
            assignment,
            ledger,
            earlier,
            asked: HashSet::new(),
            progress,
            patience,
            on_progress,
        };
        let Stop(state, problem) = run.until_none_is_left().err().unwrap_or(Stop(AuditState::Done, None));
        // A last report may have come while the agent was being ended.
        run.count_verdicts();
        let ended = AuditProgress { state, problem, ..run.progress };
        *latest.progress.lock() = Some(ended.clone());
        self.announce();
        Ok(ended)
    }
}

struct Run<'a> {
    session: &'a Session,
    latest: &'a Latest,
    assignment: Assignment,
    ledger: Ledger,
    /// The verdicts from before this run.
    earlier: HashMap<Id, Verdict>,
    /// The wordings that this run is to judge.
    asked: HashSet<Id>,
    progress: AuditProgress,
    patience: Duration,
    on_progress: &'a dyn Fn(&AuditProgress),
}

impl Run<'_> {
    /// Models tire of long lists. One that stops early is started afresh, for as long as that gets more done.
    fn until_none_is_left(&mut self) -> Result<(), Stop> {
        let mut done_before = None;
        loop {
            let scope = self.session.audit_scope(&self.assignment.folder, self.progress.agent)?;
            let material = Material::of(&scope);
            let verdicts = self.ledger.verdicts(scope.snapshot.now.timestamp());
            let left = material.queue(&verdicts).left;
            self.asked.retain(|wording| verdicts.contains_key(wording));
            self.asked.extend(left.iter().map(|item| material.wording(item)));
            self.count_verdicts();
            if left.is_empty() {
                return Ok(());
            }
            if done_before.replace(self.progress.done) == Some(self.progress.done) {
                return Err(self.stop(AuditState::GaveUp, ""));
            }
            let start_folder = tempfile::tempdir().at(&std::env::temp_dir())?;
            let mut command = self.command(&material, start_folder.path())?;
            self.follow(&mut command, super::prompt(&material.folder))?;
        }
    }

    fn command(&self, material: &Material, start_folder: &Path) -> Result<Command> {
        let home = self.session.home();
        let mut launch = Client::with_id(self.session.agents(), self.progress.agent)?.launch(home)?;
        let project = self.assignment.folder.to_string_lossy();
        let runner = std::process::id().to_string();
        launch
            .server
            .extend(["--tools", "audit", "--project", &project, "--runner", &runner].map(String::from));
        let mut command = Command::new(&self.assignment.program);
        // An app that the desktop started lacks what the agent signs in with, and the path to what it runs on.
        command.envs(home.shell.variables()).current_dir(start_folder);
        let setup = AuditSetup {
            home,
            program: &disk::real(&self.assignment.program),
            start_folder: &disk::real(start_folder),
            project: &material.folder,
            kept_out: &material.kept_out(),
            launch: &launch,
        };
        self.assignment.auditing.configure(&mut command, &setup)?;
        Ok(command)
    }

    /// One life of the agent's program.
    fn follow(&mut self, command: &mut Command, prompt: String) -> Result<(), Stop> {
        let program = self.assignment.program.clone();
        let mut process = Process::start(command, prompt).at(&program)?;
        let mut last_verdict = Instant::now();
        let mut ledger_seen = None;
        let mut complaint = String::new();
        loop {
            let heard = process.listen().at(&program)?;
            let stamp = Stamp::at(self.ledger.path());
            if stamp != ledger_seen {
                ledger_seen = stamp;
                if self.count_verdicts() {
                    last_verdict = Instant::now();
                }
            }
            if self.latest.is_cancelled.load(Ordering::Relaxed) {
                return Err(Stop(AuditState::Cancelled, None));
            }
            match heard {
                Heard::Ended(status) => return self.ended(status, &complaint),
                Heard::Line(line) => self.hear(&line, &mut complaint)?,
                Heard::Nothing => {}
            }
            if last_verdict.elapsed() > self.patience {
                return Err(self.stop(AuditState::Slow, ""));
            }
        }
    }

    /// Keeps in `complaint` the plain line that best explains a failure: the last with "error" in it, or else the last.
    fn hear(&self, line: &str, complaint: &mut String) -> Result<(), Stop> {
        let Ok(event) = serde_json::from_str(line) else {
            let names_error = |text: &str| text.to_lowercase().contains("error");
            if !line.trim().is_empty() && (names_error(line) || !names_error(complaint)) {
                *complaint = line.into();
            }
            return Ok(());
        };
        let failed =
            |key: &'static str, said: &str| Stop(AuditState::Failed, Some(self.phrase(key.into(), said)));
        Err(match self.assignment.auditing.trouble_in(&event) {
            None => return Ok(()),
            Some(Trouble::SignedOut) => self.stop(AuditState::SignedOut, ""),
            Some(Trouble::OutOfQuota(said)) => self.stop(AuditState::OutOfQuota, &said),
            Some(Trouble::NoServer) => failed("audit-no-server", ""),
            Some(Trouble::NoSandbox(said)) => failed("audit-no-sandbox", &said),
            Some(Trouble::Other(said)) => self.stop(AuditState::Failed, &said),
        })
    }

    fn ended(&self, status: ExitStatus, complaint: &str) -> Result<(), Stop> {
        if status.success() {
            return Ok(());
        }
        let said = if complaint.is_empty() { &status.to_string() } else { complaint };
        Err(Stop(AuditState::Failed, Some(self.phrase("audit-crashed".into(), said))))
    }

    fn stop(&self, state: AuditState, said: &str) -> Stop {
        Stop(state, Some(self.phrase(format!("audit-state-{}", name_of(state)), said)))
    }

    fn phrase(&self, key: String, said: &str) -> Phrase {
        Phrase::new(key)
            .with("agent", self.assignment.agent.name())
            .with("program", self.assignment.auditing.program())
            .with("said", shortened(&credential::mask(said), QUOTED))
    }

    /// Brings the progress up to date with the ledger, and says whether another memory has been judged.
    fn count_verdicts(&mut self) -> bool {
        let verdicts = self.ledger.verdicts(self.session.clock.now().timestamp());
        let is_new_fault = |(wording, verdict): &(&Id, &Verdict)| {
            **verdict != Verdict::True && self.earlier.get(wording) != Some(verdict)
        };
        let done = self.asked.iter().filter(|wording| verdicts.contains_key(wording)).count();
        let before = self.progress.clone();
        self.progress.done = done;
        self.progress.total = self.asked.len();
        self.progress.faults = verdicts.iter().filter(is_new_fault).count();
        *self.latest.progress.lock() = Some(self.progress.clone());
        if self.progress != before {
            (self.on_progress)(&self.progress);
        }
        done > before.done
    }
}
