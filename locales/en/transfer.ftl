## Re-attaching, backing up, importing, and named homes.

operation-reattached = { $project } re-attached to { $folder }
operation-imported = { $file } imported

invalid-cancelled = Cancelled. Nothing was changed.
invalid-backup-over-memory = { $value } holds memory or Memtend’s own data, so a backup cannot replace it. Choose another file.
invalid-reattach-folder = { $value } is not another folder on this machine. Choose the one that the project is in now.
invalid-reattach-elsewhere = { $value } is another machine’s project. Re-attach it there.
invalid-reattach-no-place = Memtend can’t tell where { $value } would keep this folder’s memory. Start it in that folder once, then try again.
invalid-reattach-name = The name of { $value } is not valid text, so nothing was moved. Rename it, then try again.
invalid-backup-foreign = { $value } is not a Memtend backup.
invalid-backup-damaged = { $value } is cut short or damaged, so nothing was imported. Copy it again, or make a new backup.
invalid-backup-newer = { $value } was made by a newer Memtend. Update this one to import it.
invalid-backup-path = The backup names “{ $value }”, which is outside its stores, so nothing was imported.
invalid-backup-limit = A backup may hold at most { $total } MiB in { $files } files, and { $each } MiB in one. This one would be larger.
invalid-backup-name = Its file name would not be valid on other systems.
invalid-home-name = “{ $value }” cannot name a home: it is empty, or another home has it.
invalid-home-taken = { $value } overlaps your own home, or one that is listed already.
invalid-home-unreached = { $value } is empty or cannot be reached. Connect it, then add it.
invalid-home-empty = No agent keeps memory in { $value }. Choose a user’s home folder, or an agent’s own, such as .dsh.
invalid-home-unknown = There is no home called “{ $value }”.

finding-home-offline = The home “{ $name }” is offline: { $path } cannot be reached. Its memory is shown again when it returns.
finding-shared-key = Claude Code can’t tell these folders apart, so it gives all of them the same memory: { $folders }. It goes by the English letters and digits in a path. Rename one, or set autoMemoryDirectory in its .claude/settings.local.json.

backup-hidden = It is hidden in Settings.
backup-offline = It cannot be reached.
backup-gone = The folder that it was in has been moved or deleted.
backup-partial = No backup was made, because { $others ->
        [0] { $path }
        [one] { $path } and 1 other place
       *[other] { $path } and { $others } other places
    } would be missing from it. { $why }
backup-last-copy = { $path } was not replaced: it holds { $store }, which is no longer there, so it may be the only copy. Back up under another name.
backup-is-partial = This backup is partial: some memory could not be read.
backup-done = Backed up { $files ->
        [one] 1 file
       *[other] { $files } files
    } from { $stores ->
        [one] 1 store
       *[other] { $stores } stores
    }
transfer-skipped = Left out
transfer-credential-file = By its name it holds a credential.
transfer-tool-folder = It belongs to git or a package manager, and is not memory.
transfer-over-cap = This takes { $path } to { $used } { $unit ->
        [lines] lines
        [bytes] bytes
       *[other] characters
    }, and { $reader } allows { $cap }. Nothing is dropped, but the agent may not load it all or save more until you make room in Budget.

withheld-by-import = An import held this back, and no agent sees it until you approve it. { $why }
withheld-scan = It looks like a credential, or has wording that the agent would block or fail on.
withheld-forgotten = It holds text that you had Memtend forget.

import-no-place = { $owner } has no such store on this machine. Set it up or add its folder, then import again.
import-no-home = It belongs to the home “{ $name }”. Add or connect that home, then import again.
import-no-folder = It is kept inside { $folder }, which is not here. Put the project there, then import again.
import-held-back = Waits for you in the Inbox
import-adds = New: { $items }
import-changes = { $count ->
        [one] 1 item that is here already is updated.
       *[other] { $count } items that are here already are updated.
    }
import-nothing = There is nothing new to import.
import-skills-wait = Imported skills wait in the Inbox until you approve them.
import-projects = Projects
import-folder-unknown = folder not known
import-folder-missing = not on this machine
import-folder-made = a folder will be made for its notes
import-conflicts = Conflicts
import-side-current = Here now
import-side-imported = In the backup
import-keep-current = Keep mine
import-keep-imported = Take the backup’s
import-keep-both = Keep both

reattach-only-notes = Its folder holds its notes, but not the project
reattach-left-behind = { $path } stays in the old place. { $why }
reattach-no-counterpart = No agent would look for it in the new folder.
reattach-same-name = same name
reattach-same-remote = same git remote

transfer-stage-idle = Working…
transfer-stage-reading = Reading the stores…
transfer-stage-packing = Packing…
transfer-stage-unpacking = Checking the backup…
transfer-stage-comparing = Comparing with what is here…
transfer-stage-writing = Importing…
transfer-stage-undoing = Taking it back…

home-online = Online
home-offline = Offline
home-elsewhere = Another machine
home-here = This machine

pick-backup = Save the backup as
pick-import = Choose a backup
pick-project = Choose the folder that the project is in now
pick-prefix = Choose the folder that these projects are in now
pick-home = Choose a home folder, or an agent’s folder

cli-backup-exists = { $path } exists. Give another name, or --force to replace it.
cli-backup-partial = { $why } Mend that, or give --partial to save the rest to a new file.
cli-import-hint-held-back = Read one with memtend show ID, and let it in with memtend approve ID.
cli-import-bad-map = “{ $value }” is not OLD=NEW with two absolute paths.
cli-import-ask = Keep [m]ine, take the [i]mported one, or keep [b]oth?
cli-import-unanswered = { $count ->
        [one] 1 conflict needs
       *[other] { $count } conflicts need
    } an answer, so nothing was imported. Run it in a terminal to be asked, or give --prefer or --resolve.
cli-import-ask-folders = Notes are kept inside these projects, which are not here. Make their folders? Say no if you mean to clone them, and import again afterwards. [y/N]
cli-import-hint-map = Point projects at their folders with --map OLD=NEW.
cli-reattach-none = No project has moved away from its memory.
cli-reattach-no-guess = No folder that Memtend knows looks like this project.
cli-reattach-how = Move a project’s memory with: memtend reattach PROJECT FOLDER
cli-reattach-which = Say which folder { $project } is in now: memtend reattach PROJECT FOLDER
cli-home-none = There is only your own home. Add another with: memtend home add NAME FOLDER
cli-home-added = Added
cli-home-removed = Removed
cli-home-checked = checked { $time }
