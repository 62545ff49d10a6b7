//! Reading Markdown as blocks.

use memtend_core::text::blocks::{BlockKind, blocks, headings_over};

const INDEX: &str = "---\nname: index\n---\n# Top\n\nA paragraph\nthat wraps.\n\n## C#\n- one\n  wrapped\n  - child\n\n  more\n- two\nlazily wrapped\nAlways push.\n\n### 表 ###\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```sh\n# no heading\n\n- no bullet\n```\n<!-- a\n\nb -->\n[ref]: a.md\n\n## Last\n> quoted\n\n---\n 1. first\n 2. second";

#[test]
fn blocks_are_the_same_however_the_file_was_saved() {
    use BlockKind::*;
    let expected = [
        (Frontmatter, 1..=3),
        (Heading(1), 4..=4),
        (Paragraph, 6..=7),
        (Heading(2), 9..=9),
        (Bullet, 10..=14),
        (Bullet, 15..=16),
        (Paragraph, 17..=17),
        (Heading(3), 19..=19),
        (Table, 20..=22),
        (Code, 24..=28),
        (Comment, 29..=31),
        (Paragraph, 32..=32),
        (Heading(2), 34..=34),
        (Quote, 35..=35),
        (Rule, 37..=37),
        (Bullet, 38..=38),
        (Bullet, 39..=39),
    ];
    for text in [INDEX.to_owned(), format!("\u{feff}{}\r\n", INDEX.replace('\n', "\r\n"))] {
        let found = blocks(&text);
        assert_eq!(found.iter().map(|block| (block.kind, block.lines.clone())).collect::<Vec<_>>(), expected);
        assert_eq!((found[6].text, found[6].is_attached), ("Always push.", true));
        assert_eq!(headings_over(&found, &found[8]), ["表", "C#", "Top"]);
        assert_eq!(headings_over(&found, &found[13]), ["Last", "Top"]);
    }
}

#[test]
fn every_filled_line_is_in_exactly_one_block() {
    let pieces = [
        "- a", "  b", "\t- c", "1. d", "", " ", "# e", "```", "|f|g|", "|-|-|", "> h", "<!--", "-->", "---",
        "文", "[i]: j", "k\rl", "-", "    m",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let lines: Vec<&str> =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let text = lines.join("\n");
        let found = blocks(&text);
        let read: Vec<&str> = found.iter().flat_map(|block| block.text.split('\n')).collect();
        let filled = |lines: &[&str]| {
            lines
                .iter()
                .filter(|line| !line.trim().is_empty())
                .map(|line| line.to_string())
                .collect::<Vec<_>>()
        };
        assert_eq!(filled(&read), filled(&lines), "{text:?}");
        for block in &found {
            assert_eq!(
                block.text,
                lines[*block.lines.start() as usize - 1..*block.lines.end() as usize].join("\n")
            );
        }
    }
}
