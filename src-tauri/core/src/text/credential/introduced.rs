//! Secrets that the words before them give away: `password: …`, `--token …`, `redis://user:…@host`.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use regex::Regex;

use super::Credential;
use super::shape::{Context, is_call, is_secret};

/// The words `IS`, `SPACE` and `QUOTE` stand for the pieces below.
const INTRODUCTIONS: &[&str] = &[
    r"(?<bearer>\bBearer +|(?i:authorization):QUOTE Basic +|hooks\.slack\.com/(?:services|workflows|triggers)/)",
    r"(?<password>(?i:pass(?:word|wd|phrase)|pwd|_pass)IS|(?u:密码|口令)(?:IS|SPACE+QUOTE)|--password +QUOTE)",
    r"(?:(?i:secret|token|(?:api|access|private|secret)[ _-]?key)|(?u:密钥|令牌))IS|--(?:token|api-key) +QUOTE",
    r" (?:-u|--user) +QUOTE[\w.@-]+:|\bmysql\w*(?: +[\w.=:@-]+)*? +-pQUOTE",
];
/// In the order that they are put in.
const PIECES: [(&str, &str); 3] = [
    (
        "IS",
        r"(?i:_(?:key|base|value))*(?: for [\w-]+| \([\w -]+\))?QUOTESPACE*(?:(?: is\b|(?u:是|为))SPACE*(?u:[:：]?)|(?u:[:：=|]))QUOTESPACE*QUOTE",
    ),
    ("SPACE", r"(?u:[ \t\u{a0}\u{3000}])"),
    ("QUOTE", r#"(?u:["'`*“”‘’「」]*)"#),
];
/// Every introduction has one of these. Most new text has none, and its write need not wait for the pattern to compile.
const KEYWORDS: &[&str] = &[
    "bearer",
    "basic",
    "hooks.slack",
    "pass",
    "pwd",
    "secret",
    "token",
    "key",
    "curl",
    "mysql",
    "密码",
    "口令",
    "密钥",
    "令牌",
];
const QUOTES: [(char, char); 6] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('「', '」')];
const SHORTEST: usize = 8;
const SHORTEST_BEARER: usize = 16;
const LONGEST_VALUE: usize = 8 << 10;
/// What is longer between two quotes, or has more words, is a sentence.
const LONGEST_QUOTED: usize = 200;
const MOST_WORDS: usize = 6;

static HAS_KEYWORD: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder().ascii_case_insensitive(true).build(KEYWORDS).expect("they are few")
});

static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = PIECES.iter().fold(INTRODUCTIONS.join("|"), |all, (name, piece)| all.replace(name, piece));
    Regex::new(&format!("(?-u){pattern}")).expect("valid")
});

/// The start of `text`, up to a space, a quote or the edge of a table's cell.
fn word_at(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_graphic() || matches!(c, '"' | '\'' | '`' | '|'));
    &text[..end.unwrap_or(text.len())]
}

/// What stands between the quote that ends an introduction and the one that closes it.
fn quoted<'a>(introduction: &str, rest: &'a str) -> Option<&'a str> {
    let (_, closing) = QUOTES.iter().find(|(opening, _)| introduction.ends_with(*opening))?;
    let mut is_escaped = false;
    for (at, c) in rest.char_indices().take(LONGEST_QUOTED) {
        if c == *closing && !is_escaped {
            return Some(&rest[..at]);
        }
        if !c.is_ascii_graphic() && c != ' ' {
            break;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

/// A value without quotes ends where the next setting begins, as in `Password=…;Database=shop`.
fn without_next_setting(word: &str) -> &str {
    for (at, _) in word.match_indices([';', ',', '&']) {
        let rest = &word[at + 1..];
        let name = rest.bytes().take_while(|c| c.is_ascii_alphabetic() || *c == b'_').count();
        if name >= 3 && rest[name..].starts_with(['=', ':']) {
            return &word[..at];
        }
    }
    word
}

/// The secret that `rest` begins with, if it is one.
fn value<'a>(context: Context, introduction: &str, rest: &'a str) -> Option<&'a str> {
    let is_shortened = |value: &str, after: &str| value.contains("...") || after.starts_with('…');
    let passes = |value: &str| value.len() >= SHORTEST && is_secret(context, value);
    if let Some(value) = quoted(introduction, rest)
        && value.split(' ').count() <= MOST_WORDS
    {
        let is_code = introduction.ends_with('`') && is_call(value);
        let first = value.split(' ').next()?;
        // Between backticks there may be a whole command, of which a later word is no secret of this name.
        let has_secret =
            if introduction.ends_with('`') { passes(first) } else { value.split(' ').any(passes) };
        let is_template = first.starts_with(['$', '<', '{']) && !passes(first);
        return (has_secret && !is_code && !is_template && !is_shortened(value, "")).then_some(value);
    }
    let word = without_next_setting(word_at(rest));
    let value = word.trim_end_matches(['.', ',', ';', ':', ')', ']', '}', '*', '\\']);
    (passes(value) && !is_call(value) && !is_shortened(word, &rest[word.len()..])).then_some(value)
}

fn bearer(rest: &str) -> Option<&str> {
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"._~+/=-".contains(c));
    let word = &rest[..end.unwrap_or(rest.len())];
    let value = word.trim_end_matches('.');
    (value.len() >= SHORTEST_BEARER && !word.contains("...") && is_secret(Context::Key, value))
        .then_some(value)
}

/// Where the password is in what follows `://`. It may hold an `@` of its own, so the last one ends it.
fn login(address: &str) -> Option<Range<usize>> {
    let end = address.find(|c: char| !c.is_ascii_graphic() || matches!(c, '/' | '"' | '`'));
    let authority = &address[..end.unwrap_or(address.len())];
    let (login, _) = authority.rsplit_once('@')?;
    let (user, password) = login.split_once(':')?;
    let is_port = password.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['?', ',', ')']);
    let is_real = !is_port && !password.contains("...") && is_secret(Context::Login, password);
    is_real.then(|| user.len() + 1..login.len())
}

/// In `arn:aws:secretsmanager:REGION:ACCOUNT:secret:NAME`, what follows is a name with some random letters added.
fn opens_an_aws_name(before: &str) -> bool {
    const ACCOUNT_DIGITS: usize = 12;
    let Some(account) = before.strip_suffix(":secret:") else { return false };
    account.bytes().rev().take_while(u8::is_ascii_digit).count() == ACCOUNT_DIGITS
}

pub fn find(text: &str) -> Vec<Credential<'_>> {
    let mut found = Vec::new();
    for at in memchr::memmem::find_iter(text.as_bytes(), "://").map(|at| at + "://".len()) {
        found.extend(login(&text[at..]).map(|span| Credential::at(text, at + span.start..at + span.end)));
    }
    if !HAS_KEYWORD.is_match(text) || !INTRODUCTION.is_match(text) {
        return found;
    }
    let mut done = 0;
    for groups in INTRODUCTION.captures_iter(text) {
        let introduction = groups.get(0).expect("the whole match is a group");
        if introduction.end() < done || opens_an_aws_name(&text[..introduction.end()]) {
            continue;
        }
        let start = introduction.end();
        // One word of a million introductions would otherwise be read a million times.
        let rest = &text[start..text.floor_char_boundary(start + LONGEST_VALUE)];
        let secret = if groups.name("bearer").is_some() {
            bearer(rest)
        } else if groups.name("password").is_some() && !introduction.as_str().contains(" is") {
            value(Context::Password, introduction.as_str(), rest)
        } else {
            value(Context::Key, introduction.as_str(), rest)
        };
        if let Some(secret) = secret {
            done = start + secret.len();
            found.push(Credential::at(text, start..done));
        } else if word_at(rest).len() == LONGEST_VALUE {
            done = start + LONGEST_VALUE;
        }
    }
    found
}
