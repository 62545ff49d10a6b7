//! Tokens that their issuer makes recognisable.
//!
//! The prefixes and lengths are facts taken from the rules of gitleaks 8.30 (<https://github.com/gitleaks/gitleaks>,
//! MIT), less those that are also the start of ordinary words. A few issuers that it lacks come last.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};

use super::Credential;
use super::shape::{Context, is_jumbled, is_secret};

/// Prefixes, the fewest characters that follow one, and the signs that may be among those besides letters and digits.
const ISSUERS: &[(&[&str], usize, &str)] = &[
    (
        &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "npm_", "hf_", "pypi-", "AIza", "sk-"],
        16,
        "_-",
    ),
    (&["glpat-", "glrt-"], 16, "_-."),
    (&["glcbt-", "gldt-", "glffct-", "glft-", "glimt-", "glagent-", "gloas-", "glptt-", "glsoat-"], 20, "_-"),
    (&["xoxa-", "xoxb-", "xoxe-", "xoxo-", "xoxp-", "xoxr-", "xoxs-", "xoxe.xox", "xapp-"], 16, "-"),
    (&["sk_live_", "rk_live_", "sk_test_", "rk_test_", "sk_prod_", "rk_prod_"], 16, ""),
    (&["sm_aat_", "sm_pat_", "sm_sat_", "LTAI"], 16, ""),
    (&["GR1348941", "sq0atp-"], 20, "_-"),
    (
        &["shpat_", "shpca_", "shppa_", "shpss_", "p8e-", "dapi", "api_org_", "pnu_", "pul-", "lin_api_"],
        32,
        "",
    ),
    (&["doo_v1_", "dop_v1_", "dor_v1_", "dp.pt.", "pplx-", "ntn_", "rdme_", "rubygems_", "sntryu_"], 40, ""),
    (&["CLOJARS_", "AGE-SECRET-KEY-1", "AKCp", "EZAK", "EZTK", "shippo_live_", "shippo_test_"], 40, ""),
    (&["glsa_", "sgp_", "fo1_", "sha256~", "tk-us-", "HRKU-", "PMAK-", "xkeysib-", "hvs.", "hvb."], 40, "_-"),
    (&["duffel_live_", "duffel_test_", "fio-u-", "ATATT3", "s-s4t2ud-", "s-s4t2af-"], 40, "_-="),
    (&["pscale_tkn_", "pscale_oauth_", "pscale_pw_"], 32, "_-=."),
    (&["SG.", "dt0c01."], 60, "_-=."),
    (&["glc_", "eyJrIjoi", "bedrock-api-key-"], 32, "+/="),
    (&["ops_eyJ", "ABSK", "fm1a_", "fm1r_", "fm2_", "sntrys_", "EAAC", "EAAM"], 100, "+/=_"),
    (&["gsk_", "xai-", "whsec_", "GOCSPX-", "sb_secret_", "tskey-", "dckr_pat_"], 24, "_-"),
];
/// The ids of AWS's access keys, which are 20 characters long.
const AWS_IDS: &[&str] = &["AKIA", "ASIA", "ABIA", "ACCA"];
const JWT: &str = "eyJ";
const KEY_BLOCK: &str = "-----BEGIN ";
/// No token is shorter, with its prefix.
const SHORTEST: usize = 19;
/// How far from its id the secret half of a key is looked for.
const NEARBY: usize = 200;
/// No private key is longer.
const LONGEST_KEY: usize = 16 << 10;

static PREFIXES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let prefixes =
        ISSUERS.iter().flat_map(|(prefixes, ..)| *prefixes).chain(AWS_IDS).chain(&[JWT, KEY_BLOCK]);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(prefixes).expect("they are few")
});

/// The letters, digits and `signs` that `text` begins with.
fn run_of<'a>(text: &'a str, signs: &str) -> &'a str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !signs.contains(c));
    &text[..end.unwrap_or(text.len())]
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/')
}

/// The length of the private key that `text` begins with, up to its last line if that is there.
fn key_block(text: &str) -> Option<usize> {
    let text = &text[..text.floor_char_boundary(LONGEST_KEY)];
    let label = run_of(&text[KEY_BLOCK.len()..], " ");
    let body = text[KEY_BLOCK.len() + label.len()..].strip_prefix("-----")?;
    if !label.contains("PRIVATE KEY") {
        return None;
    }
    let last_line = format!("-----END {label}-----");
    let is_data = |word: &str| word.len() >= 16 && word.chars().all(|c| is_base64(c) || c == '=');
    let mut length = 0;
    match body.find(&last_line) {
        Some(end) if body[..end].split(|c| !is_base64(c)).any(is_data) => length = end + last_line.len(),
        _ => {
            let mut at = 0;
            for word in body.split_inclusive(char::is_whitespace) {
                if is_data(word.trim_end()) {
                    length = at + word.trim_end().len();
                } else if !word.trim().is_empty() {
                    break;
                }
                at += word.len();
            }
        }
    }
    (length > 0).then(|| text.len() - body.len() + length)
}

/// The random word of a given length that is next to an id: after it, or else before.
fn partner_of(text: &str, id: &Range<usize>, length: usize) -> Option<Range<usize>> {
    let after = id.end..text.floor_char_boundary(id.end + NEARBY);
    let before = text.floor_char_boundary(id.start.saturating_sub(NEARBY))..id.start;
    for side in [after, before] {
        let mut at = side.start;
        for piece in text[side].split_inclusive(|c| !is_base64(c)) {
            let word = piece.trim_end_matches(|c| !is_base64(c));
            // A slash may also part the two halves.
            let skipped = usize::from(at == id.end && word.len() == length + 1 && word.starts_with('/'));
            let mixes_cases = word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
            if word.len() - skipped == length
                && mixes_cases
                && (is_jumbled(word) || is_secret(Context::Key, word))
            {
                return Some(at + skipped..at + word.len());
            }
            at += piece.len();
        }
    }
    None
}

/// How much of `text`, which begins with `prefix`, could be a token, and whether it is one.
fn token(prefix: &str, text: &str) -> (usize, bool) {
    if prefix == KEY_BLOCK {
        return key_block(text).map_or((prefix.len(), false), |length| (length, true));
    }
    if prefix == JWT {
        let token = run_of(text, "_-.").trim_end_matches('.');
        let parts: Vec<&str> = token.split('.').collect();
        return (
            token.len(),
            parts.len() >= 3 && parts[..2].iter().all(|it| it.starts_with(JWT) && it.len() > 10),
        );
    }
    let Some((_, fewest, signs)) = ISSUERS.iter().find(|(prefixes, ..)| prefixes.contains(&prefix)) else {
        let id = run_of(text, "");
        return (id.len(), id.len() == 20 && !id.contains(char::is_lowercase) && !id.contains("XXXX"));
    };
    let rest = run_of(&text[prefix.len()..], signs).trim_end_matches('.');
    (prefix.len() + rest.len(), rest.len() >= *fewest && is_secret(Context::Issued, rest))
}

/// The stretches of a text that may hold a token: its long words. Most of ordinary prose is stepped over unread.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    if memchr::memmem::find(bytes, KEY_BLOCK.as_bytes()).is_some() {
        return Vec::from_iter(std::iter::once(0..text.len()));
    }
    let mut stretches = Vec::new();
    let mut start = 0;
    while let Some(window) = bytes.get(start..start + SHORTEST) {
        if let Some(gap) = window.iter().rposition(|byte| !byte.is_ascii_graphic()) {
            start += gap + 1;
        } else {
            let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
            stretches.push(start..end);
            start = end;
        }
    }
    stretches
}

pub fn find(text: &str) -> Vec<Credential<'_>> {
    let mut found = Vec::new();
    let mut done = 0;
    let hits_in = |stretch: Range<usize>| PREFIXES.find_iter(Input::new(text).range(stretch));
    for hit in stretches(text).into_iter().flat_map(hits_in) {
        let prefix = &text[hit.range()];
        let before = &text[..hit.start()];
        let follows_escape = ["\\n", "\\r", "\\t"].iter().any(|escape| before.ends_with(escape));
        let is_inside_word = before.ends_with(|c: char| c.is_ascii_alphanumeric()) && !follows_escape;
        if hit.start() < done || is_inside_word && prefix != KEY_BLOCK {
            continue;
        }
        let (length, is_token) = token(prefix, &text[hit.start()..]);
        done = hit.start() + length;
        if !is_token {
            continue;
        }
        let span = hit.start()..done;
        let partner = match prefix {
            "LTAI" => partner_of(text, &span, 30),
            _ if AWS_IDS.contains(&prefix) => partner_of(text, &span, 40),
            _ => None,
        };
        found.push(Credential {
            partner: partner.clone().map(|span| &text[span]),
            ..Credential::at(text, span)
        });
        found.extend(partner.map(|span| Credential::at(text, span)));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_token_of_every_issuer_is_found_wherever_it_stands() {
        let random = "q1w2E3r4T5y6U7i8O9p0aZsXdCfVgBhN".repeat(4);
        for (prefixes, fewest, _) in ISSUERS {
            for prefix in *prefixes {
                let token = format!("{prefix}{}", &random[..*fewest]);
                assert!(token.len() >= SHORTEST, "{token}");
                for before in ["", "a ", "密钥", "some words that go before it "] {
                    let text = format!("{before}{token}");
                    assert_eq!(Vec::from_iter(find(&text).iter().map(|it| it.secret)), [&token]);
                }
            }
        }
    }
}
