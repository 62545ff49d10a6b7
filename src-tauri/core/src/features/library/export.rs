//! Memory as one document, to read or to hand to another program.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ItemQuery;
use crate::Words;
use crate::engine::catalog::Catalog;
use crate::features::display::markdown::defused;
use crate::features::display::row;
use crate::features::library;
use crate::model::{Details, Id, Item, Kind, Phrase, Result, name_of, place_of};
use crate::text::index::one_line;
use crate::text::label::is_labelled;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    #[default]
    Markdown,
    Json,
}

/// Some items, or else everything in a store, a project or the home.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Export {
    pub format: ExportFormat,
    pub items: Option<Vec<Id>>,
    pub store: Option<Id>,
    pub project: Option<Id>,
    pub kind: Option<Kind>,
    /// The archives too.
    pub archived: Option<bool>,
}

#[derive(Serialize)]
struct Exported<'a> {
    id: Id,
    kind: Kind,
    store: Id,
    store_name: String,
    owner: &'a str,
    project: Option<&'a str>,
    path: &'a Path,
    title: String,
    hook: Option<String>,
    text: &'a str,
    archived: bool,
    date: Option<Date>,
    time: Option<Time>,
    details: &'a Details,
}

impl Export {
    pub fn chosen<'a>(&self, catalog: &'a Catalog) -> Result<Vec<&'a Item>> {
        if let Some(ids) = &self.items {
            return ids.iter().map(|id| catalog.item(*id)).collect();
        }
        let query =
            ItemQuery { store: self.store, project: self.project, kind: self.kind, ..ItemQuery::default() };
        let mut items = library::list(catalog, &query);
        if self.archived == Some(true) {
            items.extend(library::list(catalog, &ItemQuery { archived: Some(true), ..query }));
        }
        Ok(items)
    }

    pub fn text(&self, catalog: &Catalog, words: &Words) -> Result<String> {
        let items = self.chosen(catalog)?;
        match self.format {
            ExportFormat::Markdown => markdown(catalog, words, &items),
            ExportFormat::Json => json(catalog, words, &items),
        }
    }
}

fn json(catalog: &Catalog, words: &Words, items: &[&Item]) -> Result<String> {
    let mut exported = Vec::with_capacity(items.len());
    for item in items {
        let store = catalog.store(item.store)?;
        exported.push(Exported {
            id: item.id,
            kind: item.kind,
            store: store.id,
            store_name: words.say(&store.name()),
            owner: &store.owner,
            project: catalog.project_of(item).map(|project| &*project.name),
            path: &item.path,
            title: row::title(catalog, item),
            hook: row::listed(catalog, item).map(|listed| listed.hook),
            text: &item.text,
            archived: item.archived,
            date: item.date,
            time: item.time,
            details: &item.details,
        });
    }
    match serde_json::to_string_pretty(&exported) {
        Ok(text) => Ok(text + "\n"),
        Err(error) => Err(crate::model::Refusal::BadRequest { cause: error.to_string() }),
    }
}

/// A title or a tag, escaped so that none of it is read as Markdown.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        if "\\`*_[]<>#&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// `text` inside a list item or a quotation, so that a heading or an open code fence in it ends with it.
fn contained(first: &str, rest: &str, text: &str) -> String {
    let safe = defused(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let leads = [first].into_iter().chain(std::iter::repeat(rest));
    leads.zip(safe.lines()).map(|(lead, line)| format!("{}\n", format!("{lead}{line}").trim_end())).collect()
}

fn tags(words: &Words, item: &Item) -> String {
    let mut tags: Vec<String> = item.date.iter().map(Date::to_string).collect();
    tags.extend(item.time.map(|time| time.strftime("%H:%M").to_string()));
    match &item.details {
        Details::Note(note) => tags.extend(note.note_type.clone()),
        Details::Entity(entity) => tags.push(entity.entity_type.clone()),
        Details::Todo(todo) => {
            tags.push(name_of(todo.status));
            tags.extend(todo.quadrant.map(name_of));
            tags.extend(todo.category.clone());
            if let Some(due) = todo.due {
                tags.push(words.say(&Phrase::new("export-due").with("value", due.to_string())));
            }
        }
        _ => {}
    }
    if let Some(head) = item.tags() {
        tags.extend(head.label.iter().chain(&head.git).chain(&head.branches).chain(&head.summary).cloned());
        if head.dsh_only {
            tags.push("dsh-only".into());
        }
    }
    if item.archived {
        tags.push(words.get("export-archived"));
    }
    plain(&tags.join(" · "))
}

fn markdown(catalog: &Catalog, words: &Words, items: &[&Item]) -> Result<String> {
    let mut items = items.to_vec();
    let mut order = HashMap::new();
    let mut blocks = Vec::new();
    for (nth, item) in items.iter().enumerate() {
        order.entry(item.store).or_insert(nth);
    }
    items.sort_by_key(|item| order[&item.store]);
    for items in items.chunk_by(|a, b| a.store == b.store) {
        let store = catalog.store(items[0].store)?;
        blocks.push(format!(
            "# {} · {}\n",
            plain(&words.say(&store.place())),
            plain(&words.say(&store.name()))
        ));
        for item in items {
            let tags = tags(words, item);
            let tag_line = if tags.is_empty() { String::new() } else { format!("*{tags}*\n") };
            if !item.kind.is_file() && !matches!(item.kind, Kind::Entity | Kind::Document) {
                blocks.push(contained("- ", "  ", &format!("{tag_line}{}", item.text)));
                continue;
            }
            blocks.push(format!("## {}\n", plain(&row::title(catalog, item))));
            if !tag_line.is_empty() {
                blocks.push(tag_line);
            }
            if let Some(description) = item.description() {
                blocks.push(plain(description) + "\n");
            }
            blocks.push(contained("> ", "> ", &item.text));
        }
    }
    Ok(blocks.join("\n"))
}

/// The log entries of the week around `day`, Monday to Sunday, by project and then by day. None if there are none.
pub fn week(catalog: &Catalog, words: &Words, day: Date, project: Option<Id>) -> Option<String> {
    let monday = day.saturating_sub(i64::from(day.weekday().to_monday_zero_offset()).days());
    let sunday = monday.saturating_add(6.days());
    let mut entries = catalog.items_in(|store| store.role.kind() == Kind::Log);
    entries.retain(|item| item.date.is_some_and(|date| (monday..=sunday).contains(&date)));
    // A project's own log knows the project for sure, so its entry comes before the same one in the daily log.
    entries.sort_by_key(|item| (item.date, item.time, catalog.project_of(item).is_none(), item.slot));

    let mut places = BTreeMap::<_, Vec<&Item>>::new();
    let mut seen = HashSet::new();
    let mut labels = HashMap::new();
    let projects = &catalog.survey().projects;
    let labelled = |label: &str| {
        let candidates = projects.values().filter(|candidate| is_labelled(candidate, label));
        candidates.min_by_key(|candidate| (Some(candidate.id) != project, candidate.id)).map(|best| &**best)
    };
    for item in entries {
        let label = item.tags().and_then(|tags| tags.label.as_deref());
        let mut its_project = catalog.project_of(item);
        let entry_key = (item.date, item.time, &item.text);
        if its_project.is_some() {
            seen.insert(entry_key);
        } else if seen.contains(&entry_key) {
            continue;
        } else if let Some(label) = label {
            its_project = *labels.entry(label).or_insert_with(|| labelled(label));
        }
        if project.is_none_or(|id| its_project.is_some_and(|found| found.id == id)) {
            let name = its_project.map(|found| &*found.name).or(label);
            places.entry((name.is_none(), name)).or_default().push(item);
        }
    }
    let title = Phrase::new("export-week").with("from", monday.to_string()).with("to", sunday.to_string());
    let mut blocks = vec![format!("# {}\n", words.say(&title))];
    for ((_, name), items) in &places {
        blocks
            .push(format!("## {}\n", plain(&name.map_or_else(|| words.say(&place_of(None)), String::from))));
        for day in items.chunk_by(|a, b| a.date == b.date) {
            blocks.extend(day[0].date.map(|date| format!("### {date}\n")));
            let line = |item: &&Item| {
                let time = item.time.map(|time| time.strftime("%H:%M ").to_string()).unwrap_or_default();
                contained("- ", "  ", &(time + &item.text))
            };
            blocks.push(day.iter().map(line).collect());
        }
    }
    (!places.is_empty()).then(|| blocks.join("\n"))
}
