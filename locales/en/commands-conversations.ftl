### The commands about conversations.

cli-conversations-not-read = Some conversations were not read. { $cause }
cli-conversations-found = { $count ->
    [0] No conversation matches.
    [one] 1 conversation. “memtend conversations show TURN” shows it.
   *[other] { $count } conversations. “memtend conversations show TURN” shows one.
    }
cli-conversations-more = The newest { $count } that match. --limit 0 prints every one.
cli-conversations-show = To read it:
