//! The line that may end a log entry, saying how the person took the agent's work.

use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::text::js;

/// How it opens, in the plugin's first language and its later one, and whether the person asked for it.
const OPENINGS: [(&str, bool); 4] =
    [("【反馈】", false), ("【反馈·手动】", true), ("[Feedback]", false), ("[Feedback·manual]", true)];

/// Of what the person said, in UTF-16 units.
const QUOTE_LENGTH: usize = 20;

/// It is read from the arguments of the plugin's `memory` tool.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Feedback {
    #[serde(alias = "sentiment", deserialize_with = "is_positive")]
    pub positive: bool,
    /// The person asked for it to be recorded.
    #[serde(default)]
    pub manual: bool,
    pub category: Option<String>,
    /// What the person said.
    pub quote: Option<String>,
    /// What the agent made of it.
    pub note: Option<String>,
}

fn is_positive<'de, D: Deserializer<'de>>(sentiment: D) -> Result<bool, D::Error> {
    match &*String::deserialize(sentiment)? {
        known @ ("positive" | "negative") => Ok(known == "positive"),
        other => Err(serde::de::Error::unknown_variant(other, &["positive", "negative"])),
    }
}

impl Feedback {
    /// `content` with the line that the plugin would end it with.
    pub fn after(&self, content: &str) -> String {
        let clean = |text: &Option<String>| {
            let text = text.as_ref()?.replace(['|', '\n', '\r', '§', '"'], "");
            let text = js::trim(&text);
            if text.is_empty() { None } else { Some(text.to_owned()) }
        };
        let parts = [
            Some(format!("情绪:{}", if self.positive { "正面" } else { "负面" })),
            Some(format!("分类:{}", clean(&self.category).as_deref().unwrap_or("未分类"))),
            clean(&self.quote).map(|quote| format!("原话:\"{}\"", js::cut(&quote, QUOTE_LENGTH))),
            clean(&self.note).map(|note| format!("表现:{note}")),
        ];
        let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(" | ");
        let (opening, _) = if self.manual { OPENINGS[1] } else { OPENINGS[0] };
        format!("{}\n{opening}{parts}", js::trim(content))
    }
}

/// An entry's text without its feedback line, and what that line says. A line with a part that is not understood is text.
pub fn split(text: &str) -> (&str, Option<Feedback>) {
    let (body, last) = text.rsplit_once('\n').unwrap_or(("", text));
    parse(last.trim()).map_or((text, None), |feedback| (body.trim_end(), Some(feedback)))
}

fn parse(line: &str) -> Option<Feedback> {
    let (rest, manual) =
        OPENINGS.iter().find_map(|(opening, manual)| Some((line.strip_prefix(opening)?, *manual)))?;
    let mut feedback = Feedback { manual, ..Feedback::default() };
    let mut positive = None;
    for part in rest.split('|') {
        let (key, value) = part.split_once([':', '：'])?;
        let value = value.trim().trim_matches('"');
        match (key.trim(), value) {
            ("情绪" | "sentiment", "正面" | "positive") => positive = Some(true),
            ("情绪" | "sentiment", "负面" | "negative") => positive = Some(false),
            ("分类" | "category", "未分类" | "uncategorized") => {}
            ("分类" | "category", _) => feedback.category = Some(value.into()),
            ("原话" | "quote", _) => feedback.quote = Some(value.into()),
            ("表现" | "note", _) => feedback.note = Some(value.into()),
            _ => return None,
        }
    }
    Some(Feedback { positive: positive?, ..feedback })
}
