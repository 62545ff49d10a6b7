inbox-approve =
    { $rows ->
        [saved] Keep
        [mixed] Approve and keep
       *[suggested] Approve
    }
inbox-reject =
    { $rows ->
        [saved] Revert
        [mixed] Reject and revert
       *[suggested] Reject
    }
inbox-move = Move
inbox-move-to = Save it to…
inbox-moved = Goes here once approved
inbox-later = Later (in a week)
inbox-branches = Limit to branches…
inbox-branches-title = Add or remove a branch…
inbox-every-branch = Every branch
inbox-replace = Replace
inbox-replace-this = Replace “{ $title }”
inbox-replace-text = Approve the suggestion and archive this entry
inbox-clear = { $count ->
    [one] Reject 1 repeat
   *[other] Reject { $count } repeats
}
inbox-clear-text = Rejects the suggestions that are already known or that you rejected before

## Filters

inbox-filter-all = All
inbox-filter-suggestions = Suggestions
inbox-filter-skills = Skills
inbox-filter-saved = Already saved
inbox-filter-redundant = Known or rejected before
inbox-filter-later = Put off until later

## Rows and their detail

inbox-kind-skill = Skill
inbox-kind-suggestion = Suggestion
inbox-why-added = Saved
inbox-why-changed = Changed
inbox-why-renamed = Renamed
inbox-why-archived = Archived
inbox-why-deleted = Deleted
inbox-saved-added = Already saved
inbox-saved-changed = Already changed
inbox-saved-renamed = Already renamed
inbox-saved-archived = Already archived
inbox-saved-deleted = Already deleted
inbox-saved-added-text = This was saved without asking you, and is in use. Revert removes it.
inbox-saved-changed-text = This was changed without asking you. Revert puts the earlier text back.
inbox-saved-renamed-text = This was renamed without asking you. Revert puts it back as it was, under its earlier name.
inbox-saved-archived-text = This was archived without asking you, and is no longer in use. Revert brings it back.
inbox-saved-deleted-text = This was deleted without asking you. Revert brings it back; Keep leaves it deleted.
inbox-known = Already known
inbox-known-text = The same words are already remembered.
inbox-secret = Secret
inbox-other-fields = Other fields
inbox-rejected-before = Rejected before
inbox-rejected-before-text = You rejected or removed the same words before.
inbox-came-back = Came back
inbox-came-back-text = You removed or corrected this before, and it was saved again.
inbox-hits = suggested { $count } times
inbox-reason = Why:
inbox-alike = Similar memories
inbox-likeness = { $percent }%
inbox-change = The change

## Nothing to show

inbox-empty = Nothing waits for you
inbox-empty-text = What your agents save, change or delete is listed here, for you to keep or undo. So is anything that they ask to save.
inbox-empty-filter = Nothing of this sort waits
inbox-empty-filter-text = The rest of the inbox is hidden by a filter.
inbox-show-later = Show { $count } put off
inbox-how-agents-save = How each agent saves
