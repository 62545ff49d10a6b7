//! The numbers in a safetensors file, read as they are asked for.
//!
//! Four fifths of the file is a row for each token of fifty languages. Those rows stay on disk until a text needs them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use safetensors::tensor::Metadata;

const NUMBER_BYTES: usize = size_of::<f32>();

pub struct Weights {
    file: Mutex<File>,
    header: Metadata,
    /// Where the numbers start.
    data_start: usize,
}

impl Weights {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let mut header = Vec::new();
        (&file).take(u64::from_le_bytes(length)).read_to_end(&mut header)?;
        Ok(Self {
            file: Mutex::new(file),
            header: serde_json::from_slice(&header)?,
            data_start: length.len() + header.len(),
        })
    }

    pub fn tensor(&self, name: &str) -> io::Result<Vec<f32>> {
        self.read(self.place(name)?)
    }

    pub fn row(&self, name: &str, row: usize, width: usize) -> io::Result<Vec<f32>> {
        let start = self.place(name)?.start + row * width * NUMBER_BYTES;
        self.read(start..start + width * NUMBER_BYTES)
    }

    fn place(&self, name: &str) -> io::Result<Range<usize>> {
        let (start, end) = self.header.info(name).ok_or(io::ErrorKind::InvalidData)?.data_offsets;
        Ok(self.data_start + start..self.data_start + end)
    }

    fn read(&self, place: Range<usize>) -> io::Result<Vec<f32>> {
        let mut bytes = vec![0; place.len()];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(place.start as u64))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}
