//! Secrets in text. Memory may say where one is kept, never what it is.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Tokens that their issuer makes recognisable, then (in a group) values that their context gives away.
const PATTERNS: &[&str] = &[
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[A-Za-z0-9+/=\s]+",
    r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b",
    r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|[sr]k_live_|sk-|xox[abeprs]-|AIza|pypi-|LTAI)([A-Za-z0-9_-]{16,})",
    r"\beyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]+",
    r"://[!-.0-9;-?A-~]*:([!-.0-?A-~]+)@",
    r"\bBearer +([A-Za-z0-9._~+/=-]{16,})",
    r#"(?:(?i:password|passwd|passphrase|secret|token|(?:api|access|secret)[ _-]?key)|(?u:密码|密钥|口令|令牌))["'`*]* *(?:[:=]| is |(?u:：|是|为))[ "'`*]*([!#-&(-+\--:<-_a-~]{8,})"#,
];

static CREDENTIALS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("(?-u){}", PATTERNS.join("|"))).expect("valid"));

pub struct Credential<'a> {
    pub secret: &'a str,
    pub span: Range<usize>,
}

impl Credential<'_> {
    /// Enough to find it by, too little to use.
    pub fn masked(&self) -> String {
        format!("{}••••••", &self.secret[..(self.secret.len() / 5).min(4)])
    }
}

pub fn find(text: &str) -> impl Iterator<Item = Credential<'_>> {
    CREDENTIALS.captures_iter(text).filter_map(|groups| {
        let whole = groups.get(0)?;
        let found = match (1..groups.len()).find_map(|n| Some((n, groups.get(n)?))) {
            Some((_, value)) if !looks_random(value.as_str()) => return None,
            Some((1, _)) | None => whole,
            Some((_, value)) => value,
        };
        let secret = found.as_str().trim_end_matches(['.', ')', '*', ' ', '\n']);
        Some(Credential { secret, span: found.start()..found.start() + secret.len() })
    })
}

/// Not a word, a placeholder, a variable's name or a place where the secret is kept.
fn looks_random(value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let pointer = value.starts_with(['$', '<', '{', '%', '~', '/', '.', '[', '(']) || value.contains("://");
    let lower = value.to_ascii_lowercase();
    let placeholder = ["xxxx", "****", "...", "your_", "your-", "1password", "env.", "()"]
        .iter()
        .any(|p| lower.contains(p));
    let variable = value.contains('_') && !has(u8::is_ascii_lowercase);
    let humps = value
        .as_bytes()
        .windows(2)
        .filter(|w| w[0].is_ascii_lowercase() && w[1].is_ascii_uppercase())
        .count();
    let words = value.split('-').count() > 3
        && value.split('-').all(|part| part.len() < 10)
        && !has(u8::is_ascii_uppercase);
    let mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || humps > 4;
    mixed && !(pointer || placeholder || variable || words)
}

/// `text` with its credentials masked.
pub fn mask(text: &str) -> String {
    super::splice(text, find(text).map(|found| (found.span.clone(), found.masked())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_secrets_and_nothing_around_them() {
        let token = format!("ghp_{}", "a1B2c3".repeat(6));
        for (text, secret) in [
            (format!("Use {token}."), &*token),
            ("postgres://app:s3cr3tpw@db/shop".into(), "s3cr3tpw"),
            ("The admin password is Tr0ub4dor&3.".into(), "Tr0ub4dor&3"),
            ("数据库密码是 hunter2hunter2，别外传".into(), "hunter2hunter2"),
        ] {
            assert_eq!(find(&text).map(|found| found.secret).collect::<Vec<_>>(), [secret]);
        }
    }

    #[test]
    fn leaves_pointers_to_secrets_alone() {
        for text in [
            "The token is in 1Password.",
            "password: $DB_PASSWORD_2",
            "API key: stored-in-vault",
            "secret = process.env.S3_SECRET",
            "postgres://user:password@localhost/db",
            "token: ~/.config/gh2/hosts.yml",
            "Try sk-learn-compatible-estimators first",
        ] {
            assert!(find(text).next().is_none(), "{text}");
        }
    }
}
