### 窗口中的来源与对话。

origin-title = 来源与使用
origin-still-reading = 对话仍在读取中，稍后可能会显示更多内容。
origin-open = 打开对话
origin-use-unseen = { $count } 次对话中未见使用
origin-order-nothing = 使用情况只能从本机上的对话得知。
origin-order = 排序
origin-order-usual = 按项目和种类
origin-order-newest = 最新的在前
origin-order-oldest = 最旧的在前
origin-order-most_used = 最常用的在前
origin-order-used = 只看有使用记录的
origin-order-not_seen_used = 只看未见使用的

conversations-title = 对话
conversations-read = 读取智能体的对话
conversations-off-text = 关闭后会删除 Memtend 从对话中保留的全部内容。
conversations-announcement = Memtend 现在会读取你与智能体的对话，以显示每条记忆的来源。
conversations-understood = 知道了
conversations-turn-off = 关闭此功能
conversations-untitled = 对话
conversations-earlier = 更早的消息
conversations-later = 之后的消息
conversations-remember = 记住这段
conversations-copy-resume = 复制继续对话的命令
conversations-search = 搜索对话
conversations-search-placeholder = 你或智能体说过的词
conversations-project = 项目
conversations-agent = 智能体
conversations-time = 时间
conversations-any-project = 所有项目
conversations-any-agent = 所有智能体
conversations-any-time = 不限时间
conversations-since = { $count ->
    [1] 今天
   *[other] 最近 { $count } 天
    }
conversations-newest = 最新的 { $count } 次
