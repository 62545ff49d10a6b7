### Making room, the agent's view, companion mode and agents' settings.

## The agent's view

context-why-other_branch = Only for { $branches }.
context-why-quoted_branch = Its text quotes a branch tag, so Memory Evolve gives it only on { $branches }. Reword it to have it everywhere.
context-why-summarised = Only its summary is given. The agent can ask for the rest.
context-why-past_cap = The index is too long, and the agent stops reading before this.
summary-hook = Memory that Memtend passes on from other agents
context-why-turned_off = “{ $setting }” is off in the agent’s settings.
context-why-repeated = It repeats an earlier entry.
context-why-blocked = Hermes suspects it of being a prompt injection, and gives the model a placeholder instead.
context-why-dsh_only = Kept for dsh alone.
context-why-hidden = You hid this store, so Memtend does not show or pass it on. Its own agent still loads it.
context-why-companion = A companion’s memory is not handed to other agents.
context-why-untrusted = This store lies in the project’s folder, so someone else may have written it. Memtend passes it on only once you trust it; its own agent loads it regardless.
context-remark-dsh = dsh rebuilds this at every request, and adds its own fixed instructions around it. Notes, logs, todos, archives and suggestions are not given; the agent reads them when it chooses to.
context-remark-claude = Claude Code loads this when a conversation starts. It reads a note only when it chooses to.
context-remark-hermes = Hermes loads this when a conversation starts, whatever the project or branch.
invalid-profile = There is no profile “{ $value }”.
context-size = { $lines ->
    [one] 1 line
   *[other] { $lines } lines
} · { $characters } characters · about { $tokens } tokens
context-left-out = Left out
context-instructions = Instruction files
context-nothing = Nothing is given to the model here.

## Budget

budget-step-shorten = Shorten a line of the index
budget-step-extract = Move text into a new note
budget-step-merge = Merge near-duplicates
budget-step-archive = Archive
budget-step-split = Archive a note’s older entries
budget-month = Moments of { $month }
budget-why-long = its line is { $count } bytes long
budget-why-alike = { $percent }% like “{ $other }”, which stays
budget-why-days = { $count ->
    [0] changed today
    [one] changed yesterday
   *[other] unchanged for { $count } days
}
budget-why-months = { $count ->
    [one] unchanged for a month
   *[other] unchanged for { $count } months
}
budget-why-links = { $count ->
    [0] no note links to it
    [one] 1 note links to it
   *[other] { $count } notes link to it
}
budget-why-characters = { $count ->
    [one] 1 character
   *[other] { $count } characters
}
budget-why-you = about you
budget-why-month = { $count ->
    [one] 1 shared moment, listed in one line
   *[other] { $count } shared moments, which one line can stand for
}
budget-why-bloated = { $count } bytes, of which { $record } are dated entries
budget-unloaded = { $reader } stops before line { $line }{ $count ->
    [0] .
   *[other] , and never sees: { $titles }
}
budget-short = This does not reach the target. What is left is pinned, or is something that only you can shorten.
operation-compacted = Made room in { $store }, { $place }{ $archived ->
    [0] {""}
   *[other] : { $archived } archived
}
operation-pinned = { $items } pinned in { $place }
operation-unpinned = { $items } unpinned in { $place }
invalid-pinned = “{ $value }” is pinned. Unpin it first.
invalid-lasting = “{ $value }” is one of the notes that a companion always keeps, so it is never archived or merged to make room.
invalid-nothing-to-move = Memtend can’t shorten “{ $value }” safely. Edit it yourself.
invalid-no-budget = { $value } has no index or other file that an agent loads whole, so there is no room to make.
invalid-no-lines = This store is measured in characters, not in lines.

## Companion mode

operation-happened = { $items } became a moment in { $place }
invalid-no-event = “{ $value }” is not an upcoming event.

## Agents' settings

config-maxLines = Most lines in the index
config-maxBytes = Most bytes in the index
config-language = Language of the memory
config-indexName = Name of the index
config-indexPath = Use only this index
config-injectIndex = Give the index to the model
config-companion = Companion mode
config-audience = Who talks to it
config-reviewEnabled = Reviews conversations for things to remember
config-reviewInterval = Turns between reviews
config-reviewMode = What a review does with them
config-skillReviewEnabled = Installs new skills without asking
config-perTurnKeyWrites = Suggests project facts at each turn
config-perTurnProjectWrites = Writes the project log at each turn
config-perTurnDailyWrites = Writes the daily log at each turn
config-engramory = Engramory
config-evolve = Memory Evolve’s review (change it in dsh)
config-unknown = computed by dsh
config-none = dsh is not set up on this computer.
config-seen-at-once = A running dsh picks up changes to this profile by itself.
config-seen-at-restart = Restart dsh for changes to this profile to take effect.
config-two-rows = This profile loads Engramory twice. The first is shown; where their limits differ, the stricter applies.
config-social = In social mode, dsh withholds the whole memory from any conversation in which someone other than you has written. That is all it does. It is not access control: no single note is marked private, the files stay plain text that any program or tool can read, and going back to private, or turning companion mode off, shows the memory to those conversations too.
operation-configured = Engramory’s settings changed in the dsh profile “{ $profile }”
invalid-setting = { $key ->
    [maxLines] “{ $value }” is not a positive whole number.
    [maxBytes] “{ $value }” is not a positive whole number.
    [language] “{ $value }” is not a language of Engramory’s: en or zh.
    [indexName] “{ $value }” is not a plain file name.
    [indexPath] “{ $value }” is not the full path of a .md file. dsh does not expand “~”.
    [audience] “{ $value }” is neither private nor social.
   *[other] “{ $value }” is neither true nor false.
}
invalid-social = Social mode counts only in companion mode. Turn that on too.
invalid-expression = dsh computes this setting of “{ $value }” from a !!js expression, which Memtend never runs or replaces. Edit cordis.patch.yml yourself.
invalid-no-profile = dsh has no profile yet, so these are the defaults. Start dsh once to change them.
invalid-plugin-off = Engramory is not on in the profile “{ $value }”.
invalid-patch = dsh cannot read { $path } ({ $cause }). Mend that first.
invalid-patch-shape = The settings of the profile “{ $value }” are written in a way that Memtend cannot change without touching others. Edit cordis.patch.yml yourself.
invalid-overridden = { $path } sets Engramory’s settings for every profile, and would override this. Change them there.
