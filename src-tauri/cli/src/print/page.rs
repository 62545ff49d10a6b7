//! Lines and aligned tables. Colours are always written; the stream drops them unless it is a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use memtend_core::model::Phrase;
use memtend_core::text::invisible::reveal;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::context::Context;

const GUTTER: &str = "  ";
/// A column is cut to fit the terminal, but never to less than this.
const NARROWEST: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    /// Something to type into another command.
    Name,
    Good,
    Caution,
    Bad,
}

impl Tone {
    /// `text` on one line, with its invisible characters spelled out.
    pub fn on(self, text: impl ToString) -> Span {
        Span { tone: self, text: reveal(&text.to_string()).replace("\r\n", " ").replace(['\n', '\t'], " ") }
    }

    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Name => AnsiColor::Cyan.on_default(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Caution => AnsiColor::Yellow.on_default(),
            Self::Bad => AnsiColor::Red.on_default(),
        }
    }
}

/// Text that is safe to print.
pub struct Span {
    tone: Tone,
    text: String,
}

impl Span {
    fn cut_to(&mut self, width: usize) {
        let mut used = 0;
        let mut overflows = |c: char| {
            used += c.width().unwrap_or(0);
            used >= width
        };
        if self.text.width() > width
            && let Some((end, _)) = self.text.char_indices().find(|(_, c)| overflows(*c))
        {
            self.text.replace_range(end.., "…");
        }
    }
}

pub struct Page<'a> {
    pub cx: &'a Context,
    text: String,
}

impl<'a> Page<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        Self { cx, text: String::new() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    fn paint(&mut self, tone: Tone, text: &str) {
        let style = tone.style();
        let _ = write!(self.text, "{style}{text}{style:#}");
    }

    /// Text as it is, line breaks included.
    pub fn flow(&mut self, tone: Tone, text: &str) {
        self.paint(tone, &reveal(text));
    }

    pub fn line(&mut self, spans: impl IntoIterator<Item = Span>) {
        for (nth, span) in spans.into_iter().filter(|span| !span.text.is_empty()).enumerate() {
            self.text.push_str(if nth > 0 { " " } else { "" });
            self.paint(span.tone, &span.text);
        }
        self.text.push('\n');
    }

    /// What an answer comes to. It stands first, so that it is read first.
    pub fn summary(&mut self, phrase: &Phrase) {
        self.line([Tone::Strong.on(self.cx.say(phrase))]);
    }

    pub fn aside(&mut self, text: String) {
        self.line([Tone::Faint.on(text)]);
    }

    /// One empty line, except at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, text: String) {
        self.gap();
        self.line([Tone::Strong.on(text)]);
    }

    /// Lines of text, indented so that none can pass for the command's own.
    pub fn block(&mut self, text: &str) {
        for line in text.lines() {
            self.flow(Tone::Plain, &format!("{}{line}\n", if line.is_empty() { "" } else { GUTTER }));
        }
    }

    /// Labels and their values, which are never cut.
    pub fn fields(&mut self, fields: Vec<(String, String)>) {
        let labels = fields.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
        for (label, value) in fields {
            self.row(vec![Tone::Faint.on(label), Tone::Plain.on(value)], &[labels, usize::MAX / 2]);
        }
    }

    /// Aligned rows. A row of one span is a heading. On a terminal, the widest column is cut to fit.
    pub fn table(&mut self, rows: impl IntoIterator<Item = Vec<Span>>) {
        let rows: Vec<Vec<Span>> = rows.into_iter().collect();
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in rows.iter().filter(|row| row.len() > 1) {
            for (width, span) in widths.iter_mut().zip(row) {
                *width = span.text.width().max(*width);
            }
        }
        let room =
            terminal_size::terminal_size_of(std::io::stdout()).map_or(usize::MAX, |(room, _)| room.0.into());
        let needed: usize = widths.iter().filter(|width| **width > 0).map(|width| width + GUTTER.len()).sum();
        if let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > NARROWEST) {
            *widest = widest.saturating_sub(needed.saturating_sub(room)).max(NARROWEST);
        }
        for row in rows {
            if row.len() == 1 {
                self.gap();
                self.line(row);
            } else {
                self.row(row, &widths);
            }
        }
    }

    fn row(&mut self, row: Vec<Span>, widths: &[usize]) {
        // Padding is owed until something follows it, so that no line ends in spaces.
        let mut owed = 0;
        for (mut span, &width) in row.into_iter().zip(widths).filter(|(_, width)| **width > 0) {
            span.cut_to(width);
            owed += GUTTER.len();
            if !span.text.is_empty() {
                self.text.push_str(&" ".repeat(std::mem::take(&mut owed)));
                self.paint(span.tone, &span.text);
            }
            owed += width.saturating_sub(span.text.width());
        }
        self.text.push('\n');
    }
}
