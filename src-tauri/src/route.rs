//! The places in the window that menus and notifications lead to.

use memtend_core::model::Id;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Overview,
    Inbox,
    Todos,
    Activity,
    Budget,
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub screen: Screen,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Id>,
}

impl From<Screen> for Route {
    fn from(screen: Screen) -> Self {
        Self { screen, item: None }
    }
}
