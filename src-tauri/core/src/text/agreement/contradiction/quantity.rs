//! A number with its unit, so that "90s" and "90 seconds" are the same and "2 hours" is another.

use crate::text::agreement::words::Word;

/// What a number measures. Only numbers of one dimension can disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Plain,
    Duration,
    Size,
    Share,
    TimeOfDay,
    Day,
}

const MOST_DIGITS: usize = 7;

const UNITS: [(&[&str], Dimension, f64); 15] = [
    (&["ms", "millisecond"], Dimension::Duration, 0.001),
    (&["s", "sec", "second", "秒", "秒钟"], Dimension::Duration, 1.0),
    (&["m", "min", "minute", "分钟"], Dimension::Duration, 60.0),
    (&["h", "hr", "hour", "小时"], Dimension::Duration, 3600.0),
    (&["d", "day", "天"], Dimension::Duration, 86_400.0),
    (&["week", "周"], Dimension::Duration, 7.0 * 86_400.0),
    (&["month"], Dimension::Duration, 30.0 * 86_400.0),
    (&["year", "年"], Dimension::Duration, 360.0 * 86_400.0),
    (&["kb", "kib"], Dimension::Size, 1.0),
    (&["mb", "mib"], Dimension::Size, 1024.0),
    (&["gb", "gib"], Dimension::Size, 1024.0 * 1024.0),
    (&["tb", "tib"], Dimension::Size, 1024.0 * 1024.0 * 1024.0),
    (&["%", "percent"], Dimension::Share, 1.0),
    (&["am", "pm", "点"], Dimension::TimeOfDay, 1.0),
    (&["k"], Dimension::Plain, 1000.0),
];

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The month, from 1, that a word in lower case names or abbreviates.
pub fn month(word: &str) -> Option<usize> {
    let at = MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word))?;
    (word.len() == 3 || word == "sept" || word == MONTHS[at]).then_some(at + 1)
}

#[derive(Clone, Debug)]
pub struct Quantity {
    /// Without its unit: `20`, `3.11.4`, `02:30`.
    pub digits: String,
    pub dimension: Dimension,
    factor: f64,
}

fn unit(word: &str) -> Option<(Dimension, f64)> {
    let one = word.strip_suffix('s').filter(|one| one.len() > 1).unwrap_or(word);
    UNITS.iter().find(|(names, ..)| names.contains(&one)).map(|&(_, dimension, factor)| (dimension, factor))
}

fn is_between(word: Option<&Word>, least: u32, most: u32) -> bool {
    let digits = word.map(|word| word.form.trim_end_matches(['s', 't', 'n', 'r', 'd', 'h']));
    digits.and_then(|digits| digits.parse().ok()).is_some_and(|number| (least..=most).contains(&number))
}

impl Quantity {
    /// The quantity that `words` begin with, and how many of them it takes.
    pub fn at(words: &[Word]) -> Option<(Self, usize)> {
        if let Some(day) = Self::day_at(words) {
            return Some(day);
        }
        let written = match &*words[0].form {
            "one" | "once" => "1",
            "twice" => "2",
            _ if words[0].meaning.starts_with(|c: char| c.is_ascii_digit()) => &words[0].meaning,
            form => form.strip_prefix(['v', '~'])?,
        };
        let written = written.to_lowercase();
        let digits = written.trim_end_matches(|c: char| c.is_ascii_lowercase()).trim_end_matches('.');
        if digits.is_empty() || !digits.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ':') {
            return None;
        }
        let plain = match digits.split_once(':') {
            Some((hour, minute)) if hour.len() <= 2 && minute.len() == 2 => Dimension::TimeOfDay,
            Some(_) => return None,
            None => Dimension::Plain,
        };
        let ((dimension, factor), count) = match &written[digits.len()..] {
            "" => match words.get(1).and_then(|next| unit(&next.form)) {
                Some(unit) => (unit, 2),
                None => ((plain, 1.0), 1),
            },
            ".x" | "x" | "px" | "st" | "nd" | "rd" | "th" => ((plain, 1.0), 1),
            // Anything else is a name, such as `2fa` or a commit.
            suffix => (unit(suffix)?, 1),
        };
        Some((Self { digits: digits.into(), dimension, factor }, count))
    }

    /// "2026-03-05", "March 5" or "5 March", as its month and day.
    fn day_at(words: &[Word]) -> Option<(Self, usize)> {
        let is_year = |at: usize| is_between(words.get(at), 1990, 2100);
        let is_day = |at: usize| is_between(words.get(at), 1, 31);
        let month_at = |at: usize| month(&words.get(at)?.form);
        let (month, day, count) = if is_year(0) && is_between(words.get(1), 1, 12) && is_day(2) {
            (words[1].form.parse().ok()?, &words[2], 3)
        } else if is_day(1) {
            (month_at(0)?, &words[1], 2 + usize::from(is_year(2)))
        } else if is_day(0) {
            (month_at(1)?, &words[0], 2 + usize::from(is_year(2)))
        } else {
            return None;
        };
        let day = day.form.trim_start_matches('0').trim_end_matches(char::is_alphabetic);
        Some((Self { digits: format!("{month}/{day}"), dimension: Dimension::Day, factor: 1.0 }, count))
    }

    /// So long a number names a build or a record, and measures nothing.
    pub fn is_an_id(&self) -> bool {
        self.digits.len() > MOST_DIGITS && self.digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        if self.dimension != other.dimension {
            return self.digits == other.digits
                && [self, other].iter().any(|it| it.dimension == Dimension::Plain);
        }
        if self.dimension == Dimension::TimeOfDay {
            return self.on_a_clock_face() == other.on_a_clock_face();
        }
        // Version 20.11 is version 20.
        let refines = |a: &Self, b: &Self| {
            a.dimension == Dimension::Plain
                && a.digits.strip_prefix(&b.digits).is_some_and(|it| it.starts_with('.'))
        };
        // As numbers, versions 3.1 and 3.10 would be the same.
        let is_version = self.dimension == Dimension::Plain && self.factor == other.factor;
        match (self.digits.parse::<f64>(), other.digits.parse::<f64>()) {
            _ if refines(self, other) || refines(other, self) => true,
            // A month has 30 or 31 days, and a gigabyte 1,000 or 1,024 megabytes.
            (Ok(own), Ok(theirs)) if self.factor != other.factor => {
                (own * self.factor / (theirs * other.factor) - 1.0).abs() < 0.04
            }
            (Ok(own), Ok(theirs)) if !is_version => own == theirs,
            _ => self.digits == other.digits,
        }
    }

    fn on_a_clock_face(&self) -> (Option<u32>, &str) {
        let (hour, minute) = self.digits.split_once(':').unwrap_or((&self.digits, "00"));
        (hour.parse::<u32>().ok().map(|hour| hour % 12), minute)
    }
}
