### `doctor` 与 `duplicates` 命令。

cli-doctor-issue = 问题
cli-doctor-info = 提示
cli-doctor-compact = （可用“memtend compact”腾出空间）
cli-doctor-alike = ……还有 { $count } 项同类发现（--all）
cli-doctor-total = { $issues ->
    [0] 没有问题
   *[other] { $issues } 个问题
}{ $remarks ->
    [0] 。
   *[other] ，另有 { $remarks } 条提示。
}
cli-doctor-hint = { $safe ->
    [0] 用“--apply ID”执行一项修复。
   *[other] 用“--fix”执行 { $safe } 项不丢内容的修复，其余用“--apply ID”。
}加上“--dry-run”可先预览。
cli-duplicates-total = { $count ->
    [0] 没有重复。
   *[other] 有 { $count } 组记忆内容重复。
}
cli-duplicates-repo-rule = 用一条适用于此仓库的规则取代它们
cli-duplicates-global-rule = 用一条适用于所有项目和智能体的规则取代它们
cli-no-such-fix = { $count ->
    [0] Memtend 无法自动修复 { $name }。列表中说明了你可以怎么做。
   *[other] { $name } 有 { $count } 种修复。请在 ID 后加冒号和不大于 { $count } 的编号。
}
cli-not-a-credential = 问题 { $name } 与凭据无关。
