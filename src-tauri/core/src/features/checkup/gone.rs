//! Files, scripts and branches that git once had and no longer has.
//!
//! Most paths that memory names and that do not exist are examples, plans, or on another machine. Only the history
//! tells those from a file that has gone.

use std::path::Path;
use std::sync::LazyLock;

use jiff::Timestamp;
use regex::Regex;
use serde::Serialize;

use super::pattern::{any_case, exact_case};
use super::repository::{Loss, Repository};
use super::sentences::Sentence;
use super::{Doubt, DoubtKind, Side, deadline};
use crate::model::{Phrase, name_of};
use crate::text::is_unspaced;

/// A file with one of these endings is known by its name alone. Any project may have a `config.json` or a `notes.md`.
const CODE: &str =
    "py ts tsx js jsx mjs cjs rs go rb java kt cs cpp c h php sh ps1 swift dart vue svelte sql ex";
const COMMON_WORDS: &str =
    "the is are to of for and with from see use run at on by it this that through when";
/// A label of so few words is in no language.
const FEW_WORDS: usize = 4;
/// One item lists no more than this.
const MOST_NAMES: usize = 20;

static PATH: LazyLock<Regex> = LazyLock::new(|| {
    exact_case(r"[A-Za-z0-9_.~@$*{}<>:/\\\[\]-]*[A-Za-z0-9_][./][A-Za-z0-9_.@*{}<>/\[\]-]*")
});
static SCRIPT: LazyLock<Regex> =
    LazyLock::new(|| exact_case(r"(?:(?:npm|bun) run|(?:pnpm|yarn)(?: run)?) ([a-z][a-z0-9:_-]*[a-z0-9])"));
static BRANCH: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z0-9_][A-Za-z0-9_./-]*[A-Za-z0-9]";
    let usual = "feat|feature|fix|bugfix|hotfix|chore|refactor|release|spike|wip";
    let forms = format!(
        r"(?:[Bb]ranch|分支):? ?`({name})`|`({name})` ?(?:branch|分支)|(?:^|[ `(])((?:{usual})/{name})|[Bb]ranch ([a-z0-9]+[/-]{name})|the ([a-z0-9]+[/-]{name}) branch"
    );
    exact_case(&forms)
});
/// A sentence with one of these knows that the thing has gone, or tells how things were.
static KNOWS: LazyLock<Regex> = LazyLock::new(|| {
    let words = "delet[a-z]*|remov[a-z]*|renam[a-z]*|moved?|replac[a-z]*|old|legacy|former[a-z]*|previous[a-z]*|no longer|gone|\
        retired?|drop(?:ped)?|was|were|had|deprecated|obsolete|superseded|dead|merged|split|extracted|ported|used to|instead|\
        no|not exist|recreate|reintroduce|re-add|restore|stale|unused|archived|migrated|folded|killed|reverted|temporary";
    any_case(&format!(r"\b(?:{words})\b|→|->|删|移除|改名|重命名|迁|旧|原|废弃|取代|替代|退役|合并"))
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

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    File,
    Script,
    Branch,
    /// The branch that a fact is limited to.
    Tag,
}

/// Something that has gone, with the sentence that names it.
struct Lost {
    sort: Sort,
    side: Side,
    time: Timestamp,
}

impl Lost {
    fn new(sort: Sort, sentence: &Sentence, name: &str, Loss { commit, renamed_to }: Loss) -> Self {
        Self {
            sort,
            time: commit.time,
            side: Side { commit: Some(commit), renamed_to, ..Side::of(sentence, name) },
        }
    }

    /// Whether its item says anywhere that it has gone, or has its new name. `sentences` are those of that item.
    fn is_known(&self, sentences: &[Sentence]) -> bool {
        let file = self.side.words.rsplit('/').next().unwrap_or_default();
        let knows = |it: &Sentence| {
            let mut around = [&*it.text, it.before].into_iter().chain(it.headings.iter().copied());
            it.text.contains(file) && around.any(|text| KNOWS.is_match(text))
        };
        let has_new_name =
            self.side.renamed_to.as_ref().is_some_and(|new| sentences[0].item.text.contains(new));
        has_new_name || sentences.iter().any(knows)
    }

    fn message(&self) -> Phrase {
        let message = match &self.side.renamed_to {
            Some(new) => Phrase::new("doubt-renamed").with("now", &**new),
            None => Phrase::new("doubt-gone").with("sort", name_of(self.sort)),
        };
        message.with("name", &*self.side.words)
    }
}

/// What a sentence names that has gone.
fn losses(sentence: &Sentence, repository: &Repository) -> Vec<Lost> {
    let text = &*sentence.text;
    let mut losses = Vec::new();
    for word in PATH.find_iter(text) {
        let word = word.as_str().trim_start_matches(['*', '[']).trim_end_matches(['.', '*', ']']);
        if let Some(path) = path_in(repository.folder(), word) {
            losses.extend(repository.lost_path(path).map(|loss| Lost::new(Sort::File, sentence, path, loss)));
        }
    }
    for script in SCRIPT.captures_iter(text).filter_map(|found| found.get(1)) {
        let name = script.as_str();
        let is_command =
            matches!(name, "install" | "add" | "exec" | "dlx" | "run" | "update" | "audit" | "publish");
        let is_surely_run = text[..script.start()].ends_with("run ") || text[script.end()..].starts_with('`');
        if is_surely_run && !is_command {
            losses.extend(
                repository.lost_script(name).map(|loss| Lost::new(Sort::Script, sentence, name, loss)),
            );
        }
    }
    // "Branch: feat/vat" only records where the work was done.
    let is_a_label = text.split_whitespace().count() <= FEW_WORDS && text.contains(": ");
    for branch in branches(text).filter(|_| !is_a_label) {
        losses.extend(
            repository.lost_branch(branch).map(|loss| Lost::new(Sort::Branch, sentence, branch, loss)),
        );
    }
    losses
}

/// A fact that is given to agents only on branches that have all gone is never given again.
fn lost_tag(sentence: &Sentence, repository: &Repository) -> Option<Lost> {
    let branches = &sentence.item.tags()?.branches;
    let mut losses = branches.iter().map(|name| repository.lost_branch(name)).collect::<Option<Vec<_>>>()?;
    Some(Lost::new(Sort::Tag, sentence, branches.last()?, losses.pop()?))
}

/// Only English and Chinese are read, so a sentence in another language may well say that the file was deleted.
/// When a note was saved is no help here: undo changes that, and the doubt would not come back.
fn may_be_a_record(sentence: &str, name: &str) -> bool {
    let prose: String = sentence.split('`').step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    let words: Vec<&str> = prose.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    let is_read = |word: &&str| COMMON_WORDS.split(' ').any(|it| it == *word) || word.contains(is_unspaced);
    let is_japanese = sentence.contains(|c| matches!(c, '\u{3040}'..='\u{30ff}'));
    // "`cart.ts` — shared state" describes the file, whatever its verbs.
    let describes_it = sentence.trim_start_matches(['`', '*', '|', ' ']).starts_with(name);
    // "Failed jobs are retried by `retry.ts`" is no event either.
    let is_in_the_present = words.iter().any(|word| matches!(*word, "is" | "are"));
    deadline::is_record(sentence) && !describes_it && !is_in_the_present
        || is_japanese
        || words.len() > FEW_WORDS && !words.iter().any(is_read)
}

/// `sentences` are those of one item.
pub fn check(sentences: &[Sentence], repository: &Repository) -> Option<Doubt> {
    let item = sentences.first()?.item;
    let mut found = Vec::from_iter(lost_tag(&sentences[0], repository));
    for sentence in sentences.iter().filter(|it| !it.is_reason) {
        for lost in losses(sentence, repository) {
            let is_history = may_be_a_record(&sentence.text, &lost.side.words) || lost.is_known(sentences);
            let is_listed = found.iter().any(|it| it.side.words == lost.side.words);
            if !is_listed && !is_history && !sentence.is_in_a_diary() {
                found.push(lost);
            }
        }
    }
    // What has only moved can still be found, so it misleads less.
    found.sort_by_key(|lost| lost.side.renamed_to.is_some());
    found.truncate(MOST_NAMES);
    let message = match &found[..] {
        [] => return None,
        [only] => only.message(),
        [first, more @ ..] => {
            Phrase::new("doubt-gone-more").with("first", first.message()).with("count", more.len())
        }
    };
    let since = found.iter().map(|lost| lost.time).max();
    let weight = found.iter().filter(|lost| lost.side.renamed_to.is_none()).count();
    let sides = found.into_iter().map(|lost| (item, lost.side)).collect();
    Some(Doubt { since, weight, ..Doubt::new(DoubtKind::Gone, message, sides) })
}
