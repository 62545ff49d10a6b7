### The Checkup screen, and its parts on Overview and in the Inbox.

nav-checkup = Checkup
checkup-checking = Checking what your agents believe…
checkup-filter-doubtful = Doubtful
checkup-filter-all = All that is not confirmed
checkup-filter-later = Put off
checkup-progress = { $confirmed } of { $count } confirmed
checkup-empty = { $filter ->
    [doubtful] Nothing looks doubtful
    [all] You have been through it all
   *[later] Nothing is put off
}
checkup-empty-text = { $filter ->
    [doubtful] Memories that disagree, dates that have passed, finished work and files that have gone show up here.
    [all] A memory comes back here when its text changes.
   *[later] What you put off waits here for a week.
}
checkup-go-through = { $count ->
    [one] See the one that you haven't confirmed
   *[other] Go through the { $count } that you haven't confirmed
}

checkup-part = { $part ->
    [hook] Its line in the index
   *[other] Its summary
}
checkup-days-old = { $count ->
    [0] New today
    [one] 1 day old
   *[other] { $count } days old
}
checkup-months-old = { $count } months old
checkup-whole-text = All of “{ $name }”
checkup-now = now { $name }
checkup-confirmed-on = You confirmed this: { $day }
checkup-this-is-true = This one is true
checkup-side-is-true = { $side ->
    [1] The first is true
   *[other] The second is true
}
checkup-edit-the-other = Opens the other for you to edit
checkup-still-true = { $kind ->
    [conflict] Both are true
    [duplicate] Keep them all
   *[other] Still true
}
checkup-fix = Fix
checkup-rename = Use the new name
checkup-take-out = Take it out

checkup-merge = Merge
checkup-combine = Combine
checkup-kept = Kept
checkup-keep-this = Keep this
checkup-keep-next = Keep another
checkup-merged-text = The merged text

checkup-start-found = { $count ->
    [0] No memories yet
    [one] 1 memory
   *[other] { $count } memories
}{ $projects ->
    [0] {"."}
    [one] {" "}in 1 project.
   *[other] {" "}in { $projects } projects.
}
checkup-start-with = { $count ->
    [0] None looks doubtful.
    [one] Start with this one.
   *[other] Start with these { $count }.
}
checkup-start-kind = { $kind ->
    [conflict] { $count } in conflict
    [expired] { $count } expired
    [finished] { $count } finished
    [gone] { $count } naming what has gone
    [duplicate] { $count } said twice
   *[other] { $count } never read
}
checkup-start = Start the checkup
checkup-start-oldest = Go through the oldest

checkup-disagrees-with = It disagrees with { $count } other statements
checkup-this-one = This one
checkup-keep-replacing = { $why ->
    [suggested] Approve
   *[other] Keep
}, and archive { $count ->
    [one] the one
   *[other] the { $count }
} that it replaces
