## Budget
nav-budget = Budget
budget-store = Store
budget-target = Make room down to
budget-amount-lines = { $count ->
    [one] 1 line
   *[other] { $count } lines
}
budget-amount-bytes = { $count ->
    [one] 1 byte
   *[other] { $count } bytes
}
budget-amount-utf16_units = { $count ->
    [one] 1 character
   *[other] { $count } characters
}
budget-amount-characters = { $count ->
    [one] 1 character
   *[other] { $count } characters
}
budget-other = Other size
budget-file = What is loaded
budget-steps = Ways to make room
budget-after = After the ticked steps
budget-now = Now { $amount }
budget-uncapped = There is no limit, but all of it is sent with every request.
budget-cut = { $reader } stops loading here
budget-fits = This is already within the target. Tick anything that you want out of the way all the same.
budget-reached = This reaches the target.
budget-unticked = Tick more to reach { $amount }.
budget-nothing = Memtend finds nothing here that it can safely move. You can still shorten it by hand.
budget-empty = Nothing to make room in
budget-empty-text = Agents load only so much memory. Once one has saved something, you can make room in it here.
budget-precious = Best kept
budget-pin = Pin, so that it is never suggested here
budget-pinned = Pinned
budget-unpin = Unpin
budget-toggle = Tick or untick
budget-open-index = Edit the index
budget-preview = Preview { $count ->
    [one] 1 step
   *[other] { $count } steps
}…
budget-preview-title = Make room in { $store }
budget-preview-text = No text is lost and no link breaks: what is archived stays reachable from the index. One undo takes it all back.
budget-preview-text-facts = Archived facts are no longer given to the model, and can be restored from the Library. One undo takes it all back.
budget-apply = Make room
## The agent's view
nav-context = Agent’s view
context-agent = Agent
context-agent-handed = Other agents
context-handed-text = What Memtend’s hook and MCP server hand to an agent that you have connected.
context-no-project = No project
context-choose-project = Choose a project above to see what is given there.
context-branch = Branch
context-profile = Profile
context-given = Given to the model
context-make-room = Make room
context-copy = Copy the text
context-trust = Trust this store
context-read = Read it
## Companion mode
nav-companion = Timeline
companion-past_due = How did it go?
companion-upcoming = Coming up
companion-selves = What it knows of itself
companion-undated = No date yet
companion-summary = A companion’s moments and plans
companion-outcome = What happened, in a sentence or two
companion-save = Save as a moment
companion-called-off = It was called off
companion-date = Change the date
companion-happened = It has happened
companion-folded = Folded
companion-empty = No moments yet
companion-empty-text = In companion mode, dsh keeps notes of what you lived through together and of what is coming up. They show here by date.
companion-settings = Open dsh’s settings
## Agents' settings
settings-dsh = dsh
config-profile = Profile
config-language-follow = Follow dsh
config-language-en = English
config-language-zh = 中文
config-audience-private = Only you
config-audience-social = Others too (social)
config-indexPath-text = A full path. While it is set, dsh reads no other note store.
config-indexName-text = Existing indexes are not renamed.
config-companion-text = Experimental. Keeps moments, plans and notes about itself. Memtend then hands these stores to no other agent.
config-on = On
config-off = Off
config-reviewMode-suggest = Queues them for you
config-reviewMode-auto = Saves them
config-preview-title = Change “{ $setting }”
config-apply = Change
