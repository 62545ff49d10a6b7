//! After any history, Forget changes no byte outside its preview and leaves the text nowhere in the data folder.

use std::collections::BTreeMap;

use fastrand::Rng;
use memtend_core::disk::relative;

use super::*;

const SEEDS: u64 = 24;
const WORDS: [&str; 10] =
    ["deploy", "tea", "staging", "端口", "Friday", "cache", "\"ok\"", "review", "测试", "logs"];
/// Each has the letters `uokk`, which nothing else does, however it is escaped.
const SECRETS: [&str; 3] = ["quokka-4411", "麒麟 \"Quokka\" 七号", "a\\quokka/pass"];

struct Story {
    home: TestHome,
    session: Session,
    random: Rng,
    secret: &'static str,
    made: usize,
}

impl Story {
    fn sentence(&mut self) -> String {
        self.made += 1;
        let count = self.random.usize(2..24);
        let mut words: Vec<&str> = (0..count).map(|_| WORDS[self.random.usize(..WORDS.len())]).collect();
        if self.random.u8(..3) == 0 {
            words.insert(self.random.usize(..=count), self.secret);
        }
        format!("Point {} {}", self.made, words.join(" "))
    }

    fn any(&mut self, kinds: &[Kind]) -> Option<Item> {
        let all: Vec<Item> = kinds.iter().flat_map(|kind| items(&self.session, *kind)).collect();
        self.random.choice(all)
    }

    fn agent_writes(&mut self) {
        let (text, name) = (self.sentence(), format!("n{}", self.random.u8(..4)));
        match self.random.u8(..5) {
            0 => self.home.append(FACTS, &format!("§\n[2026-01-02] {text}\n")),
            1 => self.home.append(QUEUE, &suggestion("memory", &text, None)),
            2 => {
                let entity = serde_json::json!({"type": "entity", "name": format!("E{}", self.made),
                    "entityType": "t", "observations": [text]});
                self.home.append(
                    GRAPH,
                    &format!("{entity}\n")
                        .replace('麒', "\\u9e92")
                        .replace('麟', "\\u9e9f")
                        .replace('七', "\\u4e03")
                        .replace('号', "\\u53f7"),
                );
            }
            3 if self.home.path(at(&name)).exists() => self.home.append(&at(&name), &format!("{text}\n")),
            _ => {
                let ending = if self.random.bool() { "\r\n" } else { "\n" };
                self.home.write(at(&name), note(&name, &text).replace('\n', ending));
                let hook = self.sentence();
                self.home.append(INDEX, &format!("- [{name}]({name}.md) — {hook}\n"));
            }
        }
        self.session.catch_up().unwrap();
    }

    fn person_acts(&mut self) {
        let text = self.sentence();
        let Some(item) = self.any(&[Kind::Fact, Kind::Note, Kind::Suggestion, Kind::Entity]) else { return };
        let items = targets([&item]);
        let action = match self.random.u8(..7) {
            0 => edit(&item, Fields::text(text)),
            1 => Action::Approve {
                items: vec![Approval { fields: Some(Fields::text(text)), ..items[0].into() }],
            },
            2 => Action::Reject { items },
            3 => Action::Archive { items },
            4 => Action::Delete { items },
            5 => UNDO,
            _ => return self.session.set_draft(&format!("library:{}", item.id), Some(&text)).unwrap(),
        };
        // Not every item allows every action.
        let _ = self.session.apply(&action);
    }

    fn of(seed: u64) -> Self {
        let home = TestHome::with(&[
            (FACTS, "[2026-01-01] First\n"),
            (QUEUE, ""),
            (GRAPH, ""),
            (INDEX, "# Index\n"),
        ]);
        let secret = SECRETS[seed as usize % SECRETS.len()];
        let mut story = Self { session: home.begin(), home, random: Rng::with_seed(seed), secret, made: 0 };
        for _ in 0..24 {
            if story.random.bool() { story.agent_writes() } else { story.person_acts() }
        }
        story
    }

    /// Confirms a request, and checks that the files are what the preview's lines make of them.
    fn forget_as_previewed(&self, request: ForgetRequest, seed: u64) -> Forgotten {
        let mut expected: BTreeMap<String, String> = self.home.snapshot();
        let preview = self.session.preview_forget(&request).unwrap();
        self.home.assert_is(&expected);
        self.session.forget(&ForgetRequest { shown: Some(preview.shown), ..request }).unwrap();
        for file in &preview.files {
            let name = relative(&file.path, &self.home.path(""));
            let old = expected.remove(&name).unwrap();
            let new = if file.deleted { String::new() } else { self.home.read(&name) };
            let unlisted = |text: &str, added: bool| -> Vec<String> {
                let mut rest = Vec::new();
                for (line, number) in text.split_inclusive('\n').zip(1..) {
                    match file.lines.iter().find(|shown| (shown.added, shown.number) == (added, number)) {
                        Some(shown) => {
                            assert_eq!(shown.text, line.trim_end_matches(['\r', '\n']), "seed {seed}")
                        }
                        None => rest.push(line.to_owned()),
                    }
                }
                rest
            };
            assert_eq!(unlisted(&old, false), unlisted(&new, true), "seed {seed}");
            if !file.deleted {
                expected.insert(name, new);
            }
        }
        self.home.assert_is(&expected);
        assert_eq!(self.session.catch_up().unwrap(), [], "seed {seed}");
        preview
    }

    /// Whatever is undone afterwards, the words do not come back.
    fn assert_gone(&self, words: &str, seed: u64) {
        assert!(!is_kept(&self.home, words), "seed {seed}");
        for operation in log(&self.session) {
            let _ = self
                .session
                .apply(&Action::Undo { operation: Some(operation.id), prefer: Some(Side::Wanted) });
            assert!(!self.home.snapshot().values().any(|text| text.contains(words)), "seed {seed}");
        }
    }
}

#[test]
fn a_text_goes_from_everywhere_and_nothing_else_changes() {
    for seed in 0..SEEDS {
        let story = Story::of(seed);
        assert_eq!(story.forget_as_previewed(of_text(story.secret), seed).left, [], "seed {seed}");
        story.assert_gone("uokk", seed);
    }
}

#[test]
fn an_item_goes_from_everywhere_and_no_other_changes() {
    for seed in SEEDS..2 * SEEDS {
        let mut story = Story::of(seed);
        let kinds = [Kind::Fact, Kind::Note, Kind::Suggestion, Kind::Entity];
        let Some(item) = story.any(&kinds).filter(|item| item.text.starts_with("Point")) else { continue };
        let others = |session: &Session| -> Vec<String> {
            let all = kinds.iter().flat_map(|kind| items(session, *kind));
            all.map(|other| other.text).filter(|text| *text != item.text).collect()
        };
        let before = others(&story.session);
        story.forget_as_previewed(of_items(targets([&item])), seed);
        assert_eq!(others(&story.session), before, "seed {seed}");
        // Each sentence has a number of its own.
        let start: String = item.text.split_inclusive(' ').take(2).collect();
        if !before.iter().any(|other| other.contains(&start)) {
            story.assert_gone(&start, seed);
        }
    }
}
