//! Ordinary files read as their owners read them.
