//! Summaries that released builds stored can still be worded.

use memtend_core::Words;
use memtend_core::model::{Language, Phrase};

use crate::support::repository;

#[test]
fn every_stored_message_is_worded_from_the_arguments_that_were_stored_with_it() {
    let list = std::fs::read_to_string(repository().join("tests/data/format-1/stored-messages.txt")).unwrap();
    for language in [Language::English, Language::Chinese] {
        let words = Words::new(language);
        for line in list.lines() {
            let mut parts = line.split(' ').map(String::from);
            let mut phrase = Phrase::new(parts.next().unwrap());
            phrase.args.extend(parts.map(|name| (name.into(), 2.into())));
            assert!(words.has(&phrase.key), "{language:?} has lost {line}");
            // Fluent shows an argument that it lacks as {$name}.
            assert!(!words.say(&phrase).contains("{$"), "{language:?} needs more than {line}");
        }
    }
}
