//! What a text means, as a direction. A byte for each dimension ranks as well as four do.

pub const DIMENSIONS: usize = 384;

#[derive(Clone, Debug, PartialEq)]
pub struct Vector {
    values: [i8; DIMENSIONS],
    /// One over its length.
    scale: f32,
}

fn dot(a: &[i8; DIMENSIONS], b: &[i8; DIMENSIONS]) -> i32 {
    a.iter().zip(b).map(|(a, b)| i32::from(*a) * i32::from(*b)).sum()
}

impl Vector {
    /// From [`DIMENSIONS`] numbers of any size.
    pub fn of(values: &[f32]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self::new(std::array::from_fn(|at| (values[at] / largest * f32::from(i8::MAX)).round() as i8))
    }

    fn new(values: [i8; DIMENSIONS]) -> Self {
        Self { scale: 1.0 / (dot(&values, &values).max(1) as f32).sqrt(), values }
    }

    pub fn from_bytes(bytes: &[u8; DIMENSIONS]) -> Self {
        Self::new(bytes.map(u8::cast_signed))
    }

    pub fn to_bytes(&self) -> [u8; DIMENSIONS] {
        self.values.map(i8::cast_unsigned)
    }

    /// 1 for the same meaning, and about 0 for none in common.
    #[inline(never)]
    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) as f32 * self.scale * other.scale
    }
}
