# Forget

invalid-undo-forget = Your last change was a Forget, which cannot be undone. To undo an earlier change, pick it in Activity or in “memtend log”.
invalid-forget-relation = A relation cannot be forgotten by itself. Forget one of its two entities, or forget its words as a text.
invalid-forget-choice = { $value } is not one of the other places that have these words, so nothing was changed. To forget all of it, list it with the items to forget.

## The preview, in the window and the terminal

forget-earlier = Earlier wordings that go from the history
forget-drafts =
    { $count ->
        [one] { $count } unsaved draft loses these words too.
       *[other] { $count } unsaved drafts lose these words too.
    }
forget-proposals =
    { $count ->
        [one] The words go from { $count } proposal that waits in the Inbox.
       *[other] The words go from { $count } proposals that wait in the Inbox.
    }
forget-out-of-reach = Backups and the agents’ conversations are out of Memtend’s reach.
forget-effect-remove_copy = Remove this exact copy
forget-effect-remove_alike = Remove this, which says nearly the same
forget-effect-remove_successor = Also remove the item as it is now
forget-effect-blank = Blank the words here and keep the rest
forget-effect-blank_history = Blank the words in drafts and earlier versions of other items
forget-left = What may still hold the words
forget-left-not_ticked = Not ticked
forget-left-variant = Has the words in another case or layout, or in a link
forget-left-syntax = Blanking them would break the file for its agent
forget-left-read_only = Memtend cannot change this file
forget-left-hidden = Hidden from Memtend
forget-left-other_file = Not a memory file, so it is yours to edit or delete
forget-left-file_name = The words are in its name
forget-left-hard_link = A hard link to this file keeps them
forget-left-unreadable = Could not be searched
forget-left-git = Its commits may have them
forget-left-old_history = A damaged history that was set aside; you can delete it

## The command

cli-forget-ticked = Ticked; --keep ID leaves one as it is
cli-forget-unticked = Not ticked; --also ID ticks one
cli-forget-untouched = Not ticked, and left as they are
cli-forget-changed = An agent has written to these files since the preview, so they were left as they are. Run the command again to see what would change now.

## The window

forget-text-command = Forget a text…
forget-credential-command = Forget the credential…
forget-intro = Only what is shown here changes. This cannot be undone.
forget-what = What to forget
forget-what-items = { $count ->
        [one] The whole item
       *[other] All { $count } items
    }
forget-what-selection = Only the selected text
forget-field = The text to forget
forget-choices = Other places that have these words
forget-lines = Lines that change
forget-nothing = This text is in nothing that Memtend can change. It must match exactly.
forget-changed = An agent has just written to these files, so they were left as they are. This is what would change now.
forget-done-but = Forgotten, but not everywhere
activity-forgotten = What this changed has been forgotten, so it can be neither shown nor undone.
