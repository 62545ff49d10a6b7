//! Changing a note's words. Only the bytes that an edit is about change.

use super::{Shape, body_start};
use crate::format::frontmatter;
use crate::model::{Fields, Item, Kind, Refusal, Result};
use crate::owner::Desk;
use crate::text::{line_ending, with_endings_of, without_bom};

/// `text` with another body, in the file's own line endings and with what followed the old one.
fn with_body(text: &str, body: &str) -> String {
    let start = body_start(text);
    let after =
        if start == text.len() { line_ending(text) } else { &text[text.trim_end().len().max(start)..] };
    let lead = if start > 0 && !without_bom(&text[..start]).is_empty() && !text[..start].ends_with('\n') {
        line_ending(text)
    } else {
        ""
    };
    format!(
        "{}{lead}{}{after}",
        &text[..start],
        with_endings_of(text, body.trim_end().trim_start_matches(['\r', '\n']))
    )
}

pub fn edit(desk: &mut Desk, shape: Shape, item: &Item, fields: &Fields) -> Result<()> {
    let old = desk.text(&item.path)?;
    let mut new = old.clone();
    match fields.text.as_deref().filter(|text| **text != item.text) {
        Some(text) if item.kind == Kind::Index => {
            new = format!("{}{}", &old[..old.len() - without_bom(&old).len()], with_endings_of(&old, text));
        }
        Some(text) if text.trim().is_empty() => return Err(Refusal::Empty),
        Some(text) => new = with_body(&old, text),
        None => {}
    }
    if new == old {
        return Ok(());
    }
    desk.admit(&new, &old)?;
    let dated = frontmatter::parse(&new).is_some_and(|front| front.field("updated").is_some());
    if shape == Shape::Engramory && item.kind == Kind::Note && dated {
        new = frontmatter::set(&new, "updated", Some(&desk.now.date().to_string()));
    }
    desk.write(&item.path, new)
}
