# History, locks

operation-unreadable = A change whose description is damaged
history-unread = The history cannot be read ({ $cause }), so the Inbox and Activity may be incomplete.
finding-history-missing = The history at { $path } went missing, so earlier changes can no longer be undone or reviewed. Your memory files are untouched.
finding-history-unreadable-rows = { $count ->
        [one] One record of what waits in the Inbox, is pinned or was put off cannot be read. It is kept in the history, but not shown.
       *[other] { $count } records of what waits in the Inbox, is pinned or was put off cannot be read. They are kept in the history, but not shown.
    }
finding-history-unreadable-records = { $count ->
        [one] One of the history’s records, such as the description of a change, is damaged. No version of a file is affected.
       *[other] { $count } of the history’s records, such as descriptions of changes, are damaged. No version of a file is affected.
    }
finding-history-version-damaged = { $count ->
        [one] One version of this file is damaged in the history, and cannot be restored. The file itself and its other versions are not affected.
       *[other] { $count } versions of this file are damaged in the history, and cannot be restored. The file itself and its other versions are not affected.
    }
operation-uncompared = { $file } changed, and cannot be put back because its earlier version is damaged
finding-lock-stuck = Process { $pid } has had this memory locked since { $since }, so none of it can be changed. End that process, or delete this file if the process is not your agent.
seen-hard-link = { $count ->
        [one] { $path } was a hard link. It is now a separate file, and its other names keep the old text; a symbolic link would stay shared.
       *[other] { $count } files, such as { $path }, were hard links. They are now separate files, and their other names keep the old text; symbolic links would stay shared.
    }
preview-hard-link = This file is a hard link. It will become a separate file, and its other names will keep the old text.
