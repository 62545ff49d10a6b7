### What the `memtend` command says.

## Anywhere

cli-day = { $year }-{ $month }-{ $day }
cli-warning = Warning:
cli-not-recorded = Memtend could not record what your agents have changed. { $cause }
cli-dry-run = Dry run: nothing was written.
cli-unchanged = Nothing needed changing.
cli-undo-with = (to undo: memtend undo { $operation })
cli-more = … and { $count } more
cli-more-with-all = … and { $count } more (--all)
cli-archived = archived
cli-file-added = (new)
cli-file-removed = (deleted)
cli-nothing-found = No agent’s memory was found. Add a folder with “memtend store add PATH”.
cli-looked-in = Looked in
cli-elsewhere = This keeps to { $project } and what is global. --all-projects adds { $count } more from other projects.

## Failures

cli-ambiguous = “{ $name }” could mean any of { $count } things. Give the id of the one that you mean:
cli-no-such-item = Nothing has the id or name “{ $name }”. “memtend search” and “memtend list” print ids.
cli-no-such-project = “{ $name }” is neither a folder nor the name of a known project.
cli-no-file = { $path } does not exist.
cli-check-folder = { $path } is a folder. Name the index in it, such as MEMORY.md.
cli-input-not-utf8 = The input is not UTF-8 text.
cli-not-confirmed = Nothing was changed. Answer “y”, or pass --yes.
cli-not-a-todo = { $id } is not a todo.
cli-one-item = --text and --replace take exactly one item.
cli-side-wanted = What undo would put back
cli-side-current = What is there now
cli-hint-prefer = Add --prefer wanted to put the old text back, or --prefer current to keep what is there now.
cli-hint-credential = To save it anyway, add --allow-credential.
cli-hint-project = Name one with --project DIR.
cli-hint-store = “memtend store list --all” names every store.
invalid-nowhere-to-add = Your agents keep memory only for projects. Run this in a repository, or name a folder with --project.
cli-compact-where = Run this in a project, or name its folder. “memtend status” shows which are nearly full.
cli-audit-which = Say which agent to ask with --agent: { $names }.

## Typing in an editor

cli-edit-what = Say what to change, as with --text. At a terminal, “memtend edit ID” opens one item in your editor.
cli-editor-no-change = Nothing was saved, since the text is unchanged or empty.
cli-editor-stopped = Nothing was saved, since the editor ended with an error.
cli-draft-resumed = Opening the text that you typed earlier and did not save. To drop it, delete all of it.
cli-draft-kept = What you typed is kept. Run the command again to go on with it.
cli-draft-in-file = What you typed is kept in { $path }.
cli-draft-conflict = Nothing was saved, since the same lines were changed while you were typing. Run the command again: the editor will have both versions, for you to keep what is right.

## Status

cli-section-gauges = How full each index is
cli-section-inbox = Inbox
cli-section-checkup = Checkup
cli-status-total = { $count ->
    [0] Nothing is remembered yet
    [one] 1 memory
   *[other] { $count } memories
}{ $projects ->
    [0] .
    [one] {" "}in 1 project.
   *[other] {" "}in { $projects } projects.
}
cli-status-project = { $count ->
    [0] No memories in { $project } yet
    [one] 1 memory in { $project }
   *[other] { $count } memories in { $project }
}{ $global ->
    [0] .
    [one] , and 1 global one.
   *[other] , and { $global } global ones.
}
cli-status-elsewhere = Other projects have { $count } waiting.
cli-status-doubts = { $count ->
    [0] Nothing looks doubtful.
    [one] 1 thing may be wrong
   *[other] { $count } things may be wrong
}
cli-status-help = “memtend --help” lists every command.
cli-section-due = Due
cli-section-findings = Needs attention
cli-state-ok = ok
cli-state-near = nearly full
cli-state-full = full
cli-state-over = too long
cli-gauge-cut = not loaded from line { $line }
cli-gauge-refuses = new memories cannot be saved
cli-gauge-cuts = new memories will not load

## Inbox

cli-inbox-empty = Nothing is waiting.
cli-inbox-total = { $count ->
    [0] Nothing is waiting.
    [one] 1 thing is waiting for you.
   *[other] { $count } things are waiting for you.
}
cli-inbox-next = Read one with “memtend show ID”. Decide with “memtend approve ID”, “reject” or “later”.
cli-count-saved = { $count } already saved
cli-count-later = { $count } put off
cli-why-suggested = suggested
cli-why-added = saved
cli-why-changed = changed
cli-why-renamed = renamed
cli-why-archived = archived
cli-why-deleted = deleted
cli-known = already remembered
cli-came-back = you removed this before
cli-review-suggested = If you approve it
cli-review-added = Already saved by an agent: keep or revert it
cli-review-changed = Changed by an agent: keep or revert it
cli-review-deleted = Deleted by an agent: keep or revert that
cli-review-renamed = Renamed by an agent: keep or revert that
cli-review-archived = Archived by an agent: keep or revert that
cli-alike = Similar memories

## An item

cli-field-id = Id
cli-field-store = Store
cli-field-file = File
cli-field-date = Date
cli-field-state = State
cli-field-description = Summary
cli-field-branches = Branches
cli-field-scope = Scope
cli-field-type = Type
cli-field-reason = Reason
cli-field-quadrant = Quadrant
cli-field-due = Due
cli-field-category = Category
cli-dsh-only = dsh only

## Todos

cli-todos-empty = No todos here. “memtend todo --all” lists finished ones and earlier days too.
cli-status-pending = to do
cli-status-doing = doing
cli-status-done = done
cli-status-blocked = blocked
cli-status-cancelled = cancelled
cli-overdue = overdue { $day }
cli-due-today = due today

## History

cli-log-empty = No changes have been recorded.
cli-log-older = Older ones: memtend log --before { $operation }
cli-actor-person = you
cli-actor-agent = agent
cli-actor-outside = outside Memtend
cli-undone = undone
cli-fate-added = added
cli-fate-same = changed
cli-fate-removed = removed
cli-version-restore = Back to before this: memtend undo { $operation } --item { $item }
cli-forget-would = This removes the text from { $items } and from the history. It cannot be undone.
cli-forget-would-history = This changes no memory file, and removes the text from Memtend’s history. It cannot be undone.
cli-forget-ask = Forget it? [y/N]
cli-forget-done = Removed from { $items } and from the history.
cli-forget-done-history = Removed from Memtend’s history. No memory file was changed.

## Stores

cli-store-added = Added
cli-store-removed = Taken off the list
cli-store-hidden = Hidden
cli-store-shown = Shown again
cli-store-reviewed = Agents’ changes are listed in the inbox for
cli-store-unreviewed = Agents’ changes are no longer listed in the inbox for
cli-store-not-added = { $path } is not one of the paths that you added. A store that was found can be hidden instead.
cli-store-never-reviewed = Changes to “{ $store }” are never listed in the inbox.
cli-store-mark-hidden = hidden
cli-store-mark-read-only = read-only
cli-store-mark-unreviewed = no review
