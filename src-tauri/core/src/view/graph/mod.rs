//! Knowledge graphs, as a person or an agent reads them.

mod findings;

use std::sync::Arc;

pub use findings::{Repairable, findings, findings_in};

use crate::catalog::Catalog;
use crate::format::graph::Graph;
use crate::model::{Id, Result};
use crate::owner::graph::GraphFile;

/// A store's graph as its file has it now. A missing file is an empty graph.
pub fn open(catalog: &Catalog, store: Id) -> Result<Arc<Graph>> {
    let shelf = catalog.survey().shelf(store)?;
    GraphFile::of(shelf)?.current(shelf)
}
