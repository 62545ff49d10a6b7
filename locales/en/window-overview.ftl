overview-tile-inbox = Waiting for you
overview-tile-inbox-detail = Nothing to decide
overview-tile-todos = Due
overview-tile-todos-detail =
    { $count ->
        [0] Nothing is due today
       *[other] Today or overdue
    }
overview-tile-activity = Changed by agents
overview-tile-activity-detail = Since your last visit
overview-waiting-suggestions =
    { $count ->
        [one] { $count } suggestion
       *[other] { $count } suggestions
    }
overview-waiting-skills =
    { $count ->
        [one] { $count } skill
       *[other] { $count } skills
    }
overview-waiting-saved = { $count } already saved
overview-drafts = Text that you have not saved
overview-resume = Continue
overview-due = Todos that are due
overview-news = Since your last visit
overview-no-news = No agent has changed anything. What they add, rewrite or delete will show here.
overview-findings = Files that need a look
overview-severity-issue = Issue
overview-severity-info = Note

## Gauges

overview-gauges = Room for new memories
overview-no-gauges = Claude Code and Engramory load only so much of their index. Once one of them saves a note, its room shows here.
overview-read-by = read by { $reader }
overview-mute = Leave { $place } out of the tray and notifications
overview-unmute = Follow { $place } in the tray and notifications
overview-state-ok = Has room
overview-state-near = Nearly full
overview-state-full = Full
overview-state-over = Over
overview-amount-lines = { $used } / { $cap } lines
overview-amount-bytes = { $used } / { $cap } bytes
overview-amount-utf16_units = { $used } / { $cap } characters
overview-amount-characters = { $used } / { $cap } characters
overview-cut-at = { $reader } loads nothing from line { $line } on.
overview-overflow-cuts = New memories will not load.
overview-overflow-refuses = New memories cannot be saved.

## The first launch

overview-welcome = Here is what your agents remember
overview-welcome-text = Memtend works on their own files, in place. From now on, whatever they save waits in the Inbox, and every change can be undone.
overview-welcome-done = Got it
overview-nothing = No agent’s memory was found
overview-nothing-text = It will appear here by itself once an agent saves something. If yours is kept somewhere else, add its folder.
overview-looked-in = Where Memtend looked
