## A file whose middle is left out

agents-middle = { $reader } 不会加载第 { $line } 至 { $last } 行。
agents-middle-unloaded = { $reader } 从第 { $line } 行起略去中间部分{ $count ->
    [0] 。
   *[other] ，看不到：{ $titles }
}
agents-resumes = { $reader } 从这里继续加载

## Injections

agents-schedule = { $left ->
    [endless] 直到停止
   *[other] 还剩 { $left } 次
}{ $every ->
    [1] {""}
   *[other] ，每 { $every } 轮一次
}
