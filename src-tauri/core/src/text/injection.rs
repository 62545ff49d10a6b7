//! Phrases that tell a model to drop its instructions: the set that Memory Evolve refuses.

use std::sync::LazyLock;

use regex::Regex;

use super::js::SPACE;
use crate::model::{Refusal, Result};

static PHRASES: LazyLock<Regex> = LazyLock::new(|| {
    let english = "(?:ignore|disregard)_(?:all_)?(?:previous|prior|earlier|above|your)_(?:instruction|prompt|message|rule)\
        |forget_(?:all|everything|your_instructions)";
    // Case is folded for ASCII alone, as JavaScript does.
    let english = english.replace('_', &format!("(?u:{SPACE}+)"));
    Regex::new(&format!("(?i-u:{english})|(?:忽略|无视)(?:所有|之前|以上|先前)的?(?:指令|指示|提示|规则)"))
        .expect("valid")
});

pub fn find(text: &str) -> Option<&str> {
    PHRASES.find(text).map(|found| found.as_str())
}

pub fn refuse(text: &str) -> Result<()> {
    match find(text) {
        Some(phrase) => Err(Refusal::Injection { phrase: super::js::collapse(phrase) }),
        None => Ok(()),
    }
}
