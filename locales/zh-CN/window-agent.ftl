settings-connect = 接入
connect-text = 接入后，智能体可以通过 Memtend 搜索你的全部记忆并提出修改，即使本窗口已关闭。只在这里浏览、核查或编辑记忆，则不必接入。
connect-clients = 智能体
connect-gives-hooks = 它可以搜索和保存记忆，会得知其他智能体记住的内容，也不会再把索引写得超出上限。
connect-gives = 它可以搜索和保存记忆。
connect-absent = 本机未找到
connect-connected = 已接入
connect-connect = 接入…
connect-disconnect = 断开…
connect-title-true = 接入 { $client }
connect-title-false = 断开 { $client }
connect-confirm-true = 接入
connect-confirm-false = 断开
connect-preview = 只会改动以下几行，之后可以撤销。
connect-remind = 提醒 Claude Code 保存学到的内容
connect-remind-text = 请它记录所做的工作，并提出新的记忆建议。
connect-remind-every =
    { $count ->
        [0] 从不
       *[other] 每 { $count } 次提问
    }
connect-policies = 已接入的智能体可以做什么
connect-policies-text = 这只约束它们通过 Memtend 进行的操作。未经询问直接写入的内容都会记在“动态”中，可以撤销。
inbox-proposed-add = { $client } 请求新增此条
inbox-proposed-change = { $client } 请求这样修改
inbox-proposed-archive = { $client } 请求归档此条
inbox-proposed-delete = { $client } 请求删除此条
