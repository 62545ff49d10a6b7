//! How the model's values are written in the history.
//!
//! The model changes from release to release, and what is on people's disks does not. So nothing of the model is
//! stored through its own `Serialize`. Each value is first turned into a stored type, which [`records`] lists field
//! by field, and a change to the model stops the build until that list says what becomes of it.

mod records;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Json;
use crate::model::Id;

/// A value of the model that the history can hold.
pub trait Storable {
    type Form: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Form;
    fn from_stored(stored: Self::Form) -> Self;
}

/// A column that holds a value's stored form, as JSON.
pub(super) struct Encoded<T>(pub T);

impl<T: Storable> ToSql for Encoded<&T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        Json(self.0.to_stored()).to_sql(column)
    }
}

impl<T: Storable> FromSql for Encoded<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let Json(stored) = Json::<T::Form>::column_result(value)?;
        Ok(Self(T::from_stored(stored)))
    }
}

/// Declares the stored form of a struct.
///
/// - The first list is what every stored value has. It never changes once it is released.
/// - A field in `flattened` is a struct whose own fields are stored beside these.
/// - A field in `added` may be missing from a stored value, and is then its default.
/// - A field in `not_stored` is always its default when the value is read back.
macro_rules! stored_struct {
    (
        $stored:ident for $model:ident { $($field:ident: $type:ty),* $(,)? }
        $(flattened { $($flat:ident: $flat_type:ty),* $(,)? })?
        $(added { $($added:ident: $added_type:ty),* $(,)? })?
        $(not_stored { $($skipped:ident),* $(,)? })?
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $stored {
            $($field: <$type as Storable>::Form,)*
            $($(#[serde(flatten)] $flat: <$flat_type as Storable>::Form,)*)?
            $($($added: Option<<$added_type as Storable>::Form>,)*)?
        }

        impl Storable for $model {
            type Form = $stored;

            fn to_stored(&self) -> $stored {
                $stored {
                    $($field: self.$field.to_stored(),)*
                    $($($flat: self.$flat.to_stored(),)*)?
                    $($($added: Some(self.$added.to_stored()),)*)?
                }
            }

            fn from_stored(stored: $stored) -> Self {
                Self {
                    $($field: Storable::from_stored(stored.$field),)*
                    $($($flat: Storable::from_stored(stored.$flat),)*)?
                    $($($added: stored.$added.map(Storable::from_stored).unwrap_or_default(),)*)?
                    $($($skipped: Default::default(),)*)?
                }
            }
        }
    };
}

/// Declares the stored form of an enum, with the name that each variant is stored under.
macro_rules! stored_enum {
    (
        $(#[$attribute:meta])*
        $stored:ident for $model:ident {
            $($name:literal => $variant:ident $(($($part:ident: $type:ty),+))?),+ $(,)?
        }
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub enum $stored {
            $(#[serde(rename = $name)] $variant $(($(<$type as Storable>::Form),+))?,)+
        }

        impl Storable for $model {
            type Form = $stored;

            fn to_stored(&self) -> $stored {
                match self {
                    $(Self::$variant $(($($part),+))? => $stored::$variant $(($($part.to_stored()),+))?,)+
                }
            }

            fn from_stored(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant $(($($part),+))? => Self::$variant $(($(Storable::from_stored($part)),+))?,)+
                }
            }
        }
    };
}

use stored_enum;
use stored_struct;

/// Types whose JSON is fixed, and which are stored as they are.
macro_rules! stored_as_they_are {
    ($($type:ty),+) => {$(
        impl Storable for $type {
            type Form = Self;

            fn to_stored(&self) -> Self {
                Clone::clone(self)
            }

            fn from_stored(stored: Self) -> Self {
                stored
            }
        }
    )+};
}

stored_as_they_are!(bool, u32, u64, i64, usize, String, Cow<'static, str>, PathBuf, Arc<Path>, Id);
stored_as_they_are!(jiff::Timestamp, jiff::civil::Date, jiff::civil::Time, serde_json::Value);

impl<T: Storable> Storable for Option<T> {
    type Form = Option<T::Form>;

    fn to_stored(&self) -> Self::Form {
        self.as_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Form) -> Self {
        stored.map(T::from_stored)
    }
}

impl<T: Storable> Storable for Box<T> {
    type Form = Box<T::Form>;

    fn to_stored(&self) -> Self::Form {
        Box::new(T::to_stored(self))
    }

    fn from_stored(stored: Self::Form) -> Self {
        Box::new(T::from_stored(*stored))
    }
}

impl<T: Storable> Storable for Arc<T> {
    type Form = T::Form;

    fn to_stored(&self) -> Self::Form {
        T::to_stored(self)
    }

    fn from_stored(stored: Self::Form) -> Self {
        Arc::new(T::from_stored(stored))
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Form = Vec<T::Form>;

    fn to_stored(&self) -> Self::Form {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Form) -> Self {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Storable + Clone> Storable for Cow<'static, [T]> {
    type Form = Vec<T::Form>;

    fn to_stored(&self) -> Self::Form {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Form) -> Self {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Storable> Storable for BTreeMap<Cow<'static, str>, T> {
    type Form = BTreeMap<String, T::Form>;

    fn to_stored(&self) -> Self::Form {
        self.iter().map(|(name, value)| (name.to_string(), value.to_stored())).collect()
    }

    fn from_stored(stored: Self::Form) -> Self {
        stored.into_iter().map(|(name, value)| (name.into(), T::from_stored(value))).collect()
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Form = (A::Form, B::Form);

    fn to_stored(&self) -> Self::Form {
        (self.0.to_stored(), self.1.to_stored())
    }

    fn from_stored(stored: Self::Form) -> Self {
        (A::from_stored(stored.0), B::from_stored(stored.1))
    }
}
