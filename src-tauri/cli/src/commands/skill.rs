use std::path::PathBuf;

use memtend_core::disk;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::skills;
use memtend_core::features::skills::changes::{AddFolder, SkillAction};
use memtend_core::features::skills::{FileQuery, SkillFilter, SkillQuery, SkillStanding, SkillState};
use memtend_core::model::{Action, Id, Item, Kind, Phrase, Refusal, Role, Target, name_of};
use memtend_core::stores::skills::{folder_name, folder_of, own_files};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Wording, one_of};
use crate::print::{self, Span, Tone, item};
use crate::{act, names};

/// List, read, edit, enable and disable skills
#[derive(clap::Args)]
pub struct Skill {
    #[command(subcommand)]
    verb: Option<Verb>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List skills by source, with why an agent would skip any (the default)
    #[command(visible_alias = "search")]
    List {
        /// Only skills that hold these words
        words: Vec<String>,
        #[command(flatten)]
        filters: Filters,
    },
    /// Describe a skill and list its files, or print one of them
    Show(Named),
    /// Replace the text of one of a skill's files
    Edit {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        wording: Wording,
    },
    /// Make a skill from the text of its SKILL.md, which names it
    Create {
        /// The folder of skills to put it in
        #[arg(long, value_name = "STORE", default_value = "skills")]
        to: String,
        #[command(flatten)]
        wording: Wording,
    },
    /// Let agents use skills again
    Enable(Chosen),
    /// Keep agents from using skills
    Disable(Chosen),
    /// List the folders that agents load skills from
    Folders,
    /// Have an agent load skills from one more folder
    AddFolder {
        folder: PathBuf,
        /// The agent, or one of its folders of skills; needed if several take custom folders
        #[arg(long = "for", value_name = "AGENT")]
        agent: Option<String>,
    },
    /// Take a custom folder off its agent's list; its files stay
    RemoveFolder {
        /// Its path or id
        folder: String,
    },
}

#[derive(clap::Args)]
struct Filters {
    /// trouble: those that an agent would skip, or that share a name
    #[arg(long, value_parser = one_of::<SkillFilter>(&["on", "off", "trouble"]))]
    only: Option<SkillFilter>,
    /// Only this folder of skills
    #[arg(long)]
    store: Option<String>,
}

#[derive(clap::Args)]
struct Named {
    /// Its name, folder or id
    skill: String,
    /// From the skill's folder, such as scripts/run.sh
    file: Option<String>,
}

#[derive(clap::Args)]
struct Chosen {
    /// Names, folders or ids
    #[arg(value_name = "SKILL", required = true)]
    skills: Vec<String>,
}

/// Two skills can share a name, and then only a path or an id will do.
fn find<'a>(cx: &Context, catalog: &'a Catalog, name: &str) -> Result<(&'a Item, SkillStanding)> {
    let query = SkillQuery { project: names::project(cx, catalog)?, ..SkillQuery::default() };
    let mut candidates = skills::select(catalog, &query);
    let path = disk::absolute(&cx.home.expand(name));
    let by_name = |item: &Item| names::is_start_of(item.id, name) || item.title == name;
    let by_place =
        |item: &Item| folder_name(&item.path) == name || *item.path == path || folder_of(item) == Some(&path);
    let is_named = candidates.iter().any(|(item, _)| by_name(item));
    candidates.retain(|(item, _)| if is_named { by_name(item) } else { by_place(item) });
    let unknown = || Failure::new("not_found", Phrase::new("cli-no-such-skill").with("name", name));
    names::only(name, candidates, |(item, _)| (item.id, cx.short(&item.path)))?.ok_or_else(unknown)
}

fn json(cx: &Context, catalog: &Catalog, item: &Item, standing: &SkillStanding) -> Value {
    let said = |phrases: &[Phrase]| phrases.iter().map(|phrase| cx.say(phrase)).collect::<Vec<_>>();
    let mut all = item::json(catalog, item);
    print::extend(
        &mut all,
        &json!({ "warnings": said(&standing.warnings), "remarks": said(&standing.remarks) }),
    );
    print::extend(&mut all, standing);
    all
}

fn state(cx: &Context, state: SkillState) -> String {
    cx.word(format!("skill-state-{}", name_of(state)))
}

impl Filters {
    fn run(self, cx: &Context, words: &[String]) -> Result {
        let catalog = cx.session().catalog();
        let query = SkillQuery {
            text: Some(words.join(" ")),
            store: self
                .store
                .map(|name| names::store(cx, &catalog, &name).map(|store| store.id))
                .transpose()?,
            project: names::project(cx, &catalog)?,
            filter: self.only,
            ..SkillQuery::default()
        };
        let all = skills::select(&catalog, &query);
        let row = |(item, standing): &(&Item, SkillStanding)| -> Vec<Span> {
            let tone = match standing.state {
                SkillState::On => Tone::Good,
                SkillState::Off => Tone::Faint,
                _ => Tone::Caution,
            };
            let note = match standing.warnings.first() {
                Some(warning) => Tone::Caution.on(cx.say(warning)),
                None => Tone::Faint.on(item.description().unwrap_or_default()),
            };
            vec![
                Tone::Name.on(item.id),
                tone.on(state(cx, standing.state)),
                Tone::Plain.on(&item.title),
                note,
            ]
        };
        cx.print_list(all.iter().map(|(item, standing)| json(cx, &catalog, item, standing)), |page| {
            page.table(all.chunk_by(|a, b| a.0.store == b.0.store).flat_map(|run| {
                let heading = catalog.store(run[0].0.store).map(|store| item::store_heading(cx, store));
                [vec![Tone::Strong.on(heading.unwrap_or_default())]].into_iter().chain(run.iter().map(row))
            }));
            if all.is_empty() {
                page.aside(cx.word("cli-skills-empty"));
            }
        })
    }
}

impl Named {
    fn file_of(&self, item: &Item) -> Result<Option<Id>> {
        let Some(name) = &self.file else { return Ok(None) };
        let unknown =
            || Failure::new("not_found", Phrase::new("cli-no-such-skill-file").with("name", &**name));
        let found = own_files(item).into_iter().find(|file| file.name == name.trim_start_matches("./"));
        Ok(Some(found.ok_or_else(unknown)?.id))
    }

    fn show(&self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        let (item, standing) = find(cx, &catalog, &self.skill)?;
        let view = skills::skill(&catalog, FileQuery { skill: item.id, file: self.file_of(item)? })?;
        if self.file.is_some() {
            let not_text =
                || Failure::new("not_text", view.remark.clone().unwrap_or(Phrase::new("refusal-changed")));
            let text = view.text.as_ref().ok_or_else(not_text)?;
            let json = || json!({ "id": item.id, "path": view.path.to_string_lossy(), "text": text });
            return cx.print(json, |page| page.flow(Tone::Plain, text));
        }
        let files: Vec<&str> = view.files.iter().map(|(_, name)| &**name).collect();
        let whole = || {
            let mut all = json(cx, &catalog, item, &standing);
            print::extend(&mut all, &json!({ "files": files }));
            all
        };
        cx.print(whole, |page| {
            page.line([
                Tone::Name.on(item.id),
                Tone::Strong.on(&item.title),
                Tone::Plain.on(state(cx, standing.state)),
            ]);
            page.aside(cx.short(&item.path));
            for warning in &standing.warnings {
                page.line([Tone::Caution.on(cx.say(warning))]);
            }
            for remark in &standing.remarks {
                page.aside(cx.say(remark));
            }
            page.gap();
            page.block(&item.text);
            page.heading(cx.word("cli-skill-files"));
            page.block(&files.join("\n"));
        })
    }
}

impl Chosen {
    fn act(self, cx: &Context, action: impl FnOnce(Vec<Target>) -> SkillAction) -> Result {
        let catalog = cx.session().catalog();
        let named = |name: String| {
            let target = find(cx, &catalog, &name).map(|(item, _)| Target::from(item.id));
            (name, target)
        };
        act::batch(cx, self.skills.into_iter().map(named).collect(), action)
    }
}

fn folders(cx: &Context) -> Result {
    let sources = skills::sources(&cx.session().catalog());
    let json = sources.iter().map(|source| {
        let path = source.path.to_string_lossy();
        json!({ "store": source.store, "owner": source.owner, "path": path, "skills": source.count, "custom": source.custom })
    });
    cx.print_list(json, |page| {
        page.table(sources.iter().map(|source| {
            vec![
                Tone::Name.on(source.store),
                Tone::Plain.on(&source.owner),
                Tone::Plain.on(cx.short(&source.path)),
                Tone::Faint.on(cx.say(&Kind::Skill.counted(source.count))),
                Tone::Faint.on(if source.custom { cx.word("skill-custom") } else { String::new() }),
            ]
        }))
    })
}

/// A folder of skills of the agent that is to load one more.
fn beside(cx: &Context, agent: Option<&str>) -> Result<Id> {
    let catalog = cx.session().catalog();
    let mut takers = skills::sources(&catalog);
    takers.retain(|source| {
        source.takes_folders && agent.is_none_or(|name| source.owner.eq_ignore_ascii_case(name))
    });
    match (agent, &takers[..]) {
        (None, [only]) | (Some(_), [only, ..]) => Ok(only.store),
        (Some(name), []) => Ok(names::store(cx, &catalog, name)?.id),
        (None, []) => Err(Failure::new("no_store", Phrase::new("cli-skill-no-taker"))),
        (None, several) => {
            let mut agents: Vec<&str> = several.iter().map(|source| &*source.owner).collect();
            agents.dedup();
            Err(Failure::new(
                "ambiguous",
                Phrase::new("cli-skill-which-agent").with("agents", agents.join(", ")),
            ))
        }
    }
}

impl Skill {
    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        match self.verb.unwrap_or(Verb::List { words: Vec::new(), filters: self.filters }) {
            Verb::List { words, filters } => filters.run(cx, &words),
            Verb::Show(named) => named.show(cx),
            Verb::Edit { named, wording } => {
                let (item, _) = find(cx, &catalog, &named.skill)?;
                let skill = item.id;
                let file = named.file_of(item)?;
                let fields = wording.fields_or(None)?;
                let text = fields.text.unwrap_or_default();
                let allow_credential = fields.allow_credential;
                act::one(cx, &SkillAction::Save { skill, file, text, base: None, allow_credential })
            }
            Verb::Create { to, wording } => {
                let store = names::store(cx, &catalog, &to)?;
                if !matches!(store.role, Role::Skills | Role::PendingSkills) {
                    return Err(Refusal::CannotHold.into());
                }
                act::one(cx, &Action::Add { store: store.id, fields: wording.fields_or(None)? })
            }
            Verb::Enable(chosen) => chosen.act(cx, |items| SkillAction::Enable { items }),
            Verb::Disable(chosen) => chosen.act(cx, |items| SkillAction::Disable { items }),
            Verb::Folders => folders(cx),
            Verb::AddFolder { folder, agent } => {
                let folder = cx.home.expand(&folder.to_string_lossy());
                act::one(cx, &AddFolder { beside: beside(cx, agent.as_deref())?, folder })
            }
            Verb::RemoveFolder { folder } => {
                act::one(cx, &SkillAction::RemoveFolder { store: names::store(cx, &catalog, &folder)?.id })
            }
        }
    }
}
