//! Three machines with different paths, random edits, spells offline and kills, against a model of what must survive.
//!
//! Every memory has a tag of its own, and every edit gives it a higher version. A conflict is always answered in
//! favour of keeping, and of the higher version. So a memory that nobody deleted must end up once on every machine in
//! its highest version, and one that was deleted with no edit unknown to the deleter must end up nowhere.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use memtend_core::features::inbox::Why;
use memtend_core::model::policy::Intent;
use regex::Regex;

use super::*;

const TODOS: &str = ".dsh/memories/TODOS-work.md";
const BULLETS: &str = ".openclaw/workspace/MEMORY.md";
const WORDS: [&str; 12] = [
    "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "inlet", "jetty", "knoll",
    "larch",
];

#[derive(Default)]
struct Memory {
    version: u32,
    /// The highest version that somebody has deleted.
    deleted: Option<u32>,
    /// Some machine archived or renamed it, so an edit elsewhere may leave it in two places until the person chooses.
    was_moved: bool,
}

struct World {
    remote: Remote,
    machines: Vec<(Machine, String)>,
    memories: BTreeMap<u32, Memory>,
    rng: Rng,
}

/// The tag and version of each memory that a text holds.
fn tagged(text: &str) -> Vec<(u32, u32)> {
    static TAG: std::sync::LazyLock<Regex> =
        std::sync::LazyLock::new(|| Regex::new(r"tag(\d+) .* v(\d+)\.").unwrap());
    TAG.captures_iter(text).map(|found| (found[1].parse().unwrap(), found[2].parse().unwrap())).collect()
}

fn memories_of(session: &Session) -> Vec<(Item, u32, u32)> {
    let catalog = session.catalog();
    let all = catalog.items_in(|_| true).into_iter().filter(|item| item.kind != Kind::Index);
    let mut found: Vec<_> =
        all.flat_map(|item| tagged(&item.text).pop().map(|(tag, v)| (item.clone(), tag, v))).collect();
    found.sort_by_key(|(item, tag, _)| (*tag, item.archived));
    found
}

impl World {
    fn new(seed: u64) -> Self {
        let remote = Remote::new();
        let machine = |(name, folder): (&str, &str)| {
            let machine = remote.machine(name, &[(FACTS, "\n"), (BULLETS, "# Memory\n")]);
            let notes = machine.project(folder, Some("git@git.example:ada/shop.git"));
            (machine, notes)
        };
        let machines =
            [("laptop", "shop"), ("desktop", "work/acme/shop"), ("server", "srv/店")].map(machine).into();
        Self { remote, machines, memories: BTreeMap::new(), rng: Rng::with_seed(seed) }
    }

    /// An agent saves something, in its own way.
    fn add(&mut self, nth: usize) {
        let tag = self.memories.len() as u32;
        self.memories.insert(tag, Memory::default());
        let words: Vec<String> =
            (0..6).map(|_| format!("{}{}", WORDS[self.rng.usize(..12)], self.rng.u8(..))).collect();
        let text = format!("tag{tag} {} v0.", words.join(" "));
        let (machine, notes) = &self.machines[nth];
        let append = |path: &str, gap: &str, new: String| {
            let old = std::fs::read_to_string(machine.path(path)).unwrap_or_default();
            machine.write(
                path,
                if old.trim().is_empty() { new } else { format!("{}{gap}{new}", old.trim_end()) },
            );
        };
        match self.rng.u8(..7) {
            5 => append(BULLETS, "\n", format!("- {text}\n")),
            6 => append(BULLETS, "\n\n", format!("{text}\n")),
            0 => append(FACTS, "\n§\n", format!("[2026-01-01] {text}\n")),
            1 => append(
                TODOS,
                "\n§\n",
                format!("[2026-01-01 09:00] [id: {tag:08x}] [status: pending]\n{text}\n"),
            ),
            2 => {
                let entity = serde_json::json!({"type": "entity", "name": format!("e{tag}"), "entityType": "thing", "observations": [text]});
                append(GRAPH, "\n", format!("{entity}\n"));
            }
            _ => {
                machine.write(format!("{notes}/n{tag}.md"), note(&format!("n{tag}"), &text));
                append(&format!("{notes}/MEMORY.md"), "\n", format!("- [n{tag}](n{tag}.md) — a note\n"));
            }
        }
    }

    fn change(&mut self, nth: usize) {
        let machine = &self.machines[nth].0;
        let session = machine.begin();
        let mut live = memories_of(&session);
        live.retain(|(item, ..)| !item.archived);
        let Some((item, tag, version)) = self.rng.choice(live) else { return };
        let memory = self.memories.get_mut(&tag).unwrap();
        let items = targets([&item]);
        match self.rng.u8(..8) {
            0 | 1 => {
                session.apply(&Action::Delete { items }).unwrap();
                memory.deleted = memory.deleted.max(Some(version));
            }
            2 if item.can(Can::Archive) => {
                session.apply(&Action::Archive { items }).unwrap();
                memory.was_moved = true;
            }
            3 if item.kind == Kind::Note => {
                let mut fields = Fields::default();
                fields.note.name = Some(format!("n{tag}-{}", self.rng.u32(..)));
                session.apply(&edit(&item, fields)).unwrap();
                memory.was_moved = true;
            }
            choice => {
                memory.version += 1;
                let old = item.text.trim();
                let new = old.replace(&format!(" v{version}."), &format!(" v{}.", memory.version));
                if choice % 2 == 0 && item.kind != Kind::Entity {
                    session.apply(&edit(&item, Fields::text(new))).unwrap();
                } else {
                    machine.change(item.path.to_str().unwrap(), old, &new);
                }
            }
        }
    }

    /// Gives how many rows it answered.
    fn answer(&self, nth: usize) -> usize {
        let machine = &self.machines[nth].0;
        let rows = machine.held();
        for row in &rows {
            let session = machine.begin();
            let snapshot = session.snapshot();
            let proposal = snapshot.marks.proposal(row.row.id).unwrap();
            let version = |item: &Item| tagged(&item.text).pop().map(|(_, version)| version);
            let takes_theirs = row.why != Why::Conflict
                || proposal.intent != Intent::Delete
                    && version(&proposal.item) > proposal.before.as_ref().and_then(version);
            // A row that is out of date is left for the next round to renew.
            let target = Target::from(row.row.id);
            let is_as_shown = session.plan(&Action::Approve { items: vec![target.into()] }).is_ok();
            if is_as_shown && takes_theirs {
                session.apply(&Action::Approve { items: vec![target.into()] }).unwrap();
            } else if is_as_shown {
                session.apply(&Action::Reject { items: vec![target] }).unwrap();
            }
        }
        rows.len()
    }

    fn sync_offline(&self, nth: usize) {
        let away = self.remote.path().with_extension("away");
        std::fs::rename(self.remote.path(), &away).unwrap();
        assert!(self.machines[nth].0.open().sync().is_err());
        std::fs::rename(away, self.remote.path()).unwrap();
    }

    /// Dies at a step of the write path, or during a push, which may land all the same.
    fn sync_and_die(&mut self, nth: usize) {
        let machine = &self.machines[nth].0;
        if self.rng.bool() {
            let tip = || self.remote.git(&["for-each-ref", "--format=%(objectname)"]);
            let state = machine.home().data.join("sync/state.json");
            let pushing = || {
                let state: serde_json::Value =
                    serde_json::from_slice(&std::fs::read(&state).unwrap()).unwrap();
                state["pushing"]
                    .as_array()
                    .unwrap()
                    .last()
                    .map(|it| it["commit"].as_str().unwrap().to_owned())
            };
            let before = tip();
            self.remote.git(&["config", "receive.hideRefs", "refs/heads"]);
            let failed = machine.open().sync().is_err();
            self.remote.git(&["config", "--unset", "receive.hideRefs"]);
            if failed && self.rng.bool() {
                let commit = format!("{}:refs/heads/memtend", pushing().unwrap());
                git(
                    &state.with_file_name("clone"),
                    &["push", "--quiet", self.remote.path().to_str().unwrap(), &commit],
                );
                assert_ne!(tip(), before);
            }
            return;
        }
        let steps_left = AtomicUsize::new(self.rng.usize(1..10));
        let session = machine.open().with_tripwire(Box::new(move |_| {
            if steps_left.fetch_sub(1, Ordering::Relaxed) == 1 {
                resume_unwind(Box::new("killed"));
            }
            Ok(())
        }));
        if let Ok(done) = catch_unwind(AssertUnwindSafe(|| session.sync())) {
            done.unwrap();
        }
    }

    fn come_to_rest(&self) {
        for _ in 0..12 {
            let mut is_at_rest = true;
            for nth in 0..self.machines.len() {
                let report = self.machines[nth].0.sync();
                is_at_rest &= self.answer(nth) == 0 && !report.pushed && report.operation.is_none();
            }
            if is_at_rest {
                return;
            }
        }
        panic!("the machines never come to rest");
    }

    fn check(&self) {
        let files = |(machine, notes): &(Machine, String)| {
            let mut files = machine.files(notes);
            let archives = [".dsh/memories/MEMORY-archive.md", ".openclaw/workspace/MEMORY-archive.md"];
            for path in [FACTS, BULLETS, TODOS, GRAPH].into_iter().chain(archives) {
                files.insert(path.into(), std::fs::read_to_string(machine.path(path)).unwrap_or_default());
            }
            files.retain(|_, text| !text.trim().is_empty());
            files
        };
        let first = files(&self.machines[0]);
        for other in &self.machines[1..] {
            assert_eq!(files(other), first, "{} differs", other.0.name);
        }

        let found = memories_of(&self.machines[0].0.open());
        for (tag, memory) in &self.memories {
            let copies: Vec<_> = found.iter().filter(|(_, own, _)| own == tag).collect();
            let versions: BTreeSet<u32> = copies.iter().map(|(.., version)| *version).collect();
            match memory.deleted {
                None => assert_eq!(versions.last(), Some(&memory.version), "tag{tag} was lost: {first:#?}"),
                Some(0) if memory.version == 0 && !memory.was_moved => {
                    assert!(copies.is_empty(), "tag{tag} was revived: {first:#?}");
                }
                Some(deleted) if deleted < memory.version => {
                    assert_eq!(
                        versions.last(),
                        Some(&memory.version),
                        "an edit of tag{tag} was lost: {first:#?}"
                    );
                }
                // An edit that the deleter had not seen may have been kept.
                Some(_) => {}
            }
            let may_be_in_two_places = memory.was_moved && memory.version > 0;
            assert!(copies.len() <= 1 || may_be_in_two_places, "tag{tag} was doubled: {first:#?}");
        }
    }
}

#[test]
fn three_machines_converge_with_nothing_lost_doubled_or_revived() {
    let is_full = std::env::var("MEMTEND_STRESS").is_ok_and(|stress| stress == "full");
    let first: u64 = std::env::var("MEMTEND_SEED").map_or(0, |seed| seed.parse().unwrap());
    for seed in (first..).take(if is_full { 200 } else { 2 }) {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for _ in 0..70 {
            let nth = world.rng.usize(..3);
            match world.rng.u8(..20) {
                0..4 => world.add(nth),
                4..11 => world.change(nth),
                11..15 => _ = world.machines[nth].0.sync(),
                15 => world.sync_offline(nth),
                16..19 => world.sync_and_die(nth),
                _ => _ = world.answer(nth),
            }
        }
        world.come_to_rest();
        world.check();
    }
}
