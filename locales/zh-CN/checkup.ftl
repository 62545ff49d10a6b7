## Why something is in doubt

doubt-differing = 一条说 { $first }，另一条说 { $second }
doubt-opposite = 两条的说法正好相反
doubt-own-summary =
    { $part ->
        [hook] 索引里的那一行与正文不一致
       *[other] 摘要与正文不一致
    }
doubt-expired = 它只到 { $day } 为止，而那天已经过了
doubt-gone =
    { $sort ->
        [script] package.json 里已经没有脚本 { $name }
        [branch] 分支 { $name } 已不存在
        [tag] 它只适用于分支 { $name }，而该分支已不存在
       *[file] { $name } 已不存在
    }
doubt-renamed = { $name } 已改名为 { $now }
doubt-gone-more = { $first }，它提到的另外 { $count } 处也不在了
doubt-merged = 它说 { $name } 还没完成，其实已经合并
doubt-status-done = 它说工作还没完成，但自己的状态写着已完成
doubt-all-ticked = 它说工作还没完成，但 { $count } 个步骤都已勾选
doubt-duplicate = { $count } 条记忆说的是同一件事
doubt-repeated = { $count } 个项目里都记着同一件事
doubt-unread = 在 { $count } 次对话中列出过，从未被打开
doubt-unconfirmed = 没有发现疑点，但你还没确认过

doubt-kind-conflict = 矛盾
doubt-kind-expired = 已过期
doubt-kind-finished = 已完成
doubt-kind-gone = 已不存在
doubt-kind-duplicate = 重复
doubt-kind-unread = 从未读过
doubt-kind-unconfirmed = 尚未确认

## What an answer would do

outcome-archive = 归档{ $other }
outcome-correct = 把{ $other }里的 { $old } 改为 { $new }
outcome-correct-once = 把{ $other }里的这处 { $old } 改为 { $new }，其他地方的 { $old } 不变
outcome-take-out = 从{ $other }里删去那句话
outcome-everywhere = { $outcome }，对所有项目生效
outcome-the-other = 另一条
outcome-named = “{ $name }”
outcome-own-part =
    { $part ->
        [hook] 索引那一行
        [description] 摘要
       *[text] 正文
    }

operation-confirmed = { $place }：确认 { $items }
operation-replaced = { $first }，并归档它取代的 { $count } 条

invalid-confirm = 只能确认正在使用的笔记、事实和指令。
invalid-answer = 这个疑点不能这样处理，请直接编辑该条目。

## The command

cli-checkup-commit = { $hash }（{ $day }）：{ $subject }
cli-checkup-total = 共 { $count } 个疑点。{ $memories } 条笔记和事实中，你已确认 { $confirmed } 条。
cli-checkup-next = 用 `memtend confirm ID`、`memtend edit ID` 或 `memtend archive ID` 处理。两条互相冲突时，归档错的那一条。
cli-checkup-all = `memtend checkup --all` 会从最旧的开始列出其余条目。
cli-contradicts = 与 { $ids } 矛盾
