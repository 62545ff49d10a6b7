//! A client's JSON settings, as a tree that keeps their comments and layout.
//!
//! What is new goes first in its object or list. Going last would put a comma on a line that may hold a secret.

use std::sync::LazyLock;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstContainerNode, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use regex::Regex;
use serde_json::Value;

/// Editors allow comments and trailing commas. Anything looser is a mistake that the client would stop at.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const JSON5: ParseOptions = ParseOptions {
    allow_loose_object_property_names: true,
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: true,
    ..OPTIONS
};

/// JavaScript writes half a character as an escape such as `\ud83d`, which the parser refuses.
static SURROGATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\u([dD][89a-fA-F][0-9a-fA-F]{2})").expect("valid"));
/// Stands for the `\u` of such an escape while the file is a tree: a harmless escape, then a noncharacter.
const MASK: &str = "\\t\u{fdd0}";

pub struct Document(CstRootNode);

impl Document {
    /// The error is the number of the line that cannot be read. A blank file is an empty object.
    pub fn parse(text: &str) -> Result<Self, usize> {
        Self::parse_with(text, &OPTIONS)
    }

    /// The same for JSON5, which also has bare keys and single quotes.
    pub fn parse_json5(text: &str) -> Result<Self, usize> {
        Self::parse_with(text, &JSON5)
    }

    fn parse_with(text: &str, options: &ParseOptions) -> Result<Self, usize> {
        let text = if crate::text::without_bom(text).trim().is_empty() { "{}\n" } else { text };
        let masked = SURROGATE.replace_all(text, format!("{MASK}$1"));
        CstRootNode::parse(&masked, options).map(Self).map_err(|error| error.line_display())
    }

    /// None if the file holds something other than an object.
    pub fn top(&self) -> Option<CstObject> {
        self.0.object_value_or_create()
    }

    pub fn text(&self) -> String {
        self.0.to_string().replace(MASK, "\\u")
    }
}

/// The object that a settings file holds, with or without comments.
pub fn value(text: &str) -> Option<Value> {
    crate::text::jsonl::parse(text).or_else(|| Document::parse(text).ok()?.top()?.to_serde_value())
}

/// Whether a file needs more than a plain JSON parser.
pub fn has_comments_or_trailing_commas(text: &str) -> bool {
    let plain = serde_json::from_str::<&serde_json::value::RawValue>(crate::text::without_bom(text));
    plain.is_err() && !text.trim().is_empty() && Document::parse(text).is_ok()
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}

/// If a name is there twice, the clients take the last.
pub fn member(parent: &CstObject, name: &str) -> Option<CstObjectProp> {
    parent.properties().into_iter().rfind(|member| member.decoded_name().as_deref() == Some(name))
}

pub fn object(parent: &CstObject, name: &str) -> Option<CstObject> {
    member(parent, name)?.object_value()
}

/// The member that some keys lead to, each in the object of the one before.
pub fn member_at(top: &CstObject, keys: &[&str]) -> Option<CstObjectProp> {
    let (last, above) = keys.split_last()?;
    member(&above.iter().try_fold(top.clone(), |parent, key| object(&parent, key))?, last)
}

/// Sets that member, and makes the objects on the way to it. None if something else stands in the way.
pub fn set_at(parent: &CstObject, keys: &[&str], value: &Value) -> Option<()> {
    let (first, below) = keys.split_first()?;
    match member(parent, first) {
        Some(next) if !below.is_empty() => set_at(&next.object_value()?, below, value),
        _ => {
            let nested =
                below.iter().rev().fold(value.clone(), |inner, key| serde_json::json!({ *key: inner }));
            set(parent, first, &nested);
            Some(())
        }
    }
}

/// The objects in the list of that name.
pub fn objects_listed(parent: &CstObject, name: &str) -> Vec<CstObject> {
    let list = member(parent, name).and_then(|member| member.array_value());
    list.iter().flat_map(|list| list.elements()).filter_map(|element| element.as_object()).collect()
}

/// The text of an object or list with `new` first in it, if it is on one line. The library would spread it over
/// several, and taking `new` out again would not bring the line back.
fn on_one_line(container: &str, new: &str) -> Option<CstInputValue> {
    let (opening, rest) = container.split_at_checked(1)?;
    let space = &rest[..rest.len() - rest.trim_start().len()];
    let is_empty = rest.trim_start().starts_with(['}', ']', '/']);
    if is_empty || container.contains('\n') {
        return None;
    }
    // A number is written as it is given.
    Some(CstInputValue::Number(format!("{opening}{space}{new},{rest}")))
}

/// Sets a member. If it is new, the document must be parsed again before anything else in `parent` is changed.
pub fn set(parent: &CstObject, name: &str, value: &Value) {
    match member(parent, name) {
        Some(old) if old.to_serde_value().as_ref() == Some(value) => {}
        Some(old) => old.set_value(input(value)),
        None => match on_one_line(&parent.to_string(), &format!("{}:{value}", Value::from(name))) {
            Some(whole) => _ = parent.clone().replace_with(whole),
            None => _ = parent.insert(0, name, input(value)),
        },
    }
}

/// Adds to a list, which need not exist yet, in the manner of [`set`]. None if something else has its name.
pub fn add_to_list(parent: &CstObject, name: &str, value: &Value) -> Option<()> {
    let Some(list) = member(parent, name) else {
        set(parent, name, &Value::Array(vec![value.clone()]));
        return Some(());
    };
    let list = list.array_value()?;
    match on_one_line(&list.to_string(), &value.to_string()) {
        Some(whole) => _ = list.replace_with(whole),
        None => _ = list.insert(0, input(value)),
    }
    Some(())
}

/// Removes a member or an element, and with it each named object or list around it that held nothing else.
pub fn remove(node: CstNode) {
    let Some(container) = node.parent() else { return };
    node.remove();
    let is_content = |child: &CstNode| child.is_comment() || !(child.is_trivia() || child.is_token());
    if container.children().iter().any(is_content) {
        return;
    }
    match container.parent() {
        Some(CstContainerNode::ObjectProp(member)) => remove(member.into()),
        Some(CstContainerNode::Root(root)) => root.set_value(CstInputValue::Object(Vec::new())),
        _ => {}
    }
}
