### 笔记、移动和导出。

operation-moved = { $place }：移入 { $items }
operation-copied = { $place }：复制进 { $items }
operation-corrected = { $place }：更正 { $items }
operation-init = { $place }：创建笔记库

invalid-note-name = “{ $value }”不能用作笔记名。请用连字符连接的单词或一个中文短语，不含空格和 # | ( ) ? [ ] / \ : * " < > % `。
invalid-note-type = 这里没有“{ $value }”这种笔记类型。可用的类型：{ $types }。
invalid-note-reasons = { $value } 类型的笔记必须写明“为什么”和“怎么用”。请补全这两项，或换一种类型。
invalid-note-description = 这个笔记库的笔记必须有描述。
invalid-note-title = 标题为空。
invalid-same-store = 它已经在那里了。
invalid-project-folder = { $value } 不是文件夹。

remark-unlisted = 索引里没有这条笔记，智能体不会知道它。填写标题即可加入索引。
remark-cut = 它的“{ $key }”里有“#”却没有加引号，智能体可能只读到那里为止。

## 移动时带不走的内容

loss-text = 正文在那里会略有不同，请看下面的改动。
loss-description = 描述无法完整保留：“{ $value }”
loss-date = 日期 { $value } 不会保留。
loss-branches = 不再限于 { $value } 分支。
loss-dsh-only = 不再仅供 dsh 使用。
loss-git = 写入时所在的分支 { $value } 不会保留。
loss-label = 不再注明所属项目 { $value }。
loss-title = 标题“{ $value }”不会保留。
loss-type = 类型 { $value } 不会保留。
loss-hook = 索引里的那一行不会保留：“{ $value }”
loss-key = 这一项不会保留：{ $value }
loss-done = 完成时间 { $value } 不会保留。
loss-name = 在那里会改名为 { $value }。
loss-reasons = 那里的 { $value } 类型笔记应写明“为什么”和“怎么用”，这一条没有。
loss-already-there = 那里已有相同的条目，不会重复添加。
loss-links-out = 它指向 { $value } 的链接在那里会失效。
loss-links-in = 有 { $count } 条笔记链接到它，这些链接会失效。
loss-relations = 它与其他实体的 { $count } 条关系不会保留。

## 导出

export-archived = 已归档
export-due = { $value } 到期
export-week = { $from } 至 { $to } 这一周
export-empty-week = 那一周没有日志。
init-pick = 选择项目的文件夹

## 搜索

search-instead = 没有完全匹配的内容，以下是“{ $words }”的结果。
cli-found = { $count ->
    [0] 没有匹配的内容。
   *[other] { $count } 条结果
}
cli-found-more = 共 { $count } 条结果，以下是最相关的 { $shown } 条。调高 --limit 可以查看更多，--limit 0 列出全部精确匹配。
cli-exported = 已写入 { $path }
invalid-part = 这类条目没有“{ $value }”。请去掉它，或另选一个记忆库。
