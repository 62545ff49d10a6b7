//! The line that may end a log entry, saying how the person took the agent's work.

use serde::Serialize;
use ts_rs::TS;

/// How it opens, in the plugin's first language and its later one, and whether the person asked for it.
const OPENINGS: [(&str, bool); 4] =
    [("【反馈】", false), ("【反馈·手动】", true), ("[Feedback]", false), ("[Feedback·manual]", true)];

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Feedback {
    pub positive: bool,
    /// The person asked for it to be recorded.
    pub manual: bool,
    pub category: Option<String>,
    /// What the person said.
    pub quote: Option<String>,
    /// What the agent made of it.
    pub note: Option<String>,
}

/// An entry's text without its feedback line, and what that line says. A line with a part that is not understood is text.
pub fn split(text: &str) -> (&str, Option<Feedback>) {
    let (body, last) = text.rsplit_once('\n').unwrap_or(("", text));
    parse(last.trim()).map_or((text, None), |feedback| (body.trim_end(), Some(feedback)))
}

fn parse(line: &str) -> Option<Feedback> {
    let (rest, manual) =
        OPENINGS.iter().find_map(|(opening, manual)| Some((line.strip_prefix(opening)?, *manual)))?;
    let (mut feedback, mut positive) = (Feedback { manual, ..Feedback::default() }, None);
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
