//! Work that is written as open, though the repository or the note itself shows that it is done.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern::{any_case, any_word, exact_case};
use super::repository::Repository;
use super::sentences::Sentence;
use super::{Doubt, DoubtKind, Side, gone};
use crate::model::{Part, Phrase};

/// How many bytes may lie between "open" and the name of what is open.
const NEAR: usize = 70;

static OPEN: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"in[ -](?:progress|flight|review)|wip|underway|working on|unmerged|pre-merge|not (?:yet )?(?:been )?merged|(?:is|still|remains) open|open pr|awaiting (?:review|merge|approval)|waiting (?:for|on) review|pending (?:review|merge)|needs review|under review|ready (?:for review|to merge)|still pending";
    any_word(english, "进行中|未合并|待合并|待审|开发中")
});
static DONE: LazyLock<Regex> = LazyLock::new(|| {
    any_word("merged|done|completed?|finished|shipped|landed|resolved|closed", "已合并|已完成|已上线")
});
/// With the number in the first group, and in the second any "open" that follows it at once.
static REQUEST: LazyLock<Regex> =
    LazyLock::new(|| any_case(r"(?:PR|pull request) ?#?([0-9]+)\b(?:[ *(:,]+(open)\b)?"));
/// A line that gives the state of all the work, and not of one phase.
static STATUS_DONE: LazyLock<Regex> = LazyLock::new(|| {
    let done = "done|completed?|finished|shipped|merged|resolved|已完成";
    any_case(&format!(
        r"^[^a-z0-9]*(?:status|state|update|状态)[^:：]{{0,24}}[:：][^a-z0-9]*(?:all )?({done})"
    ))
});
static BEGINS_OPEN: LazyLock<Regex> =
    LazyLock::new(|| any_case("^[^a-z0-9]*(planned|todo|wip|in progress|pending|not started)[:,;( —]"));
/// In capitals or before a colon, since "Completed orders are kept" says nothing of work.
static BEGINS_DONE: LazyLock<Regex> = LazyLock::new(|| {
    let words = "DONE|COMPLETED?|IMPLEMENTED|SHIPPED|MERGED|RESOLVED|(?:Done|Completed?|Implemented|Shipped|Resolved)[:.]";
    exact_case(&format!("^[^A-Za-z0-9]*({words})"))
});
static MORE_TO_DO: LazyLock<Regex> = LazyLock::new(|| {
    any_word("remain[a-z]*|pending|next|todo|except|left|but|phase|step|part", r"剩|待|\[ \]")
});

/// Whether a sentence says that something is done, in other words than those that say that it is open.
fn says_done(text: &str) -> bool {
    DONE.is_match(&OPEN.replace_all(text, ""))
}

/// A pull request or branch that is written as open, and that the repository has merged.
fn merged(sentence: &Sentence, all: &[Sentence], repository: &Repository) -> Option<(Phrase, Side)> {
    let text = &*sentence.text;
    let requests: Vec<_> = REQUEST.captures_iter(text).collect();
    let open = OPEN.find(text).or_else(|| requests.iter().find_map(|found| found.get(2)))?;
    let branches: Vec<&str> = gone::branches(text).collect();
    // Of several, it cannot be told which is the open one.
    let (name, at, commit) = match (&requests[..], &branches[..]) {
        ([request], [] | [_]) => (
            format!("PR #{}", &request[1]),
            request.get(1)?.start(),
            repository.merge_of_request(&request[1])?,
        ),
        ([], [branch]) => (branch.to_string(), text.find(branch)?, repository.merge_of_branch(branch)?),
        _ => return None,
    };
    let is_beside_it = at.abs_diff(open.start()) < NEAR;
    let knows = |it: &Sentence| it.text.contains(name.trim_start_matches("PR #")) && says_done(&it.text);
    if !is_beside_it || sentence.is_in_a_diary() || all.iter().any(knows) {
        return None;
    }
    let message = Phrase::new("doubt-merged").with("name", name);
    Some((message, Side { commit: Some(commit), ..Side::of(sentence, open.as_str()) }))
}

/// A summary that calls the work open, above a text whose status is done or whose boxes are all ticked.
fn done_by_its_own_words(sentences: &[Sentence]) -> Option<(Phrase, Vec<Side>)> {
    let says_open = |it: &&Sentence| (it.is_lead || it.part != Part::Text) && OPEN.is_match(&it.text);
    let open = sentences.iter().find(says_open).filter(|it| !says_done(&it.text))?;
    let mut sides = vec![Side::of(open, OPEN.find(&open.text)?.as_str())];
    let text = &open.item.text;
    if text.contains("- [ ]") {
        return None;
    }
    let mut statuses = sentences.iter().filter_map(|it| Some((it, STATUS_DONE.captures(&it.text)?)));
    if let Some((status, found)) = statuses.find(|(it, _)| !MORE_TO_DO.is_match(&it.text)) {
        sides.push(Side::of(status, &found[1]));
        return Some((Phrase::new("doubt-status-done"), sides));
    }
    let ticked = text.to_lowercase().matches("- [x]").count();
    (ticked > 1).then(|| (Phrase::new("doubt-all-ticked").with("count", ticked), sides))
}

/// An index line that begins "Planned:", for a note that begins "Implemented".
fn outrun_line(sentences: &[Sentence]) -> Option<(Phrase, Vec<Side>)> {
    let line = sentences.iter().find(|it| it.part == Part::Hook)?;
    let open = BEGINS_OPEN.captures(&line.text).filter(|_| !says_done(&line.text))?;
    let mut leads = sentences.iter().filter(|it| it.is_lead && it.part != Part::Hook);
    let (lead, done) = leads.find_map(|it| Some((it, BEGINS_DONE.captures(&it.text)?)))?;
    Some((Phrase::new("doubt-status-done"), vec![Side::of(line, &open[1]), Side::of(lead, &done[1])]))
}

/// `sentences` are those of one item.
pub fn check(sentences: &[Sentence], repository: Option<&Repository>) -> Option<Doubt> {
    let item = sentences.first()?.item;
    let in_git = repository.and_then(|repository| {
        sentences.iter().filter(|it| !it.is_reason).find_map(|it| merged(it, sentences, repository))
    });
    let (message, sides) = match in_git {
        Some((message, side)) => (message, vec![side]),
        None => done_by_its_own_words(sentences).or_else(|| outrun_line(sentences))?,
    };
    let since = sides[0].commit.as_ref().map(|commit| commit.time);
    let sides = sides.into_iter().map(|side| (item, side)).collect();
    Some(Doubt { since, ..Doubt::new(DoubtKind::Finished, message, sides) })
}
