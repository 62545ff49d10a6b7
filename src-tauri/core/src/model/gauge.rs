use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Lines,
    Bytes,
    /// What JavaScript calls a string's length.
    Utf16Units,
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Cap {
    pub unit: Unit,
    pub hard: usize,
    pub soft: usize,
}

impl Cap {
    /// A cap whose reader names no soft limit is near at 80%.
    pub fn new(unit: Unit, hard: usize) -> Self {
        Self { unit, hard, soft: hard.saturating_mul(4) / 5 }
    }
}

/// What a reader does about an index that has no room left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Overflow {
    /// New memories cannot be saved.
    Refuses,
    /// They are saved, and never loaded.
    Cuts,
}

/// A program that loads an index, with its limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Reader {
    pub name: String,
    pub caps: Vec<Cap>,
    pub overflow: Overflow,
    /// It drops frontmatter and comments before it counts.
    pub skips_comments: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GaugeState {
    #[default]
    Ok,
    /// Above the soft cap.
    Near,
    /// No room for one more typical entry.
    Full,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Measure {
    pub unit: Unit,
    pub used: usize,
    pub cap: usize,
    pub soft: usize,
    pub state: GaugeState,
}

impl Measure {
    pub fn fill(&self) -> f64 {
        self.used as f64 / self.cap.max(1) as f64
    }
}

/// An index against the caps of one reader, in that reader's units.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Gauge {
    pub id: Id,
    pub store: Id,
    pub path: PathBuf,
    pub reader: String,
    pub overflow: Overflow,
    pub state: GaugeState,
    pub measures: Vec<Measure>,
    /// The measure that is closest to its cap.
    pub binding: Measure,
    /// The first line that the reader does not load, from 1.
    pub cut_at: Option<usize>,
    /// The first line after that which it loads whole, if what it leaves out is the middle.
    pub resumes_at: Option<usize>,
}
