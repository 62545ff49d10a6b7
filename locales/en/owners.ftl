# Owners' files

finding-graph-odd-values = { $count ->
    [one] Line { $line } has
   *[other] { $count } lines, from line { $line }, have
} a null, a number or an object where text belongs. The MCP memory server’s searches fail on that.
fix-graph-odd-values = Write them as text
finding-graph-in-cache = This graph lies in npx’s cache, so clearing the cache or updating the server can delete it. Copy it to a folder of your own, and name the copy in the server’s MEMORY_FILE_PATH.
skill-flaw-retired = Some agents skip this skill: they no longer accept the key “{ $key }”.
skill-flaw-switch = Some agents skip this skill: “{ $key }” must be true or false.
skill-description-cut = The model is given its description only as far as the “#”. Put the description in quotes.
skill-overridden-off = It is turned off by “skillOverrides” in { $path }.
skill-overridden-name = The model is given only its name, because of “skillOverrides” in { $path }.
seen-when-read = An agent sees this when it next reads the folder.
tray-no-display = There is no display to open a window on. In a terminal, use the “memtend” command.
skill-override-stays = Memtend cannot change { $path }, which turns this skill off. Take the skill out of “skillOverrides” there.
store-notes-folder = Notes folder
