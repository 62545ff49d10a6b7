//! Tests of the core on real folders. They are one program, since each would be linked on its own.

mod bindings;
mod support;
