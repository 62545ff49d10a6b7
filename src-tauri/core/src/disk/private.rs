//! Files of memory that the person asked for and placed themselves: a backup, an export.

use std::io::Write;
use std::path::Path;

use super::platform;
use crate::model::{At, Result};

/// The file appears whole or not at all, and only its owner can read it.
pub fn save(path: &Path, bytes: &[u8], overwrite: bool) -> Result<()> {
    let folder = path.with_file_name("");
    folder.metadata().at(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(&folder).at(path)?;
    file.write_all(bytes).and_then(|()| file.as_file().sync_all()).at(path)?;
    let staged = file.into_temp_path();
    let placed = if overwrite {
        staged.persist(path).map_err(Into::into)
    } else {
        platform::rename_to_new(&staged, path)
    };
    placed.and_then(|()| platform::sync_folder(&folder)).at(path)
}
