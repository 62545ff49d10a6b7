### Hermes Agent。

advice-hermes-approval = 如果希望它先征求同意，请在它的 config.yaml 中，于“memory”和“skills”下分别设置“write_approval: true”。
finding-hermes-bad-config = 无法读取 Hermes 的设置（{ $cause }），因此显示的是默认上限。
finding-hermes-bad-pending = 此文件本应是一项等待批准的更改，但 Hermes 读不懂它。Memtend 不会改动它。
finding-hermes-drift = 文件的空白与 Hermes 的写法不一致，智能体无法替换或删除条目。在 Memtend 中做任何修改都会顺带修正。
finding-hermes-long-entry = 第 { $line } 行的条目本身就超过了 { $cap } 个字符的上限，Hermes 不会再修改这个文件。请缩短它。
finding-hermes-blocked = Hermes 认为“{ $found }”像是提示词注入，因此不会把第 { $line } 行的条目交给模型。请换个说法。
hermes-threat = Hermes 认为“{ $found }”像是提示词注入，不会把这段文字交给模型。请换个说法。
hermes-foreign = Memtend 不认识这种更改，只有 Hermes 能执行。请到 Hermes 中批准，或在这里拒绝。
hermes-stale-gone = 已不再适用：含有“{ $text }”的条目已被修改或删除。
hermes-stale-several = 已不再适用：“{ $text }”现在出现在不止一处。
hermes-stale-off = 已不再适用：Hermes 的设置关闭了“{ $text }”。
hermes-stale-skill = 已不再适用：没有名为“{ $text }”的技能。
hermes-stale-file = 已不再适用：该技能没有文件 { $text }。
hermes-stale-passage = 文件中没有“{ $text }”这段文字。请拒绝，或到 Hermes 中批准（它可能改用相似的段落）。
hermes-stale-pinned = “{ $text }”已在 Hermes 中固定，智能体不能删除它。
hermes-config-by-hand = 修改 { $path } 会牵动其他设置。请自行编辑其中的“skills.{ $key }”。
hermes-skill-support = Hermes 会跳过它：它位于另一个技能的辅助文件之中。
hermes-skill-system = Hermes 在这台电脑上会跳过它：它只适用于 { $systems }。
hermes-skill-channels = Hermes 的设置在 { $channels } 上关闭了它。
