//! Memory Evolve's todo files: a comment, then entries that open with a line of tags.

use super::head;
use crate::model::{Id, Quadrant, Status, name_of, named};
use crate::stores::entries;
use crate::text::merge::{Identity, MergeUnit, Piece, number_repeats};
use crate::text::{has_shape, js, line_at, without_bom};

/// The plugin starts every todo file with these very bytes.
pub const HEADER: &str = "<!--
待办条目格式说明（程序自动维护，请勿手改结构）：
- 条目以 § 分隔；第一条 § 之前的本注释块是格式说明，不是待办
- 每条待办的首行是元数据 tag（顺序固定，可缺省的部分省略）：
  [创建时间] 程序自动盖戳（如 [2026-08-06 21:30]）
  [id: 8位十六进制] 条目的唯一标识，dtodo 工具按它操作
  [q1] 重要且紧急  [q2] 重要不紧急  [q3] 紧急不重要  [q4] 不重要不紧急（缺省=未分类）
  [due: YYYY-MM-DD] 截止日期（缺省=不限）
  [status: pending|doing|done|blocked|cancelled] 状态（缺省 pending）
  [done: YYYY-MM-DD HH:MM] 完成时间（程序盖戳，仅 done 状态）
  [cat: 分类] 可选（生活/工作/学习…）
- 首行 tag 之后是待办内容，可多行
-->";

/// The leading comment is a piece too, so that one of the person's own survives.
pub const MERGE_UNIT: MergeUnit = MergeUnit { split, join, identity: Identity::Key };

pub fn is_header(piece: &str) -> bool {
    piece.starts_with("<!--") && piece.ends_with("-->")
}

pub fn split(text: &str) -> Vec<Piece<'_>> {
    let text = without_bom(text);
    let opens_with_comment = js::trim_start(text).starts_with("<!--");
    let comment_end = if opens_with_comment { text.find("-->").map(|at| at + 3) } else { None };
    let header = comment_end.map_or(HEADER, |end| js::trim_start(&text[..end]));
    let body_start = comment_end.unwrap_or(0);
    let skipped = line_at(text, body_start) - 1;
    let header = if entries::is_crlf(text) { header.replace("\r\n", "\n").into() } else { header.into() };
    let mut pieces = vec![Piece { key: Id::default(), text: header, line: 1 }];
    pieces.extend(entries::split(&text[body_start..]).into_iter().map(|piece| {
        let key = Todo::parse(&piece.text).id().map_or(piece.key, Id::of);
        Piece { key, line: piece.line + skipped, ..piece }
    }));
    number_repeats(&mut pieces);
    pieces
}

pub fn join(pieces: &[&str]) -> String {
    let (header, todos) = match pieces {
        [first, rest @ ..] if is_header(first) => (*first, rest),
        _ => (HEADER, pieces),
    };
    if todos.is_empty() {
        format!("{header}\n")
    } else {
        format!("{header}\n{}{}", entries::DELIMITER, entries::join(todos))
    }
}

#[derive(Debug, Default)]
pub struct Todo<'a> {
    /// Without it the plugin does not see the entry, and drops it at its next write.
    pub created: Option<&'a str>,
    /// The inside of the id tag, spelled as it was found.
    pub id_tag: Option<&'a str>,
    pub quadrant: Option<Quadrant>,
    pub due: Option<&'a str>,
    pub status: Status,
    pub category: Option<&'a str>,
    pub done_at: Option<&'a str>,
    /// What else is on the line of tags.
    pub unknown: Vec<&'a str>,
    pub text: &'a str,
}

fn is_moment(text: &str) -> bool {
    has_shape(text, "0000-00-00") || has_shape(text, "0000-00-00 00:00")
}

/// Where the first tag that the plugin knows starts, or else the end.
fn first_known_tag(line: &str) -> usize {
    let mut end = 0;
    for part in line.split_inclusive(']') {
        end += part.len();
        if let Some(unclosed) = part.strip_suffix(']')
            && let Some((_, inside)) = unclosed.rsplit_once('[')
            && Todo::default().read_tag(inside)
        {
            return end - inside.len() - 2;
        }
    }
    line.len()
}

impl<'a> Todo<'a> {
    pub fn parse(entry: &'a str) -> Self {
        let (tags, text) = entry.split_once('\n').unwrap_or((entry, ""));
        let Some((created, mut rest)) = head::tag(tags).filter(|(inside, _)| is_moment(inside)) else {
            return Self { text: entry, ..Self::default() };
        };
        let mut todo = Self { created: Some(created), text: js::trim(text), ..Self::default() };
        while !rest.is_empty() {
            let (known, after) = match head::tag(rest) {
                Some((inside, after)) => (todo.read_tag(inside), after),
                // Typed by hand, all on one line.
                None if todo.text.is_empty() => {
                    let (text, tags) = rest.split_at(first_known_tag(rest));
                    todo.text = js::trim(text);
                    (true, tags)
                }
                None if rest.starts_with('[') => (false, ""),
                None => (false, rest.find('[').map_or("", |at| &rest[at..])),
            };
            if !known {
                todo.unknown.push(js::trim(&rest[..rest.len() - after.len()]));
            }
            rest = after;
        }
        todo
    }

    /// Sets the field that a tag is for. False if the plugin does not know the tag.
    fn read_tag(&mut self, inside: &'a str) -> bool {
        let (key, value) = inside.split_once(':').map_or((inside, ""), |(key, value)| (key, js::trim(value)));
        match &*key.to_ascii_lowercase() {
            "id" if self.id_tag.is_none() && value.len() == 8 => self.id_tag = Some(inside),
            "due" if self.due.is_none() && has_shape(value, "0000-00-00") => self.due = Some(value),
            "done" if self.done_at.is_none() && is_moment(value) => self.done_at = Some(value),
            "cat" if self.category.is_none() && !value.is_empty() => self.category = Some(value),
            "status" => {
                let Some(status) = named(&value.to_ascii_lowercase()) else { return false };
                self.status = status;
            }
            key @ ("q1" | "q2" | "q3" | "q4") if self.quadrant.is_none() && value.is_empty() => {
                self.quadrant = named(key)
            }
            _ => return false,
        }
        true
    }

    pub fn id(&self) -> Option<&'a str> {
        self.id_tag?.split_once(':').map(|(_, id)| js::trim(id))
    }

    pub fn render(&self) -> String {
        let tags = [
            self.created.map(String::from),
            self.id_tag.map(String::from),
            self.quadrant.map(name_of),
            self.due.map(|due| format!("due: {due}")),
            Some(format!("status: {}", name_of(self.status))),
            self.category.map(|category| format!("cat: {category}")),
            self.done_at.map(|done| format!("done: {done}")),
        ];
        let tags = tags.into_iter().flatten().map(|tag| format!("[{tag}]"));
        let line = tags.chain(self.unknown.iter().map(|tag| tag.to_string())).collect::<Vec<_>>().join(" ");
        js::trim(&format!("{line}\n{}", self.text)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_of_the_persons_own_is_no_todo_and_survives() {
        let file = "<!--\nsplit by\n§\ne.g. [q1] [status: a or b]\n-->\n\n§\n[2030-01-02 08:05] [id: 0a1b2c3d] [status: doing]\nBuy clay\n";
        let pieces = split(file);
        assert_eq!((pieces.len(), pieces[1].line), (2, 8));
        assert_eq!(join(&[&pieces[0].text, &pieces[1].text]), file);
    }

    #[test]
    fn a_todo_typed_on_one_line_has_its_text_and_its_tags() {
        let todo = Todo::parse("[2030-01-02] [q1] Buy [red] clay [due: 2030-02-01]");
        assert_eq!((todo.text, todo.due), ("Buy [red] clay", Some("2030-02-01")));
    }

    #[test]
    fn unknown_tags_and_the_ids_spelling_survive() {
        let todo = Todo::parse("[2030-01-02] [STATUS:Doing] [owner: me] [id:0a1b2c3d] [Q2]\nBuy clay");
        assert_eq!(todo.render(), "[2030-01-02] [id:0a1b2c3d] [q2] [status: doing] [owner: me]\nBuy clay");
    }
}
