settings-backup = Backup

backup-title = Back up and import
backup-name = Back up
backup-text = Saves all your memory and skills in one file, which only you can read. Settings, credential files and conversations are left out.
backup-button = Back up…
backup-partly = Back up the rest
import-name = Import
import-text = Merge a backup into this machine. You see what it would do first, and one undo takes it back.
import-button = Import…
import-title = Import a backup
import-made = Backup of { $time }
import-confirm = Import
import-where = Where the projects are
import-prefix-found = { $found } of { $count ->
        [one] 1 project
       *[other] { $count } projects
    } found here
import-prefix-from = Was { $folder }
import-prefix-change = Change…
import-make-folders = Make missing project folders
import-make-folders-text = Some notes are kept inside their project’s folder. Turn this off if you mean to clone the project first, and import again afterwards.
import-for-all = For all
import-unanswered = { $count ->
        [one] 1 conflict needs
       *[other] { $count } conflicts need
    } an answer
import-anyway = Import anyway
import-details = What changes

reattach-section = Moved projects
reattach-none = Every project’s folder is where its memory expects it. If you rename or move one, it shows up here.
reattach-gone = Its folder is gone
reattach-unknown = Its folder is not known
reattach-button = Re-attach…
reattach-title = Re-attach { $project }
reattach-text = Agents find a project’s memory by its folder. Choose where it is now, and the memory follows.
reattach-where = Where is it now?
reattach-looking = Looking for it…
reattach-no-guess = No folder has its name or its git remote.
reattach-choose = Choose a folder…
reattach-confirm = Re-attach
reattach-what = What moves
reattach-nothing = All of its memory is kept inside the folder, and has moved with it.
reattach-done = { $project } is re-attached

homes-title = Other home folders
homes-text = Add a WSL distribution, a mounted server or an agent’s second folder. Its memory is listed beside your own, under the name that you give it.
homes-add = Add a home…
homes-add-title = Add a home
homes-name = Name
homes-elsewhere = It belongs to another machine
homes-elsewhere-text = Memtend then does not look for its projects’ folders on this computer. This always holds for a whole user’s home, and on a network disk.
homes-confirm = Add
homes-stores = { $count ->
        [one] 1 store
       *[other] { $count } stores
    }
homes-checked = Last checked { $time }
