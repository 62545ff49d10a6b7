## Shared by every screen

ui-actions = Actions
ui-add = Add
ui-add-file = Add a file…
ui-add-folder = Add a folder…
ui-all-projects = All projects
ui-and-more = and { $count } more
ui-archive = Archive
ui-archived = Archived
ui-back = Go back
ui-blank-line = blank line
ui-cancel = Cancel
ui-changed-meanwhile = This was changed elsewhere while you were editing. Your text is above, and the file’s present text is below.
ui-chosen = Chosen
ui-close = Close
ui-copy = Copy
ui-create-folder = Create the folder
ui-create-folder-title = Create this agent’s folder?
ui-create-folder-text = This is kept in the folder of an agent that is not set up on this computer. Memtend can create the folder, and the agent will find it if you install it later.
ui-delete = Delete
ui-discard = Discard
ui-dsh-only = dsh only
ui-edit = Edit
ui-edited = Edited
ui-files =
    { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
ui-gone = This has left the list: it was changed or removed somewhere else.
ui-hidden-character = A character that you would not see, but an agent would read
ui-kibibytes = { $count } KiB
ui-mebibytes = { $count } MiB
ui-more = More
ui-new = New
ui-no-match = Nothing matches.
ui-nothing = (nothing)
ui-on-disk = In the file now
ui-open-folder = Open folder
ui-open-in-editor = Open in editor
ui-owner =
    { $sort ->
        [Instructions] Instructions
        [Memory-graph] Memory graph
        [Notes-folder] Notes folder
       *[other] { $name }
    }
ui-project = Project
ui-redo = Redo
ui-restore = Restore
ui-save = Save
ui-show = Show
ui-show-all = Show everything
ui-show-in-library = Show in Library
ui-show-more = Show more ({ $count })
ui-show-more-text = Show more ({ $count } characters are folded)
ui-text = Text
ui-ticked = { $count } selected
ui-ticked-text = What you do next applies to the whole selection, and one undo takes it back.
ui-try-demo = Try the demo
ui-undo = Undo
ui-whole-number = Type a whole number above 0.
ui-zoom-in = Zoom in
ui-zoom-out = Zoom out
ui-zoom-reset = Actual size
ui-working = Working…
verb-edit = Change the words of this one.
verb-correct = Fix a wrong fact here and wherever else it is said.
verb-revert = Take back what the agent did to it.
verb-archive = Hide it from agents. It stays in the archive.
verb-restore = Give it to agents again.
verb-delete = Remove it. Activity can still bring it back.
verb-forget = Erase it from Memtend’s history too. No undo.

## The sidebar

nav-activity = Activity
nav-demo = Demo
nav-demo-text = Made-up memory in a throw-away folder. Nothing here touches your own.
nav-inbox = Inbox
nav-library = Library
nav-more-projects = { $count } more
nav-overview = Overview
nav-scratch = Scratch
nav-screens = Screens
nav-search = Search
nav-settings = Settings
nav-todos = Todos

## The palette and the key list

palette-theme = Theme: { $theme }
palette-group-general = Anywhere
palette-group-go = Go to
palette-group-here = On this screen
palette-group-items = Items
palette-group-list = Lists
key-title = Shortcuts
key-or = or
key-all = Select all
key-approve = Approve or keep
key-archive = Archive or restore
key-edit = Edit
key-extend = Extend the selection
key-move = Move
key-next = Next
key-none = Clear the selection
key-open = Open in editor
key-previous = Previous
key-read = Scroll the detail
key-reject = Reject or revert
key-save = Save what you typed
key-tick = Select

## Toasts

toast-choose-project = Choose a project…
toast-copied = Copied.
toast-dismiss = Dismiss
toast-draft-discarded = Your text was discarded
toast-place-added = Added to the Library
toast-put-back-anyway = It is back, but take a look at it:
toast-refused = { $count } items could not be changed. This is why the first could not:
toast-region = Messages
toast-save-anyway = Save anyway

## Forget

forget-command = Forget…
forget-confirm = Forget for good
forget-done = Forgotten
forget-holders =
    Found in { $count ->
        [one] { $count } item
       *[other] { $count } items
    } and { $versions ->
        [one] { $versions } stored version
       *[other] { $versions } stored versions
    }
forget-looking = Looking for every copy…
forget-title = Forget this for good?
