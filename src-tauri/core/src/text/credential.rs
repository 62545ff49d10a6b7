//! Secrets in text. Memory may say where one is kept, never what it is.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Tokens that their issuer makes recognisable, then values that their context gives away.
///
/// The words `IS`, `SPACE`, `QUOTE` and `VALUE` stand for the pieces below.
const PATTERNS: &[&str] = &[
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[A-Za-z0-9+/=\s]+",
    r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b",
    r"\beyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]+",
    r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|[sr]k_live_|sk-|xox[abeprs]-|AIza|pypi-|LTAI)(?<issued>[A-Za-z0-9_-]{16,})",
    r"://[!-.0-9;-?A-~]*:(?<login>[!-.0-?A-~]+)@",
    r"(?:\bBearer +|(?i:authorization):QUOTE Basic +|hooks\.slack\.com/services/)(?<bearer>[A-Za-z0-9._~+/=-]{16,})",
    r"(?:(?i:pass(?:word|wd|phrase)|pwd|_pass)IS|(?u:密码|口令)(?:IS|SPACE+QUOTE)|--password +QUOTE)(?<password>VALUE)",
    r"(?:(?:(?i:secret|token|(?:api|access|private|secret)[ _-]?key)|(?u:密钥|令牌))IS|--(?:token|api-key) +QUOTE)(?<key>VALUE)",
];
/// In the order that they are put in.
const PIECES: [(&str, &str); 4] = [
    (
        "IS",
        r"(?i:_(?:key|base|value))*(?: for [\w-]+| \([\w -]+\))?QUOTESPACE*(?:(?: is\b|(?u:是|为))SPACE*(?u:[:：]?)|(?u:[:：=|]))QUOTESPACE*QUOTE",
    ),
    ("SPACE", r"(?u:[ \t\u{a0}\u{3000}])"),
    ("QUOTE", r#"(?u:["'`*“”‘’「」]*)"#),
    ("VALUE", r"[!#-&(-+\--:<-_a-{}~]{8,}"),
];
/// Names that say how a secret is kept, and look like one.
const ALGORITHMS: &[&str] = &[
    "aes", "argon2", "base32", "base64", "bcrypt", "blake", "chacha", "ed25519", "hmac", "pbkdf", "rsa",
    "sha",
];

static CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = PIECES.iter().fold(PATTERNS.join("|"), |all, (name, piece)| all.replace(name, piece));
    Regex::new(&format!("(?-u){pattern}")).expect("valid")
});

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
    // Almost no text has one, and saying so needs no room for groups.
    let matches = CREDENTIALS.is_match(text).then(|| CREDENTIALS.captures_iter(text));
    matches.into_iter().flatten().filter_map(|groups| {
        let whole = groups.get(0)?;
        let mut names = CREDENTIALS.capture_names().flatten();
        let found = match names.find_map(|name| Some((name, groups.name(name)?))) {
            Some((name, value)) if !is_secret(name, whole.as_str(), trimmed(value.as_str())) => return None,
            Some(("issued", _)) | None => whole,
            Some((_, value)) => value,
        };
        let secret = trimmed(found.as_str());
        Some(Credential { secret, span: found.start()..found.start() + secret.len() })
    })
}

fn trimmed(value: &str) -> &str {
    value.trim_end_matches(['.', ')', '*', ' ', '\r', '\n'])
}

/// Whether a value that the group `name` caught, in `context`, is the secret itself.
fn is_secret(name: &str, context: &str, value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let parts: Vec<&str> =
        value.split(['-', '_', '/', '.', ':', '=']).filter(|part| !part.is_empty()).collect();
    let (words, lower) = (parts.iter().all(|part| is_word(part)), value.to_ascii_lowercase());
    let algorithm = words
        && ALGORITHMS
            .iter()
            .filter_map(|name| lower.strip_prefix(name))
            .any(|rest| rest == "id" || !rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    let mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    let random =
        !words && (mixed || has(u8::is_ascii_uppercase) && parts.iter().any(|part| is_jumbled(part)));
    let chosen = mixed && parts.len() == 1;
    let secret = match name {
        "issued" => random || chosen || parts.iter().any(|part| part.len() >= 20),
        "login" => random || mixed,
        // People make passwords of words and of digits, but "the password is …" also goes on to describe one.
        "password" if !context.contains(" is ") && !value.contains('/') => {
            random || mixed || value.bytes().all(|c| c.is_ascii_digit())
        }
        _ => random || chosen,
    };
    secret && !algorithm && !stands_for_one(value)
}

/// A word, a number, or a word with one number in it, such as `SHA256`, `k8s` or `accessToken`.
fn is_word(part: &str) -> bool {
    let numbers = part.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let fits = match numbers.map(str::len).collect::<Vec<_>>()[..] {
        [] => true,
        [digits] => digits <= 8 && part.len() <= 14,
        _ => false,
    };
    fits && part.bytes().all(|c| c.is_ascii_alphanumeric()) && !is_jumbled(part)
}

/// Its case changes more often than in any name written in camel case.
fn is_jumbled(part: &str) -> bool {
    let humps = part.as_bytes().windows(2).filter(|w| w[0].is_ascii_lowercase() && w[1].is_ascii_uppercase());
    let humps = humps.count();
    humps > 2 && humps * 4 > part.len()
}

/// A placeholder, a variable's name or a place where the secret is kept.
fn stands_for_one(value: &str) -> bool {
    let top = value.strip_prefix('/').and_then(|path| path.split('/').next());
    let path = top.is_some_and(|top| top == "Users" || top.bytes().all(|c| c.is_ascii_lowercase()));
    let on_drive = matches!(value.get(1..3), Some(":/" | ":\\"));
    let pointer = path
        || on_drive
        || value.starts_with(['$', '<', '{', '%', '~', '.', '[', '('])
        || value.contains("://");
    let lower = value.to_ascii_lowercase();
    let placeholders = ["xxxx", "****", "...", "your_", "your-", "1password", "env.", "()"];
    let variable = value.contains('_') && !value.bytes().any(|c| c.is_ascii_lowercase());
    pointer || variable || placeholders.iter().any(|placeholder| lower.contains(placeholder))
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
    fn finds_a_secret_however_it_is_introduced() {
        let hex = "3fa9c1d2".repeat(5);
        for (secret, texts) in [
            (
                "Tr0ub4dor3",
                &[
                    "The password is: @",
                    "密码是：@",
                    "密码：“@”",
                    "密码：\u{3000}@",
                    "数据库密码 @",
                    "The password for staging is @",
                    "Staging password (admin): @",
                    "DB_PASS=@",
                    "pwd: @",
                    "psql --password @ shop",
                    "| password | @ |",
                    "**API key:** `@`",
                ][..],
            ),
            (&hex, &["SECRET_KEY_BASE=@", "{\"api_key\": \"@\"}"]),
            (&format!("0x{hex}"), &["PRIVATE_KEY=@"]),
            ("84629173", &["password: @"]),
            ("summer-tide-2024", &["DB_PASSWORD=@", "redis://app:@@cache"]),
            ("/JalrXUtnFEMI/K7MDENG/bPxRfiCYzqWnbTrkdLm", &["AWS_SECRET_ACCESS_KEY=@"]),
            ("YWRhOmh1bnRlcjJodW50ZXIy", &["Authorization: Basic @"]),
            ("T0123ABCD/B0456EFGH/q1w2E3r4T5y6U7i8O9p0", &["https://hooks.slack.com/services/@"]),
        ] {
            for text in texts.iter().map(|text| text.replacen('@', secret, 1)) {
                assert_eq!(find(&text).map(|found| found.secret).collect::<Vec<_>>(), [secret], "{text}");
            }
        }
    }

    #[test]
    fn leaves_technical_prose_alone() {
        for text in [
            "The CSRF token is base64-encoded in the header",
            "The auth token is SHA256-hashed",
            "The password is argon2id hashed",
            "password: bcrypt-12",
            "API key is AES-256-GCM encrypted at rest",
            "The secret is 32-bytes long",
            "The token is HS256-signed",
            "Design token: color-gray-500",
            "token: cl100k_base",
            "token: getAccessTokenFromTheCache",
            "secret: prod/db/password-v2",
            "password: /run/secrets/3f6c1a52",
            "K8s secret: shop-tls-2026",
            "令牌为OAuth2.0格式",
            "npm_config_cache_dir_v2_override",
            "hf_hub_download_with_retry2",
            "See token issue1234ab",
            "All tests pass: 3fa9c1d2e",
        ] {
            assert!(find(text).next().is_none(), "{text}");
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
            "Token: `C:/Users/Ada/mail2/token_v2a9.json`",
            "Try sk-learn-compatible-estimators first",
        ] {
            assert!(find(text).next().is_none(), "{text}");
        }
    }
}
