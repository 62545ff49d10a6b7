//! The instruction files that an agent loads beside its memory.

use std::path::Path;

use super::{ContextBuilder, InstructionFile, LeftOut, Omission, Size};
use crate::disk;
use crate::engine::agent::instructions::{Instructions, Loading, Skip};
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Phrase, Role, Store, place_of};

/// The item that a file is, under this name or under one that a link leads to.
pub fn item_at<'a>(catalog: &'a Catalog, path: &Path) -> Option<&'a Item> {
    let real = disk::real(path);
    let may_hold = |store: &&Store| {
        store.role == Role::Instructions && (store.project.is_none() || path.starts_with(&store.path))
    };
    let items = || catalog.stores().filter(may_hold).flat_map(|store| catalog.items(store.id));
    items().find(|item| *item.path == *path).or_else(|| items().find(|item| disk::real(&item.path) == real))
}

fn omission(skip: Skip) -> Omission {
    match skip {
        Skip::OnDemand => Omission::OnDemand,
        Skip::Replaced => Omission::Replaced,
        Skip::Repeated => Omission::Repeated,
        Skip::TurnedOff => Omission::TurnedOff,
        Skip::PastCap => Omission::PastCap,
        Skip::Outside => Omission::Outside,
        Skip::Hidden => Omission::Hidden,
        Skip::Unreadable => Omission::Unreadable,
    }
}

pub(super) fn add(builder: &mut ContextBuilder, agent: &dyn Instructions, profile: Option<&str>) {
    let catalog = &builder.snapshot.catalog;
    let home = builder.home();
    let folder = builder.folder().map(Path::to_owned);
    let mut loading = Loading::new(catalog.survey(), &home, folder.as_deref());
    loading.profile = profile;
    agent.load(&mut loading);

    let context = &mut builder.context;
    for given in loading.given {
        let item = item_at(catalog, &given.path).map(|item| item.id);
        let size = Size::of(&given.text);
        context.instructions.push(InstructionFile { item, path: given.path, text: given.text, size });
    }
    for skipped in loading.skipped {
        let item = item_at(catalog, &skipped.path);
        let title = match folder.as_deref().and_then(|folder| skipped.path.strip_prefix(folder).ok()) {
            Some(inside) => inside.to_owned(),
            None => skipped
                .path
                .strip_prefix(&home.folder)
                .map_or(skipped.path.clone(), |own| Path::new("~").join(own)),
        };
        context.left_out.push(LeftOut {
            store: item.map_or(Id::default(), |item| item.store),
            store_name: Phrase::new("store-instructions"),
            place: place_of(item.and_then(|item| catalog.project_of(item))),
            item: item.map(|item| item.id),
            title: Some(title.to_string_lossy().into()),
            path: Some(skipped.path),
            reason: omission(skipped.skip),
            why: skipped.why,
        });
    }
    context.gauges = loading.gauges;
}
