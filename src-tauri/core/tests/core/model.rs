//! Seeded runs of random actions mixed with outside edits, checked against a simple model and then all undone.

use std::collections::BTreeMap;

use fastrand::Rng;
use memtend_core::Session;
use memtend_core::engine::history::ActivityQuery;
use memtend_core::model::*;

use crate::support::*;

/// What kind of item each text is, and whether it is archived.
type Model = BTreeMap<String, (Kind, bool)>;

fn observed(session: &Session) -> Vec<Item> {
    let all = [Kind::Suggestion, Kind::Fact, Kind::Note, Kind::Todo];
    all.into_iter().flat_map(|kind| items(session, kind)).collect()
}

struct Run {
    home: TestHome,
    session: Session,
    model: Model,
    /// The hook that belongs with each text that a note has had.
    hooks: BTreeMap<String, String>,
    random: Rng,
}

impl Run {
    fn words(&mut self) -> String {
        let shape =
            ["Fact #", "事实 # 在这里", "Two\nlines #", "See § # \"quoted\" \\ 😀"][self.random.usize(..4)];
        shape.replace('#', &format!("{:016x}", self.random.u64(..)))
    }

    /// As agents do it: several notes one by one and the index once, before or after them, with Memtend open or closed.
    fn write_notes(&mut self) {
        let is_open = self.random.bool();
        let mut index = self.home.read(INDEX);
        let mut writes = Vec::new();
        let mut rewritable = items(&self.home.open(), Kind::Note);
        rewritable.retain(|note| !note.archived);
        self.random.shuffle(&mut rewritable);
        for _ in 0..self.random.usize(1..5) {
            let text = self.words();
            let hook = format!("{:08x}", self.random.u32(..));
            let name = if self.random.bool()
                && let Some(old) = rewritable.pop()
            {
                self.model.remove(&old.text);
                index = index.replace(&self.hooks[&old.text], &hook);
                old.title
            } else {
                let name = format!("note-{}", self.random.u32(..));
                let pointer = format!("[{name}]({name}.md) — {hook}");
                let shares_line =
                    self.random.bool() && index.lines().last().is_some_and(|last| last.contains("]("));
                index = if shares_line {
                    format!("{} · {pointer}\n", index.trim_end())
                } else {
                    format!("{index}- {pointer}\n")
                };
                name
            };
            writes.push((format!("{NOTES}/{name}.md"), note(&name, &text)));
            self.hooks.insert(text.clone(), hook);
            self.model.insert(text, (Kind::Note, false));
        }
        writes.insert(if self.random.bool() { 0 } else { writes.len() }, (INDEX.into(), index));
        for (path, text) in writes {
            self.home.write(path, text);
            if is_open {
                self.session.catch_up().unwrap();
            }
        }
        if !is_open {
            self.session = self.home.begin();
        }
    }

    /// Keeps or reverts a note that waits in the inbox.
    fn review(&mut self) {
        self.session.catch_up().unwrap();
        let mut rows = inbox(&self.session);
        rows.retain(|row| row.row.kind == Kind::Note);
        let Some(row) = self.random.choice(rows) else { return };
        let target = Target::from(row.row.id);
        if self.random.bool() {
            self.session.apply(&Action::Approve { items: vec![target.into()] }).unwrap();
            return;
        }
        let saved = self.session.snapshot().marks.saved(target.id).unwrap().clone();
        self.session.apply(&Action::Reject { items: vec![target] }).unwrap();
        self.model.remove(&saved.item().text);
        self.model.extend(saved.before.map(|note| (note.text, (Kind::Note, false))));
    }

    /// The index says of each live note what was written along with its present text, and nothing else.
    fn check_index(&self, seed: u64) {
        let index = self.home.read(INDEX);
        let notes = self.model.iter().filter(|(_, state)| **state == (Kind::Note, false));
        let mut expected: Vec<&str> = notes.map(|(text, _)| &*self.hooks[text]).collect();
        let mut found: Vec<&str> = index.split(" — ").skip(1).map(|rest| &rest[..8]).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "seed {seed}:\n{index}");
    }

    fn outside(&mut self) {
        let text = self.words();
        let append = |path: &str, gap: &str, entry: String| {
            let old = std::fs::read_to_string(self.home.path(path)).unwrap_or_default();
            self.home.write(path, if old.trim().is_empty() { entry } else { old + gap + &entry });
        };
        let kind = [Kind::Suggestion, Kind::Fact, Kind::Note][self.random.usize(..3)];
        match kind {
            Kind::Suggestion => {
                let target = ["memory", "user", "key"][self.random.usize(..3)];
                append(
                    QUEUE,
                    "",
                    suggestion(target, &text, Some(["/shop", "/blog"][self.random.usize(..2)])),
                );
            }
            Kind::Fact => append(FACTS, "§\n", format!("[2026-05-05] {text}\n")),
            _ => return self.write_notes(),
        }
        self.model.insert(text, (kind, false));
        // Half the time the next action has to come upon the change by itself.
        if self.random.bool() {
            self.session.catch_up().unwrap();
        }
    }

    fn act(&mut self) {
        let (all, text) = (observed(&self.session), self.words());
        let Some(item) = self.random.choice(&all) else { return };
        let items = targets([item]);
        let allowed = item.can.iter().filter(|can| {
            matches!(can, Can::Approve | Can::Reject | Can::Archive | Can::Restore | Can::Delete | Can::Edit)
        });
        let (action, becomes) = match *self.random.choice(allowed.collect::<Vec<_>>()).unwrap() {
            Can::Edit if item.kind != Kind::Suggestion => {
                if let Some(hook) = self.hooks.get(&item.text).cloned() {
                    self.hooks.insert(text.clone(), hook);
                }
                (edit(item, Fields::text(&text)), Some((text, (item.kind, false))))
            }
            Can::Edit => {
                let store = self.session.catalog().store_for(Role::WorkTodos, None).unwrap().id;
                self.model.insert(text.clone(), (Kind::Todo, false));
                (
                    Action::Add { store, fields: Fields::text(text) },
                    Some((item.text.clone(), (item.kind, false))),
                )
            }
            Can::Approve => (approve([item]), Some((item.text.clone(), (Kind::Fact, false)))),
            Can::Archive => {
                let kind = if item.kind == Kind::Note { Kind::Note } else { Kind::Fact };
                (Action::Archive { items }, Some((item.text.clone(), (kind, true))))
            }
            Can::Restore => {
                (Action::Restore { items, to: None }, Some((item.text.clone(), (item.kind, false))))
            }
            Can::Reject => (Action::Reject { items }, None),
            _ => (Action::Delete { items }, None),
        };
        self.session.apply(&action).unwrap_or_else(|refusal| panic!("{action:?} was refused: {refusal:?}"));
        self.model.remove(&item.text);
        self.model.extend(becomes);
    }
}

#[test]
fn random_runs_follow_the_model_and_undo_to_the_byte() {
    let runs = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 300 } else { 8 };
    for seed in 0..runs {
        let home =
            TestHome::with(&[(FACTS, "[2026-01-01] First\n"), (INDEX, "# Index\n\n## user\n"), (QUEUE, "")]);
        let (before, session) = (home.snapshot(), home.begin());
        let mut run = Run {
            home,
            session,
            model: [("First".into(), (Kind::Fact, false))].into(),
            hooks: BTreeMap::new(),
            random: Rng::with_seed(seed),
        };
        for _ in 0..40 {
            match run.random.u8(..6) {
                0 | 1 => run.outside(),
                2 => run.review(),
                _ => run.act(),
            }
            run.check_index(seed);
            let found: Vec<_> = observed(&run.home.open())
                .into_iter()
                .map(|item| (item.text, (item.kind, item.archived)))
                .collect();
            assert_eq!(
                (found.len(), Model::from_iter(found)),
                (run.model.len(), run.model.clone()),
                "seed {seed}"
            );
        }
        run.session.catch_up().unwrap();
        for operation in
            run.session.activity(&ActivityQuery { routine: Some(true), ..ActivityQuery::default() }).unwrap()
        {
            run.session
                .apply(&undo(operation.id))
                .unwrap_or_else(|refusal| panic!("seed {seed}: {refusal:?}"));
        }
        run.home.assert_is(&before);
        assert_eq!(inbox(&run.session).len(), 0, "seed {seed}");
    }
}
