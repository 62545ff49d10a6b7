//! Whether a value looks like a secret, as against a name, a description or a placeholder.

/// Names that say how a secret is kept, and look like one.
const ALGORITHMS: &[&str] = &[
    "aes", "argon2", "base32", "base64", "bcrypt", "blake", "chacha", "ed25519", "hmac", "pbkdf", "rsa",
    "sha",
];

/// What people write where a secret is yet to be put, and the ways that code refers to one. In lower case.
const PLACEHOLDERS: &[&str] = &[
    "xxxx",
    "****",
    "your_",
    "your-",
    "changeme",
    "change_me",
    "change-me",
    "changeit",
    "replace_me",
    "replace-me",
    "replaceme",
    "placeholder",
    "redacted",
    "dummy",
    "1password",
    "env.",
    "config.",
    "settings.",
    "self.",
    "()",
];

/// What the text around a value says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// It follows an issuer's prefix.
    Issued,
    /// It is the password in an address.
    Login,
    /// `password: …`. People make passwords of words and of digits.
    Password,
    /// A key or token, or "the password is …", which also goes on to describe one.
    Key,
}

pub fn is_secret(context: Context, value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let parts: Vec<&str> =
        value.split(['-', '_', '/', '.', ':', '=']).filter(|part| !part.is_empty()).collect();
    let (words, lower) = (parts.iter().all(|part| is_word(part)), value.to_ascii_lowercase());
    let algorithm = words
        && ALGORITHMS
            .iter()
            .filter_map(|name| lower.strip_prefix(name))
            .any(|rest| rest == "id" || !rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    let mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    let random =
        !words && (mixed || has(u8::is_ascii_uppercase) && parts.iter().any(|part| is_jumbled(part)));
    let chosen = mixed && parts.len() == 1;
    let secret = match context {
        Context::Issued => random || chosen || parts.iter().any(|part| part.len() >= 20),
        Context::Login => random || mixed,
        Context::Password if !value.contains('/') => {
            random || mixed || value.bytes().all(|c| c.is_ascii_digit())
        }
        Context::Password | Context::Key => random || chosen,
    };
    secret && !algorithm && !stands_for_one(value)
}

/// Code that gets a secret, such as `make_ticket(hours=12)` or `tokens[0]`.
pub fn is_call(value: &str) -> bool {
    let Some((name, _)) = value.split_once(['(', '[']) else { return false };
    name.len() >= 3 && name.split(['.', '_', ':']).all(is_word)
}

/// A word, a number, or a word with one number in it, such as `SHA256`, `k8s` or `accessToken`.
fn is_word(part: &str) -> bool {
    let numbers = part.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let fits = match numbers.map(str::len).collect::<Vec<_>>()[..] {
        [] => true,
        [digits] => digits <= 8 && part.len() <= 14,
        _ => false,
    };
    fits && part.bytes().all(|c| c.is_ascii_alphanumeric()) && !is_jumbled(part)
}

/// Its case changes more often than in any name written in camel case.
pub fn is_jumbled(part: &str) -> bool {
    let humps = part.as_bytes().windows(2).filter(|w| w[0].is_ascii_lowercase() && w[1].is_ascii_uppercase());
    let humps = humps.count();
    humps > 2 && humps * 4 > part.len()
}

/// A placeholder, a variable's name or a place where the secret is kept.
fn stands_for_one(value: &str) -> bool {
    let top = value.strip_prefix('/').and_then(|path| path.split('/').next());
    let path = top.is_some_and(|top| top == "Users" || top.bytes().all(|c| c.is_ascii_lowercase()));
    let on_drive = matches!(value.get(1..3), Some(":/" | ":\\"));
    let template = ["${", "$(", "{{", "<"].iter().any(|start| value.starts_with(start));
    // A generated password may begin with any sign, and then has others too.
    let variable = !value.contains(['!', '#', '@', '^', '&', '*', ';', '?'])
        && (value.starts_with(['$', '{', '%', '~', '.', '[', '('])
            || value.contains('_') && !value.bytes().any(|c| c.is_ascii_lowercase()));
    let lower = value.to_ascii_lowercase();
    let placeholder = value.contains("example") || PLACEHOLDERS.iter().any(|it| lower.contains(it));
    let is_address = value.contains("://") || value.starts_with("arn:aws");
    path || on_drive || is_address || template || variable || placeholder || describes_a_form(value)
}

/// What secrets of some sort look like, as a regular expression or as in `ghp_<36-letters>`.
fn describes_a_form(value: &str) -> bool {
    ["A-Z", "a-z", "0-9"].iter().any(|range| value.contains(range)) && value.contains('[')
        || value.contains("_<") && value.ends_with('>')
}
