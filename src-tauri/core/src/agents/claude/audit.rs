//! Claude Code as an auditor: `--print`, with three tools that only read.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::Claude;
use crate::disk;
use crate::engine::agent::audit::{AuditSetup, Auditing, SERVER, Trouble};
use crate::model::Result;

/// `--restricted` passes over the person's settings, and without these some people cannot reach a model.
const CARRIED_OVER: [&str; 8] = [
    "model",
    "modelOverrides",
    "apiKeyHelper",
    "awsAuthRefresh",
    "awsCredentialExport",
    "gcpAuthRefresh",
    "forceLoginMethod",
    "forceLoginOrgUUID",
];

impl Auditing for Claude {
    fn program(&self) -> &'static str {
        "claude"
    }

    fn confines_reading(&self) -> bool {
        true
    }

    fn configure(&self, command: &mut Command, setup: &AuditSetup) -> Result<()> {
        let own = disk::json_hint(&super::HOME.folder(setup.home).join("settings.json"));
        // These may hold a key, so they stay out of the arguments, which other users can list.
        for (name, value) in own["env"].as_object().into_iter().flatten() {
            command.env(name, value.as_str().map_or_else(|| value.to_string(), String::from));
        }
        command.env("CLAUDE_CODE_DISABLE_CLAUDE_MDS", "1").env("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1");

        let mut settings = json!({
            "disableAllHooks": true,
            "autoMemoryEnabled": false,
            "permissions": { "allow": [format!("mcp__{SERVER}")], "deny": denied_reads(setup, &own) },
        });
        for key in CARRIED_OVER {
            if let Some(value) = own.get(key) {
                settings[key] = value.clone();
            }
        }
        let server = json!({ "command": setup.launch.program, "args": setup.launch.server });

        command.args(["--print", "--output-format", "stream-json", "--verbose"]);
        command.args(["--restricted", "--strict-mcp-config", "--no-session-persistence"]);
        command.args([
            "--disable-slash-commands",
            "--permission-mode",
            "dontAsk",
            "--tools",
            "Read,Grep,Glob",
        ]);
        command.arg("--settings").arg(settings.to_string());
        command.arg("--mcp-config").arg(json!({ "mcpServers": { SERVER: server } }).to_string());
        command.arg("--add-dir").arg(setup.project);
        Ok(())
    }

    fn trouble_in(&self, event: &Value) -> Option<Trouble> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        match event["type"].as_str()? {
            "system" => {
                let server =
                    event["mcp_servers"].as_array()?.iter().find(|server| server["name"] == SERVER)?;
                (server["status"] == "failed").then_some(Trouble::NoServer)
            }
            "assistant" => match event["error"].as_str()? {
                "authentication_failed" => Some(Trouble::SignedOut),
                "rate_limit" | "billing_error" => {
                    Some(Trouble::OutOfQuota(text(&event["message"]["content"][0]["text"])))
                }
                _ => None,
            },
            "result" if event["is_error"] == true => {
                Some(Trouble::Other(text(event.get("result").unwrap_or(&event["errors"][0]))))
            }
            _ => None,
        }
    }
}

/// An absolute path as a permission rule spells it: `//home/me/shop`, or on Windows `//c/shop`.
fn pattern_of(path: &Path) -> String {
    let mut spelled = path.to_string_lossy().into_owned();
    if cfg!(windows)
        && let Some((drive, rest)) = spelled.split_once(':')
    {
        spelled = format!("/{}{}", drive.to_lowercase(), rest.replace('\\', "/"));
    }
    let mut pattern = String::from("/");
    for character in spelled.chars() {
        if matches!(character, '*' | '?' | '[' | ']') {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}

/// What Memtend keeps from the agent, and what the person's and the project's settings do. A rule that only forbids
/// is safe to take from a stranger.
fn denied_reads(setup: &AuditSetup, own_settings: &Value) -> Vec<String> {
    let mut patterns: Vec<String> = setup.kept_out.iter().map(|path| pattern_of(path)).collect();
    let project = pattern_of(setup.project);
    let of_project = ["settings.json", "settings.local.json"]
        .map(|name| disk::json_hint(&setup.project.join(".claude").join(name)));
    for settings in of_project.iter().chain([own_settings]) {
        for rule in settings["permissions"]["deny"].as_array().into_iter().flatten().filter_map(Value::as_str)
        {
            let Some(pattern) = rule.strip_prefix("Read(").and_then(|rest| rest.strip_suffix(')')) else {
                continue;
            };
            if pattern.starts_with("//") || pattern.starts_with("~/") {
                patterns.push(pattern.into());
            } else {
                // Such a rule counts from the folder that Claude Code starts in, which here is not the project.
                let relative = pattern.trim_start_matches("./").trim_start_matches('/');
                patterns.push(format!("{project}/**/{relative}"));
            }
        }
    }
    patterns.iter().map(|pattern| format!("Read({pattern})")).collect()
}
