# History, locks

operation-unreadable = A change whose description is damaged
history-unread = The history cannot be read ({ $cause }), so the Inbox and Activity may be incomplete.
finding-history-missing = The history at { $path } went missing, so earlier changes can no longer be undone or reviewed. Your memory files are untouched.
finding-history-unreadable-rows = { $count ->
        [one] One record of what waits in the Inbox, is pinned or was put off cannot be read. It is kept in the history, but not shown.
       *[other] { $count } records of what waits in the Inbox, is pinned or was put off cannot be read. They are kept in the history, but not shown.
    }
finding-history-unreadable-records = { $count ->
        [one] The history’s description of one change or store is damaged. No version of a file is affected.
       *[other] The history’s descriptions of { $count } changes or stores are damaged. No version of a file is affected.
    }
finding-history-version-damaged = { $count ->
        [one] One version of this file is damaged in the history, and cannot be restored. The file itself and its other versions are not affected.
       *[other] { $count } versions of this file are damaged in the history, and cannot be restored. The file itself and its other versions are not affected.
    }
