//! The one door from the window to the core. The page sends ids, never paths.

mod agent;
mod budget;
mod daily;
mod forget;
mod graph;
mod health;
mod library;
mod search;
mod skills;
mod transfer;
mod typescript;

pub use typescript::typescript;

use serde_json::Value;

use crate::Session;
use crate::model::{Refusal, Result};

/// One call: its name, how to run it from JSON, and how to describe it in TypeScript.
pub(crate) struct Call {
    name: &'static str,
    doc: &'static str,
    run: fn(&Session, Value) -> serde_json::Result<Result<Value>>,
    describe: fn(&mut typescript::Types) -> (String, String),
}

/// Lists calls as `name(session, input: Type) -> Type { body }`, where the body gives a `Result`.
macro_rules! calls {
    ($($(#[doc = $doc:literal])* $name:ident($session:pat, $input:tt: $from:ty) -> $to:ty $body:block)*) => {
        pub(super) const CALLS: &[$crate::api::Call] = &[$($crate::api::Call {
            name: stringify!($name),
            doc: concat!($($doc),*),
            run: |session, input| {
                fn run($session: &$crate::Session, $input: $from) -> $crate::model::Result<$to> $body
                match run(session, serde_json::from_value(input)?) {
                    Ok(output) => serde_json::to_value(output).map(Ok),
                    Err(refusal) => Ok(Err(refusal)),
                }
            },
            describe: |types| (types.name::<$from>(), types.name::<$to>()),
        }),*];
    };
}
pub(crate) use calls;

fn all() -> impl Iterator<Item = &'static Call> {
    [
        daily::CALLS,
        forget::CALLS,
        health::CALLS,
        budget::CALLS,
        graph::CALLS,
        library::CALLS,
        search::CALLS,
        skills::CALLS,
        agent::CALLS,
        transfer::CALLS,
    ]
    .into_iter()
    .flatten()
}

pub fn call(session: &Session, name: &str, input: Value) -> Result<Value> {
    let call =
        all().find(|call| call.name == name).ok_or_else(|| Refusal::BadRequest { cause: name.into() })?;
    (call.run)(session, input).map_err(|error| Refusal::BadRequest { cause: error.to_string() })?
}
