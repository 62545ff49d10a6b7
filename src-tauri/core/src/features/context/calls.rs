//! The calls behind the agent's view.

use super::{Recipient, recipients};

crate::session::calls::calls! {
    /// The agents whose view can be shown, the default first.
    context_agents(session, _: ()) -> Vec<Recipient> { Ok(recipients(session.agents())) }
}
