//! What a change takes out of a file is shown, and kept for undo. So it may take out only what is no secret.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Phrase, Refusal, Result};
use crate::owner::settings;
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

pub fn refuse_to_lose(path: &Path, old: &str, new: &str) -> Result<()> {
    let private = |member| {
        private_key(member).map(String::from).or_else(|| Some(credential::find(member).next()?.masked()))
    };
    settings::lost(old, new).find_map(private).map_or(Ok(()), |what| {
        Err(Refusal::Invalid { why: Phrase::new("connect-private").with("path", path).with("what", what) })
    })
}
