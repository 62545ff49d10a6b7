### Notes, moves and exports.

operation-moved = { $items } moved to { $place }
operation-copied = { $items } copied to { $place }
operation-corrected = { $items } corrected in { $place }
operation-init = Note store created in { $place }

invalid-note-name = “{ $value }” cannot be a note’s name. Use words joined by hyphens, or a Chinese phrase, with no space and none of # | ( ) ? [ ] / \ : * " < > % `.
invalid-note-type = “{ $value }” is not a type of note here. The types are: { $types }.
invalid-note-reasons = A { $value } note must say “Why” and “How to apply”. Fill in both, or choose another type.
invalid-note-description = This store’s notes must have a description.
invalid-note-title = The title is empty.
invalid-same-store = It is already in that store.
invalid-project-folder = { $value } is not a folder.

remark-unlisted = The index has no line for this note, so an agent will not know of it. Give it a title to add one.
remark-cut = Its “{ $key }” has a “#” and no quotes, so an agent may read it only as far as that.

## What a move leaves behind

loss-text = Its text would not read quite the same there: see the change below.
loss-description = Its description is not kept in full: “{ $value }”
loss-date = Its date, { $value }, is not kept.
loss-branches = It is no longer limited to { $value }.
loss-dsh-only = It is no longer kept for dsh alone.
loss-git = The branch that it was written on, { $value }, is not kept.
loss-label = The project that it is about, { $value }, is not noted.
loss-title = Its title, “{ $value }”, is not kept.
loss-type = Its type, { $value }, is not kept.
loss-hook = Its line in the index is not kept: “{ $value }”
loss-key = This is not kept: { $value }
loss-done = When it was done, { $value }, is not kept.
loss-name = It gets another name there: { $value }.
loss-reasons = A { $value } note there should say “Why” and “How to apply”, and this one does not.
loss-already-there = The same entry is already there, so nothing is added.
loss-links-out = Its links to { $value } lead nowhere from there.
loss-links-in = { $count ->
    [one] One note links to it, and that link will lead nowhere.
   *[other] { $count } notes link to it, and those links will lead nowhere.
}
loss-relations = { $count ->
    [one] Its relation to another entity is not kept.
   *[other] Its { $count } relations to other entities are not kept.
}

## Exports

export-archived = archived
export-due = due { $value }
export-week = Week of { $from } to { $to }
export-empty-week = Nothing was logged in that week.
init-pick = Choose the project’s folder

## Search

search-instead = Nothing matches as typed. These are the results for “{ $words }”.
cli-found = { $count ->
    [0] Nothing matches.
    [one] 1 match
   *[other] { $count } matches
}
cli-found-more = The best { $shown } of { $count } matches. A higher --limit prints more, and --limit 0 every exact one.
cli-exported = Written to { $path }
invalid-part = This sort of item has no “{ $value }”. Leave that out, or choose another store.
