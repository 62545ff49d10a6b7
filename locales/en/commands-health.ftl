### The commands `doctor` and `duplicates`.

cli-doctor-issue = ISSUE
cli-doctor-info = info
cli-doctor-compact = (make room with “memtend compact”)
cli-doctor-total = { $issues ->
    [0] No issues
    [one] 1 issue
   *[other] { $issues } issues
}{ $remarks ->
    [0] .
    [one] , and 1 thing worth knowing.
   *[other] , and { $remarks } things worth knowing.
}
cli-doctor-hint = { $safe ->
    [0] “--apply FINDING” applies a fix.
    [one] “--fix” applies the one fix that loses nothing, and “--apply FINDING” any other.
   *[other] “--fix” applies the { $safe } fixes that lose nothing, and “--apply FINDING” any other.
} Add “--dry-run” to see it first.
cli-duplicates-total = { $count ->
    [0] No duplicates.
    [one] 1 group. Merge it with “--apply FINDING”, or “--merge KEEP OTHER…”.
   *[other] { $count } groups. Merge one with “--apply FINDING”, or “--merge KEEP OTHER…”.
}
cli-no-such-fix = “{ $name }” names no fix. A finding’s fixes are numbered beside its id.
cli-not-a-credential = The finding { $name } is not about a credential.
