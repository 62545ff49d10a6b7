# Review

count-index_text = { $count ->
    [one] 1 index line
   *[other] { $count } index lines
}
operation-branch-switch = Git switched { $place } to { $branch }
warning-large-loss = A lot of memory was removed at once: { $what }. To bring all of it back, undo that in Activity or run “memtend undo { $operation }”.
warning-came-by-switch = This came with the git branch { $branch }, and you have not had it here before. Reverting it changes a file that git tracks.

## The inbox

review-parts-note = In the index
review-parts-entity = Relations
review-line-added = Added to the index
review-line-same = Index line changed
review-line-removed = Removed from the index
review-line-added-text = This note was added to the index without asking you. Revert takes its line out and leaves the note.
review-line-same-text = What the index says of this note was changed without asking you. Revert puts the earlier line back.
review-line-removed-text = This note was taken out of the index without asking you, so the agent may no longer find it. Revert puts its line back.
review-unchanged = { $count ->
    [one] Show 1 unchanged line
   *[other] Show { $count } unchanged lines
}
review-kind-index_text = Index text
review-kind-relation = Relation

## The commands

cli-large-loss = Large loss
