## Stores of documents

store-documents = { $owner } 文档
store-injections = 生效中的注入
store-prompts = 提示词
store-canvas = 画布便签
store-generated = { $owner } 生成的文件
count-document = { $count } 篇文档
cli-gauge-middle = 第 { $line } 至 { $last } 行未加载
invalid-generated = { $agent } 会重新生成此文件，修改不会保留。请改为更正由它得出的记忆。
invalid-agent-settings = { $value } 的结构与 Memtend 预期的不同，因此未作改动。请手动修改这项设置。
invalid-statement = 这段文字在 { $value } 中无法成为独立的一条：Markdown 会把它当作分隔线，或把它与未闭合的代码块、相邻的缩进行连在一起。请换个写法，或先修复该文件。
context-why-middle = 文件超出上限，中间部分不会被加载。

## Codex

codex-consolidating = Codex 正在重写它的记忆，会漏掉这次修改。请等它完成后再试。
finding-codex-bad-config = 第 { $line } 行不是有效的 TOML，Memtend 将按 Codex 的默认设置处理。
finding-codex-summary-version = 第一行不是“v1”，Codex 会重写这份摘要，对它的修改都会丢失。
context-remark-codex = Codex 在对话开始时加载一份所有项目共用的摘要，只在需要时才读取 MEMORY.md。

## Gemini CLI

advice-gemini = 你让 Gemini CLI 记住的内容会直接保存，不经审核；它自己学到的内容会在收件箱中等待。
context-remark-gemini = Gemini CLI 只在需要时才读取记忆旁的文档。进行中的对话需要运行 /memory reload。
finding-gemini-bad-patch = 此补丁的第 { $line } 行格式有误，Gemini CLI 和 Memtend 都无法应用。请修复或删除此文件。
finding-gemini-stray-patch = 此补丁要修改 { $target }，但它无权修改该文件，只能拒绝。
finding-gemini-hidden-memory = 旁边已有 MEMORY.md，Gemini CLI 不再加载此文件。请把其中的事实移过去。
gemini-why-no-import = Gemini CLI 把“@{ $mention }”当作要导入的文件，却找不到它，于是在原处给模型一条错误信息。如果它不是文件，请用反引号括起来。
gemini-why-outside = Gemini CLI 不导入项目之外的文件。
gemini-other-file = Gemini CLI 从 { $path } 加载此项目的记忆，请添加到那里。
gemini-stray-patch = 此补丁要修改 { $path }，但它无权修改该文件，只能拒绝。
gemini-hidden-patch = 此补丁要修改已被你隐藏的 { $path }。请先取消隐藏，或拒绝此补丁。
gemini-stale-patch = { $path } 在补丁生成后已有变化，补丁不再适用。未作任何改动。

## OpenClaw

advice-openclaw-dreaming = OpenClaw 每晚会把每日日志中的内容提升到 MEMORY.md，并淘汰旧条目。两者都会在收件箱中等待，你可以撤回。
context-remark-openclaw = 这是私聊每一轮得到的内容。每日日志通过搜索找到，子智能体只会得到 AGENTS.md。
finding-openclaw-dreaming-full = 此文件已有 { $used } 个字符。超过 { $cap } 后，OpenClaw 的夜间整理会淘汰以前提升的条目，或不再提升。
openclaw-skill-inside = 它位于另一个技能之内，OpenClaw 不会查找那里。
openclaw-why-middle = OpenClaw 只能容纳其中 { $cap } 个字符，会略去中间的 { $count } 行。

## Memory Evolve’s prompts, injections and canvas

context-why-not-due = 它将在 { $turns } 轮后再次注入。
finding-evolve-bad-records = 第 { $line } 行不是 Memory Evolve 所需的 JSON。它会把此文件当作空文件并覆盖，请立即修复或备份。
finding-evolve-records-bom = 此文件以字节顺序标记开头。Memory Evolve 会把它当作空文件并覆盖它，请去掉标记后保存。
evolve-bad-records = 无法读取 { $path }，因此未作改动。
evolve-too-long = Memory Evolve 的 { $part } 最多只能有 { $most } 个字符。
evolve-injected-already = “{ $title }”已在注入中。
evolve-canvas-full = 画布已满：最多只能容纳 { $most } 项。
