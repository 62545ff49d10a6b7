//! Values that the layers above keep with a file or a session, one of each type.

use std::any::Any;
use std::sync::Arc;

use parking_lot::Mutex;

/// It lets a feature keep what it has worked out, though the engine knows no feature.
#[derive(Default)]
pub struct Memo(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Memo {
    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        find(&self.0.lock())
    }

    /// `make` runs without the lock, since it may be slow. If two threads race, both get the first value.
    pub fn get_or_make<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        if let Some(kept) = self.get() {
            return kept;
        }
        let made = Arc::new(make());
        let mut values = self.0.lock();
        find(&values).unwrap_or_else(|| {
            values.push(made.clone());
            made
        })
    }
}

fn find<T: Any + Send + Sync>(values: &[Arc<dyn Any + Send + Sync>]) -> Option<Arc<T>> {
    values.iter().find(|value| value.is::<T>())?.clone().downcast().ok()
}

/// One value that its keeper may change: what a format carries from one step of a plan to the next.
#[derive(Default)]
pub struct Slot(Option<Box<dyn Any + Send>>);

impl Slot {
    pub fn get_or_default<T: Any + Send + Default>(&mut self) -> &mut T {
        let value = self.0.get_or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("a slot has one keeper")
    }
}
