activity-who = 改动者
activity-anyone = 所有改动者
activity-actor-person = 你
activity-actor-outside = 智能体或其他程序
activity-actor-agent = 智能体（通过 Memtend）
activity-routine = 日常记录
activity-routine-text = 同时列出日志、新的建议和便笺的自动保存
activity-new = 上次查看后的新改动
activity-undone = 已撤销
activity-alarming = 大量丢失
activity-alarming-text = 大量内容被一次性删除。撤销这次改动即可全部找回，之后写入的内容也会保留。
activity-no-files = 没有文件被改动。这个决定只记在 Memtend 里。
activity-empty = 还没有改动
activity-empty-text = 智能体记忆的每一次改动都会列在这里，无论是你做的还是它们做的，都可以撤销。
activity-empty-filter = 没有符合上方筛选条件的改动。

## Changes

activity-item-added = 新增
activity-item-removed = 移除
activity-item-same = 修改
activity-file-added = 新文件
activity-file-removed = 文件已移除
activity-exact = { $count } 个文件的逐行改动

## Going back

activity-undo = 撤销这次改动
activity-bring-back = 找回
activity-restore-before = 恢复修改前的内容
activity-versions = 历史版本
activity-versions-of = “{ $title }”的历史版本
activity-no-versions = 自 Memtend 第一次见到它以来，它没有变过。
activity-rewind = 回到这次改动之前…
activity-rewind-title = 回退{ $store }
activity-rewind-text = 其中的全部内容将回到 { $time } 那次改动之前的样子。回退本身也可以撤销。
activity-rewind-nothing = 它已经和当时一样了。
activity-rewind-confirm = 回退
activity-conflict-title = 这段文字后来又改过
activity-conflict-text = 撤销会覆盖后来的改动。请选择保留哪一个，其余部分都会照常撤销。
activity-conflict-current = 现在的内容
activity-conflict-wanted = 撤销后的内容
activity-conflict-keep-current = 保留现在的内容
activity-conflict-keep-wanted = 放回原来的内容
