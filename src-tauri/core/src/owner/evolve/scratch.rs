//! The scratch pad: free text that no agent reads, so it has no lock, stamp or scan.

use std::path::Path;
use std::sync::Arc;

use crate::disk;
use crate::model::{Can, Fields, Id, Item, Kind, Result, Store};
use crate::owner::{Contents, Desk, Keeper};

pub struct Scratch;

impl Keeper for Scratch {
    fn limit(&self) -> u64 {
        disk::SCRATCH_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let item = Item::new(store.id, Id::default(), Kind::Scratch, path, text, text.into());
        Item { can: (&[Can::Edit][..]).into(), ..item }.into()
    }

    fn edit(&self, desk: &mut Desk, item: &Item, fields: &Fields) -> Result<()> {
        fields.text.clone().map_or(Ok(()), |text| desk.write(&item.path, text))
    }
}
