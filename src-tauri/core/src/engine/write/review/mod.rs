//! What other programs do, item by item: recording it, keeping its rows in the inbox, and going back on it.
//!
//! An agent may write a note and its index line in either order and any time apart. So each change to a part of an
//! index, or to a relation, gets a mark of its own, and [`crate::model::Marks::parts`] says which row it belongs to.

mod archiving;
mod arrivals;
mod branches;
mod episodes;
mod lines;
mod loss;
mod record;
mod rows;
mod upgrade;

pub use branches::came_by_switch;
pub(super) use lines::undo_by_parts;
pub use record::worth_naming;
