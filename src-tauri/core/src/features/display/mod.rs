//! Turning items and changes into what a person reads, for every feature.

pub mod diff;
pub mod markdown;
pub mod masked;
pub mod mentions;
pub mod row;
