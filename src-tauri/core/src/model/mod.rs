//! The words of Memtend, as types.

mod action;
mod clock;
mod edit;
mod fields;
mod finding;
mod gauge;
mod id;
mod item;
mod mark;
mod operation;
mod phrase;
pub mod policy;
mod reach;
mod refusal;
mod settings;
mod store;
pub mod sync;
pub mod verdict;

pub use action::*;
pub use clock::*;
pub use edit::*;
pub use fields::{FactFields, Fields, NoteFields, Original, StampFields, TodoFields};
pub use finding::*;
pub use gauge::*;
pub use id::*;
pub use item::*;
pub use mark::*;
pub use operation::*;
pub use phrase::*;
pub use reach::*;
pub use refusal::*;
pub use settings::*;
pub use store::*;

/// The name that a plain enum has in JSON, on the command line and in message ids.
pub fn name_of(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

/// The reverse of [`name_of`].
pub fn named<T: serde::de::DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
