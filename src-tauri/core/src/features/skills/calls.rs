//! The calls behind the Skills screen.

use crate::features::display::row::Page;
use crate::features::skills;
use crate::features::skills::changes::SkillAction;
use crate::features::skills::{FileQuery, SkillQuery, SkillRow, SkillSource, SkillView};
use crate::model::Outcome;

crate::session::calls::calls! {
    skills(session, query: SkillQuery) -> Page<SkillRow> { Ok(skills::skills(&session.snapshot(), &query)) }
    skill_sources(session, _: ()) -> Vec<SkillSource> { Ok(skills::sources(&session.catalog())) }
    skill(session, query: FileQuery) -> SkillView { skills::skill(&session.catalog(), query) }
    act_on_skills(session, action: SkillAction) -> Outcome { session.apply(&action) }
    /// Opens one of a skill's files in the person's editor.
    open_skill_file(session, query: FileQuery) -> () {
        let catalog = session.catalog();
        let item = catalog.item(query.skill)?;
        session.open_file(Some(item.store), &crate::stores::skills::own_file(item, query.file)?.path, 1)
    }
}
