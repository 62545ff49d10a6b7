//! Files, scripts and branches that git once had and no longer has.
//!
//! Most paths that memory names and that do not exist are examples, plans, or on another machine. Only the history
//! tells those from a file that has gone.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::repository::{Loss, Repository};
use super::sentences::Sentence;
use super::{Doubt, DoubtKind, Side, deadline};
use crate::engine::catalog::Catalog;
use crate::model::Phrase;
use crate::text::is_unspaced;

/// A file with one of these endings is known by its name alone. Any project may have a `config.json` or a `notes.md`.
const CODE: &str =
    "py ts tsx js jsx mjs cjs rs go rb java kt cs cpp c h php sh ps1 swift dart vue svelte sql ex";
const COMMON_WORDS: &str =
    "the is are to of for and with from see use run at on by it this that through when";
/// A label of so few words is in no language.
const FEW_WORDS: usize = 4;
/// One item lists no more than this.
const MOST_NAMES: usize = 8;

static PATH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[A-Za-z0-9_.~@$*{}<>:/\\\[\]-]*[A-Za-z0-9_][./][A-Za-z0-9_.@*{}<>/\[\]-]*")
        .expect("the pattern is valid")
});
static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:(?:npm|bun) run|(?:pnpm|yarn)(?: run)?) ([a-z][a-z0-9:_-]*[a-z0-9])")
        .expect("the pattern is valid")
});
static BRANCH: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z0-9_][A-Za-z0-9_./-]*[A-Za-z0-9]";
    let usual = "feat|feature|fix|bugfix|hotfix|chore|refactor|release|spike|wip";
    let forms = format!(
        r"(?:[Bb]ranch|分支):? ?`({name})`|`({name})` ?(?:branch|分支)|(?:^|[ `(])((?:{usual})/{name})|[Bb]ranch ([a-z0-9]+[/-]{name})|the ([a-z0-9]+[/-]{name}) branch"
    );
    Regex::new(&forms).expect("the pattern is valid")
});
/// A sentence with one of these knows that the thing has gone, or tells how things were.
static KNOWS: LazyLock<Regex> = LazyLock::new(|| {
    let words = "delet[a-z]*|remov[a-z]*|renam[a-z]*|moved?|replac[a-z]*|old|legacy|former[a-z]*|previous[a-z]*|no longer|gone|\
        retired?|drop(?:ped)?|was|were|had|deprecated|obsolete|superseded|dead|merged|split|extracted|ported|used to|instead|\
        no|not exist|recreate|reintroduce|re-add|restore|stale|unused|archived|migrated|folded|killed|reverted|temporary";
    Regex::new(&format!(
        r"(?i)(?-u:\b)(?:{words})(?-u:\b)|→|->|删|移除|改名|重命名|迁|旧|原|废弃|取代|替代|退役|合并"
    ))
    .expect("the pattern is valid")
});

/// The branches that a sentence names. A trunk is never finished, and never gone for good.
pub fn branches(sentence: &str) -> impl Iterator<Item = &str> {
    let named = BRANCH.captures_iter(sentence).filter_map(|found| found.iter().skip(1).flatten().next());
    named
        .map(|name| name.as_str())
        .filter(|name| !matches!(*name, "main" | "master" | "develop" | "dev" | "trunk"))
}

/// The path in the project that a word names.
fn path_in<'a>(folder: &Path, word: &'a str) -> Option<&'a str> {
    let inside = word.strip_prefix(folder.to_str()?).and_then(|rest| rest.strip_prefix('/'));
    let path = inside.or(word.strip_prefix("./")).unwrap_or(word);
    let is_elsewhere = path.starts_with(['/', '~', '-']) || path.contains("..");
    if is_elsewhere || path.contains(['*', '{', '<', '$', ':', '\\']) {
        return None;
    }
    let is_code = path.rsplit_once('.').is_some_and(|(_, ending)| CODE.split(' ').any(|it| it == ending));
    let path = path.trim_end_matches('/');
    (is_code || path.contains('/')).then_some(path)
}

/// What a sentence names that has gone, each with its sort.
fn losses<'a>(sentence: &'a str, repository: &Repository) -> Vec<(&'static str, &'a str, Loss)> {
    let mut losses = Vec::new();
    for word in PATH.find_iter(sentence) {
        let word = word.as_str().trim_start_matches(['*', '[']).trim_end_matches(['.', '*', ']']);
        if let Some(path) = path_in(repository.folder(), word) {
            losses.extend(repository.lost_path(path).map(|loss| ("file", path, loss)));
        }
    }
    for script in SCRIPT.captures_iter(sentence).filter_map(|found| found.get(1)) {
        let name = script.as_str();
        let is_command =
            matches!(name, "install" | "add" | "exec" | "dlx" | "run" | "update" | "audit" | "publish");
        let is_surely_run =
            sentence[..script.start()].ends_with("run ") || sentence[script.end()..].starts_with('`');
        if is_surely_run && !is_command {
            losses.extend(repository.lost_script(name).map(|loss| ("script", name, loss)));
        }
    }
    // "Branch: feat/vat" only records where the work was done.
    let is_a_label = sentence.split_whitespace().count() <= FEW_WORDS && sentence.contains(": ");
    for branch in branches(sentence).filter(|_| !is_a_label) {
        losses.extend(repository.lost_branch(branch).map(|loss| ("branch", branch, loss)));
    }
    losses
}

/// A fact that is given to agents only on branches that have all gone is never given again.
fn of_tags(sentence: &Sentence, repository: &Repository) -> Option<(&'static str, Side)> {
    let branches = &sentence.item.tags()?.branches;
    let loss = branches.iter().map(|name| repository.lost_branch(name)).collect::<Option<Vec<_>>>()?.pop()?;
    Some(("tag", Side { commit: Some(loss.commit), ..Side::of(sentence, branches.last()?) }))
}

/// Only English and Chinese are read, so a sentence in another language may well say that the file was deleted.
fn may_be_a_record(sentence: &str) -> bool {
    let prose: String = sentence.split('`').step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    let words: Vec<&str> = prose.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    let is_read = |word: &&str| COMMON_WORDS.split(' ').any(|it| it == *word) || word.contains(is_unspaced);
    let is_japanese = sentence.contains(|c| matches!(c, '\u{3040}'..='\u{30ff}'));
    deadline::is_record(sentence) || is_japanese || words.len() > FEW_WORDS && !words.iter().any(is_read)
}

/// `sentences` are those of one item.
pub fn check(catalog: &Catalog, sentences: &[Sentence], repository: &Repository) -> Option<Doubt> {
    let item = sentences.first()?.item;
    let written = catalog.reading(item.store, &item.path).and_then(|reading| reading.modified);
    let mut found = Vec::from_iter(of_tags(&sentences[0], repository));
    for sentence in sentences.iter().filter(|it| !it.is_reason) {
        for (sort, name, Loss { commit, renamed_to }) in losses(&sentence.text, repository) {
            let file = name.rsplit('/').next().unwrap_or(name);
            let knows = |it: &Sentence| {
                it.text.contains(file)
                    && [&*it.text].iter().chain(&it.context).any(|text| KNOWS.is_match(text))
            };
            let is_known =
                sentences.iter().any(knows) || renamed_to.as_ref().is_some_and(|new| item.text.contains(new));
            let tells_of_it =
                written.is_some_and(|time| time >= commit.time) && may_be_a_record(&sentence.text);
            let is_listed = found.iter().any(|(_, side)| side.words.ends_with(file));
            if !is_known
                && !tells_of_it
                && !sentence.is_in_a_diary()
                && !is_listed
                && found.len() < MOST_NAMES
            {
                found.push((sort, Side { commit: Some(commit), renamed_to, ..Side::of(sentence, name) }));
            }
        }
    }
    let (sort, first) = found.first()?;
    let message = match &first.renamed_to {
        Some(new) => Phrase::new("doubt-renamed").with("now", &**new),
        None => Phrase::new("doubt-gone").with("sort", *sort),
    };
    let message = message.with("name", &*first.words);
    let message = match found.len() {
        1 => message,
        count => Phrase::new("doubt-gone-more").with("first", message).with("count", count - 1),
    };
    let since = found.iter().filter_map(|(_, side)| Some(side.commit.as_ref()?.time)).max();
    let weight = found.len();
    let sides = found.into_iter().map(|(_, side)| (item, side)).collect();
    Some(Doubt { since, weight, ..Doubt::new(DoubtKind::Gone, message, sides) })
}
