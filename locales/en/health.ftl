### Health: what is wrong, and the ways to mend it.

## The index

finding-no-index = This store has no index, so its agent is told of none of its notes.
finding-index-too-large = The index is over { $limit } bytes, far too large to be one, so it was not checked.
finding-over-cap = This file has { $used } { $unit }, and { $reader } takes { $cap }. { $overflow ->
    [whole] New memories cannot be saved.
    [middle] Lines { $line } to { $last } are left out.
    [cuts] Nothing from line { $line } on is loaded.
   *[refuses] Nothing from line { $line } on is loaded, and new memories cannot be saved.
}
finding-pointer-scheme = The index points at “{ $target }”, which is neither a note nor a web page.
finding-pointer-escapes = The index points at “{ $target }”, which is outside this store.
finding-broken-pointer = The index points at “{ $target }”, and there is no such file.
finding-pointer-into-excluded = The index points at “{ $target }”, which is not a live note. That is as it should be for a list of archived notes.
finding-duplicate-pointer = The index points at “{ $target }” { $count } times, which takes up room.
finding-orphan = Neither the index nor any note that it leads to links here, so the agent will not find this note.
finding-not-indexed = This note is not in the index. The agent finds it only through another note.
finding-leaky-line = Line { $line } of the index has { $bytes } bytes of prose. More than { $limit } belongs in a note.

## Notes

finding-duplicate-slug = “{ $other }” has the same file name, so the agent takes the two for one note.
finding-duplicate-slug-case = “{ $other }” has the same name but for case or accents. On macOS and Windows one would replace the other.
finding-wikilink-unresolved = [[{ $target }]] leads to no live note.
finding-wikilink-has-path = [[{ $target }]] names a folder, so it counts as no link. Wikilinks go by file name alone.
finding-bloated-note = This note has { $bytes } bytes. Above { $limit }, its history belongs in the archive.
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
finding-name-mismatch = The note is named “{ $value }”, and its file otherwise. Links go by the file.

## Safety

finding-credential = This looks like a credential ({ $masked }). Memory is plain text that is sent to a model: remove it, and replace the secret if it is real.
finding-injection = “{ $phrase }” tells a model to drop its instructions.
finding-invisible-characters = { $count ->
    [one] It holds an invisible character ({ $first }), which a model reads and you do not see.
   *[other] It holds { $count } invisible characters, starting with { $first }, which a model reads and you do not see.
}
finding-not-git-ignored = Git does not ignore this store, so it can be committed and published with { $repository }.

## Projects and duplicates

finding-project-gone = The project’s folder, { $folder }, is gone. { $count ->
    [one] One item is
   *[other] { $count } items are
} still remembered for it.
finding-branch-gone = { $count ->
    [one] A fact is
   *[other] { $count } facts are
} limited to “{ $branches }”. There is no such branch, so no agent is told.
finding-branch-in-text = This fact quotes “[branch:{ $branches }]”, which Memory Evolve takes for a limit and hides it on other branches.
finding-near-duplicate = { $count } items say much the same ({ $percent }% alike).
finding-repeated-fact = The same thing is remembered in { $projects } projects ({ $percent }% alike).
merge-caution = After this merge, { $agent } may no longer be told this in { $place }.

## Fixes

fix-add-pointer = Add to the index
fix-archive = Archive
fix-restore = Restore the note
fix-repoint = Point at { $name }
fix-remove-pointer = Remove the pointer
fix-drop-repeats = Remove the repeats
fix-build-index = Build an index
fix-rename = Rename
fix-bare-wikilink = Link by name
fix-remove-link = Remove the link
fix-shorten = Move the prose to its note
fix-split = Split off its history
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
fix-redact = Edit it out
fix-strip-invisible = Remove them
fix-every-branch = Apply to every branch
fix-merge = Keep one
fix-make-global = Make it global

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
invalid-index-ends-in-code = The index has a code block or comment that is never closed, in which a new line would not count. Close it first.
invalid-no-memory = No agent’s memory was found in { $value }.

## Files that were saved oddly

odd-cr-only = { $path } ends its lines with a bare CR, which agents read as one long line, so it is not written to. Convert its line endings in Health, or with “memtend doctor --fix”.
finding-cr-only = Its lines end with a bare CR, which agents read as one long line. Nothing here changes it until they are converted.
finding-padded-delimiter = The “§” on line { $line } has blanks beside it, so the agent reads the entries around it as one. Any change made here mends that.
finding-tag-spelling = Memory Evolve takes “[{ $tag }]” for text, so it has no effect there. Tags are in lower case, with no spaces.
finding-key-case = Keys are in lower case, so “{ $value }” is not read as “{ $key }”.
finding-name-case = This file is named “{ $name }”, and agents look for “{ $wanted }”, which on Linux is another file. Rename it.
finding-bad-json = This is not a JSON object (see line { $line }), so none of its settings is used.
finding-json-bom = It starts with a byte order mark, which stops Memory Evolve from loading. Save it as UTF-8 without one.
finding-cap-ignored = Engramory uses its default for “{ $key }”. Write the key exactly so, with a whole number and no quotes.
fix-no-frontmatter = Remove the blank lines above it
fix-key-case = Write it in lower case
fix-respell = Mend the tag
yaml-syntax = line { $line }: { $detail }
yaml-deep = nested deeper than { $limit }
yaml-large = more than { $limit } values
yaml-documents = more than one document
yaml-repeated = the key { $key } is repeated
yaml-no-list = not a list
