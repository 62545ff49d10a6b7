//! How a feature offers calls to the page.

use std::collections::BTreeMap;

use serde_json::Value;
use ts_rs::{Config, TS, TypeVisitor};

use super::Session;
use crate::model::Result;

/// One call: its name, how to run it from JSON, and how to describe it in TypeScript.
pub(crate) struct Call {
    pub name: &'static str,
    pub doc: &'static str,
    pub run: fn(&Session, Value) -> serde_json::Result<Result<Value>>,
    pub describe: fn(&mut Types) -> (String, String),
}

/// Lists calls as `name(session, input: Type) -> Type { body }`, where the body gives a `Result`.
macro_rules! calls {
    ($($(#[doc = $doc:literal])* $name:ident($session:pat, $input:tt: $from:ty) -> $to:ty $body:block)*) => {
        pub(crate) const CALLS: &[$crate::session::calls::Call] = &[$($crate::session::calls::Call {
            name: stringify!($name),
            doc: concat!($($doc),*),
            run: |session, input| {
                fn run($session: &$crate::Session, $input: $from) -> $crate::model::Result<$to> $body
                match run(session, serde_json::from_value(input)?) {
                    Ok(output) => serde_json::to_value(output).map(Ok),
                    Err(refusal) => Ok(Err(refusal)),
                }
            },
            describe: |types| (types.name::<$from>(), types.name::<$to>()),
        }),*];
    };
}
pub(crate) use calls;

/// The TypeScript types that the calls have named so far.
pub(crate) struct Types {
    config: Config,
    pub declared: BTreeMap<String, String>,
}

impl Types {
    pub(crate) fn new() -> Self {
        Self { config: Config::new().with_large_int("number"), declared: BTreeMap::new() }
    }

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
