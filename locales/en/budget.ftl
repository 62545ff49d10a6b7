### Making room, the agent's view, companion mode and agents' settings.

## The agent's view

context-why-other_branch = Only for { $branches }.
context-why-quoted_branch = Its text quotes a branch tag, so Memory Evolve gives it only on { $branches }. Reword it to have it everywhere.
context-why-summarised = Only its summary is given. The agent can ask for the rest.
context-why-past_cap = Past the end of what the agent loads of the index.
context-why-turned_off = “{ $setting }” is off in the agent’s settings.
context-why-repeated = It repeats an earlier entry.
context-why-blocked = Hermes takes it for an attack, and gives a placeholder instead.
context-why-dsh_only = Kept for dsh alone.
context-why-hidden = You hid this store, so Memtend does not show or pass it on. Its own agent still loads it.
context-why-companion = A companion’s memory is not handed to other agents.
context-why-untrusted = Git tracks this store, so someone else may have written it. Memtend passes it on only once you trust it; its own agent loads it regardless.
context-remark-dsh = dsh rebuilds this at every request, and adds its own fixed instructions around it. Notes, logs, todos, archives and suggestions are not given; the agent reads them when it chooses to.
context-remark-claude = Claude Code loads this when a conversation starts. It reads a note only when it chooses to.
context-remark-hermes = Hermes loads this when a conversation starts, whatever the project or branch.
invalid-profile = There is no profile “{ $value }”.
