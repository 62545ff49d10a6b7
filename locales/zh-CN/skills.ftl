### 技能。

skill-flaw-yaml = 严格的智能体会跳过它：头部不是有效的 YAML（{ $cause }）。
skill-flaw-nested = { $agent } 会跳过它：只会在第一层文件夹中查找技能。
skill-state-broken = { $path } 不是 Memory Evolve 写的那种列表，因此没有改动它。请修复或删除该文件。
invalid-skill-name = “{ $value }”不能用作技能文件夹的名称。
