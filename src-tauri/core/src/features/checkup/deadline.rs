//! Finding the day on which a sentence stops being true. A date that only records an event is none.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};

use super::pattern::any_case;
use crate::text::agreement::contradiction::month;

const MONTH: &str = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
/// A day without a year is taken to be at most this many months before the writing, and otherwise after it.
const MONTHS_BACK: i16 = 6;

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\b(?<y1>20[0-9]{2})[-/](?<m1>[0-9]{1,2})[-/](?<d1>[0-9]{1,2})\b".into(),
        r"(?:(?<y2>20[0-9]{2}) ?年 ?)?(?<m2>[0-9]{1,2}) ?月 ?(?:(?<d2>[0-9]{1,2}) ?[日号]|底)".into(),
        format!(
            r"\b(?<m3>(?:{MONTH})[a-z]*)\.? (?:(?<d3>[0-9]{{1,2}})(?:st|nd|rd|th)?\b(?:,? (?<y3>20[0-9]{{2}}))?|(?<y4>20[0-9]{{2}}))"
        ),
        format!(
            r"\b(?<d4>[0-9]{{1,2}})(?:st|nd|rd|th)? (?:of )?(?<m4>(?:{MONTH})[a-z]*)\b(?:,? (?<y5>20[0-9]{{2}}))?"
        ),
        String::from(r"\bq(?<q>[1-4]) (?<y6>20[0-9]{2})"),
    ];
    any_case(&forms.join("|"))
});

/// What may stand between a cue and its date.
const GAP: &str = r"(?:[\s:：*~(]|\b(?:is|on|in|by|the|end of|eod|at least|about|around|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?))*$";

/// The words before a date that make it an end.
static ENDS: LazyLock<Regex> = LazyLock::new(|| {
    let cues = r"\b(?:until|till|deadline(?: for [^,.;]{1,40} is)?|due(?: date)?|expires?|expiring|ends|[a-z]+ closes|no later than|valid through|(?:scheduled|planned|booked|slated) for)";
    any_case(&format!(
        "(?:{cues}|截止(?:到|日期|时间)?[是为]?|直到|有效期[至到]|(?:冻结|暂停|持续|延期)[至到]){GAP}"
    ))
});
/// These make it an end only in a sentence that asks for something or looks ahead.
static MAY_END: LazyLock<Regex> = LazyLock::new(|| any_case(&format!(r"\b(?:by|before|through|thru){GAP}")));
static ASKS: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "finish|ship|submit|send|renew|rotate|upgrade|migrate|review|remove|complete|run|keep|do not|don't|no|avoid|hold";
    any_case(&format!(
        r"\b(?:must|needs? to|has to|have to|should|will|plans? to|wants? to|aims?|goal|target|freeze|frozen|on leave|on vacation|out of office|away)\b|^\W*(?:{verbs})\b|必须|需要|务必|不要|计划"
    ))
});
static LOOKS_AHEAD: LazyLock<Regex> =
    LazyLock::new(|| any_case(&format!(r"\b(?:will|next|upcoming)\b[^,.;(]{{1,40}}\b(?:on|is){GAP}")));
static ENDS_AFTER: LazyLock<Regex> = LazyLock::new(|| any_case("^ ?(?:为止|截止|到期)"));
static MAY_END_AFTER: LazyLock<Regex> = LazyLock::new(|| any_case("^ ?(?:之前|以前|前)"));

/// A sentence with one of these tells what happened, or knows that the day has passed.
static LOOKS_BACK: LazyLock<Regex> = LazyLock::new(|| {
    any_case(concat!(
        r"\b(?:was|were|had|did|wasn't|weren't|didn't|used to|ran|took|went|came|kept|held|got|said|told|led|made|stood|sat|met|wrote|",
        r"passed|missed|expired|ended|lifted|example|e\.g|created|written|older|dated)\b|✅|\[x\]|已经?(?:完成|过期|结束)|曾|过了"
    ))
});
/// "Worked there until May" is a record, though "is paused until May" and "paused until May" are not.
static PAST_VERB: LazyLock<Regex> = LazyLock::new(|| any_case(r"(?:\b([a-z']+) )?\b([a-z]+[a-df-z]ed)\b"));
const STATES: &str = "paused blocked closed disabled enabled postponed deferred locked suspended extended scheduled planned \
    pinned allowed required needed supported reserved booked limited expected delayed slated banned embargoed";

/// Whether a sentence tells what happened.
pub fn is_record(sentence: &str) -> bool {
    let tells_of_an_event = |found: Captures| {
        let (lead, verb) =
            (found.get(1).map_or("", |it| it.as_str()).to_lowercase(), found[2].to_lowercase());
        !matches!(&*lead, "is" | "are" | "be" | "stays" | "remains" | "not" | "the" | "a")
            && !STATES.split_whitespace().any(|state| state == verb)
    };
    LOOKS_BACK.is_match(sentence) || PAST_VERB.captures_iter(sentence).any(tells_of_an_event)
}

fn date_of(found: &Captures, written: Date) -> Option<Date> {
    let first = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map(|it| it.as_str());
    let month: i8 = match (first(&["m1", "m2", "m3", "m4"]), first(&["q"])) {
        (Some(name), _) => name.parse().ok().or_else(|| month(&name.to_lowercase())?.try_into().ok())?,
        (None, quarter) => quarter?.parse::<i8>().ok()? * 3,
    };
    let year = match first(&["y1", "y2", "y3", "y4", "y5", "y6"]) {
        Some(year) => year.parse().ok()?,
        None => written.year() - (i16::from(month - written.month()) + MONTHS_BACK).div_euclid(12),
    };
    match first(&["d1", "d2", "d3", "d4"]) {
        Some(day) => Date::new(year, month, day.parse().ok()?).ok(),
        None => Some(Date::new(year, month, 1).ok()?.last_of_month()),
    }
}

/// The last day that a sentence holds for, and where it names it. `written` tells the year, if that is left out.
pub fn find(sentence: &str, written: impl Fn() -> Date) -> Option<(Date, Range<usize>)> {
    if !sentence.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut dates = Vec::new();
    let mut deadline = None;
    for found in DATE.captures_iter(sentence) {
        let range = found.get(0)?.range();
        let (before, after) = (&sentence[..range.start], &sentence[range.end..]);
        let may_end = MAY_END.is_match(before) || MAY_END_AFTER.is_match(after);
        let ends = ENDS.is_match(before) || ENDS_AFTER.is_match(after) || LOOKS_AHEAD.is_match(before);
        let is_in_code = before.matches('`').count() % 2 == 1;
        let Some(date) = date_of(&found, written()) else { continue };
        dates.push(date);
        if !is_in_code && (ends || may_end && ASKS.is_match(sentence)) {
            deadline = Some((date, range));
        }
    }
    // A sentence that names a later day too has moved on: "due 1 May, now 1 July".
    deadline.filter(|(day, _)| dates.iter().all(|other| other <= day) && !is_record(sentence))
}
