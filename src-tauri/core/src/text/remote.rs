//! The addresses of git remotes.

/// A git remote as `host[:port]/path`, which is what names a synced project.
pub fn remote_identity(url: &str) -> Option<String> {
    let (scheme, authority, path) = match url.split_once("://") {
        Some((scheme, rest)) => {
            rest.split_once('/').map(|(authority, path)| (scheme.to_ascii_lowercase(), authority, path))?
        }
        None => url
            .split_once(':')
            .filter(|(host, _)| host.contains('@'))
            .map(|(host, path)| ("ssh".into(), host, path))?,
    };
    let (_, port) = [("http", ":80"), ("https", ":443"), ("ssh", ":22"), ("git", ":9418")]
        .into_iter()
        .find(|(name, _)| *name == scheme)?;
    let host = authority.rsplit('@').next()?.trim_end_matches(port).to_lowercase();
    let path = path.trim_matches('/');
    Some(format!("{host}/{}", path.strip_suffix(".git").unwrap_or(path).trim_end_matches('/')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_remote_names_one_project() {
        for url in [
            "git@Git.Example.com:ada/shop.git",
            "https://me:pw@git.example.com:443/ada/shop/",
            "ssh://git@git.example.com:22/ada/shop.git",
        ] {
            assert_eq!(remote_identity(url).as_deref(), Some("git.example.com/ada/shop"));
        }
        assert_eq!(remote_identity("/srv/git/shop.git"), None);
    }
}
