# Connecting clients, and what they are told.
seen-without-comments = Claude Code does not read { $path } while it has comments or trailing commas. It sees this when it next starts after you take them out.
connect-outdated = Its connection is out of date
connect-again = Connect again…
connect-again-title = Connect { $client } again
cli-places-not-noted = Memtend could not note where your folders are, so a connected agent may not find them. { $cause }

## A server or hook that cannot tell which data folder is the person's.
places-unsure = Memtend is giving no memory, because it cannot tell what you have hidden. { $why } Run “memtend connect” for this agent in your usual terminal.
places-unreadable = { $path }, which says where your data folder is, cannot be read.
places-gone = Your data folder, { $path }, is not there.
places-unused = It was started with the data folder { $path }, which you have never used.
places-two = Memtend is giving no memory, because two data folders have different rules for agents: { $one } and { $other }. Remove settings.json and settings.last-good.json from the one that you do not use.

## What Claude Code is given at the start of a conversation.
briefing-introduction = This is the user’s long-term memory for this folder, kept by Memtend. It describes how things stood when each entry was saved.
briefing-project-facts = ## Facts about this project ({ $source })
briefing-project-notes = ## Notes on this project in { $path } ({ $source }; read one when its line is relevant)
briefing-about-user = ## About the user ({ $source })
briefing-global-facts = ## Facts that hold everywhere ({ $source })
briefing-global-notes = ## Global notes in { $path } ({ $source }; read one when its line is relevant)
briefing-summaries = An entry that starts with an id is a summary. The memtend tool `memory` with action=expand and that id gives all of it.
briefing-more-facts = (Left out for lack of room: { $count } of { $total } entries. The memtend tool `memory` with action=list and target={ $target } gives them all.)
briefing-more-notes = (Left out for lack of room: { $count } of { $total } entries. The whole index is { $path }.)
briefing-reminder = The user has asked for a memory review at this point. After the answer, it takes two steps with the memtend tools. One call of `memory` (action=add, entries for daily and project) logs what was done since the last review. `memory_suggest`, or `memory` with target=key, puts forward any lasting fact that was learned. If nothing lasting was learned, the log is enough.
context-why-no_room = Claude Code takes only 10,000 characters from Memtend when a conversation starts. This did not fit, so it is told where to find it.
backup-hidden-lines = Its lines about hidden notes are left out. The rest of it is in the backup.
invalid-init-untrusted = { $value } was there already, and someone else may have written it, so Memtend does not pass it to your agents. Read it, and then run “memtend store trust .” in the project.
