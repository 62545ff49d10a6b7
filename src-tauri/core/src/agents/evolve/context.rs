//! Memory Evolve's three sections. They follow the plugin even where it misreads an entry, since that is what the model gets.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{Evolve, Root};
use crate::agents::engramory::DshProfile;
use crate::engine::Snapshot;
use crate::engine::agent::context::{ContextBuilder, LeftOut, Omission, Passage, Wrapper};
use crate::features::context::{self, ContextQuery};
use crate::model::{DSH_ONLY, Details, Id, Item, Phrase, Result, Role, Store};
use crate::stores::entries;
use crate::stores::entries::{entry_id, head};
use crate::text::{fold, js};

const GLOBAL: [(Role, &str); 2] =
    [(Role::GlobalFacts, "## 长期记忆（所有项目、会话都必须遵循）"), (Role::AboutYou, "## 用户档案")];
/// The longest summary made from a first line, in UTF-16 units.
const SUMMARY_LENGTH: usize = 80;

/// The head as the plugin reads it, in its one fixed order, and the summary tag that may follow.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let time = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?";
    let pattern = format!(
        r"^((?:\[id:[0-9a-f]{{8}}\]_)?(?:\[(?:[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?: {time})?|{time})\]_)?(?:\[git [^\]]+\]_)*(?:\[branch:[^\]]*\]_)?(?:\[dsh-only\]_)?)(?:\[summary:([^\]]*)\]_)?"
    );
    Regex::new(&pattern.replace('_', &format!("{}*", js::SPACE))).expect("a valid pattern")
});

/// An entry's head, its summary and its body.
fn parts(entry: &str) -> (&str, &str, &str) {
    let found = HEAD.captures(entry).expect("every part is optional");
    let group = |nth: usize| found.get(nth).map_or("", |group| group.as_str());
    (group(1), group(2), &entry[group(0).len()..])
}

fn in_full(entry: &str) -> String {
    let entry = head::split_id(entry).1;
    if !entry.contains("[summary:") {
        return format!("- {entry}");
    }
    let (head, _, body) = parts(entry);
    format!("- {head}{body}")
}

/// The line, and whether it says all that the entry does.
fn in_brief(entry: &str) -> (String, bool) {
    let id = entry_id(entry);
    let (_, summary, body) = parts(entry);
    let first = js::trim(body.split('\n').next().unwrap_or(""));
    let brief = match summary {
        "" if js::length(first) > SUMMARY_LENGTH => format!("{}…", js::cut(first, SUMMARY_LENGTH - 1)),
        "" => first.into(),
        summary => summary.into(),
    };
    (format!("- [{id}] {brief}"), brief == body)
}

/// The branches named by the first such tag, wherever in the entry it is.
fn scope(entry: &str) -> Vec<String> {
    let names = entry.split_once("[branch:").and_then(|(_, rest)| rest.split_once(']'));
    names.map(|(names, _)| head::branch_names(names)).unwrap_or_default()
}

fn key_heading(branch: Option<&str>, brief: bool) -> String {
    let mode = match (brief, branch) {
        (false, None) => String::new(),
        (false, Some(branch)) => format!("；当前分支：{branch}，仅注入匹配分支的条目"),
        (true, None) => "；摘要模式，用 memory action=expand+id 加载全文".into(),
        (true, Some(branch)) => {
            format!("；摘要模式，当前分支：{branch}；用 memory action=expand+id 加载全文")
        }
    };
    format!("## 本项目关键记忆（memory 工具 target=key{mode}）")
}

fn is_brief(root: &Root, entries: &[Entry]) -> bool {
    let limit = |key: &str, default: f64| root.config[key].as_f64().unwrap_or(default) as usize;
    match root.config["keyProgressiveDisclosure"].as_str().unwrap_or("off") {
        "off" => false,
        "auto" => {
            let length: usize = entries.iter().map(|entry| js::length(&entry.text)).sum();
            entries.len() > limit("keyFullInjectThreshold", 3.0)
                || length > limit("keyFullInjectCharLimit", 1500.0)
        }
        _ => true,
    }
}

struct Entry<'a> {
    text: String,
    item: Option<&'a Item>,
}

impl Entry<'_> {
    fn given_as(&self, text: String) -> Passage {
        let title = self.item.map_or(&self.text, |item| &item.title);
        Passage { text, title: title.clone(), item: self.item.map(|item| item.id) }
    }
}

/// The three sections alone, byte for byte as the plugin renders them.
pub fn rendered(snapshot: &Snapshot, query: &ContextQuery) -> Result<String> {
    let mut builder = context::begin(snapshot, query)?;
    add_tracks(&mut builder, &DshProfile::chosen(snapshot.catalog.survey(), query.profile.as_deref())?);
    Ok(builder.finish().text)
}

pub fn add_tracks(builder: &mut ContextBuilder, profile: &DshProfile) {
    let catalog = &builder.snapshot.catalog;
    let Some(root) = profile.evolve_root(catalog.survey()) else { return };
    if !builder.is_handed() && switched_off_by(profile, root).is_none() {
        builder.wrapped_by(&Evolve, Some(wrapper(root)));
    }
    let store_of = |role: Role, cwd: Option<&str>| catalog.store(root.store(role, cwd).ok()?).ok();
    for (role, heading) in GLOBAL {
        if let Some(store) = store_of(role, None) {
            let entries = entries_of(builder, profile, root, store);
            let passages = entries.iter().map(|entry| entry.given_as(in_full(&entry.text))).collect();
            give_entries(builder, store, heading, passages);
        }
    }
    let by_folder = store_of(Role::ProjectFacts, builder.folder().and_then(|cwd| cwd.to_str()));
    // A project's folder is not always known.
    let by_project =
        || builder.stores().find(|store| store.role == Role::ProjectFacts && builder.is_of_project(store));
    if let Some(store) = by_folder.or_else(by_project) {
        add_project_facts(builder, profile, root, store);
    }
}

/// The injections that are due, which dsh is given after the tracks. Memtend hands them to no other agent.
pub fn add_injections(builder: &mut ContextBuilder, profile: &DshProfile) {
    let snapshot = builder.snapshot;
    let Some(root) = profile.evolve_root(snapshot.catalog.survey()) else { return };
    let Ok(store) = root.store(Role::Injections, None).and_then(|id| snapshot.catalog.store(id)) else {
        return;
    };
    let injections: Vec<&Item> = snapshot.catalog.items(store.id).collect();
    if injections.is_empty() && !store.hidden || builder.load(store, &store.path).is_none() {
        return;
    }
    if profile.evolve().is_none() || !root.is_on("promptsEnabled", false) {
        let setting = if profile.evolve().is_none() { "dsh-memory-evolve" } else { "promptsEnabled" };
        return builder.turned_off(store, setting);
    }
    let mut passages = Vec::new();
    for injection in injections {
        let Details::Document(details) = &injection.details else { continue };
        match details.schedule.map_or(0, |schedule| schedule.countdown) {
            0 => passages.push(Passage {
                text: super::injections::rendered(injection, &snapshot.now),
                title: injection.title.clone(),
                item: Some(injection.id),
            }),
            turns => {
                let left_out =
                    builder.leave_out(store, Omission::TurnedOff).about(Some(injection), &injection.title);
                left_out.why = Phrase::new("context-why-not-due").with("turns", turns as usize);
            }
        }
    }
    give_entries(builder, store, "## 用户规则（必须遵循）", passages);
}

/// What commit a08fff7 renders for empty tracks.
fn wrapper(root: &Root) -> Wrapper {
    if root.is_on("reviewEnabled", false) {
        Wrapper { characters: 1070, tokens: 530 }
    } else {
        Wrapper { characters: 910, tokens: 460 }
    }
}

/// The setting that keeps the tracks out of dsh's requests, if one does.
fn switched_off_by(profile: &DshProfile, root: &Root) -> Option<&'static str> {
    if profile.evolve().is_none() {
        Some("dsh-memory-evolve")
    } else if !root.is_on("injectMemory", true) {
        Some("injectMemory")
    } else {
        None
    }
}

fn give_entries(builder: &mut ContextBuilder, store: &Store, heading: &str, passages: Vec<Passage>) {
    if !passages.is_empty() {
        let lines: Vec<&str> = passages.iter().map(|passage| &*passage.text).collect();
        let text = format!("{heading}\n{}", lines.join("\n"));
        builder.give(store, text).passages = passages;
    }
}

fn skip<'b>(
    builder: &'b mut ContextBuilder,
    store: &Store,
    entry: &Entry,
    reason: Omission,
) -> &'b mut LeftOut {
    builder.leave_out(store, reason).about(entry.item, entry.item.map_or(&entry.text, |item| &item.title))
}

fn entries_of<'a>(
    builder: &mut ContextBuilder<'a>,
    profile: &DshProfile,
    root: &Root,
    store: &Store,
) -> Vec<Entry<'a>> {
    let Some(text) = builder.read(store, &store.path) else { return Vec::new() };
    if !builder.is_handed()
        && let Some(setting) = switched_off_by(profile, root)
    {
        builder.turned_off(store, setting);
        return Vec::new();
    }
    let snapshot = builder.snapshot;
    let items = snapshot.catalog.reading(store.id, &store.path).into_iter().flat_map(|file| &file.items);
    let items: HashMap<Id, &Item> = items.map(|item| (item.version, item)).collect();
    let entry = |text: &str| Entry { text: text.into(), item: items.get(&Id::of(text)).copied() };
    let Some(audience) = &builder.audience else {
        return text
            .split(entries::DELIMITER)
            .map(js::trim)
            .filter(|text| !text.is_empty())
            .map(entry)
            .collect();
    };
    let all = entries::split(&text).into_iter().map(|piece| entry(&piece.text));
    // An entry has no item if it was written a moment ago, so its text is looked at too.
    let (shared, withheld): (Vec<_>, Vec<_>) = all.partition(|entry| {
        !fold(&entry.text).contains(DSH_ONLY)
            && entry.item.is_none_or(|item| audience.admits_item(snapshot, item))
    });
    for entry in &withheld {
        skip(builder, store, entry, Omission::DshOnly);
    }
    shared
}

fn add_project_facts(builder: &mut ContextBuilder, profile: &DshProfile, root: &Root, store: &Store) {
    // The setting is for what dsh loads itself.
    let is_filtered = builder.is_handed() || root.is_on("keyBranchFilter", true);
    let branch = if is_filtered { builder.context.branch.clone() } else { None };
    let mut entries = Vec::new();
    for entry in entries_of(builder, profile, root, store) {
        let scope = scope(&entry.text);
        let applies = match &builder.audience {
            Some(audience) => audience.admits_branches(&scope, branch.as_ref()),
            None => scope.is_empty() || branch.as_ref().is_none_or(|branch| scope.contains(branch)),
        };
        if applies {
            entries.push(entry);
        } else {
            let quoted = entry.item.and_then(Item::tags).is_some_and(|tags| tags.branches != scope);
            let reason = if quoted { Omission::QuotedBranch } else { Omission::OtherBranch };
            skip(builder, store, &entry, reason).tell("branches", &scope.join(", "));
        }
    }
    let brief = is_brief(root, &entries);
    let mut passages = Vec::new();
    for entry in &entries {
        let (line, is_whole) = if brief { in_brief(&entry.text) } else { (in_full(&entry.text), true) };
        passages.push(entry.given_as(line));
        if !is_whole {
            skip(builder, store, entry, Omission::Summarised);
        }
    }
    give_entries(builder, store, &key_heading(branch.as_deref(), brief), passages);
}
