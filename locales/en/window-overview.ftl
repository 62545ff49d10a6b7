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
overview-doubtful = Most doubtful
overview-oldest = The oldest that you have not confirmed
overview-no-memories = They will show here as soon as an agent saves one.
overview-waiting = { $count ->
    [one] 1 new item to review
   *[other] { $count } new items to review
}
overview-resume = Continue
overview-due = Todos that are due
overview-news = Since your last visit
overview-health = { $count ->
    [one] Health lists 1 issue
   *[other] Health lists { $count } issues
}
overview-findings = Problems in the files

## Gauges

overview-gauges = Room for new memories
overview-read-by = read by { $reader }
overview-idle = Idle for a month, so the tray does not warn of it
overview-mute = Leave { $place } out of the tray and notifications
overview-unmute = Follow { $place } in the tray and notifications
overview-state-ok = Has room
overview-state-near = Nearly full
overview-state-full = Full
overview-state-over = Over the limit
overview-amount-lines = { $used } / { $cap } lines
overview-amount-bytes = { $used } / { $cap } bytes
overview-amount-utf16_units = { $used } / { $cap } characters
overview-amount-characters = { $used } / { $cap } characters
overview-cut-at = { $reader } loads nothing from line { $line } on.
overview-overflow-cuts = New memories will not load.
overview-overflow-refuses = New memories cannot be saved.

## The first launch

overview-welcome = What Memtend found
overview-welcome-text = It works on your agents’ own files. What they save takes effect at once; from now on the Inbox lists it too, for you to keep or undo.
overview-welcome-done = Got it
overview-nothing = No agent’s memory was found
overview-nothing-text = It will appear here by itself once an agent saves something. If yours is kept somewhere else, add its folder or import a backup.
overview-looked-in = Where Memtend looked
