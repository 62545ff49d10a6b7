### 与对话有关的命令。

cli-conversations-not-read = 部分对话未能读取。{ $cause }
cli-conversations-found = { $count ->
    [0] 没有匹配的对话。
   *[other] 共 { $count } 次对话。用“memtend conversations show TURN”查看。
    }
cli-conversations-more = 以上是最新的 { $count } 次匹配的对话。用 --limit 0 输出全部。
cli-conversations-show = 查看这次对话：
