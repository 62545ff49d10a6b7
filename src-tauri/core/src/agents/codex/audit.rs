//! Codex as an auditor: `codex exec`, whose shell runs in a sandbox that can read the project and write nothing.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use toml_edit::{Array, DocumentMut, InlineTable};

use super::Codex;
use crate::disk::{self, Home, Node};
use crate::engine::agent::audit::{AuditSetup, Auditing, SERVER, Trouble};
use crate::model::{Phrase, Refusal, Result};

/// `--ignore-user-config` passes over the person's settings, and without these some people cannot reach a model.
const CARRIED_OVER: [&str; 8] = [
    "model",
    "model_provider",
    "model_reasoning_effort",
    "openai_base_url",
    "chatgpt_base_url",
    "cli_auth_credentials_store",
    "forced_login_method",
    "analytics",
];

const FIXED: [&str; 7] = [
    "approval_policy=\"never\"",
    "web_search=\"disabled\"",
    "project_doc_max_bytes=0",
    "skills.include_instructions=false",
    "check_for_update_on_startup=false",
    "allow_login_shell=false",
    // The shell is otherwise given every variable, keys among them.
    "shell_environment_policy.inherit=\"core\"",
];

const FEATURES_OFF: [&str; 12] = [
    "hooks",
    "plugins",
    "apps",
    "memories",
    "multi_agent",
    "goals",
    "shell_snapshot",
    "view_image",
    "image_generation",
    "browser_use",
    "computer_use",
    "tool_suggest",
];

impl Auditing for Codex {
    fn program(&self) -> &'static str {
        "codex"
    }

    /// On Windows, limiting reads takes a sandbox that an administrator has set up.
    fn confines_reading(&self) -> bool {
        !cfg!(windows)
    }

    fn configure(&self, command: &mut Command, setup: &AuditSetup) -> Result<()> {
        command.args(["exec", "--json", "--skip-git-repo-check"]);
        command.args(["--ephemeral", "--ignore-user-config", "--ignore-rules"]);
        carry_over(command, setup.home)?;
        for setting in FIXED {
            command.args(["-c", setting]);
        }
        for feature in FEATURES_OFF {
            set(command, &format!("features.{feature}"), false);
        }
        if self.confines_reading() {
            set(command, "default_permissions", "audit");
            set(command, "permissions.audit.filesystem", readable(setup));
        } else {
            command.args(["--sandbox", "read-only"]);
        }

        let server = format!("mcp_servers.{SERVER}");
        set(command, &format!("{server}.command"), &setup.launch.program);
        set(command, &format!("{server}.args"), Array::from_iter(&setup.launch.server));
        set(
            command,
            &format!("{server}.env_vars"),
            Array::from_iter(setup.launch.wanted_variables.iter().copied()),
        );
        set(command, &format!("{server}.required"), true);
        command.arg("-");
        Ok(())
    }

    fn trouble_in(&self, event: &Value) -> Option<Trouble> {
        if event["type"] == "item.completed" {
            let output = event["item"]["aggregated_output"].as_str()?;
            let is_sandbox = output.starts_with("bwrap: ") || output.starts_with("sandbox-exec: ");
            return (is_sandbox && event["item"]["exit_code"] != 0)
                .then(|| Trouble::NoSandbox(output.into()));
        }
        if event["type"] != "turn.failed" {
            return None;
        }
        // Codex prints no code for a failure, only a sentence.
        let message = event["error"]["message"].as_str().unwrap_or_default();
        let lowered = message.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lowered.contains(phrase));
        Some(if says(&["401 unauthorized", "sign in again"]) {
            Trouble::SignedOut
        } else if says(&["usage limit", "quota exceeded", "429 too many requests"]) {
            Trouble::OutOfQuota(message.into())
        } else {
            Trouble::Other(message.into())
        })
    }
}

fn set(command: &mut Command, key: &str, value: impl Into<toml_edit::Value>) {
    let mut value = value.into();
    value.decor_mut().clear();
    command.arg("-c").arg(format!("{key}={value}"));
}

/// The sandbox runs Codex's own program, so it has to see where that is installed. What npm puts on the path is only
/// a script, which starts the program in another package.
fn installation(program: &Path) -> &Path {
    program.ancestors().filter(|folder| folder.ends_with("node_modules")).last().unwrap_or(program)
}

fn readable(setup: &AuditSetup) -> InlineTable {
    // `:minimal` is the system's own programs and libraries.
    let mut access = InlineTable::from_iter([(":minimal", "read")]);
    for path in [installation(setup.program), setup.start_folder, setup.project] {
        access.insert(path.to_string_lossy(), "read".into());
    }
    for path in setup.kept_out {
        access.insert(path.to_string_lossy(), "deny".into());
    }
    access
}

fn carry_over(command: &mut Command, home: &Home) -> Result<()> {
    let path = super::HOME.folder(home).join("config.toml");
    // Going on without them could send the project to another provider than the one that the person chose.
    let unreadable = || Refusal::Invalid { why: Phrase::new("audit-bad-settings").with("path", &*path) };
    let (file, _) = Node::read_through(&path, disk::NOTE_LIMIT).map_err(|_| unreadable())?;
    if file.is_absent() {
        return Ok(());
    }
    let own: DocumentMut = file.text().ok_or_else(unreadable)?.parse().map_err(|_| unreadable())?;
    let own = own.as_table().clone().into_inline_table();
    for key in CARRIED_OVER {
        if let Some(value) = own.get(key) {
            set(command, key, value.clone());
        }
    }
    let chosen = own.get("model_provider").and_then(|name| name.as_str());
    let providers = own.get("model_providers").and_then(|providers| providers.as_inline_table());
    if let (Some(chosen), Some(providers)) = (chosen, providers)
        && let Some(mut provider) = providers.get(chosen).and_then(|one| one.as_inline_table()).cloned()
    {
        move_secrets_to_variables(command, &mut provider);
        set(command, "model_providers", InlineTable::from_iter([(chosen, provider)]));
    }
    Ok(())
}

/// Other users of the machine can list a program's arguments, and cannot list its variables.
fn move_secrets_to_variables(command: &mut Command, provider: &mut InlineTable) {
    if let Some(token) = provider.remove("experimental_bearer_token") {
        command.env("MEMTEND_PROVIDER_TOKEN", token.as_str().unwrap_or_default());
        provider.get_or_insert("env_key", "MEMTEND_PROVIDER_TOKEN");
    }
    let Some(toml_edit::Value::InlineTable(headers)) = provider.remove("http_headers") else { return };
    let Some(variables) =
        provider.get_or_insert("env_http_headers", InlineTable::new()).as_inline_table_mut()
    else {
        return;
    };
    for (nth, (header, value)) in headers.iter().enumerate() {
        let name = format!("MEMTEND_PROVIDER_HEADER_{nth}");
        command.env(&name, value.as_str().unwrap_or_default());
        variables.get_or_insert(header, name);
    }
}
