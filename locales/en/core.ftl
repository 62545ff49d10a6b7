### What the core says, to the window, the tray and the commands alike.

verbatim = { $text }
place-global = Global
place-several = several places

## Stores

store-about_you = About you
store-global_facts = Global facts
store-project_facts = Project facts
store-notes = { $owner } notes
store-graph = Knowledge graph
store-project_log = Project log
store-daily_log = Daily log
store-life_todos = Life todos
store-work_todos = Work todos
store-project_todos = Project todos
store-daily_todos = Daily todos
store-todo_archive = Archived todos
store-suggestions = Suggestions
store-pending_skills = Pending skills
store-skills = { $owner } skills
store-instructions = Instructions
store-scratch = Scratch pad
store-settings = Agents’ settings
store-labelled = { $name } ({ $label })

## Counts

count-note = { $count ->
    [one] 1 note
   *[other] { $count } notes
}
count-fact = { $count ->
    [one] 1 fact
   *[other] { $count } facts
}
count-entity = { $count ->
    [one] 1 entity
   *[other] { $count } entities
}
count-skill = { $count ->
    [one] 1 skill
   *[other] { $count } skills
}
count-suggestion = { $count ->
    [one] 1 suggestion
   *[other] { $count } suggestions
}
count-todo = { $count ->
    [one] 1 todo
   *[other] { $count } todos
}
count-log = { $count ->
    [one] 1 log entry
   *[other] { $count } log entries
}
count-instructions = { $count ->
    [one] 1 instruction file
   *[other] { $count } instruction files
}
count-index = { $count ->
    [one] Index
   *[other] { $count } indexes
}
count-scratch = Scratch pad
count-item = { $count ->
    [one] 1 item
   *[other] { $count } items
}
unit-lines = lines
unit-bytes = bytes
unit-utf16_units = characters
unit-characters = characters
gauge-label = { $place } · { $used }/{ $cap } { $unit }
size-after = { $store } in { $place }: { $before } → { $after }

## Operations

operation-added = { $items } added to { $place }
operation-changed = { $items } changed in { $place }
operation-edited = { $items } edited in { $place }
operation-deleted = { $items } deleted from { $place }
operation-unqueued = { $items } left the queue
operation-archived = { $items } archived in { $place }
operation-restored = { $items } restored in { $place }
operation-approved = { $items } approved in { $place }
operation-rejected = { $items } rejected in { $place }
operation-kept = { $items } kept in { $place }
operation-reverted = { $items } reverted in { $place }
operation-later = { $items } put off for a week
operation-brought-back = { $items } brought back in { $place }
operation-both = { $first }; { $second }
operation-file = { $file } rewritten in { $place }
operation-undo = Undid: { $what }
operation-redo = Redid: { $what }
operation-rewind = { $store } in { $place } put back to an earlier time
operation-forgotten = A text was forgotten
seen-next-request = { $agent } sees this at its next request.
seen-next-conversation = { $agent } sees this in its next conversation.
seen-next-lookup = Agents see this at their next look-up.

## Review

warning-credential = This looks like it holds a credential ({ $masked }). Memory is plain text that is sent to a model.
warning-injection = “{ $phrase }” tells a model to drop its instructions.
warning-invisible = { $count ->
    [one] It holds an invisible character, which a model reads and you would not see.
   *[other] It holds { $count } invisible characters, which a model reads and you would not see.
}
file-link = A link to { $target }
file-runnable = Can be run as a program
file-binary = Not text ({ $bytes } bytes)
skill-flaw-frontmatter = Strict agents skip it: SKILL.md has no frontmatter between two “---” lines.
skill-flaw-start = Strict agents skip it: something comes before the opening “---”, such as a byte order mark.
skill-flaw-quotes = Strict agents skip it: the value of “{ $key }” needs quotes.
skill-flaw-missing = Strict agents skip it: its frontmatter has no “{ $key }”.
skill-flaw-name = Strict agents skip it: “{ $name }” is not lower-case letters and digits joined by hyphens.
skill-flaw-folder = Strict agents skip it: it is named “{ $name }”, and its folder “{ $folder }”.
advice-no-queue = { $agent } saves without asking. What it adds, changes or deletes waits in the Inbox as “Already saved”.
advice-evolve-bypass = Memory Evolve queues new project facts and skills. It writes global facts, facts about you, logs and todos directly, and replaces or removes any fact unasked; those facts wait in the Inbox as “Already saved”.
advice-evolve-review-off = Its own review is off. Turn on “reviewEnabled” in dsh, under Memory Evolve’s settings, and restart dsh, to have it suggest global facts too.
advice-evolve-review-auto = Its review saves without asking. Set “reviewMode” to “suggest” in dsh, under Memory Evolve’s settings, to have it queue them.
advice-evolve-skills-direct = It installs new skills directly. Turn off “skillReviewEnabled” in dsh, under Memory Evolve’s settings, to have them wait.

## Watching

banner-polling = { $count ->
    [one] One folder cannot report its changes, so it is checked every two seconds.
   *[other] { $count } folders cannot report their changes, so they are checked every two seconds.
}

## Findings

finding-dir-unreadable = This folder cannot be listed: { $cause }
finding-bad-name = Its name is not valid Unicode, so it is not read. Rename it.
finding-bad-patch = dsh will not start with this file ({ $cause }). Default caps are shown instead.
finding-bad-settings = Memtend’s settings cannot be read ({ $cause }). Until you mend this file, agents are given no memory and no old history is dropped. If Memtend has saved it before, settings.last-good.json beside it is a copy of that.
finding-outside-project = This leads out of the project, to { $target }. Add that folder yourself if you trust it.
finding-crlf = Saved with Windows line endings, which Memory Evolve reads as a single entry. Any change made here converts it.
finding-drift = Its spacing is not as Memory Evolve writes it, so the agent cannot edit it. Any change made here mends that.
finding-queue-bom = The queue starts with a byte order mark, which stops Memory Evolve from using it. Any decision made here removes it.
finding-queue-bad-line = Line { $line } is not a suggestion, and Memory Evolve cannot use its queue until that is mended. The line is kept as it is.
finding-todo-undated = The todo on line { $line } has no date, so Memory Evolve will drop it at its next write. Editing it here gives it one.
finding-not-a-graph = This file is not a knowledge graph, so Memtend leaves it alone.
finding-graph-bad-line = Line { $line } cannot be read, which makes the MCP memory server fail. It is kept as it is, and Health can mend it.
finding-recovery-conflict = A change was interrupted, and this file was then changed in the same place. Nothing was lost, but the change is unfinished: see Activity.
finding-history-damaged = The history was damaged, so a new one was begun. Earlier changes can no longer be undone or reviewed, but your memory files are untouched. Delete { $path } to dismiss this.

## Refusals

refusal-not_found = Nothing has the id { $id }. It may have been changed or removed.
refusal-changed = It has changed since you saw it. Look again, then decide.
refusal-conflict = The same part of { $path } has changed since. Choose which version to keep.
refusal-not_allowed = { $what ->
    [approve] This is not waiting for approval.
    [reject] This is not waiting for a decision.
    [later] This is not in the inbox.
    [archive] This cannot be archived.
    [restore] This is not in an archive.
    [edit] This cannot be edited here.
    [set_branches] Only project facts can be limited to branches.
    [set_dsh_only] Only facts can be kept for dsh alone.
   *[other] That cannot be done to this item.
}
refusal-cannot_hold = That store cannot hold this sort of item. Choose another.
refusal-no_project = This needs a project, and none is recorded for it. Choose one.
refusal-no_store = There is no store “{ $name }”.
refusal-not_a_store = { $path } is not a folder, an index or a graph file.
refusal-empty = The text is empty.
refusal-delimiter = A line that is only “§” would split this entry in two. Edit that line.
refusal-injection = “{ $phrase }” tells a model to drop its instructions, so the agent would refuse this text. Reword it.
refusal-credential = This looks like it holds a credential ({ $masked }). Say where the secret is kept instead, or save it anyway.
refusal-over_cap = { $path } would have { $used } { $unit ->
    [lines] lines
    [bytes] bytes
   *[other] characters
}, and { $reader } allows { $cap }. Make room first.
refusal-invalid = { $why }
refusal-exists = { $path } already exists, and is never overwritten.
refusal-outside_store = { $path } leads out of its store, so it is neither read nor written.
refusal-too_large = { $path } is over the limit of { $limit } bytes for such a file.
refusal-not_utf8 = { $path } is not UTF-8 text, so agents misread it and it is never written to. Save it as UTF-8 in an editor.
refusal-not_a_file = { $path } is not a regular file.
refusal-remote = { $path } is on another machine, where Memory Evolve’s lock cannot be trusted, so it is read-only here.
refusal-offline = { $path } cannot be reached. It is shown again when it returns.
refusal-busy = Another program is holding { $path }. Nothing was changed; try again.
refusal-disk_full = The disk is full, so { $path } was not changed. Free some space and try again.
refusal-read_only = { $path } is read-only, so it was not changed.
refusal-io = { $path }: { $cause }
refusal-nothing_to_undo = There is nothing to undo.
refusal-already_undone = That has already been undone.
refusal-not_kept = The history no longer holds that.
refusal-history = The history cannot be written ({ $cause }), and Memtend changes nothing that it could not undo.
refusal-damaged_history = The history is damaged.
refusal-newer_history = { $path } was written by a newer Memtend, so this one only reads. Update Memtend to make changes.
refusal-no_editor = No text editor was found. Install one, or name it in the VISUAL environment variable.
refusal-launch = { $program } could not be started: { $cause }
refusal-bad_request = That request was not understood: { $cause }
invalid-nul = The text holds a NUL character, which agents cannot read.
invalid-date = “{ $value }” is not a date. Write it as YYYY-MM-DD.
invalid-tag = “{ $value }” cannot hold “]” or a line break.
invalid-quadrant = “{ $value }” is not a quadrant: q1, q2, q3 or q4.
invalid-link = Only http, https and mailto links are opened.
invalid-edit-suggestion = A suggestion is edited as it is approved.
