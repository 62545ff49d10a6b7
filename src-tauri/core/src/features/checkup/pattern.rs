//! The patterns by which the checks read a sentence.

use regex::Regex;

/// `\b` lies between ASCII words, so an English word is found though Chinese touches it.
pub fn exact_case(pattern: &str) -> Regex {
    Regex::new(&pattern.replace(r"\b", r"(?-u:\b)")).expect("the pattern is valid")
}

pub fn any_case(pattern: &str) -> Regex {
    exact_case(&format!("(?i){pattern}"))
}

/// Any of some whole English words, or of some Chinese ones, each list parted by bars.
pub fn any_word(english: &str, chinese: &str) -> Regex {
    any_case(&format!(r"\b(?:{english})\b|{chinese}"))
}
