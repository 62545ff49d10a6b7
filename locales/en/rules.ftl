# Instruction files, and making a memory a rule.

rules-seen = Agents read instruction files when a conversation starts.
rules-remark-only-files = { $agent } keeps no memory in files here, so these instruction files are all that Memtend can see of what it is given.

rules-why-outside = It is outside this project, so Memtend does not open it. The agent may still load it.
rules-why-not-approved = It is outside the folder that Claude Code starts in, and you have not allowed such imports there.
rules-why-credential-file = Its name says that it holds credentials, so Memtend does not open it. The agent may still load it.
rules-why-replaced = { $file } is loaded instead.
rules-why-repeated = It says the same as a file that is loaded.
rules-why-turned-off = The setting “{ $setting }” keeps it out.
rules-why-cut = Part of it is cut: { $agent } takes only { $cap } { $unit }.
rules-why-no-room = There is no room for it: { $agent } takes only { $cap } { $unit }.
rules-why-too-deep = It is more than { $count } imports away.
rules-why-paths = It loads only when the agent works on { $paths }.
rules-why-subfolder = It loads only when the agent works in { $folder }.
rules-why-chosen = It loads only when the model asks for it.
rules-why-mentioned = It loads only when you mention it.
rules-why-ending = Only files that end in { $ending } are read in this folder.

rules-by-commit = Commit { $commit } by { $author }: { $subject }
count-rule = { $count ->
    [one] 1 rule
   *[other] { $count } rules
}
operation-promoted = New rule for { $place }
operation-promoted-everywhere = New rule for every project
# These two are written into instruction files.
rules-heading = Rules
rules-see-also = Read `{ $file }` too, and follow it.

rules-widens-one-agent = This is kept for dsh alone, and other agents read rules too.
rules-widens-branches = This holds only on { $branches }, and a rule holds on every branch.
rules-widens-companion = This is a companion’s memory of your life, and your coding agents would read it.
rules-widens-private = This is about you, and git tracks { $file }, so whoever has the repository would read it.
rules-private-uncommitted = This is about you. If you commit { $file }, whoever has the repository can read it.
rules-untold = { $agent } will not read this rule.
rules-untold-because = { $agent } will not read this rule in { $file }. { $cause }
rules-untold-no-file = { $agent } has no file for such rules, so it will not be told.
rules-told-nobody = None of your agents loads this file when a conversation starts.
rules-displaces = { $agent } will no longer load { $file }.
rules-displaces-and-leads = { $agent } will load the new file instead of { $file }, so the new file tells it to read that one too.
rules-says-more = Only the first point becomes the rule. The rest of the note is kept in the archive.
rules-says-otherwise = “{ $title }” is archived too, but is worded differently. Check that the rule covers it.
rules-stays = “{ $title }” cannot be archived, so it stays where it is.
rules-stays-in-file = The original stays in { $file }.
rules-stays-untold = “{ $title }” is not archived, since { $agent } would be left without it.
rules-stays-generated = A program writes { $file } and may drop the rule, so “{ $title }” is not archived.
rules-leaves-project = The rule does not hold in { $place }, so agents there will no longer be told this.
rules-narrows = Agents in your other projects will no longer be told this.
cli-promote-widens = { $cause } Add --widen to go ahead.
cli-promote-files = The rule is in { $files }.
cli-reject-all-rules = { $count ->
    [one] 1 instruction file was left as it is. Name its id to revert it.
   *[other] { $count } instruction files were left as they are. Name their ids to revert them.
}
invalid-link-to-credentials = { $value } is a link to a file of credentials, so Memtend does not open it.
invalid-rule-source = Only a note, a fact, an entity, a suggestion or a single rule can be made a rule.
invalid-rule-hidden = You have hidden { $value }, so Memtend does not write there.
invalid-rule-file = No agent reads { $value } as an instruction file. Name one such as AGENTS.md or CLAUDE.md.
invalid-rule-unread = None of your agents would read a rule there. Agent’s view (`memtend context`) shows what each of them loads.
rules-backup-elsewhere = It is imported from outside the agent’s folder, so a backup has no place for it.
rules-import-by-hand = No instruction file here imports it yet. Import the backup once more to bring it back.
rules-came-by-commit = This came with commit { $commit } by { $author }, “{ $subject }”. Reverting changes only your copy of the file.
