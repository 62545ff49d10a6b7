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
settings-notify_gauges = Notify when an index fills up
settings-notify_gauges-text = Once for each change for the worse. Single indexes can be muted in the Overview.
settings-notify_arrivals = Notify when something waits
settings-notify_arrivals-text = New arrivals in the Inbox are gathered into one notification.
settings-about = About
settings-about-text = No account and no telemetry. Your memory stays on this computer, unless you set up sync or start an audit.

## Agents

settings-agents = Agents
settings-agents-text = Whatever an agent saves without a queue of its own waits in the Inbox as “Already saved”.
settings-agent-found = Found
settings-agent-empty = Installed, and has saved nothing yet
settings-agent-missing = Not found on this computer
settings-agent-saves = How it saves
settings-agent-looked = Looked in

## Stores

settings-stores = Stores
settings-stores-text = With Review on, what an agent saves to a store waits in the Inbox. A store that is not shown is not read at all.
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

settings-history = History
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
