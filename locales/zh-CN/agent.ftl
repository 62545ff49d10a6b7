operation-queued = { $place }：{ $items }进入收件箱
operation-proposed = { $place }：收到对 { $items }的提议
operation-connected = 已将 { $client } 连接到 Memtend
operation-disconnected = 已断开 { $client } 与 Memtend 的连接
seen-next-start = { $client } 下次启动时生效。
invalid-reason = 建议需要附上理由。
invalid-no-command = 在本程序旁和 PATH 中都没有找到 memtend 命令。请先安装，再重新连接。
connect-bad-line = { $path } 第 { $line } 行无法解析，文件未作改动。请修正该行后重试。
connect-bad-shape = { $path } 的结构与预期不符，文件未作改动。请手动修改。
proposal-outdated = 这条提议已过时，因为那条记忆此后已被修改或删除。请拒绝，智能体可以重新提出。
proposal-add = 新增
proposal-change = 修改
proposal-archive = 归档
proposal-delete = 删除
policy-read = 只读
policy-propose = 先问我
policy-write = 直接写入
policy-writer = { $client } 直接写入，其余先问我
policy-none = 智能体无法通过 Memtend 修改{ $store }，因此无需设置权限。
policy-needs-writer = 只能有一个智能体不经询问直接写入{ $store }。请指定是哪一个。
cli-connect-ask = 确认修改？[y/N]
cli-remind-no-hooks = 只有 Claude Code 支持钩子，因此只能提醒它。
cli-reminding =
    { $count ->
        [0] 不再提醒 Claude Code 保存学到的内容。
       *[other] 每 { $count } 次提问提醒 Claude Code 保存一次学到的内容。
    }
cli-proposes-add = 请求新增
cli-proposes-change = 请求修改
cli-proposes-archive = 请求归档
cli-proposes-delete = 请求删除
connect-private = { $path } 中 Memtend 的条目含有“{ $what }”，它可能是密钥，不能留作撤销之用，因此未改动该文件。请先手动删去，再重试。
settings-moved-on = { $path } 此后改动太多，无法安全撤销，因此未作改动。请手动修改；要断开连接，可用“memtend connect --remove”。
context-why-garbled = 该文件不是 UTF-8 文本，智能体收到的是所示的乱码。
context-wrapper = 此外还有 { $agent } 自带的固定说明，这里未显示也未计入：约 { $characters } 个字符，合 { $tokens } 个 token。
context-wrapper-unmeasured = 此外还有 { $agent } 自带的固定说明，这里未显示也未计入，其长度未知。
