//! What a change takes out of a file is shown, and kept for undo. So it may take out only what is no secret.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::engine::Agents;
use crate::engine::settings_store;
use crate::model::{Phrase, Refusal, Result};
use crate::text::credential;

/// The keys that Memtend writes, and the variables that name a folder.
const PLAIN: &str = "command|type|transport|serverName|id|name|matcher|cwd|[A-Z_]*HOME";

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"^(?:- )?["']?(?:(?:{PLAIN})|(?<key>\w[\w.-]+))["']?\s*[:=]\s*(?<value>\S.*)"#))
        .expect("valid")
});

/// The key of a member whose value the person gave, unless that is only a switch or a short number.
fn private_key(agents: Agents, member: &str) -> Option<&str> {
    let pair = PAIR.captures(member)?;
    let key = pair.name("key")?.as_str();
    let is_plain = matches!(&pair["value"], "true" | "false") || pair["value"].parse::<u16>().is_ok();
    if is_plain || agents.iter().any(|agent| agent.reads_variable(key)) { None } else { Some(key) }
}

static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"//|/\*").expect("valid"));

/// What to call a member that may be a secret, in words that do not give it away.
fn private(agents: Agents, member: &str) -> Option<String> {
    if let Some(key) = private_key(agents, member) {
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

pub fn refuse_to_lose(agents: Agents, path: &Path, old: &str, new: &str) -> Result<()> {
    let Some(what) = settings_store::lost(old, new).find_map(|member| private(agents, member)) else {
        return Ok(());
    };
    Err(Refusal::Invalid { why: Phrase::new("connect-private").with("path", path).with("what", what) })
}
