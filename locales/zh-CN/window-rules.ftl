# Instruction files in the agent's view, and the dialog that makes a memory a rule.

rules-room = { $agent } 留给指令文件的空间
rules-memory = 记忆
rules-hook = Memtend 的钩子补充的内容

rules-promote = 设为规则
rules-where = 适用范围
rules-everywhere = 所有项目
rules-only-in = 仅限 { $project }
rules-other-project = 其他项目…
rules-text = 规则
rules-under = 放在这个标题下
rules-told = 从下一次对话起，{ $agents } 会读到它。
rules-archive = 归档说了这件事的 { $count } 条记忆
rules-go-ahead = 我明白了
