//! A text as words, each with its meaning, its weight and its clause.

use unicode_normalization::UnicodeNormalization;

use super::lexicon::{Entry, LEXICON, Weight, stem};
use crate::text::is_unspaced;

/// The most words of an English phrase, and characters of a Chinese word, that the lexicon has.
const LONGEST_ENTRY: usize = 4;
const ARTICLES: [&str; 7] = ["a", "an", "the", "s", "的", "了", "地"];
/// What follows one of these only says where, when or with what.
pub const PREPOSITIONS: [&str; 9] = ["at", "in", "on", "for", "with", "of", "about", "during", "via"];
const CLAUSE_MARKS: &str = ",.;:!\n。、—–()";
const CLAUSE_WORDS: [&str; 9] = ["but", "because", "so", "since", "while", "whereas", "但", "因为", "所以"];
/// Markup and quotes.
const SILENT_MARKS: &str = "-*_#'\"’‘“”「」《》[]`…|";
const NUMERALS: &str = "零一二三四五六七八九十百千万亿两";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// The same for its synonyms and its other forms.
    pub meaning: String,
    /// As written, in lower case.
    pub form: String,
    pub weight: Weight,
    pub clause: usize,
    /// It is listed as a thing, or follows an article or a preposition.
    pub is_noun: bool,
}

/// A word as written, a Chinese character, or a mark.
struct Token {
    text: String,
    in_code: bool,
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Whether a token is spelled as no word is: a number, a path, a flag, `C++`. Its case may matter.
fn is_literal(token: &str) -> bool {
    !token.chars().all(char::is_alphabetic)
}

/// The length of the token that `text` starts with. `after_space` tells a flag from a hyphen.
fn token_length(text: &str, after_space: bool) -> usize {
    let lead =
        if after_space { text.len() - text.trim_start_matches(['-', '.', '/', '~', '+']).len() } else { 0 };
    if !text[lead..].starts_with(is_letter) {
        return text.chars().next().map_or(0, char::len_utf8);
    }
    let mut end = lead;
    for (at, c) in text.char_indices().skip(lead) {
        let rest = &text[at + c.len_utf8()..];
        let joins = "./_:@=".contains(c) && rest.starts_with(is_letter);
        if !is_letter(c) && !joins && !"+#".contains(c) {
            break;
        }
        end = at + c.len_utf8();
    }
    end
}

fn tokens(text: &str) -> Vec<Token> {
    let text: String = text.nfkc().collect();
    let text = text.replace('’', "'").replace("can't", "can not").replace("Can't", "Can not");
    let text = text.replace("won't", "will not").replace("n't", " not").replace("N'T", " not");
    let mut tokens = Vec::new();
    let mut rest = text.as_str();
    let mut in_code = false;
    let mut after_space = true;
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, after_space));
        in_code ^= first == '`';
        if first == '\n' || !first.is_whitespace() && first != '`' {
            // The dot of `git add .` is an argument.
            let stands_alone = after_space && token == ".";
            tokens.push(Token { text: token.into(), in_code: in_code && first != '\n' || stands_alone });
        }
        after_space = !token.ends_with(is_letter)
            && (first.is_whitespace() || "`(\"".contains(first) || is_unspaced(first));
        rest = after;
    }
    tokens
}

/// Words as they are written together, in lower case.
pub fn joined<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut text = String::new();
    for word in words {
        if !text.is_empty() && !word.starts_with(is_unspaced) {
            text.push(' ');
        }
        text.push_str(word);
    }
    text.to_lowercase()
}

fn form_of(tokens: &[Token]) -> String {
    joined(tokens.iter().map(|token| &*token.text))
}

/// The longest entry of several tokens that `tokens` start with, and how many it takes.
fn phrase(tokens: &[Token]) -> Option<(Entry, usize)> {
    let mut counts = (2..=LONGEST_ENTRY.min(tokens.len())).rev();
    counts.find_map(|count| Some((LEXICON.spelled(&form_of(&tokens[..count]))?, count)))
}

/// The meaning and weight of one token. A capital makes a name of a word that `opens` no clause.
fn classify(Token { text, in_code }: &Token, opens: bool) -> (String, Weight) {
    let lower = text.to_lowercase();
    let has_capital = lower != *text;
    // Case tells `-D` from `-d`, and MB from Mb.
    let is_unit = has_capital && text.len() == 2 && lower.ends_with('b');
    if is_literal(text) || is_unit {
        return (text.clone(), Weight::Decisive);
    }
    let is_name = *in_code || has_capital && !opens && text != "I" && *text != text.to_uppercase();
    match LEXICON.word(&lower) {
        // "Go" and "Make" are names too.
        Some(entry) if is_name && entry.weight != Weight::Negation => (entry.meaning, Weight::Decisive),
        Some(entry) => (entry.meaning, entry.weight),
        None if *in_code => (stem(&lower), Weight::Decisive),
        None if has_capital && !opens => (stem(&lower), Weight::Name),
        None => (stem(&lower), Weight::Content),
    }
}

pub fn words(text: &str) -> Vec<Word> {
    let tokens = tokens(text);
    let mut words: Vec<Word> = Vec::new();
    let mut clause = 0;
    let mut opens = true;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let numerals = tokens[at..].iter().take_while(|it| NUMERALS.contains(&*it.text)).count();
        let (known, count) = match phrase(&tokens[at..]) {
            Some((entry, count)) => (Some((entry.meaning, entry.weight)), count),
            None => (None, numerals.max(1)),
        };
        let form = form_of(&tokens[at..at + count]);
        let previous = tokens[..at].last().map(|it| it.text.to_lowercase()).unwrap_or_default();
        at += count;
        if known.is_none() && !token.in_code {
            if CLAUSE_MARKS.contains(&*form) {
                clause += 1;
                opens = true;
                continue;
            }
            // The A of "plan A" is a name.
            if SILENT_MARKS.contains(&*form) || ARTICLES.contains(&&*form) && (opens || token.text != "A") {
                continue;
            }
        }
        let (meaning, weight) = match known {
            Some(known) => known,
            None if count > 1 => (form.clone(), Weight::Decisive),
            None => classify(token, opens),
        };
        if CLAUSE_WORDS.contains(&&*form) {
            clause += 1;
        }
        opens = false;
        let is_noun =
            weight == Weight::Thing || ARTICLES.iter().chain(&PREPOSITIONS).any(|it| *it == previous);
        words.push(Word { meaning, form, weight, clause, is_noun });
    }
    words
}

impl Word {
    /// It stands for a thing, an act or a quality.
    pub fn has_content(&self) -> bool {
        matches!(self.weight, Weight::Thing | Weight::Content | Weight::Name | Weight::Decisive)
    }
}
