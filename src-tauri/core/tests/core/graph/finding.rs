//! Where graphs are found.

use memtend_core::disk::relative;
use memtend_core::features::graph::graphs;

use super::*;
use crate::support::*;

/// Each graph as its path in the home, its place and who reads it.
fn found(home: &TestHome) -> Vec<String> {
    let all = graphs(&home.open().catalog()).into_iter().filter(|graph| graph.present);
    let mut all = Vec::from_iter(all.map(|graph| {
        format!(
            "{} {} {}",
            relative(&graph.path, &home.path("")),
            english(&graph.place),
            graph.users.join("+")
        )
    }));
    all.sort();
    all
}

fn servers(file: impl serde::Serialize) -> Value {
    json!({"mcpServers": {"memory": {"command": "npx", "env": {"MEMORY_FILE_PATH": file}}, "other": {"url": "x"}}})
}

/// A home that knows of the project `shop`.
fn with_shop() -> TestHome {
    let home = TestHome::with(&[("shop/README.md", "")]);
    home.open().add_path(&home.path("shop")).unwrap();
    home
}

#[test]
fn every_clients_own_settings_are_read() {
    let home = with_shop();
    assert_eq!(found(&home), [""; 0]);
    let mut claude = servers("${HOME}/shared.jsonl");
    claude["projects"][home.path("shop").to_str().unwrap()] = servers(home.path("shop.json"));
    home.write(".claude.json", claude.to_string());
    home.write(".config/Claude/claude_desktop_config.json", servers(home.path("shared.jsonl")).to_string());
    home.write(".cursor/mcp.json", servers("${workspaceFolder}${/}cursor.jsonl").to_string());
    home.write("shop/cursor.jsonl", "");
    home.write(
        ".codex/config.toml",
        format!("[mcp_servers.memory.env]\nMEMORY_FILE_PATH = '{}'", home.path("codex.jsonl").display()),
    );
    home.write(".npm/_npx/0a1b/node_modules/@modelcontextprotocol/server-memory/dist/memory.jsonl", "");
    let row = json!([{"insert": [{"id": "m", "name": "@libai168/dsh-tool-memory", "config": {"storagePath": home.path("dsh.jsonl")}}]}]);
    home.write(".dsh/cordis.patch.yml", row.to_string());
    let expected = [
        ".npm/_npx/0a1b/node_modules/@modelcontextprotocol/server-memory/dist/memory.jsonl Global ",
        "codex.jsonl Global Codex",
        "dsh.jsonl Global dsh-tool-memory",
        "shared.jsonl Global Claude Code+Claude Desktop",
        "shop.json shop Claude Code",
        "shop/cursor.jsonl shop Cursor",
    ];
    assert_eq!(found(&home), expected);
}

#[test]
fn a_projects_settings_never_lead_outside_it() {
    let home = with_shop();
    home.write("private.jsonl", entity("Secret", &[]));
    home.write("shop/.env", "KEY=1");
    for outside in [home.path("private.jsonl"), home.path("shop").join("../private.jsonl")] {
        home.write("shop/.mcp.json", servers(outside).to_string());
        assert_eq!(found(&home), [""; 0]);
        assert!(finding_kinds(&home.open()).contains(&"outside-project"));
    }
    #[cfg(unix)]
    for target in ["private.jsonl", "not-yet.jsonl", "shop/.env"] {
        std::os::unix::fs::symlink(home.path(target), home.path("shop/link.jsonl")).unwrap();
        home.write("shop/.mcp.json", servers(home.path("shop/link.jsonl")).to_string());
        assert_eq!(found(&home), [""; 0]);
        home.remove("shop/link.jsonl");
    }
    home.write("shop/.mcp.json", servers("${CLAUDE_PROJECT_DIR:-.}/graph.jsonl").to_string());
    let inline = format!(
        "[mcp_servers]\nmemory = {{ env = {{ MEMORY_FILE_PATH = '{}' }} }}",
        home.path("shop/graph.jsonl").display()
    );
    home.write("shop/.codex/config.toml", inline);
    assert_eq!(found(&home), ["shop/graph.jsonl shop Claude Code+Codex"]);
}

#[test]
fn a_graph_of_any_name_can_be_added() {
    let home = with_shop();
    home.write("shop/brain.db", entity("Jug", &[]));
    home.open().add_path(&home.path("shop/brain.db")).unwrap();
    assert_eq!(found(&home), ["shop/brain.db shop "]);
    assert!(home.open().add_path(&home.path("shop/README.md")).is_err());
}
