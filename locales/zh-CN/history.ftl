# History, locks

operation-unreadable = 一次更改（其说明已损坏）
history-unread = 无法读取历史记录（{ $cause }），收件箱和动态可能不完整。
finding-history-missing = { $path } 处的历史记录已丢失，此前的更改无法再撤销或审阅。你的记忆文件未受影响。
finding-history-unreadable-rows = 有 { $count } 条关于收件箱条目、固定或推迟的记录无法读取。它们仍保存在历史记录中，但不会显示。
finding-history-unreadable-records = 历史记录中有 { $count } 条记录（例如某次更改的说明）已损坏。文件的各个版本未受影响。
finding-history-version-damaged = 此文件在历史记录中有 { $count } 个版本已损坏，无法恢复。文件本身及其他版本未受影响。
operation-uncompared = { $file } 有改动，但因之前的版本已损坏而无法还原
finding-lock-stuck = 进程 { $pid } 自 { $since } 起一直占用此锁，这里的内容因此无法更改。请结束该进程；如果它不是你的智能体，请删除此文件。
seen-hard-link = 有 { $count } 个文件（如 { $path }）原为硬链接，现已成为独立文件，其他名称下仍是旧内容。改用符号链接可保持共享。
preview-hard-link = 这个文件是硬链接。它会变成独立的文件，其他名字下仍是旧内容。
