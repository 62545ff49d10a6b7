//! The `---` block at the top of a note or a skill.
//!
//! Engramory's is not YAML, and much that claims to be is invalid, so this reads by line and refuses nothing.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::{line_ending, splice, without_bom};

#[derive(Debug)]
pub struct Field<'a> {
    pub key: &'a str,
    /// All after the colon, continuation lines included, trimmed.
    pub raw: &'a str,
    pub indent: usize,
    /// Its whole lines.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Frontmatter<'a> {
    pub fields: Vec<Field<'a>>,
    /// Where each line that is no field starts.
    pub bad_lines: Vec<usize>,
    /// The blank lines above it. With any, no agent takes it for frontmatter.
    pub lead: Range<usize>,
    /// Where the closing fence starts.
    pub fence: usize,
    /// Where the body starts.
    pub body: usize,
}

/// Whether the text opens a block, closed or not.
pub fn opens(text: &str) -> bool {
    without_bom(text).lines().next().is_some_and(|line| line.trim() == "---")
}

/// The text after any frontmatter.
pub fn body(text: &str) -> &str {
    &text[parse(text).map_or(0, |front| front.body)..]
}

pub fn parse(text: &str) -> Option<Frontmatter<'_>> {
    let top = without_bom(text);
    let blank = top[..top.len() - top.trim_start().len()].rfind('\n').map_or(0, |end| end + 1);
    let lead = text.len() - top.len()..text.len() - top.len() + blank;
    let mut lines = top[blank..].split_inclusive('\n');
    let mut end = lead.end + lines.next().filter(|line| line.trim() == "---")?.len();
    let mut fields = Vec::<Field>::new();
    let mut bad_lines = Vec::new();
    for line in lines {
        let start = end;
        end += line.len();
        let content = line.trim();
        let indent = line.len() - line.trim_start().len();
        if line.trim_end() == "---" {
            // Below blank lines, two `---` with prose between them are horizontal rules.
            let is_frontmatter = lead.is_empty() || !fields.is_empty() && bad_lines.is_empty();
            return is_frontmatter.then_some(Frontmatter {
                fields,
                bad_lines,
                lead,
                fence: start,
                body: end,
            });
        }
        let pair = content.split_once(':').filter(|(key, _)| !key.starts_with(['-', '#']));
        match (fields.last_mut(), pair) {
            _ if content.is_empty() => {}
            (Some(last), _) if last.continues(content, indent, pair.is_some()) => {
                let colon = last.span.start + text[last.span.clone()].find(':').unwrap_or(0);
                last.raw = text[colon + 1..end].trim();
                last.span.end = end;
            }
            (_, Some((key, raw))) => {
                fields.push(Field { key: key.trim(), raw: raw.trim(), indent, span: start..end })
            }
            _ if content.starts_with('#') => {}
            _ => bad_lines.push(start),
        }
    }
    None
}

impl<'a> Field<'a> {
    fn is_block(&self) -> bool {
        let header = self.raw.lines().next().unwrap_or("").trim_end();
        header.starts_with(['>', '|']) && header[1..].chars().all(|c| matches!(c, '+' | '-' | '1'..='9'))
    }

    fn continues(&self, line: &str, indent: usize, is_pair: bool) -> bool {
        let open_quote =
            self.raw.starts_with(['"', '\'']) && (self.raw.len() == 1 || !self.raw.ends_with(&self.raw[..1]));
        let list_item = line.starts_with("- ") && (self.raw.is_empty() || self.raw.starts_with("- "));
        list_item
            || indent > self.indent && (self.is_block() || open_quote || !is_pair && !line.starts_with('#'))
    }

    /// The value without its quotes or folding. Anything else is taken literally: `#7` is no comment, `1.10` no number.
    pub fn value(&self) -> Cow<'a, str> {
        let joined = |skip, with| self.raw.lines().skip(skip).map(str::trim).collect::<Vec<_>>().join(with);
        if self.is_block() {
            return joined(1, if self.raw.starts_with('|') { "\n" } else { " " }).into();
        }
        let raw: Cow<str> = if self.raw.contains('\n') { joined(0, " ").into() } else { self.raw.into() };
        let inside = |quote: char| raw.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
        match (inside('"'), inside('\'')) {
            (Some(inside), _) => {
                serde_json::from_str(&raw).unwrap_or_else(|_| inside.replace("\\\"", "\"")).into()
            }
            (_, Some(inside)) => inside.replace("''", "'").into(),
            _ => raw,
        }
    }

    /// A YAML reader would refuse this value or cut it short.
    pub fn needs_quotes(&self) -> bool {
        !self.is_block()
            && !self.raw.starts_with(['"', '\'', '[', '{'])
            && (self.raw.contains(": ") || self.raw.contains(" #"))
    }
}

impl<'a> Frontmatter<'a> {
    /// The least nested field of that name and, of repeats, the last.
    pub fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rev().filter(|field| field.key == key).min_by_key(|field| field.indent)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.field(key).map(|field| field.value().into_owned()).filter(|value| !value.is_empty())
    }

    /// The field of that name or, failing that, one that differs in case, which no agent takes for it.
    pub fn meant(&self, key: &str) -> Option<&Field<'a>> {
        self.field(key).or_else(|| self.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key)))
    }

    /// The value to show a person.
    pub fn shown(&self, key: &str) -> Option<String> {
        self.get(self.meant(key)?.key)
    }
}

/// One line that YAML and Engramory both read as `value`.
pub fn quoted(value: &str) -> String {
    let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
    let special = value.starts_with(|c: char| c.is_ascii_punctuation()) || value.ends_with(':');
    if special || value.contains(": ") || value.contains(" #") {
        serde_json::Value::from(value).to_string()
    } else {
        value
    }
}

/// Sets every field of that name, or else adds one as the last line. `None` removes them. No other byte changes.
pub fn set(text: &str, key: &str, raw: Option<&str>) -> String {
    let ending = line_ending(text);
    let line = |indent: &str| raw.map(|raw| format!("{indent}{key}: {raw}{ending}")).unwrap_or_default();
    let Some(front) = parse(text) else {
        if raw.is_none() {
            return text.into();
        }
        let body = without_bom(text);
        let bom = &text[..text.len() - body.len()];
        return format!("{bom}---{ending}{}---{ending}{ending}{body}", line(""));
    };
    let mut edits = Vec::new();
    for field in front.fields.iter().filter(|field| field.key == key) {
        let indent = &text[field.span.start..][..field.indent];
        edits.push((field.span.clone(), line(indent)));
    }
    if edits.is_empty() {
        edits.push((front.fence..front.fence, line("")));
    }
    splice(text, edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: &str = "\u{feff}---\r\nname: 'it''s'\r\ndescription: >-\r\n  Use for: glazing\r\n  pots\r\nmetadata: \r\n  type: user\r\ntitle: undo #7\r\n---\r\nBody";

    #[test]
    fn values_are_read_in_every_form() {
        let front = parse(NOTE).unwrap();
        let values = ["name", "description", "type", "title"].map(|key| front.get(key).unwrap());
        assert_eq!(values, ["it's", "Use for: glazing pots", "user", "undo #7"]);
        assert_eq!(&NOTE[front.body..], "Body");
    }

    #[test]
    fn setting_a_field_touches_only_its_line() {
        assert_eq!(set(NOTE, "type", Some("project")), NOTE.replace("type: user", "type: project"));
        assert_eq!(set(&set(NOTE, "new", Some("1")), "new", None), NOTE);
    }
}
