//! The history and the locks survive bad luck.
