//! What Gemini CLI's `settings.json` says. It may have comments.

use serde_json::Value;

pub const FILE: &str = "settings.json";

/// A setting that is one text, or a list of them.
pub fn strings(setting: &Value) -> Vec<String> {
    let list = setting.as_array().map_or(std::slice::from_ref(setting), Vec::as_slice);
    list.iter().filter_map(Value::as_str).map(|text| text.trim().to_owned()).collect()
}
