# History, locks
