library-everything = Everything
library-projects = Projects
library-store = Project or store
library-choose = Choose a project or store…
library-next = Next project
library-previous = Previous project
library-tab-summary = Summary
library-tab-all = All
library-tab-about_you = About you
library-tab-facts = Facts
library-tab-rules = Rules
library-tab-logs = Logs
library-tab-other = Other
library-all-agents = All agents
library-loaded-whole = { $agent } is given this at the start of every conversation.
library-loaded-line = { $agent } is given one line about this in every conversation, and opens the rest when it needs to.
library-loaded-on_demand = { $agent } reads this only when it needs to.
library-loaded-unlisted = The index has no line for this note, so { $agent } is not told of it when a conversation starts.
library-loaded-left_out = { $agent } is not given this. { $why }
library-unloaded-on_demand = When needed
library-unloaded-unlisted = Not in the index
library-unloaded-left_out = Not loaded
library-live = Current
library-archive = Archive
library-show-live = Leave the archive
library-show-archive = Show the archive
library-index = The index, loaded in every conversation
library-disabled = Off
library-dead-link = This link leads nowhere
library-cut = { $reader } does not load what follows
library-empty = Nothing is remembered here yet
library-empty-text = Notes, facts and logs appear as soon as an agent saves them.
library-empty-archive = The archive is empty
library-empty-archive-text = What you archive stays on disk, out of the agent’s sight, and can be restored from here.
library-more = More
library-new = New note, fact or log entry…
library-search = Search here
library-picture = Show in Graph
library-search-end = End the search
library-outside-link = (not a note)
library-backlinks = Notes that link here
library-hook = Its line in the index says: { $hook }
library-left = { $count ->
    [one] One item was left as it was.
   *[other] { $count } items were left as they were. The first:
}
summary-told = What each conversation here starts with
summary-told-global = What every conversation starts with, in any project
summary-told-nothing = None of your agents is told anything here when a conversation starts.
summary-tokens = { $count ->
    [one] about { $count } token
   *[other] about { $count } tokens
}
summary-past-limit = { $count ->
    [one] 1 more entry does not fit, and is never loaded.
   *[other] { $count } more entries do not fit, and are never loaded.
}
summary-no-doubts = { $count ->
    [0] There is no note or fact here to check.
   *[other] Nothing looks doubtful. You have confirmed { $confirmed } of { $count }.
}
summary-kept = What is kept here
summary-newest = Newest facts
summary-index = Index
summary-about-about_you = Who you are and how you like to work
summary-about-facts = What agents have learned
summary-about-rules = Instruction files, rule by rule
summary-about-logs = What was done, day by day
summary-about-other = Skills, todos and the like

## Forms

library-new-title = { $kind ->
    [note] New note
    [document] New document
    [log] New log entry
   *[other] New fact
}
library-details = Rename or change details…
library-details-title = Note details
library-set-type = Change type…
library-branches = Limit to branches…
library-dsh-only = { $on ->
    [true] Keep for dsh alone
   *[other] Share with other agents
}
library-field-store = Save in
library-field-day = Day
library-field-title = Title
library-field-title-hint = As the index lists it
library-field-hook = Index line
library-field-hook-hint = The few words after its title in the index, which agents always read
library-field-description = Description
library-field-description-hint = What it is about, in one line
library-field-name = File name
library-field-name-hint = Links to the note follow a change
library-field-why = Why
library-field-how = How to apply
library-field-wrong = Wrong words
library-field-wrong-hint = Looked for in all your memory
library-field-right = Right words
library-wikilink-hint = Markdown. Type [[ to link to another note.
library-type-hint = { $type ->
    [user] Who you are
    [feedback] How to work with you
    [project] Goals and decisions
    [moment] Something that happened
    [upcoming] Something planned
    [self] The agent itself
   *[reference] Where things are
}

## Correcting

library-correct = Correct…
library-correct-several = Edit { $count } items together
library-correct-title = Correct this everywhere
library-correct-confirm = { $count ->
    [0] Correct
    [one] Correct 1 item
   *[other] Correct { $count } items
}
library-correct-archive = Archive instead
library-correct-keep = Keep it
library-correct-alone = Nothing else is alike, or holds these words.
library-alike = { $percent }% alike
library-origin-written = Written: { $day }
library-origin-branch = on branch { $branch }
library-origin-first = first saved by { $actor ->
    [person] you
    [agent] an agent
   *[outside] an agent or another program
}, { $time }
library-origin-last = last changed by { $actor ->
    [person] you
    [agent] an agent
   *[outside] an agent or another program
}, { $time }

## Moving and exporting

library-move = Move
library-copy = Copy to…
library-move-to = Move to…
library-copy-to = Copy to…
library-move-title = Move { $count ->
    [one] this
   *[other] { $count } items
} to { $to }
library-copy-title = Copy { $count ->
    [one] this
   *[other] { $count } items
} to { $to }
library-losses = What cannot be carried over
library-no-losses = Everything arrives as it is.
library-export = Export…
library-export-scope = Export “{ $what }”…
library-export-save = Save as { $format ->
    [json] JSON
   *[markdown] Markdown
}…
library-export-copy = Copy as { $format ->
    [json] JSON
   *[markdown] Markdown
}
library-exported = Exported.
library-init = Start a folder of notes in a project…
library-init-where = In which project?
library-init-other = Another folder…
library-init-exists = That project already has a folder of notes.

## Logs and sync

library-until = Go back to a day
library-until-text = Type a day as year, month and day, such as { $day }.
library-copy-week = Copy the week’s log
library-pleased = Pleased
library-displeased = Displeased
library-feedback-manual = you asked for this to be noted
library-conflicts = { $count ->
    [one] One entry is missing here until a sync conflict is resolved.
   *[other] { $count } entries are missing here until their sync conflicts are resolved.
}
library-conflicts-title = Sync conflicts
library-conflicts-text = No agent sees these entries for now. Each waits in the Inbox, where you can choose a side.
library-conflict-base = Before
library-conflict-ours = On this computer
library-conflict-theirs = Elsewhere

## Search

search-placeholder = Search every memory, or type a command…
search-filters = Filters
search-project = Project
search-owner = Agent
search-kind = Kind
search-item_type = Type
search-branch = Branch
search-date = Date
search-archived = Archive too
search-any = Any
search-range = { $ends ->
    [since] From { $since }
    [until] Until { $until }
   *[both] { $since } – { $until }
}
search-range-other = Between two days…
search-range-title = Between two days
search-range-text = Both days count. Leave one empty for no limit on that side.
library-field-since = From
library-field-since-hint = YYYY-MM-DD
library-field-until = To
library-field-until-hint = YYYY-MM-DD
search-since = { $days ->
    [0] Today
    [365] Past year
   *[other] Past { $days } days
}
search-older = { $days ->
    [365] Over a year old
   *[other] Over { $days } days old
}
search-kinds = { $kind ->
    [note] Notes
    [fact] Facts
    [document] Documents
    [entity] Graph entities
    [skill] Skills
    [suggestion] Suggestions
    [todo] Todos
    [log] Logs
    [scratch] Scratch pad
   *[instructions] Instruction files
}
search-all = { $count ->
    [one] Show the result in Library
   *[other] Show all { $count } in Library
}
search-nothing = Nothing matches. Try fewer words, or search the archive too.
search-nothing-text = Try fewer words or filters, or search the archive too.
