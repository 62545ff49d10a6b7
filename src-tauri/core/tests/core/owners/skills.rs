//! Whether a skill is loaded, as dsh 0.1.5 and Claude Code 2.1.358 decide it.

use memtend_core::Session;
use memtend_core::features::skills;
use memtend_core::features::skills::SkillQuery;
use memtend_core::features::skills::changes::SkillAction;
use memtend_core::model::{Kind, name_of};

use crate::support::*;

fn skill(name: &str, more: &str) -> String {
    format!("---\nname: {name}\ndescription: Dip\n{more}\n---\nFire.\n")
}

/// Each skill's name and state, with its warnings.
fn states(session: &Session) -> Vec<String> {
    let catalog = session.catalog();
    let mut all = Vec::new();
    for (item, standing) in skills::select(&catalog, &SkillQuery::default()) {
        let mut words = vec![item.title.clone(), name_of(standing.state)];
        words.extend(standing.warnings.iter().map(|warning| warning.key.to_string()));
        all.push(words.join(" "));
    }
    all
}

fn enable(session: &Session, name: &str) {
    session.apply(&SkillAction::Enable { items: targets([&find(session, Kind::Skill, name)]) }).unwrap();
}

#[test]
fn dsh_reads_frontmatter_as_yaml_whatever_the_folder_is_called() {
    let cases = [
        (skill("other-name", ""), "other-name on"),
        (skill("glaze", "license: MIT  # see: LICENSE"), "glaze on"),
        (skill("glaze # for pots", ""), "glaze on"),
        (skill("glaze", "").replace("Dip", "Undo #77"), "glaze on skill-description-cut"),
        (skill("glaze", "").replace("Dip", "Use for: pots"), "glaze skipped skill-flaw-quotes"),
        (skill("glaze", "disable-model-invocation: yes"), "glaze off"),
        (skill("glaze", "disable-model-invocation: \"On\" # for now"), "glaze off"),
        (skill("glaze", "disable-model-invocation: 1"), "glaze off"),
        (skill("glaze", "disable-model-invocation: no"), "glaze on"),
        (skill("glaze", "disable-model-invocation: maybe"), "glaze skipped skill-flaw-switch"),
        (skill("glaze", "userInvocable: true"), "glaze skipped skill-flaw-retired"),
    ];
    for (text, expected) in cases {
        let home = TestHome::with(&[(FACTS, "\n"), (".agents/skills/glaze/SKILL.md", &text)]);
        assert_eq!(states(&home.open()), [expected], "{text}");
    }
}

#[test]
fn a_skill_on_memory_evolves_list_is_off_until_it_is_enabled() {
    let state = ".dsh/memories/skills-state.json";
    let home = TestHome::with(&[
        (".agents/skills/glaze/SKILL.md", &skill("glaze", "")),
        (state, r#"{"disabled":["glaze"],"customDirs":[]}"#),
    ]);
    let session = home.begin();
    assert_eq!(states(&session), ["glaze off"]);
    enable(&session, "glaze");
    assert_eq!(states(&session), ["glaze on"]);
    assert!(!home.read(state).contains("glaze"));
}

#[test]
fn claude_codes_overrides_go_by_the_folders_name() {
    let overrides =
        r#"{"skillOverrides": {"a": "off", "b": "user-invocable-only", "c": "name-only", "e": "off"}}"#;
    let home = TestHome::with(&[(".claude/settings.json", overrides)]);
    for (folder, name) in [("a", "a"), ("b", "b"), ("c", "c"), ("d", "e")] {
        home.write(format!(".claude/skills/{folder}/SKILL.md"), skill(name, ""));
    }
    let session = home.begin();
    assert_eq!(states(&session), ["a off", "b off", "c on", "e on"]);
}

#[test]
fn enabling_removes_the_override_and_leaves_the_other_settings_as_they_are() {
    let file = ".claude/settings.json";
    let secret = "plum-orchard-7731";
    let one_line = format!(r#"{{"env":{{"KEY":"{secret}"}},"skillOverrides":{{"a":"off"}}}}"#);
    let spread = format!(
        "{{\r\n  \"skillOverrides\": {{\r\n    \"a\": \"off\",\r\n    \"b\": \"off\"\r\n  }},\r\n  \"key\": \"{secret}\"\r\n}}\r\n"
    );
    let cases = [
        (&one_line, format!(r#"{{"env":{{"KEY":"{secret}"}}}}"#)),
        (&spread, spread.replace("    \"a\": \"off\",\r\n", "")),
    ];
    for (before, after) in cases {
        let flagged = skill("a", "disable-model-invocation: true");
        let home = TestHome::with(&[(file, before), (".claude/skills/a/SKILL.md", &flagged)]);
        let session = home.begin();
        enable(&session, "a");
        assert_eq!((states(&session), home.read(file)), (vec!["a on".into()], after));
        session.apply(&UNDO).unwrap();
        assert_eq!((states(&session), &home.read(file)), (vec!["a off".into()], before));
    }
}

/// A home with the skill `a` in the project `shop`, which the person's own settings turn off.
fn with_project_skill() -> (TestHome, &'static str) {
    let off = r#"{"skillOverrides": {"a": "off"}}"#;
    let files = [(".claude/settings.json", off), ("shop/.claude/skills/a/SKILL.md", &skill("a", ""))];
    (TestHome::with(&files), off)
}

#[test]
fn enabling_also_removes_a_weaker_override_that_would_take_over() {
    let (home, off) = with_project_skill();
    home.write("shop/.claude/settings.local.json", off);
    let session = home.begin();
    session.add_path(&home.path("shop")).unwrap();
    assert_eq!(states(&session), ["a off"]);
    enable(&session, "a");
    assert_eq!(states(&session), ["a on"]);
}

#[cfg(unix)]
#[test]
fn enabling_follows_no_link_out_of_a_checkout() {
    let (home, off) = with_project_skill();
    home.write("other.json", off);
    std::os::unix::fs::symlink(home.path("other.json"), home.path("shop/.claude/settings.json")).unwrap();
    let session = home.begin();
    session.add_path(&home.path("shop")).unwrap();
    let items = targets([&find(&session, Kind::Skill, "a")]);
    assert!(session.apply(&SkillAction::Enable { items }).is_err());
    assert_eq!([home.read("other.json"), home.read(".claude/settings.json")], [off; 2]);
}
