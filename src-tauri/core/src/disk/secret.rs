//! Files that hold credentials, which Memtend neither shows nor copies.

use std::path::Path;

/// How programs end the name of the JSON file that holds a login, as in `oauth_creds.json`.
const LOGIN_ENDINGS: [&str; 7] =
    ["credentials", "creds", "oauth-tokens", "device-auth", "auth-profiles", "auth-state", "google_accounts"];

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
        || is_data && matches!(stem, "credentials" | "creds" | "secrets" | "token" | "auth" | "oauth")
        || has_extension(path, &["json"]) && LOGIN_ENDINGS.iter().any(|ending| stem.ends_with(ending))
        || has_extension(path, &["pem", "key", "p12", "pfx", "env"])
}

/// Whether `path` is a link that gives such a file a harmless name.
pub fn leads_to_secret(path: &Path) -> bool {
    path.is_symlink() && !is_secret(path) && is_secret(&super::real(path))
}
