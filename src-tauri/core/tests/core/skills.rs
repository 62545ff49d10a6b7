//! Installed skills: their shapes, their standing, and the changes made to them.

use std::collections::BTreeMap;

use memtend_core::Session;
use memtend_core::features::skills;
use memtend_core::features::skills::changes::{AddFolder, SkillAction};
use memtend_core::features::skills::{FileQuery, SkillQuery, SkillState};
use memtend_core::model::*;
use memtend_core::text::manifest;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const GLAZE: &str = ".agents/skills/glaze/SKILL.md";
const STATE: &str = ".dsh/memories/skills-state.json";

fn text(name: &str) -> String {
    format!("---\nname: {name}\ndescription: About {name}\n---\nDip.\n\nFire.\n")
}

fn with_skills(folders: &[&str]) -> TestHome {
    let home = TestHome::with(&[(FACTS, "\n")]);
    for folder in folders {
        home.write(format!("{folder}/SKILL.md"), text(folder.rsplit('/').next().unwrap()));
    }
    home
}

/// By the path of each from the home: its state, then its warnings and remarks.
fn standings(home: &TestHome, session: &Session) -> BTreeMap<String, String> {
    let catalog = session.catalog();
    let describe = |(item, standing): (&Item, skills::SkillStanding)| {
        let notes = standing.warnings.iter().chain(&standing.remarks).map(|it| it.key.to_string());
        let path = memtend_core::disk::relative(&item.path, &home.path("")).replace("/SKILL.md", "");
        (path, [name_of(standing.state)].into_iter().chain(notes).collect::<Vec<_>>().join(" "))
    };
    skills::select(&catalog, &SkillQuery::default()).into_iter().map(describe).collect()
}

#[track_caller]
fn assert_standings(home: &TestHome, session: &Session, expected: &[(&str, &str)]) {
    let expected = expected.iter().map(|(path, standing)| (path.to_string(), standing.to_string()));
    assert_eq!(standings(home, session), expected.collect());
}

fn switch(session: &Session, name: &str, on: bool) -> Result<Outcome> {
    let items = targets([&find(session, Kind::Skill, name)]);
    session.apply(&if on { SkillAction::Enable { items } } else { SkillAction::Disable { items } })
}

fn save(skill: &Item, file: &str, base: &str, text: &str) -> SkillAction {
    let (file, base) = (Some(Id::of(file)), Some(base.into()));
    SkillAction::Save { skill: skill.id, file, text: text.into(), base, allow_credential: None }
}

#[test]
fn creating_enabling_and_disabling_match_the_plugin() {
    let ours = ["skill_create", "skill_enable", "skill_disable"];
    let mut cases = vectors("tracks.jsonl");
    cases.retain(|case| ours.iter().any(|op| case["op"]["op"] == *op));
    assert_eq!(cases.len(), 6);
    for case in cases {
        let files = |side: &str| -> BTreeMap<String, String> {
            let top = |path: &str| if path.starts_with("skills/") { ".agents" } else { ".dsh" };
            let all = case[side].as_object().unwrap().iter();
            all.map(|(path, text)| (format!("{}/{path}", top(path)), text.as_str().unwrap().into())).collect()
        };
        let (home, op) = (TestHome::empty(), &case["op"]);
        std::fs::create_dir(home.path(".dsh")).unwrap();
        files("before").iter().for_each(|(path, text)| home.write(path, text));
        let (session, name) = (home.open(), op["name"].as_str().unwrap());
        let outcome = match op["body"].as_str() {
            Some(body) => {
                let direct = op["config"]["skillReviewEnabled"] == true;
                let role = if direct { Role::Skills } else { Role::PendingSkills };
                let store = session.catalog().store_for(role, None).unwrap().id;
                session.apply(&Action::Add {
                    store,
                    fields: Fields { title: Some(name.into()), ..Fields::text(body) },
                })
            }
            None => switch(&session, name, op["op"] == "skill_enable"),
        };
        let mut after = home.snapshot();
        after.retain(|path, _| !path.ends_with('/'));
        assert_eq!((outcome.is_ok(), after), (case["outcome"] == "ok", files("after")), "{}", case["name"]);
    }
}

#[test]
fn odd_frontmatter_is_listed_with_why_it_is_skipped() {
    let long = "x".repeat(1500);
    let forms = format!(
        "name: forms\ndescription: >-\n  Use for: {long}\n  pots\nmetadata: {{\"a\":1}}\nversion: 1.10\ntags:\n  - a: b"
    );
    let home = TestHome::empty();
    for (folder, front) in [
        ("colon", "name: colon\ndescription: Use for: glazing"),
        ("tick", "name: tick\ndescription: `glaze` it"),
        ("quote", "name: quote\ndescription: \"Say \"hi\" twice\""),
        ("nameless", "description: d\nmetadata:\n  name: inner"),
        ("forms", &forms),
        ("glaze", "name: glaze\ndescription: d"),
        ("glaze-v2", "name: glaze\ndescription: d"),
        ("craft/clay/kiln", "name: kiln\ndescription: d"),
    ] {
        home.write(format!(".agents/skills/{folder}/SKILL.md"), format!("---\n{front}\n---\nBody\n"));
    }
    home.write(".agents/skills/bare/SKILL.md", "# Glazing\n");
    home.write(".agents/skills/crlf.md", text("crlf").replace('\n', "\r\n"));
    let session = home.open();
    let expected = [
        (".agents/skills/bare", "skipped skill-flaw-frontmatter"),
        (".agents/skills/colon", "skipped skill-flaw-quotes"),
        (".agents/skills/craft/clay/kiln", "skipped skill-flaw-nested"),
        (".agents/skills/crlf.md", "on"),
        (".agents/skills/forms", "on"),
        (".agents/skills/glaze", "on skill-twin"),
        (".agents/skills/glaze-v2", "on skill-twin"),
        (".agents/skills/nameless", "skipped skill-flaw-missing"),
        (".agents/skills/quote", "skipped skill-flaw-yaml"),
        (".agents/skills/tick", "skipped skill-flaw-quotes"),
    ];
    assert_standings(&home, &session, &expected);
    let description = |name| find(&session, Kind::Skill, name).description().map(String::from);
    assert_eq!(description("colon").as_deref(), Some("Use for: glazing"));
    assert_eq!(description("forms"), Some(format!("Use for: {long} pots")));
    assert_eq!(
        ["bare", "nameless"].map(|name| find(&session, Kind::Skill, name).title),
        ["bare", "nameless"]
    );

    let before = home.snapshot();
    let all = || items(&session, Kind::Skill).iter().map(|item| item.id.into()).collect();
    session.apply(&SkillAction::Disable { items: all() }).unwrap();
    assert!(items(&session, Kind::Skill).iter().all(|item| item.can(Can::Enable)));
    session.apply(&SkillAction::Enable { items: all() }).unwrap();
    home.assert_is(&before);
}

#[test]
fn the_skill_that_an_agent_prefers_shadows_its_namesakes() {
    let home = with_skills(&[
        ".agents/skills/glaze",
        ".agents/skills/kiln",
        ".dsh/skills/glaze",
        ".claude/skills/glaze",
        "shop/.dsh/skills/kiln",
        "shop/.claude/skills/glaze",
    ]);
    let session = home.open();
    session.add_path(&home.path("shop")).unwrap();
    let expected = [
        (".agents/skills/glaze", "shadowed skill-shadowed"),
        (".agents/skills/kiln", "on skill-shadowed-in"),
        (".claude/skills/glaze", "on"),
        (".dsh/skills/glaze", "on"),
        ("shop/.claude/skills/glaze", "shadowed skill-shadowed"),
        ("shop/.dsh/skills/kiln", "on"),
    ];
    assert_standings(&home, &session, &expected);
    let (catalog, query) =
        (session.catalog(), SkillQuery { text: Some("ＫＩＬＮ".into()), ..Default::default() });
    let found = skills::select(&catalog, &query);
    assert_eq!(found.iter().map(|(_, it)| it.state).collect::<Vec<_>>(), [SkillState::On; 2]);
    assert!(session.apply(&SkillAction::Disable { items: targets([found[1].0]) }).is_err());
}

#[test]
fn hermes_turns_skills_off_in_its_settings_alone() {
    let (config, own) = (".hermes/config.yaml", ".hermes/skills/craft/glaze");
    let home = with_skills(&[own, ".hermes/skills/craft/glaze/references/old", ".hermes/team/kiln"]);
    home.write(".hermes/skills/beos/SKILL.md", text("beos").replacen("---\n", "---\nplatforms: [beos]\n", 1));
    let settings =
        "api_key: hush # mine\nskills:\n  external_dirs: [team]\n  platform_disabled: {sms: [kiln]}\n";
    home.write(config, settings);
    let (session, before) = (home.begin(), home.snapshot());
    switch(&session, "glaze", false).unwrap();
    assert_eq!(home.read(config), settings.replace("skills:\n", "skills:\n  disabled:\n    - \"glaze\"\n"));
    assert_eq!(home.read(format!("{own}/SKILL.md")), text("glaze"));
    let expected = [
        (".hermes/skills/beos", "skipped hermes-skill-system"),
        (own, "off"),
        (".hermes/skills/craft/glaze/references/old", "skipped hermes-skill-support"),
        (".hermes/team/kiln", "on hermes-skill-channels"),
    ];
    assert_standings(&home, &session, &expected);
    switch(&session, "glaze", true).unwrap();
    assert_eq!(standings(&home, &session)[own], "on");
    session.apply(&UNDO).and_then(|_| session.apply(&UNDO)).unwrap();
    home.assert_is(&before);
}

#[test]
fn disabling_makes_no_folder_for_an_absent_agent_and_spares_a_broken_list() {
    let home = TestHome::with(&[(GLAZE, &text("glaze"))]);
    switch(&home.open(), "glaze", false).unwrap();
    assert!(!home.path(".dsh").exists());
    home.write(STATE, "{\"disabled\": ");
    let before = home.snapshot();
    assert!(switch(&home.open(), "glaze", true).is_err());
    home.assert_is(&before);
}

#[test]
fn custom_folders_come_and_go_for_each_agent_that_takes_them() {
    let home = with_skills(&["team/glaze", ".hermes/skills/kiln", ".claude/skills/wheel"]);
    let (session, folder) = (home.begin(), home.path("team"));
    let sources = || skills::sources(&session.catalog());
    let takers: Vec<_> = sources().into_iter().filter(|source| source.takes_folders).collect();
    assert_eq!(takers.iter().map(|source| &*source.owner).collect::<Vec<_>>(), ["dsh", "Hermes"]);
    for (taker, list) in takers.iter().zip([STATE, ".hermes/config.yaml"]) {
        let add = |folder| session.apply(&AddFolder { beside: taker.store, folder });
        add(folder.clone()).unwrap();
        assert!(home.read(list).contains("team"));
        assert_eq!(standings(&home, &session)["team/glaze"], "on");
        for refused in ["team", "team/glaze", "", "missing"] {
            assert!(add(home.path(refused)).is_err(), "{refused}");
        }
        assert!(session.apply(&SkillAction::RemoveFolder { store: taker.store }).is_err());
        let store = sources().into_iter().find(|source| source.custom).unwrap().store;
        session.apply(&SkillAction::RemoveFolder { store }).unwrap();
        assert!(!home.read(list).contains("team") && !standings(&home, &session).contains_key("team/glaze"));
    }
    assert_eq!(session.catch_up().unwrap(), []);
    assert!(inbox(&session).is_empty() && folder.join("glaze/SKILL.md").exists());
}

#[test]
fn a_saved_file_is_merged_with_what_changed_under_it() {
    let (home, script) = (with_skills(&[".agents/skills/glaze"]), ".agents/skills/glaze/scripts/run.sh");
    home.write(script, "a\r\n\r\nb\r\n");
    let session = home.begin();
    let glaze = find(&session, Kind::Skill, "glaze");
    let view = skills::skill(&session.catalog(), FileQuery { skill: glaze.id, file: None }).unwrap();
    assert_eq!(view.files.iter().map(|(_, name)| name).collect::<Vec<_>>(), ["SKILL.md", "scripts/run.sh"]);

    home.change(script, "b", "theirs");
    session.apply(&save(&glaze, "scripts/run.sh", "a\r\n\r\nb\r\n", "ours\n\nb\n")).unwrap();
    assert_eq!(home.read(script), "ours\r\n\r\ntheirs\r\n");
    home.change(GLAZE, "Fire.", "Fire twice.");
    let typed = |from, to| save(&glaze, "SKILL.md", &glaze.text, &glaze.text.replace(from, to));
    assert_eq!(session.apply(&typed("Fire.", "Dry.")).unwrap_err().code(), "edit_conflict");
    assert_eq!(session.apply(&typed("name: glaze", "name: Glaze")).unwrap_err().code(), "invalid");
    session.apply(&typed("Dip.", "Pour.")).unwrap();
    assert!(home.read(GLAZE).ends_with("Pour.\n\nFire twice.\n"));
    assert_eq!(session.apply(&save(&glaze, "../other.md", "", "x")).unwrap_err().code(), "not_found");
}

#[cfg(unix)]
#[test]
fn a_linked_skill_counts_once_and_keeps_its_link() {
    use std::os::unix::fs::symlink;
    let home = with_skills(&[".claude/skills/craft/glaze", "dotfiles/kiln", "dotfiles/wheel"]);
    home.write("private.txt", "private");
    for (target, link) in [
        (".claude/skills/craft/glaze/SKILL.md", ".claude/skills/glaze/SKILL.md"),
        (".claude/skills", ".claude/skills/craft/loop"),
        ("dotfiles/kiln/SKILL.md", ".claude/skills/kiln/SKILL.md"),
        ("private.txt", ".claude/skills/kiln/notes.txt"),
        ("dotfiles/wheel", ".claude/skills/wheel"),
    ] {
        std::fs::create_dir_all(home.path(link).parent().unwrap()).unwrap();
        symlink(home.path(target), home.path(link)).unwrap();
    }
    let session = home.begin();
    // The link is what brings the nested skill within the agent's sight.
    let expected =
        [(".claude/skills/glaze", "on"), (".claude/skills/kiln", "on"), (".claude/skills/wheel", "on")];
    assert_standings(&home, &session, &expected);

    switch(&session, "kiln", false).unwrap();
    let kiln = find(&session, Kind::Skill, "kiln");
    assert!(kiln.path.is_symlink() && manifest::is_flagged(&home.read("dotfiles/kiln/SKILL.md")));
    let query = FileQuery { skill: kiln.id, file: Some(Id::of("notes.txt")) };
    assert_eq!(skills::skill(&session.catalog(), query).unwrap().text, None);
    assert!(session.apply(&save(&kiln, "notes.txt", "private", "x")).is_err());
    session.apply(&Action::Delete { items: targets([&find(&session, Kind::Skill, "wheel")]) }).unwrap();
    assert_eq!(home.read("dotfiles/wheel/SKILL.md"), text("wheel"));
}

fn lines() -> impl Strategy<Value = Vec<(String, &'static str)>> {
    let value = prop::sample::select(
        &["1.10", "a: b", "`x`", ">-\n  two\n  lines", "[a, b]", "\n  - 茶", "\"q\" # c"][..],
    );
    let line = (value, prop::sample::select(&["\n", "\r\n"][..]));
    prop::collection::vec(line, 1..8).prop_map(|all| {
        all.into_iter()
            .enumerate()
            .map(|(nth, (value, ending))| (format!("k{nth}: {value}"), ending))
            .collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_flag_and_an_edit_each_touch_only_their_own_line(lines in lines()) {
        let front: String = lines.iter().flat_map(|(line, ending)| [&**line, ending]).collect();
        let text = format!("---\n{front}---\nBody\n");
        let flagged = manifest::with_flag(&text, true);
        prop_assert_eq!(&flagged, &format!("---\n{front}disable-model-invocation: true\n---\nBody\n"));
        prop_assert_eq!(&manifest::with_flag(&flagged, false), &text);
        let typed = text.replace("\r\n", "\n").replace("Body", "New");
        prop_assert_eq!(memtend_core::text::retype::retyped(&text, &typed), text.replace("Body", "New"));
    }
}
