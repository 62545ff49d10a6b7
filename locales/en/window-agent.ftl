settings-connect = Connect
connect-text = A connected agent reads and saves memory through Memtend, even while this window is closed. It proposes; you decide.
connect-clients = Agents
connect-gives-hooks = Memory tools, your memory at the start of each conversation, and a check before an index outgrows its cap
connect-gives = Memory tools
connect-absent = Not found on this computer
connect-connected = Connected
connect-connect = Connect…
connect-disconnect = Disconnect…
connect-title-true = Connect { $client }
connect-title-false = Disconnect { $client }
connect-confirm-true = Connect
connect-confirm-false = Disconnect
connect-preview = Only these lines change. You can undo it.
connect-remind = Remind Claude Code to review
connect-remind-text = It is asked to write its log and suggest what it learned.
connect-remind-every =
    { $count ->
        [0] Never
        [one] Every prompt
       *[other] Every { $count } prompts
    }
connect-policies = What connected agents may do
connect-policies-text = Whatever they write at once shows in Activity, where you can undo it.
inbox-proposed-add = { $client } asks to add this
inbox-proposed-change = { $client } asks for this change
inbox-proposed-archive = { $client } asks to archive this
inbox-proposed-delete = { $client } asks to delete this
