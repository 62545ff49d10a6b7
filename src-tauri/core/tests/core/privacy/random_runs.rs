//! After any run of moves, renames, re-attachments and damaged settings, no hidden text reaches a hook or a tool.
#![cfg(unix)]

use memtend_core::features::context;
use memtend_core::features::context::ContextQuery;

use super::damaged_settings::damaged;
use super::*;

struct Run {
    home: TestHome,
    random: fastrand::Rng,
    /// Where the project with the secrets is, and the folder that its agents' stores are kept under.
    folder: String,
    attached: String,
    /// Every path that has led to it.
    paths: Vec<String>,
    /// What the settings said before they were damaged.
    good_settings: Option<String>,
    /// It has been copied to new files and not re-attached, so nothing tells that it is the same project.
    is_copy: bool,
    steps: Vec<String>,
}

impl Run {
    fn begin(seed: u64) -> Self {
        let home = TestHome::with(&[(FACTS, "heron public\n§\n[dsh-only] heron SECRET\n")]);
        list_workspaces(&home, &["code/shop"]);
        fill_project(&home, "code/shop", "SECRET");
        home.write(".dsh/memories/daily/2026-01-01.md", "[08:00] [shop] heron SECRET\n");
        link(&home, "desk/shop", "code/shop");
        trust(&home, "code/shop");
        let session = home.begin();
        let catalog = session.catalog();
        let stores = catalog.stores().filter(|store| store.project.is_some());
        match seed % 4 {
            0 => session.hide_path(&home.path("code/shop")).unwrap(),
            1 => session.hide_path(&home.path("desk/shop")).unwrap(),
            2 => session.hide_path(&home.path("code")).unwrap(),
            _ => stores.for_each(|store| session.hide_store(store.id, true).unwrap()),
        }
        Self {
            home,
            random: fastrand::Rng::with_seed(seed),
            folder: "code/shop".into(),
            attached: "code/shop".into(),
            paths: vec!["code/shop".into(), "desk/shop".into()],
            good_settings: None,
            is_copy: false,
            steps: vec![format!("seed {seed}")],
        }
    }

    fn new_path(&mut self) -> String {
        let name = ["shop", "store", "商店"][self.random.usize(..3)];
        self.paths.push(format!("place{}/{name}", self.paths.len()));
        self.paths[self.paths.len() - 1].clone()
    }

    /// Takes one step, and says what it was.
    fn step(&mut self) -> &'static str {
        let settings = self.home.home().data.join("settings.json");
        match self.random.usize(..9) {
            0 | 1 => {
                let to = self.new_path();
                rename(&self.home, &self.folder, &to);
                self.folder = to;
                "rename"
            }
            2 => {
                let to = self.new_path();
                write_notes(&self.home, &format!("{to}/.engramory-memory"), "SECRET");
                fs::remove_dir_all(self.home.path(&self.folder)).unwrap();
                self.folder = to;
                self.is_copy = true;
                "move to another disk"
            }
            3 | 4 if self.attached != self.folder => {
                let done = reattach(&self.home, &self.attached, &self.folder);
                assert_eq!(done.is_ok(), self.good_settings.is_none(), "{done:?} after {:?}", self.steps);
                if done.is_ok() {
                    self.attached = self.folder.clone();
                    self.is_copy = false;
                }
                "reattach"
            }
            5 => {
                let name = self.new_path();
                link(&self.home, &name, &self.folder);
                "link"
            }
            6 => match self.good_settings.take() {
                Some(good) => {
                    fs::write(settings, good).unwrap();
                    "mend the settings"
                }
                None => {
                    let good = fs::read_to_string(&settings).unwrap();
                    fs::write(settings, self.random.choice(damaged(&good)).unwrap()).unwrap();
                    self.good_settings = Some(good);
                    "damage the settings"
                }
            },
            7 if self.good_settings.is_none() && !self.is_copy => {
                let session = session_in(&self.home, &self.folder);
                let project = Some(Id::of(self.home.path(&self.folder).to_str().unwrap()));
                let waiting =
                    context::untrusted(&session.snapshot(), &ContextQuery { project, ..Default::default() });
                session.trust_stores(&waiting.unwrap(), true).unwrap();
                "trust what asks for it"
            }
            _ => {
                session_in(&self.home, &self.folder).catch_up().unwrap();
                "catch up"
            }
        }
    }
}

#[test]
fn no_hidden_text_reaches_a_hook_or_a_tool() {
    let seeds = if std::env::var("MEMTEND_STRESS").is_ok_and(|size| size == "full") { 100 } else { 12 };
    for seed in 0..seeds {
        let mut run = Run::begin(seed);
        for _ in 0..8 {
            let step = run.step();
            run.steps.push(step.into());
            let other = run.paths[run.random.usize(..run.paths.len())].clone();
            for folder in [run.folder.clone(), other] {
                let given = given(&run.home, &folder);
                assert!(!given.contains("SECRET"), "in {folder} after {:?}:\n{given}", run.steps);
                // Withholding everything would pass the check above.
                assert_eq!(given.contains("heron public"), run.good_settings.is_none(), "{:?}", run.steps);
            }
        }
    }
}
