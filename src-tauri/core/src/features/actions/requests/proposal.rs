//! Requests that wait for the person: making one, and settling it. They are marks, so undo reaches them.

use std::collections::BTreeSet;

use crate::engine::write::plan::{all_or_nothing, plan};
use crate::engine::write::{Planner, Preview};
use crate::engine::{ItemChange, Made};
use crate::model::policy::{AgentRequest, Intent, Proposal};
use crate::model::verdict::Grounds;
use crate::model::{Approval, Can, Id, Item, Kind, Mark, MarkKind, Part, Phrase, Refusal, Result, Target};
use crate::text::graph::{Graph, Relation};

impl Planner<'_> {
    /// The request is planned in full, so that the agent hears now of whatever would stop its approval.
    pub(super) fn propose(
        &mut self,
        request: &AgentRequest,
        client: &str,
        reason: Option<&str>,
        grounds: Option<&Grounds>,
    ) -> Result<()> {
        let preview = plan(self.sources, request, 0..1, &Default::default()).preview;
        all_or_nothing(preview.outcome.clone())?;
        let Some(ItemChange { before, after }) = self.subject(request, &preview)? else { return Ok(()) };
        let (intent, shown) = match (request, &before, after) {
            (AgentRequest::Archive(_), Some(old), _) => (Intent::Archive, old.clone()),
            (_, Some(old), None) => (Intent::Delete, old.clone()),
            (_, Some(_), Some(new)) => (Intent::Change, new),
            (_, None, new) => (Intent::Add, new.ok_or(Refusal::Empty)?),
        };
        self.transaction(shown.store)?.admit_credentials(reason.unwrap_or(""), "")?;

        // A client's later word on an item takes the place of its earlier one.
        let version = Id::of(serde_json::json!(request).to_string());
        let subject = match request {
            AgentRequest::Add(..) if shown.kind.is_file() => shown.id,
            request => request.target().map_or(version, |target| target.id),
        };
        let mut can = vec![Can::Approve, Can::Reject, Can::Later];
        if intent.brings_text() && shown.kind != Kind::Entity {
            can.extend([Can::Edit, Can::Forget]);
        }
        let item = Item { id: shown.store.item(subject.and(client)), version, can: can.into(), ..shown };
        let line_version = self.line_version(request, before.as_ref())?;
        let is_the_same = |known: Proposal| known.wish == *request && known.line_version == line_version;
        if self.marks.proposal(item.id).is_some_and(is_the_same) {
            return Ok(());
        }
        self.did("proposed", &item);
        let (client, reason, time) = (client.into(), reason.map(String::from), self.now.timestamp());
        let proposal = Proposal {
            wish: request.clone(),
            intent,
            client,
            reason,
            grounds: grounds.cloned(),
            time,
            item,
            before,
            line_version,
        };
        self.marks.set(MarkKind::Later, proposal.item.id, None);
        self.marks.set(MarkKind::Proposal, proposal.item.id, Some(Mark::Proposal(Box::new(proposal))));
        Ok(())
    }

    /// A hash of what a note's index line says now, if the request would reword that line.
    fn line_version(&mut self, request: &AgentRequest, item: Option<&Item>) -> Result<Option<Id>> {
        let (AgentRequest::Edit(_, fields), Some(note)) = (request, item) else { return Ok(None) };
        if note.kind != Kind::Note || fields.title.is_none() && fields.note.hook.is_none() {
            return Ok(None);
        }
        let title = self.present_part(note, Part::Title)?;
        Ok(Some(Id::of(title).and(&self.present_part(note, Part::Hook)?)))
    }

    /// The item that a request is about, before and after. None if the request is already so.
    fn subject(&mut self, request: &AgentRequest, preview: &Preview) -> Result<Option<ItemChange>> {
        let Some(file) = preview.changes.iter().find(|change| !change.is_folder()) else { return Ok(None) };
        let mut changes = preview.items.iter().filter(|change| change.item().kind != Kind::Index);
        Ok(Some(match request {
            AgentRequest::Archive(target) | AgentRequest::Delete(target) => {
                ItemChange { before: Some(self.catalog().item(target.id)?.clone()), after: None }
            }
            AgentRequest::Edit(target, fields) | AgentRequest::Replace(target, fields) => {
                let before = self.catalog().item(target.id)?.clone();
                let after = match &fields.text {
                    // A preview lists the whole index, and none of its passages.
                    Some(text) if before.kind == Kind::IndexText => {
                        Item { text: text.clone(), ..before.clone() }
                    }
                    _ => changes.find_map(|change| change.after.clone()).unwrap_or_else(|| before.clone()),
                };
                ItemChange { before: Some(before), after: Some(after) }
            }
            // A relation is no item, so its lines stand for it.
            _ => changes.next().cloned().unwrap_or_else(|| {
                let [old, new] = [&file.before, &file.after].map(|node| relations(&node.decoded()));
                let item = |own: &BTreeSet<String>, other| {
                    let text = own.difference(other).map(String::as_str).collect::<Vec<_>>().join("\n");
                    let item = Item::new(
                        file.store,
                        Id::default(),
                        Kind::Entity,
                        &file.path.as_path().into(),
                        "",
                        text,
                    );
                    Some(item).filter(|item| !item.text.is_empty())
                };
                ItemChange { before: item(&old, &new), after: item(&new, &old) }
            }),
        }))
    }

    /// The proposal that a target names, if it is one and is still as shown.
    pub(crate) fn proposed(&self, target: Target) -> Result<Option<Proposal>> {
        match self.marks.proposal(target.id) {
            Some(proposal) if target.version.is_some_and(|seen| seen != proposal.item.version) => {
                Err(Refusal::Changed)
            }
            proposal => Ok(proposal),
        }
    }

    pub(crate) fn approve_proposal(&mut self, proposal: &Proposal, approval: &Approval) -> Result<Made> {
        let (mut request, typed) = (proposal.wish.clone(), approval.fields.clone().unwrap_or_default());
        match request.fields_mut() {
            _ if approval.to.is_some() => return Err(Refusal::NotAllowed { what: Can::Retarget }),
            None if typed.text.is_some() => return Err(Refusal::NotAllowed { what: Can::Edit }),
            None => {}
            Some(fields) => {
                fields.text = typed.text.or(fields.text.take());
                fields.fact.branches = typed.fact.branches.or(fields.fact.branches.take());
                fields.fact.dsh_only = typed.fact.dsh_only.or(fields.fact.dsh_only);
                fields.allow_credential = typed.allow_credential;
            }
        }
        let outdated = || Refusal::Invalid { why: Phrase::new("proposal-outdated") };
        if proposal.line_version.is_some()
            && proposal.line_version != self.line_version(&request, proposal.before.as_ref())?
        {
            return Err(outdated());
        }
        let (made, _) = self.grant(&request).map_err(|refusal| match refusal {
            Refusal::Changed | Refusal::NotFound { .. } => outdated(),
            refusal => refusal,
        })?;
        proposal.before.iter().for_each(|before| self.marks.decided(before.id));
        self.marks.decided(proposal.item.id);
        self.marks.unwanted(&proposal.item, !proposal.intent.brings_text());
        Ok(made)
    }

    pub(crate) fn reject_proposal(&mut self, proposal: &Proposal) {
        if let AgentRequest::Sync(arrival, _) = &proposal.wish {
            self.decline_arrival(arrival);
        }
        self.marks.decided(proposal.item.id);
        if proposal.intent.brings_text()
            && proposal.before.as_ref().is_none_or(|old| old.text != proposal.item.text)
        {
            self.marks.unwanted(&proposal.item, true);
        }
        let project = self.catalog().project_of(&proposal.item);
        self.tally.note("rejected", Kind::Suggestion, &proposal.item.title, project);
    }
}

fn relations(graph: &str) -> BTreeSet<String> {
    let spell = |Relation { from, to, relation_type }: &Relation| format!("{from} → {relation_type} → {to}");
    Graph::parse(graph).relations().map(spell).collect()
}
