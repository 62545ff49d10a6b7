//! What a memory's wording says about how much the agent needs it, in English and Chinese.
//!
//! These are word lists, so they err towards keeping: a false alarm only makes a step wait for the person.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use crate::text::is_unspaced;

/// In the order in which things give way when room is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Importance {
    Finished,
    Ordinary,
    /// Finished, but touched lately.
    JustFinished,
    Recent,
    Unfinished,
    /// A rule, a preference or a warning.
    Rule,
    AboutYou,
    Starred,
}

impl Importance {
    /// Of a text that stands under the given headings.
    pub fn of(text: &str, headings: &[&str]) -> Self {
        let is_in = |words: &Regex| words.is_match(text) || headings.iter().any(|it| words.is_match(it));
        let is_over = |words: &Regex| headings.iter().any(|heading| words.is_match(heading));
        if is_in(&STARRED) {
            Self::Starred
        } else if is_over(&PERSON_HEADING) || PERSON.is_match(text) {
            Self::AboutYou
        } else if is_over(&RULE_HEADING) || is_in(&RULE) {
            Self::Rule
        } else if is_over(&UNFINISHED_HEADING) || is_in(&UNFINISHED) {
            Self::Unfinished
        } else if is_over(&FINISHED_HEADING) || is_over(&FINISHED) || is_mainly_finished(text) {
            Self::Finished
        } else {
            Self::Ordinary
        }
    }

    /// What was touched lately matters more than its wording shows.
    pub fn touched_lately(self) -> Self {
        match self {
            Self::Finished => Self::JustFinished,
            Self::Ordinary => Self::Recent,
            other => other,
        }
    }

    /// It holds however old it is.
    pub fn is_standing(self) -> bool {
        self >= Self::Rule
    }
}

/// Work counts as recent for this many days.
pub const RECENT_DAYS: i64 = 14;

/// Whole English words in any case, or any of the `others` as they stand.
fn words(english: &str, others: &str) -> Regex {
    Regex::new(&format!(r"(?i-u:\b(?:{english})\b)|{others}")).expect("a valid pattern")
}

static STARRED: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "start here|read (?:this |me )?first|must[- ]read|top priority",
        r"[★☆⭐🌟📌🔥🔴🚨❗‼]|置顶|必读|(?-u:\b(?:IMPORTANT|CRITICAL|PINNED)\b)",
    )
});
static PERSON_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    words("user|about (?:me|you)|profile|identity|persona|people|owner|self", "用户|关于我|个人|身份|我自己")
});
static PERSON: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "user(?:'s name)? (?:is|has|lives|works)|call (?:me|him|her|them)|allerg(?:y|ies|ic)",
        r"\(user[_-]|^[-* ]*(?i-u:name|pronouns|time ?zone|what to call them)\**:|用户(?:是|叫|住)|称呼|过敏",
    )
});
static RULE_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "feedback|style|workflows?|lessons?|learnings|constraints?|guidelines?|principles?|instructions?|\
         safety|security|standards?|corrections?|mistakes|traps?|invariants?|reminders?|agreements?|\
         requirements?",
        "反馈|风格|流程|教训|约束|准则|原则|安全|约定|要求",
    )
});
static RULE: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "always|never|must|mustn't|shall|should|shouldn't|do not|don't|dont|avoid|forbidden|prohibited|banned|\
         mandatory|not allowed|off[- ]limits|no exceptions|make sure|approval|permission|ask (?:first|before)|\
         prefer(?:s|red|ences?)?|likes|dislikes|hates|wants|expects|insists|rules?|conventions?|polic(?:y|ies)|\
         warnings?|caution|careful|beware|danger(?:ous)?|gotchas?|pitfalls?|caveats?|critical|important|\
         traps?|hazards?|lessons?|workarounds?",
        concat!(
            r"[⚠⛔🚫🛑❌]|[Dd]on’t|\(feedback[_-]|",
            // Capitals stress a mistake that was made once.
            r"(?-u:\b(?:NOT|ONLY|REQUIRED)\b)|",
            // An order: a sentence that opens with one of these words.
            r"(?m:^|[.;:—\]] )[-*> ]*(?:[Uu]se|Keep|Ask|No|Only|Remember|Ensure|Reply|Respond|Answer) |",
            "必须|不要|不得|不能|不可|不许|不准|不允许|务必|禁止|严禁|切勿|请勿|永远|一律|始终|总是|绝不|一定要|避免|只能|只用|别用|",
            "应该|应当|记得|偏好|喜欢|讨厌|习惯|希望|规则|规范|规矩|铁律|红线|注意|警告|小心|重要|踩坑|陷阱",
        ),
    )
});
static UNFINISHED_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "current|active|open|next|now|status|latest|recent|today|known issues|backlog",
        "当前|目前|最近|最新|现状|状态",
    )
});
static UNFINISHED: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "in[- ](?:progress|flight|review)|wip|to-?dos?|pending|blocked|blockers?|awaiting|awaits|waiting|next steps?|\
         currently|ongoing|upcoming|deadline|unresolved|unfinished|still|not yet|remains|remaining|deferred|postponed|\
         (?:not|to be) (?:done|completed|finished|shipped|merged|resolved|fixed|started)",
        r"- \[ \]|[🚧⏳]|(?-u:\b(?:NEXT|ACTIVE|OPEN)\b|\b[Nn]ext:)|进行中|正在|待办|待定|待处理|等待|未完成|没完成|未解决|尚未|还没|下一步|阻塞|截止",
    )
});
static FINISHED_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    words("complete|archive|history|past|old|earlier|previous|changelog|sessions?", "历史|归档|日志|往期")
});
static FINISHED: LazyLock<Regex> = LazyLock::new(|| {
    words(
        &format!("done|completed|finished|shipped|merged|resolved|closed|{RETIRED_ENGLISH}"),
        &format!(r"✅|(?-u:\bCOMPLETE\b)|已完成|已结束|已上线|已解决|已合并|{RETIRED_CHINESE}"),
    )
});

const RETIRED_ENGLISH: &str = "superseded|deprecated|obsolete|outdated|retired|archived|abandoned|cancell?ed|\
    withdrawn|shelved|replaced by|merged into|no longer (?:applies|true|valid|used|relevant)";
const RETIRED_CHINESE: &str = "废弃|弃用|作废|过时|已归档|已取消|已失效|已停用|不再适用|取代";

static RETIRED: LazyLock<Regex> = LazyLock::new(|| words(RETIRED_ENGLISH, RETIRED_CHINESE));

static CORRECTION: LazyLock<Regex> = LazyLock::new(|| {
    words(
        &format!(
            "correct(?:ion|ed)|actually|instead|wrong|incorrect|mistaken?|no longer|any ?more|now|update[ds]?|\
             changed|switched|moved|renamed|replace[ds]|supersedes|revert(?:ed)?|reversed|rolled back|\
             turn(?:s|ed) out|{RETIRED_ENGLISH}"
        ),
        &format!(
            "更正|纠正|修正|更新|其实|实际上|改为|改成|改用|改回|换成|迁移|不再|现在|有误|回滚|撤销|{RETIRED_CHINESE}"
        ),
    )
});
static RESERVATION: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "but|however|though|although|except|unless|until|only|if|yet|not|no|none|nothing|cannot|without|\
         [a-z]+n't|otherwise|provided|fail(?:s|ed|ing)?|broken?|breaks|rejected|denied|disabled|paused|deferred|\
         removed|dropped|on hold|later|since",
        "n’t|→|->|~~|但|不|没|未|无|除|仅|只|然而|如果|否则|失败|暂停|暂缓|后来",
    )
});
static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    words(
        "approved|accepted|agreed|allowed|ready|live|deployed|fixed|works|working|passe[ds]|passing|safe|verified|\
         confirmed|enabled|ok|green|complete",
        "批准|通过|同意|允许|可以|就绪|修复|确认|启用|完成",
    )
});

/// A "shipped" far into a long line is one detail among others, unless it is in capitals.
fn is_mainly_finished(text: &str) -> bool {
    const OPENING: usize = 80;
    FINISHED
        .find_iter(text)
        .any(|found| found.start() < OPENING || found.as_str().chars().all(|c| c.is_ascii_uppercase()))
}

/// Whether a text says that it is no longer in force.
pub fn is_retired(text: &str) -> bool {
    RETIRED.is_match(text)
}

/// Whether a heading says that what stands under it is not to be done or believed.
pub fn rules_out(heading: &str) -> bool {
    static RULED_OUT: LazyLock<Regex> = LazyLock::new(|| {
        words(
            "not|no|never|don'?ts?|avoid|forbidden|banned|rejected|wrong|failed|unverified|unconfirmed|\
             anti-?patterns?|out of scope|dead ends?",
            "n’t|[❌⛔🚫]|不要|不用|不再|禁止|严禁|避免|否决|失败|未验证",
        )
    });
    RULED_OUT.is_match(heading)
}

/// Whether a text speaks of work that is over, whatever else it says.
pub fn tells_of_finished_work(text: &str) -> bool {
    FINISHED.is_match(text)
}

/// Whether a text is one sentence that says that some work is over, and nothing that still holds, such as how it was
/// solved or what is deprecated.
pub fn only_reports_finished_work(text: &str) -> bool {
    static GOES_ON: LazyLock<Regex> = LazyLock::new(|| {
        words(
            "by|with|via|using|after|before|when|because|so|are",
            r"\n|[.;:,—-] |[。；，：].|[`=]|通过|因为",
        )
    });
    let text = text.trim();
    // A tick may as well mean "do it this way", so it takes a word.
    FINISHED.is_match(&text.replace('✅', "")) && is_unreserved(text) && !GOES_ON.is_match(text)
}

/// Whether nothing in a text limits or corrects. That cannot be told of a language that the lists do not cover.
fn is_unreserved(text: &str) -> bool {
    let is_foreign = |c: char| c.is_alphabetic() && !c.is_ascii() && !is_unspaced(c);
    !text.contains(is_foreign) && !corrects(text) && !RESERVATION.is_match(text)
}

/// Whether every line of a text only reports finished work, or the text is filed under a heading that says no more
/// than "Done". A heading such as "Sign-in (done)" is not enough, since what follows often tells how the thing works.
pub fn is_plainly_finished(text: &str, headings: &[&str]) -> bool {
    static DONE_HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let english = "(?:done|completed|finished|shipped|archived?)(?: (?:work|tasks|plans))?";
        Regex::new(&format!(r"^(?:✅ *)?(?:(?i-u:{english})|已完成|已归档|归档)$")).expect("a valid pattern")
    });
    if headings.iter().any(|heading| DONE_HEADING.is_match(heading.trim())) {
        return is_unreserved(text);
    }
    let lines = text.lines().map(|line| line.trim_start_matches(['-', '*', '+', ' ']).trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    !lines.is_empty() && lines.into_iter().all(only_reports_finished_work)
}

/// Whether a text may put right something that was said before it.
pub fn corrects(text: &str) -> bool {
    CORRECTION.is_match(text)
}

/// Whether a text may limit or reverse what comes before it.
pub fn qualifies(text: &str) -> bool {
    RESERVATION.is_match(text)
        || corrects(text)
        || FINISHED.is_match(text)
        || Importance::of(text, &[]) != Importance::Ordinary
}

/// Whether a text gives a verdict, which misleads once it is parted from its terms.
pub fn gives_verdict(text: &str) -> bool {
    VERDICT.is_match(text) || FINISHED.is_match(text)
}

/// The latest day that a text names.
pub fn latest_date(text: &str) -> Option<Date> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(20[0-9]{2})(?:[-_/.]| ?年 ?)([01]?[0-9])(?:[-_/.]| ?月 ?)([0-3]?[0-9])")
            .expect("a valid pattern")
    });
    let date = |found: regex::Captures| {
        Date::new(found[1].parse().ok()?, found[2].parse().ok()?, found[3].parse().ok()?).ok()
    };
    DATE.captures_iter(text).filter_map(date).max()
}

/// How many days `earlier` is before `later`.
pub fn days_between(earlier: Date, later: Date) -> i64 {
    later.duration_since(earlier).as_hours() / 24
}
