### 腾出空间、智能体视角、陪伴模式和智能体设置。

## 智能体视角

context-why-other_branch = 仅用于 { $branches }。
context-why-quoted_branch = 正文里引用了分支标记，Memory Evolve 因此只在 { $branches } 上提供它。改写后即可用于所有分支。
context-why-summarised = 只提供摘要，智能体可以再索取全文。
context-why-past_cap = 位于索引的加载范围之外。
context-why-turned_off = 智能体设置中的“{ $setting }”已关闭。
context-why-repeated = 与前面的条目重复。
context-why-blocked = Hermes 将其视为攻击，只提供一段占位文字。
context-why-dsh_only = 仅供 dsh 使用。
context-why-hidden = 你隐藏了这个记忆库，Memtend 不显示也不转交它；它所属的智能体仍会加载。
context-why-companion = 陪伴模式的记忆不会交给其他智能体。
context-why-untrusted = 这个记忆库由 git 跟踪，可能出自他人之手。你信任它之后 Memtend 才会转交；它所属的智能体则照常加载。
context-remark-dsh = dsh 每次请求都会重新生成这些内容，并在前后加上固定的说明。笔记正文、日志、待办、归档和建议不在其中，智能体需要时才去读取。
context-remark-claude = Claude Code 在对话开始时加载这些内容，笔记正文需要时才去读取。
context-remark-hermes = Hermes 在对话开始时加载这些内容，与项目和分支无关。
invalid-profile = 没有名为“{ $value }”的配置档。
