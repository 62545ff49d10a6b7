### What the core says, to the window, the tray and the commands alike.

verbatim = { $text }
place-global = Global
place-several = several places
any-agent = Your agent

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
operation-unqueued = { $items } withdrawn, or decided outside Memtend
operation-archived = { $items } archived in { $place }
operation-restored = { $items } restored in { $place }
operation-approved = { $items } approved in { $place }
operation-rejected = { $items } rejected in { $place }
operation-kept = { $items } kept in { $place }
operation-left-archived = Archiving of { $items } accepted in { $place }
operation-left-deleted = Deletion of { $items } accepted in { $place }
operation-reverted = { $items } reverted in { $place }
operation-later = { $items } put off for a week
operation-brought-back = { $items } brought back in { $place }
operation-both = { $first }; { $second }
operation-file = { $file } rewritten in { $place }
operation-undo = Undid: { $what }
operation-redo = Redid: { $what }
operation-rewind = { $store } in { $place } put back to an earlier time
operation-forgotten = A text was forgotten
seen-next-request = { $agent } sees this from your next message on.
seen-next-conversation = { $agent } sees this in its next conversation.
seen-next-lookup = Agents see this the next time they look it up.

## Review

warning-credential = This looks like it holds a credential ({ $masked }). Memory is plain text that is sent to a model.
warning-injection = “{ $phrase }” tells a model to ignore its instructions.
warning-invisible = { $count ->
    [one] It holds an invisible character, which a model reads and you would not see.
   *[other] It holds { $count } invisible characters, which a model reads and you would not see.
}
file-link = A link to { $target }
file-runnable = Can be run as a program
file-binary = Not text ({ $bytes } bytes)
skill-flaw-frontmatter = Some agents skip this skill: SKILL.md has no frontmatter between two “---” lines.
skill-flaw-start = Some agents skip this skill: something comes before the opening “---”, such as a byte order mark.
skill-flaw-quotes = Some agents skip this skill: the value of “{ $key }” needs quotes.
skill-flaw-missing = Some agents skip this skill: its frontmatter has no “{ $key }”.
skill-flaw-name = Some agents skip this skill: “{ $name }” is not lower-case letters and digits joined by hyphens.
skill-flaw-folder = Some agents skip this skill: it is named “{ $name }”, and its folder “{ $folder }”.
advice-no-queue = { $agent } saves without asking, and uses what it saved at once. The Inbox shows you afterwards what it added, changed or deleted, to keep or revert.
advice-evolve-bypass = Memory Evolve asks you before it saves a new project fact or skill. Anything else it saves, replaces or removes at once. The Inbox shows you those changes to facts afterwards, to keep or revert.
advice-evolve-review-off = It does not look back over conversations for things to remember. Turn on “reviewEnabled” in dsh, under Memory Evolve’s settings, and restart dsh, to have it suggest global facts too.
advice-evolve-review-auto = What it learns by looking back over a conversation is saved without asking. Set “reviewMode” to “suggest” in dsh, under Memory Evolve’s settings, to be asked first.
advice-evolve-skills-direct = It installs new skills without asking. Turn off “skillReviewEnabled” in dsh, under Memory Evolve’s settings, to be asked first.

## Watching

banner-polling = { $count ->
    [one] One folder cannot report its changes, so it is checked every two seconds.
   *[other] { $count } folders cannot report their changes, so they are checked every two seconds.
}

## Findings

finding-dir-unreadable = This folder cannot be listed: { $cause }
finding-bad-name = Its name is not valid Unicode, so it is not read. Rename it.
finding-bad-patch = dsh will not start with this file ({ $cause }). Until it is mended, Memtend shows dsh’s default limits.
finding-bad-settings = Memtend’s settings cannot be read ({ $cause }). Until you mend this file, agents are given no memory and no old history is dropped. If Memtend has saved it before, settings.last-good.json beside it is a copy of that.
finding-outside-project = This is a link to { $target }, outside the project, so Memtend does not read it. Add that folder yourself if you trust it.
finding-crlf = Saved with Windows line endings, which Memory Evolve reads as a single entry. Any change that you make in Memtend converts it.
finding-drift = Its spacing is not as Memory Evolve writes it, so the agent cannot edit it. Any change that you make in Memtend mends that.
finding-queue-bom = Memory Evolve can’t read its suggestions, because this file starts with a byte order mark. Approving or rejecting any of them in Memtend removes the mark.
finding-queue-bad-line = Memory Evolve can’t read its suggestions until line { $line } is mended or removed, since that line is not one.
finding-todo-undated = The todo on line { $line } has no date, so Memory Evolve will delete it the next time it saves this list. Editing it in Memtend gives it one.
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
refusal-no_project = Memtend can’t tell which project this is for. Choose one.
refusal-no_store = There is no store “{ $name }”.
refusal-not_a_store = { $path } does not look like memory. Choose a folder, a MEMORY.md or a knowledge graph’s file.
refusal-empty = The text is empty.
refusal-delimiter = A line that is only “§” would split this entry in two. Edit that line.
refusal-injection = “{ $phrase }” tells a model to ignore its instructions, so the agent would refuse this text. Reword it.
refusal-credential = This looks like it holds a credential ({ $masked }). Say where the secret is kept instead, or save it anyway.
refusal-over_cap = { $path } would have { $used } { $unit ->
    [lines] lines
    [bytes] bytes
   *[other] characters
}, and { $reader } allows { $cap }. Make room first.
refusal-invalid = { $why }
refusal-exists = { $path } already exists, and Memtend will not overwrite it.
refusal-outside_store = { $path } leads outside its memory folder, so Memtend neither reads nor changes it.
refusal-too_large = { $path } is over the limit of { $limit } bytes for such a file.
refusal-not_utf8 = { $path } is not UTF-8 text, so agents misread it and it is never written to. Save it as UTF-8 in an editor.
refusal-not_a_file = { $path } is not a regular file.
refusal-remote = { $path } is on another machine, where Memtend can’t tell whether Memory Evolve is writing to it. So it is read-only here.
refusal-offline = { $path } cannot be reached. It is shown again when it returns.
refusal-busy = Another program is using { $path }. Nothing was changed; try again.
refusal-disk_full = The disk is full, so { $path } was not changed. Free some space and try again.
refusal-read_only = { $path } is read-only, so it was not changed.
refusal-io = { $path }: { $cause }
refusal-nothing_to_undo = There is nothing to undo.
refusal-already_undone = That has already been undone.
refusal-not_kept = That is no longer in the history, so it can’t be brought back.
refusal-history = The history cannot be written ({ $cause }), and Memtend changes nothing that it could not undo.
refusal-damaged_history = The history is damaged.
refusal-newer_history = { $path } was written by a newer Memtend, so this one only reads. Update Memtend to make changes.
refusal-no_editor = No text editor was found. Install one, or name it in the EDITOR environment variable.
refusal-launch = { $program } could not be started: { $cause }
refusal-bad_request = That request was not understood: { $cause }
invalid-nul = The text holds a NUL character, which agents cannot read.
invalid-date = “{ $value }” is not a date. Write it as YYYY-MM-DD.
invalid-tag = “{ $value }” cannot hold “]” or a line break.
invalid-quadrant = “{ $value }” is not a priority. Use q1 (important and urgent), q2 (important), q3 (urgent) or q4 (neither).
invalid-link = Only http, https and mailto links are opened.
invalid-edit-suggestion = A suggestion can’t be edited by itself. Give your own words when you approve it.
