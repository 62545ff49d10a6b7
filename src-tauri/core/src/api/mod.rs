//! The one door from the window to the core. The page sends ids, never paths.

mod typescript;

use serde_json::Value;
pub use typescript::typescript;

use crate::model::{Refusal, Result};
use crate::session::calls::Call;
use crate::{Session, agents, features};

fn all() -> impl Iterator<Item = &'static Call> {
    [
        features::overview::calls::CALLS,
        features::inbox::calls::CALLS,
        features::todos::calls::CALLS,
        features::actions::calls::CALLS,
        features::activity::calls::CALLS,
        features::settings::calls::CALLS,
        features::forget::calls::CALLS,
        features::health::calls::CALLS,
        features::checkup::calls::CALLS,
        features::audit::calls::CALLS,
        features::budget::calls::CALLS,
        features::context::calls::CALLS,
        features::graph::calls::CALLS,
        features::library::calls::CALLS,
        features::promote::calls::CALLS,
        features::origin::calls::CALLS,
        features::search::calls::CALLS,
        features::skills::calls::CALLS,
        features::mcp::calls::CALLS,
        features::transfer::calls::CALLS,
        features::sync::calls::CALLS,
    ]
    .into_iter()
    .chain(agents::CALLS.iter().copied())
    .flatten()
}

pub fn call(session: &Session, name: &str, input: Value) -> Result<Value> {
    let call =
        all().find(|call| call.name == name).ok_or_else(|| Refusal::BadRequest { cause: name.into() })?;
    (call.run)(session, input).map_err(|error| Refusal::BadRequest { cause: error.to_string() })?
}
