//! Seeded runs of random actions mixed with outside edits, checked against a simple model and then all undone.

use std::collections::BTreeMap;

use fastrand::Rng;
use memtend_core::Session;
use memtend_core::history::ActivityQuery;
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
    random: Rng,
}

impl Run {
    fn words(&mut self) -> String {
        let shape =
            ["Fact #", "事实 # 在这里", "Two\nlines #", "See § # \"quoted\" \\ 😀"][self.random.usize(..4)];
        shape.replace('#', &format!("{:016x}", self.random.u64(..)))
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
            _ => {
                let name = format!("note-{}", self.random.u32(..));
                self.home.write(format!("{NOTES}/{name}.md"), note(&name, &text));
                append(INDEX, "", format!("- [{name}]({name}.md) — hook\n"));
            }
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
            random: Rng::with_seed(seed),
        };
        for _ in 0..40 {
            if run.random.u8(..5) < 2 {
                run.outside()
            } else {
                run.act()
            }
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
