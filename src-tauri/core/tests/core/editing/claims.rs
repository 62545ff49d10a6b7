//! A changed claim is offered wherever the model reads it.

use super::*;

/// What is proposed for a description when the text changes, and whether that is sure.
fn proposed(old: &str, new: &str, description: &str) -> Option<(String, bool)> {
    let home = home_with_note("Zzz", "zzz", description, old);
    let session = home.open();
    let repeats = session.repeats(&typed(the_note(&session).id, Part::Text, old, new)).unwrap();
    assert!(repeats.iter().all(|repeat| repeat.part == Part::Description));
    repeats.into_iter().next().map(|repeat| (repeat.proposed, repeat.sure))
}

fn save_everywhere(session: &Session, mut edit: Edit) {
    for repeat in session.repeats(&edit).unwrap() {
        assert!(repeat.sure, "{repeat:?}");
        repeat.add_to(&mut edit);
    }
    save(session, edit).unwrap();
}

#[test]
fn a_notes_title_index_line_and_description_follow_in_one_operation() {
    let home = home_with_note(
        "Heroku deploys",
        "push to heroku",
        "We host on Heroku",
        "Deploy to Heroku. Tag first.",
    );
    let (session, before) = (home.begin(), home.snapshot());
    let note = the_note(&session);
    save_everywhere(&session, typed(note.id, Part::Text, &note.text, "Deploy to Fly.io. Tag first."));
    assert_eq!(home.read(INDEX), "- [Fly.io deploys](deploy.md) — push to fly.io\n");
    assert_eq!(
        home.read(NOTE),
        "---\nname: deploy\ndescription: We host on Fly.io\n---\n\nDeploy to Fly.io. Tag first.\n"
    );
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_facts_summary_follows() {
    let home =
        TestHome::with(&[(FACTS, "[2026-01-01] [summary:Staging on 5432]\nThe staging port is 5432\n")]);
    let session = home.begin();
    let fact = find(&session, Kind::Fact, "staging");
    save_everywhere(&session, typed(fact.id, Part::Text, &fact.text, "The staging port is 6543"));
    assert_eq!(home.read(FACTS), "[2026-01-01] [summary:Staging on 6543]\nThe staging port is 6543\n");
}

#[test]
fn changes_of_each_shape_are_carried_over() {
    let cases = [
        ["Listen on 80, not 8080.", "Listen on 443, not 8080.", "Ports 80 and 8080", "Ports 443 and 8080"],
        ["We run Python 3.11 here.", "We run Python 3.12 here.", "Needs 3.11", "Needs 3.12"],
        ["Deploy on Fridays.", "Never deploy on Fridays.", "Deploy on Fridays", "Never deploy on Fridays"],
        [
            "Do not mock the database.",
            "Do mock the database.",
            "Tests: not mock anything",
            "Tests: mock anything",
        ],
        [
            "Please mock the database.",
            "Please never mock the database.",
            "Rule: please mock it",
            "Rule: please never mock it",
        ],
        ["Caching is enabled in CI.", "Caching is disabled in CI.", "CI cache enabled", "CI cache disabled"],
        [
            "Use npm here.\nThe npm cache is big.",
            "Use pnpm here.\nThe npm cache is big.",
            "Always use npm",
            "Always use pnpm",
        ],
        ["部署在阿里云，周五不发布。", "部署在腾讯云，周五不发布。", "服务跑在阿里云上", "服务跑在腾讯云上"],
        [
            "The team deploys to Heroku.",
            "Releases ship through Fly.",
            "Heroku is our host",
            "Releases ship through Fly",
        ],
        ["Use tabs.", "Use tabs, except in YAML.", "Use tabs.", "Use tabs, except in YAML."],
    ];
    for [old, new, description, expected] in cases {
        assert_eq!(proposed(old, new, description), Some((expected.into(), true)), "{old} → {new}");
    }
}

#[test]
fn a_change_that_is_about_something_else_leaves_the_description_alone() {
    let cases = [
        ["Deploy to Heroku.", "Deploy to Heroku.\nNever on Fridays.", "Deploy to Heroku"],
        ["Deploy to Heroku.", "Deploy to Heroku. Tag first.", "Deploy to Heroku."],
        ["Deploy to Heroku.", "Tag first. Deploy to Heroku.", "Deploy to Heroku"],
        ["Deploy to Heroku.\nAsk the lead.", "Deploy to Heroku.\nAsk a lead.", "All the Heroku steps"],
        ["Redis caches.\nRedis queues jobs.", "Redis caches.\nKafka queues jobs.", "Notes on Redis"],
        [
            "Commits are short, in English, without emoji.\nI write a draft only when somebody has explicitly asked for one.",
            "Commits are short, in English, without emoji.",
            "Draft commits: short, English, emoji",
        ],
        ["Port 80.", "Port 443.", "The proxy is on 8080"],
    ];
    for [old, new, description] in cases {
        assert_eq!(proposed(old, new, description), None, "{old} → {new}");
    }
}

#[test]
fn what_cannot_be_worked_out_is_shown_and_not_changed() {
    let removed = proposed("Tag first.\nThen push to Heroku.", "Tag first.", "Tag, and Heroku");
    assert_eq!(removed, Some(("Tag, and Heroku".into(), false)));
    let reversed = proposed("Friday deploys are fine.", "Friday deploys are not fine.", "OK on Friday");
    assert_eq!(reversed, Some(("OK on Friday".into(), false)));
}

#[test]
fn a_changed_description_is_offered_to_the_text_and_carried_to_an_equal_index_line() {
    let home = home_with_note("Deploy", "We use Heroku", "We use Heroku", "Push to Heroku.");
    let session = home.open();
    let edit = typed(the_note(&session).id, Part::Description, "We use Heroku", "We use Fly");
    let repeats = session.repeats(&edit).unwrap();
    assert_eq!(
        repeats.iter().map(|repeat| (repeat.part, &*repeat.proposed, repeat.sure)).collect::<Vec<_>>(),
        [(Part::Text, "Push to Fly.", false), (Part::Hook, "We use Fly", true)]
    );
}

/// Every pair of some awkward texts, with each as the description.
#[test]
fn any_change_can_be_compared_with_any_description() {
    let texts = [
        "a",
        "not",
        "Go. Not go",
        "b. a b.",
        "不用 [[x|y]] 了。",
        "1.5, not 1.5.",
        "- x\n- not y z",
        "x y z…",
        ". .",
    ];
    let home = TestHome::empty();
    for (nth, description) in texts.iter().enumerate() {
        let description = serde_json::json!(description.replace('\n', " "));
        home.write(format!("{NOTES}/n{nth}.md"), format!("---\ndescription: {description}\n---\n\nText\n"));
    }
    home.write(INDEX, "");
    let session = home.open();
    let notes = items(&session, Kind::Note);
    assert_eq!(notes.len(), texts.len());
    for note in &notes {
        for old in texts.into_iter().chain([""]) {
            for new in texts.into_iter().chain([""]) {
                let repeats = session.repeats(&typed(note.id, Part::Text, old, new)).unwrap();
                assert!(old != new || repeats.is_empty());
                assert!(repeats.iter().all(|repeat| !repeat.sure || !repeat.proposed.trim().is_empty()));
            }
        }
    }
}

#[test]
fn a_hook_follows_where_it_stands_on_any_shape_of_line() {
    let shapes = [
        "- [Other](other.md) — about Heroku · [Deploy](deploy.md) — push to HOST · [Third](third.md)\n",
        "- ★★ [**Deploy**](deploy.md) — push to HOST\n",
        "\u{feff}- Infra: [Deploy](deploy.md)：push to HOST\r\n- More\r\n",
        "| Note | About |\n| --- | --- |\n| [Deploy](deploy.md) | push to HOST |\n",
    ];
    for shape in shapes {
        let home = home_with_note("", "", "Steps", "Deploy to Heroku.");
        home.write(INDEX, shape.replace("HOST", "Heroku"));
        let session = home.begin();
        let note = the_note(&session);
        save_everywhere(&session, typed(note.id, Part::Text, &note.text, "Deploy to Render."));
        assert_eq!(home.read(INDEX), shape.replace("HOST", "Render"));
    }
}

#[test]
fn a_small_word_is_changed_only_in_the_claim_that_it_was_changed_in() {
    let change = |description| proposed("The API is slow today.", "The API was slow today.", description);
    assert_eq!(change("The API is in Go"), None);
    assert_eq!(change("Our API is slow"), Some(("Our API was slow".into(), true)));
}
