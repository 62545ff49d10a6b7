//! A statement's words, apart from its bullet and the agent's marks.

use std::ops::Range;

pub struct Wording<'a> {
    pub before: &'a str,
    words: &'a str,
    after: &'a str,
    /// How far a bullet's further lines are indented.
    indent: usize,
}

/// The width of the `- ` or `12. ` that a statement begins with.
fn bullet_width(statement: &str) -> usize {
    let signed = statement.trim_start_matches(' ');
    let unnumbered = signed.trim_start_matches(|c: char| c.is_ascii_digit());
    let signs: &[char] = if unnumbered == signed { &['-', '*', '+'] } else { &['.', ')'] };
    match unnumbered.strip_prefix(signs).and_then(|rest| rest.strip_prefix([' ', '\t'])) {
        Some(words) => statement.len() - words.len(),
        None => 0,
    }
}

impl<'a> Wording<'a> {
    /// `unmarked` is the part of the statement that lies between the agent's marks.
    pub fn of(statement: &'a str, unmarked: Range<usize>) -> Self {
        let indent = bullet_width(&statement[unmarked.clone()]);
        let start = unmarked.start + indent;
        Self {
            before: &statement[..start],
            words: &statement[start..unmarked.end],
            after: &statement[unmarked.end..],
            indent,
        }
    }

    pub fn text(&self) -> String {
        let mut lines = self.words.lines();
        let mut text = lines.next().unwrap_or("").to_owned();
        for line in lines {
            let spaces = line.len() - line.trim_start_matches(' ').len();
            text.extend(["\n", &line[spaces.min(self.indent)..]]);
        }
        text
    }

    /// The statement with other words.
    pub fn saying(&self, text: &str, ending: &str) -> String {
        format!("{}{}{}", self.before, indented(text, self.indent, ending), self.after)
    }

    pub fn is_bullet(&self) -> bool {
        self.indent > 0
    }
}

/// A bullet holds any lines together, even a heading or an unclosed block of code.
pub fn bullet(text: &str, ending: &str) -> String {
    format!("- {}", indented(text, 2, ending))
}

/// `text` with every line but the first indented.
fn indented(text: &str, indent: usize, ending: &str) -> String {
    let mut lines = text.lines();
    let mut indented = lines.next().unwrap_or("").to_owned();
    for line in lines {
        let indent = if line.trim().is_empty() { 0 } else { indent };
        indented.extend([ending, &" ".repeat(indent), line]);
    }
    indented
}

/// The first line that says something, less its bullet. Comments may stand above it.
pub fn first_words(text: &str) -> &str {
    let is_comment = |line: &str| line.starts_with("<!--") && line.trim_end().ends_with("-->");
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    match lines.next() {
        Some(comment) if is_comment(comment) => {
            lines.find(|line| !is_comment(line)).map_or(comment, |line| &line[bullet_width(line)..])
        }
        first => first.unwrap_or(""),
    }
}
