### The commands `doctor` and `duplicates`.

cli-doctor-issue = ISSUE
cli-doctor-info = info
cli-doctor-compact = (make room with “memtend compact”)
cli-doctor-alike = … and { $count } more like this (--all)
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
    [0] “--apply ID” applies a finding’s fix.
    [one] “--fix” applies the one fix that loses nothing, and “--apply ID” any other.
   *[other] “--fix” applies the { $safe } fixes that lose nothing, and “--apply ID” any other.
} Add “--dry-run” to see it first.
cli-duplicates-total = { $count ->
    [0] No duplicates.
    [one] 1 memory is said more than once.
   *[other] { $count } memories are said more than once.
}
cli-duplicates-repo-rule = Replace them with one rule for this repository
cli-duplicates-global-rule = Replace them with one rule for every project and agent
cli-no-such-fix = { $count ->
    [0] Memtend has no fix of its own for { $name }. The list says what you can do.
    [one] { $name } has only one fix. Give its id alone.
   *[other] { $name } has { $count } fixes. Give its id, a colon, and a number up to { $count }.
}
cli-not-a-credential = The finding { $name } is not about a credential.
