//! Files that grow, tear, change and go.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use memtend_core::features::origin::{Follower, Manner};

use super::*;

#[test]
fn a_large_transcript_goes_on_from_a_torn_line_as_if_it_had_been_read_whole() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("Look at the logs").tool("Bash", json!({}), json!("x".repeat(300_000))).ask("Remember the kiln");
    talk.append("not json\n{\"type\":\"of-the-future\"}\n{\"type\":\"user\",\"mess");
    assert_eq!(found(&home, "kiln"), ["a"]);

    talk.append("\n")
        .tool("WebFetch", json!({}), json!({}))
        .save("kiln", "The kiln fires on Fridays.")
        .answer("Saved, potter");
    let origin = why(&home, Kind::Note, "Fridays").origin.unwrap();
    assert_eq!((origin.prompt.as_deref(), origin.manner), (Some("Remember the kiln"), Manner::AfterWeb));
    assert_eq!(found(&home, "kiln potter"), ["a"]);
    assert_eq!(indexed(&home).conversation(origin.turn.unwrap()).unwrap().total, 3);

    home.change(&talk.file(), "Look at the logs", "Look at the dogs");
    talk.ask("And more");
    assert_eq!((found(&home, "logs").len(), found(&home, "dogs").len()), (0, 1));
}

#[test]
fn a_long_line_is_read_and_one_beyond_all_reason_is_passed_over() {
    let home = TestHome::empty();
    let picture = json!({ "type": "image", "source": { "data": "A".repeat(2 << 20) } });
    let words = json!({ "type": "text", "text": "What glaze is this?" });
    for id in ["a", "b"] {
        Talk::new(&home, id).record("user", json!({ "message": { "content": [picture, words] } }));
    }
    Talk::new(&home, "c").ask("The kiln").append(&"A".repeat(17 << 20)).append("\n").answer("It is cold");
    assert_eq!((found(&home, "glaze").len(), found(&home, "kiln cold").len()), (2, 1));
}

#[test]
fn a_write_whose_prompt_was_lost_is_not_given_the_one_before() {
    let home = TestHome::empty();
    Talk::new(&home, "a")
        .ask("Unrelated")
        .ask("Remember the kiln")
        .save("kiln", "The kiln fires on Fridays.");
    home.change(".claude/projects/shop/a.jsonl", "kiln\"}", "");
    assert_eq!(why(&home, Kind::Note, "Fridays").origin.unwrap().prompt, None);
}

#[test]
fn an_origin_outlives_its_transcript_and_the_cache_but_not_its_note() {
    let home = TestHome::empty();
    Talk::new(&home, "a").ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
    Talk::new(&home, "b")
        .on("2026-11-03")
        .ask("Mondays too")
        .save("kiln", "The kiln fires on Mondays and Fridays.");
    let both = why(&home, Kind::Note, "Fridays");
    assert_eq!((&*both.origin.unwrap().conversation, &*both.changed.unwrap().conversation), ("a", "b"));

    home.remove(".claude/projects/shop/a.jsonl");
    assert_eq!(found(&home, "remember"), [""; 0]);
    std::fs::remove_dir_all(home.home().cache()).unwrap();
    let kept = why(&home, Kind::Note, "Fridays").origin.unwrap();
    assert_eq!((kept.prompt.as_deref(), kept.turn), (Some("Remember the kiln"), None));

    home.write(format!("{MEMORY}/kiln.md"), "Written by hand, about another oven.\n");
    let by_hand = why(&home, Kind::Note, "oven");
    assert_eq!((by_hand.origin, by_hand.changed), (None, None));
}

#[test]
fn a_damaged_index_is_built_anew() {
    let home = TestHome::empty();
    Talk::new(&home, "a").ask("Remember the kiln");
    for spared in [0, 4096, 24576] {
        assert_eq!(found(&home, "kiln"), ["a"]);
        let [file] = &cache_files(&home)[..] else { panic!("one index") };
        let mut bytes = std::fs::read(file).unwrap();
        bytes[spared..].fill(7);
        std::fs::write(file, bytes).unwrap();
    }
    assert_eq!(found(&home, "kiln"), ["a"]);
}

#[test]
fn a_running_app_follows_new_turns() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("Remember the glaze").save("glaze", "The glaze needs cone six.");
    let session = Arc::new(home.open());
    let (changed, changes) = mpsc::channel();
    let _follower = Follower::start(session.clone(), move || _ = changed.send(()));
    let wait_for = |kept: usize| {
        while session.conversations_status().unwrap().kept < kept {
            changes.recv_timeout(Duration::from_secs(120)).unwrap();
        }
    };
    wait_for(1);
    talk.ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
    wait_for(2);
    let origin = session.why(find(&session, Kind::Note, "Fridays").id).unwrap().origin.unwrap();
    assert_eq!(origin.prompt.unwrap(), "Remember the kiln");
}
