//! Files that hold credentials, which Memtend neither shows nor copies.

use std::path::Path;

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|one| extension.eq_ignore_ascii_case(one)))
}

/// Whether a file's name says that it holds a credential.
pub fn is_secret(path: &Path) -> bool {
    let name = super::name(path).to_ascii_lowercase();
    let mut words = name.trim_start_matches('.').split('.');
    let stem = words.next().unwrap_or("");
    let is_data =
        words.next().is_none() || has_extension(path, &["json", "yaml", "yml", "toml", "ini", "txt"]);
    name.starts_with(".env") && !has_extension(path, &["example", "sample"])
        || matches!(&*name, ".npmrc" | ".netrc" | ".pypirc" | ".pgpass" | ".git-credentials")
        || matches!(&*name, "id_rsa" | "id_dsa" | "id_ecdsa" | "id_ed25519")
        || is_data && matches!(stem, "credentials" | "secrets" | "token" | "auth")
        || has_extension(path, &["pem", "key", "p12", "pfx", "env"])
}
