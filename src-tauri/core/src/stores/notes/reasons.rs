//! The labels "Why" and "How to apply", which Engramory wants in some types of note, in either language.

pub struct Label {
    english: &'static [&'static str],
    chinese: &'static str,
}

pub const WHY: Label = Label { english: &["why"], chinese: "为什么" };
pub const HOW: Label = Label { english: &["how", "to", "apply"], chinese: "怎么用" };

/// The two labels as they are written.
pub fn written(chinese: bool) -> [&'static str; 2] {
    if chinese { ["**为什么：**", "**怎么用：**"] } else { ["**Why:** ", "**How to apply:** "] }
}

pub fn has_both(text: &str) -> bool {
    WHY.is_in(text) && HOW.is_in(text)
}

impl Label {
    /// For each line that starts with its words: what follows them, where that starts, and the colon of their language.
    fn openings<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, usize, &'static str)> {
        let mut end = 0;
        text.split_inclusive('\n').filter_map(move |line| {
            end += line.len();
            let start = line.trim_start_matches([' ', '\t', '#', '>', '*', '-']);
            let english = self.english.iter().try_fold(start, |rest, word| {
                let (first, rest) = rest.trim_start().split_at_checked(word.len())?;
                first.eq_ignore_ascii_case(word).then_some(rest)
            });
            let rest = english.or_else(|| start.strip_prefix(self.chinese))?;
            Some((rest, end - rest.len(), if english.is_some() { ":" } else { "：" }))
        })
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.openings(text).any(|(rest, ..)| {
            let bare = rest.trim_start();
            bare.strip_prefix("**").or(bare.strip_prefix('*')).unwrap_or(bare).starts_with([':', '：'])
        })
    }

    /// Where a colon would make a label, and which. "Why we do this" is a sentence; "**Why**" only lacks its colon.
    pub fn lacks_colon(&self, text: &str) -> Option<(usize, &'static str)> {
        let (_, at, colon) =
            self.openings(text).find(|(rest, ..)| rest.trim().is_empty() || rest.starts_with("**"))?;
        Some((at, colon))
    }
}
