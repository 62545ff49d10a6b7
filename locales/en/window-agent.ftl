settings-connect = Connect
connect-text = Connecting lets an agent search all your memory through Memtend and propose changes to it, even while this window is closed. You do not need it to browse, check or edit memory here.
connect-clients = Agents
connect-gives-hooks = It can search and save memory, is told what your other agents know, and is stopped from overfilling its index.
connect-gives = It can search and save memory.
connect-absent = Not found on this computer
connect-connected = Connected
connect-connect = Connect…
connect-disconnect = Disconnect…
connect-title-true = Connect { $client }
connect-title-false = Disconnect { $client }
connect-confirm-true = Connect
connect-confirm-false = Disconnect
connect-preview = Only these lines change. You can undo it.
connect-remind = Remind Claude Code to save what it learned
connect-remind-text = It is asked to log its work and to suggest new memories.
connect-remind-every =
    { $count ->
        [0] Never
        [one] Every prompt
       *[other] Every { $count } prompts
    }
connect-policies = What connected agents may do
connect-policies-text = This covers only what they do through Memtend. Anything written without asking shows in Activity, where you can undo it.
inbox-proposed-add = { $client } asks to add this
inbox-proposed-change = { $client } asks for this change
inbox-proposed-archive = { $client } asks to archive this
inbox-proposed-delete = { $client } asks to delete this
