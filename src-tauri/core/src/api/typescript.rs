//! The calls and their types, as the page's TypeScript.

use std::collections::BTreeMap;
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

pub(crate) struct Types {
    config: Config,
    declared: BTreeMap<String, String>,
}

impl Types {
    pub(crate) fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.declared.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declared.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

/// The text of `ui/src/api/bindings.ts`.
pub fn typescript() -> String {
    let mut types = Types { config: Config::new().with_large_int("number"), declared: BTreeMap::new() };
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
