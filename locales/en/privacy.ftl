# Privacy

settings-unreadable = Memtend cannot read { $path } ({ $cause }). Until you mend that file, agents are given no memory, no old history is dropped, and no setting can be changed.
invalid-trust = Only a store that lies in a project’s folder needs to be trusted, and { $value } is not one.
invalid-hidden-operation = Change { $value } touched only memory that you have hidden, so it is not shown.
invalid-widens-dsh-only = These words are for dsh alone, and that store cannot keep them from other agents. Turn off “dsh only” first if they may be shared.
invalid-widens-branches = These words are limited to { $value }, and that store would give them on every branch. Take the limit off first if they hold everywhere.
invalid-merge-branches = These facts are limited to different branches, so their words cannot become one fact. Give them a branch in common first.
operation-pins-carried = { $count ->
    [one] A pin went with its project
   *[other] { $count } pins went with their project
}
context-why-not_shared = This store is for another profile, agent or project, so Memtend does not pass it on.
finding-git-tracked = Git tracks this memory folder, so the next commit in { $repository } can publish it, whatever .gitignore says. To keep the files and stop tracking them, run there: git rm -r --cached "{ $folder }". Earlier commits keep what they hold.
cli-move-widens = { $cause } Or add --widen.
cli-store-trusted = Trusted
cli-store-distrusted = No longer trusted
cli-store-mark-untrusted = not trusted
settings-trust = Trusted
settings-trust-store = Let agents be handed { $name }
merge-keeps-limits = If this text takes words from a fact that is dsh-only or limited to branches, the merged fact gets that limit too.
invalid-reattach-untrusted = { $value } is not trusted, and its notes would join a store that is. Trust it or hide it first.
invalid-reattach-hidden-namesake = { $value } is hidden, and the new project has another note of that name. Rename one of them first.
