//! The calls behind the Todos screen.

use crate::features::todos;
use crate::features::todos::{TodoQuery, Todos};
use crate::session::calls::calls;

calls! {
    todos(session, query: TodoQuery) -> Todos { Ok(todos::todos(&session.snapshot(), &query)) }
}
