# Instruction files in the agent's view, and the dialog that makes a memory a rule.

rules-room = { $agent }’s room for instruction files
rules-memory = Memory
rules-hook = Added by Memtend’s hook

rules-promote = Make it a rule
rules-where = Where it holds
rules-everywhere = Everywhere
rules-only-in = Only in { $project }
rules-other-project = Another project…
rules-text = The rule
rules-under = Under the heading
rules-told = { $agents } will read it from the next conversation on.
rules-archive = { $count ->
    [one] Archive the memory that it comes from
   *[other] Archive the { $count } memories that say it
}
rules-go-ahead = I understand
