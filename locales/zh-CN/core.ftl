### What the core says, to the window, the tray and the commands alike.

verbatim = { $text }
place-global = 全局
place-several = 多处
any-agent = 你的智能体

## Stores

store-about_you = 关于你
store-global_facts = 全局事实
store-project_facts = 项目事实
store-notes = { $owner } 笔记
store-graph = 知识图谱
store-project_log = 项目日志
store-daily_log = 每日日志
store-life_todos = 生活待办
store-work_todos = 工作待办
store-project_todos = 项目待办
store-daily_todos = 每日待办
store-todo_archive = 已归档的待办
store-suggestions = 建议
store-pending_skills = 待审技能
store-skills = { $owner } 技能
store-instructions = 指令文件
store-scratch = 便笺
store-settings = 智能体设置
store-labelled = { $name }（{ $label }）

## Counts

count-note = { $count } 条笔记
count-fact = { $count } 条事实
count-entity = { $count } 个实体
count-skill = { $count } 个技能
count-suggestion = { $count } 条建议
count-todo = { $count } 项待办
count-log = { $count } 条日志
count-instructions = { $count } 个指令文件
count-index = { $count } 份索引
count-scratch = 便笺
count-item = { $count } 项
unit-lines = 行
unit-bytes = 字节
unit-utf16_units = 字符
unit-characters = 字符
gauge-label = { $place } · { $used }/{ $cap } { $unit }
size-after = { $place } · { $store }：{ $before } → { $after }

## Operations

operation-added = { $place }：新增 { $items }
operation-changed = { $place }：更改 { $items }
operation-edited = { $place }：编辑 { $items }
operation-deleted = { $place }：删除 { $items }
operation-unqueued = { $items }已被撤回，或已在 Memtend 之外处理
operation-archived = { $place }：归档 { $items }
operation-restored = { $place }：恢复 { $items }
operation-approved = { $place }：批准 { $items }
operation-rejected = { $place }：拒绝 { $items }
operation-kept = { $place }：保留 { $items }
operation-left-archived = { $place }：接受对 { $items }的归档
operation-left-deleted = { $place }：接受对 { $items }的删除
operation-reverted = { $place }：还原 { $items }
operation-later = { $items }推迟一周
operation-brought-back = { $place }：找回 { $items }
operation-both = { $first }；{ $second }
operation-file = { $place }：{ $file } 被改写
operation-undo = 已撤销「{ $what }」
operation-redo = 已重做「{ $what }」
operation-rewind = { $place }：{ $store }已回到较早的状态
operation-forgotten = 已彻底遗忘一段文字
seen-next-request = { $agent } 从你的下一条消息起就会看到。
seen-next-conversation = { $agent } 会在下一次对话时看到。
seen-next-lookup = 智能体会在下一次查询时看到。

## Review

warning-credential = 其中似乎含有凭据（{ $masked }）。记忆是明文，并且会发送给模型。
warning-injection = “{ $phrase }”是在要求模型放弃原有指令。
warning-invisible = 其中有 { $count } 个不可见字符，模型读得到，你却看不见。
file-link = 指向 { $target } 的链接
file-runnable = 可作为程序运行
file-binary = 不是文本（{ $bytes } 字节）
skill-flaw-frontmatter = 有些智能体会跳过这个技能：SKILL.md 缺少由两行“---”包围的头部。
skill-flaw-start = 有些智能体会跳过这个技能：开头的“---”之前还有内容，例如字节顺序标记。
skill-flaw-quotes = 有些智能体会跳过这个技能：“{ $key }”的值需要加引号。
skill-flaw-missing = 有些智能体会跳过这个技能：头部缺少“{ $key }”。
skill-flaw-name = 有些智能体会跳过这个技能：“{ $name }”不是用连字符连接的小写字母和数字。
skill-flaw-folder = 有些智能体会跳过这个技能：名称是“{ $name }”，文件夹却是“{ $folder }”。
advice-no-queue = { $agent } 保存时不会询问，保存后立即生效。它新增、更改或删除的内容事后会出现在收件箱中，供你保留或还原。
advice-evolve-bypass = Memory Evolve 保存新的项目事实和技能之前会先问你，其他内容则直接保存、替换或删除。对事实的这些更改事后会出现在收件箱中，供你保留或还原。
advice-evolve-review-off = 它不会回顾对话来寻找值得记住的内容。在 dsh 的 Memory Evolve 设置中打开“reviewEnabled”并重启 dsh，它就会对全局事实也提出建议。
advice-evolve-review-auto = 它回顾对话时学到的内容会不经询问直接保存。在 dsh 的 Memory Evolve 设置中把“reviewMode”设为“suggest”，即可改为先问你。
advice-evolve-skills-direct = 它会直接安装新技能。在 dsh 的 Memory Evolve 设置中关闭“skillReviewEnabled”，即可改为先问你。

## Watching

banner-polling = 有 { $count } 个文件夹无法通知变化，因此每两秒检查一次。

## Findings

finding-dir-unreadable = 无法列出此文件夹：{ $cause }
finding-bad-name = 它的名称不是有效的 Unicode，因此未被读取。请重命名。
finding-bad-patch = 此文件会使 dsh 无法启动（{ $cause }）。现在显示的是默认上限。
finding-bad-settings = 无法读取 Memtend 的设置（{ $cause }）。修好这个文件之前，智能体得不到任何记忆，旧的历史也不会被清理。如果 Memtend 保存过它，旁边的 settings.last-good.json 就是那时的副本。
finding-outside-project = 这是指向项目之外的 { $target } 的链接，因此 Memtend 不会读取。如果信任该文件夹，请手动添加。
finding-crlf = 文件使用 Windows 换行符，Memory Evolve 会把它整个读成一条。在 Memtend 中做任何更改都会将其转换。
finding-drift = 文件的空白与 Memory Evolve 的写法不符，智能体因此无法编辑它。在 Memtend 中做任何更改都会将其修正。
finding-queue-bom = 此文件以字节顺序标记（BOM）开头，Memory Evolve 因此读不了它的建议。在 Memtend 中批准或拒绝任何一条都会去掉该标记。
finding-queue-bad-line = 第 { $line } 行不是有效的建议。修正或删除之前，Memory Evolve 读不了它的任何建议。
finding-todo-undated = 第 { $line } 行的待办没有日期，Memory Evolve 下次写入时会丢弃它。在 Memtend 中编辑即可补上日期。
finding-not-a-graph = 此文件不是知识图谱，Memtend 不会改动它。
finding-graph-bad-line = 第 { $line } 行无法读取，会使 MCP 记忆服务器出错。该行会原样保留，可在“健康”中修复。
finding-recovery-conflict = 一次更改被中断，随后此文件的同一处又被改动。没有内容丢失，但该更改未完成，请查看“动态”。
finding-history-damaged = 历史记录已损坏，现已重新开始记录。之前的更改无法再撤销或审阅，但你的记忆文件未受影响。删除 { $path } 即可消除此提示。

## Refusals

refusal-not_found = 找不到 ID 为 { $id } 的内容，它可能已被更改或删除。
refusal-changed = 你看过之后它又有了变化。请重新查看再做决定。
refusal-conflict = { $path } 的同一处后来又被改动。请选择保留哪个版本。
refusal-not_allowed = { $what ->
    [approve] 此项不在等待批准。
    [reject] 此项不在等待决定。
    [later] 此项不在收件箱中。
    [archive] 此项无法归档。
    [restore] 此项不在归档中。
    [edit] 此项无法在这里编辑。
    [set_branches] 只有项目事实可以限定分支。
    [set_dsh_only] 只有事实可以设为仅限 dsh。
   *[other] 无法对此项执行该操作。
}
refusal-cannot_hold = 该记忆库不能存放这类内容，请另选一个。
refusal-no_project = Memtend 无法确定这属于哪个项目。请选择一个。
refusal-no_store = 没有名为“{ $name }”的记忆库。
refusal-not_a_store = { $path } 看起来不是记忆。请选择文件夹、MEMORY.md 或知识图谱文件。
refusal-empty = 内容为空。
refusal-delimiter = 只有“§”的一行会把此条目拆成两条，请修改该行。
refusal-injection = “{ $phrase }”是在要求模型放弃原有指令，智能体会拒绝这段文字。请换个说法。
refusal-credential = 其中似乎含有凭据（{ $masked }）。请改为说明密钥存放的位置，或者仍然保存。
refusal-over_cap = { $path } 将达到 { $used } { $unit ->
    [lines] 行
    [bytes] 字节
   *[other] 字符
}，而 { $reader } 的上限是 { $cap }。请先腾出空间。
refusal-invalid = { $why }
refusal-exists = { $path } 已存在，不会被覆盖。
refusal-outside_store = { $path } 指向所在记忆库之外，因此 Memtend 不会读取或修改它。
refusal-too_large = { $path } 超过了此类文件 { $limit } 字节的上限。
refusal-not_utf8 = { $path } 不是 UTF-8 文本，智能体会读错，Memtend 也不会写入。请在编辑器中另存为 UTF-8。
refusal-not_a_file = { $path } 不是普通文件。
refusal-remote = { $path } 位于另一台机器上，Memtend 无法得知 Memory Evolve 是否正在写入，因此只能读取。
refusal-offline = 无法访问 { $path }。恢复后会重新显示。
refusal-busy = 另一个程序正占用 { $path }。未做任何更改，请重试。
refusal-disk_full = 磁盘已满，{ $path } 未被更改。请腾出空间后重试。
refusal-read_only = { $path } 是只读的，未被更改。
refusal-io = { $path }：{ $cause }
refusal-nothing_to_undo = 没有可撤销的操作。
refusal-already_undone = 该操作已被撤销。
refusal-not_kept = 历史记录中已没有该内容，因此无法找回。
refusal-history = 无法写入历史记录（{ $cause }），而 Memtend 不做无法撤销的更改。
refusal-damaged_history = 历史记录已损坏。
refusal-newer_history = { $path } 由更新版本的 Memtend 写入，因此当前版本只能读取。请更新 Memtend 后再做更改。
refusal-no_editor = 未找到文本编辑器。请安装一个，或在环境变量 EDITOR 中指定。
refusal-launch = 无法启动 { $program }：{ $cause }
refusal-bad_request = 无法理解该请求：{ $cause }
invalid-nul = 文字中含有 NUL 字符，智能体无法读取。
invalid-date = “{ $value }”不是日期，请写成 YYYY-MM-DD。
invalid-tag = “{ $value }”不能含有“]”或换行。
invalid-quadrant = “{ $value }”不是象限，应为 q1（重要且紧急）、q2（重要）、q3（紧急）或 q4（都不是）。
invalid-link = 只能打开 http、https 和 mailto 链接。
invalid-edit-suggestion = 建议不能单独编辑。请在批准时写下你自己的措辞。
