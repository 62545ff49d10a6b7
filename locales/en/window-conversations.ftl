### Origins and conversations in the window.

origin-title = Origin and use
origin-still-reading = Conversations are still being read, so more may appear here.
origin-open = Open the conversation
origin-use-unseen = no use seen in { $count ->
    [one] 1 conversation
   *[other] { $count } conversations
    }
origin-order-nothing = Use is known only from the conversations that are on this machine.
origin-order = Order
origin-order-usual = By project and kind
origin-order-newest = Newest first
origin-order-oldest = Oldest first
origin-order-most_used = Most used first
origin-order-used = Seen in use
origin-order-not_seen_used = Not seen in use

conversations-title = Conversations
conversations-read = Read agents' conversations
conversations-off-text = Turning this off deletes all that Memtend has kept of them.
conversations-announcement = Memtend now reads your agents' conversations, to show where each memory came from.
conversations-understood = OK
conversations-turn-off = Turn off
conversations-untitled = Conversation
conversations-earlier = Earlier messages
conversations-later = Later messages
conversations-remember = Remember this
conversations-copy-resume = Copy the command to resume
conversations-search = Search conversations
conversations-search-placeholder = Words that you or an agent said
conversations-project = Project
conversations-agent = Agent
conversations-time = When
conversations-any-project = Any project
conversations-any-agent = Any agent
conversations-any-time = Any time
conversations-since = { $count ->
    [1] Today
   *[other] The last { $count } days
    }
conversations-newest = The newest { $count }
