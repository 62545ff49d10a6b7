//! Secrets in text. Memory may say where one is kept, never what it is.

mod introduced;
mod issued;
mod mask;
mod repeats;
mod shape;

use std::cmp::Reverse;
use std::ops::Range;

pub use mask::{Masker, mask};
pub use repeats::SeenSecrets;

pub struct Credential<'a> {
    pub secret: &'a str,
    pub span: Range<usize>,
    /// The secret half of a pair of which this is the id. Only the id gives it away, so the two go together.
    pub partner: Option<&'a str>,
}

impl<'a> Credential<'a> {
    fn at(text: &'a str, span: Range<usize>) -> Self {
        Self { secret: &text[span.clone()], span, partner: None }
    }

    /// Enough to find it by, too little to use.
    pub fn masked(&self) -> String {
        mask::masked(self.secret)
    }

    /// All that has to go for this credential to be gone.
    pub fn parts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::iter::once(self.secret).chain(self.partner)
    }
}

/// In order, and none inside another.
pub fn find(text: &str) -> impl Iterator<Item = Credential<'_>> {
    let mut found = issued::find(text);
    found.extend(introduced::find(text));
    found.sort_by_key(|one| (one.span.start, Reverse(one.span.end)));
    let mut apart: Vec<Credential> = Vec::new();
    for one in found {
        match apart.last_mut() {
            Some(last) if one.span.start < last.span.end => {
                let span = last.span.start..last.span.end.max(one.span.end);
                *last = Credential { partner: last.partner.or(one.partner), ..Credential::at(text, span) };
            }
            _ => apart.push(one),
        }
    }
    apart.into_iter()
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
            "MAIL_API_KEY: `arn:aws:secretsmanager:eu-west-1:123456789012:secret:mail-Qx7Rt2`",
            r"| kiln-token | `\bkln_[A-Fa-f0-9]{40}\b` |",
            "api_key = kln_<22-letters>",
        ] {
            assert!(find(text).next().is_none(), "{text}");
        }
    }
}
