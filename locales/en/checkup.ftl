## Why something is in doubt

doubt-differing = One says { $first }, the other { $second }
doubt-opposite = One says the opposite of the other
doubt-own-summary =
    { $part ->
        [hook] Its line in the index and its text disagree
       *[other] Its summary and its text disagree
    }
doubt-expired = It only holds until { $day }, which has passed
doubt-gone =
    { $sort ->
        [script] The script { $name } is no longer in package.json
        [branch] The branch { $name } no longer exists
        [tag] It only applies on the branch { $name }, which no longer exists
       *[file] { $name } no longer exists
    }
doubt-renamed = { $name } is now { $now }
doubt-gone-more =
    { $first }, and { $count ->
        [one] one more thing that it names has gone
       *[other] { $count } more things that it names have gone
    }
doubt-merged = It calls { $name } open, but that has been merged
doubt-status-done = It calls the work open, but its own status says done
doubt-all-ticked = It calls the work open, but all { $count } of its steps are ticked
doubt-duplicate = { $count } memories say the same
doubt-repeated = The same is remembered in { $count } projects
doubt-unread = Listed in { $count } conversations, and never opened
doubt-unconfirmed = Nothing speaks against it, but you haven't confirmed it

doubt-kind-conflict = Conflict
doubt-kind-expired = Expired
doubt-kind-finished = Finished
doubt-kind-gone = Gone
doubt-kind-duplicate = Duplicates
doubt-kind-unread = Never read
doubt-kind-unconfirmed = Not confirmed

## What an answer would do

outcome-archive = Archives { $other }
outcome-correct = Changes { $old } to { $new } in { $other }
outcome-correct-once = Changes this { $old } to { $new } in { $other }, and leaves the other mentions of { $old }
outcome-take-out = Takes the sentence out of { $other }
outcome-everywhere = { $outcome }, for every project
outcome-the-other = the other one
outcome-named = “{ $name }”
outcome-own-part =
    { $part ->
        [hook] its line in the index
        [description] its summary
       *[text] its text
    }

operation-confirmed = { $items } confirmed in { $place }
operation-replaced =
    { $first }, and { $count ->
        [one] the one that it replaces
       *[other] the { $count } that it replaces
    } archived

invalid-confirm = Only notes, facts and instructions that are in use can be confirmed.
invalid-answer = That can't be done for this doubt. Edit the item instead.

## The command

cli-checkup-commit = { $hash } on { $day }: { $subject }
cli-checkup-total =
    { $count ->
        [0] Nothing looks doubtful.
        [one] 1 doubt.
       *[other] { $count } doubts.
    } You have confirmed { $confirmed } of { $memories } notes and facts.
cli-checkup-next = Settle one with `memtend confirm ID`, `memtend edit ID` or `memtend archive ID`. Of two that conflict, archive the wrong one.
cli-checkup-all = `memtend checkup --all` lists the rest, oldest first.
cli-contradicts = contradicts { $ids }
