settings-general = General
settings-window = Window
settings-theme = Theme
settings-theme-system = System
settings-theme-light = Light
settings-theme-dark = Dark
settings-zoom = Zoom
settings-language = Language
settings-editor = Editor
settings-editor-text = Used by “Open in editor”.
settings-no-editor = No editor was found. Install one, or set the VISUAL environment variable.
settings-single_keys = Single-key shortcuts
settings-single_keys-text = Such as A to approve. Turn them off if you dictate or often press keys by accident.
settings-background = In the background
settings-login = Start at login
settings-login-text = Memtend waits in the tray and records each change as it happens.
settings-no-tray = This desktop shows no tray, so closing the window quits Memtend.
settings-notify_gauges = Notify when memory fills up
settings-notify_gauges-text = Once each time that it gets worse. The bell beside a gauge mutes that one.
settings-notify_arrivals = Notify when the Inbox has something new
settings-notify_arrivals-text = Items that arrive close together make one notification.
settings-about = About
settings-about-text = No account and no telemetry. Your memory stays on this computer, unless you set up sync or start an audit.

## Agents

settings-agents = Agents
settings-agents-text = What an agent saves takes effect at once. The Inbox then lists it, for you to keep or undo.
settings-agents-absent = Is an agent missing? Show where Memtend looked
settings-connect-absent = Show agents that are not installed
settings-agent-found = Found
settings-agent-empty = Installed, and has saved nothing yet
settings-agent-missing = Not found on this computer
settings-agent-saves = How it saves
settings-agent-looked = Looked in

## Stores

settings-stores = Stores
settings-stores-text = A store is a folder or file in which an agent keeps memory. With Review on, the Inbox lists what is saved there. With Show off, Memtend does not read it at all.
settings-review = Review
settings-review-store = Review what agents save to { $name }
settings-show-store = Show { $name }
settings-hidden = Hidden
settings-added = Added by you
settings-added-text = Add a project, a memory folder or a graph file that Memtend did not find by itself.
settings-remove = Remove from list
settings-polled = Checked every few seconds
settings-polled-text = The system cannot report changes in these folders, so they show a little later.

## History

settings-history = History for undo
settings-history-text = Undo works from Memtend’s own record of every change, which only you can read. What waits in the Inbox and each file’s latest version are kept whatever the limits.
settings-history_days = Keep changes for
settings-history_days-value =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
settings-history_megabytes = Use at most
settings-history_megabytes-value = { $count } MB
settings-history-size = In use now
