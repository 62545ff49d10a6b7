//! Text of a backup that fails a scan, or was once forgotten. It waits in the inbox until the person lets it in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::receive::{Incoming, Keep, Receiver, question, receive_all};
use crate::disk::{self, Node};
use crate::engine::OpenStore;
use crate::engine::write::Planner;
use crate::model::policy::{AgentRequest, Intent, Proposal, Withheld, WithheldPart};
use crate::model::{Can, Fields, Id, Item, Kind, Mark, MarkKind, Phrase, Refusal, Result};
use crate::text::merge::{Identity, Piece};
use crate::text::with_endings_of;

/// How many of the pieces after a withheld one are noted, in case the nearest are withheld too.
const NEIGHBOURS: usize = 16;

/// What an import's report says of one such text.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HeldBack {
    /// Its id in the inbox. Choosing `imported` for this id takes it at once. A skill has none.
    pub id: Option<Id>,
    pub path: PathBuf,
    pub why: Phrase,
}

impl HeldBack {
    pub(super) fn forgotten_skill(path: PathBuf) -> Self {
        Self { id: None, path, why: Phrase::new("withheld-forgotten") }
    }
}

fn id_of(store: Id, path: &Path, text: &str) -> Id {
    store.item(question(path, text.as_bytes()))
}

/// The keys to find a piece's place by, given the pieces after it.
pub(super) fn neighbours(later: &[Piece]) -> Vec<Id> {
    later.iter().take(NEIGHBOURS).map(|piece| piece.key).collect()
}

/// Where a piece that is let in goes among `own`: before the nearest of its old neighbours.
pub(super) fn old_place(incoming: &Incoming, path: &Path, own: &[Piece]) -> Option<usize> {
    let neighbours = incoming.precedes.get(path)?;
    neighbours.iter().find_map(|key| own.iter().position(|piece| piece.key == *key))
}

/// A file that holds only this text.
pub(crate) fn file_of(open_store: &OpenStore, text: &str) -> Node {
    let merge_unit = open_store.format.merge_unit();
    let text = if merge_unit.identity == Identity::Line { text.into() } else { (merge_unit.join)(&[text]) };
    Node::of_text(text, Node::NEW_MODE)
}

/// The text as its store would show it.
pub(crate) fn item_of(open_store: &OpenStore, path: &Path, text: &str) -> Item {
    let store = &open_store.store;
    let path: Arc<Path> = path.into();
    let plain = |kind| Item::new(store.id, Id::default(), kind, &path, text, text.trim().into());
    if store.role.kind() == Kind::Note && store.index.as_deref() == Some(&path) {
        return plain(Kind::Index);
    }
    match open_store.contents(&path, &file_of(open_store, text)).items.into_iter().next() {
        Some(item) => item,
        None => Item { title: disk::name(&path).into(), ..plain(store.role.kind()) },
    }
}

/// `source` with `typed` in place of the item's text, if that can be done without breaking its format.
pub(crate) fn edited(source: &str, item: &Item, typed: &str) -> Option<String> {
    let body = with_endings_of(source, &item.text);
    if !matches!(item.kind, Kind::Note | Kind::Index | Kind::Fact | Kind::Log) || body.is_empty() {
        return None;
    }
    let (before, after) = source.rsplit_once(&body)?;
    Some(format!("{before}{}{after}", with_endings_of(source, typed.trim())))
}

impl Receiver<'_, '_> {
    /// Whether `text` must wait for the person, in which case it is noted. `old` is the text that it would join.
    pub(super) fn withholds(
        &mut self,
        path: &Path,
        text: &str,
        old: &str,
        precedes: impl FnOnce() -> Vec<Id>,
    ) -> bool {
        let Some(forgotten) = self.forgotten else { return false };
        // JSON spells a line break with a letter, which would hide the word after it.
        let was_forgotten =
            forgotten.are_in(text) || text.starts_with('{') && forgotten.are_in(&text.replace("\\n", " "));
        if !was_forgotten
            && self.transaction.admit(text, old).is_ok()
            && self
                .transaction
                .open_store
                .format
                .capabilities()
                .editing
                .refuse_breaking(&self.transaction.open_store.store, path, text)
                .is_ok()
        {
            return false;
        }
        let store = self.transaction.store.id;
        let id = id_of(store, path, text);
        if self.choices.each.get(&id) == Some(&Keep::Imported) {
            self.remarks.let_in.push(id);
            return false;
        }
        let part = WithheldPart { path: path.into(), text: text.into(), precedes: precedes() };
        self.remarks.withheld.push(Withheld { store, was_forgotten, parts: vec![part] });
        true
    }
}

impl Withheld {
    /// Why it waits.
    pub fn why(&self) -> Phrase {
        if self.was_forgotten { Phrase::new("withheld-forgotten") } else { Phrase::new("withheld-scan") }
    }
}

impl Planner<'_> {
    /// Puts a text in the inbox, unless it waits there already. `backup` is the name of the file that it came from.
    pub(super) fn hold_back(&mut self, withheld: Withheld, backup: &str) -> Result<HeldBack> {
        let open_store = self.catalog().survey().open_store(withheld.store)?;
        let WithheldPart { path, text, .. } = withheld.parts.first().ok_or(Refusal::Empty)?;
        let id = id_of(withheld.store, path, text);
        let report = HeldBack { id: Some(id), path: path.clone(), why: withheld.why() };
        if self.marks.proposal(id).is_some() {
            return Ok(report);
        }
        let item = item_of(open_store, path, text);
        let mut can = vec![Can::Approve, Can::Reject, Can::Later, Can::Forget];
        if edited(text, &item, "").is_some() {
            can.push(Can::Edit);
        }
        let proposal = Proposal {
            item: Item { id, version: Id::of(text), can: can.into(), ..item },
            wish: AgentRequest::Import(Box::new(withheld), Fields::default()),
            intent: Intent::Add,
            client: backup.into(),
            reason: None,
            grounds: None,
            line_version: None,
            time: self.now.timestamp(),
            before: None,
        };
        self.marks.set(MarkKind::Proposal, id, Some(Mark::Proposal(Box::new(proposal))));
        Ok(report)
    }

    /// Approving overrules the owner's scan. A credential has to be allowed by name, as anywhere else.
    pub(crate) fn let_in(&mut self, withheld: &Withheld, fields: &Fields) -> Result<()> {
        self.restoring = true;
        let mut parts = withheld.parts.clone();
        let main = parts.first_mut().ok_or(Refusal::Empty)?;
        let open_store = self.catalog().survey().open_store(withheld.store)?;
        let item = item_of(open_store, &main.path, &main.text);
        if let Some(typed) = &fields.text {
            if typed.trim().is_empty() {
                return Err(Refusal::Empty);
            }
            main.text = edited(&main.text, &item, typed).ok_or(Refusal::NotAllowed { what: Can::Edit })?;
        }
        let transaction = self.transaction_for(withheld.store, fields)?;
        let mut incoming = Incoming { store: withheld.store, ..Incoming::default() };
        for WithheldPart { path, text, precedes } in parts {
            transaction.admit_credentials(&text, "")?;
            open_store.format.capabilities().editing.refuse_breaking(&open_store.store, &path, &text)?;
            incoming.files.insert(path.clone(), file_of(open_store, &text));
            incoming.precedes.insert(path, precedes);
        }
        receive_all(transaction, &incoming)?;
        self.did("added", &item);
        Ok(())
    }
}
