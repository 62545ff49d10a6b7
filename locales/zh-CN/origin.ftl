### 记忆的来源、使用情况和对话。命令行和窗口都会用到。

origin-day = 于 { $day }
origin-day-in = 于 { $day } 在 { $project }
origin-learned = { $manner ->
    [background] { $agent } { $occasion } 在后台保存了这条记忆
    [after_web] { $agent } { $occasion } 刚读过网页后记下了这条记忆
   *[turn] { $agent } { $occasion } 记下了这条记忆
    }{ $prompt ->
    [known] ，此前你说：
   *[unknown] 。
    }
origin-changed = { $manner ->
    [background] { $agent } { $occasion } 在后台最后一次修改了它
    [after_web] { $agent } { $occasion } 刚读过网页后最后一次修改了它
   *[turn] { $agent } { $occasion } 最后一次修改了它
    }{ $prompt ->
    [known] ，此前你说：
   *[unknown] 。
    }
origin-made-change = { $agent } { $manner ->
    [background] 在后台
    [after_web] 刚读过网页后
   *[turn] 在一次对话中
    }做了这项改动{ $prompt ->
    [known] ，此前你说：
   *[unknown] 。
    }
origin-conversation = 对话 { $conversation }
origin-unknown = 本机上没有对话能说明它的来源。
origin-lost = 它来自对话 { $conversation }，但 Memtend 在本机上找不到该对话。
origin-kept = 那次对话已不在本机上，以上内容由 Memtend 保留。
origin-expires = { $agent } 将在 { $day } 或之后删除这次对话。Memtend 会保留引出记忆的那些话。
origin-resume = 继续这次对话：
origin-age = { $source ->
    [file] 其文件最后修改于 { $day }，它本身可能更早。
    [history] 首次见于 { $day }。
   *[other] 写于 { $day }。
    }

origin-use-loaded = 加载 { $count } 次
origin-use-recalled = 召回 { $count } 次
origin-use-read = 读取 { $count } 次
origin-use-cited = 引用 { $count } 次
origin-use-last = 最近一次在 { $day }
origin-use-over = 依据 { $count } 次对话
origin-use-none = { $count ->
    [0] 本机上没有对话可以说明它是否被用到。
   *[other] 在 { $count } 次对话中未见使用，不过智能体并不记录每一次使用。
    }

conversations-progress = 正在读取 { $count } 次对话… { $percent }%
conversations-speaker = { $speaker ->
    [person] 你
   *[agent] { $agent }
    }
conversations-forgotten = （已遗忘）
conversations-count = { $count } 次对话
conversations-deleted-after = { $agent } 会在 { $count } 天后删除对话。
conversations-never-deleted = { $agent } 不会删除对话。
conversations-kept = { $count ->
    [0] 你的话引出一条记忆后，只要这条记忆还在，Memtend 就会保留那段话的开头。
   *[other] Memtend 保留着引出 { $count } 条记忆的那些话，记忆在多久就保留多久。
    }
conversations-private = 对话只在本机读取，不会被改动，也不会交给任何智能体。

invalid-conversation-gone = 那次对话已不在本机上。
invalid-conversations-off = 当前不读取对话。可在“设置”中开启，或运行“memtend conversations on”。

budget-why-used = { $count ->
    [0] 今天用过
   *[other] 最近一次使用在 { $count } 天前
    }
