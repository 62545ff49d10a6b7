//! What a change takes out of a file is shown, and kept for undo. So it may take out only what is no secret.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Phrase, Refusal, Result};
use crate::stores::settings;
use crate::text::credential;

/// The keys that Memtend writes, and the variables that it reads.
const PLAIN: &str = "command|type|transport|serverName|id|name|matcher|cwd\
    |MEMORY_FILE_PATH|CLAUDE_CONFIG_DIR|[A-Z_]*HOME|ENGRAMORY_[A-Z_]+";

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"^(?:- )?["']?(?:(?:{PLAIN})|(?<key>\w[\w.-]+))["']?\s*[:=]\s*(?<value>\S.*)"#))
        .expect("valid")
});

/// The key of a member whose value the person gave, unless that is only a switch or a short number.
fn private_key(member: &str) -> Option<&str> {
    let pair = PAIR.captures(member)?;
    let is_plain = matches!(&pair["value"], "true" | "false") || pair["value"].parse::<u16>().is_ok();
    pair.name("key").filter(|_| !is_plain).map(|key| key.as_str())
}

static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"//|/\*").expect("valid"));

/// What to call a member that may be a secret, in words that do not give it away.
fn private(member: &str) -> Option<String> {
    if let Some(key) = private_key(member) {
        return Some(key.into());
    }
    // A comment in JSON can say anything. After an odd number of quotes, the same signs are part of a string.
    let comment = COMMENT
        .find_iter(member)
        .find(|opener| member[..opener.start()].matches('"').count().is_multiple_of(2));
    match comment {
        Some(opener) => Some(format!("{} …", opener.as_str())),
        None => Some(credential::find(member).next()?.masked()),
    }
}

pub fn refuse_to_lose(path: &Path, old: &str, new: &str) -> Result<()> {
    settings::lost(old, new).find_map(private).map_or(Ok(()), |what| {
        Err(Refusal::Invalid { why: Phrase::new("connect-private").with("path", path).with("what", what) })
    })
}
