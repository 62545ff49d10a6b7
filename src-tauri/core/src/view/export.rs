//! Memory as one document, to read or to hand to another program.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::library::{self, ItemQuery};
use super::markdown::defused;
use super::row;
use crate::Words;
use crate::catalog::Catalog;
use crate::format::index::one_line;
use crate::model::{Details, Id, Item, Kind, Phrase, Result, name_of, place_of};
use crate::owner::evolve::is_labelled;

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
    let mut all = Vec::with_capacity(items.len());
    for item in items {
        let store = catalog.store(item.store)?;
        all.push(Exported {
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
    let text = serde_json::to_string_pretty(&all);
    text.map(|text| text + "\n")
        .map_err(|error| crate::model::Refusal::BadRequest { cause: error.to_string() })
}

/// A title or a tag, which is no Markdown.
fn plain(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>#&".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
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
            tags.extend(
                [Some(name_of(todo.status)), todo.quadrant.map(name_of), todo.category.clone()]
                    .into_iter()
                    .flatten(),
            );
            tags.extend(
                todo.due.map(|due| words.say(&Phrase::new("export-due").with("value", due.to_string()))),
            );
        }
        _ => {}
    }
    if let Some(own) = item.tags() {
        tags.extend(own.label.iter().chain(&own.git).chain(&own.branches).chain(&own.summary).cloned());
        tags.extend(own.dsh_only.then(|| "dsh-only".into()));
    }
    tags.extend(item.archived.then(|| words.get("export-archived")));
    plain(&tags.join(" · "))
}

fn markdown(catalog: &Catalog, words: &Words, items: &[&Item]) -> Result<String> {
    let (mut items, mut order, mut blocks) = (items.to_vec(), HashMap::new(), Vec::new());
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
            let tags =
                Some(tags(words, item)).filter(|tags| !tags.is_empty()).map(|tags| format!("*{tags}*\n"));
            if !item.kind.is_file() && item.kind != Kind::Entity {
                blocks.push(contained("- ", "  ", &format!("{}{}", tags.unwrap_or_default(), item.text)));
                continue;
            }
            blocks.push(format!("## {}\n", plain(&row::title(catalog, item))));
            blocks.extend(tags.into_iter().chain(item.description().map(|text| plain(text) + "\n")));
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

    let (mut places, mut seen) = (BTreeMap::<_, Vec<&Item>>::new(), HashSet::new());
    let (mut labels, projects) = (HashMap::new(), &catalog.survey().projects);
    let labelled = |label: &str| {
        let all = projects.values().filter(|one| is_labelled(one, label));
        all.min_by_key(|one| (Some(one.id) != project, one.id)).map(|one| &**one)
    };
    for item in entries {
        let (label, own) = (item.tags().and_then(|tags| tags.label.as_deref()), catalog.project_of(item));
        let twin = own.is_none() && seen.contains(&(item.date, item.time, &item.text));
        seen.extend(own.map(|_| (item.date, item.time, &item.text)));
        let own = own.or_else(|| *labels.entry(label?).or_insert_with_key(|label| labelled(label)));
        if !twin && project.is_none_or(|id| own.is_some_and(|own| own.id == id)) {
            let name = own.map(|own| &*own.name).or(label);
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
