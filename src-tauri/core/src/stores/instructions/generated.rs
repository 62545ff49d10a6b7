//! The text of an instruction file that a program writes. A rule put there would be lost at its next run.

use std::ops::Range;

use crate::text::blocks::{Block, BlockKind, blocks};

/// Stretches of a file from an opening marker to its closing one, in order and apart.
pub struct Parts(Vec<Range<usize>>);

impl Parts {
    pub fn touch(&self, block: &Block) -> bool {
        let next = self.0.partition_point(|part| part.end <= block.span.start);
        self.0.get(next).is_some_and(|part| part.start < block.span.end)
    }
}

enum Marker {
    Opening,
    Closing,
}

/// A line such as `<!-- BEGIN TOOL -->`, `<!-- tool:end -->` or `<tool-guidelines>`.
fn marker(line: &str) -> Option<Marker> {
    let inside = line.trim().strip_prefix('<')?.strip_suffix('>')?.to_lowercase();
    if inside.starts_with("!--") {
        let has = |wanted: &str| inside.split(|c: char| !c.is_alphanumeric()).any(|word| word == wanted);
        if has("begin") || has("start") {
            return Some(Marker::Opening);
        }
        return has("end").then_some(Marker::Closing);
    }
    // No tag of HTML itself has a hyphen.
    let name = inside.trim_start_matches('/');
    if !name.contains('-') || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return None;
    }
    Some(if inside.starts_with('/') { Marker::Closing } else { Marker::Opening })
}

pub fn parts(text: &str) -> Parts {
    let mut parts: Vec<Range<usize>> = Vec::new();
    let mut open = Vec::new();
    for block in blocks(text).iter().filter(|block| block.kind != BlockKind::Code) {
        let mut start = block.span.start;
        for line in text[block.span.clone()].split_inclusive('\n') {
            match marker(line) {
                Some(Marker::Opening) => open.push(start),
                Some(Marker::Closing) => {
                    if let Some(opened) = open.pop() {
                        // It takes in the parts that are nested in it.
                        parts.truncate(parts.partition_point(|part| part.start < opened));
                        parts.push(opened..start + line.len());
                    }
                }
                None => {}
            }
            start += line.len();
        }
    }
    Parts(parts)
}

/// Whether a file opens with a comment that says that all of it is generated.
pub fn is_whole(text: &str) -> bool {
    let first = blocks(text).into_iter().find(|block| block.kind != BlockKind::Frontmatter);
    first.is_some_and(|block| {
        let words = block.text.to_lowercase();
        block.kind == BlockKind::Comment
            && marker(block.text).is_none()
            && (words.contains("generated") || words.contains("do not edit"))
    })
}
