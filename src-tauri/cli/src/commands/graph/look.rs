use memtend_core::engine::Snapshot;
use memtend_core::engine::history::History;
use memtend_core::features::display::row::Span;
use memtend_core::features::graph;
use memtend_core::features::graph::{EntityFilter, EntityOrder, EntityRow, GraphRow, ObservationRow};
use memtend_core::model::{Id, Phrase};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::input::one_of;
use crate::names;
use crate::print::{self, Tone};

#[derive(clap::Subcommand)]
pub enum Look {
    /// Count a graph's entities, relations and observations, by type
    Stats,
    /// List entities, or those whose name, type or observations hold all of some words
    #[command(visible_alias = "search")]
    Entities {
        words: Vec<String>,
        /// Only those of this type
        #[arg(long = "type", value_name = "TYPE")]
        entity_type: Option<String>,
        #[arg(long, value_parser = one_of::<EntityOrder>(&["connected", "name", "newest"]))]
        order: Option<EntityOrder>,
        /// 0 gives every one
        #[arg(long, value_name = "N", default_value_t = 0)]
        limit: usize,
    },
    /// Show an entity: its observations, when each was first seen, and its relations
    Show { name: String },
}

fn counted(cx: &Context, key: &'static str, count: usize) -> String {
    cx.say(&Phrase::new(key).with("count", count))
}

fn counts(cx: &Context, GraphRow { counts, .. }: &GraphRow) -> String {
    let all = [
        ("count-entity", counts.entities),
        ("count-relation", counts.relations),
        ("count-observation", counts.observations),
    ];
    all.map(|(key, count)| counted(cx, key, count)).join(" · ")
}

pub fn list(cx: &Context) -> Result {
    let catalog = cx.session().catalog();
    let project = names::project(cx, &catalog)?;
    let mut graphs = graph::graphs(&catalog);
    graphs.retain(|graph| graph.present && (project.is_none() || graph.project == project));
    cx.print_list(graphs.iter().map(|graph| json!(graph)), |page| {
        for graph in &graphs {
            page.gap();
            page.line([
                Tone::Name.on(graph.id),
                Tone::Strong.on(cx.say(&graph.place)),
                Tone::Plain.on(cx.short(&graph.path)),
            ]);
            page.block(
                &graph
                    .trouble
                    .as_ref()
                    .map_or_else(|| counts(cx, graph), |trouble| cx.say(&trouble.phrase())),
            );
            page.block(&graph.users.join(", "));
        }
        if graphs.is_empty() {
            page.aside(cx.word("cli-graph-none"));
        }
    })
}

fn stats(cx: &Context, store: Id) -> Result {
    let catalog = cx.session().catalog();
    let graph = GraphRow::of(&catalog, catalog.store(store)?);
    if let Some(trouble) = &graph.trouble {
        return Err(trouble.clone().into());
    }
    cx.print(
        || json!(graph),
        |page| {
            page.line([Tone::Strong.on(counts(cx, &graph)), Tone::Faint.on(cx.short(&graph.path))]);
            for (heading, types) in [
                ("cli-graph-entity-types", &graph.entity_types),
                ("cli-graph-relation-types", &graph.relation_types),
            ] {
                page.heading(cx.word(heading));
                page.table(
                    types.iter().map(|(name, count)| {
                        vec![Tone::Plain.on(format!("{count:>6}")), Tone::Plain.on(name)]
                    }),
                );
            }
        },
    )
}

fn entity_json(row: &EntityRow) -> serde_json::Value {
    let mut fields = json!({ "id": row.id, "name": row.title });
    print::extend(&mut fields, row);
    fields
}

fn entities(cx: &Context, filter: &EntityFilter, limit: usize) -> Result {
    let span = Span { limit: if limit == 0 { None } else { Some(limit) }, ..Span::default() };
    let found = graph::entities(&cx.session().catalog(), filter, span)?;
    cx.print_list(found.rows.iter().map(entity_json), |page| {
        page.table(found.rows.iter().map(|row| {
            let relations = counted(cx, "count-relation", row.relations);
            vec![
                Tone::Name.on(&row.title),
                Tone::Plain.on(&row.entity_type),
                Tone::Faint.on(relations),
                Tone::Plain.on(&row.excerpt),
            ]
        }));
        match found.total - found.rows.len() {
            _ if found.total == 0 => page.aside(cx.word("cli-graph-no-entities")),
            0 => {}
            more => page.aside(counted(cx, "cli-more", more)),
        }
    })
}

fn show(cx: &Context, store: Id, name: &str) -> Result {
    cx.keep_up();
    let Snapshot { catalog, now, .. } = cx.session().snapshot();
    let entity = graph::entity(&catalog, store, name, usize::MAX)?;
    let seen = graph::first_seen(&catalog, &History::open(&cx.home.data), store, name)?;
    let json = || {
        let observation = |row: &ObservationRow| json!({ "text": row.text, "first_seen": seen.get(&row.id), "hidden": row.hidden, "cut": !row.cut.is_empty() });
        let mut fields = json!({
            "name": name,
            "path": entity.path,
            "observations": Vec::from_iter(entity.observations.iter().map(observation)),
            "relations": Vec::from_iter(entity.relations.iter().map(|row| &row.relation)),
            "warnings": Vec::from_iter(entity.warnings.iter().chain(&entity.asides)),
        });
        print::extend(&mut fields, &entity.row);
        fields
    };
    cx.print(json, |page| {
        page.line([
            Tone::Strong.on(name),
            Tone::Plain.on(&entity.row.entity_type),
            Tone::Name.on(entity.row.id),
        ]);
        for warning in &entity.warnings {
            page.line([Tone::Caution.on(cx.say(warning))]);
        }
        page.heading(counted(cx, "count-observation", entity.observations.len()));
        for row in &entity.observations {
            let when = seen.get(&row.id).map(|seen| {
                let key = if seen.operation.is_some() { "graph-first-seen" } else { "graph-seen-before" };
                cx.say(&Phrase::new(key).with("time", cx.day(now.time_zone().to_datetime(seen.time).date())))
            });
            let marks = [(row.hidden, "graph-hidden"), (!row.cut.is_empty(), "graph-cut-mark")];
            let marks = marks
                .into_iter()
                .filter(|(is, _)| *is)
                .map(|(_, key)| Tone::Caution.on(format!("[{}]", cx.word(key))));
            page.line(
                [Tone::Faint.on("  -"), Tone::Plain.on(&row.text), Tone::Faint.on(when.unwrap_or_default())]
                    .into_iter()
                    .chain(marks),
            );
        }
        page.heading(counted(cx, "count-relation", entity.relations.len()));
        page.table(entity.relations.iter().map(|row| {
            let missing = if row.other.is_none() { cx.word("graph-missing") } else { String::new() };
            let relation = &row.relation;
            vec![
                Tone::Name.on(&relation.from),
                Tone::Plain.on(&relation.relation_type),
                Tone::Name.on(&relation.to),
                Tone::Caution.on(missing),
            ]
        }));
        page.gap();
        for aside in &entity.asides {
            page.aside(cx.say(aside));
        }
        page.aside(format!("{}:{}", cx.short(&entity.path), entity.line));
    })
}

impl Look {
    pub fn run(self, cx: &Context, store: Id) -> Result {
        match self {
            Self::Stats => stats(cx, store),
            Self::Entities { words, entity_type, order, limit } => {
                entities(cx, &EntityFilter { store, text: Some(words.join(" ")), entity_type, order }, limit)
            }
            Self::Show { name } => show(cx, store, &name),
        }
    }
}
