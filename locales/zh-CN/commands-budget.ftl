cli-context-trust = 请先阅读这些笔记，再加上 --trust，让 Memtend 把它们交给你的智能体。
cli-compact-sizes = { $before } → { $after } { $unit }（目标 { $target }）
cli-config-key = “{ $name }”不是可以修改的设置。可修改的有：{ $keys }。
cli-config-value = “{ $name }”需要一个值。
cli-config-which = 多个配置档都启用了 Engramory（{ $profiles }），请用 --profile 指定一个。
