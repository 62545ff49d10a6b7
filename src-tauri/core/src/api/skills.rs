//! The calls behind the Skills screen.

use crate::model::Outcome;
use crate::view::row::Page;
use crate::view::skills::{self, FileQuery, SkillQuery, SkillRow, SkillSource, SkillView};
use crate::write::skills::SkillAction;

super::calls! {
    skills(session, query: SkillQuery) -> Page<SkillRow> { Ok(skills::skills(&session.snapshot(), &query)) }
    skill_sources(session, _: ()) -> Vec<SkillSource> { Ok(skills::sources(&session.catalog())) }
    skill(session, query: FileQuery) -> SkillView { skills::skill(&session.catalog(), query) }
    act_on_skills(session, action: SkillAction) -> Outcome { session.apply(&action) }
    /// Opens one of a skill's files in the person's editor.
    open_skill_file(session, query: FileQuery) -> () {
        let catalog = session.catalog();
        let item = catalog.item(query.skill)?;
        session.open_file(Some(item.store), &crate::owner::skills::own_file(item, query.file)?.path, 1)
    }
}
