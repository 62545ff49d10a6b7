//! How an entry in a daily log names its project.

use super::js;
use crate::model::Project;

/// The label that a daily entry carries for a working folder.
pub fn project_label(cwd: &str) -> String {
    let parts: Vec<&str> = cwd.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [] => "/".into(),
        [.., parent, last] if js::length(last) < 3 || last.bytes().all(|c| c.is_ascii_digit()) => {
            format!("{parent}/{last}")
        }
        [.., last] => last.into(),
    }
}

/// Whether a daily entry with this label is about the project.
pub fn is_labelled(project: &Project, label: &str) -> bool {
    match &project.folder {
        Some(folder) => project_label(&folder.to_string_lossy()) == label,
        None => project.name == label,
    }
}
