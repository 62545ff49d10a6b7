## A file whose middle is left out

agents-middle = { $reader } leaves out lines { $line } to { $last }.
agents-middle-unloaded = { $reader } leaves out the middle, from line { $line }{ $count ->
    [0] .
   *[other] , and never sees: { $titles }
}
agents-resumes = { $reader } loads again from here

## Injections

agents-schedule = { $left ->
    [endless] Until stopped
    [one] Once more
   *[other] { $left } more times
}{ $every ->
    [one] {""}
   *[other] , every { $every } turns
}
