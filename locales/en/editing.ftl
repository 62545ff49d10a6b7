# Editing

refusal-edit_conflict = The same lines were changed while you edited them, so nothing was saved.
invalid-approve-elsewhere = A suggestion can be approved only into a store of the agent that made it. To give it to { $value }, approve it and then move it.
invalid-double-braces = dsh would take “{ $value }” in a fact for one of its own variables, and every turn would fail. Put a space between the braces, or use single ones.
finding-double-braces = dsh takes “{ $braces }” for one of its own variables. While this fact is loaded, every turn can fail.
fix-space-braces = Put a space between the braces
loss-links-unlinked = Its links to { $value } become plain words, because an unrelated note there has that name.
loss-links-revived = Its links to { $value } lead nowhere now, and will lead to the note of that name there.

## The command

cli-side-mine = Your lines
cli-hint-edit-again = Read the item again with “memtend show”, and make your change to what it says now.
cli-repeat-changed = { $part ->
    [title] The title
    [hook] The index line
   *[description] The description or summary
} had the old words too, and now says: { $text }
cli-repeat-left = { $part ->
    [text] The text may still have the old claim. Change it with --text
    [title] The title may still have the old claim. Change it with --title
    [hook] The index line may still have the old claim. Change it with --hook
   *[description] The description or summary may still have the old claim. Change it with --description
}. It says: { $text }
invalid-undo-moved-since = That note has been renamed or moved since. Undo change { $value } first.
