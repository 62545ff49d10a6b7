//! Notes and instruction files, each of which travels whole.

use super::judge::{Sides, Verdict};
use super::reading::File;
use super::{Merger, NoteFate};
use crate::disk::Node;
use crate::model::Kind;

impl Merger<'_> {
    /// Whether a note has a line about a hidden one.
    pub(super) fn tells_of_hidden(&self, file: &File, node: &Node) -> bool {
        let store = &self.pair.open_store.store;
        let survey = self.around.snapshot.catalog.survey();
        store.role.kind() == Kind::Note
            && survey.fit_to_travel(&store.path, &file.path, &node.decoded()).is_some()
    }

    pub(super) fn whole_files(&mut self, files: &[File]) {
        let mut followed = self.follow_renames(files);
        for file in files {
            let sides = Sides::whole(file);
            let verdict = match followed.remove(file.name.as_str()) {
                Some(node) => Verdict::Shared(node),
                None => self.judge(sides, &|node| self.tells_of_hidden(file, node)),
            };
            match verdict {
                Verdict::Shared(node) => {
                    if node.is_absent() {
                        self.notes.insert(file.name.clone(), NoteFate::Gone);
                    }
                    self.count(sides, &node, &node, true);
                    self.settle(file, node.clone(), node);
                }
                Verdict::Private(node, why) => {
                    let hidden = || crate::model::Phrase::new("sync-stays-tells-of-hidden");
                    self.stay(&file.name, Some(why.unwrap_or_else(hidden)));
                    self.count(sides, &node, &file.there, true);
                    self.settle(file, node, file.there.clone());
                }
                Verdict::Waits(wanted, why) => {
                    let number = self.wait(vec![self.part(sides, &wanted)], why);
                    self.notes.insert(file.name.clone(), NoteFate::Waits(number));
                }
            }
        }
    }
}
