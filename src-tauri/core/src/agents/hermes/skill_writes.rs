//! A waiting change to a skill, by the rules of Hermes's own skill tool.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::Profile;
use super::patch::patched;
use super::pending::stale;
use super::skills::SUPPORT_FOLDERS;
use crate::disk;
use crate::engine::{Made, StoreTransaction};
use crate::model::{Id, Refusal, Result, Role};
use crate::stores::skills;
use crate::text::manifest;

const LONGEST_NAME: usize = 64;

#[derive(Deserialize)]
pub struct SkillWrite {
    /// Of the skill's folder.
    name: String,
    file_path: Option<String>,
    #[serde(flatten)]
    change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Change {
    Create { content: String, category: Option<String> },
    Edit { content: String },
    Patch { old_string: String, new_string: String, replace_all: Option<bool> },
    WriteFile { file_content: String },
    RemoveFile {},
    Delete {},
}

fn checked_name(name: &str) -> Result<&str> {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let valid = name.starts_with(plain) && name.chars().all(|c| plain(c) || "._-".contains(c));
    if valid && name.len() <= LONGEST_NAME { Ok(name) } else { Err(Refusal::invalid("skill-name", name)) }
}

impl SkillWrite {
    /// The writes that a waiting record asks for: one, or a batch of which all or none are made.
    pub fn all_in(payload: &Value) -> Option<Vec<Self>> {
        if payload["action"] != "batch" {
            return Some(vec![Self::read(payload.clone())?]);
        }
        let mut writes = Vec::new();
        for operation in payload["operations"].as_array()? {
            let mut operation = operation.as_object()?.clone();
            if operation.get("name").is_none_or(Value::is_null) {
                operation.insert("name".into(), payload["name"].clone());
            }
            writes.push(Self::read(operation.into())?);
        }
        (!writes.is_empty()).then_some(writes)
    }

    fn read(mut operation: Value) -> Option<Self> {
        // A patch that brings content is Hermes's newer way to rewrite the whole skill.
        if operation["action"] == "patch"
            && operation["content"].as_str().is_some_and(|text| !text.is_empty())
        {
            operation["action"] = "edit".into();
        }
        serde_json::from_value(operation).ok()
    }

    /// What a person must read before approving it as one of a batch.
    pub fn in_full(&self) -> String {
        match (&self.change, self.whole_text()) {
            (_, Some(text)) => format!("{}\n{}", self.title(), text.trim_end()),
            (Change::Patch { .. }, None) => format!("{}\n{}", self.title(), self.described()),
            _ => self.title(),
        }
    }

    /// The file that it is about, from the skill's folder.
    fn file(&self) -> &str {
        let named =
            matches!(self.change, Change::Patch { .. } | Change::WriteFile { .. } | Change::RemoveFile {});
        self.file_path.as_deref().filter(|path| named && !path.is_empty()).unwrap_or(manifest::FILE)
    }

    pub fn title(&self) -> String {
        let name = &self.name;
        let file = self.file();
        match self.change {
            Change::Create { .. } => name.clone(),
            Change::Delete {} => format!("− {name}"),
            Change::RemoveFile {} => format!("− {name}/{file}"),
            _ => format!("{name}/{file}"),
        }
    }

    /// The text, if it is that of a whole file.
    pub fn whole_text(&self) -> Option<&str> {
        match &self.change {
            Change::Create { content, .. } | Change::Edit { content } => Some(content),
            Change::WriteFile { file_content } => Some(file_content),
            _ => None,
        }
    }

    pub fn described(&self) -> String {
        match &self.change {
            Change::Patch { old_string, new_string, .. } => format!("− {old_string}\n+ {new_string}"),
            _ => self.title(),
        }
    }

    /// The skill's store and folder. An earlier step of the same plan may have made it.
    fn find(&self, transaction: &mut StoreTransaction, profile: &Profile) -> Result<Option<(Id, PathBuf)>> {
        let records = transaction.records;
        let own = Path::new(&self.name).join(manifest::FILE);
        for root in profile.skill_folders() {
            let mut stores = records.survey().listed().filter(|store| store.role == Role::Skills);
            let Some(store) = stores.find(|store| disk::real(&store.path) == disk::real(&root)) else {
                continue;
            };
            let known = records.items(store.id).into_iter().map(|item| item.path.to_path_buf());
            for path in
                known.chain(transaction.files.changed_in(store.id)).filter(|path| path.ends_with(&own))
            {
                if transaction.at(store.id)?.node(&path)?.is_file() {
                    return Ok(path.parent().map(|folder| (store.id, folder.into())));
                }
            }
        }
        Ok(None)
    }

    /// A model named this path, so it must stay among the skill's own files.
    fn path_in(&self, folder: &Path) -> Result<PathBuf> {
        let file = Path::new(self.file());
        let path = folder.join(self.file());
        let plain = file.components().all(|part| matches!(part, Component::Normal(_)));
        let supports =
            SUPPORT_FOLDERS.iter().any(|name| file.parent().is_some_and(|up| up.starts_with(name)));
        let inside = file == Path::new(manifest::FILE) || plain && supports && disk::is_inside(&path, folder);
        if inside { Ok(path) } else { Err(Refusal::OutsideStore { path }) }
    }

    pub fn replay(
        &self,
        transaction: &mut StoreTransaction,
        profile: &Profile,
        edited: Option<&str>,
    ) -> Result<Made> {
        checked_name(&self.name)?;
        let (store, folder) = match (self.find(transaction, profile)?, &self.change) {
            (Some((_, path)), Change::Create { .. }) => return Err(Refusal::Exists { path }),
            (None, Change::Create { category, .. }) => {
                let category = category.as_deref().map(str::trim).filter(|name| !name.is_empty());
                let mut folder = profile.folder.join("skills");
                folder.extend(category.map(checked_name).transpose()?.into_iter().chain([&*self.name]));
                (profile.store_id(Role::Skills), folder)
            }
            (found, _) => found.ok_or_else(|| stale("skill", &self.name))?,
        };
        let mut transaction = transaction.at(store)?;
        let path = self.path_in(&folder)?;
        let exists = !transaction.node(&path)?.is_absent();
        let text = match &self.change {
            Change::Delete {} => {
                let usage = disk::json_hint(&profile.folder.join("skills/.usage.json"));
                let pinned = usage[&self.name]["pinned"] == true;
                if pinned {
                    return Err(stale("pinned", &self.name));
                }
                skills::remove(&mut transaction, &path)?;
                return Ok(Made::NOTHING);
            }
            Change::Create { .. } if exists => return Err(Refusal::Exists { path }),
            Change::Patch { .. } | Change::RemoveFile {} if !exists => {
                return Err(stale("file", self.file()));
            }
            Change::RemoveFile {} => {
                transaction.remove(&path)?;
                return Ok(Made::NOTHING);
            }
            Change::Patch { old_string, new_string, replace_all } => {
                patched(&transaction.text(&path)?, old_string, new_string, *replace_all == Some(true))?
            }
            _ => edited.or(self.whole_text()).unwrap_or_default().into(),
        };
        if let Some(why) =
            (self.file() == manifest::FILE).then(|| manifest::frontmatter_flaw(&text)).flatten()
        {
            return Err(Refusal::Invalid { why });
        }
        let old = transaction.text(&path)?;
        transaction.admit(&text, &old)?;
        let made = Made::of(&path, &text);
        transaction.write(&path, text)?;
        Ok(made)
    }
}
