//! Stores that are one knowledge graph.

use std::sync::Arc;

use crate::disk::Node;
use crate::engine::OpenStore;
use crate::model::Result;
use crate::text::graph::Graph;

pub trait GraphSource {
    /// The programs that are set to read it.
    fn users(&self) -> &[&'static str];

    /// Whether it is read by a program that cuts or hides what is too long.
    fn is_limited(&self, graph: &Graph) -> bool;

    fn parse(&self, node: &Node) -> Arc<Graph>;

    /// The graph as it is on the disk now. While the file stays as it is, this costs one look at its stamp.
    fn current(&self, open_store: &OpenStore) -> Result<Arc<Graph>>;
}
