### The Health screen.

nav-health = Health
health-all = Everything
health-area-safety = Secrets and safety
health-area-files = Files
health-area-index = Indexes
health-area-notes = Notes
health-area-projects = Projects
health-area-dismissed = Dismissed
health-severity-issue = Issue
health-severity-info = Worth knowing
health-issues = { $count ->
    [one] 1 issue
   *[other] { $count } issues
}
health-remarks = { $count } worth knowing
health-like = +{ $count } like it
health-alike = The same thing, { $count } times
health-one-by-one = Go through them
health-back = Back to all
health-fix-safely = Fix { $count }…
health-checking = Checking every store…
health-empty = All is well
health-empty-text = Broken links, files that an agent would misread and leaked credentials show up here, each with its fix.
health-empty-filter = Nothing here
health-empty-filter-text = There is no finding of this sort.
health-safe = Safe fix
health-loses-nothing = Loses nothing
health-the-fix = The fix
health-as-it-is = As it is now
health-other-fix = Another fix
health-make-room = Make room
health-dismiss = Dismiss
health-undismiss = Show again
health-fix-all = { $count ->
    [one] Make 1 safe fix…
   *[other] Make { $count } safe fixes…
}
health-fix-all-title = Fixes that lose nothing
health-fix-all-text = These fixes need no choice and lose no text. One undo takes them all back.
health-apply = { $count ->
    [one] Apply 1 fix
   *[other] Apply { $count } fixes
}
health-refused = { $count ->
    [one] One fix cannot be made.
   *[other] { $count } fixes cannot be made.
}
