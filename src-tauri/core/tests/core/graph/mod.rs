//! Knowledge graphs: finding, reading, changing and repairing them.

mod tools;

use memtend_core::Session;
use memtend_core::model::{Id, Role};

fn store(session: &Session) -> Id {
    session.catalog().store_for(Role::Graph, None).unwrap().id
}
