### The Checkup screen, and its parts on Overview and in the Inbox.

nav-checkup = 核查
checkup-checking = 正在核查智能体记住的内容…
checkup-filter-doubtful = 有疑点的
checkup-filter-all = 所有未确认的
checkup-filter-later = 已推迟
checkup-progress = 已确认 { $confirmed } 条，共 { $count } 条
checkup-empty = { $filter ->
    [doubtful] 没有发现疑点
    [all] 已经全部看完了
   *[later] 没有推迟的条目
}
checkup-empty-text = { $filter ->
    [doubtful] 互相矛盾的记忆、已过的日期、已完成的工作和不存在的文件会出现在这里。
    [all] 一条记忆的文字改动后，它会回到这里。
   *[later] 推迟的条目会在这里等一周。
}
checkup-go-through = 逐条查看未确认的 { $count } 条

checkup-part = { $part ->
    [hook] 它在索引里的那一行
   *[other] 它的摘要
}
checkup-days-old = { $count ->
    [0] 今天写下
   *[other] { $count } 天前写下
}
checkup-months-old = { $count } 个月前写下
checkup-whole-text = “{ $name }”的全文
checkup-now = 现为 { $name }
checkup-confirmed-on = 你确认过：{ $day }
checkup-this-is-true = 这条是对的
checkup-side-is-true = { $side ->
    [1] 第一条是对的
   *[other] 第二条是对的
}
checkup-edit-the-other = 打开另一条，由你来修改
checkup-still-true = { $kind ->
    [conflict] 两条都对
    [duplicate] 全部保留
   *[other] 仍然属实
}
checkup-fix = 更正
checkup-rename = 改用新名字
checkup-take-out = 删去这句

checkup-merge = 合并
checkup-combine = 拼合全文
checkup-kept = 保留
checkup-keep-this = 保留这条
checkup-keep-next = 改为保留另一条
checkup-merged-text = 合并后的文字

checkup-start-found = { $projects ->
    [0] 共 { $count } 条记忆。
   *[other] { $projects } 个项目，共 { $count } 条记忆。
}
checkup-start-with = { $count ->
    [0] 没有发现疑点。
   *[other] 先从这 { $count } 条看起。
}
checkup-start-kind = { $kind ->
    [conflict] { $count } 处矛盾
    [expired] { $count } 条已过期
    [finished] { $count } 条已完成
    [gone] { $count } 条提到的东西已不存在
    [duplicate] { $count } 组重复
   *[other] { $count } 条从未读过
}
checkup-start = 开始核查
checkup-start-oldest = 从最旧的看起

checkup-disagrees-with = 它与另外 { $count } 处说法不一致
checkup-this-one = 这一条
checkup-keep-replacing = { $why ->
    [suggested] 批准
   *[other] 保留
}，并归档它取代的 { $count } 条
