## Operations

operation-synced = Synced with { $machine }
operation-sync-off = Sync turned off
operation-sync-excluded = Left out of sync

## How it stands

sync-status-worked = Synced at { $time }
sync-status-partly = Partly synced at { $time }
sync-status-failed = Not synced. { $why }
sync-status-not-yet = Sync is on, and has not run yet
sync-rewound = The remote has lost some of its history. Nothing is deleted here, and whatever it lacks is sent again.
sync-has-hidden = Some of what you hid had already been sent. It no longer syncs, but the remote still has it. To be rid of it, sync every machine and then delete the remote’s branch “memtend”.
sync-remote-in-use = This repository already has other branches. Make sure that it is private and yours alone: whoever can read it will be able to read your memory.

## Why a round or a set-up stops

sync-is-off = Sync is not set up on this machine. Enter a private git remote in Settings, or run `memtend sync setup REMOTE`.
sync-no-git = Sync needs git, and it is not installed.
sync-git-failed = Git says: { $cause }
sync-not-let-in = The remote did not let you in, and Memtend never asks for a password. Reach it once with git in a terminal, using ssh-agent or a credential helper. Git says: { $cause }
sync-no-answer = The remote did not answer in time.
sync-busy = A round of sync is under way. Try again when it has finished.
sync-keeps-moving = Other machines kept changing the remote. Nothing is lost, and the next round will try again.
sync-newer-format = A newer Memtend has written to this remote, or its memtend.json is damaged. Update Memtend on this machine. Nothing was changed.
sync-clone-damaged = Memtend’s copy of the remote was damaged, and has been cleared. The next round fetches it again.
sync-file-damaged = { $path } cannot be read ({ $cause }). Delete it to start again; no memory is lost by that.
sync-remote-invalid = That is not a git remote. Enter a URL, an ssh address or a folder.
sync-remote-password = That address holds a password or a token, which Memtend will not store. Leave it out, and use ssh or a git credential helper.
sync-remote-is-code = That is where the code of { $project } is kept, and whoever clones it would get your memory. Use a private repository of its own.
sync-remote-inside = That is inside { $path }, which agents work in and which may be published. Keep the repository somewhere else.
sync-no-such-folder = No store or project syncs under “{ $name }”. Give a folder from the list that `memtend sync status` or `memtend sync setup` shows, or its start, such as global/claude.
sync-inside-excluded = All of { $name } is left out. Include that first.

## What stays on this machine

sync-stays-agent = { $agent } makes these files again from its own records, so a copy would not last.
sync-stays-local = It is about the folders and conversations of this machine.
sync-stays-not-started = It arrives once you have started { $agent } in this project on this machine.
sync-stays-own-sync = { $agent } syncs this store itself, so Memtend leaves it alone.
sync-stays-tracked = Its project’s repository carries it.
sync-stays-not-global = Only the instruction files in an agent’s own folder sync.
sync-stays-twin = Another store on this machine already syncs under this name. Pair its project by hand to sync both.
sync-stays-wipe = Some of its items would be deleted, so it waits for your answer in the Inbox.
sync-stays-link = It is a link, and what it leads to is left alone.
sync-stays-damaged = It is damaged, here or on the remote, so it is left alone.
sync-stays-declined = You rejected another machine’s version of it. You are asked again when it changes on either.
sync-stays-name = “{ $name }” does not belong in this store, so it is left alone.
sync-stays-credential = What looks like a credential ({ $masked }) stays on this machine, with the text around it.
sync-stays-tells-of-hidden = It has a line about a hidden note, so it stays on this machine.

## In the inbox

sync-waits-conflict = This was changed both here and on { $machine }. Agents here use your version until you take theirs or keep yours.
sync-waits-deleted_here = This was deleted or archived here, and changed on { $machine }. Take theirs to bring it back, or keep yours to remove it there too.
sync-waits-deleted_there = This was changed here, and deleted or archived on { $machine }. Take theirs to remove it, or keep yours to send it back.
sync-waits-approval = This comes from { $machine }. Agents obey skills and rules, so none here sees it until you approve it. Rejecting it changes nothing there.
sync-waits-scan = This comes from { $machine }, and was held back: it has a credential, hidden or garbled characters, or wording that an agent would block. Rejecting it changes nothing there.
sync-waits-forgotten = This comes from { $machine }, and holds text that you had Memtend forget. To be rid of it, forget it on { $machine } and then here. Rejecting it changes nothing there.
sync-waits-wipe_here = This store is missing, or has lost much of what it held, so it has stopped syncing. Approve to delete these items on your other machines too, or reject to bring them back.
sync-waits-wipe_there = This store has lost much of what it held on { $machine }, so it has stopped syncing. Approve to delete these items here too, or reject to keep them and send them back.
sync-waits-undone = You undid a sync, which removed these items from this machine. Your other machines still have them, and this store has stopped syncing. Approve to delete them there too, or reject to bring them back.
sync-came-from = This came from { $machine }, where nobody has reviewed it yet. What you decide counts there too.
sync-forgotten-there = You had this forgotten on { $machine }. It has been removed here, but this machine’s history still holds it until you forget it here too.
forget-left-sync_remote = The history of the remote that you sync through, if the words were ever sent. A machine that still uses them deletes them and asks you to forget them there. On one that deleted them earlier, forget them yourself

## What a round did

sync-counts = { $sent } sent, { $received } received
sync-would = { $sent } to send, { $received } to receive
sync-in-step = Everything is up to date.
sync-waiting = { $count ->
    [one] 1 thing waits for you in the Inbox.
   *[other] { $count } things wait for you in the Inbox.
}
sync-will-wait = { $count ->
    [one] 1 thing will wait for you in the Inbox.
   *[other] { $count } things will wait for you in the Inbox.
}
sync-excluded = Excluded
sync-stores = Stores
sync-stays = Left alone
sync-unpaired = Projects with no git remote, which stay here until you pair them
sync-absent-projects = Projects that are not on this machine yet
sync-absent-stores = Stores that have no place on this machine yet
sync-remote = Remote
sync-machine = This machine
sync-unencrypted = Memory is kept there as plain text, so the repository must be private.
cli-sync-confirm = Sync these through { $remote }? [y/N]
cli-sync-off = Sync is off. No memory was changed, here or on the remote.
cli-sync-pair-hint = Pair one with `memtend sync pair NAME --project DIR`, under the same name on each machine.
cli-sync-exclude-hint = To leave one out, add `--exclude FOLDER`.
cli-sync-chosen = Saved. It counts from the next round.
cli-sync-stays = { $count ->
    [one] 1 file is not fully synced. `memtend sync status` says why.
   *[other] { $count } files are not fully synced. `memtend sync status` says why.
}
cli-sync-not-all = { $count ->
    [one] 1 conflict or large deletion was left waiting. Name its id to answer it.
   *[other] { $count } conflicts or large deletions were left waiting. Name their ids to answer them.
}
cli-sync-asks-to-forget = forget it here too
cli-sync-wipe = large deletion

## An agent's own sync

sync-waits-own_sync = { $agent }’s sync could not merge this entry, so no agent sees either version until you choose. Choosing a side that deleted it keeps it deleted.
finding-sync-garbled = The entry on line { $line } has garbled characters (�). Memory Evolve’s sync does this to text that is not ASCII, in files from about 30 KiB. Retype them, or take them from Activity.
finding-sync-left-behind = When this project joined Memory Evolve’s sync, its earlier memory was left in { $path }, where the agent no longer reads it. Move what you still want to the project.
finding-sync-unrelated = This machine and the branch { $branch } were each set up on their own, so Memory Evolve refuses to sync them. Back up, then join the branch again from an empty folder, or turn its sync off and use Memtend’s.
finding-sync-other-origin = The git remote of Memory Evolve’s global memory is no longer the one that its PROVENANCE names, so it may be sent to a repository that you did not choose for it. Set up its global sync again.
tray-sync-failed = Not synced: see why in Settings
cli-why-conflict = conflict
cli-review-conflict = A conflict: approve to take theirs, or reject to keep yours
sync-side-here = On this machine
sync-side-there = On the other machine
sync-side-deleted = (deleted)
