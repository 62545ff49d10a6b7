activity-who = Changed by
activity-anyone = By anyone
activity-actor-person = You
activity-actor-outside = An agent or another program
activity-actor-agent = An agent, through Memtend
activity-routine = Routine changes
activity-routine-text = Also list log entries, new suggestions and the scratch pad’s own saves
activity-new = New since your last visit
activity-undone = Undone
activity-alarming = Large loss
activity-alarming-text = A lot was lost at once. Undoing this brings all of it back and keeps whatever was written since.
activity-no-files = No file changed. This was a decision that only Memtend keeps track of.
activity-empty = No changes yet
activity-empty-text = Every change to your agents’ memory is listed here, yours and theirs, and each can be undone.
activity-empty-filter = No change matches the filters above.

## Changes

activity-item-added = Added
activity-item-removed = Removed
activity-item-same = Changed
activity-file-added = New file
activity-file-removed = File removed
activity-exact =
    Exact lines in { $count ->
        [one] { $count } file
       *[other] { $count } files
    }

## Going back

activity-undo = Undo this
activity-bring-back = Bring back
activity-restore-before = Restore earlier text
activity-versions = Earlier versions
activity-versions-of = Versions of “{ $title }”
activity-no-versions = This has not changed since Memtend first saw it.
activity-rewind = Go back to before this…
activity-rewind-title = Put back { $store }
activity-rewind-text = Everything in it goes back to how it was just before the change of { $time }. You can undo this too.
activity-rewind-nothing = It is already as it was then.
activity-rewind-confirm = Put it back
activity-conflict-title = This text has changed again since
activity-conflict-text = Undoing would overwrite the later change. Choose which stays; everything else is undone either way.
activity-conflict-current = As it is now
activity-conflict-wanted = As the undo would leave it
activity-conflict-keep-current = Keep it as it is now
activity-conflict-keep-wanted = Put the earlier text back
