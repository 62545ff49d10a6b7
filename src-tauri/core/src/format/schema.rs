//! Engramory's rules for a note's frontmatter and labels.
