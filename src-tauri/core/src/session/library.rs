//! What the Library needs besides a snapshot.
