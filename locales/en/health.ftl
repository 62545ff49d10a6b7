### Health: what is wrong, and the ways to mend it.

## The index

finding-no-index = { $agent } knows of none of these notes, because there is no MEMORY.md to list them.
finding-index-too-large = The index is over { $limit } bytes, far too large to be one, so it was not checked.
finding-over-cap = This file has { $used } { $unit }, and { $reader } allows { $cap }. { $overflow ->
    [whole] New memories cannot be saved.
    [middle] Lines { $line } to { $last } are left out.
    [cuts] Nothing from line { $line } on is loaded.
   *[refuses] Nothing from line { $line } on is loaded, and new memories cannot be saved.
}
finding-pointer-scheme = The index links to “{ $target }”, which is neither a note nor a web page.
finding-pointer-escapes = The index links to “{ $target }”, which is outside this memory folder.
finding-broken-pointer = The index links to “{ $target }”, and there is no such file.
finding-pointer-into-excluded = The index links to “{ $target }”, which is archived or is no note. If that is the list of archived notes, all is well.
finding-duplicate-pointer = The index links to “{ $target }” { $count } times, which wastes room.
finding-orphan = { $agent } can’t find this note, because the index does not list it.
finding-not-indexed = { $agent } can find this note only by way of another one, because the index does not list it.
finding-leaky-line = Line { $line } of the index is long ({ $bytes } bytes), and takes room in every conversation. Keep it under { $limit }, and put the rest in a note.

## Notes

finding-duplicate-slug = “{ $other }” has the same file name, so the agent takes the two for one note.
finding-duplicate-slug-case = “{ $other }” differs from this name only in case or accents. On macOS and Windows one would replace the other.
finding-wikilink-unresolved = The link [[{ $target }]] leads nowhere: no note has that name, or it is archived.
finding-wikilink-has-path = The link [[{ $target }]] does not work, because it names a folder. Give only the note’s file name.
finding-bloated-note = This note is long ({ $bytes } bytes, where { $limit } is plenty). Its older entries can go to the archive.
finding-no-frontmatter = This note does not begin with frontmatter between two “---” lines.
finding-frontmatter-unclosed = The frontmatter has no closing “---” line, so none of it is read.
finding-frontmatter-bad-line = “{ $key }” in the frontmatter is not of the form “key: value”.
finding-quote-unclosed = The value of “{ $key }” begins with a quote and does not end with it.
finding-quote-unescaped = The value of “{ $key }” has a quote inside it with no backslash.
finding-duplicate-key = “{ $key }” is in the frontmatter more than once, and only the last counts.
finding-missing-name = The frontmatter has no name.
finding-missing-description = The frontmatter has no description, which is how the agent tells whether to read the note.
finding-missing-type = The frontmatter has no type.
finding-invalid-type = “{ $value }” is not a type: user, feedback, project, reference, moment, upcoming or self.
finding-invalid-scope = “{ $value }” is not a scope: global or repo.
finding-missing-scope = This note does not say whether it applies everywhere or to one repository. Add “scope: global” or “scope: repo”.
finding-missing-date = The frontmatter has no “{ $key }” date.
finding-invalid-date = “{ $key }” is “{ $value }”, which is not a day written YYYY-MM-DD.
finding-missing-why = This note has no “Why:” line, so the agent cannot tell when it stops applying.
finding-missing-how = This note has no “How to apply:” line.
finding-invalid-skill = { $flaw }
finding-name-mismatch = This note calls itself “{ $value }”, which is not its file’s name. Links to it must use the file’s name.

## Safety

finding-credential = This looks like a credential ({ $masked }). Memory is plain text that is sent to a model: remove it, and replace the secret if it is real.
finding-injection = “{ $phrase }” tells a model to ignore its instructions.
finding-invisible-characters = { $count ->
    [one] It holds an invisible character ({ $first }), which a model reads and you do not see.
   *[other] It holds { $count } invisible characters, starting with { $first }, which a model reads and you do not see.
}
finding-not-git-ignored = Git does not ignore this memory folder, so it can be committed and published with { $repository }.

## Projects and duplicates

finding-project-gone = The project’s folder, { $folder }, is gone. { $count ->
    [one] One item is
   *[other] { $count } items are
} still remembered for it.
finding-branch-gone = { $count ->
    [one] A fact is
   *[other] { $count } facts are
} limited to “{ $branches }”. There is no such branch, so no agent is told.
finding-branch-in-text = This fact quotes “[branch:{ $branches }]”, so Memory Evolve takes it to be for that branch only, and hides it on others.
finding-near-duplicate = { $count } items say much the same ({ $percent }% alike).
finding-repeated-fact = The same thing is remembered in { $projects } projects ({ $percent }% alike).
merge-caution = After this merge, { $agent } may no longer be told this in { $place }.

## Fixes

fix-add-pointer = Add to the index
fix-archive = Archive
fix-restore = Restore the note
fix-repoint = Link to { $name } instead
fix-remove-pointer = Remove it from the index
fix-drop-repeats = Remove the repeats
fix-build-index = Build an index
fix-rename = Rename
fix-bare-wikilink = Link by name
fix-remove-link = Remove the link
fix-shorten = Shorten it, and move the rest to its note
fix-split = Archive its older entries
fix-add-frontmatter = Add frontmatter
fix-set-field = Set { $key } to “{ $value }”
fix-frontmatter-unclosed = Close the frontmatter
fix-frontmatter-bad-line = Make it a comment
fix-quote-unclosed = Mend the quotes
fix-quote-unescaped = Mend the quotes
fix-duplicate-key = Keep the last
fix-missing-name = Name it after its file
fix-name-mismatch = Name it after its file
fix-invalid-type = Write it in lower case
fix-invalid-scope = Write it in lower case
fix-invalid-date = Write it as a day
fix-missing-why = Add the colon
fix-missing-how = Add the colon
fix-line-endings = Convert line endings
fix-respace = Mend the spacing
fix-drop-line = Remove the line
fix-date-todo = Date it today
fix-mend-skill = Mend the frontmatter
fix-git-ignore = Have git ignore it
fix-redact = Remove the secret from the text
fix-strip-invisible = Remove them
fix-every-branch = Apply to every branch
fix-merge = Keep one and archive the rest
fix-make-global = Keep one for every project

operation-fixed = { $count ->
    [one] 1 finding fixed
   *[other] { $count } findings fixed
}
operation-dismissed = { $count ->
    [one] 1 finding dismissed
   *[other] { $count } findings dismissed
}
operation-undismissed = { $count ->
    [one] 1 finding shown again
   *[other] { $count } findings shown again
}
operation-merged-duplicates = { $items } items merged into one
invalid-merge = A merge needs one item to keep and at least one other.
invalid-index-ends-in-code = The index has a code block or comment that is never closed, so the agent would not see a line added after it. Close it first.
invalid-no-memory = No agent’s memory was found in { $value }.

## Files that were saved oddly

odd-cr-only = { $path } ends its lines with a bare CR, which agents read as one long line, so it is not written to. Convert its line endings in Health, or with “memtend doctor --fix”.
finding-cr-only = Its lines end with a bare CR, which agents read as one long line. Memtend will not change it until they are converted.
finding-padded-delimiter = The “§” on line { $line } has blanks beside it, so the agent reads the entries around it as one. Any change that you make in Memtend mends that.
finding-tag-spelling = Memory Evolve takes “[{ $tag }]” for text, so it has no effect there. Tags are in lower case, with no spaces.
finding-key-case = Keys are in lower case, so “{ $value }” is not read as “{ $key }”.
finding-name-case = This file is named “{ $name }”, and agents look for “{ $wanted }”, which on Linux is another file. Rename it.
finding-bad-json = This is not a JSON object (see line { $line }), so none of its settings is used.
finding-json-bom = It starts with a byte order mark, which stops Memory Evolve from loading. Save it as UTF-8 without one.
finding-cap-ignored = Engramory ignores this setting of “{ $key }”, and uses its default. Spell the key exactly so, and give a whole number with no quotes.
fix-no-frontmatter = Remove the blank lines above it
fix-key-case = Write it in lower case
fix-respell = Mend the tag
yaml-syntax = line { $line }: { $detail }
yaml-deep = nested deeper than { $limit }
yaml-large = more than { $limit } values
yaml-documents = more than one document
yaml-repeated = the key { $key } is repeated
yaml-no-list = not a list
