settings-connect = 接入
connect-text = 接入后，智能体通过 Memtend 读写记忆，即使本窗口已关闭。它提议，你决定。
connect-clients = 智能体
connect-gives-hooks = 记忆工具；每次对话开始时提供你的记忆；在索引超出上限前拦截
connect-gives = 记忆工具
connect-absent = 本机未找到
connect-connected = 已接入
connect-connect = 接入…
connect-disconnect = 断开…
connect-title-true = 接入 { $client }
connect-title-false = 断开 { $client }
connect-confirm-true = 接入
connect-confirm-false = 断开
connect-preview = 只会改动以下几行，之后可以撤销。
connect-remind = 提醒 Claude Code 回顾
connect-remind-text = 请它写下日志，并把学到的内容提交为建议。
connect-remind-every =
    { $count ->
        [0] 从不
       *[other] 每 { $count } 次提问
    }
connect-policies = 已接入的智能体可以做什么
connect-policies-text = 直接写入的内容都会记在动态中，可以随时撤销。
inbox-proposed-add = { $client } 请求新增此条
inbox-proposed-change = { $client } 请求这样修改
inbox-proposed-archive = { $client } 请求归档此条
inbox-proposed-delete = { $client } 请求删除此条
