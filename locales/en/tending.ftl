### Making room, and fixes, without making memory worse.

## What each kind of step does

budget-step-tighten = Remove blank lines
budget-step-overflow = Move the end of the index into a note
budget-overflow = Line { $line } to the end
budget-why-unloaded = the agent stops reading before it gets here
budget-how-overflow = The text moves as it is, and one line leads the agent to it. All that is loaded now stays.
budget-how-shorten = The line stays, shorter. Any words that it loses go to the end of its note.
budget-how-extract = The agent no longer loads this text by itself. A line in its place leads to the new note.
budget-how-merge = The note that stays gains what only this one says, and this one is archived.
budget-how-merge-fact = The same fact is there twice, so one copy is archived.
budget-how-archive = The note and its line move to a list in the archive. One line of the index leads to that list.
budget-how-archive-fact = The agent is no longer told this. You can restore it from the Library.
budget-how-split = Old dated entries go to the archive. The latest one, corrections and rules stay in the note.
budget-how-tighten = No words change.

## Why a step is offered, or comes late

budget-blank-lines = { $count ->
    [one] 1 blank line beside a heading
   *[other] { $count } blank lines beside headings
}
budget-why-blank = they count towards the limit
budget-why-wrapped = its wrapped lines are joined, word for word
budget-why-hook = it will read “{ $hook }”
budget-why-passage = { $count ->
    [one] the line “{ $opening }”
   *[other] { $count } lines, starting “{ $opening }”
}
budget-why-finished = reads as finished work
budget-why-unfinished = reads as work in progress
budget-why-recent = recent work
budget-why-standing = a rule, preference or warning
budget-why-starred = marked as important
budget-why-preface = it opens the index
budget-why-missing = it links to a note that is missing
budget-why-no-heading = no heading would tell the agent what the new note is about
budget-why-named = the index also names its file

cli-compact-has-room = There is room, so nothing needs to move.
cli-compact-uncapped = This store has no size limit, so nothing needs to move. Name a size with --size to make it smaller.
cli-compact-spare = { $count ->
    [one] 1 more step is offered. Add it with --take ID:
   *[other] { $count } more steps are offered, the least harmful first. Add any with --take ID:
}
cli-compact-cautious = This does not reach the target, because the other steps would take away things that may still matter. Add some with --take, or name a size with --lines or --size.
cli-compact-still-over = This leaves { $used } { $unit }, still over the limit of { $cap }, because the other steps would take away things that may still matter. Add some with --take, or name a size with --lines or --size.

cap-below-index = { $path } has { $used } { $unit }, more than the new limit of { $cap }. dsh will not load the end of it, and cannot save new memories there, until you make room.

## Findings

finding-conflict-copy = A sync tool or git left this copy of “{ $original }”. What only the copy says is not in the file that the agent reads. Compare the two, keep what you need, then remove the copy.
finding-conflict-markers = An unresolved merge starts on line { $line } (“<<<<<<<”), so the agent reads both versions as true. Keep one, and remove the markers.
finding-description-cut = The description has a “ #” and no quotes, so Claude Code takes the rest of it for a comment.
finding-only-named = The index names this note but does not link to it, so Engramory does not count it as listed.
finding-orphan-empty = This note is empty, and the index does not list it.
finding-orphan-retired = { $agent } can’t find this note. It reads as retired, so that may be on purpose.
finding-orphan-passing = { $agent } can’t find this note. It may be about work that is over, so read it before you add it to the index.
finding-orphan-mistyped = { $agent } can’t find this note. A broken link in the index may be meant for it, so look at that first.
finding-pointer-unchecked = The index links to “{ $target }”, which is no note. It may be one of the project’s files, but the project’s folder is not here to look in.
fix-add-quotes = Put it in quotes
