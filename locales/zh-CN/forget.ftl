# Forget

invalid-undo-forget = 你的上一次更改是彻底遗忘，无法撤销。要撤销更早的更改，请在“动态”或“memtend log”中选择。
invalid-forget-relation = 关系无法单独彻底遗忘。请遗忘它两端的某个实体，或把它的文字当作一段文本来遗忘。
invalid-forget-choice = { $value } 不在含有这些文字的其他位置之列，因此未做任何更改。要整条遗忘，请把它和要遗忘的条目列在一起。

## The preview, in the window and the terminal

forget-earlier = 将从历史中清除的早期措辞
forget-drafts = 另有 { $count } 份未保存的草稿也会失去这些文字。
forget-proposals = 收件箱中等待处理的 { $count } 条提议里的这些文字会被清除。
forget-out-of-reach = 备份和智能体的对话记录不在 Memtend 的处理范围内。
forget-effect-remove_copy = 移除这份完全相同的副本
forget-effect-remove_alike = 移除这条几乎相同的内容
forget-effect-remove_successor = 连同这个条目现在的内容一起移除
forget-effect-blank = 抹去这里的这些文字，保留其余内容
forget-effect-blank_history = 抹去草稿和其他条目早期版本中的这些文字
forget-left = 可能仍留有这些文字的位置
forget-left-not_ticked = 未勾选
forget-left-variant = 大小写或排版不同，或位于链接中
forget-left-syntax = 抹去后智能体将无法读取
forget-left-read_only = Memtend 无法修改这个文件
forget-left-hidden = 已对 Memtend 隐藏
forget-left-other_file = 不是记忆文件，请自行编辑或删除
forget-left-file_name = 文件名中含有这些文字
forget-left-hard_link = 这个文件的硬链接中仍会保留
forget-left-unreadable = 无法搜索
forget-left-git = 提交记录中可能还有
forget-left-old_history = 已搁置的损坏历史，可以删除

## The command

cli-forget-ticked = 已勾选；用 --keep ID 保留某一项
cli-forget-unticked = 未勾选；用 --also ID 勾选某一项
cli-forget-untouched = 未勾选，保持原样
cli-forget-changed = 预览之后有智能体写入了这些文件，因此它们保持原样。请重新运行命令，查看现在会改动什么。

## The window

forget-text-command = 彻底遗忘一段文字…
forget-credential-command = 彻底遗忘这个凭据…
forget-intro = 只会改动这里显示的内容。此操作无法撤销。
forget-what = 要遗忘什么
forget-what-items = 整个条目（{ $count } 个）
forget-what-selection = 仅选中的文字
forget-field = 要遗忘的文字
forget-choices = 其他含有这些文字的位置
forget-lines = 将要改动的行
forget-nothing = Memtend 能改动的内容里都没有这段文字。文字必须完全一致。
forget-changed = 智能体刚刚写入了这些文件，因此它们保持原样。下面是现在会改动的内容。
forget-done-but = 已彻底遗忘，但仍有残留
activity-forgotten = 这次更改的内容已被彻底遗忘，无法查看或撤销。
