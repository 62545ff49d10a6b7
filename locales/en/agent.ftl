operation-queued = { $items } sent to the Inbox in { $place }
operation-proposed = A change to { $items } proposed in { $place }
operation-connected = { $client } connected to Memtend
operation-disconnected = { $client } disconnected from Memtend
seen-next-start = { $client } sees this when it next starts.
invalid-reason = A suggestion needs a reason.
invalid-no-command = The memtend command was found neither beside this program nor on the PATH. Install it, then connect again.
connect-bad-line = { $path } cannot be read at line { $line }, so it was left alone. Mend that line and try again.
connect-bad-shape = { $path } is not laid out as expected, so it was left alone. Change it by hand.
proposal-outdated = This proposal is out of date, because the memory has since been changed or removed. Reject it; the agent can propose it again.
proposal-add = Add
proposal-change = Change
proposal-archive = Archive
proposal-delete = Delete
policy-read = Only read
policy-propose = Ask me first
policy-write = Write at once
policy-writer = { $client } writes, others ask
policy-none = Agents can’t change { $store } through Memtend, so there is nothing to choose.
policy-needs-writer = Only one agent may write to { $store } without asking. Say which.
cli-connect-ask = Make this change? [y/N]
cli-remind-no-hooks = Only Claude Code has hooks, so only it can be reminded.
cli-reminding =
    { $count ->
        [0] Claude Code is not reminded to save what it learned.
        [one] Claude Code is reminded to save what it learned at every prompt.
       *[other] Claude Code is reminded to save what it learned every { $count } prompts.
    }
cli-proposes-add = asks to add
cli-proposes-change = asks to change
cli-proposes-archive = asks to archive
cli-proposes-delete = asks to delete
connect-private = Memtend’s entry in { $path } has “{ $what }”, which may be a secret and so cannot be kept for undo. The file was left alone. Take that out by hand, and try again.
settings-moved-on = { $path } has changed too much since for this to be undone safely, so it was left alone. Change it by hand; “memtend connect --remove” takes a connection out.
context-why-garbled = It is not UTF-8 text, so the agent is given it garbled, as shown.
context-wrapper = { $agent }’s own fixed instructions come on top, and are not shown or counted here: about { $characters } characters, or { $tokens } tokens.
context-wrapper-unmeasured = { $agent }’s own fixed instructions come on top, and are not shown or counted here. Their size is not known.
