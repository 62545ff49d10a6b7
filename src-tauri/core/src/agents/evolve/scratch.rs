//! The scratch pad: free text that no agent reads, so it has no lock, stamp or scan.

use std::path::Path;
use std::sync::Arc;

use crate::disk;
use crate::engine::{Capabilities, Contents, Dialect, Editing, Made, StoreFormat, StoreTransaction, misread};
use crate::model::{Can, Fields, Id, Item, Kind, Result, Store};
use crate::text::without_bom;

pub struct Scratch;

impl StoreFormat for Scratch {
    fn limit(&self) -> u64 {
        disk::SCRATCH_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let item = Item::new(
            store.id,
            Id::default(),
            Kind::Scratch,
            path,
            text,
            misread::with_line_feeds(text.into()).into(),
        );
        let title = without_bom(&item.title).into();
        Item { title, can: (&[Can::Edit][..]).into(), ..item }.into()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, ..Capabilities::NONE }
    }
}

impl Editing for Scratch {
    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let Some(text) = &fields.text else { return Ok(Made::NOTHING) };
        transaction.write(&item.path, text.clone())?;
        Ok(Made::of(&item.path, text))
    }

    fn refuses_credentials(&self) -> bool {
        false
    }
}

impl Dialect for Scratch {
    fn takes_bare_cr(&self) -> bool {
        true
    }
}
