### 技能。

skill-flaw-yaml = 有些智能体会跳过这个技能：头部不是有效的 YAML（{ $cause }）。
skill-flaw-nested = { $agent } 会跳过它：只会在第一层文件夹中查找技能。
skill-state-broken = { $path } 不是 Memory Evolve 写的那种列表，因此没有改动它。请修复或删除该文件。
invalid-skill-name = “{ $value }”不能用作技能文件夹的名称。
invalid-skill-folder = { $value } 不是文件夹。
skill-state-on = 已启用
skill-state-off = 已停用
skill-state-skipped = 被跳过
skill-state-shadowed = 被覆盖
skill-custom = 自定义文件夹
skill-twin = “{ $folder }”中的技能与它同名，智能体可能加载其中任何一个。请给其中一个改名。
skill-shadowed = { $agent } 会改为加载“{ $place } · { $source }”中的同名技能。
skill-shadowed-in = { $count ->
    [0] 在 { $place } 中，会改为加载该项目自己的同名技能。
   *[other] 在 { $place } 和另外 { $count } 个项目中，会改为加载项目自己的同名技能。
}
skill-no-switch = { $agent } 不支持启用或停用项目自带的技能。请改为编辑或删除它。
skill-pick-folder = 添加技能文件夹
skill-folder-fixed = { $agent } 总是会加载 { $path }。只有自定义文件夹可以移除。
skill-folder-not-taken = 加载 { $path } 的智能体不支持添加其他技能文件夹。
skill-folder-overlaps = 该文件夹与 { $agent } 已在加载的 { $path } 重叠。
operation-enabled = { $place }：启用 { $items }
operation-disabled = { $place }：停用 { $items }
operation-skill-folder-added = 已添加技能文件夹“{ $folder }”，重启 { $agent } 后生效
operation-skill-folder-removed = 已移除技能文件夹“{ $folder }”，重启 { $agent } 后生效
cli-skills-empty = 没有可显示的技能。
cli-skill-files = 文件
cli-no-such-skill = 没有名为“{ $name }”的技能。用“memtend skill”可以列出全部技能。
cli-no-such-skill-file = 该技能没有文件“{ $name }”。
cli-skill-no-taker = 你的智能体都不支持自定义技能文件夹。
cli-skill-which-agent = 请用 --for 指明由哪个智能体加载：{ $agents }。
