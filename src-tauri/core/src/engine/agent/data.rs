//! What agents learn during discovery and want again later, such as their parsed settings.

use std::any::Any;

/// Values of types that only their agents know, in the order in which they were added.
#[derive(Default)]
pub struct AgentData(Vec<Box<dyn Any + Send + Sync>>);

impl AgentData {
    pub fn add(&mut self, value: impl Any + Send + Sync) {
        self.0.push(Box::new(value));
    }

    pub fn all<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(|value| value.downcast_ref())
    }

    pub fn first<T: Any>(&self) -> Option<&T> {
        self.all().next()
    }

    pub(in crate::engine) fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }
}
