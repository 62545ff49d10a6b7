//! What a note's file may be called.

use crate::disk;
use crate::format::links;
use crate::model::{Id, Refusal, Result, shortened};
use crate::owner::Desk;
use crate::text::fold;

/// Engramory's guidance, in characters.
const USUAL_LENGTH: usize = 40;
/// File systems allow 255 bytes, and a staged copy needs some of them.
const MOST_BYTES: usize = 200;
const TITLE_LENGTH: usize = 60;
/// These end a link or a wikilink early, or cannot be in a file's name on Windows.
const FORBIDDEN: &str = "#|()?[]/\\:*\"<>%`";

/// The name by which a wikilink reaches the file at this path.
pub fn slug(name: &str) -> &str {
    links::stem(name.rsplit('/').next().unwrap_or(name))
}

fn is_device(slug: &str) -> bool {
    let name = slug.split('.').next().unwrap_or(slug).to_ascii_lowercase();
    let numbered = name.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(&*name, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}

/// A name as a person typed it, if every owner and system can take it.
pub fn checked(name: &str) -> Result<&str> {
    let slug = links::stem(name.trim());
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || FORBIDDEN.contains(c);
    let is_good =
        !slug.is_empty() && !slug.starts_with(['.', '~']) && !slug.contains(is_odd) && !is_device(slug);
    if is_good && slug.len() <= MOST_BYTES { Ok(slug) } else { Err(Refusal::invalid("note-name", name)) }
}

/// Lower-case words joined by hyphens, or a Chinese phrase as it stands.
pub fn from_title(title: &str) -> String {
    let mut slug = String::new();
    let folded = fold(title).replace(['\'', '’'], "");
    for word in folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if slug.is_empty() {
            slug.extend(word.chars().take(USUAL_LENGTH));
        } else if slug.chars().count() + word.chars().count() < USUAL_LENGTH {
            slug = format!("{slug}-{word}");
        } else {
            break;
        }
    }
    if checked(&slug).is_ok() { slug } else { format!("{slug}-note").trim_start_matches('-').into() }
}

/// The first sentence, for a note that was given no title.
pub fn title_of(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or("").trim_start_matches(['#', '>', '-', '*', ' ']);
    let ends = [". ", "; ", "。", "；"].into_iter().filter_map(|end| line.find(end));
    let sentence = line[..ends.min().unwrap_or(line.len())].trim_end_matches('.');
    let cut = sentence.char_indices().nth(TITLE_LENGTH).and_then(|(end, _)| sentence[..end].rfind(' '));
    cut.map_or_else(|| shortened(sentence, TITLE_LENGTH), |end| format!("{}…", &sentence[..end]))
}

/// Refuses a name that another live note has, or the index, in any case or Unicode form.
pub fn check_free(desk: &mut Desk, slug: &str, except: Option<Id>) -> Result<()> {
    let live = desk
        .records
        .items(desk.store.id)
        .into_iter()
        .filter(|item| !item.archived && Some(item.id) != except);
    let mut paths: Vec<_> = live.map(|item| item.path.to_path_buf()).collect();
    paths.extend(
        desk.files
            .changed_in(desk.store.id)
            .into_iter()
            .filter(|path| path.parent() == Some(&desk.store.path)),
    );
    let own = except.and_then(|id| desk.records.items(desk.store.id).into_iter().find(|item| item.id == id));
    paths.retain(|path| own.is_none_or(|own| *own.path != **path));
    paths.extend([desk.store.path.join(format!("{slug}.md"))].into_iter().chain(desk.store.index.clone()));
    let wanted = fold(slug);
    for path in paths.into_iter().filter(|path| fold(links::stem(disk::name(path))) == wanted) {
        if desk.store.index.as_ref() == Some(&path) || !desk.node(&path)?.is_absent() {
            return Err(Refusal::Exists { path });
        }
    }
    Ok(())
}

/// `slug` or, if that is taken, the first of `slug-2`, `slug-3`… that is not.
pub fn free(desk: &mut Desk, slug: &str) -> Result<String> {
    let (mut name, mut nth) = (slug.to_owned(), 1);
    loop {
        match check_free(desk, &name, None) {
            Err(Refusal::Exists { .. }) => nth += 1,
            verdict => return verdict.map(|()| name),
        }
        name = format!("{slug}-{nth}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_is_allowed() {
        let titles = ["Don't ship on Fridays!", "阿禾的猫（年糕）", "CON", "???", "../../etc/passwd"];
        assert_eq!(
            titles.map(from_title),
            ["dont-ship-on-fridays", "阿禾的猫-年糕", "con-note", "note", "etc-passwd"]
        );
        assert_eq!(from_title(&"word ".repeat(30)).len(), 39);
    }
}
