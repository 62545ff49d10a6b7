//! A skill travels as one folder, and none arrives unasked.

use std::collections::BTreeMap;

use super::Merger;
use super::judge::{Sides, holds_credential};
use super::reading::File;
use crate::disk::Node;
use crate::features::sync::repository::Entry;
use crate::model::Phrase;
use crate::model::sync::Holdup;
use crate::text::manifest;

impl Merger<'_> {
    /// The name of the file that makes a skill of the outermost folder around `name`. A loose skill is its own.
    fn manifest_of(&self, name: &str, remote: &BTreeMap<String, Entry>) -> Option<String> {
        let open_store = &self.pair.open_store;
        let folders = name.match_indices('/').map(|(at, _)| format!("{}/{}", &name[..at], manifest::FILE));
        folders.chain([name.to_owned()]).find(|candidate| {
            let path = self.pair.path_of(candidate);
            open_store.format.holds(&open_store.store, &path)
                && (remote.contains_key(candidate)
                    || self.base.files.contains_key(candidate)
                    || path.exists())
        })
    }

    pub(super) fn skills(&mut self, files: Vec<File>, remote: &BTreeMap<String, Entry>) {
        let mut skills = BTreeMap::<String, Vec<File>>::new();
        for file in files {
            match self.manifest_of(&file.name, remote) {
                _ if file.here == file.there => self.settle(&file, Node::Absent, Node::Absent),
                Some(manifest) => skills.entry(manifest).or_default().push(file),
                None => self.stay("", Some(Phrase::new("sync-stays-name").with("name", file.name))),
            }
        }
        for (manifest, mut files) in skills {
            files.sort_by_key(|file| file.name != manifest);
            self.skill(&manifest, &files);
        }
    }

    /// `files` are those that differ, with the manifest first if it does.
    fn skill(&mut self, manifest: &str, files: &[File]) {
        let main = &files[0];
        let is_gone_here = main.name == manifest && main.here.is_absent();
        let is_gone_there = main.name == manifest && main.there.is_absent();
        let mut changed_here = files.iter().any(|file| file.here != *self.base_of(Sides::whole(file)));
        let mut changed_there = files.iter().any(|file| file.there != *self.base_of(Sides::whole(file)));
        if self.keeps_deleted && (is_gone_here || is_gone_there) {
            changed_here = is_gone_there;
            changed_there = is_gone_here;
        }

        // What comes back after a wipe was approved here before.
        let is_known = files.iter().all(|file| file.there == file.base);
        let only_goes = files.iter().all(|file| file.there.is_absent());
        if changed_there && (changed_here || !(is_known || is_gone_there && only_goes)) {
            let parts = files.iter().map(|file| self.part(Sides::whole(file), &file.there)).collect();
            self.wait(parts, if changed_here { Holdup::Conflict } else { Holdup::Approval });
            return;
        }
        if changed_here
            && let Some(why) = files.iter().find_map(|file| holds_credential(&file.name, &file.here))
        {
            self.stay(manifest, Some(why));
            for file in files {
                self.settle(file, file.here.clone(), file.there.clone());
            }
            return;
        }
        for (nth, file) in files.iter().enumerate() {
            let node = if changed_there { &file.there } else { &file.here };
            self.count(Sides::whole(file), node, node, nth == 0 && (file.name == manifest || node.is_file()));
            self.settle(file, node.clone(), node.clone());
        }
    }
}
