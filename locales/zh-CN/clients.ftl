# Connecting clients, and what they are told.
seen-without-comments = { $path } 含有注释或多余的逗号时，Claude Code 不会读取它。去掉之后，Claude Code 下次启动时就会看到这项更改。
connect-outdated = 它的连接设置已过时
connect-again = 重新连接…
connect-again-title = 重新连接 { $client }
cli-places-not-noted = Memtend 未能记下你的文件夹位置，已连接的智能体可能找不到它们。{ $cause }

## A server or hook that cannot tell which data folder is the person's.
places-unsure = Memtend 无法确定你隐藏了哪些内容，因此不提供任何记忆。{ $why }请在你常用的终端里为这个智能体运行“memtend connect”。
places-unreadable = 记录数据文件夹位置的 { $path } 无法读取。
places-gone = 你的数据文件夹 { $path } 不存在。
places-unused = 它启动时使用的数据文件夹是 { $path }，而你从未用过这个文件夹。
places-two = 两个数据文件夹对智能体的规则不同，因此 Memtend 不提供任何记忆：{ $one } 和 { $other }。请删除你不用的那个文件夹里的 settings.json 和 settings.last-good.json。

## What Claude Code is given at the start of a conversation.
briefing-introduction = 以下是用户在这个文件夹的长期记忆，由 Memtend 保管。每条记忆描述的是保存时的情况。
briefing-project-facts = ## 本项目的事实（{ $source }）
briefing-project-notes = ## 本项目的笔记，位于 { $path }（{ $source }；某一行与任务相关时再读对应的笔记）
briefing-about-user = ## 关于用户（{ $source }）
briefing-global-facts = ## 处处适用的事实（{ $source }）
briefing-global-notes = ## 全局笔记，位于 { $path }（{ $source }；某一行与任务相关时再读对应的笔记）
briefing-summaries = 以 id 开头的条目只是摘要。调用 memtend 的 `memory` 工具（action=expand 加上该 id）可得到全文。
briefing-more-facts = （篇幅有限，{ $total } 条中有 { $count } 条未列出。调用 memtend 的 `memory` 工具（action=list，target={ $target }）可得到全部。）
briefing-more-notes = （篇幅有限，{ $total } 条中有 { $count } 条未列出。完整的索引是 { $path }。）
briefing-reminder = 用户要求在此时回顾记忆。回答之后，用 memtend 的工具做两步。先调用一次 `memory`（action=add，entries 包含 daily 和 project），记下上次回顾以来做过的事。再用 `memory_suggest`，或 target=key 的 `memory`，提出学到的长期有效的事实。如果没有这样的事实，只写日志即可。
context-why-no_room = Claude Code 在对话开始时只从 Memtend 接收 10,000 个字符。这一项放不下，因此只告诉它去哪里找。
backup-hidden-lines = 其中关于已隐藏笔记的行未备份，其余内容已备份。
invalid-init-untrusted = { $value } 原本就存在，可能出自他人之手，因此 Memtend 不会把它交给你的智能体。请先阅读，再在项目中运行“memtend store trust .”。
