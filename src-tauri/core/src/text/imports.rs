//! The `@path` imports of an instruction file.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::{frontmatter, links, splice};

/// The longest chain of imports that is followed.
pub const DEEPEST: usize = 4;

/// The paths that a file imports, as they are written and in order. Code, comments and frontmatter import nothing.
pub fn imports(text: &str) -> Vec<String> {
    static IMPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|\s)@((?:[^\s\\]|\\ )+)").expect("a valid pattern"));
    if !text.contains('@') {
        return Vec::new();
    }
    let mut paths = Vec::new();
    for run in prose(frontmatter::body(text)) {
        for found in IMPORT.captures_iter(&run) {
            let written = found[1].split('#').next().unwrap_or("");
            let path = written.trim_end_matches(['.', ',', ';', ':', '!', '?', ')']).replace("\\ ", " ");
            let starts_a_path = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | '/');
            if path.starts_with(starts_a_path) || path.starts_with("~/") {
                paths.push(path);
            }
        }
    }
    paths
}

/// Each stretch of plain text, as it is written.
fn prose(text: &str) -> Vec<String> {
    let mut runs: Vec<(Range<usize>, bool)> = Vec::new();
    let mut is_in_code = false;
    let mut continues = false;
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let is_text = matches!(event, Event::Text(_)) && !is_in_code;
        match (event, runs.last_mut()) {
            // The parser breaks a text at every character that might have been markup.
            (_, Some((last, _))) if is_text && continues => last.end = span.end,
            _ if is_text => runs.push((span, false)),
            (Event::Start(Tag::CodeBlock(_)), _) => is_in_code = true,
            (Event::End(TagEnd::CodeBlock), _) => is_in_code = false,
            (Event::Start(Tag::HtmlBlock), _) if text[span.clone()].trim_start().starts_with("<!--") => {
                runs.push((span, true));
            }
            _ => {}
        }
        continues = is_text;
    }
    let words = |(span, has_comments): (Range<usize>, bool)| {
        let run = &text[span];
        let comments = if has_comments { links::comments(run) } else { Vec::new() };
        splice(run, comments.into_iter().map(|comment| (comment, " ".into())).collect())
    };
    runs.into_iter().map(words).collect()
}

#[test]
fn only_prose_imports() {
    let text = "---\nsee: @front.md\n---\nRead @a.md, @./b_c_d.md#part and **@~/e.md**; not a@b.c (@f.md) or `@g.md`.\n\n\
                ```\n@code.md\n```\n\n<!-- @hidden.md --> @two\\ words.md\n";
    assert_eq!(imports(text), ["a.md", "./b_c_d.md", "~/e.md", "two words.md"]);
}
