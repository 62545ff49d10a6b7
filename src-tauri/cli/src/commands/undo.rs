use memtend_core::model::{Action, OperationId, Side};

use crate::context::Context;
use crate::failure::Result;
use crate::input::one_of;
use crate::{act, names};

/// Undo an operation, yours or an agent's, and keep later work
#[derive(clap::Args)]
pub struct Undo {
    /// A number from `memtend log`; if left out, your latest that is not yet undone
    operation: Option<OperationId>,
    /// Where later work overlaps: "wanted" puts the old text back, "current" keeps what is there
    #[arg(long, value_name = "SIDE", value_parser = one_of::<Side>(&["wanted", "current"]))]
    prefer: Option<Side>,
    /// Put only this item back as it was just before the operation
    #[arg(long, value_name = "ID", requires = "operation", conflicts_with_all = ["rewind", "prefer"])]
    item: Option<String>,
    /// Put this whole store back as it was just before the operation, dropping later work
    #[arg(long, value_name = "STORE", requires = "operation", conflicts_with = "prefer")]
    rewind: Option<String>,
}

impl Undo {
    pub fn run(self, cx: &Context) -> Result {
        cx.keep_up();
        let catalog = cx.session().catalog();
        let action = match (self.operation, self.item, self.rewind) {
            (Some(operation), Some(id), _) => Action::BringBack { operation, item: names::item(cx, &id)? },
            (Some(operation), _, Some(name)) => {
                Action::Rewind { operation, store: names::store(cx, &catalog, &name)?.id }
            }
            (operation, ..) => Action::Undo { operation, prefer: self.prefer },
        };
        act::one(cx, &action)
    }
}
