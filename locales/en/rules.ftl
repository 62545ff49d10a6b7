# Instruction files, and making a memory a rule.

rules-seen = Agents read instruction files when a conversation starts.
rules-remark-only-files = { $agent } keeps no memory in files here, so these instruction files are all that Memtend can see of what it is given.

rules-why-outside = It leads out of this checkout, so Memtend does not open it. The agent may still load it.
rules-why-not-approved = It is outside the folder that Claude Code starts in, and you have not allowed such imports there.
rules-why-credential-file = Its name says that it holds credentials, so Memtend does not open it. The agent may still load it.
rules-why-replaced = { $file } is loaded instead.
rules-why-repeated = It says the same as a file that is loaded.
rules-why-turned-off = The setting “{ $setting }” keeps it out.
rules-why-cut = Part of it is cut: { $agent } takes only { $cap } { $unit }.
rules-why-no-room = There is no room for it: { $agent } takes only { $cap } { $unit }.
rules-why-too-deep = It is more than { $count } imports away.
rules-why-paths = It loads only when the agent works on { $paths }.
rules-why-chosen = It loads only when the model asks for it.
rules-why-mentioned = It loads only when you mention it.
rules-why-ending = Only files that end in { $ending } are read in this folder.

rules-by-commit = Commit { $commit } by { $author }: { $subject }
count-rule = { $count ->
    [one] 1 rule
   *[other] { $count } rules
}
operation-promoted = A memory made a rule in { $place }
# These two are written into instruction files.
rules-heading = Rules
rules-see-also = Read `{ $file }` too, and follow it.

rules-widens-one-agent = This is kept for dsh alone, and other agents read rules too.
rules-widens-branches = This holds only on { $branches }, and a rule holds on every branch.
rules-widens-companion = This is a companion’s memory of your life, and your coding agents would read it.
rules-widens-private = This is about you, and git tracks { $file }, so whoever has the repository would read it.
rules-private-uncommitted = This is about you. Think of that before you commit { $file }.
rules-untold = { $agent } will not read this rule.
rules-displaces = { $agent } will load the new file instead of { $file }, so the new file tells it to read that one too.
rules-says-more = The note says more than this one line. The rest does not become part of the rule.
rules-stays = The item in { $place } ({ $store }) stays where it is.
rules-leaves-project = The rule does not hold in { $place }, so agents there will no longer be told this.
rules-narrows = Agents in your other projects will no longer be told this.
cli-promote-widens = { $cause } Add --widen to go ahead.
cli-reject-all-rules = { $count ->
    [one] 1 instruction file was left as it is. Name its id to revert it.
   *[other] { $count } instruction files were left as they are. Name their ids to revert them.
}
invalid-rule-source = Only a note, a fact, an entity, a suggestion or a single rule can be made a rule.
invalid-rule-hidden = You have hidden { $value }, so Memtend does not write there.
invalid-rule-file = No agent reads { $value } as an instruction file. Name one such as AGENTS.md or CLAUDE.md.
invalid-rule-unread = None of your agents would read a rule there. `memtend context` shows what each of them loads.
rules-backup-elsewhere = It is imported from outside the agent’s folder, so a backup has no place for it.
rules-import-by-hand = No instruction file here imports it yet. Import the backup once more to bring it back.
rules-came-by-commit = This came with commit { $commit } by { $author }, “{ $subject }”. Reverting changes only your copy of the file.
