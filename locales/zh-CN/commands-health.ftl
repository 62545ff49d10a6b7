### `doctor` 与 `duplicates` 命令。

cli-doctor-issue = 问题
cli-doctor-info = 提示
cli-doctor-compact = （可用“memtend compact”腾出空间）
cli-doctor-total = { $issues ->
    [0] 没有问题
   *[other] { $issues } 个问题
}{ $remarks ->
    [0] 。
   *[other] ，另有 { $remarks } 条提示。
}
cli-doctor-hint = { $safe ->
    [0] 用“--apply FINDING”执行一项修复。
   *[other] 用“--fix”执行 { $safe } 项不丢内容的修复，其余用“--apply FINDING”。
}加上“--dry-run”可先预览。
cli-duplicates-total = { $count ->
    [0] 没有重复内容。
   *[other] 共 { $count } 组。可用“--apply FINDING”或“--merge KEEP OTHER…”合并。
}
cli-no-such-fix = “{ $name }”不对应任何修复。每个问题的修复编号列在它的 id 旁边。
cli-not-a-credential = 问题 { $name } 与凭据无关。
