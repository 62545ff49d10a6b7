inbox-approve =
    { $rows ->
        [saved] 保留
        [mixed] 批准并保留
       *[suggested] 批准
    }
inbox-reject =
    { $rows ->
        [saved] 还原
        [mixed] 拒绝并还原
       *[suggested] 拒绝
    }
inbox-move = 移动
inbox-move-to = 保存到…
inbox-moved = 批准后保存到这里
inbox-later = 稍后再说（一周后）
inbox-branches = 限定分支…
inbox-branches-title = 添加或移除分支…
inbox-every-branch = 所有分支
inbox-replace = 替换
inbox-replace-this = 替换“{ $title }”
inbox-replace-text = 批准这条建议，并归档此条目
inbox-clear = 拒绝 { $count } 条重复建议
inbox-clear-text = 拒绝所有已记住或曾被你拒绝的建议

## Filters

inbox-filter-all = 全部
inbox-filter-suggestions = 建议
inbox-filter-skills = 技能
inbox-filter-saved = 已保存
inbox-filter-redundant = 已记住或曾被拒绝
inbox-filter-later = 稍后再说

## Rows and their detail

inbox-kind-skill = 技能
inbox-kind-suggestion = 建议
inbox-why-added = 已新增
inbox-why-changed = 已修改
inbox-why-renamed = 已改名
inbox-why-archived = 已归档
inbox-why-deleted = 已删除
inbox-saved-added = 已保存
inbox-saved-changed = 已被修改
inbox-saved-renamed = 已被改名
inbox-saved-archived = 已被归档
inbox-saved-deleted = 已被删除
inbox-saved-added-text = 这条内容未经询问就已保存并生效。还原会将它移除。
inbox-saved-changed-text = 这条内容未经询问就被修改了。还原会放回原来的文字。
inbox-saved-renamed-text = 这条内容未经询问就被改名了。还原会恢复它原来的名称和文字。
inbox-saved-archived-text = 这条内容未经询问就被归档，已不再生效。还原会将它放回原处。
inbox-saved-deleted-text = 这条内容未经询问就被删除了。还原会将它找回，保留则维持删除。
inbox-known = 已记住
inbox-known-text = 相同的内容已经记住了。
inbox-secret = 含凭据
inbox-other-fields = 其他字段
inbox-rejected-before = 曾被拒绝
inbox-rejected-before-text = 你之前拒绝或移除过相同的内容。
inbox-came-back = 再次出现
inbox-came-back-text = 你之前移除或更正过这段内容，它又被保存了回来。
inbox-hits = 已建议 { $count } 次
inbox-reason = 理由：
inbox-alike = 相似的记忆
inbox-likeness = { $percent }%
inbox-change = 将写入的改动

## Nothing to show

inbox-empty = 没有等你处理的事
inbox-empty-text = 智能体保存、修改或删除的内容会列在这里，由你决定保留还是撤销。它们请求保存的内容也会在这里等你批准。
inbox-empty-filter = 没有这一类待处理的内容
inbox-empty-filter-text = 收件箱的其余内容被筛选条件隐藏了。
inbox-show-later = 查看 { $count } 项稍后再说的内容
inbox-how-agents-save = 各智能体如何保存记忆
