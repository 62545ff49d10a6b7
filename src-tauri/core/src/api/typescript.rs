//! The calls and their types, as the page's TypeScript.

use std::fmt::Write;

use crate::session::calls::Types;

/// The text of `ui/src/api/bindings.ts`.
pub fn typescript() -> String {
    let mut types = Types::new();
    let mut api = String::new();
    for call in super::all() {
        let (input, output) = (call.describe)(&mut types);
        if !call.doc.is_empty() {
            let _ = writeln!(api, "  /**{} */", call.doc);
        }
        let _ = writeln!(api, "  {}: {{ input: {input}; output: {output} }};", call.name);
    }
    let types: String = types.declared.into_values().collect();
    format!(
        "// Written by `cargo test -p memtend-core bindings`. Do not edit.\n\nexport type Api = {{\n{api}}};\n\n{}\n",
        types.trim_end()
    )
}
