//! The scratch pad: free text that no agent reads, so it has no lock, stamp or scan.

use std::path::Path;
use std::sync::Arc;

use crate::disk;
use crate::engine::{Contents, StoreFormat, StoreTransaction, misread};
use crate::model::{Can, Fields, Id, Item, Kind, Result, Store};
use crate::text::without_bom;

pub struct Scratch;

impl StoreFormat for Scratch {
    fn limit(&self) -> u64 {
        disk::SCRATCH_LIMIT
    }

    fn takes_bare_cr(&self) -> bool {
        true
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

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<()> {
        match &fields.text {
            Some(text) => transaction.write(&item.path, text.clone()),
            None => Ok(()),
        }
    }
}
