### 腾出空间、智能体视角、陪伴模式和智能体设置。

## 智能体视角

context-why-other_branch = 仅用于 { $branches }。
context-why-quoted_branch = 正文里引用了分支标记，Memory Evolve 因此只在 { $branches } 上提供它。改写后即可用于所有分支。
context-why-summarised = 只提供摘要，智能体可以再索取全文。
context-why-past_cap = 索引太长，智能体读不到这里。
summary-hook = Memtend 转交的其他智能体的记忆
context-why-turned_off = 智能体设置中的“{ $setting }”已关闭。
context-why-repeated = 与前面的条目重复。
context-why-blocked = Hermes 怀疑它是提示词注入，只给模型一段占位文字。
context-why-dsh_only = 仅供 dsh 使用。
context-why-hidden = 你隐藏了这个记忆库，Memtend 不显示也不转交它；它所属的智能体仍会加载。
context-why-companion = 陪伴模式的记忆不会交给其他智能体。
context-why-untrusted = 这个记忆库位于项目文件夹内，可能出自他人之手。你信任它之后 Memtend 才会转交；它所属的智能体则照常加载。
context-remark-dsh = dsh 每次请求都会重新生成这些内容，并在前后加上固定的说明。笔记正文、日志、待办、归档和建议不在其中，智能体需要时才去读取。
context-remark-claude = Claude Code 在对话开始时加载这些内容，笔记正文需要时才去读取。
context-remark-hermes = Hermes 在对话开始时加载这些内容，与项目和分支无关。
invalid-profile = 没有名为“{ $value }”的配置档。
context-size = { $lines } 行 · { $characters } 个字符 · 约 { $tokens } 个 token
context-left-out = 未提供的内容
context-instructions = 指令文件
context-nothing = 这里没有任何记忆提供给模型。

## 腾出空间

budget-step-shorten = 缩短索引行
budget-step-extract = 把正文移入新笔记
budget-step-merge = 合并近似重复
budget-step-archive = 归档
budget-step-split = 归档笔记中较早的记录
budget-month = { $month } 的经历
budget-why-long = 索引行长达 { $count } 字节
budget-why-alike = 与保留的“{ $other }”有 { $percent }% 相似
budget-why-days = { $count ->
    [0] 今天改过
   *[other] { $count } 天未改动
}
budget-why-months = { $count } 个月未改动
budget-why-links = { $count ->
    [0] 没有被引用
   *[other] 被引用 { $count } 次
}
budget-why-characters = { $count } 个字符
budget-why-you = 关于你
budget-why-month = { $count } 条经历，收成一行
budget-why-bloated = 共 { $count } 字节，其中 { $record } 字节是带日期的记录
budget-unloaded = { $reader } 从第 { $line } 行起不再加载{ $count ->
    [0] 。
   *[other] ，因此看不到：{ $titles }
}
budget-short = 这样仍达不到目标。剩下的内容或已固定，或只能由你自己删减。
operation-compacted = { $place }：为{ $store }腾出空间{ $archived ->
    [0] {""}
   *[other] ，归档 { $archived } 条
}
operation-pinned = { $place }：固定 { $items }
operation-unpinned = { $place }：取消固定 { $items }
invalid-pinned = “{ $value }”已固定，请先取消固定。
invalid-lasting = “{ $value }”是陪伴模式始终保留的笔记，不会为了腾出空间而归档或合并。
invalid-nothing-to-move = Memtend 无法安全地缩短“{ $value }”，请自行编辑。
invalid-no-budget = { $value } 没有索引或其他会被智能体整个加载的文件，无需腾出空间。
invalid-no-lines = 这个记忆库按字符计量，而不是按行。

## 陪伴模式

operation-happened = { $place }：{ $items }成为经历
invalid-no-event = “{ $value }”不是一个尚未发生的约定。

## 智能体设置

config-maxLines = 索引行数上限
config-maxBytes = 索引字节上限
config-language = 记忆使用的语言
config-indexName = 索引文件名
config-indexPath = 只使用这个索引
config-injectIndex = 把索引提供给模型
config-companion = 陪伴模式
config-audience = 对话对象
config-reviewEnabled = 回顾对话，寻找值得记住的内容
config-reviewInterval = 每隔几轮回顾一次
config-reviewMode = 回顾结果的处理方式
config-skillReviewEnabled = 不经询问就安装新技能
config-perTurnKeyWrites = 每轮建议项目事实
config-perTurnProjectWrites = 每轮写项目日志
config-perTurnDailyWrites = 每轮写每日日志
config-engramory = Engramory
config-evolve = Memory Evolve 的回顾（请在 dsh 中修改）
config-unknown = 由 dsh 计算
config-none = 这台电脑上没有安装 dsh。
config-seen-at-once = 正在运行的 dsh 会自动应用这个配置档的改动。
config-seen-at-restart = 这个配置档的改动要重启 dsh 才会生效。
config-two-rows = 这个配置档加载了两次 Engramory。这里显示第一个；两者上限不同时，以较严的为准。
config-social = 在社交模式下，只要对话里有你以外的人发过言，dsh 就不向该对话提供任何记忆。它的作用仅此而已，并不是访问控制：不能把单条笔记设为私密，文件仍是任何程序或工具都能读取的明文；改回私人或关闭陪伴模式后，这些对话同样能看到记忆。
operation-configured = 修改了 dsh 配置档“{ $profile }”的 Engramory 设置
invalid-setting = { $key ->
    [maxLines] “{ $value }”不是正整数。
    [maxBytes] “{ $value }”不是正整数。
    [language] Engramory 不支持“{ $value }”，请用 en 或 zh。
    [indexName] “{ $value }”不是单纯的文件名。
    [indexPath] “{ $value }”不是 .md 文件的完整路径。dsh 不会展开“~”。
    [audience] “{ $value }”既不是 private 也不是 social。
   *[other] “{ $value }”既不是 true 也不是 false。
}
invalid-social = 社交模式只在陪伴模式下生效，请同时开启陪伴模式。
invalid-expression = “{ $value }”的这项设置由 !!js 表达式算出，Memtend 从不执行或替换表达式。请自行编辑 cordis.patch.yml。
invalid-no-profile = dsh 还没有配置档，这里显示的是默认值。启动一次 dsh 后即可修改。
invalid-plugin-off = 配置档“{ $value }”没有启用 Engramory。
invalid-patch = dsh 无法读取 { $path }（{ $cause }），请先修复。
invalid-patch-shape = 配置档“{ $value }”的设置写法特殊，Memtend 无法在不影响其他设置的情况下修改。请自行编辑 cordis.patch.yml。
invalid-overridden = { $path } 为所有配置档设定了 Engramory，会覆盖这次改动。请在那里修改。
